//! Games of a network against itself, turned into examples to learn from.

use ludolab_core::Result;
use ludolab_core::dice::draw_first;
use ludolab_core::game::{Position, Rules};
use ludolab_core::play::{Playthrough, Reply};

use crate::strategy::{Chances, Evaluator, Model, chances_by_throw, expected};

/// How much of the next throw's error is carried back to this one: the λ of TD(λ).
const ERROR_CARRIED_BACK: f64 = 0.9;
/// A game is cut off here, and its last position taken at the network's word.
const MOST_THROWS: u32 = 5000;

/// Plays one game, and gives each position with the chances that it should have been given.
///
/// The target averages over all six throws, and not just the one that fell, so the dice add no noise.
/// For the same reason a `careless` seat, which shows the network what weak opponents leave
/// on the board, does not drag the targets down to its level.
pub fn examples(
    model: &Model,
    rules: &Rules,
    players: usize,
    game_seed: u64,
    careless: Option<usize>,
) -> Result<Vec<(Position, Chances)>> {
    let start = rules.start(players, draw_first(game_seed, players));
    let mut examples = Vec::new();
    let mut estimates = Vec::new();
    // The network's word on the position, if it was had while choosing the move that led there.
    let mut known = None;
    let reply = |game: &Playthrough| {
        let position = game.position();
        let by_throw = chances_by_throw(model, rules, position);
        examples.push((*position, expected(&by_throw)));
        estimates.push(known.unwrap_or_else(|| model.chances(position)));
        let (best, best_chances) = by_throw[usize::from(game.die()) - 1];
        let chosen = match careless == Some(position.mover()) {
            true => game.decision(rules).map(|decision| decision.best_by(|_| 0)),
            false => best,
        };
        known = (chosen == best).then_some(best_chances);
        Ok(Reply::Play(chosen))
    };
    Playthrough::casual(rules, start, game_seed, MOST_THROWS).play_on(rules, reply, |_| ())?;
    let mut error = Chances::default();
    for ((_, target), estimate) in examples.iter_mut().zip(estimates).rev() {
        *target = std::array::from_fn(|seat| target[seat] + ERROR_CARRIED_BACK * error[seat]);
        error = std::array::from_fn(|seat| target[seat] - estimate[seat]);
    }
    Ok(examples)
}
