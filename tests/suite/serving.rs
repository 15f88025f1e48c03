//! `ludo bot`, as an app calls it.

use serde_json::{Value, json};

use crate::support::{Shell, assert_near, assert_says};

const ASKED: u64 = 3000;
const WEAK: &str = "[weights]\nprogress = 1\n[mistakes]\nworst = 0.2\nrandom = 0.3";

/// The piece on 20 is the best to move, and that on 8 the only other.
fn decision(more: Value) -> Value {
    let mut decision = json!({ "seat": 0, "die": 3, "pieces": [[-1, -1, 8, 20], [0, -1, -1, -1]] });
    decision.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    decision
}

fn talk(rules: Value, decisions: &[Value]) -> String {
    let hello = json!({ "type": "hello", "players": 2, "rules": rules });
    format!("{hello}\n{}\n", json!({ "type": "decide", "decisions": decisions }))
}

fn answers(shell: &Shell, strategy: &str, rules: &str, decisions: &[Value]) -> Vec<i64> {
    let (replies, _) = shell.exits_given(0, &format!("bot {strategy}"), talk(rules.into(), decisions));
    let reply: Value = serde_json::from_str(replies.lines().last().unwrap()).unwrap();
    serde_json::from_value(reply.as_object().unwrap().values().next().unwrap().clone()).unwrap()
}

fn times(answers: &[i64], wanted: i64) -> u64 {
    answers.iter().filter(|&&answer| answer == wanted).count() as u64
}

fn with_weak_file() -> Shell {
    let shell = Shell::new();
    shell.write("weak.toml", WEAK);
    shell
}

fn served(strategy: &str) -> String {
    format!("\"cmd:'{}' bot {strategy}\"", env!("CARGO_BIN_EXE_ludo"))
}

/// What apps send, by the number of the decision.
const SEEDS: [fn(u64) -> Value; 12] = [
    |n| n.into(),
    |n| (4_093_218_850 + n).into(),
    |n| (n as u32).wrapping_mul(2_654_435_761).into(),
    |n| (n << 28).into(),
    |n| (1_790_000_000_000 + 700 * n).into(),
    |n| (1_790_000_000_000_000 + 1000 * n).into(),
    |n| ((1 << 52) + n).into(),
    |n| (u64::MAX - n).into(),
    |n| (-(n as i64)).into(),
    |n| (n as f64 / ASKED as f64).into(),
    |n| (1.79e9 + n as f64 / 1000.0).into(),
    |n| format!("table 7, move {n}").into(),
];

#[test]
fn any_seeds_that_differ_give_the_stated_rate_of_mistakes() {
    let shell = with_weak_file();
    for seed in SEEDS {
        let decisions: Vec<_> = (0..ASKED).map(|n| decision(json!({ "seed": seed(n) }))).collect();
        let moves = answers(&shell, "weak.toml", "classic", &decisions);
        // Half of the random moves happen to be the best.
        assert_near(times(&moves, 8), ASKED, 0.35, &format!("seeds like {}", seed(1)));
        let pairs = moves.chunks(2).filter(|pair| pair == &[8, 8]).count() as u64;
        assert_near(pairs, ASKED / 2, 0.35 * 0.35, &format!("two running, with seeds like {}", seed(1)));
    }
}

#[test]
fn the_rate_holds_with_a_tie_break_in_sorry_and_through_a_second_bot() {
    let shell = with_weak_file();
    let counted: Vec<_> = (0..ASKED).map(|n| decision(json!({ "seed": n, "tie_break": n % 12 }))).collect();
    for strategy in ["weak.toml", &served("weak.toml")] {
        assert_near(times(&answers(&shell, strategy, "classic", &counted), 8), ASKED, 0.35, strategy);
    }
    let card =
        |n| json!({ "seat": 0, "card": "3", "pieces": [[-1, -1, 2, 18], [-1, -1, -1, -1]], "seed": n });
    let choices = answers(&shell, "weak.toml", "sorry", &Vec::from_iter((0..ASKED).map(card)));
    assert_near(times(&choices, 0), ASKED, 0.35, "sorry");
}

