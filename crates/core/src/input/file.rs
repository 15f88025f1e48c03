//! Text files in the encodings that editors really save.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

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
