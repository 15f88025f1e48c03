//! A game that the reader steps through. `game.js` moves the pieces.

use ludolab_core::family::AnyPosition;
use ludolab_core::game::Board;
use ludolab_core::play::{AnyStep, Outcome, Setup};
use ludolab_core::{Result, refuse};
use maud::html;
use serde_json::{Value as Json, json};

use super::Page;
use super::board::Drawing;
use super::canvas::{INK, MARGIN, SEATS, WIDTH, px, shade};
use crate::player::Player;
use crate::report::Commentary;
use crate::report::board::LETTERS;
use crate::report::caveat::Caveats;

/// Forty times a usual game, and a few megabytes.
const MAX_THROWS: u32 = 20_000;

/// A game that is being taken down, throw by throw.
pub struct GameFrames<'a> {
    setup: &'a Setup,
    players: &'a [Player],
    seats: usize,
    drawing: Drawing<'a>,
    commentary: Commentary<'a>,
    frames: Vec<Json>,
}

impl<'a> GameFrames<'a> {
    pub fn new(setup: &'a Setup, players: &'a [Player], opening: &Outcome) -> Self {
        let rules = &setup.rules;
        let seats = opening.seating().len();
        let drawing = Drawing::new(rules, seats);
        let commentary = Commentary::new(rules, players, opening);
        let mut game = Self { setup, players, seats, drawing, commentary, frames: Vec::new() };
        let first = usize::from(opening.first);
        let verb = if rules.has_cards() { "draws" } else { "throws" };
        game.add_frame(format!("{} {verb} first.", LETTERS[first]), &setup.start(seats, first), None);
        game
    }

    pub fn add(&mut self, step: &AnyStep<'_>) {
        if self.frames.len() <= MAX_THROWS as usize {
            let first_piece = step.before().owner() * self.setup.rules.pieces();
            let moved = step.piece().map(|piece| first_piece + usize::from(piece));
            self.add_frame(self.commentary.any_step(step), &step.after(), moved);
        }
    }

    /// Each piece's seat and index.
    fn pieces(&self) -> impl Iterator<Item = (usize, usize)> {
        let each = self.setup.rules.pieces();
        (0..self.seats).flat_map(move |seat| (0..each).map(move |piece| (seat, piece)))
    }

    fn add_frame(&mut self, text: String, position: &AnyPosition, moved: Option<usize>) {
        let place = |(seat, piece)| {
            let arm = Board::arm_of(self.seats, seat);
            let cell = self.drawing.layout.cell(arm, position.pieces(seat)[piece], piece);
            self.drawing.centre(cell).map(|at| (10.0 * at).round() / 10.0)
        };
        let places: Vec<_> = self.pieces().map(place).collect();
        let position = self.setup.rules.any_notation(position);
        self.frames.push(json!({ "text": text, "position": position, "places": places, "moved": moved }));
    }
}

impl Page {
    pub(crate) fn add_frames(&mut self, game: &GameFrames<'_>, outcome: &Outcome) -> Result<()> {
        let GameFrames { setup, players, drawing, commentary, frames, .. } = game;
        if outcome.throws > MAX_THROWS {
            refuse!(
                "game {} has {} throws, and a page holds {MAX_THROWS}; read it as text",
                outcome.game,
                outcome.throws
            );
        }
        self.has_game = true;
        self.sections.push(html! {
            h2 { "Game " (outcome.game) " of " (setup.rules) ", seed " (setup.seed) }
            @for caveat in Caveats::of(*players, &setup.rules).list() { p.warning { (caveat) } }
            div.game data-frames=(json!(frames)) data-side=(px(drawing.side)) {
                svg viewBox={ "0 -2 " (WIDTH) " " (WIDTH - MARGIN) } role="img" aria-label="The board" {
                    (drawing.empty())
                    @for (seat, _) in game.pieces() {
                        g.piece {
                            circle r=(px(0.42 * drawing.side)) fill=(SEATS[seat]) stroke=(INK) {}
                            text y=(px(0.19 * drawing.side)) font-size=(px(0.55 * drawing.side)) font-weight="bold"
                                text-anchor="middle" fill=(shade(SEATS[seat], 1.0).1) { (LETTERS[seat]) }
                        }
                    }
                }
                div {
                    div.controls {
                        button data-go="back" { "Back" }
                        button data-go="next" { "Next" }
                        button data-go="capture" { "Next capture" }
                        button data-go="play" { "Play" }
                    }
                    input type="range" min="0" max=(outcome.throws) value="0" aria-label="Throw";
                    p.throw aria-live="polite" {}
                    p { code.position {} }
                    ul {
                        @for (seat, &player) in outcome.seating().iter().enumerate() {
                            li { b { (LETTERS[seat]) } " is " (players[usize::from(player)].label(&setup.rules)) }
                        }
                    }
                    p { (commentary.conclusion(outcome)) }
                }
            }
        });
        Ok(())
    }
}
