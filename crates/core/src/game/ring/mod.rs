//! Who stands where on the ring, in the games whose pieces enter on it: Ludo, Parchís and Parcheesi.

mod measure;

use std::array::from_fn;

pub use measure::{Moment, OnRing, Situation};

use super::shelter::Shelter;
use super::squares::{Squares, Table, members};
use super::{
    BEHIND, Board, MAX_PIECES, MAX_PLAYERS, Options, PieceSet, Position, Square, USUAL_ARMS, YARD, partner_of,
};

/// Stands for a square that is off the track: equal to no position, and out of reach of every one.
pub const NOWHERE: Square = -20;

/// What to add to a track position to count it from another start, for one mover.
#[derive(Clone, Copy)]
struct Shifts {
    from_mover: Table,
    to_mover: Table,
    opposing: PieceSet,
}

impl Shifts {
    fn new(board: Board, teams: bool, players: usize, mover: usize) -> Self {
        let is_opponent =
            |seat: usize| seat != mover && !(teams && seat == partner_of(mover)) && seat.max(mover) < players;
        let by_seat = |shift: &dyn Fn(usize) -> Square| {
            from_fn(|seat| [if is_opponent(seat) { shift(seat) } else { 0 }; MAX_PIECES])
        };
        Self {
            from_mover: by_seat(&|seat| board.shift(players, mover, seat)),
            to_mover: by_seat(&|seat| board.shift(players, seat, mover)),
            opposing: (0..players).filter(|&seat| is_opponent(seat)).map(pieces_of).sum(),
        }
    }
}

/// The pieces of one seat.
#[inline(always)]
pub fn pieces_of(seat: usize) -> PieceSet {
    0xf << (MAX_PIECES * seat)
}

/// The pieces of four seats as their owners count them, and their [`Shifts`].
#[derive(Clone, Copy)]
struct FourSeats {
    pieces: Squares,
    from_mover: Squares,
    to_mover: Squares,
}

/// A board, with the tables that make it quick to look round.
#[derive(Clone)]
pub struct Ring {
    pub board: Board,
    pub shelter: Shelter,
    /// The most squares that one throw takes a piece, which is how far threats and targets are looked for.
    reach: Square,
    has_protection: bool,
    /// What a piece calls a ring square that is past its last.
    past_last: Square,
    /// By the number of players less 1, and then by the mover.
    shifts: [[Shifts; MAX_PLAYERS]; MAX_PLAYERS],
}

impl Ring {
    pub fn new(options: &Options, board: Board, reach: Square) -> Self {
        let most = usize::from(board.arms);
        Self {
            board,
            shelter: Shelter::new(options, board),
            reach,
            has_protection: options.has_protection(),
            past_last: if board.has_laps { BEHIND } else { NOWHERE },
            shifts: from_fn(|fewer| {
                from_fn(|mover| Shifts::new(board, options.teams, most.min(fewer + 1), mover))
            }),
        }
    }

    /// The opposing pieces that pass a test. A table of up to four takes one look, and a larger one two.
    #[inline(always)]
    fn opposing(&self, position: &Position, test: impl Fn(FourSeats) -> PieceSet) -> PieceSet {
        let shifts = &self.shifts[position.players() - 1][position.owner()];
        let from_seat = |first| {
            let four = |table| Squares::from_seat(table, first);
            let (from_mover, to_mover) = (four(&shifts.from_mover), four(&shifts.to_mover));
            test(FourSeats { pieces: four(&position.squares), from_mover, to_mover }) << (MAX_PIECES * first)
        };
        let further = if position.players() > USUAL_ARMS { from_seat(MAX_PLAYERS - USUAL_ARMS) } else { 0 };
        (from_seat(0) | further) & shifts.opposing
    }

    /// Squares so far `along` the ring, counted from other starts.
    #[inline(always)]
    fn shifted(&self, along: Squares, shifts: Squares) -> Squares {
        let ahead = along.0 + shifts.0;
        let seen = ahead.min(ahead - Squares::all(self.board.track).0);
        let is_on_track = seen.min(Squares::all(self.board.last_track).0).simd_eq(seen);
        Squares(is_on_track.select(seen, Squares::all(self.past_last).0))
    }

