//! Where each throw takes a piece from each position, worked out once for a rule set.

use crate::game::{BEHIND, Board, Options, Overshoot, OwnSquare, Square, YARD};

/// One throw from one position, on an empty board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stride {
    /// Where it ends, after any jump or bounce.
    pub to: Square,
    /// The move is illegal if the mover has a piece here. If it never can be legal, this is the
    /// position of the piece itself.
    pub obstacle: Square,
}

/// By the throw less 1, by whether pieces go round again, by whether one may enter, and by position as a byte.
pub type Strides = [[[[Stride; 256]; 2]; 2]; 6];

/// No piece is ever here.
const NO_OBSTACLE: Square = Square::MIN;

pub fn tabulate(options: &Options) -> Box<Strides> {
    let row = |die, goes_round, may_enter| {
        std::array::from_fn(|from| stride(options, from as Square, die, goes_round, may_enter))
    };
    let rows =
        |die| [false, true].map(|goes_round| [false, true].map(|may_enter| row(die, goes_round, may_enter)));
    Box::new([1, 2, 3, 4, 5, 6].map(rows))
}

/// The position so many `steps` on, which may be past the end.
#[inline]
pub fn counted_out(board: Board, from: Square, steps: u8, goes_round: bool) -> Square {
    match from {
        YARD | BEHIND => steps as Square - 1,
        _ if goes_round && board.on_track(from) => board.round_again(from as u8 + steps),
        _ => from + steps as Square,
    }
}

fn stride(options: &Options, from: Square, die: u8, goes_round: bool, may_enter: bool) -> Stride {
    let board = options.board();
    let to = match from {
        YARD => may_enter.then_some(0),
        _ if (BEHIND..board.end).contains(&from) => {
            landing(options, counted_out(board, from, die, goes_round))
        }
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
        options.jumps.from(reach).or(Some(reach))
    }
}
