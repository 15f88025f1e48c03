//! The messages of the bot protocol, as `docs/bots.md` defines them.

use serde::{Deserialize, Serialize};

#[derive(Serialize)]
#[serde(tag = "type", rename = "hello")]
pub struct Hello<Rules> {
    pub protocol: u32,
    pub players: usize,
    pub rules: Rules,
    pub board: Board,
    pub features: [&'static str; 24],
}

#[derive(Serialize)]
pub struct Board {
    pub last_track: i8,
    pub first_finished: i8,
    pub end: i8,
}

/// The reply to [`Hello`].
#[derive(Deserialize)]
pub struct Greeting {
    pub protocol: f64,
    pub features: Option<Vec<String>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "decide")]
pub struct Decide<Question> {
    pub decisions: Vec<Question>,
}

#[derive(Serialize)]
pub struct Question<'a, Features> {
    pub game: u64,
    pub seed: u64,
    pub tie_break: u8,
    pub seat: usize,
    pub die: u8,
    pub sixes: u8,
    pub pieces: Vec<&'a [i8]>,
    pub moves: Vec<Offer<Features>>,
}

/// `Features` is written as a map from names to whole numbers.
#[derive(Serialize)]
pub struct Offer<Features> {
    pub from: i8,
    pub to: i8,
    pub features: Features,
}

/// The reply to [`Decide`].
#[derive(Deserialize)]
pub struct Answers {
    pub moves: Vec<f64>,
}
