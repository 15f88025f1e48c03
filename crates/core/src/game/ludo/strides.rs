//! Where each throw takes a piece from each position, worked out once for a rule set.

use crate::game::{Options, Overshoot, OwnSquare, Square, YARD};

/// One throw from one position, on an empty board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stride {
    /// Where it ends, after any star or bounce.
    pub to: Square,
    /// The move is illegal if the mover has a piece here. If it never can be legal, this is the
    /// position of the piece itself.
    pub obstacle: Square,
}

/// By position, as a byte.
pub type Strides = [Stride; 256];

/// No piece is ever here.
const NO_OBSTACLE: Square = Square::MIN;

/// By the throw less 1, and then by whether it lets a piece enter.
pub fn tabulate(options: &Options) -> Box<[[Strides; 2]; 6]> {
    let row = |die, may_enter| std::array::from_fn(|from| stride(options, from as Square, die, may_enter));
    Box::new([1, 2, 3, 4, 5, 6].map(|die| [row(die, false), row(die, true)]))
}

fn stride(options: &Options, from: Square, die: Square, may_enter: bool) -> Stride {
    let board = options.board();
    let to = match from {
        YARD => may_enter.then_some(0),
        _ if (0..board.end).contains(&from) => landing(options, from + die),
        _ => None,
    };
    let Some(to) = to else { return Stride { to: from, obstacle: from } };
    let shunts = options.own_square == OwnSquare::Shunt && from != YARD && board.on_track(to);
    Stride { to, obstacle: if options.may_stack(to) || shunts || to == from { NO_OBSTACLE } else { to } }
}

/// Where a throw that counts up to `reach` ends.
fn landing(options: &Options, reach: Square) -> Option<Square> {
    let board = options.board();
    let offset = (reach % board.arm()) as u8;
    if reach > board.end {
        (options.overshoot == Overshoot::Bounce).then(|| board.end - (reach - board.end))
    } else if board.on_track(reach) && options.stars.contains(offset) {
        let next = reach + options.star_jump(offset);
        Some(if board.on_track(next) { next } else { board.end })
    } else {
        Some(reach)
    }
}
