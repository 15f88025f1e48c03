//! Strategies that are other programs, spoken to in JSON lines.

mod fault;
mod forgiving;
mod named_files;
mod process;
mod protocol;
mod words;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use fault::Fault;
pub use forgiving::Lapse;
use ludolab_core::game::{Decision, Rules};
use ludolab_core::input::excerpt;
use ludolab_core::{Error, Result, Stop, refuse};
pub use named_files::{NamedFiles, paths_in};
use process::Process;
pub use protocol::protocol_for;
pub use words::words_of;

use crate::wording::{Mention, Setting};

/// How long a bot has for each reply, unless the user says otherwise.
pub const BOT_TIMEOUT: Duration = Duration::from_secs(10);

/// A running copy of a bot that has been greeted.
struct Instance {
    process: Process,
    hello: String,
    wanted: protocol::Wanted,
}

/// A command, and the copies of it that are waiting for work. Each thread gets a copy of its own.
pub struct Bot {
    name: String,
    command: String,
    words: Vec<String>,
    timeout: Duration,
    /// No copy is started once the code among these has been edited.
    files: NamedFiles,
    idle: Mutex<Vec<Instance>>,
}

impl Bot {
    /// Splits the command into words as is usual on this system. No shell is run, and nothing is started yet.
    pub fn new(name: &str, command: &str, timeout: Duration) -> Result<Arc<Self>> {
        match words_of(command).filter(|words| !words.is_empty()) {
            Some(words) => Ok(Arc::new(Self {
                name: name.to_owned(),
                command: command.to_owned(),
                words,
                timeout,
                files: NamedFiles::default(),
                idle: Mutex::default(),
            })),
            None => refuse!(
                "`cmd:{}` is empty or has an open quote; write it as in 'cmd:python3 bot.py'",
                excerpt(command)
            ),
        }
    }

    /// The same bot, with copies of its own.
    pub fn afresh(&self) -> Arc<Self> {
        self.held_to(self.files.clone())
    }

    /// The same again, but it refuses to start once the code among `files` has been edited.
    pub fn held_to(&self, files: NamedFiles) -> Arc<Self> {
        let (name, command, words) = (self.name.clone(), self.command.clone(), self.words.clone());
        Arc::new(Self { name, command, words, timeout: self.timeout, files, idle: Mutex::default() })
    }

    /// The same program, with other arguments.
    pub fn with_command(&self, name: &str, command: &str) -> Result<Arc<Self>> {
        Ok(Self::new(name, command, self.timeout)?.held_to(self.files.clone()))
    }

    pub fn files_now(&self) -> NamedFiles {
        NamedFiles::now(&self.words)
    }

    /// What a command in a hint needs in order to give it as much time.
    pub fn timeout_in_hint(&self) -> String {
        match self.timeout {
            BOT_TIMEOUT => String::new(),
            other => format!(" {}", Mention::Value(Setting::BotTimeout, &other.as_secs_f64().to_string())),
        }
    }

    /// Readies the bot for one kind of game, starting a copy now so that a broken one is found at once.
    pub fn seat(self: &Arc<Self>, rules: &Rules, players: usize, stop: &Stop) -> Result<SeatedBot> {
        let seated = self.seat_unstarted(rules, players);
        match seated.take(stop) {
            Ok(copy) => seated.put_back(copy),
            Err(Fault::Interrupted) => return Err(Error::Interrupted),
            Err(fault @ Fault::Unstartable(_)) => refuse!("bot `{}` {fault}", self.name),
            Err(fault @ Fault::Edited(_)) => return Err(seated.failure(&fault)),
            Err(fault) => {
                let fails_again =
                    seated.start(stop).is_err_and(|again| again.to_string() == fault.to_string());
                stop.check()?;
                let hint = if fails_again { self.how_to_check(rules) } else { String::new() };
                return Err(Error::Failed(format!("bot `{}` {fault} at the greeting{hint}", self.name)));
            }
        }
        Ok(seated)
    }

    /// The same, but no copy is started until one is needed.
    pub fn seat_unstarted(self: &Arc<Self>, rules: &Rules, players: usize) -> SeatedBot {
        SeatedBot { bot: Arc::clone(self), hello: protocol::hello(rules, players), rules: rules.clone() }
    }

    fn how_to_check(&self, rules: &Rules) -> String {
        let rules =
            if *rules == Rules::default() { String::new() } else { format!(" {}", Mention::Rules(rules)) };
        let bot = format!("cmd:{}", self.command);
        format!("\nTo reproduce it: {}{rules}{}", Mention::BotCheck(&bot), self.timeout_in_hint())
    }

