//! Which change of the rules, or of how the squares are read, would make a whole log legal.

use std::mem::discriminant;

use ludolab_core::game::{Rules, Square, YARD};

use super::referee::Referee;
use super::setup::LogSetup;
use crate::files::{LoggedGame, LoggedMove, LoggedThrow};
use crate::report::text::counted;
use crate::wording::Mention;

const MOST_NAMED: usize = 3;
const SWITCHES: [&str; 14] = [
    "enter_on_one",
    "enter_captures",
    "must_enter",
    "must_capture",
    "third_six_lost",
    "safe_start",
    "jump_in_home",
    "block_owner",
    "teams",
    "adjacent",
    "capture_before_home",
    "capture_finishes",
    "use_both",
    "may_pass",
];
const CHOICES: [(&str, &[&str]); 10] = [
    (
        "again_on",
        &[
            "[six]",
            "[six,capture]",
            "[six,finish]",
            "[six,capture,finish]",
            "[]",
            "[capture]",
            "[finish]",
            "[capture,finish]",
        ],
    ),
    ("own_square", &["forbid", "stack", "shunt"]),
    ("pair", &["captured", "share", "repel", "block"]),
    ("overshoot", &["forbid", "bounce"]),
    ("safe", &["share", "repel"]),
    ("safe_squares", &["[]", "[0,8]"]),
    ("stars", &["[]", "[4,11]"]),
    ("home", &["centre", "slots"]),
    ("again_on", &["[double]", "[double-six]", "[double,capture]", "[double-six,capture]"]),
    ("barriers", &["anywhere", "safe"]),
];

/// The changes of one key that are worth trying, the likelier first. Some will be invalid, or change nothing.
fn changes(rules: &Rules, die: u8) -> Vec<String> {
    let options = rules.options();
    let entering: Vec<_> = (1..=6).filter(|&face| options.enter_on.contains(face) != (face == die)).collect();
    let mut changes =
        vec![format!("enter_on={entering:?}"), format!("enter_on=[{die}]"), "enter_on=[1,2,3,4,5,6]".into()];
    for key in SWITCHES {
        changes.extend([true, false].map(|value| format!("{key}={value}")));
    }
    for (key, values) in CHOICES {
        changes.extend(values.iter().map(|value| format!("{key}={value}")));
    }
    let numbers = [
        ("tries", 1..=10),
        ("start_out", 0..=4),
        ("pieces", 1..=4),
        ("track", 28..=102),
        ("win_with", 0..=8),
        ("turns", 0..=0),
        ("six_counts", 6..=12),
    ];
    for (key, values) in numbers {
        changes.extend(values.map(|value| format!("{key}={value}")));
    }
    for offset in 0..options.track / options.arms {
        changes.extend(["safe_squares", "stars"].map(|key| format!("{key}=[{offset}]")));
    }
    changes.iter().map(|change| change.replace(' ', "")).collect()
}

/// A usual way of writing the squares wrongly.
struct MixUp {
    undo: fn(&LoggedThrow) -> LoggedThrow,
    advice: &'static str,
}

const MIX_UPS: [MixUp; 2] = [
    MixUp {
        undo: |throw| {
            let LoggedMove { from, to, second_from, second_to, .. } = throw.moved;
            let [from, to, second_from, second_to] =
                [from, to, second_from, second_to].map(|square| square.map(|square| (square - 1).max(YARD)));
            LoggedThrow {
                moved: LoggedMove { from, to, second_from, second_to, ..throw.moved },
                ..throw.clone()
            }
        },
        advice: "The squares seem to be counted from 1: the start square is 0, and the yard is y.",
    },
    MixUp {
        undo: |throw| {
            let stride = throw.moved.value.unwrap_or(throw.die_or_held()) as Square;
            let from = throw.moved.from.map(|to| to.saturating_sub(stride).max(YARD));
            LoggedThrow { moved: LoggedMove { from, ..throw.moved }, ..throw.clone() }
        },
        advice: "`from` seems to hold where each piece ended: write where it was.",
    },
];

