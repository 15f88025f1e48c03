//! Reading what people type and save, and the one policy for writing.

mod atomic;
mod binary;
mod count;
mod log;
mod output;
mod shell;
mod stream;

pub use atomic::AtomicFile;
pub use binary::BinaryFile;
pub use count::parse_count;
pub use log::{LeftOut, LeftOutLine, LineKind, LogColumns, LogLayout, LogOptions, read_log};
pub use output::{Output, WriteError, has_extension};
pub use shell::quoted;
