//! A game told throw by throw.

use ludolab_core::game::{Chance, Effects, Hand, Leg, Move, Naming, Position, Rules, Square};
use ludolab_core::play::{Outcome, Setup, Step};
use serde_json::{Map, Value as Json, json};

use super::board::LETTERS;
use super::caveat::Caveats;
use super::text::{counted, listed};
use crate::player::Player;

/// What a game's first line in a log says of it, so that the log can be read by itself.
pub fn game_header(setup: &Setup, players: &[Player], opening: &Outcome) -> Map<String, Json> {
    let rules = &setup.rules;
    let seats = opening.seating().len();
    let fields = [
        ("rules", json!(rules.to_string())),
        ("players", json!(seats)),
        ("position", json!(rules.notation(&setup.start(seats, opening.first.into())))),
        ("strategies", json!(Commentary::new(rules, players, opening).names)),
        ("seed", json!(setup.seed)),
        ("seed_text", json!(setup.seed.to_string())),
        ("notes", json!(Caveats::of(players, rules).list())),
    ];
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// One step as a line of JSON; or with a hand, a line for its throw and a line for its move. `throw` counts the casts
/// from 1, and the first line of a game has its `header` too.
pub fn json_lines(
    rules: &Rules,
    opening: &Outcome,
    header: Option<&Map<String, Json>>,
    throw: u32,
    step: &Step<'_>,
) -> String {
    let seat = step.before.mover();
    let start =
        json!({ "game": opening.game, "throw": throw, "seat": seat, "player": opening.seating()[seat] });
    let mut lines = match rules.has_hand() {
        true => {
            Vec::from_iter(cast_line(rules, start.clone(), step).into_iter().chain(move_line(start, step)))
        }
        false => vec![throw_line(rules, start, step)],
    };
    for (name, value) in header.into_iter().flatten() {
        lines[0][name] = value.clone();
    }
    Vec::from_iter(lines.iter().map(Json::to_string)).join("\n")
}

fn cast_line(rules: &Rules, mut line: Json, step: &Step<'_>) -> Option<Json> {
    line["dice"] = step.faces(rules).into();
    // A throw that is not played may still send a piece back.
    line["pieces"] = if step.chosen.is_some() { step.before } else { step.after }.all_pieces().into();
    step.is_cast().then_some(line)
}

fn move_line(mut line: Json, step: &Step<'_>) -> Option<Json> {
    let chosen = step.chosen?;
    let mut legal = Vec::from_iter(step.legal.iter().map(|legal| (legal.from, legal.value())));
    legal.sort_unstable();
    line["legal"] = json!(legal);
    line["from"] = chosen.from.into();
    line["value"] = chosen.value().into();
    line["to"] = chosen.to.into();
    line["captures"] = step.effects.captures().into();
    line["pieces"] = step.after.all_pieces().into();
    Some(line)
}

fn throw_line(rules: &Rules, mut line: Json, step: &Step<'_>) -> Json {
    match rules.has_cards() {
        true => line["card"] = rules.throw_name(step.die).into(),
        false => line["die"] = step.die.into(),
    }
    match rules.naming() {
        Naming::BySquare => {
            let mut legal: Vec<Square> = step.legal.iter().map(|legal| legal.from).collect();
            legal.sort_unstable();
            line["legal"] = legal.into();
            line["from"] = step.chosen.map(|chosen| chosen.from).into();
            line["to"] = step.chosen.map(|chosen| chosen.to).into();
        }
        _ => {
            let movement = |leg: Leg| json!({ "seat": leg.seat, "from": leg.from, "to": leg.to });
            line["choices"] = step.legal.len().into();
            line["choice"] = step.chosen.map(|chosen| chosen.action).into();
            line["moves"] = step.chosen.unwrap_or(Move::PASS).legs().map(movement).collect();
        }
    }
    line["captures"] = step.effects.captures().into();
    line["pieces"] = step.after.all_pieces().into();
    line
}

/// How the mover gets a throw or card.
pub fn verb(rules: &Rules) -> &'static str {
    if rules.has_cards() { "draws" } else { "throws" }
}

/// As in `4 and 20`.
pub fn values_held(hand: Hand) -> String {
    listed(hand.values().map(|value| value.to_string()))
}

