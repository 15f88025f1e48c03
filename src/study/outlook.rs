//! Who is winning.

use ludolab_core::Result;
use ludolab_core::family::AnyPosition;
use ludolab_core::game::Rules;
use serde::Serialize;

use super::advice::ROLLOUTS;
use crate::engine::Setup;
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats, preface};
use crate::report::text::{WORDS_THEN_NUMBERS, percent, percent_interval, table, thousands};
use crate::report::{LETTERS, Printed, side_name, summary_json};
use crate::run::{Run, Runner, Work};
use crate::strategy::Policy;

/// Each seat's chance of winning before the mover throws: the JSON that `ludo advise` prints without a throw.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outlook {
    /// The position, in notation.
    pub position: String,
    /// The seat to throw.
    pub seat: usize,
    /// The rules.
    pub rules: String,
    /// The strategy whose opinion this is.
    pub judge: String,
    /// Games played out, if the judge has no chances of its own to give.
    pub rollouts: Option<u64>,
    /// By seat. Partners both have that of their side.
    pub chances: Vec<f64>,
    /// The interval of each, if games were played out.
    pub intervals: Option<Vec<[f64; 2]>>,
    /// The first seat with the best chance.
    pub leader: usize,
    /// What could change its conclusion.
    pub caveats: Vec<Caveat>,
    #[serde(skip)]
    sides: Vec<String>,
}

impl Outlook {
    /// Asks `judge`. One that has no chances of its own to give plays games out, in every seat.
    pub fn new(rules: &Rules, position: AnyPosition, judge: &Player, runner: &Runner) -> Result<Self> {
        Self::from_games(rules, position, judge, ROLLOUTS.into(), runner)
    }

    fn from_games(
        rules: &Rules,
        position: AnyPosition,
        judge: &Player,
        games: u64,
        runner: &Runner,
    ) -> Result<Self> {
        let notation = rules.any_notation(&position);
        let setup = Setup::new(rules.clone(), 0).starting_at(&notation)?;
        let seats = position.players();
        let mut caveats = Caveats::of([judge], rules);
        let (chances, intervals) = match (judge.policy(rules, seats, runner.stop())?, position.ludo()) {
            (Policy::Judging(judge), Some(position)) => (judge.chances(position)[..seats].to_vec(), None),
            _ => {
                let limit = setup.throw_limit;
                let mut run = Run::new(setup, vec![judge.in_playouts().clone(); seats], games)?;
                run.play(runner)?;
                let summary = run.summary();
                caveats = caveats.unfinished(summary.unfinished, games, limit);
                let (chances, intervals): (Vec<_>, Vec<_>) = summary
                    .players
                    .iter()
                    .map(|player| (player.win_rate, [player.ci_low, player.ci_high]))
                    .unzip();
                (chances, Some(intervals))
            }
        };
        runner.stop().check()?;
        let sides = rules.sides(seats);
        let leader = (0..sides).rev().max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0);
        let is_close = |intervals: &Vec<[f64; 2]>| {
            (0..sides).any(|side| side != leader && intervals[side][1] >= intervals[leader][0])
        };
        let doubt = intervals
            .as_ref()
            .is_some_and(is_close)
            .then(|| Caveat::TooFewGames { to: "tell who is ahead".into() });
        Ok(Self {
            position: notation,
            seat: position.mover(),
            rules: rules.to_string(),
            judge: judge.label(rules),
            rollouts: intervals.is_some().then_some(games),
            chances,
            intervals,
            leader,
            caveats: caveats.and(doubt).list(),
            sides: (0..sides).map(|side| side_name(rules, side)).collect(),
        })
    }
}

/// The chances of an [`Outlook`], from so many `games` if any are played.
pub fn chances(
    rules: &Rules,
    position: AnyPosition,
    judge: &Player,
    games: u64,
    runner: &Runner,
) -> Result<Vec<f64>> {
    Outlook::from_games(rules, position, judge, games, runner).map(|outlook| outlook.chances)
}

impl Printed for Outlook {
    fn text(&self) -> String {
        let method = match self.rollouts {
            Some(games) => format!("from {} games played out by {}", thousands(games), self.judge),
            None => format!("as {} judges it", self.judge),
        };
        let header =
            &["player", "chance of winning", "95% interval"][..2 + usize::from(self.intervals.is_some())];
        let row = |(side, name): (usize, &String)| {
            let interval = self.intervals.as_ref().map(|all| percent_interval(all[side][0], all[side][1]));
            [name.clone(), percent(self.chances[side])].into_iter().chain(interval).collect()
        };
        format!(
            "{}{} is winning, with a chance of {}, {method}. It is {}'s turn.\n\n{}",
            preface(&self.caveats),
            self.sides[self.leader],
            percent(self.chances[self.leader]),
            LETTERS[self.seat],
            table(header, &WORDS_THEN_NUMBERS, self.sides.iter().enumerate().map(row))
        )
    }

    fn json(&self) -> Result<String> {
        summary_json(self)
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.caveats.clone()
    }
}
