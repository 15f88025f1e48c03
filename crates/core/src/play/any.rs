//! A game under way, and one throw of it, in any game of the family.

use super::outcome::Outcome;
use super::playthrough::{Playthrough, Step};
use super::progress::Progress;
use super::relative_game::{RelativeGame, RelativeStep};
use super::setup::THROW_LIMIT;
use crate::Result;
use crate::choice::Decision;
use crate::dice::derive_seed;
use crate::family::{AnyDecision, AnyPosition};
use crate::game::{Played, Rules};

/// One throw or card, as a replay shows it.
#[derive(Clone, Copy, Debug)]
pub enum AnyStep<'a> {
    /// Of Ludo.
    Ludo(Step<'a>),
    /// Of Pachisi or Sorry!.
    Relative(RelativeStep<'a>),
}

impl<'a> AnyStep<'a> {
    /// The position before it.
    pub fn before(&self) -> AnyPosition {
        match self {
            Self::Ludo(step) => AnyPosition::Ludo(*step.before),
            Self::Relative(step) => AnyPosition::Relative(*step.decision.state),
        }
    }

    /// The position after it.
    pub fn after(&self) -> AnyPosition {
        match self {
            Self::Ludo(step) => AnyPosition::Ludo(*step.after),
            Self::Relative(step) => AnyPosition::Relative(*step.after),
        }
    }

    /// The index of the piece that moved, or moved first.
    pub fn piece(&self) -> Option<u8> {
        match self {
            Self::Ludo(step) => step.chosen.map(|chosen| chosen.piece),
            Self::Relative(step) => step.choice().legs().first().map(|leg| leg.piece),
        }
    }

    /// If there were two or more things to do, the decision and the action that was taken.
    pub fn choice(&self, rules: &'a Rules) -> Option<(AnyDecision<'a>, u8)> {
        match self {
            Self::Ludo(step) if step.legal.len() > 1 => Some((
                AnyDecision::Ludo(Decision::new(rules, *step.before, step.die, 0)?),
                step.chosen?.piece,
            )),
            Self::Relative(step) if step.decision.choices.len() > 1 => {
                Some((AnyDecision::Relative(step.decision), step.chosen as u8))
            }
            _ => None,
        }
    }
}

/// A game under way, with the mover's throw or card drawn. Each method must be given the rules that began it.
#[derive(Clone, Debug)]
pub enum AnyGame {
    /// Of Ludo.
    Ludo(Playthrough),
    /// Of Pachisi or Sorry!.
    Relative(Box<RelativeGame>),
}

impl AnyGame {
    pub(super) fn new(rules: &Rules, position: AnyPosition, progress: Progress, game_seed: u64) -> Self {
        match position {
            AnyPosition::Ludo(position) => Self::Ludo(Playthrough::new(rules, position, progress, game_seed)),
            AnyPosition::Relative(state) => {
                Self::Relative(RelativeGame::new(state, progress, game_seed).into())
            }
        }
    }

    /// A game outside any run, at a position and a throw. Its tie-break and its later throws come from `seed`.
    pub fn at(rules: &Rules, position: AnyPosition, throw: u8, seed: u64) -> Result<Self> {
        let progress = Progress::casual(position.players(), position.mover(), THROW_LIMIT);
        let mut game = Self::new(rules, position, progress, seed);
        game.set_throw(rules, throw)?;
        // Every number up to 16 divides this, so that many ties are broken evenly.
        Ok(game.breaking_ties_by((derive_seed(seed, 0) % 720_720) as u32))
    }

    /// Puts `throw` in place of what was drawn, if the game has such a throw.
    pub fn set_throw(&mut self, rules: &Rules, throw: u8) -> Result<()> {
        rules.check_throw(&self.position(), throw)?;
        match self {
            Self::Ludo(game) => game.set_die(rules, throw),
            Self::Relative(game) => {
                game.draw.throw = throw;
                game.find_choices();
            }
        }
        Ok(())
    }

    /// The same game, with the [tie-break](AnyDecision::tie_break) of another for this throw.
    #[doc(hidden)]
    #[must_use]
    pub fn breaking_ties_by(mut self, tie_break: u32) -> Self {
        match &mut self {
            Self::Ludo(game) => game.set_tie_break(tie_break),
            Self::Relative(game) => game.draw.tie_break = tie_break,
        }
        self
    }

    /// Where the pieces are, and whose turn it is.
    pub fn position(&self) -> AnyPosition {
        match self {
            Self::Ludo(game) => AnyPosition::Ludo(*game.position()),
            Self::Relative(game) => AnyPosition::Relative(game.state),
        }
    }

    /// The throw or card that is to be played.
    pub fn throw(&self) -> u8 {
        match self {
            Self::Ludo(game) => game.die(),
            Self::Relative(game) => game.draw.throw,
        }
    }

    /// The index of the player whose turn it is.
    pub fn player(&self) -> usize {
        match self {
            Self::Ludo(game) => game.player(),
            Self::Relative(game) => game.progress.so_far.player_in(game.state.mover()),
        }
    }

    /// Whether the game is decided, or has reached the limit on throws.
    pub fn is_over(&self) -> bool {
        match self {
            Self::Ludo(game) => game.is_over(),
            Self::Relative(game) => game.progress.is_over(),
        }
    }

    /// The throw as a strategy is asked about it. `None` if the game is over, or a throw of Ludo has no move.
    pub fn decision<'a>(&'a self, rules: &'a Rules) -> Option<AnyDecision<'a>> {
        match self {
            Self::Ludo(game) => game.decision(rules).map(AnyDecision::Ludo),
            Self::Relative(game) => (!self.is_over()).then(|| AnyDecision::Relative(game.decision(rules))),
        }
    }

    /// Plays a legal action, or `None` if there is no [`decision`](Self::decision), and draws again.
    pub fn play(&mut self, rules: &Rules, action: Option<u8>) -> Played {
        match self {
            Self::Ludo(game) => {
                let chosen = action.and_then(|piece| game.moves.of_piece(piece));
                game.play(rules, chosen)
            }
            Self::Relative(game) => game.play(rules, action.unwrap_or(0).into(), |_| ()),
        }
    }

    /// How the game has gone. Nobody has a place until it is decided.
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Ludo(game) => game.outcome(),
            Self::Relative(game) => game.outcome(),
        }
    }
}
