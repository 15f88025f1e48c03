//! What a heading says about the numbers under it.

use ludolab_core::input::same_name;

use super::cells::is_among;
use crate::files::sheet::names_games;

const THROWS: &str = "throw throws die dice roll rolls face value values result results pips";
const PLAYERS: &str = "player players player_name player_id name who thrower seat colour color";
const COUNTERS: &str = "turn round id index # n no no. nr number time date seed seed_text";
const MOVES: &str = "from to piece pawn token move moved moves";
const FACE_WORDS: &str = "face faces side sides pips";
const COUNT_WORDS: &str = "count counts frequency freq times tally occurrences observed many often";
const TOTAL_WORDS: &str = "total totals subtotal sum";
const DERIVED_WORDS: &str = "expected percent percentage pct share proportion probability relative \
    cumulative difference diff deviation average mean";

fn is_one_of(known: &str, heading: &str) -> bool {
    known.split(' ').any(|known| same_name(known, heading))
}

fn has_word(known: &str, heading: &str) -> bool {
    heading.split(|letter: char| !letter.is_alphabetic()).any(|word| is_among(known, word))
}

pub fn is_throws(heading: &str) -> bool {
    is_one_of(THROWS, heading)
}

pub fn is_players(heading: &str) -> bool {
    is_one_of(PLAYERS, heading)
}

pub fn is_moves(heading: &str) -> bool {
    is_one_of(MOVES, heading)
}

/// Numbers that say when a throw was made, or by whom.
pub fn is_counter(heading: &str) -> bool {
    is_one_of(COUNTERS, heading) || is_players(heading) || names_games(heading)
}

/// The same, except for `number` and `n`, which may also head the faces or the counts of a tally.
pub fn numbers_events(heading: &str) -> bool {
    is_counter(heading) && !is_one_of("number n no no. nr #", heading)
}

/// Whether the numbers 1 to 6 under a heading are something other than the faces of a tally.
pub fn rules_out_faces(heading: &str) -> bool {
    numbers_events(heading) || is_counts(heading) || is_amount(heading)
}

pub fn is_faces(heading: &str) -> bool {
    has_word(FACE_WORDS, heading)
}

pub fn is_counts(heading: &str) -> bool {
    has_word(COUNT_WORDS, heading)
}

/// Whether a heading asks how many, as `number of dice` does.
pub fn is_amount(heading: &str) -> bool {
    let heading = heading.to_lowercase().replace('_', " ");
    ["number of ", "no. of ", "no of ", "# of ", "num ", "n "].iter().any(|start| heading.starts_with(start))
}

pub fn is_total(heading: &str) -> bool {
    has_word(TOTAL_WORDS, heading)
}

/// Figures that were worked out from the counts.
pub fn is_derived(heading: &str) -> bool {
    heading.contains('%') || has_word(DERIVED_WORDS, heading)
}
