//! CSV that is safe to open in a spreadsheet.

use crate::error::{Error, Result};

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
pub(super) use row;

/// A header line from the first row's columns, and then the rows.
pub fn to_csv(rows: &[Row]) -> Result<String> {
    let write = || -> csv::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(rows.iter().take(1).flatten().map(|(column, _)| column))?;
        for row in rows {
            writer.write_record(row.iter().map(|(_, value)| value))?;
        }
        Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
    };
    let bytes = write().map_err(|cause| Error::Failed(format!("cannot write CSV: {cause}")))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
