//! What `ludo run` prints and writes.

use ludolab::Run;
use ludolab::record::Record;

use crate::support::{DEFAULT_TABLE, Shell, assert_says, played};

#[test]
fn with_no_arguments_it_plays_a_million_games_between_the_four() {
    let shell = Shell::new();
    let (out, notes) = shell.exits(0, "run");
    assert_says(
        &out,
        &["1,000,000 games of classic, seed ", "1  avoid-danger-zone", "4  six-enters-first", "95% interval"],
    );
    assert_says(&notes, &["lanes", "results/runs/run-"]);
    assert!(!(out + &notes).contains(['\x1b', '\r']), "no bar or colour away from a terminal");
    assert_eq!(std::fs::read_dir(shell.path("results/runs")).unwrap().count(), 2);
}

#[test]
fn the_json_and_the_csv_agree_and_keep_the_order_given() {
    let shell = Shell::new();
    let json = shell.json("run --games 1e3 --seed 7 --rules madn --set pieces=3 --out r.csv");
    let mut csv = csv::Reader::from_path(shell.path("r.csv")).unwrap();
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 4);
    for ((row, player), name) in rows.iter().zip(json["players"].as_array().unwrap()).zip(DEFAULT_TABLE) {
        assert_eq!(
            [&row["strategy"], &row["games"], &row["unfinished"], &row["rules"], &row["seed"]],
            [name, "1000", "0", "madn pieces=3", "7"]
        );
        assert_eq!(player["strategy"], name);
        for column in ["wins", "win_rate", "ci_low", "ci_high"] {
            assert_eq!(row[column].parse::<f64>().ok(), player[column].as_f64());
        }
    }
    assert!(
        ["first_thrower_win_rate", "mean_throws", "mean_captures"]
            .iter()
            .all(|key| json[key].as_f64() > Some(0.0))
    );
}

#[test]
fn the_record_alone_repeats_the_run() {
    let shell = Shell::new();
    shell.write("mine.toml", "[weights]\nrisk_after = -0.125\n");
    shell.write("house.toml", "base = \"danish\"\ntrack = 60\n");
    shell.ok(
        "run mine.toml random --rules house.toml --games 999 --places --first 1 --seating fixed --out r.csv",
    );
    for input in ["mine.toml", "house.toml"] {
        std::fs::remove_file(shell.path(input)).unwrap();
    }
    let run: Run = Record::read(&shell.path("r.json")).unwrap().open().unwrap();
    assert_eq!(played(run.setup().clone(), run.players().to_vec(), 999), run);
    assert_eq!(run.tally().players[1].games_by_order, [999, 0, 0, 0, 0, 0]);
    assert_says(&shell.read("r.json"), &["\"version\": 3", "\"dice_version\": 2", "\"jump_in_home\": true"]);
}

#[test]
fn per_game_rows_are_in_game_order_and_add_up_to_the_summary() {
    let shell = Shell::new();
    let json = shell
        .json("run chaser random fast --games 60001 --seed 1 --threads 3 --per-game games.csv --out r.csv");
    let mut csv = csv::Reader::from_path(shell.path("games.csv")).unwrap();
    assert_eq!(csv.headers().unwrap().len(), 5 + 3 * 4);
    let rows: Vec<csv::StringRecord> = csv.records().map(Result::unwrap).collect();
    assert!(rows.iter().map(|row| row[0].parse::<u64>().unwrap()).eq(0..60_001));
    assert_eq!(
        json["players"][2]["wins"],
        rows.iter().filter(|row| &row[1] == "fast" && &row[14] == "1").count()
    );
    let throws: f64 = rows.iter().map(|row| row[4].parse::<f64>().unwrap()).sum();
    assert_eq!(json["mean_throws"], throws / 60_001.0);
}

#[test]
fn a_result_is_never_overwritten_unless_it_was_named() {
    let shell = Shell::new();
    for _ in 0..2 {
        shell.ok("run --games 10 --seed 1");
        shell.ok("run --games 10 --out named.csv");
    }
    assert_eq!(std::fs::read_dir(shell.path("results/runs")).unwrap().count(), 4);
    shell.write("package.json", "{}");
    shell.refuses("run --out package.csv", &["would also replace package.json"]);
    assert_eq!(shell.read("package.json"), "{}");
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text() {
    let shell = Shell::new();
    shell.write("=1+1.toml", "[weights]\nprogress = 1\n");
    shell.ok("run =1+1.toml random --games 10 --seed 1 --out r.csv --per-game g.csv");
    assert_says(&shell.read("r.csv"), &["\n'=1+1,"]);
    assert_says(&shell.read("g.csv"), &[",'=1+1,"]);
}

#[test]
fn strategies_and_rules_are_listed_and_explained() {
    let shell = Shell::new();
    assert_says(&shell.ok("strategies"), &["capture-then-lead", "breaks_pair"]);
    assert_eq!(shell.json("rules")["presets"].as_array().unwrap().len(), 15);
    assert_says(
        &shell.ok("rules danish"),
        &["star (4, 11, 17, 24, 30, 37, 43 and 50)", "3 tries", "bounces back"],
    );
    assert_says(&shell.ok("rules --set enter_on=[1,6]"), &["a throw of 1 or 6"]);
    assert_says(&shell.ok("completions bash"), &["--per-game"]);
}
