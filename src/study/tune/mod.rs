//! Searching for the weights and params that win most often.

mod challenge;
mod charts;
mod discovery;
mod plain;
mod report;
mod scope;
mod search;
mod space;
mod summary;
mod trials;

use std::path::PathBuf;

use discovery::Discovery;
use ludolab_core::{Result, Stop, refuse};
pub use plain::{PlainSummary, PlainTuning, RuleWorth};
pub use scope::{ParamRange, Scope};
pub use search::Generation;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use space::Space;
pub use summary::{TermWorth, TuningSummary};

use crate::engine::{Contest, Setup};
use crate::formats::is_default;
use crate::formats::record;
use crate::player::Player;
use crate::report::Printed;
use crate::run::{Products, Runner, Watch, Work, check_games, without_progress};
use crate::stats::CmaEs;
use crate::strategy::{Feature, Heuristic, Weights};
use crate::study::compare::Pairs;
use crate::study::duel::{Duel, alone, check_tallies};
use crate::wording::Setting;

const MAX_POOL: usize = 32;
const OTHER_OPPONENTS: [&str; 4] = ["random", "capture-then-lead", "avoid-danger-zone", "textbook"];
const USUAL_BUDGET: u64 = 10_000_000;
/// Games with a hand are played one at a time, and are tens of times as slow.
const USUAL_BUDGET_WITH_A_HAND: u64 = 2_000_000;
const USUAL_BUDGET_FOR_A_BOT: u64 = 30_000;

/// A search for weights and params, and then the measurement of what it found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    setup: Setup,
    table_size: usize,
    /// The opponents; and last, if [`Extension::has_subject`], the strategy that is tuned.
    pool: Vec<Player>,
    /// Opponents that it is measured against but not tuned on.
    others: Vec<Player>,
    start: Weights,
    fixed: Vec<Feature>,
    budget: u64,
    search: CmaEs,
    games_each: u64,
    history: Vec<Generation>,
    /// Against each opponent so far, the games of what was found beside those of the start.
    #[serde(default)]
    challenges: Vec<Pairs>,
    /// The results of as many of [`Tuning::trials`] as have been played.
    results: Vec<Duel>,
    #[serde(default, skip_serializing_if = "is_default")]
    extension: Extension,
}

/// What goes beyond a search of the standard features' weights.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Extension {
    has_subject: bool,
    /// The weights that are searched, in place of those that are not `fixed`.
    keys: Option<Vec<String>>,
    params: Vec<ParamRange>,
    discovers: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    judge: Option<Player>,
    discovery: Discovery,
}

fn standard_keys(setup: &Setup) -> impl Iterator<Item = String> + use<> {
    setup.rules.standard_features().iter().map(|feature| feature.name().to_owned())
}

impl Tuning {
    /// Tunes what `scope` says of `subject`, which is made of weights and formulas or is an outside bot.
    /// Without a `budget` the search plays 10 million games, 2 million with a hand, or 30,000 for each opponent of a bot.
    pub fn new(
        setup: Setup,
        table_size: usize,
        pool: Vec<Player>,
        subject: &Player,
        scope: &Scope,
        budget: Option<u64>,
    ) -> Result<Self> {
        setup.check(table_size)?;
        let mut others = Player::suited_to(&setup.rules, &OTHER_OPPONENTS)?;
        others.retain(|other| !pool.contains(other));
        let is_bot = subject.command().is_some();
        let usual = match is_bot {
            true => USUAL_BUDGET_FOR_A_BOT * pool.len().max(1) as u64,
            false if setup.rules.has_hand() => USUAL_BUDGET_WITH_A_HAND,
            false => USUAL_BUDGET,
        };
        let mut tuning = Self {
            table_size: setup.rules.sides(table_size),
            setup,
            pool,
            others,
            start: Weights::default(),
            fixed: Vec::new(),
            budget: budget.unwrap_or(usual),
            search: CmaEs::new(Vec::new(), 1.0),
            games_each: 0,
            history: Vec::new(),
            challenges: Vec::new(),
            results: Vec::new(),
            extension: Extension {
                params: scope.params.clone(),
                discovers: scope.discover,
                judge: scope.judge.clone(),
                ..Extension::default()
            },
        };
        tuning.set_subject(subject, scope)?;
        tuning.games_each = tuning.first_games();
        tuning.search = CmaEs::new(tuning.space().origin(), 1.0);
        tuning.check().map(|()| tuning)
    }

