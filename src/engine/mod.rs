//! Playing games. The scalar engine is the definition, and the lanes engine is its accelerator.

mod batch;
mod contest;
mod endless;
mod meter;
mod rollouts;
mod sample;

pub(crate) use batch::ask as ask_batch;
pub(crate) use contest::Reproduction;
pub use contest::{Contest, Engine};
pub(crate) use endless::{for_sampling, may_never_end};
#[doc(inline)]
pub use ludolab_core::InstructionSet;
#[doc(inline)]
pub use ludolab_core::play::{
    Finish, First, Outcome, Playthrough, Seating, Setup, SetupError, Step, THROW_LIMIT,
};
pub(crate) use meter::{ChoiceMeter, Meter};
pub(crate) use rollouts::rollouts;
pub(crate) use sample::SampleChoices;
