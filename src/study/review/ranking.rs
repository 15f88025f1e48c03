//! Ranking players by their luck, or by what they gave away.
//!
//! A player is named only when neither chance nor the judge's error could reverse the order.

use ludolab_core::game::MAX_PLAYERS;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::stats::Mean;

/// With fewer games than this, one of two equal players is ahead in every game more than 5% of the time.
pub const FEWEST_GAMES: u64 = 6;
/// The greatest chance that a ranking names anyone when the players are equal.
const FALSE_VERDICTS: f64 = 0.05;

/// If a gap varies less than this, the log is one game repeated, and shows no more than one game does.
const LEAST_VARIANCE: f64 = 1e-6;

/// The differences between each two players, game by game.
#[derive(Default)]
pub struct Ranking {
    gaps: [[Mean; MAX_PLAYERS]; MAX_PLAYERS],
    /// The differences in the judge's error about each two players.
    error_gaps: [[Mean; MAX_PLAYERS]; MAX_PLAYERS],
    errors: [Mean; MAX_PLAYERS],
}

/// Who is clearly above all the others, and who clearly below them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extremes {
    pub highest: Option<usize>,
    pub lowest: Option<usize>,
    /// Whether someone would have been named, had the judge made no error.
    pub is_hidden_by_judge_error: bool,
}

impl Ranking {
    /// Counts a game, given each player's figure and the judge's error about each player.
    pub fn add(&mut self, values: [f64; MAX_PLAYERS], errors: [f64; MAX_PLAYERS]) {
        for one in 0..MAX_PLAYERS {
            self.errors[one].add(errors[one]);
            for other in 0..MAX_PLAYERS {
                self.gaps[one][other].add(values[one] - values[other]);
                self.error_gaps[one][other].add(errors[one] - errors[other]);
            }
        }
    }

    /// The highest and lowest of the first `players`. The intervals allow for every pair being compared, so they stay
    /// valid for whichever player turns out to be the extreme.
    pub fn extremes(&self, players: usize) -> Extremes {
        let games = self.errors[0].count();
        let Some(student) =
            StudentsT::new(0.0, 1.0, games as f64 - 1.0).ok().filter(|_| games >= FEWEST_GAMES)
        else {
            return Extremes::default();
        };
        let ordered_pairs = (players * (players - 1)) as f64;
        let margin = |variance: f64| {
            student.inverse_cdf(1.0 - FALSE_VERDICTS / ordered_pairs) * (variance / games as f64).sqrt()
        };
        let is_beyond_chance = |one: usize, other: usize| {
            let gap = &self.gaps[one][other];
            gap.variance() > LEAST_VARIANCE && gap.value() > margin(gap.variance())
        };
        // All of the judge's error about both players may belong in the gap.
        let is_beyond_doubt = |one: usize, other: usize| {
            let gap = &self.gaps[one][other];
            let error = self.errors[one].value().abs() + self.errors[other].value().abs();
            is_beyond_chance(one, other)
                && gap.value() > error + margin(gap.variance() + self.error_gaps[one][other].variance())
        };
        let ends = |is_above: &dyn Fn(usize, usize) -> bool| {
            let others = |one| (0..players).filter(move |&other| other != one);
            (
                (0..players).find(|&one| others(one).all(|other| is_above(one, other))),
                (0..players).find(|&one| others(one).all(|other| is_above(other, one))),
            )
        };
        let (highest, lowest) = ends(&is_beyond_doubt);
        Extremes { highest, lowest, is_hidden_by_judge_error: ends(&is_beyond_chance) != (highest, lowest) }
    }
}
