//! The networks of the champion's second edition, whose parameters serve any rules of Ludo with one die on four arms.

mod inputs;
pub mod wiring;

use inputs::Views;

use super::common::SEATS;
use super::wired::{self, Encoding, Wire};
use crate::game::{Position, Rules};

pub type Model = wired::Model<Usual, SEATS>;

/// How it sees a game.
#[derive(Clone)]
pub struct Usual {
    rules: Rules,
    players: usize,
}

impl Encoding<SEATS> for Usual {
    const INPUTS: usize = inputs::INPUTS;
    const FACTS: usize = wiring::FACTS;
    const PLACING_FACTS: usize = wiring::PLACING_FACTS;

    fn new(rules: &Rules, players: usize) -> Self {
        Self { rules: rules.clone(), players }
    }

    #[inline(always)]
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn wires(&self) -> Vec<Wire> {
        wiring::wires(&self.rules, self.players)
    }

    #[inline(always)]
    fn encode(&self, position: &Position, views: &mut Views) -> [bool; SEATS] {
        inputs::encode(&self.rules, position, views)
    }
}
