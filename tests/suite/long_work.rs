//! Shards, checkpoints, signals and damage: the exact result, or a clear refusal.

use std::process::{Child, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once};
use std::time::Duration;

use ludolab::record::Record;
use ludolab::study::{Comparison, Tournament};
use ludolab::{Rules, Run, Setup};
use rand::{RngExt, SeedableRng};
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Shell, assert_says, assert_survives_interruption, players};

#[test]
fn shards_merge_in_any_order_to_the_whole() {
    for command in
        ["run --games 10007 --seed 3 --places", "tournament fast chaser --players 3 --games 503 --seed 3"]
    {
        let shell = Shell::new();
        let whole = shell.json(&format!("{command} --out whole.csv"));
        for shard in 0..3 {
            shell.ok(&format!("{command} --shard {shard}/3 --out {shard}.csv"));
        }
        assert_eq!(shell.json("merge 2.json 0.json 1.csv --out merged.csv"), whole);
        assert_eq!(
            (shell.read("merged.json"), shell.read("merged.csv")),
            (shell.read("whole.json"), shell.read("whole.csv"))
        );
    }
}

#[test]
fn merging_names_what_is_missing_and_refuses_what_does_not_belong() {
    let shell = Shell::new();
    shell.write("fast.toml", "[weights]\nprogress = -1");
    for (name, arguments) in [
        ("a", "fast random --seed 1 --shard 0/4"),
        ("c", "fast random --seed 1 --shard 2/4"),
        ("half", "fast random --seed 1 --shard 0/2"),
        ("seed", "fast random --seed 2 --shard 1/4"),
        ("rules", "fast random --seed 1 --shard 1/4 --set pieces=3"),
        ("weights", "fast.toml random --seed 1 --shard 1/4"),
    ] {
        shell.ok(&format!("run {arguments} --games 400 --out {name}.csv"));
    }
    shell.refuses("merge a.json half.json", &["games 0 to 99 would be counted twice"]);
    shell.refuses("merge a.json seed.json", &["seed: `1` and `2`"]);
    shell.refuses("merge a.json rules.json", &["`classic` and `classic pieces=3`"]);
    shell.refuses("merge a.json weights.json", &["contents of `fast`"]);
    shell.refuses("run --shard 0/2", &["--seed"]);
    shell.refuses("run --seed 1 --shard 2/2", &["count from 0"]);
    assert_says(
        &shell.exits(0, "merge a.json c.json --out m.csv").1,
        &["100 to 199, 300 to 399 are missing", "ludo resume m.json"],
    );
    assert_eq!(shell.json("resume m.json"), shell.json("run fast random --seed 1 --games 400"));
}

#[test]
fn every_kind_of_work_resumes_exactly() {
    let setup = Setup::new(Rules::default(), 1);
    let pool = players(&["fast", "aggressive", "random"]);
    assert_survives_interruption(Run::new(setup.clone(), pool.clone(), 70_001).unwrap());
    assert_survives_interruption(Tournament::new(setup.clone(), pool.clone(), 4, 9_001).unwrap());
    let [a, b, against] = pool.try_into().unwrap();
    assert_survives_interruption(Comparison::new(setup, [a, b], against, 4, 0.001, 100_000).unwrap());
}

pub const SLOW_RUN: &str =
    "run random fast --engine scalar --games 150k --seed 5 --checkpoint 0 --threads 1 --out r.csv";

pub fn expected(shell: &Shell) -> serde_json::Value {
    shell.json("run random fast --games 150k --seed 5")
}

pub fn games_recorded(shell: &Shell) -> Option<u64> {
    let record = shell.path("r.json").exists().then(|| Record::read(&shell.path("r.json")).unwrap())?;
    Some(record.open::<Run>().unwrap().tally().games)
}

