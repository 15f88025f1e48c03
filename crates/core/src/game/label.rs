//! The name of a rule set: the nearest preset, and what differs from it.

use std::fmt;

use super::keys::{KEYS, Key, stored_keys};
use super::{Options, PRESETS, Preset, Rules};
use crate::formats::v1;

fn changes(base: &Options, options: &Options, keys: &[(&str, Key)]) -> Vec<String> {
    keys.iter()
        .filter(|(_, key)| (key.get)(base) != (key.get)(options))
        .map(|(name, key)| format!("{name}={}", (key.get)(options)).replace('"', ""))
        .collect()
}

/// Results are joined by their labels, so rules that version 1 could express are named by its presets alone.
fn nearest(options: &Options, presets: &[Preset], keys: &[(&str, Key)]) -> (&'static str, Vec<String>) {
    let is_later = stored_keys(options, keys).len() > v1::RULE_KEYS.len();
    let candidates = presets.iter().filter(|preset| is_later || v1::PRESETS.contains(&preset.name));
    let labels = candidates.map(|preset| (preset.name, changes(&preset.options, options, keys)));
    labels.min_by_key(|(_, changes)| changes.len()).unwrap_or_default()
}

impl Rules {
    /// The settings that turn `base` into these rules.
    pub fn changes_from(&self, base: &Options) -> Vec<String> {
        changes(base, &self.options, KEYS)
    }

    /// The nearest preset, and the settings that turn it into these rules.
    pub fn as_preset(&self) -> (&'static str, Vec<String>) {
        nearest(&self.options, PRESETS, KEYS)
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

#[cfg(test)]
mod tests {
    use super::*;

    const SHORT: Options = Options { pieces: 2, tries: 3, ..Options::CLASSIC };
    /// No released rule set has eleven tries, so here that stands for a key that is in use.
    const WITH_TEAMS: Options = Options { tries: 11, ..SHORT };

    fn grown() -> (Vec<Preset>, Vec<(&'static str, Key)>) {
        let presets = [("short", SHORT), ("teams", WITH_TEAMS)];
        let presets = presets.map(|(name, options)| Preset { name, summary: "", options });
        let teams = Key { set: |_, _| Ok(()), get: |options| (options.tries == 11).into() };
        ([&presets, PRESETS].concat(), [KEYS, &[("teams", teams)]].concat())
    }

    #[test]
    fn a_new_preset_and_a_new_key_change_no_old_label_and_nothing_that_is_stored() {
        let (presets, keys) = grown();
        assert_eq!(nearest(&SHORT, &presets, &keys), ("classic", vec!["pieces=2".into(), "tries=3".into()]));
        let stored: Vec<_> = stored_keys(&SHORT, &keys).into_iter().map(|(name, _)| name).collect();
        assert_eq!(stored, v1::RULE_KEYS);
    }

    #[test]
    fn rules_that_use_a_new_key_store_it_and_may_take_a_new_preset_s_name() {
        let (presets, keys) = grown();
        assert_eq!(nearest(&WITH_TEAMS, &presets, &keys), ("teams", vec![]));
        assert_eq!(stored_keys(&WITH_TEAMS, &keys).last(), Some(&("teams", true.into())));
    }
}
