//! The files that long work makes.

/// The files that a piece of work makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Products {
    /// A CSV and a record, which grow as it goes.
    Results,
    /// Those, and a strategy file.
    ResultsAndStrategy,
    /// A strategy with this extension, at the end. Until then there is a checkpoint.
    Strategy(&'static str),
    /// At the end, either results or a table, as the user's name for them says. Until then, a checkpoint.
    ResultsOrTable,
    /// At the end, results. Until then, a checkpoint.
    FinalResults,
}

impl Products {
    /// Whether unfinished work is kept in a checkpoint, and not in the record.
    pub fn has_checkpoint(self) -> bool {
        !matches!(self, Self::Results | Self::ResultsAndStrategy)
    }

    /// Whether a strategy is written, given whether the user's name is that of a CSV or a record.
    pub(crate) fn makes_strategy(self, is_result_name: bool) -> bool {
        match self {
            Self::ResultsAndStrategy | Self::Strategy(_) => true,
            Self::ResultsOrTable => !is_result_name,
            Self::Results | Self::FinalResults => false,
        }
    }
}
