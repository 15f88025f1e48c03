//! Everything but the players that decides how a numbered game goes.

use serde::{Deserialize, Serialize};

use crate::dice::{derive_seed, draw_first};
use crate::draws::DRAWS_VERSION;
use crate::game::{Chance, MAX_PLAYERS, Options, Position, Rules, USUAL_ARMS, partner_of};
use crate::input::{excerpt, find_name, same_name};
use crate::{Error, Result, refuse};

/// The most throws in one game. A game that reaches it is counted as unfinished.
pub const THROW_LIMIT: u32 = 1_000_000;

/// The player in each seat.
pub type Order = [u8; MAX_PLAYERS];

pub const AS_LISTED: Order = [0, 1, 2, 3, 4, 5];

/// How players are seated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seating {
    /// Every order round the table equally often, in a cycle of 2 to 720 games. Partners stay opposite.
    #[default]
    Mixed,
    /// As listed.
    Fixed,
}

impl Seating {
    /// The games after which the seatings of `players` repeat.
    pub fn cycle_length(self, players: usize) -> u64 {
        match self {
            Self::Mixed => (1..=players as u64).product(),
            Self::Fixed => 1,
        }
    }

    /// The games after which each of `players` has had every seat equally often. That is all that it takes to be fair to
    /// one who plays alone against a table of another.
    pub fn round_length(self, players: usize) -> u64 {
        if self == Self::Mixed && players > USUAL_ARMS { players as u64 } else { self.cycle_length(players) }
    }

    /// The orders used. For up to four players they are in lexicographic order. With more, that would keep the first
    /// in seat 0 for too long, so each ring of neighbours is turned through every seat, and the rings are shuffled.
    pub(super) fn cycle(self, players: usize) -> Vec<Order> {
        let length = self.cycle_length(players) as usize;
        if self.round_length(players) == length as u64 {
            return (0..length).map(|index| nth_order(players, index)).collect();
        }
        let mut rings = Vec::from_iter(0..length / players);
        rings[1..].sort_by_key(|&ring| derive_seed(0, ring as u64));
        let turned = |index: usize| {
            let mut order = nth_order(players, rings[index / players]);
            order[..players].rotate_right(index % players);
            order
        };
        (0..length).map(turned).collect()
    }

    /// The same for two sides, of one player each or two. Its length divides that of the plain cycle.
    pub(super) fn cycle_of_teams(self, players: usize) -> Vec<Order> {
        let orders = self.cycle(players).into_iter();
        match players {
            2 => orders.map(|[a, b, ..]| [a, b, a, b, 4, 5]).collect(),
            _ => orders.filter(|order| usize::from(order[2]) == partner_of(order[0].into())).collect(),
        }
    }
}

fn nth_order(players: usize, mut index: usize) -> Order {
    let mut order = AS_LISTED;
    for seat in 0..players {
        let orders_of_rest: usize = (1..players - seat).product();
        order[seat..=seat + index / orders_of_rest].rotate_right(1);
        index %= orders_of_rest;
    }
    order
}

impl std::fmt::Display for Seating {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(if *self == Self::Mixed { "mixed" } else { "fixed" })
    }
}

impl std::str::FromStr for Seating {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(find_name("seating", text, &[("mixed", Self::Mixed), ("fixed", Self::Fixed)])?)
    }
}

/// Who throws first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum First {
    /// A seat drawn afresh for each game.
    #[default]
    Random,
    /// Always this seat.
    Seat(u8),
}

impl std::fmt::Display for First {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Random => out.write_str("random"),
            Self::Seat(seat) => seat.fmt(out),
        }
    }
}

impl std::str::FromStr for First {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().parse() {
            Ok(seat) => Ok(Self::Seat(seat)),
            Err(_) if same_name(text, "random") => Ok(Self::Random),
            Err(_) => {
                refuse!("`{}` cannot throw first; write `random` or a seat, counted from 0", excerpt(text))
            }
        }
    }
}

/// When a game stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    /// As soon as someone wins.
    #[default]
    Winner,
    /// When one player is left, so that everyone has a place. Where points are counted, they give the places.
    Places,
}

impl Finish {
    /// How many of `players` must finish.
    #[inline]
    #[doc(hidden)]
    pub const fn finishers(self, options: &Options, players: usize) -> usize {
        match self {
            Self::Places if options.turns == 0 => players - 1,
            _ => 1,
        }
    }
}

