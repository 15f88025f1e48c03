//! Writing the files of a result that Python holds as text.

use std::path::PathBuf;

use ludolab::record::Record;
use ludolab::report::Page;
use ludolab::work::{self, PageFile};
use pyo3::prelude::*;

use crate::error::OrRaise;
use crate::waiting::Machine;

#[pyfunction]
pub fn save_result(path: PathBuf, csv: &str, record: &str, inputs: Vec<PathBuf>) -> PyResult<()> {
    work::save_results(&path, csv, record, inputs).or_raise()
}

#[pyfunction]
pub fn save_page(
    py: Python<'_>,
    machine: &Machine,
    path: PathBuf,
    charts: Option<PathBuf>,
    record: String,
    inputs: Vec<PathBuf>,
) -> PyResult<()> {
    machine.wait_for(py, |runner, _| {
        let mut work = work::from_record(&Record::parse(record, "the result")?)?;
        let file = PageFile::named(&path, inputs)?;
        let mut page = Page::default();
        page.add_work(&mut *work, runner)?;
        file.save(&page, charts.as_deref()).map(drop)
    })
}
