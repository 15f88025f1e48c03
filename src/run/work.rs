//! What all long work has in common.

use std::ops::Range;

use ludolab_core::{Result, refuse};

use super::{Coverage, Runner, Shard};
use crate::engine::{Contest, Setup};
use crate::player::Player;

/// Work that can stop at any point, be stored, and go on later to exactly the same result.
pub trait Work {
    /// Does what is left, and shows the work to `watch` each time that it has grown.
    ///
    /// After an error or an interruption, what was finished is kept and this can be called again.
    fn advance(&mut self, runner: &Runner, watch: &mut dyn FnMut(&Self) -> Result<()>) -> Result<()>;

    /// Does what is left.
    fn play(&mut self, runner: &Runner) -> Result<()> {
        self.advance(runner, &mut |_| Ok(()))
    }

    /// Seats the players of every table.
    fn contests(&self, runner: &Runner) -> Result<Vec<Contest>>;

    /// Games played, and the most that will be.
    fn progress(&self) -> (u64, u64);

    /// Whether nothing is left to do.
    fn is_complete(&self) -> bool {
        self.progress().0 == self.progress().1
    }

    /// The rules, the seed and the seating.
    fn setup(&self) -> &Setup;

    /// Every player who takes part.
    fn players_mut(&mut self) -> &mut [Player];

    /// Any others that it was given, which play no games.
    fn advisers(&self) -> &[Player] {
        &[]
    }

    /// One of its players as it first plays, if the work fills in blanks in its command.
    fn filled_in(&self, _player: &Player) -> Option<Result<Player>> {
        None
    }
}

/// Work whose games can be played apart, on many machines, and joined.
pub trait Divisible: Work {
    /// Which games are wanted, and which have been played.
    fn coverage(&self) -> &Coverage;

    /// Wants only one part of the games, or with `None` the whole.
    fn restrict(&mut self, shard: Option<Shard>) -> Result<()>;

    /// Plays no games but these, until it is stored.
    fn confine(&mut self, _games: Range<u64>) -> Result<()> {
        refuse!("this work can be divided only into equal shards")
    }

    /// Takes in the games of other parts, and from then on wants the whole.
    ///
    /// It refuses a part of different work, or one with games that are here already.
    fn merge(&mut self, other: &Self) -> Result<()>;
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