pub fn spawn(shell: &Shell, line: &str) -> Child {
    // A script may start the tests with Ctrl-C ignored. A child inherits that, but not a handler.
    static HEED_CTRL_C: Once = Once::new();
    HEED_CTRL_C.call_once(|| {
        let always = Arc::new(AtomicBool::new(true));
        signal_hook::flag::register_conditional_shutdown(signal_hook::consts::SIGINT, 130, always).unwrap();
    });
    shell.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Gives up after a minute or more, so that a fault fails a test and does not hang it.
pub fn comes_true(mut condition: impl FnMut() -> bool) -> bool {
    for _ in 0..60_000 {
        if condition() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    false
}

pub fn wait_until(condition: impl Fn() -> bool) {
    assert!(comes_true(condition), "it never happened");
}

#[test]
fn ctrl_c_and_sigterm_print_the_partial_result_and_how_to_resume() {
    for signal in [Signal::INT, Signal::TERM] {
        let shell = Shell::new();
        let child = spawn(&shell, SLOW_RUN);
        wait_until(|| games_recorded(&shell) > Some(0));
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert_says(&String::from_utf8_lossy(&output.stdout), &["win rate", "seed 5"]);
        assert_says(&String::from_utf8_lossy(&output.stderr), &["ludo resume r.json"]);
        assert!(games_recorded(&shell).unwrap() < 150_000);
        assert_eq!(shell.json("resume r.json"), expected(&shell));
    }
}

#[test]
fn fifty_kills_at_random_moments_lose_nothing() {
    let shell = Shell::new();
    let mut generator = rand_pcg::Pcg32::seed_from_u64(1);
    let mut child = spawn(&shell, SLOW_RUN);
    wait_until(|| games_recorded(&shell) > Some(0));
    let mut games = games_recorded(&shell);
    for _ in 0..50 {
        std::thread::sleep(Duration::from_micros(generator.random_range(0..30_000)));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(games_recorded(&shell) >= games);
        games = games_recorded(&shell);
        child = spawn(&shell, "resume r.json --engine scalar --checkpoint 0 --threads 1");
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(shell.json("resume r.json"), expected(&shell));
}

#[test]
fn a_full_disk_leaves_the_last_good_record_whole() {
    let shell = Shell::new();
    // Files may grow to 4 KiB: room for the first records, but not for a long histogram.
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {SLOW_RUN}");
    let mut limited = std::process::Command::new("sh");
    let output = limited
        .args(["-c", &script, env!("CARGO_BIN_EXE_ludo")])
        .current_dir(shell.folder())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_says(
        &String::from_utf8_lossy(&output.stderr),
        &["cannot write r.json", "make room", "ludo resume r.json"],
    );
    assert_eq!(shell.files(), ["r.csv", "r.json"]);
    assert_eq!(shell.json("resume r.json"), expected(&shell));
}

#[test]
fn a_damaged_record_is_refused_and_left_alone() {
    let shell = Shell::new();
    shell.ok("run --games 100 --seed 1 --out r.csv");
    let whole = shell.read("r.json");
    for length in (0..whole.len() - 1).step_by(7) {
        let error = Record::parse(whole[..length].to_owned(), "r.json").unwrap_err();
        assert_says(&error.to_string(), &["r.json is damaged or cut short"]);
    }
    for (text, cause) in [
        (whole[..1_000].to_owned(), "cut short"),
        (whole.replace("\"unfinished\": 0", "\"unfinished\": 1"), "do not add up"),
        (whole.replace("\"end\": 100", "\"end\": 101"), "out of range"),
        (whole.replace("\"version\": 3", "\"version\": 99"), "upgrade"),
        (whole.replace("\"dice_version\": 2", "\"dice_version\": 3"), "upgrade"),
        ("{\"name\": \"x\"}".to_owned(), "not a ludolab record"),
    ] {
        shell.write("bad.json", &text);
        shell.refuses("resume bad.json", &["bad.json", cause]);
        assert_eq!(shell.read("bad.json"), text);
    }
}

#[test]
fn resuming_never_replaces_someone_else_s_csv() {
    let shell = Shell::new();
    shell.ok("run --games 100 --out r.csv");
    shell.write("r.csv", "my,own,data\n");
    shell.refuses("resume r.json", &["not this record's CSV"]);
}
