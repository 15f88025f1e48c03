//! Whether a series of throws looks like those of a fair die, of fair cowries or of a shuffled deck.

mod auditor;
mod battery;
mod counts;
mod exact;
mod odds;
mod power;
mod report;

use std::ops::Range;
use std::path::Path;

use auditor::Auditor;
pub use battery::{Count, DiceTest};
use ludolab_core::game::{Chance, Rules};
use ludolab_core::{Result, Stop, refuse};
pub use odds::OutcomeCount;
use serde::Serialize;

use crate::engine::{Setup, for_sampling};
use crate::files::{ColumnsRead, DiceEvent, DiceLog, LeftOut, LogLayout, LogOptions, read_casts};
use crate::player::Player;
use crate::run::{Pace, Runner, check_games};
use crate::wording::thousands;

const BY_UNREAD_LETTERS: &str = "whether players whose names differ only in the letters shown as � get other \
    throws, since they count as one unless the log is saved as UTF-8";

/// What the tests show of a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DiceVerdict {
    /// It passes, with enough throws to have caught a die that is loaded by 2 points.
    Fair,
    /// Some test fails, after allowing for their number.
    Unfair,
    /// It passes, but a loaded die could too.
    TooShort,
}

/// The verdict on a series of throws: the JSON that `ludo dice` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// What the tests show.
    pub verdict: DiceVerdict,
    /// The same, with `None` for a log that is too short to tell.
    pub fair: Option<bool>,
    /// What the verdict says nothing about, in words.
    pub not_tested: Vec<&'static str>,
    /// Whether the log also holds moves, so that a [review](super::Review) can say whom the dice helped.
    pub has_moves: bool,
    /// The least of the tests' corrected p-values.
    pub p_value: f64,
    /// The most often that a fair die is called unfair.
    pub false_alarm_rate: f64,
    /// Whether a die loaded by 2 points could well have gone unnoticed, in any one player's hands if there are players.
    pub too_short: bool,
    /// The extra chance of one face that would be caught nine times in ten. With players, it is that of
    /// the one with the fewest throws.
    pub detectable_bias: f64,
    /// How many throws or cards there were. Two dice count as two.
    pub throws: u64,
    /// How often 1 to 6 came up.
    pub faces: [u64; 6],
    /// How often each face was followed by each.
    pub pairs: [[u64; 6]; 6],
    /// How often a six was followed by a one.
    pub six_then_one: u64,
    /// How often a fair die would have done that, after as many sixes.
    pub six_then_one_expected: f64,
    /// Runs of sixes, by length.
    pub six_runs: Vec<Count>,
    /// Throws between one six and the next, by number.
    pub droughts: Vec<Count>,
    /// Every test that there were enough throws for.
    pub tests: Vec<DiceTest>,
    /// Each player's own throws, if the log names players.
    pub players: Vec<Thrower>,
    /// Where the throws came from, in words.
    pub source: String,
    /// A tally has no order, so `pairs`, `six_then_one`, its expectation, `six_runs` and `droughts` are
    /// not measured: they are zero or empty here, and null in [`Printed::json`](crate::report::Printed::json).
    pub layout: LogLayout,
    /// The lines of the log that were not read as throws.
    pub left_out: LeftOut,
    /// The columns of the log that were read, and those that were not.
    pub columns: ColumnsRead,
    /// How often each throw of cowries or each card came. Then `faces` is not measured, nor is what a tally leaves out.
    /// For dice it is empty, and left out of JSON.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outcomes: Vec<OutcomeCount>,
    /// The first card that the deck could not have had, in words. In JSON it is otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub impossible_card: Option<String>,
    #[serde(skip)]
    chance: Chance,
    /// As in `dice`.
    #[serde(skip)]
    implements: &'static str,
}

/// One player's throws.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Thrower {
    /// The player's name.
    pub player: String,
    /// How many throws they made.
    pub throws: u64,
    /// How often 1 to 6 came up.
    pub faces: [u64; 6],
    /// The extra chance of one face, in their throws alone, that would be caught nine times in ten.
    pub detectable_bias: f64,
    /// With cowries or cards, what came in place of `faces`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outcomes: Vec<OutcomeCount>,
}

