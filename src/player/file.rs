//! Reading strategy files.

use std::path::Path;
use std::sync::Arc;

use super::definition::{MAX_DEPTH, MAX_ROLLOUTS};
use super::{Definition, Player, TableFile, built_in, command_in, printable};
use crate::error::{Result, refuse};
use crate::input::{Document, Entry, MAX_SETTINGS_BYTES, read_text, same_name};
use crate::strategy::{Feature, Mistakes, Network, Table, Weights};

/// More files than this, each built on the next, must be going round in a circle.
const MAX_NESTING: usize = 8;

#[derive(Clone, Copy)]
enum Key {
    Name,
    Description,
    Base,
    Weights,
    Expectimax,
    Rollouts,
    Mistakes,
}

const KEYS: [(&str, Key); 7] = [
    ("name", Key::Name),
    ("description", Key::Description),
    ("base", Key::Base),
    ("weights", Key::Weights),
    ("expectimax", Key::Expectimax),
    ("rollouts", Key::Rollouts),
    ("mistakes", Key::Mistakes),
];

/// Where a file stands, for finding the strategies that it names.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    folder: &'a Path,
    nesting: usize,
}

impl Context<'_> {
    pub fn outermost() -> Self {
        Self { folder: Path::new(""), nesting: 0 }
    }

    fn load(self, entry: &Entry) -> Result<Box<Player>> {
        entry.read(|value| {
            let typed = value.text()?;
            if command_in(typed).is_some() {
                refuse!("a file may not start a command; give it on the command line");
            }
            if self.nesting == MAX_NESTING {
                refuse!("the files name each other in a circle; build on a built-in, a network or weights");
            }
            let path = self.folder.join(typed);
            let is_built_in = built_in::names().iter().any(|name| same_name(name, typed));
            let typed = if is_built_in { typed.into() } else { path.to_string_lossy() };
            Player::load_within(&typed, self.nesting + 1).map(Box::new)
        })
    }
}

pub fn read(path: &Path, nesting: usize) -> Result<Player> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    if Table::FORMAT.claims(path) {
        return Ok(Player::new(&name, Definition::Table(TableFile::read(path)?)));
    }
    if Network::FORMAT.claims(path) {
        return Ok(Player::new(&name, Definition::Network { network: Arc::new(Network::read(path)?) }));
    }
    let context = Context { folder: path.parent().unwrap_or(Path::new("")), nesting };
    parse(&read_text(path, MAX_SETTINGS_BYTES)?, &name, &path.display().to_string(), context)
}

/// The entries of a section that has just these keys.
fn settings<'a>(section: &'a Entry, keys: [&str; 2]) -> Result<[Option<&'a Entry>; 2]> {
    let mut found = [None; 2];
    for entry in section.section()? {
        found[entry.key_among("key", &[(keys[0], 0), (keys[1], 1)])?] = Some(entry);
    }
    Ok(found)
}

fn whole_or(default: u32, entry: Option<&Entry>, least: u32, most: u32) -> Result<u32> {
    entry.map_or(Ok(default), |entry| entry.read(|value| value.whole(least, most)))
}

fn expectimax(section: &Entry, context: Context<'_>) -> Result<Definition> {
    let [depth, evaluator] = settings(section, ["depth", "evaluator"])?;
    let evaluator = evaluator.filter(|entry| !entry.value.text().is_ok_and(|text| same_name(text, "race")));
    Ok(Definition::Expectimax {
        depth: whole_or(1, depth, 0, MAX_DEPTH)?,
        evaluator: evaluator.map(|entry| context.load(entry)).transpose()?,
    })
}

fn rollouts(section: &Entry, context: Context<'_>) -> Result<Definition> {
    let [games, strategy] = settings(section, ["games", "strategy"])?;
    Ok(Definition::Rollouts {
        games: whole_or(100, games, 1, MAX_ROLLOUTS)?,
        strategy: strategy
            .map_or_else(|| Player::load("random").map(Box::new), |entry| context.load(entry))?,
    })
}

fn mistakes(section: &Entry) -> Result<Mistakes> {
    let shares = settings(section, ["random", "worst"])?;
    let [random, worst] =
        shares.map(|entry| entry.map_or(Ok(0.0), |entry| entry.read(|value| value.number())));
    Ok(Mistakes { random: random?, worst: worst? })
}

/// Reads the text of a strategy file. `source` names it in errors.
pub fn parse(text: &str, default_name: &str, source: &str, context: Context<'_>) -> Result<Player> {
    let (mut name, mut description, mut player, mut weakening) =
        (default_name.to_owned(), String::new(), None, None);
    for entry in Document::parse(text, source)?.entries {
        if entry.key.parse::<Feature>().is_ok() {
            refuse!("{}: `{}` is a feature; put it below a line that says [weights]", entry.place, entry.key);
        }
        let text = || entry.read(|value| value.text().map(printable));
        let mut define = |found: Player| {
            found.definition.check().map_err(|error| error.at(&entry.place))?;
            match player.replace(found) {
                None => Ok(()),
                Some(_) => refuse!(
                    "{}: keep only one of `base`, [weights], [expectimax] and [rollouts]",
                    entry.place
                ),
            }
        };
        match entry.key_among("key", &KEYS)? {
            Key::Name => name = text()?,
            Key::Description => description = text()?,
            Key::Base => define(*context.load(&entry)?)?,
            Key::Weights => define(Player::weighted(default_name, Weights::from_section(&entry)?))?,
            Key::Expectimax => define(Player::new(default_name, expectimax(&entry, context)?))?,
            Key::Rollouts => define(Player::new(default_name, rollouts(&entry, context)?))?,
            Key::Mistakes => weakening = Some((mistakes(&entry)?, entry.place)),
        }
    }
    let Some(mut player) = player else {
        refuse!(
            "{source} holds no strategy; add a line [weights], and below it lines such as `captures = 1`"
        );
    };
    if let Some((mistakes, place)) = weakening {
        player = player.weakened(mistakes).map_err(|error| error.at(place))?;
    }
    Ok(player.named(&name, &description))
}
