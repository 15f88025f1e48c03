//! A network's file. Each word is a parameter; but from the second edition on, the first layer comes in groups, each of which is
//! the size of a step and then a signed byte for each parameter.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::{Design, Network, Recipe, wired};
use crate::formats::{Body, FormatError, NETWORK};

const GROUP: usize = 64;
const GROUP_WORDS: usize = 1 + GROUP / 4;

#[derive(Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    recipe: Recipe,
    #[serde(default = "Design::unnamed", skip_serializing_if = "Design::is_first_edition")]
    design: Design,
}

fn packed(group: &[f32; GROUP]) -> [u32; GROUP_WORDS] {
    let largest = group.iter().fold(0.0, |largest: f32, parameter| largest.max(parameter.abs()));
    // With few digits its multiples are exact, so a group that is read and packed again gives the same words.
    let step = f32::from_bits(((largest / 127.0).to_bits() + 0xff) & !0xff);
    let bytes = group.map(|parameter| if step > 0.0 { (parameter / step).round() as i8 as u8 } else { 0 });
    let mut words = [step.to_bits(); GROUP_WORDS];
    words[1..]
        .iter_mut()
        .zip(bytes.as_chunks().0)
        .for_each(|(word, bytes)| *word = u32::from_le_bytes(*bytes));
    words
}

fn unpacked(words: &[u32; GROUP_WORDS]) -> impl Iterator<Item = f32> {
    words[1..]
        .iter()
        .flat_map(|word| word.to_le_bytes())
        .map(|byte| f32::from(byte as i8) * f32::from_bits(words[0]))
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
        recipe.check(design).map_err(|cause| body.damaged(&cause))?;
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

    /// How many of the parameters, from the first on, are stored in groups.
    fn grouped(&self) -> usize {
        if self.design.is_first_edition() { 0 } else { self.parameters[0].len() - wired::TOP }
    }

    fn words(&self) -> Vec<u32> {
        let parameters = self.parameters.concat();
        let (grouped, whole) = parameters.split_at(self.grouped());
        grouped
            .as_chunks()
            .0
            .iter()
            .flat_map(packed)
            .chain(whole.iter().map(|whole| whole.to_bits()))
            .collect()
    }

    fn take_words(&mut self, words: &[u32]) {
        let (grouped, whole) = words.split_at(self.grouped() / GROUP * GROUP_WORDS);
        let values =
            grouped.as_chunks().0.iter().flat_map(unpacked).chain(whole.iter().copied().map(f32::from_bits));
        self.parameters.iter_mut().flatten().zip(values).for_each(|(parameter, value)| *parameter = value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn a_file_gives_back_nearly_what_was_trained_and_then_never_changes() {
        let file = |network: &Network| {
            let mut bytes = Vec::new();
            network.write(&mut bytes).map(|()| bytes).unwrap()
        };
        let trained = Network::untrained(Recipe::new(Rules::default(), &[], 1, 1), Design::General);
        let read = Network::parse(&file(&trained), "").unwrap();
        let errors = read.parameters[0].iter().zip(&trained.parameters[0]).map(|(a, b)| (a - b).abs());
        assert!((1e-5..2e-4).contains(&errors.fold(0.0, f32::max)));
        assert!(read == trained.clone().rounded() && file(&read) == file(&trained));
    }
}