#[test]
fn one_seed_for_every_position_gives_the_stated_rate_too() {
    let at = |(back, front): (i64, i64)| {
        decision(json!({ "seed": 4_093_218_850u64, "pieces": [[-1, -1, back, front], [-1, -1, -1, -1]] }))
    };
    let squares: Vec<_> = (0..20).flat_map(|back| (25..50).map(move |front| (back, front))).collect();
    let decisions: Vec<_> = squares.into_iter().map(at).collect();
    let moves = answers(&with_weak_file(), "weak.toml", "classic", &decisions);
    assert_near(moves.iter().filter(|&&from| from < 20).count() as u64, 500, 0.35, "one seed");
}

#[test]
fn a_seed_alone_fixes_the_answer_however_it_is_written_and_whenever_it_is_asked() {
    let shell = with_weak_file();
    shell.write("rollouts.toml", "[rollouts]\ngames = 1");
    for strategy in ["random", "weak.toml", "rollouts.toml"] {
        let ask = |seeds: Vec<Value>| {
            let decisions: Vec<_> = seeds.into_iter().map(|seed| decision(json!({ "seed": seed }))).collect();
            answers(&shell, strategy, "classic", &decisions)
        };
        let mut moves = ask((0..100).map(Value::from).collect());
        assert!((15..85).contains(&times(&moves, 8)), "{strategy}");
        assert_eq!(ask((0..100).map(|n| f64::from(n).into()).collect()), moves);
        moves.reverse();
        assert_eq!(ask((0..100).rev().map(|n| n.to_string().into()).collect()), moves);
    }
    for (seed, phrase) in [(json!(1e30), "as text"), (json!([1]), "a number or text")] {
        let input = talk("classic".into(), &[decision(json!({ "seed": seed }))]);
        assert_says(&shell.exits_given(2, "bot random", input).1, &["decision 0", phrase]);
    }
}

/// The draws are the system's, so each bound is one that chance breaks less than once in 10⁹ times.
#[test]
fn without_a_seed_each_start_draws_afresh() {
    let shell = with_weak_file();
    let unseeded = vec![decision(json!({})); ASKED as usize];
    for (strategy, rate) in [("random", 0.5), ("weak.toml", 0.35)] {
        let [first, second] = [(); 2].map(|()| answers(&shell, strategy, "classic", &unseeded));
        assert_ne!(first, second);
        assert!((times(&first, 8) as f64 / ASKED as f64 - rate).abs() < 0.06, "{strategy}");
    }
    let first_move = || answers(&shell, "random", "classic", &unseeded[..1]);
    let once = first_move();
    assert!((0..40).any(|_| first_move() != once));
}

#[test]
fn a_served_strategy_with_mistakes_plays_the_games_that_it_plays_in_a_run() {
    let shell = with_weak_file();
    shell.write("search.toml", "[rollouts]\ngames = 1\n[mistakes]\nworst = 0.3");
    for (strategy, rules, games) in [
        ("weak.toml", "classic", 200),
        ("weak.toml", "points", 50),
        ("weak.toml", "sorry", 50),
        ("search.toml", "trouble", 10),
        ("easy", "classic", 50),
        ("hard", "parchis", 10),
    ] {
        let play = |player: &str| {
            shell.json(&format!("run {player} random --rules {rules} --games {games} --seed 1"))["throws"]
                .clone()
        };
        assert_eq!(play(&served(strategy)), play(strategy), "{strategy} under {rules}");
    }
    shell.ok(&format!("check-bot {} --same-as weak.toml --players 2", served("weak.toml")));
}

#[test]
fn a_greeting_takes_what_a_rules_file_takes() {
    let shell = Shell::new();
    for (rules, label) in [
        (json!({ "base": "madn", "tries": 3 }), "madn tries=3"),
        (json!({ "pieces": 2, "Base": "Sorry", "version": 2 }), "sorry pieces=2"),
        (json!({ "game": "pachisi" }), "pachisi"),
        (json!({ "Must-Capture": "yes" }), "classic must_capture=true"),
    ] {
        let (replies, _) = shell.exits_given(0, "bot random", talk(rules, &[]));
        assert_says(&replies, &[&format!(r#""rules":"{label}""#)]);
    }
    for (rules, phrase) in [
        (json!({ "base": "mad" }), "madn"),
        (json!({ "base": 2 }), "one preset"),
        (json!({ "base": "madn", "game": "sorry" }), "one preset"),
        (json!({ "version": 99 }), "upgrade"),
        (json!(["madn"]), "a preset's name"),
    ] {
        assert_says(&shell.exits_given(2, "bot random", talk(rules, &[])).1, &["line 1", phrase]);
    }
}
