//! A small value network, which gives each player's chance of winning.

mod inputs;
mod layers;

use std::io::{self, Write};

use inputs::{Active, encode, input_count, square_inputs};
use layers::{TOP, Tower, WIDE, softmax, split_mut};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::evaluator::{Chances, Evaluator};
use crate::formats::{Body, FormatError, NETWORK};
use crate::game::{MAX_PLAYERS, Position, Rules};
use crate::instruction_set::InstructionSet;
use crate::{Result, refuse};

/// No trained parameter comes near this, and below it no sum can overflow.
const LARGEST_PARAMETER: f32 = 1e4;

/// What a network is for, and all that is needed to train it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The rules that it plays.
    pub rules: Rules,
    /// The sizes of table that it plays at, each with parameters of its own.
    pub players: Vec<usize>,
    /// Games of self-play at each size.
    pub games: u64,
    /// Fixes the starting parameters and the dice.
    pub seed: u64,
}

impl Recipe {
    /// For tables of each of `players`, in any order; if there are none, of every size that the rules allow.
    pub fn new(rules: Rules, players: &[usize], games: u64, seed: u64) -> Self {
        let mut players = if players.is_empty() { rules.table_sizes().collect() } else { players.to_vec() };
        players.sort_unstable();
        players.dedup();
        Self { rules, players, games, seed }
    }

    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        self.rules.require_ludo("networks are trained")?;
        let sizes = &self.players;
        if sizes.is_empty()
            || !sizes.is_sorted_by(|a, b| a < b)
            || sizes.iter().any(|size| !(2..=MAX_PLAYERS).contains(size))
        {
            refuse!("a network is for tables of 2, 3 or 4, each given once and in order, not {sizes:?}");
        }
        if self.rules.options().teams && *sizes != [MAX_PLAYERS] {
            refuse!("with teams a network is for tables of 4 alone, not {sizes:?}");
        }
        Ok(())
    }
}

/// A trained judge of positions, for one rule set.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Network {
    /// What it is for.
    pub recipe: Recipe,
    /// For each size of table.
    #[doc(hidden)]
    pub models: Vec<Model>,
}

/// The part of a [`Network`] that judges one size of table.
#[derive(Clone, PartialEq)]
pub struct Model {
    rules: Rules,
    #[doc(hidden)]
    pub parameters: Vec<f32>,
    instruction_set: InstructionSet,
}

impl Network {
    #[doc(hidden)]
    pub fn untrained(recipe: Recipe) -> Self {
        let mut generator = Pcg64::seed_from_u64(recipe.seed);
        let models = recipe.players.iter().map(|_| Model::random(&recipe.rules, &mut generator)).collect();
        Self { recipe, models }
    }

    /// Its judge for a table of `players`, if it was trained for one.
    pub fn model(&self, players: usize) -> Option<&Model> {
        self.models.get(self.recipe.players.iter().position(|&size| size == players)?)
    }

    /// Reads the bytes of a network's file. `name` stands for them in errors.
    pub fn parse(bytes: &[u8], name: &str) -> Result<Self, FormatError> {
        Self::from_stored(NETWORK.begin(bytes, bytes.len() as u64, name)?)
    }

    #[doc(hidden)]
    pub fn from_stored((recipe, mut body): (Recipe, Body<'_>)) -> Result<Self, FormatError> {
        recipe.check().map_err(|cause| body.damaged(&cause))?;
        let mut network = Self::untrained(recipe);
        let parts = network.models.iter_mut().map(|model| bytemuck::cast_slice_mut(&mut model.parameters));
        body.read(&mut parts.collect::<Vec<_>>())?;
        if network.is_sound() { Ok(network) } else { Err(body.damaged(&"a parameter is out of range")) }
    }

    #[doc(hidden)]
    pub fn is_sound(&self) -> bool {
        self.models
            .iter()
            .flat_map(|model| &model.parameters)
            .all(|parameter| parameter.abs() < LARGEST_PARAMETER)
    }

    /// Writes the bytes of its file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let words: Vec<_> = self.models.iter().map(|model| bytemuck::cast_slice(&model.parameters)).collect();
        NETWORK.write(out, &self.recipe, &words)
    }
}

impl Model {
    /// Only inputs that every game uses start from chance, so that one never seen in training stays silent.
    fn random(rules: &Rules, generator: &mut Pcg64) -> Self {
        let mut parameters = vec![0.0; input_count(rules) * WIDE + TOP];
        let mut scatter = |values: &mut [f32], spread: f32| {
            values.fill_with(|| spread * ((generator.next_u32() >> 8) as f32 / (1 << 23) as f32 - 1.0));
        };
        let (rows, top) = split_mut(&mut parameters);
        scatter(rows[..square_inputs(rules)].as_flattened_mut(), 0.03);
        scatter(top.second.as_flattened_mut(), 0.25);
        scatter(&mut top.from_second, 0.2);
        scatter(&mut top.from_first, 0.1);
        Self { rules: rules.clone(), parameters, instruction_set: InstructionSet::best() }
    }

    /// Each seat's chance, from the scores of all. A side's score is the sum of its seats'.
    #[inline(always)]
    fn shares(&self, scores: [f32; MAX_PLAYERS]) -> Chances {
        if !self.rules.options().teams {
            return softmax(scores);
        }
        let [a, b, c, d] = scores;
        let [even, odd, ..] = softmax([a + c, b + d, f32::NEG_INFINITY, f32::NEG_INFINITY]);
        [even, odd, even, odd]
    }

    /// Adds to `gradient` that of the cross-entropy between each target and the chances given to its position.
    #[doc(hidden)]
    pub fn accumulate(&self, examples: &[(Position, Chances)], gradient: &mut [f32]) {
        fearless_simd::dispatch!(self.instruction_set.level(), _simd => {
            let mut views = [Active::NONE; MAX_PLAYERS];
            for (position, target) in examples {
                encode(&self.rules, position, &mut views);
                let mut towers = [None; MAX_PLAYERS];
                let mut scores = [f32::NEG_INFINITY; MAX_PLAYERS];
                for seat in 0..position.players() {
                    scores[seat] = towers[seat].insert(Tower::forward(&self.parameters, &views[seat])).score;
                }
                let chances = self.shares(scores);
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
            let mut views = [Active::NONE; MAX_PLAYERS];
            let mut scores = [f32::NEG_INFINITY; MAX_PLAYERS];
            encode(&self.rules, position, &mut views);
            for seat in (0..position.players()).filter(|&seat| !self.rules.has_finished(position, seat)) {
                scores[seat] = Tower::forward(&self.parameters, &views[seat]).score;
            }
            self.shares(scores)
        })
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.recipe.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn example() -> (Model, Position) {
        let rules = Rules::preset("indian").unwrap();
        let position = rules.parse_position("y,8,8,30/y,y,12,53/3,9,20,56/y,0,1,44 turn=2 sixes=1").unwrap();
        let mut model = Model::random(&rules, &mut Pcg64::seed_from_u64(1));
        for (index, parameter) in model.parameters.iter_mut().enumerate() {
            *parameter += (index % 13) as f32 * 0.01 - 0.06;
        }
        (model, position)
    }

    const TARGET: Chances = [0.5, 0.125, 0.25, 0.125];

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
            -nudged
                .chances(&position)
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
