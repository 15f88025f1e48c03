//! The definition of each feature.

use super::Ludo;
use crate::choice::Feature;
use crate::game::squares::Squares;
use crate::game::{MAX_PIECES, Move, PieceSet, Position, Square, YARD};

/// A position and a throw, whose moves are measured.
pub struct Situation<'a> {
    pub rules: &'a Ludo,
    pub position: &'a Position,
    pub die: u8,
}

impl Situation<'_> {
    /// The value of a feature for one of the legal moves.
    #[inline(always)]
    pub fn feature(&self, feature: Feature, chosen: Move) -> i32 {
        let Move { from, to, .. } = chosen;
        let board = self.rules.board;
        let own_at = |square| self.position.count_at(self.position.owner(), square);
        match feature {
            Feature::Enters => (from == YARD).into(),
            Feature::EntersWhenAlone => {
                (from == YARD && self.position.count_own(|piece| board.on_track(piece)) <= 1).into()
            }
            Feature::Captures => self.rules.captures(self.position, chosen) as i32,
            Feature::CapturedProgress => {
                let victims = self.rules.victims(self.position, chosen);
                victims.iter().map(|victims| i32::from(victims.count) * i32::from(victims.square + 1)).sum()
            }
            Feature::Progress => (from + 1).into(),
            Feature::Gain => (to - from).into(),
            Feature::ReachesHome => (board.on_track(from) && to > board.last_track).into(),
            Feature::MovesInHome => (from > board.last_track).into(),
            Feature::Finishes => self.rules.finishes(chosen).into(),
            Feature::ThreatsBefore => self.threats(from, 0),
            Feature::ThreatsAfter => self.threats(to, 1),
            Feature::RiskBefore => self.threats(from, 0) * i32::from(from + 1),
            Feature::RiskAfter => self.threats(to, 1) * i32::from(to + 1),
            Feature::TargetsBefore => self.targets(from),
            Feature::TargetsAfter => self.targets(to),
            Feature::Passes => self.passes(chosen),
            Feature::PassesOnSix if self.die == 6 => self.passes(chosen),
            Feature::PassesOnSix => 0,
            Feature::EnemyStartBefore => self.is_enemy_start(from).into(),
            Feature::EnemyStartAfter => self.is_enemy_start(to).into(),
            Feature::SafeBefore => self.is_protected(from, 0).into(),
            Feature::SafeAfter => self.is_protected(to, 1).into(),
            Feature::ClearsStart => (from == 0 && own_at(0) == 1 && own_at(YARD) > 0).into(),
            Feature::FormsPair => (board.on_track(to) && own_at(to) == 1).into(),
            Feature::BreaksPair => (board.on_track(from) && own_at(from) == 2).into(),
            _ => self.further_feature(feature, chosen),
        }
    }

    /// Those beyond the standard ones are out of line, so that they cost nothing where they are not used.
    #[cold]
    #[inline(never)]
    fn further_feature(&self, feature: Feature, chosen: Move) -> i32 {
        let board = self.rules.board;
        match feature {
            Feature::Die => self.die.into(),
            Feature::InYard => self.position.count_own(|piece| piece == YARD),
            Feature::OnTrack => self.position.count_own(|piece| board.on_track(piece)),
            Feature::Finished => self.position.count_own(|piece| piece >= board.first_finished),
            Feature::Lead => self.position.lead(),
            Feature::Rank => self.position.rank(self.position.owner()),
            Feature::VictimRank => self.victim_rank(chosen),
            Feature::GapAfter => self.gap_after(chosen),
            Feature::Star => {
                (chosen.from != YARD && self.rules.is_star(chosen.from + self.die as Square)).into()
            }
            Feature::HitChanceBefore => self.hit_chance(chosen.from, 0),
            Feature::HitChanceAfter => self.hit_chance(chosen.to, 1),
            Feature::Waits | Feature::Slides | Feature::OwnBumped | Feature::Swaps | Feature::Splits => 0,
            _ => unreachable!("{feature:?} has no definition"),
        }
    }

    /// `arriving` is 1 if the piece is not yet among the mover's on the square.
    #[inline(always)]
    fn is_protected(&self, square: Square, arriving: usize) -> bool {
        let own = || self.position.count_at(self.position.owner(), square) + arriving;
        self.rules.options.has_protection()
            && self.rules.board.on_track(square)
            && self.rules.shelter.protects(square, own())
    }

    #[inline(always)]
    fn threats(&self, square: Square, arriving: usize) -> i32 {
        let seen = self.rules.seen_by_opponents(self.position, square);
        let behind = seen.ahead_of(self.position.every_piece(), 1, 6) & !self.position.in_yards();
        if self.is_protected(square, arriving) { 0 } else { size(behind) }
    }

    /// The opposing pieces that stand from `least` to `most` squares on from the mover's `square`.
    #[inline(always)]
    fn ahead(&self, square: Square, least: Square, most: Square) -> PieceSet {
        self.rules.opponents_on_course(self.position).ahead_of(Squares::all(square), least, most)
    }

    #[inline(always)]
    fn targets(&self, square: Square) -> i32 {
        let near = self.ahead(square, 1, 6) * PieceSet::from(square != YARD);
        size(if self.rules.options.has_protection() { self.unprotected(near) } else { near })
    }

    fn unprotected(&self, pieces: PieceSet) -> PieceSet {
        let mut left = pieces;
        let mut exposed = 0;
        while left != 0 {
            let index = left.trailing_zeros() as usize;
            let seat = index / MAX_PIECES;
            let square = self.position.squares.as_flattened()[index];
            exposed |=
                PieceSet::from(!self.rules.shelter.protects(square, self.position.count_at(seat, square)))
                    << index;
            left &= left - 1;
        }
        exposed
    }

    fn passes(&self, Move { from, to, .. }: Move) -> i32 {
        if self.rules.board.on_track(to) && to > from + 1 {
            size(self.ahead(from, 1, to - from - 1))
        } else {
            0
        }
    }

    fn is_enemy_start(&self, square: Square) -> bool {
        self.rules.seen_by_opponents(self.position, square).same_as(Squares::all(0))
            & self.position.in_yards()
            != 0
    }
}

#[inline(always)]
fn size(pieces: PieceSet) -> i32 {
    (pieces as u16).count_ones() as i32
}
