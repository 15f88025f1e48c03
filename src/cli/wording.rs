//! The library's advice, as the flags and commands of this program.

use crate::engine::{Finish, First, Seating, THROW_LIMIT};
use crate::wording::{Mention, Setting};
use crate::{Rules, Setup, quoted};

pub fn in_flags(mention: Mention<'_>) -> String {
    match mention {
        Mention::Setting(setting) => flag(setting),
        Mention::Value(setting, value) => format!("{} {}", flag(setting), quoted(value)),
        Mention::Rules(rules) => rules_flags(rules),
        Mention::RuleChange(change) => format!("--set {}", quoted(change)),
        Mention::Training(rules) => format!("ludo train {} --out mine.net", rules_flags(rules)),
        Mention::BotCheck(bot) => format!("ludo check-bot {}", quoted(bot)),
        Mention::Replay { players, setup, game } => {
            let players: Vec<_> = players.iter().map(|typed| quoted(typed)).collect();
            format!("ludo replay {} {} --game {game}", players.join(" "), setup_flags(setup))
        }
    }
}

fn flag(setting: Setting) -> String {
    format!("--{}", setting.name().replace('_', "-"))
}

fn rules_flags(rules: &Rules) -> String {
    let (preset, changes) = rules.as_preset();
    let settings = changes.iter().map(|change| format!(" {}", Mention::RuleChange(change)));
    format!("--rules {preset}{}", settings.collect::<String>())
}

fn setup_flags(setup: &Setup) -> String {
    let mut flags = vec![rules_flags(&setup.rules), format!("--seed {}", setup.seed)];
    flags.extend(setup.notation().map(|position| format!("--position {}", quoted(&position))));
    flags.extend((setup.seating == Seating::Fixed).then(|| "--seating fixed".to_owned()));
    if let First::Seat(seat) = setup.first {
        flags.push(format!("--first {seat}"));
    }
    flags.extend((setup.finish == Finish::Places).then(|| "--places".to_owned()));
    flags.extend((setup.throw_limit != THROW_LIMIT).then(|| format!("--max-throws {}", setup.throw_limit)));
    flags.join(" ")
}
