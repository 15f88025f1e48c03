//! A rule set told in plain sentences.

use super::Ludo;
use crate::game::words::listed;
use crate::game::{Doubles, Home, NumberSet, Overshoot, OwnSquare, Pair, Safe};

impl Ludo {
    pub(super) fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        let mut say = |sentence: &str| sentences.push(sentence.to_owned());
        self.describe_board(&mut say);
        self.describe_goal(&mut say);
        self.describe_hand(&mut say);
        self.describe_entering(&mut say);
        self.describe_moving(&mut say);
        self.describe_contact(&mut say);
        self.describe_turns(&mut say);
        sentences
    }

    fn describe_board(&self, say: &mut impl FnMut(&str)) {
        let board = self.board;
        let pieces = self.options.pieces;
        say(&format!(
            "Each player has {pieces} {}, and goes clockwise round a ring of {} squares from position 0 to {}.",
            if pieces == 1 { "piece" } else { "pieces" },
            board.track,
            board.last_track
        ));
        say(&match self.options.home {
            Home::Centre => format!(
                "Five private squares follow, and a piece is finished at the centre, position {}.",
                board.end
            ),
            Home::Slots => format!(
                "One private slot per piece follows, from position {}; a piece in a slot is finished, and may still move up.",
                board.first_finished
            ),
        });
        if board.arms != 4 {
            say(&format!(
                "The ring has {} arms of {} squares, so up to {0} can play.",
                board.arms,
                board.arm()
            ));
        }
        if board.adjacent {
            say("Players sit on neighbouring arms.");
        }
        if board.has_laps {
            let who = if self.options.teams { "side" } else { "player" };
            say(&format!(
                "Until a {who} has captured, its pieces cannot turn for home, and go round again from position 0."
            ));
        }
        if board.has_laps && self.options.home == Home::Centre {
            say(
                "The square just behind the start is then used too, and is written b. A piece there always goes on to 0.",
            );
        }
    }

    fn describe_goal(&self, say: &mut impl FnMut(&str)) {
        let options = &self.options;
        let who = if options.teams { "side" } else { "player" };
        if options.teams {
            say(
                "Seats 0 and 2 play against 1 and 3. A partner's pieces are no opponents, and may share any ring square.",
            );
            say("A player whose pieces are all finished goes on throwing, and moves the partner's.");
        }
        say(&match options.win_with {
            0 => format!("The first {who} with every piece finished wins."),
            1 => format!("The first {who} with a piece finished wins."),
            count => format!("The first {who} with {count} pieces finished wins."),
        });
        if options.turns > 0 {
            say(&format!(
                "Otherwise the {who} with the most points wins after round {}. While the lead is shared, another round is played.",
                options.turns
            ));
            say(&match options.finish_bonus {
                0 => "A piece's points are its position.".to_owned(),
                bonus => format!("A piece's points are its position, and {bonus} more if it is finished."),
            });
        }
        if options.capture_bonus > 0 {
            say(&format!("Each piece that a player captures earns {} more.", options.capture_bonus));
        }
    }

    fn describe_hand(&self, say: &mut impl FnMut(&str)) {
        let options = &self.options;
        if options.dice == 2 {
            say(
                "Two dice are thrown. Each is played as a whole move, in either order, and they are never added.",
            );
        }
        if options.bank_sixes {
            say(
                "A six is kept, and the die thrown again. The values are then played in any order, each as a whole move.",
            );
        }
        if options.has_hand() {
            say("The player must go on while any value can be played, and what is then left is lost.");
        }
        if options.use_both {
            say(
                "If some first move wins or leaves the other die playable, the player must make such a move.",
            );
        }
    }

    fn describe_entering(&self, say: &mut impl FnMut(&str)) {
        let options = &self.options;
        say(&match options.start_out {
            0 => "Every piece begins in the yard.".to_owned(),
            1 => "One piece begins on the start square, and any others in the yard.".to_owned(),
            all if all == options.pieces => "Every piece begins on the start square.".to_owned(),
            some => format!("{some} pieces begin on the start square, and the rest in the yard."),
        });
        let throws: Vec<String> = options.enter_on.iter().map(|die| die.to_string()).collect();
        say(&format!("A piece enters, onto position 0, with a throw of {}.", listed(&throws, "or")));
        if options.enter_on_one {
            say("A 1 also enters when all the player's pieces are in the yard or finished.");
        }
        if !options.enter_captures {
            say("No piece enters while an opponent stands on its start square.");
        }
        if options.must_enter {
            say(
                "While the yard holds a piece, a piece on the start square must move if it can; failing that, a piece must enter if it can.",
            );
        }
    }

    fn describe_moving(&self, say: &mut impl FnMut(&str)) {
        let options = &self.options;
        say("A player who has a legal move must make one.");
        say(match (options.own_square, options.home) {
            (OwnSquare::Forbid, _) => "A piece may not land on a square that holds its own colour.",
            (OwnSquare::Stack, Home::Centre) => "Pieces of one colour may share a square.",
            (OwnSquare::Stack, Home::Slots) => "Pieces of one colour may share a square, but not a slot.",
            (OwnSquare::Shunt, _) => {
                "A piece that lands on its own colour on the track takes the next position, or goes back to its yard if \
                 any piece is there; it may not enter onto its own colour, or land on it at home."
            }
        });
        if !options.stars.is_empty() {
            say(&format!(
                "A piece whose throw takes it onto a star ({}) jumps to the next, or from the last to the centre.",
                self.positions_of(options.stars)
            ));
        }
        if !options.jumps.is_empty() {
            let jumps: Vec<_> =
                options.jumps.iter().map(|(from, to)| format!("from {from} to {to}")).collect();
            say(&format!(
                "A piece whose throw ends on a ladder or a snake goes on, once: {}.",
                listed(&jumps, "and")
            ));
        }
        say(match options.overshoot {
            Overshoot::Forbid => "A piece may not move past the end of its course.",
            Overshoot::Bounce => "A throw too large for the centre bounces back by the excess.",
        });
        say(match options.jump_in_home {
            true => "A piece may pass its own colour at home.",
            false => "A piece may not pass its own colour at home.",
        });
    }

    fn describe_contact(&self, say: &mut impl FnMut(&str)) {
        let options = &self.options;
        say("A piece that ends its move on an opponent captures it, sending it to its yard.");
        if options.capture_finishes {
            say("A piece that captures goes straight to the centre, and is finished.");
        }
        if options.must_capture {
            say("When a legal move captures, the player must capture.");
        }
        if options.own_square == OwnSquare::Stack {
            say(match options.pair {
                Pair::Captured => "Pieces of one colour on one square are all captured together.",
                Pair::Share => {
                    "Two or more of one colour on a square cannot be captured; an opponent stands beside them."
                }
                Pair::Repel => "Two or more of one colour on a square send an arriving opponent to its yard.",
                Pair::Block => {
                    "Two or more of one colour on a square are a block, which opponents can neither pass nor land on."
                }
            });
        }
        if options.block_owner {
            say("Nor may a block's owner pass it with another piece, though one may join it.");
        }
        if !options.safe_squares.is_empty() {
            say(&format!("Positions {} are safe for everyone.", self.positions_of(options.safe_squares)));
        }
        if options.safe_start {
            say("A start square is safe for its owner.");
        }
        if options.has_safety() {
            say(match options.safe {
                Safe::Share => "A piece that arrives on a safe opponent stands beside it.",
                Safe::Repel => "A piece that arrives on a safe opponent goes back to its own yard.",
            });
        }
        if options.can_repel() {
            say("An entering piece is never sent back: it captures whatever would repel it.");
        }
    }

    fn describe_turns(&self, say: &mut impl FnMut(&str)) {
        let options = &self.options;
        let again = options.again_on;
        let has_two = options.dice == 2;
        let events = [
            (again.six, if has_two { "a six on either die" } else { "a six" }),
            (has_two && options.again_on_doubles == Doubles::Any, "a double"),
            (has_two && options.again_on_doubles == Doubles::Sixes, "a double six"),
            (again.capture, "a capture"),
            (again.finish, "finishing a piece"),
        ];
        let events: Vec<String> =
            events.iter().filter(|event| event.0).map(|event| event.1.to_owned()).collect();
        say(&match events.is_empty() {
            true => "Nothing earns another throw.".to_owned(),
            false => format!("One more throw is earned by {}.", listed(&events, "or")),
        });
        if options.third_six_lost {
            say(match (has_two, options.bank_sixes) {
                (true, _) => {
                    "The third throw in a row whose faces would earn another moves nothing and ends the turn."
                }
                (_, true) => "A third six in a row loses the sixes that were kept, and ends the turn.",
                _ => "The third six in a row moves nothing and ends the turn.",
            });
        }
        if options.tries > 1 {
            say(&format!(
                "A player whose pieces are all in the yard or as far as they can go has {} tries to get a move.",
                options.tries
            ));
        }
    }

    fn positions_of(&self, offsets: NumberSet) -> String {
        let marked =
            (0..=self.board.last_track).filter(|square| offsets.contains((square % self.board.arm()) as u8));
        listed(&marked.map(|square| square.to_string()).collect::<Vec<_>>(), "and")
    }
}
