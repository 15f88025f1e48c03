//! Where a job's files go.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ludolab_core::input::{MAX_SETTINGS_BYTES, read_text};
use ludolab_core::{Result, refuse};

use super::circumstances::{Circumstances, sitting_of};
use super::kinds::{from_checkpoint, from_record, shards};
use super::names::{
    checkpoint_of, csv_of, is_result_name, output_of, record_of, results_beside, results_named, solving_of,
};
use super::policy::{Unfinished, Writer, persistently, start_of, stored_job, unfinished_work};
use super::revival::lost_problem;
use crate::files::{AtomicFile, default_names, has_extension, is_same_file, numbered_names};
use crate::formats::record::{Record, Recorded};
use crate::job::{Contents, Job, Products};
use crate::player::Player;
use crate::run::{GameLog, RowsFile};
use crate::solve::Solver;
use crate::study::Tuning;
use crate::wording::Setting;

/// What the user said about a job's files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Wishes {
    /// The name of its main file. Without one, it gets a new name in `results/runs`.
    pub out: Option<PathBuf>,
    /// For a run, a CSV with a row for each game.
    pub per_game: Option<PathBuf>,
    /// The files that were read for it, besides those of its players.
    pub inputs: Vec<PathBuf>,
    /// Its file is the one input that may be replaced, and only by the finished strategy that was made from it.
    started_from: Option<Player>,
    /// How long an outside bot has for each reply, to be remembered if the job is interrupted.
    pub bot_timeout: Option<Duration>,
    /// The caller takes the strategy that is made from the job, so one that no file can hold is not refused.
    pub takes_strategy: bool,
}

impl Wishes {
    /// The same wishes for a job that makes a strategy out of `start`, whose own file it may replace.
    #[must_use]
    pub fn starting_from(mut self, start: &Player) -> Self {
        self.inputs.extend(start.sources());
        Self { started_from: Some(start.clone()), ..self }
    }
}

/// The files of one job. Each may be written, and no other process can claim it while this lives.
#[derive(Debug, Default)]
pub struct Destination {
    writer: Writer,
    strategy: Option<PathBuf>,
    /// The job's start, if the strategy's file is its own. That is left alone until something else is finished.
    in_place_of: Option<Player>,
    /// The strategy's usual file, if that has been edited and so is left alone.
    edited: Option<PathBuf>,
    csv: Option<PathBuf>,
    record: Option<PathBuf>,
    checkpoint: Option<PathBuf>,
    /// The checkpoint of a table that is solved first.
    solving: Option<PathBuf>,
    earlier: Option<PathBuf>,
    /// The record that the job was opened from, if it goes on under another name.
    pub(super) opened_from: Option<PathBuf>,
    pub(super) rows: Option<RowsFile>,
    circumstances: Circumstances,
}

impl Destination {
    /// Claims the job's files. If they hold the same work, unfinished, the job will go on from there.
    pub fn choose(job: &mut dyn Job, wishes: &Wishes) -> Result<Self> {
        // A mistake in this name should not leave the default folder behind.
        wishes.per_game.iter().try_for_each(|rows| AtomicFile::create(rows).map(drop))?;
        let out = wishes.out.clone().map_or_else(|| default_name(job, true), Ok)?;
        let is_in_place = job.products().makes_strategy(is_result_name(&out))
            && wishes
                .started_from
                .as_ref()
                .and_then(Player::file)
                .is_some_and(|start| is_same_file(start, &out));
        let mut inputs = inputs_of(job, wishes);
        inputs.retain(|input| !(is_in_place && is_same_file(input, &out)));
        let in_place_of = wishes.started_from.clone().filter(|_| is_in_place);
        let mut destination = Self { writer: Writer::new(inputs), in_place_of, ..Self::default() };
        let mut earlier_strategy = None;
        if let Some(mut earlier) = same_work(job, &out) {
            // A checkpoint's progress is known only once it is started from.
            let is_ahead = job.products().has_checkpoint() || !includes(job, &mut *earlier.job);
            if !is_ahead || includes(&mut *earlier.job, job) {
                destination.earlier = is_ahead.then(|| earlier.state.clone());
                destination.writer.continued = Some(earlier.state);
                earlier_strategy = earlier.job.contents()?.strategy;
            }
        }
        destination.claim_products(job, &out, earlier_strategy, wishes.takes_strategy)?;
        destination.claim_extras(job, wishes)?;
        Ok(destination)
    }

    /// Like [`choose`](Self::choose) without a name, but it never holds earlier work, and is found even if the
    /// current folder cannot be written in.
    pub(super) fn unused(job: &mut dyn Job, wishes: &Wishes) -> Result<Self> {
        let out = match default_name(job, false) {
            Ok(name) => name,
            Err(error) => {
                let folder = tempfile::Builder::new().prefix("ludolab-").tempdir().map_err(|_| error)?;
                folder.keep().join(job.kind()).with_extension(default_extensions(job)[0])
            }
        };
        Self::choose(job, &Wishes { out: Some(out), ..wishes.clone() })
    }

