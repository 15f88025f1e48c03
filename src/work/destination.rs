//! Where a job's files go.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use ludolab_core::{Result, refuse};

use super::kinds::from_checkpoint;
use super::names::{
    checkpoint_of, csv_of, is_result_name, output_of, record_of, results_beside, results_named,
};
use crate::files::{Output, has_extension};
use crate::formats::record::Record;
use crate::job::{Contents, Job, Products};
use crate::player::Player;
use crate::wording::Setting;

/// The files of one job, each of which is known to be writable.
#[derive(Debug, Default)]
pub struct Destination {
    strategy: Option<Output>,
    csv: Option<Output>,
    record: Option<Output>,
    checkpoint: Option<Output>,
    pub(super) per_game: Option<Output>,
}

impl Destination {
    /// The files that go with the name `out`, or without one new names in `results/runs`.
    pub fn choose(job: &dyn Job, out: Option<&Path>) -> Result<Self> {
        let products = job.products();
        let out = out.map_or_else(|| fresh_name(job), |out| Ok(out.into()))?;
        let mut destination = match products {
            Products::ResultsAndStrategy if is_result_name(&out) => {
                refuse!(
                    "{} names the strategy, whose .csv and .json go beside it; end it in .toml",
                    Setting::Out
                )
            }
            Products::ResultsAndStrategy => {
                Self { strategy: Some(Output::named(&out)?), ..Self::results(&out, results_beside(&out))? }
            }
            Products::FinalResults if !is_result_name(&out) => {
                refuse!(
                    "only `best` against `best` makes a table; for the result alone, end {} in .csv",
                    Setting::Out
                )
            }
            Products::ResultsOrTable if !is_result_name(&out) => Self::strategy(&out)?,
            Products::Strategy(_) => job.check_strategy(&out).and_then(|()| Self::strategy(&out))?,
            _ => Self::results(&out, results_named(&out))?,
        };
        if !matches!(products, Products::Results | Products::ResultsAndStrategy) {
            let output = destination.csv.as_ref().map_or(&*out, Output::path);
            destination.checkpoint = Some(Output::named(&checkpoint_of(output))?);
        }
        Ok(destination)
    }

    /// The files of a job that was [opened](super::open) from `stored`: its own, unless `out` names others.
    pub fn resuming(job: &dyn Job, stored: &Path, out: Option<&Path>) -> Result<Self> {
        if from_checkpoint(stored)?.is_some() {
            if out.is_some() {
                refuse!(
                    "a checkpoint's name says where its result goes; rename it, and drop {}",
                    Setting::Out
                );
            }
            return Self::choose(job, Some(&output_of(stored)?));
        }
        if !matches!(job.products(), Products::Results | Products::ResultsAndStrategy) {
            refuse!("{} is a finished result; there is nothing to resume", stored.display());
        }
        if out.is_some() {
            return Self::choose(job, out);
        }
        let record = Output::named(&record_of(stored))?;
        let csv = Output::named(&csv_of(stored))?;
        let own_csv = job.contents()?.csv.unwrap_or_default();
        if !begins_like(csv.path(), &own_csv) {
            refuse!(
                "{} is not this record's CSV; move it, or name another with {}",
                csv.path().display(),
                Setting::Out
            );
        }
        let strategy = (job.products() == Products::ResultsAndStrategy).then(|| own_strategy(record.path()));
        Ok(Self { strategy: strategy.transpose()?, csv: Some(csv), record: Some(record), ..Self::default() })
    }

    /// Makes sure that a CSV and a record can be written under the name `out`.
    pub fn check_results(out: &Path) -> Result<()> {
        Self::results(out, results_named(out)).map(drop)
    }

    fn strategy(out: &Path) -> Result<Self> {
        Ok(Self { strategy: Some(Output::named(out)?), ..Self::default() })
    }

    /// A file beside `out` may go only if it belongs to an earlier result under this name.
    fn results(out: &Path, [csv, record]: [PathBuf; 2]) -> Result<Self> {
        Output::named(out)?;
        let claim = |path: &Path| {
            Output::companion(path, out, || path == out || out.exists() && Record::read(&record).is_ok())
        };
        Ok(Self { csv: Some(claim(&csv)?), record: Some(claim(&record)?), ..Self::default() })
    }

