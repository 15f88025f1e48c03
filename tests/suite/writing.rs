//! The one rule for writing, held over every command that writes.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use ludolab::work::{Task, TaskOptions};
use ludolab::{Rules, Run, Setup};

use crate::support::{Shell, assert_says, commands, players, sample};

/// A command up to the flag that names an output, and that output's extension. Each file in it is an input.
const WRITERS: [(&str, &str); 19] = [
    ("run mine.toml one.table --rules game.toml --games 24 --out", "csv"),
    ("run mine.toml random --rules game.toml --games 24 --per-game", "csv"),
    ("sweep mine.toml one.table --vary players=2 --rules game.toml --games 24 --out", "csv"),
    ("compare mine.toml fast --against one.net --players 2 --rules game.toml --games 240 --out", "csv"),
    ("tournament mine.toml fast --players 2 --rules game.toml --games 24 --out", "csv"),
    ("luck --against mine.toml --strongest one.net --players 2 --rules game.toml --games 24 --out", "csv"),
    ("grade mine.toml --judge one.table --rules game.toml --games 24 --out", "csv"),
    ("tune --against mine.toml --players 2 --rules game.toml --games 70k --out", "toml"),
    ("train --players 2 --rules game.toml --games 100 --out", "net"),
    ("weaken fast --against mine.toml --target 50% --players 2 --rules game.toml --games 240 --out", "toml"),
    ("solve --rules game.toml --out", "table"),
    ("solve best mine.toml --rules game.toml --out", "csv"),
    ("replay mine.toml random --rules game.toml --seed 1 --game 0 --out", "html"),
    ("replay mine.toml random --rules game.toml --seed 1 --games 2 --out", "csv"),
    ("play mine.toml --judge one.net --rules game.toml --seed 1 --out", "csv"),
    ("review log.txt --judge one.net --rules game.toml --out", "html"),
    ("report run.json --out", "html"),
    ("merge run.json --out", "csv"),
    ("resume tune.json --out", "toml"),
];

fn shell_with_inputs() -> Shell {
    let shell = Shell::new();
    for file in ["one.table", "one.net", "run.json", "tune.json"] {
        fs::copy(sample(file), shell.path(file)).unwrap();
    }
    shell.write("mine.toml", "[weights]\nprogress = 1\n");
    shell.write("log.txt", "seat,die,from\n0,6,y\n");
    shell.write("game.toml", "base = \"trouble\"\npieces = 1\n");
    shell
}

/// The files at the top of the folder, with what they hold.
fn snapshot(shell: &Shell) -> BTreeMap<String, Vec<u8>> {
    shell
        .files()
        .into_iter()
        .filter_map(|name| Some((name.clone(), fs::read(shell.path(&name)).ok()?)))
        .collect()
}

#[track_caller]
fn assert_refused_without_a_trace(shell: &Shell, line: &str, phrases: &[&str]) {
    let before = snapshot(shell);
    shell.refuses(line, phrases);
    assert!(snapshot(shell) == before, "{line}");
}

#[test]
fn every_flag_that_names_an_output_is_tested_here() {
    for command in commands() {
        let help = Shell::new().ok(&format!("{command} --help"));
        let flags = help.lines().filter_map(|line| line.split_whitespace().next());
        for flag in flags.filter(|flag| ["--out", "--per-game"].contains(flag)) {
            let is_tested = |(line, _): &(&str, _)| line.starts_with(&command) && line.ends_with(flag);
            assert!(WRITERS.iter().any(is_tested), "add `{command} {flag}` to WRITERS");
        }
    }
}

#[test]
fn no_input_is_replaced_by_its_name_or_through_a_link() {
    for (line, extension) in WRITERS.iter().filter(|(line, _)| !line.starts_with("resume")) {
        let shell = shell_with_inputs();
        for input in line.split(' ').filter(|word| shell.path(word).is_file()) {
            let soft = format!("soft-{input}.{extension}");
            let hard = format!("hard-{input}.{extension}");
            symlink(input, shell.path(&soft)).unwrap();
            fs::hard_link(shell.path(input), shell.path(&hard)).unwrap();
            assert_refused_without_a_trace(&shell, &format!("{line} ./{input}"), &[]);
            assert_refused_without_a_trace(&shell, &format!("{line} {soft}"), &["is an input"]);
            // A hard link is only another name, which the new file may take.
            let before = fs::read(shell.path(input)).unwrap();
            shell.command(&format!("{line} {hard}")).output().unwrap();
            assert!(fs::read(shell.path(input)).unwrap() == before, "{line}");
        }
    }
}

#[test]
fn no_file_is_replaced_that_was_not_named() {
    for (line, extension) in WRITERS {
        let beside = ["csv", "json", "toml", "html", &format!("{extension}.partial")].map(str::to_owned);
        for other in beside.iter().filter(|&other| other != extension) {
            let shell = shell_with_inputs();
            shell.write(&format!("x.{other}"), "someone's own\n");
            let output = shell.command(&format!("{line} x.{extension}")).output().unwrap();
            assert!(matches!(output.status.code(), Some(0 | 2)), "{line}: {output:?}");
            assert_eq!(shell.read(&format!("x.{other}")), "someone's own\n", "{line}");
        }
    }
}

