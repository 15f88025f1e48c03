//! Telling early that games may never end. It changes how they are played and sampled, and never a result.

use ludolab_core::Result;
use ludolab_core::play::{Schedule, Setup};

/// About a hundred times the usual length.
pub const LONG_GAME: u32 = 50_000;

const PILOT_GAMES: u64 = 2;

/// Enough to show every stage of a game.
const SAMPLED_THROWS: u32 = 2000;

/// Whether one of the first few games is a [`LONG_GAME`] when it is played at random.
pub fn seems_endless(schedule: &Schedule) -> bool {
    let Setup { rules, throw_limit, .. } = schedule.setup();
    let is_long = |number| {
        let mut game = schedule.begin(number);
        while !game.is_over() && game.outcome().throws <= LONG_GAME {
            let moves = game.moves();
            let tie_break = game.decision(rules).map_or(0, |decision| decision.tie_break() as usize);
            game.play(rules, tie_break.checked_rem(moves.len()).map(|index| moves[index]));
        }
        !game.is_over()
    };
    *throw_limit > LONG_GAME && (0..PILOT_GAMES).any(is_long)
}

/// The same for work that may seat tables of several sizes. It asks about the largest.
pub fn may_never_end(setup: &Setup) -> bool {
    let players = setup.position.map_or(*setup.rules.table_sizes().end(), |position| position.players());
    Schedule::new(setup.clone(), players).is_ok_and(|schedule| seems_endless(&schedule))
}

/// The setup for games that are played for their throws, and not for their results. Endless ones are cut short.
pub fn for_sampling(mut setup: Setup, players: usize) -> Result<Setup> {
    if seems_endless(&Schedule::new(setup.clone(), players)?) {
        setup.throw_limit = SAMPLED_THROWS;
    }
    Ok(setup)
}
