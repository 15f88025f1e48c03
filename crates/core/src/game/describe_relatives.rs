//! Pachisi and Sorry! told in plain sentences.

use super::{Pachisi, Relative, Rules};

const PACHISI_MOVES: [&str; 6] = [
    "A piece goes down its own arm on positions 1 to 7, round the ring of 68 squares on 8 to 76, and back up on 77 to 83.",
    "A piece moves the whole throw, and may pass anything. A waiting piece, written y, moves only on a grace, to the position of that number.",
    "A piece is finished on 84, which takes an exact throw; but from 83 any grace will do.",
    "Pieces of one side may share any square. Ending on an opponent sends every opposing piece there back to wait.",
    "Three squares of each arm are castles, marked +. No piece may end on a castle that holds an opponent.",
    "A grace or a capture earns one more throw. A grace earns it even if nothing moves.",
];

const SORRY_MOVES: [&str; 11] = [
    "A pawn enters on position 1, goes round the ring of 60 squares to 59, and up its private safety zone on 60 to 64.",
    "Home is 65, and takes an exact count. A pawn there never moves again. Backwards from 60, or from 0, leads to 59.",
    "Pawns pass over anything. A move may not land on the mover's own pawn, and landing on an opponent bumps it to Start.",
    "A pawn that lands on the first square of a slide of another colour, marked *, goes to its end and bumps every pawn on the slide, its own too.",
    "The deck has five 1s and four each of 2, 3, 4, 5, 7, 8, 10, 11, 12 and Sorry!. It is shuffled at the start, and when it runs out.",
    "A turn is one card, which must be played if it can be. A 3, 5, 8 or 12 moves forward, and a 4 moves back.",
    "A 1 or a 2 enters a pawn or moves forward. A 2 then earns another card, even if nothing moves.",
    "A 7 moves one pawn forward, or is split between two, one after the other.",
    "A 10 moves ten forward or one back.",
    "An 11 moves forward, or swaps a pawn with an opponent's on the ring. With no move forward, the player may pass.",
    "With Sorry!, a pawn from Start takes the square of an opponent on the ring, and bumps it.",
];

impl Rules {
    pub(super) fn describe_relative(&self, relative: Relative, say: &mut impl FnMut(&str)) {
        match relative {
            Relative::Pachisi(pachisi) => self.describe_pachisi(pachisi, say),
            Relative::Sorry => self.describe_sorry(say),
        }
    }

    fn pieces_called(&self, noun: &str) -> String {
        format!("{} {noun}{}", self.pieces(), if self.pieces() == 1 { "" } else { "s" })
    }

    fn describe_pachisi(&self, pachisi: Pachisi, say: &mut impl FnMut(&str)) {
        say(&format!(
            "Each player has {}. One begins free in the centre, on position 0, and any others wait there for a grace.",
            self.pieces_called("piece")
        ));
        say(match self.options.teams {
            true => {
                "Seats 0 and 2 play against 1 and 3. A player who has finished is skipped, and the first side with every piece finished wins."
            }
            false => "The first player with every piece finished wins.",
        });
        say(&format!(
            "A throw is six cowries, each mouth up with a chance of {}. With 0 up it is worth 25, with 1 up 10, and otherwise the number up. 6, 10 and 25 are graces.",
            f64::from(pachisi.mouth_up) / 1000.0
        ));
        PACHISI_MOVES.into_iter().for_each(&mut *say);
        say(if pachisi.may_pass {
            "A player who could move may pass."
        } else {
            "A player who can move must."
        });
    }

    fn describe_sorry(&self, say: &mut impl FnMut(&str)) {
        say(&format!(
            "Each player begins with {} in Start, written y. The first with every pawn Home wins.",
            self.pieces_called("pawn")
        ));
        SORRY_MOVES.into_iter().for_each(&mut *say);
        say("Sorry! is a trademark of Hasbro, with which ludolab is not connected.");
    }
}
