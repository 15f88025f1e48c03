//! Ludo's scalar game loop. Runs, replays, rollouts and self-play all go through it.

use super::outcome::Outcome;
use super::progress::Progress;
use crate::choice::Decision;
use crate::dice::{DecisionSeed, Dice, TIE_BREAKS, Throw};
use crate::error::Result;
use crate::game::{Move, Moves, Played, Position, Rules};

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

/// What to do with the throw that has been cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Make one of the legal moves, or `None` if there are none.
    Play(Option<Move>),
    /// Leave the game as it is, to go on later.
    Pause,
}

/// A game under way, with the die cast for the mover. Each method must be given the rules that began it.
#[derive(Clone, Debug)]
pub struct Playthrough {
    position: Position,
    throw: Throw,
    pub(super) moves: Moves,
    dice: Dice,
    game_seed: u64,
    progress: Progress,
}

impl Playthrough {
    #[inline]
    pub(super) fn new(rules: &Rules, position: Position, progress: Progress, game_seed: u64) -> Self {
        let mut dice = Dice::new(game_seed, position.players());
        let throw = dice.throw(position.mover());
        let moves = rules.legal_moves(&position, throw.die);
        Self { position, throw, moves, dice, game_seed, progress }
    }

    /// A game outside any run. It goes on until the next player finishes, or for `throw_limit` throws.
    #[inline]
    pub fn casual(rules: &Rules, position: Position, dice_seed: u64, throw_limit: u32) -> Self {
        Self::new(
            rules,
            position,
            Progress::casual(position.players(), position.mover(), throw_limit),
            dice_seed,
        )
    }

    /// The same game, under the number that its decisions show.
    #[inline]
    pub(crate) fn numbered(mut self, game: u64) -> Self {
        self.progress.so_far.game = game;
        self
    }

    /// Puts `die` in place of the throw that was cast.
    pub fn set_die(&mut self, rules: &Rules, die: u8) {
        self.throw.die = die;
        self.moves = rules.legal_moves(&self.position, die);
    }

    pub(super) fn set_tie_break(&mut self, tie_break: u32) {
        self.throw.tie_break = (tie_break % u32::from(TIE_BREAKS)) as u8;
    }

    /// Where the pieces are, and whose throw it is.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The throw that is to be played.
    #[inline]
    pub fn die(&self) -> u8 {
        self.throw.die
    }

    #[inline]
    pub(crate) fn tie_break(&self) -> u8 {
        self.throw.tie_break
    }

    /// Its legal moves; none once the game is over.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The index of the player whose throw it is.
    #[inline]
    pub fn player(&self) -> usize {
        self.progress.so_far.player_in(self.position.mover())
    }

    /// Whether the game is decided, or has reached the limit on throws.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.progress.is_over()
    }

    /// The throw as a strategy is asked about it. `None` if no move is legal.
    #[inline]
    pub fn decision<'a>(&self, rules: &'a Rules) -> Option<Decision<'a>> {
        (!self.moves.is_empty()).then_some(Decision {
            rules,
            position: self.position,
            die: self.throw.die,
            moves: self.moves,
            tie_break: self.throw.tie_break,
            game: self.progress.so_far.game,
            seed: DecisionSeed::InGame(self.game_seed, self.progress.so_far.throws),
        })
    }

    /// Plays one of [`moves`](Self::moves), or `None` if there are none, and casts the die again.
    #[inline(always)]
    pub fn play(&mut self, rules: &Rules, chosen: Option<Move>) -> Played {
        let seat = self.position.mover();
        let played = rules.play(&mut self.position, self.throw.die, chosen);
        self.progress.count(seat, &played);
        self.throw = self.dice.throw(self.position.mover());
        match self.is_over() {
            true => self.moves = Moves::NONE,
            false => rules.find_moves(&self.position, self.throw.die, &mut self.moves),
        }
        played
    }

    /// Asks `reply` about each throw and shows it to `watch`, until the game is over or is paused.
    #[inline(always)]
    pub fn play_on(
        &mut self,
        rules: &Rules,
        mut reply: impl FnMut(&Self) -> Result<Reply>,
        mut watch: impl FnMut(&Step<'_>),
    ) -> Result<()> {
        while !self.is_over() {
            let Reply::Play(chosen) = reply(self)? else { break };
            let before = self.position;
            let die = self.throw.die;
            let legal = self.moves;
            let played = self.play(rules, chosen);
            watch(&Step { before: &before, die, legal: &legal, chosen, played, after: &self.position });
        }
        Ok(())
    }

    /// How the game has gone. Nobody has a place until it is decided.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.progress.outcome(self.position.has_teams)
    }
}
