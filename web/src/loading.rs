//! From a name or a file to something that plays, with no files to look in.

use std::rc::Rc;
use std::sync::Arc;

use ludolab_core::game::Rules;
use ludolab_core::input::{excerpt, same_name};
use ludolab_core::strategy::file::{Basis, Reference, StrategyFile};
use ludolab_core::strategy::{Heuristic, Mistakes, Network, OneThrowDeeper, Policy};
use ludolab_core::{Result, Stop, refuse};

use crate::embedded;

/// A strategy, before it knows the rules.
pub enum Loaded {
    Heuristic(Box<Heuristic>),
    Network(Box<Network>),
    Champion,
    Expectimax(u32, Option<Rc<Loaded>>),
    Rollouts(u32, Rc<Loaded>),
    Weakened(Mistakes, Rc<Loaded>),
}

impl Loaded {
    pub fn built_in(name: &str) -> Result<Rc<Self>> {
        match embedded::file(name) {
            Some((name, text)) => Self::parse(text, name, None),
            None if same_name(name, "champion") || same_name(name, "champion-2") => {
                Ok(Rc::new(Self::Champion))
            }
            None if same_name(name, "champion-1") => refuse!(
                "`champion-1`, which is what `champion` means in a file that says `version = 1`, is not in this package; \
                 name `champion-2`, which is stronger, or load a network of strategies/networks/edition-1"
            ),
            None => refuse!(
                "`{}` is not in this package; load its file, or name champion or one of: {}",
                excerpt(name),
                embedded::FILES.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
            ),
        }
    }

    /// Reads a strategy file. `other` stands for any file that it names.
    pub fn parse(text: &str, source: &str, other: Option<&Rc<Self>>) -> Result<Rc<Self>> {
        let file = StrategyFile::parse(text, source)?;
        let find = |named: &Reference| {
            named.find(|name| match other {
                Some(other) if name.contains(['.', '/', '\\']) => Ok(other.clone()),
                _ => Self::built_in(name),
            })
        };
        let base = match file.basis.as_ref().map(|(basis, _)| basis) {
            None => None,
            Some(Basis::Base(named)) => Some(find(named)?),
            Some(Basis::Expectimax { depth, evaluator }) => {
                Some(Rc::new(Self::Expectimax(*depth, evaluator.as_ref().map(find).transpose()?)))
            }
            Some(Basis::Rollouts { games, strategy }) => Some(Rc::new(Self::Rollouts(
                *games,
                strategy.as_ref().map_or_else(|| Self::built_in("random"), find)?,
            ))),
        };
        let loaded = match base {
            Some(base) if !file.has_heuristic() => base,
            base => {
                Rc::new(Self::Heuristic(file.heuristic_over(base.and_then(|base| base.heuristic()))?.into()))
            }
        };
        let Some((mistakes, place)) = file.mistakes else { return Ok(loaded) };
        if matches!(*loaded, Self::Weakened(..)) {
            refuse!("{place}: the strategy makes mistakes already; weaken the one that it is built on");
        }
        mistakes.check().map_err(|error| error.at(place))?;
        Ok(Rc::new(Self::Weakened(mistakes, loaded)))
    }

    fn heuristic(&self) -> Option<Heuristic> {
        if let Self::Heuristic(heuristic) = self { Some(Heuristic::clone(heuristic)) } else { None }
    }

    pub fn notice(&self, rules: &Rules) -> Option<String> {
        match self {
            Self::Champion => rules.relative().map(|_| {
                format!(
                    "champion has no network for {rules}, and falls back on `{}`.",
                    embedded::tuned_for(rules)
                )
            }),
            Self::Expectimax(_, Some(inner)) | Self::Rollouts(_, inner) | Self::Weakened(_, inner) => {
                inner.notice(rules)
            }
            _ => None,
        }
    }

    pub fn policy(&self, rules: &Rules, players: usize) -> Result<Policy> {
        Ok(match self {
            Self::Heuristic(heuristic) => {
                rules.check_features(heuristic.features())?;
                match heuristic.is_plain() {
                    true => Policy::Weighted(heuristic.plain().clone()),
                    false => Policy::Formulas(heuristic.clone().into()),
                }
            }
            Self::Network(network) => match network.model(rules, players) {
                Some(model) => Policy::Judging(Arc::new(model)),
                None => refuse!(
                    "the network is for {} at tables of {:?}, not {rules} at {players}; train another",
                    network.recipe.rules,
                    network.recipe.players
                ),
            },
            Self::Champion => match embedded::champion(rules, players)? {
                Some(model) => Policy::Judging(Arc::new(model)),
                None => Self::built_in(embedded::tuned_for(rules))?.policy(rules, players)?,
            },
            Self::Expectimax(depth, judge) => {
                rules.require_ludo("expectimax is")?;
                let judge = match judge.as_ref().map(|judge| judge.policy(rules, players)).transpose()? {
                    Some(Policy::Judging(judge)) => Some(judge),
                    Some(_) => refuse!("the `evaluator` must be race, champion or a network"),
                    None => None,
                };
                Policy::Judging(OneThrowDeeper::stacked(rules, judge, *depth, &Stop::default()))
            }
            Self::Rollouts(games, inner) => Policy::Rollouts {
                games: *games,
                policy: inner.policy(rules, players)?.into(),
                accelerator: None,
            },
            Self::Weakened(mistakes, inner) => {
                Policy::Weakened(inner.policy(rules, players)?.into(), *mistakes)
            }
        })
    }
}
