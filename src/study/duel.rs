//! One strategy alone against a table of another: the measurement that most studies are made of, and the
//! seating, dice and refusals that they share.

use ludolab_core::dice::derive_seed;
use ludolab_core::game::Rules;
use ludolab_core::{Error, Result, refuse};
use serde::{Deserialize, Serialize};

use crate::engine::{Setup, THROW_LIMIT};
use crate::formats::is_default;
use crate::player::Player;
use crate::report::Table;
use crate::report::caveat::Caveats;
use crate::report::text::{
    WORDS_THEN_NUMBERS, counted, opponents, percent, percent_interval, table, thousands,
};
use crate::run::{Run, Runner, Tally, Work};
use crate::stats::Estimate;
use crate::wording::Setting;

/// One strategy's results, alone against a table of another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Duel {
    /// The lone player.
    pub strategy: String,
    /// The strategy in every other seat.
    pub against: String,
    /// Games played.
    pub games: u64,
    /// Games that the lone player won.
    pub wins: u64,
    /// Wins over games.
    pub win_rate: f64,
    /// The low end of its 95% interval.
    pub ci_low: f64,
    /// The high end.
    pub ci_high: f64,
    /// Games that reached the limit on throws. In JSON it is left out if there were none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unfinished: u64,
}

/// `one`, and then `against` in the other seats of a table of `size`.
pub(super) fn alone(one: &Player, against: &Player, size: usize) -> Vec<Player> {
    std::iter::once(one).chain(std::iter::repeat_n(against, size.saturating_sub(1))).cloned().collect()
}

/// The same setup with dice of its own, for the `part`th piece of a study.
pub(super) fn fresh_dice(setup: &Setup, part: u64) -> Setup {
    setup.with_seed(derive_seed(!setup.seed, part))
}

/// What to do about unfinished games.
pub(super) fn way_to_finish(setup: &Setup) -> String {
    match setup.throw_limit {
        THROW_LIMIT => "choose rules under which games end".to_owned(),
        _ => format!("raise {}", Setting::MaxThrows),
    }
}

/// The refusal of a search that has nothing to go by.
pub(super) fn none_finished(setup: &Setup) -> Error {
    let limit = counted(setup.throw_limit.into(), "throw");
    let fix = way_to_finish(setup);
    Error::Input(format!("every game was still unfinished at the limit of {limit}; {fix}"))
}

/// Refuses stored work whose counts contradict each other.
pub(super) fn check_tallies(add_up: bool) -> Result<()> {
    if add_up { Ok(()) } else { refuse!("its tallies do not add up") }
}

impl Duel {
    pub(super) fn new(strategy: &str, against: &str, wins: u64, games: u64, unfinished: u64) -> Self {
        let Estimate { value: win_rate, ci_low, ci_high } = Estimate::rate(wins, games);
        let (strategy, against) = (strategy.to_owned(), against.to_owned());
        Self { strategy, against, games, wins, win_rate, ci_low, ci_high, unfinished }
    }

    /// Plays at least `games` games, in whole rounds of seatings, between players seated by [`alone`].
    pub(super) fn play(runner: &Runner, setup: Setup, table: Vec<Player>, games: u64) -> Result<Self> {
        setup.check(table.len())?;
        let games = games.next_multiple_of(setup.seating.round_length(table.len()));
        let mut run = Run::new(setup, table, games)?;
        run.play(runner)?;
        let [one, against] = [0, 1].map(|player| run.players()[player].label(&run.setup().rules));
        Ok(Self::new(&one, &against, run.tally().players[0].wins(), games, run.tally().unfinished))
    }

    /// Takes in more games, in which the lone player was listed first.
    pub(super) fn add(&mut self, more: &Tally) {
        let (wins, games) = (self.wins + more.players[0].wins(), self.games + more.games);
        *self = Self::new(&self.strategy, &self.against, wins, games, self.unfinished + more.unfinished);
    }

    pub(super) fn check(&self) -> Result<()> {
        check_tallies(self.wins.saturating_add(self.unfinished) <= self.games)?;
        let recounted = Self::new(&self.strategy, &self.against, self.wins, self.games, self.unfinished);
        check_tallies(*self == recounted)
    }

    /// The win rate with its interval.
    pub fn estimate(&self) -> Estimate {
        Estimate { value: self.win_rate, ci_low: self.ci_low, ci_high: self.ci_high }
    }

    pub(super) fn variance(&self) -> f64 {
        // Agresti and Caffo's: a win and a loss are added, so that 0% and 100% are not taken as certain.
        let games = self.games as f64 + 2.0;
        let rate = (self.wins as f64 + 1.0) / games;
        rate * (1.0 - rate) / games
    }
}

impl Caveats {
    pub(super) fn unfinished_in(self, duels: &[Duel], limit: u32) -> Self {
        let total = |count: fn(&Duel) -> u64| duels.iter().map(count).fold(0, u64::saturating_add);
        self.unfinished(total(|duel| duel.unfinished), total(|duel| duel.games), limit)
    }
}

/// A row for each duel, which is given with the size of its table.
pub(super) fn duel_table(title: &str, rules: &Rules, duels: impl Iterator<Item = (usize, Duel)>) -> Table {
    let row = |(players, duel): (usize, Duel)| {
        let interval = percent_interval(duel.ci_low, duel.ci_high);
        vec![
            opponents(rules, players, &duel.against),
            percent(duel.win_rate),
            interval,
            thousands(duel.games),
        ]
    };
    table(&[title, "win rate", "95% interval", "games"], &WORDS_THEN_NUMBERS, duels.map(row))
}
