//! Filling a table, beginning from a position, and results that say who sat where.

use ludolab::engine::{Seating, SetupError};
use ludolab::study::Outlook;
use ludolab::{Rules, Setup};
use serde_json::json;

use crate::support::{Shell, assert_near, assert_says, perfect, played, players, rules, runner, sheet};

#[test]
fn the_last_strategy_takes_every_seat_that_is_left() {
    let shell = Shell::new();
    let run = |table: &str| shell.json(&format!("run {table} --games 48 --seed 1"));
    assert_eq!(run("chaser random --players 4"), run("chaser random random random"));
    assert_eq!(run("fast --players 3"), run("fast fast fast"));
    assert_eq!(run("--players 2"), run("random chaser"));
    shell.refuses("run fast fast fast --players 2", &["cannot seat 3"]);
    for size in ["0", "1", "7", "18446744073709551615"] {
        shell.refuses(&format!("run fast --players {size}"), &["2 to 4 players"]);
    }
    shell.refuses("run fast --players 5", &["5 arms", "six-arms"]);
}

#[test]
fn games_from_the_start_as_a_position_are_those_of_fixed_seats() {
    let shell = Shell::new();
    let players =
        |flags: &str| shell.json(&format!("run chaser fast {flags} --games 200 --seed 1"))["players"].clone();
    assert_eq!(players("--position '-1,y,y,y/y,y,y,y turn=1'"), players("--seating fixed --first 1"));
}

#[test]
fn games_from_a_position_are_won_as_often_as_the_exact_table_says() {
    let rules = rules("madn pieces=1 tries=3");
    let table = perfect(&rules);
    for text in ["30/8 turn=1", "y/2 tries=2", "38/37"] {
        let position = rules.parse_position(text).unwrap();
        let exact = Outlook::new(&rules, position, &table, None, &runner()).unwrap().chances;
        let setup = Setup::new(rules.clone(), 1).starting_at(text).unwrap();
        let run = played(setup, players(&["random", "random"]), 40_000);
        assert_near(run.tally().players[0].wins(), 40_000, exact[0], text);
    }
}

#[test]
fn a_position_that_cannot_be_played_as_asked_is_refused() {
    let shell = Shell::new();
    let run = "run fast --position y,y,y,9/y,y,y,y";
    shell.refuses(&format!("{run} --seating mixed"), &["fixed seating"]);
    shell.refuses(&format!("{run} --first 1"), &["turn=SEAT"]);
    shell.refuses(&format!("{run} --players 3"), &["2 seats"]);
    shell.refuses(&format!("{run} --set pieces=2"), &["needs 2 pieces"]);
    shell.refuses("run fast --set pieces=1 --position 56/y", &["already won"]);
    shell.ok(&format!("{run} --seating fixed --first 0 --players 2 --games 2"));

    let mut setup = Setup::new(Rules::default(), 1).starting_at("y,y,y,50/y,y,y,y").unwrap();
    setup.rules = rules("trouble");
    assert_eq!(setup.suits(2), Err(SetupError::PositionRules));
    setup.seating = Seating::Mixed;
    assert_eq!(setup.suits(2), Err(SetupError::PositionSeating));
}

#[test]
fn a_position_is_kept_in_the_record_and_in_replays() {
    let shell = Shell::new();
    let table = "fast --position '1,2,3,4/y,y,y,31 turn=1' --seed 1";
    for shard in 0..2 {
        shell.ok(&format!("run {table} --games 50 --shard {shard}/2 --out {shard}.csv"));
    }
    assert_eq!(shell.json("merge 0.json 1.json"), shell.json(&format!("run {table} --games 50")));
    assert_says(&shell.read("0.json"), &["\"version\": 3"]);
    shell.ok(&format!("run {} --games 50 --shard 1/2 --out other.csv", table.replace("31", "32")));
    shell.refuses("merge 0.json other.json", &["position"]);
    let replay = shell.ok(&format!("replay {table} --json"));
    assert_says(replay.lines().next().unwrap(), &["\"seat\":1", "[1,2,3,4]"]);
}

#[test]
fn the_rows_of_different_runs_can_be_stacked_and_told_apart() {
    let shell = Shell::new();
    shell.ok("run chaser random --players 3 --games 6 --out a.csv");
    shell.ok("run fast random --seating fixed --first 1 --games 6 --out b.csv");
    assert_eq!(shell.read("a.csv").lines().next(), shell.read("b.csv").lines().next());
    let facts = |file: &str, row: usize| {
        let rows = sheet(&shell.read(file));
        ["opponents", "players", "seating", "seat", "first"].map(|column| rows[row][column].clone())
    };
    assert_eq!(facts("a.csv", 1), ["chaser; random", "3", "mixed", "", "random"]);
    assert_eq!(facts("b.csv", 1), ["fast", "2", "fixed", "1", "1"]);
}

#[test]
fn with_fixed_seating_every_output_names_the_seats() {
    let shell = Shell::new();
    let run = "run random random --seating fixed --places --games 60 --seed 1 --out a.csv";
    assert_eq!(shell.ok(run).matches("seat 1: random").count(), 3);
    assert_eq!(shell.json(run)["players"][1]["seat"], json!(1));
    shell.ok("report a.json --svg charts");
    assert_says(&shell.read("charts/a-win-rates.svg"), &["seat 0: random", "seat 1: random"]);
    assert_says(
        &shell.ok("sweep fast random --vary pieces=2 --seating fixed --games 6"),
        &["random (seat 1)"],
    );
    for study in [
        "compare fast chaser --games 240",
        "tournament fast --games 24",
        "tune --players 2 --games 70k",
        "grade fast --games 24",
        "luck --players 2 --games 24",
        "weaken fast --target 50% --players 2 --games 240",
    ] {
        let text = shell.ok(&format!("{study} --rules trouble --set pieces=1 --seating fixed --seed 1"));
        assert_says(&text, &["The seating is fixed", "in seat 0"]);
    }
}
