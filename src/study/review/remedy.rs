//! Which change of the rules, or of how the squares are read, would make a whole log legal.

use ludolab_core::game::{PRESETS, Rules, Square, YARD};

use super::referee::Referee;
use super::table::Table;
use crate::files::{LoggedGame, LoggedThrow};
use crate::report::text::counted;
use crate::wording::Mention;

const MOST_NAMED: usize = 3;
const SWITCHES: [&str; 9] = [
    "enter_on_one",
    "enter_captures",
    "must_enter",
    "must_capture",
    "third_six_lost",
    "safe_start",
    "jump_in_home",
    "block_owner",
    "teams",
];
const CHOICES: [(&str, &[&str]); 8] = [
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
];

/// The changes of one key that are worth trying, the likelier first. Some will be invalid, or change nothing.
fn settings(rules: &Rules, die: u8) -> Vec<String> {
    let options = rules.options();
    let entering: Vec<_> = (1..=6).filter(|&face| options.enter_on.contains(face) != (face == die)).collect();
    let mut settings =
        vec![format!("enter_on={entering:?}"), format!("enter_on=[{die}]"), "enter_on=[1,2,3,4,5,6]".into()];
    settings.extend(SWITCHES.iter().flat_map(|key| [true, false].map(|value| format!("{key}={value}"))));
    settings.extend(
        CHOICES.iter().flat_map(|(key, values)| values.iter().map(move |value| format!("{key}={value}"))),
    );
    let numbers = [
        ("tries", 1..=10),
        ("start_out", 0..=4),
        ("pieces", 1..=4),
        ("track", 28..=68),
        ("win_with", 0..=8),
        ("turns", 0..=0),
    ];
    settings.extend(
        numbers.into_iter().flat_map(|(key, values)| values.map(move |value| format!("{key}={value}"))),
    );
    settings.extend(
        (0..options.track / 4)
            .flat_map(|offset| ["safe_squares", "stars"].map(|key| format!("{key}=[{offset}]"))),
    );
    settings.iter().map(|setting| setting.replace(' ', "")).collect()
}

/// A usual mistake in writing squares.
struct Slip {
    undo: fn(&LoggedThrow) -> LoggedThrow,
    advice: &'static str,
}

const SLIPS: [Slip; 2] = [
    Slip {
        undo: |throw| {
            let [from, to] = [throw.from, throw.to].map(|square| square.map(|square| (square - 1).max(YARD)));
            LoggedThrow { from, to, ..throw.clone() }
        },
        advice: "The squares seem to be counted from 1: the start square is 0, and the yard is y.",
    },
    Slip {
        undo: |throw| LoggedThrow {
            from: throw.from.map(|to| (to - throw.die as Square).max(YARD)),
            ..throw.clone()
        },
        advice: "`from` seems to hold where each piece ended: write where it was.",
    },
];

/// Another rule set, and how to ask for it.
struct OtherRules {
    key: String,
    words: String,
    table: Table,
}

fn allows(table: &Table, game: &LoggedGame, throws: &[LoggedThrow]) -> bool {
    table.start(game).is_ok_and(|start| Referee::new(&table.rules, start).allows(throws))
}

/// The other rules and the slips that would make every game tried so far legal.
pub struct Remedies {
    table: Table,
    rules: Vec<OtherRules>,
    slips: Vec<Slip>,
    games: u64,
}

impl Remedies {
    /// Begins with every remedy that might make a throw of `die` legal.
    pub fn new(table: &Table, die: u8) -> Self {
        let other = |key: &str, mention: Mention<'_>, rules: &Rules| OtherRules {
            key: key.to_owned(),
            words: if table.are_rules_logged {
                format!("`{rules}` as its `rules`")
            } else {
                mention.to_string()
            },
            table: table.under(rules.clone()),
        };
        let changed = settings(&table.rules, die).into_iter().filter_map(|setting| {
            let rules = table.rules.with_settings(&[&setting]).ok()?;
            Some(other(setting.split('=').next()?, Mention::RuleChange(&setting), &rules))
        });
        let presets = PRESETS.iter().filter_map(|preset| {
            let rules = Rules::new(preset.options).ok()?;
            Some(other(preset.name, Mention::Rules(&rules), &rules))
        });
        Self { table: table.clone(), rules: changed.chain(presets).collect(), slips: SLIPS.into(), games: 0 }
    }

    pub fn try_on(&mut self, game: &LoggedGame) {
        self.games += 1;
        self.rules.retain(|other| allows(&other.table, game, &game.throws));
        self.slips
            .retain(|slip| allows(&self.table, game, &game.throws.iter().map(slip.undo).collect::<Vec<_>>()));
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.slips.is_empty()
    }

    /// The first few rule sets, one for each key.
    fn rules_in_words(&self) -> String {
        let mut named: Vec<&OtherRules> = Vec::new();
        for other in &self.rules {
            if named
                .iter()
                .all(|earlier| earlier.key != other.key && earlier.table.rules != other.table.rules)
            {
                named.push(other);
            }
        }
        named.iter().take(MOST_NAMED).map(|other| other.words.as_str()).collect::<Vec<_>>().join(" or ")
    }

    /// Puts the remedies in words. `is_whole_log` says whether they were tried on every game of the log.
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
        let mut lines: Vec<&str> = self.slips.iter().map(|slip| slip.advice).collect();
        lines.extend((!words.is_empty()).then_some(of_rules.as_str()));
        if lines.is_empty() {
            lines.push("No preset or change of one rule was found that makes it all legal; correct the log, or the rules.");
        }
        lines.join("\n  ")
    }
}
