//! Tuning weights, and weakening a strategy.

use ludolab::strategy::{Feature, Weights};
use ludolab::study::Tuning;
use ludolab::{Player, Rules, Setup, Work};

use crate::support::{Shell, assert_near, assert_survives_interruption, played, players, runner};

fn tuning(start: Weights, fixed: Vec<Feature>, games: u64) -> Tuning {
    Tuning::new(Setup::new(Rules::default(), 1), 4, players(&["random"]), start, fixed, games).unwrap()
}

#[test]
fn from_nothing_it_reaches_57_percent_and_reports_what_the_weights_really_win() {
    let mut tuning = tuning(Weights::default(), vec![], 3_000_000);
    tuning.play(&runner()).unwrap();
    let found = tuning.summary();
    let history = tuning.history();
    assert!(found.ci_low.unwrap() > 0.57, "{found:?}");
    assert!(history[history.len() - 1].games_each > history[0].games_each);
    assert!(found.weights.iter().all(|(_, weight)| weight.abs() <= 100.0), "{:?}", found.weights);
    assert!(found.features[0].ci_low > 0.01 && found.not_tuned_against.len() == 3);

    let table = [vec![tuning.player()], players(&["random"; 3])].concat();
    let wins = played(Setup::new(Rules::default(), 99), table, 48_000).tally().players[0].wins();
    assert_near(wins, 48_000, found.win_rate.unwrap(), "on other dice");
}

#[test]
fn a_fixed_weight_stays_and_an_interrupted_search_ends_the_same() {
    let start = Player::load("textbook").unwrap().weights().unwrap().clone();
    let mut search = tuning(start.clone(), vec![Feature::Captures, Feature::Gain], 100_000);
    assert_survives_interruption(search.clone());
    search.play(&runner()).unwrap();
    let found = search.weights();
    assert_eq!((found.get(Feature::Captures), found.get(Feature::Gain)), (start.get(Feature::Captures), 0.0));
    assert_ne!(found, start);
}

#[test]
fn the_program_writes_the_same_strategy_and_history_on_any_threads() {
    let shell = Shell::new();
    let tune = "tune --against fast --against chaser --players 2 --rules madn --games 200k --seed 4";
    let found = shell.json(&format!("{tune} --threads 1 --out a.toml"));
    assert_eq!(shell.json(&format!("{tune} --threads 3 --out b.toml")), found);
    assert_eq!((shell.read("a.toml"), shell.read("a.csv")), (shell.read("b.toml"), shell.read("b.csv")));
    assert_eq!(shell.read("a.csv").lines().count() as u64, 1 + found["generations"].as_u64().unwrap());
    let written = Player::load(shell.path("a.toml").to_str().unwrap()).unwrap();
    assert_eq!(serde_json::to_value(written.weights()).unwrap(), found["weights"]);
    shell.refuses("tune --fix capture", &["did you mean `captures`"]);
    shell.refuses("tune champion", &["not made of weights"]);
}

#[test]
fn a_weakened_strategy_wins_as_often_as_was_asked() {
    let shell = Shell::new();
    for (target, rate) in [("60%", 0.6), ("0.43", 0.43)] {
        shell
            .ok(&format!("weaken chaser --target {target} --players 2 --games 20k --seed 1 --out easy.toml"));
        let run = shell.json("run easy.toml random --games 20k --seed 2 --out r.csv");
        assert!((run["players"][0]["win_rate"].as_f64().unwrap() - rate).abs() < 0.015, "{run}");
    }
    shell.refuses("weaken chaser --target 99% --games 2k --out no.toml", &["stronger strategy"]);
    assert!(!shell.path("no.toml").exists());
}
