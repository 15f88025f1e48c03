//! What a batched Python strategy is shown.

use ludolab::game::{self, Hand, YARD};
use numpy::ndarray::{Array1, Array2, Array3};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::pickling::{Reduced, reduced};

/// `hand`, `values` and `captures`, which the pickles of release 0.1.0 lack.
type Further = (Py<PyArray2<i8>>, Py<PyArray2<i8>>, Py<PyArray2<i32>>);

fn zeros<T: numpy::Element>(py: Python<'_>, rows: usize, columns: usize) -> Py<PyArray2<T>> {
    PyArray2::zeros(py, [rows, columns], false).unbind()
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
    /// (decisions,): the throw. Two dice are as in 64, and it is 0 for a later move of a hand.
    die: Py<PyArray1<i8>>,
    /// (decisions,): the sixes before it in the turn, where the rules count them.
    sixes: Py<PyArray1<i8>>,
    /// (decisions, seats, pieces): positions, each counted from its owner's start; -1 is the yard.
    pieces: Py<PyArray3<i8>>,
    /// (decisions, actions): which actions are legal. In Ludo without a hand, an action is one of the mover's pieces.
    legal: Py<PyArray2<bool>>,
    /// (decisions, actions): where each would end, if it may move.
    ends: Py<PyArray2<i8>>,
    /// (decisions, actions, features): in the order of `features()`; 0 for a piece that may not move.
    features: Py<PyArray3<i32>>,
    /// (decisions, 4): the values that are to be played, smallest first, and then zeros.
    hand: Py<PyArray2<i8>>,
    /// (decisions, actions): the value of the hand that each plays; 0 if it is not legal, or the game has no hand.
    values: Py<PyArray2<i8>>,
    /// (decisions, seats): captures, where the rules remember them, and otherwise 0.
    captures: Py<PyArray2<i32>>,
}

#[pymethods]
impl Batch {
    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.die.bind(py).as_any().len()
    }

    #[staticmethod]
    #[pyo3(signature = (arrays, further = None))]
    fn _restore(py: Python<'_>, arrays: &Bound<'_, PyAny>, further: Option<Further>) -> PyResult<Self> {
        let (game, seed, seat, die, sixes, pieces, legal, ends, features) = arrays.extract()?;
        let (hand, values, captures) = further.unwrap_or_else(|| {
            let of_pieces = Py::<PyArray3<i8>>::bind(&pieces, py).shape();
            let (count, seats) = (of_pieces[0], of_pieces[1]);
            let actions = Py::<PyArray2<bool>>::bind(&legal, py).shape()[1];
            (zeros(py, count, Hand::ROOM), zeros(py, count, actions), zeros(py, count, seats))
        });
        Ok(Self { game, seed, seat, die, sixes, pieces, legal, ends, features, hand, values, captures })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let Self { game, seed, seat, die, sixes, pieces, legal, ends, features, hand, values, captures } =
            self;
        let arrays = (game, seed, seat, die, sixes, pieces, legal, ends, features);
        reduced::<Self>(py, "_restore", (arrays, (hand, values, captures)))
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
        let mut hand = Array2::zeros((count, Hand::ROOM));
        let mut values = Array2::zeros((count, rules.actions()));
        for (row, decision) in decisions.iter().enumerate() {
            for (place, value) in decision.hand().values().enumerate() {
                hand[[row, place]] = value as i8;
            }
            for &legal in decision.moves() {
                let action = usize::from(legal.action);
                is_legal[[row, action]] = true;
                ends[[row, action]] = legal.to;
                values[[row, action]] = if rules.has_hand() { legal.value() as i8 } else { 0 };
                for (index, &feature) in rules.standard_features().iter().enumerate() {
                    features[[row, action, index]] = decision.feature(feature, legal);
                }
            }
        }
        let square =
            |(row, seat, piece): (usize, usize, usize)| decisions[row].position().pieces(seat)[piece];
        let captures = |(row, seat): (usize, usize)| {
            rules.captures_kept(decisions[row].position(), seat).map_or(0, i32::from)
        };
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
            hand: hand.into_pyarray(py).unbind(),
            values: values.into_pyarray(py).unbind(),
            captures: Array2::from_shape_fn((count, seats), captures).into_pyarray(py).unbind(),
        }
    }
}
