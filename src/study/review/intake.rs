//! From a logged game to a legal one, or to a refusal that says how to mend it.

use ludolab_core::game::{MAX_PLAYERS, Position, Rules};
use ludolab_core::input::excerpt;
use ludolab_core::{Error, Result, refuse};

use super::appraisal::{LegalGame, Turn};
use super::referee::{Fault, Referee};
use super::remedy::remedy;
use crate::engine::Setup;
use crate::files::{LoggedGame, LoggedThrow};
use crate::wording::Setting;

pub struct Intake<'a> {
    setup: &'a Setup,
    /// Once it is known.
    seats: Option<usize>,
    /// Names the log in errors.
    source: String,
}

impl<'a> Intake<'a> {
    pub fn new(setup: &'a Setup, players: Option<usize>, source: String) -> Result<Self> {
        setup.rules.require_ludo("games are reviewed")?;
        players.map_or(Ok(()), |players| setup.check(players))?;
        let seats = setup
            .position
            .map(|position| position.players())
            .or(players.map(|players| setup.rules.seats(players)));
        Ok(Self { setup, seats, source })
    }

    fn seats_of(&self, game: &LoggedGame) -> usize {
        let listed = game.throws[0].pieces.as_ref().map(Vec::len);
        let seen = game.throws.iter().map(|throw| throw.seat + 1).max().unwrap_or(0);
        if self.setup.rules.options().teams {
            MAX_PLAYERS
        } else {
            listed.unwrap_or(seen).clamp(2, MAX_PLAYERS)
        }
    }

    /// The position before a game's first throw, if `rules` can have it.
    fn start(&self, rules: &Rules, seats: usize, first: usize) -> Option<Position> {
        match self.setup.notation() {
            Some(notation) => rules.read_position(&notation).ok(),
            None => (rules.seats(seats) == seats && (seats == MAX_PLAYERS || !rules.options().teams))
                .then(|| rules.start(seats, first)),
        }
    }

    fn place(&self, game: &LoggedGame, index: usize) -> String {
        let name =
            if game.name.is_empty() { String::new() } else { format!("game {}, ", excerpt(&game.name)) };
        format!("{}, line {} ({name}throw {})", self.source, game.throws[index].line, index + 1)
    }

    pub fn check(&mut self, game: LoggedGame) -> Result<LegalGame> {
        let seats = self.seats.unwrap_or_else(|| self.seats_of(&game));
        self.seats = Some(seats);
        let first = game.throws[0].seat.min(seats - 1);
        let rules = &self.setup.rules;
        let Some(start) = self.start(rules, seats, first) else {
            refuse!("{rules} cannot be played by {seats}")
        };
        let mut referee = Referee::new(rules, start);
        let mut turns = Vec::new();
        for (index, throw @ &LoggedThrow { line, seat, die, .. }) in game.throws.iter().enumerate() {
            if seat >= seats {
                refuse!(
                    "{}: a table of {seats} has no seat {seat}; count the seats from 0, and say how many with {}",
                    self.place(&game, index),
                    Setting::Players
                );
            }
            let before = referee;
            let chosen = referee.play(throw).map_err(|fault| {
                let advice = remedy(&before, &game.throws, index, |rules| self.start(rules, seats, first));
                let advice = hint(&before, &game, fault).into_iter().chain(advice).collect::<Vec<_>>();
                let advice = if advice.is_empty() {
                    "No change of one rule allows it; correct the log.".into()
                } else {
                    advice.join("\n  ")
                };
                Error::Input(format!(
                    "{}: {}\n  {advice}",
                    self.place(&game, index),
                    before.explain(throw, fault)
                ))
            })?;
            if !before.is_won {
                turns.push(Turn { line, before: before.position, die, chosen });
            }
        }
        Ok(LegalGame { name: game.name, turns, is_won: referee.is_won })
    }
}

/// The likeliest slip in keeping a log that would look like this fault.
fn hint(referee: &Referee<'_>, game: &LoggedGame, fault: Fault) -> Option<String> {
    if referee.is_won {
        return Some(
            "The game has been won. If another begins here, number the games in a column `game`.".into(),
        );
    }
    (fault == Fault::OutOfTurn).then(|| match game.throws.iter().all(|throw| throw.seat > 0) {
        true => "Seat 0 never throws: count the seats from 0.".into(),
        false => "Every throw needs a row, even one with no move.".into(),
    })
}
