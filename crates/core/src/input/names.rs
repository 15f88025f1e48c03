//! Matching names however they are typed, and suggesting the nearest.

/// A name that is none of those that it could be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} `{typed}`; {}choose from: {}", nearest_hint(typed, choices), choices.join(", "))]
#[non_exhaustive]
pub struct UnknownName {
    /// The kind of thing that it should name.
    pub what: &'static str,
    /// The start of what was typed.
    pub typed: String,
    /// The names that there are.
    pub choices: Vec<String>,
}

crate::input_errors!(UnknownName);

pub fn canonical(name: &str) -> String {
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

/// The slips of typing that part `typed` from `name`, if they are few enough that it was probably meant.
///
/// That is one slip for every four letters. Leaving off the end of a long name counts as two.
pub fn slips_from(typed: &str, name: &str) -> Option<usize> {
    let [typed, name] = [&excerpt(typed), name].map(canonical);
    let letters = typed.chars().count().max(name.chars().count());
    let slips = Some(strsim::damerau_levenshtein(&typed, &name)).filter(|&slips| slips <= letters / 4);
    slips.or((typed.len() >= 4 && name.starts_with(&typed)).then_some(2))
}

/// "did you mean `x`? ", or nothing when no name is near.
pub fn nearest_hint(typed: &str, names: &[impl AsRef<str>]) -> String {
    let near = names.iter().map(AsRef::as_ref).filter_map(|name| Some((slips_from(typed, name)?, name)));
    near.min_by_key(|(slips, _)| *slips)
        .map_or_else(String::new, |(_, name)| format!("did you mean `{name}`? "))
}

/// Looks `typed` up among named `choices`. `what` is the kind of thing, for the error.
pub fn find_name<T: Copy>(what: &'static str, typed: &str, choices: &[(&str, T)]) -> Result<T, UnknownName> {
    let exact = choices.iter().find(|(name, _)| *name == typed);
    let found = exact.or_else(|| choices.iter().find(|(name, _)| same_name(name, typed)));
    found.map(|(_, value)| *value).ok_or_else(|| UnknownName {
        what,
        typed: excerpt(typed),
        choices: choices.iter().map(|(name, _)| (*name).to_owned()).collect(),
    })
}
