//! Teams and points in the commands.

use std::collections::BTreeSet;

use ludolab::game::Move;
use ludolab::learning::Arena;
use ludolab::strategy::{Design, Recipe};
use ludolab::study::TrainJob;
use ludolab::{Decision, Engine, Player, Setup, Strategy};
use serde_json::{Value, json};

use crate::support::{Shell, assert_says, contest, outcomes, played, players, rules, runner, sheet};

fn column(found: &Value, field: &str) -> Vec<Value> {
    found["players"].as_array().unwrap().iter().map(|player| player[field].clone()).collect()
}

#[test]
fn mixed_seating_keeps_partners_opposite_and_uses_every_such_order() {
    let orders = |table: &[&str]| {
        let contest = contest(&Setup::new(rules("partners"), 1), &players(table));
        (0..24).map(|game| contest.opening(game).seating().to_vec()).collect::<BTreeSet<_>>()
    };
    assert_eq!(orders(&["fast"; 2]), [vec![0, 1, 0, 1], vec![1, 0, 1, 0]].into());
    let four = orders(&["fast"; 4]);
    assert!(four.len() == 8 && four.iter().all(|order| order[0].abs_diff(order[2]) == 2));
}

#[test]
fn two_strategies_play_the_games_of_two_pairs_and_a_game_is_one_sample() {
    let shell = Shell::new();
    let shared = "--rules partners --seating fixed --games 500 --seed 1";
    let sides = shell.json(&format!("run fast chaser {shared}"));
    let seats = shell.json(&format!("run fast chaser fast chaser {shared}"));
    assert_eq!(sides, shell.json(&format!("run fast chaser --players 4 {shared}")));
    for field in ["wins", "ci_low", "ci_high", "side"] {
        assert_eq!(column(&seats, field), [column(&sides, field), column(&sides, field)].concat());
    }
    let number = |found: &Value, field, player: usize| column(found, field)[player].as_f64().unwrap();
    assert_eq!(number(&sides, "wins", 0) + number(&sides, "wins", 1), 500.0);
    let of_partners = number(&seats, "mean_captures_made", 0) + number(&seats, "mean_captures_made", 2);
    assert!((number(&sides, "mean_captures_made", 0) - of_partners).abs() < 1e-9);
    for field in ["fair_share", "first_thrower_win_rate", "mean_throws", "mean_captures"] {
        assert_eq!(sides[field], seats[field]);
    }
    assert_eq!(sides["fair_share"], 0.5);
    assert_says(&shell.ok(&format!("run fast chaser {shared}")), &["seats 1 and 3: chaser"]);
}

#[test]
fn rows_name_partners_and_credit_both() {
    let shell = Shell::new();
    shell.ok(
        "run fast chaser random mixed --rules partners --games 16 --seed 1 --out a.csv --per-game games.csv",
    );
    let row = &sheet(&shell.read("a.csv"))[3];
    assert_eq!([&row["side"], &row["partner"], &row["opponents"]], ["1", "chaser", "fast; random"]);
    for game in sheet(&shell.read("games.csv")) {
        let winner: usize = game["winner_index"].parse().unwrap();
        let places = [0, 1, 2, 3].map(|player| game[&format!("p{player}_place")] == "1");
        assert_eq!(places, [0, 1, 0, 1].map(|side| side == winner));
    }
    shell.ok("replay fast chaser --rules partners --games 3 --seed 1 --out moves.csv");
    let moves = sheet(&shell.read("moves.csv"));
    let winners: BTreeSet<_> =
        moves.iter().filter(|row| row["won"] == "1").map(|row| (&row["game"], &row["seat"])).collect();
    assert_eq!(winners.len(), 2 * 3);
}

#[test]
fn the_studies_measure_one_side_against_the_other() {
    let shell = Shell::new();
    let of = |line: &str| shell.json(&format!("{line} --rules partners --set pieces=2 --seed 1"));
    let compared = of("compare textbook random --against random");
    assert_eq!((&compared["verdict"], &compared["players"]), (&json!("better"), &json!(2)));
    let standings = of("tournament textbook --games 2000");
    let rates = [0, 1].map(|cell| standings["matrix"][cell]["win_rate"].as_f64().unwrap());
    assert!(rates[0] > 0.55 && (rates[0] + rates[1] - 1.0).abs() < 1e-9);
    assert!(of("tune --against random --games 100k")["tuned_against"][0]["ci_low"].as_f64() > Some(0.55));
    let weakened = of("weaken textbook --against random --target 53% --games 9600");
    assert!((weakened["win_rate"].as_f64().unwrap() - 0.53).abs() < 0.015);
    let luck = of("luck --games 120");
    assert_eq!(luck["ladder"][2]["win_rate"]["value"], 0.5);
    assert_says(&shell.ok("compare textbook random --rules partners"), &["Against a side of random"]);
}

