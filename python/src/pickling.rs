//! What `__reduce__` gives.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

pub type Reduced<'py> = PyResult<Bound<'py, PyTuple>>;

/// Has pickle call the static `method` of `T`. Pickles hold its name and arguments, so neither may change.
pub fn reduced<'py, T: PyTypeInfo>(
    py: Python<'py>,
    method: &str,
    arguments: impl IntoPyObject<'py>,
) -> Reduced<'py> {
    (py.get_type::<T>().getattr(method)?, arguments).into_pyobject(py)
}
