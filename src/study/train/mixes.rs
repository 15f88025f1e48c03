//! The rules that a general network learns under. A change here changes what a seed trains.

use std::iter::{once, repeat_with};

use ludolab_core::dice::derive_seed;
use ludolab_core::game::{Kind, Rules, USUAL_ARMS};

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

/// For the third edition, which leaves the rules of Ludo that the second knows to that one.
const LATER_STARTS: [&str; 10] = [
    "banked",
    "banked",
    "two-dice",
    "two-dice",
    "six-arms",
    "indian capture_before_home=true",
    "indian dice=2",
    "classic arms=5 track=50",
    "madn arms=6 track=48",
    "points capture_bonus=20",
];
const LATER_CHANGES_TRIED: [usize; 8] = [0, 0, 0, 1, 2, 4, 8, 24];
const LATER_VALUES: &[(&str, &str)] = &[
    ("adjacent", "false true"),
    ("jumps", "[[4,14],[20,9]] [[2,20],[16,26],[24,6]] [[3,7],[11,15],[19,23]] [[25,1]]"),
    ("capture_before_home", "false true"),
    ("capture_finishes", "false true"),
    ("capture_bonus", "0 10 50"),
    ("dice", "1 2"),
    ("again_on", "[double] [double-six,capture] [six,double,finish]"),
    ("use_both", "false true"),
    ("bank_sixes", "false true"),
    ("six_counts", "6 7 12 12"),
    ("barriers", "anywhere safe safe"),
    ("may_pass", "false true"),
    ("mouth_up", "0.3 0.4 0.6 0.7"),
];

/// Numbers that follow from a seed.
struct Draws {
    seed: u64,
    made: u64,
}

impl Draws {
    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        self.made += 1;
        among[(derive_seed(self.seed, self.made) % among.len() as u64) as usize]
    }

    fn setting(&mut self, keys: &[(&str, &str)]) -> String {
        let (key, values) = self.pick(keys);
        format!("{key}={}", self.pick(&Vec::from_iter(values.split(' '))))
    }
}

/// A change that does not fit the rules so far is left out.
fn changed(start: Rules, changes: impl IntoIterator<Item = String>) -> Rules {
    changes.into_iter().fold(start, |rules, change| rules.with_settings(&[change]).unwrap_or(rules))
}

/// A preset of Ludo with some keys changed, for a table of `players`.
pub fn random_rules(seed: u64, players: usize) -> Rules {
    let mut draws = Draws { seed, made: 0 };
    let start = Rules::preset(draws.pick(&STARTS)).unwrap_or_default();
    let teams = format!("teams={}", players == USUAL_ARMS && draws.pick(&[true, false, false]));
    let count = draws.pick(&CHANGES_TRIED);
    changed(start, once(teams).chain(repeat_with(|| draws.setting(VALUES)).take(count)))
}

/// The same for the third edition, in any game.
pub fn random_rules_of(game: &'static Kind, seed: u64, players: usize) -> Rules {
    let mut draws = Draws { seed, made: 0 };
    let has_arms = game.keys.contains(&"arms");
    let words =
        Vec::from_iter(if has_arms { draws.pick(&LATER_STARTS) } else { game.presets[0].name }.split(' '));
    let start =
        Rules::preset(words[0]).and_then(|preset| preset.with_settings(&words[1..])).unwrap_or_default();
    let board = start.board();
    let seated = match players > board.arms.into() {
        true => start
            .with_settings(&[format!("arms={players}"), format!("track={}", board.arm() as usize * players)]),
        false => Ok(start),
    };
    let start = seated.unwrap_or_default();
    let is_usual = draws.pick(&[true, true, true, true, false]);
    let teams = format!("teams={}", players == USUAL_ARMS && start.options().teams == is_usual);
    // A later key is drawn about as often as all the others.
    let all = VALUES.iter().chain(LATER_VALUES).chain(LATER_VALUES).copied();
    let keys = Vec::from_iter(all.filter(|(key, _)| game.keys.contains(key)));
    let count = draws.pick(&LATER_CHANGES_TRIED).min(keys.len());
    changed(start, once(teams).chain(repeat_with(|| draws.setting(&keys)).take(count)))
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
