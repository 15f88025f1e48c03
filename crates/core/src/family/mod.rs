//! Pachisi and Sorry!, each behind one small trait; and the types that stand for any game of the family.
//!
//! ```
//! use ludolab_core::game::Rules;
//! use ludolab_core::play::AnyGame;
//!
//! let rules = Rules::preset("sorry")?;
//! let position = rules.parse_any_position("y,y,y,9/y,y,y,44")?;
//! let mut game = AnyGame::at(&rules, position, 4, 0)?;
//! game.play(&rules, Some(0));
//! assert_eq!(game.position().pieces(0), [-1, -1, -1, 5]);
//! # Ok::<(), ludolab_core::Error>(())
//! ```

mod any;
mod choices;
mod decision;
mod measure;
mod notation;
mod pachisi;
mod sorry;
mod sorry_board;
mod state;

pub use any::{AnyDecision, AnyPosition, Offer};
pub(crate) use choices::Choices;
pub use choices::{Choice, Leg, MAX_CHOICES};
pub use decision::Decision;
pub(crate) use sorry::Sorry;
pub use state::State;

use crate::draws::{Draw, Draws};
use crate::game::{PieceSet, Played, Square};

/// What sets one relative apart from another.
pub(crate) trait Game {
    /// Where a player's first piece begins. The others wait off the board.
    fn first_square(&self) -> Square;

    /// The chance of a game with this seed.
    fn draws(&self, game_seed: u64, seats: usize) -> Draws;

    /// The mover's next throw or card.
    fn draw(&self, state: &State, draws: &mut Draws) -> Draw;

    /// Adds a choice for each position that a throw can lead to, of which there is at least one. A pass comes last.
    fn add_choices(&self, state: &State, throw: u8, choices: &mut Choices);

    /// The pieces that a choice sends back.
    fn bumped(&self, state: &State, choice: &Choice) -> PieceSet;

    /// Uses up a throw whose choice has been made, and says whether it earns another.
    fn spend(&self, state: &mut State, throw: u8, played: &Played) -> bool;

    /// Whether several pieces of one player can stand at a position.
    fn may_stack(&self, square: Square) -> bool;
}

/// Calls a method of the [`Game`] that a relative is. Unlike a call through `dyn`, it can be inlined.
macro_rules! ask {
    ($relative:expr, $method:ident($($argument:expr),*)) => {
        match $relative {
            $crate::game::Relative::Pachisi(pachisi) => $crate::family::Game::$method(&pachisi, $($argument),*),
            $crate::game::Relative::Sorry => $crate::family::Game::$method(&$crate::family::Sorry, $($argument),*),
        }
    };
}
pub(crate) use ask;
