//! How large each feature can be.

use super::feature::Feature;
use crate::game::{MAX_PLAYERS, NumberSet, Options, OwnSquare, Relative, Rules};

/// Bounds on a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Range {
    /// The least.
    pub low: i64,
    /// The most.
    pub high: i64,
    /// The largest magnitude of the value, or of any on the way to it.
    pub peak: i64,
}

impl Range {
    /// Of a value that is not worked out from others.
    pub fn new(low: i64, high: i64) -> Self {
        Self { low, high, peak: low.saturating_abs().max(high.saturating_abs()) }
    }
}

/// Rules under which every feature is at its largest.
const WIDEST: Options = {
    let mut options = Options::CLASSIC;
    options.track = 68;
    options.own_square = OwnSquare::Stack;
    options.safe_start = true;
    options.stars = NumberSet::of(&[1]);
    options.teams = true;
    options
};

impl Feature {
    /// Whether it is ever other than 0 under these rules.
    pub fn can_apply(self, rules: &Rules, players: usize) -> bool {
        self.range(rules, players).peak > 0
    }

    /// Bounds that hold under any rules of Ludo, or of the relative whose feature it is.
    pub(crate) fn widest_range(self) -> Range {
        self.up_to(self.largest(&WIDEST, MAX_PLAYERS).max(self.largest_of_relatives_own()))
    }

    /// Bounds that hold under these rules.
    #[doc(hidden)]
    pub fn range(self, rules: &Rules, players: usize) -> Range {
        self.up_to(match rules.relative() {
            _ if !rules.features().contains(&self) => 0,
            Some(relative) => self.largest_in(relative),
            None => self.largest(rules.options(), players),
        })
    }

    fn largest_of_relatives_own(self) -> i64 {
        match self {
            Self::Waits | Self::Swaps | Self::Splits => 1,
            Self::Slides => 2,
            Self::OwnBumped => 3,
            _ => 0,
        }
    }

    fn largest_in(self, relative: Relative) -> i64 {
        const OPPOSING: i64 = 12;
        let course = i64::from(relative.course().board.end) + 1;
        // A split moves two pieces, and a slide can cost three.
        let (moved, lost) = if relative == Relative::Sorry { (2, 4) } else { (1, 1) };
        match self {
            Self::Captures => OPPOSING,
            Self::CapturedProgress => OPPOSING * course,
            Self::ThreatsBefore | Self::ThreatsAfter | Self::TargetsBefore | Self::TargetsAfter => {
                moved * OPPOSING
            }
            Self::RiskBefore | Self::RiskAfter => moved * OPPOSING * course,
            Self::Progress => course,
            Self::Gain => lost * course,
            Self::Die => 25,
            Self::InYard | Self::OnTrack | Self::Finished | Self::Rank | Self::VictimRank => 4,
            Self::Lead => 8 * course,
            _ => self.largest_of_relatives_own().max(moved),
        }
    }

    fn up_to(self, largest: i64) -> Range {
        Range::new(if matches!(self, Self::Gain | Self::Lead) { -largest } else { 0 }, largest)
    }

    fn largest(self, options: &Options, players: usize) -> i64 {
        let board = options.board();
        let stacks = options.own_square == OwnSquare::Stack;
        let pieces = i64::from(options.pieces);
        let others = if options.teams { MAX_PLAYERS } else { players } as i64 - 1;
        let on_one_square = if stacks { pieces } else { 1 }
            * if options.has_protection() || options.teams { others } else { 1 };
        let on_six_squares = (6 * on_one_square).min(pieces * others);
        let track = i64::from(board.track);
        let course = i64::from(board.end) + 1;
        match self {
            Self::Captures => on_one_square,
            Self::CapturedProgress => on_one_square * track,
            Self::Progress | Self::Gain => course,
            Self::ThreatsBefore | Self::ThreatsAfter | Self::TargetsBefore | Self::TargetsAfter => {
                on_six_squares
            }
            Self::RiskBefore | Self::RiskAfter => on_six_squares * track,
            Self::Passes | Self::PassesOnSix => pieces * others,
            Self::SafeBefore | Self::SafeAfter => options.has_protection().into(),
            Self::FormsPair | Self::BreaksPair => stacks.into(),
            Self::Enters
            | Self::EntersWhenAlone
            | Self::ReachesHome
            | Self::MovesInHome
            | Self::Finishes
            | Self::EnemyStartBefore
            | Self::EnemyStartAfter
            | Self::ClearsStart => 1,
            Self::Die => 6,
            Self::InYard | Self::OnTrack | Self::Finished => pieces,
            Self::Lead => pieces * course * i64::from(options.side_size()),
            Self::Rank | Self::VictimRank => others + 1,
            Self::GapAfter => track,
            Self::Star => (!options.stars.is_empty()).into(),
            Self::HitChanceBefore | Self::HitChanceAfter => 100,
            Self::Waits | Self::Slides | Self::OwnBumped | Self::Swaps | Self::Splits => 0,
        }
    }
}
