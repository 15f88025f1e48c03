//! The settings that change no result, and so are in no record, but that stopped work needs in order to go on.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ludolab_core::input::{MAX_SETTINGS_BYTES, read_text};
use ludolab_core::{Result, refuse};
use serde::{Deserialize, Serialize};

use super::names::record_of;
use crate::files::{AtomicFile, portable, stored_path};
use crate::formats::to_json;
use crate::run::{RowsFile, Work};

const FORMAT: &str = "ludolab-sitting 1";

/// If any is set, they are kept beside unfinished work, in `FILE.sitting`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ResumeSettings {
    /// The folder that the paths of its tables and bots start from.
    pub folder: Option<PathBuf>,
    /// How long an outside bot has for each reply.
    pub bot_timeout: Option<Duration>,
    /// The CSV with a row for each game.
    pub per_game: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct SettingsFile {
    format: String,
    /// Its paths start from the file's own folder, so that a project can be moved whole.
    #[serde(flatten)]
    resume_settings: ResumeSettings,
}

pub fn settings_file_of(state: &Path) -> PathBuf {
    state.with_added_extension("sitting")
}

fn folder_of(state: &Path) -> PathBuf {
    let whole = std::path::absolute(state).unwrap_or_default();
    whole.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default()
}

/// Whether the work names files by paths that lead to them from `folder`.
fn finds_files_from(work: &mut dyn Work, folder: &Path) -> bool {
    let mut needed = work.participants().iter().flat_map(|player| player.needed_files());
    needed.any(|path| path.is_relative() && folder.join(path).is_file())
}

impl ResumeSettings {
    pub(super) fn now(work: &mut dyn Work, bot_timeout: Option<Duration>, per_game: Option<&Path>) -> Self {
        Self {
            folder: Path::new(".").canonicalize().ok().filter(|folder| finds_files_from(work, folder)),
            bot_timeout,
            per_game: per_game.and_then(|path| Some(folder_of(path).join(path.file_name()?))),
        }
    }

    /// The settings of the work that was opened from `stored`. A folder or a file of rows that is gone is left out.
    pub fn of(work: &mut dyn Work, stored: &Path) -> Result<Self> {
        let path = settings_file_of(&record_of(stored));
        if !path.exists() {
            return Ok(Self::default());
        }
        let kept = match serde_json::from_str::<SettingsFile>(&read_text(&path, MAX_SETTINGS_BYTES)?) {
            Ok(file) if file.format == FORMAT => file.resume_settings,
            _ => refuse!(
                "{} is damaged, or from a later release; delete it, or upgrade ludolab",
                path.display()
            ),
        };
        let mut found =
            kept.map_paths(|relative| stored_path(&folder_of(&path), &relative.to_string_lossy()));
        found.folder.take_if(|folder| !finds_files_from(work, folder));
        found.per_game.take_if(|rows| RowsFile::new(rows).earlier().is_none());
        Ok(found)
    }

    fn map_paths(&self, map: impl Fn(&Path) -> PathBuf) -> Self {
        Self {
            folder: self.folder.as_deref().map(&map),
            per_game: self.per_game.as_deref().map(&map),
            ..*self
        }
    }

    pub(super) fn save(&self, path: &Path) -> Result<()> {
        let base = folder_of(path);
        let resume_settings = self
            .map_paths(|whole| portable(&pathdiff::diff_paths(whole, &base).unwrap_or(whole.into())).into());
        AtomicFile::save(path, to_json(&SettingsFile { format: FORMAT.into(), resume_settings })?.as_bytes())
    }

    pub(super) fn is_kept_in(path: &Path) -> bool {
        read_text(path, MAX_SETTINGS_BYTES).is_ok_and(|text| text.contains(FORMAT))
    }
}
