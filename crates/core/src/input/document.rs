//! Settings files. They are TOML, except that the quotes around a single word may be left out.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::names::{excerpt, find_name, same_name};
use crate::{Error, Result, refuse};

/// The most keys in one section, which is far more than any real file has.
const MAX_KEYS: usize = 200;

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
        // Text that was copied from a web page may have no-break spaces, which look like any others.
        let text = &text.replace('\u{a0}', " ");
        let (table, errors) = DeTable::parse_recoverable(text);
        let mut reader = Reader { text, source, bare_words: Vec::new() };
        let entries = reader.entries(table.get_ref())?;
        let faults = errors.iter().map(|error| (error.span().map_or(0, |span| span.start), error.message()));
        if let Some((offset, cause)) = faults.filter(|(offset, _)| !reader.is_in_bare_word(*offset)).min() {
            return Err(reader.syntax_error(offset, cause));
        }
        let mut document = Self { version: latest, entries };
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

impl Value {
    /// Reads a value typed without TOML's quotes: `slots`, `True`, `[six, capture]`, `1,6`.
    pub fn from_bare(text: &str) -> Self {
        let text = text.trim();
        let bracketed = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if bracketed.is_none() && !text.contains([',', ';']) {
            return Self::bare_word(text);
        }
        let items = bracketed.unwrap_or(text).split([',', ';']);
        Self::List(items.filter(|item| !item.trim().is_empty()).map(Self::bare_word).collect())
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

/// Turns parsed TOML into entries that know their lines.
struct Reader<'a> {
    text: &'a str,
    source: &'a str,
    /// Where a value is a word without quotes. TOML calls that an error, and we allow it.
    bare_words: Vec<Range<usize>>,
}

impl Reader<'_> {
    /// The line that holds the byte at `offset`, counted from 0.
    fn line_at(&self, offset: usize) -> usize {
        self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn place(&self, offset: usize) -> String {
        format!("{}, line {}", self.source, self.line_at(offset) + 1)
    }

    fn is_in_bare_word(&self, offset: usize) -> bool {
        self.bare_words.iter().any(|word| word.contains(&offset))
    }

    fn syntax_error(&self, offset: usize, cause: &str) -> Error {
        let line = self.text.lines().nth(self.line_at(offset)).unwrap_or_default();
        Error::Input(format!(
            "{}: {} in `{}`; write each setting once, as `key = value`, with a point for decimals, a list as \
             [1, 6] and several words in \"straight quotes\", and begin a comment with #",
            self.place(offset),
            cause.trim_end(),
            excerpt(line.trim())
        ))
    }

    fn entries(&mut self, table: &DeTable<'_>) -> Result<Vec<Entry>> {
        if table.len() > MAX_KEYS {
            refuse!("{} has over {MAX_KEYS} keys; check that it is the right file", self.source);
        }
        let mut entries: Vec<Entry> = Vec::new();
        for (key, value) in table {
            let place = self.place(key.span().start);
            let key = key.get_ref().to_string();
            // Two formulas can differ by a minus sign alone, which `same_name` would overlook.
            let is_formula = key.contains(['<', '>', '=', '*', '(', '+']);
            if !is_formula && entries.iter().any(|earlier| same_name(&earlier.key, &key)) {
                refuse!("{place}: `{}` is given twice; keep one", excerpt(&key));
            }
            entries.push(Entry { key, value: self.value(value)?, place });
        }
        Ok(entries)
    }

    fn value(&mut self, value: &Spanned<DeValue<'_>>) -> Result<Value> {
        let written = self.text.get(value.span()).unwrap_or_default();
        Ok(match value.get_ref() {
            DeValue::Table(table) => Value::Section(self.entries(table)?),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.value(item)).collect::<Result<_>>()?)
            }
            DeValue::Boolean(flag) if written == flag.to_string() => Value::Flag(*flag),
            _ if is_word(written) => {
                self.bare_words.push(value.span());
                Value::bare_word(written)
            }
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(whole) => match i128::from_str_radix(whole.as_str(), whole.radix()) {
                Ok(whole) => Value::Number(whole as f64),
                Err(_) => Value::bare_word(whole.as_str()),
            },
            DeValue::Float(number) => Value::bare_word(number.as_str()),
            DeValue::Boolean(_) | DeValue::Datetime(_) => Value::Text(written.to_owned()),
        })
    }
}

/// Whether text is one word, such as `madn`, `TRUE` or `mine.toml`.
fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|letter| letter.is_alphanumeric() || "-_./:".contains(letter))
}
