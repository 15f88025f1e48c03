//! The board in SVG.

use ludolab_core::game::{Board, Rules, Square, YARD};
use maud::{Markup, html};

use super::Chart;
use super::canvas::{FAINT, Heading, INK, MARGIN, SEATS, WIDTH, px, shade};
use crate::report::board::LETTERS;
use crate::report::layout::{Cell, Layout, Mark};

const HEAT: &str = "#4b1d6b";

/// The captures in a sample of games.
pub struct CaptureMap {
    pub games: u64,
    /// By square of the ring, from seat 0's start.
    pub captures: Vec<u64>,
}

/// A board as wide as a chart.
pub struct Drawing<'a> {
    rules: &'a Rules,
    players: usize,
    pub layout: Layout<'a>,
    /// The side of a cell.
    pub side: f64,
}

impl<'a> Drawing<'a> {
    pub fn new(rules: &'a Rules, players: usize) -> Self {
        let layout = Layout::new(rules);
        Self { rules, players, side: (WIDTH - 2.0 * MARGIN) / layout.size() as f64, layout }
    }

    /// The middle of a cell.
    pub fn centre(&self, (row, column): Cell) -> [f64; 2] {
        [MARGIN + self.side * (column as f64 + 0.5), self.side * (row as f64 + 0.5)]
    }

    fn cell(&self, cell: Cell, fill: &str, (label, ink): (&str, &str)) -> Markup {
        let [x, y] = self.centre(cell);
        let side = self.side;
        html! {
            rect x=(px(x - side / 2.0)) y=(px(y - side / 2.0)) width=(px(side)) height=(px(side)) fill=(fill)
                stroke="#888888" stroke-width="0.6" {}
            @if !label.is_empty() {
                text x=(px(x)) y=(px(y + 0.16 * side)) font-size=(px(0.44 * side)) text-anchor="middle" fill=(ink) { (label) }
            }
        }
    }

    /// Yards and homes, with each start square outlined, and the ring as `ring` draws it by arm and offset.
    fn draw(&self, ring: impl Fn(usize, Square) -> (String, String, &'static str)) -> Markup {
        let board = self.rules.board();
        let side = self.side;
        html! {
            @for (arm, offset) in (0..4).flat_map(|arm| (0..board.arm()).map(move |offset| (arm, offset))) {
                @let (fill, label, ink) = ring(arm, offset);
                (self.cell(self.layout.ring_cell(arm, offset), &fill, (&label, ink)))
            }
            @for seat in 0..self.players {
                @let (arm, tint) = (Board::arm_of(self.players, seat), shade(SEATS[seat], 0.35).0);
                @for square in self.layout.private_squares() {
                    (self.cell(self.layout.cell(arm, square, 0), &tint, ("", INK)))
                }
                @for piece in 0..self.rules.pieces() {
                    (self.cell(self.layout.cell(arm, YARD, piece), &tint, (&LETTERS[seat].to_string(), FAINT)))
                }
                @let entry = (0..board.arm()).find(|&offset| self.layout.mark(offset, true) == Mark::Start);
                @let [x, y] = self.centre(self.layout.ring_cell(arm, entry.unwrap_or(0)));
                rect x=(px(x - side / 2.0)) y=(px(y - side / 2.0)) width=(px(side)) height=(px(side)) fill="none"
                    stroke=(INK) stroke-width="2" {}
            }
        }
    }

    /// The board with no pieces: arrows are start squares, `+` is safe, `*` a star or the head of a slide, and `=` its body.
    pub fn empty(&self) -> Markup {
        self.draw(|arm, offset| {
            let owner = (0..self.players).find(|&seat| Board::arm_of(self.players, seat) == arm);
            let (fill, label) = match (self.layout.mark(offset, owner.is_some()), owner) {
                (Mark::Start, Some(seat)) => (shade(SEATS[seat], 0.35).0, ["→", "↓", "←", "↑"][arm]),
                (Mark::Star, _) => ("white".into(), "*"),
                (Mark::Slide, _) => ("white".into(), "="),
                (Mark::Safe, _) => ("#e8e8e8".into(), "+"),
                _ => ("white".into(), ""),
            };
            (fill, label.into(), FAINT)
        })
    }
}

pub fn heat_map(rules: &Rules, players: usize, map: &CaptureMap) -> Chart {
    let total = map.captures.iter().sum::<u64>().max(1);
    let most = map.captures.iter().fold(1, |a, &b| b.max(a));
    let drawing = Drawing::new(rules, players);
    let body = drawing.draw(|arm, offset| {
        let count = map.captures[arm * rules.board().arm() as usize + offset as usize] as f64;
        let (fill, ink) = shade(HEAT, count / most as f64);
        let share = 100.0 * count / total as f64;
        (fill, format!("{share:.*}", usize::from(share < 9.95)), ink)
    });
    let caption = format!(
        "The percentage of all captures made on each square, in {} played again. Darker is more. \
             Start squares are outlined, and play goes {}clockwise.",
        crate::report::text::counted(map.games, "game"),
        if drawing.layout.is_clockwise() { "" } else { "anti" }
    );
    Heading::new("captures", "Where pieces are captured", caption).above(WIDTH - MARGIN, &body)
}