/// As in `a 6`, `an 11` or `a hand of 4 and 20`.
pub fn what_is_played(rules: &Rules, position: &Position, die: u8) -> String {
    match rules.throw_title(die) {
        _ if !position.hand().is_empty() => format!("a hand of {}", values_held(position.hand())),
        title if ["8", "11"].contains(&title.as_str()) => format!("an {title}"),
        title => format!("a {title}"),
    }
}

/// What one throw or card is called.
pub fn cast_noun(rules: &Rules) -> &'static str {
    if rules.has_cards() { "card" } else { "throw" }
}

/// What a game is played with, as in `dice`.
pub fn implements(rules: &Rules) -> &'static str {
    match rules.chance() {
        Chance::Cowries => "cowries",
        Chance::Cards { .. } => "cards",
        _ => "dice",
    }
}

/// Puts one game into words.
#[derive(Debug)]
pub struct Commentary<'a> {
    rules: &'a Rules,
    /// By seat.
    pub(super) names: Vec<String>,
}

impl<'a> Commentary<'a> {
    /// For the game that has this opening.
    pub fn new(rules: &'a Rules, players: &'a [Player], opening: &Outcome) -> Self {
        let names =
            opening.seating().iter().map(|&player| players[usize::from(player)].label(rules)).collect();
        Self { rules, names }
    }

    /// Who sits where, below a `title`.
    pub fn seating(&self, title: &str) -> String {
        let line = |(seat, name): (usize, &String)| format!("\n  {} (seat {seat}) is {name}", LETTERS[seat]);
        format!("{title}{}", String::from_iter(self.names.iter().enumerate().map(line)))
    }

    /// What one throw did, such as `A throws 6: 20 to 26, captures 1 of B's`.
    pub fn step(&self, step: &Step<'_>) -> String {
        let before = step.before;
        let mover = LETTERS[before.mover()];
        let mut text = match step.is_cast() {
            true => format!("{mover} {} {}", verb(self.rules), self.rules.throw_title(step.die)),
            false => format!("{mover} plays on"),
        };
        if before.owner() != before.mover() {
            text += &format!(" for {}", LETTERS[before.owner()]);
        }
        text += ": ";
        text += &self.rules.game().narrate(before, step.die, step.legal, step.chosen);
        text += &self.effects(&step.effects);
        // The last turn has ended if there are none left, or a round has been added.
        if before.turns_left() == 1 && step.after.turns_left() != 1 {
            text += &self.points(step.after);
        }
        text
    }

    fn effects(&self, effects: &Effects) -> String {
        let mut text = String::new();
        for (seat, count) in effects.captured.iter().enumerate().filter(|(_, count)| **count > 0) {
            text += &format!(", captures {count} of {}'s", LETTERS[seat]);
        }
        if effects.mover_finished {
            text += if self.rules.options().win_with == 0 { ", all home" } else { ", enough home" };
        }
        text
    }

    fn points(&self, position: &Position) -> String {
        let of_side = |side| {
            let seats = (0..position.players()).filter(|&seat| self.rules.side_of(seat) == side);
            let letters: Vec<_> = seats.map(|seat| LETTERS[seat].to_string()).collect();
            format!("{} {}", letters.join(" and "), self.rules.points(position, side))
        };
        let points: Vec<_> = (0..self.rules.sides(position.players())).map(of_side).collect();
        let sequel = if position.turns_left() > 0 { ", so another round is played" } else { "" };
        format!(". Points: {}{sequel}", points.join(", "))
    }

    /// How the game ended.
    pub fn conclusion(&self, outcome: &Outcome) -> String {
        let throws = counted(outcome.throws.into(), cast_noun(self.rules));
        let called = |seat: usize| format!("{} ({})", LETTERS[seat], self.names[seat]);
        let mut placed: Vec<usize> = (0..self.names.len()).filter(|&seat| outcome.places[seat] > 0).collect();
        placed.sort_by_key(|&seat| outcome.places[seat]);
        match placed[..] {
            [] => format!("Unfinished after {throws}."),
            [winner] => format!("{} wins after {throws}.", called(winner)),
            [one, other, ..] if outcome.has_won(other) => {
                format!("{} and {} win after {throws}.", called(one), called(other))
            }
            _ => {
                let sharing = placed.chunk_by(|&one, &other| outcome.places[one] == outcome.places[other]);
                let level =
                    |seats: &[usize]| Vec::from_iter(seats.iter().copied().map(called)).join(" level with ");
                format!("After {throws} the order is {}.", Vec::from_iter(sharing.map(level)).join(", "))
            }
        }
    }
}
