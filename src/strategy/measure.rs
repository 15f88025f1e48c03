//! The definition of each feature.

use super::{Decision, Feature};
use crate::game::{Move, Square, YARD};

/// A square of the mover's, with how many of the mover's pieces stand on it at that moment.
#[derive(Clone, Copy)]
struct Standing {
    square: Square,
    own: usize,
}

impl Decision<'_> {
    /// The value of a feature for one of the legal moves.
    #[inline]
    pub fn feature(&self, feature: Feature, chosen: Move) -> i32 {
        let Move { from, to, .. } = chosen;
        let board = self.rules.board();
        let own_at = |square| self.position.count_at(self.position.mover(), square);
        let before = || Standing { square: from, own: own_at(from) };
        let after = || Standing { square: to, own: own_at(to) + 1 };
        match feature {
            Feature::Enters => (from == YARD).into(),
            Feature::EntersWhenAlone => (from == YARD && self.own_on_track() <= 1).into(),
            Feature::Captures => self.rules.captures(&self.position, chosen) as i32,
            Feature::CapturedProgress => {
                let victims = self.rules.victims(&self.position, chosen);
                victims.iter().map(|victims| i32::from(victims.count) * i32::from(victims.square + 1)).sum()
            }
            Feature::Progress => (from + 1).into(),
            Feature::Gain => (to - from).into(),
            Feature::ReachesHome => (board.on_track(from) && to > board.last_track).into(),
            Feature::MovesInHome => (from > board.last_track).into(),
            Feature::Finishes => self.rules.finishes(chosen).into(),
            Feature::ThreatsBefore => self.threats(before()),
            Feature::ThreatsAfter => self.threats(after()),
            Feature::RiskBefore => self.threats(before()) * i32::from(from + 1),
            Feature::RiskAfter => self.threats(after()) * i32::from(to + 1),
            Feature::TargetsBefore => self.targets(from),
            Feature::TargetsAfter => self.targets(to),
            Feature::Passes => self.passes(chosen),
            Feature::PassesOnSix if self.die == 6 => self.passes(chosen),
            Feature::PassesOnSix => 0,
            Feature::EnemyStartBefore => self.is_enemy_start(from).into(),
            Feature::EnemyStartAfter => self.is_enemy_start(to).into(),
            Feature::SafeBefore => self.is_protected(before()).into(),
            Feature::SafeAfter => self.is_protected(after()).into(),
            Feature::ClearsStart => (from == 0 && own_at(0) == 1 && own_at(YARD) > 0).into(),
            Feature::FormsPair => (board.on_track(to) && own_at(to) == 1).into(),
            Feature::BreaksPair => (board.on_track(from) && own_at(from) == 2).into(),
        }
    }

    fn own_on_track(&self) -> usize {
        let mine = self.position.pieces(self.position.mover());
        mine.iter().filter(|&&piece| self.rules.board().on_track(piece)).count()
    }

    fn is_protected(&self, Standing { square, own }: Standing) -> bool {
        self.rules.board().on_track(square) && self.rules.protects(square, own)
    }

    /// The mover's `square` as `seat` counts it, if it is on that seat's course.
    #[inline]
    fn seen_by(&self, seat: usize, square: Square) -> Option<Square> {
        self.rules.board().seen_by(self.position.players(), self.position.mover(), square, seat)
    }

    fn threats(&self, standing: Standing) -> i32 {
        if self.is_protected(standing) {
            return 0;
        }
        let threats_from = |seat| {
            let seen = self.seen_by(seat, standing.square)?;
            let is_threat = |&piece: &Square| (piece != YARD) & (1..=6).contains(&(seen - piece));
            Some(self.position.squares[seat].iter().map(|piece| i32::from(is_threat(piece))).sum::<i32>())
        };
        self.position.opponents().filter_map(threats_from).sum()
    }

    /// Counts the opposing pieces that stand in a stretch of the mover's course and pass `test`,
    /// which is given their seat and their own position.
    #[inline]
    fn opposing(&self, stretch: std::ops::Range<Square>, test: impl Fn(usize, Square) -> bool) -> i32 {
        let (board, position) = (self.rules.board(), &self.position);
        let mut count = 0;
        for seat in position.opponents() {
            for piece in position.squares[seat] {
                let seen = board.seen_by(position.players(), seat, piece, position.mover());
                count += i32::from(stretch.contains(&seen.unwrap_or(YARD)) && test(seat, piece));
            }
        }
        count
    }

    fn targets(&self, square: Square) -> i32 {
        if !self.rules.board().on_track(square) {
            return 0;
        }
        self.opposing(square + 1..square + 7, |seat, piece| {
            !self.rules.protects(piece, self.position.count_at(seat, piece))
        })
    }

    fn passes(&self, chosen: Move) -> i32 {
        if !self.rules.board().on_track(chosen.to) {
            return 0;
        }
        self.opposing(chosen.from + 1..chosen.to, |_, _| true)
    }

    fn is_enemy_start(&self, square: Square) -> bool {
        self.position
            .opponents()
            .any(|seat| self.seen_by(seat, square) == Some(0) && self.position.count_at(seat, YARD) > 0)
    }
}
