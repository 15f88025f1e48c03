//! Logs of throws, as people type them or save them from a spreadsheet. They are streamed.

mod shape;

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use ludolab_core::input::{decode, excerpt, unreadable};
use ludolab_core::{Result, refuse};
use shape::{LogShape, Sheet, throw_in};

use super::stream::stream_text;

/// The start of the file, from which its shape is judged.
const SAMPLE_BYTES: u64 = 64 << 10;
const MAX_ROW_BYTES: u64 = 1 << 20;
const MAX_WORD_BYTES: usize = 200;

/// Which columns of a log to read, each by its heading or by its number from 1.
#[derive(Clone, Debug, Default)]
pub struct LogColumns {
    /// The throws, or `all`. If there is none, the one column that can be the throws is found.
    pub throws: Vec<String>,
    /// Who threw, or `none`. Without it, a column of names is looked for.
    pub player: Option<String>,
}

/// Takes a player's name, if the log has one, and their throw.
type Sink<'a> = &'a mut dyn FnMut(Option<&str>, u8) -> Result<()>;

/// Hands over each throw in order, and says in words what was read.
pub fn read_log(path: &Path, columns: &LogColumns, sink: Sink<'_>) -> Result<String> {
    let cannot_read = |cause| unreadable(path, &cause);
    let shown = path.display();
    let mut input = stream_text(path).map_err(cannot_read)?;
    let mut sample = Vec::new();
    input.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample).map_err(cannot_read)?;
    if sample.contains(&0) {
        refuse!("{shown} is not text; save it as CSV or plain text");
    }
    let is_cut = sample.len() as u64 == SAMPLE_BYTES;
    let (skipped, shape) =
        LogShape::of(&decode(&sample), is_cut, columns).map_err(|error| error.at(&shown))?;
    let start: usize = sample.split_inclusive(|&byte| byte == b'\n').take(skipped).map(<[u8]>::len).sum();
    let mut log = Log { path, line: skipped as u64 + 1, throws: 0, sink };
    let rest = sample[start..].chain(input).chain(&b"\n"[..]);
    let detail = match &shape {
        LogShape::Plain { is_packed } => log.read_plain(rest, *is_packed).map(|()| String::new())?,
        LogShape::Sheet(sheet) => log.read_sheet(rest, sheet)?,
    };
    match log.throws {
        0 => refuse!("{shown} holds no throws; write them as numbers from 1 to 6"),
        _ => Ok(format!("{shown} from line {}{detail}", skipped + 1)),
    }
}

struct Log<'a> {
    path: &'a Path,
    line: u64,
    throws: u64,
    sink: Sink<'a>,
}

impl Log<'_> {
    fn place(&self) -> String {
        format!("{}, line {}", self.path.display(), self.line)
    }

    fn take(&mut self, player: Option<&str>, word: &[u8]) -> Result<()> {
        let Some(die) = throw_in(word) else {
            refuse!(
                "{}: `{}` is not a throw from 1 to 6; correct it or remove it",
                self.place(),
                excerpt(&decode(word))
            );
        };
        self.throws += 1;
        (self.sink)(player, die).map_err(|error| error.at(self.place()))
    }

    /// Every word is a throw. A line may begin with `NAME:`, and `#` begins a comment.
    fn read_plain(&mut self, input: impl Read, is_packed: bool) -> Result<()> {
        let mut word = Vec::new();
        let mut player = None::<String>;
        let mut in_comment = false;
        let mut input = BufReader::new(input);
        loop {
            let bytes = input.fill_buf().map_err(|cause| unreadable(self.path, &cause))?;
            let length = bytes.len();
            if length == 0 {
                return Ok(());
            }
            for &byte in bytes {
                let is_name = || word.first().is_some_and(|first: &u8| !first.is_ascii_digit());
                match byte {
                    _ if in_comment && byte != b'\n' => {}
                    b':' if is_name() => player = Some(decode(std::mem::take(&mut word).trim_ascii())),
                    b' ' if is_name() && word.len() < MAX_WORD_BYTES => word.push(byte),
                    b'0'..=b'9' if is_packed && word.is_empty() => self.take(player.as_deref(), &[byte])?,
                    _ if shape::is_separator(byte) || byte == b'#' || word.len() == MAX_WORD_BYTES => {
                        if !word.is_empty() {
                            self.take(player.as_deref(), &word)?;
                            word.clear();
                        }
                        in_comment = byte == b'#';
                        self.line += u64::from(byte == b'\n');
                    }
                    _ => word.push(byte),
                }
            }
            input.consume(length);
        }
    }

    fn read_sheet(&mut self, input: impl Read, sheet: &Sheet) -> Result<String> {
        let mut reader = shape::rows(sheet.delimiter, input.take(MAX_ROW_BYTES));
        let first_line = self.line;
        let mut row = csv::ByteRecord::new();
        let mut blanks = 0;
        while reader
            .read_byte_record(&mut row)
            .map_err(|cause| unreadable(self.path, &io::Error::from(cause)))?
        {
            if reader.get_ref().limit() == 0 {
                refuse!(
                    "{}: a row near here is over 1 MiB; check for an unclosed quotation mark",
                    self.place()
                );
            }
            reader.get_mut().set_limit(MAX_ROW_BYTES);
            self.line = (first_line + reader.position().line()).saturating_sub(2);
            let cell = |column: usize| shape::cells(sheet.delimiter, &row).nth(column).unwrap_or_default();
            let player = sheet.player.map(cell).filter(|name| !name.is_empty()).map(decode);
            let is_comment = cell(0).starts_with(b"# ");
            if is_comment || row.iter().all(|cell| cell.trim_ascii().is_empty()) {
                continue;
            }
            for (column, owner) in &sheet.throws {
                match cell(*column) {
                    [] => blanks += 1,
                    word => self.take(player.as_deref().or(owner.as_deref()), word)?,
                }
            }
        }
        let blanks = if blanks > 0 { format!(", leaving out {blanks} empty cells") } else { String::new() };
        Ok(format!(", {}{blanks}", sheet.description))
    }
}
