//! What a strategy consists of, and how that becomes something that plays.

use std::sync::Arc;

use ludolab_core::game::{Decision, Move, Rules};
use ludolab_core::strategy::file::{MAX_DEPTH, MAX_ROLLOUTS};
use ludolab_core::{Result, Stop, refuse};
use serde::{Deserialize, Serialize};

use super::network::NetworkFile;
use super::table::TableFile;
use super::{Live, Player, champion};
use crate::engine::rollouts;
use crate::strategy::{Evaluator, Heuristic, Mistakes, OneThrowDeeper, Policy, Weights};
use crate::wording::{Mention, Setting};

/// A strategy in the form that a record keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Definition {
    Weighted {
        weights: Weights,
    },
    /// More than [`Weighted`](Self::Weighted) can hold.
    Formulas(Box<Heuristic>),
    Table(TableFile),
    Network {
        network: NetworkFile,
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
            (Self::Weighted { weights }, _) => Heuristic::from(weights.clone()).check(),
            (Self::Formulas(heuristic), _) => heuristic.check(),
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
            (Self::Weakened { mistakes, .. }, _) => {
                mistakes.check(matches!(inner, Some(Self::Weakened { .. })))
            }
            _ => Ok(()),
        }
    }
}

impl Player {
    /// Whether its choice is the best by some score of the position and the move, and nothing else.
    pub(crate) fn scores_moves(&self) -> bool {
        use Definition::{Command, Custom, Rollouts, Weakened};
        matches!(self.live, Live::Code(Policy::Judging(_)))
            || !matches!(self.definition, Rollouts { .. } | Weakened { .. } | Command { .. } | Custom)
    }

    /// Whether it plays hundreds of games a second.
    pub(crate) fn is_quick(&self) -> bool {
        match &self.definition {
            Definition::Weakened { strategy, .. } => strategy.is_quick(),
            Definition::Expectimax { depth, .. } => *depth <= 1,
            _ => self.scores_moves(),
        }
    }

    fn check_rules(&self, own: &Rules, rules: &Rules) -> Result<()> {
        if own != rules {
            refuse!("`{}` was made for {own}, not {rules}; play it with {}", self.name, Mention::Rules(own));
        }
        Ok(())
    }

    /// Refuses it if it names a feature that the game does not have.
    pub(super) fn check_features(&self, rules: &Rules) -> Result<()> {
        let heuristic = self.heuristic().unwrap_or_default();
        rules.check_features(heuristic.features()).map_err(|error| error.at(&self.name))
    }

    /// Readies the strategy for a game of `players` under `rules`.
    pub(crate) fn policy(&self, rules: &Rules, players: usize, stop: &Stop) -> Result<Policy> {
        self.definition.check().map_err(|error| error.at(&self.name))?;
        self.check_features(rules)?;
        let name = &self.name;
        let players = rules.seats(players);
        match (&self.live, &self.definition) {
            (Live::Code(policy), _) => Ok(policy.clone()),
            (Live::Bot(bot), _) => {
                let seated = bot.seat(rules, players, stop)?;
                Ok(Policy::Batch(Arc::new(move |decisions, stop| seated.act(decisions, stop))))
            }
            (_, Definition::Weighted { weights }) => Ok(Policy::Weighted(weights.clone())),
            (_, Definition::Formulas(heuristic)) => Ok(Policy::Formulas(heuristic.clone().into())),
            (_, Definition::Table(_)) if players != 2 => {
                refuse!("`{name}` is a table for 2 players, not {players}; seat two")
            }
            (_, Definition::Table(file)) => {
                let table = file.table()?;
                self.check_rules(table.rules(), rules).map(|()| Policy::Judging(table))
            }
            (_, Definition::Network { network: NetworkFile(network) }) => {
                if !network.knows(rules) {
                    self.check_rules(&network.recipe.rules, rules)?;
                }
                match network.model(rules, players) {
                    Some(model) => Ok(Policy::Judging(Arc::new(model))),
                    None => refuse!(
                        "`{name}` was not trained for {players} players; train one with {}",
                        Mention::Value(Setting::Players, &players.to_string())
                    ),
                }
            }
            (_, Definition::Champion { edition }) => champion::policy(*edition, rules, players),
            (_, Definition::Expectimax { depth, evaluator }) => {
                let judge =
                    evaluator.as_ref().map(|judge| judge.evaluator(rules, players, stop)).transpose()?;
                Ok(Policy::Judging(OneThrowDeeper::stacked(rules, judge, *depth, stop)))
            }
            (_, Definition::Rollouts { games, strategy }) => {
                Ok(rollouts(strategy.policy(rules, players, stop)?, *games, rules, players))
            }
            (_, Definition::Weakened { mistakes, strategy }) => {
                let champion = || champion::policy(champion::PRICING_EDITION, rules, players);
                strategy.policy(rules, players, stop)?.weakened(*mistakes, rules, &champion)
            }
            (_, Definition::Command { command }) => {
                refuse!(
                    "the record wants to run the command {command:?}; if you trust it, add {}",
                    Setting::AllowCommands
                )
            }
            (_, Definition::Custom) => {
                refuse!(
                    "`{name}` is code in the program that made this record; only that program can play it"
                )
            }
        }
    }

    /// The move that it makes. A forced one is made without asking it, as in a game.
    pub fn choose(&self, decision: &Decision<'_>, stop: &Stop) -> Result<Move> {
        self.policy(decision.rules(), decision.position().players(), stop)?.choose(decision, stop)
    }

    /// Who plays its games out, if it is rollouts; otherwise itself.
    pub(crate) fn in_playouts(&self) -> &Self {
        match &self.definition {
            Definition::Rollouts { strategy, .. } => strategy,
            _ => self,
        }
    }

    /// Its judgement of positions under `rules`, if it is a table, a network, a search or a custom judge.
    ///
    /// Once `stop` is requested, a search gives up and its chances mean nothing.
    pub fn evaluator(&self, rules: &Rules, players: usize, stop: &Stop) -> Result<Arc<dyn Evaluator>> {
        match self.scores_moves().then(|| self.policy(rules, players, stop)).transpose()? {
            Some(Policy::Judging(judge)) => Ok(judge),
            _ => refuse!(
                "`{}` cannot judge positions of {rules}; use champion, a table from `ludo solve` or a network from `ludo train`",
                self.name
            ),
        }
    }
}
