//! One game that Python steps through.

use std::sync::Arc;

use ludolab::engine::{Contest, Playout};
use ludolab::game::{Position, Square};
use ludolab::report::{Colour, draw_board};
use ludolab::{Decision, Player, Rules, Stop};
use pyo3::prelude::*;

use crate::decision::{Move, moves_of, named_move, pieces_of};
use crate::error::{OrRaise, refusal};
use crate::setup::Setup;

#[pyclass(module = "ludolab._native")]
#[derive(Clone)]
pub struct Game {
    contest: Arc<Contest>,
    playout: Playout,
}

impl Game {
    pub fn at(contest: Contest, playout: Playout) -> Self {
        Self { contest: Arc::new(contest), playout }
    }

    pub fn state(&self) -> (&Rules, Position, u8) {
        (&self.contest.setup().rules, *self.playout.position(), self.playout.die())
    }

    pub fn decision(&self) -> Option<Decision<'_>> {
        self.playout.decision(&self.contest)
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
        let position = position.unwrap_or_else(|| *Playout::new(&contest, game).position());
        let playout = Playout::from_position(&contest, game, position, die).or_raise()?;
        Ok(Self::at(contest, playout))
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    /// Gives where the piece that moved was.
    fn step(&mut self, answer: Option<&Bound<'_, PyAny>>) -> PyResult<Option<Square>> {
        if self.is_over() {
            return Err(refusal("the game is over; begin another"));
        }
        let chosen = match (answer, self.playout.moves()) {
            (None, forced @ ([] | [_])) => Some(forced.first().copied()),
            (None, _) => None,
            (Some(answer), legal) => named_move(legal, answer).map(Some),
        };
        let Some(chosen) = chosen else {
            let given = answer.map_or("None".into(), |answer| format!("{answer:?}"));
            let legal = self.legal();
            let place = format!("position `{}`, throw {}", self.position(), self.die());
            return Err(refusal(format!(
                "{given} is not a legal move in {place}; the legal moves are {legal:?}"
            )));
        };
        self.playout.play(&self.contest, chosen);
        Ok(chosen.map(|chosen| chosen.from))
    }

    fn is_over(&self) -> bool {
        self.playout.is_over(&self.contest)
    }

    fn seat(&self) -> usize {
        self.playout.position().mover()
    }

    fn die(&self) -> u8 {
        self.playout.die()
    }

    fn legal(&self) -> Vec<Square> {
        self.playout.moves().iter().map(|legal| legal.from).collect()
    }

    fn moves(&self) -> Vec<Move> {
        self.decision().map_or_else(Vec::new, |decision| moves_of(&decision))
    }

    fn pieces(&self) -> Vec<Vec<Square>> {
        pieces_of(self.playout.position())
    }

    fn position(&self) -> String {
        self.contest.setup().rules.notation(self.playout.position())
    }

    fn winner(&self) -> Option<usize> {
        self.playout.outcome(&self.contest).winning_seat()
    }

    fn winners(&self) -> Vec<usize> {
        let outcome = self.playout.outcome(&self.contest);
        (0..self.contest.seats()).filter(|&seat| outcome.has_won(seat)).collect()
    }

    fn owner(&self) -> usize {
        self.playout.position().owner()
    }

    fn board(&self) -> String {
        draw_board(&self.contest.setup().rules, self.playout.position(), Colour::Never)
    }
}
