//! The features of each piece's move; the twin of `game/ludo/measure.rs`.

use fearless_simd::Simd;
use ludolab_core::choice::Feature;
use ludolab_core::game::{ABSENT, MAX_PIECES, YARD};

use crate::scoring::{Column, Scoring};
use crate::shape::{WIDE, for_opponents};
use crate::vector::{Bytes, Mask, per_piece};
use crate::view::{NOWHERE, Pieces, View};

/// The value of every column for every piece. Only those that a scoring needs are up to date.
pub type Columns<S> = [Pieces<S>; Column::COUNT];

/// Each opponent's pieces as the mover counts them.
type Course<S, const ROOM: usize> = [Pieces<S>; ROOM];

/// A distance plus this is greater than this just when it is 1 to 6, since 7 or more overflows.
const NEAR: i8 = i8::MAX - 6;

/// The features that are measured alike where a piece is and where it ends.
struct Moment {
    threats: Feature,
    targets: Feature,
    enemy_start: Feature,
    safe: Feature,
}

const MOMENTS: [Moment; 2] = [
    Moment {
        threats: Feature::ThreatsBefore,
        targets: Feature::TargetsBefore,
        enemy_start: Feature::EnemyStartBefore,
        safe: Feature::SafeBefore,
    },
    Moment {
        threats: Feature::ThreatsAfter,
        targets: Feature::TargetsAfter,
        enemy_start: Feature::EnemyStartAfter,
        safe: Feature::SafeAfter,
    },
];

const OF_STANDING: [Feature; 6] = {
    let [before, after] = MOMENTS;
    [before.threats, before.enemy_start, before.safe, after.threats, after.enemy_start, after.safe]
};

/// Fills a feature's column, if the scoring needs it, from an expression for one piece.
macro_rules! measure {
    ($scoring:ident, $columns:ident[$feature:expr], $piece:ident => $value:expr) => {
        if $scoring.needs($feature) {
            $columns[$feature as usize] = per_piece!($piece => $value);
        }
    };
}
pub(crate) use measure;

