//! Every kind of long work, and what each can be taken up from.

use std::any::Any;
use std::path::{Path, PathBuf};

use ludolab_core::input::excerpt;
use ludolab_core::{Result, refuse};

use super::game_log::refuse_game_log;
use super::names::record_of;
use crate::formats::record::{Record, Recorded};
use crate::job::{Checkpointed, Job, Shards};
use crate::run::Run;
use crate::solve::SolveJob;
use crate::study::{Comparison, Grading, Luck, Sweep, Tournament, TrainJob, Tuning, WeakenJob};

/// A new kind of work is registered here, and nowhere else.
const KINDS: &[Kind] = &[
    Kind::divisible::<Run>(),
    Kind::recorded::<Comparison>(),
    Kind::divisible::<Tournament>(),
    Kind::divisible::<Sweep>(),
    Kind::recorded::<Tuning>(),
    Kind::recorded::<Grading>(),
    Kind::recorded::<Luck>(),
    Kind::checkpointed::<TrainJob>(),
    Kind::checkpointed::<WeakenJob>(),
    Kind {
        from_record: Some(|record| Ok(Box::new(SolveJob::from_record(record)?))),
        ..Kind::checkpointed::<SolveJob>()
    },
];

type Opened = Result<Box<dyn Job>>;

struct Kind {
    name: &'static str,
    from_record: Option<fn(&Record) -> Opened>,
    /// `None` if the file is not a checkpoint of this kind.
    from_checkpoint: fn(&Path) -> Option<Opened>,
    shards: fn(&mut dyn Any) -> Option<&mut dyn Shards>,
}

impl Kind {
    const fn recorded<J: Job + Recorded>() -> Self {
        Self {
            name: J::KIND,
            from_record: Some(|record| Ok(Box::new(record.open::<J>()?))),
            from_checkpoint: |_| None,
            shards: |_| None,
        }
    }

    const fn divisible<J: Job + Recorded + Shards>() -> Self {
        Self { shards: |job| Some(job.downcast_mut::<J>()?), ..Self::recorded::<J>() }
    }

    const fn checkpointed<J: Job + Checkpointed>() -> Self {
        Self {
            name: J::KIND,
            from_record: None,
            from_checkpoint: |path| J::from_checkpoint(path).transpose().map(|job| Ok(Box::new(job?) as _)),
            shards: |_| None,
        }
    }
}

/// The job in a record of any kind, checked for consistency.
pub fn from_record(record: &Record) -> Result<Box<dyn Job>> {
    match KINDS.iter().find(|kind| kind.name == record.kind()).and_then(|kind| kind.from_record) {
        Some(open) => open(record),
        None => refuse!(
            "{} is of an unknown kind, `{}`; upgrade ludolab",
            record.source(),
            excerpt(record.kind())
        ),
    }
}

/// The job in a checkpoint, before it is [started](Job::start) from it. `None` if the file is no checkpoint.
pub(super) fn from_checkpoint(path: &Path) -> Result<Option<Box<dyn Job>>> {
    KINDS.iter().find_map(|kind| (kind.from_checkpoint)(path)).transpose()
}

/// The job in a checkpoint, in a record, or in the record beside a CSV.
pub fn open(path: &Path) -> Result<Box<dyn Job>> {
    refuse_game_log(path)?;
    from_checkpoint(path)?.map_or_else(|| from_record(&Record::read(&record_of(path))?), Ok)
}

/// The job as one that can be played in parts and joined.
pub fn shards(job: &mut dyn Job) -> Result<&mut dyn Shards> {
    let name = job.kind();
    match KINDS.iter().find(|kind| kind.name == name).and_then(|kind| (kind.shards)(job)) {
        Some(shards) => Ok(shards),
        None => refuse!("`ludo {name}` has no shards; give the records of a run, a sweep or a tournament"),
    }
}

/// Joins shards, each named by its record or its CSV, into the whole job.
pub fn merge(first: &Path, others: &[PathBuf]) -> Result<Box<dyn Job>> {
    let mut job = open(first)?;
    let whole = shards(&mut *job)?;
    whole.want(None)?;
    others.iter().try_for_each(|path| whole.merge_record(&Record::read(&record_of(path))?))?;
    Ok(job)
}
