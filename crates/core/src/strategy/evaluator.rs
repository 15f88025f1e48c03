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
    // All throws below six that allow no move lead to the same position.
    let mut after_pass = None;
    [1, 2, 3, 4, 5, 6].map(|die| {
        let judge = |chosen| (chosen, chances_after(evaluator, rules, position, die, chosen));
        let moves = rules.legal_moves(position, die);
        let judged = moves.iter().map(|&candidate| judge(Some(candidate)));
        match judged.reduce(
            |best, next| {
                if next.1[position.mover()] > best.1[position.mover()] { next } else { best }
            },
        ) {
            Some(best) => best,
            None if die < 6 => *after_pass.get_or_insert_with(|| judge(None)),
            None => judge(None),
        }
    })
}

/// The mean over the six throws.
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
