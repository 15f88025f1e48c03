//! Kingma and Ba's optimiser.

use ludolab_core::game::Position;

use crate::strategy::{Chances, Model};

const BATCH: usize = 128;

/// The running means of each parameter's gradient and of its square.
pub struct Adam {
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
}

impl Adam {
    pub fn new(model: &Model) -> Self {
        Self { means: vec![0.0; model.parameters.len()], squares: vec![0.0; model.parameters.len()] }
    }

    /// Takes a step for each batch of examples.
    pub fn learn(&mut self, model: &mut Model, examples: &[(Position, Chances)], rate: f32) {
        let mut gradient = vec![0.0; model.parameters.len()];
        for batch in examples.chunks(BATCH) {
            model.accumulate(batch, &mut gradient);
            let moments = self.means.iter_mut().zip(&mut self.squares);
            for ((parameter, slope), (mean, square)) in
                model.parameters.iter_mut().zip(&mut gradient).zip(moments)
            {
                // The tiny terms keep an idle input's moments from decaying into slow, subnormal numbers.
                *mean = 0.9 * *mean + 0.1 * *slope + 1e-20;
                *square = 0.999 * *square + 0.001 * *slope * *slope + 1e-20;
                *parameter -= rate * *mean / (square.sqrt() + 1e-4);
                *slope = 0.0;
            }
        }
    }
}
