//! The choices that come up in a few games of random play.

use ludolab_core::Result;
use ludolab_core::dice::derive_seed;
use ludolab_core::play::{Playthrough, Schedule, Setup};

// Records hold bots' answers to these choices, so the way in which they are found never changes.
const GAMES: u64 = 12;
const MOST_THROWS: u64 = 2000;

/// They depend on the setup and the number of players alone.
pub struct SampleChoices {
    /// Each is at a choice. They are shuffled, so that the first few are of all stages of a game.
    pub games: Vec<Playthrough>,
    players: usize,
}

impl SampleChoices {
    pub fn new(setup: &Setup, players: usize) -> Result<Self> {
        let rules = &setup.rules;
        let schedule = Schedule::new(setup.clone(), players)?;
        let mut choices = Vec::new();
        for number in 0..GAMES {
            let mut game = schedule.begin(number);
            for throw in 0..MOST_THROWS {
                if game.is_over() {
                    break;
                }
                let draw = derive_seed(number, throw);
                let moves = game.moves();
                if moves.len() > 1 {
                    choices.push((derive_seed(draw, 0), game.clone()));
                }
                game.play(rules, draw.checked_rem(moves.len() as u64).map(|index| moves[index as usize]));
            }
        }
        choices.sort_by_key(|(order, _)| *order);
        Ok(Self { games: choices.into_iter().map(|(_, game)| game).collect(), players })
    }

    /// How many a player meets in a game.
    pub fn each_per_game(&self) -> f64 {
        self.games.len() as f64 / GAMES as f64 / self.players as f64
    }
}
