//! The networks of the champion's third edition. They know no game's rules, but try them out on an empty board.

mod inputs;
mod probing;
mod terrain;
mod wiring;

use terrain::Terrain;

use super::wired::{self, Encoding, View, Wire};
use crate::game::{MAX_PLAYERS, Position, Rules};

pub type Model = wired::Model<Terrain, MAX_PLAYERS>;

impl Encoding<MAX_PLAYERS> for Terrain {
    const INPUTS: usize = inputs::INPUTS;
    const FACTS: usize = wiring::FACTS;
    const PLACING_FACTS: usize = wiring::PLACING_FACTS;

    fn new(rules: &Rules, players: usize) -> Self {
        Self::survey(rules, players)
    }

    #[inline(always)]
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn wires(&self) -> Vec<Wire> {
        wiring::wires(self)
    }

    #[inline(always)]
    fn encode(&self, position: &Position, views: &mut [View; MAX_PLAYERS]) -> [bool; MAX_PLAYERS] {
        inputs::encode(self, position, views)
    }
}
