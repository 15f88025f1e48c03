//! Tuning weights.

use ludolab::strategy::Feature;
use ludolab::study::{Scope, Tuning};
use ludolab::{Player, Rules, Setup, Work};

use crate::support::{
    Shell, assert_near, assert_says, assert_survives_interruption, played, players, rules, runner,
};

fn tuning(start: &str, fixed: &[&str], games: u64) -> Tuning {
    let mut scope = Scope::default();
    scope.fix = fixed.iter().map(|&key| key.into()).collect();
    let start = Player::load(start).unwrap();
    Tuning::new(Setup::new(Rules::default(), 1), 4, players(&["random"]), &start, &scope, Some(games))
        .unwrap()
}

#[test]
fn from_nothing_it_reaches_57_percent_and_reports_what_the_weights_really_win() {
    let mut tuning = tuning("random", &[], 3_000_000);
    tuning.play(&runner()).unwrap();
    let found = tuning.summary();
    let history = tuning.history();
    assert!(found.win_rate.ci_low > 0.57, "{found:?}");
    assert!(history[history.len() - 1].games_each > history[0].games_each);
    assert!(found.weights.iter().all(|(_, weight)| weight.abs() <= 100.0), "{:?}", found.weights);
    assert!(found.terms[0].worth.ci_low > 0.01 && found.not_tuned_against.len() == 3);

    let table = [vec![tuning.player()], players(&["random"; 3])].concat();
    let wins = played(Setup::new(Rules::default(), 99), table, 48_000).tally().players[0].wins();
    assert_near(wins, 48_000, found.win_rate.value, "on other dice");
}

#[test]
fn a_fixed_weight_stays_and_an_interrupted_search_ends_the_same() {
    let start = Player::load("textbook").unwrap().weights().unwrap().clone();
    let mut search = tuning("textbook", &["captures", "gain"], 100_000);
    assert_survives_interruption(search.clone());
    search.play(&runner()).unwrap();
    let found = search.heuristic().plain().clone();
    assert_eq!((found.get(Feature::Captures), found.get(Feature::Gain)), (start.get(Feature::Captures), 0.0));
    assert_ne!(found, start);
}

#[test]
fn the_program_writes_the_same_strategy_and_history_on_any_threads() {
    let shell = Shell::new();
    let tune = "tune --against fast --against chaser --players 2 --rules madn --games 200k --seed 4";
    let found = shell.json(&format!("{tune} --threads 1 --out a.toml"));
    assert_eq!(shell.json(&format!("{tune} --threads 3 --out b.toml")), found);
    assert_eq!((shell.read("a.toml"), shell.read("a.csv")), (shell.read("b.toml"), shell.read("b.csv")));
    assert_eq!(shell.read("a.csv").lines().count() as u64, 1 + found["generations"].as_u64().unwrap());
    let written = Player::load(shell.path("a.toml").to_str().unwrap()).unwrap();
    assert_eq!(serde_json::to_value(written.weights()).unwrap(), found["weights"]);
    shell.refuses("tune --fix capture", &["did you mean `captures`"]);
    shell.refuses("tune champion", &["not made of weights"]);
}

#[test]
fn a_start_that_is_not_beaten_is_kept_and_its_file_is_left_alone() {
    let shell = Shell::new();
    let start = format!("# My notes.\n{}", shell.ok("strategies expert"));
    shell.write("mine.toml", &start);
    let tune = "tune mine.toml --against textbook --games 100k --seed 1";
    let found = shell.json(&format!("{tune} --out other.toml"));
    let change = &found["change"];
    assert!(change["start_kept"] == true && change["gain"]["ci_high"].as_f64().unwrap() < 0.0, "{change}");
    assert_eq!(found["win_rate"], change["before"]["value"]);
    assert_eq!(
        Player::load(shell.path("other.toml").to_str().unwrap()).unwrap(),
        Player::load("expert").unwrap()
    );

    let text = shell.ok(&format!("{tune} --out mine.toml"));
    assert!(text.starts_with("Warning: Nothing was found that beats the start"), "{text}");
    assert_eq!(shell.read("mine.toml"), start);
    shell.ok("report mine.json");
    assert_says(
        &shell.read("mine.html"),
        &["Tuning made it worse", "Before, the start won", "After, it won"],
    );
}

