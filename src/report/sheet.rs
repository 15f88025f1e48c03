//! CSV that is safe to open in a spreadsheet.

use ludolab_core::{Error, Result};
use serde_json::Value as Json;

use super::caveat::{Caveat, joined, parted};

/// A user's text as a cell. A leading apostrophe keeps a spreadsheet from running it as a formula.
pub fn text_cell(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

/// Named cells, in column order.
pub type Row = Vec<(String, String)>;

/// Builds a [`Row`] from `"column" => value` pairs.
macro_rules! row {
    ($($column:expr => $value:expr),* $(,)?) => {
        vec![$(($column.to_string(), $value.to_string())),*]
    };
}
pub(crate) use row;

/// The plain fields of a struct as a row, named as in its JSON.
pub fn fields(value: &impl serde::Serialize) -> Row {
    let Ok(Json::Object(fields)) = serde_json::to_value(value) else { return Row::new() };
    let cell = |value: Json| match value {
        Json::Null => String::new(),
        Json::String(text) => text_cell(&text),
        other => other.to_string(),
    };
    fields
        .into_iter()
        .filter(|(_, value)| !value.is_array() && !value.is_object())
        .map(|(name, value)| (name, cell(value)))
        .collect()
}

/// A header line from the first row's columns, and then the rows.
pub fn to_csv(rows: impl IntoIterator<Item = Row>) -> Result<String> {
    write_csv(&mut rows.into_iter())
}

/// Not generic, so that the writer is compiled once.
fn write_csv(rows: &mut dyn Iterator<Item = Row>) -> Result<String> {
    let write = || -> csv::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let mut rows = Iterator::peekable(rows);
        writer.write_record(rows.peek().into_iter().flatten().map(|(column, _)| column))?;
        for row in rows {
            writer.write_record(row.iter().map(|(_, value)| value))?;
        }
        Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
    };
    let bytes = write().map_err(|cause| Error::Failed(format!("cannot write CSV: {cause}")))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The last two columns of a result.
pub fn caveats_cell(caveats: &[Caveat]) -> Row {
    let (warnings, notes) = parted(caveats);
    row! { "caveats" => text_cell(&joined(&warnings)), "notes" => text_cell(&joined(&notes)) }
}

/// Like [`to_csv`], with last columns for the result's warnings and notes.
pub fn to_csv_with(caveats: &[Caveat], rows: impl IntoIterator<Item = Row>) -> Result<String> {
    let last = caveats_cell(caveats);
    to_csv(rows.into_iter().map(|row| [row, last.clone()].concat()))
}

/// A cell that is empty where there is no value.
pub fn or_empty(value: Option<impl ToString>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}

/// A cell that is empty where no games are behind the figure.
pub fn figure(value: f64) -> String {
    or_empty(Some(value).filter(|value| !value.is_nan()))
}