    /// Searches, and settles whether what was found or the start is the result. The trials are left.
    pub(super) fn find(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()> {
        if self.extension.discovers && self.extension.discovery.start.is_none() {
            self.propose(runner)?;
        }
        while self.is_searching() {
            self.run_generation(runner)?;
            watch(self)?;
        }
        while self.extension.discovery.wins.len() < self.extension.discovery.proposed.len() {
            self.sift(runner)?;
            watch(self)?;
        }
        while self.challenges.len() < self.challenges_wanted() {
            self.challenge(runner)?;
            watch(self)?;
        }
        Ok(())
    }

    /// Stores the strategy that is tuned, and which of its weights are searched.
    fn set_subject(&mut self, subject: &Player, scope: &Scope) -> Result<()> {
        if subject.command().is_some() {
            scope.check_for_bot(subject)?;
            self.store_in_pool(subject.clone(), Vec::new());
            return Ok(());
        }
        let Some(start) = subject.heuristic() else {
            refuse!("`{}` is not made of weights; start from a file of them", subject.name())
        };
        let (start, typed) = scope.applied_to(start, &self.setup.rules)?;
        let rules = &self.setup.rules;
        let named =
            typed.only.iter().chain(&typed.with).chain(&typed.fixed).filter_map(|key| key.parse().ok());
        rules.check_features(start.features().chain(named))?;
        if scope.discover {
            // The strongest player, who is the default, can judge wherever the champion can.
            let judge = scope.judge.clone().map_or_else(|| Player::built_in("champion"), Ok)?;
            judge.evaluator(rules, self.table_size, &Stop::default())?;
        }
        // A built-in's weights, once they are tuned, no longer do what it says.
        let is_described = subject.file().is_some() || !start.is_plain();
        let description = if is_described { summary::own_part(subject.description()) } else { "" };
        // A plain search of the standard weights needs no extension, and is stored without one.
        if start.is_standard()
            && description.is_empty()
            && *scope == (Scope { fix: scope.fix.clone(), ..Scope::default() })
        {
            self.fixed = typed.fixed.iter().map(|key| key.parse()).collect::<Result<_>>()?;
            self.start = start.plain().clone();
            return Ok(());
        }
        let own: Vec<_> = start.weights().map(|(key, _)| key.to_owned()).collect();
        let wanted: Vec<String> = match typed.only.is_empty() {
            true => standard_keys(&self.setup).filter(|_| !scope.discover).chain(own).collect(),
            false => typed.only,
        };
        let mut free = Vec::new();
        for key in wanted.into_iter().chain(typed.with) {
            let is_held = typed.fixed.contains(&key) || start.param(&key).is_some();
            if !is_held && self.matters(&key) && !free.contains(&key) {
                free.push(key);
            }
        }
        self.store_in_pool(Player::from_heuristic("", start)?.named(subject.name(), description), free);
        Ok(())
    }

    fn store_in_pool(&mut self, subject: Player, keys: Vec<String>) {
        self.pool.push(subject);
        self.extension.has_subject = true;
        self.extension.keys = Some(keys);
    }

    /// Whether the weight of a feature or formula can change a choice.
    fn matters(&self, key: &str) -> bool {
        key.parse().map_or(true, |feature: Feature| {
            feature.can_apply(&self.setup.rules, self.table_size)
                && !feature.is_same_for_every_move(&self.setup.rules)
        })
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.setup.check(self.table_size)?;
        check_games(self.budget)?;
        if !(1..=MAX_POOL).contains(&self.opponents().len()) {
            refuse!("tuning needs 1 to {MAX_POOL} opponents, not {}", self.opponents().len());
        }
        scope::check_params(&self.extension.params, &self.subject())?;
        let least = self.generation_games(self.first_games());
        if self.budget < least {
            refuse!("one generation takes {least} games; raise {}", Setting::Games);
        }
        let free = self.space().origin().len();
        if free == 0 && !self.extension.discovers {
            refuse!(
                "every weight that matters under these rules is fixed; leave one out of {}",
                Setting::Fix
            );
        }
        let is_sound = self.search.has_dimension(free)
            && self.found().is_ok()
            && (self.first_games()..=2 * self.budget).contains(&self.games_each)
            && self.searched() <= self.budget
            && self.others.len() <= MAX_POOL
            && self.challenges.len() <= if self.is_searching() { 0 } else { self.opponents().len() }
            && self.challenges.iter().all(|pairs| pairs.games() == self.games_against_each())
            && self.results.len() <= if self.is_searching() { 0 } else { self.trials().len() }
            && self.results.iter().zip(self.trials()).all(|(result, trial)| result.games == trial.games);
        check_tallies(is_sound)?;
        self.results.iter().try_for_each(Duel::check)
    }

    fn opponents(&self) -> &[Player] {
        &self.pool[..self.pool.len().saturating_sub(self.extension.has_subject.into())]
    }

    /// The strategy that is tuned, as it was given.
    fn subject(&self) -> Player {
        let given = self.pool.last().filter(|_| self.extension.has_subject);
        given.cloned().unwrap_or_else(|| Player::weighted("start", self.start.clone()))
    }

    fn space(&self) -> Space<'_> {
        let discovery = &self.extension.discovery;
        let is_free =
            |key: &String| self.matters(key) && self.fixed.iter().all(|feature| feature.name() != key);
        let standard = || standard_keys(&self.setup).filter(is_free).collect();
        let mut keys = self.extension.keys.clone().unwrap_or_else(standard);
        keys.extend(discovery.proposed.iter().cloned());
        let proposal = discovery.start.clone().and_then(|start| Player::from_heuristic("", start).ok());
        let start = proposal.unwrap_or_else(|| self.subject());
        Space::new(start, &keys, &self.extension.params, &self.setup.rules)
    }

