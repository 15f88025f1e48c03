//! Reading what people type: names and settings.

#[cfg(feature = "files")]
mod built_in;
mod document;
#[cfg(feature = "files")]
mod file;
mod names;

#[cfg(feature = "files")]
pub use built_in::{BUILT_IN, after_built_in, refuse_two_meanings};
pub use document::{Document, Entry, Value};
#[cfg(feature = "files")]
pub use file::{MAX_SETTINGS_BYTES, as_text, decode, read_text, unreadable};
pub(crate) use names::canonical;
pub use names::{UnknownName, excerpt, find_name, nearest_hint, same_name, slips_from};
