//! From results to text, CSV, JSON and pages. Nothing here plays a game, or knows any one study.

mod board;
pub(crate) mod caveat;
pub(crate) mod page;
mod replay;
pub(crate) mod sheet;
pub(crate) mod text;

pub use board::{Colour, draw_board};
pub(crate) use board::{LETTERS, side_name};
pub use caveat::Caveat;
use ludolab_core::Result;
pub use page::{Chart, Page};
pub(crate) use replay::{game_header, json_line, verb};
#[doc(hidden)]
pub use {
    replay::Commentary,
    text::{Align, listed, table, thousands},
};

use crate::player::Player;

/// A result that can be shown to people and to programs.
pub trait Printed {
    /// For people.
    fn text(&self) -> String;
    /// One JSON object.
    fn json(&self) -> Result<String>;

    /// What could change its conclusion, and notes on who played. Its text has the first above it and the second
    /// below, and its JSON and CSV have them as `caveats` and `notes`.
    fn caveats(&self) -> Vec<Caveat> {
        Vec::new()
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

    /// Who played, under what rules. It tells the section from others of its kind.
    fn subject(&self) -> String {
        String::new()
    }

    /// The sentences that open that section: what was found, with its interval.
    fn answer(&self) -> String {
        let warnings = caveat::parted(&self.caveats()).0.len();
        self.text().lines().skip(warnings).find(|line| !line.is_empty()).unwrap_or_default().to_owned()
    }

    /// The charts of that section.
    fn charts(&self) -> Vec<Chart> {
        Vec::new()
    }

    /// Whether all its tables play the same rules, so that one map can show their captures.
    fn is_of_one_game(&self) -> bool {
        true
    }
}
