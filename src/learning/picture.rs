//! The board in pixels, for the tools that record an agent's games as video.

use ludolab_core::game::layout::{Cell, Layout, Mark};
use ludolab_core::game::{Position, Rules};

/// Red, green and blue.
type Pixel = [u8; 3];

/// Pixels along a cell. Video encoders want a picture's side to be a multiple of 16.
const CELL: usize = 32;
const PAPER: Pixel = [240, 240, 240];
const WHITE: Pixel = [255, 255, 255];
const GREY: Pixel = [190, 190, 190];
const INK: Pixel = [28, 28, 28];
const SEATS: [Pixel; 4] = [[213, 94, 0], [0, 158, 115], [240, 228, 66], [0, 114, 178]];

fn pale(colour: Pixel) -> Pixel {
    colour.map(|level| 170 + level / 3)
}

/// A square picture of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels along each edge.
    pub side: usize,
    /// Red, green and blue, row by row from the top.
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub(super) fn of(rules: &Rules, position: &Position, agent: usize) -> Self {
        let layout = Layout::new(rules, position.players());
        let side = layout.size() * CELL;
        let mut picture = Self { side, pixels: vec![PAPER; side * side] };
        for square in layout.ring() {
            let unowned = if square.mark == Mark::Plain { WHITE } else { pale(INK) };
            picture.square(square.cell, square.owner.map_or(unowned, |seat| pale(SEATS[seat])));
        }
        for (seat, &colour) in SEATS[..layout.seats].iter().enumerate() {
            layout.yard(seat).chain(layout.home(seat)).for_each(|cell| picture.square(cell, pale(colour)));
        }
        let mut pieces: Vec<_> = layout.pieces(position).collect();
        pieces.sort_unstable();
        for sharing in pieces.chunk_by(|a, b| a.0 == b.0) {
            picture.pieces(sharing, agent);
        }
        picture
    }

    fn square(&mut self, (row, column): Cell, colour: Pixel) {
        for y in 0..CELL {
            for x in 0..CELL {
                let is_edge = [x, y].iter().any(|&along| along == 0 || along == CELL - 1);
                self.pixels[(row * CELL + y) * self.side + column * CELL + x] =
                    if is_edge { GREY } else { colour };
            }
        }
    }

    /// Pieces that share a cell are drawn smaller, in a grid.
    fn pieces(&mut self, sharing: &[(Cell, usize)], agent: usize) {
        let across = (sharing.len() - 1).isqrt() + 1;
        let width = (CELL - 2) / across;
        for (index, &((row, column), seat)) in sharing.iter().enumerate() {
            let top = row * CELL + 1 + index / across * width;
            let left = column * CELL + 1 + index % across * width;
            self.disc((top, left), width, 0.95, INK);
            self.disc((top, left), width, 0.8, SEATS[seat]);
            if seat == agent {
                self.disc((top, left), width, 0.3, INK);
            }
        }
    }

    /// A disc in the middle of a square of this `width`, and this `share` as wide.
    fn disc(&mut self, (top, left): (usize, usize), width: usize, share: f32, colour: Pixel) {
        let from_middle = |along: usize| (2 * along + 1) as f32 / width as f32 - 1.0;
        for y in 0..width {
            for x in (0..width).filter(|&x| from_middle(x).powi(2) + from_middle(y).powi(2) <= share * share)
            {
                self.pixels[(top + y) * self.side + left + x] = colour;
            }
        }
    }
}
