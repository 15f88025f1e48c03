//! Ratings, the matrix, real differences and cycles.

use ludolab::Work;
use ludolab::record::Record;
use ludolab::report::Printed;
use ludolab::study::Tournament;
use ludolab::{Rules, Setup};
use serde_json::{Value, json};

use crate::support::{Shell, assert_says, players};

#[test]
fn a_pool_is_rated_from_random_and_twins_are_not_told_apart() {
    let shell = Shell::new();
    shell.write("twin.toml", shell.ok("strategies chaser"));
    let found = shell.json("tournament six-enters-first chaser twin.toml --games 6000 --seed 1 --out t.csv");
    let ratings = found["ratings"].as_array().unwrap();
    assert_eq!(ratings[2], json!({ "strategy": "random", "rating": 0.0, "ci_low": 0.0, "ci_high": 0.0 }));
    assert!(ratings[1]["ci_low"].as_f64().unwrap() > 0.0);
    assert!(ratings[3]["ci_high"].as_f64().unwrap() < 0.0);
    let real: Vec<&Value> = found["differences"].as_array().unwrap().iter().map(|gap| &gap["real"]).collect();
    assert_eq!(real, [false, true, true, true, true, true]);
    let cell = found["matrix"]
        .as_array()
        .unwrap()
        .iter()
        .find(|cell| cell["strategy"] == "chaser" && cell["against"] == "random");
    assert!((cell.unwrap()["win_rate"].as_f64().unwrap() - 0.3612).abs() < 0.02);
    assert_eq!(shell.read("t.csv").lines().count(), 5);
}

#[test]
fn at_a_table_of_two_a_rating_is_plain_elo() {
    let found = Shell::new().json("tournament chaser --players 2 --games 20000 --seed 1");
    let rate = found["matrix"][0]["win_rate"].as_f64().unwrap();
    assert!(
        (found["ratings"][0]["rating"].as_f64().unwrap() - 400.0 * (rate / (1.0 - rate)).log10()).abs() < 0.1
    );
    assert!((rate + found["matrix"][1]["win_rate"].as_f64().unwrap() - 1.0).abs() < 1e-12);
}

/// A finished tournament of three at tables of two, with made-up wins for 0-1, 0-2 and 1-2.
fn with_wins(wins: [[u64; 2]; 3]) -> Tournament {
    let blank =
        Tournament::new(Setup::new(Rules::default(), 1), players(&["random", "fast", "chaser"]), 2, 1_000)
            .unwrap();
    let mut record: Value = serde_json::from_str(&blank.to_record().unwrap()).unwrap();
    record["work"]["coverage"]["played"] = json!([{ "start": 0, "end": 3_000 }]);
    for (table, wins) in wins.iter().enumerate() {
        record["work"]["tables"][table]["wins"] = json!(wins);
    }
    Record::parse(record.to_string(), "made up").unwrap().open().unwrap()
}

#[test]
fn a_real_cycle_is_reported_and_a_chance_one_is_not() {
    assert_says(
        &with_wins([[600, 400], [400, 600], [600, 400]]).text(),
        &["random beats fast beats chaser beats random"],
    );
    assert!(with_wins([[510, 490], [490, 510], [510, 490]]).standings().cycles.is_empty());
}

#[test]
fn winning_every_game_or_none_stays_finite() {
    let tournament = with_wins([[0, 1_000], [1_000, 0], [1_000, 0]]);
    assert!(!tournament.json().unwrap().contains("null"));
    assert_eq!(tournament.standings().ratings[0].strategy, "fast");
}

#[test]
fn a_bad_pool_is_refused() {
    let shell = Shell::new();
    shell.refuses("tournament fast fast", &["twice"]);
    shell.refuses("tournament random", &["2 to 64"]);
    shell.refuses("tournament --players 1", &["2 to 4 players"]);
}
