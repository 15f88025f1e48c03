//! Rules by what a user typed, which may be a path.

use std::path::Path;

use super::keys::{apply_settings, parse_options};
use super::{PRESETS, Rules};
use crate::input::{MAX_SETTINGS_BYTES, excerpt, nearest_hint, read_text, same_name};
use crate::{Result, refuse};

impl Rules {
    /// A preset or a rules file, changed by `settings` of the form `KEY=VALUE`.
    pub fn load(preset_or_path: &str, settings: &[impl AsRef<str>]) -> Result<Self> {
        let path = Path::new(preset_or_path);
        let preset = PRESETS.iter().find(|preset| same_name(preset.name, preset_or_path));
        let mut options = match preset {
            Some(preset) => preset.options,
            None if path.exists() => parse_options(&read_text(path, MAX_SETTINGS_BYTES)?, preset_or_path)?,
            None => {
                let names: Vec<&str> = PRESETS.iter().map(|preset| preset.name).collect();
                refuse!(
                    "no preset or rules file is called `{}`; {}the presets are: {}",
                    excerpt(preset_or_path),
                    nearest_hint(preset_or_path, &names),
                    names.join(", ")
                )
            }
        };
        apply_settings(&mut options, settings)?;
        Self::new(options).map_err(|error| error.at(format!("rules {preset_or_path}")))
    }
}
