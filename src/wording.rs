//! How messages speak of the things that a user can change.
//!
//! The library knows no flags. A message that advises a change holds a [`Mention`], which by default
//! reads as the name of an argument. A program with other controls can [`set`] its own words.

use std::fmt;
use std::sync::OnceLock;

use ludolab_core::game::Rules;
#[doc(hidden)]
pub use ludolab_core::input::slips_from;
use ludolab_core::play::Setup;

macro_rules! settings {
    ($($variant:ident $name:literal),* $(,)?) => {
        /// Something that a user chooses for a piece of work.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Setting {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Setting {
            /// Its name as an argument, in snake case.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

settings! {
    AllowCommands "allow_commands",
    AllowEdits "allow_edits",
    BotTimeout "bot_timeout",
    Column "column",
    Engine "engine",
    Discover "discover",
    Fix "fix",
    Game "game",
    Games "games",
    Judge "judge",
    Layout "layout",
    MaxThrows "max_throws",
    NoWorse "no_worse",
    Only "only",
    Out "out",
    Param "param",
    Places "places",
    Plain "plain",
    With "with",
    PlayerColumn "player_column",
    Players "players",
    Positions "positions",
    Require "require",
    Residual "residual",
    Rules "rules",
    Seed "seed",
    Squares "squares",
    Vary "vary",
}

/// A part of a message that each program may put in its own way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Mention<'a> {
    /// A setting.
    Setting(Setting),
    /// A setting with a value.
    Value(Setting, &'a str),
    /// Asking for a rule set.
    Rules(&'a Rules),
    /// Changing one rule, written `KEY=VALUE`.
    RuleChange(&'a str),
    /// Training a network for a rule set.
    Training(&'a Rules),
    /// Checking the outside bot that is typed so.
    BotCheck(&'a str),
    /// Replaying one game.
    Replay {
        /// The players, as they were typed.
        players: &'a [String],
        /// What was played.
        setup: &'a Setup,
        /// The game's number.
        game: u64,
    },
}

/// A program's own words for a mention.
pub type Wording = fn(Mention<'_>) -> String;

static WORDING: OnceLock<Wording> = OnceLock::new();

/// Words every later message of this process. Only the first call counts.
pub fn set(wording: Wording) {
    WORDING.get_or_init(|| wording);
}

impl fmt::Display for Mention<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(wording) = WORDING.get() {
            return out.write_str(&wording(*self));
        }
        match self {
            Self::Setting(setting) => write!(out, "`{}`", setting.name()),
            Self::Value(setting, value) => write!(out, "`{}` set to {value}", setting.name()),
            Self::Rules(rules) => write!(out, "the rules `{rules}`"),
            Self::RuleChange(change) => write!(out, "the rule `{change}`"),
            Self::Training(rules) => write!(out, "use `train` with the rules `{rules}`"),
            Self::BotCheck(bot) => write!(out, "check the bot `{bot}`"),
            Self::Replay { players, setup, game } => {
                write!(out, "replay game {game} of {}, seed {}, between {players:?}", setup.rules, setup.seed)
            }
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Mention::Setting(*self).fmt(out)
    }
}

/// `1234567` as `1,234,567`.
#[doc(hidden)]
pub fn thousands(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
