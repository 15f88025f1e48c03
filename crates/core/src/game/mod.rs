//! The game itself: rules, positions and moves. There is no randomness here; the throw is passed in.
//!
//! ```
//! use ludolab_core::game::Rules;
//!
//! let rules = Rules::default();
//! let mut position = rules.parse_position("y,y,y,20/y,y,y,0")?;
//! let moves = rules.legal_moves(&position, 6);
//! let capture = moves.named(20);
//! assert_eq!(rules.play(&mut position, 6, capture).captures(), 1);
//! assert_eq!(rules.notation(&position), "y,y,y,26/y,y,y,y sixes=1");
//! # Ok::<(), ludolab_core::Error>(())
//! ```

mod board;
mod contact;
mod describe;
mod describe_relatives;
mod goal;
mod idle;
mod keys;
mod label;
#[doc(hidden)]
pub mod layout;
#[cfg(feature = "files")]
mod load;
mod moves;
mod notation;
mod options;
mod placings;
mod position;
mod presets;
mod relative;
mod rules;
mod sight;
mod strides;
mod throws;
mod turn;
mod validity;
mod written;

pub use board::{Board, MAX_PIECES, MAX_PLAYERS, Square, YARD};
pub use goal::partner_of;
pub use idle::IdleKey;
pub use moves::{Move, Moves};
pub use notation::PositionError;
pub(crate) use notation::{Written, read_count, write_seats};
pub use options::{AgainOn, Home, NumberSet, Options, Overshoot, OwnSquare, Pair, Safe};
pub use position::Position;
pub use presets::{PRESETS, Preset};
pub use relative::{Pachisi, Relative, SORRY_CARD};
pub use rules::Rules;
pub(crate) use sight::{PieceSet, Squares};
pub use turn::Played;
pub use validity::RulesError;
#[doc(hidden)]
pub use {placings::Placings, position::ABSENT, relative::Course, sight::NOWHERE};
