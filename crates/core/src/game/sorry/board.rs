//! The board of Sorry! as one number, which says whether a move is legal and tells the positions that moves lead to apart.

use super::{COURSE, HOME};
use crate::game::squares::members;
use crate::game::{Position, Square, YARD};

/// The mover's positions have a bit each, and Home three more to count its pawns. The opposing pawns' come after.
const OPPOSING: u32 = HOME as u32 + 3;

/// What landing on one position does.
#[derive(Clone, Copy)]
struct Landing {
    /// The pawn that would be in the way.
    barred_by: u128,
    /// The pawns that stay.
    spared: u128,
    /// The pawn itself, where it ends.
    arrival: u128,
    end: Square,
}

/// By position, as a byte. One that is off the board is always barred, since a pawn that moves is on it.
static LANDINGS: [Landing; 256] = {
    let mut landings = [Landing { barred_by: u128::MAX, spared: 0, arrival: 0, end: YARD }; _];
    let mut square = 0;
    while square < HOME {
        // Two of the eight slides are of the pawn's own colour, and do nothing.
        let end = match square {
            13 | 28 | 43 => square + 3,
            21 | 36 | 51 => square + 4,
            _ => square,
        };
        let swept: u128 = (2 << end) - (1 << square);
        let spared = !(swept | swept << OPPOSING);
        landings[square as usize] = Landing { barred_by: 1 << square, spared, arrival: 1 << end, end };
        square += 1;
    }
    landings[HOME as usize] = Landing { barred_by: 0, spared: u128::MAX, arrival: 1 << HOME, end: HOME };
    landings
};

/// The pawn of the mover's that stands on a position; nothing for one in Start or at Home, which cannot be moved from there.
static PAWNS: [u128; 256] = {
    let mut pawns = [0; _];
    let mut square = 0;
    while square < HOME as usize {
        pawns[square] = 1 << square;
        square += 1;
    }
    pawns
};

#[inline(always)]
fn pawn(square: Square) -> u128 {
    PAWNS[usize::from(square as u8)]
}

/// Where a pawn that lands on `square` ends, after any slide.
#[inline(always)]
pub fn after_slide(square: Square) -> Square {
    LANDINGS[usize::from(square as u8)].end
}

/// Pawns as the mover counts their positions, with those of one colour alike. Any that were Home before the card are left out.
#[derive(Clone, Copy)]
pub struct Board(pub u128);

impl Board {
    /// Of the mover's pawns alone, which is enough to say what is legal.
    #[inline(always)]
    pub fn of_own([a, b, c, d]: [Square; 4]) -> Self {
        Self(pawn(a) | pawn(b) | pawn(c) | pawn(d))
    }

    #[inline(always)]
    pub fn with_opponents(self, position: &Position) -> Self {
        let opposing = COURSE.opposing(position);
        let on_ring =
            members(opposing.between(0, HOME)).fold(0u64, |bits, index| bits | 1 << opposing.of_piece(index));
        Self(self.0 | u128::from(on_ring) << OPPOSING)
    }

    /// Whether the mover has a pawn on a position short of Home.
    #[inline(always)]
    pub fn has_pawn(self, square: Square) -> bool {
        self.0 & pawn(square) != 0
    }

    #[inline(always)]
    pub fn may_land(self, square: Square) -> bool {
        self.0 & LANDINGS[usize::from(square as u8)].barred_by == 0
    }

    /// After the mover's pawn at `from` has landed on `square`, with any slide and bumps.
    #[inline(always)]
    pub fn landed(self, from: Square, square: Square) -> Self {
        let landing = &LANDINGS[usize::from(square as u8)];
        Self((self.0 & !pawn(from) & landing.spared) + landing.arrival)
    }

    #[inline(always)]
    pub fn with_opponent_moved(self, from: Square, to: Square) -> Self {
        Self(self.0 ^ (pawn(from) | pawn(to)) << OPPOSING)
    }
}
