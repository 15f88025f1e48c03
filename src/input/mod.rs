//! Reading what people type and save: text files, names, counts and settings.

mod count;
mod document;
mod log;
mod names;
mod text;

pub use count::parse_count;
pub(crate) use document::{Document, Entry, Value};
pub use log::LogColumns;
pub(crate) use log::read_log;
pub use names::quoted;
pub(crate) use names::{excerpt, find_name, nearest_hint, same_name};
pub(crate) use text::{MAX_SETTINGS_BYTES, read_text};
