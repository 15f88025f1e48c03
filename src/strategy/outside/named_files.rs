//! The files that a bot's command names, by which an edit of it is noticed.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::files::has_extension;

const SCRIPTS: [&str; 14] =
    ["py", "js", "mjs", "cjs", "ts", "rb", "pl", "sh", "lua", "r", "jl", "php", "jar", "java"];

/// The words that may be paths: each, and the value in one such as `model=big.bin`.
pub fn paths_in(words: &[String]) -> impl Iterator<Item = &str> {
    words.iter().flat_map(|word| [word.as_str()].into_iter().chain(word.split_once('=').map(|pair| pair.1)))
}

/// A checksum for each, by the word that names it.
///
/// A file that changes while the bot runs is its own output, and is not stored, unless it is a program or a script.
#[derive(Clone, Debug, Default)]
pub struct NamedFiles(BTreeMap<String, NamedFile>);

#[derive(Clone, Debug)]
struct NamedFile {
    checksum: u32,
    /// `None` if the checksum is from a record.
    seen: Option<Seen>,
}

#[derive(Clone, Debug)]
struct Seen {
    path: PathBuf,
    stamp: Option<(u64, SystemTime)>,
    is_code: bool,
}

impl Seen {
    fn is_touched(&self) -> bool {
        stamp_of(&self.path) != self.stamp
    }
}

fn stamp_of(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn checksum_of(path: &Path) -> io::Result<u32> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hasher.finalize())
}

impl NamedFiles {
    pub fn now(words: &[String]) -> Self {
        let look = |word: &str| {
            let path = std::path::absolute(word).ok();
            let path = path.filter(|path| path.is_file() && !has_extension(path, "log"))?;
            let is_code = word == words[0] || SCRIPTS.iter().any(|script| has_extension(&path, script));
            let stamp = stamp_of(&path);
            let checksum = checksum_of(&path).ok()?;
            Some((word.to_owned(), NamedFile { checksum, seen: Some(Seen { path, stamp, is_code }) }))
        };
        Self(paths_in(words).filter_map(look).collect())
    }

    /// Only the programs and scripts.
    pub fn only_code(mut self) -> Self {
        self.0.retain(|_, file| file.seen.as_ref().is_some_and(|seen| seen.is_code));
        self
    }

    fn without_output(&self) -> BTreeMap<&str, u32> {
        let is_output = |file: &NamedFile| file.seen.iter().any(|seen| !seen.is_code && seen.is_touched());
        let others = self.0.iter().filter(|(_, file)| !is_output(file));
        others.map(|(word, file)| (word.as_str(), file.checksum)).collect()
    }

    /// A file that both have, with other contents.
    pub fn difference(&self, other: &Self) -> Option<&str> {
        let theirs = other.without_output();
        let differs = |(word, own): &(&str, u32)| theirs.get(word).is_some_and(|checksum| checksum != own);
        self.without_output().into_iter().find(differs).map(|(word, _)| word)
    }

    /// A program or script that is no longer as it was seen.
    pub fn edited_code(&self) -> Option<&str> {
        let is_edited = |NamedFile { checksum, seen }: &NamedFile| {
            let touched = seen.as_ref().filter(|seen| seen.is_code && seen.is_touched());
            touched.is_some_and(|seen| checksum_of(&seen.path).ok() != Some(*checksum))
        };
        self.0.iter().find(|(_, file)| is_edited(file)).map(|(word, _)| word.as_str())
    }
}

impl Serialize for NamedFiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.without_output().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for NamedFiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = BTreeMap::<String, u32>::deserialize(deserializer)?;
        let files = stored.into_iter().map(|(word, checksum)| (word, NamedFile { checksum, seen: None }));
        Ok(Self(files.collect()))
    }
}
