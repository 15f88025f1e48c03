//! Where pieces cannot be captured.

use super::{Board, Options, Pair, Square};

/// What the keys `safe_squares`, `safe_start` and `pair` protect.
#[derive(Clone)]
pub struct Shelter {
    /// By position, as a byte.
    safe: [bool; 256],
    protects_pairs: bool,
}

impl Shelter {
    pub fn new(options: &Options, board: Board) -> Self {
        let is_safe = |square: Square| {
            board.on_track(square) && options.safe_squares.contains((board.along(square) % board.arm()) as u8)
                || options.safe_start && square == 0
        };
        Self {
            safe: std::array::from_fn(|square| is_safe(square as Square)),
            protects_pairs: options.pair != Pair::Captured,
        }
    }

    /// Whether a player's own track position is safe for that player.
    #[inline]
    pub fn is_safe(&self, square: Square) -> bool {
        self.safe[usize::from(square as u8)]
    }

    /// Whether `count` pieces of one colour on their track position `square` cannot be captured.
    #[inline]
    pub fn protects(&self, square: Square, count: usize) -> bool {
        self.is_safe(square) || (count >= 2 && self.protects_pairs)
    }
}
