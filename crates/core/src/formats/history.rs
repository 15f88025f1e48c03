//! The versions of a JSON document, and the way between them and today's types.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde::ser::Error as _;
use serde_json::{Error, Result, Value as Json};

/// One version of a document.
#[derive(Clone, Copy)]
pub struct Version {
    /// Reads text as this version's types: see [`through`].
    pub read: fn(&str) -> Result<Json>,
    /// The migration: it turns a document of the version before into one of this.
    pub upgrade: fn(&mut Json),
}

impl Version {
    /// Whatever today's types write, where that only adds to the version before and leaves out what that had no way
    /// to say. Samples hold it still. Before a stored type changes, its use is replaced with frozen types.
    pub const LIVE: Self = Self::first(through::<Json>);

    pub const fn first(read: fn(&str) -> Result<Json>) -> Self {
        Self { read, upgrade: |_| () }
    }
}

/// As much of a document as the type `Frozen` holds. It fails if the document is not of that shape.
pub fn through<Frozen: Serialize + DeserializeOwned>(text: &str) -> Result<Json> {
    serde_json::to_value(serde_json::from_str::<Frozen>(text)?)
}

/// Every version of a document, from 1 on.
#[derive(Clone, Copy)]
pub struct History<'a>(pub &'a [Version]);

impl History<'_> {
    pub const fn latest(self) -> u32 {
        self.0.len() as u32
    }

    fn upgraded(self, version: u32, mut document: Json) -> Json {
        self.0[version as usize..].iter().for_each(|later| (later.upgrade)(&mut document));
        document
    }

    /// Reads a document of a version from 1 to the latest.
    pub fn read<Live: DeserializeOwned>(self, version: u32, text: &str) -> Result<Live> {
        let stored = (self.0[version as usize - 1].read)(text)?;
        serde_json::from_value(self.upgraded(version, stored))
    }

    /// The version that a hand-edited file with these contents should name.
    pub fn version_for(self, value: &impl Serialize) -> u32 {
        self.write(value).map_or(self.latest(), |(version, _)| version)
    }

    /// The oldest version that loses nothing of `value`, and its document. So whatever a release
    /// could write is written as it was then, and what no version holds is an error, not a silent change.
    pub fn write(self, value: &impl Serialize) -> Result<(u32, Json)> {
        let whole = serde_json::to_value(value)?;
        let text = whole.to_string();
        let documents =
            (1..).zip(self.0).filter_map(|(number, version)| Some((number, (version.read)(&text).ok()?)));
        let mut lossless =
            documents.filter(|(number, stored)| self.upgraded(*number, stored.clone()) == whole);
        lossless.next().ok_or_else(|| Error::custom("no version of the format can hold it"))
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Old {
        games: u32,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Grown {
        games: u32,
        teams: bool,
    }

    const FIRST: Version = Version::first(through::<Old>);
    const SECOND: Version = Version { read: through::<Grown>, upgrade: |old| old["teams"] = false.into() };

    #[test]
    fn an_old_document_is_migrated_and_is_written_again_as_it_was() {
        let history = History(&[FIRST, SECOND]);
        let grown: Grown = history.read(1, r#"{"games": 3, "teams": "not of version 1"}"#).unwrap();
        assert_eq!(grown, Grown { games: 3, teams: false });
        assert_eq!(history.write(&grown).unwrap(), (1, json!({ "games": 3 })));
    }

    #[test]
    fn something_new_needs_a_new_version() {
        let grown = Grown { games: 3, teams: true };
        assert!(History(&[FIRST]).write(&grown).is_err());
        assert_eq!(History(&[FIRST, SECOND]).write(&grown).unwrap().0, 2);
    }
}
