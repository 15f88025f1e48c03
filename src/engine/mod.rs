//! Playing games. The scalar engine is the definition, and the lanes engine is its accelerator.

mod batch;
mod contest;
mod playout;
mod rollouts;

pub use contest::{Contest, Engine};
#[doc(inline)]
pub use ludolab_core::InstructionSet;
#[doc(inline)]
pub use ludolab_core::play::{
    AnyGame, AnyStep, Finish, First, Outcome, RelativeStep, Seating, Setup, SetupError, Step, THROW_LIMIT,
};
pub use playout::Playout;
pub(crate) use rollouts::rollouts;
