//! A rule set that is known to be playable.

use std::any::Any;
use std::sync::Arc;

use super::goal::Goal;
use super::ludo::LUDO;
use super::shelter::Shelter;
use super::squares::members;
use super::{
    Board, Effects, Form, GAMES, Game, Kind, Ludo, MAX_PIECES, Move, Moves, Naming, Options, Position,
    Preset, RulesError,
};
use crate::{Result, refuse};

/// A checked rule set of any game, which knows the legal moves and how to play them.
///
/// ```
/// use ludolab_core::game::Rules;
///
/// let rules = Rules::preset("madn")?.with_settings(&["pieces=2"])?;
/// assert_eq!(rules.board().end, 41);
/// assert!(rules.with_settings(&["stars=[4]"]).is_err());
/// # Ok::<(), ludolab_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    pub(super) kind: &'static Kind,
    pub(super) options: Options,
    pub(super) goal: Goal,
    pub(crate) shelter: Shelter,
    board: Board,
    pub(super) form: Form,
    game: Arc<dyn Game>,
}

impl Rules {
    /// Rules of Ludo. It checks that the options are in range and fit together.
    pub fn new(options: Options) -> Result<Self> {
        Self::of(&LUDO, options)
    }

    /// Rules of any game.
    #[doc(hidden)]
    pub fn of(kind: &'static Kind, options: Options) -> Result<Self> {
        (kind.make)(options).map(|game| Self::ready(kind, options, game))
    }

    fn ready(kind: &'static Kind, options: Options, game: Arc<dyn Game>) -> Self {
        let board = game.board();
        Self {
            kind,
            options,
            goal: Goal::new(&options, board),
            shelter: Shelter::new(&options, board),
            board,
            form: game.form(),
            game,
        }
    }

    /// The presets of every game.
    pub fn presets() -> impl Iterator<Item = &'static Preset> {
        GAMES.iter().flat_map(|kind| kind.presets)
    }

    /// The facts about its game that no key changes.
    #[doc(hidden)]
    #[inline]
    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    /// How it is thrown and written.
    #[doc(hidden)]
    #[inline]
    pub fn form(&self) -> &Form {
        &self.form
    }

    #[doc(hidden)]
    #[inline]
    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// Its game, if that is a `G`. This is only for code that has a twin of one game's rules.
    #[doc(hidden)]
    #[inline]
    pub fn game_as<G: Game>(&self) -> Option<&G> {
        (self.game() as &dyn Any).downcast_ref()
    }

    /// Its game, if that is the Ludo that the solver and the first two editions of networks know. Otherwise it refuses `what`.
    #[doc(hidden)]
    pub fn require_ludo(&self, what: &str) -> Result<&Ludo> {
        match (self.game_as(), self.keys_of_version_3().first()) {
            (None, _) if self.kind.name == LUDO.name => {
                refuse!("{what} only for Ludo in which a throw is one move; set dice=1 and bank_sixes=false")
            }
            (None, _) => {
                refuse!("{what} only for Ludo, whose throws and moves are not those of {}", self.kind.name)
            }
            (Some(_), Some(key)) => refuse!(
                "{what} only for Ludo on the usual board, where players sit evenly and pieces go round once; leave out `{key}`"
            ),
            (Some(ludo), None) => Ok(ludo),
        }
    }

    /// The keys of this rule set. Those that its game does not have mean nothing.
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

    /// How its moves are named.
    #[inline]
    pub fn naming(&self) -> Naming {
        self.form.naming
    }

    /// Whether a throw gives a [`Hand`](super::Hand) of values, which are played one at a time.
    #[inline]
    pub fn has_hand(&self) -> bool {
        matches!(self.naming(), Naming::ByValue { .. })
    }

    /// The pieces that a seat has captured, where `capture_bonus` counts them. With `capture_before_home` it is 1 once the
    /// seat's side has captured. Under other rules a position does not remember.
    pub fn captures_kept(&self, position: &Position, seat: usize) -> Option<u16> {
        self.options.keeps_captures().then(|| position.captures(seat))
    }

    /// The same for every seat.
    pub fn all_captures_kept(&self, position: &Position) -> Option<Vec<u16>> {
        (0..position.players()).map(|seat| self.captures_kept(position, seat)).collect()
    }

    /// Every [action](Move::action) is below this.
    pub fn actions(&self) -> usize {
        match self.naming() {
            Naming::BySquare => self.pieces(),
            Naming::ByNumber { most_moves, .. } => most_moves,
            Naming::ByValue { most_values } => most_values * self.pieces(),
        }
    }

    /// A move's place in the list, if that is how moves are named.
    pub fn number_of(&self, legal: Move) -> Option<u8> {
        (self.naming() != Naming::BySquare).then_some(legal.action)
    }

    /// The position before the first throw, which `first` makes. With teams it has four [`seats`](Self::seats).
    ///
    /// # Panics
    /// Unless the players are from 2 to the arms of the board, and `first` is one of their seats.
    #[inline]
    pub fn start(&self, players: usize, first: usize) -> Position {
        assert!(players <= self.board.arms.into(), "{players} players on {} arms", self.board.arms);
        let mut position = Position::empty(&self.options, self.seats(players), first);
        self.game.arrange(&mut position);
        position
    }

    /// The mover's legal moves for a throw or card; none if no such throw can come. With a hand it is [`HELD`](super::HELD).
    #[inline]
    pub fn legal_moves(&self, position: &Position, die: u8) -> Moves {
        let mut moves = Moves::NONE;
        if self.throws_in(position).contains(&die) {
            self.game.find_moves(position, die, &mut moves);
        }
        moves
    }

    /// Plays a throw or card, and passes the turn on unless it earns another.
    ///
    /// `chosen` must be one of [`legal_moves`](Self::legal_moves) for this position and throw, or `None` if there are
    /// none. That is not checked here. Players who have finished are skipped, unless they throw for a partner.
    #[inline]
    pub fn play(&self, position: &mut Position, die: u8, chosen: Option<Move>) -> Effects {
        self.game.play(position, die, chosen)
    }

    /// The seat and the index of each opposing piece that a legal move sends to its yard.
    pub fn victims(&self, position: &Position, chosen: Move) -> impl Iterator<Item = (usize, usize)> + use<> {
        let owner = position.owner();
        let pieces = members(self.game.sent_back(position, chosen));
        pieces.map(|index| (index / MAX_PIECES, index % MAX_PIECES)).filter(move |&(seat, _)| seat != owner)
    }

    /// How many opposing pieces a legal move sends to their yards.
    pub fn captures(&self, position: &Position, chosen: Move) -> usize {
        self.victims(position, chosen).count()
    }

    /// The whole game in plain sentences, one rule each.
    pub fn describe(&self) -> Vec<String> {
        self.game.describe()
    }
}

impl TryFrom<Options> for Rules {
    type Error = RulesError;

    /// [`Rules::new`], with the cause of a failure as a value.
    fn try_from(options: Options) -> Result<Self, RulesError> {
        Ludo::new(options).map(|ludo| Self::ready(&LUDO, options, ludo.into_game()))
    }
}

impl Default for Rules {
    /// Classic Ludo.
    fn default() -> Self {
        Self::ready(&LUDO, Options::CLASSIC, Arc::new(Ludo::tabulate(Options::CLASSIC)))
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.kind.name == other.kind.name && self.options == other.options
    }
}

impl Eq for Rules {}

impl std::fmt::Debug for Rules {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Rules({self})")
    }
}
