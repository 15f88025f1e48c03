//! The moves of many games as a CSV.

use ludolab::engine::Playthrough;
use serde_json::Value;

use crate::support::{Shell, assert_says, rules, sheet};

#[test]
fn there_is_a_row_for_each_legal_move_of_each_choice_in_the_replay() {
    let shell = Shell::new();
    let table = "chaser random --players 3 --rules danish --games 3 --seed 1";
    shell.ok(&format!("replay {table} --out moves.CSV"));
    shell.ok(&format!("run {table} --per-game games.csv"));
    let games = sheet(&shell.read("games.csv"));
    let rules = rules("danish");
    let all = sheet(&shell.read("moves.CSV"));
    let mut throws = all.chunk_by(|a, b| a["game"] == b["game"] && a["throw"] == b["throw"]);
    for line in shell.ok(&format!("replay {table} --json")).lines() {
        let step: Value = serde_json::from_str(line).unwrap();
        let legal = step["legal"].as_array().unwrap();
        if legal.len() < 2 {
            continue;
        }
        let rows = throws.next().unwrap();
        assert_eq!(rows.len(), legal.len());
        let chosen: Vec<_> = rows.iter().filter(|row| row["chosen"] == "1").collect();
        assert_eq!(chosen.len(), 1);
        for column in ["game", "throw", "seat", "player", "die", "from", "to", "captures"] {
            assert_eq!(chosen[0][column], step[column].to_string(), "{column}");
        }
        for row in rows {
            let winner = &games[row["game"].parse::<usize>().unwrap()]["winner_index"];
            assert_eq!(row["won"] == "1", row["player"] == *winner);
            let position = rules.parse_position(&row["position"]).unwrap();
            let thrown = Playthrough::at(&rules, position, row["die"].parse().unwrap(), 0).unwrap();
            let decision = thrown.decision(&rules).unwrap();
            let legal = decision.moves().iter().find(|legal| legal.from.to_string() == row["from"]).unwrap();
            for &feature in rules.features() {
                assert_eq!(row[feature.name()], decision.feature(feature, *legal).to_string());
            }
        }
    }
    assert!(throws.next().is_none() && all.len() > 300);
}

#[test]
fn the_file_is_the_same_on_any_number_of_threads_and_names_stay_text() {
    let shell = Shell::new();
    shell.write("mine.toml", "name = '=1+1,\"'\n[weights]\nprogress = 1");
    for threads in [1, 3] {
        shell.ok(&format!(
            "replay mine.toml random --games 60 --seed 1 --threads {threads} --out {threads}.csv"
        ));
    }
    assert!(shell.read("1.csv") == shell.read("3.csv"));
    assert!(sheet(&shell.read("1.csv")).iter().any(|row| row["strategy"] == "'=1+1,\""));
}

#[test]
fn every_row_says_what_was_played() {
    let shell = Shell::new();
    let table = "fast random --players 3 --rules madn --set enter_on=[1,6] --games 4 --seed 1";
    shell.ok(&format!("replay {table} --out moves.csv"));
    let replay = shell.ok(&format!("replay {table} --json"));
    let lines = replay.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let firsts: Vec<_> = lines.filter(|step| step["throw"] == 1).collect();
    let text = shell.read("moves.csv");
    assert!(text.lines().next().unwrap().ends_with(",rules,players,start"));
    for row in sheet(&text) {
        assert_eq!([&row["rules"], &row["players"]], ["madn enter_on=[1,6]", "3"]);
        assert_eq!(firsts[row["game"].parse::<usize>().unwrap()]["position"], row["start"]);
    }
}

#[test]
fn unfinished_games_are_marked_and_warned_of() {
    let shell = Shell::new();
    let (_, notes) =
        shell.exits(0, "replay random random --games 5 --max-throws 90 --seed 1 --out moves.csv");
    assert_says(&notes, &["Warning: 5 of 5 games"]);
    let rows = sheet(&shell.read("moves.csv"));
    assert!(!rows.is_empty() && rows.iter().all(|row| row["won"] == "0" && row["unfinished"] == "1"));
}
