//! How large each feature can be.

use crate::choice::Feature;
use crate::game::{Board, NumberSet, Options, OwnSquare, USUAL_ARMS};

/// Rules of four arms and one die under which every feature is at its largest.
const WIDEST: Options = {
    let mut options = Options::CLASSIC;
    options.track = 68;
    options.own_square = OwnSquare::Stack;
    options.safe_start = true;
    options.stars = NumberSet::of(&[1]);
    options.teams = true;
    options
};

pub fn largest_on_four_arms(feature: Feature) -> i64 {
    largest(feature, &WIDEST, WIDEST.board(), USUAL_ARMS)
}

pub fn largest(feature: Feature, options: &Options, board: Board, players: usize) -> i64 {
    let stacks = options.own_square == OwnSquare::Stack;
    let pieces = i64::from(options.pieces);
    let others = if options.teams { USUAL_ARMS } else { players } as i64 - 1;
    let on_one_square =
        if stacks { pieces } else { 1 } * if options.has_protection() || options.teams { others } else { 1 };
    let within_reach = (6 * i64::from(options.dice) * on_one_square).min(pieces * others);
    let track = i64::from(board.track);
    let course = i64::from(board.end) + 1;
    match feature {
        Feature::Captures => on_one_square,
        Feature::CapturedProgress => on_one_square * track,
        Feature::Progress | Feature::Gain => course,
        Feature::ThreatsBefore | Feature::ThreatsAfter | Feature::TargetsBefore | Feature::TargetsAfter => {
            within_reach
        }
        Feature::RiskBefore | Feature::RiskAfter => within_reach * track,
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
        Feature::Star => (!options.stars.is_empty() || !options.jumps.is_empty()).into(),
        Feature::HitChanceBefore | Feature::HitChanceAfter => 100,
        Feature::Waits | Feature::Slides | Feature::OwnBumped | Feature::Swaps | Feature::Splits => 0,
    }
}
