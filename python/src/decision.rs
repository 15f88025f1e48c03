//! What a Python strategy is shown: moves, decisions and batches.

use std::collections::BTreeMap;
use std::sync::Arc;

use ludolab::Rules;
use ludolab::engine::Playthrough;
use ludolab::game::{self, Position, Square, YARD};
use ludolab::strategy::Feature;
use numpy::ndarray::{Array1, Array2, Array3};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3};
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::pickling::{Reduced, reduced};

/// What only a choice of Pachisi or Sorry! has: its index, its words, its legs and the names of its features.
type OfChoice = (u8, String, Vec<(u8, Square, Square)>, Vec<String>);

/// One legal move; in Pachisi and Sorry!, one choice.
#[pyclass(frozen, eq, hash, from_py_object, module = "ludolab")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move {
    /// The index of the piece that moves, or moves first.
    #[pyo3(get)]
    piece: u8,
    /// Where that piece is, which in Ludo is also the move's name; -1 is the yard, or a pass.
    #[pyo3(get)]
    start: Square,
    /// Where it ends.
    #[pyo3(get)]
    end: Square,
    values: Vec<i32>,
    of_choice: Option<OfChoice>,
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

    /// What chooses it in a batch or an environment: the index of the piece, or of the choice.
    #[getter]
    fn action(&self) -> u8 {
        self.of_choice.as_ref().map_or(self.piece, |choice| choice.0)
    }

    /// In Pachisi and Sorry!, the seat, start and end of each piece that moves. A pass has none.
    #[getter]
    fn legs(&self) -> Option<Vec<(u8, Square, Square)>> {
        self.of_choice.as_ref().map(|choice| choice.2.clone())
    }

    #[staticmethod]
    #[pyo3(signature = (piece, start, end, values, of_choice = None))]
    fn _restore(
        piece: u8,
        start: Square,
        end: Square,
        values: Vec<i32>,
        of_choice: Option<OfChoice>,
    ) -> Self {
        Self { piece, start, end, values, of_choice }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduced::<Self>(
            py,
            "_restore",
            (self.piece, self.start, self.end, self.values.clone(), self.of_choice.clone()),
        )
    }

    fn __repr__(&self) -> String {
        match &self.of_choice {
            Some((_, text, ..)) => format!("<Move {text}>"),
            None => format!("<Move {} to {}>", self.start, self.end),
        }
    }
}

impl Move {
    pub fn new(decision: &game::Decision<'_>, legal: game::Move) -> Self {
        let features = decision.rules().standard_features();
        let of_choice = decision.rules().number_of(legal).map(|number| {
            let legs = legal.legs().map(|leg| (leg.seat, leg.from, leg.to)).collect();
            let names = features.iter().map(|feature| feature.name().to_owned()).collect();
            (number, decision.move_text(legal), legs, names)
        });
        let values = features.iter().map(|&feature| decision.feature(feature, legal)).collect();
        Self { piece: legal.piece, start: legal.from, end: legal.to, values, of_choice }
    }

    fn name(&self) -> i8 {
        self.of_choice.as_ref().map_or(self.start, |choice| choice.0 as i8)
    }
}

pub fn moves_of(decision: &game::Decision<'_>) -> Vec<Move> {
    decision.moves().iter().copied().map(|legal| Move::new(decision, legal)).collect()
}

pub fn pieces_of(position: &Position) -> Vec<Vec<Square>> {
    position.all_pieces().into_iter().map(Vec::from).collect()
}

/// The legal move that Python named, by a [`Move`] or by an item of `legal`.
pub fn named_move(decision: &game::Decision<'_>, answer: &Bound<'_, PyAny>) -> Option<game::Move> {
    let name =
        answer.cast::<Move>().map(|chosen| chosen.get().name()).ok().or_else(|| answer.extract().ok())?;
    decision.named(name.into())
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
    /// The throw; or the card, with 0 for Sorry!.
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

    /// Where the pieces that can move are; in Pachisi and Sorry!, the indexes of the choices.
    #[getter]
    fn legal(&self) -> Vec<Square> {
        self.moves.iter().map(Move::name).collect()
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

/// Many decisions as NumPy arrays, with a row for each.
#[pyclass(frozen, get_all, module = "ludolab")]
pub struct Batch {
    /// (decisions,): the number of each game in its run.
    game: Py<PyArray1<u64>>,
    /// (decisions,): for any randomness.
    seed: Py<PyArray1<u64>>,
    /// (decisions,): the mover's seat.
    seat: Py<PyArray1<i8>>,
    /// (decisions,): the throw.
    die: Py<PyArray1<i8>>,
    /// (decisions,): the sixes before it in the turn, where the rules count them.
    sixes: Py<PyArray1<i8>>,
    /// (decisions, seats, pieces): positions, each counted from its owner's start; -1 is the yard.
    pieces: Py<PyArray3<i8>>,
    /// (decisions, actions): which of the mover's pieces may move, or which choices there are.
    legal: Py<PyArray2<bool>>,
    /// (decisions, actions): where each would end, if it may move.
    ends: Py<PyArray2<i8>>,
    /// (decisions, actions, features): in the order of `features()`; 0 for a piece that may not move.
    features: Py<PyArray3<i32>>,
}

#[pymethods]
impl Batch {
    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.die.bind(py).as_any().len()
    }

    #[staticmethod]
    fn _restore(arrays: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (game, seed, seat, die, sixes, pieces, legal, ends, features) = arrays.extract()?;
        Ok(Self { game, seed, seat, die, sixes, pieces, legal, ends, features })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let Self { game, seed, seat, die, sixes, pieces, legal, ends, features } = self;
        reduced::<Self>(py, "_restore", ((game, seed, seat, die, sixes, pieces, legal, ends, features),))
    }
}

impl Batch {
    pub fn new(py: Python<'_>, decisions: &[game::Decision<'_>]) -> Self {
        let count = decisions.len();
        let rules = decisions[0].rules();
        let seats = decisions[0].position().players();
        let each = rules.pieces();
        let mut is_legal = Array2::from_elem((count, rules.actions()), false);
        let mut ends = Array2::from_elem((count, rules.actions()), YARD);
        let mut features = Array3::zeros((count, rules.actions(), rules.standard_features().len()));
        for (row, decision) in decisions.iter().enumerate() {
            for &legal in decision.moves() {
                let action = usize::from(legal.action);
                is_legal[[row, action]] = true;
                ends[[row, action]] = legal.to;
                for (index, &feature) in rules.standard_features().iter().enumerate() {
                    features[[row, action, index]] = decision.feature(feature, legal);
                }
            }
        }
        let square =
            |(row, seat, piece): (usize, usize, usize)| decisions[row].position().pieces(seat)[piece];
        let wide = |value: fn(&game::Decision<'_>) -> u64| Array1::from_iter(decisions.iter().map(value));
        let narrow = |value| wide(value).mapv(|value| value as i8);
        Self {
            game: wide(|decision| decision.game()).into_pyarray(py).unbind(),
            seed: wide(|decision| decision.seed()).into_pyarray(py).unbind(),
            seat: narrow(|decision| decision.position().mover() as u64).into_pyarray(py).unbind(),
            die: narrow(|decision| decision.die().into()).into_pyarray(py).unbind(),
            sixes: narrow(|decision| decision.position().sixes().into()).into_pyarray(py).unbind(),
            pieces: Array3::from_shape_fn((count, seats, each), square).into_pyarray(py).unbind(),
            legal: is_legal.into_pyarray(py).unbind(),
            ends: ends.into_pyarray(py).unbind(),
            features: features.into_pyarray(py).unbind(),
        }
    }
}
