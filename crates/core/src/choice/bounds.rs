//! How large each feature can be.

use super::feature::Feature;
use crate::game::{OwnSquare, Rules};

impl Feature {
    /// Whether it is ever other than 0 under these rules.
    pub fn can_apply(self, rules: &Rules, players: usize) -> bool {
        self.largest(rules, players) > 0
    }

    /// A bound on its magnitude under these rules; 0 if it never applies.
    #[doc(hidden)]
    pub fn largest(self, rules: &Rules, players: usize) -> i64 {
        let options = rules.options();
        let board = rules.board();
        let stacks = options.own_square == OwnSquare::Stack;
        let pieces = i64::from(options.pieces);
        let opponents = players as i64 - 1;
        let on_one_square =
            if stacks { pieces } else { 1 } * if options.has_protection() { opponents } else { 1 };
        let on_six_squares = (6 * on_one_square).min(pieces * opponents);
        let track = i64::from(board.last_track) + 1;
        let course = i64::from(board.end) + 1;
        match self {
            Self::Captures => on_one_square,
            Self::CapturedProgress => on_one_square * track,
            Self::Progress | Self::Gain => course,
            Self::ThreatsBefore | Self::ThreatsAfter | Self::TargetsBefore | Self::TargetsAfter => {
                on_six_squares
            }
            Self::RiskBefore | Self::RiskAfter => on_six_squares * track,
            Self::Passes | Self::PassesOnSix => pieces * opponents,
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
        }
    }
}
