//! From decisions to the messages of the bot protocol, and from its replies to moves.

use ludolab_core::formats::v1::FEATURES;
use ludolab_core::game::{Move, Rules};
use ludolab_core::input::excerpt;
use serde::{Serialize, Serializer};

use super::fault::Fault;
use crate::formats::v1::protocol::{Answers, Board, Decide, Greeting, Hello, Offer, Question};
use crate::strategy::{Decision, Feature};

/// The version of the bot protocol that is spoken under rules of the first release.
pub const PROTOCOL_VERSION: u32 = 1;

/// Version 2 adds to each decision what teams and points need. A bot of version 1 plays on, unaware of that.
pub fn version_for(rules: &Rules) -> u32 {
    if rules.is_of_first_release() { PROTOCOL_VERSION } else { 2 }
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
    let board = rules.board();
    let board = Board { last_track: board.last_track, first_finished: board.first_finished, end: board.end };
    line(&Hello { protocol: version_for(rules), players, rules, board, features: FEATURES })
}

/// Reads the reply to [`hello`], and gives the features that the bot wants.
pub fn read_greeting(line: &str, offered: u32) -> Result<Vec<Feature>, Fault> {
    let greeting: Greeting = parse(line, r#"{"protocol": 1}"#)?;
    if !(1..=offered).any(|version| greeting.protocol == f64::from(version)) {
        return Err(Fault::Garbage(format!(
            "it speaks protocol {}, and this program {offered}",
            greeting.protocol
        )));
    }
    let Some(names) = greeting.features else { return Ok(Feature::STANDARD.to_vec()) };
    let wanted: ludolab_core::Result<Vec<Feature>> = names.iter().map(|name| name.parse()).collect();
    let wanted = wanted.map_err(|error| Fault::Garbage(error.to_string()))?;
    Ok(Feature::ALL.iter().copied().filter(|feature| wanted.contains(feature)).collect())
}

/// Serialises as a map from each wanted feature to its value for one move.
struct Measured<'a> {
    decision: &'a Decision<'a>,
    candidate: Move,
    features: &'a [Feature],
}

impl Serialize for Measured<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            self.features
                .iter()
                .map(|&feature| (feature.name(), self.decision.feature(feature, self.candidate))),
        )
    }
}

fn question<'a>(decision: &'a Decision<'a>, features: &'a [Feature]) -> Question<'a, Measured<'a>> {
    let position = decision.position();
    let offer = |&candidate: &Move| Offer {
        from: candidate.from,
        to: candidate.to,
        features: Measured { decision, candidate, features },
    };
    Question {
        game: decision.game(),
        seed: decision.seed(),
        tie_break: decision.tie_break(),
        seat: position.mover(),
        die: decision.die(),
        sixes: position.sixes(),
        pieces: (0..position.players()).map(|seat| position.pieces(seat)).collect(),
        moves: decision.moves().iter().map(offer).collect(),
    }
}

pub fn decide(decisions: &[Decision<'_>], features: &[Feature]) -> String {
    if decisions.first().is_none_or(|decision| version_for(decision.rules()) == 1) {
        return line(&Decide {
            decisions: decisions.iter().map(|decision| question(decision, features)).collect(),
        });
    }
    let later = decisions.iter().map(|decision| LaterQuestion {
        question: question(decision, features),
        owner: decision.position().owner(),
        turns_left: decision.position().turns_left(),
    });
    line(&Decide { decisions: later.collect() })
}

/// Reads the reply to [`decide`].
pub fn read_moves(line: &str, decisions: &[Decision<'_>]) -> Result<Vec<Move>, Fault> {
    let Answers { moves } = parse(line, r#"{"moves": [FROM, ...]}"#)?;
    if moves.len() != decisions.len() {
        return Err(Fault::Garbage(format!(
            "it gave {} moves where {} were due",
            moves.len(),
            decisions.len()
        )));
    }
    let legal = |(index, (decision, from)): (usize, (&Decision<'_>, f64))| {
        decision
            .moves()
            .iter()
            .copied()
            .find(|legal| f64::from(legal.from) == from)
            .ok_or(Fault::Illegal { index, from })
    };
    decisions.iter().zip(moves).enumerate().map(legal).collect()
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

    #[test]
    fn a_garbled_reply_is_a_legal_move_or_a_fault() {
        let rules = Rules::default();
        let decision =
            Decision::new(&rules, rules.parse_position("y,y,y,20/y,y,y,0").unwrap(), 6, 0).unwrap();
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
            let greeting = read_greeting(&letters.concat(), 1);
            let moves = read_moves(&letters.concat(), &[decision]);
            assert!(moves.iter().flatten().all(|chosen| decision.moves().contains(chosen)));
            accepted += usize::from(greeting.is_ok() || moves.is_ok());
        }
        assert!((1..40_000).contains(&accepted));
    }
}