#[test]
fn no_unfinished_work_is_replaced() {
    for (line, extension) in WRITERS {
        let shell = shell_with_inputs();
        fs::copy(sample("training.net.partial"), shell.path(&format!("x.{extension}.partial"))).unwrap();
        assert_refused_without_a_trace(&shell, &format!("{line} x.{extension}"), &["unfinished"]);
        if extension == "csv" {
            fs::copy(sample("tournament.json"), shell.path("y.json")).unwrap();
            assert_refused_without_a_trace(&shell, &format!("{line} y.csv"), &["unfinished"]);
        }
    }
}

#[test]
fn no_other_process_s_output_is_replaced() {
    for (line, extension) in WRITERS {
        let shell = shell_with_inputs();
        let run = Run::new(Setup::new(Rules::default(), 1), players(&["fast", "random"]), 24).unwrap();
        let mut held = Task::new(Box::new(run), TaskOptions::default());
        held.options.out = Some(shell.path(&format!("x.{extension}")));
        held.claim_files().unwrap();
        assert_refused_without_a_trace(&shell, &format!("{line} x.{extension}"), &["another process"]);
        drop(held);
        shell.ok(&format!("{line} x.{extension}"));
    }
}

#[test]
fn a_mode_is_kept_and_a_dangling_link_is_followed() {
    for (line, extension) in WRITERS {
        let shell = shell_with_inputs();
        let private = shell.write(&format!("private.{extension}"), "");
        fs::set_permissions(&private, Permissions::from_mode(0o600)).unwrap();
        shell.ok(&format!("{line} {private}"));
        let written = fs::metadata(&private).unwrap();
        assert!(written.len() > 0 && written.permissions().mode() & 0o777 == 0o600, "{line}");

        let link = shell.path(&format!("link.{extension}"));
        symlink(format!("target.{extension}"), &link).unwrap();
        shell.ok(&format!("{line} link.{extension}"));
        assert!(link.is_symlink() && link.is_file(), "{line}");
        assert!(!shell.files().iter().any(|name| name.starts_with('.')), "{:?}", shell.files());
    }
}

#[test]
fn a_strategy_may_replace_the_one_it_started_from_but_not_another_work_s_results() {
    let shell = shell_with_inputs();
    let tune = "tune mine.toml --players 2 --rules trouble --games 70k --out mine.toml";
    shell.ok("run mine.toml random --games 24 --out mine.csv");
    assert_refused_without_a_trace(&shell, tune, &["would also replace mine.csv"]);
    for file in ["mine.csv", "mine.json"] {
        fs::remove_file(shell.path(file)).unwrap();
    }
    // The second time, the results beside it are its own.
    for _ in 0..2 {
        shell.ok(tune);
        assert_says(&shell.read("mine.toml"), &["description"]);
    }
}

#[test]
fn a_page_beside_a_record_replaces_only_a_page_of_ours() {
    let shell = shell_with_inputs();
    shell.write("run.html", "<!doctype html><p>Mine</p>");
    assert_refused_without_a_trace(&shell, "report run.json", &["run.html was not made from a record"]);
    shell.ok("report run.json --out run.html --svg charts");
    shell.ok("report run.json --svg charts");
    let chart = fs::read_dir(shell.path("charts")).unwrap().next().unwrap().unwrap().path();
    fs::write(&chart, "<svg>mine</svg>").unwrap();
    assert_refused_without_a_trace(&shell, "report run.json --svg charts", &["would also replace"]);
}

#[test]
fn a_rules_file_that_is_varied_is_an_input() {
    let shell = shell_with_inputs();
    assert_refused_without_a_trace(
        &shell,
        "sweep fast random --vary rules=madn,game.toml --out game.toml",
        &["an input"],
    );
}

#[test]
fn a_judge_and_a_file_in_a_bot_s_option_are_inputs() {
    let shell = shell_with_inputs();
    shell.write("bot.py", include_str!("../../examples/bots/bot.py"));
    for line in [
        "tune --discover --judge one.net --players 2 --rules game.toml --out one.net",
        "run 'cmd:python3 bot.py --book=log.txt' random --out log.txt",
    ] {
        assert_refused_without_a_trace(&shell, line, &["is an input"]);
    }
}

#[test]
fn a_player_saved_from_rust_replaces_no_unfinished_work() {
    let shell = shell_with_inputs();
    fs::copy(sample("training.net.partial"), shell.path("x.net.partial")).unwrap();
    let before = snapshot(&shell);
    assert_says(
        &players(&["fast"])[0].save(&shell.path("x.net.partial")).unwrap_err().to_string(),
        &["unfinished"],
    );
    assert!(snapshot(&shell) == before);
}