    /// The waiting copies, less any that a fork has brought here from another process.
    fn idle(&self) -> MutexGuard<'_, Vec<Instance>> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.retain(|copy| !copy.process.is_inherited());
        idle
    }

    /// Ends the copies that are waiting. More are started when there is work.
    pub fn dismiss(&self) {
        let waiting = std::mem::take(&mut *self.idle());
        // Ending them takes a while, so it is done without the lock.
        drop(waiting);
    }
}

/// A bot that knows the rules of its game.
pub struct SeatedBot {
    bot: Arc<Bot>,
    hello: String,
    rules: Rules,
}

impl SeatedBot {
    fn take(&self, stop: &Stop) -> Result<Instance, Fault> {
        self.take_waiting().map_or_else(|| self.start(stop), Ok)
    }

    fn take_waiting(&self) -> Option<Instance> {
        let idle = self.bot.idle().pop();
        idle.filter(|copy| copy.hello == self.hello)
    }

    fn put_back(&self, copy: Instance) {
        self.bot.idle().push(copy);
    }

    fn start(&self, stop: &Stop) -> Result<Instance, Fault> {
        self.start_within(self.bot.timeout, stop)
    }

    fn start_within(&self, limit: Duration, stop: &Stop) -> Result<Instance, Fault> {
        if let Some(file) = self.bot.files.edited_code() {
            return Err(Fault::Edited(file.into()));
        }
        let mut process =
            Process::spawn(&self.bot.words[0], &self.bot.words[1..]).map_err(Fault::Unstartable)?;
        let wanted = protocol::read_greeting(&process.ask(self.hello.clone(), limit, stop)?, &self.rules)?;
        Ok(Instance { process, hello: self.hello.clone(), wanted })
    }

    fn ask(&self, copy: &mut Instance, decisions: &[Decision<'_>], stop: &Stop) -> Result<Vec<u8>, Fault> {
        let reply = copy.process.ask(protocol::decide(decisions, &copy.wanted), self.bot.timeout, stop)?;
        protocol::read_moves(&reply, decisions)
    }

    /// Finds a decision of a failed batch that a fresh copy fails on by itself.
    fn culprit(&self, decisions: &[Decision<'_>], stop: &Stop) -> Option<usize> {
        let mut copy = self.start(stop).ok()?;
        let clock = Instant::now();
        let mut in_time = decisions.chunks(1).take_while(|_| clock.elapsed() < self.bot.timeout);
        in_time.position(|alone| self.ask(&mut copy, alone, stop).is_err())
    }

    fn failure(&self, fault: &Fault) -> Error {
        match fault {
            Fault::Interrupted => Error::Interrupted,
            _ => Error::Failed(format!("bot `{}` {fault}", self.bot.name)),
        }
    }

    fn explain(&self, fault: &Fault, decisions: &[Decision<'_>], stop: &Stop) -> Error {
        let culprit = match fault {
            Fault::Interrupted | Fault::Edited(_) => return self.failure(fault),
            Fault::Illegal { index, .. } => Some(*index),
            _ if decisions.len() == 1 => Some(0),
            _ => self.culprit(decisions, stop),
        };
        let failure = self.failure(fault);
        stop.check().err().unwrap_or_else(|| match culprit.map(|index| &decisions[index]) {
            Some(decision) => decision.failure(&format!("{failure} in {decision}")),
            None => Error::Failed(format!(
                "{failure} in a batch of {} decisions, and a fresh copy was not seen to fail on one alone; \
                 the first was in {}",
                decisions.len(),
                decisions[0]
            )),
        })
    }

    fn ask_any_copy(&self, decisions: &[Decision<'_>], stop: &Stop) -> Result<Vec<u8>, Fault> {
        let mut copy = self.take(stop)?;
        let moves = self.ask(&mut copy, decisions, stop)?;
        self.put_back(copy);
        Ok(moves)
    }

    /// The action of its move in each decision. If it fails, the error names a decision that it fails on alone.
    pub fn act(&self, decisions: &[Decision<'_>], stop: &Stop) -> Result<Vec<u8>> {
        self.ask_any_copy(decisions, stop).map_err(|fault| self.explain(&fault, decisions, stop))
    }

    /// Like [`act`](Self::act), but it takes no time to look into a failure.
    pub fn answer(&self, decisions: &[Decision<'_>], stop: &Stop) -> Result<Vec<u8>> {
        self.ask_any_copy(decisions, stop).map_err(|fault| self.failure(&fault))
    }

    /// Whether a copy ends by itself when its input does. The next batch goes to a fresh one.
    pub fn leaves_when_asked(&self) -> bool {
        let idle = self.bot.idle().pop();
        idle.is_some_and(|mut copy| copy.process.close().is_some())
    }
}
