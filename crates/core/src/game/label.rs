//! The name of a rule set: the nearest preset, and what differs from it.

use std::fmt;

use super::keys::Draft;
use super::written::named_drafts;
use super::{Options, Relative, Rules};
use crate::formats::v1;

impl Rules {
    /// Whether version 1 of the formats can hold them.
    #[doc(hidden)]
    pub fn is_of_first_release(&self) -> bool {
        self.relative.is_none()
            && self.stored_keys().len() == v1::RULE_KEYS.len()
            && self.options.start_out <= 1
    }

    /// The settings that turn `base` into these rules.
    pub fn changes_from(&self, base: &Options) -> Vec<String> {
        self.differences(&Draft::of_ludo(*base))
    }

    fn differences(&self, base: &Draft) -> Vec<String> {
        let own = self.draft();
        own.keys()
            .iter()
            .filter(|(_, key)| (key.get)(base) != (key.get)(&own))
            .map(|(name, key)| format!("{name}={}", (key.get)(&own)).replace('"', ""))
            .collect()
    }

    /// The nearest preset, and the settings that turn it into these rules.
    pub fn as_preset(&self) -> (&'static str, Vec<String>) {
        // Results are joined by their labels, so rules that version 1 could express are named by its presets alone.
        let is_later = !self.is_of_first_release();
        let candidates = named_drafts().into_iter().filter(|(name, draft)| {
            draft.relative.map(Relative::name) == self.relative.map(Relative::name)
                && (is_later || v1::PRESETS.contains(name))
        });
        let labels = candidates.map(|(name, draft)| (name, self.differences(&draft)));
        labels.min_by_key(|(_, changes)| changes.len()).unwrap_or_default()
    }
}

/// Shows the nearest preset and what differs, as in `madn pieces=2`.
impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (preset, changes) = self.as_preset();
        out.write_str(preset)?;
        changes.iter().try_for_each(|change| write!(out, " {change}"))
    }
}
