//! The messages of the bot protocol for Pachisi and Sorry!, as `docs/bots.md` defines them.

use ludolab_core::family::{AnyDecision, Decision, Leg};
use ludolab_core::game::{Relative, Rules, Square};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

pub const VERSION: u32 = 3;

pub fn hello(rules: &Rules, relative: Relative, players: usize) -> Json {
    let course = relative.course();
    json!({
        "type": "hello",
        "protocol": VERSION,
        "players": players,
        "rules": rules,
        "board": { "first_track": course.first_track, "last_track": course.board.last_track, "end": course.board.end },
        "features": rules.standard_features(),
    })
}

#[derive(Serialize)]
pub struct Question<'a, Features> {
    game: u64,
    seed: u64,
    tie_break: u32,
    seat: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    die: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    card: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deck: Option<&'a [u8]>,
    pieces: Vec<&'a [Square]>,
    choices: Vec<Choice<Features>>,
}

#[derive(Serialize)]
struct Choice<Features> {
    moves: Vec<Movement>,
    features: Features,
}

#[derive(Serialize)]
struct Movement {
    seat: u8,
    from: Square,
    to: Square,
}

impl<'a, Features> Question<'a, Features> {
    /// `features` has those of each choice.
    pub fn new(decision: &Decision<'a>, features: impl Iterator<Item = Features>) -> Self {
        let asked = AnyDecision::Relative(*decision);
        let rules = asked.rules();
        let state = decision.state();
        let movement = |&Leg { seat, from, to, .. }: &Leg| Movement { seat, from, to };
        let choices = decision.choices().iter().map(|choice| choice.legs().iter().map(movement).collect());
        Self {
            game: asked.game(),
            seed: asked.seed(),
            tie_break: asked.tie_break(),
            seat: state.mover(),
            die: (!rules.has_cards()).then_some(asked.throw()),
            card: rules.has_cards().then(|| rules.throw_name(asked.throw())),
            deck: state.deck(),
            pieces: (0..state.players()).map(|seat| state.pieces(seat)).collect(),
            choices: choices.zip(features).map(|(moves, features)| Choice { moves, features }).collect(),
        }
    }
}

#[derive(Deserialize)]
pub struct Answers {
    pub choices: Vec<f64>,
}
