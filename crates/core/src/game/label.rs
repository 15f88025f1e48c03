//! The name of a rule set: the nearest preset, and what differs from it.

use std::fmt;

use super::keys::{KEYS, KEYS_OF_VERSION_2};
use super::{Doubles, Options, Rules};
use crate::formats::v1;

/// A key whose value cannot change any game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IdleKey {
    /// The key and its value, as in `safe=repel`.
    pub setting: String,
    /// Why it changes nothing.
    pub reason: &'static str,
}

impl fmt::Display for IdleKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} has no effect, since {}.", self.setting, self.reason)
    }
}

impl Rules {
    /// The oldest version of a rules file that can hold them.
    #[doc(hidden)]
    pub fn oldest_version(&self) -> u32 {
        let has_later_game = !matches!(self.stored_game(), None | Some("pachisi" | "sorry"));
        let has_later_keys = self.stored_keys().len() > v1::RULE_KEYS.len() || self.options.start_out > 1;
        if has_later_game || !self.keys_of_version_3().is_empty() {
            3
        } else if self.stored_game().is_some() || has_later_keys {
            2
        } else {
            1
        }
    }

    /// The keys that it uses in a way that version 2 lacks.
    pub(super) fn keys_of_version_3(&self) -> Vec<&'static str> {
        let is_later = |name: &&str| KEYS[KEYS_OF_VERSION_2..].iter().any(|(later, _)| later == name);
        let later = self.stored_keys().into_iter().map(|(name, _)| name).filter(is_later);
        later.chain((self.options.again_on_doubles != Doubles::Never).then_some("again_on")).collect()
    }

    /// The settings that turn `base` into these rules.
    pub fn changes_from(&self, base: &Options) -> Vec<String> {
        let keys = self.kind.named_keys().into_iter();
        keys.filter(|(_, key)| (key.get)(base) != (key.get)(&self.options))
            .map(|(name, key)| format!("{name}={}", (key.get)(&self.options)).replace('"', ""))
            .collect()
    }

    /// The nearest preset, and the settings that turn it into these rules.
    pub fn as_preset(&self) -> (&'static str, Vec<String>) {
        // Results are joined by their labels, so rules that version 1 could express are named by its presets alone.
        let is_later = self.oldest_version() > 1;
        let candidates =
            self.kind.presets.iter().filter(|preset| is_later || v1::PRESETS.contains(&preset.name));
        let labels = candidates.map(|preset| (preset.name, self.changes_from(&preset.options)));
        labels.min_by_key(|(_, changes)| changes.len()).unwrap_or_default()
    }

    /// Those of its differences from the nearest preset that can have no effect.
    pub fn idle_keys(&self) -> Vec<IdleKey> {
        let idle = |setting: String| {
            let reason = self.game().why_idle(setting.split('=').next()?)?;
            Some(IdleKey { setting, reason })
        };
        self.as_preset().1.into_iter().filter_map(idle).collect()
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
