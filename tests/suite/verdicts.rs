//! The one rule for verdicts: what could change a conclusion is said before it, in every output.

use ludolab::solve::{Conduct, Problem, Solver};
use ludolab::{Engine, Rules, Setup};
use proptest::prelude::*;

use crate::invariants::{any_rules, seated};
use crate::support::{Shell, assert_says, contest, outcomes, players, rules, runner, seeded};

/// The commands that keep a CSV and a record, each up to its strategy.
const STUDIES: [&str; 6] = [
    "run random --games 240",
    "compare random --games 240 --players 2",
    "tournament --games 24 --players 2",
    "luck --games 24 --players 2 --strongest",
    "grade --games 24 --judge",
    "tune --games 70k --players 2 --against",
];

/// The text, JSON, CSV and page of a study must each have the `phrase`, the text in its first lines.
fn assert_every_output_warns(study: &str, flags: &str, phrase: &str) {
    let shell = Shell::new();
    let study = study.replace("grade", "grade fast");
    let out = if study.starts_with("tune") { "x.toml" } else { "x.csv" };
    let line = format!("{study} champion-1 {flags} --seed 1 --out {out}");
    let text = shell.ok(&line);
    let warnings = text.lines().take_while(|line| line.starts_with("Warning: "));
    assert_says(&warnings.collect::<String>(), &[phrase]);
    assert_says(&shell.json(&line)["caveats"].to_string(), &[phrase]);
    shell.ok("report x.json");
    for file in ["x.csv", "x.html", out] {
        assert_says(&shell.read(file), &[phrase]);
    }
}

#[test]
fn every_output_says_that_games_were_unfinished() {
    for study in STUDIES {
        assert_every_output_warns(study, "--rules trouble --max-throws 130", "limit of 130 throws");
    }
}

#[test]
fn every_output_says_what_played_for_the_champion() {
    let flags = "--rules trouble --set track=32 --set pieces=1";
    for study in STUDIES.iter().filter(|study| !study.starts_with("grade") && !study.starts_with("luck")) {
        assert_every_output_warns(study, flags, "tuned");
    }
    let run = Shell::new().json(&format!("run champion-1 random --games 24 {flags}"));
    assert_eq!(run["players"][0]["strategy"], "champion-1 (as tuned)");
}

#[test]
fn where_no_game_finishes_there_is_no_verdict() {
    let shell = Shell::new();
    let (text, _) = shell.exits(3, "compare chaser fast --max-throws 20 --require equal");
    assert_says(&text, &["There is no verdict", "raise --max-throws"]);
    assert_says(&shell.ok("grade fast --judge champion --games 24 --max-throws 20"), &["There is no grade"]);
    for command in ["tune --games 70k", "weaken chaser --target 30%"] {
        shell.refuses(&format!("{command} --max-throws 20"), &["every game was still unfinished"]);
    }
}

#[test]
fn a_few_unfinished_games_do_not_hide_a_clear_difference() {
    let found = Shell::new().json("compare chaser random --max-throws 750 --seed 1");
    assert!(found["unfinished"].as_u64() > Some(0) && found["verdict"] == "better", "{found}");
}

#[test]
fn no_worse_allows_a_loss_inside_the_margin() {
    let shell = Shell::new();
    // It loses about 5.4 points.
    let line = "compare aggressive chaser --seed 1";
    assert_eq!(shell.json(&format!("{line} --margin 6"))["verdict"], "worse");
    assert_eq!(shell.json(&format!("{line} --margin 6 --require no-worse"))["verdict"], "no-worse");
    assert_eq!(shell.json(&format!("{line} --margin 4 --no-worse"))["verdict"], "worse");
    assert_eq!(shell.json(&format!("{line} --margin 5.4 --no-worse --games 240"))["verdict"], "inconclusive");
    shell.refuses(&format!("{line} --no-worse --require better,equal"), &["use --require no-worse"]);
}

