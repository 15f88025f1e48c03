//! Searching for the weights that win most often.

mod report;
mod space;
mod summary;

use ludolab_core::dice::derive_seed;
use ludolab_core::{Result, refuse};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use space::WeightSpace;
pub use summary::{FeatureWorth, TuningSummary};

use crate::engine::{Contest, Setup};
use crate::formats::record::Recorded;
use crate::player::Player;
use crate::run::{Runner, Work, check_games};
use crate::stats::CmaEs;
use crate::strategy::{Feature, Weights};
use crate::study::duel::{Duel, alone, fresh, none_finished};
use crate::wording::Setting;

const POPULATION: usize = 32;
/// Games for each candidate against each opponent in the first generation: whole cycles at any table.
const FIRST_GAMES: u64 = 960;
const MAX_POOL: usize = 32;
/// Keeps weights near 100 at most, unless a fixed one sets their scale.
const LARGEST_COORDINATE: f64 = 10.0;

/// One generation of the search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// Games played by the search so far.
    pub games: u64,
    /// Games that each candidate played against each opponent.
    pub games_each: u64,
    /// The mean win rate of the candidates.
    pub mean_win_rate: f64,
    /// That of the best, which luck flatters.
    pub best_win_rate: f64,
    /// The step size of the search afterwards.
    pub step: f64,
    /// The centre of the search afterwards.
    pub weights: Weights,
}

/// A search for weights, and then the measurement of what it found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    setup: Setup,
    table_size: usize,
    pool: Vec<Player>,
    /// Opponents that it is measured against but not tuned on.
    others: Vec<Player>,
    start: Weights,
    fixed: Vec<Feature>,
    budget: u64,
    search: CmaEs,
    games_each: u64,
    history: Vec<Generation>,
    /// The results of the first of [`Tuning::trials`].
    results: Vec<Duel>,
}

/// One measurement of the weights found.
struct Trial<'a> {
    without: Option<Feature>,
    against: &'a Player,
    games: u64,
}

impl Tuning {
    /// Tunes from `start`, holding `fixed` as they are there, to beat full tables of each of `pool`.
    /// The search plays at most `budget` games.
    pub fn new(
        setup: Setup,
        table_size: usize,
        pool: Vec<Player>,
        start: Weights,
        fixed: Vec<Feature>,
        budget: u64,
    ) -> Result<Self> {
        setup.check(table_size)?;
        let mut others = Player::load_all(&["random", "capture-then-lead", "avoid-danger-zone", "textbook"])?;
        others.retain(|other| !pool.contains(other));
        let search = CmaEs::new(WeightSpace::new(&start, &fixed, &setup.rules, table_size).origin(), 1.0);
        let history = Vec::new();
        let results = Vec::new();
        let tuning = Self {
            setup,
            table_size,
            pool,
            others,
            start,
            fixed,
            budget,
            search,
            games_each: FIRST_GAMES,
            history,
            results,
        };
        tuning.check().map(|()| tuning)
    }

    /// The weights of a strategy to start from, which must be made of them.
    pub fn starting_weights(start: &Player) -> Result<Weights> {
        match start.weights() {
            Some(weights) => Ok(weights.clone()),
            None => refuse!("`{}` is not made of weights; start from a file of them", start.name()),
        }
    }

    fn check(&self) -> Result<()> {
        self.setup.check(self.table_size)?;
        check_games(self.budget)?;
        if !(1..=MAX_POOL).contains(&self.pool.len()) {
            refuse!("tuning needs 1 to {MAX_POOL} opponents, not {}", self.pool.len());
        }
        if self.budget < self.generation_games(FIRST_GAMES) {
            refuse!(
                "one generation takes {} games; raise {}",
                self.generation_games(FIRST_GAMES),
                Setting::Games
            );
        }
        let free = self.space().origin().len();
        if free == 0 {
            refuse!(
                "every weight that matters under these rules is fixed; leave one out of {}",
                Setting::Fix
            );
        }
        let is_sound = self.search.has_dimension(free)
            && (FIRST_GAMES..=2 * self.budget).contains(&self.games_each)
            && self.searched() <= self.budget
            && self.others.len() <= MAX_POOL
            && self.results.len() <= if self.is_searching() { 0 } else { self.trials().len() }
            && self.results.iter().zip(self.trials()).all(|(result, trial)| result.games == trial.games);
        if !is_sound {
            refuse!("its tallies do not add up");
        }
        self.results.iter().try_for_each(Duel::check)
    }

    fn space(&self) -> WeightSpace {
        WeightSpace::new(&self.start, &self.fixed, &self.setup.rules, self.table_size)
    }

    /// The weights at the centre of the search.
    pub fn weights(&self) -> Weights {
        self.space().weights(&self.search.mean)
    }

    /// The generations so far.
    pub fn history(&self) -> &[Generation] {
        &self.history
    }

    fn generation_games(&self, games_each: u64) -> u64 {
        games_each * (POPULATION * self.pool.len()) as u64
    }

    fn searched(&self) -> u64 {
        self.history.last().map_or(0, |generation| generation.games)
    }

    fn is_searching(&self) -> bool {
        self.searched() + self.generation_games(self.games_each) <= self.budget
    }

