//! Python functions as strategies.

use std::sync::{Arc, Mutex, PoisonError};

use ludolab::game::{self, Naming};
use ludolab::learning::Observer;
use ludolab::strategy::Feature;
use ludolab::{Error, Rules, Stop};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::batch::Batch;
use crate::decision::{Decision, named_move};
use crate::error::{LudoError, OrRaise};

/// Observations and action masks.
pub type Seen<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray2<bool>>);

/// What a function is called with.
#[derive(Clone)]
pub enum Argument {
    Decision,
    Batch,
    /// Observations with these features, and action masks, as an environment gives them.
    Observations(Vec<Feature>),
}

pub struct Function {
    pub callable: Py<PyAny>,
    pub argument: Argument,
    /// The first exception, kept whole until the engine has unwound.
    raised: Mutex<Option<PyErr>>,
}

fn noted(py: Python<'_>, error: PyErr, note: String) -> PyErr {
    // An exception that takes no notes is still better than one about the note.
    let _ = error.value(py).call_method1("add_note", (note,));
    error
}

/// Whether it is like `KeyboardInterrupt` or `SystemExit`, which end even work that forgives a wrong answer.
fn is_exit(py: Python<'_>, error: &PyErr) -> bool {
    !error.is_instance_of::<PyException>(py)
}

fn observe<'py>(
    py: Python<'py>,
    decisions: &[game::Decision<'_>],
    features: &[Feature],
) -> PyResult<Seen<'py>> {
    let rules = decisions[0].rules();
    let observer = Observer::new(rules, decisions[0].position().players(), features).or_raise()?;
    let mut seen = Array2::zeros((decisions.len(), observer.size()));
    let mut masks = Array2::from_elem((decisions.len(), rules.actions()), false);
    let rows = seen.as_slice_mut().unwrap_or_default().chunks_exact_mut(observer.size());
    for (index, (decision, row)) in decisions.iter().zip(rows).enumerate() {
        observer.write(decision.position(), Some(decision), decision.position().mover(), row);
        decision.moves().iter().copied().for_each(|legal| masks[[index, legal.action.into()]] = true);
    }
    Ok((seen.into_pyarray(py), masks.into_pyarray(py)))
}

impl Function {
    pub fn new(callable: Py<PyAny>, argument: Argument) -> Self {
        Self { callable, argument, raised: Mutex::new(None) }
    }

    pub fn take_error(&self) -> Option<PyErr> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub fn has_exited(&self, py: Python<'_>) -> bool {
        let raised = self.raised.lock().unwrap_or_else(PoisonError::into_inner);
        raised.as_ref().is_some_and(|error| is_exit(py, error))
    }

    fn ask(&self, py: Python<'_>, rules: &Arc<Rules>, decision: &game::Decision<'_>) -> PyResult<u8> {
        let answer = self.callable.bind(py).call1((Decision::new(rules, decision),));
        let answer =
            answer.map_err(|error| noted(py, error, format!("The strategy was asked about {decision}.")))?;
        named_move(decision, &answer).map(|legal| legal.action).ok_or_else(|| {
            LudoError::new_err(format!(
                "the strategy returned {answer:?} in {decision}; return one of `moves` or of `legal`"
            ))
        })
    }

    fn ask_all(&self, py: Python<'_>, decisions: &[game::Decision<'_>]) -> PyResult<Vec<u8>> {
        let call = |decisions| match &self.argument {
            Argument::Observations(features) => {
                self.callable.bind(py).call1(observe(py, decisions, features)?)
            }
            _ => self.callable.bind(py).call1((Batch::new(py, decisions),)),
        };
        let answers = call(decisions).map_err(|error| {
            if let [only] = decisions {
                return noted(py, error, format!("The strategy was asked about {only}."));
            }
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
        let noun = match decisions[0].rules().naming() {
            Naming::BySquare => "piece",
            Naming::ByNumber { .. } => "choice",
            Naming::ByValue { .. } => "move",
        };
        let actions =
            answers.call_method0("tolist").unwrap_or(answers).extract::<Vec<i64>>().unwrap_or_default();
        if actions.len() != decisions.len() {
            let wanted = decisions.len();
            return Err(LudoError::new_err(format!(
                "the strategy must return {wanted} integers, a {noun} for each decision"
            )));
        }
        let find = |(decision, action): (&game::Decision<'_>, i64)| {
            decision.move_of(action).map(|legal| legal.action).ok_or_else(|| {
                LudoError::new_err(format!(
                    "the strategy chose {noun} {action} in {decision}; choose one that `legal` marks"
                ))
            })
        };
        decisions.iter().zip(actions).map(find).collect()
    }

    /// The action of its move in each decision.
    pub fn act(&self, decisions: &[game::Decision<'_>], stop: &Stop) -> ludolab::Result<Vec<u8>> {
        let Some(first) = decisions.first() else { return Ok(Vec::new()) };
        let chosen = Python::attach(|py| match self.argument {
            Argument::Batch | Argument::Observations(_) => self.ask_all(py, decisions),
            Argument::Decision => {
                let rules = Arc::new(first.rules().clone());
                let wanted = decisions.iter().take_while(|_| stop.check().is_ok());
                wanted.map(|decision| self.ask(py, &rules, decision)).collect()
            }
        });
        stop.check()?;
        chosen.map_err(|error| {
            let (is_exit, message) = Python::attach(|py| (is_exit(py, &error), format!("raised {error}")));
            let mut raised = self.raised.lock().unwrap_or_else(PoisonError::into_inner);
            // Dropping an exception can run Python code, so that waits until the lock is released.
            let _replaced = if is_exit || raised.is_none() { raised.replace(error) } else { Some(error) };
            drop(raised);
            if is_exit { Error::Failed(message) } else { first.failure(&message) }
        })
    }
}
