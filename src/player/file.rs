//! Reading strategy files.

use ludolab_core::input::{Document, Entry, same_name};
use ludolab_core::{Result, refuse};

use super::definition::{MAX_DEPTH, MAX_ROLLOUTS};
use super::formulas::Sections;
use super::{Definition, Player, printable};
use crate::formats::STRATEGY_FILE;
use crate::strategy::{Feature, Heuristic, Mistakes};

#[derive(Clone, Copy)]
enum Key {
    Name,
    Description,
    Base,
    Prefer,
    Params,
    Weights,
    Expectimax,
    Rollouts,
    Mistakes,
}

const KEYS: [(&str, Key); 9] = [
    ("name", Key::Name),
    ("description", Key::Description),
    ("base", Key::Base),
    ("prefer", Key::Prefer),
    ("params", Key::Params),
    ("weights", Key::Weights),
    ("expectimax", Key::Expectimax),
    ("rollouts", Key::Rollouts),
    ("mistakes", Key::Mistakes),
];

/// Finds a strategy that the file names.
pub type Finder<'a> = &'a dyn Fn(&str) -> Result<Player>;

fn named_in(entry: &Entry, find: Finder<'_>) -> Result<Box<Player>> {
    entry.read(|value| find(value.text()?).map(Box::new))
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

fn expectimax(section: &Entry, find: Finder<'_>) -> Result<Definition> {
    let [depth, evaluator] = settings(section, ["depth", "evaluator"])?;
    let evaluator = evaluator.filter(|entry| !entry.value.text().is_ok_and(|text| same_name(text, "race")));
    Ok(Definition::Expectimax {
        depth: whole_or(1, depth, 0, MAX_DEPTH)?,
        evaluator: evaluator.map(|entry| named_in(entry, find)).transpose()?,
    })
}

fn rollouts(section: &Entry, find: Finder<'_>) -> Result<Definition> {
    let [games, strategy] = settings(section, ["games", "strategy"])?;
    Ok(Definition::Rollouts {
        games: whole_or(100, games, 1, MAX_ROLLOUTS)?,
        strategy: strategy.map_or_else(|| find("random").map(Box::new), |entry| named_in(entry, find))?,
    })
}

fn mistakes(section: &Entry) -> Result<Mistakes> {
    let shares = settings(section, ["random", "worst"])?;
    let [random, worst] =
        shares.map(|entry| entry.map_or(Ok(0.0), |entry| entry.read(|value| value.number())));
    Ok(Mistakes { random: random?, worst: worst? })
}

/// What the `sections`, of which `entry` is one, make of the `base` if there is one.
fn built_on(base: Option<Player>, sections: &Sections, entry: &Entry) -> Result<Player> {
    let Some(start) = base.as_ref().map_or(Some(Heuristic::default()), Player::heuristic) else {
        refuse!(
            "{}: `{}` cannot be added to a search, a network, a table or a weakened strategy; keep only one of them",
            entry.place,
            entry.key
        );
    };
    let heuristic = sections.laid_over(start)?;
    let place = sections.place_of_largest(&heuristic);
    let player = Player::from_heuristic("", heuristic).map_err(|error| error.at(place))?;
    Ok(player.made_from(base.iter().flat_map(Player::sources)))
}

/// Reads the text of a strategy file. `source` names it in errors.
pub fn parse(text: &str, default_name: &str, source: &str, find: Finder<'_>) -> Result<Player> {
    let mut name = default_name.to_owned();
    let mut description = String::new();
    let mut player = None;
    let mut sections = Sections::default();
    let mut weakening = None;
    for entry in Document::parse(text, source, STRATEGY_FILE.latest())?.entries {
        if entry.key.parse::<Feature>().is_ok() {
            refuse!("{}: `{}` is a feature; put it below a line that says [weights]", entry.place, entry.key);
        }
        let text = || entry.read(|value| value.text().map(printable));
        let mut define = |found: Player| {
            found.definition.check().map_err(|error| error.at(&entry.place))?;
            match player.replace(found) {
                None => Ok(()),
                Some(_) => refuse!("{}: keep only one of `base`, [expectimax] and [rollouts]", entry.place),
            }
        };
        match entry.key_among("key", &KEYS)? {
            Key::Name => name = text()?,
            Key::Description => description = text()?,
            Key::Base => define(*named_in(&entry, find)?)?,
            Key::Prefer => sections.prefer = Some(entry),
            Key::Params => sections.params = Some(entry),
            Key::Weights => sections.weights = Some(entry),
            Key::Expectimax => define(Player::new(default_name, expectimax(&entry, find)?))?,
            Key::Rollouts => define(Player::new(default_name, rollouts(&entry, find)?))?,
            Key::Mistakes => weakening = Some((mistakes(&entry)?, entry.place)),
        }
    }
    if let Some(entry) = sections.any() {
        player = Some(built_on(player, &sections, entry)?);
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
