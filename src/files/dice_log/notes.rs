//! The lines that people write among their throws: comments, dates, totals and rules.

use super::cells::{is_among, is_digits};
use crate::files::LineKind;

const SUMMARY_WORDS: &str = "total totals subtotal sum average avg mean count";
const SUMMARY_FILLERS: &str = "grand of all the throws rolls dice pips";
const WEEKDAYS: &str =
    "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun";
const MONTHS: &str = "january february march april may june july august september october november december \
    jan feb mar apr jun jul aug sep sept oct nov dec";
const MONTHS_THAT_ARE_NAMES: &str = "jan mar april may jun june jul july august dec";

/// What a line is, if it is of a kind that is left out wherever it stands.
pub fn kind_of(line: &str) -> Option<LineKind> {
    // Most lines are only throws, and this spares them the slower tests below.
    if line.bytes().all(|byte| byte.is_ascii_digit() || b" ,\n".contains(&byte)) {
        return None;
    }
    // `#,roll` is a line of headings, and `#2 6` is a numbered throw.
    let is_comment = |rest: &str| {
        rest.starts_with(' ') || !rest.starts_with(char::is_numeric) && !rest.contains([',', ';', '\t', '|'])
    };
    let is_rule =
        line.matches(['-', '=']).count() > 2 && line.trim_matches([' ', '-', '=', '|', ':', '\n']).is_empty();
    let words =
        line.split(" #").next()?.trim_matches(|end: char| end.is_whitespace() || ",;|\"-=*".contains(end));
    match line.strip_prefix('#') {
        Some(rest) if is_comment(rest) => Some(LineKind::Comment),
        _ if is_rule => Some(LineKind::Text),
        _ if is_total(words) => Some(LineKind::Total),
        _ => is_date(words).then_some(LineKind::Date),
    }
}

/// `Total,29` and `Anna's total: 5` are totals, but the throws of a player called `Mean Bob` are not.
fn is_total(line: &str) -> bool {
    let label = line.split(|end: char| end.is_ascii_digit() || ",;|\t:=".contains(end)).next();
    let words = label.unwrap_or_default().split(|letter: char| !letter.is_alphabetic());
    let mut words = words.filter(|word| !word.is_empty());
    let is_summary = words.clone().any(|word| is_among(SUMMARY_WORDS, word))
        && words.clone().all(|word| is_among(SUMMARY_WORDS, word) || is_among(SUMMARY_FILLERS, word));
    // A line with no figure, such as `count`, may be a heading.
    let is_filled = line.contains(char::is_numeric) || line.eq_ignore_ascii_case("total");
    is_filled && (is_summary || words.next_back().is_some_and(|last| is_among("total subtotal", last)))
}

/// Whether a line is a date and nothing else, in figures or in English words.
fn is_date(line: &str) -> bool {
    let is_time = |word: &str| word.contains(':') && word.split(':').all(is_digits);
    let words = line.split(' ').map(|word| word.trim_end_matches([',', '.', ':']));
    let is_filler = |word: &str| word.is_empty() || is_time(word) || is_among("date of at am pm", word);
    let (weekdays, words): (Vec<_>, Vec<_>) =
        words.filter(|word| !is_filler(word)).partition(|word| is_among(WEEKDAYS, word));
    let is_month = |word| is_among(MONTHS, word);
    match words[..] {
        [] => !weekdays.is_empty(),
        [date] => is_whole_date(date),
        // `Jan 4` may be a throw by Jan.
        [month, day] if is_month(month) && is_day(day) => {
            !weekdays.is_empty() || !is_among(MONTHS_THAT_ARE_NAMES, month)
        }
        [first, second] => is_day(first) && is_month(second) || is_month(first) && is_year(second),
        [first, second, year] => {
            is_year(year) && (is_day(first) && is_month(second) || is_month(first) && is_day(second))
        }
        _ => false,
    }
}

fn is_day(word: &str) -> bool {
    let number = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
    number.len() <= 2 && number.parse().is_ok_and(|day: u8| (1..=31).contains(&day))
}

pub fn is_year(word: &str) -> bool {
    word.len() == 4 && word.parse().is_ok_and(|year: u16| (1900..2100).contains(&year))
}

/// Whether a word is like `2025-03-01T19:30`, `1.3.2025`, `3/1/25` or `01-Mar-25`.
fn is_whole_date(word: &str) -> bool {
    let date = word.split_once('T').filter(|(_, time)| time.contains(':')).map_or(word, |(date, _)| date);
    let [first, middle, last] = date.split(['-', '/', '.']).collect::<Vec<_>>()[..] else { return false };
    // `6-6-12` is more likely to be throws with a slip.
    let is_short_year = last.len() == 2 && is_digits(last) && (!date.contains('-') || middle.len() > 1);
    (is_day(middle) || is_among(MONTHS, middle))
        && (is_year(first) && is_day(last) || is_day(first) && (is_year(last) || is_short_year))
}
