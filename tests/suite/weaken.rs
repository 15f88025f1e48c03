//! Weakening a strategy to a target.

use crate::support::Shell;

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

#[test]
fn a_target_is_met_where_more_mistakes_begin_to_win_more() {
    let shell = Shell::new();
    let found = shell.json("weaken tuned --target 22% --games 24k --seed 1 --out weak.toml");
    assert!((found["win_rate"].as_f64().unwrap() - 0.22).abs() < 0.007, "{found}");
    let run = shell.json("run weak.toml random --players 4 --games 24k --seed 2");
    assert!((run["players"][0]["win_rate"].as_f64().unwrap() - 0.22).abs() < 0.01, "{run}");
}

#[test]
fn a_target_just_out_of_reach_writes_nothing() {
    let shell = Shell::new();
    shell.refuses(
        "weaken tuned --target 19.5% --games 9600 --seed 1 --out weak.toml",
        &["only from about 5", "% to 2"],
    );
    assert_eq!(shell.files(), [""; 0]);
}

#[test]
fn too_few_games_to_be_within_a_point_are_made_enough() {
    let found = Shell::new().json("weaken chaser --target 30% --games 48 --seed 1");
    assert_eq!(found["games"], 9600);
    assert!((found["win_rate"].as_f64().unwrap() - 0.3).abs() <= 0.01, "{found}");
}
