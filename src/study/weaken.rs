//! Making a strategy just as weak as a game's difficulty setting needs.

use serde::Serialize;

use super::duel::{Duel, alone, fresh};
use crate::engine::Setup;
use crate::error::{Result, refuse};
use crate::player::Player;
use crate::run::{Runner, check_games};
use crate::strategy::Mistakes;

/// Weakness runs from 0, the strategy itself, through 1, random play, to 2, always its worst move.
const SURVEY: [f64; 9] = [0.0, 0.15, 0.3, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0];
const CORRECTIONS: usize = 2;

/// What to weaken, and how far.
#[derive(Clone, Debug)]
pub struct Weakening {
    /// The rules, the seed and the seating.
    pub setup: Setup,
    /// The strategy at full strength.
    pub strategy: Player,
    /// The strategy in every other seat.
    pub against: Player,
    /// Players at the table.
    pub players: usize,
    /// The win rate wanted.
    pub target: f64,
    /// Games in the final measurement. Finding the setting takes three times as many.
    pub games: u64,
}

/// A weakened strategy: the JSON that `ludo weaken` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Weakened {
    /// The strategy.
    #[serde(skip)]
    pub player: Player,
    /// The win rate wanted.
    pub target: f64,
    /// How often it goes wrong on purpose.
    pub mistakes: Mistakes,
    /// Its result on fresh dice.
    #[serde(flatten)]
    pub result: Duel,
    /// Players at the table.
    pub players: usize,
    /// The rules.
    pub rules: String,
    /// The seed.
    pub seed: u64,
}

fn mistakes_at(weakness: f64) -> Mistakes {
    let thousandths = (1000.0 * weakness.clamp(0.0, 2.0)).round();
    Mistakes {
        random: thousandths.min(2000.0 - thousandths) / 1000.0,
        worst: (thousandths - 1000.0).max(0.0) / 1000.0,
    }
}

impl Weakening {
    /// Finds the share of mistakes that gives the target. `watch` is told the share of the work done.
    pub fn find(&self, runner: &Runner, watch: &mut dyn FnMut(f64)) -> Result<Weakened> {
        self.setup.check(self.players)?;
        check_games(self.games)?;
        if !(0.0..=1.0).contains(&self.target) {
            refuse!("the target must be from 0% to 100%, not {}%", 100.0 * self.target);
        }
        let (mut part, mut played) = (0, 0);
        let mut measure = |weakness: f64, games: u64| {
            let table =
                alone(&self.strategy.clone().weakened(mistakes_at(weakness))?, &self.against, self.players);
            (part, played) = (part + 1, played + games);
            let duel = Duel::play(runner, fresh(&self.setup, part), table, games);
            watch(played as f64 / (self.games * (CORRECTIONS as u64 + 2)) as f64);
            duel
        };
        let survey_games = self.games.div_ceil(SURVEY.len() as u64);
        let survey =
            SURVEY.iter().map(|&weakness| measure(weakness, survey_games)).collect::<Result<Vec<_>>>()?;
        if survey.iter().all(|duel| duel.ci_high < self.target)
            || survey.iter().all(|duel| duel.ci_low > self.target)
        {
            let [strongest, weakest] = [0, SURVEY.len() - 1].map(|end| 100.0 * survey[end].win_rate);
            refuse!(
                "mistakes move `{}` only from about {strongest:.0}% to {weakest:.0}% against `{}`; choose a target \
                 between those, or start from a stronger strategy",
                self.strategy.name(),
                self.against.name()
            );
        }
        // Newton's method, with the slope of the survey around the target.
        let below =
            (1..SURVEY.len()).find(|&at| survey[at].win_rate <= self.target).unwrap_or(SURVEY.len() - 1);
        let (left, right) = (below.saturating_sub(2), (below + 1).min(SURVEY.len() - 1));
        let slope =
            ((survey[right].win_rate - survey[left].win_rate) / (SURVEY[right] - SURVEY[left])).min(-0.01);
        let correct =
            |weakness: f64, duel: &Duel| (weakness + (self.target - duel.win_rate) / slope).clamp(0.0, 2.0);
        let mut weakness = correct(SURVEY[below], &survey[below]);
        for _ in 0..CORRECTIONS {
            weakness = correct(weakness, &measure(weakness, self.games)?);
        }
        let (result, mistakes, rules) =
            (measure(weakness, self.games)?, mistakes_at(weakness), &self.setup.rules);
        let description = format!(
            "{}, weakened to win {:.1}% against {} at a table of {}, under {rules}.",
            self.strategy.name(),
            100.0 * self.target,
            self.against.name(),
            self.players
        );
        Ok(Weakened {
            player: self.strategy.clone().weakened(mistakes)?.named(self.strategy.name(), &description),
            target: self.target,
            mistakes,
            result,
            players: self.players,
            rules: rules.to_string(),
            seed: self.setup.seed,
        })
    }
}
