//! `review` and `play` where a throw is more than a face, or a move more than a square.

use serde_json::{Value, json};

use crate::support::{Shell, assert_says};

/// Short games of each kind.
const GAMES: [&str; 6] = [
    "two-dice --set pieces=2",
    "banked --set pieces=2",
    "parchis --set pieces=2",
    "parcheesi --set pieces=2",
    "pachisi --set pieces=2 --set teams=false",
    "sorry --set pieces=3",
];

fn number(player: &Value, field: &str) -> f64 {
    player[field].as_f64().unwrap()
}

fn figures(review: &Value) -> Vec<[f64; 4]> {
    let of = |player| ["wins", "dice_luck", "given_away", "choices"].map(|field| number(player, field));
    review["players"].as_array().unwrap().iter().map(of).collect()
}

/// A replay as a sheet. With a hand, each throw has a row of its own above those of its moves.
fn sheet_of(replay: &str) -> String {
    let row = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        let cast = ["die", "card"].iter().find_map(|name| line.get(name)).unwrap_or(&line["dice"][0]);
        let [first, second] = [line.get("moves").map_or(&line, |moves| &moves[0]), &line["moves"][1]];
        let cells = [&line["game"], &line["seat"], cast, &line["dice"][1], &first["from"], &first["to"]];
        let cells =
            cells.into_iter().chain([&line["value"], &second["from"], &second["to"], &line["choice"]]);
        Vec::from_iter(cells.map(|cell| cell.to_string().replace("null", ""))).join(",") + "\n"
    };
    format!(
        "game,seat,die,die2,from,to,value,from2,to2,choice\n{}",
        String::from_iter(replay.lines().map(row))
    )
}

#[test]
fn the_accounts_of_a_replay_balance_and_its_sheet_gives_the_same() {
    let shell = Shell::new();
    for rules in GAMES {
        let games = format!("champion random --players 4 --rules {rules} --games 2 --seed 1 --seating fixed");
        let replay = shell.ok(&format!("replay {games} --json"));
        shell.write("log.jsonl", &replay);
        let review = shell.json("review log.jsonl");
        let is_cast = |line: &&str| !line.contains("\"value\"");
        let counts = json!([review["games"], review["unfinished"], review["throws"]]);
        assert_eq!(counts, json!([2, 0, replay.lines().filter(is_cast).count()]), "{rules}");
        let run = shell.json(&format!("run {games}"));
        for (seat, player) in review["players"].as_array().unwrap().iter().enumerate() {
            let gains =
                ["expected", "dice_luck", "from_others", "judge_error"].map(|part| number(player, part));
            let result = gains.iter().sum::<f64>() - number(player, "given_away");
            assert!((result - number(player, "wins")).abs() < 1e-9, "{rules}: {player}");
            assert_eq!(player["wins"], run["players"][seat]["wins"], "{rules}");
            assert_eq!(number(player, "given_away") > 0.0, seat > 0, "{rules}");
        }
        shell.write("log.csv", sheet_of(&replay));
        assert_eq!(
            figures(&shell.json(&format!("review log.csv --rules {rules}"))),
            figures(&review),
            "{rules}"
        );
    }
}

#[test]
fn luck_averages_nothing_by_the_odds_of_each_cast() {
    let shell = Shell::new();
    let pachisi = "pachisi --set pieces=1 --set teams=false --position 70/60/50/40";
    let sorry = "sorry --set pieces=1 --position '50/58 deck=00301000000'";
    let cowries = [("25", 1), ("10", 6), ("2", 15), ("3", 20), ("4", 15), ("5", 6), ("6", 1)];
    for (rules, odds) in [(pachisi, &cowries[..]), (sorry, &[("3", 3), ("5", 1)])] {
        let luck = |&(cast, odds): &(&str, u8)| {
            shell.write("log", format!("seat,die,from,choice\n0,{cast},,0\n"));
            f64::from(odds)
                * number(&shell.json(&format!("review log --rules {rules}"))["players"][0], "dice_luck")
        };
        let weighted = Vec::from_iter(odds.iter().map(luck));
        assert!(weighted[0] != 0.0 && weighted.iter().sum::<f64>().abs() < 1e-9, "{weighted:?}");
    }
}

#[test]
fn the_costs_of_a_hand_s_moves_add_up_to_that_of_the_whole_hand() {
    let shell = Shell::new();
    let review = |rows: &str| {
        shell.write("log", format!("seat,die,from,value\n{rows}"));
        shell.json("review log --rules two-dice --position y,3,10,20/y,y,y,3/y,y,y,y/y,y,y,y")["players"][0]
            .clone()
    };
    let [one_way, other_way] = ["0,6-4,3,4\n,,20,6\n", "0,46,20,6\n0,,3,4\n"].map(review);
    assert!(number(&one_way, "given_away") > 0.0);
    for field in ["given_away", "dice_luck", "judge_error", "result"] {
        assert!((number(&one_way, field) - number(&other_way, field)).abs() < 1e-12, "{field}");
    }
}

