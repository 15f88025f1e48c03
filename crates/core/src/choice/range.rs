//! Bounds on a feature or a formula.

/// Bounds on a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Range {
    /// The least.
    pub low: i64,
    /// The most.
    pub high: i64,
    /// The largest magnitude of the value, or of any on the way to it.
    pub peak: i64,
}

impl Range {
    /// Of a value that is not worked out from others.
    pub fn new(low: i64, high: i64) -> Self {
        Self { low, high, peak: low.saturating_abs().max(high.saturating_abs()) }
    }
}
