//! Keys that can have no effect, given the others.

use crate::game::{Doubles, Options, Pair, Safe};

pub fn why_idle(key: &str, options: &Options) -> Option<&'static str> {
    let is_all_safe = (0..options.track / options.arms).all(|offset| options.safe_squares.contains(offset));
    let has_no_captures = is_all_safe && options.safe == Safe::Share;
    let again = options.again_on;
    let has_doubles = options.again_on_doubles != Doubles::Never;
    let throws_again = again.six || has_doubles || again.capture || again.finish || options.tries > 1;
    let enters_on = |die| options.enter_on.contains(die) || die == 1 && options.enter_on_one;
    match key {
        "own_square" | "pair" | "must_enter" | "must_capture" | "jump_in_home" if options.pieces == 1 => {
            Some("each player has only one piece")
        }
        "again_on" if has_doubles && options.dice == 1 && again == Options::CLASSIC.again_on => {
            Some("one die cannot throw a double")
        }
        "adjacent" if options.teams => Some("teams fill every arm"),
        "must_capture" | "capture_finishes" | "capture_bonus" if has_no_captures => {
            Some("nothing can be captured when every square is safe")
        }
        "pair" if is_all_safe && options.pair != Pair::Block => Some("every square is safe"),
        "safe" if !options.has_safety() => Some("no square is safe; set safe_squares or safe_start"),
        "safe_start" if options.safe_squares.contains(0) => {
            Some("safe_squares makes every start square safe")
        }
        "enter_on_one" if options.enter_on.contains(1) => Some("enter_on lets every 1 enter"),
        "third_six_lost" if !throws_again => Some("nothing earns another throw"),
        "tries" if (1..=6).all(enters_on) && options.enter_captures && options.pair != Pair::Block => {
            Some("every throw enters")
        }
        "block_owner" if options.pieces < 3 => Some("no third piece is there to be stopped"),
        "win_with" if options.win_with == options.pieces * options.side_size() => Some("that is every piece"),
        _ => None,
    }
}
