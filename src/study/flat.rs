//! Writing an [`Estimate`] among the other fields of a result's JSON, and not as an object of its own.
//!
//! Each function is for the flattened field of the same name, since `serde` does not tell it that name.

use serde::ser::{SerializeMap, Serializer};

use crate::stats::Estimate;

/// Writes `NAME`, `ci_low` and `ci_high`.
macro_rules! with_ends {
    ($($name:ident),*) => {$(
        pub fn $name<S: Serializer>(estimate: &Estimate, out: S) -> Result<S::Ok, S::Error> {
            let Estimate { value, ci_low, ci_high } = estimate;
            out.collect_map([(stringify!($name), value), ("ci_low", ci_low), ("ci_high", ci_high)])
        }
    )*};
}
with_ends!(difference, loss_per_decision, loss_per_game, rating, skill_share, win_rate, worth);

/// For a result with several estimates.
pub mod with_ci {
    use super::{Estimate, SerializeMap, Serializer};

    /// Writes `NAME`, and the two ends as `NAME_ci`.
    macro_rules! with_ci {
        ($($name:ident),*) => {$(
            pub fn $name<S: Serializer>(estimate: &Estimate, out: S) -> Result<S::Ok, S::Error> {
                let Estimate { value, ci_low, ci_high } = estimate;
                let mut fields = out.serialize_map(Some(2))?;
                fields.serialize_entry(stringify!($name), value)?;
                fields.serialize_entry(concat!(stringify!($name), "_ci"), &[ci_low, ci_high])?;
                fields.end()
            }
        )*};
    }
    with_ci!(agreement, elo_range, forced_share, minor_share, skill_share, skill_share_against_random);
}
