//! The definition of each feature on a course. Where two pieces move, most are the sum for both.

use super::{Course, make};
use crate::choice::Feature;
use crate::game::squares::members;
use crate::game::{Game, MAX_PIECES, Move, Position, Square, YARD};

/// No throw or card is worth more.
const FURTHEST: Square = 25;

impl Course {
    /// [`Game::feature`], for a `game` that is played on this course.
    #[inline(always)]
    pub fn feature(
        &self,
        game: &impl Game,
        position: &Position,
        die: u8,
        feature: Feature,
        chosen: Move,
    ) -> i32 {
        let board = self.board;
        let mover = position.mover();
        let made = || {
            let mut after = *position;
            make(&mut after, chosen, game.sent_back(position, chosen));
            after
        };
        let sent_back = || members(game.sent_back(position, chosen));
        let victims = || sent_back().filter(|index| index / MAX_PIECES != mover);
        let on_ring = || position.count_own(|piece| self.on_ring(piece));
        match feature {
            Feature::Enters => chosen.sum(|leg| leg.from == YARD),
            Feature::EntersWhenAlone => chosen.sum(|leg| leg.from == YARD && on_ring() <= 1),
            Feature::Captures => victims().count() as i32,
            Feature::CapturedProgress => {
                victims().map(|index| i32::from(position.squares.as_flattened()[index]) + 1).sum()
            }
            Feature::Progress => {
                let own = chosen.legs().filter(|leg| usize::from(leg.seat) == mover);
                own.map(|leg| i32::from(leg.from) + 1).max().unwrap_or(0)
            }
            Feature::Gain => made().total(mover) - position.total(mover),
            Feature::ReachesHome => {
                chosen.sum(|leg| leg.from <= board.last_track && leg.to > board.last_track)
            }
            Feature::MovesInHome => chosen.sum(|leg| leg.from > board.last_track),
            Feature::Finishes => chosen.sum(|leg| leg.to == board.end),
            Feature::ThreatsBefore => chosen.sum(|leg| self.threats(position, leg.from)),
            Feature::ThreatsAfter => sum_after(chosen, &made(), |after, to| self.threats(after, to)),
            Feature::RiskBefore => chosen.sum(|leg| self.risk(position, leg.from)),
            Feature::RiskAfter => sum_after(chosen, &made(), |after, to| self.risk(after, to)),
            Feature::TargetsBefore => chosen.sum(|leg| self.targets(position, leg.from)),
            Feature::TargetsAfter => sum_after(chosen, &made(), |after, to| self.targets(after, to)),
            Feature::SafeBefore => chosen.sum(|leg| self.is_castle(leg.from)),
            Feature::SafeAfter => chosen.sum(|leg| self.is_castle(leg.to)),
            Feature::EnemyStartBefore => chosen.sum(|leg| self.enemy_starts(position, leg.from)),
            Feature::EnemyStartAfter => sum_after(chosen, &made(), |after, to| self.enemy_starts(after, to)),
            Feature::ClearsStart => chosen.sum(|leg| self.is_awaited(position, mover, leg.from)),
            Feature::Die => die.into(),
            Feature::InYard => position.count_own(|piece| piece == YARD),
            Feature::OnTrack => on_ring(),
            Feature::Finished => position.count_own(|piece| piece == board.end),
            Feature::Lead => position.lead(),
            Feature::Rank => position.rank(mover),
            Feature::VictimRank => {
                victims().map(|index| position.rank(index / MAX_PIECES)).min().unwrap_or(0)
            }
            Feature::Waits => chosen.is_pass().into(),
            Feature::Slides => chosen.sum(|leg| leg.slides()),
            Feature::OwnBumped => (sent_back().count() - victims().count()) as i32,
            Feature::Swaps => chosen.is_swap().into(),
            Feature::Splits => (chosen.sum(|_| 1) == 2).into(),
            _ => 0,
        }
    }

    /// [`Game::largest`], where a move takes up to `moved` of the mover's pieces along, and can set up to `lost` back.
    pub fn largest(&self, feature: Feature, moved: i64, lost: i64) -> i64 {
        const OPPOSING: i64 = 12;
        let course = i64::from(self.board.end) + 1;
        match feature {
            Feature::Captures => OPPOSING,
            Feature::CapturedProgress => OPPOSING * course,
            Feature::ThreatsBefore
            | Feature::ThreatsAfter
            | Feature::TargetsBefore
            | Feature::TargetsAfter => moved * OPPOSING,
            Feature::RiskBefore | Feature::RiskAfter => moved * OPPOSING * course,
            Feature::Progress => course,
            Feature::Gain => lost * course,
            Feature::Die => FURTHEST.into(),
            Feature::InYard | Feature::OnTrack | Feature::Finished | Feature::Rank | Feature::VictimRank => 4,
            Feature::Lead => 8 * course,
            _ => Self::largest_of_own(feature).max(moved),
        }
    }

    /// The same for the features that Ludo lacks.
    pub(in crate::game) fn largest_of_own(feature: Feature) -> i64 {
        match feature {
            Feature::Waits | Feature::Swaps | Feature::Splits => 1,
            Feature::Slides => 2,
            Feature::OwnBumped => 3,
            _ => 0,
        }
    }

    /// Whether `seat` has a piece in its yard that would enter on its `square`.
    fn is_awaited(&self, position: &Position, seat: usize, square: Square) -> bool {
        self.entry == Some(square) && position.pieces(seat).contains(&YARD)
    }

    /// Whether one throw or card takes a piece that is in play from one position forward to another.
    fn reaches(&self, from: Square, to: Square) -> bool {
        (from != YARD) & self.reach.contains(to.wrapping_sub(from) as u8)
    }

    /// Each opponent, with the mover's `square` as that opponent counts it, if it is on the ring.
    fn as_opponents_count(
        &self,
        position: &Position,
        square: Square,
    ) -> impl Iterator<Item = (usize, Square)> {
        let seen =
            move |seat| Some((seat, self.seen_by(position.players(), position.mover(), square, seat)?));
        position.opponents().filter_map(seen)
    }

    #[inline]
    fn threats(&self, position: &Position, square: Square) -> i32 {
        let of_seat = |(seat, seen): (usize, Square)| {
            position.squares[seat].iter().map(|&hunter| i32::from(self.reaches(hunter, seen))).sum::<i32>()
        };
        if self.is_castle(square) { 0 } else { self.as_opponents_count(position, square).map(of_seat).sum() }
    }

    fn risk(&self, position: &Position, square: Square) -> i32 {
        self.threats(position, square) * (i32::from(square) + 1)
    }

    #[inline]
    fn targets(&self, position: &Position, square: Square) -> i32 {
        let opposing = self.opposing(position);
        let near = members(opposing.between(square + 1, square + self.reach.largest() as Square));
        let is_target = |theirs| self.reaches(square, theirs) & !self.is_castle(theirs);
        near.map(|index| i32::from(is_target(opposing.of_piece(index)))).sum()
    }

    fn enemy_starts(&self, position: &Position, square: Square) -> i32 {
        self.as_opponents_count(position, square)
            .any(|(seat, seen)| self.is_awaited(position, seat, seen))
            .into()
    }
}

/// The sum of a `measure` over the squares where the mover's pieces stand `after` a move, which may be the yard.
#[inline(always)]
fn sum_after(chosen: Move, after: &Position, measure: impl Fn(&Position, Square) -> i32) -> i32 {
    chosen.sum(|leg| measure(after, after.squares.as_flattened()[leg.index()]))
}
