//! The files of real games: the log of one that is played, and the page of a review.

use std::path::{Path, PathBuf};

use ludolab_core::play::{Outcome, Step};
use ludolab_core::{Result, Stop, refuse};

use super::pages::PageFile;
use super::policy::Writer;
use crate::files::{AtomicFile, default_names, has_extension};
use crate::player::Player;
use crate::report::step_json;
use crate::study::{Person, Play, Review};

/// The first name of its kind in the default folder that is not in use.
fn new_name(stem: String, extension: &str) -> Result<PathBuf> {
    for name in default_names(stem, extension)? {
        if !name.exists() && Writer::is_free(&name)? {
            return Ok(name);
        }
    }
    unreachable!("the names never run out")
}

impl PageFile {
    /// The page of a review, under a new name unless the user gave one.
    pub fn for_review(out: Option<&Path>, inputs: Vec<PathBuf>) -> Result<Self> {
        Self::named(&out.map_or_else(|| new_name("review".into(), "html"), |out| Ok(out.into()))?, inputs)
    }
}

/// A sheet; or under a name that ends in `.json` or `.jsonl`, the JSON of a replay.
struct Log {
    text: String,
    throws: u32,
    /// Of the game, if it is JSON.
    opening: Option<Outcome>,
}

impl Log {
    fn for_file(path: Option<&Path>, seats: usize) -> Self {
        let is_json = path.is_some_and(|path| has_extension(path, "json") || has_extension(path, "jsonl"));
        let text = if is_json { "" } else { "seat,die,from,to\n" }.to_owned();
        Self { text, throws: 0, opening: is_json.then(|| Outcome::casual(seats, 0)) }
    }

    fn add(&mut self, step: &Step<'_>) {
        self.throws += 1;
        let moved = step.chosen.map_or(",".to_owned(), |chosen| format!("{},{}", chosen.from, chosen.to));
        self.text += &match &self.opening {
            Some(opening) => step_json(opening, self.throws, step),
            None => format!("{},{},{moved}", step.before.mover(), step.die),
        };
        self.text.push('\n');
    }

    fn lines(&self) -> u64 {
        u64::from(self.throws) + u64::from(self.opening.is_none())
    }
}

impl Play {
    /// A new name for its log, in the default folder.
    pub fn new_log_name(&self) -> Result<PathBuf> {
        new_name(format!("play-{}", self.setup.seed), "csv")
    }

    /// How many seats there are.
    pub fn seats(&self) -> usize {
        self.table.len()
    }

    /// Plays until the game is over, the person leaves or `stop` is requested, and reviews it if a throw was played.
    ///
    /// The log is saved as `out` before each question, so nothing can lose it. It replaces none of the `inputs`.
    pub fn with(
        &self,
        person: &mut dyn Person,
        out: Option<&Path>,
        mut inputs: Vec<PathBuf>,
        stop: &Stop,
    ) -> Result<Option<Review>> {
        if let Some(page) = out.filter(|out| has_extension(out, "html")) {
            refuse!("{} is named as a page, not a log; end it in .csv, and then review that", page.display());
        }
        inputs.extend(self.table.iter().chain([&self.judge]).flat_map(Player::sources));
        let mut writer = Writer::new(inputs);
        let path = out.map(|out| writer.named(out)).transpose()?;
        let mut log = Log::for_file(out, self.seats());
        self.go(person, stop, &mut |step| {
            match (step, &path) {
                (Some(step), _) => log.add(step),
                (None, Some(path)) if log.throws > 0 => AtomicFile::save(path, log.text.as_bytes())?,
                (None, _) => {}
            }
            Ok(log.lines())
        })
    }
}
