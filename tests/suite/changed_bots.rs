//! The games of two programs are never summed under one name, and one program is never taken for two.

use std::fs;

use crate::support::{Shell, assert_says, sample};

/// It moves as `style.py` says, and crashes at the game that a file called `ailing` names.
const BOT: &str = r#"
import json, os, sys
from style import pick
for line in sys.stdin:
    asked = json.loads(line).get("decisions")
    if asked is None:
        print('{"protocol": 1, "features": []}', flush=True)
        continue
    if os.path.exists("ailing") and any(each["game"] >= int(open("ailing").read()) for each in asked):
        sys.exit(7)
    if sys.argv[-1].endswith(".txt"):
        print(len(asked), file=open(sys.argv[-1], "a"))
    print(json.dumps({"moves": [pick([m["from"] for m in each["moves"]]) for each in asked]}), flush=True)
"#;

const COMMAND: &str = "cmd:python3 -BS bot.py";
const SMALL: &str = "--rules trouble --set pieces=2 --players 2 --seed 1 --threads 1";

fn with_bot(style: &str) -> Shell {
    let shell = Shell::new();
    shell.write("bot.py", BOT);
    shell.write("style.py", style);
    shell
}

/// Leaves the work unfinished, since the bot crashes when it comes to `game`.
fn cut_short(shell: &Shell, line: &str, game: u64) {
    shell.write("ailing", game.to_string());
    assert_says(&shell.exits(1, line).1, &["crashed", "ludo resume r.json"]);
    fs::remove_file(shell.path("ailing")).unwrap();
}

#[test]
fn no_kind_of_work_goes_on_with_an_edited_script_or_module() {
    for work in [
        format!("run '{COMMAND}' random --games 96"),
        format!("sweep '{COMMAND}' random --vary start_out=0,1 --games 96"),
        format!("tournament '{COMMAND}' random --games 96"),
        format!("compare '{COMMAND}' random --games 96"),
        format!("grade '{COMMAND}' --judge champion --games 96"),
        format!("luck --against '{COMMAND}' --strongest champion --games 48"),
        format!("tune '{COMMAND} {{x}}' --param x=0..9 --games 1000"),
    ] {
        let shell = with_bot("pick = max");
        let line = format!("{work} {SMALL} --out r.csv");
        cut_short(&shell, &line, if work.starts_with("tune") { 900 } else { 30 });
        let record = shell.read("r.json");

        shell.write("style.py", "pick = min");
        for again in [&line, "resume r.json --allow-commands --allow-edits"] {
            shell.refuses(again, &["has changed", "other moves", "put it back", "delete r.json"]);
        }
        shell.write("style.py", "pick = max");
        shell.write("bot.py", format!("{BOT}# Mended.\n"));
        shell.refuses("resume r.json --allow-commands", &["bot.py has other contents", "--allow-edits"]);
        assert_eq!(shell.read("r.json"), record);
    }
}

#[test]
fn a_harmless_edit_can_be_vouched_for_and_a_record_without_a_fingerprint_goes_on() {
    let shell = with_bot("pick = max");
    let run = format!("run '{COMMAND}' random --games 96 {SMALL}");
    cut_short(&shell, &format!("{run} --out r.csv"), 30);
    let mut old: serde_json::Value = serde_json::from_str(&shell.read("r.json")).unwrap();
    old["work"]["players"][0].as_object_mut().unwrap().remove("fingerprint").unwrap();
    old["version"] = 1.into();
    shell.write("old.json", old.to_string());
    shell.write("bot.py", format!("{BOT}# Mended.\n"));
    let whole = shell.json(&run);
    assert_eq!(shell.json("resume r.json --allow-commands --allow-edits"), whole);
    assert_eq!(shell.json("resume old.json --allow-commands"), whole);
}

#[test]
fn a_stored_fingerprint_still_tells_its_bot_from_another() {
    let shell = with_bot("pick = min");
    fs::copy(sample("run-bot-3.json"), shell.path("r.json")).unwrap();
    shell.refuses("resume r.json --allow-commands", &["has changed", "other moves"]);
    shell.write("style.py", "pick = max");
    let whole = shell.json(&format!("run '{COMMAND}' random --games 96 {SMALL}"));
    assert_eq!(shell.json("resume r.json --allow-commands"), whole);
}

#[test]
fn a_bot_with_its_own_randomness_and_its_own_log_goes_on() {
    let shell = with_bot("from random import choice as pick");
    shell.write("notes.txt", "");
    let run = format!("run '{COMMAND} notes.txt' random --games 96 {SMALL}");
    cut_short(&shell, &format!("{run} --out r.csv --per-game rows.csv"), 30);
    let wins = shell.json("resume r.json --allow-commands")["players"][0]["wins"].clone();
    assert_eq!(wins, shell.read("rows.csv").matches("notes.txt,0,").count());
    for shard in 0..2 {
        shell.ok(&format!("{run} --shard {shard}/2 --out {shard}.csv"));
    }
    assert_eq!(shell.json("merge 0.json 1.json")["games"], 96);
}

#[test]
fn shards_of_two_programs_are_not_merged_and_a_page_is_not_drawn_with_another() {
    let shell = with_bot("pick = max");
    let run = format!("run '{COMMAND}' random --games 48 {SMALL}");
    shell.ok(&format!("{run} --shard 0/2 --out a.csv"));
    shell.ok("report a.json --allow-commands --game 0");
    shell.write("style.py", "pick = min");
    shell.ok(&format!("{run} --shard 1/2 --out b.csv"));
    shell.refuses("report a.json --allow-commands --game 0", &["has changed", "drop --allow-commands"]);
    // Neither of these may start it.
    shell.write("bot.py", "open('started', 'w')");
    shell.refuses("merge a.json b.json", &["b.json", "not the same program", "other moves"]);
    shell.ok("report a.json");
    assert!(!shell.path("started").exists());
}

#[test]
fn a_script_that_is_edited_during_the_work_is_not_started_again() {
    let edit = "import sys\npick = max\nif sys.argv[1] != '5': open('bot.py', 'a').write('#')";
    let shell = with_bot(edit);
    let tune = format!("tune '{COMMAND} {{x}}' --param x=0..10 --games 1000 {SMALL} --out r.csv");
    assert_says(&shell.exits(1, &tune).1, &["bot.py was edited during the work"]);
}
