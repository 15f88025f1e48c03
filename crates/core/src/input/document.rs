//! TOML settings, read with line numbers and with patience for how people type them.

use toml::de::{DeTable, DeValue};

use super::names::{excerpt, find_name, same_name};
use crate::{Error, Result, refuse};

/// A setting's value.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Section(Vec<Entry>),
}

/// One `key = value`, with where it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: String,
    pub value: Value,
    pub place: String,
}

/// The top-level entries of a settings file, less its `version`.
pub struct Document {
    /// A file that names no version has the latest.
    pub version: u32,
    pub entries: Vec<Entry>,
}

impl Document {
    /// Parses `text`, in a format whose versions go up to `latest`. `source` names it in errors.
    pub fn parse(text: &str, source: &str, latest: u32) -> Result<Self> {
        let text = with_quotes_added(text);
        let table = DeTable::parse(&text).map_err(|error| syntax_error(&text, source, &error))?;
        let mut document = Self { version: latest, entries: entries_of(table.get_ref(), &text, source)? };
        if let Some(version) = document.take("version") {
            document.version = version.read(|value| match value.whole(1, u32::MAX)? {
                known if known <= latest => Ok(known),
                later => refuse!("version {later} is newer than this program; upgrade ludolab"),
            })?;
        }
        Ok(document)
    }

    /// Removes and returns the entry for `key`.
    pub fn take(&mut self, key: &str) -> Option<Entry> {
        let index = self.entries.iter().position(|entry| same_name(&entry.key, key))?;
        Some(self.entries.remove(index))
    }
}

impl Entry {
    /// Reads the value, and names this entry's place and key in any error.
    pub fn read<T>(&self, reader: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        reader(&self.value).map_err(|error| error.at(format!("{}: `{}`", self.place, excerpt(&self.key))))
    }

    /// The entries below this one, which must be a `[section]`.
    pub fn section(&self) -> Result<&[Self]> {
        match &self.value {
            Value::Section(entries) => Ok(entries),
            _ => refuse!(
                "{}: write [{}] on a line of its own, with a `name = value` on each line below",
                self.place,
                self.key.to_lowercase()
            ),
        }
    }

    /// Looks the key up among `choices`.
    pub fn key_among<T: Copy>(&self, what: &'static str, choices: &[(&str, T)]) -> Result<T> {
        find_name(what, &self.key, choices).map_err(|unknown| Error::from(unknown).at(&self.place))
    }
}

/// Splits at each comma or semicolon that is not within brackets.
fn bare_items(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let ends_item = |letter| {
        depth += i64::from(letter == '[') - i64::from(letter == ']');
        depth <= 0 && matches!(letter, ',' | ';')
    };
    text.split(ends_item).collect()
}

impl Value {
    /// Reads a value typed without TOML's quotes: `slots`, `True`, `[six, capture]`, `1,6`, `[[4,14],[20,9]]`.
    pub fn from_bare(text: &str) -> Self {
        Self::bare_within(text, 2)
    }

    /// Lists go no deeper than so many `levels`.
    fn bare_within(text: &str, levels: usize) -> Self {
        let text = text.trim();
        let bracketed = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let items = match (&bare_items(text)[..], bracketed) {
            _ if levels == 0 => return Self::bare_word(text),
            ([_], None) => return Self::bare_word(text),
            ([_], Some(inner)) => bare_items(inner),
            (items, _) => items.to_vec(),
        };
        let items = items.into_iter().filter(|item| !item.trim().is_empty());
        Self::List(items.map(|item| Self::bare_within(item, levels - 1)).collect())
    }

    fn bare_word(text: &str) -> Self {
        let word = text.trim().trim_matches(['"', '\'', '“', '”', '„', '‘', '’']);
        match word.replace('−', "-").parse() {
            Ok(number) => Self::Number(number),
            Err(_) => Self::Text(word.to_owned()),
        }
    }

    pub fn flag(&self) -> Result<bool> {
        let is = |words: [&str; 3]| matches!(self, Self::Text(text) if words.iter().any(|word| same_name(word, text)));
        match self {
            Self::Flag(flag) => Ok(*flag),
            _ if is(["true", "yes", "on"]) || *self == Self::Number(1.0) => Ok(true),
            _ if is(["false", "no", "off"]) || *self == Self::Number(0.0) => Ok(false),
            _ => refuse!("must be true or false, not {self}"),
        }
    }

