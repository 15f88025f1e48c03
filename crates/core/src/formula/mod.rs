//! Formulas: whole-number arithmetic on the features of a move.

mod expression;
mod parser;
mod tokens;

pub use expression::{Expression, Operator};
pub use parser::{MAX_NESTING, is_free_name};

use crate::choice::Feature;
use crate::error::Result;

/// The most characters in a formula.
pub const MAX_LENGTH: usize = 1000;

/// Named whole numbers.
pub type Params = [(String, i32)];

/// A formula as it was written, and what it means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub text: String,
    /// Each param is in it as a number.
    pub expression: Expression,
}

impl Formula {
    pub fn parse(text: &str, params: &Params) -> Result<Self> {
        // A lone feature may be written as loosely as any key, as in `threats-after`.
        let expression = match Feature::named(text) {
            Some(feature) => Expression::Feature(feature),
            None => parser::parse(text, params)?,
        };
        Ok(Self { text: text.trim().replace(char::is_whitespace, " "), expression })
    }

    pub fn as_feature(&self) -> Option<Feature> {
        match self.expression {
            Expression::Feature(feature) => Some(feature),
            _ => None,
        }
    }

    /// Whether they differ at most in spacing and letter case.
    pub fn is_written_as(&self, other: &Self) -> bool {
        let bare = |formula: &Self| formula.text.to_lowercase().replace(' ', "");
        bare(self) == bare(other) || self.as_feature().is_some() && self.as_feature() == other.as_feature()
    }
}
