//! Matching names however they are typed, and suggesting the nearest.

use crate::error::{Result, refuse};

fn canonical(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// Whether two names differ at most in letter case and in hyphens, underscores or spaces.
pub fn same_name(a: &str, b: &str) -> bool {
    canonical(a) == canonical(b)
}

/// The start of a user's text, short and printable enough for an error message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 80;
    let mut shown: String = text.chars().take(LENGTH).map(|c| if c.is_control() { '?' } else { c }).collect();
    if text.chars().nth(LENGTH).is_some() {
        shown.push('…');
    }
    shown
}

/// "did you mean `x`? ", or nothing when no name is near.
pub fn nearest_hint(typed: &str, names: &[&str]) -> String {
    let typed = canonical(&excerpt(typed));
    names
        .iter()
        .map(|name| (strsim::jaro_winkler(&typed, &canonical(name)), name))
        .filter(|(likeness, _)| *likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, name)| format!("did you mean `{name}`? "))
}

/// Looks `typed` up among named `choices`. `what` is the kind of thing, for the error.
pub fn find_name<T: Copy>(what: &str, typed: &str, choices: &[(&str, T)]) -> Result<T> {
    if let Some((_, found)) = choices.iter().find(|(name, _)| same_name(name, typed)) {
        return Ok(*found);
    }
    let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
    refuse!(
        "unknown {what} `{}`; {}choose from: {}",
        excerpt(typed),
        nearest_hint(typed, &names),
        names.join(", ")
    )
}

/// Text as one word of a shell command, quoted if it needs to be.
pub fn quoted(text: &str) -> String {
    if !text.is_empty()
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "_=".contains(letter))
        && !text.starts_with('=')
    {
        return text.to_owned();
    }
    shlex::try_quote(&text.replace('\0', "")).unwrap_or_default().into_owned()
}
