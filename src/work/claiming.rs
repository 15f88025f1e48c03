//! Choosing the work's files, and making sure before it starts that each may be written.

use std::path::{Path, PathBuf};

use ludolab_core::input::{MAX_SETTINGS_BYTES, read_text};
use ludolab_core::{Result, refuse};

use super::destination::Destination;
use super::kinds::from_checkpoint;
use super::names::{
    checkpoint_of, csv_of, is_result_name, output_of, record_of, results_beside, results_named, solving_of,
};
use super::options::TaskOptions;
use super::resume_settings::{ResumeSettings, settings_file_of};
use super::solving_first::unsolved_game;
use super::unfinished::{includes, same_work, stored_work};
use super::writer::{Writer, start_of};
use crate::files::{AtomicFile, default_names, has_extension, is_same_file, numbered_names};
use crate::player::Player;
use crate::run::{Products, RowsFile, RowsWriter, Work};
use crate::solve::Solver;
use crate::wording::Setting;

impl Destination {
    /// Claims the work's files. If they hold the same work, unfinished, the work will go on from there.
    pub(super) fn choose(work: &mut dyn Work, options: &TaskOptions) -> Result<Self> {
        // A mistake in this name should not leave the default folder behind.
        options.per_game.iter().try_for_each(|rows| AtomicFile::create(rows).map(drop))?;
        let out = options.out.clone().map_or_else(|| default_name(work, true), Ok)?;
        let makes_strategy = work.products().makes_strategy(is_result_name(&out));
        let is_replaced = |start: &Player| start.file().is_some_and(|file| is_same_file(file, &out));
        let in_place_of = options.started_from.clone().filter(|start| makes_strategy && is_replaced(start));
        let mut inputs = options.all_inputs(work);
        inputs.retain(|input| in_place_of.is_none() || !is_same_file(input, &out));
        let mut destination = Self { in_place_of, ..Self::sparing(inputs) };
        let mut earlier_strategy = None;
        if let Some(mut earlier) = same_work(work, &out) {
            // The earlier work is replaced only if one of the two has done all that the other has.
            // A checkpoint's progress is known only once it is started from.
            let is_ahead = work.products().has_checkpoint() || !includes(work, &mut *earlier.work);
            if !is_ahead || includes(&mut *earlier.work, work) {
                destination.earlier = is_ahead.then(|| earlier.state.clone());
                destination.writer.continued.push(earlier.state);
                earlier_strategy = earlier.work.made_strategy();
            }
        }
        destination.claim_products(work, &out, earlier_strategy, options.takes_strategy)?;
        destination.claim_extras(work, options)?;
        Ok(destination)
    }

    /// Like [`choose`](Self::choose) without a name, but it never holds earlier work, and is found even if the
    /// current folder cannot be written in.
    pub(super) fn unused(work: &mut dyn Work, options: &TaskOptions) -> Result<Self> {
        let out = match default_name(work, false) {
            Ok(name) => name,
            Err(error) => {
                let folder = tempfile::Builder::new().prefix("ludolab-").tempdir().map_err(|_| error)?;
                folder.keep().join(work.kind()).with_extension(default_extensions(work)[0])
            }
        };
        Self::choose(work, &TaskOptions { out: Some(out), ..options.clone() })
    }

    /// The same files under another name, which must be unused.
    pub(super) fn renamed(&self, work: &mut dyn Work, out: PathBuf) -> Result<Self> {
        let options =
            TaskOptions { out: Some(out), takes_strategy: self.strategy.is_none(), ..TaskOptions::default() };
        Ok(Self { resume_settings: self.resume_settings.clone(), ..Self::choose(work, &options)? })
    }

    /// Claims only the file of a run's rows, for a caller that keeps the result in memory.
    pub(super) fn for_rows(work: &mut dyn Work, options: &TaskOptions) -> Result<Self> {
        let mut destination = Self::sparing(options.all_inputs(work));
        destination.claim_extras(work, options)?;
        Ok(destination)
    }

