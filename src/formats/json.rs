//! JSON as the program writes it.
//!
//! The generic functions are not inlined, so that the program shares the library's copies of them.

use ludolab_core::{Error, Result};
use serde::Serialize;
use serde_json::Value as Json;

/// Indented JSON with a final newline, in which a list of numbers stays on one line.
#[inline(never)]
pub fn to_json(value: &impl Serialize) -> Result<String> {
    let value = serde_json::to_value(value).map_err(cannot_write)?;
    let mut text = String::new();
    indent(&value, 1, &mut text);
    Ok(text + "\n")
}

/// Indented JSON that is written as it is made, for a value too large to be held twice.
#[inline(never)]
pub fn to_long_json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value).map_err(cannot_write)? + "\n")
}

fn cannot_write(cause: serde_json::Error) -> Error {
    Error::Failed(format!("cannot write JSON: {cause}"))
}

fn indent(value: &Json, depth: usize, text: &mut String) {
    let (brackets, members): (_, Vec<_>) = match value {
        Json::Object(fields) if !fields.is_empty() => (
            ['{', '}'],
            fields.iter().map(|(key, field)| (format!("{}: ", Json::from(&**key)), field)).collect(),
        ),
        Json::Array(items) if items.iter().any(Json::is_object) => {
            (['[', ']'], items.iter().map(|item| (String::new(), item)).collect())
        }
        _ => return text.push_str(&value.to_string()),
    };
    text.push(brackets[0]);
    for (index, (label, member)) in members.iter().enumerate() {
        *text += &format!("{}\n{}{label}", if index > 0 { "," } else { "" }, "  ".repeat(depth));
        indent(member, depth + 1, text);
    }
    *text += &format!("\n{}{}", "  ".repeat(depth - 1), brackets[1]);
}
