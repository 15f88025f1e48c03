//! Text files. This is the one place where bytes become text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Result, refuse};

/// The largest rules or strategy file. Real ones are under 2 KiB.
pub const MAX_SETTINGS_BYTES: u64 = 64 << 10;

/// The error for a file that cannot be opened or read.
pub fn unreadable(path: &Path, cause: &io::Error) -> Error {
    Error::Input(format!("cannot read {}: {cause}; check the path and its permissions", path.display()))
}

/// Reads at most `limit` bytes, so that a huge or endless file is refused at once.
fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| unreadable(path, &cause))?;
    if bytes.len() as u64 > limit {
        refuse!(
            "{} is over the limit of {} KiB for this kind of file; check that it is the right one",
            path.display(),
            limit >> 10
        );
    }
    Ok(bytes)
}

/// Reads a text file of at most `limit` bytes, with `\n` for every line ending.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let text = decode(&read_bytes(path, limit)?);
    if text.contains('\0') {
        refuse!("{} is not text; save it as UTF-8", path.display());
    }
    Ok(text)
}

/// What [`as_text`] makes of some bytes.
pub fn decode(bytes: &[u8]) -> String {
    io::read_to_string(as_text(bytes)).expect("bytes in memory can be read, and become valid UTF-8")
}

/// Gives `bytes` as valid UTF-8, with no byte-order mark and with `\n` for every line ending.
///
/// They are taken as UTF-8 unless a byte-order mark says UTF-16. A byte that is not valid, such as an accented
/// letter of Windows-1252, becomes `�`.
pub fn as_text(bytes: impl Read) -> impl Read {
    let text = DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(bytes);
    LineEndings { text, follows_return: false }
}

/// Turns `\r\n` and `\r` into `\n`, and drops the Ctrl-Z with which DOS tools end a file.
struct LineEndings<R> {
    text: R,
    follows_return: bool,
}

impl<R: Read> Read for LineEndings<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const CTRL_Z: u8 = 0x1a;
        loop {
            let length = self.text.read(buffer)?;
            let mut kept = 0;
            for index in 0..length {
                let byte = buffer[index];
                let is_dropped = byte == CTRL_Z || self.follows_return && byte == b'\n';
                if !is_dropped {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.follows_return = byte == b'\r';
            }
            // Returning 0 would say that the text has ended.
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn unicode_reads_the_same_with_any_mark_and_line_ending() {
        let utf16 = |order: fn(u16) -> [u8; 2]| "\u{feff}ä\r\nb".encode_utf16().flat_map(order).collect();
        let [little, big]: [Vec<u8>; 2] = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
        for bytes in ["\u{feff}ä\nb".as_bytes(), "ä\rb\x1a".as_bytes(), &little, &big] {
            assert_eq!(decode(bytes), "ä\nb");
        }
    }

    #[test]
    fn a_letter_of_another_encoding_leaves_the_rest_whole() {
        assert_eq!(decode(b"Ren\xe9,6\n\xe4\n"), "Ren\u{fffd},6\n\u{fffd}\n");
    }
}
