//! A game as numbers from -1 to 1.

use ludolab_core::game::{Position, Rules};

use crate::strategy::{Decision, Feature};

/// The throw, one-hot, and the sixes before it.
const THROW_INPUTS: usize = 7;

/// Makes observations. Trained agents depend on the layout, so it never changes.
#[derive(Clone, Debug)]
pub struct Observer {
    /// Each with its scale.
    features: Vec<(Feature, f32)>,
    pieces: usize,
    seats: usize,
    /// What one square of progress counts for.
    step: f32,
    /// Those of all the seats together, if points are counted.
    turns: Option<f32>,
}

impl Observer {
    /// For a table of `seats`. It shows these `features` of each legal move, besides the position.
    pub fn new(rules: &Rules, seats: usize, features: &[Feature]) -> Self {
        let scaled = |&feature: &Feature| (feature, 1.0 / feature.spread(rules) as f32 / 4.0);
        let step = 1.0 / f32::from(rules.board().end + 1);
        let seats = rules.seats(seats);
        let turns = Some(f32::from(rules.options().turns) * seats as f32).filter(|&turns| turns > 0.0);
        Self { features: features.iter().map(scaled).collect(), pieces: rules.pieces(), seats, step, turns }
    }

    /// The length of an observation.
    pub fn size(&self) -> usize {
        self.pieces * (self.seats + self.features.len())
            + THROW_INPUTS
            + self.seats
            + usize::from(self.turns.is_some())
    }

    /// The features that it shows.
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        self.features.iter().map(|&(feature, _)| feature)
    }

    /// What each feature is multiplied by, before it is clipped.
    pub fn feature_scales(&self) -> Vec<f32> {
        self.features.iter().map(|&(_, scale)| scale).collect()
    }

    /// Writes what `seat` sees into `out`, which must be all 0. `decision` is the mover's, if any move is legal.
    pub fn write(&self, position: &Position, decision: Option<&Decision<'_>>, seat: usize, out: &mut [f32]) {
        if let (Some(turns), Some(last)) = (self.turns, out.last_mut()) {
            *last = f32::from(position.turns_left()) / turns;
        }
        let (pieces, rest) = out.split_at_mut(self.seats * self.pieces);
        let (throw, rest) = rest.split_at_mut(THROW_INPUTS);
        let (own_seat, features) = rest.split_at_mut(self.seats);
        // The first pieces are always those that an action moves.
        let owner = if position.mover() == seat { position.owner() } else { seat };
        let from_own_seat = (owner..self.seats).chain(0..owner).flat_map(|other| position.pieces(other));
        for (out, &square) in pieces.iter_mut().zip(from_own_seat) {
            *out = (f32::from(square + 1) * self.step).min(1.0);
        }
        own_seat[seat] = 1.0;
        let Some(decision) = decision.filter(|_| position.mover() == seat) else { return };
        throw[usize::from(decision.die()) - 1] = 1.0;
        throw[6] = f32::from(position.sixes()) / 2.0;
        for &legal in decision.moves() {
            let own = &mut features[usize::from(legal.piece) * self.features.len()..];
            for (out, &(feature, scale)) in own.iter_mut().zip(&self.features) {
                *out = (decision.feature(feature, legal) as f32 * scale).clamp(-1.0, 1.0);
            }
        }
    }
}
