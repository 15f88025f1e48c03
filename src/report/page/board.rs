//! The board in SVG.

use ludolab_core::game::Rules;
use ludolab_core::game::layout::{Cell, Layout, Mark, RingSquare};
use maud::{Markup, html};

use crate::report::board::LETTERS;
use crate::report::chart::canvas::{Chart, FAINT, Heading, INK, MARGIN, SEATS, WIDTH, px, shade};

const HEAT: &str = "#4b1d6b";

/// The captures in a sample of games.
pub struct CaptureMap {
    pub games: u64,
    /// By square of the ring, from seat 0's start.
    pub captures: Vec<u64>,
}

/// A board as wide as a chart.
pub struct Drawing<'a> {
    pub layout: Layout<'a>,
    /// The side of a cell.
    pub side: f64,
}

impl<'a> Drawing<'a> {
    pub fn new(rules: &'a Rules, players: usize) -> Self {
        let layout = Layout::new(rules, players);
        Self { side: (WIDTH - 2.0 * MARGIN) / layout.size() as f64, layout }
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

    /// Yards and homes, with each start square outlined. `looks` gives each square of the ring its fill, label and ink.
    fn draw(&self, looks: impl Fn(usize, &RingSquare) -> (String, String, &'static str)) -> Markup {
        let (layout, side) = (&self.layout, self.side);
        html! {
            @for (index, square) in layout.ring().enumerate() {
                @let (fill, label, ink) = looks(index, &square);
                (self.cell(square.cell, &fill, (&label, ink)))
            }
            @for seat in 0..layout.seats {
                @let tint = shade(SEATS[seat], 0.35).0;
                @for cell in layout.home(seat) { (self.cell(cell, &tint, ("", INK))) }
                @for cell in layout.yard(seat) { (self.cell(cell, &tint, (&LETTERS[seat].to_string(), FAINT))) }
                // Pachisi marks no start, so there it is the square on which a piece joins the ring.
                @let start = layout.ring().find(|square| square.owner == Some(seat)).map(|square| square.cell);
                @let [x, y] = self.centre(start.unwrap_or(layout.cell(seat, layout.rules.board().first_track, 0)));
                rect x=(px(x - side / 2.0)) y=(px(y - side / 2.0)) width=(px(side)) height=(px(side)) fill="none"
                    stroke=(INK) stroke-width="2" {}
            }
        }
    }

    /// The board with no pieces. Marks are in the corners of their squares, to leave room for numbers.
    pub fn empty(&self) -> Markup {
        let squares = self.draw(|_, square| {
            let fill = match (square.mark, square.owner) {
                (_, Some(seat)) => shade(SEATS[seat], 0.35).0,
                (Mark::Plain, _) => "white".into(),
                _ => "#e8e8e8".into(),
            };
            (fill, String::new(), FAINT)
        });
        html! {
            (squares)
            @for RingSquare { cell, mark, arm, .. } in self.layout.ring().filter(|square| square.mark != Mark::Plain) {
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
        let present =
            meanings.into_iter().filter(|(mark, _)| self.layout.ring().any(|square| square.mark == *mark));
        present.map(|(mark, meaning)| (sign(mark, 0), meaning))
    }

    /// The number of each square, as `seat` counts them. Of two for one square, it has the lower.
    pub fn numbers(&self, seat: usize) -> Markup {
        let cell = |square| self.layout.cell(seat, square, 0);
        let squares = (0..=self.layout.rules.board().end)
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
    let body = drawing.draw(|index, _| {
        let count = map.captures[index] as f64;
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
