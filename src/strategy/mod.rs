//! How moves are chosen: the [`Strategy`] and [`Evaluator`] traits, and strategies made of feature weights.

mod outside;
mod table;

#[doc(inline)]
pub use ludolab_core::strategy::{
    Chances, Design, Evaluator, Heuristic, Mistakes, Recipe, Strategy, WeightError, Weights,
};
pub(crate) use ludolab_core::strategy::{
    Model, Network, OneThrowDeeper, Policy, ThrowValue, chances_after, chances_in, prospect, prospects,
};
#[doc(inline)]
pub use ludolab_core::{choice::Feature, game::Decision};
pub use outside::BOT_TIMEOUT;
pub(crate) use outside::{Bot, Lapse, NamedFiles, SeatedBot, paths_in, protocol_for, words_of};
pub(crate) use table::ValueTable;
