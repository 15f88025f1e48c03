//! Both ends of version 4 of the bot protocol: hands of moves, six seats, and captures that are remembered.

use serde_json::{Value, json};

use crate::support::{Shell, assert_says, sample};

const LAPS: &str = "indian --set capture_before_home=true";
const HANDS: [&str; 4] = ["banked", "two-dice", "parchis", "parcheesi"];

fn served(strategy: &str) -> String {
    format!("\"cmd:'{}' bot {strategy}\"", env!("CARGO_BIN_EXE_ludo"))
}

fn with_example() -> Shell {
    let shell = Shell::new();
    shell.write("bot.py", include_str!("../../examples/bots/bot.py"));
    shell
}

/// A bot that greets with `version`, and gives one `reply` to everything else.
fn replying(shell: &Shell, version: u32, reply: &str) -> &'static str {
    let greeting = json!({ "protocol": version, "features": ["gain"] });
    shell.write("bot.sh", format!("head -n 1 >heard; echo '{greeting}'; head -n 1 >>heard; echo '{reply}'"));
    "'cmd:sh bot.sh'"
}

fn lengths(shell: &Shell, player: &str, rules: &str) -> Value {
    shell.json(&format!("run {player} random --rules {rules} --games 6 --seed 1 --threads 1"))["throws"]
        .clone()
}

fn ask(status: i32, rules: Value, decision: Value) -> String {
    let hello = json!({ "type": "hello", "players": 2, "rules": rules });
    let input = format!("{hello}\n{}\n", json!({ "type": "decide", "decisions": [decision] }));
    let (replies, said) = Shell::new().exits_given(status, "bot aggressive", input);
    if status == 0 { replies.lines().last().unwrap().to_owned() } else { said }
}

#[test]
fn a_bot_is_told_what_the_samples_hold() {
    for (name, rules) in [
        ("protocol-4.jsonl", "six-arms --set capture_before_home=true --players 5"),
        ("protocol-4-hand.jsonl", "parcheesi --position '3,3,9,y/y,y,y,y doubles=1 hand=2,20 paired=0,1'"),
        ("protocol-4-dice.jsonl", "two-dice"),
    ] {
        let shell = Shell::new();
        let bot = replying(&shell, 4, "");
        shell.exits(1, &format!("replay {bot} fast --rules {rules} --seed 1"));
        assert_eq!(shell.read("heard"), std::fs::read_to_string(sample(name)).unwrap(), "{name}");
    }
}

#[test]
fn a_served_strategy_plays_its_own_games() {
    let shell = Shell::new();
    shell.write("search.toml", "[expectimax]\n[mistakes]\nworst = 0.2\nrandom = 0.2");
    let others = [LAPS, "points --set capture_bonus=20", "six-arms --players 6", "banked --set teams=true"];
    for rules in HANDS.into_iter().chain(others) {
        assert_eq!(lengths(&shell, &served("tuned"), rules), lengths(&shell, "tuned", rules), "{rules}");
    }
    for rules in ["parchis", "banked --set capture_before_home=true"] {
        let [outside, inside] = [&served("search.toml"), "search.toml"].map(|it| lengths(&shell, it, rules));
        assert_eq!(outside, inside, "{rules}");
    }
    shell.ok(&format!("check-bot {} --same-as random --rules parcheesi --players 3", served("random")));
}

#[test]
fn the_example_plays_as_chaser_and_passes_its_checks_at_every_table() {
    let shell = with_example();
    for rules in HANDS.into_iter().chain([LAPS]) {
        assert_eq!(
            lengths(&shell, "'cmd:python3 bot.py'", rules),
            lengths(&shell, "chaser", rules),
            "{rules}"
        );
    }
    assert_says(
        &shell.ok("check-bot 'cmd:python3 bot.py' --rules six-arms --set dice=2"),
        &["ok    6 players"],
    );
    let unlike = "check-bot 'cmd:python3 bot.py' --same-as fast --rules parcheesi --players 2";
    assert_says(&shell.exits(1, unlike).1, &["the bot plays", " with the ", "legal moves [["]);
}

#[test]
fn an_older_bot_plays_on_unless_there_is_a_hand() {
    let shell = with_example();
    let example = shell.read("bot.py");
    for version in ["1", "2"] {
        shell.write("bot.py", example.replace("\"protocol\": 4 if", &format!("\"protocol\": {version} if")));
        assert_eq!(lengths(&shell, "'cmd:python3 bot.py'", LAPS), lengths(&shell, "chaser", LAPS));
    }
    for (version, rules, phrase) in [(2, "parchis", "with a hand of moves 4"), (3, LAPS, "this program 4")] {
        let run = format!("run {} fast --rules {rules}", replying(&shell, version, ""));
        assert_says(&shell.exits(1, &run).1, &[phrase]);
    }
}

