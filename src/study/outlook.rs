//! Who is winning.

use ludolab_core::Result;
use ludolab_core::game::{Position, Rules};
use ludolab_core::strategy::ROLLOUT_THROWS;
use serde::Serialize;

use super::playouts::{Pilot, USUAL_GAMES};
use crate::engine::Setup;
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats, as_two_lists};
use crate::report::text::{WORDS_THEN_NUMBERS, listed, percent, percent_interval, table, thousands};
use crate::report::{Document, LETTERS, Printed, side_names, summary_json};
use crate::run::{Run, Runner, Work};
use crate::strategy::{Policy, chances_in};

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
    /// The seat whose chance is clearly the best; of partners, the lower.
    pub leader: Option<usize>,
    /// That seat, or all that cannot be told apart from the highest.
    pub could_lead: Vec<usize>,
    /// What could change its conclusion, and notes on who judged.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
    #[serde(skip)]
    sides: Vec<String>,
}

impl Outlook {
    /// Asks `judge`. One that has no chances of its own to give plays `games` out, in every seat: by default as many
    /// as take about a second, by a count of work and not by the clock.
    pub fn new(
        rules: &Rules,
        position: Position,
        judge: &Player,
        games: Option<u64>,
        runner: &Runner,
    ) -> Result<Self> {
        let notation = rules.notation(&position);
        let mut setup = Setup::new(rules.clone(), 0).starting_at(&notation)?;
        setup.throw_limit = ROLLOUT_THROWS;
        let seats = position.players();
        let mut caveats = Caveats::of([judge], rules);
        let mut rollouts = None;
        let (chances, intervals) = match judge.policy(rules, seats, runner.stop())? {
            Policy::Judging(judge) => (chances_in(&*judge, rules, &position)[..seats].to_vec(), None),
            _ => {
                let games = match games {
                    Some(games) => games,
                    None => Pilot::play(rules, &position, runner)?
                        .affordable_games(rules, judge, 1, USUAL_GAMES)?
                        .into(),
                };
                rollouts = Some(games);

                let mut run = Run::new(setup, vec![judge.in_playouts().clone(); seats], games)?;
                run.play(runner)?;
                let summary = run.summary();
                caveats = caveats.unfinished(summary.unfinished, games, ROLLOUT_THROWS);
                let intervals =
                    summary.players.iter().map(|player| [player.ci_low, player.ci_high]).collect();
                (summary.players.iter().map(|player| player.win_rate).collect(), Some(intervals))
            }
        };
        runner.stop().check()?;
        let sides = rules.sides(seats);
        let highest = (0..sides).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0);
        // One side's wins are another's losses, so the interval of a gap is as wide as both together.
        let range =
            |side: usize| intervals.as_ref().map_or([chances[side]; 2], |all: &Vec<[f64; 2]>| all[side]);
        let could_lead: Vec<_> = (0..sides).filter(|&side| range(side)[1] >= range(highest)[0]).collect();
        Ok(Self {
            position: notation,
            seat: position.mover(),
            rules: rules.to_string(),
            judge: judge.label(rules),
            rollouts,
            chances,
            intervals,
            leader: (could_lead.len() == 1).then_some(highest),
            could_lead,
            caveats: caveats.list(),
            sides: side_names(rules, seats),
        })
    }
}

impl Printed for Outlook {
    fn document(&self) -> Document {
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
        let could_lead = listed(self.could_lead.iter().map(|&side| &self.sides[side]));
        let verdict = match self.leader {
            Some(leader) => {
                format!("{could_lead} is winning, with a chance of {}", percent(self.chances[leader]))
            }
            None => format!("{could_lead} cannot be told apart"),
        };
        let mut document = Document::new("Who is winning", "", &self.caveats);
        document.answer(&format!("{verdict}, {method}. It is {}'s turn.", LETTERS[self.seat]));
        document.table(table(header, &WORDS_THEN_NUMBERS, self.sides.iter().enumerate().map(row)));
        document
    }

    fn json(&self) -> Result<String> {
        summary_json(self)
    }
}
