//! One key of a sweep and its values, as they are typed.

use ludolab_core::input::{Value, excerpt};
use ludolab_core::{Error, Result, refuse};

use crate::wording::thousands;

const MAX_CELLS: u64 = 10_000;

/// Ranges are counted in thousandths, as weights are, so that no step is lost to rounding.
const GRAIN: f64 = 1000.0;

/// A key and the values that it takes, written `KEY=A,B,C`, `KEY=A..B` or `KEY=A..B:STEP`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub(super) key: String,
    pub(super) values: Vec<String>,
}

impl Variation {
    /// Each of the `values` is one value, as it would be typed.
    pub fn new(key: &str, values: Vec<String>) -> Result<Self> {
        if values.is_empty() {
            refuse!("`{}` is given no values; list some, as in 1,2,3 or 0..10:2", excerpt(key));
        }
        check_cells(values.len() as f64)?;
        Ok(Self { key: key.trim().to_owned(), values })
    }
}

impl std::str::FromStr for Variation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // A formula may have `==` in it, and a value may not.
        let Some((key, typed)) = text.rsplit_once('=').filter(|(key, _)| !key.trim().is_empty()) else {
            refuse!("write KEY=VALUES, as in pieces=1,2,4 or captures=0..10:2, not `{}`", excerpt(text));
        };
        let mut values = Vec::new();
        for item in items(typed)? {
            values.extend(range(item).transpose()?.unwrap_or_else(|| vec![item.to_owned()]));
            check_cells(values.len() as f64)?;
        }
        Self::new(key, values)
    }
}

pub(super) fn check_cells(count: f64) -> Result<()> {
    if count > MAX_CELLS as f64 {
        refuse!("a sweep may have up to {} cells; use fewer values, or longer steps", thousands(MAX_CELLS));
    }
    Ok(())
}

/// What is between the commas that are outside brackets.
fn items(text: &str) -> Result<Vec<&str>> {
    let mut depth = 0;
    let mut is_balanced = true;
    let items: Vec<_> = text
        .split(|letter| {
            depth += i32::from(letter == '[') - i32::from(letter == ']');
            is_balanced &= (0..=2).contains(&depth);
            depth == 0 && matches!(letter, ',' | ';')
        })
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .collect();
    if !is_balanced || depth != 0 {
        refuse!("the brackets of `{}` are not in pairs; write lists as in [6],[1,6]", excerpt(text));
    }
    Ok(items)
}

/// `None` unless a number comes before `..`, since a path may have that too.
fn range(item: &str) -> Option<Result<Vec<String>>> {
    let (start, rest) = item.split_once("..")?;
    let (end, step) = rest.split_once(':').unwrap_or((rest, "1"));
    Value::from_bare(start).number().ok()?;
    Some(steps([start, end, step]).map_err(|error| error.at(format!("the range `{}`", excerpt(item)))))
}

fn steps(typed: [&str; 3]) -> Result<Vec<String>> {
    let [start, end, step] = typed.map(thousandths);
    let start = start?;
    let span = end? - start;
    let step = step?;
    if step == 0 || step < 0 && span > 0 {
        refuse!("such steps never reach the end; give a step above 0");
    }
    let step = if span < 0 { -step.abs() } else { step };
    let value = |index: i64| ((start + index * step) as f64 / GRAIN).to_string();
    let last = span / step;
    check_cells(last as f64 + 1.0)?;
    if span % step != 0 {
        refuse!(
            "its steps miss the end; end it at {} or {}, or give another :STEP",
            value(last),
            value(last + 1)
        );
    }
    Ok((0..=last).map(value).collect())
}

fn thousandths(typed: &str) -> Result<i64> {
    let scaled = Value::from_bare(typed).number().unwrap_or(f64::NAN) * GRAIN;
    let is_exact = (scaled - scaled.round()).abs() < 1e-3 && scaled.abs() < 1e13;
    // `1...5` would otherwise end at a half.
    if !is_exact || typed.starts_with('.') {
        refuse!("`{}` is not a number such as 2 or 0.125; write A..B or A..B:STEP", excerpt(typed));
    }
    Ok(scaled.round() as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(typed: &str) -> Vec<String> {
        format!("key={typed}").parse::<Variation>().unwrap().values
    }

    #[test]
    fn a_range_has_both_ends_and_exact_steps() {
        assert_eq!(values("1..3"), ["1", "2", "3"]);
        assert_eq!(values("-0.1..0.3:0.1"), ["-0.1", "0", "0.1", "0.2", "0.3"]);
        assert_eq!(values("4..0:2"), ["4", "2", "0"]);
        assert_eq!(values("4 .. 0 : -2, 9,"), ["4", "2", "0", "9"]);
        assert_eq!(values("2..2"), ["2"]);
    }

    #[test]
    fn lists_and_paths_are_single_values() {
        assert_eq!(values("[], [6],[1,6]"), ["[]", "[6]", "[1,6]"]);
        assert_eq!(values("[],[[4,14],[20,9]]"), ["[]", "[[4,14],[20,9]]"]);
        assert_eq!(values("../a.toml,madn"), ["../a.toml", "madn"]);
    }

    #[test]
    fn a_range_that_could_mean_two_things_or_is_too_long_is_refused() {
        for typed in
            ["0..10:3", "0..0.5", "1...5", "1..", "0..1:0", "0..4:-1", "0..1e9", "0..inf", "[1,6", ""]
        {
            assert!(format!("key={typed}").parse::<Variation>().is_err(), "{typed}");
        }
    }
}