#[test]
fn a_bare_square_names_a_move_only_if_no_other_begins_there() {
    let shell = Shell::new();
    let start = "--rules two-dice --set pieces=2 --set win_with=1 --position '20,54/y,y hand=2,3' --seed 1";
    for (answer, told) in [
        ("54", Ok("54 to 56")),
        ("[54, 2.0]", Ok("54 to 56")),
        ("20", Err("20 (several moves begin there")),
        ("[54, 3]", Err("the illegal move [54, 3] in")),
        ("[20, 2.5]", Err("legal moves [[20, 2], [54, 2], [20, 3]]")),
        ("[20]", Err("[[FROM, VALUE], ...]")),
    ] {
        let bot = replying(&shell, 4, &format!("{{\"moves\": [{answer}]}}"));
        let replay = format!("replay {bot} fast {start}");
        match told {
            Ok(phrase) => assert_says(&shell.ok(&replay), &[phrase]),
            Err(phrase) => assert_says(&shell.exits(1, &replay).1, &[phrase]),
        }
    }
}

#[test]
fn an_app_need_send_only_the_pieces_the_seat_and_the_dice_or_the_hand() {
    // The piece on 20 captures with a 4 in Ludo, and with a 20 in Parchís.
    let pieces = json!([[-1, 8, 20, 45], [-1, -1, 6, 50]]);
    for (rules, more, answer) in [
        ("two-dice", json!({ "dice": [1, 4] }), "[20,4]"),
        ("two-dice", json!({ "hand": [4, 1] }), "[20,4]"),
        ("two-dice", json!({ "dice": [], "hand": [4] }), "[20,4]"),
        ("two-dice", json!({ "die": 41 }), "[20,4]"),
        ("banked", json!({ "dice": [4], "sixes": 1, "hand": [6, 4] }), "[20,4]"),
        ("banked", json!({ "dice": [6] }), "null"),
        ("parchis", json!({ "dice": [5] }), "[-1,5]"),
        ("parchis", json!({ "hand": [5] }), "[-1,5]"),
        ("parchis", json!({ "hand": [20] }), "[20,20]"),
        ("parcheesi", json!({ "dice": [3, 3], "doubles": 2 }), "null"),
        ("parcheesi", json!({ "hand": [20], "pieces": [[-1, -1, -1, 60], [-1, -1, -1, -1]] }), "null"),
        ("classic", json!({ "dice": [4] }), "20"),
    ] {
        let mut decision = json!({ "seat": 0, "pieces": pieces });
        decision.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        assert_eq!(ask(0, rules.into(), decision), format!("{{\"moves\":[{answer}]}}"), "{rules} {more}");
    }
    let laps = json!({ "capture_before_home": true, "pieces": 1 });
    let at_the_turn = |captures| json!({ "seat": 0, "pieces": [[50], [-2]], "die": 3, "captures": captures });
    assert_eq!(ask(0, laps.clone(), at_the_turn(json!([0, 0]))), r#"{"moves":[50]}"#);
    assert_says(&ask(2, laps, at_the_turn(json!([0]))), &["a number for each seat"]);
}

#[test]
fn a_decision_that_is_wrong_is_refused_by_its_cause() {
    let position = "y,y,8,20/y,y,y,y";
    for (decision, phrase) in [
        (json!({ "position": position }), "`dice` just thrown, or the `hand`"),
        (json!({ "dice": [1, 2] }), "needs `seat` and `pieces`"),
        (json!({ "position": position, "dice": [7, 1] }), "two faces"),
        (json!({ "position": position, "dice": [4] }), "two faces"),
        (json!({ "position": position, "dice": [4, 1], "hand": [4] }), "has the hand [1, 4], not [4]"),
        (json!({ "position": position, "hand": [9] }), "no throw leaves that `hand`"),
        (json!({ "position": position, "dice": [4, 1], "seat": 1 }), "not those of the `position`"),
        (json!({ "position": format!("{position} hand=3"), "dice": [4, 1] }), "nothing is thrown"),
        (json!({ "position": format!("{position}/y,y,y,y"), "dice": [4, 1] }), "greet again"),
    ] {
        assert_says(&ask(2, "two-dice".into(), decision), &["decision 0", phrase]);
    }
}

#[test]
fn an_endless_game_without_a_choice_is_refused_and_does_not_hang() {
    let rules =
        "--set pieces=1 --set capture_before_home=true --set safe_squares=0,1,2,3,4,5,6,7,8,9,10,11,12";
    with_example()
        .refuses(&format!("check-bot 'cmd:python3 bot.py' --same-as fast {rules}"), &["never a choice"]);
}
