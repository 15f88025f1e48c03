//! What a reader should know about who really played.

use ludolab_core::game::Rules;

use super::champion::Fallback;
use super::{Definition, Player, champion, embedded};
use crate::wording::Mention;

impl Player {
    /// What it falls back on under `rules`, if it is or is built on `champion`.
    pub fn fallback(&self, rules: &Rules) -> Option<Fallback> {
        match &self.definition {
            Definition::Champion { edition } => champion::fallback(*edition, rules),
            other => other.inner()?.fallback(rules),
        }
    }

    /// Its [`fallback`](Self::fallback) in words, with how to avoid it.
    pub fn notice(&self, rules: &Rules) -> Option<String> {
        self.fallback(rules).map(|fallback| match rules.relative() {
            Some(_) => fallback.to_string(),
            None => format!(
                "{fallback} `champion` plays any rules; or to train one: {}",
                Mention::Training(rules)
            ),
        })
    }

    /// What results call it under `rules`: its name, and what really played if that is another strategy.
    pub fn label(&self, rules: &Rules) -> String {
        match self.fallback(rules) {
            Some(Fallback { network_of: None, .. }) => {
                format!("{} (as {})", self.name, embedded::tuned_for(rules))
            }
            _ => self.name.clone(),
        }
    }
}
