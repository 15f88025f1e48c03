//! Following the players from seat to seat, where the log says who they are.

use ludolab_core::game::{MAX_PLAYERS, partner_of};
use ludolab_core::input::excerpt;

use super::setup::LogSetup;
use crate::files::{LoggedGame, LoggedThrow, folded};

/// The number of the player in each seat, if the log names one. One player may have both seats of a side.
pub type Players = [Option<usize>; MAX_PLAYERS];

/// How the players of a log sit from game to game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lineup {
    /// Each keeps a seat, as far as the log says.
    #[default]
    SameSeats,
    /// The same players take other seats.
    SamePlayers,
    /// They come and go, or cannot be told apart.
    Changing,
}

#[derive(Default)]
pub struct PlayerTracker {
    /// The players, in the order of their seats in the first game.
    pub names: Vec<String>,
    /// Whether every seat has been filled in some game, so that a new name is a newcomer's.
    is_full: bool,
    /// Who first sat in each seat, in the form in which names are compared.
    first_occupants: [Option<String>; MAX_PLAYERS],
    have_moved: bool,
    cannot_be_followed: bool,
}

fn name_of(game: &LoggedGame, throw: &LoggedThrow) -> Option<String> {
    let strategy = game.header.as_ref().and_then(|header| header.strategies.get(throw.seat));
    match (strategy, &throw.player) {
        (Some(strategy), Some(player)) => Some(format!("{strategy} (player {player})")),
        (None, Some(number)) if number.parse::<u64>().is_ok() => Some(format!("player {number}")),
        (strategy, player) => strategy.or(player.as_ref()).cloned(),
    }
}

impl PlayerTracker {
    pub fn lineup(&self) -> Lineup {
        match (self.have_moved, self.cannot_be_followed) {
            (false, _) => Lineup::SameSeats,
            (true, false) => Lineup::SamePlayers,
            (true, true) => Lineup::Changing,
        }
    }

    /// Who has each seat in a game, by their place among the names.
    pub fn players_of(&mut self, game: &LoggedGame, setup: &LogSetup) -> Players {
        let seats = setup.seats;
        let mut players = Players::default();
        for (seat, player) in players.iter_mut().enumerate().take(seats) {
            let own = || game.throws.iter().filter(|throw| throw.seat == seat);
            let Some(name) = own().find_map(|throw| name_of(game, throw)) else {
                self.cannot_be_followed |= own().next().is_some();
                continue;
            };
            self.have_moved |=
                *self.first_occupants[seat].get_or_insert_with(|| folded(&name)) != folded(&name);
            *player = self.number_of(&name);
        }
        let shares_a_player =
            |seat: usize, other: usize| players[seat].is_some() && players[seat] == players[other];
        let are_partners = |seat, other| setup.rules.options().teams && other == partner_of(seat);
        self.cannot_be_followed |= (0..seats)
            .any(|seat| (0..seat).any(|other| shares_a_player(seat, other) && !are_partners(seat, other)));
        if players[..seats].iter().all(Option::is_some) {
            self.is_full = true;
            let are_all_here = (0..self.names.len()).all(|player| players.contains(&Some(player)));
            // Totals can be compared only if everyone plays every game, with as many seats as the others.
            self.cannot_be_followed |= !are_all_here || !seats.is_multiple_of(self.names.len());
        }
        players
    }

    fn number_of(&mut self, name: &str) -> Option<usize> {
        let name = excerpt(name);
        let known = self.names.iter().position(|known| folded(known) == folded(&name));
        if known.is_none() && (self.is_full || self.names.len() == MAX_PLAYERS) {
            self.cannot_be_followed = true;
            return None;
        }
        known.or_else(|| {
            self.names.push(name);
            Some(self.names.len() - 1)
        })
    }
}
