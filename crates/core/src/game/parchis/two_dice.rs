//! The throws of Parcheesi.

use super::crowd::Crowd;
use super::{ENTERING, GOAL};
use crate::dice::{faces_of, is_double};
use crate::game::hand_play::numbered;
use crate::game::ring::Ring;
use crate::game::squares::members;
use crate::game::{Hand, Leg, MAX_PIECES, Move, Moves, Position, Square, YARD};

pub fn hand(position: &Position, die: u8) -> Hand {
    let [high, low] = faces_of(die);
    match is_double(die) && !position.movers_pieces().contains(&YARD) {
        true => Hand::of([high, high, 7 - high, 7 - high]),
        false => Hand::of([high, low]),
    }
}

/// The mover's leading piece that is not finished.
pub fn forfeit(position: &Position) -> Option<usize> {
    let mine = position.movers_pieces();
    (0..MAX_PIECES).rev().filter(|&piece| is_in_play(mine[piece])).max_by_key(|&piece| mine[piece])
}

fn is_in_play(square: Square) -> bool {
    (0..GOAL).contains(&square)
}

/// The mover's pieces that stand together, as a position marks them.
pub fn pairs(position: &Position) -> u8 {
    let mine = position.movers_pieces();
    let pair_from = |first: usize| {
        let second =
            (first + 1..MAX_PIECES).find(|&second| mine[second] == mine[first] && is_in_play(mine[first]))?;
        Some(1 << first | 1 << second)
    };
    (0..MAX_PIECES).rev().filter_map(pair_from).fold(0, |marked, pair: u8| marked << MAX_PIECES | pair)
}

/// Whether a piece would make a barrier at `to` with the one that it stood beside at the throw.
fn rejoins(position: &Position, piece: usize, to: Square) -> bool {
    let pair = [position.marked & 0xf, position.marked >> MAX_PIECES]
        .into_iter()
        .find(|pair| pair >> piece & 1 == 1);
    to != GOAL
        && members(pair.unwrap_or(0).into()).any(|each| position.movers_pieces()[each % MAX_PIECES] == to)
}

/// The values that would enter a piece, if the hand has them. The second is 0 for a 5.
fn entering_values(hand: Hand) -> Option<[u8; 2]> {
    let is_held = |&[first, second]: &[u8; 2]| hand.contains(first) && (second == 0 || hand.contains(second));
    [[ENTERING, 0], [1, 4], [2, 3]].into_iter().find(is_held)
}

/// What is left of a hand after a move, in either game.
pub fn spent(hand: Hand, chosen: Move) -> Hand {
    match entering_values(hand).filter(|_| chosen.from == YARD) {
        Some([first, second]) => hand.without(first).without(second),
        None => hand.without(chosen.value()),
    }
}

pub fn find<const ROOM: usize>(
    ring: &Ring,
    crowd: &Crowd,
    position: &Position,
    must_enter: bool,
    moves: &mut Moves<ROOM>,
) {
    let mover = position.mover();
    let is_guarded = |square| ring.shelter.is_safe(square) && crowd.has_opponent(square);
    let entering = entering_values(position.hand).filter(|_| !crowd.is_full(0)).map(|[first, _]| first);
    for (nth, value) in position.hand.distinct().enumerate() {
        let earlier = moves.len();
        for (piece, from) in position.movers_pieces().into_iter().enumerate() {
            let (value, to) = match crowd.destination(from, value) {
                None if from == YARD && entering == Some(value) => (ENTERING, 0),
                Some(to) if !is_guarded(to) && !rejoins(position, piece, to) => (value, to),
                _ => continue,
            };
            let has_twin = moves[earlier..].iter().any(|legal| legal.from == from);
            moves.add_if(
                numbered(Move::by(value, Leg::new(mover, piece, from, to)), nth, position),
                !has_twin,
            );
        }
    }
    if must_enter {
        moves.prefer(|candidate| candidate.from == YARD);
    }
}
