//! One game of a contest, stepped by the caller.

use ludolab_core::Result;
use ludolab_core::choice::Decision;
use ludolab_core::game::{Move, Played, Position};
use ludolab_core::play::{AnyGame, Outcome, Playthrough};

use super::contest::Contest;

/// A game of Ludo under way, with the die cast for the mover. Each method must be given the contest that began it.
///
/// ```
/// use ludolab::engine::{Contest, Playout};
/// use ludolab::{Player, Rules, Setup, Stop};
///
/// let players = Player::load_all(&["random", "chaser"])?;
/// let contest = Contest::between(&Setup::new(Rules::default(), 1), &players, &Stop::default())?;
/// let mut game = Playout::new(&contest, 0);
/// while game.play_until_choice(&contest, |player| player == 0)? {
///     game.play(&contest, Some(game.moves()[0]));
/// }
/// assert!(game.outcome(&contest).winner().is_some());
/// # Ok::<(), ludolab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playout(Playthrough);

impl Playout {
    /// Begins one of a contest's numbered games.
    ///
    /// # Panics
    /// If the game is not Ludo. [`Contest::begin`] is for any game.
    pub fn new(contest: &Contest, game: u64) -> Self {
        Self::of(contest.begin(game))
    }

    fn of(game: AnyGame) -> Self {
        let AnyGame::Ludo(playthrough) = game else { panic!("a `Playout` is of Ludo; use `Contest::begin`") };
        Self(playthrough)
    }

    /// Like [`new`](Self::new), but from `position`, and with `die` as the first throw if it is given.
    pub fn from_position(contest: &Contest, game: u64, position: Position, die: Option<u8>) -> Result<Self> {
        contest.setup().rules.require_ludo("a `Playout` is")?;
        contest.begin_at(game, position.into(), die).map(Self::of)
    }

    /// Where the pieces are, and whose throw it is.
    pub fn position(&self) -> &Position {
        self.0.position()
    }

    /// The throw that is to be played.
    pub fn die(&self) -> u8 {
        self.0.die()
    }

    /// Its legal moves; none once the game is over.
    pub fn moves(&self) -> &[Move] {
        self.0.moves()
    }

    /// The index of the player whose throw it is.
    pub fn player(&self) -> usize {
        self.0.player()
    }

    /// Whether the game is decided, or has reached the limit on throws.
    pub fn is_over(&self, _contest: &Contest) -> bool {
        self.0.is_over()
    }

    /// The throw as a strategy is asked about it. `None` if no move is legal.
    pub fn decision<'a>(&self, contest: &'a Contest) -> Option<Decision<'a>> {
        self.0.decision(&contest.setup().rules)
    }

    /// Plays one of [`moves`](Self::moves), or `None` if there are none, and casts the die again.
    pub fn play(&mut self, contest: &Contest, chosen: Option<Move>) -> Played {
        self.0.play(&contest.setup().rules, chosen)
    }

    /// Lets the strategies play until a player who `is_asked` has a choice. False if the game ends first.
    pub fn play_until_choice(&mut self, contest: &Contest, is_asked: impl Fn(usize) -> bool) -> Result<bool> {
        self.0.play_until_choice(&contest.setup().rules, &contest.policies, &contest.stop, is_asked)
    }

    /// How the game has gone. Nobody has a place until it is decided.
    pub fn outcome(&self, _contest: &Contest) -> Outcome {
        self.0.outcome()
    }
}
