//! Whether cowries, cards and pairs of dice are fair.

use ludolab::study::{Audit, DiceVerdict};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use serde_json::{Value, json};

use crate::support::{Shell, assert_says, rules};

const WORTHS: [&str; 7] = ["25", "10", "2", "3", "4", "5", "6"];
const CARDS: [&str; 11] = ["1", "2", "3", "4", "5", "7", "8", "10", "11", "12", "sorry"];

fn uniform(generator: &mut Pcg64) -> f64 {
    generator.random()
}

fn cowries(generator: &mut Pcg64, mouth_up: f64, throws: usize) -> Vec<&'static str> {
    (0..throws).map(|_| WORTHS[(0..6).filter(|_| uniform(generator) < mouth_up).count()]).collect()
}

/// While the deck has the card that is `wished` after the last, that has so much `extra` chance.
fn cards(
    generator: &mut Pcg64,
    draws: usize,
    extra: f64,
    wished: fn(&'static str) -> &'static str,
) -> Vec<&'static str> {
    let (mut deck, mut last) = (Vec::new(), "1");
    let draw = |_| {
        if deck.is_empty() {
            deck = [&CARDS.repeat(4)[..], &["1"]].concat();
        }
        let others = deck.iter().filter(|&&card| card != wished(last)).count() as f64 / deck.len() as f64;
        let stacked = deck
            .iter()
            .position(|&card| card == wished(last))
            .filter(|_| uniform(generator) * others < extra);
        last = deck.swap_remove(stacked.unwrap_or((uniform(generator) * deck.len() as f64) as usize));
        last
    };
    (0..draws).map(draw).collect()
}

fn fair_cards(generator: &mut Pcg64, draws: usize) -> Vec<&'static str> {
    cards(generator, draws, 0.0, |last| last)
}

fn failures(rule_set: &str, logs: usize, mut log: impl FnMut(&mut Pcg64) -> Vec<&'static str>) -> usize {
    let (rules, mut generator) = (rules(rule_set), Pcg64::seed_from_u64(1));
    (0..logs).filter(|_| Audit::of_casts(&rules, log(&mut generator)).unwrap().fair == Some(false)).count()
}

#[test]
fn fair_cowries_and_cards_fail_at_most_one_time_in_a_hundred() {
    for (length, logs) in [(5, 1000), (40, 1000), (300, 500), (2000, 100)] {
        let failed = [
            failures("pachisi", logs, |generator| cowries(generator, 0.5, length)),
            failures("pachisi mouth_up=0.2", logs, |generator| cowries(generator, 0.2, length)),
            failures("sorry", logs, |generator| fair_cards(generator, length)),
        ];
        assert!(failed.iter().all(|&failed| 100 * failed <= logs), "{length}: {failed:?} of {logs}");
    }
}

#[test]
fn the_bias_that_is_said_to_be_caught_is_caught() {
    let (length, logs, generator) = (1500, 100, &mut Pcg64::seed_from_u64(2));
    let bias = |rule_set, log| Audit::of_casts(&rules(rule_set), log).unwrap().detectable_bias;
    let (of_cowries, of_cards) =
        (bias("pachisi", cowries(generator, 0.5, length)), bias("sorry", fair_cards(generator, length)));
    assert!(
        (0.03..0.08).contains(&of_cowries) && (0.03..0.08).contains(&of_cards),
        "{of_cowries} {of_cards}"
    );
    let loaded = |generator: &mut Pcg64| {
        let fair = cowries(generator, 0.5, length).into_iter();
        fair.map(|worth| if uniform(generator) * 44.0 / 64.0 < of_cowries { "3" } else { worth }).collect()
    };
    let caught = [
        failures("pachisi", logs, loaded),
        failures("pachisi", logs, |generator| cowries(generator, 0.55, length)),
        failures("sorry", logs, |generator| cards(generator, length, of_cards, |_| "sorry")),
        failures("sorry", logs, |generator| cards(generator, length, 0.06, |last| last)),
    ];
    // Nine in ten, less two standard errors.
    assert!(caught.iter().all(|&caught| caught >= 84), "{caught:?}");
}

