//! A game that the reader steps through. `game.js` moves the pieces.

use maud::html;
use serde_json::json;

use super::Page;
use super::board::Drawing;
use super::canvas::{INK, MARGIN, SEATS, WIDTH, px, shade};
use crate::engine::Contest;
use crate::error::{Result, refuse};
use crate::game::{Board, Position};
use crate::player::Player;
use crate::report::Commentary;
use crate::report::board::LETTERS;

/// Forty times a usual game, and a few megabytes.
const MAX_THROWS: u32 = 20_000;

impl Page {
    /// Adds one game between `players`, as `contest` seats them.
    pub fn add_game(&mut self, contest: &Contest, players: &[Player], game: u64) -> Result<()> {
        let (rules, opening, seats) = (&contest.setup().rules, contest.opening(game), contest.players());
        let (drawing, commentary) = (Drawing::new(rules, seats), Commentary::new(rules, players, &opening));
        let pieces = || (0..seats).flat_map(|seat| (0..rules.pieces()).map(move |piece| (seat, piece)));
        let frame = |text: String, position: &Position, moved: Option<usize>| {
            let place = |(seat, piece)| {
                let cell =
                    drawing.layout.cell(Board::arm_of(seats, seat), position.pieces(seat)[piece], piece);
                drawing.centre(cell).map(|at| (10.0 * at).round() / 10.0)
            };
            let places: Vec<_> = pieces().map(place).collect();
            json!({ "text": text, "position": rules.notation(position), "places": places, "moved": moved })
        };
        let first = usize::from(opening.first);
        let mut frames =
            vec![frame(format!("{} throws first.", LETTERS[first]), &rules.start(seats, first), None)];
        let outcome = contest.replay(game, |step| {
            if frames.len() <= MAX_THROWS as usize {
                let moved = step
                    .chosen
                    .map(|chosen| step.before.mover() * rules.pieces() + usize::from(chosen.piece));
                frames.push(frame(commentary.step(step), step.after, moved));
            }
        })?;
        if outcome.throws > MAX_THROWS {
            refuse!(
                "game {game} has {} throws, and a page holds {MAX_THROWS}; read it as text",
                outcome.throws
            );
        }
        self.has_game = true;
        self.sections.push(html! {
            h2 { "Game " (game) " of " (rules) ", seed " (contest.setup().seed) }
            div.game data-frames=(json!(frames)) data-side=(px(drawing.side)) {
                svg viewBox={ "0 -2 " (WIDTH) " " (WIDTH - MARGIN) } role="img" aria-label="The board" {
                    (drawing.empty())
                    @for (seat, _) in pieces() {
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
                        @for (seat, &player) in opening.seating().iter().enumerate() {
                            li { b { (LETTERS[seat]) } " is " (players[usize::from(player)].name()) }
                        }
                    }
                    p { (commentary.conclusion(&outcome)) }
                }
            }
        });
        Ok(())
    }
}
