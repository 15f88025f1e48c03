//! JSON with an object on each line, whose fields are read like the cells of a sheet.

use ludolab_core::{Result, refuse};
use serde_json::{Map, Value as Json};

use super::text_file::TextFile;

pub type Object = Map<String, Json>;

/// How many lines come before the first object, if the file has one near its start.
pub fn lines_before_objects(file: &TextFile<'_>) -> Option<u64> {
    let is_object = |line: &str| {
        let inside = line.trim_start_matches([' ', '\t', '[']).strip_prefix('{');
        inside.is_some_and(|inside| inside.trim().is_empty() || inside.trim().starts_with('"'))
    };
    file.start.lines().position(is_object).map(|index| index as u64)
}

/// The object on the next line that is not blank.
pub fn next_object(file: &mut TextFile<'_>) -> Result<Option<Object>> {
    while let Some(line) = file.next_line()? {
        match serde_json::from_str(line.trim_end()) {
            Ok(object) => return Ok(Some(object)),
            Err(_) if line.trim().is_empty() => {}
            Err(cause) => refuse!(
                "{}: {}; JSON must have one whole object on each line, as a replay does, and not be a list",
                file.location(),
                cause.to_string().replace(" line 1 column", " column")
            ),
        }
    }
    Ok(None)
}

/// A value as a sheet would hold it. A data frame writes 2 as 2.0 in a column with gaps.
pub fn as_cell(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.trim().to_owned(),
        Json::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        other => other.to_string(),
    }
}

/// A field as a sheet would hold it, which is empty if the object has no such field.
pub fn field(object: &Object, name: &str) -> String {
    object.get(name).map(as_cell).unwrap_or_default()
}
