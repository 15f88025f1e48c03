//! Text files in the encodings that editors really save.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result, refuse};

/// The largest rules or strategy file. Real ones are under 2 KiB.
pub const MAX_SETTINGS_BYTES: u64 = 64 << 10;

/// Reads at most `limit` bytes, so that a huge or endless file is refused at once.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::unreadable(path, &cause))?;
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

/// A file of any length, or `-` for standard input, with no BOM and `\n` for every line ending.
/// UTF-16 becomes UTF-8, and other bytes are left for [`decode`].
pub fn stream_text(path: &Path) -> io::Result<impl Read> {
    let input: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    Ok(Newlines { inner: decoded, follows_return: false })
}

struct Newlines<R> {
    inner: R,
    follows_return: bool,
}

impl<R: Read> Read for Newlines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, mut kept) = (self.inner.read(buffer)?, 0);
            for index in 0..length {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(self.follows_return && byte == b'\n'));
                self.follows_return = byte == b'\r';
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}

pub fn decode(bytes: &[u8]) -> String {
    let encoding = match Encoding::for_bom(bytes) {
        Some((marked, _)) => marked,
        None if std::str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    };
    let (text, _) = encoding.decode_with_bom_removal(bytes);
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_common_encoding_reads_the_same() {
        let utf16: Vec<u8> = "\u{feff}ä\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in ["\u{feff}ä\nb".as_bytes(), b"\xe4\rb\x1a", &utf16] {
            assert_eq!(decode(bytes), "ä\nb");
        }
    }
}
