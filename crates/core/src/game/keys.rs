//! Rule sets as named keys: in rules files, settings and records.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value as Json};

use super::{AgainOn, Home, NumberSet, Options, Overshoot, OwnSquare, PRESETS, Pair, Rules, Safe};
use crate::formats::{RULES_FILE, v1};
use crate::input::{Document, Entry, Value, excerpt, find_name};
use crate::{Result, refuse};

/// A type that a key can have.
trait Setting: Sized {
    fn read(value: &Value) -> Result<Self>;
    fn written(self) -> Json;
}

impl Setting for bool {
    fn read(value: &Value) -> Result<Self> {
        value.flag()
    }
    fn written(self) -> Json {
        self.into()
    }
}

impl Setting for NumberSet {
    fn read(value: &Value) -> Result<Self> {
        let numbers = value.items().iter().map(|item| Ok(item.whole(0, 16)? as u8));
        Ok(Self::of(&numbers.collect::<Result<Vec<_>>>()?))
    }
    fn written(self) -> Json {
        self.iter().collect()
    }
}

impl Setting for AgainOn {
    fn read(value: &Value) -> Result<Self> {
        let mut earns = [false; 3];
        for item in value.items() {
            earns[find_name("event", item.text()?, &[("six", 0), ("capture", 1), ("finish", 2)])?] = true;
        }
        let [six, capture, finish] = earns;
        Ok(Self { six, capture, finish })
    }
    fn written(self) -> Json {
        let events = [("six", self.six), ("capture", self.capture), ("finish", self.finish)];
        events.iter().filter(|(_, earns)| *earns).map(|(name, _)| *name).collect()
    }
}

/// Makes an enum a [`Setting`]. A variant's first name is the one written.
macro_rules! named_setting {
    ($kind:ident: $($name:literal => $variant:ident),*) => {
        impl Setting for $kind {
            fn read(value: &Value) -> Result<Self> {
                Ok(find_name("choice", value.text()?, &[$(($name, Self::$variant)),*])?)
            }
            fn written(self) -> Json {
                let names = [$(($name, Self::$variant)),*];
                names.iter().find(|(_, variant)| *variant == self).map(|(name, _)| *name).into()
            }
        }
    };
}
named_setting!(Home: "centre" => Centre, "center" => Centre, "slots" => Slots);
named_setting!(OwnSquare: "forbid" => Forbid, "stack" => Stack, "shunt" => Shunt);
named_setting!(Pair: "captured" => Captured, "share" => Share, "repel" => Repel, "block" => Block);
named_setting!(Safe: "share" => Share, "repel" => Repel);
named_setting!(Overshoot: "forbid" => Forbid, "bounce" => Bounce);

/// How to set and get one field of [`Options`].
#[derive(Clone, Copy)]
pub struct Key {
    pub set: fn(&mut Options, &Value) -> Result<()>,
    pub get: fn(&Options) -> Json,
}

macro_rules! key {
    ($field:ident) => {
        key!($field, Setting::read, Setting::written)
    };
    ($field:ident in $least:literal..=$most:literal) => {
        key!($field, |value: &Value| value.whole($least, $most).map(|n| n as _), Json::from)
    };
    ($field:ident, $read:expr, $write:expr) => {
        (
            stringify!($field),
            Key {
                set: |options, value| $read(value).map(|read| options.$field = read),
                get: |options| $write(options.$field),
            },
        )
    };
}

/// A new key goes last, and its value in [`Options::CLASSIC`] must leave every game as it was.
pub const KEYS: &[(&str, Key)] = &[
    key!(track in 28..=68),
    key!(home),
    key!(pieces in 1..=4),
    ("start_out", Key { set: set_start_out, get: |options| options.pieces_out().into() }),
    key!(enter_on),
    key!(enter_on_one),
    key!(enter_captures),
    key!(must_enter),
    key!(must_capture),
    key!(tries in 1..=10),
    key!(again_on),
    key!(third_six_lost),
    key!(own_square),
    key!(pair),
    key!(safe_squares),
    key!(safe_start),
    key!(safe),
    key!(stars),
    key!(overshoot),
    key!(jump_in_home),
    key!(teams),
    key!(win_with in 0..=8),
    key!(block_owner),
    key!(turns in 0..=10_000),
    key!(finish_bonus in 0..=1_000),
];

