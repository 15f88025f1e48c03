//! The search for the right share of mistakes: a survey, two corrections, and a measurement on fresh dice.

use std::path::Path;

use ludolab_core::game::Rules;
use ludolab_core::{Result, refuse};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Weakened, Weakening};
use crate::engine::{Contest, Setup};
use crate::files::BinaryFile;
use crate::formats::WEAKENING_CHECKPOINT;
use crate::job::{Checkpointed, Contents, Job, Products, Status, Watch, request_in};
use crate::player::Player;
use crate::report::Printed;
use crate::report::caveat::{Caveat, Caveats, described};
use crate::report::text::{at_table, opponents};
use crate::run::{Runner, check_games};
use crate::strategy::Mistakes;
use crate::study::duel::{Duel, alone, fresh, none_finished};

/// A win rate further than this from the target has missed it, however wide its interval.
const NEAR: f64 = 0.01;

/// Weakness runs from 0, the strategy itself, through 1, random play, to 2, always its worst move.
const SURVEY: [f64; 9] = [0.0, 0.15, 0.3, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0];
const CORRECTIONS: usize = 2;
const MEASUREMENTS: usize = SURVEY.len() + CORRECTIONS + 1;

fn mistakes_at(weakness: f64) -> Mistakes {
    let thousandths = (1000.0 * weakness.clamp(0.0, 2.0)).round();
    Mistakes {
        random: thousandths.min(2000.0 - thousandths) / 1000.0,
        worst: (thousandths - 1000.0).max(0.0) / 1000.0,
    }
}

/// A [`Weakening`] under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WeakenJob {
    setup: Setup,
    /// The strategy and its opponent.
    players: [Player; 2],
    table_size: usize,
    target: f64,
    games: u64,
    measured: Vec<Duel>,
    #[serde(skip)]
    result: Option<Weakened>,
}

impl WeakenJob {
    /// Checks what is asked for.
    pub fn new(Weakening { setup, strategy, against, players, target, games }: Weakening) -> Result<Self> {
        let job = Self {
            table_size: setup.rules.sides(players),
            setup,
            players: [strategy, against],
            target,
            games,
            measured: Vec::new(),
            result: None,
        };
        job.check().map(|()| job)
    }

    fn read(path: &Path) -> Result<Self> {
        let (job, mut body) = WEAKENING_CHECKPOINT.open::<Self>(path)?;
        body.read(&mut [])?;
        job.check().map_err(|cause| body.damaged(&cause))?;
        Ok(job)
    }

    fn check(&self) -> Result<()> {
        self.setup.check(self.table_size)?;
        check_games(self.games)?;
        if !(0.0..=1.0).contains(&self.target) {
            refuse!("the target must be from 0% to 100%, not {}%", 100.0 * self.target);
        }
        if self.measured.len() > MEASUREMENTS {
            refuse!("its tallies do not add up");
        }
        self.measured.iter().try_for_each(Duel::check)
    }

    fn games_in(&self, measurement: usize) -> u64 {
        if measurement < SURVEY.len() { self.games.div_ceil(SURVEY.len() as u64) } else { self.games }
    }

    /// The weakness that a measurement tries, given those before it.
    fn weakness_in(&self, measurement: usize) -> Result<f64> {
        if let Some(&weakness) = SURVEY.get(measurement) {
            return Ok(weakness);
        }
        let (survey, corrections) = self.measured[..measurement].split_at(SURVEY.len());
        self.check_reach(survey)?;
        // Newton's method, with the slope of the survey around the target.
        let last = SURVEY.len() - 1;
        let below = (1..=last).find(|&at| survey[at].win_rate <= self.target).unwrap_or(last);
        let left = below.saturating_sub(2);
        let right = last.min(below + 1);
        let slope =
            ((survey[right].win_rate - survey[left].win_rate) / (SURVEY[right] - SURVEY[left])).min(-0.01);
        let correct =
            |weakness: f64, duel: &Duel| (weakness + (self.target - duel.win_rate) / slope).clamp(0.0, 2.0);
        Ok(corrections.iter().fold(correct(SURVEY[below], &survey[below]), correct))
    }

