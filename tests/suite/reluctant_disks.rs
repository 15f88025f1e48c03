//! A file system that refuses for a while, or has no `fsync`, loses no work. These tests need `cc`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::long_work::{SLOW_RUN, expected, games_recorded, wait_until};
use crate::support::{Shell, assert_says};

/// The program, on the file system of `tests/reluctant_disk.c`.
fn on_reluctant_disk(shell: &Shell, line: &str) -> Command {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reluctant_disk.c");
    let library = shell.path("disk.so");
    let built = Command::new("cc").args(["-shared", "-fPIC", source, "-o"]).arg(&library).status();
    assert!(built.unwrap().success());
    let mut command = shell.command(line);
    command.env("LD_PRELOAD", library).stdout(Stdio::null()).stderr(Stdio::piped());
    command
}

#[test]
fn work_goes_on_through_refused_saves() {
    let shell = Shell::new();
    let mut child = on_reluctant_disk(&shell, &format!("{SLOW_RUN} --per-game rows.csv")).spawn().unwrap();
    wait_until(|| games_recorded(&shell).is_some());
    shell.write("refuse", "");
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.any(|line| line.contains("cannot write r.") && line.contains("The work goes on")));
    fs::remove_file(shell.path("refuse")).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(shell.json("resume r.json"), expected(&shell));
    assert_eq!(shell.read("rows.csv").lines().count(), 150_001);
}

#[test]
fn the_last_save_is_tried_again() {
    let shell = Shell::new();
    shell.write("t.table", "old");
    shell.write("refuse", "");
    let mut child = on_reluctant_disk(&shell, "solve --set pieces=1 --out t.table").spawn().unwrap();
    wait_until(|| shell.path("refused").exists());
    fs::remove_file(shell.path("refuse")).unwrap();
    assert!(child.wait().unwrap().success());
    shell.ok("run t.table random --set pieces=1 --games 2");
}

#[test]
fn a_result_that_cannot_take_its_name_is_kept_under_another() {
    let shell = Shell::new();
    shell.write("t.table", "old");
    shell.write("refuse", "");
    let output = on_reluctant_disk(&shell, "solve --set pieces=1 --out t.table").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_says(&String::from_utf8_lossy(&output.stderr), &["cannot write t.table", "in t-2.table instead"]);
    assert_eq!(shell.read("t.table"), "old");
    shell.ok("run t-2.table random --set pieces=1 --games 2");
}
