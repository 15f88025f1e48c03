//! A round of training: games are played with the same parameters, and then learnt from.

use std::ops::Range;

use ludolab_core::Result;
use ludolab_core::dice::derive_seed;
use ludolab_core::game::Rules;
use rayon::prelude::*;

use super::adam::{Adam, StepSize};
use super::mixes::{random_rules, random_rules_of};
use super::self_play::{Table, lesson};
use crate::strategy::{Design, Network};

/// At each size of table.
pub const GAMES_PER_ROUND: u64 = 16;
/// A general network plays this many under each mix of rules.
const GAMES_PER_MIX: u64 = 4;
/// Until Adam has seen enough gradients to scale its steps by, they are kept short.
const WARMING_GAMES: f64 = 320.0;
/// A specialist with fewer games than this learns more gently, so as to keep what it began with.
const GAMES_TO_LEARN_AFRESH: f64 = 200_000.0;

fn table(network: &Network, rules: Rules, players: usize) -> Table {
    let model = network.model(&rules, players).expect("it is being trained for these");
    Table { model, rules, players }
}

/// The learning rate once only this share of the games is `left`. It falls to nothing at the end.
fn cooled(rate: f64, left: f64) -> f32 {
    (rate * left * left.sqrt()) as f32
}

pub fn play_round(network: &mut Network, optimisers: &mut [Adam], games: Range<u64>) -> Result<()> {
    let left = 1.0 - games.start as f64 / network.recipe.games as f64;
    match network.design {
        Design::FirstEdition => first_edition(network, optimisers, games, left),
        _ => later_edition(network, &mut optimisers[0], games, left),
    }
}

/// Each size of table learns by itself.
fn first_edition(network: &mut Network, optimisers: &mut [Adam], games: Range<u64>, left: f64) -> Result<()> {
    const BATCH: usize = 128;
    const CARRIED_BACK: f64 = 0.9;
    let step = StepSize { rate: cooled(0.001, left), decay: 0.0 };
    let recipe = &network.recipe;
    let tables: Vec<_> =
        recipe.players.iter().map(|&size| table(network, recipe.rules.clone(), size)).collect();
    let sizes = network.parameters.par_iter_mut().zip(optimisers).zip(tables);
    sizes.rev().try_for_each(|((parameters, optimiser), mut table)| {
        for batch in lesson(&table, recipe.seed, games.clone(), CARRIED_BACK)?.chunks(BATCH) {
            optimiser.learn(parameters, &mut table.model, batch, step);
        }
        Ok(())
    })
}

/// All the tables teach the same parameters, and take turns so that none has the last word.
fn later_edition(network: &mut Network, optimiser: &mut Adam, games: Range<u64>, left: f64) -> Result<()> {
    const BATCH: usize = 256;
    let boldness = match network.design.is_general() {
        true => 1.0,
        false => (network.recipe.games as f64 / GAMES_TO_LEARN_AFRESH).min(1.0).sqrt().sqrt(),
    };
    let warmth = (games.end as f64 / WARMING_GAMES).min(1.0);
    let step = StepSize { rate: cooled(0.002 * boldness * warmth, left), decay: 0.01 };
    let play = |(rules, players, games)| {
        let table = table(network, rules, players);
        let carried_back = 0.4 + 0.55 * left;
        lesson(&table, network.recipe.seed, games, carried_back).map(|examples| (table.model, examples))
    };
    let mut lessons = parts_of_round(network, games).into_par_iter().map(play).collect::<Result<Vec<_>>>()?;
    // Each lesson's batches are spread evenly over the round.
    let mut turns = Vec::new();
    for (index, (_, examples)) in lessons.iter().enumerate() {
        let batches = examples.len().div_ceil(BATCH);
        turns
            .extend((0..batches).map(|batch| ((batch as f64 + 0.5) / batches as f64, index, batch, batches)));
    }
    turns.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, index, batch, batches) in turns {
        let (model, examples) = &mut lessons[index];
        let [start, end] = [batch, batch + 1].map(|batch| examples.len() * batch / batches);
        optimiser.learn(&mut network.parameters[0], model, &examples[start..end], step);
    }
    Ok(())
}

/// The rules, the size of table and the games of each part of a round.
fn parts_of_round(network: &Network, games: Range<u64>) -> Vec<(Rules, usize, Range<u64>)> {
    let recipe = &network.recipe;
    let mut parts = Vec::new();
    for &players in &recipe.players {
        if !network.design.is_general() {
            parts.push((recipe.rules.clone(), players, games.clone()));
            continue;
        }
        for first in games.clone().step_by(GAMES_PER_MIX as usize) {
            let seed = derive_seed(derive_seed(!recipe.seed, players as u64), first);
            let rules = match network.design {
                Design::General => random_rules(seed, players),
                _ => random_rules_of(recipe.rules.kind(), seed, players),
            };
            parts.push((rules, players, first..games.end.min(first + GAMES_PER_MIX)));
        }
    }
    parts
}
