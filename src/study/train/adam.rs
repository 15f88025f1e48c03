//! Kingma and Ba's optimiser.

use ludolab_core::InstructionSet;

use super::self_play::Example;
use crate::strategy::Model;

/// The running means of each parameter's gradient and of its square.
pub struct Adam {
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
    /// All 0 between steps.
    gradient: Vec<f32>,
}

#[derive(Clone, Copy)]
pub struct StepSize {
    /// The learning rate.
    pub rate: f32,
    /// Pulls every parameter towards 0, in proportion to the rate.
    pub decay: f32,
}

impl Adam {
    pub fn new(parameters: &[f32]) -> Self {
        let zeros = vec![0.0; parameters.len()];
        Self { means: zeros.clone(), squares: zeros.clone(), gradient: zeros }
    }

    /// Takes one step, by how `model` judges the `batch` with these parameters.
    pub fn learn(&mut self, parameters: &mut [f32], model: &mut Model, batch: &[Example], step: StepSize) {
        model.adopt(parameters);
        model.accumulate(batch, &mut self.gradient);
        fearless_simd::dispatch!(InstructionSet::best().level(), _simd => {
            let moments = self.means.iter_mut().zip(&mut self.squares);
            for ((parameter, slope), (mean, square)) in parameters.iter_mut().zip(&mut self.gradient).zip(moments) {
                // The tiny terms keep an idle input's moments from decaying into slow, subnormal numbers.
                *mean = 0.9 * *mean + 0.1 * *slope + 1e-20;
                *square = 0.999 * *square + 0.001 * *slope * *slope + 1e-20;
                *parameter -= step.rate * *mean / (square.sqrt() + 1e-4) + step.rate * step.decay * *parameter;
                *slope = 0.0;
            }
        });
    }
}
