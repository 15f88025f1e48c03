//! Flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use ludolab::engine::{Finish, First, InstructionSet, Seating, THROW_LIMIT};
use ludolab::{Engine, Player, Result, Rules, Runner, Setup, dice, parse_count};

use super::console::note;
use super::signals::stop_on_signals;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RulesFlags {
    /// A preset (see `ludo rules`) or a rules file [default: classic]
    #[arg(long, value_name = "PRESET|FILE")]
    pub rules: Option<String>,
    /// Change one rule, as in pieces=2 or enter_on=[1,6]; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl RulesFlags {
    pub fn load(&self) -> Result<Rules> {
        let rules = Rules::load(self.rules.as_deref().unwrap_or("builtin:classic"), &self.set)?;
        rules.idle_keys().iter().for_each(|idle| note(&format!("Note: {idle}")));
        Ok(rules)
    }

    /// The rules file, if that is what is named.
    pub fn files(&self) -> Vec<PathBuf> {
        self.rules.iter().map(PathBuf::from).filter(|path| path.is_file()).collect()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Games")]
pub struct SetupFlags {
    /// Fixes every throw of every game [default: drawn, printed and recorded]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// `mixed` uses every order round the table equally; `fixed` seats players as listed [default: mixed]
    #[arg(long, value_name = "mixed|fixed")]
    seating: Option<Seating>,
    /// Who throws first [default: random]
    #[arg(long, value_name = "random|SEAT")]
    first: Option<First>,
    /// Play on after the first winner, until everyone has a place
    #[arg(long)]
    places: bool,
    /// Count a game as unfinished after this many throws
    #[arg(long, value_name = "N", default_value_t = THROW_LIMIT.into(), value_parser = parse_count)]
    max_throws: u64,
    #[command(flatten)]
    pub rules: RulesFlags,
}

impl SetupFlags {
    pub fn load(&self) -> Result<Setup> {
        self.with_seed(self.seed.unwrap_or_else(dice::draw_seed))
    }

    pub fn with_seed(&self, seed: u64) -> Result<Setup> {
        Ok(self.with_rules(self.rules.load()?, seed))
    }

    /// Refuses flags that a position has overruled.
    pub fn check_against(&self, setup: &Setup) -> Result<()> {
        setup.check_wishes(self.seating, self.first)
    }

    pub fn with_rules(&self, rules: Rules, seed: u64) -> Setup {
        let mut setup = Setup::new(rules, seed);
        setup.seating = self.seating.unwrap_or_default();
        setup.first = self.first.unwrap_or_default();
        setup.finish = if self.places { Finish::Places } else { Finish::Winner };
        setup.throw_limit = self.max_throws.try_into().unwrap_or(u32::MAX);
        setup
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum EngineName {
    Auto,
    Scalar,
    Lanes,
}

/// The flags of every command that plays or judges games.
#[derive(clap::Args)]
pub struct ProcessorFlags {
    /// Threads to use [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The vector instructions to use, such as avx2 [default: the fastest here]
    #[arg(long, value_name = "NAME")]
    instruction_set: Option<InstructionSet>,
}

impl ProcessorFlags {
    /// Starts the threads, which a signal then stops. Call it before any strategy is readied to play.
    pub fn start(&self) -> Result<Runner> {
        Ok(self.start_without_signals(EngineName::Auto)?.stopped_by(stop_on_signals()))
    }

    pub fn start_without_signals(&self, engine: EngineName) -> Result<Runner> {
        InstructionSet::choose(self.instruction_set);
        let engine = match engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Scalar => Engine::Scalar,
            EngineName::Lanes => Engine::Lanes(InstructionSet::best()),
        };
        Runner::new(self.threads, engine)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Speed (these never change a result)")]
pub struct RunnerFlags {
    #[command(flatten)]
    processor: ProcessorFlags,
    /// `lanes` plays many games per instruction, for weighted strategies; `scalar` plays any
    #[arg(long, value_enum, default_value = "auto", ignore_case = true)]
    engine: EngineName,
    #[command(flatten)]
    pub bots: BotFlags,
}

impl RunnerFlags {
    /// Starts the threads, and gives the bots among `players` their time limit.
    pub fn start(&self, players: &mut [Player]) -> Result<Runner> {
        self.bots.apply(players)?;
        Ok(self.processor.start_without_signals(self.engine)?.stopped_by(stop_on_signals()))
    }
}

#[derive(clap::Args)]
pub struct BotFlags {
    /// How long an outside bot has for each reply [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub bot_timeout: Option<Duration>,
}

impl BotFlags {
    pub fn apply(&self, players: &mut [Player]) -> Result<()> {
        let Some(timeout) = self.bot_timeout else { return Ok(()) };
        let mut allowed = players.iter_mut().filter(|player| player.is_command_allowed());
        allowed.try_for_each(|player| player.allow_command(timeout))
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a number of seconds, such as 0.5 or 60")
}

#[derive(clap::Args)]
pub struct SeatsFlags {
    /// Players at the table; the last strategy takes every seat that is left
    #[arg(long, value_name = "N")]
    pub players: Option<usize>,
    /// Begin every game here, as in "y,y,8,30/y,y,y,10 turn=1"; the strategies take its seats in order
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub position: Option<String>,
}

/// The players of a run, and where they begin.
#[derive(clap::Args)]
pub struct TableFlags {
    /// Up to 4 strategies: built-ins (see `ludo strategies`), files, or cmd:COMMAND
    /// [default: random chaser six-enters-first avoid-danger-zone]
    #[arg(value_name = "STRATEGY")]
    strategies: Vec<String>,
    #[command(flatten)]
    seats: SeatsFlags,
}

impl TableFlags {
    /// `setup` is what the other `flags` ask for.
    pub fn load(&self, mut setup: Setup, flags: &SetupFlags) -> Result<(Setup, Vec<Player>)> {
        if let Some(position) = &self.seats.position {
            setup = setup.starting_at(position)?;
            flags.check_against(&setup)?;
        }
        let players = Player::table_for(&setup, &Player::load_all(&self.strategies)?, self.seats.players)?;
        Ok((setup, players))
    }
}

#[derive(clap::Args)]
pub struct LuckFlags {
    /// Take the luck of the dice out of the win rates: narrower intervals from few games, for slow strategies
    #[arg(long)]
    subtract_luck: bool,
    /// The network or table that says what each throw was worth [default: champion]
    #[arg(long, value_name = "STRATEGY", requires = "subtract_luck")]
    judge: Option<String>,
}

impl LuckFlags {
    /// The judge, if luck is to be subtracted.
    pub fn judge(&self) -> Result<Option<Player>> {
        self.subtract_luck
            .then(|| Player::load(self.judge.as_deref().unwrap_or("builtin:champion")))
            .transpose()
    }
}
