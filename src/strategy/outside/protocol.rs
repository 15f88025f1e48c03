//! From decisions to the messages of the bot protocol, and from its replies to moves.

use ludolab_core::game::{Decision, Leg, Move, MoveName, Naming, Rules};
use ludolab_core::input::excerpt;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::fault::Fault;
use crate::formats::protocol::{
    Answer, Answers, Choice, Decide, Greeting, HandAnswers, Movement, NumberedAnswers, Offer, Question,
};
use crate::strategy::Feature;

/// The version of the bot protocol that is spoken under rules of the first release.
const PROTOCOL_VERSION: u32 = 1;

/// Version 2 adds to each decision what teams and points need, and a bot of version 1 plays on unaware of that.
/// Version 3 is for the games whose moves are named by number, and 4 for the rest that need a rules file of version 3.
pub fn protocol_for(rules: &Rules) -> u32 {
    match (rules.naming(), rules.oldest_version()) {
        (Naming::ByNumber { .. }, _) => 3,
        (Naming::BySquare, 1) => PROTOCOL_VERSION,
        (Naming::BySquare, 2) => 2,
        _ => 4,
    }
}

pub fn hello(rules: &Rules, players: usize) -> String {
    let board = rules.board();
    let seats = rules.seats(players);
    let board = match protocol_for(rules) {
        1 | 2 => {
            json!({ "last_track": board.last_track, "first_finished": board.first_finished, "end": board.end })
        }
        3 => json!({ "first_track": board.first_track, "last_track": board.last_track, "end": board.end }),
        _ => json!({
            "last_track": board.last_track,
            "first_finished": board.first_finished,
            "end": board.end,
            "track": board.track,
            "starts": Vec::from_iter((0..seats).map(|seat| board.shift(seats, seat, 0))),
        }),
    };
    let hello = json!({
        "type": "hello",
        "protocol": protocol_for(rules),
        "players": players,
        "rules": rules,
        "board": board,
        "features": rules.standard_features(),
    });
    hello.to_string()
}

/// What a bot has asked to be sent with each batch.
pub struct Wanted {
    features: Vec<Feature>,
    /// Word that the seeds are uniform below 2⁵³, which no bot could tell by looking at one.
    uniform_seeds: bool,
}

/// Reads the reply to [`hello`].
pub fn read_greeting(line: &str, rules: &Rules) -> Result<Wanted, Fault> {
    let offered = protocol_for(rules);
    let (oldest, speaker) = match rules.naming() {
        Naming::BySquare => (PROTOCOL_VERSION, "this program"),
        Naming::ByNumber { .. } => (offered, rules.kind().name),
        Naming::ByValue { .. } => (offered, "a game with a hand of moves"),
    };
    let Greeting { protocol, features, uniform_seeds } =
        parse(line, &format!(r#"{{"protocol": {oldest}}}"#))?;
    // Version 3 is of other games, and 4 does not build on it.
    let mut understood = (oldest..=offered).filter(|&version| version != 3 || offered == 3);
    if !understood.any(|version| protocol == f64::from(version)) {
        return Err(Fault::Garbage(format!("it speaks protocol {protocol}, and {speaker} {offered}")));
    }
    Ok(Wanted { features: named_features(features, rules)?, uniform_seeds })
}

fn named_features(names: Option<Vec<String>>, rules: &Rules) -> Result<Vec<Feature>, Fault> {
    let Some(names) = names else { return Ok(rules.standard_features().to_vec()) };
    let wanted: ludolab_core::Result<Vec<Feature>> = names.iter().map(|name| name.parse()).collect();
    let wanted = wanted.and_then(|wanted| rules.check_features(wanted.clone()).map(|()| wanted));
    let wanted = wanted.map_err(|error| Fault::Garbage(error.to_string()))?;
    Ok(rules.features().iter().copied().filter(|feature| wanted.contains(feature)).collect())
}

/// Serialises as a map from each wanted feature to its value for one move.
struct Measured<'a> {
    decision: &'a Decision<'a>,
    legal: Move,
    features: &'a [Feature],
}

impl Serialize for Measured<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let measure = |&feature: &Feature| (feature.name(), self.decision.feature(feature, self.legal));
        serializer.collect_map(self.features.iter().map(measure))
    }
}

fn question<'a>(
    decision: &'a Decision<'a>,
    features: &'a [Feature],
    version: u32,
) -> Question<'a, Measured<'a>> {
    let rules = decision.rules();
    let position = decision.position();
    let measured = |legal| Measured { decision, legal, features };
    let has_hand = rules.has_hand();
    let offer = |&legal: &Move| Offer {
        from: legal.from,
        value: has_hand.then_some(legal.value()),
        to: legal.to,
        features: measured(legal),
    };
    let movement = |Leg { seat, from, to, .. }| Movement { seat, from, to };
    let choice =
        |&legal: &Move| Choice { moves: legal.legs().map(movement).collect(), features: measured(legal) };
    Question {
        game: decision.game(),
        seed: decision.seed(),
        tie_break: decision.tie_break(),
        seat: position.mover(),
        die: (!rules.has_cards() && !has_hand).then_some(decision.die()),
        dice: has_hand.then(|| rules.dice_of(decision.die())),
        hand: has_hand.then(|| decision.hand().values().collect()),
        card: rules.has_cards().then(|| rules.throw_name(decision.die())),
        deck: rules.deck(position),
        sixes: (version != 3).then_some(position.sixes()),
        pieces: position.all_pieces(),
        moves: (version != 3).then(|| decision.moves().iter().map(offer).collect()),
        choices: (version == 3).then(|| decision.moves().iter().map(choice).collect()),
        owner: matches!(version, 2 | 4).then_some(position.owner()),
        turns_left: matches!(version, 2 | 4).then_some(position.turns_left()),
        captures: rules.all_captures_kept(position),
        position: has_hand.then(|| rules.notation(position)),
    }
}

