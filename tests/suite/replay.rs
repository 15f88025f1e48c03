//! `ludo replay` shows the very games that a run played.

use std::io::Read;
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Shell, assert_says};

fn lines(shell: &Shell, command: &str) -> Vec<Value> {
    shell.ok(command).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_shortest_and_longest_games_of_a_run_replay_to_the_throw() {
    let shell = Shell::new();
    let arguments = "chaser fast random --rules danish --seed 11";
    let run = shell.json(&format!("run {arguments} --games 20k"));
    for notable in [&run["throws"]["shortest"], &run["throws"]["longest"]] {
        let throws = lines(&shell, &format!("replay {arguments} --game {} --json", notable["game"]));
        assert_eq!(notable["throws"], throws.len());
        let last = throws.last().unwrap();
        assert_eq!(
            last["pieces"][last["seat"].as_u64().unwrap() as usize],
            serde_json::json!([56, 56, 56, 56])
        );
    }
}

#[test]
fn a_distant_game_needs_none_before_it() {
    assert_says(
        &Shell::new().ok("replay --seed 1 --game 999,999,999,999"),
        &["Game 999999999999 of classic", "wins after"],
    );
}

#[test]
fn a_lost_six_has_no_legal_moves() {
    let throws = lines(&Shell::new(), "replay random random --seed 1 --games 20 --json");
    let is_lost =
        |three: &&[Value]| three.iter().all(|throw| throw["die"] == 6 && throw["seat"] == three[0]["seat"]);
    let lost = &throws.windows(3).find(is_lost).unwrap()[2];
    assert!(lost["legal"] == serde_json::json!([]) && lost["from"].is_null() && lost["to"].is_null());
    assert_eq!(throws.last().unwrap()["game"], 19);
}

#[test]
fn the_board_is_a_cross() {
    let expected = "             .  .  .
    _  _     .     .
    _  A     .     .
             .     .
 >  .  A2 .  .     .  .  .  .  .
 .  o  o  o  A     o  o  B  o  .
 .  .  .  .  .     .  .  .  .  B
             .     .
             .     .     _  _
             .     .     B  _
             .  B  .
";
    let drawn = Shell::new().ok("rules madn --set own_square=stack --position 2,2,43,y/0,y,9,41");
    assert_eq!(drawn, expected);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let shell = Shell::new();
    let mut command = shell.command("replay --seed 1 --games 1M --board");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_replay_needs_a_seed() {
    Shell::new().refuses("replay random random", &["add --seed"]);
}
