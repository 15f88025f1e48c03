//! Tuning a few rules that a person can follow.

use ludolab::study::PlainTuning;
use ludolab::{Player, Rules, Setup, Work};

use crate::support::{
    Shell, assert_near, assert_says, assert_survives_interruption, played, players, rules, runner,
};

const SMALL: &str = "--rules trouble --set pieces=2 --players 2 --seed 1";

fn tuning(rules: Rules, table_size: usize, most_rules: usize, games: u64) -> PlainTuning {
    PlainTuning::new(Setup::new(rules, 1), table_size, players(&["random"]), most_rules, Some(games)).unwrap()
}

#[test]
fn five_rules_win_53_percent_of_classic_and_each_adds_what_is_said() {
    let mut tuning = tuning(Rules::default(), 4, 5, 600_000);
    tuning.play(&runner()).unwrap();
    let found = tuning.summary();
    assert!(found.advice.len() <= 5 && found.win_rate.ci_low > 0.53, "{found:?}");
    assert!(found.games <= 600_000 && found.worths.iter().all(|rule| rule.worth.value > 0.0), "{found:?}");

    let wins = |player: Player| {
        let table = [vec![player], players(&["random"; 3])].concat();
        played(Setup::new(Rules::default(), 99), table, 4800).tally().players[0].wins()
    };
    let all = tuning.player().unwrap();
    let others: Vec<_> = found.worths[1..].iter().map(|rule| &rule.formula).collect();
    let others = Player::from_heuristic("", all.heuristic().unwrap().preferring(&others).unwrap()).unwrap();
    assert_near(wins(all), 4800, found.win_rate.value, "all the rules");
    assert_near(wins(others), 4800, found.win_rate.value - found.worths[0].worth.value, "without the first");
}

#[test]
fn an_interrupted_search_ends_the_same() {
    assert_survives_interruption(tuning(rules("trouble pieces=2"), 2, 2, 10_000));
}

#[test]
fn every_game_gets_advice() {
    for game in ["pachisi", "sorry", "parchis", "parcheesi", "two-dice"] {
        let mut tuning = tuning(rules(&format!("{game} pieces=2")), 2, 1, 1000);
        tuning.play(&runner()).unwrap();
        assert!(tuning.is_complete() && tuning.summary().advice.len() <= 1, "{game}");
    }
}

#[test]
fn the_file_plays_just_the_rules_and_is_the_same_on_any_threads() {
    let shell = Shell::new();
    let tune = format!("tune --plain 2 --against random --against fast --games 60k {SMALL}");
    let found = shell.json(&format!("{tune} --threads 1 --out a.toml"));
    assert_eq!(shell.json(&format!("{tune} --threads 3 --out b.toml")), found);
    assert_eq!((shell.read("a.toml"), shell.read("a.csv")), (shell.read("b.toml"), shell.read("b.csv")));
    assert_eq!(shell.json("resume a.json"), found);

    let written = Player::load(shell.path("a.toml").to_str().unwrap()).unwrap().heuristic().unwrap();
    let worths = found["worths"].as_array().unwrap();
    let formulas: Vec<_> = worths.iter().map(|rule| rule["formula"].as_str().unwrap()).collect();
    assert_eq!((written.preferences().collect(), written.weights().count()), (formulas, 0));
    shell.ok("report a.json");
    for file in ["a.toml", "a.csv", "a.html"] {
        assert_says(&shell.read(file), &[found["advice"][0].as_str().unwrap()]);
    }
}

#[test]
fn where_no_move_is_a_choice_there_is_no_advice() {
    let text = Shell::new().ok("tune --plain 3 --rules trouble --set pieces=1 --games 2k --seed 1");
    assert_says(&text, &["moves at random", "No rule was shown to add anything"]);
}

#[test]
fn what_is_for_weights_is_refused() {
    let shell = Shell::new();
    for flag in ["--fix captures", "--only captures", "--with gain", "--param a=1..2", "--discover"] {
        let name = flag.split(' ').next().unwrap();
        shell.refuses(&format!("tune --plain 5 {flag}"), &["--plain", &format!("drop {name}")]);
    }
    shell.refuses("tune textbook --plain 5", &["drop the strategy"]);
    shell.refuses("tune --plain 0", &["--plain", "from 1 to 12"]);
    shell.refuses("tune --plain 13", &["from 1 to 12"]);
    shell.refuses("tune --plain 1 --max-throws 5 --games 2k", &["raise --max-throws"]);
}