    /// The result so far: what the search found, unless that has failed to beat the start.
    fn found(&self) -> Result<Player> {
        if self.keeps_start() { self.starting_player() } else { self.candidate() }
    }

    /// The strategy at the centre of the search, less any new terms that did not win.
    fn candidate(&self) -> Result<Player> {
        let centre = self.space().player("tuned", &self.search.mean)?;
        let Some(heuristic) = centre.heuristic() else { return Ok(centre) };
        let discovery = &self.extension.discovery;
        let mut losers = discovery.proposed.iter().rev().zip(&discovery.wins).filter(|(_, wins)| !**wins);
        let sifted = losers.try_fold(heuristic, |heuristic, (key, _)| heuristic.without(key))?;
        Player::from_heuristic("tuned", sifted)
    }

    /// The weights, formulas and params found so far. A bot has none.
    pub fn heuristic(&self) -> Heuristic {
        self.found().ok().and_then(|found| found.heuristic()).unwrap_or_default()
    }

    /// The generations so far.
    pub fn history(&self) -> &[Generation] {
        &self.history
    }
}

impl Work for Tuning {
    fn kind(&self) -> &'static str {
        "tune"
    }

    fn specification(&self) -> Json {
        without_progress(
            self,
            &["/search", "/games_each", "/history", "/challenges", "/results", "/extension/discovery"],
        )
    }

    fn advance(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()> {
        self.find(runner, watch)?;
        while let Some(trial) = self.trials().get(self.results.len()) {
            let result = self.run_trial(runner, trial)?;
            self.results.push(result);
            watch(self)?;
        }
        Ok(())
    }

    fn tables(&self, runner: &Runner) -> Result<Vec<Contest>> {
        let found = self.found()?;
        let seat = |against| runner.seat(&self.setup, &alone(&found, against, self.table_size));
        self.opponents().iter().map(seat).collect()
    }

    fn progress(&self) -> (u64, u64) {
        let search = if self.is_searching() { self.budget } else { self.searched() };
        let tried: u64 = self.results.iter().map(|result| result.games).sum();
        let trials: u64 = self.trials().iter().map(|trial| trial.games).sum();
        let of_challenges = |count: usize| 2 * count as u64 * self.games_against_each();
        (
            self.searched() + of_challenges(self.challenges.len()) + tried,
            search + of_challenges(self.challenges_wanted()) + trials,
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
        record::to_record(self.kind(), self.seed(), self)
    }

    fn products(&self) -> Products {
        if self.made_strategy().is_some() { Products::ResultsAndStrategy } else { Products::Results }
    }

    fn made_strategy(&self) -> Option<Player> {
        Some(self.player()).filter(|found| found.command().is_none())
    }

    fn other_sources(&self) -> Vec<PathBuf> {
        self.extension.judge.iter().flat_map(Player::sources).collect()
    }

    fn as_playing(&self, participant: &Player) -> Result<Player> {
        match *participant == self.subject() {
            true => self.space().player(participant.name(), &self.space().origin()),
            false => Ok(participant.clone()),
        }
    }
}
