//! One game at a time, by the rules in [`crate::game`].

use super::{Contest, Finish, Outcome};
use crate::dice::{Dice, Throw};
use crate::error::{Result, refuse};
use crate::game::{Move, Moves, Played, Position};
use crate::strategy::{Brain, Decision, any_move};

/// One throw of a game, as a replay shows it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The position before the throw.
    pub before: &'a Position,
    /// The throw.
    pub die: u8,
    /// The legal moves.
    pub legal: &'a [Move],
    /// The move made, if any was legal.
    pub chosen: Option<Move>,
    /// What it did.
    pub played: Played,
    /// The position after it.
    pub after: &'a Position,
}

/// A game under way, with the die cast for the mover. Each method must be given the contest that began it.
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
pub struct Playout {
    position: Position,
    throw: Throw,
    moves: Moves,
    dice: Dice,
    game_seed: u64,
    finishers: usize,
    outcome: Outcome,
}

impl Playout {
    /// Begins one of a contest's numbered games.
    pub fn new(contest: &Contest, game: u64) -> Self {
        let outcome = contest.opening(game);
        Self::begin(contest, outcome, contest.setup.rules.start(contest.players(), outcome.first.into()))
    }

    /// Like [`new`](Self::new), but from `position`, and with `die` as the first throw if it is given.
    pub fn from_position(contest: &Contest, game: u64, position: Position, die: Option<u8>) -> Result<Self> {
        let rules = &contest.setup.rules;
        if position.players() != contest.players() {
            refuse!("the position has {} players, not {}", position.players(), contest.players());
        }
        rules.check_unfinished(&position, die)?;
        let mut playout = Self::begin(contest, contest.opening(game), position);
        playout.outcome.first = position.mover() as u8;
        playout.throw.die = die.unwrap_or(playout.throw.die);
        playout.moves = rules.legal_moves(&position, playout.throw.die);
        Ok(playout)
    }

    fn begin(contest: &Contest, outcome: Outcome, position: Position) -> Self {
        let game_seed = contest.setup.game_seed(outcome.game);
        let mut dice = Dice::new(game_seed, contest.players());
        let throw = dice.throw(position.mover());
        let moves = contest.setup.rules.legal_moves(&position, throw.die);
        Self { position, throw, moves, dice, game_seed, finishers: 0, outcome }
    }

    /// Where the pieces are, and whose throw it is.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The throw that is to be played.
    pub fn die(&self) -> u8 {
        self.throw.die
    }

    /// Its legal moves; none once the game is over.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The index of the player whose throw it is.
    #[inline]
    pub fn player(&self) -> usize {
        self.outcome.player_in(self.position.mover())
    }

    #[inline]
    fn is_decided(&self, contest: &Contest) -> bool {
        self.finishers == contest.setup.finish.finishers(self.position.players())
    }

    /// Whether the game is decided, or has reached the limit on throws.
    #[inline]
    pub fn is_over(&self, contest: &Contest) -> bool {
        self.is_decided(contest) || self.outcome.throws >= contest.setup.throw_limit
    }

    /// The throw as a strategy is asked about it. `None` if no move is legal.
    pub fn decision<'a>(&self, contest: &'a Contest) -> Option<Decision<'a>> {
        (!self.moves.is_empty()).then(|| self.question(contest))
    }

    #[inline]
    pub(super) fn question<'a>(&self, contest: &'a Contest) -> Decision<'a> {
        Decision {
            rules: &contest.setup.rules,
            position: self.position,
            die: self.throw.die,
            moves: self.moves,
            tie_break: self.throw.tie_break,
            game: self.outcome.game,
            game_seed: self.game_seed,
            throw: self.outcome.throws,
        }
    }

    /// The move that the mover's own strategy makes.
    #[inline(always)]
    fn answer(&self, contest: &Contest) -> Result<Option<Move>> {
        match (&contest.brains[self.player()], &*self.moves) {
            (_, []) => Ok(None),
            (Brain::Weighted(weights), moves) if weights.is_empty() => {
                Ok(Some(any_move(moves, self.throw.tie_break)))
            }
            (_, &[only]) => Ok(Some(only)),
            (brain, _) => brain.answer(&self.question(contest), &contest.stop),
        }
    }

    /// Plays one of [`moves`](Self::moves), or `None` if there are none, and casts the die again.
    #[inline(always)]
    pub fn play(&mut self, contest: &Contest, chosen: Option<Move>) -> Played {
        let (rules, seat) = (&contest.setup.rules, self.position.mover());
        let played = rules.play(&mut self.position, self.throw.die, chosen);
        self.outcome.throws += 1;
        if played.captures() > 0 {
            self.outcome.captures_made[seat] += u32::from(played.captures());
            for (suffered, captured) in self.outcome.captures_suffered.iter_mut().zip(played.captured) {
                *suffered += u32::from(captured);
            }
        }
        if played.mover_finished {
            self.finishers += 1;
            self.outcome.places[seat] = self.finishers as u8;
        }
        self.throw = self.dice.throw(self.position.mover());
        match self.is_over(contest) {
            true => self.moves = Moves::NONE,
            false => rules.find_moves(&self.position, self.throw.die, &mut self.moves),
        }
        played
    }

    /// Lets the strategies play until a player who `is_asked` has a choice. False if the game ends first.
    pub fn play_until_choice(&mut self, contest: &Contest, is_asked: impl Fn(usize) -> bool) -> Result<bool> {
        while !self.is_over(contest) {
            if is_asked(self.player()) & (self.moves.len() > 1) {
                return Ok(true);
            }
            self.play(contest, self.answer(contest)?);
        }
        Ok(false)
    }

    /// How the game has gone. Nobody has a place until it is decided.
    pub fn outcome(&self, contest: &Contest) -> Outcome {
        let mut outcome = self.outcome;
        if !self.is_decided(contest) {
            outcome.places.fill(0);
        } else if contest.setup.finish == Finish::Places {
            outcome.place_the_last();
        }
        outcome
    }
}

impl Contest {
    /// Plays one game on the scalar engine, showing each throw to `watch`.
    pub fn replay(&self, game: u64, mut watch: impl FnMut(&Step<'_>)) -> Result<Outcome> {
        self.stop.check()?;
        let mut playout = Playout::new(self, game);
        while !playout.is_over(self) {
            let (before, die, legal) = (playout.position, playout.throw.die, playout.moves);
            let chosen = playout.answer(self).map_err(|error| self.with_replay(error))?;
            let played = playout.play(self, chosen);
            watch(&Step { before: &before, die, legal: &legal, chosen, played, after: &playout.position });
        }
        Ok(playout.outcome(self))
    }
}
