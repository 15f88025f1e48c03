//! Results as people and programs read them: text, CSV and JSON.

mod board;
mod compare;
mod layout;
mod replay;
mod run;
mod sheet;
mod text;
mod tournament;

pub use board::{Colour, draw_board};
pub use replay::{Commentary, step_json};
pub use run::GameLog;
pub use text::{Align, table, thousands};

use crate::Result;

/// A result that can be shown in each of the program's three forms.
pub trait Report {
    /// For people.
    fn text(&self) -> String;
    /// One JSON object.
    fn json(&self) -> Result<String>;
    /// A header line and rows.
    fn csv(&self) -> Result<String>;
}
