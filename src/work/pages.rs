//! Gathering what a page shows, which can mean playing games again, and saving it.

use std::path::{Path, PathBuf};

use ludolab_core::{Error, Result, refuse};

use super::names::is_result_name;
use crate::engine::Contest;
use crate::files::Output;
use crate::job::Job;
use crate::player::Player;
use crate::report::page::{GameFrames, heat_map};
use crate::report::{Chart, Page};
use crate::run::{Divisible, Run, Runner};
use crate::study::sample_captures;

/// Games played again to find where captures happen; and the same for strategies that are slow.
const SAMPLE_GAMES: u64 = 2400;
const SLOW_SAMPLE_GAMES: u64 = 24;

impl Page {
    /// Adds a section for a job. Some of its games are played again, for the map of captures.
    pub fn add_job(&mut self, job: &mut dyn Job, runner: &Runner) -> Result<()> {
        let mut notes =
            Vec::from_iter((!job.status().is_finished).then(|| "This work is unfinished.".to_owned()));
        let map = match capture_map(job, runner) {
            Err(Error::Input(cause)) => {
                notes.push(format!("There is no map of captures, since {cause}."));
                None
            }
            other => other?,
        };
        let Some(report) = job.report() else {
            refuse!("unfinished `ludo {}` has nothing to show; give a record", job.kind());
        };
        self.add_section(report, &notes, Vec::from_iter(map));
        Ok(())
    }

    /// Adds one game between `players`, as `contest` seats them.
    pub fn add_game(&mut self, contest: &Contest, players: &[Player], game: u64) -> Result<()> {
        let mut frames = GameFrames::new(contest.setup(), players, &contest.opening(game));
        let outcome = contest.replay(game, |step| frames.add(step))?;
        self.add_frames(&frames, &outcome)
    }

    /// Adds one of the games of a run.
    pub fn add_game_of(&mut self, run: &Run, game: u64, runner: &Runner) -> Result<()> {
        if game >= run.coverage().games() {
            refuse!("there is no game {game}: games count from 0 to {}", run.coverage().games() - 1);
        }
        self.add_game(&run.tables(runner)?[0], run.players(), game)
    }
}

fn capture_map(job: &mut dyn Job, runner: &Runner) -> Result<Option<Chart>> {
    let is_quick = job.participants().iter().all(|player| player.is_quick());
    let games = job.status().total.min(if is_quick { SAMPLE_GAMES } else { SLOW_SAMPLE_GAMES });
    let tables = job.tables(runner)?;
    let Some(table) = tables.first() else { return Ok(None) };
    let rules = &table.setup().rules;
    Ok(Some(heat_map(rules, table.players(), &sample_captures(&tables, rules.board(), games, runner)?)))
}

/// Makes sure that a page can be written at `path`, and would not take the place of a result.
pub fn page_path(path: &Path) -> Result<PathBuf> {
    if is_result_name(path) {
        refuse!("{} is named as a result, not a page; end it in .html", path.display());
    }
    Output::named(path).map(|_| path.into())
}

/// Writes the page, and each of its charts in the folder `charts`. Gives the charts' paths.
pub fn save_page(page: &Page, path: &Path, charts: Option<&Path>) -> Result<Vec<PathBuf>> {
    let written = charts.map_or(Ok(Vec::new()), |folder| save_charts(page, folder, path))?;
    Output::named(path)?.save(&page.html())?;
    Ok(written)
}

/// Each is named after the page and the chart, with a number if that name has been used.
fn save_charts(page: &Page, folder: &Path, page_path: &Path) -> Result<Vec<PathBuf>> {
    std::fs::create_dir_all(folder)
        .or_else(|cause| refuse!("cannot make the folder {}: {cause}; name another", folder.display()))?;
    let stem = page_path.file_stem().unwrap_or_default().to_string_lossy();
    let save = |(index, chart): (usize, &Chart)| {
        let number = match page.charts()[..index].iter().filter(|earlier| earlier.name == chart.name).count()
        {
            0 => String::new(),
            earlier => format!("-{}", earlier + 1),
        };
        let path = folder.join(format!("{stem}-{}{number}.svg", chart.name));
        Output::named(&path)?.save(&format!("{}\n", chart.svg)).map(|()| path)
    };
    page.charts().iter().enumerate().map(save).collect()
}
