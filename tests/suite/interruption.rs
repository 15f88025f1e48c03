//! Work that is stopped goes on as it began, however it is taken up again.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::long_work::{SLOW_RUN, comes_true, expected, games_recorded, spawn, wait_until};
use crate::support::{Shell, assert_says, sample};

fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Presses Ctrl-C. The program must then end by itself, and is killed if it does not.
fn interrupted(mut child: Child) -> Output {
    signal(&child, Signal::INT);
    if !comes_true(|| child.try_wait().unwrap().is_some()) {
        child.kill().unwrap();
    }
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130), "{output:?}");
    output
}

fn interrupt_run(shell: &Shell, line: &str) -> Output {
    let child = spawn(shell, line);
    wait_until(|| games_recorded(shell) > Some(0));
    interrupted(child)
}

#[test]
fn a_hang_up_that_is_ignored_stays_ignored() {
    let shell = Shell::new();
    let mut nohup = std::process::Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_ludo")).args(SLOW_RUN.split(' ')).current_dir(shell.folder());
    let mut child = nohup.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| games_recorded(&shell) > Some(0));
    signal(&child, Signal::HUP);
    assert!(child.wait().unwrap().success());
    assert_eq!(games_recorded(&shell), Some(150_000));
}

#[test]
fn the_same_command_goes_on_and_another_is_refused() {
    let shell = Shell::new();
    let output = interrupt_run(&shell, SLOW_RUN);
    assert!(output.stdout.starts_with(b"Warning: The work is incomplete"));
    assert_says(&shell.read("r.csv"), &["The work is incomplete"]);
    shell.refuses(&SLOW_RUN.replace("seed 5", "seed 6"), &["r.json holds other work, which is unfinished"]);
    // A seed that was drawn is not typed again.
    let (_, said) = shell.exits(0, &SLOW_RUN.replace("--seed 5", ""));
    assert_says(&said, &["Going on", "r.json"]);
    assert_eq!(shell.json("resume r.json"), expected(&shell));
}

#[test]
fn the_same_command_goes_on_from_a_checkpoint() {
    let shell = Shell::new();
    fs::copy(sample("solving.table.partial"), shell.path("t.table.partial")).unwrap();
    assert_says(&shell.exits(0, "solve --rules trouble --set pieces=1 --out t.table").1, &["Going on"]);
    assert_eq!(shell.files(), ["t.table"]);
}

#[test]
fn edits_to_an_unfinished_tuning_s_strategy_are_kept() {
    let shell = Shell::new();
    fs::copy(sample("tune.json"), shell.path("t.json")).unwrap();
    shell.write("t.toml", "[weights]\ncaptures = 7\n");
    assert_says(&shell.exits(0, "resume t.json").1, &["t.toml", "t-2.toml"]);
    assert_eq!(shell.read("t.toml"), "[weights]\ncaptures = 7\n");
    shell.ok("run t-2.toml random --games 24");
}

#[test]
fn after_a_kill_the_rows_are_completed_and_nothing_is_left_over() {
    let shell = Shell::new();
    let mut child = spawn(&shell, &format!("{SLOW_RUN} --per-game rows.csv"));
    wait_until(|| games_recorded(&shell) > Some(0));
    child.kill().unwrap();
    child.wait().unwrap();
    shell.ok("resume r.json");
    assert_eq!(shell.files(), ["r.csv", "r.json", "rows.csv"]);
    shell.ok("run random fast --games 150k --seed 5 --per-game whole.csv");
    assert!(shell.read("rows.csv") == shell.read("whole.csv"));
}

#[test]
fn work_goes_on_from_another_folder_with_its_table() {
    let shell = Shell::new();
    fs::copy(sample("one.table"), shell.path("one.table")).unwrap();
    let run = "run one.table fast --rules trouble --set pieces=1 --games 1M --seed 1 --threads 1";
    interrupt_run(&shell, &format!("{run} --checkpoint 0 --out r.csv"));
    assert!(shell.path("r.json.sitting").exists());
    let elsewhere = Shell::new();
    let found = elsewhere.json(&format!("resume {}", shell.path("r.json").display()));
    assert_eq!(shell.files(), ["one.table", "r.csv", "r.json"]);
    assert!(elsewhere.files().is_empty());
    assert_eq!(found, shell.json(run));
}

/// The example bot, which thinks for ever if there is a file called `stall`, and says so in `stalled`.
fn write_stalling_bot(shell: &Shell) {
    let stall =
        "import os, time\nif os.path.exists('stall'):\n    open('stalled', 'w')\n    time.sleep(600)\n";
    shell.write("bot.py", format!("{stall}{}", include_str!("../../examples/bots/bot.py")));
}

#[test]
fn a_bot_keeps_the_time_that_it_was_given() {
    let shell = Shell::new();
    write_stalling_bot(&shell);
    interrupt_run(&shell, "run 'cmd:python3 bot.py' fast --bot-timeout 3 --checkpoint 0 --out r.csv");
    shell.write("stall", "");
    assert_says(&shell.exits(1, "resume r.json --allow-commands").1, &["3 s"]);
}

#[test]
fn ctrl_c_does_not_wait_for_a_slow_bot() {
    let shell = Shell::new();
    write_stalling_bot(&shell);
    shell.write("stall", "");
    let child = spawn(&shell, "run 'cmd:python3 bot.py' fast --bot-timeout 600 --out bot.csv");
    wait_until(|| shell.path("stalled").exists());
    interrupted(child);
}

