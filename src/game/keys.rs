//! Rule sets as named keys: in rules files, `--set` and records.

use std::fmt;
use std::path::Path;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value as Json};

use super::{AgainOn, Home, NumberSet, Options, Overshoot, OwnSquare, PRESETS, Pair, Rules, Safe};
use crate::error::{Result, refuse};
use crate::input::{
    Document, Entry, MAX_SETTINGS_BYTES, Value, excerpt, find_name, nearest_hint, read_text, same_name,
};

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
                find_name("choice", value.text()?, &[$(($name, Self::$variant)),*])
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
struct Key {
    set: fn(&mut Options, &Value) -> Result<()>,
    get: fn(&Options) -> Json,
}

macro_rules! key {
    ($field:ident) => {
        key!($field, Setting::read, Setting::written)
    };
    ($field:ident in $least:literal..=$most:literal) => {
        key!($field, |value: &Value| value.whole($least, $most).map(|n| n as u8), Json::from)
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

const KEYS: [(&str, Key); 20] = [
    key!(track in 28..=68),
    key!(home),
    key!(pieces in 1..=4),
    key!(start_out, read_start_out, |out| Json::from(u8::from(out))),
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
];

fn read_start_out(value: &Value) -> Result<bool> {
    value.flag().or_else(|_| Ok(value.whole(0, 1)? == 1))
}

fn apply(options: &mut Options, entry: &Entry) -> Result<()> {
    let key = entry.key_among("rule", &KEYS)?;
    entry.read(|value| (key.set)(options, value))
}

fn parse_options(text: &str, source: &str) -> Result<Options> {
    let mut document = Document::parse(text, source)?;
    let presets: Vec<_> = PRESETS.iter().map(|preset| (preset.name, preset.options)).collect();
    let mut options = match document.take("base") {
        Some(base) => base.read(|value| find_name("preset", value.text()?, &presets))?,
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

impl Rules {
    /// A preset or a rules file, changed by `settings` of the form `KEY=VALUE`.
    pub fn load(preset_or_path: &str, settings: &[impl AsRef<str>]) -> Result<Self> {
        let path = Path::new(preset_or_path);
        let preset = PRESETS.iter().find(|preset| same_name(preset.name, preset_or_path));
        let mut options = match preset {
            Some(preset) => preset.options,
            None if path.exists() => parse_options(&read_text(path, MAX_SETTINGS_BYTES)?, preset_or_path)?,
            None => {
                let names: Vec<&str> = PRESETS.iter().map(|preset| preset.name).collect();
                refuse!(
                    "no preset or rules file is called `{}`; {}the presets are: {}",
                    excerpt(preset_or_path),
                    nearest_hint(preset_or_path, &names),
                    names.join(", ")
                )
            }
        };
        for setting in settings {
            apply(&mut options, &parse_setting(setting.as_ref())?)?;
        }
        Self::new(options).map_err(|error| error.at(format!("rules {preset_or_path}")))
    }

    /// Reads the text of a rules file.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::new(parse_options(text, "rules")?)
    }

    /// The text of a rules file that spells out every key.
    pub fn to_toml(&self) -> String {
        let keys = KEYS.iter().map(|(name, key)| format!("{name} = {}\n", (key.get)(&self.options)));
        keys.fold("version = 1\n".to_owned(), |text, line| text + &line)
    }

    /// The flags that ask the program for these rules.
    pub(crate) fn as_flags(&self) -> String {
        let (preset, changes) = self.as_preset();
        let settings = changes.iter().map(|change| format!(" --set {}", crate::quoted(change)));
        format!("--rules {preset}{}", settings.collect::<String>())
    }

    /// The settings that turn `base` into these rules.
    pub(crate) fn changes_from(&self, base: &Options) -> Vec<String> {
        KEYS.iter()
            .filter(|(_, key)| (key.get)(base) != (key.get)(&self.options))
            .map(|(name, key)| format!("{name}={}", (key.get)(&self.options)).replace('"', ""))
            .collect()
    }

    /// The nearest preset, and the settings that turn it into these rules.
    pub fn as_preset(&self) -> (&'static str, Vec<String>) {
        let candidates = PRESETS.iter().map(|preset| (preset.name, self.changes_from(&preset.options)));
        candidates.min_by_key(|(_, changes)| changes.len()).unwrap_or_default()
    }
}

/// Shows the nearest preset and what differs, as in `madn pieces=2`.
impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (preset, changes) = self.as_preset();
        out.write_str(preset)?;
        changes.iter().try_for_each(|change| write!(out, " {change}"))
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(KEYS.iter().map(|(name, key)| (name, (key.get)(&self.options))))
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
