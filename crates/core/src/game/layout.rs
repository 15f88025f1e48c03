//! Where each square lies on the board, and what is drawn on it. Every drawing of a board is made from this.

use super::{Board, Home, Position, Rules, Square, YARD};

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
    /// The cross of Parchís, whose players start halfway along an arm. Play goes anticlockwise.
    WideCross,
    /// A ring along the edge of the board.
    Frame,
}

/// A square that everyone shares.
pub struct RingSquare {
    pub cell: Cell,
    pub mark: Mark,
    pub arm: usize,
    /// The seat whose start it is.
    pub owner: Option<usize>,
}

/// The board of one table, on a square grid.
pub struct Layout<'a> {
    pub rules: &'a Rules,
    pub seats: usize,
    board: Board,
    /// Cells along each side of an arm.
    side: usize,
    /// The row and column of the middle.
    middle: usize,
}

impl<'a> Layout<'a> {
    pub fn new(rules: &'a Rules, seats: usize) -> Self {
        let board = rules.board();
        let side = (board.arm() as usize - 1) / 2;
        // On a short track the arms move apart, to leave room for home.
        let middle = side.max((board.end - board.last_track) as usize) + 1;
        Self { rules, seats, board, side, middle }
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

    /// The squares that everyone shares, in the order of play from the first of seat 0.
    pub fn ring(&self) -> impl Iterator<Item = RingSquare> {
        (0..4).flat_map(move |arm| {
            let seat = (0..self.seats).find(|&seat| self.board.arm_of(self.seats, seat) == arm);
            (0..self.board.arm()).map(move |offset| {
                let (cell, mark) = (
                    self.on_arm(arm, self.board.first_track + offset, 0),
                    self.rules.game().mark(offset, seat.is_some()),
                );
                RingSquare { cell, mark, arm, owner: seat.filter(|_| mark == Mark::Start) }
            })
        })
    }

    /// A square as `seat` counts them. In the yard each `piece` has a cell of its own.
    pub fn cell(&self, seat: usize, square: Square, piece: usize) -> Cell {
        self.on_arm(self.board.arm_of(self.seats, seat), square, piece)
    }

    pub fn home(&self, seat: usize) -> impl Iterator<Item = Cell> {
        self.private_squares().map(move |square| self.cell(seat, square, 0))
    }

    pub fn yard(&self, seat: usize) -> impl Iterator<Item = Cell> {
        (0..self.rules.pieces()).map(move |piece| self.cell(seat, YARD, piece))
    }

    /// Each piece's cell and seat, seat by seat.
    pub fn pieces(&self, position: &Position) -> impl Iterator<Item = (Cell, usize)> {
        (0..self.seats).flat_map(move |seat| {
            let own = position.pieces(seat).iter().enumerate();
            own.map(move |(piece, &square)| (self.cell(seat, square, piece), seat))
        })
    }

    /// The cell of a position of the player who starts on `arm`. `piece` spreads out the yard.
    fn on_arm(&self, arm: usize, square: Square, piece: usize) -> Cell {
        match self.rules.kind.shape {
            Shape::Cross => self.on_cross(arm, square, piece),
            Shape::Frame => self.on_frame(arm, square, piece),
            Shape::MirroredCross | Shape::WideCross => {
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
            let layout = Layout::new(&rules, 4);
            let board = rules.board();
            let mut cells = HashSet::new();
            for arm in 0..4 {
                let squares =
                    (0..board.arm()).chain(board.last_track + 1..=board.end).map(|square| (square, 0));
                for (square, piece) in squares.chain((0..4).map(|piece| (YARD, piece))) {
                    assert!(cells.insert(layout.on_arm(arm, square, piece)), "{rules}: {arm} {square}");
                }
                assert_eq!(layout.on_arm(arm, board.arm() + 3, 0), layout.on_arm(arm + 1, 3, 0));
            }
        }
    }

    #[test]
    fn the_course_of_pachisi_and_sorry_goes_from_cell_to_neighbouring_cell() {
        for name in ["pachisi", "sorry"] {
            let rules = Rules::preset(name).unwrap();
            let layout = Layout::new(&rules, 4);
            for (arm, square) in
                (0..4).flat_map(|arm| (0..rules.board().end).map(move |square| (arm, square)))
            {
                let [here, next] = [square, square + 1].map(|square| layout.on_arm(arm, square, 0));
                assert_eq!(here.0.abs_diff(next.0).max(here.1.abs_diff(next.1)), 1, "{name}: {arm} {square}");
            }
            let Board { first_track, track, .. } = rules.board();
            assert_eq!(layout.cell(0, first_track + track / 4 + 3, 0), layout.cell(1, first_track + 3, 0));
        }
    }

    #[test]
    fn the_classic_board_is_the_familiar_one() {
        let rules = Rules::default();
        let layout = Layout::new(&rules, 4);
        let cells = [0, 4, 5, 11, 13, 50, 51, 56].map(|square| layout.on_arm(0, square, 0));
        assert_eq!(cells, [(6, 1), (6, 5), (5, 6), (0, 7), (1, 8), (7, 0), (7, 1), (7, 6)]);
    }
}
