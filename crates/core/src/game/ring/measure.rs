//! The definition of each feature, in the games that are played on a [`Ring`].

use super::Ring;
use crate::choice::Feature;
use crate::game::position::progress;
use crate::game::squares::members;
use crate::game::{MAX_PIECES, Move, PieceSet, Position, Square, YARD};

/// A piece as it stands before its move, or after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Before,
    After,
}

impl Moment {
    /// Where the piece is then.
    #[inline(always)]
    pub fn square(self, chosen: Move) -> Square {
        if self == Self::Before { chosen.from } else { chosen.to }
    }

    /// How many of the mover's pieces stand there then.
    #[inline(always)]
    pub fn company(self, position: &Position, chosen: Move) -> usize {
        let square = self.square(chosen);
        position.count_at(position.owner(), square) + usize::from(square != chosen.from)
    }
}

/// What the features need to know of a game's own rules.
pub trait OnRing {
    fn ring(&self) -> &Ring;

    /// The pieces that a legal move captures.
    fn victims(&self, position: &Position, chosen: Move) -> PieceSet;

    /// The chance, in percent, that the piece of a legal move could be captured in the next round.
    fn hit_chance(&self, position: &Position, chosen: Move, moment: Moment) -> i32;

    /// Whether a move takes a star, a ladder or a snake.
    fn jumps(&self, _chosen: Move) -> bool {
        false
    }
}

/// A position and a throw, whose moves are measured.
pub struct Situation<'a, G> {
    pub game: &'a G,
    pub position: &'a Position,
    pub die: u8,
}

impl<G: OnRing> Situation<'_, G> {
    /// The value of a feature for one of the legal moves.
    #[inline(always)]
    pub fn feature(&self, feature: Feature, chosen: Move) -> i32 {
        let Move { from, to, .. } = chosen;
        let (position, ring) = (self.position, self.game.ring());
        let board = ring.board;
        let own_at = |square| position.count_at(position.owner(), square);
        match feature {
            Feature::Enters => (from == YARD).into(),
            Feature::EntersWhenAlone => {
                (from == YARD && position.count_own(|piece| board.on_track(piece)) <= 1).into()
            }
            Feature::Captures => size(self.game.victims(position, chosen)),
            Feature::CapturedProgress => {
                let victims = members(self.game.victims(position, chosen));
                victims.map(|index| progress(position.squares.as_flattened()[index])).sum()
            }
            Feature::Progress => progress(from),
            Feature::Gain => progress(to) - progress(from),
            Feature::ReachesHome => (board.on_track(from) && to > board.last_track).into(),
            Feature::MovesInHome => (from > board.last_track).into(),
            Feature::Finishes => (from < board.first_finished && to >= board.first_finished).into(),
            Feature::ThreatsBefore => self.threats(chosen, Moment::Before),
            Feature::ThreatsAfter => self.threats(chosen, Moment::After),
            Feature::RiskBefore => self.threats(chosen, Moment::Before) * progress(from),
            Feature::RiskAfter => self.threats(chosen, Moment::After) * progress(to),
            Feature::TargetsBefore => self.targets(from),
            Feature::TargetsAfter => self.targets(to),
            Feature::Passes => self.passes(chosen),
            Feature::PassesOnSix if self.die == 6 || chosen.value() == 6 => self.passes(chosen),
            Feature::PassesOnSix => 0,
            Feature::EnemyStartBefore => ring.is_enemy_start(position, from).into(),
            Feature::EnemyStartAfter => ring.is_enemy_start(position, to).into(),
            Feature::SafeBefore => self.is_protected(chosen, Moment::Before).into(),
            Feature::SafeAfter => self.is_protected(chosen, Moment::After).into(),
            Feature::ClearsStart => (from == 0 && own_at(0) == 1 && own_at(YARD) > 0).into(),
            Feature::FormsPair => (board.on_track(to) && to != from && own_at(to) == 1).into(),
            Feature::BreaksPair => (board.on_track(from) && to != from && own_at(from) == 2).into(),
            _ => self.further_feature(feature, chosen),
        }
    }

    /// Those beyond the standard ones are out of line, so that they cost nothing where they are not used.
    #[cold]
    #[inline(never)]
    fn further_feature(&self, feature: Feature, chosen: Move) -> i32 {
        let (position, board) = (self.position, self.game.ring().board);
        match feature {
            Feature::Die => chosen.value().into(),
            Feature::InYard => position.count_own(|piece| piece == YARD),
            Feature::OnTrack => position.count_own(|piece| board.on_track(piece)),
            Feature::Finished => position.count_own(|piece| piece >= board.first_finished),
            Feature::Lead => position.lead(),
            Feature::Rank => position.rank(position.owner()),
            Feature::VictimRank => {
                let victims = members(self.game.victims(position, chosen));
                victims.map(|index| position.rank(index / MAX_PIECES)).min().unwrap_or(0)
            }
            Feature::GapAfter => self.gap_after(chosen),
            Feature::Star => self.game.jumps(chosen).into(),
            Feature::HitChanceBefore => self.game.hit_chance(position, chosen, Moment::Before),
            Feature::HitChanceAfter => self.game.hit_chance(position, chosen, Moment::After),
            Feature::Waits | Feature::Slides | Feature::OwnBumped | Feature::Swaps | Feature::Splits => 0,
            _ => unreachable!("{feature:?} has no definition"),
        }
    }

    #[inline(always)]
    fn is_protected(&self, chosen: Move, moment: Moment) -> bool {
        let (ring, square) = (self.game.ring(), moment.square(chosen));
        ring.has_protection
            && ring.board.on_track(square)
            && ring.shelter.protects(square, moment.company(self.position, chosen))
    }

    #[inline(always)]
    fn threats(&self, chosen: Move, moment: Moment) -> i32 {
        let behind = self.game.ring().behind(self.position, moment.square(chosen));
        if self.is_protected(chosen, moment) { 0 } else { size(behind) }
    }

    #[inline(always)]
    fn targets(&self, square: Square) -> i32 {
        let ring = self.game.ring();
        let near = ring.ahead(self.position, square, ring.reach) * PieceSet::from(square != YARD);
        if ring.has_protection { self.unprotected(near) } else { size(near) }
    }

    fn unprotected(&self, pieces: PieceSet) -> i32 {
        let is_exposed = |index: usize| {
            let square = self.position.squares.as_flattened()[index];
            !self.game.ring().shelter.protects(square, self.position.count_at(index / MAX_PIECES, square))
        };
        members(pieces).map(|index| i32::from(is_exposed(index))).sum()
    }

    fn passes(&self, Move { from, to, .. }: Move) -> i32 {
        let ring = self.game.ring();
        match ring.distance(self.position, self.position.owner(), from, to) {
            distance @ 2.. if ring.board.on_track(to) => size(ring.ahead(self.position, from, distance - 1)),
            _ => 0,
        }
    }

    fn gap_after(&self, Move { piece, to, .. }: Move) -> i32 {
        let board = self.game.ring().board;
        let others = (0..)
            .zip(self.position.pieces(self.position.owner()))
            .filter(|&(index, &other)| index != piece && board.on_track(other));
        let gap = others.map(|(_, &other)| (progress(other) - progress(to)).abs()).min();
        gap.filter(|_| board.on_track(to)).unwrap_or(0)
    }
}

#[inline(always)]
fn size(pieces: PieceSet) -> i32 {
    pieces.count_ones() as i32
}