    /// The opposing pieces that pass a test, which is also given the mover's `square` as each of them counts it.
    #[inline(always)]
    fn seeing(
        &self,
        position: &Position,
        square: Square,
        test: impl Fn(Squares, Squares) -> PieceSet,
    ) -> PieceSet {
        let along = Squares::all(self.board.along(square));
        let found = self.opposing(position, |four| test(four.pieces, self.shifted(along, four.from_mover)));
        found * PieceSet::from(self.board.on_track(square))
    }

    /// At a table of up to four: the opposing pieces that are on the track, and where the mover counts each to be.
    #[inline(always)]
    pub fn opposing_on_track(&self, position: &Position) -> (PieceSet, Squares) {
        let shifts = &self.shifts[position.players() - 1][position.owner()];
        let pieces = Squares::of(&position.squares);
        let on_track = pieces.between(0, self.board.last_track) & shifts.opposing;
        (on_track, self.shifted(pieces, Squares::of(&shifts.to_mover)))
    }

    /// The opposing pieces that stand on the mover's `square`.
    #[inline(always)]
    pub fn opponents_at(&self, position: &Position, square: Square) -> PieceSet {
        self.seeing(position, square, Squares::same_as)
    }

    /// Whether an opponent who has a piece in the yard starts on the mover's `square`.
    fn is_enemy_start(&self, position: &Position, square: Square) -> bool {
        self.seeing(position, square, |pieces, seen| seen.between(0, 0) & pieces.between(YARD, YARD)) != 0
    }

    /// The opposing pieces that have the mover's `square` within reach.
    #[inline(always)]
    fn behind(&self, position: &Position, square: Square) -> PieceSet {
        if self.board.has_laps {
            return self.opposing_one_by_one(position, |seat, theirs| {
                let target = self.board.seen_by(position.players(), position.owner(), square, seat);
                target.is_some_and(|target| {
                    (1..=self.reach).contains(&self.distance(position, seat, theirs, target))
                })
            });
        }
        self.seeing(position, square, |pieces, seen| {
            seen.ahead_of(pieces, 1, self.reach) & !pieces.between(YARD, YARD)
        })
    }

    /// The opposing pieces that stand from 1 to `most` squares on from the mover's `square`, which is not the yard.
    #[inline(always)]
    fn ahead(&self, position: &Position, square: Square, most: Square) -> PieceSet {
        if self.board.has_laps {
            let owner = position.owner();
            return self.opposing_one_by_one(position, |seat, theirs| {
                let target = self.board.seen_by(position.players(), seat, theirs, owner);
                target.is_some_and(|target| {
                    (1..=most).contains(&self.distance(position, owner, square, target))
                })
            });
        }
        self.opposing(position, |four| {
            let on_track = four.pieces.between(0, self.board.last_track);
            self.shifted(four.pieces, four.to_mover).ahead_of(Squares::all(square), 1, most) & on_track
        })
    }

    /// The opposing pieces whose seat and square pass a test.
    #[inline(never)]
    fn opposing_one_by_one(&self, position: &Position, test: impl Fn(usize, Square) -> bool) -> PieceSet {
        let passes = |&index: &usize| test(index / MAX_PIECES, position.squares.as_flattened()[index]);
        members(self.opposing(position, |_| 0xffff)).filter(passes).map(|index| 1 << index).sum()
    }

    /// Whether a seat's pieces go on past its start, and not home.
    #[inline(always)]
    pub fn goes_round(&self, position: &Position, seat: usize) -> bool {
        self.board.has_laps && position.captures(seat) == 0
    }

    /// How far a piece of `seat` has to go to a `target` on the track, as both are counted by that seat. It is 0 or less
    /// if the piece does not come there.
    fn distance(&self, position: &Position, seat: usize, from: Square, target: Square) -> Square {
        let board = self.board;
        match from {
            _ if !board.on_track(from) => 0,
            _ if from == BEHIND || self.goes_round(position, seat) => {
                (board.along(target) - board.along(from)).rem_euclid(board.track)
            }
            _ => target - from,
        }
    }
}
