//! What is the same in every lane: the rules, the board and the size of the table.

use std::array::from_fn;
use std::ops::Deref;

use ludolab_core::game::{Board, MAX_PLAYERS, MAX_TRACK, Options, OwnSquare, Square, USUAL_ARMS};
use ludolab_core::play::Finish;

/// The most opponents in the loops for the usual board.
pub const USUAL: usize = USUAL_ARMS - 1;

/// The most in the loop that plays any board, and has the rules that the others [leave out](Facts::is_usual).
pub const WIDE: usize = MAX_PLAYERS - 1;

/// A byte for each square of the longest arm.
pub type ByOffset = [i8; 17];

/// Where they are a constant, the compiler drops unused rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Facts {
    pub options: Options,
    pub board: Board,
    pub players: usize,
    pub finish: Finish,
    pub has_lone_victims: bool,
    /// 1 for each safe square.
    pub safe_squares: ByOffset,
    /// How far each star jumps.
    pub star_jumps: ByOffset,
    /// How far each ladder or snake goes, for sixteen positions at a time.
    pub jumps: Option<[[i8; 16]; MAX_TRACK.div_ceil(16)]>,
    /// For each seat, its opponents' start squares as it counts them.
    pub starts: [[Square; WIDE]; MAX_PLAYERS],
}

/// Whether a square holds at most one piece, landing on it always captures, and no more need be known of that.
pub fn has_lone_victims(options: &Options) -> bool {
    options.own_square != OwnSquare::Stack
        && !(options.has_protection() || options.teams)
        && !(options.capture_finishes || options.capture_before_home)
}

const fn starts(board: Board, players: usize) -> [[Square; WIDE]; MAX_PLAYERS] {
    let mut starts = [[0; WIDE]; MAX_PLAYERS];
    let mut entry = 0;
    while entry < players * WIDE {
        let (seat, nth) = (entry / WIDE, entry % WIDE);
        starts[seat][nth] = board.shift(players, (seat + 1 + nth) % players, seat);
        entry += 1;
    }
    starts
}

impl Facts {
    pub const CLASSIC_FOUR: Self = Self {
        options: Options::CLASSIC,
        board: Options::CLASSIC.board(),
        players: 4,
        finish: Finish::Winner,
        has_lone_victims: true,
        safe_squares: [0; _],
        star_jumps: [0; _],
        jumps: None,
        starts: starts(Options::CLASSIC.board(), 4),
    };

    pub fn new(options: Options, players: usize, finish: Finish) -> Self {
        let board = options.board();
        let star = |offset| if options.stars.contains(offset) { options.star_jump(offset) } else { 0 };
        // Only entering counts out to 0, and that never jumps.
        let jump = |from| options.jumps.from(from).filter(|_| from > 0).map_or(0, |to| to - from);
        let jumps = || from_fn(|block| from_fn(|index| jump((16 * block + index) as Square)));
        Self {
            options,
            board,
            players,
            finish,
            has_lone_victims: has_lone_victims(&options),
            safe_squares: from_fn(|offset| options.safe_squares.contains(offset as u8).into()),
            star_jumps: from_fn(|offset| star(offset as u8)),
            jumps: (!options.jumps.is_empty()).then(jumps),
            starts: starts(board, players),
        }
    }

    /// Whether the loops for the [`USUAL`] board can play it.
    pub fn is_usual(&self) -> bool {
        let options = &self.options;
        usize::from(options.arms) == USUAL_ARMS
            && self.jumps.is_none()
            && !(options.adjacent || options.capture_finishes || options.keeps_captures())
    }
}

/// The facts, for a loop with room for so many opponents: [`USUAL`] or [`WIDE`].
#[derive(Clone, Copy)]
pub struct Shape<'a, const ROOM: usize>(pub &'a Facts);

impl<const ROOM: usize> Deref for Shape<'_, ROOM> {
    type Target = Facts;

    #[inline(always)]
    fn deref(&self) -> &Facts {
        self.0
    }
}

impl<const ROOM: usize> Shape<'_, ROOM> {
    /// The players, in a form whose bound the compiler knows.
    #[inline(always)]
    pub fn seats(self) -> usize {
        self.players.min(ROOM + 1)
    }

    /// A seat as an index that needs no check.
    #[inline(always)]
    pub fn index(self, seat: usize) -> usize {
        if ROOM == WIDE { seat.min(WIDE) } else { seat % USUAL_ARMS }
    }

    /// The seat of the `nth` opponent of `seat`, in throwing order.
    #[inline(always)]
    pub fn opponent(self, seat: usize, nth: usize) -> usize {
        let ahead = seat + 1 + nth;
        self.index(if ahead >= self.players { ahead - self.players } else { ahead })
    }

    /// Whether a partner sits where the `nth` opponent would.
    #[inline(always)]
    pub fn is_partner(self, nth: usize) -> bool {
        self.options.teams && nth == 1
    }
}

/// Runs `$body` for each opponent, where `ROOM` is that of the shape. Unrolled, so that what it indexes can stay in registers.
macro_rules! for_opponents {
    ($nth:ident in $shape:expr => $body:block) => {{
        {
            let $nth = 0;
            $body
        }
        if $shape.players > 2 && !$shape.is_partner(1) {
            let $nth = 1;
            $body
        }
        if $shape.players > 3 {
            let $nth = 2;
            $body
        }
        if ROOM == $crate::shape::WIDE && $shape.players > 4 {
            for $nth in 3..$shape.seats() - 1 {
                $body
            }
        }
    }};
}
pub(crate) use for_opponents;
