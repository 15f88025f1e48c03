//! How much a strategy gives away against perfect play, and where.

mod exam;
mod marks;
mod mistakes;
mod report;

use std::ops::Range;

use ludolab_core::{Result, refuse};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub use self::exam::{Answer, DecisionKind, Exam, ExamSummary, KindScore, Mark, NamedMove, Score};
pub use self::mistakes::Example;
use self::mistakes::{KindTally, Losses};
use crate::engine::{Contest, Setup, Step};
use crate::formats::record;
use crate::player::Player;
use crate::report::Printed;
use crate::report::caveat::{Caveat, Caveats, as_two_lists};
use crate::run::{Pace, Runner, Watch, Work, check_games, without_progress};
use crate::solve::Problem;
use crate::stats::{Estimate, Mean};
use crate::strategy::Evaluator;
use crate::study::duel::{alone, check_tallies};
use crate::study::flat;
use crate::wording::{Mention, Setting};

/// A strategy's games against a judge, who marks every choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grading {
    setup: Setup,
    /// The strategy and the judge.
    players: [Player; 2],
    table_size: usize,
    games: u64,
    losses: Losses,
}

/// What grading found: the JSON that `ludo grade` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The strategy.
    pub strategy: String,
    /// Its judge and opponent.
    pub judge: String,
    /// The chance of winning that it gives away in a game.
    #[serde(flatten, serialize_with = "flat::loss_per_game")]
    pub loss_per_game: Estimate,
    /// Throws in a game on which it had a choice.
    pub decisions_per_game: f64,
    /// Games played.
    pub games: u64,
    /// Players at the table.
    pub players: usize,
    /// The rules.
    pub rules: String,
    /// The seed.
    pub seed: u64,
    /// False if it was interrupted.
    pub complete: bool,
    /// The costliest kind first.
    pub mistakes: Vec<MistakeKind>,
    /// Games that reached the limit on throws, whose later choices were never marked.
    pub unfinished: u64,
    /// What could change its conclusion, and notes on who played.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
}

/// All the mistakes of one kind.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MistakeKind {
    /// What it did.
    pub kind: String,
    /// How many in a game.
    pub per_game: f64,
    /// What they cost in a game.
    pub loss_per_game: f64,
    /// The costliest.
    pub example: Example,
}

impl Grading {
    /// `judge`, a table or a network, also fills the other seats.
    pub fn new(setup: Setup, strategy: Player, judge: Player, table_size: usize, games: u64) -> Result<Self> {
        let table_size = setup.rules.sides(table_size);
        let grading =
            Self { setup, players: [strategy, judge], table_size, games, losses: Losses::default() };
        grading.check().map(|()| grading)
    }

    /// Like [`new`](Self::new), with perfect play as the judge. A [`Task`](crate::work::Task) solves the game first.
    pub fn against_perfect_play(
        setup: Setup,
        strategy: Player,
        table_size: usize,
        games: u64,
    ) -> Result<Self> {
        let grading = Self::new(setup, strategy, Player::unsolved(), table_size, games)?;
        let otherwise = format!("or estimate the losses with {}", Mention::Value(Setting::Judge, "champion"));
        if table_size != 2 {
            let two = Mention::Value(Setting::Players, "2");
            refuse!("only two-player games can be solved; use {two}, {otherwise}");
        }
        let problem = Problem::perfect(grading.setup.rules.clone());
        problem.fit(None).or_else(|error| refuse!("{error}; {otherwise}"))?;
        Ok(grading)
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.setup.check(self.table_size)?;
        check_games(self.games)?;
        check_tallies(self.progress().0 <= self.games)
    }

    /// The losses in the games played so far.
    pub fn summary(&self) -> Grade {
        let games = self.progress().0;
        let per_game = |count: u64| count as f64 / games as f64;
        let mut mistakes = Vec::new();
        for (kind, KindTally { costs, worst }) in self.losses.by_kind() {
            let Some(example) = worst.clone() else { continue };
            let per_game = per_game(costs.count());
            let loss_per_game = per_game * costs.value();
            mistakes.push(MistakeKind { kind: kind.into(), per_game, loss_per_game, example });
        }
        mistakes.sort_by(|a, b| b.loss_per_game.total_cmp(&a.loss_per_game));
        Grade {
            strategy: self.players[0].label(&self.setup.rules),
            judge: self.players[1].name().to_owned(),
            loss_per_game: self.losses.per_game.estimate(1.0).map(|loss| loss.max(0.0)).given(games),
            decisions_per_game: per_game(self.losses.decisions),
            games,
            players: self.table_size,
            rules: self.setup.rules.to_string(),
            seed: self.setup.seed,
            complete: self.is_complete(),
            mistakes,
            unfinished: self.losses.unfinished,
            caveats: Caveats::of(&self.players, &self.setup.rules)
                .seating(&self.setup, self.players[0].name())
                .incomplete(self.is_complete(), self.progress())
                .unfinished(self.losses.unfinished, games, self.setup.throw_limit)
                .and((games < Mean::ENOUGH).then(|| Caveat::TooFewGames { to: "trust the interval".into() }))
                .list(),
        }
    }
}

fn mark_games(contest: &Contest, judge: &dyn Evaluator, games: Range<u64>) -> Result<Losses> {
    let mut losses = Losses::default();
    for game in games {
        let opening = contest.opening(game);
        let mut lost = 0.0;
        let outcome = contest.follow(game, |step: &Step<'_>| {
            if opening.seating()[step.before.mover()] == 0
                && let Some((decision, played)) = step.choice(&contest.setup().rules)
            {
                lost += losses.mark(judge, &decision, played, game);
            }
        })?;
        losses.per_game.add(lost);
        losses.unfinished += u64::from(outcome.winner().is_none());
    }
    Ok(losses)
}

impl Work for Grading {
    fn kind(&self) -> &'static str {
        "grade"
    }

    fn specification(&self) -> Json {
        without_progress(self, &["/losses"])
    }

    fn advance(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()> {
        let judge = self.players[1].evaluator(&self.setup.rules, self.table_size, runner.stop())?;
        let contests = self.tables(runner)?;
        let work = |games| mark_games(&contests[0], &*judge, games);
        runner.spread(self.progress().0..self.games, Pace::SCALAR, work, |losses| {
            self.losses.merge(losses);
            watch(self)
        })
    }

    fn tables(&self, runner: &Runner) -> Result<Vec<Contest>> {
        let [strategy, judge] = &self.players;
        judge.evaluator(&self.setup.rules, self.table_size, runner.stop())?;
        Ok(vec![runner.seat(&self.setup, &alone(strategy, judge, self.table_size))?])
    }

    fn progress(&self) -> (u64, u64) {
        (self.losses.per_game.count(), self.games)
    }

    fn game_setup(&self) -> Option<&Setup> {
        Some(&self.setup)
    }

    fn participants(&mut self) -> &mut [Player] {
        &mut self.players
    }

    fn findings(&self) -> Option<&dyn Printed> {
        Some(self)
    }

    fn to_record(&self) -> Result<String> {
        record::to_record(self.kind(), self.seed(), self)
    }
}
