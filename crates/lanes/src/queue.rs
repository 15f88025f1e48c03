//! What the kernel is given to play.

use ludolab_core::Result;
use ludolab_core::choice::Decision;
use ludolab_core::family::AnyPosition;
use ludolab_core::game::{MAX_PLAYERS, Rules};
use ludolab_core::play::Outcome;

use crate::scoring::Scoring;
use crate::view::Shape;

/// Takes each game as it ends.
pub type Sink<'a> = dyn FnMut(&Outcome) -> Result<()> + 'a;

/// Puts decisions to a player who is not on the lanes, and writes the piece that moves in each.
pub type Ask<'a> = dyn FnMut(usize, &mut dyn Iterator<Item = Decision<'_>>, &mut [u8]) -> Result<()> + 'a;

/// Who chooses a seat's moves.
#[derive(Clone, Copy)]
pub enum Seat<'a> {
    Scored(&'a Scoring),
    /// The player with this index.
    Asked(usize),
}

/// How a game begins.
pub struct Start<'a> {
    /// It says who throws first, whatever the position does.
    pub opening: Outcome,
    pub position: &'a AnyPosition,
    pub game_seed: u64,
}

/// Games that all have the same strategy in each seat.
pub struct Queue<'a, 'b> {
    pub rules: &'a Rules,
    pub shape: Shape,
    pub throw_limit: u32,
    pub seats: [Seat<'a>; MAX_PLAYERS],

    pub starts: &'a mut dyn Iterator<Item = Start<'b>>,
    pub ask: &'a mut Ask<'a>,
    pub sink: &'a mut Sink<'a>,
}
