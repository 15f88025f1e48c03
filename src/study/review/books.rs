//! Adding games up, by seat or by player.

use ludolab_core::game::MAX_PLAYERS;

use super::SeatReview;
use super::appraisal::Account;
use super::ranking::Ranking;

/// For each seat, the row that its figures are added to. Partners may share a row.
pub type Owners = [Option<usize>; MAX_PLAYERS];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Books {
    pub rows: Vec<SeatReview>,
    pub luck: Ranking,
    pub loss: Ranking,
}

impl Books {
    pub fn add(&mut self, by_seat: &[Account], owners: Owners, is_won: bool) {
        let mut accounts = [None::<Account>; MAX_PLAYERS];
        for (&account, owner) in by_seat.iter().zip(owners) {
            let Some(owner) = owner else { continue };
            accounts[owner] = Some(accounts[owner].map_or(account, |own| own.with_partner(account)));
            self.rows.resize_with(self.rows.len().max(owner + 1), SeatReview::default);
        }
        let accounts = accounts.map(Option::unwrap_or_default);
        for (index, (row, account)) in self.rows.iter_mut().zip(accounts).enumerate() {
            row.seat = index;
            row.wins += u64::from(is_won && account.end == 1.0);
            row.result += account.end;
            row.expected += account.start;
            row.dice_luck += account.dice_luck;
            row.given_away += account.given_away;
            row.from_others += account.from_others;
            row.judge_error += account.judge_error;
            row.choices += account.choices;
            row.luck_by_game.add(account.dice_luck);
            row.loss_by_game.add(account.given_away);
        }
        let errors = accounts.map(|account| account.judge_error);
        self.luck.add(accounts.map(|account| account.dice_luck), errors);
        self.loss.add(accounts.map(|account| account.given_away), errors);
    }
}
