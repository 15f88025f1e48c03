//! Python functions as strategies, and what they are shown.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use ludolab::game::{Position, Square, YARD};
use ludolab::strategy::{BatchStrategy, Feature};
use ludolab::{Rules, Stop, game};
use numpy::ndarray::{Array1, Array2, Array3};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3};
use pyo3::prelude::*;

use crate::error::LudoError;

/// One legal move.
#[pyclass(frozen, module = "ludolab")]
#[derive(Clone)]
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

    fn __repr__(&self) -> String {
        format!("<Move {} to {}>", self.start, self.end)
    }
}

pub fn moves_of(decision: &ludolab::Decision<'_>) -> Vec<Move> {
    let describe = |&legal: &game::Move| Move {
        piece: legal.piece,
        start: legal.from,
        end: legal.to,
        values: std::array::from_fn(|index| decision.feature(Feature::STANDARD[index], legal)),
    };
    decision.moves().iter().map(describe).collect()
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
}

#[pymethods]
impl Decision {
    /// The mover's seat.
    #[getter]
    fn seat(&self) -> usize {
        self.state.mover()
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
}

impl Batch {
    fn new(py: Python<'_>, decisions: &[ludolab::Decision<'_>]) -> Self {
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
            pieces: Array3::from_shape_fn((count, seats, each), square).into_pyarray(py).unbind(),
            legal: legal.into_pyarray(py).unbind(),
            ends: ends.into_pyarray(py).unbind(),
            features: features.into_pyarray(py).unbind(),
        }
    }
}

pub struct Function {
    pub callable: Py<PyAny>,
    pub is_batched: bool,
    /// The first exception, kept whole until the engine has unwound.
    raised: Mutex<Option<PyErr>>,
}

fn noted(py: Python<'_>, error: PyErr, note: String) -> PyErr {
    // An exception that takes no notes is still better than one about the note.
    let _ = error.value(py).call_method1("add_note", (note,));
    error
}

impl Function {
    pub fn new(callable: Py<PyAny>, is_batched: bool) -> Self {
        Self { callable, is_batched, raised: Mutex::new(None) }
    }

    pub fn take_error(&self) -> Option<PyErr> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn ask(
        &self,
        py: Python<'_>,
        rules: &Arc<Rules>,
        decision: &ludolab::Decision<'_>,
    ) -> PyResult<game::Move> {
        let game = decision.game();
        let seed = decision.seed();
        let die = decision.die();
        let state = *decision.position();
        let shown = Decision { game, seed, die, moves: moves_of(decision), rules: rules.clone(), state };
        let answer = self.callable.bind(py).call1((shown,));
        let answer =
            answer.map_err(|error| noted(py, error, format!("The strategy was asked about {decision}.")))?;
        named_move(decision.moves(), &answer).ok_or_else(|| {
            LudoError::new_err(format!(
                "the strategy returned {answer:?} in {decision}; return one of `moves` or of `legal`"
            ))
        })
    }

    fn ask_all(&self, py: Python<'_>, decisions: &[ludolab::Decision<'_>]) -> PyResult<Vec<game::Move>> {
        let call = |decisions| self.callable.bind(py).call1((Batch::new(py, decisions),));
        let answers = call(decisions).map_err(|error| {
            // Asking again, one at a time, finds the decision that it cannot take.
            let note = match decisions.chunks(1).find(|&alone| call(alone).is_err()) {
                Some(alone) => format!("The strategy also fails when asked only about {}.", alone[0]),
                None => format!(
                    "The strategy was asked about {} decisions, beginning with {}.",
                    decisions.len(),
                    decisions[0]
                ),
            };
            noted(py, error, note)
        })?;
        let pieces =
            answers.call_method0("tolist").unwrap_or(answers).extract::<Vec<i64>>().unwrap_or_default();
        if pieces.len() != decisions.len() {
            let wanted = decisions.len();
            return Err(LudoError::new_err(format!(
                "the strategy must return {wanted} integers, a piece for each decision"
            )));
        }
        let find = |(decision, piece): (&ludolab::Decision<'_>, i64)| {
            decision.moves().iter().copied().find(|legal| i64::from(legal.piece) == piece).ok_or_else(|| {
                LudoError::new_err(format!(
                    "the strategy chose piece {piece} in {decision}; choose one that `legal` marks"
                ))
            })
        };
        decisions.iter().zip(pieces).map(find).collect()
    }
}

impl BatchStrategy for Function {
    fn choose_all(
        &self,
        decisions: &[ludolab::Decision<'_>],
        stop: &Stop,
    ) -> ludolab::Result<Vec<game::Move>> {
        let Some(first) = decisions.first() else { return Ok(Vec::new()) };
        let chosen = Python::attach(|py| match self.is_batched {
            true => self.ask_all(py, decisions),
            false => {
                let rules = Arc::new(first.rules().clone());
                let wanted = decisions.iter().take_while(|_| stop.check().is_ok());
                wanted.map(|decision| self.ask(py, &rules, decision)).collect()
            }
        });
        stop.check()?;
        chosen.map_err(|error| {
            self.raised.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
            first.failure("a Python strategy failed")
        })
    }
}
