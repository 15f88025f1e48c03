//! From a logged game to a legal one, or to a refusal that says how to mend it.

use ludolab_core::game::{MAX_PLAYERS, Position, Rules, Square, YARD};
use ludolab_core::input::excerpt;
use ludolab_core::{Error, Result, refuse};

use super::appraisal::{LegalGame, Turn};
use super::referee::{Fault, Referee};
use super::remedy::remedy;
use crate::engine::Setup;
use crate::files::{LoggedGame, LoggedThrow};
use crate::wording::Setting;

/// A way of misreading a log is named only if it explains so many more throws, or all of them.
const THROWS_TO_BE_SURE: usize = 20;

pub struct Intake<'a> {
    setup: &'a Setup,
    /// Once it is known.
    seats: Option<usize>,
    /// Who has been in each seat, where the log says; and whether that has ever changed.
    occupants: [Option<u8>; MAX_PLAYERS],
    pub have_seats_changed: bool,
    /// Names the log in errors.
    source: String,
}

impl<'a> Intake<'a> {
    pub fn new(setup: &'a Setup, players: Option<usize>, source: String) -> Result<Self> {
        setup.rules.require_ludo("games are reviewed")?;
        let of_position = setup.position.map(|position| position.players());
        match players {
            Some(players @ (0..2 | 5..)) => {
                refuse!("a game needs 2 to 4 players, not {players}; correct {}", Setting::Players)
            }
            Some(players) if of_position.is_some_and(|seats| seats != setup.rules.seats(players)) => {
                refuse!("the position is not of {players} players; leave out {}", Setting::Players)
            }
            _ => players.map_or(Ok(()), |players| setup.check(players))?,
        }
        let seats = of_position.or(players.map(|players| setup.rules.seats(players)));
        Ok(Self { setup, seats, occupants: [None; _], have_seats_changed: false, source })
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
            if let Some(player) = throw.player {
                self.have_seats_changed |= *self.occupants[seat].get_or_insert(player) != player;
            }
            let before = referee;
            let chosen = referee.play(throw).map_err(|fault| {
                let advice = remedy(&before, &game.throws, index, |rules| self.start(rules, seats, first));
                let advice =
                    hint(start, &before, &game, (index, fault)).into_iter().chain(advice).collect::<Vec<_>>();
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

/// The likeliest slip in keeping a log that would look like the fault in throw number `index`.
fn hint(
    start: Position,
    referee: &Referee<'_>,
    game: &LoggedGame,
    (index, fault): (usize, Fault),
) -> Option<String> {
    let is_silent = |seat| game.throws.iter().all(|throw| throw.seat != seat);
    let is_mended_by = |mend: fn(Square, u8) -> Square| {
        let mended = |throw: &LoggedThrow| LoggedThrow {
            from: throw.from.map(|from| mend(from, throw.die)),
            ..throw.clone()
        };
        let throws: Vec<_> = game.throws.iter().map(mended).collect();
        Referee::new(referee.rules, start).legal_run(&throws) >= throws.len().min(index + THROWS_TO_BE_SURE)
    };
    let words = match fault {
        _ if referee.is_won => {
            "The game has been won. If another begins here, number the games in a column `game`."
        }
        Fault::OutOfTurn if index == 0 => "Say in the position who throws first, as in turn=1.",
        Fault::OutOfTurn if is_silent(0) => "Seat 0 never throws: count the seats from 0.",
        Fault::OutOfTurn if is_silent(referee.position.mover()) => {
            "That seat never throws: number the players without gaps, so that two are A and B wherever they sit."
        }
        Fault::OutOfTurn => "Every throw needs a row, even one with no move.",
        Fault::IllegalMove if is_mended_by(|from, _| (from - 1).max(YARD)) => {
            "The squares seem to be counted from 1: the start square is 0, and the yard is y."
        }
        Fault::IllegalMove if is_mended_by(|to, die| (to - die as Square).max(YARD)) => {
            "`from` seems to hold where each piece ended: write where it was."
        }
        _ => return None,
    };
    Some(words.into())
}
