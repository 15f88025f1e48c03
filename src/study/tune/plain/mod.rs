//! Searching for a few rules in order that a person can follow.
//!
//! The [search] finds a list. Each of its rules is then sifted, and stays only if the list wins more with it. What is
//! left is measured. The three have dice of their own.

mod edits;
mod report;
mod search;
mod summary;
mod vocabulary;

use edits::{List, without};
use ludolab_core::game::USUAL_ARMS;
use ludolab_core::{Result, refuse};
use search::Search;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
pub use summary::{PlainSummary, RuleWorth};
use vocabulary::Maxim;

use super::MAX_POOL;
use super::trials::LEAST_GAMES;
use crate::engine::{Contest, Seating, Setup};
use crate::formats::record;
use crate::player::Player;
use crate::report::Printed;
use crate::run::{Products, Runner, Watch, Work, check_games, without_progress};
use crate::strategy::Heuristic;
use crate::study::compare::{Pairs, play_pairs};
use crate::study::duel::{Duel, alone, check_tallies, fresh_dice};
use crate::wording::Setting;

const MAX_RULES: usize = 12;
const USUAL_BUDGET_ON_LANES: u64 = 5_000_000;
const USUAL_SCALAR_BUDGET: u64 = 1_000_000;

/// A search for a short list of rules, each a sentence, and then the measurement of what each adds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlainTuning {
    setup: Setup,
    table_size: usize,
    pool: Vec<Player>,
    most_rules: usize,
    budget: u64,
    /// Stored, so that a record keeps its meaning when rules are added or reworded.
    vocabulary: Vec<Maxim>,
    search: Search,
    /// For each rule that the search found, last first: games with it as A, and without it as B.
    siftings: Vec<Pairs>,
    /// The rules that are left, against each opponent.
    results: Vec<Duel>,
    /// For each of those rules, in order: games with it and without it.
    worths: Vec<Pairs>,
}

impl PlainTuning {
    /// Looks for up to `most_rules` rules that win against the `pool`. Without a `budget` the search plays 5 million
    /// games, or 1 million with a hand of moves or with cards.
    pub fn new(
        setup: Setup,
        table_size: usize,
        pool: Vec<Player>,
        most_rules: usize,
        budget: Option<u64>,
    ) -> Result<Self> {
        setup.check(table_size)?;
        let table_size = setup.rules.sides(table_size);
        let is_scalar = setup.rules.has_hand() || vocabulary::has_cards(&setup.rules);
        let usual = if is_scalar { USUAL_SCALAR_BUDGET } else { USUAL_BUDGET_ON_LANES };
        let tuning = Self {
            vocabulary: vocabulary::offered(&setup.rules, table_size)?,
            setup,
            table_size,
            pool,
            most_rules,
            budget: budget.unwrap_or(usual),
            search: Search::default(),
            siftings: Vec::new(),
            results: Vec::new(),
            worths: Vec::new(),
        };
        tuning.check().map(|()| tuning)
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.setup.check(self.table_size)?;
        check_games(self.budget)?;
        if !(1..=MAX_RULES).contains(&self.most_rules) {
            refuse!(
                "{} takes a number of rules from 1 to {MAX_RULES}, not {}",
                Setting::Plain,
                self.most_rules
            );
        }
        if !(1..=MAX_POOL).contains(&self.pool.len()) {
            refuse!("tuning needs 1 to {MAX_POOL} opponents, not {}", self.pool.len());
        }
        self.playing(&Vec::from_iter(0..self.vocabulary.len()))?;
        check_tallies(self.is_search_sound())?;
        let is_whole = |pairs: &Pairs| pairs.games() == self.games_for_a_rule() * self.pool.len() as u64;
        check_tallies(self.siftings.iter().chain(&self.worths).all(is_whole))?;
        let is_measured = self.results.len() == self.pool.len();
        check_tallies(
            self.siftings.len() <= if self.is_searching() { 0 } else { self.search.best.len() }
                && self.results.len() <= if self.is_sifted() { self.pool.len() } else { 0 }
                && self.worths.len() <= if is_measured { self.list().len() } else { 0 }
                && self.results.iter().all(|result| result.games == self.games_for_the_list()),
        )?;
        self.results.iter().try_for_each(Duel::check)
    }

    fn playing(&self, list: &[usize]) -> Result<Player> {
        let formulas: Vec<_> = list.iter().map(|&rule| &self.vocabulary[rule].formula).collect();
        Player::from_heuristic("plain", Heuristic::default().preferring(&formulas)?)
    }

