//! One game at a time, by the rules in [`crate::game`].

use super::{Contest, Finish, Outcome};
use crate::Result;
use crate::dice::Dice;
use crate::game::{Move, Played, Position};
use crate::strategy::{Brain, Decision};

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

/// A game under way.
pub(super) struct Playout<'a> {
    contest: &'a Contest,
    position: Position,
    dice: Dice,
    game_seed: u64,
    finishers: usize,
    outcome: Outcome,
}

impl<'a> Playout<'a> {
    pub fn new(contest: &'a Contest, game: u64) -> Self {
        let (setup, players) = (&contest.setup, contest.players());
        let (outcome, game_seed) = (contest.opening(game), setup.game_seed(game));
        Self {
            contest,
            position: setup.rules.start(players, outcome.first.into()),
            dice: Dice::new(game_seed, players),
            game_seed,
            finishers: 0,
            outcome,
        }
    }

    #[inline]
    fn is_decided(&self) -> bool {
        self.finishers == self.contest.setup.finish.finishers(self.position.players())
    }

    /// Casts the die for the mover, unless the game is over. There may be any number of moves.
    #[inline]
    pub fn cast(&mut self) -> Option<Decision<'a>> {
        let setup = &self.contest.setup;
        if self.is_decided() || self.outcome.throws == setup.throw_limit {
            return None;
        }
        let throw = self.dice.throw(self.position.mover());
        Some(Decision {
            rules: &setup.rules,
            position: self.position,
            die: throw.die,
            moves: setup.rules.legal_moves(&self.position, throw.die),
            tie_break: throw.tie_break,
            game: self.outcome.game,
            game_seed: self.game_seed,
            throw: self.outcome.throws,
        })
    }

    /// The index of the player whose throw it is.
    #[inline]
    pub fn player(&self) -> usize {
        self.outcome.seating()[self.position.mover()].into()
    }

    #[inline]
    pub fn brain(&self) -> &'a Brain {
        &self.contest.brains[self.player()]
    }

    /// The mover's answer to a throw.
    #[inline]
    pub fn answer(&self, decision: &Decision<'_>) -> Result<Option<Move>> {
        self.brain().answer(decision, &self.contest.stop)
    }

    #[inline]
    pub fn play(&mut self, die: u8, chosen: Option<Move>) -> Played {
        let seat = self.position.mover();
        let played = self.contest.setup.rules.play(&mut self.position, die, chosen);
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
        played
    }

    /// The outcome, once [`cast`](Self::cast) has returned `None`.
    pub fn outcome(&self) -> Outcome {
        let mut outcome = self.outcome;
        if !self.is_decided() {
            outcome.places.fill(0);
        } else if self.contest.setup.finish == Finish::Places {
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
        while let Some(decision) = playout.cast() {
            let chosen = playout.answer(&decision).map_err(|error| self.with_replay(error))?;
            let played = playout.play(decision.die, chosen);
            let (before, after) = (&decision.position, &playout.position);
            watch(&Step { before, die: decision.die, legal: decision.moves(), chosen, played, after });
        }
        Ok(playout.outcome())
    }
}
