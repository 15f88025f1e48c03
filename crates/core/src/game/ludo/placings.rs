//! A dense index of the ways that one player's pieces can stand.

use std::cmp::Reverse;

use super::Ludo;
use crate::game::{ABSENT, MAX_PIECES, Position, Square, YARD};

/// One player's pieces, rearmost first, with [`ABSENT`] after the last.
pub type Placing = [Square; MAX_PIECES];

/// Every placing but the finished one, numbered so that moving forward lowers the number.
///
/// The order is part of the table format: most pieces at home first, then most progress, then
/// by the pieces' positions from the rearmost.
pub struct Placings {
    all: Vec<Placing>,
    /// By [`rank`].
    numbers: Vec<u32>,
}

/// The place of a placing among all multisets of its size, in the combinatorial number system.
#[inline]
fn rank(placing: Placing) -> usize {
    let term = |(piece, &square): (usize, &Square)| {
        let n = (square + 1) as usize + piece;
        match piece {
            0 => n,
            1 => n * (n - 1) / 2,
            2 => n * (n - 1) * (n - 2) / 6,
            _ => n * (n - 1) * (n - 2) * (n - 3) / 24,
        }
    };
    placing.iter().enumerate().filter(|piece| *piece.1 != ABSENT).map(term).sum()
}

impl Placings {
    /// Lists and numbers them.
    pub fn new(rules: &Ludo) -> Self {
        let mut all = vec![[ABSENT; MAX_PIECES]];
        for piece in 0..usize::from(rules.options.pieces) {
            let extended = all.iter().flat_map(|&placing| {
                let least = match placing[..piece].last() {
                    Some(&behind) => behind + Square::from(!rules.options.may_stack(behind)),
                    None => YARD,
                };
                (least..=rules.board.end).map(move |square| {
                    let mut longer = placing;
                    longer[piece] = square;
                    longer
                })
            });
            all = extended.collect();
        }
        all.retain(|placing| placing[0] < rules.board.first_finished);
        all.sort_by_cached_key(|&placing| Reverse(rules.stage(placing)));
        let mut numbers = vec![0; all.iter().map(|&placing| rank(placing) + 1).max().unwrap_or(0)];
        for (number, &placing) in (0..).zip(&all) {
            numbers[rank(placing)] = number;
        }
        Self { all, numbers }
    }

    /// In the order of their numbers.
    #[inline]
    pub fn all(&self) -> &[Placing] {
        &self.all
    }

    /// The number of the placing of a seat that has not finished.
    #[inline]
    pub fn number(&self, position: &Position, seat: usize) -> usize {
        let mut placing = position.squares[seat];
        placing.sort_unstable();
        self.numbers[rank(placing)] as usize
    }
}

impl Ludo {
    /// How far a placing has got: its pieces at home, which never come back, and its progress.
    pub fn stage(&self, placing: Placing) -> (usize, i32) {
        let pieces = placing[..self.options.pieces.into()].iter();
        let at_home = pieces.clone().filter(|&&square| square > self.board.last_track).count();
        (at_home, pieces.map(|&square| i32::from(square)).sum())
    }

    /// The two-player position in which seat 0, with `mine`, begins a turn.
    #[inline]
    pub fn facing(&self, mine: Placing, theirs: Placing) -> Position {
        let mut position = Position::empty(&self.options, 2, 0);
        position.squares[..2].copy_from_slice(&[mine, theirs]);
        position
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn every_placing_has_its_own_number() {
        // Sums of binomial coefficients, less the one finished placing.
        for (preset, setting, count) in
            [("classic", "pieces=3", 30_971), ("trouble", "pieces=4", 41_448), ("indian", "pieces=2", 1710)]
        {
            let rules = Rules::preset(preset).unwrap().with_settings(&[setting]).unwrap();
            let rules = rules.require_ludo("").unwrap();
            let placings = Placings::new(rules);
            assert_eq!(placings.all().len(), count);
            for (number, &placing) in placings.all().iter().enumerate() {
                assert_eq!(placings.number(&rules.facing(placing, placing), 1), number);
            }
        }
    }
}
