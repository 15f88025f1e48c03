//! Tying inputs to facts.

use super::Block;

/// A fact's share in an input.
#[derive(Clone, Copy, PartialEq)]
pub struct Wire {
    pub input: usize,
    pub fact: usize,
    pub share: f32,
}

/// Wires that are being laid, for some `Game`.
pub struct Wiring<Game> {
    pub game: Game,
    /// The one being wired.
    pub input: usize,
    pub wires: Vec<Wire>,
}

impl<Game> std::ops::Deref for Wiring<Game> {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl<Game> Wiring<Game> {
    pub fn new(game: Game) -> Self {
        Self { game, input: 0, wires: Vec::new() }
    }

    pub fn each<const N: usize>(&mut self, inputs: Block<N>, wire: fn(&mut Self, [usize; N])) {
        for place in inputs.places() {
            self.input = inputs.at(place);
            wire(self, place);
        }
    }

    pub fn add(&mut self, fact: usize, share: impl Into<f32>) {
        let share = share.into();
        if share != 0.0 {
            self.wires.push(Wire { input: self.input, fact, share });
        }
    }

    /// Shares `value` between the facts of the `knots` on either side of it.
    pub fn add_between(&mut self, knots: &[f32], value: f32, fact: impl Fn(usize) -> usize) {
        let above = knots.partition_point(|&knot| knot <= value).min(knots.len() - 1);
        let share = ((value - knots[above - 1]) / (knots[above] - knots[above - 1])).min(1.0);
        self.add(fact(above - 1), 1.0 - share);
        self.add(fact(above), share);
    }
}
