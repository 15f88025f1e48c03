//! What each throw does from each row, found by asking the scalar rules.
//!
//! The rules are asked once against an empty board, and once against each lone *stack* of opposing
//! pieces. A stack either does nothing, or is captured, or changes the legal moves. The rare columns
//! with a stack of the last sort are left to the scalar rules altogether.

use std::ops::Range;

use ludolab_core::game::{MAX_PIECES, Move, Position, Square, YARD};
use rayon::prelude::*;

use super::space::{Next, Space, TurnState};

/// Some pieces of the opponent on one track square.
pub struct Stack {
    square: Square,
    count: usize,
    /// Each column that has this stack, in order, with the column left when it is captured.
    holders: Vec<(u32, u32)>,
    /// Where each level begins in `holders`, and last where they all end.
    first_holder: Vec<u32>,
}

impl Stack {
    fn all(space: &Space) -> Vec<Self> {
        let rules = &space.rules;
        let most = if rules.options().may_stack(0) { rules.pieces() } else { 1 };
        let kinds =
            (0..=rules.board().last_track).flat_map(|square| (1..=most).map(move |count| (square, count)));
        kinds
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(|(square, count)| Self::new(space, square, count))
            .collect()
    }

    fn new(space: &Space, square: Square, count: usize) -> Self {
        let mut holders = Vec::new();
        let mut first_holder = vec![0];
        for level in &space.levels {
            for column in level.clone() {
                let mut position = space.position(0, column, TurnState::default());
                if position.count_at(1, square) == count {
                    let theirs = position.placing_mut(1);
                    *theirs = theirs.map(|piece| if piece == square { YARD } else { piece });
                    holders.push((column as u32, space.placings.number(&position, 1) as u32));
                }
            }
            first_holder.push(holders.len() as u32);
        }
        Self { square, count, holders, first_holder }
    }

    #[inline(always)]
    pub fn holders(&self, levels: &Range<usize>) -> &[(u32, u32)] {
        &self.holders[self.first_holder[levels.start] as usize..self.first_holder[levels.end] as usize]
    }
}

/// One legal move, or the pass when there is none.
#[derive(Clone, Copy)]
pub struct Choice {
    pub quiet: Next,
    pub capturing: Next,
    /// The stacks that it captures: all on one square, so one of each size at most.
    victims: [u16; MAX_PIECES],
    victim_count: u8,
}

impl Choice {
    #[inline(always)]
    pub fn victims(&self) -> &[u16] {
        &self.victims[..self.victim_count.into()]
    }
}

/// One throw from one placing.
pub struct ThrowChoices {
    pub die: u8,
    pub turn: TurnState,
    choices: [Choice; MAX_PIECES],
    choice_count: u8,
    /// The stacks that change the legal moves.
    pub irregular: Vec<u16>,
}

/// The legal moves, or the one pass.
pub fn options(moves: &[Move]) -> impl Iterator<Item = Option<Move>> {
    (0..moves.len().max(1)).map(|index| moves.get(index).copied())
}

impl ThrowChoices {
    fn new(space: &Space, stacks: &[Stack], placing: usize, die: u8, turn: TurnState) -> Self {
        // The last column has every piece in the yard.
        let alone = space.position(placing, space.width() - 1, turn);
        let moves = space.ludo.legal_moves(&alone, die);
        let blank =
            Choice { quiet: Next::Won, capturing: Next::Won, victims: [0; MAX_PIECES], victim_count: 0 };
        let mut choices = [blank; MAX_PIECES];
        let mut irregular = Vec::new();
        for (choice, chosen) in choices.iter_mut().zip(options(&moves)) {
            choice.quiet = space.follow(&alone, die, chosen).0;
        }
        for (number, stack) in (0..).zip(stacks) {
            let mut probe: Position = alone;
            probe.placing_mut(1)[..stack.count].fill(stack.square);
            if *space.ludo.legal_moves(&probe, die) != *moves {
                irregular.push(number);
                continue;
            }
            for (choice, &chosen) in choices.iter_mut().zip(moves.iter()) {
                if space.ludo.captures(&probe, chosen) > 0 {
                    choice.capturing = space.follow(&probe, die, Some(chosen)).0;
                    choice.victims[usize::from(choice.victim_count)] = number;
                    choice.victim_count += 1;
                }
            }
        }
        Self { die, turn, choices, choice_count: moves.len().max(1) as u8, irregular }
    }

    #[inline(always)]
    pub fn choices(&self) -> &[Choice] {
        &self.choices[..self.choice_count.into()]
    }
}

/// Everything that can be thrown from one placing.
pub struct PlacingThrows {
    pub throws: Vec<ThrowChoices>,
    /// The six throws of a fresh turn, and then of each of the placing's rows of `Space::turns`.
    pub sums: Vec<[u8; 6]>,
    /// Whether a fresh turn can leave the placing as it is.
    pub can_stand_still: bool,
}

impl PlacingThrows {
    fn new(space: &Space, stacks: &[Stack], placing: usize) -> Self {
        let mut throws: Vec<ThrowChoices> = Vec::new();
        let mut find = |die: u8, turn: TurnState| {
            // Earlier sixes matter only to another six.
            let turn = TurnState { sixes: if die == 6 { turn.sixes } else { 0 }, ..turn };
            let known = throws.iter().position(|throw| (throw.die, throw.turn) == (die, turn));
            known.unwrap_or_else(|| {
                throws.push(ThrowChoices::new(space, stacks, placing, die, turn));
                throws.len() - 1
            }) as u8
        };
        let turns = std::iter::once(TurnState::default())
            .chain(space.turns_of(placing).map(|row| space.turns[row].1));
        let sums = turns.map(|turn| [1, 2, 3, 4, 5, 6].map(|die| find(die, turn))).collect();
        let stays = |choice: &Choice| match choice.quiet {
            Next::Won => false,
            Next::Ended(next) => next as usize == placing,
            Next::Going(row) => space.turns[row as usize].0 == placing,
        };
        let can_stand_still = throws[..6].iter().flat_map(ThrowChoices::choices).any(stays);
        Self { throws, sums, can_stand_still }
    }
}

/// The moves of a whole game, in tables.
pub struct MoveTables {
    pub stacks: Vec<Stack>,
    /// By placing.
    pub rows: Vec<PlacingThrows>,
}

impl MoveTables {
    pub fn new(space: &Space) -> Self {
        let stacks = Stack::all(space);
        let rows = (0..space.width())
            .into_par_iter()
            .map(|placing| PlacingThrows::new(space, &stacks, placing))
            .collect();
        Self { stacks, rows }
    }
}
