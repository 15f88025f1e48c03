//! Reading what people type and save, and the one policy for writing.

mod atomic;
mod binary;
mod columns_read;
mod count;
mod games;
mod lock;
mod log;
mod output;
mod patience;
mod place;
mod separators;
mod shell;
mod stream;

pub use atomic::AtomicFile;
pub use binary::BinaryFile;
pub use columns_read::ColumnsRead;
pub use count::parse_count;
pub use games::{GameHeader, LoggedGame, LoggedThrow, as_cell, folded, read_games};
pub use log::{LeftOut, LeftOutLine, LineKind, LogColumns, LogLayout, LogOptions, read_log};
pub use output::{Claims, WriteError, default_names, has_extension, is_same_file, numbered_names};
pub use patience::{LAST_CHANCE, patiently};
pub use separators::{portable, stored_path};
pub use shell::quoted;
pub use stream::stream_text;