fn set_start_out(options: &mut Options, value: &Value) -> Result<()> {
    let count = value.flag().map(u8::from).or_else(|_| value.whole(0, 4).map(|count| count as u8))?;
    options.set_pieces_out(count);
    Ok(())
}

fn apply(options: &mut Options, entry: &Entry) -> Result<()> {
    let key = entry.key_among("rule", KEYS)?;
    entry.read(|value| (key.set)(options, value))
}

fn preset_options(name: &str) -> Result<Options> {
    let presets: Vec<_> = PRESETS.iter().map(|preset| (preset.name, preset.options)).collect();
    Ok(find_name("preset", name, &presets)?)
}

pub fn parse_options(text: &str, source: &str) -> Result<Options> {
    let mut document = Document::parse(text, source, RULES_FILE.latest())?;
    let mut options = match document.take("base") {
        Some(base) => base.read(|value| preset_options(value.text()?))?,
        None if document.entries.is_empty() => {
            refuse!("{source} sets no rules; begin it with base = \"classic\"")
        }
        None => Options::CLASSIC,
    };
    for entry in &document.entries {
        apply(&mut options, entry)?;
    }
    Ok(options)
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

pub fn apply_settings(options: &mut Options, settings: &[impl AsRef<str>]) -> Result<()> {
    settings.iter().try_for_each(|setting| apply(options, &parse_setting(setting.as_ref())?))
}

/// What is stored of a rule set: the keys of version 1, and later ones only where they are used.
pub fn stored_keys(options: &Options) -> Vec<(&'static str, Json)> {
    let is_stored = |(name, key): &&(&str, Key)| {
        v1::RULE_KEYS.contains(name) || (key.get)(options) != (key.get)(&Options::CLASSIC)
    };
    KEYS.iter().filter(is_stored).map(|(name, key)| (*name, (key.get)(options))).collect()
}

impl Rules {
    /// The names of the keys.
    #[doc(hidden)]
    pub fn keys() -> impl Iterator<Item = &'static str> {
        KEYS.iter().map(|(name, _)| *name)
    }

    /// A key's value as a record holds it, whatever the other keys may be.
    #[doc(hidden)]
    pub fn read_value(key: &str, typed: &str) -> Result<Json> {
        let key = find_name("rule", key, KEYS)?;
        let mut options = Options::CLASSIC;
        (key.set)(&mut options, &Value::from_bare(typed))?;
        Ok((key.get)(&options))
    }

    /// One of the [`PRESETS`], by name.
    pub fn preset(name: &str) -> Result<Self> {
        Self::new(preset_options(name)?)
    }

    /// These rules, changed by `settings` of the form `KEY=VALUE`.
    pub fn with_settings(&self, settings: &[impl AsRef<str>]) -> Result<Self> {
        let mut options = self.options;
        apply_settings(&mut options, settings)?;
        Self::new(options)
    }

    /// Reads the text of a rules file.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::new(parse_options(text, "rules")?)
    }

    /// The text of a rules file that spells out the keys: those of version 1, and later ones that are used.
    pub fn to_toml(&self) -> String {
        let lines = stored_keys(&self.options).into_iter().map(|(name, value)| format!("{name} = {value}\n"));
        format!("version = {}\n{}", RULES_FILE.version_for(self), lines.collect::<String>())
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(stored_keys(&self.options))
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut options = Options::CLASSIC;
        for (key, value) in Map::deserialize(deserializer)? {
            let entry = Entry { key, value: Value::from_bare(&value.to_string()), place: "rules".into() };
            apply(&mut options, &entry).map_err(D::Error::custom)?;
        }
        Self::new(options).map_err(D::Error::custom)
    }
}
