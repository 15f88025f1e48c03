//! Games of a network against itself, turned into examples to learn from.

use std::ops::Range;

use ludolab_core::Result;
use ludolab_core::dice::{derive_seed, draw_first};
use ludolab_core::game::{Position, Rules};
use ludolab_core::play::{Playthrough, Reply};
use rayon::prelude::*;

use crate::strategy::{Chances, Evaluator, Model, ThrowValue, prospect};

/// One game in this many has a careless player.
const CARELESS_EVERY: u64 = 4;
/// A game is cut off here, and its last position taken at the network's word.
const MOST_THROWS: u32 = 5000;

/// With more kinds of throw than this, it teaches more to play further games than to try every throw.
const MOST_AVERAGED: usize = 7;

/// A position, with the chances that it should have been given.
pub type Example = (Position, Chances);

/// Where a network plays itself.
pub struct Table {
    pub model: Model,
    pub rules: Rules,
    pub players: usize,
}

impl Table {
    /// Whether a target is the mean over all the throws.
    pub fn averages(&self) -> bool {
        self.rules.throws().len() <= MOST_AVERAGED
    }

    /// Of the throw that has fallen in a game. Unless it [`averages`](Self::averages), that is taken for the only one.
    fn value(&self, game: &Playthrough) -> ThrowValue {
        let (Self { model, rules, .. }, position) = (self, game.position());
        if self.averages() {
            return ThrowValue::new(model, rules, position, game.die());
        }
        let played = prospect(model, rules, position, (game.die(), 1.0), game.moves());
        ThrowValue { before: played.chances, best: played.best, at_best: played.chances }
    }
}

/// The examples from numbered games, in a random order. `carried_back` is how much of the next throw's
/// error is added to each target: the λ of TD(λ).
pub fn lesson(table: &Table, seed: u64, games: Range<u64>, carried_back: f64) -> Result<Vec<Example>> {
    let seed = derive_seed(seed, table.players as u64);
    let play = |game: u64| {
        let careless =
            game.is_multiple_of(CARELESS_EVERY).then_some((game / CARELESS_EVERY) as usize % table.players);
        examples(table, derive_seed(seed, game), careless, carried_back)
    };
    let mut examples = games.clone().into_par_iter().map(play).collect::<Result<Vec<_>>>()?.concat();
    let shuffle_seed = derive_seed(!seed, games.start);
    for index in 1..examples.len() {
        examples.swap(index, (derive_seed(shuffle_seed, index as u64) % (index as u64 + 1)) as usize);
    }
    Ok(examples)
}

/// Plays one game.
///
/// A target supposes the best move, whatever was played. So a `careless` seat, which shows the network what weak
/// opponents leave on the board, does not drag the targets down to its level.
fn examples(
    table: &Table,
    game_seed: u64,
    careless: Option<usize>,
    carried_back: f64,
) -> Result<Vec<Example>> {
    let &Table { ref model, ref rules, players } = table;
    let start = rules.start(players, draw_first(game_seed, players));
    let mut examples = Vec::new();
    let mut estimates = Vec::new();
    // The network's word on the position, if it was had while choosing the move that led there.
    let mut known = None;
    let reply = |game: &Playthrough| {
        let position = game.position();
        let ThrowValue { before, best, at_best } = table.value(game);
        if position.hand().is_empty() {
            examples.push((*position, before));
            estimates.push(known.unwrap_or_else(|| model.chances(position)));
        }
        let chosen = match careless == Some(position.mover()) {
            true => game.decision(rules).map(|decision| decision.best_by(|_| 0)),
            false => best,
        };
        known = (chosen == best).then_some(at_best);
        Ok(Reply::Play(chosen))
    };
    Playthrough::casual(rules, start, game_seed, MOST_THROWS).play_on(rules, reply, |_| ())?;
    let mut error = Chances::default();
    for ((_, target), estimate) in examples.iter_mut().zip(estimates).rev() {
        *target = std::array::from_fn(|seat| target[seat] + carried_back * error[seat]);
        error = std::array::from_fn(|seat| target[seat] - estimate[seat]);
    }
    Ok(examples)
}
