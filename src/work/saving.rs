//! Writing the work's files, and what is done if they cannot be written.

use std::fs;
use std::path::{Path, PathBuf};

use ludolab_core::{Error, Result, refuse};

use super::destination::Destination;
use super::kinds::from_record;
use super::names::{results_named, states_of};
use super::resume_settings::{ResumeSettings, settings_file_of};
use super::writer::persistently;
use crate::files::{AtomicFile, has_extension, numbered_names};
use crate::formats::record::Record;
use crate::report::listed;
use crate::run::Work;

impl Destination {
    /// Writes the work as it stands: what it has found, or else its checkpoint. A file that cannot be written
    /// does not keep the others from being.
    pub(super) fn save(&self, work: &dyn Work) -> Result<()> {
        let Some(state) = self.state_file() else { return Ok(()) };
        let is_finished = work.status().is_finished;
        let keeps_resume_settings = !is_finished && self.has_resume_settings();
        let remembered =
            if keeps_resume_settings { self.resume_settings.save(&settings_file_of(state)) } else { Ok(()) };
        if let Some(findings) = work.findings() {
            let results = self.write_results(&|| work.to_record(), &|| findings.csv());
            let strategy = self.strategy_due(work).and_then(|path| Some(work.made_strategy()?.write(path)));
            results.and(strategy.unwrap_or(Ok(())))?;
        }
        if is_finished {
            // A checkpoint may never have been written, so failing to remove it is no error.
            self.checkpoint
                .iter()
                .chain(&self.solving)
                .for_each(|checkpoint| drop(fs::remove_file(checkpoint)));
        } else if let Some(checkpoint) = &self.checkpoint {
            work.save_checkpoint(checkpoint)?;
        }
        if !keeps_resume_settings {
            self.remove_resume_settings();
        }
        remembered
    }

    /// Writes the record and the CSV, if there are files for them.
    fn write_results(
        &self,
        record: &dyn Fn() -> Result<String>,
        csv: &dyn Fn() -> Result<String>,
    ) -> Result<()> {
        let [record, csv] = [(&self.record, record), (&self.csv, csv)]
            .map(|(path, text)| path.iter().try_for_each(|path| AtomicFile::save(path, text()?.as_bytes())));
        record.and(csv)
    }

    /// Saves the work for the last time. If its files cannot be written, it is saved under another
    /// name. The error then says so, and comes with the new destination.
    pub(super) fn save_or_relocate(&self, work: &mut dyn Work) -> (Result<()>, Option<Self>) {
        let Err(error) = persistently(|| self.save(work)) else { return (Ok(()), None) };
        let name = self.main_file();
        let Some(other) = self.save_beside(&name, work).or_else(|| {
            let folder = tempfile::Builder::new().prefix("ludolab-").tempdir().ok()?;
            let other = self.save_beside(&folder.path().join(name.file_name()?), work)?;
            let _ = folder.keep();
            Some(other)
        }) else {
            return (Err(error), None);
        };
        let state = other.state_file().into_iter();
        let files: Vec<_> =
            if work.status().is_finished { other.written(work).collect() } else { state.collect() };
        let files = listed(files.iter().map(|path| path.display().to_string()));
        (Err(Error::Failed(format!("{error}. Nothing is lost: the work is in {files} instead"))), Some(other))
    }

    /// Saves the work under the first numbered form of `name` that no file has.
    fn save_beside(&self, name: &Path, work: &mut dyn Work) -> Option<Self> {
        let out = numbered_names(name).find(|name| is_unused(name))?;
        let other = self.renamed(work, out).ok()?;
        if other.save(work).is_err() {
            // Half of a result is of no use, and these names were free.
            other.written(work).for_each(|path| drop(fs::remove_file(path)));
            other.remove_resume_settings();
            return None;
        }
        Some(other)
    }

    /// Removes the checkpoint, unless it was there before.
    pub(super) fn discard_new_checkpoint(&self) {
        if let Some(checkpoint) = self.checkpoint.as_ref().filter(|_| self.earlier.is_none()) {
            let _ = fs::remove_file(checkpoint);
            self.remove_resume_settings();
        }
    }

    fn remove_resume_settings(&self) {
        if let Some(file) =
            self.state_file().map(settings_file_of).filter(|path| ResumeSettings::is_kept_in(path))
        {
            // If it cannot be removed, it does no harm.
            let _ = fs::remove_file(file);
        }
    }
}

fn is_unused(name: &Path) -> bool {
    let beside = ["csv", "json"].map(|extension| name.with_extension(extension));
    !beside.into_iter().chain(states_of(name)).any(|path| path.exists())
}

/// Writes the CSV of a finished result at `path`, and its record beside it. Neither replaces one of the `inputs`.
pub fn save_results(path: &Path, csv: &str, record: &str, inputs: Vec<PathBuf>) -> Result<()> {
    if !has_extension(path, "csv") {
        refuse!("{} is where the CSV goes; end it in .csv", path.display());
    }
    let work = from_record(&Record::parse(record.to_owned(), "the result")?)?;
    let mut destination = Destination::sparing(inputs);
    destination.claim_results(&*work, path, results_named(path))?;
    persistently(|| destination.write_results(&|| Ok(record.into()), &|| Ok(csv.into())))
}