/// Why games cannot be played as they are set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant")]
pub enum SetupError {
    #[error(
        "a game needs 2 to {most} players, not {players}; name one strategy per player, as in `chaser random`"
    )]
    Players { players: usize, most: usize },
    #[error(
        "{players} players need a board of {players} arms, and this has {arms}; the preset six-arms has six"
    )]
    TooFewArms { players: usize, arms: usize },
    #[error("seat {seat} cannot throw first: {players} players have seats 0 to {}", players - 1)]
    FirstThrower { seat: u8, players: usize },
    #[error("the limit on throws must be from 1 to {THROW_LIMIT}, not {0}")]
    ThrowLimit(u32),
    #[error(
        "the position has {seats} seats, but {players} are playing; give one strategy, or one for each seat"
    )]
    PositionSeats { seats: usize, players: usize },
    #[error("games from a position have fixed seating; the strategies take its seats in the order given")]
    PositionSeating,
    #[error("in the position seat {0} throws next; to change that, write turn=SEAT in it")]
    PositionTurn(usize),
    #[error("the position is not one from which a game of these rules goes on; give it again for them")]
    PositionRules,
    #[error(
        "teams have four seats, which three cannot fill; name two strategies, one for each side, or four"
    )]
    ThreeInTeams,
    #[error(
        "with `teams` or `win_with` the game ends at the first win, so without `turns` there are no places to play for"
    )]
    PlacesAfterTheEnd,
}

crate::input_errors!(SetupError);

/// The rules, the seed, and how games are arranged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
#[non_exhaustive]
pub struct Setup {
    /// The rules.
    pub rules: Rules,
    /// With a game's number, it fixes that game's dice.
    pub seed: u64,
    /// How players are seated.
    pub seating: Seating,
    /// Who throws first.
    pub first: First,
    /// When a game stops.
    pub finish: Finish,
    /// The most throws in one game, up to [`THROW_LIMIT`].
    pub throw_limit: u32,
    /// Where every game begins, if not at the start: see [`starting_at`](Self::starting_at).
    pub position: Option<Position>,
}

/// As a record holds it.
#[derive(Serialize, Deserialize)]
struct Written {
    rules: Rules,
    seed: u64,
    seating: Seating,
    first: First,
    finish: Finish,
    throw_limit: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    /// Only for cowries and cards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    draws_version: Option<u32>,
}

impl From<Setup> for Written {
    fn from(setup: Setup) -> Self {
        let position = setup.notation();
        let Setup { rules, seed, seating, first, finish, throw_limit, .. } = setup;
        let draws_version =
            matches!(rules.chance(), Chance::Cowries | Chance::Cards { .. }).then_some(DRAWS_VERSION);
        Self { rules, seed, seating, first, finish, throw_limit, position, draws_version }
    }
}

impl TryFrom<Written> for Setup {
    type Error = Error;

    fn try_from(
        Written { rules, seed, seating, first, finish, throw_limit, position, draws_version }: Written,
    ) -> Result<Self> {
        if let Some(version) = draws_version.filter(|&version| version != DRAWS_VERSION) {
            refuse!(
                "its draws are of version {version}, and this program has {DRAWS_VERSION}; upgrade ludolab"
            );
        }
        let position = position.map(|text| rules.parse_position(&text)).transpose()?;
        Ok(Self { rules, seed, seating, first, finish, throw_limit, position })
    }
}

