//! What the life cycle needs to know of any long work.

use std::any::Any;
use std::ops::Range;
use std::path::{Path, PathBuf};

use ludolab_core::game::Rules;
use ludolab_core::{Result, refuse};
use serde_json::Value as Json;

use crate::engine::Contest;
use crate::formats::record::{Record, Recorded};
use crate::player::Player;
use crate::report::Printed;
use crate::run::{Coverage, Divisible, Runner, Shard, Work};

/// How far a job has got.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The work done: games, unless there is a `stage`.
    pub done: u64,
    /// The most that there will be.
    pub total: u64,
    /// Where it has got to in words, for work that is not counted in games.
    pub stage: Option<String>,
    /// Whether nothing is left to do.
    pub is_finished: bool,
}

/// The files that a job makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Products {
    /// A CSV and a record, which grow as it goes.
    Results,
    /// Those, and a strategy file.
    ResultsAndStrategy,
    /// A strategy with this extension, at the end. Until then there is a checkpoint.
    Strategy(&'static str),
    /// At the end, either results or a table, as the user's name for them says. Until then, a checkpoint.
    ResultsOrTable,
    /// At the end, results. Until then, a checkpoint.
    FinalResults,
}

impl Products {
    /// Whether unfinished work is kept in a checkpoint, and not in the record.
    pub fn has_checkpoint(self) -> bool {
        !matches!(self, Self::Results | Self::ResultsAndStrategy)
    }

    /// Whether a strategy is written, given whether the user's name is that of a CSV or a record.
    pub(crate) fn makes_strategy(self, is_result_name: bool) -> bool {
        match self {
            Self::ResultsAndStrategy | Self::Strategy(_) => true,
            Self::ResultsOrTable => !is_result_name,
            Self::Results | Self::FinalResults => false,
        }
    }
}

/// What goes in a job's files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Contents {
    /// The text of its CSV.
    pub csv: Option<String>,
    /// The text of its record.
    pub record: Option<String>,
    /// The strategy that it made.
    pub strategy: Option<Player>,
}

impl Contents {
    pub(crate) fn of(result: &(impl Printed + Recorded), strategy: Option<Player>) -> Result<Self> {
        Ok(Self { csv: Some(result.csv()?), record: Some(result.to_record()?), strategy })
    }

    pub(crate) fn strategy(strategy: Player) -> Self {
        Self { strategy: Some(strategy), ..Self::default() }
    }
}

/// A job's JSON, less the fields at the `progress` pointers and its players' fingerprints.
pub(crate) fn request_in(job: &impl serde::Serialize, progress: &[&str]) -> Json {
    let mut request = serde_json::to_value(job).unwrap_or_default();
    for (parent, field) in progress.iter().filter_map(|pointer| pointer.rsplit_once('/')) {
        request.pointer_mut(parent).and_then(Json::as_object_mut).map(|fields| fields.remove(field));
    }
    make_comparable(&mut request);
    request
}

/// Leaves out what was learnt of the players, and on which system their paths were written.
fn make_comparable(request: &mut Json) {
    match request {
        Json::Array(items) => items.iter_mut().for_each(make_comparable),
        Json::Object(fields) => {
            if fields.contains_key("kind") {
                fields.remove("fingerprint");
                for key in ["path", "typed"] {
                    if let Some(Json::String(path)) = fields.get_mut(key) {
                        *path = path.replace('\\', "/");
                    }
                }
            }
            fields.values_mut().for_each(make_comparable);
        }
        _ => {}
    }
}

/// Is shown a job each time that it has grown.
pub type Watch<'a> = &'a mut dyn FnMut(&dyn Job) -> Result<()>;

/// Long work of any kind: it starts, steps, is saved and is resumed.
///
/// Anything that is [`Work`], [`Recorded`] and [`Printed`] is one already. Work whose state is too
/// large for a record, or that has nothing to show until its end, keeps a checkpoint instead.
pub trait Job: Any + Send + Sync {
    /// The command that does it.
    fn kind(&self) -> &'static str;

    /// What was asked for, without what has been done. Jobs of a kind with the same request end alike.
    fn request(&self) -> Json;

    /// The rules, unless only a result is left of it.
    fn rules(&self) -> Option<&Rules>;

    /// The seed, if it plays games.
    fn seed(&self) -> Option<u64>;

    /// The strategies that it was given.
    fn participants(&mut self) -> &mut [Player];

    /// One of its participants as it first plays: itself, unless the job fills in blanks in its command.
    fn as_playing(&self, participant: &Player) -> Result<Player> {
        Ok(participant.clone())
    }

