//! Taking casts one by one, everyone's and each player's, to a verdict.

use std::collections::HashMap;

use ludolab_core::dice::derive_seed;
use ludolab_core::game::{Chance, Position, Rules};
use ludolab_core::input::excerpt;
use ludolab_core::{Result, refuse};
use unicode_normalization::UnicodeNormalization;

use super::battery::{self, Count, DiceTest};
use super::counts::Counts;
use super::odds::{Odds, OutcomeCounts};
use super::power::Power;
use super::{Audit, DiceVerdict, Thrower};
use crate::files::{ColumnsRead, LeftOut, LogLayout};
use crate::report::{cast_noun, implements};
use crate::stats::holm;
use crate::wording::Setting;

/// The most often that a fair die is called unfair. It is low, since the charge is cheating.
const FALSE_ALARMS: f64 = 0.01;
/// A log is too short if it could hide a face that comes up this much too often.
const BIAS_OF_INTEREST: f64 = 0.02;
const MAX_THROWERS: usize = 1000;

const ON_THE_BOARD: &str =
    "whether a throw depends on the board, as when sixes come just as they would capture";
const BY_PLAYER: &str = "whether one player gets other throws than another";
const IN_ORDER: &str = "whether a throw depends on those before it";
const OF_TWO_DICE: &str = "which of two dice fell first, since a log may put the higher first";
const COWRIES_ON_THE_BOARD: &str = "whether a throw depends on the board";
const COWRIES_OVER_TIME: &str = "runs, droughts and evenness";
const CARDS_ON_THE_BOARD: &str = "whether a card depends on the board";
const CARDS_BY_PLAYER: &str = "whether one player gets other cards than another";
const CARDS_OVER_TIME: &str = "runs, droughts and evenness, which hold only for independent throws; whether one shuffle is like the last";

/// One series of casts. Dice fill the first part, and cowries or cards the second.
#[derive(Default)]
struct Series {
    faces: Counts,
    outcomes: OutcomeCounts,
}

impl Series {
    fn casts(&self) -> u64 {
        self.faces.throws() + self.outcomes.casts()
    }
}

pub struct Auditor {
    rules: Rules,
    /// None for dice, which have tests of their own.
    odds: Option<Odds>,
    all: Series,
    players: Vec<(String, Series)>,
    /// Each player's place in `players`, by a name that ignores case, Unicode form and a last full stop.
    numbers: HashMap<String, usize>,
    /// The same by each exact spelling, so that a name need not be simplified again on every row.
    spellings: HashMap<String, usize>,
    /// Whether two dice come in an order that cannot be trusted.
    mixes_dice: bool,
    /// The first of two such dice, and whose it is.
    first_die: Option<(Option<usize>, u8)>,
    impossible_card: Option<String>,
}

impl Auditor {
    /// For casts that come as they fell.
    pub fn new(rules: &Rules) -> Self {
        let is_dice = matches!(rules.chance(), Chance::Die | Chance::TwoDice);
        Self {
            rules: rules.clone(),
            odds: (!is_dice).then(|| Odds::new(rules)),
            all: Series::default(),
            players: Vec::new(),
            numbers: HashMap::new(),
            spellings: HashMap::new(),
            mixes_dice: false,
            first_die: None,
            impossible_card: None,
        }
    }

    /// For casts that someone wrote down. Two dice that were sorted would fail the tests of order, so each two are mixed.
    pub fn of_log(rules: &Rules) -> Self {
        Self { mixes_dice: rules.chance() == Chance::TwoDice, ..Self::new(rules) }
    }

