//! Wins in a row. Results call them reigns: the winner wears the crown until someone else wins.

use ludolab_core::game::MAX_PLAYERS;
use serde::{Deserialize, Serialize};

use crate::formats::by_seat;
use crate::stats::{Estimate, Mean};

/// One player's reigns, each as long as the games that they won in a row.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reigns {
    /// The player.
    pub strategy: String,
    /// How often they took the crown.
    pub reigns: u64,
    /// The mean length of a reign.
    pub mean: Estimate,
    /// The longest.
    pub longest: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WinStreaks {
    pub games: u64,
    /// The last winner.
    king: usize,
    /// The king's wins in a row; 0 before anyone has won.
    streak: u64,
    #[serde(with = "by_seat")]
    ended: [Mean; MAX_PLAYERS],
    #[serde(with = "by_seat")]
    longest: [u64; MAX_PLAYERS],
}

impl WinStreaks {
    /// Counts the next game. One that nobody won changes nothing.
    pub fn add(&mut self, winner: Option<usize>) {
        self.games += 1;
        let Some(winner) = winner else { return };
        if winner != self.king {
            self.end_reign();
        }
        self.king = winner;
        self.streak += 1;
        self.longest[winner] = self.longest[winner].max(self.streak);
    }

    fn end_reign(&mut self) {
        if self.streak > 0 {
            self.ended[self.king].add(std::mem::take(&mut self.streak) as f64);
        }
    }

    /// The reign that is still going counts as it stands.
    pub fn reigns(mut self, player: usize, strategy: &str) -> Reigns {
        self.end_reign();
        let lengths = self.ended[player];
        Reigns {
            strategy: strategy.into(),
            reigns: lengths.count(),
            mean: lengths.estimate(1.0).within(1.0, f64::INFINITY).given(lengths.count()),
            longest: self.longest[player],
        }
    }

    pub fn is_sound(&self) -> bool {
        self.king < MAX_PLAYERS && self.streak <= self.games
    }
}
