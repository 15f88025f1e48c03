//! The scalar game loop. Runs, replays, rollouts and self-play all go through it.

use super::outcome::Outcome;
use super::setup::Finish;
use crate::choice::Decision;
use crate::dice::{Dice, Throw};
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
    moves: Moves,
    dice: Dice,
    game_seed: u64,
    finish: Finish,
    throw_limit: u32,
    finishers: usize,
    outcome: Outcome,
}

impl Playthrough {
    #[inline]
    pub(super) fn new(
        rules: &Rules,
        position: Position,
        opening: Outcome,
        game_seed: u64,
        finish: Finish,
        throw_limit: u32,
    ) -> Self {
        let mut dice = Dice::new(game_seed, position.players());
        let throw = dice.throw(position.mover());
        let moves = rules.legal_moves(&position, throw.die);
        Self { position, throw, moves, dice, game_seed, finish, throw_limit, finishers: 0, outcome: opening }
    }

    /// A game outside any run. It goes on until the next player finishes, or for `throw_limit` throws.
    #[inline]
    pub fn casual(rules: &Rules, position: Position, dice_seed: u64, throw_limit: u32) -> Self {
        let opening = Outcome::opening(0, [0, 1, 2, 3], position.players(), position.mover());
        Self::new(rules, position, opening, dice_seed, Finish::Winner, throw_limit)
    }

    /// The same game, under the number that its decisions show.
    #[inline]
    pub(crate) fn numbered(mut self, game: u64) -> Self {
        self.outcome.game = game;
        self
    }

    /// Puts `die` in place of the throw that was cast.
    pub fn set_die(&mut self, rules: &Rules, die: u8) {
        self.throw.die = die;
        self.moves = rules.legal_moves(&self.position, die);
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
        self.outcome.player_in(self.position.mover())
    }

    #[inline]
    fn is_decided(&self) -> bool {
        self.finishers == self.finish.finishers(self.position.players())
    }

    /// Whether the game is decided, or has reached the limit on throws.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.is_decided() || self.outcome.throws >= self.throw_limit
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
            game: self.outcome.game,
            game_seed: self.game_seed,
            throw: self.outcome.throws,
        })
    }

    /// Plays one of [`moves`](Self::moves), or `None` if there are none, and casts the die again.
    #[inline(always)]
    pub fn play(&mut self, rules: &Rules, chosen: Option<Move>) -> Played {
        let seat = self.position.mover();
        let played = rules.play(&mut self.position, self.throw.die, chosen);
        self.outcome.throws += 1;
        if played.captures() > 0 {
            self.outcome.captures_made[seat] += u32::from(played.captures());
            for (suffered, captured) in self.outcome.captures_suffered.iter_mut().zip(played.captured) {
                *suffered += u32::from(captured);
            }
        }
        if let Some(finisher) = played.finisher(seat) {
            self.finishers += 1;
            self.outcome.places[finisher] = self.finishers as u8;
        }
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
        let mut outcome = self.outcome;
        if !self.is_decided() {
            outcome.places.fill(0);
        } else if self.finish == Finish::Places {
            outcome.place_the_last();
        } else if self.position.has_teams {
            outcome.credit_partners();
        }
        outcome
    }
}
