//! The other end of the bot protocol: any strategy, answering another program.

mod question;

use std::io::{BufRead, Read, Write};

use ludolab_core::dice::derive_seed;
use ludolab_core::formats::RULES_FILE;
use ludolab_core::game::{MoveName, Naming, Rules};
use ludolab_core::input::{Document, excerpt, same_name};
use ludolab_core::{Error, Result, Stop, refuse};
use question::Question;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::dice::draw_seed;
use crate::engine::{Playthrough, Setup};
use crate::player::Player;
use crate::run::Runner;
use crate::strategy::{Policy, protocol_for};

/// Far more than a full batch with every feature.
const MAX_LINE_BYTES: u64 = 64 << 20;

#[derive(Deserialize)]
struct Message {
    r#type: Option<String>,
    players: Option<usize>,
    /// A preset's name, or what a rules file has.
    rules: Option<Json>,
    decisions: Option<Vec<Question>>,
    /// The sender's word that its seeds are uniform below 2⁵³, as a run's are.
    #[serde(default)]
    uniform_seeds: bool,
}

/// A decision's seed has this many bits.
const SEED_BITS: u32 = 53;

fn stirred(seed: u64, text: &str) -> u64 {
    text.bytes().fold(seed, |seed, byte| derive_seed(seed, byte.into()))
}

/// Any number or text, as 64 bits. Seeds that differ stay apart.
fn read_seed(seed: &Json) -> Result<u64> {
    const WORD: f64 = (1u128 << 64) as f64;
    let text = match (seed, seed.as_f64()) {
        (Json::String(text), _) => text.clone(),
        _ if seed.is_u64() || seed.is_i64() => seed.to_string(),
        (_, Some(number)) if number.abs() < WORD => number.to_string(),
        (_, Some(_)) => refuse!("a `seed` of over 64 bits loses digits as a number; send it as text"),
        _ => refuse!("a `seed` must be a number or text, not {}", excerpt(&seed.to_string())),
    };
    Ok(text.parse().unwrap_or_else(|_| stirred(0, &text)))
}

/// The keys of a rules file, or those of a run's greeting, which says `game` for `base`.
fn read_keys(given: Map<String, Json>) -> Result<Rules> {
    let mut keys = Map::new();
    for (key, value) in given {
        if same_name(&key, "version") {
            Document::parse(&format!("version = {value}"), "rules", RULES_FILE.latest())?;
        } else if !same_name(&key, "base") && key != "game" {
            keys.insert(key, value);
        } else if !value.is_string() || keys.insert("game".into(), value).is_some() {
            refuse!(r#"`rules` may name one preset to build on, as in "base": "madn""#);
        }
    }
    serde_json::from_value(keys.into()).map_err(|cause| Error::Input(cause.to_string()))
}

/// A strategy that has been greeted.
struct Seated {
    rules: Rules,
    players: usize,
    policy: Policy,
}

impl Seated {
    fn new(player: &Player, hello: Message, stop: &Stop) -> Result<Self> {
        let rules = match hello.rules {
            None => Rules::default(),
            Some(Json::String(preset)) => Rules::preset(&preset)?,
            Some(Json::Object(keys)) => read_keys(keys)?,
            Some(_) => {
                refuse!(r#"`rules` must be a preset's name, or keys as in {{"base": "madn", "tries": 3}}"#)
            }
        };
        let Some(players) = hello.players else {
            refuse!("the greeting must say how many `players` there are")
        };
        Setup::new(rules.clone(), 0).check(players)?;
        Ok(Self { policy: player.policy(&rules, players, stop)?, players: rules.seats(players), rules })
    }

    /// Whether it may read a seed as a share of 2⁵³, as mistakes do. The rest ignore a seed, or mix it themselves.
    fn needs_uniform_seeds(&self) -> bool {
        matches!(self.policy, Policy::Weakened(..) | Policy::Single(_) | Policy::Batch(_))
    }

    fn greeting(&self) -> Json {
        let rules = &self.rules;
        let mut reply =
            json!({ "protocol": protocol_for(rules), "features": [], "rules": rules.to_string() });
        if self.needs_uniform_seeds() {
            reply["uniform_seeds"] = true.into();
        }
        reply
    }

    /// The name of its move, or `None` if there is none.
    fn answer(&self, question: &Question, has_uniform_seed: bool, stop: &Stop) -> Result<Option<MoveName>> {
        let rules = &self.rules;
        let Some((position, throw)) = question.moment(rules, self.players)? else { return Ok(None) };
        let given = question.seed.as_ref().map_or_else(|| Ok(draw_seed()), read_seed)?;
        // The position is mixed in, since an app may send one seed for a whole game.
        let mixed = stirred(derive_seed(given, throw.into()), &rules.notation(&position));
        let is_fit = !self.needs_uniform_seeds()
            || (has_uniform_seed && question.seed.is_some() && given >> SEED_BITS == 0);
        let seed = if is_fit { given } else { mixed >> (u64::BITS - SEED_BITS) };
        let tie_break = question.tie_break.unwrap_or(derive_seed(mixed, 0) as u32);
        let mut game = Playthrough::at(rules, position, throw, 0)?;
        game.set_tie_break(rules, tie_break);
        let Some(decision) = game.decision(rules) else { return Ok(None) };
        Ok(Some(rules.name_of(self.policy.choose(&decision.seeded(seed), stop)?)))
    }
}

fn reply(line: &[u8], player: &Player, seated: &mut Option<Seated>, runner: &Runner) -> Result<Json> {
    let stop = runner.stop();
    let message: Message = serde_json::from_slice(line).or_else(|cause| {
        refuse!(
            "{}; send each message of the protocol as one line of JSON",
            cause.to_string().replace(" line 1 column", " column")
        )
    })?;
    match (message.r#type.as_deref(), &message.decisions, &mut *seated) {
        (Some("hello"), ..) => Ok(seated.insert(Seated::new(player, message, stop)?).greeting()),
        (Some("decide"), Some(decisions), Some(seated)) => {
            let answer = |(index, question)| {
                seated
                    .answer(question, message.uniform_seeds, stop)
                    .map_err(|error| error.at(format!("decision {index}")))
            };
            // All are answered before any is looked at, so that the first error is the one reported.
            let answers: Vec<_> = runner.install(|| decisions.par_iter().enumerate().map(answer).collect());
            let answers = answers.into_iter().collect::<Result<Vec<_>>>()?;
            let key =
                if matches!(seated.rules.naming(), Naming::ByNumber { .. }) { "choices" } else { "moves" };
            Ok(json!({ key: answers }))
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
    runner: &Runner,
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
            let reply = reply(text, player, &mut seated, runner)
                .map_err(|error| error.at(format!("line {number}")))?;
            writeln!(output, "{reply}").and_then(|()| output.flush()).map_err(broken)?;
        }
    }
    Ok(())
}
