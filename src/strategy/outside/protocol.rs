//! The messages of the bot protocol, as `docs/bots.md` defines them.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::Fault;
use crate::game::{Move, Rules, Square};
use crate::input::excerpt;
use crate::strategy::{Decision, Feature};

/// The version of the bot protocol.
pub const PROTOCOL_VERSION: u32 = 1;

pub fn hello(rules: &Rules, players: usize) -> String {
    let board = rules.board();
    let message = json!({
        "type": "hello",
        "protocol": PROTOCOL_VERSION,
        "players": players,
        "rules": rules,
        "board": { "last_track": board.last_track, "first_finished": board.first_finished, "end": board.end },
        "features": Feature::ALL.iter().map(|feature| feature.name()).collect::<Vec<_>>(),
    });
    message.to_string()
}

/// Reads the reply to [`hello`], and gives the features that the bot wants.
pub fn read_greeting(line: &str) -> Result<Vec<Feature>, Fault> {
    #[derive(Deserialize)]
    struct Greeting {
        protocol: f64,
        features: Option<Vec<String>>,
    }
    let greeting: Greeting = parse(line, r#"{"protocol": 1}"#)?;
    if greeting.protocol != f64::from(PROTOCOL_VERSION) {
        return Err(Fault::Garbage(format!(
            "it speaks protocol {}, and this program {PROTOCOL_VERSION}",
            greeting.protocol
        )));
    }
    let Some(names) = greeting.features else { return Ok(Feature::ALL.to_vec()) };
    let wanted: crate::Result<Vec<Feature>> = names.iter().map(|name| name.parse()).collect();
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

#[derive(Serialize)]
struct Offer<'a> {
    from: Square,
    to: Square,
    features: Measured<'a>,
}

#[derive(Serialize)]
struct Question<'a> {
    game: u64,
    seed: u64,
    tie_break: u8,
    seat: usize,
    die: u8,
    sixes: u8,
    pieces: Vec<&'a [Square]>,
    moves: Vec<Offer<'a>>,
}

impl<'a> Question<'a> {
    fn new(decision: &'a Decision<'a>, features: &'a [Feature]) -> Self {
        let position = decision.position();
        let offer = |&candidate: &Move| Offer {
            from: candidate.from,
            to: candidate.to,
            features: Measured { decision, candidate, features },
        };
        Self {
            game: decision.game,
            seed: decision.seed(),
            tie_break: decision.tie_break,
            seat: position.mover(),
            die: decision.die,
            sixes: position.sixes(),
            pieces: (0..position.players()).map(|seat| position.pieces(seat)).collect(),
            moves: decision.moves().iter().map(offer).collect(),
        }
    }
}

pub fn decide(decisions: &[Decision<'_>], features: &[Feature]) -> String {
    let questions: Vec<_> = decisions.iter().map(|decision| Question::new(decision, features)).collect();
    let questions = serde_json::to_string(&questions).expect("numbers and names always serialise");
    format!(r#"{{"type":"decide","decisions":{questions}}}"#)
}

/// Reads the reply to [`decide`].
pub fn read_moves(line: &str, decisions: &[Decision<'_>]) -> Result<Vec<Move>, Fault> {
    #[derive(Deserialize)]
    struct Reply {
        moves: Vec<f64>,
    }
    let Reply { moves } = parse(line, r#"{"moves": [FROM, ...]}"#)?;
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
        let (mut generator, mut accepted) = (rand_pcg::Pcg32::seed_from_u64(1), 0);
        for reply in [r#"{"moves": [20]}"#, r#"{"protocol": 1, "features": ["gain"]}"#].repeat(20_000) {
            let mut letters: Vec<String> = reply.chars().map(String::from).collect();
            for _ in 0..generator.random_range(1..4) {
                let at = generator.random_range(0..letters.len());
                letters[at] = scraps.choose(&mut generator).unwrap().repeat(generator.random_range(1..3));
            }
            let (greeting, moves) =
                (read_greeting(&letters.concat()), read_moves(&letters.concat(), &[decision]));
            assert!(moves.iter().flatten().all(|chosen| decision.moves().contains(chosen)));
            accepted += usize::from(greeting.is_ok() || moves.is_ok());
        }
        assert!((1..40_000).contains(&accepted));
    }
}
