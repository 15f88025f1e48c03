//! The rules of Pachisi.

use super::Game;
use super::choices::{Choice, Choices, Leg};
use super::state::State;
use crate::draws::{Draw, Draws, thresholds};
use crate::game::{Course, Pachisi, PieceSet, Played, Square, YARD};

const COURSE: Course = Course::PACHISI;
const END: Square = COURSE.board.end;

fn is_grace(throw: u8) -> bool {
    throw >= 6
}

/// Where a throw takes a piece, whatever may stand there.
fn destination(from: Square, throw: u8) -> Option<Square> {
    match from {
        YARD => is_grace(throw).then_some(throw as Square),
        // No throw is worth 1.
        _ if from == END - 1 => is_grace(throw).then_some(END),
        _ => Some(from + throw as Square).filter(|&to| to <= END),
    }
}

impl Game for Pachisi {
    fn first_square(&self) -> Square {
        0
    }

    fn draws(&self, game_seed: u64, seats: usize) -> Draws {
        Draws::new(game_seed, seats, thresholds(self.mouth_up))
    }

    fn draw(&self, state: &State, draws: &mut Draws) -> Draw {
        draws.cowries(state.mover())
    }

    fn add_choices(&self, state: &State, throw: u8, choices: &mut Choices) {
        let mover = state.mover();
        let mine = state.pieces(mover);
        let opposing = state.opposing();
        for (piece, &from) in mine.iter().enumerate().filter(|(piece, from)| !mine[..*piece].contains(from)) {
            let Some(to) = destination(from, throw) else { continue };
            let on_ring = COURSE.seen_by(state.players(), mover, to, mover);
            let is_barred = on_ring
                .is_some_and(|square| COURSE.is_castle(square) && opposing.between(square, square) != 0);
            choices.push_if(Choice::of(Leg::new(mover, piece, from, to)), !is_barred);
        }
        choices.push_if(Choice::PASS, self.may_pass || choices.is_empty());
    }

    fn bumped(&self, state: &State, choice: &Choice) -> PieceSet {
        let landing = choice.legs().first().map(|leg| leg.to).filter(|&square| COURSE.on_ring(square));
        landing.map_or(0, |square| state.opposing().between(square, square))
    }

    fn spend(&self, _: &mut State, throw: u8, played: &Played) -> bool {
        is_grace(throw) || played.captures() > 0
    }

    fn may_stack(&self, _: Square) -> bool {
        true
    }
}
