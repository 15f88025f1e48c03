//! The audit of dice, and the logs that it reads.

use std::fmt::Write;

use ludolab::Stop;
use ludolab::report::Printed;
use ludolab::study::{Audit, LogColumns, LogLayout, LogOptions};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::support::{Shell, assert_says};

fn fair(generator: &mut Pcg64, count: usize) -> Vec<u8> {
    (0..count).map(|_| generator.random_range(1..=6)).collect()
}

/// The share of `logs` logs that are called unfair.
fn alarms(logs: u32, mut log: impl FnMut(&mut Pcg64) -> Vec<u8>) -> f64 {
    let mut generator = Pcg64::seed_from_u64(1);
    let unfair = (0..logs).filter(|_| Audit::of_throws(log(&mut generator)).unwrap().fair == Some(false));
    unfair.count() as f64 / f64::from(logs)
}

#[test]
fn fair_logs_of_any_length_fail_at_most_once_in_a_hundred() {
    for length in [40, 200, 1000, 10_000] {
        let rate = alarms(8000, |generator| fair(generator, length));
        // The upper limit is 1% and three standard errors.
        assert!((0.002..0.0134).contains(&rate), "{length}: {rate}");
    }
}

/// Audits a log with a line of `length` throws for each player. The first one's threes are loaded by `bias`.
fn table(shell: &Shell, generator: &mut Pcg64, players: usize, length: usize, bias: f64) -> Audit {
    let mut log = String::new();
    for player in 0..players {
        write!(log, "P{player}:").unwrap();
        for die in fair(generator, length) {
            let is_loaded = player == 0 && generator.random_bool(bias * 1.2);
            write!(log, " {}", if is_loaded { 3 } else { die }).unwrap();
        }
        log.push('\n');
    }
    shell.write("log", log);
    let options = LogOptions::new(LogColumns::default(), Some(LogLayout::Throws));
    Audit::of_log_with(&shell.path("log"), &options, &Stop::default()).unwrap()
}

#[test]
fn the_shortest_logs_are_tested_exactly() {
    let ones = Audit::of_throws([1; 29]).unwrap();
    assert!(ones.fair == Some(false) && (ones.tests[0].p_value * 6f64.powi(28) - 1.0).abs() < 1e-9);
    // Four alike in five throws: 6 × 5 × 5 ways, and 6 more for five alike.
    assert!((Audit::of_throws([2, 2, 5, 2, 2]).unwrap().tests[0].p_value - 156.0 / 7776.0).abs() < 1e-12);
    for length in [1, 4, 8, 15, 29] {
        assert!(alarms(4000, |generator| fair(generator, length)) <= 0.01, "{length}");
    }
}

#[test]
fn a_short_log_that_passes_is_not_called_fair() {
    let text = Audit::of_throws(THROWS).unwrap().text();
    assert!(text.starts_with("The log is too short to tell") && !text.contains("look fair"), "{text}");
}

#[test]
fn the_verdict_is_one_of_three_and_fair_is_null_when_it_is_not_known() {
    let shell = Shell::new();
    let mut generator = Pcg64::seed_from_u64(1);
    for (throws, verdict, is_fair) in [
        (fair(&mut generator, 30), "too-short", json!(null)),
        (fair(&mut generator, 12_000), "fair", json!(true)),
        (vec![6; 30], "unfair", json!(false)),
    ] {
        shell.write("log", throws.iter().map(|die| format!("{die}\n")).collect::<String>());
        let audit = shell.json("dice log");
        assert_eq!((&audit["verdict"], audit.get("fair")), (&json!(verdict), Some(&is_fair)));
        let text = shell.ok("dice log");
        assert_says(&text, &["Not tested: whether a throw depends on the board", "one player"]);
        assert!(!text.contains("review") && audit["has_moves"] == false, "{text}");
    }
}

#[test]
fn a_log_with_moves_is_pointed_to_a_review() {
    let shell = Shell::new();
    shell.write("log.jsonl", shell.ok("replay fast random --games 2 --seed 1 --json"));
    shell.exits_given(0, "play --seed 3 --out log.csv", "1\n".repeat(9));
    for log in ["log.jsonl", "log.csv"] {
        assert_says(
            &shell.ok(&format!("dice {log}")),
            &["Not tested", "`ludo review`", "Columns read: seat, die."],
        );
        let audit = shell.json(&format!("dice {log}"));
        assert_eq!(audit["has_moves"], true);
        assert_eq!(audit["throws"], shell.json(&format!("review {log}"))["throws"]);
    }
}

