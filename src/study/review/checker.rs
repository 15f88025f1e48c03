//! From a logged game to a legal one, or to a refusal that says how to mend it.

use ludolab_core::game::{Move, Position};
use ludolab_core::input::excerpt;
use ludolab_core::{Error, Result, refuse};

use super::fixes::Fixes;
use super::referee::{Fault, Referee};
use super::setup::LogSetup;
use crate::files::{Fact, LoggedGame, LoggedThrow};
use crate::wording::Setting;

/// This many of a log's first throws are kept, so that a fix for a later game can be tried on them.
const THROWS_KEPT: usize = 100_000;

/// A throw, or a later move of a hand, that is known to be legal.
#[derive(Clone, Copy)]
pub struct Turn {
    pub line: u64,
    pub before: Position,
    pub die: u8,
    pub chosen: Option<Move>,
}

impl Turn {
    pub fn is_cast(&self) -> bool {
        self.before.hand().is_empty()
    }
}

/// A legal game, from its first throw until it is won or stops.
pub struct LegalGame {
    pub name: String,
    pub turns: Vec<Turn>,
    pub is_won: bool,
}

pub struct Checker {
    pub setup: LogSetup,
    /// Names the log in errors.
    source: String,
    legal_throws: usize,
    first_games: Vec<LoggedGame>,
    /// What was wrong with the first illegal throw. The rest of the log is still read, to see which fixes hold.
    illegal: Option<(String, Fixes)>,
}

impl Checker {
    pub fn new(setup: LogSetup, source: &str) -> Self {
        Self { setup, source: source.into(), legal_throws: 0, first_games: Vec::new(), illegal: None }
    }

    fn place(&self, game: &LoggedGame, index: usize, line: u64) -> String {
        let name =
            if game.name.is_empty() { String::new() } else { format!("game {}, ", excerpt(&game.name)) };
        format!("{}, line {line} ({name}throw {})", self.source, game.casts_up_to(index))
    }

    /// The game as it was played, or nothing once any game has broken the rules.
    pub fn check(&mut self, game: &LoggedGame) -> Result<Option<LegalGame>> {
        if let Some((_, fixes)) = &mut self.illegal {
            fixes.try_on(game);
        } else if let Some(legal) = self.follow(game)? {
            self.legal_throws += game.throws.len();
            self.first_games.extend((self.legal_throws <= THROWS_KEPT).then(|| game.clone()));
            return Ok(Some(legal));
        }
        // Once no fix is left, the rest of the log cannot change the message.
        if self.illegal.as_ref().is_some_and(|(_, fixes)| fixes.is_empty()) {
            self.refuse_illegal_throw(true)?;
        }
        Ok(None)
    }

    pub fn refuse_illegal_throw(&self, is_read_whole: bool) -> Result<()> {
        let Some((message, fixes)) = &self.illegal else { return Ok(()) };
        refuse!("{message}\n  {}", fixes.advice(is_read_whole && self.legal_throws <= THROWS_KEPT))
    }

    /// Plays a game's throws. If one is illegal, it notes that and gives nothing.
    fn follow(&mut self, game: &LoggedGame) -> Result<Option<LegalGame>> {
        let LogSetup { rules, seats, .. } = &self.setup;
        let at_start = |error: Error| error.at(self.place(game, 0, game.throws[0].line));
        self.setup.check_header(game).map_err(at_start)?;
        let mut referee = Referee::new(rules, self.setup.start(game).map_err(at_start)?);
        let mut turns = Vec::new();
        for (index, throw @ &LoggedThrow { line, move_line, seat, .. }) in game.throws.iter().enumerate() {
            let die = throw.die_or_held();
            if seat >= *seats {
                refuse!(
                    "{}: a table of {seats} has no seat {seat}; count the seats from 0, and say how many with {}",
                    self.place(game, index, line),
                    Setting::Players
                );
            }
            let before = referee;
            match referee.play(throw) {
                // Throws in play for places are checked, but not judged.
                Ok(_) if before.is_won => {}
                Ok(chosen) => turns.push(Turn { line: move_line, before: before.position, die, chosen }),
                Err(fault) => {
                    let place = self.place(game, index, if fault.is_of_move() { move_line } else { line });
                    let mut message = format!("{place}: {}", before.explain(throw, fault));
                    if fault == Fault::Unclear {
                        refuse!("{message}");
                    }
                    let mut fixes = Fixes::new(&self.setup, die);
                    [game].into_iter().chain(&self.first_games).for_each(|game| fixes.try_on(game));
                    message.extend(reminder(&before, game, index, fault).map(|words| format!("\n  {words}")));
                    self.illegal = Some((message, fixes));
                    return Ok(None);
                }
            }
        }
        Ok(Some(LegalGame { name: game.name.clone(), turns, is_won: referee.is_won }))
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
        Fault::HandLeft => "Every move of a hand needs a row, and `die` is empty in all but the first.",
        Fault::NoHand => {
            "Every throw needs its `die`. What is left of a hand is lost once it allows no move."
        }
        Fault::NotInDeck => {
            "Every card needs a row, even one with no move. The deck is shuffled only when a game begins and when it is empty."
        }
        Fault::IllegalMove
            if Fact::SecondFrom.is_of(referee.rules) && game.throws[index].moved.to.is_none() =>
        {
            "Moves that lead to the same position are listed once. With `to`, any of them is understood."
        }
        _ => return None,
    })
}