    /// The files of the work that was [opened](super::open) from `stored`: its own, unless the options name others.
    pub(super) fn resuming(work: &mut dyn Work, stored: &Path, options: &TaskOptions) -> Result<Self> {
        if from_checkpoint(stored)?.is_some() {
            if options.out.is_some() {
                refuse!(
                    "a checkpoint's name says where its result goes; rename it, and drop {}",
                    Setting::Out
                );
            }
            return Self::choose(work, &TaskOptions { out: Some(output_of(stored)?), ..options.clone() });
        }
        if work.products().has_checkpoint() {
            refuse!("{} is a finished result; there is nothing to resume", stored.display());
        }
        if options.out.is_some() {
            return Self::choose(work, options);
        }
        let record = record_of(stored);
        let csv = csv_of(stored);
        let mut destination = Self::sparing(options.all_inputs(work));
        destination.writer.continued.push(record.clone());
        destination.record = Some(destination.writer.named(&record)?);
        if !begins_like(&csv, work)? {
            refuse!(
                "{} is not this record's CSV; move it, or name another with {}",
                csv.display(),
                Setting::Out
            );
        }
        destination.csv = Some(destination.writer.named(&csv)?);
        if let Some(made) = &work.made_strategy() {
            destination.claim_unedited(&record.with_extension("toml"), made)?;
        }
        destination.claim_extras(work, options)?;
        Ok(destination)
    }

    /// Claims the strategy, the results and the checkpoint, or those of them that the work has.
    fn claim_products(
        &mut self,
        work: &dyn Work,
        out: &Path,
        earlier_strategy: Option<Player>,
        takes_strategy: bool,
    ) -> Result<()> {
        let products = work.products();
        match products {
            Products::ResultsAndStrategy if is_result_name(out) => {
                refuse!(
                    "{} names the strategy, whose .csv and .json go beside it; end it in .toml",
                    Setting::Out
                )
            }
            Products::Results if work.kind() == "tune" && has_extension(out, "toml") => {
                refuse!("no strategy file can hold a bot, so {} names the CSV; end it in .csv", Setting::Out)
            }
            Products::FinalResults if !is_result_name(out) => refuse!(
                "only `best` against `best` makes a table; for the result alone, end {} in .csv",
                Setting::Out
            ),
            // No file can hold this strategy, and the caller takes it in memory.
            Products::Strategy(_) if takes_strategy && work.check_strategy(out).is_err() => {}
            _ if products.makes_strategy(is_result_name(out)) => {
                work.check_strategy(out)?;
                match earlier_strategy
                    .filter(|_| products == Products::ResultsAndStrategy && self.in_place_of.is_none())
                {
                    Some(made) => self.claim_unedited(out, &made)?,
                    None => self.strategy = Some(self.writer.named(out)?),
                }
                if products == Products::ResultsAndStrategy {
                    self.claim_results(work, out, results_beside(out))?;
                }
            }
            _ => self.claim_results(work, out, results_named(out))?,
        }
        if products.has_checkpoint() {
            let path = checkpoint_of(self.csv.as_deref().unwrap_or(out));
            let is_own = self.earlier.as_ref() == Some(&path);
            self.checkpoint = Some(self.writer.companion(&path, out, || is_own)?);
        }
        Ok(())
    }

    /// A file beside `out` is replaced only if it belongs to an earlier result of the same kind and name.
    pub(super) fn claim_results(
        &mut self,
        work: &dyn Work,
        out: &Path,
        [csv, record]: [PathBuf; 2],
    ) -> Result<()> {
        let earlier = stored_work(&record).ok().flatten().filter(|earlier| earlier.kind() == work.kind());
        let earlier = earlier.filter(|earlier| out.exists() || !earlier.status().is_finished);
        let is_own_csv = || earlier.as_ref().is_some_and(|work| begins_like(&csv, &**work).unwrap_or(false));
        self.csv = Some(self.writer.companion(&csv, out, || csv == out || is_own_csv())?);
        self.record = Some(self.writer.companion(&record, out, || record == out || earlier.is_some())?);
        Ok(())
    }

