//! A small value network, which gives each player's chance of winning.

mod common;
mod edition_1;
mod edition_2;
mod edition_3;
mod recipe;
mod stored;
mod wired;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
pub use recipe::{Design, Recipe};

use super::evaluator::{Chances, Evaluator};
use crate::game::{Position, Rules};

/// No trained parameter comes near this, and below it no sum can overflow.
const LARGEST_PARAMETER: f32 = 1e4;

/// A trained judge of positions.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Network {
    /// What it is for.
    pub recipe: Recipe,
    /// Its kind.
    pub design: Design,
    /// In the first edition, a list for each size of table; in later ones, one for all.
    #[doc(hidden)]
    pub parameters: Vec<Vec<f32>>,
}

impl Network {
    #[doc(hidden)]
    pub fn untrained(recipe: Recipe, design: Design) -> Self {
        let generator = &mut Pcg64::seed_from_u64(recipe.seed);
        let parameters = match design {
            Design::FirstEdition => recipe
                .players
                .iter()
                .map(|_| edition_1::random_parameters(&recipe.rules, generator))
                .collect(),
            Design::Specialist | Design::General => vec![edition_2::Model::random_parameters(generator)],
            Design::ThirdSpecialist | Design::ThirdGeneral => {
                vec![edition_3::Model::random_parameters(generator)]
            }
        };
        Self { recipe, design, parameters }
    }

    /// A specialist that so far knows what this general network does of the recipe's rules.
    #[doc(hidden)]
    pub fn specialised(mut self, recipe: Recipe) -> Self {
        let (forget, design): (fn(&mut _, &_, &_), _) = match self.design.edition() {
            2 => (edition_2::Model::forget_other_games, Design::Specialist),
            _ => (edition_3::Model::forget_other_games, Design::ThirdSpecialist),
        };
        forget(&mut self.parameters[0], &recipe.rules, &recipe.players);
        Self { recipe, design, ..self }
    }

    /// Whether it was trained for these rules.
    pub fn knows(&self, rules: &Rules) -> bool {
        match self.design {
            Design::General => self.design.suits(rules),
            Design::ThirdGeneral => self.recipe.rules.kind().name == rules.kind().name,
            Design::FirstEdition | Design::Specialist | Design::ThirdSpecialist => {
                self.recipe.rules == *rules
            }
        }
    }

    /// Its judge for a table of `players`, if it was trained for that and [`knows`](Self::knows) the rules.
    pub fn model(&self, rules: &Rules, players: usize) -> Option<Model> {
        let size =
            self.recipe.players.iter().position(|&size| size == players).filter(|_| self.knows(rules))?;
        Some(Model(match self.design {
            Design::FirstEdition => Edition::First(edition_1::Model::new(&self.parameters[size], rules)),
            Design::Specialist | Design::General => {
                Edition::Second(edition_2::Model::new(&self.parameters[0], rules, players))
            }
            Design::ThirdSpecialist | Design::ThirdGeneral => {
                Edition::Third(edition_3::Model::new(&self.parameters[0], rules, players))
            }
        }))
    }

    #[doc(hidden)]
    pub fn is_sound(&self) -> bool {
        self.parameters.iter().flatten().all(|parameter| parameter.abs() < LARGEST_PARAMETER)
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.recipe.fmt(out)
    }
}

/// A [`Network`], ready to judge one rule set at one size of table.
#[derive(Clone)]
pub struct Model(Edition);

#[derive(Clone)]
enum Edition {
    First(edition_1::Model),
    Second(edition_2::Model),
    Third(edition_3::Model),
}

impl Model {
    /// Takes other parameters.
    #[doc(hidden)]
    pub fn adopt(&mut self, parameters: &[f32]) {
        match &mut self.0 {
            Edition::First(model) => model.adopt(parameters),
            Edition::Second(model) => model.adopt(parameters),
            Edition::Third(model) => model.adopt(parameters),
        }
    }

    /// Adds to `gradient` that of the cross-entropy between each target and the chances given to its position.
    #[doc(hidden)]
    pub fn accumulate(&self, examples: &[(Position, Chances)], gradient: &mut [f32]) {
        match &self.0 {
            Edition::First(model) => model.accumulate(examples, gradient),
            Edition::Second(model) => model.accumulate(examples, gradient),
            Edition::Third(model) => model.accumulate(examples, gradient),
        }
    }
}

impl Evaluator for Model {
    fn chances(&self, position: &Position) -> Chances {
        match &self.0 {
            Edition::First(model) => model.chances(position),
            Edition::Second(model) => model.chances(position),
            Edition::Third(model) => model.chances(position),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_the_same_bits() {
        edition_2::Model::assert_the_same_bits_on_every_instruction_set();
        edition_3::Model::assert_the_same_bits_on_every_instruction_set();
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        edition_2::Model::assert_the_gradient_is_the_slope_of_the_loss();
        edition_3::Model::assert_the_gradient_is_the_slope_of_the_loss();
    }
}
