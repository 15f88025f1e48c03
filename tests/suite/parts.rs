//! Work that is unfinished, or a shard, says so, and has no figure without games behind it.

use ludolab::report::{Page, Printed};
use ludolab::study::{Comparison, Grading, Grid, Luck, Sweep, Tournament};
use ludolab::{Player, Rules, Run, Setup, Work};
use serde_json::Value;

use crate::support::{Shell, assert_says, players, sheet};

#[test]
fn every_output_of_a_shard_says_that_it_is_a_part() {
    for work in [
        "run fast random --games 480",
        "sweep fast random --vary pieces=2,3 --games 240",
        "tournament fast chaser --players 2 --games 160",
    ] {
        let shell = Shell::new();
        let line = format!("{work} --seed 1 --shard 0/2 --out a.csv");
        let outputs = [shell.ok(&line), shell.json(&line)["caveats"].to_string()];
        shell.ok("report a.json --svg .");
        let charts =
            shell.files().into_iter().filter(|name| name.ends_with(".svg") && !name.contains("captures"));
        charts.for_each(|chart| assert_says(&shell.read(&chart), &["only a part"]));
        for output in outputs.into_iter().chain(["a.csv", "a.html"].map(|file| shell.read(file))) {
            assert_says(&output, &["only a part: shard 0/2, with 240 of 480 games"]);
        }
        shell.ok(&line.replace("0/2", "1/2").replace("a.csv", "b.csv"));
        assert!(!shell.ok("merge a.json b.json --out whole.csv").contains("only a part"));
    }
}

#[test]
fn a_strategy_that_has_not_played_has_no_rating() {
    let shell = Shell::new();
    let line =
        "tournament random chaser fast textbook --players 2 --games 2400 --seed 1 --shard 0/6 --out t.csv";
    let found = shell.json(line);
    let names = |list: &str| {
        Vec::from_iter(found[list].as_array().unwrap().iter().map(|each| each["strategy"].clone()))
    };
    assert_eq!(names("ratings"), ["chaser", "random"]);
    assert_eq!(names("matrix"), ["chaser", "random"]);
    assert_eq!(found["unrated"], serde_json::json!(["fast", "textbook"]));
    let won = found["matrix"][0]["win_rate"].as_f64().unwrap();
    assert!(
        (found["ratings"][0]["rating"].as_f64().unwrap() - 400.0 * (won / (1.0 - won)).log10()).abs() < 0.5
    );
    let ratings: Vec<_> = sheet(&shell.read("t.csv")).iter().map(|row| row["rating"].is_empty()).collect();
    assert_eq!(ratings, [false, false, true, true]);
    shell.ok("report t.json");
    assert_says(&shell.read("t.html"), &["There is no rating for fast and textbook"]);

    let apart_from_random = shell.json(&line.replace("0/6", "5/6"));
    assert_eq!(apart_from_random["ratings"], serde_json::json!([]));
    assert_eq!(apart_from_random["matrix"][0]["games"], 2400);
}

/// The names of the fractions in some JSON.
fn fractions(json: &Value, name: &str, found: &mut Vec<String>) {
    match json {
        Value::Object(fields) => fields.iter().for_each(|(name, field)| fractions(field, name, found)),
        Value::Array(items) => items.iter().for_each(|item| fractions(item, name, found)),
        _ if json.is_f64() => found.push(name.to_owned()),
        _ => {}
    }
}

fn assert_has_no_figures(work: impl Printed + Work) {
    const GIVEN: [&str; 4] = ["fair_share", "margin", "minor_choice", "lottery_mean_reign"];
    let mut found = Vec::new();
    fractions(&serde_json::from_str(&work.json().unwrap()).unwrap(), "", &mut found);
    found.retain(|name| !GIVEN.contains(&name.as_str()));
    assert_eq!(found, [""; 0], "{}", work.text());
    let mut page = Page::default();
    page.add(&work.document());
    let shown = page.html().split_once("<body>").unwrap().1.to_owned();
    assert!(!shown.contains("<svg"), "{shown}");
    for output in [work.text(), shown, work.csv().unwrap()] {
        assert!(!output.contains('%') && !output.contains("NaN"), "{output}");
    }
}

#[test]
fn work_that_has_played_no_game_has_no_figures() {
    let setup = || Setup::new(Rules::default(), 1);
    let [fast, random, champion] = ["fast", "random", "champion"].map(|name| Player::load(name).unwrap());
    let mut grid = Grid::default();
    grid.vary = vec!["players=2,3".parse().unwrap()];
    assert_has_no_figures(Run::new(setup(), players(&["fast", "random"]), 100).unwrap());
    assert_has_no_figures(Sweep::new(setup(), players(&["fast", "random"]), &grid, 100).unwrap());
    assert_has_no_figures(Tournament::new(setup(), players(&["fast"]), 2, 100).unwrap());
    assert_has_no_figures(
        Comparison::new(setup(), [fast.clone(), champion.clone()], random.clone(), 2, 0.01, 100).unwrap(),
    );
    assert_has_no_figures(Grading::new(setup(), fast, champion.clone(), 2, 100).unwrap());
    assert_has_no_figures(Luck::new(setup(), champion, random, 2, 100).unwrap());
}