/// Another rule set, and how to ask for it.
struct OtherRules {
    /// The key that is changed, or the name of a preset.
    key: String,
    words: String,
    setup: LogSetup,
}

fn allows(setup: &LogSetup, game: &LoggedGame, throws: &[LoggedThrow]) -> bool {
    let referee = setup.start(game).map(|start| Referee::new(&setup.rules, start));
    referee.is_ok_and(|mut referee| throws.iter().all(|throw| referee.play(throw).is_ok()))
}

/// The other rules, and the mix-ups to undo, that would make every game tried so far legal.
pub struct Fixes {
    setup: LogSetup,
    rules: Vec<OtherRules>,
    mix_ups: Vec<MixUp>,
    games: u64,
}

impl Fixes {
    /// Begins with every fix that might make a throw of `die` legal.
    pub fn new(setup: &LogSetup, die: u8) -> Self {
        let other = |key: &str, mention: Mention<'_>, rules: &Rules| OtherRules {
            key: key.to_owned(),
            words: if setup.are_rules_logged {
                format!("`{rules}` as its `rules`")
            } else {
                mention.to_string()
            },
            setup: LogSetup { rules: rules.clone(), ..setup.clone() },
        };
        let changed = changes(&setup.rules, die).into_iter().filter_map(|change| {
            let rules = setup.rules.with_settings(&[&change]).ok()?;
            Some(other(change.split('=').next()?, Mention::RuleChange(&change), &rules))
        });
        // The log was read by the throws and the columns of its own rules, so only such games can be tried.
        let form = |rules: &Rules| (rules.chance(), discriminant(&rules.naming()));
        let presets = Rules::presets().filter_map(|preset| {
            let rules = Rules::preset(preset.name).ok().filter(|rules| form(rules) == form(&setup.rules))?;
            Some(other(preset.name, Mention::Rules(&rules), &rules))
        });
        Self {
            setup: setup.clone(),
            rules: changed.chain(presets).collect(),
            mix_ups: MIX_UPS.into(),
            games: 0,
        }
    }

    /// Drops the fixes that leave this game illegal.
    pub fn try_on(&mut self, game: &LoggedGame) {
        self.games += 1;
        self.rules.retain(|other| allows(&other.setup, game, &game.throws));
        let undone = |mix_up: &MixUp| Vec::from_iter(game.throws.iter().map(mix_up.undo));
        self.mix_ups.retain(|mix_up| allows(&self.setup, game, &undone(mix_up)));
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.mix_ups.is_empty()
    }

    /// The first few rule sets, one for each key.
    fn rules_in_words(&self) -> String {
        let mut named: Vec<&OtherRules> = Vec::new();
        for other in &self.rules {
            let is_alike =
                |named: &&OtherRules| named.key == other.key || named.setup.rules == other.setup.rules;
            if !named.iter().any(is_alike) {
                named.push(other);
            }
        }
        named.iter().take(MOST_NAMED).map(|other| other.words.as_str()).collect::<Vec<_>>().join(" or ")
    }

    /// Puts the fixes in words. `is_whole_log` says whether they were tried on every game of the log.
    pub fn advice(&self, is_whole_log: bool) -> String {
        let words = self.rules_in_words();
        let of_rules = match (is_whole_log, self.games) {
            (true, 1) => format!("The whole game is legal with {words}."),
            (true, _) => format!("The whole game is legal with {words}, and so is the rest of the log."),
            (false, games) => format!(
                "What could be checked of the log, in {}, is legal with {words}.",
                counted(games, "game")
            ),
        };
        let mut lines: Vec<&str> = self.mix_ups.iter().map(|mix_up| mix_up.advice).collect();
        lines.extend((!words.is_empty()).then_some(of_rules.as_str()));
        if lines.is_empty() {
            lines.push("No preset or change of one rule was found that makes it all legal; correct the log, or the rules.");
        }
        lines.join("\n  ")
    }
}
