//! A text file of any length, read as it comes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use ludolab_core::input::{as_text, unreadable};
use ludolab_core::{Result, refuse};

use super::{LeftOut, LineKind};

/// How much of a file can be looked at before it is read.
const START_BYTES: u64 = 64 << 10;
/// The longest line, and the longest row of a sheet.
pub const MAX_LINE_BYTES: u64 = 1 << 20;

/// The text of a file, or of standard input if the path is `-`.
pub fn stream_text(path: &Path) -> io::Result<impl Read + use<>> {
    let bytes: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(as_text(bytes))
}

/// How a message names a line of a file.
pub fn location(path: &Path, line: u64) -> String {
    format!("{}, line {line}", path.display())
}

/// A file that is being read, with the lines that have been left out so far.
pub struct TextFile<'a> {
    pub path: &'a Path,
    /// The first 64 KiB, from which a reader can tell what kind of file it is.
    pub start: String,
    /// Whether the file goes on after `start`.
    pub is_long: bool,
    /// What is left to read. At first that is the whole file, including `start`.
    pub unread: Box<dyn BufRead>,
    /// The number of the line that was read last, counted from 1.
    pub line: u64,
    pub left_out: LeftOut,
}

impl<'a> TextFile<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let cannot_read = |cause| unreadable(path, &cause);
        let mut text = stream_text(path).map_err(cannot_read)?;
        let mut first_bytes = Vec::new();
        text.by_ref().take(START_BYTES).read_to_end(&mut first_bytes).map_err(cannot_read)?;
        if first_bytes.contains(&0) {
            refuse!("{} is not text; save it as CSV or plain text, in UTF-8", path.display());
        }
        let is_long = first_bytes.len() as u64 == START_BYTES;
        let mut start = String::from_utf8_lossy(&first_bytes).into_owned();
        // A last line that was cut short would mislead, but a very long one may be all that there is to go by.
        if is_long && let Some(end) = start.rfind('\n').filter(|&end| end > start.len() / 2) {
            start.truncate(end);
        }
        let unread = Box::new(BufReader::new(Cursor::new(first_bytes).chain(text)));
        Ok(Self { path, start, is_long, unread, line: 0, left_out: LeftOut::default() })
    }

    /// Names the line that was read last.
    pub fn location(&self) -> String {
        location(self.path, self.line)
    }

    pub fn next_line(&mut self) -> Result<Option<String>> {
        let mut line = Vec::new();
        let read = self.unread.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        let length = read.map_err(|cause| unreadable(self.path, &cause))?;
        self.line += 1;
        if length as u64 == MAX_LINE_BYTES {
            refuse!("{}: the line is over 1 MiB; write each row on a line of its own", self.location());
        }
        Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
    }

    /// Leaves out the next `count` lines. Each is plain text unless `kind_of` knows better.
    pub fn leave_out(&mut self, count: u64, kind_of: impl Fn(&str) -> Option<LineKind>) -> Result<()> {
        for _ in 0..count {
            let line = self.next_line()?.unwrap_or_default();
            self.left_out.add(self.line, kind_of(&line).unwrap_or(LineKind::Text), &line);
        }
        Ok(())
    }
}
