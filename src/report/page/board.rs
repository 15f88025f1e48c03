//! The board in SVG.

use ludolab_core::game::layout::{Cell, Layout, Mark};
use ludolab_core::game::{Board, Rules, Square, YARD};
use maud::{Markup, html};

use super::Chart;
use super::canvas::{FAINT, Heading, INK, MARGIN, SEATS, WIDTH, px, shade};
use crate::report::board::LETTERS;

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

    fn seat_on(&self, arm: usize) -> Option<usize> {
        (0..self.players).find(|&seat| Board::arm_of(self.players, seat) == arm)
    }

    /// Each square of the ring that is not plain, with its arm.
    fn marks(&self) -> impl Iterator<Item = (Mark, usize, Cell)> {
        let ring = (0..4).flat_map(|arm| (0..self.rules.board().arm()).map(move |offset| (arm, offset)));
        ring.map(|(arm, offset)| {
            (self.layout.mark(offset, self.seat_on(arm).is_some()), arm, self.layout.ring_cell(arm, offset))
        })
        .filter(|(mark, ..)| *mark != Mark::Plain)
    }

    /// The board with no pieces. Marks are in the corners of their squares, to leave room for numbers.
    pub fn empty(&self) -> Markup {
        let squares = self.draw(|arm, offset| {
            let fill = match (self.layout.mark(offset, self.seat_on(arm).is_some()), self.seat_on(arm)) {
                (Mark::Start, Some(seat)) => shade(SEATS[seat], 0.35).0,
                (Mark::Plain, _) => "white".into(),
                _ => "#e8e8e8".into(),
            };
            (fill, String::new(), FAINT)
        });
        html! {
            (squares)
            @for (mark, arm, cell) in self.marks() {
                @let [x, y] = self.centre(cell);
                text x=(px(x + 0.27 * self.side)) y=(px(y - 0.14 * self.side)) font-size=(px(0.42 * self.side))
                    font-weight="bold" text-anchor="middle" { (sign(mark, arm)) }
            }
        }
    }

    /// The marks on this board, and what they mean.
    pub fn key(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let meanings = [
            (Mark::Start, "where a player's pieces enter, and which way they go"),
            (Mark::Safe, "a safe square"),
            (Mark::Star, "a star, from which a piece jumps to the next"),
            (Mark::SlideHead, "the head of a slide"),
            (Mark::Slide, "the rest of a slide"),
        ];
        let present = meanings.into_iter().filter(|(mark, _)| self.marks().any(|found| found.0 == *mark));
        present.map(|(mark, meaning)| (sign(mark, 0), meaning))
    }

    /// The number of each square, as `seat` counts them. Of two for one square, it has the lower.
    pub fn numbers(&self, seat: usize) -> Markup {
        let arm = Board::arm_of(self.players, seat);
        let cell = |square| self.layout.cell(arm, square, 0);
        let squares = (0..=self.rules.board().end)
            .filter(|&square| (0..square).all(|lower| cell(lower) != cell(square)));
        html! {
            g.numbers font-size=(px(0.42 * self.side)) text-anchor="middle" fill=(FAINT) {
                @for square in squares {
                    @let [x, y] = self.centre(cell(square));
                    text x=(px(x)) y=(px(y + 0.3 * self.side)) { (square) }
                }
            }
        }
    }
}

fn sign(mark: Mark, arm: usize) -> &'static str {
    match mark {
        Mark::Start => ["→", "↓", "←", "↑"][arm],
        Mark::Star | Mark::SlideHead => "★",
        Mark::Slide => "=",
        Mark::Safe => "+",
        Mark::Plain => "",
    }
}

/// `subject` says who played.
pub fn heat_map(rules: &Rules, players: usize, map: &CaptureMap, subject: &str) -> Chart {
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
        "The percentage of all captures made on each square, in {} played again: {subject}. Darker is more. \
             Start squares are outlined, letters mark each seat's yard, and play goes {}clockwise.",
        crate::report::text::counted(map.games, "game"),
        if drawing.layout.is_clockwise() { "" } else { "anti" }
    );
    Heading::new("captures", "Where pieces are captured", caption).above(WIDTH - MARGIN, &body)
}
