//! Playing logged throws one at a time, and saying what is wrong with an illegal one.

use ludolab_core::game::{Move, Position, Rules, Square};

use crate::files::LoggedThrow;
use crate::report::text::{listed, piece};

/// How a throw breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    GameOver,
    OutOfTurn,
    IllegalMove,
    MissedMove,
    WrongEnd,
    WrongPieces,
}

/// A game that is being followed.
#[derive(Clone, Copy)]
pub struct Referee<'a> {
    rules: &'a Rules,
    pub position: Position,
    /// Whether somebody has won. Play for places may go on after that.
    pub is_won: bool,
    is_over: bool,
}

fn sorted(pieces: &[Square]) -> Vec<Square> {
    let mut pieces = pieces.to_vec();
    pieces.sort_unstable();
    pieces
}

impl<'a> Referee<'a> {
    pub fn new(rules: &'a Rules, position: Position) -> Self {
        Self { rules, position, is_won: false, is_over: false }
    }

    /// Plays a throw and gives its move, or else changes nothing.
    pub fn play(&mut self, throw: &LoggedThrow) -> Result<Option<Move>, Fault> {
        let rules = self.rules;
        if self.is_over {
            return Err(Fault::GameOver);
        }
        if throw.seat != self.position.mover() {
            return Err(Fault::OutOfTurn);
        }
        let legal = rules.legal_moves(&self.position, throw.die);
        let chosen = match throw.from {
            Some(from) => Some(legal.named(from).ok_or(Fault::IllegalMove)?),
            None if legal.is_empty() => None,
            None => return Err(Fault::MissedMove),
        };
        if throw.to.is_some_and(|to| chosen.is_none_or(|chosen| chosen.to != to)) {
            return Err(Fault::WrongEnd);
        }
        let mut after = self.position;
        let played = rules.play(&mut after, throw.die, chosen);
        let seats = 0..after.players();
        let differ = |logged: &Vec<Vec<Square>>| {
            !logged.iter().map(|own| sorted(own)).eq(seats.clone().map(|seat| sorted(after.pieces(seat))))
        };
        if throw.pieces.as_ref().is_some_and(differ) {
            return Err(Fault::WrongPieces);
        }
        if played.finisher(throw.seat).is_some() {
            self.is_won = true;
            self.is_over = !rules.options().is_plain_race()
                || seats.filter(|&seat| !rules.has_finished(&after, seat)).count() < 2;
        }
        self.position = after;
        Ok(chosen)
    }

    /// What is wrong with a throw, with the position and the legal moves.
    pub fn explain(&self, throw: &LoggedThrow, fault: Fault) -> String {
        let &LoggedThrow { seat, die, from, to, .. } = throw;
        let legal = self.rules.legal_moves(&self.position, die);
        let [from, to] = [from, to].map(|square| square.map_or_else(String::new, piece));
        let what = match fault {
            Fault::GameOver => format!("seat {seat} throws, but the game is over"),
            Fault::OutOfTurn => {
                format!("seat {seat} throws, but it is seat {}'s turn", self.position.mover())
            }
            Fault::IllegalMove => format!("seat {seat} cannot move from {from} with a {die}"),
            Fault::MissedMove => format!("seat {seat} makes no move with a {die}, but has one"),
            Fault::WrongEnd if throw.from.is_none() => {
                format!("seat {seat} makes no move, yet the log says where it ends")
            }
            Fault::WrongEnd => format!("seat {seat}'s move from {from} with a {die} does not end on {to}"),
            Fault::WrongPieces => {
                let mut after = *self;
                let _ = after.play(&LoggedThrow { pieces: None, ..throw.clone() });
                let position = self.rules.notation(&after.position);
                format!("after seat {seat}'s {die}, the pieces should be at `{position}`")
            }
        };
        let moves = legal.iter().map(|legal| format!("{} to {}", piece(legal.from), piece(legal.to)));
        let moves = match (fault, legal.is_empty()) {
            (Fault::GameOver | Fault::OutOfTurn, _) => String::new(),
            (_, true) => "\n  legal moves: none".to_owned(),
            (_, false) => format!("\n  legal moves: {}", listed(moves)),
        };
        format!("{what}.\n  position: {}{moves}", self.rules.notation(&self.position))
    }
}
