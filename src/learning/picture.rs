//! The board in pixels, for the tools that record an agent's games as video.

use ludolab_core::game::layout::{Layout, Mark, Piece, Point, depth_in};
use ludolab_core::game::{MAX_PLAYERS, Position, Rules, USUAL_ARMS};

/// Red, green and blue.
type Pixel = [u8; 3];

/// Pixels in a unit of the layout. Video encoders want a picture's side to be a multiple of 16.
const CELL: usize = 32;
const PAPER: Pixel = [240, 240, 240];
const WHITE: Pixel = [255, 255, 255];
const GREY: Pixel = [190, 190, 190];
const INK: Pixel = [28, 28, 28];
const SEATS: [Pixel; MAX_PLAYERS] =
    [[213, 94, 0], [0, 158, 115], [240, 228, 66], [0, 114, 178], [204, 121, 167], [86, 180, 233]];
const LADDER: Pixel = [122, 74, 0];
const SNAKE: Pixel = [123, 44, 191];
/// `A` to `F`, in five rows of three dots.
const LETTERS: [[u8; 5]; MAX_PLAYERS] =
    [[2, 5, 7, 5, 5], [6, 5, 6, 5, 6], [3, 4, 4, 4, 3], [6, 5, 5, 5, 6], [7, 4, 6, 4, 7], [7, 4, 6, 4, 4]];

fn pale(colour: Pixel) -> Pixel {
    colour.map(|level| 170 + level / 3)
}

/// The top and left, in pixels, of the unit square that has this middle.
fn corner_of([x, y]: Point) -> (usize, usize) {
    [y, x].map(|along| ((along - 0.5) * CELL as f64).round() as usize).into()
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
        let side = layout.width() * CELL;
        let mut picture = Self { side, pixels: vec![PAPER; side * side] };
        for panel in layout.panels() {
            picture.square(&panel.outline, panel.owner.map_or(PAPER, |seat| pale(pale(SEATS[seat]))));
        }
        for square in layout.ring() {
            let unowned = if square.mark == Mark::Plain { WHITE } else { pale(INK) };
            picture.square(&square.tile.outline, square.owner.map_or(unowned, |seat| pale(SEATS[seat])));
        }
        for (seat, &colour) in SEATS[..layout.seats].iter().enumerate() {
            layout
                .yard(seat)
                .chain(layout.home(seat))
                .for_each(|tile| picture.square(&tile.outline, pale(colour)));
        }
        let mut pieces = layout.pieces(position);
        for piece in pieces.iter().filter(|piece| piece.is_barrier) {
            picture.square(&piece.tile.outline, INK);
        }
        for jump in layout.jumps(agent) {
            picture.jump(jump.tiles[0].centre, jump.tiles[1].centre, jump.is_ladder());
        }
        // More than four colours are too many to tell apart by themselves.
        let has_letters = layout.seats > USUAL_ARMS;
        pieces.sort_by_key(|piece| piece.tile.cell);
        for sharing in pieces.chunk_by(|a, b| a.centre == b.centre) {
            picture.pieces(sharing, agent, has_letters);
        }
        picture
    }

    fn square(&mut self, outline: &[Point], colour: Pixel) {
        let span = |axis: usize| {
            let along = outline.iter().map(|corner| corner[axis] * CELL as f64);
            along.clone().fold(f64::MAX, f64::min) as usize..along.fold(0.0, f64::max).ceil() as usize
        };
        let depth = depth_in(outline);
        for y in span(1) {
            for x in span(0) {
                let pixels_in = depth([x, y].map(|along| (along as f64 + 0.5) / CELL as f64)) * CELL as f64;
                if pixels_in >= 0.0 {
                    self.pixels[y * self.side + x] = if pixels_in < 1.0 { GREY } else { colour };
                }
            }
        }
    }

    /// A ladder is a line and a snake a row of dots. Both end in a disc.
    fn jump(&mut self, from: Point, to: Point, is_ladder: bool) {
        let colour = if is_ladder { LADDER } else { SNAKE };
        let length = (to[0] - from[0]).hypot(to[1] - from[1]) * CELL as f64;
        for along in (0..length as usize).step_by(if is_ladder { 1 } else { 9 }) {
            let at = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * along as f64 / length);
            self.disc(corner_of(at), CELL, if is_ladder { 0.1 } else { 0.18 }, colour);
        }
        self.disc(corner_of(to), CELL, 0.4, colour);
    }

    /// Pieces that share a place are drawn smaller, in a grid.
    fn pieces(&mut self, sharing: &[Piece], agent: usize, has_letters: bool) {
        let across = (sharing.len() - 1).isqrt() + 1;
        let width = (CELL - 2) / across;
        for (index, &Piece { centre, seat, .. }) in sharing.iter().enumerate() {
            let (top, left) = corner_of(centre);
            let corner = (top + 1 + index / across * width, left + 1 + index % across * width);
            self.disc(corner, width, 0.95, INK);
            self.disc(corner, width, 0.8, SEATS[seat]);
            if seat == agent {
                self.disc(corner, width, 0.3, INK);
            } else if has_letters {
                self.letter(corner, width, seat);
            }
        }
    }

    /// In the middle of a square of this `width`, if there is room.
    fn letter(&mut self, (top, left): (usize, usize), width: usize, seat: usize) {
        let dot = width / 10;
        let (top, left) = (top + (width - 5 * dot) / 2, left + (width - 3 * dot) / 2);
        for y in 0..5 * dot {
            for x in (0..3 * dot).filter(|x| LETTERS[seat][y / dot] >> (2 - x / dot) & 1 == 1) {
                self.pixels[(top + y) * self.side + left + x] = INK;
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