    /// The same files under another name, which must be unused.
    pub(super) fn renamed(&self, job: &mut dyn Job, out: PathBuf) -> Result<Self> {
        let wishes = Wishes { out: Some(out), takes_strategy: self.strategy.is_none(), ..Wishes::default() };
        Ok(Self { circumstances: self.circumstances.clone(), ..Self::choose(job, &wishes)? })
    }

    /// Claims only the file of a run's rows, for a caller that keeps the result in memory.
    pub fn for_rows(job: &mut dyn Job, wishes: &Wishes) -> Result<Self> {
        let mut destination = Self { writer: Writer::new(inputs_of(job, wishes)), ..Self::default() };
        destination.claim_extras(job, wishes)?;
        Ok(Self { circumstances: Circumstances::default(), ..destination })
    }

    /// The files of a job that was [opened](super::open) from `stored`: its own, unless others are wished.
    pub fn resuming(job: &mut dyn Job, stored: &Path, wishes: &Wishes) -> Result<Self> {
        if from_checkpoint(stored)?.is_some() {
            if wishes.out.is_some() {
                refuse!(
                    "a checkpoint's name says where its result goes; rename it, and drop {}",
                    Setting::Out
                );
            }
            return Self::choose(job, &Wishes { out: Some(output_of(stored)?), ..wishes.clone() });
        }
        if job.products().has_checkpoint() {
            refuse!("{} is a finished result; there is nothing to resume", stored.display());
        }
        if wishes.out.is_some() {
            return Ok(Self { opened_from: Some(record_of(stored)), ..Self::choose(job, wishes)? });
        }
        let record = record_of(stored);
        let csv = csv_of(stored);
        let mut destination = Self { writer: Writer::new(inputs_of(job, wishes)), ..Self::default() };
        destination.writer.continued = Some(record.clone());
        destination.record = Some(destination.writer.named(&record)?);
        let contents = job.contents()?;
        if !begins_like(&csv, &contents) {
            refuse!(
                "{} is not this record's CSV; move it, or name another with {}",
                csv.display(),
                Setting::Out
            );
        }
        destination.csv = Some(destination.writer.named(&csv)?);
        if let Some(made) = &contents.strategy {
            destination.claim_unedited(&record.with_extension("toml"), made)?;
        }
        destination.claim_extras(job, wishes)?;
        Ok(destination)
    }

    fn claim_products(
        &mut self,
        job: &dyn Job,
        out: &Path,
        earlier_strategy: Option<Player>,
        takes_strategy: bool,
    ) -> Result<()> {
        let products = job.products();
        match products {
            Products::ResultsAndStrategy if is_result_name(out) => {
                refuse!(
                    "{} names the strategy, whose .csv and .json go beside it; end it in .toml",
                    Setting::Out
                )
            }
            Products::Results if job.kind() == Tuning::KIND && has_extension(out, "toml") => {
                refuse!("no strategy file can hold a bot, so {} names the CSV; end it in .csv", Setting::Out)
            }
            Products::FinalResults if !is_result_name(out) => refuse!(
                "only `best` against `best` makes a table; for the result alone, end {} in .csv",
                Setting::Out
            ),
            Products::Strategy(_) if takes_strategy && job.check_strategy(out).is_err() => {}
            _ if products.makes_strategy(is_result_name(out)) => {
                job.check_strategy(out)?;
                match earlier_strategy
                    .filter(|_| products == Products::ResultsAndStrategy && self.in_place_of.is_none())
                {
                    Some(made) => self.claim_unedited(out, &made)?,
                    None => self.strategy = Some(self.writer.named(out)?),
                }
                if products == Products::ResultsAndStrategy {
                    self.claim_results(job, out, results_beside(out))?;
                }
            }
            _ => self.claim_results(job, out, results_named(out))?,
        }
        if products.has_checkpoint() {
            let path = checkpoint_of(self.csv.as_deref().unwrap_or(out));
            let is_own = self.earlier.as_ref() == Some(&path);
            self.checkpoint = Some(self.writer.companion(&path, out, || is_own)?);
        }
        Ok(())
    }

    /// A file beside `out` may go only if it is of an earlier result of the same kind under this name.
    fn claim_results(&mut self, job: &dyn Job, out: &Path, [csv, record]: [PathBuf; 2]) -> Result<()> {
        let earlier = stored_job(&record).ok().flatten().filter(|earlier| earlier.kind() == job.kind());
        let earlier = earlier.filter(|earlier| out.exists() || !earlier.status().is_finished);
        let is_own_csv =
            || earlier.as_ref().is_some_and(|job| job.contents().is_ok_and(|own| begins_like(&csv, &own)));
        self.csv = Some(self.writer.companion(&csv, out, || csv == out || is_own_csv())?);
        self.record = Some(self.writer.companion(&record, out, || record == out || earlier.is_some())?);
        Ok(())
    }

