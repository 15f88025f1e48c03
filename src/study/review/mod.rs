//! Real games, held to the rules and split into dice and decisions.

mod appraisal;
mod books;
mod intake;
mod ranking;
mod referee;
mod remedy;
mod report;
mod roster;
mod table;
mod verdicts;

use std::array::from_fn;
use std::path::Path;
use std::sync::Arc;

use appraisal::{Appraisal, LegalGame, Slip, appraise};
use books::Books;
use intake::Intake;
use ludolab_core::game::{Rules, Square};
use ludolab_core::{Error, Result, refuse};
use rayon::prelude::*;
use roster::Company;
use serde::Serialize;
pub use table::ReviewOptions;
use table::Table;
use verdicts::Standings;

use super::reasons::reason;
use crate::files::{ColumnsRead, LeftOut, LoggedGame, read_games};
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats, as_two_lists};
use crate::run::Runner;
use crate::stats::Mean;
use crate::strategy::{Chances, Decision, Evaluator};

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
    /// The seat that clearly gave away least in a game. Like the next three, it is `None` if chance or the
    /// judge's error could reverse the order, or if the seats change hands.
    pub played_best: Option<usize>,
    /// The seat that clearly gave away most.
    pub played_worst: Option<usize>,
    /// The seat that the dice clearly helped most; of partners, the lower.
    pub luckiest: Option<usize>,
    /// The seat that they clearly helped least.
    pub unluckiest: Option<usize>,
    /// Each player's own figures, if the same players change seats between games. Otherwise it is empty.
    pub by_player: Vec<PlayerReview>,
    /// The columns of the log that were read, and those that were not.
    pub columns: ColumnsRead,
    /// The titles and notes in the log.
    pub left_out: LeftOut,
    /// What could change its conclusion, and notes on who judged.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
    #[serde(skip)]
    played_under: Rules,
    #[serde(skip)]
    standings: Standings,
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
    /// Its costliest moves, worst first, without those that the judge's error could account for.
    pub mistakes: Vec<CostlyMove>,
    #[serde(skip)]
    luck_by_game: Mean,
    #[serde(skip)]
    loss_by_game: Mean,
}

/// One player's games, whatever seats they had. The figures are as in a [`SeatReview`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerReview {
    /// What the log calls them.
    pub name: String,
    /// Games won.
    pub wins: u64,
    /// What everyone's throws added to their chance.
    pub dice_luck: f64,
    /// What their own moves lost.
    pub given_away: f64,
    /// How far the judge changed its mind.
    pub judge_error: f64,
    /// Whether they clearly gave away least.
    pub played_best: bool,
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
        let moves = rules.legal_moves(&turn.before, turn.die);
        let decision = Decision::among(rules, &turn.before, turn.die, &moves)?;
        let (played, best) = (turn.chosen?, slip.best);
        let [made, better] = [played, best].map(|legal| decision.move_text(legal));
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
    /// Reads a log, which may be `-` for standard input.
    pub fn of_log(path: &Path, options: &ReviewOptions, judge: &Player, runner: &Runner) -> Result<Self> {
        let source = path.display().to_string();
        let mut begun = None;
        let reading = read_games(path, &mut |game| {
            let reviewer = match &mut begun {
                Some(reviewer) => reviewer,
                None => begun.insert(Reviewer::new(&game, options, &source, judge, runner)?),
            };
            reviewer.take(game)
        });
        let Some(reviewer) = begun else {
            return reading.and_then(|_| refuse!("{source} holds no games"));
        };
        runner.stop().check()?;
        // An illegal throw comes before any line that cannot be read.
        reviewer.intake.end(reading.is_ok())?;
        let reading = reading?;
        Ok(Self { columns: reading.columns, left_out: reading.left_out, ..reviewer.end()? })
    }

    /// Of one game that has just been played.
    pub(crate) fn of_game(game: LoggedGame, judge: &Player, runner: &Runner) -> Result<Self> {
        let mut reviewer = Reviewer::new(&game, &ReviewOptions::default(), "the game", judge, runner)?;
        reviewer.take(game)?;
        reviewer.intake.end(true)?;
        reviewer.end()
    }
}

