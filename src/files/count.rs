//! Counts as people type them.

use ludolab_core::input::excerpt;
use ludolab_core::{Error, Result};

/// Reads a whole number typed as `1000000`, `1_000_000`, `1,000,000`, `1e6` or `1M`.
///
/// The suffixes are `k`, `M`, and `G` or `B`, in either case.
///
/// ```
/// assert_eq!(ludolab::parse_count("2.5M")?, 2_500_000);
/// assert!(ludolab::parse_count("1,5").is_err());
/// # Ok::<(), ludolab::Error>(())
/// ```
pub fn parse_count(text: &str) -> Result<u64> {
    exact_count(&text.trim().to_lowercase()).ok_or_else(|| {
        Error::Input(format!(
            "`{}` is not a count; write a whole number such as 50000, 1,000,000, 1e6 or 1M",
            excerpt(text)
        ))
    })
}

fn exact_count(text: &str) -> Option<u64> {
    let suffixes = [('k', 3), ('m', 6), ('g', 9), ('b', 9)];
    let suffixed =
        suffixes.iter().find_map(|&(suffix, power)| Some((text.strip_suffix(suffix)?.trim_end(), power)));
    let (number, power): (&str, u32) = match (suffixed, text.split_once('e')) {
        (Some(found), _) => found,
        (None, Some((number, power))) => (number, power.parse().ok()?),
        (None, None) => (text, 0),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // "1.000" is a thousand in much of the world and one in the rest.
    if power == 0 && fraction.len() == 3 {
        return None;
    }
    let mut groups = whole.split([',', ' ']);
    if groups.next()?.is_empty() || groups.any(|group| group.len() != 3) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let digits = whole.replace([',', ' ', '_'], "") + fraction;
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let scale = 10u64.checked_pow(power.checked_sub(fraction.len().try_into().ok()?)?)?;
    digits.parse::<u64>().ok()?.checked_mul(scale)
}

#[cfg(test)]
mod tests {
    use super::parse_count;

    #[test]
    fn a_million_in_every_spelling() {
        for text in [
            "1000000",
            "1_000_000",
            "1,000,000",
            "1 000 000",
            "1e6",
            "1E+6",
            "1M",
            "1m",
            "1000k",
            "0.001B",
            "1000000.0",
        ] {
            assert_eq!(parse_count(text).unwrap(), 1_000_000, "{text}");
        }
    }

    #[test]
    fn unclear_or_impossible_counts_are_refused() {
        for text in
            ["", "M", "-1", "1.5", "1,5", "1.000", "1.000.000", "1e-3", "1e99", "nan", "99999999999999999999"]
        {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
