//! Work that can be played in parts, on many machines, and joined.

use std::any::Any;

use ludolab_core::{Result, refuse};

use super::{Coverage, Work};
use crate::engine::Setup;
use crate::player::Player;

/// Work whose games can be played apart and joined.
pub trait Divisible: Work {
    /// Which games are wanted, and which have been played.
    fn coverage(&self) -> &Coverage;

    /// The same, so that only some of the games can be asked for.
    fn coverage_mut(&mut self) -> &mut Coverage;

    /// Takes in the games of another part, and from then on wants the whole.
    ///
    /// It refuses a part of different work, or one with games that are here already.
    fn merge(&mut self, other: &dyn Work) -> Result<()>;
}

/// `other` as the type that `mine` has, if the two are of one kind.
pub(crate) fn same_kind<'a, W: Work>(mine: &W, other: &'a dyn Work) -> Result<&'a W> {
    match (other as &dyn Any).downcast_ref() {
        Some(other) => Ok(other),
        None => refuse!(
            "it is the record of `ludo {}`, but one of `ludo {}` is needed here",
            other.kind(),
            mine.kind()
        ),
    }
}

/// Refuses to merge parts of different work, naming the first difference.
pub(crate) fn check_same(mine: (&Setup, &[Player], u64), theirs: (&Setup, &[Player], u64)) -> Result<()> {
    let describe = |(setup, players, games): (&Setup, &[Player], u64)| {
        [
            ("rules", setup.rules.to_string()),
            ("seed", setup.seed.to_string()),
            ("position", setup.notation().unwrap_or_else(|| "the start".into())),
            ("seating", setup.seating.to_string()),
            ("first thrower", setup.first.to_string()),
            ("finish", format!("{:?}", setup.finish)),
            ("limit on throws", setup.throw_limit.to_string()),
            ("strategies", players.iter().map(Player::name).collect::<Vec<_>>().join(" ")),
            ("number of games", games.to_string()),
        ]
    };
    const FIX: &str = "merge only shards that were run with the same arguments";
    if let Some(((what, a), (_, b))) = describe(mine).into_iter().zip(describe(theirs)).find(|(a, b)| a != b)
    {
        refuse!("the records differ in their {what}: `{a}` and `{b}`; {FIX}");
    }
    for (player, other) in mine.1.iter().zip(theirs.1) {
        let name = player.name();
        if player != other {
            refuse!("the records differ in the contents of `{name}`; {FIX}");
        }
        if let Some(change) = player.change_from(other) {
            refuse!(
                "`{name}` is not the same program in both: {change}. Two programs' games cannot be summed; \
                 play the shards of one again with the other"
            );
        }
    }
    Ok(())
}
