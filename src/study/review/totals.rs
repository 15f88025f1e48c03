//! Adding games up, by seat or by player, and saying who stands out.

use ludolab_core::game::MAX_PLAYERS;

use super::lineup::Lineup;
use super::ranking::{Extremes, Ranking};
use super::{PlayerReview, SeatReview};

#[derive(Default)]
pub struct Totals {
    /// One for each seat or for each player. A row's `seat` is its place in this list.
    pub rows: Vec<SeatReview>,
    luck: Ranking,
    loss: Ranking,
}

impl Totals {
    /// Adds one game. Each of its `seats` counts towards the row that `row_of_seat` gives it, if any.
    pub fn add(&mut self, seats: &[SeatReview], row_of_seat: [Option<usize>; MAX_PLAYERS]) {
        let mut by_row: [Option<SeatReview>; MAX_PLAYERS] = Default::default();
        for (seat, row) in seats.iter().zip(row_of_seat) {
            let Some(row) = row else { continue };
            self.rows.resize_with(self.rows.len().max(row + 1), SeatReview::default);
            match &mut by_row[row] {
                // One player has both seats of a side, so the partner's moves are their own.
                Some(own) => {
                    own.given_away += seat.given_away;
                    own.from_others += seat.given_away;
                    own.choices += seat.choices;
                }
                None => by_row[row] = Some(seat.clone()),
            }
        }
        let by_row = by_row.map(Option::unwrap_or_default);
        for (index, (total, game)) in self.rows.iter_mut().zip(&by_row).enumerate() {
            total.seat = index;
            total.wins += game.wins;
            total.result += game.result;
            total.expected += game.expected;
            total.dice_luck += game.dice_luck;
            total.given_away += game.given_away;
            total.from_others += game.from_others;
            total.judge_error += game.judge_error;
            total.choices += game.choices;
            total.luck_by_game.add(game.dice_luck);
            total.loss_by_game.add(game.given_away);
        }
        let errors = by_row.each_ref().map(|game| game.judge_error);
        self.luck.add(by_row.each_ref().map(|game| game.dice_luck), errors);
        self.loss.add(by_row.each_ref().map(|game| game.given_away), errors);
    }
}

/// The rows of a review and how they rank. There is a row for each seat, or for each player if players change seats.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standings {
    pub lineup: Lineup,
    pub rows: Vec<SeatReview>,
    pub names: Vec<String>,
    /// The name of each side. Partners share their luck and their wins, so a side is told by the first of its rows.
    pub sides: Vec<String>,
    pub luck: Extremes,
    pub loss: Extremes,
}

impl Standings {
    pub fn new(totals: Totals, names: Vec<String>, sides: Vec<String>, lineup: Lineup) -> Self {
        let (mut luck, mut loss) = Default::default();
        if lineup != Lineup::Changing {
            (luck, loss) = (totals.luck.extremes(sides.len()), totals.loss.extremes(names.len()));
            // Whoever had no choice gave nothing away, but did not play well.
            loss.lowest = loss.lowest.filter(|&row| totals.rows[row].choices > 0);
        }
        Self { lineup, rows: totals.rows, names, sides, luck, loss }
    }

    pub fn by_player(&self) -> Vec<PlayerReview> {
        let review = |(row, name): (&SeatReview, &String)| PlayerReview {
            name: name.clone(),
            wins: row.wins,
            dice_luck: row.dice_luck,
            given_away: row.given_away,
            judge_error: row.judge_error,
            played_best: self.loss.lowest == Some(row.seat),
        };
        self.rows.iter().zip(&self.names).filter(|_| self.lineup == Lineup::SamePlayers).map(review).collect()
    }

    pub fn sides(&self) -> impl Iterator<Item = (&SeatReview, &String)> {
        self.rows.iter().zip(&self.sides)
    }
}
