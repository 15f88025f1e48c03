//! The versions of a JSON document, and the way between them and today's types.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Result, Value as Json};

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

/// Every version of a document, from 1 on. All are read, and only the latest is written.
#[derive(Clone, Copy)]
pub struct History<'a>(pub &'a [Version]);

impl History<'_> {
    pub const fn latest(self) -> u32 {
        self.0.len() as u32
    }

    /// Reads a document of a version from 1 to the latest.
    pub fn read<Live: DeserializeOwned>(self, version: u32, text: &str) -> Result<Live> {
        let mut document = (self.0[version as usize - 1].read)(text)?;
        self.0[version as usize..].iter().for_each(|later| (later.upgrade)(&mut document));
        serde_json::from_value(document)
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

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
    fn an_old_document_is_migrated_and_a_new_one_is_not() {
        let read =
            |version| History(&[FIRST, SECOND]).read::<Grown>(version, r#"{"games": 3, "teams": true}"#);
        assert_eq!(read(1).unwrap(), Grown { games: 3, teams: false });
        assert_eq!(read(2).unwrap(), Grown { games: 3, teams: true });
    }
}
