//! The commands at five and six seats, with hands of moves, and in games that never end.

use std::collections::{HashMap, HashSet};

use ludolab::engine::Playthrough;
use ludolab::study::Tournament;
use ludolab::{Player, Setup};
use serde_json::Value;

use crate::support::{Shell, assert_says, played, players, rules, runner, sheet};

const SNAKES: &str = "--set jumps=[[10,1],[11,1],[12,1],[13,1],[14,1],[15,1]]";

/// It has `race.toml`, a judge for any game.
fn shell_with_a_judge() -> Shell {
    let shell = Shell::new();
    shell.write("race.toml", "[expectimax]\ndepth = 0\nevaluator = \"race\"");
    shell
}

#[test]
fn the_main_commands_work_in_each_preset_and_their_records_open() {
    for (preset, size) in [("banked", 2), ("two-dice", 3), ("parchis", 2), ("parcheesi", 2), ("six-arms", 5)]
    {
        for command in [
            "run fast random --places --games 6 --per-game rows.csv",
            "run fast random --games 2 --subtract-luck --judge race.toml",
            "compare fast random --games 6",
            "tournament fast chaser --games 2",
            "sweep fast random --vary captures=0,9 --games 2",
            "luck --games 2",
        ] {
            let shell = shell_with_a_judge();
            let line =
                format!("{command} --rules {preset} --set pieces=2 --players {size} --seed 1 --out r.csv");
            assert_eq!(shell.json(&line), shell.json("resume r.json"), "{line}");
        }
    }
}

#[test]
fn six_games_give_each_of_six_players_every_seat_and_a_place() {
    let shell = Shell::new();
    shell.ok("run --rules six-arms --places --games 6 --seed 1 --per-game rows.csv --out r.csv");
    let games = sheet(&shell.read("rows.csv"));
    for (player, row) in sheet(&shell.read("r.csv")).iter().enumerate() {
        let column = |name| games.iter().map(move |game| &game[&format!("p{player}_{name}")]);
        assert_eq!(HashSet::<_>::from_iter(column("seat")).len(), 6);
        assert_eq!(row["finished_6th"], column("place").filter(|place| *place == "6").count().to_string());
    }
    assert_says(&shell.ok("compare fast random --rules six-arms --players 6 --games 6"), &["five random"]);
}

#[test]
fn places_go_by_points_and_may_be_shared() {
    let shell = Shell::new();
    for table in ["--players 4", "--set teams=true", "fast random --set teams=true"] {
        let flags = "--rules points --set turns=1 --places --games 200 --seed 1 --engine scalar";
        let found = shell.json(&format!("run {table} {flags} --out r.csv"));
        assert_eq!(shell.json("resume r.json"), found);
        let players = found["players"].as_array().unwrap();
        let in_place =
            |place: usize| players.iter().filter_map(|one| one["places"][place].as_u64()).sum::<u64>();
        match table.contains("teams") {
            true => {
                assert_eq!([0, 1, 2].map(in_place), [100, 100, 0].map(|each| each * players.len() as u64))
            }
            false => assert!(in_place(0) == 200 && in_place(1) > 200 && in_place(3) < 200),
        }
    }
}

#[test]
fn tuning_at_a_table_of_five_can_be_resumed() {
    let shell = Shell::new();
    let game = "--rules points --set arms=5 --set track=45 --set turns=2 --players 5 --seed 1";
    let found = shell.json(&format!("tune --only gain,captures --games 70k {game} --out t.toml"));
    assert_eq!(shell.json("resume t.json"), found);
}

#[test]
fn a_large_pool_has_as_many_tables_of_six_as_duels() {
    let weighted = |weight| Player::load(&format!("fast:captures={weight}")).unwrap();
    for (named, tables) in [(3, 4 * 3), (6, 7 * 6 + 7), (63, 2 * 64 * 63)] {
        let pool = (1..=named).map(weighted).collect();
        let tournament = Tournament::new(Setup::new(rules("six-arms"), 1), pool, 6, 1).unwrap();
        assert_eq!(tournament.standings().tables, tables);
    }
}

#[test]
fn a_game_may_be_won_by_the_hand_that_it_begins_with() {
    let shell = Shell::new();
    let found = shell
        .json("run fast --rules parcheesi --set pieces=1 --position '67/3 hand=4' --games 3 --out r.csv");
    assert_eq!((found["mean_throws"].as_f64(), found["players"][0]["wins"].as_u64()), (Some(0.0), Some(3)));
    assert_eq!(shell.json("resume r.json"), found);
}

#[test]
fn with_a_hand_the_die_can_be_tuned() {
    let refusal = |rules| Shell::new().exits(2, &format!("tune --with die --games 1 --rules {rules}")).1;
    assert_says(&refusal("classic"), &["`die` is the same for every move"]);
    assert_says(&refusal("two-dice"), &["one generation takes"]);
}

