//! The words, numbers and signs of a formula.

/// A piece of a formula. The last one is empty.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Counted in characters, from 1.
    pub place: usize,
}

/// An accented letter that was saved in Windows-1252 is read as `�`, so that is a letter too.
pub fn is_letter(letter: char) -> bool {
    letter.is_alphabetic() || matches!(letter, '_' | char::REPLACEMENT_CHARACTER)
}

fn is_in_word(letter: char) -> bool {
    is_letter(letter) || letter.is_numeric() || letter == '.'
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    let mut rest = text.trim_start();
    loop {
        let place = text[..text.len() - rest.len()].chars().count() + 1;
        let length = match rest.chars().next() {
            None => return [found, vec![Token { text: "", place }]].concat(),
            Some(first) if is_in_word(first) => rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()),
            Some('<' | '>' | '=' | '!') if rest[1..].starts_with('=') => 2,
            Some(sign) => sign.len_utf8(),
        };
        found.push(Token { text: &rest[..length], place });
        rest = rest[length..].trim_start();
    }
}