    fn check_reach(&self, survey: &[Duel]) -> Result<()> {
        if survey.iter().all(|duel| duel.unfinished == duel.games) {
            return Err(none_finished(&self.setup));
        }
        if survey.iter().all(|duel| duel.ci_high < self.target)
            || survey.iter().all(|duel| duel.ci_low > self.target)
        {
            let [strongest, weakest] = [0, SURVEY.len() - 1].map(|end| 100.0 * survey[end].win_rate);
            let [strategy, against] = self.players.each_ref().map(Player::name);
            let caveats = Caveats::default().unfinished_in(survey, self.setup.throw_limit).list();
            refuse!(
                "{}mistakes move `{strategy}` only from about {strongest:.0}% to {weakest:.0}% against `{against}`; \
                 choose a target between those, or start from a stronger strategy",
                caveats.iter().map(|caveat| format!("{caveat} So far as they go, ")).collect::<String>()
            );
        }
        Ok(())
    }

    fn table_at(&self, weakness: f64) -> Result<Vec<Player>> {
        let [strategy, against] = &self.players;
        Ok(alone(&strategy.clone().weakened(mistakes_at(weakness))?, against, self.table_size))
    }

    /// The result, once every measurement is made.
    pub(super) fn weakened(&self) -> Result<Weakened> {
        let [strategy, against] = &self.players;
        let rules = &self.setup.rules;
        let mistakes = mistakes_at(self.weakness_in(MEASUREMENTS - 1)?);
        let description = format!(
            "{}, weakened to win {:.1}% against {} {}, under {rules}.",
            strategy.label(rules),
            100.0 * self.target,
            against.label(rules),
            at_table(rules, self.table_size)
        );
        let result = self.measured[MEASUREMENTS - 1].clone();
        let is_missed =
            !result.estimate().covers(self.target) || (result.win_rate - self.target).abs() > NEAR;
        let missed = Caveat::MissedTarget { target: self.target, win_rate: result.win_rate };
        let caveats = Caveats::of(&self.players, rules)
            .seating(&self.setup, self.players[0].name())
            .unfinished_in(std::slice::from_ref(&result), self.setup.throw_limit)
            .and(is_missed.then_some(missed))
            .list();
        Ok(Weakened {
            player: strategy
                .clone()
                .weakened(mistakes)?
                .named(strategy.name(), &described(&description, &caveats)),
            target: self.target,
            mistakes,
            result,
            players: self.table_size,
            rivals: opponents(rules, self.table_size, &against.label(rules)),
            rules: rules.to_string(),
            seed: self.setup.seed,
            caveats,
        })
    }
}

impl Checkpointed for WeakenJob {
    const KIND: &'static str = "weaken";

    fn from_checkpoint(path: &Path) -> Result<Option<Self>> {
        WEAKENING_CHECKPOINT.claims(path).then(|| Self::read(path)).transpose()
    }
}

impl Job for WeakenJob {
    fn kind(&self) -> &'static str {
        Self::KIND
    }

    fn request(&self) -> Json {
        request_in(self, &["/measured"])
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.setup.rules)
    }

    fn seed(&self) -> Option<u64> {
        Some(self.setup.seed)
    }

    fn participants(&mut self) -> &mut [Player] {
        &mut self.players
    }

    fn products(&self) -> Products {
        Products::Strategy("toml")
    }

    fn tables(&self, runner: &Runner) -> Result<Vec<Contest>> {
        Ok(vec![runner.seat(&self.setup, &self.table_at(0.0)?)?])
    }

    fn check_strategy(&self, path: &Path) -> Result<()> {
        self.table_at(0.0)?[0].to_toml(path).map(drop)
    }

    fn start(&mut self, _: &Runner, checkpoint: Option<&Path>) -> Result<()> {
        if let Some(path) = checkpoint {
            self.measured = Self::read(path)?.measured;
        }
        Ok(())
    }

    fn step(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()> {
        for measurement in self.measured.len()..MEASUREMENTS {
            let table = self.table_at(self.weakness_in(measurement)?)?;
            let setup = fresh(&self.setup, measurement as u64 + 1);
            self.measured.push(Duel::play(runner, setup, table, self.games_in(measurement))?);
            watch(self)?;
        }
        self.result = Some(self.weakened()?);
        Ok(())
    }

    fn save(&self, checkpoint: &Path) -> Result<()> {
        WEAKENING_CHECKPOINT.save(checkpoint, self, &[])
    }

    fn status(&self) -> Status {
        let games = |measurements: usize| (0..measurements).map(|each| self.games_in(each)).sum();
        let made = self.measured.len();
        Status {
            done: games(made),
            total: games(MEASUREMENTS),
            stage: None,
            is_finished: self.result.is_some(),
        }
    }

    fn findings(&self) -> Option<&dyn Printed> {
        Some(self.result.as_ref()?)
    }

    fn contents(&self) -> Result<Contents> {
        Ok(self.result.as_ref().map(|result| Contents::strategy(result.player.clone())).unwrap_or_default())
    }
}