impl Audit {
    /// Audits throws, each from 1 to 6.
    pub fn of_throws(throws: impl IntoIterator<Item = u8>) -> Result<Self> {
        let mut counted = Auditor::new(&Rules::default());
        for (index, die) in throws.into_iter().enumerate() {
            if !(1..=6).contains(&die) {
                refuse!("throw number {} is {die}; a throw is from 1 to 6", index + 1);
            }
            counted.add(None, die, None);
        }
        Ok(counted.audit("the throws given".into(), LogLayout::Throws))
    }

    /// Audits the throws or cards of any game, each as it is typed. Cards must be those of one game, in order.
    pub fn of_casts(rules: &Rules, casts: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let mut counted = Auditor::of_log(rules);
        let mut is_empty = true;
        for (number, typed) in (1..).zip(casts) {
            let read =
                read_casts(rules, typed.as_ref()).map_err(|error| error.at(format!("number {number}")))?;
            is_empty &= read.is_empty();
            read.into_iter().for_each(|cast| counted.add(None, cast, None));
        }
        if is_empty {
            refuse!("there are no throws; give at least one");
        }
        Ok(counted.audit("the throws given".into(), LogLayout::Throws))
    }

    /// Audits a text or CSV file of any length, in fixed memory. The path `-` is standard input.
    pub fn of_log_with(path: &Path, options: &LogOptions, stop: &Stop) -> Result<Self> {
        let log = DiceLog::open(path, options)?;
        let mut throws = Auditor::of_log(&log.rules);
        let reading = log.read(&mut |event| {
            match event {
                DiceEvent::Game(position) => throws.begin_game(position.as_ref()),
                DiceEvent::Cast { player, cast, line } => {
                    let player = player.map(|name| throws.number_of(name)).transpose()?;
                    throws.add(player, cast, line);
                }
            }
            stop.check()
        })?;
        for (player, faces) in reading.tally.iter().flatten() {
            let player = player.as_deref().map(|name| throws.number_of(name)).transpose()?;
            throws.add_tally(player, *faces);
        }
        let layout = if reading.tally.is_some() { LogLayout::Tally } else { LogLayout::Throws };
        let has_moves = reading.has_moves();
        let mut audit = throws.audit(reading.source, layout);
        if audit.players.iter().any(|thrower| thrower.player.contains(char::REPLACEMENT_CHARACTER)) {
            audit.not_tested.push(BY_UNREAD_LETTERS);
        }
        Ok(Self { left_out: reading.left_out, columns: reading.columns, has_moves, ..audit })
    }

    /// Audits the simulator's own dice, cowries or cards, in the order in which games between `players` use them.
    pub fn of_games(setup: &Setup, players: &[Player], games: u64, runner: &Runner) -> Result<Self> {
        check_games(games)?;
        let contest = runner.seat(&for_sampling(setup.clone(), players.len())?, players)?;
        let mut throws = Auditor::new(&setup.rules);
        for seat in 0..contest.seats() {
            throws.number_of(&format!("seat {seat}"))?;
        }
        let casts_of = |game| {
            let mut casts = Vec::new();
            contest.follow(game, |step| {
                casts.extend(
                    step.faces(&setup.rules).into_iter().map(|cast| (step.before.mover() as u8, cast)),
                );
            })?;
            Ok(casts)
        };
        let play = |games: Range<u64>| games.map(casts_of).collect::<Result<Vec<_>>>();
        runner.spread(0..games, Pace::SCALAR, play, |played| {
            for casts in played {
                throws.begin_game(setup.position.as_ref());
                casts.into_iter().for_each(|(seat, cast)| throws.add(Some(seat.into()), cast, None));
            }
            Ok(())
        })?;
        let source = format!("{} simulated games of {}, seed {}", thousands(games), setup.rules, setup.seed);
        Ok(throws.audit(source, LogLayout::Throws))
    }
}
