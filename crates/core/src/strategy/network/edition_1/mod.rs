//! The networks of the champion's first edition, each for one rule set and size of table. Nothing here may change a result.

mod inputs;
mod layers;

use inputs::{Active, encode, input_count, square_inputs};
use layers::{TOP, Tower, WIDE, split_mut};
use rand_pcg::Pcg64;

use super::common::{scatter, shares};
use crate::game::{Position, Rules};
use crate::instruction_set::InstructionSet;
use crate::strategy::evaluator::{Chances, Evaluator};
use crate::strategy::network::common::SEATS;

/// Only inputs that every game uses start from chance, so that one never seen in training stays silent.
pub fn random_parameters(rules: &Rules, generator: &mut Pcg64) -> Vec<f32> {
    let mut parameters = vec![0.0; input_count(rules) * WIDE + TOP];
    let (rows, top) = split_mut(&mut parameters);
    scatter(generator, rows[..square_inputs(rules)].as_flattened_mut(), 0.03);
    scatter(generator, top.second.as_flattened_mut(), 0.25);
    scatter(generator, &mut top.from_second, 0.2);
    scatter(generator, &mut top.from_first, 0.1);
    parameters
}

#[derive(Clone)]
pub struct Model {
    rules: Rules,
    parameters: Vec<f32>,
    instruction_set: InstructionSet,
}

impl Model {
    pub fn new(parameters: &[f32], rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            parameters: parameters.to_vec(),
            instruction_set: InstructionSet::best(),
        }
    }

    /// Takes other parameters.
    pub fn adopt(&mut self, parameters: &[f32]) {
        self.parameters.copy_from_slice(parameters);
    }

    /// Adds to `gradient` that of the cross-entropy between each target and the chances given to its position.
    pub fn accumulate(&self, examples: &[(Position, Chances)], gradient: &mut [f32]) {
        fearless_simd::dispatch!(self.instruction_set.level(), _simd => {
            let mut views = [Active::NONE; SEATS];
            for (position, target) in examples {
                encode(&self.rules, position, &mut views);
                let mut towers = [None; SEATS];
                let mut scores = [f32::NEG_INFINITY; SEATS];
                for seat in 0..position.players() {
                    scores[seat] = towers[seat].insert(Tower::forward(&self.parameters, &views[seat])).score;
                }
                let chances = shares(&self.rules, scores);
                for (seat, tower) in towers.iter().flatten().enumerate() {
                    tower.backward(&self.parameters, &views[seat], (chances[seat] - target[seat]) as f32, gradient);
                }
            }
        });
    }
}

impl Evaluator for Model {
    fn chances(&self, position: &Position) -> Chances {
        fearless_simd::dispatch!(self.instruction_set.level(), _simd => {
            let mut views = [Active::NONE; SEATS];
            let mut scores = [f32::NEG_INFINITY; SEATS];
            encode(&self.rules, position, &mut views);
            for seat in (0..position.players()).filter(|&seat| !self.rules.has_finished(position, seat)) {
                scores[seat] = Tower::forward(&self.parameters, &views[seat]).score;
            }
            shares(&self.rules, scores)
        })
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::rand_core::SeedableRng;

    use super::*;

    fn example() -> (Model, Position) {
        let rules = Rules::preset("indian").unwrap();
        let position = rules.parse_position("y,8,8,30/y,y,12,53/3,9,20,56/y,0,1,44 turn=2 sixes=1").unwrap();
        let mut model = Model::new(&random_parameters(&rules, &mut Pcg64::seed_from_u64(1)), &rules);
        for (index, parameter) in model.parameters.iter_mut().enumerate() {
            *parameter += (index % 13) as f32 * 0.01 - 0.06;
        }
        (model, position)
    }

    const TARGET: Chances = [0.5, 0.125, 0.25, 0.125, 0.0, 0.0];

    fn gradient(model: &Model, position: Position) -> Vec<f32> {
        let mut gradient = vec![0.0; model.parameters.len()];
        model.accumulate(&[(position, TARGET)], &mut gradient);
        gradient
    }

    #[test]
    fn every_instruction_set_gives_the_same_bits() {
        let (model, position) = example();
        for instruction_set in InstructionSet::available() {
            let other = Model { instruction_set, ..model.clone() };
            assert_eq!(other.chances(&position), model.chances(&position), "{instruction_set}");
            assert!(gradient(&other, position) == gradient(&model, position), "{instruction_set}");
        }
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let (model, position) = example();
        let loss = |index: usize, nudge: f32| {
            let mut nudged = model.clone();
            nudged.parameters[index] += nudge;
            -nudged.chances(&position)[..4]
                .iter()
                .zip(TARGET)
                .map(|(chance, target)| target * chance.ln())
                .sum::<f64>()
        };
        let steep: Vec<_> =
            gradient(&model, position).into_iter().enumerate().filter(|slope| slope.1.abs() > 0.01).collect();
        let is_right = |&&(index, slope): &&(usize, f32)| {
            ((loss(index, 5e-4) - loss(index, -5e-4)) / 1e-3 / f64::from(slope) - 1.0).abs() < 0.03
        };
        // A nudge can cross the kink of a rectifier.
        assert!(steep.len() > 500 && 100 * steep.iter().filter(is_right).count() > 97 * steep.len());
    }
}
