//! Reviewing logs of real games.

use serde_json::Value;

use crate::support::{Shell, assert_says};

fn steps(replay: &str) -> Vec<Value> {
    replay.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The same games as a sheet, with only what a person would write.
fn sheet_of(replay: &str) -> String {
    let row = |step: &Value| {
        let from = step["from"].to_string().replace("null", "").replace("-1", "y");
        format!("{},{},{},{from}\n", step["game"], step["seat"], step["die"])
    };
    format!("game,seat,die,from\n{}", steps(replay).iter().map(row).collect::<String>())
}

fn number(player: &Value, field: &str) -> f64 {
    player[field].as_f64().unwrap()
}

#[test]
fn the_parts_add_up_to_the_results_of_the_run_under_any_goal() {
    let shell = Shell::new();
    for (rules, run_flags) in [("danish", ""), ("partners", ""), ("points", ""), ("trouble", "--places")] {
        let games = format!(
            "champion random fast random --rules {rules} --games 60 --seed 1 --seating fixed {run_flags}"
        );
        shell.write("log.jsonl", shell.ok(&format!("replay {games} --json")));
        let review = shell.json(&format!("review log.jsonl --rules {rules}"));
        let run = shell.json(&format!("run {games}"));
        assert_eq!((&review["games"], &review["unfinished"]), (&60.into(), &0.into()));
        for (seat, player) in review["players"].as_array().unwrap().iter().enumerate() {
            let gains: f64 = ["expected", "dice_luck", "from_others", "judge_error"]
                .map(|part| number(player, part))
                .iter()
                .sum();
            assert!((gains - number(player, "given_away") - number(player, "wins")).abs() < 1e-9, "{player}");
            assert_eq!(player["wins"], run["players"][seat]["wins"], "{rules}");
            // The judge makes no mistakes by its own lights.
            assert_eq!(number(player, "given_away") > 0.0, seat > 0);
            let costs: Vec<_> =
                player["mistakes"].as_array().unwrap().iter().map(|slip| number(slip, "cost")).collect();
            assert!(costs.is_sorted_by(|a, b| a >= b) && costs.len() == if seat > 0 { 10 } else { 0 });
        }
    }
}

#[test]
fn a_perfect_judge_has_no_error_and_a_mistake_costs_what_advice_says() {
    let shell = Shell::new();
    let flags = "--rules trouble --set pieces=2";
    shell.ok(&format!("solve {flags} --out t.table"));
    shell.write("log.jsonl", shell.ok(&format!("replay random random {flags} --games 20 --seed 1 --json")));
    let player = &shell.json(&format!("review log.jsonl {flags} --judge t.table"))["players"][0];
    assert!(number(player, "judge_error").abs() < 1e-3, "{player}");
    let worst = &player["mistakes"][0];
    let advice =
        shell.json(&format!("advise {} {} {flags} --judge t.table", worst["position"], worst["die"]));
    let [best, played] = [0, 1].map(|rank| &advice["moves"][rank]);
    assert_eq!([&best["from"], &played["from"]], [&worst["best"], &worst["played"]]);
    assert_eq!(number(best, "chance") - number(played, "chance"), number(worst, "cost"));
}

#[test]
fn a_sheet_is_read_as_people_save_it() {
    let shell = Shell::new();
    let replay = shell.ok("replay fast random chaser --rules trouble --games 3 --seed 1 --json");
    let review = |log: Vec<u8>| {
        shell.write("log.txt", log);
        let review = shell.json("review log.txt --rules trouble");
        let figures = |player: &Value| ["wins", "dice_luck", "given_away"].map(|field| number(player, field));
        review["players"].as_array().unwrap().iter().map(figures).collect::<Vec<_>>()
    };
    let clean = sheet_of(&replay);
    let wanted = review(replay.into());
    let wide = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        clean.clone().into(),
        format!("# seat die from\n{}", clean.replace("seat", "Player").replacen("\n1,", "\n1,,,\n,", 1))
            .into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        format!("Friday, from nine\n\n{}", clean.to_uppercase().replace(',', " ; ").replace('\n', "\n;;;\n"))
            .into(),
        clean.replace(",y\n", ",-1.0\n").replace(",\n", ",NaN\n").trim_end().into(),
        clean.replace(",\n", "\n").replace(',', "  ").into(),
        wide(format!("\u{feff}{}", clean.replace(',', "\t"))),
    ] {
        assert_eq!(review(saved), wanted);
    }
}

