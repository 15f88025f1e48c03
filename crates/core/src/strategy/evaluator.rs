//! Judging positions, and playing by that judgement.

use crate::choice::Decision;
use crate::game::{MAX_PLAYERS, Move, Position, Rules};

/// Each seat's chance of winning; 0 past the last seat. Partners both have that of their side.
pub type Chances = [f64; MAX_PLAYERS];

/// Something that says how likely each player is to win, before the mover throws.
///
/// It plays by making the move after which it gives the mover the best chance.
pub trait Evaluator: Send + Sync {
    /// The chances of being the next to finish, in a position where two or more have not.
    fn chances(&self, position: &Position) -> Chances;

    /// The mean of the chances after each throw and its best move. An evaluator may know a quicker way to it.
    #[doc(hidden)]
    fn chances_a_throw_on(&self, rules: &Rules, position: &Position) -> Chances {
        expected(&chances_by_throw(self, rules, position))
    }
}

/// The chances once `seat` has won.
fn certain(rules: &Rules, seat: usize) -> Chances {
    std::array::from_fn(|other| f64::from(rules.side_of(other) == rules.side_of(seat)))
}

/// The chances after a throw is played.
#[inline]
pub fn chances_after(
    evaluator: &(impl Evaluator + ?Sized),
    rules: &Rules,
    position: &Position,
    die: u8,
    chosen: Option<Move>,
) -> Chances {
    let mut after = *position;
    match rules.play(&mut after, die, chosen).finisher(position.mover()) {
        Some(seat) => certain(rules, seat),
        None => evaluator.chances(&after),
    }
}

/// The chances after each throw, if the mover makes the move that is judged best.
pub fn chances_by_throw(
    evaluator: &(impl Evaluator + ?Sized),
    rules: &Rules,
    position: &Position,
) -> [(Option<Move>, Chances); 6] {
    best_by_throw(rules, position, |die, chosen| chances_after(evaluator, rules, position, die, chosen))
}

/// The same, given the chances `after` a throw and a move.
#[inline(always)]
pub(super) fn best_by_throw(
    rules: &Rules,
    position: &Position,
    after: impl Fn(u8, Option<Move>) -> Chances,
) -> [(Option<Move>, Chances); 6] {
    let mover = position.mover() % MAX_PLAYERS;
    let mut by_throw = [(None, Chances::default()); 6];
    // All throws below six that allow no move lead to the same position.
    let mut after_pass = None;
    for (die, best) in (1..).zip(&mut by_throw) {
        for &candidate in rules.legal_moves(position, die).iter() {
            let chances = after(die, Some(candidate));
            if best.0.is_none() || chances[mover] > best.1[mover] {
                *best = (Some(candidate), chances);
            }
        }
        if best.0.is_none() {
            best.1 =
                if die < 6 { *after_pass.get_or_insert_with(|| after(die, None)) } else { after(die, None) };
        }
    }
    by_throw
}

/// The mean over the six throws.
#[inline]
pub fn expected(by_throw: &[(Option<Move>, Chances); 6]) -> Chances {
    std::array::from_fn(|seat| by_throw.iter().map(|throw| throw.1[seat]).sum::<f64>() / 6.0)
}

impl Decision<'_> {
    /// The mover's chance of winning after a legal move, as `evaluator` judges it.
    #[inline]
    pub fn chance(&self, evaluator: &dyn Evaluator, chosen: Move) -> f64 {
        chances_after(evaluator, self.rules, &self.position, self.die, Some(chosen))[self.position.mover()]
    }
}
