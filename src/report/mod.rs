//! From results to text, CSV, JSON and pages. Nothing here plays a game, or knows any one study.

mod board;
mod layout;
pub(crate) mod page;
mod replay;
pub(crate) mod sheet;
pub(crate) mod text;

pub(crate) use board::LETTERS;
pub use board::{Colour, draw_board};
use ludolab_core::Result;
pub use page::{Chart, Page};
#[doc(hidden)]
pub use {
    replay::{Commentary, step_json},
    text::{Align, table, thousands},
};

use crate::player::Player;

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

    /// The heading of its section of a page.
    fn title(&self) -> &str {
        "A result"
    }

    /// The charts of that section.
    fn charts(&self) -> Vec<Chart> {
        Vec::new()
    }
}
