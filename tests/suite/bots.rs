//! Outside bots. These tests need `python3`; the one that needs `node` is run by `.ci/run`.

use rustix::process::{Pid, Signal, kill_process};

use crate::long_work::{spawn, wait_until};
use crate::support::{Shell, assert_says};

/// A folder that holds the example bots and the faulty one.
fn with_bots() -> Shell {
    let shell = Shell::new();
    shell.write("bot.py", include_str!("../../examples/bots/bot.py"));
    shell.write("bot.js", include_str!("../../examples/bots/bot.js"));
    shell.write("faulty.py", include_str!("../faulty_bot.py"));
    shell
}

fn assert_none_left_running(shell: &Shell) {
    let is_running = |pid: &str| {
        let state =
            std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        !state.trim_ascii().is_empty() && !state.trim_ascii().starts_with(b"Z")
    };
    assert!(is_running(&std::process::id().to_string()));
    wait_until(|| !shell.read("pids").lines().any(is_running));
}

fn assert_plays_as(bot: &str, built_in: &str) {
    let shell = with_bots();
    let [outside, inside] = [bot, built_in]
        .map(|player| shell.json(&format!("run '{player}' fast random --rules danish --games 601 --seed 1")));
    let name = outside["players"][0]["strategy"].as_str().unwrap();
    assert_eq!(outside.to_string().replace(name, built_in), inside.to_string());
    assert_eq!(shell.json(&format!("check-bot '{bot}'"))["passed"], true);
}

#[test]
fn the_python_example_plays_exactly_as_chaser() {
    assert_plays_as("cmd:python3 bot.py", "chaser");
}

#[test]
#[ignore = "needs node"]
fn the_javascript_example_plays_exactly_as_avoid_danger_zone() {
    assert_plays_as("cmd:node bot.js", "avoid-danger-zone");
}

#[test]
fn a_bot_can_be_compared_and_rated() {
    let shell = with_bots();
    assert_eq!(shell.json("compare 'cmd:python3 bot.py' random --players 2 --seed 1")["verdict"], "better");
    assert_eq!(
        shell.json("tournament 'cmd:python3 bot.py' six-enters-first --games 240 --seed 1")["ratings"][0]["strategy"],
        "cmd:python3 bot.py"
    );
}

#[test]
fn a_failure_names_the_bot_and_the_position_keeps_the_work_and_can_be_reproduced() {
    let expected = Shell::new().json("run fast random --games 200 --seed 1 --set pieces=3");
    for (fault, cause) in [
        ("crash", "crashed (exit status: 7)"),
        ("hang", "timed out after 2 s"),
        ("garbage", "it wrote `thinking...`"),
        ("flood", "over 1 MiB"),
        ("illegal", "illegal move 99"),
    ] {
        let shell = with_bots();
        let bot = format!("cmd:python3 faulty.py {fault} 150");
        let timeout = if fault == "hang" { "--bot-timeout 2" } else { "" };
        let (out, error) = shell.exits(1, &format!("run '{bot}' random --games 200 --seed 1 --set pieces=3 --threads 1 --out r.csv --json {timeout}"));
        assert_says(
            &error,
            &[&bot, cause, "position `", "throw 6, legal moves [", "ludo resume r.json --allow-commands"],
        );
        assert!(serde_json::from_str::<serde_json::Value>(&out).unwrap()["games"].as_u64() >= Some(24));
        assert_none_left_running(&shell);

        let (message, command) =
            error.split_once("error: ").unwrap().1.split_once("To reproduce it: ludo ").unwrap();
        assert_says(&shell.exits(1, command.trim()).1, &[message]);

        shell.write("cured", "");
        let mut resumed = shell.json("resume r.json --allow-commands")["players"][1].take();
        assert_eq!(resumed["opponents"], bot);
        resumed["opponents"] = expected["players"][1]["opponents"].clone();
        assert_eq!(resumed, expected["players"][1]);
        assert_none_left_running(&shell);
    }
}

#[test]
fn ctrl_c_ends_a_bot_that_hangs() {
    let shell = with_bots();
    let child = spawn(&shell, "run 'cmd:python3 faulty.py hang' random --bot-timeout 600");
    wait_until(|| shell.path("hanging").exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert_none_left_running(&shell);
}

#[test]
fn a_bot_s_group_ends_however_the_program_does() {
    for signals in [&[Signal::INT, Signal::INT][..], &[Signal::QUIT], &[Signal::KILL]] {
        let shell = with_bots();
        let mut child = spawn(&shell, "run 'cmd:python3 faulty.py hang' random --bot-timeout 600");
        wait_until(|| shell.path("hanging").exists());
        for &signal in signals {
            kill_process(Pid::from_child(&child), signal).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        // A test that was started with SIGQUIT ignored has passed that on.
        child.kill().unwrap();
        child.wait().unwrap();
        assert_none_left_running(&shell);
    }
}

#[test]
fn a_hint_is_given_only_if_it_fails_in_the_same_way() {
    let shell = with_bots();
    let (_, said) = shell.exits(1, "run 'cmd:python3 faulty.py tired' random --games 480 --threads 1");
    assert!(said.contains("illegal move 99") && !said.contains("To reproduce it"), "{said}");

    let (_, said) = shell.exits(1, "run 'cmd:python3 bot.py' random --rules sorry");
    let command = said.split_once("To reproduce it: ludo ").unwrap().1;
    assert_says(&shell.exits(1, command.trim()).0, &["FAIL", "greeting"]);
}

#[test]
fn a_record_never_starts_a_command_unasked() {
    let shell = with_bots();
    shell.ok("run 'cmd:python3 faulty.py none' random --games 48 --seed 1 --shard 0/2 --out a.csv");
    std::fs::remove_file(shell.path("pids")).unwrap();
    shell.ok("merge a.json --out m.csv");
    shell.ok("resume a.json");
    shell.refuses("resume m.json --bot-timeout 5", &["python3 faulty.py none", "--allow-commands"]);
    assert!(!shell.path("pids").exists());
}

#[test]
fn a_command_is_not_given_to_a_shell() {
    let shell = with_bots();
    shell.ok("run 'cmd:python3 bot.py ; touch made $(touch made)' random --games 2");
    assert!(!shell.path("made").exists());
    shell.refuses("run cmd:no-such-program random", &["no-such-program", "cannot be started"]);
    shell.refuses("run cmd: random", &["is empty"]);
}

#[test]
fn the_check_catches_each_breach() {
    for (fault, check) in [
        ("future", "answers the greeting"),
        ("illegal", "chooses a legal move"),
        ("linger", "exits when its input ends"),
        ("unseeded", "chooses the same moves"),
    ] {
        let shell = with_bots();
        assert_says(
            &shell.exits(1, &format!("check-bot 'cmd:python3 faulty.py {fault}'")).0,
            &[&format!("FAIL  2 players: {check}")],
        );
        assert_none_left_running(&shell);
    }
}
