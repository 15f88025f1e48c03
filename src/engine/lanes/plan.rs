//! A strategy's weights, compiled into the columns to measure and the sum to take.

use crate::game::{Options, OwnSquare, Rules};
use crate::strategy::{Feature, Weights};

use super::view::MAX_OPPONENTS;

/// A quantity that fits in a byte, measured for each piece. Most features are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(pub usize);

impl Column {
    /// The position after the move, plus 1.
    pub const PROGRESS_AFTER: Self = Self(Feature::COUNT);
    pub const COUNT: usize = Feature::COUNT + 1 + 2 * MAX_OPPONENTS;

    pub const fn of(feature: Feature) -> Self {
        Self(feature as usize)
    }

    /// Pieces captured from the `nth` opponent.
    pub const fn victims(nth: usize) -> Self {
        Self(Feature::COUNT + 1 + nth)
    }

    /// Their position, plus 1.
    pub const fn victims_progress(nth: usize) -> Self {
        Self(Feature::COUNT + 1 + MAX_OPPONENTS + nth)
    }
}

/// `weight * column`, times `factor` for features that are too large for a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub weight: i32,
    pub column: Column,
    pub factor: Option<Column>,
    /// Times this too, where the whole weight would not fit in 16 bits.
    pub scale: i16,
}

impl Term {
    /// No feature is over 816, so times this it still fits in 16 bits.
    const MAX_SCALE: i32 = 32;

    /// One or two terms with the same sum, whose weights fit in 16 bits.
    fn narrowed(self) -> Vec<Self> {
        let scaled = |scale: i32| Self { weight: self.weight / scale, scale: scale as i16, ..self };
        let fits = |scale: &i32| self.weight % scale == 0 && i16::try_from(self.weight / scale).is_ok();
        match (1..=Self::MAX_SCALE).find(fits) {
            Some(scale) => vec![scaled(scale)],
            None => vec![scaled(Self::MAX_SCALE), Self { weight: self.weight % Self::MAX_SCALE, ..self }],
        }
    }
}

/// The narrowest integer that holds every score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    I8,
    I16,
    /// Always enough: an opposing piece adds at most 2 × 68 to the features that count positions,
    /// so all features sum to under 1,900, and a weight is at most a million thousandths.
    I32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub terms: Vec<Term>,
    pub width: Width,
    /// A bit for each column that the terms use.
    needed: u64,
}

const _: () = assert!(Column::COUNT <= 64);

impl Plan {
    pub fn new(weights: &Weights, rules: &Rules, players: usize) -> Self {
        let mut useful = weights.thousandths().to_vec();
        useful.retain(|&(feature, _)| can_apply(feature, rules, players));
        let unit = useful.iter().fold(0, |unit, term| gcd(unit, term.1.abs()));
        let mut terms = Vec::new();
        let (mut lowest, mut highest) = (0, 0);
        for (feature, weight) in useful {
            let weight = weight / unit;
            let extreme = i64::from(weight) * largest(feature, rules, players);
            // Only the gain can be negative.
            let opposite = if feature == Feature::Gain { -extreme } else { 0 };
            lowest += extreme.min(opposite);
            highest += extreme.max(opposite);
            let mut add = |column, factor| terms.push(Term { weight, column, factor, scale: 1 });
            match feature {
                Feature::RiskBefore => {
                    add(Column::of(Feature::ThreatsBefore), Some(Column::of(Feature::Progress)))
                }
                Feature::RiskAfter => add(Column::of(Feature::ThreatsAfter), Some(Column::PROGRESS_AFTER)),
                Feature::CapturedProgress if !has_lone_victims(rules.options()) => {
                    (0..players - 1)
                        .for_each(|nth| add(Column::victims(nth), Some(Column::victims_progress(nth))));
                }
                _ => add(Column::of(feature), None),
            }
        }
        let width = match highest.max(-lowest) {
            ..=0x7f => Width::I8,
            0x80..=0x7fff => Width::I16,
            _ => Width::I32,
        };
        if width == Width::I32 {
            terms = terms.into_iter().flat_map(Term::narrowed).collect();
        }
        let columns = terms.iter().flat_map(|term| [Some(term.column), term.factor]).flatten();
        Self { needed: columns.fold(0, |bits, column| bits | 1 << column.0), terms, width }
    }

    #[inline(always)]
    pub fn needs_column(&self, column: Column) -> bool {
        self.needed >> column.0 & 1 == 1
    }

    #[inline(always)]
    pub fn needs(&self, feature: Feature) -> bool {
        self.needs_column(Column::of(feature))
    }
}

/// Whether a square holds at most one piece, and landing on it always captures.
#[inline(always)]
pub fn has_lone_victims(options: &Options) -> bool {
    options.own_square != OwnSquare::Stack && !options.has_protection()
}

fn gcd(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Whether a feature is ever other than 0 under these rules.
pub fn can_apply(feature: Feature, rules: &Rules, players: usize) -> bool {
    largest(feature, rules, players) > 0
}

/// A bound on the magnitude of a feature under these rules; 0 if it never applies.
fn largest(feature: Feature, rules: &Rules, players: usize) -> i64 {
    let (options, board) = (rules.options(), rules.board());
    let stacks = options.own_square == OwnSquare::Stack;
    let (pieces, opponents) = (i64::from(options.pieces), players as i64 - 1);
    let on_one_square =
        if stacks { pieces } else { 1 } * if options.has_protection() { opponents } else { 1 };
    let on_six_squares = (6 * on_one_square).min(pieces * opponents);
    let (track, course) = (i64::from(board.last_track) + 1, i64::from(board.end) + 1);
    match feature {
        Feature::Captures => on_one_square,
        Feature::CapturedProgress => on_one_square * track,
        Feature::Progress | Feature::Gain => course,
        Feature::ThreatsBefore | Feature::ThreatsAfter | Feature::TargetsBefore | Feature::TargetsAfter => {
            on_six_squares
        }
        Feature::RiskBefore | Feature::RiskAfter => on_six_squares * track,
        Feature::Passes | Feature::PassesOnSix => pieces * opponents,
        Feature::SafeBefore | Feature::SafeAfter => options.has_protection().into(),
        Feature::FormsPair | Feature::BreaksPair => stacks.into(),
        Feature::Enters
        | Feature::EntersWhenAlone
        | Feature::ReachesHome
        | Feature::MovesInHome
        | Feature::Finishes
        | Feature::EnemyStartBefore
        | Feature::EnemyStartAfter
        | Feature::ClearsStart => 1,
    }
}
