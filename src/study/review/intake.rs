//! From a logged game to a legal one, or to a refusal that says how to mend it.

use ludolab_core::input::excerpt;
use ludolab_core::{Error, Result, refuse};

use super::appraisal::{LegalGame, Turn};
use super::referee::{Fault, Referee};
use super::remedy::Remedies;
use super::roster::Roster;
use super::table::Table;
use crate::files::{LoggedGame, LoggedThrow};
use crate::wording::Setting;

/// This many of a log's first throws are kept, so that a remedy for a later game can be checked against them.
const THROWS_KEPT: usize = 100_000;

/// The first illegal throw. The rest of the log is still read, to see which remedies hold throughout.
struct Breach {
    message: String,
    remedies: Remedies,
}

pub struct Intake {
    pub table: Table,
    pub roster: Roster,
    /// Names the log in errors.
    source: String,
    throws: usize,
    kept: Vec<LoggedGame>,
    breach: Option<Breach>,
}

impl Intake {
    pub fn new(table: Table, source: String) -> Self {
        Self { table, roster: Roster::default(), source, throws: 0, kept: Vec::new(), breach: None }
    }

    fn place(&self, game: &LoggedGame, index: usize) -> String {
        let name =
            if game.name.is_empty() { String::new() } else { format!("game {}, ", excerpt(&game.name)) };
        format!("{}, line {} ({name}throw {})", self.source, game.throws[index].line, index + 1)
    }

    /// The next game, or nothing once some game has broken the rules.
    pub fn take(&mut self, game: LoggedGame) -> Result<Option<LegalGame>> {
        match &mut self.breach {
            Some(breach) => breach.remedies.try_on(&game),
            None => match self.follow(&game)? {
                Ok(legal) => {
                    self.throws += game.throws.len();
                    self.kept.extend((self.throws <= THROWS_KEPT).then_some(game));
                    return Ok(Some(legal));
                }
                Err(breach) => self.breach = Some(breach),
            },
        }
        if self.breach.as_ref().is_some_and(|breach| breach.remedies.is_empty()) {
            self.end(true)?;
        }
        Ok(None)
    }

    /// Refuses the log if a game broke the rules.
    pub fn end(&self, is_read_whole: bool) -> Result<()> {
        let Some(Breach { message, remedies }) = &self.breach else { return Ok(()) };
        refuse!("{message}\n  {}", remedies.advice(is_read_whole && self.throws <= THROWS_KEPT))
    }

    fn follow(&mut self, game: &LoggedGame) -> Result<Result<LegalGame, Breach>> {
        let Table { rules, seats, .. } = &self.table;
        let at_start = |error: Error| error.at(self.place(game, 0));
        self.table.admit(game).map_err(at_start)?;
        let mut referee = Referee::new(rules, self.table.start(game).map_err(at_start)?);
        let mut turns = Vec::new();
        for (index, throw @ &LoggedThrow { line, seat, die, .. }) in game.throws.iter().enumerate() {
            if seat >= *seats {
                refuse!(
                    "{}: a table of {seats} has no seat {seat}; count the seats from 0, and say how many with {}",
                    self.place(game, index),
                    Setting::Players
                );
            }
            let before = referee;
            match referee.play(throw) {
                Ok(_) if before.is_won => {}
                Ok(chosen) => turns.push(Turn { line, before: before.position, die, chosen }),
                Err(fault) => {
                    let mut remedies = Remedies::new(&self.table, die);
                    [game].into_iter().chain(&self.kept).for_each(|game| remedies.try_on(game));
                    let reminder = reminder(&before, game, index, fault).map(|words| format!("\n  {words}"));
                    let explained = before.explain(throw, fault) + &reminder.unwrap_or_default();
                    return Ok(Err(Breach {
                        message: format!("{}: {explained}", self.place(game, index)),
                        remedies,
                    }));
                }
            }
        }
        let owners = self.roster.seat(game, rules, *seats);
        Ok(Ok(LegalGame { name: game.name.clone(), turns, is_won: referee.is_won, owners }))
    }
}

/// A reminder of how to keep a log, if the fault in throw number `index` may come from keeping it wrongly.
fn reminder(referee: &Referee<'_>, game: &LoggedGame, index: usize, fault: Fault) -> Option<&'static str> {
    let is_silent = |seat| game.throws.iter().all(|throw| throw.seat != seat);
    Some(match fault {
        _ if referee.is_won => {
            "The game has been won. If another begins here, number the games in a column `game`."
        }
        Fault::OutOfTurn if index == 0 => "Say in the position who throws first, as in turn=1.",
        Fault::OutOfTurn if is_silent(0) => "Seat 0 never throws: count the seats from 0.",
        Fault::OutOfTurn if is_silent(referee.position.mover()) => {
            "That seat never throws: number the players without gaps, so that two are A and B wherever they sit."
        }
        Fault::OutOfTurn => "Every throw needs a row, even one with no move.",
        _ => return None,
    })
}