    /// The files of any strategies that it was given besides its participants.
    fn other_sources(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The files that it makes.
    fn products(&self) -> Products;

    /// Checks all that can be checked before any work, and seats the players of its tables.
    fn tables(&self, runner: &Runner) -> Result<Vec<Contest>>;

    /// What the user should know of the task before it starts, such as its size.
    fn plan(&self) -> Option<String> {
        None
    }

    /// Makes sure that the strategy that it will make can be written at `path`.
    fn check_strategy(&self, _path: &Path) -> Result<()> {
        Ok(())
    }

    /// Takes what it needs, and goes on from `earlier`, the checkpoint or record of the same request, if any.
    fn start(&mut self, runner: &Runner, earlier: Option<&Path>) -> Result<()>;

    /// Does what is left, step by step. After an error, what was finished is kept.
    fn step(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()>;

    /// Writes its checkpoint, if its [`products`](Self::products) say that it has one.
    fn save(&self, _checkpoint: &Path) -> Result<()> {
        Ok(())
    }

    /// How far it has got.
    fn status(&self) -> Status;

    /// What it has found so far, if it has anything to show yet.
    fn findings(&self) -> Option<&dyn Printed>;

    /// What goes in its files, once it has [`findings`](Self::findings).
    fn contents(&self) -> Result<Contents>;
}

impl<W: Work + Recorded + Printed + Send + Sync + 'static> Job for W {
    fn kind(&self) -> &'static str {
        W::KIND
    }

    fn request(&self) -> Json {
        request_in(self, W::PROGRESS)
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.setup().rules)
    }

    fn seed(&self) -> Option<u64> {
        Some(self.setup().seed)
    }

    fn participants(&mut self) -> &mut [Player] {
        self.players_mut()
    }

    fn as_playing(&self, participant: &Player) -> Result<Player> {
        self.filled_in(participant).unwrap_or_else(|| Ok(participant.clone()))
    }

    fn other_sources(&self) -> Vec<PathBuf> {
        self.advisers().iter().flat_map(Player::sources).collect()
    }

    fn products(&self) -> Products {
        if self.strategy().is_some() { Products::ResultsAndStrategy } else { Products::Results }
    }

    fn tables(&self, runner: &Runner) -> Result<Vec<Contest>> {
        self.contests(runner)
    }

    fn start(&mut self, _: &Runner, earlier: Option<&Path>) -> Result<()> {
        if let Some(record) = earlier {
            let mut earlier: W = Record::read(record)?.open()?;
            // These are the same players, but with their bots allowed and their tables at hand.
            earlier
                .players_mut()
                .iter_mut()
                .zip(self.players_mut())
                .for_each(|(stored, live)| std::mem::swap(stored, live));
            *self = earlier;
        }
        Ok(())
    }

    fn step(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()> {
        self.advance(runner, &mut |work| watch(work))
    }

    fn status(&self) -> Status {
        let (done, total) = self.progress();
        Status { done, total, stage: None, is_finished: self.is_complete() }
    }

    fn contents(&self) -> Result<Contents> {
        Contents::of(self, self.strategy())
    }

    fn findings(&self) -> Option<&dyn Printed> {
        Some(self)
    }
}

/// A job that keeps a checkpoint.
pub trait Checkpointed: Sized {
    const KIND: &'static str;

    /// The job that a checkpoint is of, or `None` if the file is not one of this kind.
    fn from_checkpoint(path: &Path) -> Result<Option<Self>>;
}

/// A job that is [`Divisible`], of whichever kind.
pub trait Shards {
    /// Which games are wanted, and which have been played.
    fn games(&self) -> &Coverage;

    /// Wants only one part of the games, or with `None` the whole.
    fn want(&mut self, shard: Option<Shard>) -> Result<()>;

    /// Plays no games but these, until it is stored.
    fn play_only(&mut self, _games: Range<u64>) -> Result<()> {
        refuse!("this work can be divided only into equal shards")
    }

    /// Takes in the games of another part's record.
    fn merge_record(&mut self, part: &Record) -> Result<()>;
}

impl<W: Divisible + Recorded> Shards for W {
    fn games(&self) -> &Coverage {
        self.coverage()
    }

    fn want(&mut self, shard: Option<Shard>) -> Result<()> {
        self.restrict(shard)
    }

    fn play_only(&mut self, games: Range<u64>) -> Result<()> {
        self.confine(games)
    }

    fn merge_record(&mut self, part: &Record) -> Result<()> {
        let mut other: W = part.open()?;
        self.merge(&other).map_err(|error| error.at(format!("cannot merge {}", part.source())))?;
        let pairs = self.players_mut().iter_mut().zip(other.players_mut());
        pairs
            .filter(|(mine, _)| !mine.has_fingerprint())
            .for_each(|(mine, theirs)| mine.adopt_fingerprint(theirs));
        Ok(())
    }
}
