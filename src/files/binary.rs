//! The binary formats, in files.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use ludolab_core::Result;
use ludolab_core::formats::{BinaryFormat, Body};
use ludolab_core::input::unreadable;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::atomic::AtomicFile;

pub trait BinaryFile {
    /// Whether a file says that it is of this kind, in any version.
    fn claims(self, path: &Path) -> bool;

    /// Reads a file's header, and leaves its words for [`Body::read`].
    fn open<H: DeserializeOwned>(self, path: &Path) -> Result<(H, Body<'static>)>;

    fn save(self, path: &Path, header: &impl Serialize, parts: &[&[u32]]) -> Result<()>;
}

impl BinaryFile for BinaryFormat {
    fn claims(self, path: &Path) -> bool {
        let mut start = vec![0; self.prefix().len()];
        // Looking into a pipe would use up its bytes.
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == self.prefix().as_bytes()
    }

    fn open<H: DeserializeOwned>(self, path: &Path) -> Result<(H, Body<'static>)> {
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (length, file) = opened.map_err(|cause| unreadable(path, &cause))?;
        Ok(self.begin(BufReader::new(file), length, &path.display().to_string())?)
    }

    fn save(self, path: &Path, header: &impl Serialize, parts: &[&[u32]]) -> Result<()> {
        AtomicFile::save_with(path, |file| self.write(file, header, parts))
    }
}
