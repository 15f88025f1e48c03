//! Which options make a playable game.

use std::ops::RangeInclusive;

use crate::game::{Home, Options, Overshoot, OwnSquare, Pair};

const MAX_TURNS: u16 = 10_000;
const MAX_FINISH_BONUS: u16 = 1_000;

/// Why options are not a rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant")]
pub enum RulesError {
    #[error("`track` must be a multiple of 4 from 28 to 68, not {0}")]
    Track(u8),
    #[error("`pieces` must be from 1 to 4, not {0}")]
    Pieces(u8),
    #[error("`tries` must be from 1 to 10, not {0}")]
    Tries(u8),
    #[error("`enter_on` is empty, so no piece could ever enter; list a throw, as in enter_on=[6]")]
    NoEnteringThrow,
    #[error(
        "`{key}` holds {number}, but with track={track} its numbers must be from {} to {}",
        allowed.start(),
        allowed.end()
    )]
    StrayNumber { key: &'static str, number: u8, track: u8, allowed: RangeInclusive<u8> },
    #[error("`stars` need a centre for the last star to jump to; set home=\"centre\" or stars=[]")]
    StarsWithoutCentre,
    #[error(
        "overshoot=\"bounce\" needs a centre to bounce from; set home=\"centre\" or overshoot=\"forbid\""
    )]
    BounceWithoutCentre,
    #[error("`stars` would jump over a block, which nothing may pass; set stars=[] or choose another `pair`")]
    StarsWithBlocks,
    #[error("`pair` has no meaning unless pieces can stack; set own_square=\"stack\" or pair=\"captured\"")]
    PairWithoutStacking,
    #[error("start_out={out} is more than pieces={pieces}; set start_out={pieces} or fewer")]
    TooManyOut { out: u8, pieces: u8 },
    #[error("start_out={0} puts pieces on one square; set own_square=\"stack\" or start_out=1")]
    OutWithoutStacking(u8),
    #[error(
        "win_with={wanted} is more than the {pieces} that there are to finish; lower it, or set 0 for all"
    )]
    TooManyToWin { wanted: u8, pieces: u8 },
    #[error("`block_owner` has no meaning without blocks; set pair=\"block\" or block_owner=false")]
    BlockOwnerWithoutBlocks,
    #[error("`turns` must be from 0 to {MAX_TURNS}, not {0}")]
    Turns(u16),
    #[error("`finish_bonus` must be from 0 to {MAX_FINISH_BONUS}, not {0}")]
    FinishBonus(u16),
    #[error("`finish_bonus` has no meaning unless points are counted; set `turns`, or finish_bonus=0")]
    BonusWithoutTurns,
}

crate::input_errors!(RulesError);

pub fn check(options: &Options) -> Result<(), RulesError> {
    check_ranges(options)?;
    check_mix(options)?;
    check_goal(options)
}

fn check_ranges(options: &Options) -> Result<(), RulesError> {
    let Options { track, pieces, tries, .. } = *options;
    if !(28..=68).contains(&track) || track % 4 != 0 {
        return Err(RulesError::Track(track));
    }
    if !(1..=4).contains(&pieces) {
        return Err(RulesError::Pieces(pieces));
    }
    if !(1..=10).contains(&tries) {
        return Err(RulesError::Tries(tries));
    }
    if options.enter_on.is_empty() {
        return Err(RulesError::NoEnteringThrow);
    }
    let last_offset = track / 4 - 1;
    for (key, numbers, allowed) in [
        ("enter_on", options.enter_on, 1..=6),
        ("safe_squares", options.safe_squares, 0..=last_offset),
        ("stars", options.stars, 1..=last_offset),
    ] {
        if let Some(number) = numbers.iter().find(|number| !allowed.contains(number)) {
            return Err(RulesError::StrayNumber { key, number, track, allowed });
        }
    }
    Ok(())
}

fn check_mix(options: &Options) -> Result<(), RulesError> {
    let has_stars = !options.stars.is_empty();
    if options.home == Home::Slots && has_stars {
        return Err(RulesError::StarsWithoutCentre);
    }
    if options.home == Home::Slots && options.overshoot == Overshoot::Bounce {
        return Err(RulesError::BounceWithoutCentre);
    }
    if has_stars && options.pair == Pair::Block {
        return Err(RulesError::StarsWithBlocks);
    }
    if options.pair != Pair::Captured && options.own_square != OwnSquare::Stack {
        return Err(RulesError::PairWithoutStacking);
    }
    if options.block_owner && options.pair != Pair::Block {
        return Err(RulesError::BlockOwnerWithoutBlocks);
    }
    let out = options.start_out;
    if out > options.pieces {
        return Err(RulesError::TooManyOut { out, pieces: options.pieces });
    }
    if out > 1 && options.own_square != OwnSquare::Stack {
        return Err(RulesError::OutWithoutStacking(out));
    }
    Ok(())
}

fn check_goal(options: &Options) -> Result<(), RulesError> {
    let pieces = options.pieces * options.side_size();
    if options.win_with > pieces {
        return Err(RulesError::TooManyToWin { wanted: options.win_with, pieces });
    }
    if options.turns > MAX_TURNS {
        return Err(RulesError::Turns(options.turns));
    }
    if options.finish_bonus > MAX_FINISH_BONUS {
        return Err(RulesError::FinishBonus(options.finish_bonus));
    }
    if options.finish_bonus > 0 && options.turns == 0 {
        return Err(RulesError::BonusWithoutTurns);
    }
    Ok(())
}