#[test]
fn a_move_may_be_written_in_any_way_that_tells_it_apart() {
    let shell = Shell::new();
    for (rules, position, rows) in [
        ("sorry", "y,y,2,5/y,y,y,9", &["7,2,9", "7,5,9,2,5", "7.0,,,,,0"][..]),
        ("sorry", "y,y,2,5/y,y,y,9", &["7,2,8,5,6", "7,5,6,2,8", "7,2,6,5,8", "7,5,8,2,6"]),
        ("sorry", "y,y,y,3/y,y,y,9", &["10,3,16", "10,3,13"]),
        ("sorry", "y,y,y,3/y,y,y,9", &["11,3,39", "11,3,,9", "11,3,39,9,33"]),
        ("sorry", "y,y,y,3/y,y,y,9", &["Sorry!,y", "sorry,y,39", "0,-1"]),
        ("sorry", "y,y,25,40/y,y,y,2", &["4,25,25", "4,40,40"]),
        ("pachisi", "y,y,y,0/y,y,y,0/y,y,y,0/y,y,y,0", &["3,", "3,pass", "3,,,,,1"]),
    ] {
        let review = |row: &&str| {
            shell.write("log", format!("seat,card,from,to,from2,to2,choice\n0,{row}\n"));
            let review = shell.json(&format!("review log --rules {rules} --position {position}"));
            number(&review["players"][0], "result")
        };
        let results = Vec::from_iter(rows.iter().map(review));
        assert!(results.iter().all(|result| (result - results[0]).abs() < 1e-6), "{rows:?}: {results:?}");
    }
}

#[test]
fn a_row_that_is_illegal_or_unclear_is_refused_with_what_would_mend_it() {
    let shell = Shell::new();
    let (dice, cards) =
        ("two-dice --position y,y,3,10/y,y,y,30/y,y,y,y/y,y,y,y", "sorry --position y,2,5,30/y,y,y,9");
    for (rules, rows, phrases) in [
        (dice, "0,6-4,3", &["line 2", "could mean 2 moves", "column `value`", "3 to 7 with the 4"][..]),
        (dice, "0,6-4,3,7\n1,2-1,30,31", &["line 3 (throw 2)", "seat 0 has 6 still to play", "needs a row"]),
        (dice, "0,2-1,3,4\n0,,4\n0,,6", &["line 4 (throw 1)", "nothing is left to play"]),
        (dice, "0,6-4\n0,,5", &["line 3 (throw 1)", "cannot move from 5 with a 6-4", "legal moves: "]),
        (dice, "0,6-4,3,8", &["does not end on 8"]),
        (dice, "0,6-4", &["makes no move with a 6-4"]),
        (dice, "0,04-Jun,3", &["line 2", "not a throw of two dice", "a date"]),
        (cards, "0,10,2", &["could mean 2 moves", "column `to`"]),
        (cards, "0,7,2,3", &["column `from2`", "2 to 3 and 5 to 11 (choice"]),
        (cards, "0,6,2", &["`6` is not a card", "12, sorry"]),
        (cards, "0,8,", &["makes no move with an 8"]),
        ("sorry", &"0,3,\n1,3,\n".repeat(3), &["line 6", "the deck has none left", "deck=54044444444"]),
        ("pachisi --set may_pass=false", "0,3,", &["makes no move", "legal with --set may_pass=true"]),
        ("pachisi", "0,1,", &["`1` is not a throw", "10, 25"]),
        ("classic", "0,10,", &["not a throw from 1 to 6", "--rules pachisi"]),
        ("parchis", "0,5,y\n1,,y", &["line 3", "without a throw"]),
    ] {
        shell.write("log", format!("seat,die,from,to\n{rows}\n"));
        shell.refuses(&format!("review log --rules {rules}"), phrases);
    }
}

#[test]
fn a_column_of_another_game_is_passed_over() {
    let shell = Shell::new();
    shell.write("log", "seat,die,from,value,value,choice\n0,6,y,high,9,mine\n");
    assert_eq!(shell.json("review log")["columns"]["not_read"], json!(["value", "choice"]));
}

#[test]
fn a_person_plays_every_game_in_parts_and_its_log_is_reviewed() {
    for (rules, extension) in GAMES.into_iter().zip(["csv", "csv", "jsonl", "csv", "jsonl", "csv"]) {
        let shell = Shell::new();
        let play = |name: &str, typed: String| {
            let line = format!(
                "play random --players 4 --rules {rules} --seed 2 --threads 1 --out {name}.{extension}"
            );
            shell.exits_given(0, &line, typed).0
        };
        let told = play("whole", format!("h\n{}", "1\n".repeat(2000)));
        assert_says(&told, &["champion would play", "(wins ", " won."]);
        let review = shell.ok(&format!("review whole.{extension}"));
        assert!(told.contains(review.split_once("\nColumns read").unwrap().0), "{told}\n{review}");
        for _ in 0..3 {
            assert_says(&play("parts", "1\n".into()), &["To go on"]);
        }
        assert_says(&play("parts", "1\n".repeat(2000)), &["Going on"]);
        assert_eq!(shell.read(&format!("parts.{extension}")), shell.read(&format!("whole.{extension}")));
    }
}
