//! A rule set that is known to be playable.

use super::sight::Shifts;
use super::strides::{self, Strides};
use super::{Board, Home, MAX_PLAYERS, Options, Overshoot, OwnSquare, Pair, Square};
use crate::error::{Result, refuse};

/// More than the last position on the largest board.
const COURSE: usize = 80;

/// A checked rule set, which knows the legal moves and how to play them.
///
/// ```
/// use ludolab::game::Rules;
///
/// let rules = Rules::load("madn", &["pieces=2"])?;
/// assert_eq!(rules.board().end, 41);
/// assert!(Rules::load("madn", &["stars=[4]"]).is_err());
/// # Ok::<(), ludolab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Rules {
    pub(super) options: Options,
    pub(super) board: Board,
    pub(super) strides: Box<[[Strides; 2]; 6]>,
    /// Whether other pieces can do more to a move than stand where it ends.
    pub(super) has_refinements: bool,
    safe: [bool; COURSE],
    pub(super) shifts: [[Shifts; MAX_PLAYERS]; MAX_PLAYERS],
}

impl Rules {
    /// Checks that the options are in range and fit together.
    pub fn new(options: Options) -> Result<Self> {
        check_ranges(&options)?;
        check_mix(&options)?;
        Ok(Self::tabulate(options))
    }

    fn tabulate(options: Options) -> Self {
        let board = options.board();
        let is_safe = |square: Square| {
            board.on_track(square) && options.safe_squares.contains((square % board.arm()) as u8)
                || options.safe_start && square == 0
        };
        Self {
            options,
            board,
            strides: strides::tabulate(&options),
            has_refinements: options.own_square == OwnSquare::Shunt
                || options.pair == Pair::Block
                || !options.jump_in_home
                || options.can_repel()
                || options.must_enter
                || options.must_capture,
            safe: std::array::from_fn(|square| is_safe(square as Square)),
            shifts: Shifts::tabulate(board),
        }
    }

    /// The keys of this rule set.
    #[inline]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The landmarks of its board.
    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    /// Pieces per player.
    #[inline]
    pub fn pieces(&self) -> usize {
        self.options.pieces.into()
    }

    /// Whether a player's own track position is safe for that player.
    #[inline]
    pub fn is_safe(&self, square: Square) -> bool {
        self.safe.get(square as usize) == Some(&true)
    }

    /// Whether `count` pieces of one colour on their track position `square` cannot be captured.
    #[inline]
    pub(crate) fn protects(&self, square: Square, count: usize) -> bool {
        self.is_safe(square) || (count >= 2 && self.options.pair != Pair::Captured)
    }
}

impl Default for Rules {
    /// Classic Ludo.
    fn default() -> Self {
        Self::tabulate(Options::CLASSIC)
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Rules({self})")
    }
}

fn check_ranges(options: &Options) -> Result<()> {
    let Options { track, pieces, tries, .. } = *options;
    if !(28..=68).contains(&track) || track % 4 != 0 {
        refuse!("`track` must be a multiple of 4 from 28 to 68, not {track}");
    }
    if !(1..=4).contains(&pieces) {
        refuse!("`pieces` must be from 1 to 4, not {pieces}");
    }
    if !(1..=10).contains(&tries) {
        refuse!("`tries` must be from 1 to 10, not {tries}");
    }
    if options.enter_on.is_empty() {
        refuse!("`enter_on` is empty, so no piece could ever enter; list a throw, as in enter_on=[6]");
    }
    let last_offset = track / 4 - 1;
    for (key, numbers, range) in [
        ("enter_on", options.enter_on, 1..=6),
        ("safe_squares", options.safe_squares, 0..=last_offset),
        ("stars", options.stars, 1..=last_offset),
    ] {
        if let Some(stray) = numbers.iter().find(|number| !range.contains(number)) {
            refuse!(
                "`{key}` holds {stray}, but with track={track} its numbers must be from {} to {}",
                range.start(),
                range.end()
            );
        }
    }
    Ok(())
}

fn check_mix(options: &Options) -> Result<()> {
    let has_stars = !options.stars.is_empty();
    if options.home == Home::Slots && has_stars {
        refuse!("`stars` need a centre for the last star to jump to; set home=\"centre\" or stars=[]");
    }
    if options.home == Home::Slots && options.overshoot == Overshoot::Bounce {
        refuse!(
            "overshoot=\"bounce\" needs a centre to bounce from; set home=\"centre\" or overshoot=\"forbid\""
        );
    }
    if has_stars && options.pair == Pair::Block {
        refuse!(
            "`stars` would jump over a block, which nothing may pass; set stars=[] or choose another `pair`"
        );
    }
    if options.pair != Pair::Captured && options.own_square != OwnSquare::Stack {
        refuse!(
            "`pair` has no meaning unless pieces can stack; set own_square=\"stack\" or pair=\"captured\""
        );
    }
    Ok(())
}