#[test]
fn a_sweep_can_turn_teams_on() {
    let found = Shell::new().json("sweep fast random --players 4 --vary teams=false,true --games 8");
    assert_eq!([&found["cells"][0]["fair_share"], &found["cells"][1]["fair_share"]], [0.25, 0.5]);
}

#[test]
fn what_cannot_apply_is_refused_with_the_reason() {
    let shell = Shell::new();
    for (line, reason) in [
        ("run fast fast fast --rules partners", "two strategies, one for each side, or four"),
        ("compare fast random --players 3 --rules partners", "four seats"),
        ("run --places --rules partners", "no places"),
        ("run --places --set win_with=2", "no places"),
        ("solve --rules partners", "only two-player games"),
        ("solve --rules points", "cannot be solved"),
        ("train --rules partners --players 2", "tables of 4"),
    ] {
        shell.refuses(line, &[reason]);
    }
}

#[test]
fn a_move_that_loses_on_points_is_known_to() {
    let chances = |judge: &str| {
        let shell = Shell::new();
        shell.write("search.toml", "[expectimax]\ndepth = 1");
        let found = shell.json(&format!(
            "advise 'y,y,1,27/y,y,y,4 left=1' 3 --rules classic --set turns=9 --judge {judge}"
        ));
        found["moves"].as_array().unwrap().iter().map(|legal| legal["chance"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(chances("search.toml"), [1.0, 1.0]);
    let found = Shell::new().json("advise 'y,y,1,27/y,y,4,45 left=1' 3 --set turns=9 --judge fast");
    assert!(found["moves"].as_array().unwrap().iter().all(|legal| legal["chance"] == 0.0));
}

#[test]
fn a_network_learns_with_teams_and_for_points() {
    for rule_set in ["trouble teams=true pieces=2", "points"] {
        let rules = rules(rule_set);
        let recipe = Recipe::new(rules.clone(), &[rules.seats(2)], 600, 1);
        let mut training = TrainJob::new(recipe, Design::Specialist).unwrap();
        training.train(&runner(), &mut |_| Ok(())).unwrap();
        let table = vec![training.player(), Player::load("random").unwrap()];
        assert!(played(Setup::new(rules, 1), table, 1000).summary().players[0].ci_low > 0.55, "{rule_set}");
    }
}

struct FirstMove;

impl Strategy for FirstMove {
    fn choose(&self, decision: &Decision<'_>) -> Move {
        decision.moves()[0]
    }
}

#[test]
fn an_agent_is_rewarded_for_its_side_s_win() {
    let setup = Setup::new(rules("partners"), 1);
    let first_move = Player::custom("first", FirstMove);
    for others in [&["fast"][..], &["fast", "chaser", "random"]] {
        let mut arena = Arena::against(&setup, &players(others), &[], 1, None).unwrap();
        let mut rewards = Vec::new();
        while rewards.len() < 20 {
            let effect = arena.step(&[-1]).unwrap()[0];
            rewards.extend(effect.terminated.then_some(effect.won));
        }
        let table = [vec![first_move.clone()], players(others)].concat();
        let games = outcomes(&contest(&setup, &table), Engine::Auto, 0..20);
        assert_eq!(rewards, games.iter().map(|game| game.winner() == Some(0)).collect::<Vec<_>>());
    }
}

#[cfg(unix)]
#[test]
fn a_bot_of_the_first_protocol_plays_on_and_one_of_the_second_is_told_more() {
    let shell = Shell::new();
    shell.write("bot.py", include_str!("../../examples/bots/bot.py"));
    shell.ok("check-bot 'cmd:python3 bot.py' --rules partners");
    shell.write(
        "listen.sh",
        "head -n 1 > heard; echo '{\"protocol\": 2, \"features\": []}'; head -n 1 >> heard",
    );
    shell.exits(1, "run 'cmd:sh listen.sh' fast --rules points --set teams=true --position '56,56,56,56/1,1,1,1/y,y,2,3/1,1,1,1 left=9' --games 1 --seed 1");
    assert_eq!(shell.read("heard"), include_str!("../samples/protocol-2.jsonl"));
}
