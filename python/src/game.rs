//! One game that Python steps through.

use std::sync::Arc;

use ludolab::Decision;
use ludolab::engine::{Contest, Playthrough};
use ludolab::game::Square;
use ludolab::report::{Colour, draw_board};
use ludolab::{Player, Rules, Stop};
use pyo3::prelude::*;

use crate::decision::{Move, listed, moves_of, named_move, pieces_of};
use crate::error::{OrRaise, refusal};
use crate::name::Name;
use crate::setup::Setup;

#[pyclass(module = "ludolab._native")]
#[derive(Clone)]
pub struct Game {
    contest: Arc<Contest>,
    game: Playthrough,
}

impl Game {
    pub fn at(contest: Contest, game: Playthrough) -> Self {
        Self { contest: Arc::new(contest), game }
    }

    pub fn state(&self) -> (&Rules, Playthrough) {
        (self.rules(), self.game.clone())
    }

    fn rules(&self) -> &Rules {
        &self.contest.setup().rules
    }

    fn decision(&self) -> Option<Decision<'_>> {
        self.game.decision(self.rules())
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(
        setup: &Setup,
        players: Option<usize>,
        game: u64,
        position: Option<&str>,
        die: Option<u8>,
    ) -> PyResult<Self> {
        let position = position.map(|text| setup.0.rules.parse_position(text)).transpose().or_raise()?;
        let players = players.or(position.map(|position| position.players())).unwrap_or(4);
        setup.0.check(players).or_raise()?;
        // Nobody asks these for a move.
        let seated = vec![Player::weighted("", Default::default()); players];
        let contest = Contest::between(&setup.0, &seated, &Stop::default()).or_raise()?;
        let position = position.unwrap_or_else(|| *contest.begin(game).position());
        let game = contest.begin_at(game, position, die).or_raise()?;
        Ok(Self::at(contest, game))
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    /// Gives the name of the move that was made.
    fn step(&mut self, answer: Option<&Bound<'_, PyAny>>) -> PyResult<Option<Name>> {
        if self.is_over() {
            return Err(refusal("the game is over; begin another"));
        }
        let chosen = match (answer, self.game.moves()) {
            (None, forced @ ([] | [_])) => Some(forced.first().copied()),
            (None, _) => None,
            (Some(answer), _) => self.decision().and_then(|decision| named_move(&decision, answer)).map(Some),
        };
        let Some(chosen) = chosen else {
            let given = answer.map_or("None".into(), |answer| format!("{answer:?}"));
            let (place, legal) = (self.moment(), self.rules().names_of(self.game.moves()));
            return Err(refusal(format!(
                "{given} is not a legal move in {place}; the legal moves are {legal:?}"
            )));
        };
        self.game.play(&self.contest.setup().rules, chosen);
        Ok(chosen.map(|chosen| self.rules().name_of(chosen).into()))
    }

    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    fn seat(&self) -> usize {
        self.game.position().mover()
    }

    fn die(&self) -> u8 {
        self.game.die()
    }

    fn dice(&self) -> Vec<u16> {
        listed(self.rules().dice_of(self.die()))
    }

    fn hand(&self) -> Vec<u16> {
        listed(self.rules().hand_to_play(self.game.position(), self.die()).values())
    }

    fn captures(&self) -> Option<Vec<u16>> {
        self.rules().all_captures_kept(self.game.position())
    }

    fn throws(&self) -> u32 {
        self.game.outcome().throws
    }

    /// The position and the throw, for a message.
    fn moment(&self) -> String {
        self.rules().moment(self.game.position(), self.die())
    }

    fn legal(&self) -> Vec<Name> {
        self.game.moves().iter().map(|&legal| self.rules().name_of(legal).into()).collect()
    }

    fn moves(&self) -> Vec<Move> {
        self.decision().map_or_else(Vec::new, |decision| moves_of(&decision))
    }

    fn pieces(&self) -> Vec<Vec<Square>> {
        pieces_of(self.game.position())
    }

    fn position(&self) -> String {
        self.rules().notation(self.game.position())
    }

    fn winner(&self) -> Option<usize> {
        self.game.outcome().winning_seat()
    }

    fn winners(&self) -> Vec<usize> {
        let outcome = self.game.outcome();
        (0..self.contest.seats()).filter(|&seat| outcome.has_won(seat)).collect()
    }

    fn owner(&self) -> usize {
        self.game.position().owner()
    }

    fn board(&self) -> String {
        draw_board(self.rules(), self.game.position(), Colour::Never)
    }
}
