//! Which change of the rules would have allowed a move.

use ludolab_core::game::{PRESETS, Position, Rules};

use super::referee::Referee;
use crate::files::LoggedThrow;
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

/// Single settings, the likelier first. Some will be invalid, or change nothing.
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

/// Another rule set, and how to ask for it.
struct Remedy {
    key: String,
    words: String,
    rules: Rules,
}

fn remedies(rules: &Rules, die: u8) -> Vec<Remedy> {
    let changed = settings(rules, die).into_iter().filter_map(|setting| {
        let key = setting.split('=').next()?.to_owned();
        Some(Remedy {
            key,
            words: Mention::RuleChange(&setting).to_string(),
            rules: rules.with_settings(&[&setting]).ok()?,
        })
    });
    let presets = PRESETS.iter().filter_map(|preset| {
        let rules = Rules::new(preset.options).ok()?;
        Some(Remedy { key: preset.name.to_owned(), words: Mention::Rules(&rules).to_string(), rules })
    });
    changed.chain(presets).filter(|remedy| remedy.rules != *rules).collect()
}

/// Of the remedies whose `reach` is past the fault, those that go furthest, one for each key.
fn furthest(
    remedies: &[Remedy],
    fault: usize,
    reach: impl Fn(&Rules) -> Option<usize>,
) -> Option<(String, usize)> {
    let reaches: Vec<_> = remedies.iter().map(|remedy| reach(&remedy.rules).unwrap_or(0)).collect();
    let most = reaches.iter().copied().max().filter(|&most| most > fault)?;
    let mut named: Vec<&Remedy> = Vec::new();
    for (remedy, _) in remedies.iter().zip(reaches).filter(|&(_, reach)| reach == most) {
        if named.len() < MOST_NAMED
            && named.iter().all(|earlier| earlier.key != remedy.key && earlier.rules != remedy.rules)
        {
            named.push(remedy);
        }
    }
    Some((named.iter().map(|remedy| remedy.words.as_str()).collect::<Vec<_>>().join(" or "), most))
}

/// A sentence on the rules under which throw number `fault` is legal, given the `referee` just before it and how a game `begins`.
pub fn remedy(
    referee: &Referee<'_>,
    throws: &[LoggedThrow],
    fault: usize,
    begins: impl Fn(&Rules) -> Option<Position>,
) -> Option<String> {
    let remedies = remedies(referee.rules, throws[fault].die);
    let from_the_start = |rules: &Rules| Some(Referee::new(rules, begins(rules)?).legal_run(throws));
    if let Some((words, reach)) = furthest(&remedies, fault, from_the_start) {
        return Some(match throws.get(reach) {
            None => format!("The whole game is legal with {words}."),
            Some(next) => format!("With {words} the game is legal until line {}.", next.line),
        });
    }
    let is_same_board = |rules: &Rules| rules.board() == referee.rules.board();
    let from_here = |rules: &Rules| {
        Some(fault + referee.under(rules).filter(|_| is_same_board(rules))?.legal_run(&throws[fault..=fault]))
    };
    let keys = &remedies[..remedies.partition_point(|remedy| Rules::preset(&remedy.key).is_err())];
    let (words, _) = furthest(keys, fault, from_here)?;
    Some(format!("This throw is legal with {words}, but the game before it is then not."))
}