#[test]
fn players_who_change_seats_are_warned_of() {
    let shell = Shell::new();
    for (seating, caveats) in [("mixed", 1), ("fixed", 0)] {
        let log = shell.ok(&format!("replay fast random --games 2 --seed 1 --seating {seating} --json"));
        let review: Value = serde_json::from_str(&shell.exits_given(0, "review - --json", log).0).unwrap();
        assert_eq!(review["caveats"].as_array().unwrap().len(), caveats);
    }
}

#[test]
fn a_game_that_stops_early_is_reviewed_as_far_as_it_goes() {
    let shell = Shell::new();
    shell.write("log.csv", "seat,die,from\nA,6,y\nA,6,0\nA,2,6\nB,1,\n");
    let review = shell.json("review log.csv --out page.html");
    let first = &review["players"][0];
    assert_eq!((&review["unfinished"], &review["throws"], &first["wins"]), (&1.into(), &4.into(), &0.into()));
    assert!(number(first, "dice_luck") > 0.0 && (0.5..1.0).contains(&number(first, "result")));
    assert_says(&shell.read("page.html"), &["stops before anyone has won", "<polyline"]);
    assert_eq!(shell.json("review log.csv --players 4")["players"].as_array().unwrap().len(), 4);
    shell.refuses("review log.csv --out log.csv", &["log.csv"]);
}

#[test]
fn the_first_illegal_move_is_refused_with_its_line_the_position_and_the_legal_moves() {
    let shell = Shell::new();
    for (rows, phrases) in [
        (
            "0,6,y\n\n0,3,7\n0,9,9",
            &["line 4", "position: 0,y,y,y/y,y,y,y sixes=1", "legal moves: 0 to 3", "correct the log"][..],
        ),
        ("0,1,y", &["line 2", "legal moves: none", "enter_on=[1,6]", "enter_on_one=true"]),
        ("0,6,", &["makes no move", "yard to 0"]),
        ("0,2,\n0,3,\n1,1,", &["line 3", "seat 1's turn", "tries=2"]),
        ("1,2,\n2,3,\n1,1,", &["count the seats from 0"]),
        ("A,2,\nC,3,\nA,1,", &["without gaps"]),
        ("0,6,y\n0,3,1\n1,1,\n0,2,4", &["counted from 1"]),
        ("0,6,0\n0,3,3\n1,1,\n0,2,5", &["where each piece ended"]),
        ("0,7,", &["line 2", "`7` is not a throw"]),
        ("red,1,", &["line 2", "`red` is not a seat"]),
        ("0,6,x", &["line 2", "`x` is not a square"]),
        ("0,2,\n1,2,\"\n0,2,\n", &["line 3", "quotation mark"]),
        ("", &["no throws"]),
    ] {
        shell.write("log.csv", format!("seat,die,from\n{rows}"));
        shell.refuses("review log.csv --out page.html", phrases);
    }
    shell.write("log.csv", "seat,die,from\n0,2,\n1,2,\n2,2,\n");
    shell.refuses("review log.csv --players 2 --out page.html", &["line 4", "no seat 2", "--players"]);
    shell.refuses("review log.csv --judge fast --out page.html", &["cannot judge"]);
    shell.refuses("review log.csv --rules sorry --out page.html", &["only for Ludo"]);
    assert_eq!(shell.files(), ["log.csv"]);
}

#[test]
fn the_rule_that_an_engine_has_wrong_is_named() {
    let shell = Shell::new();
    for (rules, setting) in [
        ("classic", "own_square=stack"),
        ("classic", "third_six_lost=false"),
        ("classic", "overshoot=bounce"),
        ("classic", "again_on=[six,capture]"),
        ("classic", "start_out="),
        ("madn", "must_enter=false"),
        ("trouble", "track=32"),
        ("danish", "stars=[]"),
    ] {
        let typed = if setting.ends_with('=') { format!("{setting}1") } else { setting.into() };
        let replay = shell.ok(&format!(
            "replay random --players 4 --rules {rules} --set {typed} --games 9 --seed 1 --json"
        ));
        for log in [sheet_of(&replay), replay] {
            shell.write("log.txt", log);
            shell.refuses(
                &format!("review log.txt --rules {rules}"),
                &["The whole game is legal with", setting],
            );
        }
    }
}
