//! The language of formulas: what it means, what it refuses, and that both engines agree on it.

use ludolab::engine::Playthrough;
use ludolab::engine::Seating;
use ludolab::strategy::{Feature, Heuristic};
use ludolab::{Engine, Player, Setup};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::invariants::{any_rules, seated, setup_for};
use crate::support::{
    Shell, assert_says, contest, game, lane_engines, outcomes, players, rules, sample, seeded,
};

fn any_formula(features: &'static [Feature]) -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        4 => select(features).prop_map(|feature| feature.name().to_owned()),
        1 => select(&["0", "1", "2", "6", "26", "200", "40000", "k"][..]).prop_map(str::to_owned),
    ];
    leaf.prop_recursive(4, 12, 3, |inner| {
        let signs = ["or", "and", "<", "<=", "==", "!=", ">=", ">", "+", "-", "*"];
        let forms = ["min(#a, #b)", "max(#a, #b)", "abs(#a)", "if(#a, #b, #c)", "(not #a)", "-#a"];
        let forms: Vec<_> =
            signs.iter().map(|sign| format!("(#a {sign} #b)")).chain(forms.map(String::from)).collect();
        (select(forms), inner.clone(), inner.clone(), inner)
            .prop_map(|(form, a, b, c)| form.replace("#a", &a).replace("#b", &b).replace("#c", &c))
    })
}

fn any_formulas() -> impl Strategy<Value = Player> {
    formulas_of(rules("classic").features())
}

pub fn formulas_of(features: &'static [Feature]) -> impl Strategy<Value = Player> {
    let weight = prop_oneof![(-3..=3).prop_map(|weight| 1000 * weight), -50_000..=50_000];
    (vec((any_formula(features), weight), 0..5), vec(any_formula(features), 0..3), -30..30).prop_filter_map(
        "it could overflow",
        |(terms, prefer, k)| {
            let start = Heuristic::default().with_param("k", k).unwrap().preferring(&prefer).unwrap();
            let add = |heuristic: Heuristic, (key, weight): &(String, i32)| {
                heuristic.with(key, f64::from(*weight) / 1000.0)
            };
            Player::from_heuristic("formulas", terms.iter().try_fold(start, add).unwrap()).ok()
        },
    )
}

pub fn assert_engines_agree(setup: &Setup, table: &[Player], games: u64) {
    let contest = contest(setup, table);
    let scalar = outcomes(&contest, Engine::Scalar, 0..games);
    for engine in lane_engines() {
        assert!(outcomes(&contest, engine, 0..games) == scalar, "{engine}, {}: {table:?}", setup.rules);
    }
}

