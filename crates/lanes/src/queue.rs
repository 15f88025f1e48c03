//! What the kernel is given to play.

use ludolab_core::Result;
use ludolab_core::game::{Decision, Position, Rules, USUAL_ARMS as MAX_PLAYERS};
use ludolab_core::play::Outcome;

use crate::scoring::Scoring;
use crate::view::Shape;

/// Takes each game as it ends.
pub type Sink<'a> = dyn FnMut(&Outcome) -> Result<()> + 'a;

/// Puts decisions to a player who is not on the lanes, and writes the piece that moves in each.
pub type Ask<'a> = dyn FnMut(usize, &mut dyn Iterator<Item = Decision<'_>>, &mut [u8]) -> Result<()> + 'a;

/// How a game begins.
pub struct Start<'a> {
    /// It says who throws first, whatever the position does.
    pub opening: Outcome,
    pub position: &'a Position,
    pub game_seed: u64,
    /// For each seat, the index of its strategy.
    pub strategies: [u8; MAX_PLAYERS],
}

/// Games of one table. They go fastest if each seat has only one strategy.
pub struct Queue<'a, 'b> {
    pub rules: &'a Rules,
    pub shape: Shape,
    pub throw_limit: u32,
    /// `None` for one that is asked.
    pub strategies: &'a [Option<Scoring>],
    /// For each seat, a bit for each strategy that some game has there.
    pub seated: [u8; MAX_PLAYERS],

    pub starts: &'a mut dyn Iterator<Item = Start<'b>>,
    pub ask: &'a mut Ask<'a>,
    pub sink: &'a mut Sink<'a>,
}
