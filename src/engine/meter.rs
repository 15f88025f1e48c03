//! How much has been played, finely enough to tell the pace before any slow game has ended.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ludolab_core::Result;

/// A game is counted in so many parts.
const PARTS: f64 = 1e6;

/// Counts the play on all of a runner's threads.
#[derive(Debug, Default)]
pub struct Meter {
    asked: AtomicU64,
    played: AtomicU64,
    pauses: AtomicU64,
}

/// What a [`Meter`] shows, in games.
pub struct Reading {
    /// What slow strategies have been asked about, answered or not.
    pub asked: f64,
    pub played: f64,
    /// The pace before a pause says nothing of that after it.
    pub pauses: u64,
}

impl Meter {
    pub fn read(&self) -> Reading {
        let [asked, played] = [&self.asked, &self.played].map(|count| count.load(Relaxed) as f64 / PARTS);
        Reading { asked, played, pauses: self.pauses.load(Relaxed) }
    }

    pub fn add_games(&self, games: u64) {
        self.played.fetch_add(games.saturating_mul(PARTS as u64), Relaxed);
    }

    pub fn note_pause(&self) {
        self.pauses.fetch_add(1, Relaxed);
    }
}

/// Counts a slow strategy's choices on a meter, each as its share of a game.
#[derive(Clone, Debug)]
pub struct ChoiceMeter {
    pub meter: Arc<Meter>,
    parts_each: u64,
}

impl ChoiceMeter {
    pub fn new(meter: &Arc<Meter>, choices_per_game: f64) -> Self {
        Self { meter: Arc::clone(meter), parts_each: (PARTS / choices_per_game.max(1.0)) as u64 }
    }

    pub fn count<T>(&self, choices: usize, ask: impl FnOnce() -> Result<T>) -> Result<T> {
        let parts = self.parts_each * choices as u64;
        self.meter.asked.fetch_add(parts, Relaxed);
        let answers = ask()?;
        self.meter.played.fetch_add(parts, Relaxed);
        Ok(answers)
    }
}
