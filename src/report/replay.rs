//! A game told throw by throw.

use ludolab_core::game::{Move, Played, Position, Rules, Square, YARD};
use ludolab_core::play::{AnyStep, Outcome, Setup, Step};
use serde_json::{Map, Value as Json, json};

use super::board::LETTERS;
use super::caveat::Caveats;
use super::relatives;
use super::text::counted;
use crate::player::Player;

/// What a game's first line in a log says of it, so that the log can be read by itself.
pub fn game_header(setup: &Setup, players: &[Player], opening: &Outcome) -> Map<String, Json> {
    let rules = &setup.rules;
    let seats = opening.seating().len();
    let fields = [
        ("rules", json!(rules.to_string())),
        ("players", json!(seats)),
        ("position", json!(rules.any_notation(&setup.start(seats, opening.first.into())))),
        ("strategies", json!(Commentary::new(rules, players, opening).names)),
        ("seed", json!(setup.seed)),
        ("seed_text", json!(setup.seed.to_string())),
        ("notes", json!(Caveats::of(players, rules).list())),
    ];
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// One throw of any game as a line of JSON. `throw` counts from 1, and the first has the game's `header` too.
pub fn json_line(
    rules: &Rules,
    opening: &Outcome,
    header: &Map<String, Json>,
    throw: u32,
    step: &AnyStep<'_>,
) -> String {
    let mut line = match step {
        AnyStep::Ludo(step) => step_json(opening, throw, step),
        AnyStep::Relative(step) => relatives::step_json(rules, opening, throw, step),
    };
    for (name, value) in header.iter().filter(|_| throw == 1) {
        line[name] = value.clone();
    }
    line.to_string()
}

fn step_json(opening: &Outcome, throw: u32, step: &Step<'_>) -> Json {
    let mut legal: Vec<Square> = step.legal.iter().map(|legal| legal.from).collect();
    legal.sort_unstable();
    let seat = step.before.mover();
    json!({
        "game": opening.game,
        "throw": throw,
        "seat": seat,
        "player": opening.seating()[seat],
        "die": step.die,
        "legal": legal,
        "from": step.chosen.map(|chosen| chosen.from),
        "to": step.chosen.map(|chosen| chosen.to),
        "captures": step.played.captures(),
        "pieces": (0..step.after.players()).map(|seat| step.after.pieces(seat)).collect::<Vec<_>>(),
    })
}

/// Puts one game into words.
#[derive(Debug)]
pub struct Commentary<'a> {
    rules: &'a Rules,
    game: u64,
    /// By seat.
    pub(super) names: Vec<String>,
}

impl<'a> Commentary<'a> {
    /// For the game that has this opening.
    pub fn new(rules: &'a Rules, players: &'a [Player], opening: &Outcome) -> Self {
        let names =
            opening.seating().iter().map(|&player| players[usize::from(player)].label(rules)).collect();
        Self { rules, game: opening.game, names }
    }

    /// The game's number, and who sits where.
    pub fn introduction(&self) -> String {
        self.seating(&format!("Game {} of {}", self.game, self.rules))
    }

    /// Who sits where, below a `title`.
    pub fn seating(&self, title: &str) -> String {
        let seats = self
            .names
            .iter()
            .enumerate()
            .map(|(seat, name)| format!("\n  {} (seat {seat}) is {name}", LETTERS[seat]));
        format!("{title}{}", seats.collect::<String>())
    }

    /// What one throw did, such as `A throws 6: 20 to 26, captures 1 of B's`.
    pub fn step(&self, step: &Step<'_>) -> String {
        let before = step.before;
        let mut text = format!("{} throws {}", LETTERS[before.mover()], step.die);
        if before.owner() != before.mover() {
            text += &format!(" for {}", LETTERS[before.owner()]);
        }
        text += ": ";
        text += &match step.chosen {
            Some(chosen) => self.movement(chosen, step.die),
            None if self.rules.is_lost(step.before, step.die) => "a third six, lost".to_owned(),
            None => "no move".to_owned(),
        };
        text += &self.effects(&step.played);
        // The last turn has ended if there are none left, or a round has been added.
        if before.turns_left() == 1 && step.after.turns_left() != 1 {
            text += &self.points(step.after);
        }
        text
    }

    /// [`step`](Self::step), in any game.
    pub fn any_step(&self, step: &AnyStep<'_>) -> String {
        match step {
            AnyStep::Ludo(step) => self.step(step),
            AnyStep::Relative(step) => format!(
                "{} {}: {}{}",
                LETTERS[step.decision.state().mover()],
                relatives::drawing(self.rules, step.decision.throw()),
                relatives::movement(step),
                self.effects(&step.played)
            ),
        }
    }

    fn effects(&self, played: &Played) -> String {
        let mut text = String::new();
        for (seat, count) in played.captured.iter().enumerate().filter(|(_, count)| **count > 0) {
            text += &format!(", captures {count} of {}'s", LETTERS[seat]);
        }
        if played.mover_finished {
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

    fn movement(&self, Move { from, to, .. }: Move, die: u8) -> String {
        let board = self.rules.board();
        let reach = from + die as Square;
        let is_star =
            board.on_track(reach) && self.rules.options().stars.contains((reach % board.arm()) as u8);
        match (from, to) {
            (YARD, _) => "enters".to_owned(),
            (_, YARD) => format!("{from} is sent back to the yard"),
            _ if to == reach => format!("{from} to {to}"),
            _ if reach > board.end => format!("{from} bounces to {to}"),
            _ if is_star => format!("{from} to {to} by a star"),
            _ => format!("{from} is shunted to {to}"),
        }
    }

    /// How the game ended.
    pub fn conclusion(&self, outcome: &Outcome) -> String {
        let throws = counted(outcome.throws.into(), if self.rules.has_cards() { "card" } else { "throw" });
        let called = |seat: usize| format!("{} ({})", LETTERS[seat], self.names[seat]);
        let mut placed: Vec<usize> = (0..self.names.len()).filter(|&seat| outcome.places[seat] > 0).collect();
        placed.sort_by_key(|&seat| outcome.places[seat]);
        match placed[..] {
            [] => format!("Unfinished after {throws}."),
            [winner] => format!("{} wins after {throws}.", called(winner)),
            [one, other] if outcome.has_won(other) => {
                format!("{} and {} win after {throws}.", called(one), called(other))
            }
            _ => format!(
                "After {throws} the order is {}.",
                placed.into_iter().map(called).collect::<Vec<_>>().join(", ")
            ),
        }
    }
}
