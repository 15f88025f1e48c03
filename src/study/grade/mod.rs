//! How much a strategy gives away against perfect play, and where.

mod report;

use std::ops::Range;

use ludolab_core::game::{Move, Square};
use ludolab_core::{Result, refuse};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::engine::{Contest, Setup, Step};
use crate::formats::is_default;
use crate::formats::record;
use crate::player::Player;
use crate::report::Printed;
use crate::report::caveat::{Caveat, Caveats, as_two_lists};
use crate::run::{Pace, Runner, Watch, Work, check_games, without_progress};
use crate::solve::Problem;
use crate::stats::{Estimate, Mean};
use crate::strategy::{Decision, Evaluator, Feature};
use crate::study::duel::{alone, check_tallies};
use crate::study::flat;
use crate::wording::{Mention, Setting};

/// A smaller loss is within the table's own error.
const LEAST_MISTAKE: f64 = 1e-5;

/// Tells a kind of mistake. It is given, for any feature, the played move's value less the best move's.
type Test = fn(&dyn Fn(Feature) -> i32) -> bool;

/// A mistake is of the first kind whose test passes.
const KINDS: [(&str, Test); 12] = [
    ("did not finish a piece", |more| more(Feature::Finishes) < 0),
    ("missed a capture", |more| more(Feature::Captures) < 0),
    ("made the wrong capture, or a needless one", |more| more(Feature::CapturedProgress) != 0),
    ("did not enter a piece", |more| more(Feature::Enters) < 0),
    ("entered too soon", |more| more(Feature::Enters) > 0),
    ("did not bring a piece home", |more| more(Feature::ReachesHome) < 0),
    ("left a piece in danger", |more| more(Feature::RiskBefore) < 0),
    ("moved into danger", |more| more(Feature::RiskAfter) > 0),
    ("spent a throw at home", |more| more(Feature::MovesInHome) > 0),
    ("gave up a chase", |more| more(Feature::TargetsAfter) < more(Feature::TargetsBefore)),
    ("moved the front piece, not one behind", |more| more(Feature::Progress) > 0),
    ("moved a rear piece, not one ahead", |_| true),
];

/// One wrong move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Example {
    /// The number of its game.
    pub game: u64,
    /// The position, in notation.
    pub position: String,
    /// The throw.
    pub die: u8,
    /// The position of the piece that was moved; -1 is the yard.
    pub played: Square,
    /// That of the piece that should have been.
    pub best: Square,
    /// The chance of winning that it gave away.
    pub cost: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct KindTally {
    costs: Mean,
    worst: Option<Example>,
}

impl KindTally {
    /// Of several equally bad mistakes, the first is kept.
    fn is_new_worst(&self, cost: f64) -> bool {
        self.worst.as_ref().is_none_or(|worst| cost > worst.cost)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Losses {
    per_game: Mean,
    decisions: u64,
    /// For all of [`KINDS`] but the first, which older records lack and so is stored apart.
    kinds: [KindTally; KINDS.len() - 1],
    #[serde(default, skip_serializing_if = "is_default")]
    missed_finishes: KindTally,
    #[serde(default, skip_serializing_if = "is_default")]
    unfinished: u64,
}

impl Losses {
    /// In the order of [`KINDS`].
    fn tallies_mut(&mut self) -> impl Iterator<Item = &mut KindTally> {
        [&mut self.missed_finishes].into_iter().chain(&mut self.kinds)
    }

    fn merge(&mut self, mut later: Self) {
        self.per_game.merge(&later.per_game);
        self.decisions = self.decisions.saturating_add(later.decisions);
        self.unfinished = self.unfinished.saturating_add(later.unfinished);
        for (kind, more) in self.tallies_mut().zip(later.tallies_mut()) {
            kind.costs.merge(&more.costs);
            if more.worst.as_ref().is_some_and(|example| kind.is_new_worst(example.cost)) {
                kind.worst = more.worst.take();
            }
        }
    }

    /// Counts one choice, and gives the chance of winning that it cost.
    fn mark(&mut self, judge: &dyn Evaluator, decision: &Decision<'_>, played: Move, game: u64) -> f64 {
        self.decisions += 1;
        let best = decision.best_by(|candidate| decision.chance(judge, candidate));
        let cost = decision.chance(judge, best) - decision.chance(judge, played);
        let more = |feature| decision.feature(feature, played) - decision.feature(feature, best);
        if cost > LEAST_MISTAKE
            && let Some((kind, _)) = self.tallies_mut().zip(KINDS).find(|(_, (_, test))| test(&more))
        {
            kind.costs.add(cost);
            if kind.is_new_worst(cost) {
                let (position, die) = (decision.rules().notation(decision.position()), decision.die());
                kind.worst =
                    Some(Example { game, position, die, played: played.from, best: best.from, cost });
            }
        }
        cost
    }
}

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
        setup.rules.require_die("moves are graded")?;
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
        let tallies = [&self.losses.missed_finishes].into_iter().chain(&self.losses.kinds);
        for (KindTally { costs, worst }, (kind, _)) in tallies.zip(KINDS) {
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
