//! The other end of the bot protocol: any strategy, answering another program.

use std::io::{BufRead, Read, Write};

use ludolab_core::dice::derive_seed;
use ludolab_core::game::{Rules, Square};
use ludolab_core::{Error, Result, Stop, refuse};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::engine::{AnyGame, Setup};
use crate::player::Player;
use crate::strategy::{Policy, protocol_for};

/// Far more than a full batch with every feature.
const MAX_LINE_BYTES: u64 = 64 << 20;

#[derive(Deserialize)]
struct Message {
    r#type: Option<String>,
    players: Option<usize>,
    /// A preset's name, or keys.
    rules: Option<Json>,
    decisions: Option<Vec<Question>>,
}

/// Only what cannot be worked out from the rest is read.
#[derive(Deserialize)]
struct Question {
    seat: usize,
    pieces: Vec<Vec<Square>>,
    die: Option<u8>,
    card: Option<String>,
    deck: Option<Vec<u8>>,
    #[serde(default)]
    sixes: u8,
    turns_left: Option<u16>,
    seed: Option<u64>,
    tie_break: Option<u32>,
}

impl Question {
    fn notation(&self) -> String {
        let seat = |pieces: &Vec<Square>| pieces.iter().map(Square::to_string).collect::<Vec<_>>().join(",");
        let mut words =
            vec![self.pieces.iter().map(seat).collect::<Vec<_>>().join("/"), format!("turn={}", self.seat)];
        words.extend((self.sixes > 0).then(|| format!("sixes={}", self.sixes)));
        words.extend(self.turns_left.map(|left| format!("left={left}")));
        words.extend(
            self.deck
                .iter()
                .map(|deck| format!("deck={}", deck.iter().map(u8::to_string).collect::<String>())),
        );
        words.join(" ")
    }
}

/// A strategy that has been greeted.
struct Seated {
    rules: Rules,
    players: usize,
    policy: Policy,
    /// Stands in for the randomness that a decision leaves out.
    answered: u64,
}

impl Seated {
    fn new(player: &Player, hello: Message, stop: &Stop) -> Result<Self> {
        let rules = match hello.rules {
            None => Rules::default(),
            Some(Json::String(preset)) => Rules::preset(&preset)?,
            Some(keys) => serde_json::from_value(keys).map_err(|cause| Error::Input(cause.to_string()))?,
        };
        let Some(players) = hello.players else {
            refuse!("the greeting must say how many `players` there are")
        };
        Setup::new(rules.clone(), 0).check(players)?;
        Ok(Self {
            policy: player.policy(&rules, players, stop)?,
            players: rules.seats(players),
            answered: 0,
            rules,
        })
    }

    /// The name of its move, or `None` if there is none.
    fn answer(&mut self, question: &Question, stop: &Stop) -> Result<Option<i8>> {
        let rules = &self.rules;
        if question.pieces.len() != self.players {
            refuse!(
                "`pieces` has {} seats, and the greeting {}; greet again for another table",
                question.pieces.len(),
                self.players
            );
        }
        if rules.options().turns > 0 && question.turns_left.is_none() {
            refuse!("points are counted under {rules}, so a decision needs `turns_left`");
        }
        self.answered += 1;
        let drawn = derive_seed(0, self.answered);
        let throw = match (&question.card, question.die) {
            (Some(card), _) => rules.parse_throw(card)?,
            (None, Some(die)) => die,
            (None, None) => refuse!("a decision needs a `die`, or a `card`"),
        };
        let position = rules.parse_any_position(&question.notation())?;
        let game = AnyGame::at(rules, position, throw, 0)?
            .breaking_ties_by(question.tie_break.unwrap_or(drawn as u32));
        let Some(decision) = game.decision(rules) else { return Ok(None) };
        let action = self.policy.act(&decision.seeded(question.seed.unwrap_or(drawn >> 11)), stop)?;
        Ok(decision.offer(action.into()).map(|offer| offer.name))
    }
}

fn reply(line: &[u8], player: &Player, seated: &mut Option<Seated>, stop: &Stop) -> Result<Json> {
    let message: Message = serde_json::from_slice(line).or_else(|cause| {
        refuse!(
            "{}; send each message of the protocol as one line of JSON",
            cause.to_string().replace(" line 1 column", " column")
        )
    })?;
    match (message.r#type.as_deref(), &message.decisions, &mut *seated) {
        (Some("hello"), ..) => {
            let rules = &seated.insert(Seated::new(player, message, stop)?).rules;
            Ok(json!({ "protocol": protocol_for(rules), "features": [], "rules": rules.to_string() }))
        }
        (Some("decide"), Some(decisions), Some(seated)) => {
            let answer = |(index, question)| {
                seated.answer(question, stop).map_err(|error| error.at(format!("decision {index}")))
            };
            let answers = decisions.iter().enumerate().map(answer).collect::<Result<Vec<_>>>()?;
            Ok(json!({ if seated.rules.relative().is_some() { "choices" } else { "moves" }: answers }))
        }
        (Some("decide"), Some(_), None) => refuse!(r#"greet first, as in {{"type": "hello", "players": 2}}"#),
        _ => refuse!("a message must have the `type` hello, or the `type` decide and a list of `decisions`"),
    }
}

/// Answers the messages of the bot protocol as `player` would, until they end.
pub fn serve_bot(
    player: &Player,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
    stop: &Stop,
) -> Result<()> {
    let broken = |cause| Error::Failed(format!("cannot talk to the other program: {cause}"));
    let mut seated = None;
    let mut line = Vec::new();
    for number in 1u64.. {
        line.clear();
        match input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).map_err(broken)? as u64 {
            0 => break,
            MAX_LINE_BYTES => refuse!("line {number} is over 64 MiB; send fewer decisions at once"),
            _ => {}
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if !text.is_empty() {
            let reply =
                reply(text, player, &mut seated, stop).map_err(|error| error.at(format!("line {number}")))?;
            writeln!(output, "{reply}").and_then(|()| output.flush()).map_err(broken)?;
        }
    }
    Ok(())
}
