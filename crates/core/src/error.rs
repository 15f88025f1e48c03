//! The error that every operation can end in.
//!
//! A check with causes that a program may want to tell apart has an error type of its own, such as
//! [`RulesError`](crate::game::RulesError), which `?` turns into [`Error::Input`].

/// Why something could not be done. Every message names the cause, the place and the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something that the user gave is wrong, and no work was begun.
    #[error("{0}")]
    Input(String),
    /// Work was begun and could not go on.
    #[error("{0}")]
    Failed(String),
    /// A strategy failed in one game.
    #[error("{message}")]
    Strategy {
        /// The game's number.
        game: u64,
        /// What it did, and in which position.
        message: String,
    },
    /// The work was stopped on request.
    #[error("interrupted")]
    Interrupted,
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Says where the error happened, such as a file and line.
    #[must_use]
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            Self::Failed(message) => Self::Failed(format!("{place}: {message}")),
            Self::Strategy { game, message } => {
                Self::Strategy { game, message: format!("{place}: {message}") }
            }
            Self::Interrupted => self,
        }
    }
}

/// Returns early with an [`Error::Input`].
#[doc(hidden)]
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::Input(format!($($message)*)))
    };
}

/// Lets `?` turn each of these error types into an [`Error::Input`].
#[doc(hidden)]
#[macro_export]
macro_rules! input_errors {
    ($($cause:ty),*) => {$(
        impl From<$cause> for $crate::Error {
            fn from(cause: $cause) -> Self {
                Self::Input(cause.to_string())
            }
        }
    )*};
}
