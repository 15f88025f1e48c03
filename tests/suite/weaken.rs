//! Weakening a strategy to a target.

use serde_json::json;

use crate::support::{Shell, assert_says, sample};

#[test]
fn a_weakened_strategy_wins_as_often_as_was_asked() {
    let shell = Shell::new();
    for (target, rate) in [("60%", 0.6), ("0.52", 0.52)] {
        shell.ok(&format!(
            "weaken chaser --target {target} --rules trouble --players 2 --games 20k --seed 1 --out easy.toml"
        ));
        let run = shell.json("run easy.toml random --rules trouble --games 20k --seed 2 --out r.csv");
        assert!((run["players"][0]["win_rate"].as_f64().unwrap() - rate).abs() < 0.015, "{run}");
    }
    shell.refuses(
        "weaken chaser --target 99% --rules trouble --players 2 --games 2k --out no.toml",
        &["stronger strategy"],
    );
    assert!(!shell.path("no.toml").exists());
}

#[test]
fn a_target_below_random_play_is_met_with_worst_moves() {
    let shell = Shell::new();
    let table = "--rules trouble --players 2";
    let text = shell.ok(&format!("weaken tuned --target 44% {table} --games 72k --seed 1 --out weak.toml"));
    assert_says(&text, &["the worst move on", "always takes a win"]);
    let run = shell.json(&format!("run weak.toml random {table} --games 48k --seed 2"));
    assert!((run["players"][0]["win_rate"].as_f64().unwrap() - 0.44).abs() < 0.01, "{run}");
}

#[test]
fn a_target_out_of_reach_writes_nothing() {
    let shell = Shell::new();
    shell.refuses(
        "weaken tuned --target 5% --rules trouble --players 2 --games 9600 --seed 1 --out weak.toml",
        &["only from about 6", "% to 4", "another strategy"],
    );
    assert_eq!(shell.files(), [""; 0]);
}

#[test]
fn a_search_that_was_begun_with_random_moves_ends_with_them() {
    for file in ["weakening.toml.partial", "weakening-surveyed.toml.partial", "weakening-2.toml.partial"] {
        let shell = Shell::new();
        std::fs::copy(sample(file), shell.path("weak.toml.partial")).unwrap();
        let found = shell.json("resume weak.toml.partial");
        assert_eq!(found["mistakes"], json!({ "random": 0.496, "worst": 0.0 }), "{file}");
        assert_eq!((&found["wins"], &found["games"]), (&json!(7208), &json!(24_000)), "{file}");
        assert!(shell.read("weak.toml").ends_with("[mistakes]\nrandom = 0.496\nworst = 0\n"), "{file}");
    }
}

#[test]
fn too_few_games_to_be_within_a_point_are_made_enough() {
    let found =
        Shell::new().json("weaken chaser --target 55% --rules trouble --players 2 --games 48 --seed 1");
    assert_eq!(found["games"], 9600);
    assert!((found["win_rate"].as_f64().unwrap() - 0.55).abs() <= 0.01, "{found}");
}
