//! Rules by what a user typed, which may be a path.

use std::path::Path;

use super::Rules;
use super::written::{Draft, named_drafts};
use crate::input::{
    MAX_SETTINGS_BYTES, after_built_in, excerpt, nearest_hint, read_text, refuse_two_meanings, same_name,
};
use crate::{Result, refuse};

impl Rules {
    /// A preset or a rules file, changed by `settings` of the form `KEY=VALUE`.
    ///
    /// A name that could be either is refused: `./madn` is a file, and `builtin:madn` a preset.
    pub fn load(preset_or_path: &str, settings: &[impl AsRef<str>]) -> Result<Self> {
        let only_built_in = after_built_in(preset_or_path);
        let preset_or_path = only_built_in.unwrap_or(preset_or_path);
        let path = Path::new(preset_or_path);
        let presets = named_drafts();
        let draft = match presets.iter().find(|(name, _)| same_name(name, preset_or_path)) {
            Some(&(_, preset)) if only_built_in.is_some() => preset,
            Some(&(_, preset)) => refuse_two_meanings("rule set", preset_or_path).map(|()| preset)?,
            None if only_built_in.is_none() && path.exists() => {
                Draft::parse(&read_text(path, MAX_SETTINGS_BYTES)?, preset_or_path)?
            }
            None => {
                let names: Vec<&str> = presets.iter().map(|&(name, _)| name).collect();
                refuse!(
                    "no preset or rules file is called `{}`; {}the presets are: {}",
                    excerpt(preset_or_path),
                    nearest_hint(preset_or_path, &names),
                    names.join(", ")
                )
            }
        };
        draft.with_settings(settings)?.checked().map_err(|error| error.at(format!("rules {preset_or_path}")))
    }
}
