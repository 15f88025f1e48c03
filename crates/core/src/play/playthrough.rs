//! The scalar game loop. Runs, replays, rollouts and self-play all go through it, in every game.

use super::outcome::Outcome;
use super::progress::Progress;
use super::setup::THROW_LIMIT;
use super::step::Step;
use crate::dice::{DecisionSeed, Dice, TIE_BREAKS, Throw, WIDE_TIE_BREAKS, derive_seed};
use crate::error::Result;
use crate::game::{Decision, Effects, Move, Moves, Naming, Position, Rules};

/// What to do with the throw that has been cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Make one of the legal moves, or `None` if there are none.
    Play(Option<Move>),
    /// Leave the game as it is, to go on later.
    Pause,
}

/// A game under way, with the mover's throw or card drawn. Each method must be given the rules that began it.
#[derive(Clone, Debug)]
pub struct Playthrough {
    position: Position,
    throw: Throw,
    moves: Moves,
    dice: Dice,
    game_seed: u64,
    /// The throws so far, and the later moves of their hands.
    steps: u32,
    progress: Progress,
}

impl Playthrough {
    pub(super) fn new(rules: &Rules, position: Position, progress: Progress, game_seed: u64) -> Self {
        let dice = Dice::new(game_seed, position.players());
        let throw = Throw::new(0, 0);
        let mut game = Self { position, throw, moves: Moves::NONE, dice, game_seed, steps: 0, progress };
        game.begin_step(rules);
        game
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

    /// A game outside any run, at a position and a throw. Its tie-break and its later throws come from `seed`.
    pub fn at(rules: &Rules, position: Position, die: u8, seed: u64) -> Result<Self> {
        let mut game = Self::casual(rules, position, seed, THROW_LIMIT);
        game.set_die(rules, die)?;
        game.set_tie_break(rules, (derive_seed(seed, 0) % u64::from(WIDE_TIE_BREAKS)) as u32);
        Ok(game)
    }

    /// Sets the number that its decisions show.
    #[inline]
    pub(crate) fn set_number(&mut self, game: u64) {
        self.progress.so_far.game = game;
    }

    /// Puts `die` in place of what was drawn, if it could have been.
    pub fn set_die(&mut self, rules: &Rules, die: u8) -> Result<()> {
        rules.check_throw(&self.position, die)?;
        self.throw.die = die;
        if !self.is_over() {
            self.moves = rules.legal_moves(&self.position, die);
        }
        Ok(())
    }

    /// Puts the [tie-break](Decision::tie_break) of another program in place of this throw's.
    #[doc(hidden)]
    pub fn set_tie_break(&mut self, rules: &Rules, tie_break: u32) {
        // Bots that name moves by square are promised a small number.
        let is_small = rules.naming() == Naming::BySquare;
        self.throw.tie_break = if is_small { tie_break % u32::from(TIE_BREAKS) } else { tie_break };
    }

    /// Where the pieces are, and whose throw it is.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The throw or card that is to be played.
    #[inline]
    pub fn die(&self) -> u8 {
        self.throw.die
    }

    /// The move that is made when all are tied.
    #[inline]
    pub(crate) fn any_move(&self) -> Option<Move> {
        self.throw.tie_break.checked_rem(self.moves.len() as u32).map(|index| self.moves[index as usize])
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
        self.progress.is_over(&self.position)
    }

    /// The throw as a strategy is asked about it. `None` if no move is legal.
    #[inline]
    pub fn decision<'a>(&'a self, rules: &'a Rules) -> Option<Decision<'a>> {
        let game = self.progress.so_far.game;
        let seed = DecisionSeed::InGame(self.game_seed, self.steps);
        (!self.moves.is_empty())
            .then(|| Decision::in_game(rules, &self.position, self.throw, &self.moves, game, seed))
    }

    /// Plays one of [`moves`](Self::moves), or `None` if there are none, and throws again.
    pub fn play(&mut self, rules: &Rules, chosen: Option<Move>) -> Effects {
        self.play_watched(rules, chosen, |_| ())
    }

    /// Plays the move that has this [action](Move::action), which must be legal.
    pub fn take_action(&mut self, rules: &Rules, action: u8) -> Effects {
        self.play(rules, self.moves.iter().copied().find(|legal| legal.action == action))
    }

    /// [`play`](Self::play), showing the throw to `watch`.
    #[inline(always)]
    pub fn play_watched(
        &mut self,
        rules: &Rules,
        chosen: Option<Move>,
        watch: impl FnOnce(&Step<'_>),
    ) -> Effects {
        let before = self.position;
        let Throw { die, is_rising, .. } = self.throw;
        let effects = rules.play(&mut self.position, die, chosen);
        let step = Step {
            before: &before,
            die,
            legal: &self.moves,
            chosen,
            effects,
            after: &self.position,
            is_rising,
        };
        watch(&step);
        self.progress.count(rules, &step);
        self.steps += 1;
        self.begin_step(rules);
        effects
    }

    #[inline(always)]
    fn begin_step(&mut self, rules: &Rules) {
        self.throw = rules.game().begin_step(&self.position, &mut self.dice, &mut self.moves);
        if self.is_over() {
            self.moves.clear();
        }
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
            self.play_watched(rules, chosen, &mut watch);
        }
        Ok(())
    }

    /// How the game has gone. Nobody has a place until it is decided.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.progress.outcome(self.position.has_teams)
    }
}
