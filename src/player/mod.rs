//! A strategy with a name: found from what the user typed, and stored in records.

mod answers;
mod built_in;
mod champion;
mod definition;
mod effort;
mod embedded;
mod file;
mod fingerprint;
mod formulas;
mod load;
mod network;
mod notices;
mod seating;
mod sources;
mod table;
mod third_edition;
mod write;

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ludolab_core::{Result, Stop};
use serde::{Deserialize, Serialize};

pub use self::champion::Fallback;
pub(crate) use self::champion::general_network;
use self::definition::Definition;
use self::fingerprint::Fingerprint;
pub(crate) use self::fingerprint::{Change, Interview};
pub(crate) use self::formulas::changeable_names;
use self::load::command_in;
use self::network::NetworkFile;
use self::sources::Files;
use self::table::TableFile;
use crate::files::{portable, stored_path};
use crate::strategy::{Bot, Decision, Evaluator, Mistakes, Network, Policy, Strategy, ValueTable, Weights};

/// A named strategy.
///
/// ```
/// let chaser = ludolab::Player::load("chaser")?;
/// assert!(chaser.weights().is_some());
/// # Ok::<(), ludolab::Error>(())
/// ```
#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    #[serde(deserialize_with = "printable_field")]
    name: String,
    #[serde(default, deserialize_with = "printable_field")]
    description: String,
    #[serde(flatten)]
    definition: Definition,
    /// What the user typed to name it.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        serialize_with = "write_typed",
        deserialize_with = "read_typed"
    )]
    typed: Option<String>,
    /// How to know it again, if it is a bot or a function.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fingerprint: Option<Box<Fingerprint>>,
    #[serde(skip)]
    live: Live,
    #[serde(skip)]
    files: Files,
}

/// The part of a player that a record does not hold.
#[derive(Clone, Default)]
enum Live {
    #[default]
    Nothing,
    Code(Policy),
    /// Only the user makes one: a command read from a record has none, and so cannot start.
    Bot(Arc<Bot>),
}

impl Player {
    fn new(name: &str, definition: Definition) -> Self {
        Self {
            name: printable(name),
            description: String::new(),
            definition,
            typed: None,
            fingerprint: None,
            live: Live::Nothing,
            files: Files::default(),
        }
    }

    /// A player made of weights.
    pub fn weighted(name: &str, weights: Weights) -> Self {
        Self::new(name, Definition::Weighted { weights })
    }

    pub(crate) fn perfect(table: ValueTable) -> Self {
        Self::new("perfect", Definition::Table(TableFile::unsaved(table)))
    }

    /// The perfect player of a game that is yet to be solved.
    pub(crate) fn unsolved() -> Self {
        Self::new("perfect", Definition::Table(TableFile::default()))
    }

    pub(crate) fn network(name: &str, network: Network) -> Self {
        Self::new(name, Definition::Network { network: NetworkFile(Arc::new(network)) })
    }

    /// The same player, going wrong on purpose.
    pub fn weakened(self, mistakes: Mistakes) -> Result<Self> {
        let name = self.name.clone();
        let definition = Definition::Weakened { mistakes, strategy: Box::new(self) };
        definition.check().map(|()| Self::new(&name, definition))
    }

    /// The same player under another name and description.
    #[must_use]
    pub fn named(self, name: &str, description: &str) -> Self {
        Self { name: printable(name), description: printable(description), ..self }
    }

    /// A player written in Rust.
    pub fn custom(name: &str, strategy: impl Strategy + 'static) -> Self {
        Self { live: Live::Code(Policy::Single(Arc::new(strategy))), ..Self::new(name, Definition::Custom) }
    }

    /// A player that is asked about many decisions at once, because each call is costly, and that may fail.
    ///
    /// `choose` gives the [action](crate::game::Move::action) of a legal move for each, in order. Several threads may
    /// call it at once, and a call that waits long should watch the [`Stop`].
    pub fn batched(
        name: &str,
        choose: impl Fn(&[Decision<'_>], &Stop) -> Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        Self { live: Live::Code(Policy::Batch(Arc::new(choose))), ..Self::new(name, Definition::Custom) }
    }

    /// A player written in Rust that judges positions, and so can also grade moves and give advice.
    pub fn custom_judge(name: &str, evaluator: impl Evaluator + 'static) -> Self {
        Self { live: Live::Code(Policy::Judging(Arc::new(evaluator))), ..Self::new(name, Definition::Custom) }
    }

    /// Whether it is code of which a record kept only the name.
    pub fn lacks_code(&self) -> bool {
        self.definition == Definition::Custom && matches!(self.live, Live::Nothing)
    }

    /// Gives it, if it [lacks its code](Self::lacks_code), that of another player.
    pub fn take_code_of(&mut self, other: &Self) {
        if self.lacks_code() && other.definition == Definition::Custom {
            self.live = other.live.clone();
        }
    }

    /// The name shown in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its file says that it does.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Its weights, if lone features are all that it has. Otherwise see [`heuristic`](Self::heuristic).
    pub fn weights(&self) -> Option<&Weights> {
        match &self.definition {
            Definition::Weighted { weights } => Some(weights),
            _ => None,
        }
    }

    /// Its command, if it is another program.
    pub fn command(&self) -> Option<&str> {
        match &self.definition {
            Definition::Command { command } => Some(command),
            _ => None,
        }
    }

    /// Whether it has a command that may be started. One read from a record may not.
    pub fn is_command_allowed(&self) -> bool {
        self.bot().is_some()
    }

    /// Lets its command, if it has one, be started, with `timeout` for each reply.
    pub fn allow_command(&mut self, timeout: Duration) -> Result<()> {
        if let Some(command) = self.command() {
            self.live = Live::Bot(Bot::new(&self.name, command, timeout)?);
        }
        Ok(())
    }

    /// A bot like this one, as trusted and with as much time, that is started by another command.
    pub(crate) fn with_command(&self, name: &str, command: String) -> Result<Self> {
        let mut other = Self::new(name, Definition::Command { command: command.clone() });
        other.typed = Some(format!("cmd:{command}"));
        if let Some(bot) = self.bot() {
            other.live = Live::Bot(bot.with_command(&other.name, &command)?);
        }
        Ok(other)
    }

    pub(crate) fn bot(&self) -> Option<&Arc<Bot>> {
        match &self.live {
            Live::Bot(bot) => Some(bot),
            _ => None,
        }
    }
}

/// Players are equal when they play alike, whatever they are called.
impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        self.definition == other.definition
            && (self.definition != Definition::Custom || self.name == other.name)
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Player").field(&self.name).field(&self.definition).finish()
    }
}

/// Keeps a user's text from steering a terminal or breaking a line.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn printable_field<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::deserialize(deserializer).map(|text| printable(&text))
}

/// What was typed is stored as a path, unless it is a command.
fn write_typed<S: serde::Serializer>(typed: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    let stored =
        |typed: &String| if command_in(typed).is_some() { typed.clone() } else { portable(Path::new(typed)) };
    typed.as_ref().map(stored).serialize(serializer)
}

fn read_typed<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let here = |typed: String| {
        if command_in(&typed).is_some() { typed } else { portable(&stored_path(Path::new(""), &typed)) }
    };
    Ok(Option::deserialize(deserializer)?.map(here))
}
