//! Which columns of a file were read, so that a reader can see what was passed over.

use ludolab_core::input::excerpt;
use serde::Serialize;

const MOST_NAMED: usize = 40;

/// The columns of a sheet, or the fields of JSON. One with no heading is named by its number from 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ColumnsRead {
    /// Those that were read.
    pub read: Vec<String>,
    /// Those that were passed over: the first forty.
    pub not_read: Vec<String>,
}

impl ColumnsRead {
    pub(super) fn add(&mut self, name: &str, is_read: bool) {
        let names = if is_read { &mut self.read } else { &mut self.not_read };
        if (is_read || names.len() < MOST_NAMED) && !names.iter().any(|known| known == name) {
            let name = excerpt(name);
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }

    /// A line that says so, or nothing for a file that has no columns.
    pub(crate) fn text(&self) -> String {
        match (self.read.join(", "), self.not_read.join(", ")) {
            (read, _) if read.is_empty() => String::new(),
            (read, others) if others.is_empty() => format!("Columns read: {read}.\n"),
            (read, others) => format!("Columns read: {read}. Not read: {others}.\n"),
        }
    }
}
