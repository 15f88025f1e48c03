//! From results to text, CSV, JSON and pages. Nothing here plays a game, or knows any one study.

mod board;
pub(crate) mod caveat;
pub(crate) mod chart;
mod document;
pub(crate) mod page;
mod replay;
pub(crate) mod sheet;
mod table;
pub(crate) mod text;

pub(crate) use board::changes_board;
pub use board::{Colour, draw_board};
pub(crate) use board::{LETTERS, side_names};
pub use caveat::Caveat;
pub use document::Document;
use ludolab_core::{Result, refuse};
pub use page::Page;
pub(crate) use replay::{
    Commentary, cast_noun, game_header, implements, json_lines, values_held, verb, what_is_played,
};
#[doc(hidden)]
pub use {
    table::{Align, Table, table},
    text::{listed, thousands},
};

/// A result that can be shown to people and to programs.
pub trait Printed {
    /// What it says to people, in the terminal and on a page.
    fn document(&self) -> Document;

    /// Its document as text.
    fn text(&self) -> String {
        self.document().text()
    }

    /// One JSON object.
    fn json(&self) -> Result<String>;

    /// A header line and rows. Only a result that is kept in a record has them.
    fn csv(&self) -> Result<String> {
        refuse!("this result has no CSV; ask for its JSON")
    }

    /// Whether all its tables play the same rules, so that one map can show their captures.
    fn is_of_one_game(&self) -> bool {
        true
    }
}

/// A summary's JSON. A seed is also given as text, since JavaScript and `jq` change numbers above 2⁵³.
pub(crate) fn summary_json(summary: &impl serde::Serialize) -> Result<String> {
    let mut json = serde_json::json!(summary);
    if let Some(seed) = json["seed"].as_u64() {
        json["seed_text"] = seed.to_string().into();
    }
    crate::formats::to_json(&json)
}