proptest! {
    #![proptest_config(seeded(220))]

    #[test]
    fn any_formulas_play_the_same_games_on_every_engine(
        rules in any_rules(),
        table in vec(any_formulas(), 2..=6),
        places in any::<bool>(),
    ) {
        let table = seated(&rules, table);
        let mut setup = setup_for(rules, 1, places);
        setup.seating = Seating::Fixed;
        setup.throw_limit = 3000;
        // A formula is known to fit in 32 bits only on four arms.
        if let Err(error) = contest(&setup, &table).engine(lane_engines().next().unwrap()) {
            prop_assert!(setup.rules.board().arms > 4 && error.to_string().contains("32 bits"), "{error}");
            return Ok(());
        }
        assert_engines_agree(&setup, &table, 5);
    }

    /// A choice turns on a feature's exact value only rarely, so here every value is made to count.
    #[test]
    fn each_feature_has_the_same_value_on_every_engine(rules in any_rules(), size in 2usize..=6, k in 0..100) {
        let scrambled = |(index, feature): (usize, &Feature)| {
            let name = feature.name();
            (format!("abs(abs(abs({name} * 7 - {k}) - 20) - progress)"), if index % 2 == 0 { 1.0 } else { -1.0 })
        };
        let mut terms = rules.features().iter().enumerate().map(scrambled);
        let heuristic = terms.try_fold(Heuristic::default(), |all, (key, weight)| all.with(&key, weight)).unwrap();
        let mut setup = Setup::new(rules, 1);
        setup.seating = Seating::Fixed;
        setup.throw_limit = 3000;
        let table = seated(&setup.rules, vec![Player::from_heuristic("all", heuristic).unwrap(); size]);
        assert_engines_agree(&setup, &table, 3);
    }

    #[test]
    fn formulas_survive_a_file_and_a_record(player in any_formulas()) {
        let text = player.to_toml("x.toml".as_ref()).unwrap();
        prop_assert_eq!(&Player::from_toml("x", &text).unwrap(), &player);
        prop_assert_eq!(&serde_json::from_value::<Player>(json!(player)).unwrap(), &player);
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_jumble_is_read_or_refused_with_its_place(words in vec(select(&[
        "(", ")", ",", "-", "+", "*", "<", "<=", "=", "==", "!", "and", "or", "not", "min", "if", "abs", "lead", "1",
        "2147483647", "99999999999", "1.5", ".", " ", "é", "İ", "\u{0}", "\n", "−", "/", "_",
    ][..]), 0..12)) {
        match Heuristic::default().with(&words.concat(), 1.0) {
            Ok(heuristic) => drop(heuristic.check()),
            Err(error) => prop_assert!(error.to_string().contains("at character"), "{error}"),
        }
    }
}

#[test]
fn the_deepest_formula_that_is_allowed_plays_on_every_engine() {
    let level = |inner| format!("-1*-1 or-1 and-1<-1+-1*({inner})");
    let deep = (0..31).fold("progress".to_owned(), |inner, _| level(inner));
    let long = ["gain*die"; 110].join("-");
    let heuristic = Heuristic::default().with(&deep, 1.0).unwrap().with(&long, 1.0).unwrap();
    let table = vec![Player::from_heuristic("deep", heuristic).unwrap(); 2];
    assert_engines_agree(&Setup::new(rules("trouble"), 1), &table, 4);
}

#[test]
fn operators_bind_as_the_manual_says() {
    let game = game("classic", "y,y,y,9/y,y,y,y");
    let thrown = Playthrough::at(&game.rules, game.position, 3, 0).unwrap();
    let decision = thrown.decision(&game.rules).unwrap();
    for (text, value) in [
        ("2 + 3 * 4", 14),
        ("10 - 3 - 2", 5),
        ("-2 * -PROGRESS", 20),
        ("1 + 1 == 2", 1),
        ("not 1 == 2", 1),
        ("not 0 and 0", 0),
        ("1 or 0 and 0", 1),
        ("5 and -7", 1),
        ("min(die, 2) + max(die, 2) * abs(-10)", 32),
        ("if(gain > 3, 1, 2) + if(-4, 10, 20)", 12),
        ("(3 <= 3) + (3 >= 4) + (3 != 4) + (3 < 3)", 2),
    ] {
        let formula = Heuristic::default().formula(text).unwrap();
        assert_eq!(
            formula.expression.value(&|feature| decision.feature(feature, decision.moves()[0])),
            value,
            "{text}"
        );
    }
}

#[test]
fn a_mistake_is_refused_with_its_file_line_place_and_the_nearest_name() {
    let shell = Shell::new();
    let nested = format!("\"{}1{}\" = 1", "(".repeat(40), ")".repeat(40));
    let huge = format!("\"{}1\" = 1", "(".repeat(50_000));
    for (line, phrases) in [
        ("\"enters and leed < 0\" = 1", &["character 12", "did you mean `lead`"][..]),
        ("\"progress > haf\" = 1", &["character 12", "did you mean `half`"]),
        ("\"1 < die < 6\" = 1", &["character 9", "do not chain"]),
        ("\"die = 6\" = 1", &["write `==`"]),
        ("\"progress / 2\" = 1", &["no division"]),
        ("\"progress * 0.5\" = 1", &["not a whole number"]),
        ("\"min(gain)\" = 1", &["character 9", "`,` is needed"]),
        ("\"(gain\" = 1", &["it ends where `)`"]),
        ("\"risk_after * risk_after * risk_after * progress\" = 1", &["could overflow"]),
        ("\"risk_after * risk_after\" = 999", &["the score could overflow"]),
        ("\"GAIN*2\" = 1", &["given twice"]),
        ("prefer = [\"captures\"]", &["move `prefer` above"]),
        (&nested, &["nested over 32"]),
        (&huge, &["1000 characters"]),
    ] {
        shell.write("bad.toml", format!("[params]\nhalf = 26\n[weights]\n\"gain * 2\" = 0.001\n{line}\n"));
        shell.refuses("run bad.toml random", &[&["bad.toml, line 5"], phrases].concat());
    }
    for (text, phrase) in [
        ("[params]\nprogress = 1", "cannot name a param"),
        ("[params]\nhalf = 0.5", "whole number"),
        ("base = \"champion\"\n[weights]\ngain = 1", "cannot be added"),
    ] {
        shell.write("bad.toml", text);
        shell.refuses("run bad.toml random", &["bad.toml, line 2", phrase]);
    }
}

fn wins(shell: &Shell, strategy: &str) -> Value {
    shell.json(&format!("run '{strategy}' random --games 2000 --seed 1 --engine lanes"))["players"][0]["by_throwing_order"].clone()
}

#[test]
fn a_list_of_preferences_plays_as_weights_that_are_far_apart() {
    let shell = Shell::new();
    shell.write("list.toml", "prefer = [\"captures\", \"-enters\"]\n[weights]\nprogress = 1");
    shell.write(
        "typed.toml",
        "prefer\u{a0}= [\"min(captures, 9)\", \"-enters\"]\n[weights]\nprogress and 1 = 0\nProgress = 1",
    );
    assert_eq!(wins(&shell, "typed.toml"), wins(&shell, "list.toml"));
    shell.write("far.toml", "[weights]\ncaptures = 1000\nenters = -100\nprogress = 1");
    assert_eq!(wins(&shell, "list.toml"), wins(&shell, "far.toml"));
}

#[test]
fn a_base_and_changes_replace_what_has_the_same_key() {
    let shell = Shell::new();
    let file = |half, weight, captures| {
        format!(
            "prefer = [\"finishes\"]\n[params]\nhalf = {half}\n[weights]\n\"gain * (progress > half)\" = {weight}\ncaptures = {captures}"
        )
    };
    shell.write("base.toml", file(26, 1, 2).replace("finishes", "enters"));
    shell.write("whole.toml", file(10, -3, 2));
    shell.write("other.toml", file(40, -3, 7));
    shell.write("over.toml", "base = 'base.toml'\nprefer = 'finishes'\n[weights]\n'GAIN*(progress>Half)' = -3\n[params]\nHALF = 10");
    assert_eq!(shell.ok("strategies over.toml"), shell.ok("strategies whole.toml"));
    assert_eq!(wins(&shell, "other.toml:half=10,captures=2"), wins(&shell, "whole.toml"));
    assert_ne!(wins(&shell, "other.toml"), wins(&shell, "whole.toml"));
    assert_eq!(wins(&shell, "random:progress=1"), wins(&shell, "fast"));
    shell.refuses("run over.toml random --out base.toml", &["is an input"]);
    shell.refuses("run other.toml:haf=3 random", &["did you mean `half`"]);
    shell.refuses("run champion:gain=3 random", &["not made of weights"]);
    for path in ["chaser:gain=1", "./mixed"] {
        shell.write(path, "[weights]\nprogress = 1");
        assert_eq!(wins(&shell, path), wins(&shell, "fast"));
    }
}

#[test]
fn formulas_go_wherever_a_strategy_does_and_a_record_holds_them() {
    let shell = Shell::new();
    std::fs::copy(sample("formulas.toml"), shell.path("f.toml")).unwrap();
    shell.write("search.toml", "[rollouts]\ngames = 2\nstrategy = \"mixed:gain=1\"");
    let small = "--rules trouble --set pieces=2";
    for line in [
        "solve f.toml random",
        "grade f.toml --games 24",
        "run search.toml random --games 2",
        "weaken mixed --target 26% --games 2400 --seed 1 --out weak.toml",
        "run weak.toml random --games 24",
    ] {
        shell.ok(&format!("{line} {small}"));
    }
    let whole = shell.json("run f.toml mixed --games 600 --seed 1");
    let elsewhere = Shell::new();
    std::fs::copy(sample("run-2.json"), elsewhere.path("r.json")).unwrap();
    assert_eq!(elsewhere.json("resume r.json"), whole);
}

#[test]
fn advice_shows_each_term_s_part() {
    let shell = Shell::new();
    shell.write("f.toml", "prefer = ['captures']\n[weights]\nprogress = 0.1\n'enters and lead > 0' = 10");
    let line = "advise y,y,y,8/y,y,y,3 6 --rules trouble --judge f.toml";
    assert_says(&shell.ok(line), &["f plays yard to 0", "enters and lead > 0"]);
    for legal in shell.json(line)["moves"].as_array().unwrap() {
        let parts =
            legal["terms"].as_array().unwrap().iter().map(|term| term["part"].clone()).collect::<Vec<_>>();
        let wanted = if legal["from"] == 8 {
            json!([[0.9, 0.0], 0.9, false])
        } else {
            json!([[0.0, 10.0], 10.0, true])
        };
        assert_eq!(json!([parts, legal["score"], legal["chosen"]]), wanted);
    }
}

#[test]
fn the_examples_and_the_new_built_ins_play_on_the_lanes_without_allocating() {
    let examples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/strategies")).unwrap();
    let mut names: Vec<_> = examples.map(|entry| entry.unwrap().path().display().to_string()).collect();
    names.extend(["defensive", "mixed", "expert"].map(String::from));
    assert_eq!(names.len(), 12);
    for name in names {
        let contest = contest(&Setup::new(rules("danish"), 1), &players(&[&name, "random"]));
        for engine in lane_engines().chain([Engine::Scalar]) {
            let counted = allocation_counter::measure(|| contest.play(engine, 0..4, |_| ()).unwrap());
            assert_eq!(counted.count_total, 0, "{name}, {engine}");
        }
    }
}