#[test]
fn strategies_that_play_alike_are_said_to() {
    let shell = Shell::new();
    shell.write("twice.toml", "[weights]\nprogress = 2");
    assert_says(&shell.ok("compare twice.toml fast"), &["made the same moves"]);
    assert_eq!(shell.json("compare chaser fast --margin 50")["same_moves"], false);
}

#[test]
fn the_ladder_lists_the_field_once_and_exactly() {
    let found = Shell::new().json("luck --against tuned --games 24 --seed 1");
    let ladder = found["ladder"].as_array().unwrap();
    for rung in ladder {
        let rate = &rung["win_rate"];
        assert_eq!(rung["exact"], rung["strategy"] == "tuned");
        assert_eq!(rung["exact"], rate["ci_low"] == rate["ci_high"]);
    }
    assert_eq!(ladder.iter().filter(|rung| rung["strategy"] == "tuned").count(), 1);
}

#[test]
fn a_missed_finish_is_called_one() {
    let shell = Shell::new();
    shell.write("dawdler.toml", "[weights]\nfinishes = -1\ncaptures = 0.1");
    let text = shell.ok("grade dawdler.toml --rules trouble --set pieces=2 --games 400 --seed 1");
    assert_says(&text, &["did not finish a piece"]);
}

#[test]
fn a_solution_is_within_its_stated_error_of_the_truth() {
    for game in
        ["classic pieces=1", "madn pieces=1", "danish pieces=1", "indian pieces=1", "trouble pieces=2"]
    {
        let solved = |residual| {
            let problem = Problem::new(rules(game), [Conduct::Best, Conduct::Best], residual).unwrap();
            Solver::solve(problem, &runner()).unwrap().solution()
        };
        let truth = solved(1e-7).first_player_wins;
        for rough in [1e-2, 1e-3, 1e-4, 1e-5].map(solved) {
            assert!((rough.first_player_wins - truth).abs() <= rough.error(), "{game}: {rough:?}");
        }
    }
    assert_says(&Shell::new().ok("solve --set pieces=1 --residual 1e-3"), &["wins 52% (51.5 to 52.2)"]);
}

#[test]
fn a_key_that_can_have_no_effect_gets_a_note() {
    let note = |settings| Shell::new().exits(0, &format!("run --games 24 {settings}")).1;
    assert_says(&note("--set safe=repel"), &["safe=repel has no effect, since no square is safe"]);
    assert!(!note("--set safe=repel --set safe_start=true").contains("no effect"));
}

/// The same rules with a key as `classic` has it, if they are valid.
fn without(rules: &Rules, key: &str) -> Option<Rules> {
    let mut json = serde_json::json!(rules);
    json[key] = serde_json::json!(Rules::default())[key].clone();
    serde_json::from_value(json).ok()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_key_that_is_called_idle_changes_no_game(rules in any_rules()) {
        let games = |rules: &Rules| {
            let mut setup = Setup::new(rules.clone(), 1);
            setup.throw_limit = 2000;
            let table = seated(rules, players(&["random", "aggressive", "fast"]));
            outcomes(&contest(&setup, &table), Engine::Auto, 0..60)
        };
        for idle in rules.idle_keys() {
            if let Some(plain) = without(&rules, idle.setting.split('=').next().unwrap()) {
                prop_assert!(games(&plain) == games(&rules), "{idle} in {rules}");
            }
        }
    }
}

#[test]
fn advice_says_why_there_is_no_move() {
    let advise = |position| Shell::new().ok(&format!("advise {position} --rules indian"));
    assert_says(&advise("'y,y,8,30/y,y,y,10 sixes=2' 6"), &["the third six in a row is lost"]);
    assert_says(&advise("y,y,y,y/y,y,y,10 3"), &["no piece is out"]);
}

#[test]
fn a_long_seed_is_also_given_as_text() {
    let shell = Shell::new();
    for command in [
        "run --games 24",
        "compare fast random",
        "weaken fast --target 50% --rules trouble --set pieces=1 --players 2 --games 240",
    ] {
        assert_says(
            &shell.ok(&format!("{command} --seed 18446744073709551615 --json")),
            &["\"18446744073709551615\""],
        );
    }
}