#[test]
fn with_a_hand_a_choice_of_a_data_set_is_named_by_its_throw_and_step() {
    let shell = Shell::new();
    let table = "replay chaser random --rules parcheesi --seed 1";
    shell.ok(&format!("{table} --out moves.csv"));
    let all = sheet(&shell.read("moves.csv"));
    let mut choices = all.chunk_by(|a, b| a["throw"] == b["throw"] && a["step"] == b["step"]);
    let (rules, mut step) = (rules("parcheesi"), 0);
    for line in shell.ok(&format!("{table} --json")).lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        step = if line["dice"].is_array() { 0 } else { step + 1 };
        let Some(legal) = line["legal"].as_array().filter(|legal| legal.len() > 1) else { continue };
        let rows = choices.next().unwrap();
        let chosen = rows.iter().find(|row| row["chosen"] == "1").unwrap();
        assert_eq!((rows.len(), &chosen["step"]), (legal.len(), &step.to_string()));
        for column in ["throw", "seat", "from", "value", "to", "captures"] {
            assert_eq!(chosen[column], line[column].to_string(), "{column}");
        }
        let position = rules.parse_position(&chosen["position"]).unwrap();
        let game = Playthrough::at(&rules, position, chosen["die"].parse().unwrap(), 0).unwrap();
        assert_eq!(game.moves().len(), rows.len());
    }
    assert!(choices.next().is_none() && all.iter().any(|row| row["step"] == "3"));
}

#[test]
fn luck_counts_a_throw_once_however_many_moves_it_gives() {
    let shell = Shell::new();
    let table = "--rules two-dice --players 2 --seating fixed --seed 1";
    let found = shell.json(&format!("luck --strongest fast --against random --games 1 {table}"));
    let mut has_choice = HashMap::<u64, bool>::new();
    for line in shell.ok(&format!("replay fast random {table} --json")).lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        *has_choice.entry(line["throw"].as_u64().unwrap()).or_default() |= !line["legal"][1].is_null();
    }
    let forced = has_choice.values().filter(|&&has_choice| !has_choice).count();
    assert!((found["forced_share"].as_f64().unwrap() - forced as f64 / has_choice.len() as f64).abs() < 1e-9);
}

#[test]
fn subtracting_luck_with_a_hand_leaves_the_rates_right_and_within_bounds() {
    let shell = shell_with_a_judge();
    let judged = |line: &str| shell.json(&format!("run {line} --seed 1 --subtract-luck --judge race.toml"));
    let found = judged("fast random --rules two-dice --set pieces=2 --set track=28 --games 400");
    let setup = Setup::new(rules("two-dice pieces=2 track=28"), 2);
    let truth = played(setup, players(&["fast", "random"]), 8000).summary().players[0].win_rate;
    let range = |player: &Value| player["ci_low"].as_f64().unwrap()..=player["ci_high"].as_f64().unwrap();
    assert!(range(&found["players"][0]).contains(&truth));
    for player in judged("fast random --games 3")["players"].as_array().unwrap().iter().map(range) {
        assert!(0.0 <= *player.start() && player.start() < player.end() && *player.end() <= 1.0);
    }
}

#[test]
fn the_outlook_of_a_search_plays_out_the_hand() {
    let rules = rules("parcheesi pieces=1");
    let judge = Player::from_toml("race", "[expectimax]\ndepth = 0\nevaluator = \"race\"").unwrap();
    let position = rules.parse_position("67/69 hand=4").unwrap();
    let outlook = ludolab::study::Outlook::new(&rules, position, &judge, None, &runner()).unwrap();
    assert_eq!(outlook.chances, [1.0, 0.0]);
}

#[test]
fn a_log_of_six_who_go_round_again_is_reviewed_and_an_illegal_one_is_refused() {
    let shell = shell_with_a_judge();
    let rules = "--rules six-arms --set pieces=1 --set capture_before_home=true";
    shell.write("game.csv", "seat,die,from\nF,1,76\nA,2,\nB,2,\nC,2,\nD,2,\nE,2,\nF,3,b\n");
    let review = format!("review game.csv {rules} --position 'y/y/y/y/y/76 turn=5'");
    assert_eq!(shell.json(&format!("{review} --judge race.toml"))["throws"], 7);
    assert_eq!(shell.json(&review)["throws"], 7);
    shell.write("game.csv", "seat,die,from\n5,1,y\n");
    shell.refuses("review game.csv --rules six-arms --judge race.toml", &["cannot move", "enter_on"]);
}

#[test]
fn games_that_never_end_are_unfinished_and_their_samples_are_short() {
    let shell = Shell::new();
    let (text, _) = shell.exits(0, &format!("run fast random {SNAKES} --games 1 --engine scalar"));
    assert_says(&text, &["1 of 1 game reached the limit of 1,000,000 throws"]);
    assert_eq!(shell.json(&format!("dice {SNAKES} --games 3 --seed 1"))["throws"], 6000);
    let advice = shell.ok(&format!("advise 1,2/3,4 1 {SNAKES} --set pieces=2 --judge random --games 1"));
    assert_says(&advice, &["unfinished, and were won by nobody"]);
    let found = shell.json(&format!("compare fast random {SNAKES} --max-throws 100"));
    assert_eq!((found["games"].as_u64(), found["verdict"].as_str()), (Some(96), Some("inconclusive")));
}
