//! The record of a piece of work: JSON that holds all that is needed to repeat it.

use std::path::Path;

use ludolab_core::dice::DICE_VERSION;
use ludolab_core::formats::History;
use ludolab_core::input::read_text;
use ludolab_core::{Error, Result, refuse};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::histories;
use super::json::{to_json, to_long_json};

/// The version of the record format that is written. Every earlier one is read too.
const RECORD_VERSION: u32 = histories::RECORD_VERSIONS as u32;

const FORMAT: &str = "ludolab-record";

/// Many times the record of the largest tournament.
const MAX_BYTES: u64 = 256 << 20;

/// The text of the record of `work`. `seed` is that of its games, if it plays any.
pub fn to_record(kind: &'static str, seed: Option<u64>, work: &impl Serialize) -> Result<String> {
    let work = serde_json::to_value(work)
        .map_err(|cause| Error::Failed(format!("cannot write the record: {cause}")))?;
    to_json(&enveloped(kind, seed, work))
}

/// The same, for work that is too large to be held twice in memory.
pub fn to_long_record(kind: &'static str, seed: Option<u64>, work: &impl Serialize) -> Result<String> {
    to_long_json(&enveloped(kind, seed, work))
}

#[derive(Serialize)]
struct Envelope<T> {
    format: &'static str,
    version: u32,
    dice_version: u32,
    program: &'static str,
    kind: &'static str,
    /// R, JavaScript and `jq` change numbers above 2⁵³.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed_text: Option<String>,
    work: T,
}

fn enveloped<T>(kind: &'static str, seed: Option<u64>, work: T) -> Envelope<T> {
    Envelope {
        format: FORMAT,
        version: RECORD_VERSION,
        dice_version: DICE_VERSION,
        program: concat!("ludolab ", env!("CARGO_PKG_VERSION")),
        kind,
        seed_text: seed.map(|seed| seed.to_string()),
        work,
    }
}

#[derive(Deserialize)]
struct Holder<T> {
    work: T,
}

/// A record that has been read, and whose kind can be asked before it is opened.
#[derive(Debug)]
pub struct Record {
    text: String,
    version: u32,
    kind: String,
    source: String,
}

impl Record {
    /// Reads a record. Nothing that it names is started or opened.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(read_text(path, MAX_BYTES)?, &path.display().to_string())
    }

    /// Takes the text of a record. `source` names it in errors.
    pub fn parse(text: String, source: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<String>,
            version: Option<u32>,
            dice_version: Option<u32>,
            kind: Option<String>,
        }
        let header = match serde_json::from_str::<Header>(&text) {
            Err(cause) if text.is_empty() || text.contains(FORMAT) || cause.is_eof() => {
                return Err(damaged(source, &cause));
            }
            Ok(header) if header.format.as_deref() == Some(FORMAT) => header,
            _ => refuse!(
                "{source} is not a ludolab record; give the .json file that was written beside the CSV"
            ),
        };
        match header {
            Header {
                version: Some(version @ 1..=RECORD_VERSION),
                dice_version: Some(1..=DICE_VERSION),
                kind: Some(kind),
                ..
            } => Ok(Self { text, version, kind, source: source.to_owned() }),
            Header { version: Some(version), dice_version: Some(dice), kind: Some(_), .. } => refuse!(
                "{source} has format version {version} and dice version {dice}, but this program reads \
                 {RECORD_VERSION} and {DICE_VERSION}; upgrade ludolab"
            ),
            _ => Err(damaged(source, &"its version or kind is missing")),
        }
    }

    /// Whether the start of a file is like that of a record.
    pub(crate) fn seems_to_begin(start: &[u8]) -> bool {
        ludolab_core::input::decode(start).contains(FORMAT)
    }

    /// What sort of work it records.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// What errors call it.
    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    /// The work, as the type that records of its kind hold. `check` makes sure that it is whole and consistent.
    #[inline(never)]
    pub(crate) fn work<T: DeserializeOwned>(&self, check: fn(&T) -> Result<()>) -> Result<T> {
        let read = match histories::record(&self.kind) {
            Some(versions) => History(&versions).read(self.version, &self.text),
            None => serde_json::from_str(&self.text),
        };
        let record: Holder<T> = read.map_err(|cause| damaged(&self.source, &cause))?;
        check(&record.work).map_err(|cause| damaged(&self.source, &cause))?;
        Ok(record.work)
    }
}

fn damaged(source: &str, cause: &dyn std::fmt::Display) -> Error {
    Error::Input(format!(
        "{source} is damaged or cut short ({cause}); use a whole copy, or run it again with the same seed"
    ))
}
