//! Commands as a shell would read them.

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