#[test]
fn a_search_that_helps_says_by_how_much() {
    let shell = Shell::new();
    let found = shell.json("tune fast --players 2 --games 100k --seed 1");
    let [before, after, gain] =
        ["before", "after", "gain"].map(|part| found["change"][part]["value"].as_f64().unwrap());
    assert!(found["change"]["start_kept"] == false && gain > 0.03 && (after - before - gain).abs() < 1e-9);
    assert_eq!(found["win_rate"], after);
    let of_start = played(Setup::new(Rules::default(), 99), players(&["fast", "random"]), 48_000).summary();
    assert_near((before * 5000.0) as u64, 5000, of_start.players[0].win_rate, "the start");
}

const CAUTIOUS: &str = "description = 'Mine.'\nprefer = ['finishes']\n[params]\nhalf = 50\n[weights]\ngain = 0.01\n\
    'min(threats_after, 2) * (progress > half)' = -8\n'captures * 2' = 0\n";

#[test]
fn formulas_and_params_are_tuned_and_the_rest_is_kept() {
    let shell = Shell::new();
    shell.write("mine.toml", CAUTIOUS);
    let keys = "--only 'CAPTURES*2,min(threats_after,2)*(progress>half)' --with gap_after --param half=0..56";
    let found = shell.json(&format!("tune mine.toml {keys} --games 400k --seed 1 --out t.toml"));
    let written = Player::load(shell.path("t.toml").to_str().unwrap()).unwrap();
    let heuristic = written.heuristic().unwrap();
    assert_eq!(
        written.description(),
        "Mine. Tuned against random at a table of 4, under classic, with seed 1."
    );
    assert_eq!(heuristic.preferences().collect::<Vec<_>>(), ["finishes"]);
    let keys: Vec<_> = heuristic.weights().map(|(key, _)| key).collect();
    assert_eq!(keys, ["gain", "gap_after", "min(threats_after, 2) * (progress > half)", "captures * 2"]);
    assert!(heuristic.weight("gain").unwrap() == 0.01 && heuristic.weight("captures * 2").unwrap() > 0.0);
    assert!(
        heuristic.param("half") < Some(40) && found["params"]["half"] == heuristic.param("half").unwrap()
    );
    assert_eq!(shell.json("resume t.json"), found);
    for (flags, phrase) in [
        ("--param haf=0..5", "did you mean `half`"),
        ("--param half=5..5", "A below B"),
        ("--param half=0.5..5", "whole numbers"),
        ("--only half", "give its range"),
        ("--with lead", "same for every move"),
        ("--discover --fix gain", "drop --fix"),
    ] {
        shell.refuses(&format!("tune mine.toml {flags}"), &[phrase]);
    }
}

#[cfg(unix)]
#[test]
fn a_bot_s_parameter_is_tuned_and_its_record_starts_nothing_unasked() {
    let shell = Shell::new();
    let bot = include_str!("../../examples/bots/bot.py");
    let weights = "WEIGHTS = {\"captures\": int(sys.argv[1].removeprefix(\"greed=\"))}\nOLD = {";
    shell.write("bot.py", bot.replace("WEIGHTS = {", weights));
    let tune = "tune 'cmd:python3 bot.py greed={greed}' --rules trouble --set pieces=2 --players 2";
    let found = shell.json(&format!("{tune} --param greed=-10..4 --games 5k --seed 1 --out t.csv"));
    let greed = found["params"]["greed"].as_i64().unwrap();
    assert!(greed > 0 && found["command"] == format!("python3 bot.py greed={greed}"), "{found}");
    shell.ok("report t.json");
    assert!(shell.read("t.html").contains("--allow-commands"));
    shell.refuses(&format!("{tune} --param speed=0..1"), &["no {speed}"]);
    shell.refuses(&format!("{tune} --param greed=0..1 --out t.toml"), &["end it in .csv"]);
}

#[test]
fn discovery_keeps_a_few_terms_that_win_and_resumes_exactly() {
    let mut scope = Scope::default();
    scope.discover = true;
    scope.judge = Some(Player::load("champion-1").unwrap());
    let start = Player::load("random").unwrap();
    let mut search =
        Tuning::new(Setup::new(rules("trouble"), 1), 2, vec![start.clone()], &start, &scope, Some(150_000))
            .unwrap();
    assert_survives_interruption(search.clone());
    search.play(&runner()).unwrap();
    let found = search.summary();
    assert!((1..12).contains(&found.weights.len()) && found.win_rate.ci_low > 0.65, "{found:?}");
}