#[test]
fn many_fair_players_fail_no_more_often_than_one() {
    let shell = Shell::new();
    let mut generator = Pcg64::seed_from_u64(1);
    let alarms = (0..400).filter(|_| table(&shell, &mut generator, 50, 30, 0.0).fair == Some(false)).count();
    // 1% and three standard errors.
    assert!(alarms <= 10, "{alarms}");
}

#[test]
fn the_stated_bias_is_caught_in_one_player_s_hands() {
    let shell = Shell::new();
    let mut generator = Pcg64::seed_from_u64(1);
    for (players, length) in [(1, 20), (4, 30), (4, 500)] {
        let bias = table(&shell, &mut generator, players, length, 0.0).detectable_bias;
        let caught = (0..400)
            .filter(|_| table(&shell, &mut generator, players, length, bias).fair == Some(false))
            .count();
        assert!((345..395).contains(&caught), "{players} × {length}: {caught}");
    }
    assert!(table(&shell, &mut generator, 4, 5000, 0.0).too_short);
}

#[test]
fn a_die_loaded_by_two_points_is_caught_once_the_log_is_long_enough() {
    for face in [3, 6] {
        let load = |generator: &mut Pcg64| {
            let throws = fair(generator, 10_000);
            throws.into_iter().map(|die| if generator.random_bool(0.024) { face } else { die }).collect()
        };
        assert!(alarms(400, load) > 0.87, "{face}");
    }
    let is_too_short =
        |length| Audit::of_throws(fair(&mut Pcg64::seed_from_u64(1), length)).unwrap().too_short;
    assert_eq!([9000, 10_000].map(is_too_short), [true, false]);
}

#[test]
fn sticky_sixes_and_shuffled_decks_are_caught() {
    let sticky = |generator: &mut Pcg64| {
        let mut throws = fair(generator, 10_000);
        for index in 1..throws.len() {
            if throws[index - 1] == 6 && generator.random_bool(0.08) {
                throws[index] = 6;
            }
        }
        throws
    };
    assert!(alarms(100, sticky) > 0.95);
    for cards in [6, 36, 60, 120, 600] {
        let deal = |generator: &mut Pcg64| {
            let mut throws: Vec<u8> = (1..=6).cycle().take(10_800).collect();
            throws.chunks_mut(cards).for_each(|deck| deck.shuffle(generator));
            throws.split_off(17)
        };
        assert_eq!(alarms(50, deal), 1.0, "{cards}");
    }
}

#[test]
fn the_simulator_s_own_dice_pass_and_are_those_of_its_games() {
    let shell = Shell::new();
    let audit = shell.json("dice --games 5k --seed 1");
    let run = shell.json("run random random random random --games 5k --seed 1");
    assert_eq!(audit["throws"].as_f64().unwrap(), (5000.0 * run["mean_throws"].as_f64().unwrap()).round());
    assert!(audit["fair"] == true && audit["too_short"] == false);
}

const THROWS: [u8; 12] = [6, 1, 3, 6, 6, 1, 2, 5, 4, 6, 2, 2];

fn rows(row: impl Fn(usize, &str, u8) -> String) -> String {
    THROWS.iter().enumerate().map(|(index, &die)| row(index + 1, ["Anna", "Bob"][index % 2], die)).collect()
}

