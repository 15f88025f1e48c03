//! From decisions to the messages of the bot protocol, and from its replies to moves.

use ludolab_core::family::{self, AnyDecision};
use ludolab_core::formats::v1::FEATURES;
use ludolab_core::game::{Position, Rules};
use ludolab_core::input::excerpt;
use serde::{Deserialize, Serialize, Serializer};

use super::fault::Fault;
use super::relatives;
use crate::formats::v1::protocol::{Answers, Board, Decide, Greeting, Hello, Offer, Question};
use crate::strategy::Feature;

/// The version of the bot protocol that is spoken under rules of the first release.
pub const PROTOCOL_VERSION: u32 = 1;

/// Version 2 adds to each decision what teams and points need. A bot of version 1 plays on, unaware of that.
pub fn protocol_for(rules: &Rules) -> u32 {
    match rules.relative() {
        Some(_) => relatives::VERSION,
        None if rules.is_of_first_release() => PROTOCOL_VERSION,
        None => 2,
    }
}

#[derive(Serialize)]
struct LaterQuestion<'a> {
    #[serde(flatten)]
    question: Question<'a, Measured<'a>>,
    owner: usize,
    turns_left: u16,
}

fn line(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("numbers and names always serialise")
}

pub fn hello(rules: &Rules, players: usize) -> String {
    if let Some(relative) = rules.relative() {
        return line(&relatives::hello(rules, relative, players));
    }
    let board = rules.board();
    let board = Board { last_track: board.last_track, first_finished: board.first_finished, end: board.end };
    line(&Hello { protocol: protocol_for(rules), players, rules, board, features: FEATURES })
}

/// What a bot has asked to be sent with each batch.
pub struct Wanted {
    features: Vec<Feature>,
    /// Word that the seeds are uniform below 2⁵³, which no bot could tell by looking at one.
    uniform_seeds: bool,
}

#[derive(Deserialize)]
struct LaterGreeting {
    #[serde(flatten)]
    greeting: Greeting,
    #[serde(default)]
    uniform_seeds: bool,
}

#[derive(Serialize)]
struct LaterDecide<'a> {
    #[serde(flatten)]
    decide: Decide<AnyQuestion<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    uniform_seeds: bool,
}

/// Reads the reply to [`hello`].
pub fn read_greeting(line: &str, rules: &Rules) -> Result<Wanted, Fault> {
    let offered = protocol_for(rules);
    let oldest = if rules.relative().is_some() { offered } else { PROTOCOL_VERSION };
    let LaterGreeting { greeting, uniform_seeds } = parse(line, &format!(r#"{{"protocol": {oldest}}}"#))?;
    if !(oldest..=offered).any(|version| greeting.protocol == f64::from(version)) {
        let speaker = rules.relative().map_or("this program", |relative| relative.name());
        return Err(Fault::Garbage(format!(
            "it speaks protocol {}, and {speaker} {offered}",
            greeting.protocol
        )));
    }
    Ok(Wanted { features: named_features(greeting.features, rules)?, uniform_seeds })
}

fn named_features(names: Option<Vec<String>>, rules: &Rules) -> Result<Vec<Feature>, Fault> {
    let Some(names) = names else { return Ok(rules.standard_features().to_vec()) };
    let wanted: ludolab_core::Result<Vec<Feature>> = names.iter().map(|name| name.parse()).collect();
    let wanted = wanted.and_then(|wanted| rules.check_features(wanted.clone()).map(|()| wanted));
    let wanted = wanted.map_err(|error| Fault::Garbage(error.to_string()))?;
    Ok(rules.features().iter().copied().filter(|feature| wanted.contains(feature)).collect())
}

/// Serialises as a map from each wanted feature to its value for one offer.
struct Measured<'a> {
    decision: &'a AnyDecision<'a>,
    offer: family::Offer,
    features: &'a [Feature],
}

impl Serialize for Measured<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let measure = |&feature: &Feature| (feature.name(), self.decision.feature(feature, self.offer));
        serializer.collect_map(self.features.iter().map(measure))
    }
}

fn measured<'a>(
    decision: &'a AnyDecision<'a>,
    features: &'a [Feature],
) -> impl Iterator<Item = Measured<'a>> {
    decision.offers().map(move |offer| Measured { decision, offer, features })
}

fn question<'a>(
    decision: &'a AnyDecision<'a>,
    position: &'a Position,
    features: &'a [Feature],
) -> Question<'a, Measured<'a>> {
    let offer = |features: Measured<'a>| Offer { from: features.offer.from, to: features.offer.to, features };
    Question {
        game: decision.game(),
        seed: decision.seed(),
        tie_break: decision.tie_break() as u8,
        seat: position.mover(),
        die: decision.throw(),
        sixes: position.sixes(),
        pieces: (0..position.players()).map(|seat| position.pieces(seat)).collect(),
        moves: measured(decision, features).map(offer).collect(),
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum AnyQuestion<'a> {
    First(Question<'a, Measured<'a>>),
    Second(LaterQuestion<'a>),
    Third(relatives::Question<'a, Measured<'a>>),
}

pub fn decide<'a>(decisions: &'a [AnyDecision<'a>], wanted: &'a Wanted) -> String {
    let features = &wanted.features;
    let version = decisions.first().map(|decision| protocol_for(decision.rules()));
    let ask = |decision: &'a AnyDecision<'a>| match decision {
        AnyDecision::Ludo(asked) if version == Some(1) => {
            AnyQuestion::First(question(decision, asked.position(), features))
        }
        AnyDecision::Ludo(asked) => AnyQuestion::Second(LaterQuestion {
            question: question(decision, asked.position(), features),
            owner: asked.position().owner(),
            turns_left: asked.position().turns_left(),
        }),
        AnyDecision::Relative(asked) => {
            AnyQuestion::Third(relatives::Question::new(asked, measured(decision, features)))
        }
    };
    let decide = Decide { decisions: decisions.iter().map(ask).collect() };
    line(&LaterDecide { decide, uniform_seeds: wanted.uniform_seeds })
}

/// Reads the reply to [`decide`], and gives the actions.
pub fn read_moves(line: &str, decisions: &[AnyDecision<'_>]) -> Result<Vec<u8>, Fault> {
    let answers = match decisions.first() {
        Some(AnyDecision::Relative(_)) => {
            parse::<relatives::Answers>(line, r#"{"choices": [INDEX, ...]}"#)?.choices
        }
        _ => parse::<Answers>(line, r#"{"moves": [FROM, ...]}"#)?.moves,
    };
    if answers.len() != decisions.len() {
        return Err(Fault::Garbage(format!(
            "it gave {} moves where {} were due",
            answers.len(),
            decisions.len()
        )));
    }
    let legal = |(index, (decision, answer)): (usize, (&AnyDecision<'_>, f64))| {
        let named = decision.offers().find(|offer| f64::from(offer.name) == answer);
        named.map(|offer| offer.action).ok_or(Fault::Illegal { index, answer })
    };
    decisions.iter().zip(answers).enumerate().map(legal).collect()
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
    use crate::strategy::Decision;

    #[test]
    fn a_garbled_reply_is_a_legal_move_or_a_fault() {
        let rules = Rules::default();
        let decision =
            Decision::new(&rules, rules.parse_position("y,y,y,20/y,y,y,0").unwrap(), 6, 0).unwrap();
        let decision = AnyDecision::Ludo(decision);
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
            assert!(moves.iter().flatten().all(|&action| decision.offer(action.into()).is_some()));
            accepted += usize::from(greeting.is_ok() || moves.is_ok());
        }
        assert!((1..40_000).contains(&accepted));
    }
}
