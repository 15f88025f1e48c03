//! What a strategy consists of, and how that becomes something that plays.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::table::TableFile;
use super::{Live, Player, champion};
use crate::Stop;
use crate::error::{Result, refuse};
use crate::game::Rules;
use crate::strategy::{Brain, Evaluator, Mistakes, Network, OneThrowDeeper, Rollouts, Weights};

/// Each throw deeper takes about ten times as long.
pub const MAX_DEPTH: u32 = 4;
pub const MAX_ROLLOUTS: u32 = 1_000_000;

/// A strategy in the form that a record keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Definition {
    Weighted {
        weights: Weights,
    },
    Table(TableFile),
    Network {
        network: Arc<Network>,
    },
    /// Each edition's networks stay in the program for ever, so a record need not hold them.
    Champion {
        edition: u32,
    },
    /// Without an evaluator it judges by progress alone.
    Expectimax {
        depth: u32,
        evaluator: Option<Box<Player>>,
    },
    Rollouts {
        games: u32,
        strategy: Box<Player>,
    },
    Weakened {
        mistakes: Mistakes,
        strategy: Box<Player>,
    },
    /// Another program.
    Command {
        command: String,
    },
    /// Code in the program that made the run. A record cannot hold it.
    Custom,
}

impl Definition {
    /// The strategy that this one is built on.
    pub fn inner(&self) -> Option<&Player> {
        match self {
            Self::Expectimax { evaluator, .. } => evaluator.as_deref(),
            Self::Rollouts { strategy, .. } | Self::Weakened { strategy, .. } => Some(strategy),
            _ => None,
        }
    }

    /// Refuses what could not be played, or would take for ever.
    pub fn check(&self) -> Result<()> {
        let inner = self.inner().map(|inner| &inner.definition);
        match (self, inner) {
            (Self::Expectimax { depth, .. }, _) if *depth > MAX_DEPTH => {
                refuse!("`depth` must be from 0 to {MAX_DEPTH}, not {depth}")
            }
            (
                Self::Expectimax { .. },
                Some(Self::Table(_) | Self::Network { .. } | Self::Champion { .. }) | None,
            ) => Ok(()),
            (Self::Expectimax { .. }, _) => {
                refuse!("the `evaluator` must be race, champion, a network or a table")
            }
            (Self::Rollouts { games, .. }, _) if !(1..=MAX_ROLLOUTS).contains(games) => {
                refuse!("`games` must be from 1 to {MAX_ROLLOUTS}, not {games}")
            }
            (Self::Rollouts { strategy, .. }, _) if !strategy.scores_moves() => {
                refuse!("rollouts cannot be played by `{}`; use weights, a network or a table", strategy.name)
            }
            (Self::Weakened { .. }, Some(Self::Weakened { .. })) => {
                refuse!("the strategy makes mistakes already; weaken the one that it is built on")
            }
            (Self::Weakened { mistakes: Mistakes { random, worst }, .. }, _)
                if !(*random >= 0.0 && *worst >= 0.0 && random + worst <= 1.0 + 1e-9) =>
            {
                refuse!(
                    "`random` and `worst` are shares from 0 to 1, and together at most 1, not {random} and {worst}"
                )
            }
            _ => Ok(()),
        }
    }
}

impl Player {
    /// Whether its choice is the best by some score of the position and the move, and nothing else.
    pub(crate) fn scores_moves(&self) -> bool {
        use Definition::{Command, Custom, Rollouts, Weakened};
        !matches!(self.definition, Rollouts { .. } | Weakened { .. } | Command { .. } | Custom)
    }

    /// Whether it plays hundreds of games a second.
    pub(crate) fn is_quick(&self) -> bool {
        match &self.definition {
            Definition::Weakened { strategy, .. } => strategy.is_quick(),
            Definition::Expectimax { depth, .. } => *depth <= 1,
            _ => self.scores_moves(),
        }
    }

    /// What the user should know before it plays under `rules`: that `champion` falls back on something.
    pub fn notice(&self, rules: &Rules) -> Option<String> {
        match &self.definition {
            Definition::Champion { .. } => champion::notice(rules),
            other => other.inner()?.notice(rules),
        }
    }

    fn check_rules(&self, own: &Rules, rules: &Rules) -> Result<()> {
        if own != rules {
            refuse!("`{}` was made for {own}, not {rules}; play it with {}", self.name, own.as_flags());
        }
        Ok(())
    }

    /// Readies the strategy for a game of `players` under `rules`.
    pub(crate) fn brain(&self, rules: &Rules, players: usize, stop: &Stop) -> Result<Brain> {
        self.definition.check().map_err(|error| error.at(&self.name))?;
        let name = &self.name;
        match (&self.live, &self.definition) {
            (Live::Code(brain), _) => Ok(brain.clone()),
            (Live::Bot(bot), _) => Ok(Brain::Batch(Arc::new(bot.seat(rules, players, stop)?))),
            (_, Definition::Weighted { weights }) => Ok(Brain::Weighted(weights.clone())),
            (_, Definition::Table(_)) if players != 2 => {
                refuse!("`{name}` is a table for 2 players, not {players}; seat two")
            }
            (_, Definition::Table(file)) => {
                let table = file.table()?;
                self.check_rules(table.rules(), rules).map(|()| Brain::Judging(table))
            }
            (_, Definition::Network { network }) => {
                self.check_rules(&network.recipe.rules, rules)?;
                match network.model(players) {
                    Some(model) => Ok(Brain::Judging(Arc::new(model.clone()))),
                    None => refuse!(
                        "`{name}` was not trained for {players} players; train one with --players {players}"
                    ),
                }
            }
            (_, Definition::Champion { edition }) => champion::brain(*edition, rules, players),
            (_, Definition::Expectimax { depth, evaluator }) => {
                let judge = match evaluator {
                    Some(evaluator) => evaluator.evaluator(rules, players, stop)?,
                    None => Arc::new(crate::strategy::Race(rules.clone())),
                };
                let deepen =
                    |inner, _| Arc::new(OneThrowDeeper { rules: rules.clone(), inner }) as Arc<dyn Evaluator>;
                Ok(Brain::Judging((0..*depth).fold(judge, deepen)))
            }
            (_, Definition::Rollouts { games, strategy }) => Ok(Brain::Rollouts(Arc::new(Rollouts {
                games: *games,
                brain: strategy.brain(rules, players, stop)?,
            }))),
            (_, Definition::Weakened { mistakes, strategy }) => {
                Ok(Brain::Weakened(Arc::new(strategy.brain(rules, players, stop)?), *mistakes))
            }
            (_, Definition::Command { command }) => {
                refuse!(
                    "the record wants to run the command {command:?}; if you trust it, add --allow-commands"
                )
            }
            (_, Definition::Custom) => {
                refuse!(
                    "`{name}` is code in the program that made this record; only that program can play it"
                )
            }
        }
    }

    /// Its judgement of positions.
    pub(crate) fn evaluator(&self, rules: &Rules, players: usize, stop: &Stop) -> Result<Arc<dyn Evaluator>> {
        match self.scores_moves().then(|| self.brain(rules, players, stop)).transpose()? {
            Some(Brain::Judging(judge)) => Ok(judge),
            _ => refuse!(
                "`{}` cannot judge positions of {rules}; use a table from `ludo solve` or a network from `ludo train`",
                self.name
            ),
        }
    }
}
