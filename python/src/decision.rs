//! What a Python strategy is shown: moves and decisions.

use std::collections::BTreeMap;
use std::sync::Arc;

use ludolab::Rules;
use ludolab::engine::Playthrough;
use ludolab::game::{self, MoveName, Position, Square};
use ludolab::strategy::Feature;
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::name::{Name, read_name};
use crate::pickling::{Reduced, reduced};

/// What only a choice of Pachisi or Sorry! has: its index, its words, its legs and the names of its features.
type OfChoice = (u8, String, Vec<(u8, Square, Square)>, Vec<String>);

/// What only a move of a hand has: its action and its value.
type OfHand = (u8, u8);

/// One legal move; in Pachisi and Sorry!, one choice.
#[pyclass(frozen, eq, hash, from_py_object, module = "ludolab")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move {
    /// The index of the piece that moves, or moves first.
    #[pyo3(get)]
    piece: u8,
    /// Where that piece is, which in Ludo without a hand is also the move's name; -1 is the yard, or a pass.
    #[pyo3(get)]
    start: Square,
    /// Where it ends.
    #[pyo3(get)]
    end: Square,
    values: Vec<i32>,
    of_choice: Option<OfChoice>,
    of_hand: Option<OfHand>,
}

#[pymethods]
impl Move {
    /// The value of every feature, by name.
    #[getter]
    fn features(&self) -> BTreeMap<&str, i32> {
        let values = self.values.iter().copied();
        match &self.of_choice {
            Some((.., names)) => names.iter().map(String::as_str).zip(values).collect(),
            None => Feature::STANDARD.iter().map(|feature| feature.name()).zip(values).collect(),
        }
    }

    /// What chooses it in a batch or an environment: the index of the piece, or of the choice. With a hand, add
    /// the number of pieces for each different value in the hand that is smaller.
    #[getter]
    fn action(&self) -> u8 {
        match (&self.of_choice, &self.of_hand) {
            (Some((action, ..)), _) | (_, Some((action, _))) => *action,
            _ => self.piece,
        }
    }

    /// In a game with a hand, the value that it plays.
    #[getter]
    fn value(&self) -> Option<u8> {
        self.of_hand.map(|(_, value)| value)
    }

    /// In Pachisi and Sorry!, the seat, start and end of each piece that moves. A pass has none.
    #[getter]
    fn legs(&self) -> Option<Vec<(u8, Square, Square)>> {
        self.of_choice.as_ref().map(|choice| choice.2.clone())
    }

    #[staticmethod]
    #[pyo3(signature = (piece, start, end, values, of_choice = None, of_hand = None))]
    fn _restore(
        piece: u8,
        start: Square,
        end: Square,
        values: Vec<i32>,
        of_choice: Option<OfChoice>,
        of_hand: Option<OfHand>,
    ) -> Self {
        Self { piece, start, end, values, of_choice, of_hand }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduced::<Self>(
            py,
            "_restore",
            (self.piece, self.start, self.end, self.values.clone(), self.of_choice.clone(), self.of_hand),
        )
    }

    fn __repr__(&self) -> String {
        match (&self.of_choice, self.value()) {
            (Some((_, text, ..)), _) => format!("<Move {text}>"),
            (_, Some(value)) => format!("<Move {} to {} with the {value}>", self.start, self.end),
            _ => format!("<Move {} to {}>", self.start, self.end),
        }
    }
}

impl Move {
    pub fn new(decision: &game::Decision<'_>, legal: game::Move) -> Self {
        let features = decision.rules().standard_features();
        let of_hand = decision.rules().has_hand().then_some((legal.action, legal.value()));
        let of_choice = decision.rules().number_of(legal).filter(|_| of_hand.is_none()).map(|number| {
            let legs = legal.legs().map(|leg| (leg.seat, leg.from, leg.to)).collect();
            let names = features.iter().map(|feature| feature.name().to_owned()).collect();
            (number, decision.move_text(legal), legs, names)
        });
        let values = features.iter().map(|&feature| decision.feature(feature, legal)).collect();
        Self { piece: legal.piece, start: legal.from, end: legal.to, values, of_choice, of_hand }
    }

    fn name(&self) -> MoveName {
        match (&self.of_choice, self.value()) {
            (Some((index, ..)), _) => MoveName::Number(*index as i8),
            (_, Some(value)) => MoveName::Pair(self.start, value),
            _ => MoveName::Number(self.start),
        }
    }
}

pub fn moves_of(decision: &game::Decision<'_>) -> Vec<Move> {
    decision.moves().iter().copied().map(|legal| Move::new(decision, legal)).collect()
}

