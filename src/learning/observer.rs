//! A game as numbers from -1 to 1.

use ludolab_core::Result;
use ludolab_core::game::{Decision, Field, Hand, Naming, Position, Rules, Square};

use crate::strategy::Feature;

/// No card is in the deck more often.
const MOST_OF_A_CARD: f32 = 5.0;
/// No value in a hand is larger.
const MOST_OF_A_VALUE: f32 = 20.0;

/// Makes observations. Trained agents depend on the layout, so it never changes.
#[derive(Clone, Debug)]
pub struct Observer {
    rules: Rules,
    /// Each with its scale.
    features: Vec<(Feature, f32)>,
    throws: &'static [u8],
    pieces: usize,
    seats: usize,
    actions: usize,
    /// After the throw comes a number for the sixes in a row, if the game counts them, and one for each kind of card.
    sixes: usize,
    cards: usize,
    /// Then, where a position can have them: the hand, a throw earned, a mark on each piece, and each seat's captures.
    hand: usize,
    again: usize,
    marks: usize,
    captures: usize,
    /// Unless moves are named by square, each action's features come after where its pieces go from and to, and
    /// with a hand after its value too.
    ends: usize,
    values: usize,
    /// What one square of progress counts for.
    step: f32,
    /// Those of all the seats together, if points are counted.
    turns: Option<f32>,
}

fn scaled_value(value: u8) -> f32 {
    f32::from(value) / MOST_OF_A_VALUE
}

impl Observer {
    /// For a table of `seats`. It shows these `features` of each legal move, besides the position.
    pub fn new(rules: &Rules, seats: usize, features: &[Feature]) -> Result<Self> {
        rules.check_features(features.iter().copied())?;
        let scaled = |&feature: &Feature| (feature, 1.0 / feature.spread(rules) as f32 / 4.0);
        let seats = rules.seats(seats);
        let ends = match rules.naming() {
            Naming::BySquare => 0,
            Naming::ByValue { .. } => 2,
            Naming::ByNumber { most_legs, .. } => 2 * most_legs,
        };
        let has = |field| usize::from(rules.form().fields.contains(&field));
        Ok(Self {
            rules: rules.clone(),
            features: features.iter().map(scaled).collect(),
            throws: rules.throws(),
            pieces: rules.pieces(),
            seats,
            actions: rules.actions(),
            sixes: has(Field::Sixes) | has(Field::Doubles),
            cards: if rules.has_cards() { rules.throws().len() } else { 0 },
            hand: has(Field::Hand) * Hand::ROOM,
            again: has(Field::Again),
            marks: (has(Field::Last) | has(Field::Paired)) * rules.pieces(),
            captures: rules.all_captures_kept(&rules.start(seats, 0)).map_or(0, |counts| counts.len()),
            ends,
            values: rules.has_hand().into(),
            step: 1.0 / f32::from(rules.board().end + 1),
            turns: Some(f32::from(rules.options().turns) * seats as f32).filter(|&turns| turns > 0.0),
        })
    }

    fn per_action(&self) -> usize {
        self.ends + self.values + self.features.len()
    }

    /// The length of an observation.
    pub fn size(&self) -> usize {
        let of_throw = self.throws.len() + self.sixes + self.cards + self.hand + self.again + self.marks;
        (self.pieces + 1) * self.seats
            + of_throw
            + self.captures
            + self.actions * self.per_action()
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

    fn progress(&self, square: Square) -> f32 {
        (f32::from(square + 1) * self.step).min(1.0)
    }

    /// Writes what `seat` sees into `out`, which must be all 0. `decision` is the mover's, if any move is legal.
    pub fn write(&self, position: &Position, decision: Option<&Decision<'_>>, seat: usize, out: &mut [f32]) {
        if let (Some(turns), Some(last)) = (self.turns, out.last_mut()) {
            *last = f32::from(position.turns_left()) / turns;
        }
        let (pieces, rest) = out.split_at_mut(self.seats * self.pieces);
        let (throw, rest) = rest.split_at_mut(self.throws.len());
        let (sixes, rest) = rest.split_at_mut(self.sixes);
        let (cards, rest) = rest.split_at_mut(self.cards);
        let (hand, rest) = rest.split_at_mut(self.hand);
        let (again, rest) = rest.split_at_mut(self.again);
        let (marks, rest) = rest.split_at_mut(self.marks);
        let (captures, rest) = rest.split_at_mut(self.captures);
        let (own_seat, actions) = rest.split_at_mut(self.seats);
        // The first pieces are always those that an action moves.
        let owner = if position.mover() == seat { position.owner() } else { seat };
        let from_own_seat = (owner..self.seats).chain(0..owner);
        for (out, &square) in
            pieces.iter_mut().zip(from_own_seat.clone().flat_map(|other| position.pieces(other)))
        {
            *out = self.progress(square);
        }
        for (out, other) in captures.iter_mut().zip(from_own_seat) {
            let count = f32::from(self.rules.captures_kept(position, other).unwrap_or(0));
            *out = count / (count + 1.0);
        }
        for (out, &left) in cards.iter_mut().zip(position.cards_left()) {
            *out = f32::from(left) / MOST_OF_A_CARD;
        }
        own_seat[seat] = 1.0;
        let Some(decision) = decision.filter(|_| position.mover() == seat) else { return };
        for (out, &kind) in throw.iter_mut().zip(self.throws) {
            *out = f32::from(kind == decision.die());
        }
        let thrown = self.rules.game().after_throw(position, decision.die());
        sixes.fill(f32::from(thrown.sixes()) / 2.0);
        hand.iter_mut().zip(thrown.hand().values()).for_each(|(out, value)| *out = scaled_value(value));
        again.fill(thrown.has_earned_throw().into());
        marks.iter_mut().enumerate().for_each(|(piece, out)| *out = f32::from(thrown.mark_of(piece)) / 2.0);
        self.write_actions(decision, actions);
    }

    fn write_actions(&self, decision: &Decision<'_>, out: &mut [f32]) {
        for &legal in decision.moves() {
            let action = usize::from(legal.action);
            let (ends, rest) = out[action * self.per_action()..].split_at_mut(self.ends);
            let (value, features) = rest.split_at_mut(self.values);
            value.fill(scaled_value(legal.value()));
            let squares = legal.legs().flat_map(|leg| [leg.from, leg.to]);
            ends.iter_mut().zip(squares).for_each(|(out, square)| *out = self.progress(square));
            for (out, &(feature, scale)) in features.iter_mut().zip(&self.features) {
                *out = (decision.feature(feature, legal) as f32 * scale).clamp(-1.0, 1.0);
            }
        }
    }
}