#[test]
fn ctrl_c_does_not_wait_for_the_end_of_a_game_of_slow_searches() {
    let shell = Shell::new();
    shell.write("deep.toml", "[rollouts]\ngames = 100000\nstrategy = \"champion\"\n");
    let mut child = spawn(&shell, "run deep.toml deep.toml --threads 1 --out search.csv");
    // The forecast is made from a search that is under way, in a game that would take hours.
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.any(|line| line.contains("will take")));
    interrupted(child);
}

#[test]
fn work_with_a_table_that_was_solved_on_the_spot_can_be_resumed() {
    let shell = Shell::new();
    let luck = "luck --rules trouble --set pieces=1 --players 2 --games 100k --seed 1 --threads 1";
    let child = spawn(&shell, &format!("{luck} --checkpoint 0 --out l.csv"));
    wait_until(|| shell.path("l.json").exists());
    assert_says(&String::from_utf8_lossy(&interrupted(child).stderr), &["ludo resume l.json"]);
    assert_eq!(shell.json("resume l.json"), shell.json(luck));
}

fn killed_once_there_is(file: &str, shell: &Shell, line: &str) {
    let mut child = spawn(shell, line);
    wait_until(|| shell.path(file).exists());
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn work_with_a_checkpoint_is_saved_soon_without_being_asked() {
    let shell = Shell::new();
    killed_once_there_is("n.net.partial", &shell, "train --games 1M --threads 1 --out n.net");
    shell.refuses("train --games 2M --out n.net", &["unfinished"]);
}

#[test]
fn the_solving_that_a_grade_begins_with_survives_a_kill() {
    let shell = Shell::new();
    let grade = "grade fast --rules trouble --set pieces=2 --games 240 --threads 1";
    killed_once_there_is("g.json.solving", &shell, &format!("{grade} --seed 1 --checkpoint 0 --out g.csv"));
    shell.refuses("run --out g.csv", &["unfinished"]);
    // It is read, and not begun afresh.
    let whole = fs::read(shell.path("g.json.solving")).unwrap();
    shell.write("g.json.solving", &whole[..whole.len() - 1]);
    shell.refuses("resume g.json", &["g.json.solving"]);
    shell.write("g.json.solving", whole);
    let found = shell.json(&format!("{grade} --out g.csv"));
    assert_eq!(shell.files(), ["g.csv", "g.json"]);
    assert_eq!(found, shell.json(&format!("{grade} --seed 1")));
}

#[test]
fn a_target_that_is_refused_leaves_no_checkpoint() {
    let shell = Shell::new();
    shell.refuses(
        "weaken fast --target 99% --rules trouble --players 2 --games 2400 --seed 1 --checkpoint 0 --out w.toml",
        &["choose a target between"],
    );
    assert!(shell.files().is_empty());
}

#[test]
fn slow_work_says_how_long_it_will_take_before_any_game_ends_and_quick_work_does_not() {
    let shell = Shell::new();
    shell.write("deep.toml", "[rollouts]\ngames = 100000\nstrategy = \"textbook\"\n");
    for work in ["run deep.toml random", "weaken deep.toml --target 30%"] {
        let mut child = spawn(&shell, &format!("{work} --threads 1"));
        let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert_says(&said.next().unwrap(), &["will take", "lower --games"]);
        interrupted(child);
    }
    assert!(!shell.exits(0, "run").1.contains("will take"));
}

#[test]
fn work_that_is_slow_since_its_games_may_never_end_says_so() {
    // Nobody may go home without a capture, and every square is safe.
    let rules = "--set capture_before_home=true --set safe_squares=0,1,2,3,4,5,6,7,8,9,10,11,12";
    let shell = Shell::new();
    let mut child = spawn(&shell, &format!("tune {rules} --threads 1"));
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_says(&said.next().unwrap(), &["will take", "may never end", "lower --max-throws"]);
    interrupted(child);
}

#[test]
fn work_that_was_begun_on_windows_goes_on() {
    let shell = Shell::new();
    fs::create_dir_all(shell.path("made/out")).unwrap();
    fs::copy(sample("one.table"), shell.path("made/one.table")).unwrap();
    shell.write("made/bot.py", include_str!("../../examples/bots/bot.py"));
    shell.write("deep.toml", "[expectimax]\ndepth = 0\nevaluator = '.\\made\\one.table'\n");
    let rules = "--rules trouble --set pieces=1 --seed 1";
    shell.ok(&format!("run deep.toml fast {rules} --games 2"));

    let run = format!("run made/one.table 'cmd:python3 made/bot.py' {rules} --games 48");
    shell.ok(&format!("{run} --shard 0/2 --out a.csv --per-game made/out/rows.csv"));
    shell.ok("merge a.json --out made/out/m.csv");
    shell.write("made/out/m.json", shell.read("made/out/m.json").replace("made/", r"made\\"));
    let settings = r#"{"format": "ludolab-sitting 1", "folder": "..\\..", "per_game": "..\\out\\rows.csv"}"#;
    shell.write("made/out/m.json.sitting", settings);
    let resume = format!("resume {} --allow-commands", shell.path("made/out/m.json").display());
    assert_eq!(Shell::new().json(&resume)["players"][0]["wins"], shell.json(&run)["players"][0]["wins"]);
    assert_eq!(shell.read("made/out/rows.csv").lines().count(), 49);
}
