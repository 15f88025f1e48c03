//! A rule set, and its board.

use ludolab_core::game::layout::{Cell, Layout, Mark};
use ludolab_core::game::{self, Square};
use ludolab_core::play::Setup;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{plain, whole};

/// A checked rule set.
#[wasm_bindgen]
pub struct Rules(pub(crate) game::Rules);

#[derive(Serialize)]
struct Drawing {
    size: usize,
    ring: Vec<RingSquare>,
    seats: Vec<SeatSquares>,
}

#[derive(Serialize)]
struct RingSquare {
    cell: Cell,
    mark: &'static str,
}

#[derive(Serialize)]
struct SeatSquares {
    yard: Vec<Cell>,
    course: Vec<Cell>,
    home: Vec<Square>,
}

fn name_of(mark: Mark) -> &'static str {
    match mark {
        Mark::Start => "start",
        Mark::Star | Mark::SlideHead => "star",
        Mark::Slide => "slide",
        Mark::Safe => "safe",
        Mark::Plain => "plain",
    }
}

#[wasm_bindgen]
impl Rules {
    /// A preset, with any settings such as `pieces=2`.
    #[wasm_bindgen(constructor)]
    pub fn new(preset: &str, settings: Vec<String>) -> Result<Rules, JsError> {
        Ok(Self(game::Rules::preset(preset)?.with_settings(&settings)?))
    }

    /// Reads the text of a rules file.
    pub fn from_toml(text: &str) -> Result<Rules, JsError> {
        Ok(Self(game::Rules::from_toml(text)?))
    }

    /// The nearest preset, and what differs from it.
    pub fn label(&self) -> String {
        self.0.to_string()
    }

    /// Where to draw each square, at a table of `players`.
    pub fn layout(&self, players: f64) -> Result<JsValue, JsError> {
        let rules = &self.0;
        let players = whole(players, "the number of players")?;
        Setup::new(rules.clone(), 0).check(players)?;
        let layout = Layout::new(rules, rules.seats(players));
        let of_seat = |seat| SeatSquares {
            yard: layout.yard(seat).collect(),
            course: (0..=rules.board().end).map(|square| layout.cell(seat, square, 0)).collect(),
            home: layout.private_squares().collect(),
        };
        plain(&Drawing {
            size: layout.size(),
            ring: layout
                .ring()
                .map(|square| RingSquare { cell: square.cell, mark: name_of(square.mark) })
                .collect(),
            seats: (0..layout.seats).map(of_seat).collect(),
        })
    }
}
