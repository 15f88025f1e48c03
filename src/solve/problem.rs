//! What is to be solved, and whether it fits.

use ludolab_core::game::Rules;
use ludolab_core::input::{after_built_in, refuse_two_meanings, same_name};
use ludolab_core::{Result, refuse};
use ludolab_solver::Space;
use serde::{Deserialize, Serialize};

use crate::memory;
use crate::player::Player;
use crate::wording::{Mention, thousands};

/// Below this, rounding could keep the values from ever settling.
const LEAST_RESIDUAL: f64 = 5e-8;
/// The move tables and the index, which come on top of the values.
const BYTES_PER_PLACING: u64 = 2048;

/// How one of the two plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Conduct {
    /// As well as can be, knowing how the other plays.
    Best,
    /// By a strategy whose choice depends on the position alone.
    As(Box<Player>),
}

impl Conduct {
    /// `best`, or any strategy that [`Player::load`] finds.
    pub fn load(typed: &str) -> Result<Self> {
        match after_built_in(typed) {
            Some(name) if same_name(name, "best") => Ok(Self::Best),
            None if same_name(typed, "best") => refuse_two_meanings("strategy", typed).map(|()| Self::Best),
            _ => Player::load(typed).map(|player| Self::As(player.into())),
        }
    }

    pub(super) fn label(&self, rules: &Rules) -> String {
        self.player().map_or("best".to_owned(), |player| player.label(rules))
    }

    pub(super) fn player(&self) -> Option<&Player> {
        match self {
            Self::Best => None,
            Self::As(player) => Some(player),
        }
    }
}

/// A two-player game to solve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub(super) rules: Rules,
    pub(super) plays: [Conduct; 2],
    pub(super) residual: f64,
}

/// What solving a game takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// Pairs of placings of the two players' pieces.
    pub positions: u64,
    /// Memory.
    pub bytes: u64,
}

impl std::fmt::Display for Size {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let positions = thousands(self.positions);
        write!(out, "{positions} positions in {} of memory", memory::describe(self.bytes))
    }
}

impl Problem {
    /// The residual that is used unless another is asked for.
    pub const RESIDUAL: f64 = 1e-7;

    /// The first of `plays` throws first. Iteration stops when no value changes by more than `residual`.
    pub fn new(rules: Rules, plays: [Conduct; 2], residual: f64) -> Result<Self> {
        let problem = Self { rules, plays, residual };
        problem.check().map(|()| problem)
    }

    /// Perfect play on both sides.
    pub fn perfect(rules: Rules) -> Self {
        Self { rules, plays: [Conduct::Best, Conduct::Best], residual: Self::RESIDUAL }
    }

    fn check_rules(&self) -> Result<()> {
        self.rules.require_ludo("games are solved")?;
        let options = self.rules.options();
        if options.teams {
            refuse!("{} has four seats, and only two-player games can be solved", self.rules);
        }
        if options.turns > 0 {
            refuse!(
                "{} cannot be solved: with `turns`, each position has a value for every turn that is left",
                self.rules
            );
        }
        Ok(())
    }

    pub(super) fn check(&self) -> Result<()> {
        self.check_rules()?;
        if !(LEAST_RESIDUAL..=0.01).contains(&self.residual) {
            refuse!("the residual must be from {LEAST_RESIDUAL:e} to 0.01, not {:e}", self.residual);
        }
        match self.plays.iter().filter_map(Conduct::player).find(|player| !player.scores_moves()) {
            Some(player) => refuse!(
                "`{}` cannot be solved exactly, as only weights, tables, networks and expectimax can; \
                 measure it with `ludo run` or `ludo grade`",
                player.name()
            ),
            None => Ok(()),
        }
    }

    /// Whether both play perfectly, so that the values make a table.
    pub fn is_perfect(&self) -> bool {
        self.plays == [Conduct::Best, Conduct::Best]
    }

    /// The players that need values of their own.
    pub(super) fn sides(&self) -> &[Conduct] {
        &self.plays[..if self.plays[0] == self.plays[1] { 1 } else { 2 }]
    }

    pub(super) fn size_in(&self, space: &Space) -> Size {
        let width = space.width() as u64;
        let rows = |play: &Conduct| width + space.turns.len() as u64 + play.player().map_or(0, |_| width);
        let words = self.sides().iter().map(rows).sum::<u64>() * width;
        Size { positions: width * width, bytes: 4 * words + BYTES_PER_PLACING * width }
    }

    /// Its size, if it fits in `limit` bytes, or without a limit in the memory that is free.
    pub fn fit(&self, limit: Option<u64>) -> Result<Size> {
        self.check_rules()?;
        let size_of = |rules: &Rules| Space::new(rules).map(|space| self.size_in(&space));
        let size = size_of(&self.rules)?;
        let room = limit.or_else(memory::available).unwrap_or(u64::MAX);
        if size.bytes <= room {
            return Ok(size);
        }
        let fewer = (1..self.rules.pieces()).rev().map(|pieces| format!("pieces={pieces}"));
        let fits = |change: String| {
            let size = size_of(&self.rules.with_settings(&[&change]).ok()?).ok()?;
            (size.bytes <= room).then(|| format!("{} would fit: {size}", Mention::RuleChange(&change)))
        };
        let ways: Vec<_> =
            fewer.into_iter().find_map(fits).into_iter().chain(fits("track=28".into())).collect();
        refuse!(
            "two-player {} has {size}, and there is room for {}; {}",
            self.rules,
            memory::describe(room),
            if ways.is_empty() { "allow more memory".to_owned() } else { ways.join("; ") }
        )
    }
}
