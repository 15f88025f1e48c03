//! The messages of the bot protocol after the first, as `docs/bots.md` defines them. A field that is `None` is left out.

use serde::{Deserialize, Serialize};

/// The reply to the first message.
#[derive(Deserialize)]
pub struct Greeting {
    pub protocol: f64,
    pub features: Option<Vec<String>>,
    #[serde(default)]
    pub uniform_seeds: bool,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "decide")]
pub struct Decide<Question> {
    pub decisions: Vec<Question>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub uniform_seeds: bool,
}

/// `Features` is written as a map from names to whole numbers.
#[derive(Serialize)]
pub struct Question<'a, Features> {
    pub game: u64,
    pub seed: u64,
    pub tie_break: u32,
    pub seat: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub die: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dice: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deck: Option<&'a [u8]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sixes: Option<u8>,
    pub pieces: Vec<&'a [i8]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<Offer<Features>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choices: Option<Vec<Choice<Features>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns_left: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub captures: Option<Vec<u16>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
}

/// A move in every version but 3.
#[derive(Serialize)]
pub struct Offer<Features> {
    pub from: i8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<u8>,
    pub to: i8,
    pub features: Features,
}

/// A move in version 3.
#[derive(Serialize)]
pub struct Choice<Features> {
    pub moves: Vec<Movement>,
    pub features: Features,
}

#[derive(Serialize)]
pub struct Movement {
    pub seat: u8,
    pub from: i8,
    pub to: i8,
}

/// The reply to [`Decide`] in versions 1 and 2, and in 4 without a hand.
#[derive(Deserialize)]
pub struct Answers {
    pub moves: Vec<f64>,
}

/// The reply in version 3.
#[derive(Deserialize)]
pub struct NumberedAnswers {
    pub choices: Vec<f64>,
}

/// The reply in version 4 with a hand.
#[derive(Deserialize)]
pub struct HandAnswers {
    pub moves: Vec<Answer>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Answer {
    Number(f64),
    /// A `from` and a `value`.
    Pair([f64; 2]),
}
