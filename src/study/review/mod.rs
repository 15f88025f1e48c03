//! Real games, held to the rules and split into dice and decisions.

mod appraisal;
mod intake;
mod referee;
mod remedy;
mod report;

use std::path::Path;

use appraisal::{Appraisal, LegalGame, Slip, appraise};
use intake::Intake;
use ludolab_core::family::AnyDecision;
use ludolab_core::game::{Rules, Square};
use ludolab_core::{Result, Stop};
use rayon::prelude::*;
use serde::Serialize;

use super::reasons::reason;
use crate::engine::Setup;
use crate::files::{LoggedGame, read_games};
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats};
use crate::report::offer_text;
use crate::run::Runner;
use crate::stats::Mean;
use crate::strategy::{Chances, Decision};

/// The mistakes that are kept for each seat.
const MOST_MISTAKES: usize = 10;
/// The games whose course is kept for a chart.
const MOST_CHARTED: usize = 6;
/// Games are judged together once they have this many throws, so memory stays flat.
const THROWS_AT_ONCE: usize = 20_000;

/// What happened in some games: the JSON that `ludo review` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The rules.
    pub rules: String,
    /// The strategy whose opinion this is.
    pub judge: String,
    /// Games in the log.
    pub games: u64,
    /// Those of them that stop before anyone has won.
    pub unfinished: u64,
    /// Throws that were judged. Those after a win are only held to the rules.
    pub throws: u64,
    /// By seat.
    pub players: Vec<SeatReview>,
    /// What could change its conclusion.
    pub caveats: Vec<Caveat>,
    #[serde(skip)]
    played_under: Rules,
    /// The name of each of the first games, and the chances throughout it.
    #[serde(skip)]
    courses: Vec<(String, Vec<Chances>)>,
}

/// One seat's games. Each chance is summed over them, and
/// `result = expected + dice_luck - given_away + from_others + judge_error`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatReview {
    /// The seat.
    pub seat: usize,
    /// Games that it, or its side, won.
    pub wins: u64,
    /// Its wins, and its chance where a game stopped early.
    pub result: f64,
    /// Its chance before the first throw.
    pub expected: f64,
    /// What everyone's throws added to that.
    pub dice_luck: f64,
    /// What its own moves lost, beside the judge's.
    pub given_away: f64,
    /// What the other seats' mistakes added.
    pub from_others: f64,
    /// How far the judge changed its mind, a throw on.
    pub judge_error: f64,
    /// Its throws with more than one legal move.
    pub choices: u64,
    /// Its costliest moves, worst first.
    pub mistakes: Vec<CostlyMove>,
    #[serde(skip)]
    luck_by_game: Mean,
    #[serde(skip)]
    loss_by_game: Mean,
}

/// A move, and the better one. Each is named by where its piece is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CostlyMove {
    /// What the log calls the game, which may be nothing.
    pub game: String,
    /// The throw's number in the game, from 1.
    pub throw: usize,
    /// Its line in the log.
    pub line: u64,
    /// The position before it, in notation.
    pub position: String,
    /// The throw.
    pub die: u8,
    /// The move made.
    pub played: Square,
    /// The judge's move.
    pub best: Square,
    /// The chance of winning that it lost.
    pub cost: f64,
    /// Both moves, and what sets them apart, in words.
    pub text: String,
}

impl CostlyMove {
    fn new(rules: &Rules, game: &LegalGame, slip: &Slip) -> Option<Self> {
        let turn = &game.turns[slip.throw - 1];
        let decision = AnyDecision::Ludo(Decision::new(rules, turn.before, turn.die, 0)?);
        let (played, best) =
            (decision.offer(turn.chosen?.piece.into())?, decision.offer(slip.best.piece.into())?);
        let [made, better] = [played, best].map(|offer| offer_text(&decision, offer));
        Some(Self {
            game: game.name.clone(),
            throw: slip.throw,
            line: turn.line,
            position: rules.notation(&turn.before),
            die: turn.die,
            played: played.from,
            best: best.from,
            cost: slip.cost,
            text: format!("Played {made}; better was {better}. {}", reason(&decision, best, played)),
        })
    }
}

