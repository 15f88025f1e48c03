//! The versions of a JSON document, and the way from each of them to today's types.
//!
//! Everything is read from text, never from a [`Json`], so that serde compiles one reader for each type. The generic
//! functions are not inlined, so that the program shares the library's copies of them.

use serde::de::DeserializeOwned;
use serde_json::{Result, Value as Json};

/// One version of a document.
#[derive(Clone, Copy)]
pub struct Version {
    /// Refuses text that is not of this version: see [`Version::of`].
    pub check: fn(&str) -> Result<()>,
    /// The migration, which turns a document of the version before into one of this. `None` if it already is one.
    pub upgrade: Option<fn(&mut Json)>,
}

impl Version {
    /// A version that today's types read as it is. Its frozen types are in `tests/suite/frozen`.
    pub const LIVE: Self = Self { check: |_| Ok(()), upgrade: None };

    /// A version that must fit the types `Frozen`.
    pub const fn of<Frozen: DeserializeOwned>() -> Self {
        Self { check: fits::<Frozen>, upgrade: None }
    }
}

#[inline(never)]
fn fits<Frozen: DeserializeOwned>(text: &str) -> Result<()> {
    serde_json::from_str::<Frozen>(text).map(drop)
}

/// Every version of a document, from 1 on. All are read, and only the latest is written.
#[derive(Clone, Copy)]
pub struct History<'a>(pub &'a [Version]);

impl History<'_> {
    pub const fn latest(self) -> u32 {
        self.0.len() as u32
    }

    /// Reads a document of a version from 1 to the latest.
    #[inline(never)]
    pub fn read<Live: DeserializeOwned>(self, version: u32, text: &str) -> Result<Live> {
        serde_json::from_str(self.upgraded(version, text)?.as_deref().unwrap_or(text))
    }

    /// The text in the latest version, if that takes any migration.
    fn upgraded(self, version: u32, text: &str) -> Result<Option<String>> {
        (self.0[version as usize - 1].check)(text)?;
        let upgrades: Vec<_> = self.0[version as usize..].iter().filter_map(|later| later.upgrade).collect();
        if upgrades.is_empty() {
            return Ok(None);
        }
        let mut document = serde_json::from_str(text)?;
        upgrades.iter().for_each(|upgrade| upgrade(&mut document));
        Ok(Some(document.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Deserialize)]
    struct Old {
        #[serde(rename = "games")]
        _games: u8,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    struct Grown {
        games: u32,
        teams: bool,
    }

    const HISTORY: History = History(&[
        Version::of::<Old>(),
        Version { upgrade: Some(|old| old["teams"] = false.into()), ..Version::LIVE },
    ]);

    #[test]
    fn an_old_document_is_migrated_and_a_new_one_is_not() {
        let read = |version| HISTORY.read::<Grown>(version, r#"{"games": 3, "teams": true}"#).unwrap();
        assert_eq!(read(1), Grown { games: 3, teams: false });
        assert_eq!(read(2), Grown { games: 3, teams: true });
    }

    #[test]
    fn a_document_must_fit_the_types_of_its_own_version() {
        let read = |version| HISTORY.read::<Grown>(version, r#"{"games": 300, "teams": true}"#);
        assert!(read(1).is_err() && read(2).is_ok());
    }
}
