//! The same dice, played by different tables.

use std::ops::Range;

use ludolab_core::Result;
use serde::{Deserialize, Serialize};

use crate::engine::{Contest, Engine};
use crate::stats::Ratio;

/// The winning seat of each game, in order.
fn winners(table: &Contest, engine: Engine, games: Range<u64>) -> Result<Vec<Option<u8>>> {
    let mut winners = vec![None; (games.end - games.start) as usize];
    table.play(engine, games.clone(), |outcome| {
        winners[(outcome.game - games.start) as usize] = outcome.winning_seat().map(|seat| seat as u8);
    })?;
    Ok(winners)
}

/// How a lone player did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LoneResults {
    pub wins: Ratio,
    /// Games won by the seat that won the deal without the lone player.
    pub same_winner: Ratio,
    pub unfinished: u64,
}

impl LoneResults {
    /// `tables` has the lone player in seat 0, in seat 1, and so on.
    pub fn play(tables: &[Contest], without: &Contest, engine: Engine, deals: Range<u64>) -> Result<Self> {
        let by_seat =
            tables.iter().map(|table| winners(table, engine, deals.clone())).collect::<Result<Vec<_>>>()?;
        let mut results = Self::default();
        for (deal, usual) in winners(without, engine, deals)?.into_iter().enumerate() {
            let games = || (0..).zip(&by_seat).map(|(seat, winners)| (Some(seat), winners[deal]));
            let wins = games().filter(|(seat, winner)| seat == winner).count();
            let same = games().filter(|(_, winner)| *winner == usual).count();
            results.unfinished += games().filter(|(_, winner)| winner.is_none()).count() as u64;
            results.wins.add(wins as u64, tables.len() as u64);
            results.same_winner.add(same as u64, tables.len() as u64);
        }
        Ok(results)
    }

    pub fn merge(&mut self, other: &Self) {
        self.wins.merge(&other.wins);
        self.same_winner.merge(&other.same_winner);
        self.unfinished = self.unfinished.saturating_add(other.unfinished);
    }
}

/// Games between equal players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EqualGames {
    pub games: u64,
    pub first_thrower_wins: u64,
    /// Games that the same seat won when everyone played at random instead.
    pub same_winner: u64,
}

impl EqualGames {
    pub fn play([field, random]: &[Contest; 2], engine: Engine, games: Range<u64>) -> Result<Self> {
        let pairs =
            winners(field, engine, games.clone())?.into_iter().zip(winners(random, engine, games.clone())?);
        let mut equals = Self::default();
        for (game, (winner, other)) in games.zip(pairs) {
            let first = field.opening(game).among(field.players()).first;
            equals.games += 1;
            equals.first_thrower_wins += u64::from(winner == Some(first));
            equals.same_winner += u64::from(winner == other);
        }
        Ok(equals)
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.first_thrower_wins += other.first_thrower_wins;
        self.same_winner += other.same_winner;
    }

    pub fn is_sound(&self) -> bool {
        self.first_thrower_wins.max(self.same_winner) <= self.games
    }
}
