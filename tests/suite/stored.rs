//! What users have stored must open in every later release, and a seed must give the same games.
//!
//! The files in `tests/samples` are never made again. A new version of a format adds a sample.

use std::fmt::Write;

use ludolab::game::PRESETS;
use ludolab::{Player, Rules, Setup};

use crate::support::{Shell, contest, lane_engines, outcomes, players, rules, sample};

/// Each line has a game's result, a checksum of every throw and move, and its last position.
fn golden_games() -> String {
    let tables = [&["random"; 4][..], &["textbook", "tuned", "chaser"], &["champion", "avoid-danger-zone"]];
    let mut text = String::new();
    for (preset, table) in PRESETS.iter().flat_map(|preset| tables.map(|table| (preset.name, table))) {
        let contest = contest(&Setup::new(rules(preset), 2026), &players(table));
        for game in [0, 1, 999_999_999_999] {
            let (mut checksum, mut last) = (crc32fast::Hasher::new(), String::new());
            let outcome = contest.replay(game, |step| {
                last = contest.setup().rules.notation(step.after);
                checksum.update(format!("{} {last}\n", step.die).as_bytes());
            });
            let (outcome, table, checksum) = (outcome.unwrap(), table.join(","), checksum.finalize());
            let (winner, throws) = (outcome.winner().unwrap(), outcome.throws);
            writeln!(
                text,
                "{preset} {table} game={game} winner={winner} throws={throws} {checksum:08x} {last}"
            )
            .unwrap();
            for engine in lane_engines().filter(|&engine| contest.engine(engine).is_ok()) {
                assert_eq!(outcomes(&contest, engine, game..game + 1), [outcome]);
            }
        }
    }
    text
}

#[test]
fn a_seed_gives_the_golden_games() {
    let (found, golden) = (golden_games(), std::fs::read_to_string(sample("golden_games.txt")).unwrap());
    assert!(found.lines().eq(golden.lines()), "the games are now:\n{found}");
}

#[test]
fn each_record_opens_and_ends_as_its_command_does() {
    for (kind, command) in [
        ("run", "run fast chaser random --rules madn --places --games 600"),
        ("compare", "compare fast random --players 2"),
        ("tournament", "tournament fast chaser --players 3 --games 60"),
        ("tune", "tune --rules trouble --players 2 --games 70k"),
        ("grade", "grade fast --judge champion --games 40"),
        ("luck", "luck --rules trouble --players 3 --games 60"),
    ] {
        let shell = Shell::new();
        std::fs::copy(sample(&format!("{kind}.json")), shell.path("old.json")).unwrap();
        assert_eq!(shell.json("resume old.json"), shell.json(&format!("{command} --seed 1")), "{kind}");
    }
    let shell = Shell::new();
    std::fs::copy(sample("solve.json"), shell.path("old.json")).unwrap();
    shell.ok("report old.json");
    assert!(shell.read("old.html").contains("the first thrower wins 51.8284%"));
}

#[test]
fn rules_and_strategy_files_mean_what_they_did() {
    let path = |name| sample(name).to_str().unwrap().to_owned();
    let stored = Rules::load(&path("rules.toml"), &[""; 0]).unwrap();
    assert_eq!(stored, rules("danish pieces=3 enter_on=[1,6]"));
    for (file, throws) in [("weights.toml", 441), ("expectimax.toml", 330), ("rollouts.toml", 380)] {
        let table = [Player::load(&path(file)).unwrap(), Player::load("random").unwrap()];
        let contest = contest(&Setup::new(stored.clone(), 1), &table);
        let played: u32 = (0..4).map(|game| contest.replay(game, |_| ()).unwrap().throws).sum();
        assert_eq!(played, throws, "{file}");
    }
}

#[test]
fn tables_and_networks_judge_as_they_did_and_checkpoints_finish_as_they_would_have() {
    let (shell, flags) = (Shell::new(), "--rules trouble --set pieces=1");
    for file in ["one.table", "one.net", "solving.table.partial", "training.net.partial"] {
        std::fs::copy(sample(file), shell.path(file)).unwrap();
    }
    shell.ok("resume solving.table.partial");
    shell.ok("resume training.net.partial");
    let chance =
        |judge| shell.json(&format!("advise 3/9 4 --judge {judge} {flags}"))["moves"][0]["chance"].clone();
    assert_eq!([chance("one.table"), chance("solving.table")], [0.41750629246234894; 2]);
    assert_eq!([chance("one.net"), chance("training.net")], [0.4703926569468329, 0.42998758097651446]);
}
