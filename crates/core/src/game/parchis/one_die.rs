//! The throws of Parchís. A hand has one value at a time: the throw, and then any bonus.

use super::crowd::Crowd;
use super::{BOARD, ENTERING};
use crate::game::squares::members;
use crate::game::{Hand, Leg, Move, Moves, PieceSet, Position, YARD};

pub fn hand(position: &Position, die: u8, six_counts: u8) -> Hand {
    let counts_more = die == 6 && !position.movers_pieces().contains(&YARD);
    Hand::of([if counts_more { six_counts } else { die }])
}

/// The piece that moved last with the second six, if it is on the ring.
pub fn forfeit(position: &Position) -> Option<usize> {
    members(position.marked.into())
        .next()
        .filter(|&piece| BOARD.on_track(position.movers_pieces()[piece % 4]))
}

pub fn find<const ROOM: usize>(crowd: &Crowd, position: &Position, die: u8, moves: &mut Moves<ROOM>) {
    let Some(value) = position.hand.values().next() else { return };
    let (mover, mine) = (position.mover(), position.movers_pieces());
    if value == ENTERING
        && position.count_at(mover, 0) < 2
        && let Some(piece) = mine.iter().position(|&square| square == YARD)
    {
        return moves.add_if(Move::by(value, Leg::new(mover, piece, YARD, 0)), true);
    }
    for (piece, &from) in mine.iter().enumerate() {
        let to = crowd.destination(from, value);
        let is_legal = to.is_some() & !mine[..piece].contains(&from);
        moves.add_if(Move::by(value, Leg::new(mover, piece, from, to.unwrap_or(from))), is_legal);
    }
    if die == 6 {
        moves.prefer(|candidate| crowd.is_in_barrier(position, candidate.piece));
    }
}

/// Of the opposing pieces that are `met` on the start square, the one that has come least far, if the square is full.
pub fn victim_of_entering(position: &Position, met: PieceSet) -> PieceSet {
    let is_full = position.count_at(position.mover(), 0) + met.count_ones() as usize == 2;
    let rearmost = members(met).min_by_key(|&index| position.squares.as_flattened()[index]);
    rearmost.filter(|_| is_full).map_or(0, |index| 1 << index)
}
