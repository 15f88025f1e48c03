//! The library's errors as Python exceptions.

use ludolab::Error;
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::{PyErr, PyResult, create_exception};

create_exception!(ludolab, InputError, PyValueError, "Something given was wrong, and no work was begun.");
create_exception!(ludolab, LudoError, PyRuntimeError, "Work was begun and could not go on.");

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for ludolab::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error {
            Error::Input(message) => refusal(message),
            Error::Interrupted => PyKeyboardInterrupt::new_err(()),
            other => LudoError::new_err(other.to_string()),
        })
    }
}

pub fn refusal(message: impl Into<String>) -> PyErr {
    InputError::new_err(message.into())
}
