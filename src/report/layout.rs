//! Where each square lies on the cross-shaped board.

use ludolab_core::game::{Board, Home, Rules, Square, YARD};

/// A row and a column.
pub type Cell = (usize, usize);

/// The board on a square grid. Arm 0 points left, and play goes clockwise.
pub struct Layout {
    board: Board,
    home: Home,
    /// Cells along each side of an arm.
    side: usize,
    /// The row and column of the middle.
    middle: usize,
}

impl Layout {
    pub fn new(rules: &Rules) -> Self {
        let board = rules.board();
        let side = (board.arm() as usize - 1) / 2;
        // On a short track the arms move apart, to leave room for home.
        let middle = side.max((board.end - board.last_track) as usize) + 1;
        Self { board, home: rules.options().home, side, middle }
    }

    /// Cells along each edge of the grid.
    pub fn size(&self) -> usize {
        2 * self.middle + 1
    }

    /// The cell of a position of the player who starts on `arm`. `piece` spreads out the yard.
    pub fn cell(&self, arm: usize, square: Square, piece: usize) -> Cell {
        let board = self.board;
        let middle = self.middle;
        if board.on_track(square) {
            // With a centre, the start is the second cell of its arm.
            let along = (square + Square::from(self.home == Home::Centre)) as usize;
            let length = board.arm() as usize;
            return self.turned(self.on_ring(along % length), arm + along / length);
        }
        let corner = (middle - 3) / 2;
        let cell = match square {
            YARD => (corner + piece / 2, corner + piece % 2),
            _ if self.home == Home::Centre && square == board.end => (middle, middle - 1),
            _ => (middle, (square - board.last_track) as usize),
        };
        self.turned(cell, arm)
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
    fn the_classic_board_is_the_familiar_one() {
        let layout = Layout::new(&Rules::default());
        let cells = [0, 4, 5, 11, 13, 50, 51, 56].map(|square| layout.cell(0, square, 0));
        assert_eq!(cells, [(6, 1), (6, 5), (5, 6), (0, 7), (1, 8), (7, 0), (7, 1), (7, 6)]);
    }
}
