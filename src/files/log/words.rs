//! What a single word or cell says.

pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b',' | b';' | b'|' | b'"' | b'[' | b']' | 0x1a)
}

/// A spreadsheet may write 3 as `3.0`, `3,00`, `03` or `3.00E+00`.
pub fn throw_in(word: &[u8]) -> Option<u8> {
    if let [digit @ b'1'..=b'6'] = word {
        return Some(digit - b'0');
    }
    let number = number_in(std::str::from_utf8(word).ok()?)?;
    (1..=6).find(|&die| f64::from(die) == number)
}

pub fn is_throw(word: &str) -> bool {
    throw_in(word.as_bytes()).is_some()
}

/// The throws of a cell such as `6 6 3`, `[2, 5]`, `6+3` or `2-5-1`, if that is all that it holds.
pub fn throws_in(cell: &[u8]) -> Option<impl Iterator<Item = &[u8]>> {
    let cell = cell.strip_suffix(b".").unwrap_or(cell);
    let is_joint = |byte: &u8| is_separator(*byte) || b"()+-/&".contains(byte);
    let parts = cell.split(is_joint).filter(|part| !part.is_empty());
    let is_signed = cell.starts_with(b"-") || cell.ends_with(b"-");
    let are_throws = parts.clone().all(|part| matches!(part, [b'1'..=b'6']));
    (are_throws && !is_signed && parts.clone().next().is_some()).then_some(parts)
}

/// `3,5` may be two throws, or three and a half.
pub fn may_be_decimal(cell: &[u8]) -> bool {
    matches!(cell, [b'1'..=b'6', b',', b'1'..=b'6'])
}

pub fn number_in(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Dates count too, and so do several throws.
pub fn is_number(cell: &str) -> bool {
    let is_date = cell.starts_with(|first: char| first.is_ascii_digit())
        && cell.bytes().all(|byte| byte.is_ascii_digit() || b".,- ".contains(&byte));
    is_date || number_in(cell).is_some() || throws_in(cell.as_bytes()).is_some()
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether `word` is among the space-separated `known`, in any case.
pub fn is_among(known: &str, word: &str) -> bool {
    known.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether over half of `items` pass.
pub fn mostly<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<i64>() > 0
}

/// Whether cells number their rows from 0 or 1, as `1`, `1.`, `1)` or `1:`.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let number = |cell: &str| cell.trim_end_matches(['.', ')', ':']).parse().ok();
    [0, 1]
        .into_iter()
        .any(|first: usize| (first..).zip(cells.clone()).all(|(n, cell)| number(cell) == Some(n)))
}
