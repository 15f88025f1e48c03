//! The record of a piece of work: JSON that holds all that is needed to repeat it.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::dice::DICE_VERSION;
use crate::error::{Error, Result, refuse};
use crate::input::{excerpt, read_text};
use crate::player::Player;
use crate::run::{Run, Work};
use crate::solve::Solution;
use crate::strategy::BOT_TIMEOUT;
use crate::study::{Comparison, Grading, Luck, Tournament, Tuning};

/// The version of the record format.
pub const RECORD_VERSION: u32 = 1;

const FORMAT: &str = "ludolab-record";

/// Many times the record of the largest tournament.
const MAX_BYTES: u64 = 256 << 20;

/// Work that can be stored in a record.
pub trait Recorded: Serialize + DeserializeOwned {
    /// The record's `kind`.
    const KIND: &'static str;

    /// Makes sure that what was read is whole and consistent.
    fn validate(&self) -> Result<()>;

    /// The text of its record.
    fn to_record(&self) -> Result<String> {
        let record = Envelope {
            format: FORMAT.into(),
            version: RECORD_VERSION,
            dice_version: DICE_VERSION,
            program: concat!("ludolab ", env!("CARGO_PKG_VERSION")).into(),
            kind: Self::KIND.into(),
            work: self,
        };
        to_json(&record)
    }
}

macro_rules! recorded {
    ($($work:ident => $kind:literal),*) => {
        $(impl Recorded for $work {
            const KIND: &'static str = $kind;

            fn validate(&self) -> Result<()> {
                self.check()
            }
        })*

        /// The contents of a record of any kind.
        #[derive(Debug)]
        #[non_exhaustive]
        #[expect(clippy::large_enum_variant, reason = "only a few exist at once")]
        pub enum Stored {
            $(#[doc = concat!("From `ludo ", $kind, "`.")] $work($work),)*
        }

        impl Record {
            /// The work, of whichever kind, checked for consistency.
            pub fn contents(&self) -> Result<Stored> {
                match self.kind() {
                    $($kind => self.open().map(Stored::$work),)*
                    kind => refuse!("{} is of an unknown kind, `{}`; upgrade ludolab", self.source, excerpt(kind)),
                }
            }
        }
    };
}
recorded!(
    Run => "run", Comparison => "compare", Tournament => "tournament", Tuning => "tune", Grading => "grade",
    Luck => "luck", Solution => "solve"
);

impl Stored {
    /// Lets the outside bots that it names be started. Only the user should decide that.
    pub fn allow_commands(&mut self) -> Result<()> {
        self.players_mut().iter_mut().try_for_each(|player| player.allow_command(BOT_TIMEOUT))
    }

    fn players_mut(&mut self) -> &mut [Player] {
        match self {
            Self::Run(work) => work.players_mut(),
            Self::Comparison(work) => work.players_mut(),
            Self::Tournament(work) => work.players_mut(),
            Self::Tuning(work) => work.players_mut(),
            Self::Grading(work) => work.players_mut(),
            Self::Luck(work) => work.players_mut(),
            Self::Solution(_) => &mut [],
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: String,
    version: u32,
    dice_version: u32,
    program: String,
    kind: String,
    work: T,
}

/// A record that has been read, and whose kind can be asked before it is opened.
#[derive(Debug)]
pub struct Record {
    text: String,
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
                version: Some(RECORD_VERSION),
                dice_version: Some(DICE_VERSION),
                kind: Some(kind),
                ..
            } => Ok(Self { text, kind, source: source.to_owned() }),
            Header { version: Some(version), dice_version: Some(dice), kind: Some(_), .. } => refuse!(
                "{source} has format version {version} and dice version {dice}, but this program reads \
                 {RECORD_VERSION} and {DICE_VERSION}; upgrade ludolab"
            ),
            _ => Err(damaged(source, &"its version or kind is missing")),
        }
    }

    /// What sort of work it records.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The work, checked for consistency.
    pub fn open<T: Recorded>(&self) -> Result<T> {
        if self.kind != T::KIND {
            refuse!(
                "{} is the record of `ludo {}`, but one of `ludo {}` is needed here",
                self.source,
                excerpt(&self.kind),
                T::KIND
            );
        }
        let record: Envelope<T> =
            serde_json::from_str(&self.text).map_err(|cause| damaged(&self.source, &cause))?;
        record.work.validate().map_err(|cause| damaged(&self.source, &cause))?;
        Ok(record.work)
    }
}

fn damaged(source: &str, cause: &dyn std::fmt::Display) -> Error {
    Error::Input(format!(
        "{source} is damaged or cut short ({cause}); use a whole copy, or run it again with the same seed"
    ))
}

/// Indented JSON with a final newline, in which a list of numbers stays on one line.
pub fn to_json(value: &impl Serialize) -> Result<String> {
    let value =
        serde_json::to_value(value).map_err(|cause| Error::Failed(format!("cannot write JSON: {cause}")))?;
    let mut text = String::new();
    indent(&value, 1, &mut text);
    Ok(text + "\n")
}

fn indent(value: &Json, depth: usize, text: &mut String) {
    let (brackets, members): (_, Vec<_>) = match value {
        Json::Object(fields) if !fields.is_empty() => (
            ['{', '}'],
            fields.iter().map(|(key, field)| (format!("{}: ", Json::from(&**key)), field)).collect(),
        ),
        Json::Array(items) if items.iter().any(Json::is_object) => {
            (['[', ']'], items.iter().map(|item| (String::new(), item)).collect())
        }
        _ => return text.push_str(&value.to_string()),
    };
    text.push(brackets[0]);
    for (index, (label, member)) in members.iter().enumerate() {
        *text += &format!("{}\n{}{label}", if index > 0 { "," } else { "" }, "  ".repeat(depth));
        indent(member, depth + 1, text);
    }
    *text += &format!("\n{}{}", "  ".repeat(depth - 1), brackets[1]);
}
