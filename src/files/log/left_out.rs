//! Lines that hold no throws: telling them, and keeping count of them.

use ludolab_core::input::excerpt;
use serde::Serialize;

use super::words::{has_digit, is_among, is_digits, is_separator};
use crate::wording::thousands;

const MOST_SHOWN: usize = 10;
const SUMMARY_WORDS: &str = "total totals subtotal sum average avg mean count";
const SUMMARY_FILLERS: &str = "grand of all the throws rolls dice pips";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const SHORT_WEEKDAYS: &str = "mon tue tues wed thu thur thurs fri sat sun";
const MONTHS: &str = "january february march april may june july august september october november december \
    jan feb mar apr jun jul aug sep sept oct nov dec";
const MONTHS_AND_NAMES: &str = "jan mar april may jun june jul july august dec";

/// The lines of a log that were not read as throws. Blank lines and a sheet's headings do not count.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// How many there were.
    pub lines: u64,
    /// The first ten.
    pub first: Vec<LeftOutLine>,
}

/// A line that was not read as throws.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LeftOutLine {
    /// Its number, from 1.
    pub line: u64,
    /// What it was taken for.
    pub kind: LineKind,
    /// How it begins.
    pub text: String,
}

/// What a line without throws is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LineKind {
    /// A title above the throws, headings that are repeated, or a note to a tally.
    Text,
    /// It begins with `#`.
    Comment,
    /// A date and nothing else.
    Date,
    /// A total, a mean or the like.
    Total,
}

impl LeftOut {
    pub(in crate::files) fn add(&mut self, line: u64, kind: LineKind, text: &str) {
        if text.bytes().all(is_separator) {
            return;
        }
        self.lines += 1;
        if self.first.len() < MOST_SHOWN {
            self.first.push(LeftOutLine { line, kind, text: excerpt(text.replace('\t', " ").trim()) });
        }
    }

    /// A paragraph that lists them, or nothing.
    pub(crate) fn text(&self) -> String {
        let mut text = match self.lines {
            0 => return String::new(),
            1 => "\nLeft out 1 line:\n".to_owned(),
            lines => format!("\nLeft out {} lines:\n", thousands(lines)),
        };
        for line in &self.first {
            text += &format!("  line {} ({}): {}\n", line.line, line.kind.name(), line.text);
        }
        match self.lines.saturating_sub(self.first.len() as u64) {
            0 => text,
            more => format!("{text}  and {} more\n", thousands(more)),
        }
    }
}

impl LineKind {
    /// Its name, as in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Comment => "comment",
            Self::Date => "date",
            Self::Total => "total",
        }
    }

    /// The kind of a line that is left out wherever it stands.
    pub(super) fn of(line: &str) -> Option<Self> {
        if line.starts_with("# ") {
            return Some(Self::Comment);
        }
        let line = line.split(" #").next()?.trim_matches(|end| u8::try_from(end).is_ok_and(is_separator));
        if is_total(line) { Some(Self::Total) } else { is_date(line).then_some(Self::Date) }
    }
}

/// `Total,29` and `Anna's total: 5` are; the throws of `Mean Bob` are not.
fn is_total(line: &str) -> bool {
    let label = line.split(|end: char| end.is_ascii_digit() || ",;|\t:=".contains(end)).next();
    let words = label.unwrap_or_default().split(|letter: char| !letter.is_alphabetic());
    let mut words = words.filter(|word| !word.is_empty());
    let is_summary = words.clone().any(|word| is_among(SUMMARY_WORDS, word))
        && words.clone().all(|word| is_among(SUMMARY_WORDS, word) || is_among(SUMMARY_FILLERS, word));
    // With no figure it may be a heading.
    let is_filled = has_digit(line) || line.eq_ignore_ascii_case("total");
    is_filled && (is_summary || words.next_back().is_some_and(|last| is_among("total subtotal", last)))
}

/// A month that is also a name needs a year or a weekday, since `Jan 4` may be a throw by Jan.
fn is_date(line: &str) -> bool {
    let mut parts = [0; DatePart::Filler as usize + 1];
    for word in line.split(' ').filter(|word| !word.is_empty()) {
        match DatePart::of(word.trim_end_matches([',', '.', ':'])) {
            Some(part) => parts[part as usize] += 1,
            None => return false,
        }
    }
    let [whole, years, months, days, weekdays, _] = parts;
    let has_name = line.split([' ', ',', '.', ':']).any(|word| is_among(MONTHS_AND_NAMES, word));
    match (months, days) {
        (0, 0) => whole + weekdays > 0 && years == 0,
        (1, 0 | 1) => whole == 0 && (years + weekdays > 0 || days == 1 && !has_name),
        _ => false,
    }
}

enum DatePart {
    Whole,
    Year,
    Month,
    Day,
    Weekday,
    Filler,
}

impl DatePart {
    fn of(word: &str) -> Option<Self> {
        let is_time = |time: &str| time.contains(':') && time.trim_end_matches('Z').split(':').all(is_digits);
        let is_rule = word.len() > 1 && word.bytes().all(|byte| b"-=*".contains(&byte));
        let date = word.split_once('T').filter(|(_, time)| is_time(time)).map_or(word, |(date, _)| date);
        let day = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
        Some(match word {
            _ if is_day(day) => Self::Day,
            _ if is_year(word) => Self::Year,
            _ if is_whole_date(date) => Self::Whole,
            _ if is_among(MONTHS, word) => Self::Month,
            _ if is_among(WEEKDAYS, word) || is_among(SHORT_WEEKDAYS, word) => Self::Weekday,
            _ if is_rule || is_time(word) || is_among("date of at am pm", word) => Self::Filler,
            _ => return None,
        })
    }
}

fn is_day(word: &str) -> bool {
    word.len() <= 2 && word.parse().is_ok_and(|day: u8| (1..=31).contains(&day))
}

fn is_year(word: &str) -> bool {
    word.len() == 4 && word.parse().is_ok_and(|year: u16| (1900..2100).contains(&year))
}

/// `2025-03-01`, `1.3.2025`, `3/1/25` or `01-Mar-25`. But `6-6-12` may be throws with a slip.
fn is_whole_date(word: &str) -> bool {
    ['-', '/', '.'].into_iter().any(|mark| {
        let mut parts = word.split(mark);
        let [Some(first), Some(middle), Some(last), None] = std::array::from_fn(|_| parts.next()) else {
            return false;
        };
        let is_short_year = last.len() == 2 && is_digits(last) && (mark != '-' || middle.len() > 1);
        (is_day(middle) || is_among(MONTHS, middle))
            && (is_year(first) && is_day(last) || is_day(first) && (is_year(last) || is_short_year))
    })
}
