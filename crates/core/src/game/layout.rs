//! Where each square lies on the board, and what is drawn on it.

use super::{Board, Home, Rules, Square, YARD};

/// A row and a column.
pub type Cell = (usize, usize);

/// What a square of the ring is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Where the pieces of the player on this arm enter.
    Start,
    Star,
    /// The first square of a slide.
    SlideHead,
    /// The rest of a slide.
    Slide,
    Safe,
    Plain,
}

/// The outline of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Four arms, of which the first points left. Play goes clockwise.
    Cross,
    /// The same, with play going the other way.
    MirroredCross,
    /// A ring along the edge of the board.
    Frame,
}

/// The board on a square grid.
pub struct Layout<'a> {
    rules: &'a Rules,
    board: Board,
    /// Cells along each side of an arm.
    side: usize,
    /// The row and column of the middle.
    middle: usize,
}

impl<'a> Layout<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let board = rules.board();
        let side = (board.arm() as usize - 1) / 2;
        // On a short track the arms move apart, to leave room for home.
        let middle = side.max((board.end - board.last_track) as usize) + 1;
        Self { rules, board, side, middle }
    }

    /// Cells along each edge of the grid.
    pub fn size(&self) -> usize {
        if self.rules.kind.shape == Shape::Frame {
            self.board.arm() as usize + 1
        } else {
            2 * self.middle + 1
        }
    }

    pub fn is_clockwise(&self) -> bool {
        self.rules.kind.shape != Shape::MirroredCross
    }

    /// The positions that only one player's pieces use, but for the yard.
    pub fn private_squares(&self) -> impl Iterator<Item = Square> + use<> {
        (0..self.board.first_track).chain(self.board.last_track + 1..=self.board.end)
    }

    /// The cell that is `offset` along the ring from the first of `arm`.
    pub fn ring_cell(&self, arm: usize, offset: Square) -> Cell {
        self.cell(arm, self.board.first_track + offset, 0)
    }

    /// What is at `offset` on an arm that `has_player`.
    pub fn mark(&self, offset: Square, has_player: bool) -> Mark {
        self.rules.game().mark(offset, has_player)
    }

    /// The cell of a position of the player who starts on `arm`. `piece` spreads out the yard.
    pub fn cell(&self, arm: usize, square: Square, piece: usize) -> Cell {
        match self.rules.kind.shape {
            Shape::Cross => self.on_cross(arm, square, piece),
            Shape::Frame => self.on_frame(arm, square, piece),
            Shape::MirroredCross => {
                let (row, column) = self.on_cross(arm, square, piece);
                (self.size() - 1 - row, column)
            }
        }
    }

    fn on_cross(&self, arm: usize, square: Square, piece: usize) -> Cell {
        let board = self.board;
        let middle = self.middle;
        let has_centre = self.rules.options().home == Home::Centre;
        let first = self.board.first_track;
        if (first..=board.last_track).contains(&square) {
            // A course that begins in the middle joins the ring at the tip of an arm. With a centre, the start is the second cell.
            let start = if first > 0 { board.track - 1 } else { has_centre.into() };
            let along = (square - first) as usize + start as usize;
            let length = board.arm() as usize;
            return self.turned(self.on_ring(along % length), arm + along / length);
        }
        let corner = (middle - 3) / 2;
        let cell = match square {
            YARD => (corner + piece / 2, corner + piece % 2),
            0 => (middle - 1, middle - 1),
            _ if square < first => (middle, (first - square) as usize),
            _ if has_centre && square == board.end => (middle, middle - 1),
            _ => (middle, (square - board.last_track) as usize),
        };
        self.turned(cell, arm)
    }

    /// Position 0 is three cells from a corner.
    fn on_frame(&self, arm: usize, square: Square, piece: usize) -> Cell {
        let length = self.board.arm() as usize;
        match square {
            YARD => self.turned((2 + piece / 2, 4 + piece % 2), arm),
            _ if square > self.board.last_track => {
                self.turned(((square - self.board.last_track) as usize, 2), arm)
            }
            _ => self.turned((0, (square as usize + 3) % length), arm + (square as usize + 3) / length),
        }
    }

    /// A quarter of the ring: in along the left arm, round any corner, and up to the tip of the next.
    fn on_ring(&self, along: usize) -> Cell {
        let inner = self.middle - 1;
        let from_tip = self.board.arm() as usize - 1 - along;
        match from_tip {
            0 => (0, self.middle),
            _ if from_tip <= self.side => (from_tip - 1, inner),
            _ if along < self.side => (inner, along),
            _ => (inner, inner),
        }
    }

    fn turned(&self, cell: Cell, quarters: usize) -> Cell {
        (0..quarters % 4).fold(cell, |(row, column), _| (column, self.size() - 1 - row))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_square_of_every_board_has_a_cell_of_its_own() {
        for (track, home) in (28..=68).step_by(4).flat_map(|track| [(track, "centre"), (track, "slots")]) {
            let rules = Rules::load("classic", &[format!("track={track}"), format!("home={home}")]).unwrap();
            let layout = Layout::new(&rules);
            let board = rules.board();
            let mut cells = HashSet::new();
            for arm in 0..4 {
                let squares =
                    (0..board.arm()).chain(board.last_track + 1..=board.end).map(|square| (square, 0));
                for (square, piece) in squares.chain((0..4).map(|piece| (YARD, piece))) {
                    assert!(cells.insert(layout.cell(arm, square, piece)), "{rules}: {arm} {square}");
                }
                assert_eq!(layout.cell(arm, board.arm() + 3, 0), layout.cell(arm + 1, 3, 0));
            }
        }
    }

    #[test]
    fn the_course_of_pachisi_and_sorry_goes_from_cell_to_neighbouring_cell() {
        for name in ["pachisi", "sorry"] {
            let rules = Rules::preset(name).unwrap();
            let layout = Layout::new(&rules);
            for (arm, square) in
                (0..4).flat_map(|arm| (0..rules.board().end).map(move |square| (arm, square)))
            {
                let [here, next] = [square, square + 1].map(|square| layout.cell(arm, square, 0));
                assert_eq!(here.0.abs_diff(next.0).max(here.1.abs_diff(next.1)), 1, "{name}: {arm} {square}");
            }
            assert_eq!(layout.ring_cell(0, rules.board().arm() + 3), layout.ring_cell(1, 3));
        }
    }

    #[test]
    fn the_classic_board_is_the_familiar_one() {
        let rules = Rules::default();
        let layout = Layout::new(&rules);
        let cells = [0, 4, 5, 11, 13, 50, 51, 56].map(|square| layout.cell(0, square, 0));
        assert_eq!(cells, [(6, 1), (6, 5), (5, 6), (0, 7), (1, 8), (7, 0), (7, 1), (7, 6)]);
    }
}