/// A review that is under way.
struct Reviewer<'a> {
    intake: Intake,
    judge: &'a Player,
    evaluator: Arc<dyn Evaluator>,
    runner: &'a Runner,
    /// Games that are legal but not yet judged, and their throws.
    waiting: (Vec<LegalGame>, usize),
    games: u64,
    unfinished: u64,
    throws: u64,
    by_seat: Books,
    by_player: Books,
    courses: Vec<(String, Vec<Chances>)>,
}

impl<'a> Reviewer<'a> {
    fn new(
        first: &LoggedGame,
        options: &ReviewOptions,
        source: &str,
        judge: &'a Player,
        runner: &'a Runner,
    ) -> Result<Self> {
        let table = Table::new(first, options).map_err(|error: Error| error.at(source))?;
        Ok(Self {
            evaluator: judge.evaluator(&table.rules, table.seats, runner.stop())?,
            intake: Intake::new(table, source.into()),
            judge,
            runner,
            waiting: Default::default(),
            games: 0,
            unfinished: 0,
            throws: 0,
            by_seat: Books::default(),
            by_player: Books::default(),
            courses: Vec::new(),
        })
    }

    fn take(&mut self, game: LoggedGame) -> Result<()> {
        self.runner.stop().check()?;
        let Some(game) = self.intake.take(game)? else { return Ok(()) };
        self.waiting.1 += game.turns.len();
        self.waiting.0.push(game);
        if self.waiting.1 >= THROWS_AT_ONCE { self.judge_waiting() } else { Ok(()) }
    }

    fn judge_waiting(&mut self) -> Result<()> {
        let (games, _) = std::mem::take(&mut self.waiting);
        let (rules, judge) = (&self.intake.table.rules, &*self.evaluator);
        let appraisals: Vec<_> =
            self.runner.install(|| games.par_iter().map(|game| appraise(game, rules, judge)).collect());
        self.runner.stop().check()?;
        games.into_iter().zip(appraisals).for_each(|(game, appraisal)| self.add(game, appraisal));
        Ok(())
    }

    fn add(&mut self, game: LegalGame, Appraisal { accounts, slips, course }: Appraisal) {
        let Table { rules, seats, .. } = &self.intake.table;
        self.games += 1;
        self.unfinished += u64::from(!game.is_won);
        self.throws += game.turns.len() as u64;
        self.by_seat.add(&accounts[..*seats], from_fn(Some), game.is_won);
        self.by_player.add(&accounts[..*seats], game.owners, game.is_won);
        for slip in slips {
            let mistakes = &mut self.by_seat.rows[game.turns[slip.throw - 1].before.mover()].mistakes;
            let rank = mistakes.partition_point(|worse| worse.cost >= slip.cost);
            if rank < MOST_MISTAKES
                && let Some(mistake) = CostlyMove::new(rules, &game, &slip)
            {
                mistakes.insert(rank, mistake);
                mistakes.truncate(MOST_MISTAKES);
            }
        }
        if self.courses.len() < MOST_CHARTED {
            self.courses.push((game.name, course));
        }
    }

    fn end(mut self) -> Result<Review> {
        self.judge_waiting()?;
        let Self {
            intake: Intake { table: Table { rules, .. }, roster, .. }, judge, games, unfinished, ..
        } = self;
        let standings = match roster.company() {
            Company::Moving => Standings::of_players(self.by_player, roster.names),
            company => Standings::of_seats(self.by_seat.clone(), &rules, company),
        };
        let seat = |row: Option<usize>| row.filter(|_| standings.company == Company::Seated);
        let stopped = (unfinished > 0).then_some(Caveat::StoppedEarly { stopped: unfinished, games });
        Ok(Review {
            rules: rules.to_string(),
            judge: judge.label(&rules),
            games,
            unfinished,
            throws: self.throws,
            players: self.by_seat.rows,
            played_best: seat(standings.loss.lowest),
            played_worst: seat(standings.loss.highest),
            luckiest: seat(standings.luck.highest),
            unluckiest: seat(standings.luck.lowest),
            by_player: standings.by_player(),
            columns: ColumnsRead::default(),
            left_out: LeftOut::default(),
            caveats: Caveats::of([judge], &rules).and(stopped).list(),
            played_under: rules,
            standings,
            courses: self.courses,
        })
    }
}
