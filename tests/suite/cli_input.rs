//! Bad input exits 2 before any game is played, naming the cause and the fix.

use crate::support::{Shell, commands};

/// So many games that a check made after playing would never be reached.
const RUN: &str = "run --games 1e12";

#[test]
fn bad_arguments() {
    let shell = Shell::new();
    let cases: [(&str, &[&str]); 15] = [
        ("chasr random", &["unknown strategy `chasr`", "did you mean `chaser`"]),
        ("missing.toml random", &["no strategy file missing.toml"]),
        ("random", &["2 to 4 players, not 1"]),
        ("random random random random random", &["5 players need a board of 5 arms", "six-arms"]),
        ("--rules indain", &["did you mean `indian`"]),
        ("--set peices=2", &["did you mean `pieces`"]),
        ("--set pieces", &["KEY=VALUE"]),
        ("random random --first 2", &["seats 0 to 1"]),
        ("--threads 0", &["from 1 to 1024"]),
        ("--seed -1", &["not a count"]),
        ("--max-throws 2M", &["from 1 to 1000000"]),
        ("--out nowhere/r.csv", &["no folder nowhere", "create it"]),
        ("--out .", &["name a file"]),
        ("--per-game nowhere/g.csv", &["no folder nowhere"]),
        ("--out r.csv --per-game ./r.csv", &["choose another name"]),
    ];
    for (arguments, phrases) in cases {
        shell.refuses(&format!("{RUN} {arguments}"), phrases);
    }
    shell.refuses("run --games 0", &["from 1 to 1e12", "--games 1M"]);
    shell.refuses("run --games 2e12", &["from 1 to 1e12"]);
    shell.refuses("run --games lots", &["not a count"]);
    assert_eq!(shell.files(), [""; 0], "a refusal leaves nothing behind");
}

#[test]
fn bad_strategy_files() {
    let shell = Shell::new();
    let cases: [(&str, &[&str]); 10] = [
        ("[weights]\ncaptuers = 1", &["line 2", "did you mean `captures`"]),
        ("[weights]\ncaptures = nan", &["line 2", "-1000 to 1000, not NaN"]),
        ("[weights]\ncaptures = 1000.001", &["line 2", "-1000 to 1000"]),
        ("[weights]\ncaptures = -inf", &["line 2", "-1000 to 1000"]),
        ("[weights]\ncaptures = 0.0001", &["line 2", "three decimals"]),
        ("[weights]\ncaptures = 0,5", &["line 2", "a point for decimals"]),
        ("[weights]\n\ncaptures =", &["line 3", "key = value"]),
        ("description = \"open\n[weights]", &["line 1"]),
        ("captures = 1", &["line 1", "below a line that says [weights]"]),
        ("", &["holds no strategy"]),
    ];
    for (text, phrases) in cases {
        shell.write("bad.toml", text);
        shell.refuses(&format!("{RUN} bad.toml random"), &[&["bad.toml"], phrases].concat());
    }
}

#[test]
fn every_command_s_help_has_an_example() {
    let shell = Shell::new();
    assert!(commands().len() > 15);
    for command in commands() {
        let help = shell.ok(&format!("{command} --help"));
        assert!(
            help.split_once("\nExample")
                .is_some_and(|(_, examples)| examples.contains(&format!("ludo {command}"))),
            "{command}"
        );
    }
}