impl Review {
    /// Reads a log, which may be `-` for standard input. Of the `setup`, only its rules and any position count.
    /// The number of `players` is otherwise that of the first game.
    pub fn of_log(
        path: &Path,
        setup: &Setup,
        players: Option<usize>,
        judge: &Player,
        runner: &Runner,
    ) -> Result<Self> {
        let mut intake = Intake::new(setup, players, path.display().to_string())?;
        let mut review = Self::begin(&setup.rules, judge);
        let mut waiting = Vec::new();
        let mut throws = 0;
        let mut judge_all = |games: &mut Vec<LegalGame>| -> Result<()> {
            let Some(first) = games.first() else { return Ok(()) };
            let judge = judge.evaluator(&setup.rules, first.turns[0].before.players(), runner.stop())?;
            let appraisals: Vec<_> = runner
                .install(|| games.par_iter().map(|game| appraise(game, &setup.rules, &*judge)).collect());
            runner.stop().check()?;
            games.drain(..).zip(appraisals).for_each(|(game, appraisal)| review.add(game, appraisal));
            Ok(())
        };
        read_games(path, &mut |game| {
            let game = intake.check(game)?;
            throws += game.turns.len();
            waiting.push(game);
            if throws >= THROWS_AT_ONCE {
                throws = 0;
                judge_all(&mut waiting)?;
            }
            Ok(())
        })?;
        judge_all(&mut waiting)?;
        let mut review = review.ended(judge);
        review.caveats.extend(intake.have_seats_changed.then_some(Caveat::SeatsChange));
        Ok(review)
    }

    /// Of one game that has just been played.
    pub(super) fn of_game(game: LoggedGame, setup: &Setup, players: usize, judge: &Player) -> Result<Self> {
        let game = Intake::new(setup, Some(players), "the game".into())?.check(game)?;
        let appraisal =
            appraise(&game, &setup.rules, &*judge.evaluator(&setup.rules, players, &Stop::default())?);
        let mut review = Self::begin(&setup.rules, judge);
        review.add(game, appraisal);
        Ok(review.ended(judge))
    }

    fn begin(rules: &Rules, judge: &Player) -> Self {
        Self {
            rules: rules.to_string(),
            judge: judge.label(rules),
            games: 0,
            unfinished: 0,
            throws: 0,
            players: Vec::new(),
            caveats: Vec::new(),
            played_under: rules.clone(),
            courses: Vec::new(),
        }
    }

    fn ended(self, judge: &Player) -> Self {
        let stopped = (self.unfinished > 0)
            .then_some(Caveat::StoppedEarly { stopped: self.unfinished, games: self.games });
        Self { caveats: Caveats::of([judge], &self.played_under).and(stopped).list(), ..self }
    }

    fn add(&mut self, game: LegalGame, Appraisal { accounts, slips, course }: Appraisal) {
        self.games += 1;
        self.unfinished += u64::from(!game.is_won);
        self.throws += game.turns.len() as u64;
        self.players.resize_with(game.turns[0].before.players(), SeatReview::default);
        for (seat, (player, account)) in self.players.iter_mut().zip(accounts).enumerate() {
            player.seat = seat;
            player.wins += u64::from(game.is_won && account.end == 1.0);
            player.result += account.end;
            player.expected += account.start;
            player.dice_luck += account.dice_luck;
            player.given_away += account.given_away;
            player.from_others += account.from_others;
            player.judge_error += account.judge_error;
            player.choices += account.choices;
            player.luck_by_game.add(account.dice_luck);
            player.loss_by_game.add(account.given_away);
        }
        for slip in slips {
            let mistakes = &mut self.players[game.turns[slip.throw - 1].before.mover()].mistakes;
            let rank = mistakes.partition_point(|worse| worse.cost >= slip.cost);
            if rank < MOST_MISTAKES
                && let Some(mistake) = CostlyMove::new(&self.played_under, &game, &slip)
            {
                mistakes.insert(rank, mistake);
                mistakes.truncate(MOST_MISTAKES);
            }
        }
        if self.courses.len() < MOST_CHARTED {
            self.courses.push((game.name, course));
        }
    }
}