    /// Claims the file in which the work left the strategy `made`. If the user has edited that, it claims a new name.
    fn claim_unedited(&mut self, usual: &Path, made: &Player) -> Result<()> {
        let path = numbered_names(usual)
            .find(|path| !path.exists() || is_as_written(path, made))
            .unwrap_or_default();
        self.edited = (path != usual).then(|| usual.into());
        self.strategy = Some(self.writer.named(&path)?);
        Ok(())
    }

    /// Claims the files of a run's rows, of a table that is solved first, and of the settings for resuming.
    fn claim_extras(&mut self, work: &mut dyn Work, options: &TaskOptions) -> Result<()> {
        if let Some(path) = &options.per_game {
            let rows = RowsFile::new(&self.writer.named(path)?);
            self.writer.companion(rows.growing(), path, || {
                RowsWriter::seems_to_begin(&start_of(rows.growing(), 100))
            })?;
            self.rows = Some(rows);
        }
        if let Some((record, problem)) = self.record.clone().zip(unsolved_game(work)) {
            let path = solving_of(&record);
            self.writer.continued.push(path.clone());
            let is_own = || Solver::saved_problem(&path).is_ok_and(|saved| saved == Some(problem));
            self.solving = Some(self.writer.companion(&path, &record, is_own)?);
        }
        self.resume_settings = ResumeSettings::now(work, options.bot_timeout, options.per_game.as_deref());
        if let Some(state) = self.state_file().map(Path::to_owned).filter(|_| self.has_resume_settings()) {
            let file = settings_file_of(&state);
            self.writer.companion(&file, &state, || ResumeSettings::is_kept_in(&file))?;
        }
        Ok(())
    }
}

/// The extensions of the work's files, with that of its main file first.
fn default_extensions(work: &dyn Work) -> Vec<&'static str> {
    match work.products() {
        Products::ResultsAndStrategy => vec!["toml", "csv", "json"],
        Products::Strategy(extension) => vec![extension],
        _ => vec!["csv", "json", "toml"],
    }
}

/// The first name in the default folder that is not taken. With `may_go_on`, a name that holds the same work,
/// unfinished, will also do.
fn default_name(work: &dyn Work, may_go_on: bool) -> Result<PathBuf> {
    let extensions = default_extensions(work);
    let seed = work.seed().map_or_else(String::new, |seed| format!("-{seed}"));
    let is_taken = |name: &Path| {
        checkpoint_of(name).exists()
            || extensions.iter().any(|extension| name.with_extension(extension).exists())
    };
    for name in default_names(format!("{}{seed}", work.kind()), extensions[0])? {
        if (!is_taken(&name) || may_go_on && work.status().done == 0 && same_work(work, &name).is_some())
            && Writer::is_free(&name)?
        {
            return Ok(name);
        }
    }
    unreachable!("the names never run out")
}

/// Whether the file is absent, empty, or begins as the work's CSV does.
fn begins_like(path: &Path, work: &dyn Work) -> Result<bool> {
    let csv = work.findings().map(|findings| findings.csv()).transpose()?.unwrap_or_default();
    // A tournament's later columns move with its ratings, so only the first few are compared.
    let expected: String = csv.split_inclusive(',').take(4).collect();
    let found = start_of(path, expected.len().max(1));
    Ok(found.is_empty() || found == expected.as_bytes())
}

/// Whether a file is just what was written for the strategy `made`.
fn is_as_written(path: &Path, made: &Player) -> bool {
    let Ok(found) = Player::load(&path.to_string_lossy()) else { return false };
    // An earlier release wrote another version on the first line.
    let after_version = |text: String| Some(text.strip_prefix("version = ")?.split_once('\n')?.1.to_owned());
    found == *made
        && made.description().starts_with(found.description())
        && read_text(path, MAX_SETTINGS_BYTES).ok().and_then(after_version)
            == found.to_toml(path).ok().and_then(after_version)
}