pub fn decide(decisions: &[Decision<'_>], wanted: &Wanted) -> String {
    let version = decisions.first().map_or(PROTOCOL_VERSION, |decision| protocol_for(decision.rules()));
    let decisions = decisions.iter().map(|decision| question(decision, &wanted.features, version)).collect();
    serde_json::to_string(&Decide { decisions, uniform_seeds: wanted.uniform_seeds })
        .expect("numbers and names always serialise")
}

/// Reads the reply to [`decide`], and gives the actions.
pub fn read_moves(line: &str, decisions: &[Decision<'_>]) -> Result<Vec<u8>, Fault> {
    let numbers = |numbers: Vec<f64>| numbers.into_iter().map(Answer::Number).collect();
    let answers = match decisions.first().map(|decision| decision.rules().naming()) {
        Some(Naming::ByValue { .. }) => {
            parse::<HandAnswers>(line, r#"{"moves": [[FROM, VALUE], ...]}"#)?.moves
        }
        Some(Naming::ByNumber { .. }) => {
            numbers(parse::<NumberedAnswers>(line, r#"{"choices": [INDEX, ...]}"#)?.choices)
        }
        _ => numbers(parse::<Answers>(line, r#"{"moves": [FROM, ...]}"#)?.moves),
    };
    if answers.len() != decisions.len() {
        return Err(Fault::Garbage(format!(
            "it gave {} moves where {} were due",
            answers.len(),
            decisions.len()
        )));
    }
    let actions = decisions.iter().zip(answers).enumerate();
    actions.map(|(index, (decision, answer))| read_action(index, decision, &answer)).collect()
}

fn read_action(index: usize, decision: &Decision<'_>, answer: &Answer) -> Result<u8, Fault> {
    let name = match answer {
        Answer::Number(number) => MoveName::of(&[*number]),
        Answer::Pair(pair) => MoveName::of(pair),
    };
    if let Some(chosen) = name.and_then(|name| decision.named(name)) {
        return Ok(chosen.action);
    }
    let begins_there = |from: f64| decision.moves().iter().any(|legal| f64::from(legal.from) == from);
    let answer = match *answer {
        Answer::Number(from) if decision.rules().has_hand() && begins_there(from) => {
            format!("{from} (several moves begin there; reply with [FROM, VALUE])")
        }
        Answer::Number(number) => number.to_string(),
        Answer::Pair([from, value]) => format!("[{from}, {value}]"),
    };
    Err(Fault::Illegal { index, answer })
}

fn parse<T: serde::de::DeserializeOwned>(line: &str, expected: &str) -> Result<T, Fault> {
    let text = line.trim_start_matches('\u{feff}').trim();
    let parsed = text.starts_with('{').then(|| serde_json::from_str(text).ok()).flatten();
    parsed.ok_or_else(|| {
        Fault::Garbage(format!(
            "it wrote `{}` where {expected} was due; notes belong on standard error",
            excerpt(text)
        ))
    })
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::Playthrough;

    #[test]
    fn a_garbled_reply_is_a_legal_move_or_a_fault() {
        let rules = Rules::default();
        let game = Playthrough::at(&rules, rules.parse_position("y,y,y,20/y,y,y,0").unwrap(), 6, 0).unwrap();
        let decision = game.decision(&rules).unwrap();
        let scraps =
            ["", "-", "1", "0", ".", "e999", ",", "[", "]", "{", "}", "\"", "\\u", "null", "é", "\u{feff}"];
        let mut generator = rand_pcg::Pcg32::seed_from_u64(1);
        let mut accepted = 0;
        for reply in [r#"{"moves": [20]}"#, r#"{"protocol": 1, "features": ["gain"]}"#].repeat(20_000) {
            let mut letters: Vec<String> = reply.chars().map(String::from).collect();
            for _ in 0..generator.random_range(1..4) {
                let at = generator.random_range(0..letters.len());
                letters[at] = scraps.choose(&mut generator).unwrap().repeat(generator.random_range(1..3));
            }
            let greeting = read_greeting(&letters.concat(), &rules);
            let moves = read_moves(&letters.concat(), &[decision]);
            assert!(moves.iter().flatten().all(|&action| decision.move_of(action.into()).is_some()));
            accepted += usize::from(greeting.is_ok() || moves.is_ok());
        }
        assert!((1..40_000).contains(&accepted));
    }
}
