//! The cell of each square.

use super::{Cell, Site, lane_length};
use crate::game::{Board, Square, YARD};

/// Rows down and columns to the right.
type Offset = [i8; 2];

/// One arm of a star. Its places are counted from the middle of the grid.
struct Spoke {
    /// The innermost cell of its column.
    base: Offset,
    /// A step towards its tip.
    out: Offset,
    /// A step from its column to its inward lane.
    across: Offset,
    corner: Offset,
    /// The top left of its yard.
    yard: Offset,
}

/// Arms that are not upright or level run along diagonals.
const FIVE: &[Spoke] = &[
    Spoke { base: [0, -3], out: [0, -1], across: [-1, 0], corner: [-2, -2], yard: [-5, -6] },
    Spoke { base: [-3, 0], out: [-1, 0], across: [0, 1], corner: [-2, 2], yard: [-5, 5] },
    Spoke { base: [0, 3], out: [0, 1], across: [1, 0], corner: [2, 3], yard: [3, 7] },
    Spoke { base: [3, 2], out: [1, 1], across: [0, -1], corner: [3, 0], yard: [6, -1] },
    Spoke { base: [3, -2], out: [1, -1], across: [0, -1], corner: [2, -3], yard: [3, -8] },
];

const SIX: &[Spoke] = &[
    Spoke { base: [-2, -2], out: [-1, -1], across: [-1, 0], corner: [-3, -1], yard: [-8, -4] },
    Spoke { base: [-4, 0], out: [-1, 0], across: [0, 1], corner: [-3, 1], yard: [-8, 3] },
    Spoke { base: [-2, 2], out: [-1, 1], across: [1, 0], corner: [0, 2], yard: [-1, 5] },
    Spoke { base: [2, 2], out: [1, 1], across: [1, 0], corner: [3, 1], yard: [7, 3] },
    Spoke { base: [4, 0], out: [1, 0], across: [0, -1], corner: [3, -1], yard: [7, -4] },
    Spoke { base: [2, -2], out: [1, -1], across: [-1, 0], corner: [0, -2], yard: [0, -6] },
];

/// A square grid that holds a board, as if play went clockwise.
pub struct Grid {
    /// Cells along each edge.
    pub size: usize,
    board: Board,
    /// The arms of a star, and the cells along each.
    star: Option<(&'static [Spoke], usize)>,
}

impl Grid {
    pub fn cross(board: Board) -> Self {
        // On a short track the arms move apart, to leave room for home.
        let middle = lane_length(board).max((board.end - board.last_track) as usize) + 1;
        Self { size: 2 * middle + 1, board, star: None }
    }

    pub fn frame(board: Board) -> Self {
        Self { size: board.arm() as usize + 1, board, star: None }
    }

    pub fn star(board: Board, rows: usize) -> Self {
        let spokes = if board.arms == 5 { FIVE } else { SIX };
        Self { size: 2 * (rows + 3) + 1, board, star: Some((spokes, rows)) }
    }

    pub fn cell(&self, arm: usize, site: Site) -> Cell {
        match self.star {
            Some((spokes, rows)) => self.on_star(&spokes[arm], rows, site),
            None => self.turned(self.on_left_arm(site), arm),
        }
    }

    /// Position 0 is three cells from a corner.
    pub fn on_frame(&self, arm: usize, square: Square, piece: usize) -> Cell {
        let length = self.board.arm() as usize;
        match square {
            YARD => self.turned((2 + piece / 2, 4 + piece % 2), arm),
            _ if square > self.board.last_track => {
                self.turned(((square - self.board.last_track) as usize, 2), arm)
            }
            _ => self.turned((0, (square as usize + 3) % length), arm + (square as usize + 3) / length),
        }
    }

    fn on_left_arm(&self, site: Site) -> Cell {
        let middle = self.size / 2;
        let yard = (middle - 3) / 2;
        match site {
            Site::Inward(from_tip) => (middle - 1, from_tip),
            Site::Corner => (middle - 1, middle - 1),
            Site::Outward(from_tip) => (middle + 1, from_tip),
            Site::Column(from_tip) => (middle, from_tip),
            Site::Goal => (middle, middle - 1),
            Site::Yard(piece) => (yard + piece / 2, yard + piece % 2),
        }
    }

    fn on_star(&self, spoke: &Spoke, rows: usize, site: Site) -> Cell {
        let on_row = |from_tip: usize, across: i8| {
            let out = rows as i8 - 1 - from_tip as i8;
            [0, 1].map(|axis| spoke.base[axis] + out * spoke.out[axis] + across * spoke.across[axis])
        };
        // A lane that is shorter than its arm is spread along it.
        let spread = |from_tip: usize| from_tip * (rows - 1) / (lane_length(self.board) - 1);
        let offset = match site {
            Site::Inward(from_tip) => on_row(spread(from_tip), 1),
            Site::Corner => spoke.corner,
            Site::Outward(from_tip) => on_row(spread(from_tip), -1),
            Site::Column(from_tip) => on_row(from_tip, 0),
            Site::Goal => on_row(rows, 0),
            Site::Yard(piece) => [spoke.yard[0] + piece as i8 / 2, spoke.yard[1] + piece as i8 % 2],
        };
        offset.map(|along| (self.size as i8 / 2 + along) as usize).into()
    }

    fn turned(&self, cell: Cell, quarters: usize) -> Cell {
        (0..quarters % 4).fold(cell, |(row, column), _| (column, self.size - 1 - row))
    }
}
