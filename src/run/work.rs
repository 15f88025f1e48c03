//! What all long work has in common.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ludolab_core::game::Rules;
use ludolab_core::{Result, refuse};
use serde::Serialize;
use serde_json::Value as Json;

use super::{Products, Runner};
use crate::engine::{Contest, Setup};
use crate::player::Player;
use crate::report::Printed;
use crate::wording::Setting;

/// How far a piece of work has got.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The work done, in units of `unit` unless there is a `stage`.
    pub done: u64,
    /// What is counted, as the setting that says how many: games or positions.
    pub unit: Setting,
    /// The most that there will be.
    pub total: u64,
    /// Where it has got to in words, for work that is not counted in games.
    pub stage: Option<String>,
    /// Whether nothing is left to do.
    pub is_finished: bool,
}

/// A function that is shown the work each time that it has grown. An error from it stops the work.
pub type Watch<'a> = &'a mut dyn FnMut(&dyn Work) -> Result<()>;

/// Long work of any kind. It can stop at any point, be stored, and go on later to exactly the same result.
///
/// Most kinds are stored as a record, and have findings at every point. Work whose state is too large for a
/// record, or that has nothing to show until its end, keeps a checkpoint instead.
pub trait Work: Any + Send + Sync {
    /// The command that does it.
    fn kind(&self) -> &'static str;

    /// What its record calls it. That differs only where one command does two sorts of work.
    fn record_kind(&self) -> &'static str {
        self.kind()
    }

    /// What was asked for, without what has been done. Work of one kind and specification always ends alike.
    fn specification(&self) -> Json;

    /// The rules, the seed and the seating, if it seats players at tables.
    fn game_setup(&self) -> Option<&Setup> {
        None
    }

    /// The rules, unless only a result is left of it.
    fn rules(&self) -> Option<&Rules> {
        Some(&self.game_setup()?.rules)
    }

    /// The seed, if it plays games.
    fn seed(&self) -> Option<u64> {
        Some(self.game_setup()?.seed)
    }

    /// The strategies that it was given.
    fn participants(&mut self) -> &mut [Player] {
        &mut []
    }

    /// One of its participants as it first plays: itself, unless the work fills in blanks in its command.
    fn as_playing(&self, participant: &Player) -> Result<Player> {
        Ok(participant.clone())
    }

    /// The files of any strategies that it was given besides its participants.
    fn other_sources(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Whether each answer of a participant may cost money. None is then asked for but the work's own, and each
    /// is saved as it comes.
    fn has_costly_answers(&self) -> bool {
        false
    }

    /// Takes the user's limit on the time for an answer, if it times its participants itself.
    fn limit_answers(&mut self, _limit: Duration) {}

    /// Checks all that can be checked before any work, and seats the players of its tables.
    fn tables(&self, _runner: &Runner) -> Result<Vec<Contest>> {
        Ok(Vec::new())
    }

    /// What the user should know before it starts, such as its size.
    fn plan(&self) -> Option<String> {
        None
    }

    /// Does what is left. After an error or an interruption, what was finished is kept and this can be called again.
    fn advance(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()>;

    /// Does what is left, with nobody watching.
    fn play(&mut self, runner: &Runner) -> Result<()> {
        self.advance(runner, &mut |_| Ok(()))
    }

    /// The work done, and the most that there will be. Most kinds count games.
    fn progress(&self) -> (u64, u64);

    /// Whether nothing is left to do.
    fn is_complete(&self) -> bool {
        self.progress().0 == self.progress().1
    }

    /// How far it has got, in the form that a progress bar takes.
    fn status(&self) -> Status {
        let (done, total) = self.progress();
        Status { done, unit: Setting::Games, total, stage: None, is_finished: self.is_complete() }
    }

    /// What it has found so far, if it has anything to show yet.
    fn findings(&self) -> Option<&dyn Printed>;

    /// The text of its record.
    fn to_record(&self) -> Result<String> {
        refuse!("`ludo {}` keeps no record; save the strategy that it makes", self.kind())
    }

    /// The files that it makes.
    fn products(&self) -> Products {
        Products::Results
    }

    /// The strategy that it has made so far, if it makes one.
    fn made_strategy(&self) -> Option<Player> {
        None
    }

    /// Makes sure that the strategy that it will make can be written at `path`.
    fn check_strategy(&self, _path: &Path) -> Result<()> {
        Ok(())
    }

    /// Writes its checkpoint, if its [`products`](Self::products) say that it has one.
    fn save_checkpoint(&self, _path: &Path) -> Result<()> {
        Ok(())
    }

    /// Takes the memory that it needs, and goes on from the `checkpoint` of the same work, if there is one.
    fn start(&mut self, _runner: &Runner, _checkpoint: Option<&Path>) -> Result<()> {
        Ok(())
    }
}

/// The [specification](Work::specification) in the JSON of `work`. `progress` has a JSON pointer to each field
/// that changes as the work is done.
pub(crate) fn without_progress(work: &impl Serialize, progress: &[&str]) -> Json {
    remove_progress(serde_json::to_value(work).unwrap_or_default(), progress)
}

fn remove_progress(mut json: Json, progress: &[&str]) -> Json {
    for (parent, field) in progress.iter().filter_map(|pointer| pointer.rsplit_once('/')) {
        json.pointer_mut(parent).and_then(Json::as_object_mut).map(|fields| fields.remove(field));
    }
    make_comparable(&mut json);
    json
}

/// Removes the players' fingerprints, which are taken as the work starts, and writes their paths with `/`.
fn make_comparable(json: &mut Json) {
    match json {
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
