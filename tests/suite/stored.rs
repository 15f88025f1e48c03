//! What users have stored must open in every later release, and a seed must give the same games.
//!
//! The files in `tests/samples` are never made again. A new version of a format adds a sample.

use std::fmt::Write;

use ludolab::{Player, Rules, Setup};
use serde_json::Value;

use crate::support::{Shell, contest, lane_engines, outcomes, players, rules, sample};

const RELEASED_PRESETS: [&str; 6] = ["classic", "home-straight", "madn", "trouble", "indian", "danish"];

/// What the release called `champion`, and said of it.
fn as_released(text: &str) -> String {
    let description = Player::load("champion-1").unwrap().description().to_owned();
    text.replace("champion-1", "champion")
        .replace(&description, "The strongest: a network that taught itself by self-play.")
}

/// A result without what only a new one can have: the notes, which name players as they were typed, and a tuning's start.
fn as_both_know(mut result: Value) -> String {
    result.as_object_mut().unwrap().retain(|field, _| field != "notes" && field != "change");
    as_released(&result.to_string())
}

/// Each line has a game's result, a checksum of every throw and move, and its last position.
fn golden_games(rule_sets: &[&str], tables: [&[&str]; 3]) -> String {
    let mut text = String::new();
    for (preset, table) in rule_sets.iter().flat_map(|&preset| tables.map(|table| (preset, table))) {
        let contest = contest(&Setup::new(rules(preset), 2026), &players(table));
        for game in [0, 1, 999_999_999_999] {
            let mut checksum = crc32fast::Hasher::new();
            let mut last = String::new();
            let outcome = contest.follow(game, |step| {
                last = contest.setup().rules.notation(step.after);
                checksum.update(format!("{} {last}\n", step.die).as_bytes());
            });
            let outcome = outcome.unwrap();
            let table = table.join(",");
            let checksum = checksum.finalize();
            let winner = outcome.winner().unwrap();
            let throws = outcome.throws;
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
    let tables = [&["random"; 4][..], &["textbook", "tuned", "chaser"], &["champion-1", "avoid-danger-zone"]];
    let found = golden_games(&RELEASED_PRESETS, tables).replace("champion-1", "champion");
    let golden = std::fs::read_to_string(sample("golden_games.txt")).unwrap();
    assert!(found.lines().eq(golden.lines()), "the games are now:\n{found}");
}

#[test]
fn the_second_edition_of_champion_keeps_its_games() {
    let later = ["points", "indian track=48 pair=block win_with=2", "madn pieces=3 enter_on=[1,6] tries=3"];
    let table = ["champion-2", "fast", "champion-2", "random"];
    let found = golden_games(&[&RELEASED_PRESETS[..], &later].concat(), [&table[..2], &table[..3], &table]);
    let golden = std::fs::read_to_string(sample("golden_games-champion-2.txt")).unwrap();
    assert!(found.lines().eq(golden.lines()), "the games are now:\n{found}");
}

#[test]
fn the_third_edition_of_champion_keeps_its_games() {
    let games =
        ["classic", "six-arms", "two-dice", "banked", "parchis", "parcheesi", "sorry", "pachisi teams=false"];
    let table = ["champion-3", "fast", "champion-3", "random"];
    let found = golden_games(&games, [&table[..2], &table[..3], &table]);
    let golden = std::fs::read_to_string(sample("golden_games-champion-3.txt")).unwrap();
    assert!(found.lines().eq(golden.lines()), "the games are now:\n{found}");
}

#[test]
fn a_file_keeps_the_champion_that_it_was_made_with() {
    let shell = Shell::new();
    let throws = |strategy: &str| {
        let under = |rules| shell.json(&format!("run {strategy} fast --rules {rules} --games 100 --seed 1"));
        ["classic", "sorry"].map(|rules| under(rules)["mean_throws"].clone())
    };
    let released = shell.write("released.toml", "version = 1\nbase = \"champion\"");
    let second = shell.write("second.toml", "version = 2\nbase = \"champion\"");
    let typed = shell.write("typed.toml", "base = \"champion\"");
    for (file, edition) in [(released, "champion-1"), (second, "champion-2"), (typed, "champion-3")] {
        assert_eq!(throws(&file), throws(edition), "{file}");
    }
    assert_ne!(throws("champion-1"), throws("champion-2"));
    assert_ne!(throws("champion-2"), throws("champion-3"));
    assert!(shell.ok("strategies champion").contains("base = \"champion-3\""));
}

#[test]
fn a_network_and_a_checkpoint_of_a_later_edition_mean_what_they_did() {
    for edition in [2, 3] {
        let shell = Shell::new();
        let checkpoint = sample(&format!("training-{edition}.net.partial"));
        std::fs::copy(checkpoint, shell.path("resumed.net.partial")).unwrap();
        shell.ok("resume resumed.net.partial");
        let [resumed, finished] = [shell.path("resumed.net"), sample(&format!("edition-{edition}.net"))];
        assert!(contents(&resumed) == contents(&finished), "{edition}");
    }
}

#[test]
fn each_record_opens_and_ends_as_its_command_does() {
    for (kind, command) in [
        ("run", "run fast chaser random --rules madn --places --games 600"),
        ("compare", "compare fast random --players 2"),
        ("tournament", "tournament fast chaser --players 3 --games 60"),
        ("tune", "tune --rules trouble --players 2 --games 70k"),
        ("grade", "grade fast --judge champion-1 --games 40"),
    ] {
        let shell = Shell::new();
        std::fs::copy(sample(&format!("{kind}.json")), shell.path("old.json")).unwrap();
        let out = if kind == "tune" { "new.toml" } else { "new.csv" };
        let fresh = shell.json(&format!("{command} --seed 1 --out {out}"));
        assert_eq!(as_both_know(shell.json("resume old.json")), as_both_know(fresh), "{kind}");
        let [old, new] = ["old.json", "new.json"].map(|record| {
            let mut work = serde_json::from_str::<Value>(&shell.read(record)).unwrap()["work"].take();
            work.as_object_mut().unwrap().shift_remove("challenges");
            as_released(&work.to_string())
        });
        assert_eq!(old, new, "{kind}");
    }
    let shell = Shell::new();
    std::fs::copy(sample("solve.json"), shell.path("old.json")).unwrap();
    shell.ok("report old.json");
    assert!(shell.read("old.html").contains("the first thrower wins 51.8284%"));
}

/// A new study meets more fields, and has the same figures for those that the old one met.
#[test]
fn a_record_of_luck_keeps_its_two_fields() {
    let shell = Shell::new();
    std::fs::copy(sample("luck.json"), shell.path("old.json")).unwrap();
    let mut old = shell.json("resume old.json");
    let mut fresh = shell.json("luck --rules trouble --players 3 --games 60 --seed 1 --strongest champion-1");
    let [old_fields, fresh_fields] =
        [&mut old, &mut fresh].map(|found| found["by_field"].take().as_array().unwrap().clone());
    assert_eq!(as_both_know(old), as_both_know(fresh));
    assert_eq!([old_fields.len(), fresh_fields.len()], [2, 4]);
    assert!(old_fields.iter().all(|field| fresh_fields.contains(field)));
}

#[test]
fn rules_and_strategy_files_mean_what_they_did() {
    let path = |name| sample(name).to_str().unwrap().to_owned();
    let stored = Rules::load(&path("rules.toml"), &[""; 0]).unwrap();
    assert_eq!(stored, rules("danish pieces=3 enter_on=[1,6]"));
    for (file, throws) in [("weights.toml", 441), ("expectimax.toml", 330), ("rollouts.toml", 380)] {
        let table = [Player::load(&path(file)).unwrap(), Player::load("random").unwrap()];
        let contest = contest(&Setup::new(stored.clone(), 1), &table);
        let played: u32 = (0..4).map(|game| contest.follow(game, |_| ()).unwrap().throws).sum();
        assert_eq!(played, throws, "{file}");
    }
}

#[test]
fn tables_and_networks_judge_as_they_did_and_checkpoints_finish_as_they_would_have() {
    let shell = Shell::new();
    let flags = "--rules trouble --set pieces=1";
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

/// Each line of the sample has a rule set as it was typed, and the label that the release gave it.
#[test]
fn released_rules_keep_their_labels() {
    let labels = std::fs::read_to_string(sample("labels.txt")).unwrap();
    assert_eq!(labels.lines().count(), 120);
    for (typed, label) in labels.lines().map(|line| line.split_once(" is ").unwrap()) {
        assert_eq!(rules(typed).to_string(), label);
    }
}

#[test]
fn an_old_record_is_written_in_the_newest_version_and_loses_nothing() {
    for kind in ["run", "compare", "tournament", "tune", "grade", "luck", "solve"] {
        let path = sample(&format!("{kind}.json"));
        let old: Value = serde_json::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let written = ludolab::work::open(&path).unwrap().to_record().unwrap();
        let new: Value = serde_json::from_str(&written).unwrap();
        assert_eq!([&old["version"], &new["version"]], [1, 3]);
        assert_eq!(new["seed_text"].as_str(), Some("1").filter(|_| kind != "solve"));
        for (field, value) in old["work"].as_object().unwrap() {
            assert_eq!(new["work"][field], *value, "{field} of {kind}");
        }
    }
}

#[test]
fn an_old_table_or_network_is_written_in_the_newest_version_and_loses_nothing() {
    let shell = Shell::new();
    for (file, title) in [("one.table", "ludolab-table 2\n"), ("one.net", "ludolab-network 3\n")] {
        Player::load(sample(file).to_str().unwrap()).unwrap().save(&shell.path(file)).unwrap();
        assert!(std::fs::read(shell.path(file)).unwrap().starts_with(title.as_bytes()), "{file}");
        assert!(contents(&shell.path(file)) == contents(&sample(file)), "{file}");
    }
}

/// A binary file without its first line, which ends with the version, and without the checksum at its end.
fn contents(path: &std::path::Path) -> Vec<u8> {
    let file = std::fs::read(path).unwrap();
    file[file.iter().position(|&byte| byte == b'\n').unwrap()..file.len() - 4].to_vec()
}

#[cfg(unix)]
#[test]
fn a_bot_of_protocol_1_is_told_what_the_release_told_it() {
    let shell = Shell::new();
    let bot = include_str!("../../examples/bots/bot.py");
    let asking_for_nothing = bot.replace(", \"features\": list(WEIGHTS)", "");
    shell.write("bot.py", asking_for_nothing.replace("WEIGHTS[name]", "WEIGHTS.get(name, 0)"));
    shell.write("bot.sh", "tee heard.jsonl | python3 bot.py");
    shell.ok("run 'cmd:sh bot.sh' random --rules trouble --games 1 --seed 1 --threads 1");
    assert_eq!(shell.read("heard.jsonl"), std::fs::read_to_string(sample("protocol.jsonl")).unwrap());
}

#[test]
fn the_files_of_champion_s_first_edition_never_change() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("strategies/networks/edition-1");
    // A network file ends with the checksum of the rest.
    let checksums = RELEASED_PRESETS.map(|preset| {
        let bytes = std::fs::read(folder.join(format!("{preset}.net"))).unwrap();
        u32::from_le_bytes(*bytes.last_chunk().unwrap())
    });
    assert_eq!(checksums, [0x694bc96d, 0x653685b, 0xe2e8e9ac, 0x7ad89a72, 0x369bf4cb, 0x444dc1b2]);
}

#[test]
fn rules_files_networks_and_tables_of_version_2_mean_what_they_did() {
    let path = |name| sample(name).to_str().unwrap().to_owned();
    for (file, rule_set) in
        [("rules-2.toml", "points teams=true"), ("rules-pachisi-2.toml", "pachisi mouth_up=0.524")]
    {
        assert_eq!(Rules::load(&path(file), &[""; 0]).unwrap(), rules(rule_set));
    }
    let chance = |judge| {
        let line =
            format!("advise 3/9 4 --judge '{}' --rules trouble --set pieces=1 --set win_with=1", path(judge));
        Shell::new().json(&line)["moves"][0]["chance"].clone()
    };
    assert_eq!([chance("one-2.table"), chance("one-2.net")], [0.41750629246234894, 0.48508916985546957]);
}

#[test]
fn rules_files_of_version_3_mean_what_they_did() {
    for (file, rule_set) in [
        ("rules-3.toml", "two-dice arms=5 track=65 adjacent=true jumps=[[4,14],[20,9]]"),
        ("rules-parchis-3.toml", "parchis six_counts=12 barriers=safe"),
    ] {
        assert_eq!(Rules::load(sample(file).to_str().unwrap(), &[""; 0]).unwrap(), rules(rule_set));
    }
}

#[test]
fn a_solver_s_checkpoint_with_formulas_finishes_as_it_would_have() {
    let shell = Shell::new();
    std::fs::copy(sample("solving-2.csv.partial"), shell.path("s.csv.partial")).unwrap();
    assert_eq!(
        shell.json("resume s.csv.partial"),
        shell.json("solve mixed best --rules trouble --set pieces=1")
    );
}

#[test]
fn later_samples_open_and_end_as_their_commands_do() {
    for (files, command) in [
        (&["compare-2.json"][..], "compare aggressive chaser --margin 7 --no-worse"),
        (&["run-position-2.json"], "run fast --position '3,y,y,20/y,y,y,9 turn=1' --games 60"),
        (
            &["sweep.json"],
            "sweep mixed random --vary rules=madn,danish --vary players=2,3 --vary gain=0.5 --games 30",
        ),
        (&["run-partners-2.json"], "run fast chaser --rules partners --games 60"),
        (&["run-pachisi-2.json"], "run fast chaser --rules pachisi --set mouth_up=0.524 --games 60"),
        (
            &["run-sorry-2.json"],
            "run fast --rules sorry --position 'y,y,3,62/y,y,y,9 deck=12344444444' --games 60",
        ),
        (&["tune-3.json"], "tune --rules trouble --players 2 --games 70k"),
        (
            &["weakening-3.toml.partial"],
            "weaken chaser --target 52% --rules trouble --players 2 --games 9600",
        ),
        (
            &["sat.json", "sat.json.sitting", "one.table"],
            "run one.table fast --rules trouble --set pieces=1 --games 200k",
        ),
    ] {
        let shell = Shell::new();
        for file in files {
            std::fs::copy(sample(file), shell.path(file)).unwrap();
        }
        let resumed = Shell::new().json(&format!("resume {}", shell.path(files[0]).display()));
        assert_eq!(resumed, shell.json(&format!("{command} --seed 1")), "{command}");
    }
}