    pub fn number(&self) -> Result<f64> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Text(text) if let Self::Number(number) = Self::bare_word(text) => Ok(number),
            _ => refuse!("must be one number, with a point for decimals, not {self}"),
        }
    }

    /// A whole number from `least` to `most`; `2.0` is as good as `2`.
    pub fn whole(&self, least: u32, most: u32) -> Result<u32> {
        match self.number() {
            Ok(n) if n.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(&n) => Ok(n as u32),
            _ => refuse!("must be a whole number from {least} to {most}, not {self}"),
        }
    }

    pub fn text(&self) -> Result<&str> {
        match self {
            Self::Text(text) => Ok(text),
            _ => refuse!("must be text in quotes, not {self}"),
        }
    }

    /// The items of a list; a lone value is a list of one.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Flag(flag) => write!(out, "{flag}"),
            Self::Number(number) if number.abs() >= 1e15 => write!(out, "{number:e}"),
            Self::Number(number) => write!(out, "{number}"),
            Self::Text(text) => write!(out, "\"{}\"", excerpt(text)),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(out, "[{}]", items.join(","))
            }
            Self::Section(_) => write!(out, "a [section]"),
        }
    }
}

fn line_of(text: &str, offset: usize) -> usize {
    let before = &text.as_bytes()[..offset.min(text.len())];
    before.iter().filter(|&&byte| byte == b'\n').count()
}

fn syntax_error(text: &str, source: &str, error: &toml::de::Error) -> Error {
    let line = line_of(text, error.span().map_or(0, |span| span.start));
    Error::Input(format!(
        "{source}, line {}: {} in `{}`; write each setting once, as `key = value`, and begin a comment with #",
        line + 1,
        error.message().trim_end(),
        excerpt(text.lines().nth(line).unwrap_or_default().trim())
    ))
}

/// Makes TOML of the lines that leave out quotes or brackets, such as `enter_on = 1, 6`. Each keeps its number.
fn with_quotes_added(text: &str) -> String {
    // Text that was copied from a web page may have no-break spaces, which look like any others.
    let text = &text.replace('\u{a0}', " ");
    if DeTable::parse(text).is_ok() {
        return text.clone();
    }
    let as_toml = |line| DeTable::parse(line).err().and_then(|_| line_with_quotes(line));
    let lines = text.split('\n').map(|line| as_toml(line).unwrap_or_else(|| line.to_owned()));
    lines.collect::<Vec<_>>().join("\n")
}

/// `None` for a line that may be part of a longer list or text.
fn line_with_quotes(line: &str) -> Option<String> {
    let code = line.split('#').next()?.trim();
    let Some((key, value)) = code.split_once('=') else {
        return Some(code.to_owned());
    };
    let value = value.trim().trim_end_matches([';', ',']);
    let balanced = |open, close| value.matches(open).count() == value.matches(close).count();
    let closed = value.matches('"').count() % 2 == 0
        && balanced('[', ']')
        && !value.contains(['{', '='])
        && key.matches('\'').count() % 2 == 0;
    // A key of several words, such as a formula, needs quotes.
    let key = key.trim().replace(['“', '”'], "\"");
    let key = if key.contains(['"', '\'', '.']) { key } else { toml::Value::from(key).to_string() };
    (closed && !value.is_empty()).then(|| format!("{key} = {}", as_toml(&Value::from_bare(value))))
}

fn as_toml(value: &Value) -> toml::Value {
    match value {
        Value::Flag(flag) => (*flag).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => toml::Value::Array(items.iter().map(as_toml).collect()),
        Value::Section(entries) => toml::Value::Table(
            entries.iter().map(|entry| (entry.key.clone(), as_toml(&entry.value))).collect(),
        ),
    }
}

fn entries_of(table: &DeTable<'_>, text: &str, source: &str) -> Result<Vec<Entry>> {
    const MAX_KEYS: usize = 200;
    if table.len() > MAX_KEYS {
        refuse!("{source} has over {MAX_KEYS} keys; check that it is the right file");
    }
    let mut entries: Vec<Entry> = Vec::new();
    for (key, value) in table {
        let place = format!("{source}, line {}", line_of(text, key.span().start) + 1);
        let key = key.get_ref().to_string();
        // In a formula, a hyphen is not as good as a space.
        let is_name = !key.contains(['<', '>', '=', '*', '(', '+']);
        if is_name && entries.iter().any(|earlier| same_name(&earlier.key, &key)) {
            refuse!("{place}: `{}` is given twice; keep one", excerpt(&key));
        }
        let value = value_of(value.get_ref(), text, source)?;
        entries.push(Entry { key, value, place });
    }
    Ok(entries)
}

fn value_of(value: &DeValue<'_>, text: &str, source: &str) -> Result<Value> {
    Ok(match value {
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(whole) => match i128::from_str_radix(whole.as_str(), whole.radix()) {
            Ok(whole) => Value::Number(whole as f64),
            Err(_) => Value::bare_word(whole.as_str()),
        },
        DeValue::Float(number) => Value::bare_word(number.as_str()),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| value_of(item.get_ref(), text, source));
            Value::List(items.collect::<Result<_>>()?)
        }
        DeValue::Table(table) => Value::Section(entries_of(table, text, source)?),
    })
}
