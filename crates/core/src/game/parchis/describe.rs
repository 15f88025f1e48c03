//! Both games told in plain sentences.

use super::{Edition, Parchis};
use crate::game::Barriers;
use crate::game::words::counted;

const BOARD: [&str; 4] = [
    "A piece goes round the ring of 68 squares from position 0 to 63, and up its own column on 64 to 70.",
    "The goal is 71, and takes an exact count. The first player with every piece there wins.",
    "Positions 0, 7 and 12 are safe, and so is every 17th position from those.",
    "A square holds at most two pieces, in the column too. The goal holds any number.",
];

const CAPTURES: [&str; 2] = [
    "A piece that lands on a lone opponent on a square that is not safe captures it, sending it to its yard.",
    "A capture earns a move of 20, and reaching the goal a move of 10. Each is a whole move by one piece, and never enters one.",
];

const PARCHIS: [&str; 4] = [
    "One die is thrown. A player who can move must, and a bonus is played at once or lost.",
    "A 5 must enter a piece onto position 0, unless two of the player's own are there.",
    "If the start is full when a piece enters, the opposing piece there that has come least far is captured. Otherwise colours share safe squares.",
    "A third 6 in a row is not played, and ends the turn. The last piece to move with the second 6, or its bonuses, goes back to the yard if it is on the ring.",
];

const PARCHEESI: [&str; 7] = [
    "Two dice are thrown. Each value and each bonus is played as a whole move, in any order.",
    "The player must go on while any value can be played, and what is then left is lost.",
    "Entering takes a 5, or a 1 and a 4, or a 2 and a 3. It needs room on position 0, and captures a lone opponent there.",
    "Colours never share a square, so no other move may land on an opponent that is safe.",
    "A double earns another throw. With an empty yard it gives both tops and both bottoms, so 2-2 is 2, 2, 5 and 5.",
    "A third double in a row is not played. The player's leading piece that is not finished goes back to the yard, and the turn ends.",
    "Two pieces that stood together at the throw may not make a barrier with each other again before the next throw.",
];

impl Parchis {
    pub(super) fn sentences(&self) -> Vec<String> {
        let options = &self.options;
        let pieces = counted(options.pieces, "piece");
        let opening = match options.start_out {
            0 => format!("Each player has {pieces}, and all begin in the yard."),
            1 => format!(
                "Each player has {pieces}. One begins on the start square, and any others in the yard."
            ),
            _ => format!(
                "Each player has {pieces}. Two begin on the start square, and any others in the yard."
            ),
        };
        let barriers = match options.barriers {
            Barriers::Anywhere => {
                "Two of one colour are a barrier, which no piece may pass, not even its owner's."
            }
            Barriers::Safe => {
                "Two of one colour on a safe square are a barrier, which no piece may pass, not even its owner's."
            }
        };
        let six = format!(
            "A 6 earns another throw, moved or not. With an empty yard it counts {}. If a piece in a barrier can take it, one must.",
            options.six_counts
        );
        let mut sentences = [&[&*opening][..], &BOARD, &[barriers], &CAPTURES].concat();
        match self.edition {
            Edition::Parchis => sentences.extend([&PARCHIS[..3], &[&six], &PARCHIS[3..]].concat()),
            Edition::Parcheesi => {
                sentences.extend(PARCHEESI);
                sentences.extend(options.must_enter.then_some("A player who can enter a piece must."));
            }
        }
        sentences.into_iter().map(str::to_owned).collect()
    }
}