pub fn pieces_of(position: &Position) -> Vec<Vec<Square>> {
    position.all_pieces().into_iter().map(Vec::from).collect()
}

/// As a list, where `u8` would give bytes.
pub fn listed(values: impl IntoIterator<Item = u8>) -> Vec<u16> {
    values.into_iter().map(u16::from).collect()
}

/// The legal move that Python named, by a [`Move`] or by an item of `legal`.
pub fn named_move(decision: &game::Decision<'_>, answer: &Bound<'_, PyAny>) -> Option<game::Move> {
    let name = answer.cast::<Move>().map(|chosen| chosen.get().name()).ok().or_else(|| read_name(answer))?;
    decision.named(name)
}

/// A throw with two or more legal moves.
#[pyclass(frozen, module = "ludolab")]
pub struct Decision {
    /// The number of the game in its run.
    #[pyo3(get)]
    game: u64,
    /// For any randomness in this decision, so that a run repeats.
    #[pyo3(get)]
    seed: u64,
    /// The throw; or the card, with 0 for Sorry!. Two dice are as in 64, and it is 0 for a later move of a hand.
    #[pyo3(get)]
    die: u8,
    /// The legal moves, in the order of their actions.
    #[pyo3(get)]
    moves: Vec<Move>,
    rules: Arc<Rules>,
    state: Position,
    tie_break: u32,
}

impl Decision {
    pub fn new(rules: &Arc<Rules>, decision: &game::Decision<'_>) -> Self {
        Self {
            game: decision.game(),
            seed: decision.seed(),
            die: decision.die(),
            moves: moves_of(decision),
            rules: rules.clone(),
            state: *decision.position(),
            tie_break: decision.tie_break(),
        }
    }

    /// A game that stands at this decision.
    pub fn state(&self) -> PyResult<(&Rules, Playthrough)> {
        let mut game = Playthrough::at(&self.rules, self.state, self.die, self.seed).or_raise()?;
        game.set_tie_break(&self.rules, self.tie_break);
        Ok((&self.rules, game))
    }
}

#[pymethods]
impl Decision {
    /// The mover's seat.
    #[getter]
    fn seat(&self) -> usize {
        self.state.mover()
    }

    /// The sixes before this throw in the turn, where the rules count them.
    #[getter]
    fn sixes(&self) -> u8 {
        self.state.sixes()
    }

    /// What was just thrown, die by die and the higher first. It is empty for a later move of a hand.
    #[getter]
    fn dice(&self) -> Vec<u16> {
        listed(self.rules.dice_of(self.die))
    }

    /// The values that are to be played, smallest first. It is empty in a game without a hand.
    #[getter]
    fn hand(&self) -> Vec<u16> {
        listed(self.rules.hand_to_play(&self.state, self.die).values())
    }

    /// By seat, where the rules remember them.
    #[getter]
    fn captures(&self) -> Option<Vec<u16>> {
        self.rules.all_captures_kept(&self.state)
    }

    /// Where the pieces that can move are. With a hand, `(start, value)`; in Pachisi and Sorry!, indexes of choices.
    #[getter]
    fn legal(&self) -> Vec<Name> {
        self.moves.iter().map(|legal| legal.name().into()).collect()
    }

    /// By seat, each counted from its owner's start; -1 is the yard.
    #[getter]
    fn pieces(&self) -> Vec<Vec<Square>> {
        pieces_of(&self.state)
    }

    /// The position, in notation.
    #[getter]
    fn position(&self) -> String {
        self.rules.notation(&self.state)
    }

    #[staticmethod]
    fn _restore(
        game: u64,
        seed: u64,
        die: u8,
        moves: Vec<Move>,
        rules: &str,
        position: &str,
        tie_break: u32,
    ) -> PyResult<Self> {
        let rules: Rules = serde_json::from_str(rules)
            .map_err(|cause| refusal(format!("a pickled decision is damaged: {cause}")))?;
        let state = rules.parse_position(position).or_raise()?;
        Ok(Self { game, seed, die, moves, rules: Arc::new(rules), state, tie_break })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let rules = serde_json::to_string(&*self.rules).map_err(|cause| refusal(cause.to_string()))?;
        let moves = self.moves.clone();
        reduced::<Self>(
            py,
            "_restore",
            (self.game, self.seed, self.die, moves, rules, self.position(), self.tie_break),
        )
    }

    fn __repr__(&self) -> String {
        format!("<Decision {}, throw {}>", self.position(), self.die)
    }
}
