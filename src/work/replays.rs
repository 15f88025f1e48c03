//! Saving a replay: one game as a page, or the moves of many as a data set.

use std::io::Write;
use std::path::{Path, PathBuf};

use ludolab_core::{Result, refuse};

use super::listener::Listener;
use super::pages::{PageFile, spare_other_kinds};
use super::writer::Writer;
use crate::files::{AtomicFile, has_extension};
use crate::player::Player;
use crate::report::{Caveat, Page};
use crate::run::{Runner, Status};
use crate::study::Replay;
use crate::wording::Setting;

impl Replay {
    /// Writes the data set of its moves if `path` ends in `.csv`, and otherwise a page. Neither replaces a file
    /// of another kind, of its players, or among the other `inputs`. Gives what a user of the data set should know.
    pub fn save(
        &self,
        path: &Path,
        mut inputs: Vec<PathBuf>,
        runner: &Runner,
        listener: &dyn Listener,
    ) -> Result<Vec<Caveat>> {
        inputs.extend(self.players().iter().flat_map(Player::sources));
        let contest = self.seat(runner)?;
        let total = self.games().end - self.games().start;
        if has_extension(path, "csv") {
            let mut writer = Writer::new(inputs);
            let mut file = AtomicFile::create(&writer.named(path)?)?;
            spare_other_kinds(path, "a data set", Self::seems_to_begin_moves)?;
            let caveats = self.stream_moves(runner, |text, done| {
                listener.progress(&Status {
                    done,
                    unit: Setting::Games,
                    total,
                    stage: None,
                    is_finished: done == total,
                });
                file.write_all(text).map_err(|cause| AtomicFile::failure(path, &cause))
            })?;
            return file.commit().map(|()| caveats);
        }
        if total > 1 {
            refuse!(
                "a page shows one game; choose it with {}, or end the name in .csv for a data set",
                Setting::Game
            );
        }
        let file = PageFile::named(path, inputs)?;
        let mut page = Page::default();
        page.add_game(&contest, self.players(), self.games().start)?;
        file.save(&page, None).map(|_| Vec::new())
    }
}
