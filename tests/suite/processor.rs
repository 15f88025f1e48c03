//! `--threads` and `--instruction-set` hold wherever games are played, and change no result.

use ludolab::engine::InstructionSet;

use crate::support::{Shell, assert_says, commands};

#[test]
fn every_command_that_plays_or_judges_games_takes_both_flags() {
    let shell = Shell::new();
    let plays_nothing = ["merge", "rules", "strategies", "completions"];
    for command in commands().iter().filter(|command| !plays_nothing.contains(&command.as_str())) {
        assert_says(&shell.ok(&format!("help {command}")), &["--threads", "--instruction-set"]);
    }
}

#[test]
fn a_table_with_a_network_or_a_search_plays_on_the_set_that_is_asked_for() {
    let shell = Shell::new();
    shell.write("search.toml", "[expectimax]\ndepth = 1");
    shell.write("rollouts.toml", "[rollouts]\ngames = 8\nstrategy = 'fast'");
    let slowest = InstructionSet::available().pop().unwrap();
    for strategy in ["champion", "search.toml", "rollouts.toml"] {
        let line = format!("run {strategy} fast --rules trouble --games 48 --seed 1 --json");
        let (result, notes) = shell.exits(0, &format!("{line} --instruction-set {slowest} --threads 1"));
        assert_says(&notes, &[&format!("Engine: mixed ({slowest}). Threads: 1.")]);
        assert_eq!(result, shell.ok(&line));
    }
    let advise = "advise y,y,8,30/y,y,y,10 6 --judge rollouts.toml";
    assert_eq!(shell.ok(&format!("{advise} --instruction-set {slowest} --threads 1")), shell.ok(advise));
}
