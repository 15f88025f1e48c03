//! The rules that a general network learns under. A change here changes what a seed trains.

use ludolab_core::dice::derive_seed;
use ludolab_core::game::{Rules, USUAL_ARMS};

const STARTS: [&str; 8] =
    ["classic", "home-straight", "madn", "trouble", "indian", "danish", "indian", "points"];
/// From a preset itself, through house rules, to games that nobody plays.
const CHANGES_TRIED: [usize; 8] = [0, 2, 4, 8, 16, 24, 32, 48];

/// Values for each key, with spaces between them. One that is listed twice is drawn twice as often.
const VALUES: &[(&str, &str)] = &[
    ("track", "28 32 36 40 44 48 52 56 60 68"),
    ("home", "centre slots"),
    ("pieces", "1 2 2 3 3 3 4 4"),
    ("start_out", "0 0 1 1 2 4"),
    ("enter_on", "[6] [6] [1,6] [1,6] [5,6] [1] [5] [2,3] [1,3,5] [2,4,5,6] [1,2,3,4,5,6]"),
    ("enter_on_one", "false true"),
    ("enter_captures", "false true"),
    ("must_enter", "false true"),
    ("must_capture", "false true"),
    ("tries", "1 2 3 3 6 10"),
    (
        "again_on",
        "[six] [six,capture] [six,finish] [six,capture,finish] [] [capture] [finish] [capture,finish]",
    ),
    ("third_six_lost", "false true"),
    ("own_square", "forbid stack stack shunt"),
    ("pair", "captured share repel block block"),
    ("block_owner", "false true"),
    ("safe_squares", "[] [] [0] [8] [0,8] [0,5] [3] [1,6] [2,4,9] [0,1,3,6]"),
    ("safe_start", "false true"),
    ("safe", "share repel"),
    ("stars", "[] [] [4,11] [2] [6] [1,5] [3,4,6]"),
    ("overshoot", "forbid bounce"),
    ("jump_in_home", "false true"),
    ("win_with", "0 0 0 0 1 1 2 2 3 5 7"),
    ("turns", "0 0 0 0 0 0 0 0 3 10 20 36 60 120"),
    ("finish_bonus", "0 20 56 1000"),
];

/// A preset with some keys changed, for a table of `players`.
pub fn random_rules(seed: u64, players: usize) -> Rules {
    let mut draws = 0;
    let mut below = |count: usize| {
        draws += 1;
        (derive_seed(seed, draws) % count as u64) as usize
    };
    let start = Rules::preset(STARTS[below(STARTS.len())]).unwrap_or_default();
    let mut changes = vec![format!("teams={}", players == USUAL_ARMS && below(3) == 0)];
    for _ in 0..CHANGES_TRIED[below(CHANGES_TRIED.len())] {
        let (key, values) = VALUES[below(VALUES.len())];
        let values: Vec<_> = values.split(' ').collect();
        changes.push(format!("{key}={}", values[below(values.len())]));
    }
    // A change that does not fit the rules so far is left out.
    changes.into_iter().fold(start, |rules, change| rules.with_settings(&[change]).unwrap_or(rules))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_of_ludo_is_varied() {
        let keys = |rules: Rules| serde_json::to_value(rules).unwrap();
        let mixes: Vec<_> = (0..400).map(|seed| keys(random_rules(seed, 4))).collect();
        for key in VALUES.iter().map(|(key, _)| *key).chain(["teams"]) {
            assert!(mixes.iter().any(|mix| mix[key] != mixes[0][key]), "{key}");
        }
    }
}
