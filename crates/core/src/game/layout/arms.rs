//! The outlines of a board that is not a grid: a star, or the cross of Parchís.

use std::f64::consts::PI;

use super::{Cell, Point, Site, Tile, lane_length};
use crate::game::{Board, Home, MAX_PIECES};

/// How far apart the arms of a star are at their bases, where a square lies between them.
const CORNER_GAP: f64 = 0.5;

/// Equal arms round a centre. A place on one is so far *out* from the centre, and so far *across* towards the next.
pub struct Arms {
    /// Units along each edge of the picture.
    pub width: usize,
    /// The length of an arm.
    pub rows: usize,
    count: usize,
    /// Squares in a lane. They are stretched to fill it.
    lane: usize,
    /// The length of a square of the home column.
    step: f64,
    /// How far out an arm begins.
    base: f64,
    style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Star,
    /// Squares have room for two, the corners of the board are yards, and play goes anticlockwise.
    Wide,
}

impl Arms {
    pub fn star(board: Board, home: Home) -> Self {
        let lane = lane_length(board);
        let column =
            if home == Home::Centre { (board.end - board.last_track) as usize - 1 } else { MAX_PIECES };
        let rows = lane.max(column + 1);
        let step = if home == Home::Centre { (rows - 1) as f64 / column as f64 } else { 1.0 };
        let gap = if board.arm() % 2 == 0 { CORNER_GAP } else { 0.0 };
        let (sin, cos) = (PI / f64::from(board.arms)).sin_cos();
        let base = (1.5 * cos + gap / 2.0) / sin;
        let width = (2.0 * (base + rows as f64).hypot(1.5)).ceil() as usize;
        Self { width, rows, count: board.arms.into(), lane, step, base, style: Style::Star }
    }

    /// An arm takes a third of the board's edge, and its last row lies within the middle third.
    pub fn wide_cross(board: Board) -> Self {
        let rows = lane_length(board);
        let third = rows - 1;
        let base = third as f64 / 2.0 - 1.0;
        Self { width: 3 * third, rows, count: 4, lane: rows, step: 1.0, base, style: Style::Wide }
    }

    pub fn tile(&self, arm: usize, site: Site, cell: Cell) -> Tile {
        let (base, half) = (self.base, self.half());
        let stride = self.rows as f64 / self.lane as f64;
        let in_lane = |from_tip: usize, side: f64| {
            self.strip(arm, from_tip as f64 * stride, stride, [side * half / 3.0, side * half])
        };
        let in_column = |start: f64, length: f64| self.strip(arm, start, length, [-half / 3.0, half / 3.0]);
        let outline = match site {
            Site::Inward(from_tip) => in_lane(from_tip, 1.0),
            Site::Outward(from_tip) => in_lane(from_tip, -1.0),
            Site::Column(0) => in_column(0.0, 1.0),
            Site::Column(from_tip) => in_column(1.0 + (from_tip - 1) as f64 * self.step, self.step),
            Site::Corner => self.between(arm, base, base + 1.0),
            Site::Goal => {
                vec![self.mitred(arm, base, -half), self.mitred(arm, base, half), self.at(0.0, 0.0, 0.0)]
            }
            Site::Yard(piece) => self.nest(arm, piece),
        };
        let mean =
            |axis: usize| outline.iter().map(|corner| corner[axis]).sum::<f64>() / outline.len() as f64;
        let centre = [mean(0), mean(1)].map(rounded);
        let is_between = self.style == Style::Star && matches!(site, Site::Corner | Site::Yard(_));
        let angle = self.angle(arm as f64 + if is_between { 0.5 } else { 0.0 });
        let has_halves = self.style == Style::Wide && !matches!(site, Site::Goal | Site::Yard(_));
        let (sin, cos) = angle.to_radians().sin_cos();
        let aside = |across: f64| [centre[0] + across * sin, centre[1] - across * cos].map(rounded);
        Tile { cell, centre, angle, outline, halves: has_halves.then(|| [-0.46, 0.46].map(aside)) }
    }

