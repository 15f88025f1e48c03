//! What a strategy is asked.

use std::fmt;

use super::{Hand, Move, MoveName, Naming, Position, Rules};
use crate::choice::Feature;
use crate::dice::{DecisionSeed, TIE_BREAKS, Throw};
use crate::error::{Error, Result};

/// The index of bit number `tie_break % k`, among the `k` that are set in `tied`.
const fn nth_tied(mut tied: u128, tie_break: u32) -> usize {
    let mut skipped = tie_break % tied.count_ones();
    while skipped > 0 {
        tied &= tied - 1;
        skipped -= 1;
    }
    tied.trailing_zeros() as usize
}

/// The same, looked up if the bits are among the first four, as they nearly always are.
#[inline(always)]
fn break_tie(tied: u128, tie_break: u32) -> usize {
    const ROW: usize = TIE_BREAKS as usize;
    static WINNERS: [u8; 16 * ROW] = {
        let mut winners = [0; _];
        let mut entry = ROW;
        while entry < winners.len() {
            winners[entry] = nth_tied((entry / ROW) as u128, (entry % ROW) as u32) as u8;
            entry += 1;
        }
        winners
    };
    if tied < 16 {
        WINNERS[tied as usize * ROW + tie_break as usize % ROW].into()
    } else {
        nth_tied(tied, tie_break)
    }
}

/// A position and a throw or card, with the legal moves to choose among. There is at least one.
#[derive(Clone, Copy, Debug)]
pub struct Decision<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) position: &'a Position,
    pub(crate) throw: Throw,
    pub(crate) moves: &'a [Move],
    pub(crate) game: u64,
    pub(crate) seed: DecisionSeed,
}

impl<'a> Decision<'a> {
    /// A decision outside any game, among the [legal `moves`](Rules::legal_moves) of a throw. `None` if there are none.
    ///
    /// Its tie-break is 0. [`Playthrough::at`](crate::play::Playthrough::at) draws one from a seed.
    pub fn among(rules: &'a Rules, position: &'a Position, die: u8, moves: &'a [Move]) -> Option<Self> {
        let decision =
            Self::in_game(rules, position, Throw::new(die, 0), moves, 0, DecisionSeed::InGame(0, 0));
        (!moves.is_empty()).then_some(decision)
    }

    #[doc(hidden)]
    #[inline]
    pub fn in_game(
        rules: &'a Rules,
        position: &'a Position,
        throw: Throw,
        moves: &'a [Move],
        game: u64,
        seed: DecisionSeed,
    ) -> Self {
        Self { rules, position, throw, moves, game, seed }
    }

    /// The rules of the game.
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The position before the move.
    #[inline]
    pub fn position(&self) -> &'a Position {
        self.position
    }

    /// What the throw is worth, or the number of the card. Two dice are as in 64, and it is [`HELD`](super::HELD) for the
    /// later moves of a hand.
    #[inline]
    pub fn die(&self) -> u8 {
        self.throw.die
    }

    /// The values that are to be played, this move's included. It is empty in a game without a hand.
    pub fn hand(&self) -> Hand {
        self.rules.hand_to_play(self.position, self.die())
    }

    /// The legal moves, in the order of their actions. A pass comes last.
    #[inline]
    pub fn moves(&self) -> &'a [Move] {
        self.moves
    }

    /// The move that an [action](Move::action) chooses, if it is legal.
    #[inline]
    pub fn move_of(&self, action: i64) -> Option<Move> {
        self.moves.iter().copied().find(|legal| i64::from(legal.action) == action)
    }

    /// The move that has this [name](Rules::name_of), if it is legal. With a hand a square is enough, if only one legal
    /// move begins there.
    pub fn named(&self, name: MoveName) -> Option<Move> {
        let mut meant = self.moves.iter().copied().filter(|&legal| match (self.rules.name_of(legal), name) {
            (MoveName::Pair(from, _), MoveName::Number(square)) => from == square,
            (own, _) => own == name,
        });
        meant.next().filter(|_| meant.next().is_none())
    }

    /// The number of the game in its run.
    pub fn game(&self) -> u64 {
        self.game
    }

    /// A seed for this decision alone, below 2⁵³. Using it does not disturb the dice.
    pub fn seed(&self) -> u64 {
        self.seed.value()
    }

    /// The same decision, with the [`seed`](Self::seed) that another program gave it.
    #[doc(hidden)]
    #[must_use]
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed: DecisionSeed::Given(seed), ..self }
    }

    /// Of `k` tied moves, number `tie_break % k` is played. In Ludo without a hand it is from 0 to 11.
    pub fn tie_break(&self) -> u32 {
        self.throw.tie_break
    }

    /// The value of a feature for one of the legal moves, if the game has it.
    #[inline]
    pub fn feature(&self, feature: Feature, chosen: Move) -> i32 {
        self.rules.game().feature(self.position, self.die(), feature, chosen)
    }

    /// What one of the legal moves does, such as `yard to 0`, `9 to 16 by a slide and 30 to 33`, or `pass`.
    pub fn move_text(&self, chosen: Move) -> String {
        self.rules.game().move_text(self.position, chosen)
    }

    /// The position after one of the legal moves, with the turn passed on if it ends.
    #[inline]
    pub fn after(&self, chosen: Move) -> Position {
        let mut position = *self.position;
        self.rules.play(&mut position, self.die(), Some(chosen));
        position
    }

    /// The move with the highest score. Ties are broken uniformly at random.
    #[inline]
    pub fn best_by<T: PartialOrd>(&self, score: impl FnMut(Move) -> T) -> Move {
        self.moves[break_tie(self.best_bits(score), self.throw.tie_break)]
    }

    /// A bit for each of the moves that share the highest score.
    #[inline]
    #[doc(hidden)]
    pub fn best_bits<T: PartialOrd>(&self, mut score: impl FnMut(Move) -> T) -> u128 {
        let mut best = 1;
        let mut top = score(self.moves[0]);
        for (index, &candidate) in self.moves.iter().enumerate().skip(1) {
            let scored = score(candidate);
            best = if scored > top { 0 } else { best } | u128::from(scored >= top) << index;
            top = if scored > top { scored } else { top };
        }
        best
    }

    /// The error for a strategy that could not decide. The engine adds how to replay the game.
    pub fn failure(&self, message: &str) -> Error {
        Error::Strategy { game: self.game, message: message.to_owned() }
    }

    /// Accepts a strategy's answer only if it is one of the legal moves.
    #[doc(hidden)]
    pub fn check(&self, answer: Option<Move>) -> Result<Move> {
        match answer {
            Some(chosen) if self.moves.contains(&chosen) => Ok(chosen),
            _ => Err(self.failure(&format!("a strategy did not return one of the legal moves in {self}"))),
        }
    }
}

/// Shows the game, the position, the throw and the legal moves, for error messages.
impl fmt::Display for Decision<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.rules;
        write!(out, "game {}, {}, ", self.game, rules.moment(self.position, self.die()))?;
        match rules.naming() {
            Naming::ByNumber { .. } => write!(out, "choices 0 to {}", self.moves.len() - 1),
            _ => write!(out, "legal moves {:?}", rules.names_of(self.moves)),
        }
    }
}