    /// The pool, the others, and the pool again without each feature in turn.
    fn trials(&self) -> Vec<Trial<'_>> {
        let games =
            |parts: u64| (self.budget / parts / self.pool.len() as u64).max(FIRST_GAMES).next_multiple_of(24);
        let main = self.pool.iter().map(|against| Trial { without: None, against, games: games(20) });
        let others = self.others.iter().map(|against| Trial { without: None, against, games: games(200) });
        let features: Vec<_> = self.weights().iter().map(|(feature, _)| Some(feature)).collect();
        let lacking = features.into_iter().flat_map(|without| {
            self.pool.iter().map(move |against| Trial { without, against, games: games(100) })
        });
        main.chain(others).chain(lacking).collect()
    }

    /// A candidate's win rate, and whether any of its games was finished.
    fn win_rate(&self, runner: &Runner, setup: &Setup, weights: Weights) -> Result<(f64, bool)> {
        let candidate = Player::weighted("candidate", weights);
        let mut wins = 0;
        let mut any_finished = false;
        for (opponent, against) in (0..).zip(&self.pool) {
            let contest = runner.seat(setup, &alone(&candidate, against, self.table_size))?;
            let games = opponent * self.games_each..(opponent + 1) * self.games_each;
            contest.play(runner.engine(), games, |outcome| {
                wins += u64::from(outcome.winner() == Some(0));
                any_finished |= outcome.winner().is_some();
            })?;
        }
        Ok((wins as f64 / (self.games_each * self.pool.len() as u64) as f64, any_finished))
    }

    fn run_generation(&mut self, runner: &Runner) -> Result<()> {
        let space = self.space();
        let number = self.history.len() as u64;
        let candidates = self.search.ask(POPULATION, derive_seed(self.setup.seed, number));
        // Even parts are the search's dice, and odd ones the trials'.
        let setup = fresh(&self.setup, 2 * number);
        let rate = |candidate: &crate::stats::Candidate| {
            self.win_rate(runner, &setup, space.weights(&candidate.point))
        };
        let (rates, finished): (Vec<f64>, Vec<bool>) =
            runner.install(|| candidates.par_iter().with_max_len(1).map(rate).collect::<Result<_>>())?;
        if self.history.is_empty() && !finished.contains(&true) {
            return Err(none_finished(&self.setup));
        }
        self.search.tell(&candidates, &rates);
        if self.fixed.iter().all(|&feature| self.start.get(feature) == 0.0) {
            self.search.shrink_to(LARGEST_COORDINATE);
        }

        let mean = rates.iter().sum::<f64>() / POPULATION as f64;
        self.history.push(Generation {
            games: self.searched() + self.generation_games(self.games_each),
            games_each: self.games_each,
            mean_win_rate: mean,
            best_win_rate: rates.iter().copied().fold(0.0, f64::max),
            step: self.search.step,
            weights: self.weights(),
        });
        // Once luck makes much of the difference between candidates, they need more games.
        let spread =
            rates.iter().map(|rate| (rate - mean) * (rate - mean)).sum::<f64>() / (POPULATION - 1) as f64;
        let luck = mean * (1.0 - mean) / (self.games_each * self.pool.len() as u64) as f64;
        if spread <= 1.5 * luck {
            self.games_each = (self.games_each + self.games_each / 4).next_multiple_of(24);
        }
        Ok(())
    }

    fn run_trial(&self, runner: &Runner, trial: &Trial<'_>) -> Result<Duel> {
        let player = match trial.without {
            Some(feature) => Player::weighted(feature.name(), self.weights().with_thousandths(feature, 0)),
            None => Player::weighted("tuned", self.weights()),
        };
        let setup = fresh(&self.setup, 2 * self.results.len() as u64 + 1);
        Duel::play(runner, setup, alone(&player, trial.against, self.table_size), trial.games)
    }
}

impl Work for Tuning {
    fn advance(&mut self, runner: &Runner, watch: &mut dyn FnMut(&Self) -> Result<()>) -> Result<()> {
        while self.is_searching() {
            self.run_generation(runner)?;
            watch(self)?;
        }
        while let Some(result) =
            self.trials().get(self.results.len()).map(|trial| self.run_trial(runner, trial))
        {
            self.results.push(result?);
            watch(self)?;
        }
        Ok(())
    }

    fn contests(&self, runner: &Runner) -> Result<Vec<Contest>> {
        let candidate = Player::weighted("candidate", self.weights());
        self.pool
            .iter()
            .map(|against| runner.seat(&self.setup, &alone(&candidate, against, self.table_size)))
            .collect()
    }

    fn progress(&self) -> (u64, u64) {
        let search = if self.is_searching() { self.budget } else { self.searched() };
        let tried: u64 = self.results.iter().map(|result| result.games).sum();
        (self.searched() + tried, search + self.trials().iter().map(|trial| trial.games).sum::<u64>())
    }

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn players_mut(&mut self) -> &mut [Player] {
        &mut self.pool
    }
}

impl Recorded for Tuning {
    const KIND: &'static str = "tune";
    const PROGRESS: &'static [&'static str] = &["/search", "/games_each", "/history", "/results"];

    fn validate(&self) -> Result<()> {
        self.check()
    }
}
