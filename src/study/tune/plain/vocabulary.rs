//! The rules that advice is made of, each as a formula and as a sentence.

use ludolab_core::Result;
use ludolab_core::game::{Barriers, Chance, Home, Pair, Rules};
use serde::{Deserialize, Serialize};

use crate::strategy::{Feature, Heuristic};

/// One rule that a person can follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Maxim {
    /// What it is about. A list has at most one rule on each topic.
    pub topic: String,
    /// The moves for which this is highest are kept.
    pub formula: String,
    pub sentence: String,
}

/// When a topic is offered, besides that its features must apply.
type Condition = fn(&Rules) -> bool;

/// A name, a condition, and the formula and sentence of each rule.
type Topic = (&'static str, Condition, &'static [(&'static str, &'static str)]);

const ALWAYS: Condition = |_| true;

/// In the order in which they usually stand in a list. [`words`] fills in what is in braces.
#[rustfmt::skip]
const TOPICS: &[Topic] = &[
    ("pass", |rules| rules.options().may_pass, &[("not waits", "Do not pass your turn.")]),
    ("capture", ALWAYS, &[
        ("captures > 0", "{Capture} an opponent if you can."),
        ("captured_progress", "{Capture} an opponent if you can, the furthest on first."),
    ]),
    ("own bump", ALWAYS, &[("not own_bumped", "Do not bump your own {piece}s.")]),
    ("short cut", has_cards, &[("gain > 20", "Take a short cut that gains more than 20 squares.")]),
    ("finish", ALWAYS, &[("finishes > 0", "{Finish} if you can.")]),
    ("jump", ALWAYS, &[("star and gain > die", "Land on a square that jumps you forward if you can.")]),
    ("snake", |rules| !rules.options().jumps.is_empty(), &[
        ("not (star and gain < die)", "Do not land on a snake."),
    ]),
    ("enter", ALWAYS, &[
        ("enters", "Enter a {piece} if you can."),
        ("enters and on_track == 0", "Enter a {piece} if you have none on the track."),
    ]),
    ("enter", |rules| rules.pieces() > 2, &[
        ("enters_when_alone", "Enter a {piece} if you have at most one on the track."),
    ]),
    ("enter", |rules| rules.pieces() > 3, &[
        ("enters and on_track <= 2", "Enter a {piece} if you have at most two on the track."),
    ]),
    ("hold back", ALWAYS, &[("not enters", "Do not enter a {piece}.")]),
    ("hold back", |rules| rules.pieces() > 2, &[
        ("not (enters and on_track >= 2)", "Do not enter a {piece} while you have two or more on the track."),
    ]),
    ("swap", ALWAYS, &[("swaps and gain > 0", "Swap places with an opponent if that gains you ground.")]),
    ("slide", ALWAYS, &[("slides > 0", "Take a slide if you can.")]),
    ("reach home", ALWAYS, &[("reaches_home > 0", "Move a {piece} off the track into {home} if you can.")]),
    ("their start", ALWAYS, &[
        ("not enemy_start_after", "Do not stop where an opponent is waiting to enter."),
    ]),
    ("leave their start", ALWAYS, &[
        ("enemy_start_before > 0", "Move off a square where an opponent is waiting to enter."),
    ]),
    ("rescue", ALWAYS, &[
        ("threats_before > 0", "Move a threatened {piece}."),
        ("(threats_before > 0) * progress", "Move a threatened {piece}, the furthest on first."),
        ("threats_before and progress > {half}", "Move a threatened {piece} that is past half-way."),
        ("(threats_before and not threats_after) * progress",
            "Move a threatened {piece} to where it is not threatened, the furthest on first."),
    ]),
    ("danger", ALWAYS, &[
        ("not threats_after", "Do not stop on a threatened square."),
        ("-threats_after", "Stop where the fewest opposing {piece}s threaten you."),
        ("not (threats_after and progress > {half})",
            "Do not move a {piece} that is past half-way onto a threatened square."),
        ("-(threats_after > 0) * (progress + 1)",
            "Do not stop on a threatened square; if you must, risk the {piece} that is furthest back."),
        ("not (threats_after or enemy_start_after)",
            "Do not stop on a threatened square, or where an opponent is waiting to enter."),
    ]),
    ("shelter", ALWAYS, &[("safe_after", "Stop {sheltered} if you can.")]),
    ("stay sheltered", ALWAYS, &[("not safe_before", "Do not move a {piece} that is {sheltered}.")]),
    ("overtake", ALWAYS, &[("not passes", "Do not overtake an opponent, except on your way into {home}.")]),
    ("stay home", ALWAYS, &[("not moves_in_home", "Do not move a {piece} that is already in {home}.")]),
    ("chase", ALWAYS, &[("targets_after > 0", "Stop where you threaten an opponent if you can.")]),
    ("lie in wait", ALWAYS, &[("not targets_before", "Do not move a {piece} that threatens an opponent.")]),
    ("make a pair", ALWAYS, &[
        ("forms_pair", "Make a {pair} if you can."),
        ("not forms_pair", "Do not make a {pair}."),
    ]),
    ("break a pair", ALWAYS, &[
        ("breaks_pair", "Break up a {pair} of yours if you can."),
        ("not breaks_pair", "Do not break up a {pair} of yours."),
    ]),
    ("own start", ALWAYS, &[
        ("clears_start > 0", "Clear the square where you enter, while you have a {piece} waiting."),
    ]),
    ("split", ALWAYS, &[("not splits", "Do not split a 7.")]),
    ("distance", has_cards, &[
        ("gain", "Play the card so that you gain the most squares."),
        ("gain >= 0", "Do not play the card so that you lose ground."),
    ]),
    ("which piece", ALWAYS, &[
        ("progress{less_a_pass}", "Move the {piece} that is furthest on."),
        ("if(moves_in_home{or_a_pass}, -1, progress)", "Move your leading {piece} that is not yet in {home}."),
        ("if(enters{or_a_pass}, -999, -progress)", "Of your {piece}s in play, move the one that is furthest back."),
    ]),
    ("which number", Rules::has_hand, &[
        ("die", "Play your highest number first."),
        ("-die", "Play your lowest number first."),
    ]),
];