    /// Claims the file in which the job left the strategy `made`, or if that has been edited a name beside it.
    fn claim_unedited(&mut self, usual: &Path, made: &Player) -> Result<()> {
        let path = numbered_names(usual)
            .find(|path| !path.exists() || is_as_written(path, made))
            .unwrap_or_default();
        self.edited = (path != usual).then(|| usual.into());
        self.strategy = Some(self.writer.named(&path)?);
        Ok(())
    }

    fn claim_extras(&mut self, job: &mut dyn Job, wishes: &Wishes) -> Result<()> {
        if let Some(path) = &wishes.per_game {
            let rows = RowsFile::new(&self.writer.named(path)?);
            self.writer.companion(rows.growing(), path, || {
                GameLog::seems_to_begin(&start_of(rows.growing(), 100))
            })?;
            self.rows = Some(rows);
        }
        if let Some((record, problem)) = self.record.clone().zip(lost_problem(job)) {
            let path = solving_of(&record);
            self.writer.continued_solving = Some(path.clone());
            let is_own = || Solver::saved_problem(&path).is_ok_and(|saved| saved == Some(problem));
            self.solving = Some(self.writer.companion(&path, &record, is_own)?);
        }
        self.circumstances = Circumstances::now(job, wishes.bot_timeout, wishes.per_game.as_deref());
        if let Some(state) = self.resumed_from().map(Path::to_owned).filter(|_| self.has_circumstances()) {
            let sitting = sitting_of(&state);
            self.writer.companion(&sitting, &state, || Circumstances::is_kept_in(&sitting))?;
        }
        Ok(())
    }

    fn has_circumstances(&self) -> bool {
        self.circumstances != Circumstances::default()
    }

    /// The files that the job has made so far.
    pub fn products(&self, job: &dyn Job) -> impl Iterator<Item = &Path> {
        [self.strategy_due(job), self.csv.as_deref(), self.record.as_deref()].into_iter().flatten()
    }

    fn strategy_due(&self, job: &dyn Job) -> Option<&Path> {
        let status = job.status();
        let is_new = |start: &Player| job.contents().is_ok_and(|made| made.strategy.as_ref() != Some(start));
        self.strategy.as_deref().filter(|_| match &self.in_place_of {
            Some(start) => status.is_finished && is_new(start),
            None => status.is_finished || status.done > 0,
        })
    }

    /// The strategy's usual file, if the user has edited it, so that the strategy goes under another name.
    pub fn edited(&self) -> Option<&Path> {
        self.edited.as_deref()
    }

    /// The file that holds an earlier start of the same work.
    pub fn earlier(&self) -> Option<&Path> {
        self.earlier.as_deref()
    }

    /// The file that an unfinished job is kept in: its checkpoint, or else its record.
    pub fn resumed_from(&self) -> Option<&Path> {
        self.checkpoint.as_deref().or(self.record.as_deref())
    }

    /// The name that the same command needs in order to go on, which is empty if there are no files.
    pub fn main_file(&self) -> &Path {
        let unwritten =
            self.checkpoint.as_deref().and_then(|checkpoint| checkpoint.to_str()?.strip_suffix(".partial"));
        self.strategy.as_deref().or(self.csv.as_deref()).unwrap_or(Path::new(unwritten.unwrap_or_default()))
    }

    pub(super) fn solving(&self) -> Option<&Path> {
        self.solving.as_deref()
    }

    /// Removes the checkpoint, unless it was there before.
    pub(super) fn discard_new_checkpoint(&self) {
        if let Some(checkpoint) = self.checkpoint.as_ref().filter(|_| self.earlier.is_none()) {
            let _ = fs::remove_file(checkpoint);
            self.remove_circumstances();
        }
    }

    pub(super) fn remove_circumstances(&self) {
        if let Some(sitting) =
            self.resumed_from().map(sitting_of).filter(|path| Circumstances::is_kept_in(path))
        {
            // One that stays does no harm.
            let _ = fs::remove_file(sitting);
        }
    }

