//! Strategy files.

use std::path::Path;

use super::{Definition, Player, printable};
use crate::error::{Result, refuse};
use crate::input::{Document, MAX_SETTINGS_BYTES, read_text};
use crate::strategy::{Feature, Weights};

#[derive(Clone, Copy)]
enum Key {
    Name,
    Description,
    Weights,
}

const KEYS: [(&str, Key); 3] =
    [("name", Key::Name), ("description", Key::Description), ("weights", Key::Weights)];

pub fn read(path: &Path) -> Result<Player> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    parse(&read_text(path, MAX_SETTINGS_BYTES)?, &name, &path.display().to_string())
}

/// Reads the text of a strategy file. `source` names it in errors.
pub fn parse(text: &str, default_name: &str, source: &str) -> Result<Player> {
    let (mut name, mut description, mut definition) = (default_name.to_owned(), String::new(), None);
    for entry in Document::parse(text, source)?.entries {
        if entry.key.parse::<Feature>().is_ok() {
            refuse!("{}: `{}` is a feature; put it below a line that says [weights]", entry.place, entry.key);
        }
        let text = || entry.read(|value| value.text().map(printable));
        match entry.key_among("key", &KEYS)? {
            Key::Name => name = text()?,
            Key::Description => description = text()?,
            Key::Weights => {
                definition = Some(Definition::Weighted { weights: Weights::from_section(&entry)? })
            }
        }
    }
    match definition {
        Some(definition) => Ok(Player { description, ..Player::new(&name, definition) }),
        None => refuse!(
            "{source} holds no strategy; add a line [weights], and below it lines such as `captures = 1`"
        ),
    }
}

impl Player {
    /// The text of a strategy file that plays as this player does.
    pub fn to_toml(&self) -> Result<String> {
        let description = toml::Value::from(self.description.as_str());
        let body = match &self.definition {
            Definition::Weighted { weights } => {
                let lines =
                    weights.iter().map(|(feature, weight)| format!("{} = {weight}\n", feature.name()));
                format!("[weights]\n{}", lines.collect::<String>())
            }
            _ => refuse!("`{}` cannot be written as a strategy file", self.name),
        };
        Ok(format!("version = 1\ndescription = {description}\n\n{body}"))
    }
}
