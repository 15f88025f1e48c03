//! Which options make a playable game.

use std::ops::RangeInclusive;

use crate::game::{Home, MAX_PLAYERS, Options, Overshoot, OwnSquare, Pair, Square, USUAL_ARMS};

const MAX_TURNS: u16 = 10_000;
const MAX_BONUS: u16 = 1_000;

/// Why options are not a rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant")]
pub enum RulesError {
    #[error("`track` must be a multiple of {arms} from {} to {}, not {track}, since `arms` is {arms}", 7 * arms, 17 * arms)]
    Track { track: u8, arms: u8 },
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
    #[error("`finish_bonus` must be from 0 to {MAX_BONUS}, not {0}")]
    FinishBonus(u16),
    #[error("`finish_bonus` has no meaning unless points are counted; set `turns`, or finish_bonus=0")]
    BonusWithoutTurns,
    #[error("`arms` must be from {USUAL_ARMS} to {MAX_PLAYERS}, not {0}")]
    Arms(u8),
    #[error("`dice` must be 1 or 2, not {0}")]
    Dice(u8),
    #[error("`capture_bonus` must be from 0 to {MAX_BONUS}, not {0}")]
    CaptureBonus(u16),
    #[error("`jumps` has [{from}, {to}], but each must join two different ring positions from 0 to {last}")]
    Jump { from: Square, to: Square, last: Square },
    #[error("{key} needs {need}; set {fix}")]
    Needs { key: &'static str, need: &'static str, fix: &'static str },
    #[error("{one} cannot be played with {other}, since {reason}; leave one of them out")]
    Clash { one: &'static str, other: &'static str, reason: &'static str },
}

crate::input_errors!(RulesError);

pub fn check(options: &Options) -> Result<(), RulesError> {
    check_ranges(options)?;
    check_mix(options)?;
    check_goal(options)?;
    check_needs(options)?;
    check_clashes(options)
}

fn check_ranges(options: &Options) -> Result<(), RulesError> {
    let Options { track, arms, pieces, tries, dice, .. } = *options;
    if !(USUAL_ARMS..=MAX_PLAYERS).contains(&arms.into()) {
        return Err(RulesError::Arms(arms));
    }
    if !(7..=17).contains(&(track / arms)) || track % arms != 0 {
        return Err(RulesError::Track { track, arms });
    }
    if !(1..=2).contains(&dice) {
        return Err(RulesError::Dice(dice));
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
    let last_offset = track / arms - 1;
    for (key, numbers, allowed) in [
        ("enter_on", options.enter_on, 1..=6),
        ("safe_squares", options.safe_squares, 0..=last_offset),
        ("stars", options.stars, 1..=last_offset),
    ] {
        if let Some(number) = numbers.iter().find(|number| !allowed.contains(number)) {
            return Err(RulesError::StrayNumber { key, number, track, allowed });
        }
    }
    let last = options.board().last_track;
    match options.jumps.iter().find(|&(from, to)| from == to || from > last || !(0..=last).contains(&to)) {
        Some((from, to)) => Err(RulesError::Jump { from, to, last }),
        None => Ok(()),
    }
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
    if options.finish_bonus > MAX_BONUS {
        return Err(RulesError::FinishBonus(options.finish_bonus));
    }
    if options.capture_bonus > MAX_BONUS {
        return Err(RulesError::CaptureBonus(options.capture_bonus));
    }
    if options.finish_bonus > 0 && options.turns == 0 {
        return Err(RulesError::BonusWithoutTurns);
    }
    Ok(())
}

fn check_needs(options: &Options) -> Result<(), RulesError> {
    let banks = options.bank_sixes;
    #[rustfmt::skip]
    let needs = [
        (options.teams && usize::from(options.arms) != USUAL_ARMS, "`teams`", "four `arms`", "arms=4, or teams=false"),
        (options.capture_finishes && options.home != Home::Centre, "`capture_finishes`", "a centre", "home=\"centre\", or capture_finishes=false"),
        (options.capture_bonus > 0 && options.turns == 0, "`capture_bonus`", "points to be counted", "`turns`, or capture_bonus=0"),
        (options.use_both && options.dice != 2, "`use_both`", "two dice", "dice=2, or use_both=false"),
        (banks && options.dice != 1, "`bank_sixes`", "one die", "dice=1, or bank_sixes=false"),
        (banks && !options.again_on.six, "`bank_sixes`", "a six to earn another throw", "\"six\" in `again_on`, or bank_sixes=false"),
        (banks && !options.third_six_lost, "`bank_sixes`", "the third six to be lost", "third_six_lost=true, or bank_sixes=false"),
        (options.tries > 1 && options.has_hand(), "`tries` above 1", "each throw to be one move", "tries=1, or dice=1 and bank_sixes=false"),
    ];
    let unmet = needs.into_iter().find(|need| need.0);
    unmet.map_or(Ok(()), |(_, key, need, fix)| Err(RulesError::Needs { key, need, fix }))
}

fn check_clashes(options: &Options) -> Result<(), RulesError> {
    let (jumps, stars, laps) =
        (!options.jumps.is_empty(), !options.stars.is_empty(), options.capture_before_home);
    #[rustfmt::skip]
    let clashes = [
        (jumps && stars, "`jumps`", "`stars`", "a piece could have two ways to go on"),
        (jumps && options.pair == Pair::Block, "`jumps`", "pair=\"block\"", "a piece would jump over a block"),
        (laps && stars, "`capture_before_home`", "`stars`", "the last star leads home"),
        (laps && jumps, "`capture_before_home`", "`jumps`", "those are laid out for one lap"),
        (laps && options.own_square == OwnSquare::Shunt, "`capture_before_home`", "own_square=\"shunt\"", "a shunt may lead home"),
        (laps && options.turns > 0, "`capture_before_home`", "`turns`", "going round again would lose a piece's points"),
    ];
    let found = clashes.into_iter().find(|clash| clash.0);
    found.map_or(Ok(()), |(_, one, other, reason)| Err(RulesError::Clash { one, other, reason }))
}