impl<S: Simd, const ROOM: usize> View<'_, S, ROOM> {
    /// Measures what `scoring` needs, for a throw of `die` that takes the pieces to `arrivals`.
    #[inline(always)]
    pub fn measure(&self, scoring: &Scoring, die: Bytes<S>, arrivals: &Pieces<S>, columns: &mut Columns<S>) {
        let to = self.measure_captures(scoring, arrivals, columns);
        self.measure_own_pieces(scoring, &to, columns);
        if scoring.needs_any(OF_STANDING) {
            for (moment, squares) in MOMENTS.iter().zip([self.mine, &to]) {
                self.measure_standing(scoring, moment, squares, columns);
            }
        }
        let needs_targets = scoring.needs_any([Feature::TargetsBefore, Feature::TargetsAfter]);
        let needs_passes = scoring.needs_any([Feature::Passes, Feature::PassesOnSix]);
        let needs_meetings = scoring.needs(Feature::Captures) && self.captures_by_meeting(scoring);
        if !(needs_targets || needs_passes || needs_meetings) {
            return;
        }
        let mut course = [[self.all(NOWHERE); MAX_PIECES]; ROOM];
        for_opponents!(nth in self.shape => {
            course[nth] = self.on_my_course(nth);
        });
        if needs_meetings {
            columns[Feature::Captures as usize] = self.meetings(&course, &to);
        }
        if needs_passes {
            let passes = self.passes(&course, &to);
            columns[Feature::Passes as usize] = passes;
            measure!(scoring, columns[Feature::PassesOnSix], piece => die.eq(6).select(passes[piece], 0));
        }
        if needs_targets {
            self.measure_targets(scoring, course, &to, columns);
        }
    }

    /// Whether it is enough to know that a piece lands on an opponent, and not on whom.
    #[inline(always)]
    fn captures_by_meeting(&self, scoring: &Scoring) -> bool {
        self.shape.has_lone_victims && !scoring.needs(Feature::CapturedProgress)
    }

    /// The position of the one opposing piece on the mover's `square`, or the yard if there is none.
    #[inline(always)]
    fn lone_victim(&self, square: Bytes<S>) -> Bytes<S> {
        let mut victim = self.all(YARD);
        for_opponents!(nth in self.shape => {
            let seen = self.seen_by(nth, square);
            let [a, b, c, d] = *self.theirs(nth);
            victim = (seen.ne(a) & seen.ne(b) & seen.ne(c) & seen.ne(d)).select(victim, seen);
        });
        victim
    }

    /// 1 for each piece that lands on an opponent.
    #[inline(always)]
    fn meetings(&self, course: &Course<S, ROOM>, to: &Pieces<S>) -> Pieces<S> {
        let mut misses = [!self.none(); MAX_PIECES];
        for_opponents!(nth in self.shape => {
            let [a, b, c, d] = course[nth];
            misses = per_piece!(piece => misses[piece] & (to[piece].ne(a) & to[piece].ne(b) & to[piece].ne(c) & to[piece].ne(d)));
        });
        per_piece!(piece => misses[piece].select(0, 1))
    }

    /// Returns where the pieces end, after any are repelled or finished by a capture.
    #[inline(always)]
    fn measure_captures(
        &self,
        scoring: &Scoring,
        arrivals: &Pieces<S>,
        columns: &mut Columns<S>,
    ) -> Pieces<S> {
        let mut to = *arrivals;
        let needs_victims = scoring.needs_column(Column::victims(0));
        if self.shape.has_lone_victims {
            if scoring.needs(Feature::CapturedProgress) {
                let progress = per_piece!(piece => self.lone_victim(to[piece]) + 1);
                columns[Feature::CapturedProgress as usize] = progress;
                columns[Feature::Captures as usize] = per_piece!(piece => progress[piece].min(self.zero + 1));
            }
        } else if scoring.needs(Feature::Captures) || needs_victims || self.can_divert() {
            for (piece, to) in to.iter_mut().enumerate() {
                let strike = self.strike(self.mine[piece], *to);
                columns[Feature::Captures as usize][piece] = self.captures(&strike);
                if needs_victims {
                    for_opponents!(nth in self.shape => {
                        columns[Column::victims(nth).0][piece] = self.victims(&strike, nth);
                        columns[Column::victims_progress(nth).0][piece] = self.advance(strike.squares[nth]) + 1;
                    });
                }
                *to = self.ending(&strike, *to);
            }
        }
        to
    }

    #[inline(always)]
    fn measure_own_pieces(&self, scoring: &Scoring, to: &Pieces<S>, columns: &mut Columns<S>) {
        let from = self.mine;
        let board = self.board;
        measure!(scoring, columns[Feature::Enters], piece => from[piece].eq(YARD).ones());
        measure!(scoring, columns[Feature::EntersWhenAlone], piece => (from[piece].eq(YARD) & self.own_on_track().lt(2)).ones());
        measure!(scoring, columns[Feature::Progress], piece => self.advance(from[piece]) + 1);
        measure!(scoring, columns[Feature::Gain], piece => self.advance(to[piece]) - self.advance(from[piece]));
        measure!(scoring, columns[Feature::ReachesHome], piece => (self.on_track(from[piece]) & to[piece].gt(board.last_track)).ones());
        measure!(scoring, columns[Feature::MovesInHome], piece => from[piece].gt(board.last_track).ones());
        measure!(scoring, columns[Feature::Finishes], piece => self.finishes(from[piece], to[piece]).ones());
        measure!(scoring, columns[Feature::ClearsStart], piece => {
            (from[piece].eq(0) & self.all(0).count_among(from).eq(1) & self.all(YARD).is_among(from)).ones()
        });
        // A snake may bring a piece back to where it was.
        let moves = per_piece!(piece => if ROOM == WIDE { to[piece].ne(from[piece]) } else { !self.none() });
        measure!(scoring, columns[Feature::FormsPair], piece => (moves[piece] & self.on_track(to[piece]) & to[piece].count_among(from).eq(1)).ones());
        measure!(scoring, columns[Feature::BreaksPair], piece => (moves[piece] & self.on_track(from[piece]) & from[piece].count_among(from).eq(2)).ones());
        if scoring.needs_column(Column::PROGRESS_AFTER) {
            columns[Column::PROGRESS_AFTER.0] = per_piece!(piece => self.advance(to[piece]) + 1);
        }
    }

    #[inline(always)]
    pub fn finishes(&self, from: Bytes<S>, to: Bytes<S>) -> Mask<S> {
        from.lt(self.board.first_finished) & to.gt(self.board.first_finished - 1)
    }

    #[inline(always)]
    pub fn own_on_track(&self) -> Bytes<S> {
        let mut count = self.all(0);
        for &piece in self.mine {
            count = count.count(self.on_track(piece));
        }
        count
    }

    #[inline(always)]
    fn measure_standing(
        &self,
        scoring: &Scoring,
        moment: &Moment,
        squares: &Pieces<S>,
        columns: &mut Columns<S>,
    ) {
        if scoring.needs(moment.threats) {
            columns[moment.threats as usize] = self.threats(squares);
        }
        if self.options.has_protection() && (scoring.needs(moment.threats) || scoring.needs(moment.safe)) {
            for (piece, &square) in squares.iter().enumerate() {
                let own = square.count_among(self.mine).count(square.ne(self.mine[piece]));
                let is_protected = self.on_track(square) & self.protects(self.is_safe(square), own);
                columns[moment.safe as usize][piece] = is_protected.ones();
                let threats = &mut columns[moment.threats as usize][piece];
                *threats = is_protected.select(0, *threats);
            }
        }
        if scoring.needs(moment.enemy_start) {
            let mut found = [self.none(); MAX_PIECES];
            for nth in 0..self.shape.seats() - 1 {
                if self.shape.is_partner(nth) {
                    continue;
                }
                let start = self.all(YARD).is_among(self.theirs(nth)).select(self.start_of(nth), NOWHERE);
                found = per_piece!(piece => found[piece] | squares[piece].eq(start));
            }
            columns[moment.enemy_start as usize] = per_piece!(piece => found[piece].ones());
        }
    }

    /// Counted from each opponent's start, where "behind" is a plain subtraction.
    #[inline(always)]
    fn threats(&self, squares: &Pieces<S>) -> Pieces<S> {
        if ROOM == WIDE && self.board.has_laps {
            return self.count_behind(*squares);
        }
        let mut threats = [self.zero; MAX_PIECES];
        for nth in 0..self.shape.seats() - 1 {
            if self.shape.is_partner(nth) {
                continue;
            }
            let biased = per_piece!(piece => self.seen_by(nth, squares[piece]) + NEAR);
            for theirs in self.theirs(nth) {
                let theirs = theirs.min_unsigned(ABSENT);
                threats = per_piece!(piece => threats[piece].count((biased[piece] - theirs).gt(NEAR)));
            }
        }
        threats
    }

    #[inline(always)]
    fn measure_targets(
        &self,
        scoring: &Scoring,
        mut exposed: Course<S, ROOM>,
        to: &Pieces<S>,
        columns: &mut Columns<S>,
    ) {
        if self.options.has_protection() {
            for (nth, exposed) in exposed.iter_mut().enumerate().take(self.shape.seats() - 1) {
                for (exposed, &square) in exposed.iter_mut().zip(self.theirs(nth)) {
                    *exposed = self
                        .protects(self.is_safe(square), square.count_among(self.theirs(nth)))
                        .select(NOWHERE, *exposed);
                }
            }
        }
        for (moment, squares) in MOMENTS.iter().zip([self.mine, to]) {
            if ROOM == WIDE && self.board.has_laps && scoring.needs(moment.targets) {
                let exposed = &exposed[..self.shape.seats() - 1];
                columns[moment.targets as usize] = self.count_ahead(exposed, *squares, [self.all(6); _]);
            } else if scoring.needs(moment.targets) {
                // This never saturates. A plain subtraction would be moved into the loop, and done twelve times.
                let biased =
                    per_piece!(piece => squares[piece].min_unsigned(ABSENT).saturating_add(self.zero - NEAR));
                let mut targets = [self.zero; MAX_PIECES];
                for &theirs in exposed[..self.shape.seats() - 1].as_flattened() {
                    targets = per_piece!(piece => targets[piece].count((theirs - biased[piece]).gt(NEAR)));
                }
                columns[moment.targets as usize] = targets;
            }
        }
    }

    #[inline(always)]
    fn passes(&self, course: &Course<S, ROOM>, to: &Pieces<S>) -> Pieces<S> {
        if ROOM == WIDE && self.board.has_laps {
            let between = per_piece!(piece => self.distance(self.seat, self.mine[piece], to[piece]) - 1);
            return self.count_ahead(&course[..self.shape.seats() - 1], *self.mine, between);
        }
        let mut passes = [self.zero; MAX_PIECES];
        for &theirs in course[..self.shape.seats() - 1].as_flattened() {
            passes =
                per_piece!(piece => passes[piece].count(theirs.gt(self.mine[piece]) & theirs.lt(to[piece])));
        }
        per_piece!(piece => self.on_track(to[piece]).select(passes[piece], 0))
    }
}
