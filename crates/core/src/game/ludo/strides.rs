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
    let board = options.board();
    let stuck = std::array::from_fn(|from| Stride { to: from as Square, obstacle: from as Square });
    let mut strides = Box::new([[[stuck; 2]; 2]; 6]);
    for (die, strides) in (1..).zip(&mut *strides) {
        for (goes_round, [barred, entering]) in
            [false, true].into_iter().zip(strides).take(1 + usize::from(board.has_laps))
        {
            for from in BEHIND..board.end {
                let to = if from == YARD {
                    Some(0)
                } else {
                    landing(options, counted_out(board, from, die, goes_round))
                };
                let Some(to) = to else { continue };
                entering[usize::from(from as u8)] = stride(options, from, to);
            }
            *barred = *entering;
            barred[usize::from(YARD as u8)] = stuck[usize::from(YARD as u8)];
        }
    }
    strides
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

fn stride(options: &Options, from: Square, to: Square) -> Stride {
    let shunts = options.own_square == OwnSquare::Shunt && from != YARD && options.board().on_track(to);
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
