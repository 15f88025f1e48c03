//! The definition of each feature in Pachisi and Sorry!. Where two pieces move, most are the sum for both.

use super::choices::{Choice, Leg, members};
use super::decision::Decision;
use super::state::State;
use crate::choice::Feature;
use crate::game::{Course, Square, YARD};

/// No throw or card is worth more.
const FURTHEST: Square = 25;

impl Decision<'_> {
    /// The value of a feature for one of the choices; 0 if the game does not have it.
    pub fn feature(&self, feature: Feature, choice: &Choice) -> i32 {
        let state = self.state;
        let course = state.course();
        let board = course.board;
        let mover = state.mover();
        let legs = || choice.legs().iter().filter(|leg| usize::from(leg.seat) == mover);
        let count = |test: &dyn Fn(&Leg) -> bool| legs().filter(|leg| test(leg)).count() as i32;
        let made = || {
            let mut after = *state;
            after.make(choice);
            after
        };
        let before = |measure: fn(&State, Square) -> i32| legs().map(|leg| measure(state, leg.from)).sum();
        let after = |measure: fn(&State, Square) -> i32| {
            let after = made();
            legs().map(|leg| measure(&after, after.pieces(mover)[usize::from(leg.piece)])).sum()
        };
        let victims = || state.bumped(choice).filter(|&(seat, _)| seat != mover);
        match feature {
            Feature::Enters => count(&|leg| leg.from == YARD),
            Feature::EntersWhenAlone => count(&|leg| leg.from == YARD && state.on_ring() <= 1),
            Feature::Captures => victims().count() as i32,
            Feature::CapturedProgress => {
                victims().map(|(seat, piece)| i32::from(state.pieces(seat)[piece]) + 1).sum()
            }
            Feature::Progress => legs().map(|leg| i32::from(leg.from) + 1).max().unwrap_or(0),
            Feature::Gain => made().total(mover) - state.total(mover),
            Feature::ReachesHome => count(&|leg| leg.from <= board.last_track && leg.to > board.last_track),
            Feature::MovesInHome => count(&|leg| leg.from > board.last_track),
            Feature::Finishes => count(&|leg| leg.to == board.end),
            Feature::ThreatsBefore => before(State::threats),
            Feature::ThreatsAfter => after(State::threats),
            Feature::RiskBefore => before(State::risk),
            Feature::RiskAfter => after(State::risk),
            Feature::TargetsBefore => before(State::targets),
            Feature::TargetsAfter => after(State::targets),
            Feature::SafeBefore => count(&|leg| course.is_castle(leg.from)),
            Feature::SafeAfter => count(&|leg| course.is_castle(leg.to)),
            Feature::EnemyStartBefore => before(State::enemy_starts),
            Feature::EnemyStartAfter => after(State::enemy_starts),
            Feature::ClearsStart => count(&|leg| leg.from == Course::SORRY_ENTRY && state.has_waiting(mover)),
            Feature::Die => self.throw().into(),
            Feature::InYard => state.own(|piece| piece == YARD),
            Feature::OnTrack => state.on_ring(),
            Feature::Finished => state.own(|piece| piece == board.end),
            Feature::Lead => state.lead(),
            Feature::Rank => self.rank(mover),
            Feature::VictimRank => victims().map(|(seat, _)| self.rank(seat)).min().unwrap_or(0),
            Feature::Waits => choice.legs().is_empty().into(),
            Feature::Slides => count(&|leg| leg.slides()),
            Feature::OwnBumped => (state.bumped(choice).count() - victims().count()) as i32,
            Feature::Swaps => (legs().count() < choice.legs().len()).into(),
            Feature::Splits => (legs().count() == 2).into(),
            _ => 0,
        }
    }

    fn rank(&self, seat: usize) -> i32 {
        let sides = 0..self.rules.sides(self.state.players());
        1 + sides.filter(|&other| self.state.total(other) > self.state.total(seat)).count() as i32
    }
}

impl State {
    fn own(&self, test: impl Fn(Square) -> bool) -> i32 {
        self.pieces(self.mover()).iter().filter(|&&piece| test(piece)).count() as i32
    }

    fn on_ring(&self) -> i32 {
        self.own(|piece| self.course().on_ring(piece))
    }

    fn has_waiting(&self, seat: usize) -> bool {
        self.pieces(seat).contains(&YARD)
    }

    fn lead(&self) -> i32 {
        let highest = self.opponents_of(self.mover()).map(|seat| self.total(seat)).max();
        self.total(self.mover()) - highest.unwrap_or(0)
    }

    /// Whether one throw or card takes a piece that is in play from one position forward to another.
    fn reaches(&self, from: Square, to: Square) -> bool {
        (from != YARD) & self.course().reach.contains(to.wrapping_sub(from) as u8)
    }

    /// Each opponent, with the mover's `square` as that opponent counts it, if it is on the ring.
    fn as_opponents_count(&self, square: Square) -> impl Iterator<Item = (usize, Square)> {
        self.opponents_of(self.mover()).filter_map(move |seat| {
            Some((seat, self.course().seen_by(self.players(), self.mover(), square, seat)?))
        })
    }

    fn threats(&self, square: Square) -> i32 {
        let of_seat = |(seat, seen): (usize, Square)| {
            self.squares[seat].iter().map(|&hunter| i32::from(self.reaches(hunter, seen))).sum::<i32>()
        };
        if self.course().is_castle(square) { 0 } else { self.as_opponents_count(square).map(of_seat).sum() }
    }

    fn risk(&self, square: Square) -> i32 {
        self.threats(square) * (i32::from(square) + 1)
    }

    fn targets(&self, square: Square) -> i32 {
        let opposing = self.opposing();
        let near =
            members(opposing.between(square + 1, square + FURTHEST)).map(|index| opposing.of_piece(index));
        near.filter(|&theirs| self.reaches(square, theirs) && !self.course().is_castle(theirs)).count() as i32
    }

    fn enemy_starts(&self, square: Square) -> i32 {
        self.as_opponents_count(square)
            .any(|(seat, seen)| seen == Course::SORRY_ENTRY && self.has_waiting(seat))
            .into()
    }
}