#[test]
fn a_card_that_the_deck_could_not_have_had_is_named() {
    let shell = Shell::new();
    shell.write("log", "Friday's cards\nAnna: 7 7 7\nBob: 7, Sorry!\nAnna: 7\n");
    assert_says(
        &shell.ok("dice log --rules sorry"),
        &["do not look fair", "number 6, on line 4, is one 7 more"],
    );
    for log in ["7 7 7 7\nGame 2\n7", "Game 1: 7 7 7 7\nGame 2: 7", "game;card\n1;7\n;7\n1.0;7 7\n2;7.0\n"] {
        shell.write("log", log);
        let audit = shell.json("dice log --rules sorry");
        assert_eq!(
            json!([audit["impossible_card"], audit["throws"], audit["faces"]]),
            json!([null, 5, null]),
            "{log}"
        );
        let seven = &audit["outcomes"][5];
        let expected = 2.0 * 4.0 / 45.0 + 3.0 / 44.0 + 2.0 / 43.0 + 1.0 / 42.0;
        assert!(seven["name"] == "7" && (seven["expected"].as_f64().unwrap() - expected).abs() < 1e-12);
    }
    let two_decks = [&CARDS.repeat(4)[..], &["1"]].concat().repeat(2);
    let audit = Audit::of_casts(&rules("sorry"), two_decks).unwrap();
    assert_eq!(audit.impossible_card, None);
    assert_eq!(Audit::of_casts(&rules("sorry"), ["2"; 5]).unwrap().verdict, DiceVerdict::Unfair);
}

#[test]
fn the_simulator_s_own_casts_pass_and_its_logs_give_the_same_counts() {
    let shell = Shell::new();
    for game in ["pachisi --set mouth_up=0.4", "sorry", "parcheesi", "banked"] {
        let flags = format!("--players 4 --rules {game} --games 12 --seed 1");
        let own = shell.json(&format!("dice {flags}"));
        shell.write("log", shell.ok(&format!("replay random {flags} --json")));
        let logged = shell.json("dice log");
        let counts =
            |audit: &Value| json!([audit["verdict"], audit["throws"], audit["faces"], audit["outcomes"]]);
        assert_eq!((counts(&own), &own["verdict"]), (counts(&logged), &json!("too-short")), "{game}");
        assert_eq!(logged["has_moves"], true);
        shell.exits_given(
            0,
            &format!("play random --players 4 --rules {game} --seed 1 --out game.csv"),
            "1\n".repeat(9),
        );
        let casts = shell.json("review game.csv")["throws"].as_u64().unwrap();
        assert_eq!(shell.json("dice game.csv")["throws"], casts * if game == "parcheesi" { 2 } else { 1 });
        std::fs::remove_file(shell.path("game.csv")).unwrap();
    }
    shell.write("log", shell.ok("replay random --players 2 --rules sorry --position '1/1 deck=00300000000' --set pieces=1 --games 9 --seed 1 --json"));
    assert_eq!(shell.json("dice log")["verdict"], "too-short");
    shell.refuses("dice log --rules pachisi", &["the log is of `sorry pieces=1`"]);
}

#[test]
fn two_dice_that_were_written_higher_first_are_fair() {
    let (shell, generator) = (Shell::new(), &mut Pcg64::seed_from_u64(1));
    let mut face = || generator.random_range(1..=6);
    let throws = Vec::from_iter((0..3000).map(|_| [face(), face()]).map(|[a, b]| (a.max(b), a.min(b))));
    for (headings, between) in [("", "-"), ("die\n", ""), ("die1,die2\n", ",")] {
        let rows = throws.iter().map(|(high, low)| format!("{high}{between}{low}\n"));
        shell.write("log", headings.to_owned() + &String::from_iter(rows));
        let audit = shell.json("dice log --rules two-dice");
        assert_eq!(json!([audit["throws"], audit["verdict"]]), json!([6000, "too-short"]), "{headings}");
    }
}

#[test]
fn what_is_not_a_cast_of_the_game_is_refused() {
    let shell = Shell::new();
    for (log, flags, phrases) in [
        ("2 3 25\n4 1\n", "", &["line 2", "`1` is not a throw", "10, 25"][..]),
        ("player,worth\nAnna,x\nBob,2\n", "", &["line 2", "`x` is not a throw"]),
        ("throw,count\n2,5\n3,6\n", "", &["tally", "one by one"]),
        ("2 3", "--layout tally", &["tally", "one by one"]),
        ("2 3", "--column roll", &["no line of headings"]),
        ("turn,got\n2,3\n3,4\n", "", &["line 1", "--column"]),
        ("nothing", "", &["holds no throws"]),
    ] {
        shell.write("log", log);
        shell.refuses(&format!("dice log --rules pachisi {flags}"), phrases);
    }
}