    /// Writes the job as it stands: what it has found, or else its checkpoint. A file that cannot be written
    /// does not keep the others from being.
    pub fn save(&self, job: &dyn Job) -> Result<()> {
        let Some(state) = self.resumed_from() else { return Ok(()) };
        let is_finished = job.status().is_finished;
        let keeps_circumstances = !is_finished && self.has_circumstances();
        let remembered =
            if keeps_circumstances { self.circumstances.save(&sitting_of(state)) } else { Ok(()) };
        if job.findings().is_some() {
            self.write(&job.contents()?, self.strategy_due(job))?;
        }
        if is_finished {
            // There may never have been any.
            self.checkpoint
                .iter()
                .chain(&self.solving)
                .for_each(|checkpoint| drop(fs::remove_file(checkpoint)));
        } else if let Some(checkpoint) = &self.checkpoint {
            job.save(checkpoint)?;
        }
        if !keeps_circumstances {
            self.remove_circumstances();
        }
        remembered
    }

    fn write(&self, contents: &Contents, strategy: Option<&Path>) -> Result<()> {
        let [record, csv] =
            [(&self.record, &contents.record), (&self.csv, &contents.csv)].map(|(path, text)| {
                path.iter().zip(text).try_for_each(|(path, text)| AtomicFile::save(path, text.as_bytes()))
            });
        record
            .and(csv)
            .and(strategy.iter().zip(&contents.strategy).try_for_each(|(path, made)| made.write(path)))
    }
}

/// Every file that was read for a job.
pub fn inputs_of(job: &mut dyn Job, wishes: &Wishes) -> Vec<PathBuf> {
    let others = job.other_sources();
    let of_players = job.participants().iter().flat_map(Player::sources);
    of_players.chain(others).chain(wishes.inputs.iter().cloned()).collect()
}

/// The seed of the unfinished work that `out` belongs to. The same command goes on with it, even if it was drawn.
pub fn unfinished_seed(out: &Path) -> Option<u64> {
    unfinished_work(out)?.job.seed()
}

fn same_work(job: &dyn Job, out: &Path) -> Option<Unfinished> {
    let named =
        if has_extension(out, "json") && job.products().has_checkpoint() { &csv_of(out) } else { out };
    unfinished_work(named)
        .filter(|earlier| earlier.job.kind() == job.kind() && earlier.job.request() == job.request())
}

/// Whether `job` has done all that `other`, of the same request, has.
fn includes(job: &mut dyn Job, other: &mut dyn Job) -> bool {
    let is_as_far = job.status().done >= other.status().done;
    match (shards(job), shards(other)) {
        (Ok(job), Ok(other)) => job.games().includes(other.games()),
        _ => is_as_far,
    }
}

/// Those of a job's files, with that of its main file first.
fn default_extensions(job: &dyn Job) -> Vec<&'static str> {
    match job.products() {
        Products::ResultsAndStrategy => vec!["toml", "csv", "json"],
        Products::Strategy(extension) => vec![extension],
        _ => vec!["csv", "json", "toml"],
    }
}

/// The first name in the default folder that is not taken, or if it `may_go_on` that holds the same work, unfinished.
fn default_name(job: &dyn Job, may_go_on: bool) -> Result<PathBuf> {
    let extensions = default_extensions(job);
    let seed = job.seed().map_or_else(String::new, |seed| format!("-{seed}"));
    let is_taken = |name: &Path| {
        checkpoint_of(name).exists()
            || extensions.iter().any(|extension| name.with_extension(extension).exists())
    };
    for name in default_names(format!("{}{seed}", job.kind()), extensions[0])? {
        if (!is_taken(&name) || may_go_on && job.status().done == 0 && same_work(job, &name).is_some())
            && Writer::is_free(&name)?
        {
            return Ok(name);
        }
    }
    unreachable!("the names never run out")
}

/// Whether the file is absent, empty, or begins as a job's CSV does.
fn begins_like(path: &Path, contents: &Contents) -> bool {
    // A tournament's later columns move with its ratings, so only the first few are compared.
    let expected: String = contents.csv.iter().flat_map(|csv| csv.split_inclusive(',').take(4)).collect();
    let found = start_of(path, expected.len().max(1));
    found.is_empty() || found == expected.as_bytes()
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

/// Writes the CSV of a finished result at `path`, and its record beside it. Neither replaces one of the `inputs`.
pub fn save_results(path: &Path, csv: &str, record: &str, inputs: Vec<PathBuf>) -> Result<()> {
    if !has_extension(path, "csv") {
        refuse!("{} is where the CSV goes; end it in .csv", path.display());
    }
    let job = from_record(&Record::parse(record.to_owned(), "the result")?)?;
    let mut destination = Destination { writer: Writer::new(inputs), ..Destination::default() };
    destination.claim_results(&*job, path, results_named(path))?;
    let contents = Contents { csv: Some(csv.into()), record: Some(record.into()), strategy: None };
    persistently(|| destination.write(&contents, None))
}

/// Makes sure, before slow preparations, that a result could be written under the name `out`.
pub fn check_writable(out: &Path) -> Result<()> {
    results_named(out).iter().try_for_each(|path| AtomicFile::create(path).map(drop))
}