    pub fn number_of(&mut self, name: &str) -> Result<usize> {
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
            self.players.push((excerpt(name), Series::default()));
        }
        self.spellings.insert(name.to_owned(), number);
        Ok(number)
    }

    pub fn begin_game(&mut self, position: Option<&Position>) {
        self.odds.iter_mut().for_each(|odds| odds.begin_game(position));
    }

    /// Adds one face of a die, throw of cowries or card, with its `line` if it has one.
    pub fn add(&mut self, player: Option<usize>, cast: u8, line: Option<u64>) {
        let Some(odds) = &mut self.odds else { return self.add_die(player, cast) };
        let own = player.map(|player| &mut self.players[player].1.outcomes);
        if !odds.add(cast, own.into_iter().chain([&mut self.all.outcomes])) && self.impossible_card.is_none()
        {
            let place = line.map_or_else(String::new, |line| format!(", on line {line},"));
            let (number, card) = (self.all.casts(), self.rules.throw_title(cast));
            self.impossible_card =
                Some(format!("Card number {number}{place} is one {card} more than the deck had."));
        }
    }

    fn add_die(&mut self, player: Option<usize>, die: u8) {
        match self.first_die.take() {
            _ if !self.mixes_dice => self.add_face(player, die),
            Some((thrower, first)) if thrower == player => {
                let is_swapped = derive_seed(0, self.all.casts()) & 1 == 1;
                for face in if is_swapped { [die, first] } else { [first, die] } {
                    self.add_face(player, face);
                }
            }
            lone => {
                lone.into_iter().for_each(|(thrower, face)| self.add_face(thrower, face));
                self.first_die = Some((player, die));
            }
        }
    }

    fn add_face(&mut self, player: Option<usize>, face: u8) {
        self.all.faces.add(face);
        if let Some(player) = player {
            self.players[player].1.faces.add(face);
        }
    }

    pub fn add_tally(&mut self, player: Option<usize>, faces: [u64; 6]) {
        self.all.faces.add_tally(faces);
        if let Some(player) = player {
            self.players[player].1.faces.add_tally(faces);
        }
    }

    fn has_players(&self) -> bool {
        self.players.iter().any(|(_, own)| own.casts() < self.all.casts())
    }

    /// Every test that there are enough casts for, corrected for their number.
    fn tests(&self, names: &[String]) -> Vec<DiceTest> {
        let tests_of = |series: &Series, player| match self.odds {
            Some(_) => series.outcomes.tests(cast_noun(&self.rules), names, player),
            None => battery::tests(&series.faces, player),
        };
        let mut tests = tests_of(&self.all, None);
        if self.has_players() {
            tests.extend(self.players.iter().flat_map(|(name, own)| tests_of(own, Some(name))));
        }
        if self.rules.has_cards() {
            tests.push(DiceTest::new(
                "cards that the deck had",
                None,
                f64::from(self.impossible_card.is_none()),
            ));
        }
        let corrected = holm(&tests.iter().map(|test| test.p_value).collect::<Vec<_>>());
        tests.iter_mut().zip(corrected).for_each(|(test, p_value)| test.corrected_p_value = p_value);
        tests
    }

    fn not_tested(&self, layout: LogLayout) -> Vec<&'static str> {
        let (on_the_board, by_player, in_order) = match self.rules.chance() {
            Chance::Cards { .. } => (CARDS_ON_THE_BOARD, CARDS_BY_PLAYER, Some(CARDS_OVER_TIME)),
            Chance::Cowries => (COWRIES_ON_THE_BOARD, BY_PLAYER, Some(COWRIES_OVER_TIME)),
            _ if layout == LogLayout::Tally => (ON_THE_BOARD, BY_PLAYER, Some(IN_ORDER)),
            _ => (ON_THE_BOARD, BY_PLAYER, self.mixes_dice.then_some(OF_TWO_DICE)),
        };
        [Some(on_the_board), (!self.has_players()).then_some(by_player), in_order]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn audit(mut self, source: String, layout: LogLayout) -> Audit {
        self.first_die.take().into_iter().for_each(|(player, face)| self.add_face(player, face));
        let names = self.odds.as_ref().map(Odds::names).unwrap_or_default();
        let tests = self.tests(&names);
        let p_value = tests.iter().map(|test| test.corrected_p_value).fold(1.0, f64::min);
        let level = FALSE_ALARMS / tests.len().max(1) as f64;
        let power = Power::at_level(level);
        let bias_in = |series: &Series| match self.odds {
            Some(_) => series.outcomes.detectable_bias(level),
            None => power.detectable_bias(series.casts()),
        };
        let thrower = |(player, own): &(String, Series)| Thrower {
            player: player.clone(),
            throws: own.casts(),
            faces: own.faces.faces,
            detectable_bias: bias_in(own),
            outcomes: own.outcomes.counts(&names),
        };
        let players = Vec::from_iter(self.players.iter().map(thrower));
        let biases = players.iter().filter(|own| own.throws > 0).map(|own| own.detectable_bias);
        let detectable_bias = biases.reduce(f64::max).unwrap_or_else(|| bias_in(&self.all));
        let too_short = detectable_bias > BIAS_OF_INTEREST;
        let (verdict, fair) = match (p_value < FALSE_ALARMS, too_short) {
            (true, _) => (DiceVerdict::Unfair, Some(false)),
            (false, true) => (DiceVerdict::TooShort, None),
            (false, false) => (DiceVerdict::Fair, Some(true)),
        };
        let has_order = layout == LogLayout::Throws && self.odds.is_none();
        let in_order = |lengths: Vec<Count>| if has_order { lengths } else { Vec::new() };
        let all = &self.all.faces;
        Audit {
            verdict,
            fair,
            not_tested: self.not_tested(layout),
            has_moves: false,
            p_value,
            false_alarm_rate: FALSE_ALARMS,
            too_short,
            detectable_bias,
            throws: self.all.casts(),
            faces: all.faces,
            pairs: all.pairs,
            six_then_one: all.pairs[5][0],
            six_then_one_expected: all.after_six() as f64 / 6.0,
            six_runs: in_order(battery::six_runs(all)),
            droughts: in_order(battery::droughts(all)),
            tests,
            players,
            source,
            layout,
            left_out: LeftOut::default(),
            columns: ColumnsRead::default(),
            outcomes: self.all.outcomes.counts(&names),
            impossible_card: self.impossible_card,
            chance: self.rules.chance(),
            implements: implements(&self.rules),
        }
    }
}
