//! The binary files: tables, networks and checkpoints.
//!
//! Each is a line `ludolab-KIND VERSION`, a line of JSON, little-endian 32-bit words, and the CRC-32
//! of all that.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use crc32fast::Hasher;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::AtomicFile;
use crate::error::{Error, Result, refuse};

/// A checkpoint's header can hold two networks.
const MAX_HEADER_BYTES: u64 = 8 << 20;
const WORDS_AT_ONCE: usize = 1 << 16;

/// A kind of binary file.
#[derive(Clone, Copy)]
pub struct Format {
    pub kind: &'static str,
    pub version: u32,
}

impl Format {
    fn prefix(self) -> String {
        format!("ludolab-{} ", self.kind)
    }

    /// Whether a file says that it is of this kind, in any version.
    pub fn claims(self, path: &Path) -> bool {
        let mut start = vec![0; self.prefix().len()];
        // Looking into a pipe would use up its bytes.
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == self.prefix().as_bytes()
    }

    pub fn write(self, out: &mut impl Write, header: &impl Serialize, parts: &[&[u32]]) -> io::Result<()> {
        let mut checksum = Hasher::new();
        let mut emit = |bytes: &[u8]| {
            checksum.update(bytes);
            out.write_all(bytes)
        };
        emit(format!("{}{}\n{}\n", self.prefix(), self.version, serde_json::to_string(header)?).as_bytes())?;
        for words in parts.iter().flat_map(|part| part.chunks(WORDS_AT_ONCE)) {
            emit(bytemuck::cast_slice(&words.iter().map(|word| word.to_le()).collect::<Vec<_>>()))?;
        }
        out.write_all(&checksum.finalize().to_le_bytes())
    }

    pub fn save(self, path: &Path, header: &impl Serialize, parts: &[&[u32]]) -> Result<()> {
        let mut file = AtomicFile::create(path).map_err(|error| Error::Failed(error.to_string()))?;
        self.write(&mut file, header, parts).map_err(|cause| AtomicFile::failure(path, &cause))?;
        file.commit()
    }

    /// Reads a file's header, and leaves its words for [`Body::read`].
    pub fn open<H: DeserializeOwned>(self, path: &Path) -> Result<(H, Body<'static>)> {
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (length, file) = opened.map_err(|cause| Error::unreadable(path, &cause))?;
        self.begin(Box::new(BufReader::new(file)), length, &path.display().to_string())
    }

    /// Like [`open`](Self::open), for a file in memory. `source` names it in errors.
    pub fn parse<'a, H: DeserializeOwned>(self, bytes: &'a [u8], source: &str) -> Result<(H, Body<'a>)> {
        self.begin(Box::new(bytes), bytes.len() as u64, source)
    }

    fn begin<'a, H: DeserializeOwned>(
        self,
        input: Box<dyn BufRead + 'a>,
        length: u64,
        source: &str,
    ) -> Result<(H, Body<'a>)> {
        let mut body = Body { input, left: length, checksum: Hasher::new(), source: source.to_owned() };
        let title = body.line(100)?;
        let Some(version) = title.strip_prefix(self.prefix().as_bytes()) else {
            refuse!("{source} is not a ludolab {}; check that it is the right file", self.kind);
        };
        match String::from_utf8_lossy(version).trim().parse::<u32>() {
            Ok(version) if version == self.version => {}
            Ok(later) if later > self.version => {
                refuse!("{source} has format version {later}, newer than this program's; upgrade ludolab")
            }
            _ => return Err(body.damaged(&"its version is unreadable")),
        }
        let header = serde_json::from_slice(&body.line(MAX_HEADER_BYTES)?);
        Ok((header.map_err(|cause| body.damaged(&cause))?, body))
    }
}

/// The unread words of a binary file.
pub struct Body<'a> {
    input: Box<dyn BufRead + 'a>,
    left: u64,
    checksum: Hasher,
    source: String,
}

impl Body<'_> {
    pub fn damaged(&self, cause: &dyn Display) -> Error {
        Error::Input(format!(
            "{} is damaged or cut short ({cause}); use a whole copy, or make it again",
            self.source
        ))
    }

    fn line(&mut self, limit: u64) -> Result<Vec<u8>> {
        let mut line = Vec::new();
        let read = self.input.by_ref().take(limit).read_until(b'\n', &mut line);
        self.left = self.left.saturating_sub(read.map_err(|cause| self.damaged(&cause))? as u64);
        self.checksum.update(&line);
        Ok(line)
    }

    /// Makes sure that there are this many words, so that a wrong header cannot ask for memory.
    pub fn expect(&self, words: u64) -> Result<()> {
        let wanted = words.saturating_add(1).saturating_mul(4);
        match self.left == wanted {
            true => Ok(()),
            false => Err(self.damaged(&format!("{} bytes follow its header, not {wanted}", self.left))),
        }
    }

    /// Fills `parts` with all the words, and gives the checksum once that is found right.
    pub fn read(&mut self, parts: &mut [&mut [u32]]) -> Result<u32> {
        self.expect(parts.iter().map(|part| part.len() as u64).sum())?;
        for words in parts.iter_mut().flat_map(|part| part.chunks_mut(WORDS_AT_ONCE)) {
            self.input.read_exact(bytemuck::cast_slice_mut(words)).map_err(|cause| self.damaged(&cause))?;
            self.checksum.update(bytemuck::cast_slice(words));
            words.iter_mut().for_each(|word| *word = u32::from_le(*word));
        }
        let (mut stored, found) = ([0; 4], self.checksum.clone().finalize());
        self.input.read_exact(&mut stored).map_err(|cause| self.damaged(&cause))?;
        if stored == found.to_le_bytes() { Ok(found) } else { Err(self.damaged(&"its checksum is wrong")) }
    }
}
