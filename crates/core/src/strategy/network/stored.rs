//! A network's file. The first edition has a parameter in each word, and the second two, as whole numbers of steps.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::{Design, Network, Recipe};
use crate::formats::{Body, FormatError, NETWORK};

const STEPS_IN_ONE: f32 = 1024.0;

#[derive(Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    recipe: Recipe,
    #[serde(default = "Design::unnamed", skip_serializing_if = "Design::is_first_edition")]
    design: Design,
}

fn packed(pair: [f32; 2]) -> u32 {
    let [low, high] = pair.map(|parameter| u32::from((parameter * STEPS_IN_ONE).round() as i16 as u16));
    low | high << 16
}

fn unpacked(word: u32) -> [f32; 2] {
    [word, word >> 16].map(|half| f32::from(half as i16) / STEPS_IN_ONE)
}

impl Network {
    /// Reads the bytes of a network's file. `name` stands for them in errors.
    pub fn parse(bytes: &[u8], name: &str) -> Result<Self, FormatError> {
        Self::from_stored(NETWORK.begin(bytes, bytes.len() as u64, name)?)
    }

    #[doc(hidden)]
    pub fn from_stored(
        (Header { recipe, design }, mut body): (Header, Body<'_>),
    ) -> Result<Self, FormatError> {
        recipe.check().map_err(|cause| body.damaged(&cause))?;
        let mut network = Self::untrained(recipe, design);
        let mut words = network.words();
        body.read(&mut [&mut words])?;
        network.take_words(&words);
        if network.is_sound() { Ok(network) } else { Err(body.damaged(&"a parameter is out of range")) }
    }

    /// Writes the bytes of its file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        NETWORK.write(out, &Header { recipe: self.recipe.clone(), design: self.design }, &[&self.words()])
    }

    /// The same network as its file would give it back.
    #[doc(hidden)]
    #[must_use]
    pub fn rounded(mut self) -> Self {
        self.take_words(&self.words());
        self
    }

    fn words(&self) -> Vec<u32> {
        match self.design {
            Design::FirstEdition => {
                self.parameters.iter().flatten().map(|parameter| parameter.to_bits()).collect()
            }
            _ => self.parameters[0].as_chunks().0.iter().copied().map(packed).collect(),
        }
    }

    fn take_words(&mut self, words: &[u32]) {
        let values: Vec<f32> = match self.design {
            Design::FirstEdition => words.iter().copied().map(f32::from_bits).collect(),
            _ => words.iter().copied().flat_map(unpacked).collect(),
        };
        self.parameters.iter_mut().flatten().zip(values).for_each(|(parameter, value)| *parameter = value);
    }
}
