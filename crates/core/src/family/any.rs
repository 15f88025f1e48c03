//! A position or a decision of any game of the family, so that what only shows or forwards one is written once.

use std::fmt;

use super::State;
use crate::choice::{self, Feature};
use crate::dice::DecisionSeed;
use crate::game::{MAX_PIECES, MAX_PLAYERS, Move, Position, Rules, Square, YARD};
use crate::input::excerpt;
use crate::{Error, Result, refuse};

/// Where every piece is, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyPosition {
    /// Of Ludo.
    Ludo(Position),
    /// Of Pachisi or Sorry!.
    Relative(State),
}

impl From<Position> for AnyPosition {
    fn from(position: Position) -> Self {
        Self::Ludo(position)
    }
}

impl AnyPosition {
    /// How many seats there are.
    pub fn players(&self) -> usize {
        match self {
            Self::Ludo(position) => position.players(),
            Self::Relative(state) => state.players(),
        }
    }

    /// The seat that throws next.
    pub fn mover(&self) -> usize {
        match self {
            Self::Ludo(position) => position.mover(),
            Self::Relative(state) => state.mover(),
        }
    }

    /// The positions of a seat's pieces.
    pub fn pieces(&self, seat: usize) -> &[Square] {
        match self {
            Self::Ludo(position) => position.pieces(seat),
            Self::Relative(state) => state.pieces(seat),
        }
    }

    /// The same for every seat.
    pub fn all_pieces(&self) -> Vec<&[Square]> {
        (0..self.players()).map(|seat| self.pieces(seat)).collect()
    }

    /// Every seat's pieces, with [`ABSENT`](crate::game::ABSENT) for those that are not in the game.
    #[doc(hidden)]
    pub fn placings(&self) -> &[[Square; MAX_PIECES]; MAX_PLAYERS] {
        match self {
            Self::Ludo(position) => position.placings(),
            Self::Relative(state) => &state.squares,
        }
    }

    /// The position, if it is of Ludo.
    pub fn ludo(&self) -> Option<&Position> {
        if let Self::Ludo(position) = self { Some(position) } else { None }
    }

    /// The seat whose pieces the throw moves, which only in Ludo can be other than the mover.
    pub fn owner(&self) -> usize {
        self.ludo().map_or(self.mover(), Position::owner)
    }

    /// The [cards that are left](State::deck), in Sorry!.
    pub fn deck(&self) -> Option<&[u8]> {
        if let Self::Relative(state) = self { state.deck() } else { None }
    }
}

impl Rules {
    /// [`start`](Self::start), in any game.
    #[inline]
    pub fn start_any(&self, players: usize, first: usize) -> AnyPosition {
        match self.relative() {
            Some(relative) => AnyPosition::Relative(State::start(self, relative, self.seats(players), first)),
            None => self.start(players, first).into(),
        }
    }

    /// [`parse_position`](Self::parse_position), in any game. Pachisi has only the field `turn`, and Sorry! also `deck`.
    pub fn parse_any_position(&self, text: &str) -> Result<AnyPosition> {
        let Some(relative) = self.relative() else { return self.parse_position(text).map(AnyPosition::Ludo) };
        State::read(self, relative, text)
            .map(AnyPosition::Relative)
            .map_err(|cause| Error::from(cause).at(format!("position `{}`", excerpt(text))))
    }

    /// [`notation`](Self::notation), in any game.
    pub fn any_notation(&self, position: &AnyPosition) -> String {
        match position {
            AnyPosition::Ludo(position) => self.notation(position),
            AnyPosition::Relative(state) => state.notation(),
        }
    }

    /// Makes sure that a game goes on from a user's position.
    #[doc(hidden)]
    pub fn check_goes_on(&self, position: &AnyPosition) -> Result<()> {
        let winner = match position {
            AnyPosition::Ludo(position) => self.winner(position),
            AnyPosition::Relative(state) => state.winner(),
        };
        winner.map_or(Ok(()), |seat| {
            refuse!("seat {seat} has already won in this position; give one in which the game goes on")
        })
    }

    pub(crate) fn check_throw(&self, position: &AnyPosition, throw: u8) -> Result<()> {
        if !self.throws().contains(&throw) {
            return self.no_such_throw(&throw.to_string());
        }
        if self.throws().iter().zip(position.deck().unwrap_or_default()).any(|card| card == (&throw, &0)) {
            refuse!("the deck has no {} left; give a card that it has", self.throw_name(throw));
        }
        Ok(())
    }

    /// How many actions there are: see [`Offer::action`].
    pub fn actions(&self) -> usize {
        self.relative().map_or(self.pieces(), |relative| relative.most_choices())
    }
}

