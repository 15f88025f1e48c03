//! Players made of a heuristic, and changes to one that are typed after its name.

use ludolab_core::input::{Value, excerpt, nearest_hint};
use ludolab_core::{Result, refuse};

use super::{Definition, Player};
use crate::strategy::{Feature, Heuristic};

/// `STRATEGY:KEY=VALUE,…` as the strategy and its changes.
pub fn split_changes(typed: &str) -> Option<(&str, &str)> {
    typed.rsplit_once(':').filter(|(_, changes)| changes.contains('=') && !changes.contains(['/', '\\']))
}

impl Player {
    /// A player made of formulas, or of plain weights if that is all that they are.
    pub fn from_heuristic(name: &str, heuristic: Heuristic) -> Result<Self> {
        heuristic.check()?;
        Ok(match heuristic.is_plain() {
            true => Self::weighted(name, heuristic.plain().clone()),
            false => Self::new(name, Definition::Formulas(heuristic.into())),
        })
    }

    /// Its weights, formulas, params and preferences, if that is all it is.
    pub fn heuristic(&self) -> Option<Heuristic> {
        match &self.definition {
            Definition::Formulas(heuristic) => Some(Heuristic::clone(heuristic)),
            _ => self.weights().cloned().map(Heuristic::from),
        }
    }

    /// The same player with weights of features, and params, changed as in `captures=5,half=30`.
    pub fn changed(&self, changes: &str) -> Result<Self> {
        let Some(mut heuristic) = self.heuristic() else {
            refuse!("`{}` is not made of weights, so it has none to change", self.name);
        };
        let mut keys = Vec::new();
        for change in changes.split(',').filter(|change| !change.trim().is_empty()) {
            let Some((key, value)) = change.split_once('=') else {
                refuse!("`{}` is no change; write KEY=VALUE, with a point for decimals", excerpt(change));
            };
            let key = feature_or_param(&heuristic, key.trim())?;
            if keys.contains(&key) {
                refuse!("`{key}` is given twice; keep one");
            }
            let value = Value::from_bare(value).number().map_err(|error| error.at(format!("`{key}`")))?;
            heuristic = heuristic.changed(&key, value)?;
            keys.push(key);
        }
        self.changed_to(heuristic, changes)
    }

    /// The same player with another heuristic, named after the `changes` that made it.
    pub(crate) fn changed_to(&self, heuristic: Heuristic, changes: &str) -> Result<Self> {
        let joint = if split_changes(&self.name).is_some() { ',' } else { ':' };
        let Self { definition, name, .. } =
            Self::from_heuristic(&format!("{}{joint}{changes}", self.name), heuristic)?;
        Ok(Self { definition, name, typed: None, ..self.clone() })
    }
}

/// Its params, and every feature.
pub fn changeable_names(heuristic: &Heuristic) -> Vec<&str> {
    let params = heuristic.params().map(|(name, _)| name);
    params.chain(Feature::ALL.iter().map(|feature| feature.name())).collect()
}

fn feature_or_param(heuristic: &Heuristic, typed: &str) -> Result<String> {
    match (heuristic.param(typed), typed.parse::<Feature>()) {
        (Some(_), _) => Ok(typed.to_lowercase()),
        (None, Ok(feature)) => Ok(feature.name().to_owned()),
        (None, Err(_)) => {
            let names = changeable_names(heuristic);
            let hint = nearest_hint(typed, &names);
            refuse!("unknown feature or param `{}`; {hint}choose from: {}", excerpt(typed), names.join(", "))
        }
    }
}
