//! What a program answered to the sample choices, and whether other answers are those of another program.
//!
//! A program may have randomness of its own, so each choice is asked several times, and is *settled* if every
//! answer was the same. Chance changes a settled answer far less often than it leaves one unsettled. So two
//! programs differ if more settled answers change than are unsettled: for a repeatable program, if any does.

use ludolab_core::Result;
use serde::{Deserialize, Serialize};

const UNSETTLED: char = '*';

/// How often a program is asked again, before an answer that has not come back is taken to be gone.
const TRIES: usize = 6;

/// The further changes that are put down to chance, once a program is seen to have randomness.
const BY_CHANCE: usize = 2;

/// A letter for each choice: the action, counted from `0`, or `*` if it is not settled.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Answers(String);

fn letter(action: u8) -> char {
    char::from(action.saturating_add(b'0'))
}

impl Answers {
    /// From the actions of each time that it was asked. The shortest says how many there are.
    pub fn agreed(times: &[Vec<u8>]) -> Self {
        let count = times.iter().map(Vec::len).min().unwrap_or(0);
        let agreed = |choice: usize| match times.iter().all(|actions| actions[choice] == times[0][choice]) {
            true => letter(times[0][choice]),
            false => UNSETTLED,
        };
        Self((0..count).map(agreed).collect())
    }

    pub fn count(&self) -> usize {
        self.0.chars().count()
    }

    pub fn differ_from(&self, other: &Self) -> bool {
        let (mut changed, mut unsettled) = (0, 0);
        for pair in self.0.chars().zip(other.0.chars()) {
            match pair {
                (UNSETTLED, _) | (_, UNSETTLED) => unsettled += 1,
                (mine, theirs) => changed += usize::from(mine != theirs),
            }
        }
        is_beyond_chance(changed, unsettled, unsettled > 0)
    }

    /// Whether the program that `ask` asks afresh each time is not the one that gave these.
    pub fn are_gone(&self, mut ask: impl FnMut() -> Result<Vec<u8>>) -> Result<bool> {
        let unsettled = self.0.matches(UNSETTLED).count();
        let mut gone: Vec<_> = self.0.chars().enumerate().filter(|(_, given)| *given != UNSETTLED).collect();
        let mut times: Vec<Vec<u8>> = Vec::new();
        loop {
            let is_random = unsettled > 0 || times.iter().any(|actions| *actions != times[0]);
            let is_changed = is_beyond_chance(gone.len(), unsettled, is_random);
            if !is_changed || times.len() == TRIES {
                return Ok(is_changed);
            }
            let actions = ask()?;
            gone.retain(|&(choice, given)| actions.get(choice).is_some_and(|&now| letter(now) != given));
            times.push(actions);
        }
    }
}

fn is_beyond_chance(changed: usize, unsettled: usize, is_random: bool) -> bool {
    changed > unsettled + if is_random { BY_CHANCE } else { 0 }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::Answers;

    /// It picks among `options` at random in the first `tied` choices, and otherwise plays `usual`.
    fn program(generator: &mut Pcg32, choices: usize, (tied, options): (usize, u8), usual: u8) -> Vec<u8> {
        let answer = |choice| if choice < tied { generator.random_range(0..options) } else { usual };
        (0..choices).map(answer).collect()
    }

    fn recorded(mut ask: impl FnMut() -> Vec<u8>) -> Answers {
        Answers::agreed(&[ask(), ask(), ask(), ask()])
    }

    #[test]
    fn a_program_with_randomness_is_taken_for_another_under_1_percent_of_the_time() {
        const TRIALS: usize = 4000;
        let generator = &mut Pcg32::seed_from_u64(1);
        for ties in [(1, 2), (1, 4), (2, 2), (3, 3), (8, 2), (21, 2), (21, 4)] {
            let mut ask = || program(generator, 21, ties, 0);
            let (mut on_resuming, mut on_merging) = (0, 0);
            for _ in 0..TRIALS {
                let stored = recorded(&mut ask);
                on_resuming += usize::from(stored.are_gone(|| Ok(ask())).unwrap());
                on_merging += usize::from(stored.differ_from(&recorded(&mut ask)));
            }
            assert!(on_resuming.max(on_merging) < TRIALS / 100, "{ties:?}: {on_resuming}, {on_merging}");
        }
    }

    #[test]
    fn a_change_is_seen_through_some_randomness_and_without_any_in_one_answer() {
        let generator = &mut Pcg32::seed_from_u64(1);
        let [old, new] = [0, 1].map(|usual| recorded(|| program(generator, 341, (100, 2), usual)));
        assert!(old.differ_from(&new));
        assert!(old.are_gone(|| Ok(program(generator, 341, (100, 2), 1))).unwrap());

        let repeatable = recorded(|| vec![0, 1, 2]);
        assert!(repeatable.differ_from(&recorded(|| vec![0, 1, 3])));
        assert!(repeatable.are_gone(|| Ok(vec![0, 1, 3])).unwrap());
    }
}