    /// The result so far: the best list, less the rules that have been sifted out.
    fn list(&self) -> List {
        let best = &self.search.best;
        let idle = best.iter().rev().zip(&self.siftings).filter(|(_, pairs)| !pairs.is_a_better());
        let mut list = idle.fold(best.clone(), |list, (&rule, _)| without(&list, rule));
        // In the middle of a round it may have one too many.
        list.truncate(self.most_rules);
        list
    }

    fn is_sifted(&self) -> bool {
        !self.is_searching() && self.siftings.len() == self.search.best.len()
    }

    /// The games against each opponent that make one of so many `parts` of the budget, in whole rounds of seatings.
    fn budget_share(&self, parts: usize) -> u64 {
        let games = (self.budget / (parts * self.pool.len()) as u64).max(LEAST_GAMES);
        games.next_multiple_of(Seating::Mixed.round_length(self.table_size.max(USUAL_ARMS)))
    }

    fn games_for_the_list(&self) -> u64 {
        self.budget_share(10)
    }

    fn games_for_a_rule(&self) -> u64 {
        self.budget_share(8 * self.most_rules)
    }

    /// Dice that nothing before has had, for the next measurement against one opponent.
    fn next_dice(&self, opponent: usize) -> Setup {
        let done = self.siftings.len() + self.results.len() + self.worths.len();
        fresh_dice(&self.setup, 2 * (done * MAX_POOL + opponent) as u64 + 1)
    }

    /// Plays the list with and without a `rule`, on the same dice.
    fn with_and_without(&self, runner: &Runner, rule: usize) -> Result<Pairs> {
        let list = self.list();
        let pair = [&self.playing(&list)?, &self.playing(&without(&list, rule))?];
        let mut all = Pairs::default();
        for (opponent, against) in self.pool.iter().enumerate() {
            let games = 0..self.games_for_a_rule();
            all.merge(play_pairs(runner, &self.next_dice(opponent), pair, against, self.table_size, games)?);
        }
        Ok(all)
    }

    fn take_step(&mut self, runner: &Runner) -> Result<()> {
        if self.is_searching() {
            self.search_on(runner)?;
        } else if let Some(&rule) = self.search.best.iter().rev().nth(self.siftings.len()) {
            self.siftings.push(self.with_and_without(runner, rule)?);
        } else if let Some(against) = self.pool.get(self.results.len()) {
            let table = alone(&self.playing(&self.list())?, against, self.table_size);
            self.results.push(Duel::play(runner, self.next_dice(0), table, self.games_for_the_list())?);
        } else {
            self.worths.push(self.with_and_without(runner, self.list()[self.worths.len()])?);
        }
        Ok(())
    }
}

impl Work for PlainTuning {
    fn kind(&self) -> &'static str {
        "tune"
    }

    fn record_kind(&self) -> &'static str {
        "tune-plain"
    }

    fn specification(&self) -> Json {
        without_progress(self, &["/search", "/siftings", "/results", "/worths"])
    }

    fn advance(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()> {
        while !self.is_complete() {
            self.take_step(runner)?;
            watch(self)?;
        }
        Ok(())
    }

    fn tables(&self, runner: &Runner) -> Result<Vec<Contest>> {
        let found = self.playing(&self.list())?;
        let seat = |against| runner.seat(&self.setup, &alone(&found, against, self.table_size));
        self.pool.iter().map(seat).collect()
    }

    fn progress(&self) -> (u64, u64) {
        let measuring = |rules: usize, opponents: usize| {
            (2 * rules * self.pool.len()) as u64 * self.games_for_a_rule()
                + opponents as u64 * self.games_for_the_list()
        };
        let searched = self.search.games;
        let (search, rules) = match self.is_searching() {
            true => (self.budget.max(searched), 2 * self.most_rules),
            false => (searched, self.search.best.len() + self.list().len()),
        };
        (
            searched + measuring(self.siftings.len() + self.worths.len(), self.results.len()),
            search + measuring(rules, self.pool.len()),
        )
    }

    fn game_setup(&self) -> Option<&Setup> {
        Some(&self.setup)
    }

    fn participants(&mut self) -> &mut [Player] {
        &mut self.pool
    }

    fn findings(&self) -> Option<&dyn Printed> {
        Some(self)
    }

    fn to_record(&self) -> Result<String> {
        record::to_record(self.record_kind(), self.seed(), self)
    }

    fn products(&self) -> Products {
        Products::ResultsAndStrategy
    }

    fn made_strategy(&self) -> Option<Player> {
        self.player().ok()
    }
}
