//! Rule sets as they are written: in rules files, settings and records.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value as Json};

use super::keys::{Draft, Key};
use super::{PRESETS, Relative, Rules};
use crate::formats::{RULES_FILE, v1};
use crate::input::{Document, Entry, Value, excerpt, find_name};
use crate::{Result, refuse};

/// Ludo's presets, and then its relatives.
pub fn named_drafts() -> Vec<(&'static str, Draft)> {
    let of_ludo = PRESETS.iter().map(|preset| (preset.name, Draft::of_ludo(preset.options)));
    of_ludo
        .chain(Relative::ALL.iter().map(|&relative| (relative.name(), Draft::of_relative(relative))))
        .collect()
}

fn parse_setting(setting: &str) -> Result<Entry> {
    let place = format!("setting {}", excerpt(setting));
    match setting.split_once('=') {
        Some((key, value)) if !value.trim().is_empty() => {
            Ok(Entry { key: key.to_owned(), value: Value::from_bare(value), place })
        }
        _ => refuse!("{place}: write KEY=VALUE, as in pieces=2 or stars=[]"),
    }
}

/// The keys of every game. A name may come more than once.
fn all_keys() -> impl Iterator<Item = (&'static str, Key)> {
    let drafts = Relative::ALL.iter().map(|&relative| Draft::of_relative(relative));
    [Draft::CLASSIC].into_iter().chain(drafts).flat_map(|draft| draft.keys()).copied()
}

impl Draft {
    fn named(name: &str) -> Result<Self> {
        Ok(find_name("preset", name, &named_drafts())?)
    }

    fn apply(&mut self, entry: &Entry) -> Result<()> {
        let key = entry.key_among("rule", self.keys())?;
        entry.read(|value| (key.set)(self, value))
    }

    pub(super) fn parse(text: &str, source: &str) -> Result<Self> {
        let mut document = Document::parse(text, source, RULES_FILE.latest())?;
        let mut draft = match document.take("base") {
            Some(base) => base.read(|value| Self::named(value.text()?))?,
            None if document.entries.is_empty() => {
                refuse!("{source} sets no rules; begin it with base = \"classic\"")
            }
            None => Self::CLASSIC,
        };
        document.entries.iter().try_for_each(|entry| draft.apply(entry))?;
        Ok(draft)
    }

    pub(super) fn with_settings(mut self, settings: &[impl AsRef<str>]) -> Result<Self> {
        settings.iter().try_for_each(|setting| self.apply(&parse_setting(setting.as_ref())?))?;
        Ok(self)
    }

    pub(super) fn checked(self) -> Result<Rules> {
        Ok(self.relative.into_iter().fold(Rules::new(self.options)?, Rules::of_relative))
    }
}

impl Rules {
    pub(super) fn draft(&self) -> Draft {
        Draft { options: self.options, relative: self.relative }
    }

    /// What is stored of Ludo is the keys of version 1, and later ones only where they are used.
    pub(super) fn stored_keys(&self) -> Vec<(&'static str, Json)> {
        let draft = self.draft();
        let is_stored = |(name, key): &&(&str, Key)| {
            draft.relative.is_some()
                || v1::RULE_KEYS.contains(name)
                || (key.get)(&draft) != (key.get)(&Draft::CLASSIC)
        };
        draft.keys().iter().filter(is_stored).map(|(name, key)| (*name, (key.get)(&draft))).collect()
    }

    /// The names of the keys of every game.
    #[doc(hidden)]
    pub fn keys() -> impl Iterator<Item = &'static str> {
        all_keys().map(|(name, _)| name)
    }

    /// A key's value as a record holds it, whatever the game and the other keys may be.
    #[doc(hidden)]
    pub fn read_value(key: &str, typed: &str) -> Result<Json> {
        let key = find_name("rule", key, &all_keys().collect::<Vec<_>>())?;
        let mut draft = Draft::CLASSIC;
        (key.set)(&mut draft, &Value::from_bare(typed))?;
        Ok((key.get)(&draft))
    }

    /// One of the [`PRESETS`], or a [`Relative`], by name.
    pub fn preset(name: &str) -> Result<Self> {
        Draft::named(name)?.checked()
    }

    /// These rules, changed by `settings` of the form `KEY=VALUE`.
    pub fn with_settings(&self, settings: &[impl AsRef<str>]) -> Result<Self> {
        self.draft().with_settings(settings)?.checked()
    }

    /// Reads the text of a rules file.
    pub fn from_toml(text: &str) -> Result<Self> {
        Draft::parse(text, "rules")?.checked()
    }

    /// The text of a rules file that spells out the keys. Of Ludo's later keys, it has those that are used.
    pub fn to_toml(&self) -> String {
        let base = self.relative.map(|relative| ("base", relative.name().into()));
        let lines =
            base.into_iter().chain(self.stored_keys()).map(|(name, value)| format!("{name} = {value}\n"));
        format!("version = {}\n{}", RULES_FILE.latest(), lines.collect::<String>())
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = self.relative.map(|relative| ("game", relative.name().into()));
        serializer.collect_map(game.into_iter().chain(self.stored_keys()).collect::<Vec<_>>())
    }
}

fn read_stored(mut keys: Map<String, Json>) -> Result<Rules> {
    let game = keys.shift_remove("game");
    let mut draft =
        game.map_or(Ok(Draft::CLASSIC), |name| Draft::named(name.as_str().unwrap_or_default()))?;
    for (key, value) in keys {
        draft.apply(&Entry { key, value: Value::from_bare(&value.to_string()), place: "rules".into() })?;
    }
    draft.checked()
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_stored(Map::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