#[test]
fn a_log_reads_the_same_however_it_was_saved() {
    let shell = Shell::new();
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let texts = [
        rows(|_, _, die| format!("{die}\n")),
        rows(|_, _, die| format!("{die} ")),
        rows(|_, _, die| format!("{die}, ")),
        rows(|_, _, die| format!("{die}")),
        rows(|n, _, die| format!("{die}{}", if n % 6 == 0 { "\r" } else { "," })),
        rows(|n, _, die| format!("{die}{}", if n % 5 == 0 { " # a note, 3\n" } else { " " })),
        rows(|_, who, die| format!("{who}: {die}\n")),
        rows(|_, who, die| format!("{who} {die}\n")),
        rows(|n, _, die| format!("{n},{die}\n")),
        format!("Game 3\n2026-01-05\n\n{}", rows(|_, _, die| format!("{die}\n\n"))),
        format!("\u{feff}Roll\r\n{}", rows(|_, _, die| format!("\"{die}.0\"\r\n"))),
        format!(
            "Our 2 games;;\n;;\nPlayer;Throw;Note\n{}",
            rows(|_, who, die| format!("{who};{die};a, b\n;;\n"))
        ),
        format!("turn,roll\n{}", rows(|n, _, die| format!("{},{die}.00E+00\n", 1 + n / 4))),
        format!("game,seat,die\n{}", rows(|n, _, die| format!("1,{},{die}\n", 1 + n % 2))),
        format!("sep=,\ntime,who,pips\n{}", rows(|n, who, die| format!("10:{n},\"{who}, Jr\", {die}\n"))),
    ];
    let unicode = utf16(format!("\u{feff}#\tWürfel\r\n{}", rows(|n, _, die| format!("{n}\t{die}\r\n"))));
    for bytes in texts.map(String::into_bytes).into_iter().chain([unicode]) {
        shell.write("log.csv", &bytes);
        let audit = shell.json("dice log.csv");
        let found = (&audit["throws"], &audit["faces"], &audit["six_then_one"]);
        let wanted = (&12.into(), &serde_json::json!([2, 3, 1, 1, 1, 4]), &2.into());
        assert_eq!(found, wanted, "{}", String::from_utf8_lossy(&bytes));
    }
    assert_says(&shell.ok("dice log.csv"), &["too short to tell", "followed by a one 2 times, against 0.7"]);
}

#[test]
fn a_cheat_is_named() {
    let shell = Shell::new();
    let mut log = "player,throw\n".to_owned();
    for (index, die) in fair(&mut Pcg64::seed_from_u64(1), 3000).into_iter().enumerate() {
        let name = ["Anna", "Bob", "ANNA.", "Cy"][index % 4];
        writeln!(log, "{name},{}", if index % 40 == 1 { 6 } else { die }).unwrap();
    }
    shell.write("log.csv", log);
    let text = shell.ok("dice log.csv");
    assert_says(&text, &["do not look fair", "sixes (Bob)"]);
    assert!(!text.contains("(Anna)") && !text.contains("ANNA"), "{text}");
}

#[test]
fn a_bad_throw_is_refused_with_its_line_and_an_ambiguous_log_with_a_question() {
    let shell = Shell::new();
    for (text, phrases) in [
        ("1\n2\n\n7\n3\n", ["line 4", "`7`"]),
        ("7\n2\n3\n", ["line 1", "`7`"]),
        ("1 2 x 4\n5 6\n", ["line 1", "`x"]),
        ("Dice\r\nplayer,throw\r\nA,1\r\n\r\nB,7\r\nA,2", ["line 5", "`7`"]),
        ("player,throw\nA,six\nB,2\nA,3\nB,4\n", ["line 2", "`six`"]),
        ("turn,roll\n-,(pips)\n1,4\n2,6\n", ["line 2", "`(pips)`"]),
        ("A,x\nB,3\nA,4\nB,2\n", ["line 1", "`x`"]),
        ("player,throw\nA,7\n", ["line 2", "`7`"]),
        ("red,blue\n1,2\n3,4\n", ["`red`, `blue`", "--column"]),
        ("1;2\n3;4\n", ["columns 1, 2", "--column"]),
        ("", ["no throws", "1 to 6"]),
    ] {
        shell.write("log.csv", text);
        shell.refuses("dice log.csv", &phrases);
    }
    shell.write("log.csv", "red,blue\n1,2\n3,\n");
    assert_eq!(shell.json("dice log.csv --column Blue")["faces"], serde_json::json!([0, 1, 0, 0, 0, 0]));
    assert_eq!(shell.json("dice log.csv --column all")["players"][0]["throws"], 2);
    shell.refuses("dice log.csv --column green", &["no column `green`", "`red`, `blue`"]);
}

#[test]
fn a_longer_log_takes_no_more_memory() {
    let shell = Shell::new();
    let replay = ("", "{\"seat\":0,\"die\":4}\n");
    for (heading, row) in [("", "4 "), ("player,throw\n", "Anna,4\n"), ("", "2025-03-01\n⚃\n"), replay] {
        let [short, long] = [50_000, 500_000].map(|throws| {
            shell.write("log.csv", heading.to_owned() + &row.repeat(throws));
            allocation_counter::measure(|| {
                let audit = Audit::of_log_with(
                    &shell.path("log.csv"),
                    &LogOptions::new(LogColumns::default(), None),
                    &Stop::default(),
                );
                assert_eq!(audit.unwrap().throws, throws as u64);
            })
        });
        assert_eq!(short.bytes_max, long.bytes_max);
    }
}
