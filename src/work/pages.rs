//! Gathering what a page shows, which can mean playing games again, and saving it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ludolab_core::{Error, Result, refuse};
use maud::DOCTYPE;

use super::names::is_result_name;
use super::writer::{Writer, persistently, start_of};
use crate::engine::Contest;
use crate::files::{AtomicFile, has_extension, numbered_names};
use crate::player::Player;
use crate::report::Page;
use crate::report::chart::Chart;
use crate::report::page::{ChartFile, GameFrames, heat_map};
use crate::run::{Divisible, Run, Runner, Work};
use crate::strategy::Heuristic;
use crate::study::sample_captures;
use crate::wording::Setting;

/// How many games are played again to find where captures happen, and how many if they are slow.
const SAMPLE_GAMES: u64 = 2400;
const SLOW_SAMPLE_GAMES: u64 = 24;

/// Enough of a file to tell whether it is one of our pages or charts.
const SAMPLE_BYTES: usize = 8192;

impl Page {
    /// Adds a section for a piece of work. Some of its games are played again, for the map of captures.
    pub fn add_work(&mut self, work: &mut dyn Work, runner: &Runner) -> Result<()> {
        let Some(findings) = work.findings() else {
            refuse!("unfinished `ludo {}` has nothing to show; give a record", work.kind());
        };
        let mut document = findings.document();
        if findings.is_of_one_game() {
            match capture_map(work, &document.subject, runner) {
                Err(Error::Input(cause)) => {
                    document.legend(&format!("There is no map of captures, since {cause}."))
                }
                map => document.charts(Vec::from_iter(map?)),
            };
        }
        document.list("The strategies", descriptions(work.participants()));
        self.add(&document);
        Ok(())
    }

    /// Adds one game between `players`, as `contest` seats them.
    pub(crate) fn add_game(&mut self, contest: &Contest, players: &[Player], game: u64) -> Result<()> {
        let mut frames = GameFrames::new(contest.setup(), players, &contest.opening(game));
        let outcome = contest.follow(game, |step| frames.add(step))?;
        self.add_frames(&frames, &outcome)
    }

    /// Adds one of the games of a run.
    pub(crate) fn add_game_of(&mut self, run: &Run, game: u64, runner: &Runner) -> Result<()> {
        if game >= run.coverage().games() {
            refuse!("there is no game {game}: games count from 0 to {}", run.coverage().games() - 1);
        }
        self.add_game(&run.tables(runner)?[0], run.players(), game)
    }
}

/// What each strategy does, once for each name. A built-in's terms are left to `ludo strategies`.
fn descriptions(players: &[Player]) -> Vec<String> {
    let mut named = HashSet::new();
    let described = |player: &Player| {
        let is_built_in = Player::built_in(player.name()).is_ok_and(|built_in| built_in == *player);
        let terms = player.heuristic().filter(|_| !is_built_in).map(|heuristic| in_words(&heuristic));
        let words = format!("{} {}", player.description(), terms.unwrap_or_default());
        (!words.trim().is_empty()).then(|| format!("{}: {}", player.name(), words.trim()))
    };
    players.iter().filter(|player| named.insert(player.name())).filter_map(described).collect()
}

fn in_words(heuristic: &Heuristic) -> String {
    let parts = [
        ("It prefers, in order", Vec::from_iter(heuristic.preferences().map(str::to_owned))),
        ("Its weights", heuristic.weights().map(|(term, weight)| format!("{term} = {weight}")).collect()),
        ("Its params", heuristic.params().map(|(name, value)| format!("{name} = {value}")).collect()),
    ];
    let parts = parts.iter().filter(|(_, items)| !items.is_empty());
    parts.map(|(title, items)| format!("{title}: {}. ", items.join("; "))).collect()
}

