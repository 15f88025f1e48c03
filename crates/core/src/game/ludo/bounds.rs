//! How large each feature can be.

use crate::choice::Feature;
use crate::game::{MAX_PLAYERS, NumberSet, Options, OwnSquare};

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

pub fn largest_under_any_rules(feature: Feature) -> i64 {
    largest(feature, &WIDEST, MAX_PLAYERS)
}

pub fn largest(feature: Feature, options: &Options, players: usize) -> i64 {
    let board = options.board();
    let stacks = options.own_square == OwnSquare::Stack;
    let pieces = i64::from(options.pieces);
    let others = if options.teams { MAX_PLAYERS } else { players } as i64 - 1;
    let on_one_square =
        if stacks { pieces } else { 1 } * if options.has_protection() || options.teams { others } else { 1 };
    let on_six_squares = (6 * on_one_square).min(pieces * others);
    let track = i64::from(board.track);
    let course = i64::from(board.end) + 1;
    match feature {
        Feature::Captures => on_one_square,
        Feature::CapturedProgress => on_one_square * track,
        Feature::Progress | Feature::Gain => course,
        Feature::ThreatsBefore | Feature::ThreatsAfter | Feature::TargetsBefore | Feature::TargetsAfter => {
            on_six_squares
        }
        Feature::RiskBefore | Feature::RiskAfter => on_six_squares * track,
        Feature::Passes | Feature::PassesOnSix => pieces * others,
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
        Feature::Die => 6,
        Feature::InYard | Feature::OnTrack | Feature::Finished => pieces,
        Feature::Lead => pieces * course * i64::from(options.side_size()),
        Feature::Rank | Feature::VictimRank => others + 1,
        Feature::GapAfter => track,
        Feature::Star => (!options.stars.is_empty()).into(),
        Feature::HitChanceBefore | Feature::HitChanceAfter => 100,
        Feature::Waits | Feature::Slides | Feature::OwnBumped | Feature::Swaps | Feature::Splits => 0,
    }
}
