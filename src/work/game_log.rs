//! The log of a game that a person plays.

use std::io::Read;
use std::path::Path;

use ludolab_core::game::Rules;
use ludolab_core::input::decode;
use ludolab_core::play::{Outcome, Step};
use ludolab_core::{Result, refuse};
use serde_json::{Map, Value as Json};

use super::writer::start_of;
use crate::engine::Contest;
use crate::files::{GameHeader, LoggedGame, LoggedThrow, as_cell, has_extension, stream_text};
use crate::player::Player;
use crate::report::sheet::{or_empty, row, to_csv};
use crate::report::{game_header, json_lines};
use crate::study::PERSON;
use crate::wording::{Mention, Setting};

const FIRST_COLUMNS: &str = "seat,die,from,to";
/// Enough to hold the first throw.
const SAMPLE_BYTES: usize = 4096;

/// Whether a file begins as the log of a person's game does.
fn is_game_log(path: &Path) -> bool {
    let start = decode(&start_of(path, SAMPLE_BYTES));
    let first = start.lines().next().unwrap_or_default();
    let has_person =
        |line: Json| line["strategies"].as_array().is_some_and(|names| names.contains(&PERSON.into()));
    first.starts_with(FIRST_COLUMNS) || serde_json::from_str(first).is_ok_and(has_person)
}

/// Refuses to take the log of a game for anything else, since nobody could play it again.
pub(super) fn refuse_game_log(path: &Path) -> Result<()> {
    if is_game_log(path) {
        refuse!(
            "{} is the log of a game, which is never replaced. `ludo review` reads it; if it is unfinished, repeat the \
             `ludo play` that began it, with {}",
            path.display(),
            Mention::Value(Setting::Out, &path.to_string_lossy())
        );
    }
    Ok(())
}

/// A sheet; or under a name that ends in `.json` or `.jsonl`, the JSON of a replay.
pub(super) struct PlayLog {
    pub text: String,
    pub game: LoggedGame,
    rules: Rules,
    opening: Outcome,
    header: Map<String, Json>,
    is_json: bool,
}

impl PlayLog {
    pub fn new(path: &Path, contest: &Contest, table: &[Player]) -> Result<Self> {
        let opening = contest.opening(0);
        let header = game_header(contest.setup(), table, &opening);
        let game = LoggedGame { header: GameHeader::of_json(&header)?, ..LoggedGame::default() };
        let is_json = has_extension(path, "json") || has_extension(path, "jsonl");
        Ok(Self { text: String::new(), game, rules: contest.setup().rules.clone(), opening, header, is_json })
    }

    pub fn add(&mut self, step: &Step<'_>) -> Result<()> {
        let throw = self.game.throws.len() as u32 + 1;
        let (seat, die) = (step.before.mover(), step.die);
        let (from, to) = step.chosen.map(|chosen| (chosen.from, chosen.to)).unzip();
        // In a sheet, the headings take the first line.
        let line = u64::from(throw) + u64::from(!self.is_json);
        self.game.throws.push(LoggedThrow { line, seat, player: None, die, from, to, pieces: None });
        if self.is_json {
            let header = (throw == 1).then_some(&self.header);
            self.text += &(json_lines(&self.rules, &self.opening, header, throw, step) + "\n");
            return Ok(());
        }
        let mut cells = row! { "seat" => seat, "die" => die, "from" => or_empty(from), "to" => or_empty(to) };
        // The apostrophe keeps a spreadsheet from rounding the seed.
        let cell = |name: &str, value| match name {
            _ if throw > 1 => String::new(),
            "seed_text" => format!("'{}", as_cell(value)),
            _ => as_cell(value),
        };
        cells.extend(self.header.iter().map(|(name, value)| (name.clone(), cell(name, value))));
        self.text.extend(to_csv([cells])?.split_inclusive('\n').skip(usize::from(throw > 1)));
        Ok(())
    }

    /// Whether a file holds just this, so that writing it again would lose nothing.
    pub fn is_all_of(&self, path: &Path) -> bool {
        let mut found = String::new();
        stream_text(path).and_then(|mut file| file.read_to_string(&mut found)).is_ok()
            && found.trim_end() == self.text.trim_end()
    }
}
