//! Where everything lies on the board of one table. The terminal, the page and the picture all draw from this.

use ludolab_core::game::layout::{Cell, Layout, Mark};
use ludolab_core::game::{Board, Position, Rules, Square, YARD};

pub struct RingSquare {
    pub cell: Cell,
    pub mark: Mark,
    pub arm: usize,
    /// The seat whose start it is.
    pub owner: Option<usize>,
}

pub struct BoardPlan<'a> {
    pub rules: &'a Rules,
    pub seats: usize,
    pub layout: Layout<'a>,
}

impl<'a> BoardPlan<'a> {
    pub fn new(rules: &'a Rules, seats: usize) -> Self {
        Self { rules, seats, layout: Layout::new(rules) }
    }

    /// The squares that everyone shares, in the order of play from the first of seat 0.
    pub fn ring(&self) -> impl Iterator<Item = RingSquare> {
        (0..4).flat_map(move |arm| {
            let seat = (0..self.seats).find(|&seat| Board::arm_of(self.seats, seat) == arm);
            (0..self.rules.board().arm()).map(move |offset| {
                let (cell, mark) =
                    (self.layout.ring_cell(arm, offset), self.layout.mark(offset, seat.is_some()));
                RingSquare { cell, mark, arm, owner: seat.filter(|_| mark == Mark::Start) }
            })
        })
    }

    /// A square as `seat` counts them. In the yard each `piece` has a cell of its own.
    pub fn cell(&self, seat: usize, square: Square, piece: usize) -> Cell {
        self.layout.cell(Board::arm_of(self.seats, seat), square, piece)
    }

    pub fn home(&self, seat: usize) -> impl Iterator<Item = Cell> {
        self.layout.private_squares().map(move |square| self.cell(seat, square, 0))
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
}
