//! A strategy's weights, compiled into the columns to measure and the sum to take.

use ludolab_core::choice::Feature;
use ludolab_core::game::{Options, OwnSquare, Rules};
use ludolab_core::strategy::Weights;

use crate::view::MAX_OPPONENTS;

const FEATURES: usize = Feature::ALL.len();

/// A quantity that fits in a byte, measured for each piece. Most features are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(pub usize);

impl Column {
    /// The position after the move, plus 1.
    pub const PROGRESS_AFTER: Self = Self(FEATURES);
    pub const COUNT: usize = FEATURES + 1 + 2 * MAX_OPPONENTS;

    pub const fn of(feature: Feature) -> Self {
        Self(feature as usize)
    }

    /// Pieces captured from the `nth` opponent.
    pub const fn victims(nth: usize) -> Self {
        Self(FEATURES + 1 + nth)
    }

    /// Their position, plus 1.
    pub const fn victims_progress(nth: usize) -> Self {
        Self(FEATURES + 1 + MAX_OPPONENTS + nth)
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
pub struct Scoring {
    pub terms: Vec<Term>,
    pub width: Width,
    /// A bit for each column that the terms use.
    needed: u64,
}

const _: () = assert!(Column::COUNT <= 64);

impl Scoring {
    pub fn new(weights: &Weights, rules: &Rules, players: usize) -> Self {
        let mut useful = weights.thousandths().to_vec();
        useful.retain(|&(feature, _)| feature.can_apply(rules, players));
        let unit = useful.iter().fold(0, |unit, term| gcd(unit, term.1.abs()));
        let mut terms = Vec::new();
        let mut lowest = 0;
        let mut highest = 0;
        for (feature, weight) in useful {
            let weight = weight / unit;
            let extreme = i64::from(weight) * feature.largest(rules, players);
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