pub fn has_cards(rules: &Rules) -> bool {
    matches!(rules.form().chance, Chance::Cards { .. })
}

/// What the players of a game call things, and the parts of formulas that depend on it.
fn words(rules: &Rules) -> [(&'static str, String); 10] {
    let options = rules.options();
    let by_chance = |cards, others| if has_cards(rules) { cards } else { others };
    let with_a_pass = |part| if rules.features().contains(&Feature::Waits) { part } else { "" };
    let pair = match options.pair {
        Pair::Block if rules.kind().keys.contains(&"pair") => "block",
        Pair::Block if options.barriers == Barriers::Anywhere => "barrier",
        _ => "pair",
    };
    let has_safe_squares = options.safe_start || !options.safe_squares.is_empty();
    let sheltered = match (has_safe_squares, options.pair != Pair::Captured) {
        _ if rules.form().chance == Chance::Cowries => "in a castle".to_owned(),
        (true, true) => format!("on a safe square or in a {pair}"),
        (true, false) => "on a safe square".to_owned(),
        (false, _) => format!("in a {pair}"),
    };
    let home = if options.home == Home::Slots { "your home" } else { "your home column" };
    [
        ("{piece}", by_chance("pawn", "piece").into()),
        ("{throw}", by_chance("card", "throw").into()),
        ("{Capture}", by_chance("Bump", "Capture").into()),
        ("{Finish}", by_chance("Move a pawn Home", "Finish a piece").into()),
        ("{home}", by_chance("your safety zone", home).into()),
        ("{pair}", pair.into()),
        ("{sheltered}", sheltered),
        ("{half}", (rules.board().end / 2).to_string()),
        ("{or_a_pass}", with_a_pass(" or waits").into()),
        ("{less_a_pass}", with_a_pass(" - waits").into()),
    ]
}

fn worded(text: &str, rules: &Rules) -> String {
    words(rules).iter().fold(text.to_owned(), |text, (blank, word)| text.replace(blank, word))
}

/// The rules that can apply at a table of `players`, in their usual order.
pub fn offered(rules: &Rules, players: usize) -> Result<Vec<Maxim>> {
    let mut offered = Vec::new();
    for &(topic, _, maxims) in TOPICS.iter().filter(|(_, is_offered, _)| is_offered(rules)) {
        for (formula, sentence) in maxims {
            let [formula, sentence] = [formula, sentence].map(|text| worded(text, rules));
            let alone = Heuristic::default().preferring(&[&formula])?;
            if alone.features().all(|feature| feature.can_apply(rules, players)) {
                offered.push(Maxim { topic: topic.into(), formula, sentence });
            }
        }
    }
    Ok(offered)
}

/// What the sentences mean by a threat.
pub fn meaning_of_a_threat(rules: &Rules) -> String {
    worded(
        "A {piece} threatens the squares ahead of it on which one {throw} could let it take an opponent.",
        rules,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sentences(preset: &str) -> String {
        let rules = Rules::load(preset, &[] as &[String]).unwrap();
        offered(&rules, 4).unwrap().into_iter().map(|maxim| maxim.sentence + "\n").collect()
    }

    #[test]
    fn every_preset_gets_short_whole_sentences() {
        for preset in Rules::presets() {
            let all = sentences(preset.name);
            assert!(all.lines().count() > 20, "{}", preset.name);
            for sentence in all.lines() {
                assert!(sentence.ends_with('.') && !sentence.contains(['{', '_']), "{sentence}");
                assert!(sentence.split(' ').count() <= 20, "{sentence}");
            }
        }
    }

    #[test]
    fn a_game_is_offered_only_what_it_has_in_its_own_words() {
        for (preset, has, lacks) in [
            ("classic", &["overtake"][..], &["turn", "pair", "safe", "card", "number", "jumps"][..]),
            ("parchis", &["barrier", "safe square", "number"], &["block", "turn"]),
            ("pachisi", &["castle", "pass your turn"], &["overtake", "waiting to enter", "card"]),
            ("sorry", &["pawn", "card", "slide", "Bump", "safety zone"], &["piece", "Capture", "column"]),
        ] {
            let all = sentences(preset);
            has.iter().for_each(|word| assert!(all.contains(word), "{preset} lacks {word}"));
            lacks.iter().for_each(|word| assert!(!all.contains(word), "{preset} has {word}"));
        }
    }
}