    /// All that lies between an arm and the next.
    pub fn ground_of_yard(&self, arm: usize) -> Vec<Point> {
        let (half, tip) = (self.half(), self.tip());
        match self.style {
            Style::Star => {
                let mut outline = self.between(arm, self.base, tip);
                // Arms that touch leave a triangle.
                if (outline[0][0] - outline[3][0]).hypot(outline[0][1] - outline[3][1]) < CORNER_GAP / 2.0 {
                    outline.pop();
                }
                outline
            }
            Style::Wide => self.rectangle(arm as f64, [half, tip], [half, tip]),
        }
    }

    /// The square of the yard on which one piece waits.
    fn nest(&self, arm: usize, piece: usize) -> Vec<Point> {
        let [row, column] = [piece / 2, piece % 2].map(|index| index as f64 - 1.0);
        let span =
            |middle: f64, index: f64, side: f64| [middle + side * index, middle + side * (index + 1.0)];
        match self.style {
            Style::Star => {
                let (sin, cos) = (PI / self.count as f64).sin_cos();
                let out = (self.base + self.rows as f64 * 2.0 / 3.0) * cos + self.half() * sin;
                self.rectangle(arm as f64 + 0.5, span(out, row, 1.0), span(0.0, column, 1.0))
            }
            Style::Wide => {
                let middle = (self.half() + self.tip()) / 2.0;
                self.rectangle(arm as f64, span(middle, row, 1.8), span(middle, column, 1.8))
            }
        }
    }

    /// Half the breadth of an arm.
    fn half(&self) -> f64 {
        if self.style == Style::Wide { self.base + 1.0 } else { 1.5 }
    }

    fn tip(&self) -> f64 {
        self.base + self.rows as f64
    }

    /// A part of an arm that begins so far from its tip.
    fn strip(&self, arm: usize, start: f64, length: f64, [left, right]: [f64; 2]) -> Vec<Point> {
        let (far, near) = (self.tip() - start, self.tip() - start - length);
        let corners = [(near, left), (far, left), (far, right), (near, right)];
        corners.map(|(out, across)| self.mitred(arm, out, across)).into()
    }

    /// From the edge of an arm to the edge of the next.
    fn between(&self, arm: usize, near: f64, far: f64) -> Vec<Point> {
        let (arm, half) = (arm as f64, self.half());
        let corners =
            [(arm, near, half), (arm, far, half), (arm + 1.0, far, -half), (arm + 1.0, near, -half)];
        corners.map(|(arm, out, across)| self.at(arm, out, across)).into()
    }

    fn rectangle(&self, arm: f64, [near, far]: [f64; 2], [left, right]: [f64; 2]) -> Vec<Point> {
        let corners = [(near, left), (far, left), (far, right), (near, right)];
        corners.map(|(out, across)| self.at(arm, out, across)).into()
    }

    /// Wide arms would overlap at their bases, so they are cut off along the diagonals.
    fn mitred(&self, arm: usize, out: f64, across: f64) -> Point {
        self.at(arm as f64, out, across.clamp(-out, out))
    }

    fn at(&self, arm: f64, out: f64, across: f64) -> Point {
        let (sin, cos) = self.angle(arm).to_radians().sin_cos();
        let across = if self.style == Style::Wide { -across } else { across };
        let middle = self.width as f64 / 2.0;
        [middle - out * cos + across * sin, middle - out * sin - across * cos].map(rounded)
    }

    /// The way in along an arm. A star's second arm points up, as that of a cross does.
    fn angle(&self, arm: f64) -> f64 {
        let clockwise = 90.0 + (arm - 1.0) * 360.0 / self.count as f64;
        (if self.style == Style::Wide { 720.0 - clockwise } else { clockwise }) % 360.0
    }
}

/// Short to write, and the same on every machine.
fn rounded(length: f64) -> f64 {
    (length * 1000.0).round() / 1000.0
}