    /// Like [`choose`](Self::choose), with a CSV at `path` that has a row for each game of a run.
    pub fn with_per_game(job: &dyn Job, out: Option<&Path>, path: &Path) -> Result<Self> {
        let per_game = Output::named(path)?;
        let destination = Self::choose(job, out)?;
        let resolved = |path: &Path| {
            let whole = path.canonicalize().or_else(|_| std::path::absolute(path)).ok()?;
            Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?))
        };
        if destination.products().any(|own| resolved(own) == resolved(path)) {
            refuse!("{} names a file that {} writes; choose another name", Setting::PerGame, Setting::Out);
        }
        Ok(Self { per_game: Some(per_game), ..destination })
    }

    /// The files that the job makes.
    pub fn products(&self) -> impl Iterator<Item = &Path> {
        [&self.strategy, &self.csv, &self.record].into_iter().flatten().map(Output::path)
    }

    /// Where the job's state is kept until it is finished, if not in its record.
    pub fn checkpoint(&self) -> Option<&Path> {
        self.checkpoint.as_ref().map(Output::path)
    }

    /// The file that an unfinished job goes on from.
    pub fn resumed_from(&self) -> Option<&Path> {
        self.checkpoint().or(self.record.as_ref().map(Output::path))
    }

    /// Writes the job as it stands: what it has found, or else its checkpoint.
    pub fn save(&self, job: &dyn Job) -> Result<()> {
        if job.findings().is_none() {
            return self.checkpoint().map_or(Ok(()), |checkpoint| job.save(checkpoint));
        }
        self.write(&job.contents()?)?;
        // There may never have been one.
        let _ = self.checkpoint().map(fs::remove_file);
        Ok(())
    }

    fn write(&self, contents: &Contents) -> Result<()> {
        for (output, text) in [(&self.record, &contents.record), (&self.csv, &contents.csv)] {
            output.iter().zip(text).try_for_each(|(output, text)| output.save(text))?;
        }
        self.strategy.iter().zip(&contents.strategy).try_for_each(|(output, made)| made.save(output.path()))
    }
}

fn fresh_name(job: &dyn Job) -> Result<PathBuf> {
    let seed = job.games_setup().map_or_else(String::new, |setup| format!("-{}", setup.seed));
    let extensions: &[&str] = match job.products() {
        Products::ResultsAndStrategy => &["toml", "csv", "json"],
        Products::Strategy(extension) => &[extension],
        _ => &["csv", "json", "toml"],
    };
    Ok(Output::fresh(&format!("{}{seed}", job.kind()), extensions)?.path().into())
}

/// Whether the file is absent, empty, or begins as `csv` does.
fn begins_like(path: &Path, csv: &str) -> bool {
    // A tournament's later columns move with its ratings, so only the first few are compared.
    let expected = csv.split_inclusive(',').take(4).collect::<String>();
    let mut found = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(expected.len() as u64).read_to_end(&mut found));
    !read.is_ok_and(|length| length > 0) || found == expected.as_bytes()
}

/// The strategy file beside a record, unless what is there was not written by tuning.
fn own_strategy(record: &Path) -> Result<Output> {
    let path = record.with_extension("toml");
    let is_own = |player: Player| player.description().starts_with("Tuned against");
    if path.exists() && !Player::load(&path.to_string_lossy()).is_ok_and(is_own) {
        refuse!("{} is not this record's strategy; move it", path.display());
    }
    Output::named(&path)
}

/// Writes the CSV of a finished result at `path`, and its record beside it.
pub fn save_results(path: &Path, csv: &str, record: &str) -> Result<()> {
    if !has_extension(path, "csv") {
        refuse!("{} is where the CSV goes; end it in .csv", path.display());
    }
    let contents = Contents { csv: Some(csv.into()), record: Some(record.into()), strategy: None };
    Destination::results(path, results_named(path))?.write(&contents)
}