impl Setup {
    /// Mixed seating and a random first thrower, stopping at the first winner.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self {
            rules,
            seed,
            seating: Seating::Mixed,
            first: First::Random,
            finish: Finish::Winner,
            throw_limit: THROW_LIMIT,
            position: None,
        }
    }

    /// The same setup with every game beginning at a position, in notation. That fixes the seating and who throws first.
    pub fn starting_at(self, position: &str) -> Result<Self> {
        let position = self.rules.parse_position(position)?;
        self.rules.check_goes_on(&position)?;
        let first = First::Seat(position.mover() as u8);
        Ok(Self { position: Some(position), seating: Seating::Fixed, first, ..self })
    }

    /// Refuses a seating or a first thrower that the user asked for, if its position has overruled them.
    #[doc(hidden)]
    pub fn check_wishes(&self, seating: Option<Seating>, first: Option<First>) -> Result<()> {
        let wished = Self {
            seating: seating.unwrap_or(self.seating),
            first: first.unwrap_or(self.first),
            ..self.clone()
        };
        self.position.iter().try_for_each(|position| wished.check(position.players()))
    }

    /// Its [`position`](Self::position) in notation.
    pub fn notation(&self) -> Option<String> {
        self.position.map(|position| self.rules.notation(&position))
    }

    /// The position before the first throw, which `first` makes.
    #[inline]
    #[doc(hidden)]
    pub fn start(&self, players: usize, first: usize) -> Position {
        self.position.unwrap_or_else(|| self.rules.start(players, first))
    }

    /// The same setup with other dice.
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// Makes sure that this many can play.
    pub fn check(&self, players: usize) -> Result<()> {
        Ok(self.suits(players)?)
    }

    /// [`check`](Self::check), with the cause of a failure as a value.
    pub fn suits(&self, players: usize) -> Result<(), SetupError> {
        let arms = self.rules.board().arms.into();
        if (arms + 1..=MAX_PLAYERS).contains(&players) && self.rules.kind().keys.contains(&"arms") {
            return Err(SetupError::TooFewArms { players, arms });
        }
        if !(2..=arms).contains(&players) {
            return Err(SetupError::Players { players, most: arms });
        }
        let options = self.rules.options();
        if options.teams && players == 3 {
            return Err(SetupError::ThreeInTeams);
        }
        if self.finish == Finish::Places && !options.is_plain_race() && options.turns == 0 {
            return Err(SetupError::PlacesAfterTheEnd);
        }
        let players = self.rules.seats(players);
        self.position.iter().try_for_each(|position| self.check_position(position, players))?;
        if let First::Seat(seat) = self.first
            && usize::from(seat) >= players
        {
            return Err(SetupError::FirstThrower { seat, players });
        }
        if !(1..=THROW_LIMIT).contains(&self.throw_limit) {
            return Err(SetupError::ThrowLimit(self.throw_limit));
        }
        Ok(())
    }

    fn check_position(&self, position: &Position, players: usize) -> Result<(), SetupError> {
        let is_of_these_rules =
            self.rules.parse_position(&self.rules.notation(position)).ok() == Some(*position);
        if position.players() != players {
            Err(SetupError::PositionSeats { seats: position.players(), players })
        } else if self.seating != Seating::Fixed {
            Err(SetupError::PositionSeating)
        } else if self.first != First::Seat(position.mover() as u8) {
            Err(SetupError::PositionTurn(position.mover()))
        } else if !is_of_these_rules || self.rules.check_goes_on(position).is_err() {
            Err(SetupError::PositionRules)
        } else {
            Ok(())
        }
    }

    #[inline]
    #[doc(hidden)]
    pub fn game_seed(&self, game: u64) -> u64 {
        derive_seed(self.seed, game)
    }

    #[inline]
    pub(crate) fn first_seat(&self, game: u64, players: usize) -> usize {
        match self.first {
            First::Random => draw_first(self.game_seed(game), players),
            First::Seat(seat) => seat.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Seating;

    #[test]
    fn mixed_seating_uses_every_order_once() {
        assert_eq!(
            Vec::from_iter(Seating::Mixed.cycle(3).into_iter().map(|[a, b, c, ..]| [a, b, c])),
            [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]
        );
        for (players, count) in [(4, 24), (5, 120), (6, 720)] {
            let mut orders = Seating::Mixed.cycle(players);
            assert_eq!(
                (orders.len(), orders[0], orders.is_sorted()),
                (count, super::AS_LISTED, players == 4)
            );
            for round in orders.chunks(Seating::Mixed.round_length(players) as usize) {
                let games_in =
                    |seat: usize, player| round.iter().filter(|order| order[seat] == player).count();
                let is_fair =
                    |seat| (0..players as u8).all(|player| games_in(seat, player) == round.len() / players);
                assert!((0..players).all(is_fair));
            }
            orders.sort_unstable();
            assert!(orders.is_sorted_by(|a, b| a < b));
            assert!(
                orders
                    .iter()
                    .all(|order| (0..players as u8).all(|player| order[..players].contains(&player)))
            );
        }
    }
}
