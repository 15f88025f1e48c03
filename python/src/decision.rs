//! What a Python strategy is shown: moves, decisions and batches.

use std::collections::BTreeMap;
use std::sync::Arc;

use ludolab::game::{Position, Square, YARD};
use ludolab::strategy::Feature;
use ludolab::{Rules, game};
use numpy::ndarray::{Array1, Array2, Array3};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3};
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::pickling::{Reduced, reduced};

/// One legal move.
#[pyclass(frozen, eq, hash, from_py_object, module = "ludolab")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move {
    /// The index of the piece.
    #[pyo3(get)]
    piece: u8,
    /// Where the piece is, which is also the move's name; -1 is the yard.
    #[pyo3(get)]
    start: Square,
    /// Where it ends.
    #[pyo3(get)]
    end: Square,
    values: [i32; Feature::STANDARD.len()],
}

#[pymethods]
impl Move {
    /// The value of every feature, by name.
    #[getter]
    fn features(&self) -> BTreeMap<&'static str, i32> {
        Feature::STANDARD.iter().map(|feature| feature.name()).zip(self.values).collect()
    }

    #[staticmethod]
    fn _restore(piece: u8, start: Square, end: Square, values: [i32; Feature::STANDARD.len()]) -> Self {
        Self { piece, start, end, values }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduced::<Self>(py, "_restore", (self.piece, self.start, self.end, self.values))
    }

    fn __repr__(&self) -> String {
        format!("<Move {} to {}>", self.start, self.end)
    }
}

impl Move {
    pub fn new(decision: &ludolab::Decision<'_>, legal: game::Move) -> Self {
        let values = std::array::from_fn(|index| decision.feature(Feature::STANDARD[index], legal));
        Self { piece: legal.piece, start: legal.from, end: legal.to, values }
    }
}

pub fn moves_of(decision: &ludolab::Decision<'_>) -> Vec<Move> {
    decision.moves().iter().map(|&legal| Move::new(decision, legal)).collect()
}

pub fn pieces_of(position: &Position) -> Vec<Vec<Square>> {
    (0..position.players()).map(|seat| position.pieces(seat).to_vec()).collect()
}

/// The legal move that Python named, by a [`Move`] or by where its piece is.
pub fn named_move(legal: &[game::Move], answer: &Bound<'_, PyAny>) -> Option<game::Move> {
    let start =
        answer.cast::<Move>().map(|chosen| chosen.get().start).ok().or_else(|| answer.extract().ok())?;
    legal.iter().copied().find(|legal| legal.from == start)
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
    /// The throw.
    #[pyo3(get)]
    die: u8,
    /// The legal moves, in the order of their pieces.
    #[pyo3(get)]
    moves: Vec<Move>,
    rules: Arc<Rules>,
    state: Position,
    tie_break: u8,
}

impl Decision {
    pub fn new(rules: &Arc<Rules>, decision: &ludolab::Decision<'_>) -> Self {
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

    pub fn state(&self) -> (&Rules, Position, u8) {
        (&self.rules, self.state, self.die)
    }

    pub fn native(&self) -> Option<ludolab::Decision<'_>> {
        Some(
            ludolab::Decision::new(&self.rules, self.state, self.die, self.seed)?
                .breaking_ties_by(self.tie_break),
        )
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

    /// Where the pieces that can move are.
    #[getter]
    fn legal(&self) -> Vec<Square> {
        self.moves.iter().map(|legal| legal.start).collect()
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
        tie_break: u8,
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
    /// (decisions, pieces): which of the mover's pieces may move.
    legal: Py<PyArray2<bool>>,
    /// (decisions, pieces): where each would end, if it may move.
    ends: Py<PyArray2<i8>>,
    /// (decisions, pieces, features): in the order of `FEATURES`; 0 for a piece that may not move.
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
    pub fn new(py: Python<'_>, decisions: &[ludolab::Decision<'_>]) -> Self {
        let count = decisions.len();
        let seats = decisions[0].position().players();
        let each = decisions[0].rules().pieces();
        let mut legal = Array2::from_elem((count, each), false);
        let mut ends = Array2::from_elem((count, each), YARD);
        let mut features = Array3::zeros((count, each, Feature::STANDARD.len()));
        for (row, decision) in decisions.iter().enumerate() {
            for &candidate in decision.moves() {
                let piece = usize::from(candidate.piece);
                legal[[row, piece]] = true;
                ends[[row, piece]] = candidate.to;
                for (index, &feature) in Feature::STANDARD.iter().enumerate() {
                    features[[row, piece, index]] = decision.feature(feature, candidate);
                }
            }
        }
        let square =
            |(row, seat, piece): (usize, usize, usize)| decisions[row].position().pieces(seat)[piece];
        let wide = |value: fn(&ludolab::Decision<'_>) -> u64| Array1::from_iter(decisions.iter().map(value));
        let narrow = |value| wide(value).mapv(|value| value as i8);
        Self {
            game: wide(|decision| decision.game()).into_pyarray(py).unbind(),
            seed: wide(|decision| decision.seed()).into_pyarray(py).unbind(),
            seat: narrow(|decision| decision.position().mover() as u64).into_pyarray(py).unbind(),
            die: narrow(|decision| decision.die().into()).into_pyarray(py).unbind(),
            sixes: narrow(|decision| decision.position().sixes().into()).into_pyarray(py).unbind(),
            pieces: Array3::from_shape_fn((count, seats, each), square).into_pyarray(py).unbind(),
            legal: legal.into_pyarray(py).unbind(),
            ends: ends.into_pyarray(py).unbind(),
            features: features.into_pyarray(py).unbind(),
        }
    }
}