fn capture_map(work: &mut dyn Work, subject: &str, runner: &Runner) -> Result<Option<Chart>> {
    let tables = work.tables(runner)?;
    let Some(table) = tables.first() else { return Ok(None) };
    let rules = &table.setup().rules;
    let is_quick =
        work.participants().iter().all(|player| player.is_quick_under(rules)) && !table.seems_endless();
    let games = work.status().total.min(if is_quick { SAMPLE_GAMES } else { SLOW_SAMPLE_GAMES });
    let captures = sample_captures(&tables, rules.board(), games, runner)?;
    Ok(Some(heat_map(rules, table.seats(), &captures, subject)))
}

/// Refuses to replace a file that holds something, unless its start shows that it too is of this `kind`.
pub(super) fn spare_other_kinds(path: &Path, kind: &str, is_of_kind: impl Fn(&[u8]) -> bool) -> Result<()> {
    if !is_blank(path) && !is_of_kind(&start_of(path, SAMPLE_BYTES)) {
        refuse!("{} is not {kind}, and would be lost; delete it, or choose another name", path.display());
    }
    Ok(())
}

/// Whether there is no file, or an empty one.
pub(super) fn is_blank(path: &Path) -> bool {
    !path.metadata().is_ok_and(|file| file.len() > 0)
}

/// A page's file, claimed before the page is made.
#[derive(Debug)]
pub struct PageFile {
    writer: Writer,
    path: PathBuf,
}

impl PageFile {
    /// The page that the user named. It replaces only another page, and none of the `inputs`.
    pub fn named(path: &Path, inputs: Vec<PathBuf>) -> Result<Self> {
        if is_result_name(path) {
            refuse!("{} is named as a result, not a page; end it in .html", path.display());
        }
        let mut writer = Writer::new(inputs);
        let path = writer.named(path)?;
        let is_named_as_page = has_extension(&path, "html") || has_extension(&path, "htm");
        spare_other_kinds(&path, "a page", |start| {
            is_named_as_page || start.starts_with(DOCTYPE.0.as_bytes())
        })?;
        Ok(Self { path, writer })
    }

    /// The page beside a record. One that is there is replaced only if it too was drawn from records.
    pub fn beside(record: &Path, inputs: Vec<PathBuf>) -> Result<Self> {
        let path = record.with_extension("html");
        let mut writer = Writer::new(inputs);
        writer.named(&path)?;
        if path.exists() && !Page::seems_to_begin(&start_of(&path, SAMPLE_BYTES)) {
            refuse!(
                "{} was not made from a record; move it, or name it or another with {}",
                path.display(),
                Setting::Out
            );
        }
        Ok(Self { path, writer })
    }

    /// Writes the page, and each of its charts in the folder `charts`. Gives their paths, the page's first.
    pub fn save(mut self, page: &Page, charts: Option<&Path>) -> Result<Vec<PathBuf>> {
        let charts = charts.map_or(Ok(Vec::new()), |folder| self.claim_charts(page, folder))?;
        for (path, chart) in charts.iter().zip(&page.charts) {
            persistently(|| AtomicFile::save(path, format!("{}\n", chart.svg).as_bytes()))?;
        }
        let html = page.html();
        persistently(|| AtomicFile::save(&self.path, html.as_bytes()))?;
        Ok([vec![self.path], charts].concat())
    }

    /// Each is named after the page and the chart, with a number if that name has been used.
    fn claim_charts(&mut self, page: &Page, folder: &Path) -> Result<Vec<PathBuf>> {
        std::fs::create_dir_all(folder)
            .or_else(|cause| refuse!("cannot make the folder {}: {cause}; name another", folder.display()))?;
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let claim = |(index, chart): (usize, &ChartFile)| {
            let namesakes = page.charts[..index].iter().filter(|earlier| earlier.name == chart.name).count();
            let path = numbered_names(&folder.join(format!("{stem}-{}.svg", chart.name)))
                .nth(namesakes)
                .unwrap_or_default();
            self.writer.companion(&path, &self.path, || Chart::seems_to_begin(&start_of(&path, SAMPLE_BYTES)))
        };
        page.charts.iter().enumerate().map(claim).collect()
    }
}
