//! Finding the unfinished work that a file belongs to, so that it is continued and never overwritten.

use std::path::{Path, PathBuf};

use ludolab_core::Result;

use super::kinds::{divisible, from_checkpoint, from_record};
use super::names::{checkpoint_of, csv_of, solving_of, states_of};
use super::writer::start_of;
use crate::files::has_extension;
use crate::formats::record::Record;
use crate::run::{Products, Work};

/// The work in a file, if it is a record or a checkpoint.
pub fn stored_work(path: &Path) -> Result<Option<Box<dyn Work>>> {
    match Record::seems_to_begin(&start_of(path, 1024)) {
        true => Ok(Some(from_record(&Record::read(path)?)?)),
        false => from_checkpoint(path),
    }
}

/// Work that would be lost, and the file that holds it.
pub struct Unfinished {
    pub state: PathBuf,
    pub work: Box<dyn Work>,
}

/// The unfinished work that `output` holds or belongs to.
pub fn unfinished_work(output: &Path) -> Option<Unfinished> {
    states_of(output).into_iter().find_map(|state| {
        let work = stored_work(&state).ok()??;
        let status = work.status();
        let is_at_stake = work.products().has_checkpoint() || status.done > 0 || solving_of(&state).exists();
        let is_its_file = state == output
            || state == checkpoint_of(output)
            || work.products() == Products::ResultsAndStrategy
            || !has_extension(output, "toml");
        (!status.is_finished && is_at_stake && is_its_file).then_some(Unfinished { state, work })
    })
}

/// The seed of the unfinished work that `out` belongs to. The same command goes on with it, even if it was drawn.
pub fn unfinished_seed(out: &Path) -> Option<u64> {
    unfinished_work(out)?.work.seed()
}

/// The earlier start of `work` that `out` belongs to.
pub fn same_work(work: &dyn Work, out: &Path) -> Option<Unfinished> {
    let named =
        if has_extension(out, "json") && work.products().has_checkpoint() { &csv_of(out) } else { out };
    unfinished_work(named).filter(|earlier| {
        earlier.work.kind() == work.kind() && earlier.work.specification() == work.specification()
    })
}

/// Whether `work` has done all that `other`, of the same specification, has.
pub fn includes(work: &mut dyn Work, other: &mut dyn Work) -> bool {
    let is_as_far = work.status().done >= other.status().done;
    match (divisible(work), divisible(other)) {
        (Ok(work), Ok(other)) => work.coverage().includes(other.coverage()),
        _ => is_as_far,
    }
}
