//! Reading what people type: names and settings.

mod document;
#[cfg(feature = "files")]
mod file;
mod names;

pub use document::{Document, Entry, Value};
#[cfg(feature = "files")]
pub use file::{MAX_SETTINGS_BYTES, decode, read_text, unreadable};
pub(crate) use names::canonical;
pub use names::{UnknownName, excerpt, find_name, nearest_hint, same_name};
