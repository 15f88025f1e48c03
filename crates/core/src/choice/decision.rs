//! What a strategy is asked.

use std::fmt;

use crate::dice::{DecisionSeed, TIE_BREAKS, Throw, derive_seed};
use crate::error::{Error, Result};
use crate::game::{MAX_PIECES, Move, Moves, Position, Rules};

/// For a bit set of tied moves and a tie-break, the index of move number `tie_break % count` among them.
const TIE_WINNERS: [[u8; TIE_BREAKS as usize]; 1 << MAX_PIECES] = {
    let mut winners = [[0; _]; _];
    let mut entry = TIE_BREAKS as usize;
    while entry < (TIE_BREAKS as usize) << MAX_PIECES {
        let tied = entry / TIE_BREAKS as usize;
        let tie_break = entry % TIE_BREAKS as usize;
        let mut left = tied;
        while (tied - left).count_ones() < tie_break as u32 % tied.count_ones() {
            left &= left - 1;
        }
        winners[tied][tie_break] = left.trailing_zeros() as u8;
        entry += 1;
    }
    winners
};

#[inline(always)]
fn break_tie(moves: &[Move], tied: u32, tie_break: u8) -> Move {
    moves[usize::from(TIE_WINNERS[tied as usize][usize::from(tie_break)])]
}

/// The move that is made when all are tied.
#[inline(always)]
pub fn any_move(moves: &[Move], tie_break: u8) -> Move {
    break_tie(moves, (1 << moves.len()) - 1, tie_break)
}

/// A position and a throw, with the legal moves to choose among.
#[derive(Clone, Copy, Debug)]
pub struct Decision<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) position: Position,
    pub(crate) die: u8,
    pub(crate) moves: Moves,
    pub(crate) tie_break: u8,
    pub(crate) game: u64,
    pub(crate) seed: DecisionSeed,
}

impl<'a> Decision<'a> {
    /// A decision outside any run, whose tie-break comes from `seed`. `None` if no move is legal.
    pub fn new(rules: &'a Rules, position: Position, die: u8, seed: u64) -> Option<Self> {
        let moves = rules.legal_moves(&position, die);
        let tie_break = (derive_seed(seed, 0) % u64::from(TIE_BREAKS)) as u8;
        (!moves.is_empty()).then_some(Self {
            rules,
            position,
            die,
            moves,
            tie_break,
            game: 0,
            seed: DecisionSeed::InGame(seed, 0),
        })
    }

    /// The decision of a numbered game in which `throws` have been played. Some move must be legal.
    #[doc(hidden)]
    pub fn in_game(
        rules: &'a Rules,
        position: Position,
        cast: Throw,
        game: u64,
        game_seed: u64,
        throws: u32,
    ) -> Self {
        let Throw { die, tie_break } = cast;
        let moves = rules.legal_moves(&position, die);
        Self { rules, position, die, moves, tie_break, game, seed: DecisionSeed::InGame(game_seed, throws) }
    }

    /// The rules of the game.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The position before the move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The throw, 1 to 6.
    pub fn die(&self) -> u8 {
        self.die
    }

    /// The legal moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number of the game in its run.
    pub fn game(&self) -> u64 {
        self.game
    }

    /// A seed for this decision alone, below 2⁵³. Using it does not disturb the dice.
    pub fn seed(&self) -> u64 {
        self.seed.value()
    }

    /// A number from 0 to 11. Of `k` tied moves in piece order, number `tie_break % k` is played.
    pub fn tie_break(&self) -> u8 {
        self.tie_break
    }

    /// The position after one of the legal moves, with the turn passed on if it ends.
    #[inline]
    pub fn after(&self, chosen: Move) -> Position {
        let mut position = self.position;
        self.rules.play(&mut position, self.die, Some(chosen));
        position
    }

    /// The move with the highest score. Ties are broken uniformly at random.
    #[inline]
    pub fn best_by<T: PartialOrd>(&self, score: impl FnMut(Move) -> T) -> Move {
        break_tie(&self.moves, self.best_bits(score), self.tie_break)
    }

    /// A bit for each of the moves that share the highest score.
    #[inline]
    #[doc(hidden)]
    pub fn best_bits<T: PartialOrd>(&self, mut score: impl FnMut(Move) -> T) -> u32 {
        let mut best = 1;
        let mut top = score(self.moves[0]);
        for (index, &candidate) in self.moves.iter().enumerate().skip(1) {
            let scored = score(candidate);
            best = if scored > top { 0 } else { best } | u32::from(scored >= top) << index;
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
        let legal: Vec<_> = self.moves.iter().map(|legal| legal.from).collect();
        let position = self.rules.notation(&self.position);
        write!(out, "game {}, position `{position}`, throw {}, legal moves {legal:?}", self.game, self.die)
    }
}
