//! Games of a network against itself, turned into examples to learn from.

use crate::dice::{Dice, draw_first};
use crate::game::{Position, Rules};
use crate::strategy::{Chances, Evaluator, Model, chances_by_throw, expected};

/// How much of the next throw's error is carried back to this one: the λ of TD(λ).
const CARRY: f64 = 0.9;
/// A game is cut off here, and its last position taken at the network's word.
const MOST_THROWS: usize = 5000;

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
) -> Vec<(Position, Chances)> {
    let (mut position, mut dice) =
        (rules.start(players, draw_first(game_seed, players)), Dice::new(game_seed, players));
    let (mut examples, mut estimates) = (Vec::new(), Vec::new());
    let mut estimate = model.chances(&position);
    while examples.len() < MOST_THROWS {
        let by_throw = chances_by_throw(model, rules, &position);
        examples.push((position, expected(&by_throw)));
        estimates.push(estimate);
        let throw = dice.throw(position.mover());
        let (best, best_chances) = by_throw[usize::from(throw.die) - 1];
        let chosen = match best {
            Some(_) if careless == Some(position.mover()) => {
                let moves = rules.legal_moves(&position, throw.die);
                Some(moves[usize::from(throw.tie_break) % moves.len()])
            }
            _ => best,
        };
        if rules.play(&mut position, throw.die, chosen).mover_finished {
            break;
        }
        estimate = if chosen == best { best_chances } else { model.chances(&position) };
    }
    let mut error = Chances::default();
    for ((_, target), estimate) in examples.iter_mut().zip(estimates).rev() {
        *target = std::array::from_fn(|seat| target[seat] + CARRY * error[seat]);
        error = std::array::from_fn(|seat| target[seat] - estimate[seat]);
    }
    examples
}
