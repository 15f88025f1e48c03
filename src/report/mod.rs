//! Results as people and programs read them: text, CSV and JSON.

mod audit;
mod board;
mod bots;
mod compare;
mod grade;
mod layout;
mod luck;
mod page;
mod replay;
mod run;
mod sheet;
mod solve;
mod text;
mod tournament;

pub use board::{Colour, draw_board};
pub use page::{Chart, Page};
#[doc(hidden)]
pub use {
    replay::{Commentary, step_json},
    run::GameLog,
    text::{Align, table, thousands},
};

use crate::{Player, Result};

/// A result that can be shown to people and to programs.
pub trait Printed {
    /// For people.
    fn text(&self) -> String;
    /// One JSON object.
    fn json(&self) -> Result<String>;
}

/// A result that is also kept in files.
pub trait Report: Printed {
    /// A header line and rows.
    fn csv(&self) -> Result<String>;

    /// The strategy that the work makes, if it makes one.
    fn strategy(&self) -> Option<Player> {
        None
    }
}
