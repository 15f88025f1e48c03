//! A rule set that is known to be playable.

use super::sight::Shifts;
use super::strides::{self, Strides};
use super::validity::{self, RulesError};
use super::{Board, MAX_PLAYERS, Options, OwnSquare, Pair, Relative, Square};
use crate::{Result, refuse};

/// More than the last position on the largest board.
const COURSE: usize = 80;

/// A checked rule set, which knows Ludo's legal moves and how to play them.
///
/// It may instead be that of a [`Relative`]. Then the methods that take or give a [`Position`](super::Position)
/// do not apply, and the module [`family`](crate::family) has those that do.
///
/// ```
/// use ludolab_core::game::Rules;
///
/// let rules = Rules::preset("madn")?.with_settings(&["pieces=2"])?;
/// assert_eq!(rules.board().end, 41);
/// assert!(rules.with_settings(&["stars=[4]"]).is_err());
/// # Ok::<(), ludolab_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Rules {
    pub(super) options: Options,
    pub(super) relative: Option<Relative>,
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
        Ok(Self::try_from(options)?)
    }

    fn tabulate(options: Options) -> Self {
        let board = options.board();
        let is_safe = |square: Square| {
            board.on_track(square) && options.safe_squares.contains((square % board.arm()) as u8)
                || options.safe_start && square == 0
        };
        Self {
            options,
            relative: None,
            board,
            strides: strides::tabulate(&options),
            has_refinements: options.own_square == OwnSquare::Shunt
                || options.pair == Pair::Block
                || !options.jump_in_home
                || options.can_repel()
                || options.must_enter
                || options.must_capture,
            safe: std::array::from_fn(|square| is_safe(square as Square)),
            shifts: Shifts::tabulate(board, options.teams),
        }
    }

    /// The same `pieces` and `teams`, in another game.
    pub(super) fn of_relative(self, relative: Relative) -> Self {
        Self { relative: Some(relative), board: relative.course().board, ..self }
    }

    /// The game, if it is not Ludo.
    #[inline]
    pub fn relative(&self) -> Option<Relative> {
        self.relative
    }

    /// Refuses Pachisi and Sorry!, saying that `what` is only for Ludo.
    #[doc(hidden)]
    pub fn require_ludo(&self, what: &str) -> Result<()> {
        match self.relative {
            Some(relative) => {
                refuse!("{what} only for Ludo, whose throws and moves are not those of {}", relative.name())
            }
            None => Ok(()),
        }
    }

    /// The keys of this rule set. A relative has only `pieces` and `teams` of them.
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

impl TryFrom<Options> for Rules {
    type Error = RulesError;

    fn try_from(options: Options) -> Result<Self, RulesError> {
        validity::check(&options).map(|()| Self::tabulate(options))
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
