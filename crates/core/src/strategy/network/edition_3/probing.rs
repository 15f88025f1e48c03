//! What throws do with a piece that is alone on the board, found by playing them.

use crate::choice::Feature;
use crate::game::{ABSENT, BEHIND, HELD, Leg, Move, Position, Rules, Square, YARD};

/// Every position that a piece can have, from the square behind its start to [`ABSENT`].
pub const PLACES: usize = (ABSENT - BEHIND) as usize + 1;

/// A position's index among the [`PLACES`].
#[inline(always)]
pub fn place_of(square: Square) -> usize {
    usize::from((square - BEHIND) as u8).min(PLACES - 1)
}

pub fn square_at(place: usize) -> Square {
    place as Square + BEHIND
}

/// A bit for each of the [`PLACES`].
pub type PlaceSet = u128;

pub fn places_in(mut set: PlaceSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(place)
    })
}

/// What one throw can do with the piece.
#[derive(Clone, Copy)]
pub struct Stride {
    pub chance: f32,
    /// Where it could capture on the way.
    pub touched: PlaceSet,
    /// Where it could be when the throw is spent.
    pub ends: PlaceSet,
}

/// Seat 0 with so many `pieces`, all on one square, and everyone else in the yard.
fn alone(rules: &Rules, players: usize, square: Square, pieces: usize) -> Position {
    let mut position = rules.start(players, 0);
    position.pieces = pieces as u8;
    for (seat, squares) in position.squares.iter_mut().enumerate().take(players) {
        squares.fill(ABSENT);
        squares[..pieces].fill(if seat == 0 { square } else { YARD });
    }
    position
}

/// Whether so many of a player's `pieces` on a square cannot be captured there.
pub fn is_protected(rules: &Rules, players: usize, square: Square, pieces: usize) -> bool {
    let staying = Move::by(0, Leg::new(0, 0, square, square));
    rules.features().contains(&Feature::SafeBefore)
        && rules.game().feature(
            &alone(rules, players, square, pieces),
            rules.throws()[0],
            Feature::SafeBefore,
            staying,
        ) > 0
}

/// Each throw from a square. Where a capture opens the way home, one that `goes_round` has not made it.
pub fn strides(rules: &Rules, players: usize, square: Square, goes_round: bool) -> Vec<Stride> {
    let mut position = alone(rules, players, square, 1);
    if rules.board().has_laps {
        position.set_captures(0, u16::from(!goes_round));
    }
    let mut strides = Vec::new();
    add_throws(rules, &position, 1.0, &mut strides);
    strides
}

fn add_throws(rules: &Rules, position: &Position, share: f32, strides: &mut Vec<Stride>) {
    let all_odds: f64 = rules.outcomes(position).map(|(_, odds)| odds).sum();
    for (die, odds) in rules.outcomes(position) {
        let mut stride = Stride { chance: share * (odds / all_odds) as f32, touched: 0, ends: 0 };
        if rules.options().bank_sixes && die == 6 && position.sixes() == 0 {
            add_throws(rules, &position.within_turn(1, 0), stride.chance, strides);
        } else {
            follow(rules, position, die, &mut stride);
            strides.push(stride);
        }
    }
}

fn follow(rules: &Rules, position: &Position, die: u8, stride: &mut Stride) {
    let moves = rules.legal_moves(position, die);
    if moves.is_empty() {
        stride.ends |= 1 << place_of(position.squares[0][0]);
    }
    for &legal in moves.iter() {
        for square in legal.legs().flat_map(|leg| leg.landing..=leg.to) {
            stride.touched |= 1 << place_of(square);
        }
        let mut after = *position;
        rules.play(&mut after, die, Some(legal));
        match after.squares[0][0] {
            square if square < rules.board().first_finished && !after.hand().is_empty() => {
                follow(rules, &after, HELD, stride)
            }
            square => stride.ends |= 1 << place_of(square),
        }
    }
}
