//! Whether a series of throws looks like those of a fair die.

mod battery;
mod counts;
mod exact;
mod power;
mod report;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

pub use battery::{Count, DiceTest};
use counts::Counts;
use ludolab_core::input::excerpt;
use ludolab_core::{Result, Stop, refuse};
use power::Power;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use crate::engine::{Setup, for_sampling};
use crate::files::{ColumnsRead, LeftOut, LogLayout, LogOptions, read_dice_log};
use crate::player::Player;
use crate::run::{Pace, Runner, check_games};
use crate::stats::holm;
use crate::wording::{Setting, thousands};

/// The most often that a fair die is called unfair. It is low, since the charge is cheating.
const FALSE_ALARMS: f64 = 0.01;
/// A log is too short if it could hide a face that comes up this much too often.
const BIAS_OF_INTEREST: f64 = 0.02;
const MAX_THROWERS: usize = 1000;

const ON_THE_BOARD: &str =
    "whether a throw depends on the board, as when sixes come just as they would capture";
const BY_PLAYER: &str = "whether one player gets other throws than another";
const BY_UNREAD_LETTERS: &str = "whether players whose names differ only in the letters shown as � get other \
    throws, since they count as one unless the log is saved as UTF-8";
const IN_ORDER: &str = "whether a throw depends on those before it";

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
    /// How many throws there were.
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
}

#[derive(Default)]
struct ThrowCounts {
    all: Counts,
    players: Vec<(String, Counts)>,
    /// Each player's place in `players`, by a name that ignores case, Unicode form and a last full stop.
    numbers: HashMap<String, usize>,
    /// The same by each exact spelling, so that a name need not be simplified again on every row.
    spellings: HashMap<String, usize>,
}

impl ThrowCounts {
    fn number_of(&mut self, name: &str) -> Result<usize> {
        if let Some(&number) = self.spellings.get(name) {
            return Ok(number);
        }
        if self.spellings.len() == MAX_THROWERS {
            refuse!(
                "there are over {MAX_THROWERS} players; name the right column with {}",
                Setting::PlayerColumn
            );
        }
        let folded = name.nfkc().collect::<String>().trim_end_matches(['.', ':']).to_lowercase();
        let number = *self.numbers.entry(folded).or_insert(self.players.len());
        if number == self.players.len() {
            self.players.push((excerpt(name), Counts::default()));
        }
        self.spellings.insert(name.to_owned(), number);
        Ok(number)
    }

    fn add(&mut self, player: Option<usize>, die: u8) {
        self.all.add(die);
        if let Some(player) = player {
            self.players[player].1.add(die);
        }
    }

    fn add_tally(&mut self, player: Option<usize>, faces: [u64; 6]) {
        self.all.add_tally(faces);
        if let Some(player) = player {
            self.players[player].1.add_tally(faces);
        }
    }

    fn audit(self, source: String, layout: LogLayout) -> Audit {
        let Self { all, players, .. } = self;
        let mut tests = battery::tests(&all, None);
        let has_players = players.iter().any(|(_, counts)| counts.throws() < all.throws());
        if has_players {
            tests.extend(players.iter().flat_map(|(name, counts)| battery::tests(counts, Some(name))));
        }
        let corrected = holm(&tests.iter().map(|test| test.p_value).collect::<Vec<_>>());
        tests.iter_mut().zip(&corrected).for_each(|(test, &p_value)| test.corrected_p_value = p_value);
        let p_value = corrected.into_iter().fold(1.0, f64::min);
        let power = Power::at_level(FALSE_ALARMS / tests.len().max(1) as f64);
        let fewest = players.iter().map(|(_, counts)| counts.throws()).filter(|&throws| throws > 0).min();
        let detectable_bias = power.detectable_bias(fewest.unwrap_or(all.throws()));
        let in_order = |lengths: Vec<Count>| if layout == LogLayout::Throws { lengths } else { Vec::new() };
        let thrower = |(player, counts): (String, Counts)| Thrower {
            player,
            throws: counts.throws(),
            faces: counts.faces,
            detectable_bias: power.detectable_bias(counts.throws()),
        };
        let too_short = detectable_bias > BIAS_OF_INTEREST;
        let (verdict, fair) = match (p_value < FALSE_ALARMS, too_short) {
            (true, _) => (DiceVerdict::Unfair, Some(false)),
            (false, true) => (DiceVerdict::TooShort, None),
            (false, false) => (DiceVerdict::Fair, Some(true)),
        };
        let not_tested =
            [(true, ON_THE_BOARD), (!has_players, BY_PLAYER), (layout == LogLayout::Tally, IN_ORDER)];
        Audit {
            verdict,
            fair,
            not_tested: not_tested.into_iter().filter_map(|(is_so, words)| is_so.then_some(words)).collect(),
            has_moves: false,
            p_value,
            false_alarm_rate: FALSE_ALARMS,
            too_short,
            detectable_bias,
            throws: all.throws(),
            faces: all.faces,
            pairs: all.pairs,
            six_then_one: all.pairs[5][0],
            six_then_one_expected: all.after_six() as f64 / 6.0,
            six_runs: in_order(battery::six_runs(&all)),
            droughts: in_order(battery::droughts(&all)),
            tests,
            players: players.into_iter().map(thrower).collect(),
            source,
            layout,
            left_out: LeftOut::default(),
            columns: ColumnsRead::default(),
        }
    }
}

impl Audit {
    /// Audits throws, each from 1 to 6.
    pub fn of_throws(throws: impl IntoIterator<Item = u8>) -> Result<Self> {
        let mut counted = ThrowCounts::default();
        for (index, die) in throws.into_iter().enumerate() {
            if !(1..=6).contains(&die) {
                refuse!("throw number {} is {die}; a throw is from 1 to 6", index + 1);
            }
            counted.add(None, die);
        }
        Ok(counted.audit("the throws given".into(), LogLayout::Throws))
    }

    /// Audits a text or CSV file of any length, in fixed memory. The path `-` is standard input.
    pub fn of_log_with(path: &Path, options: &LogOptions, stop: &Stop) -> Result<Self> {
        let mut throws = ThrowCounts::default();
        let reading = read_dice_log(path, options, &mut |player, die| {
            let player = player.map(|name| throws.number_of(name)).transpose()?;
            throws.add(player, die);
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

    /// Audits the simulator's own dice, in the order in which games between `players` use them.
    pub fn of_games(setup: &Setup, players: &[Player], games: u64, runner: &Runner) -> Result<Self> {
        setup.rules.require_die("dice are audited")?;
        check_games(games)?;
        let contest = runner.seat(&for_sampling(setup.clone(), players.len())?, players)?;
        let mut throws = ThrowCounts::default();
        for seat in 0..contest.seats() {
            throws.number_of(&format!("seat {seat}"))?;
        }
        let play = |games: Range<u64>| {
            let mut thrown = Vec::new();
            for game in games {
                contest.follow(game, |step| thrown.push((step.before.mover() as u8, step.die)))?;
            }
            Ok(thrown)
        };
        runner.spread(0..games, Pace::SCALAR, play, |thrown| {
            thrown.into_iter().for_each(|(seat, die)| throws.add(Some(seat.into()), die));
            Ok(())
        })?;
        let source = format!("{} simulated games of {}, seed {}", thousands(games), setup.rules, setup.seed);
        Ok(throws.audit(source, LogLayout::Throws))
    }
}