/// One of the things that the mover may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// How it is chosen. In Ludo that is by the index of the piece, and otherwise by that of the choice.
    pub action: u8,
    /// What people and bots call it. In Ludo that is where the piece is, and otherwise the action.
    pub name: i8,
    /// The index of the piece that moves, or moves first; 0 for a pass.
    pub piece: u8,
    /// Where that piece is; -1 for a pass.
    pub from: Square,
    /// Where it ends; -1 for a pass.
    pub to: Square,
}

/// A position and a throw or card, with at least one thing that the mover may do.
#[derive(Clone, Copy, Debug)]
pub enum AnyDecision<'a> {
    /// Of Ludo.
    Ludo(choice::Decision<'a>),
    /// Of Pachisi or Sorry!.
    Relative(super::Decision<'a>),
}

impl<'a> AnyDecision<'a> {
    /// The rules of the game.
    pub fn rules(&self) -> &'a Rules {
        match self {
            Self::Ludo(decision) => decision.rules,
            Self::Relative(decision) => decision.rules,
        }
    }

    /// The position before the move.
    pub fn position(&self) -> AnyPosition {
        match self {
            Self::Ludo(decision) => AnyPosition::Ludo(decision.position),
            Self::Relative(decision) => AnyPosition::Relative(*decision.state),
        }
    }

    /// The throw's worth, or the card.
    pub fn throw(&self) -> u8 {
        match self {
            Self::Ludo(decision) => decision.die,
            Self::Relative(decision) => decision.throw(),
        }
    }

    /// The number of the game in its run.
    pub fn game(&self) -> u64 {
        match self {
            Self::Ludo(decision) => decision.game,
            Self::Relative(decision) => decision.game,
        }
    }

    /// A seed for this decision alone, below 2⁵³.
    pub fn seed(&self) -> u64 {
        match self {
            Self::Ludo(decision) => decision.seed(),
            Self::Relative(decision) => decision.seed(),
        }
    }

    /// The same decision, with the [`seed`](Self::seed) that another program gave it.
    #[doc(hidden)]
    #[must_use]
    pub fn seeded(mut self, seed: u64) -> Self {
        match &mut self {
            Self::Ludo(decision) => decision.seed = DecisionSeed::Given(seed),
            Self::Relative(decision) => decision.seed = DecisionSeed::Given(seed),
        }
        self
    }

    /// Of `k` offers that are tied, number `tie_break % k` is played.
    pub fn tie_break(&self) -> u32 {
        match self {
            Self::Ludo(decision) => decision.tie_break.into(),
            Self::Relative(decision) => decision.draw.tie_break,
        }
    }

    /// What the mover may do, in the order of the actions.
    pub fn offers(&self) -> impl ExactSizeIterator<Item = Offer> {
        let count = match self {
            Self::Ludo(decision) => decision.moves.len(),
            Self::Relative(decision) => decision.choices.len(),
        };
        (0..count).map(|index| match self {
            Self::Ludo(decision) => {
                let Move { piece, from, to } = decision.moves[index];
                Offer { action: piece, name: from, piece, from, to }
            }
            Self::Relative(decision) => {
                let pass = Offer { action: index as u8, name: index as i8, piece: 0, from: YARD, to: YARD };
                let first = decision.choices[index].legs().first();
                first.map_or(pass, |leg| Offer { piece: leg.piece, from: leg.from, to: leg.to, ..pass })
            }
        })
    }

    /// The offer that an action chooses, if it is legal.
    pub fn offer(&self, action: i64) -> Option<Offer> {
        self.offers().find(|offer| i64::from(offer.action) == action)
    }

    /// The value of a feature for one of the offers.
    #[inline]
    pub fn feature(&self, feature: Feature, Offer { action, piece, from, to, .. }: Offer) -> i32 {
        match self {
            Self::Ludo(decision) => decision.feature(feature, Move { piece, from, to }),
            Self::Relative(decision) => decision.feature(feature, &decision.choices[usize::from(action)]),
        }
    }

    /// The error for a strategy that could not decide. The engine adds how to replay the game.
    pub fn failure(&self, message: &str) -> Error {
        Error::Strategy { game: self.game(), message: message.to_owned() }
    }

    /// Accepts a strategy's answer only if it is a legal action.
    #[doc(hidden)]
    pub fn check(&self, answer: Option<u8>) -> Result<u8> {
        let legal = answer.filter(|&action| self.offer(action.into()).is_some());
        legal.ok_or_else(|| {
            self.failure(&format!("a strategy did not return one of the legal moves in {self}"))
        })
    }
}

/// Shows the game, the position, the throw and what may be done, for error messages.
impl fmt::Display for AnyDecision<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ludo(decision) => decision.fmt(out),
            Self::Relative(decision) => write!(
                out,
                "game {}, position `{}`, {} {}, choices 0 to {}",
                decision.game,
                decision.state.notation(),
                if decision.rules.has_cards() { "card" } else { "throw" },
                decision.rules.throw_name(decision.throw()),
                decision.choices.len() - 1
            ),
        }
    }
}
