//! The kinds of log that the audit of dice reads, asks about or refuses.

use ludolab::study::{Audit, LineKind, LogColumns, LogLayout, LogOptions};
use ludolab::{Result, Stop};
use serde_json::json;

use crate::support::{Shell, assert_says};

fn read_as(text: &str, layout: Option<LogLayout>) -> Result<Audit> {
    let shell = Shell::new();
    shell.write("log", text);
    Audit::of_log_with(&shell.path("log"), &LogOptions::new(LogColumns::default(), layout), &Stop::default())
}

fn read(text: &str) -> Audit {
    read_as(text, None).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

#[track_caller]
fn assert_throws(audit: &Audit, digits: &str, text: &str) {
    let wanted = Audit::of_throws(digits.bytes().map(|digit| digit - b'0')).unwrap();
    assert_eq!(
        (audit.layout, audit.faces, audit.pairs),
        (LogLayout::Throws, wanted.faces, wanted.pairs),
        "{text}"
    );
}

#[track_caller]
fn assert_refused(text: &str, phrases: &[&str]) {
    match read_as(text, None) {
        Ok(audit) => panic!("{text}\nwas read as {:?}", audit.faces),
        Err(error) => assert_says(&format!("{error}\n{text}"), phrases),
    }
}

const COUNTS: [u64; 6] = [12, 9, 11, 10, 8, 70];

fn by_face(row: impl Fn(usize, u64) -> String) -> String {
    (1..).zip(COUNTS).map(|(face, count)| row(face, count)).collect()
}

#[test]
fn a_tally_reads_the_same_however_it_is_laid_out() {
    let plain = by_face(|face, count| format!("{face},{count}\n"));
    let glyphs = ['⚀', '⚁', '⚂', '⚃', '⚄', '⚅'];
    for (text, left_out) in [
        (format!("face,count\n{plain}"), 0),
        (format!("Augen,Anzahl\n{plain}"), 0),
        (format!("Game 3\n2026-01-05\n\nroll,times\n{plain},\nTotal,120\n"), 3),
        (plain, 0),
        (by_face(|face, count| format!("{face}: {count}\n")), 0),
        (by_face(|face, count| format!("Face {face} - {count} times\n")), 0),
        (by_face(|face, count| format!("{face}s = {count} ({}%)\n", count * 5 / 6)), 0),
        (by_face(|face, count| format!("{} {count}\n", glyphs[face - 1])), 0),
        (by_face(|face, count| format!("   {count} {face}\n")), 0),
        (
            "face;count;expected;%\n".to_owned()
                + &by_face(|face, count| format!("{face};{count},0;20;{count}\n")),
            0,
        ),
        ("6\t70\n1\t12\n3\t11\n4\t10\n2\t9\n5\t8\n".into(), 0),
        ("ones 12\ntwos 9\nthrees 11\nfours 10\nfives 8\nsixes 70\n".into(), 0),
        ("1,2,3,4,5,6\n12,9,11,10,8,70\n".into(), 0),
        ("roll,6,1,3,4,2,5\nAnna,70,12,11,10,9,8\n".into(), 0),
        (by_face(|face, count| format!("Face {face}: {count}\n")), 0),
        ("6 5 4 3 2 1\n70 8 10 11 9 12\n".into(), 0),
        ("face,1,2,3,4,5,6,total\ncount,12,9,11,10,8,70,120\nexpected,20,20,20,20,20,20,120\n".into(), 1),
        ("| 1 | 2 | 3 | 4 | 5 | 6 |\n|-|-|-|-|-|-|\n| 12 | 9 | 11 | 10 | 8 | 70 |\n".into(), 1),
    ] {
        let audit = read(&text);
        let tests: Vec<_> = audit.tests.iter().map(|test| test.test.as_str()).collect();
        assert_eq!((audit.faces, audit.fair, tests), (COUNTS, Some(false), vec!["faces", "sixes"]), "{text}");
        assert_eq!(audit.left_out.lines, left_out, "{text}");
    }
    assert_eq!(read("face,count\n1,2\n2,1\n3,4\n4,2\n5,6\n6,3\n").faces, [2, 1, 4, 2, 6, 3]);
    assert_eq!(read("face,count\n1,\"1,002\"\n2,998\n3,0\n4,2\n5,6\n6,3\n").faces, [1002, 998, 0, 2, 6, 3]);
}

#[test]
fn the_faces_of_a_table_that_is_no_tally_are_not_taken_for_throws() {
    let shares = "face,percent\n".to_owned() + &by_face(|face, count| format!("{face},{count}\n"));
    let stacked = by_face(|face, count| format!("{face} {count}\n")).repeat(2);
    for text in [shares, stacked] {
        assert_refused(&text, &["lists the faces in order", "`column`"]);
    }
}

#[test]
fn a_count_that_could_be_a_share_is_refused() {
    let shares = ["14.100", "16.900", "15.200", "15.800", "13.100", "24.900"];
    let down = format!("face,frequency\n{}", by_face(|face, _| format!("{face},{}\n", shares[face - 1])));
    for (text, phrases) in [
        (down.replace(',', ";").replace('.', ","), ["line 2", "`14,100`"]),
        (down.replace("16.900", "17"), ["line 2", "`14.100`"]),
        (down.replace('.', "0.").replace("0.100", "1.000"), ["line 3", "`160.900`"]),
        (format!("1 2 3 4 5 6\n{}\n", shares.join(" ")), ["line 2", "share"]),
        (down.clone(), ["14100 throws", "plain digits"]),
    ] {
        assert_refused(&text, &phrases);
    }
    assert_eq!(read(&down.replace('.', " ")).throws, 100_000);
}

#[test]
fn labels_of_games_are_neither_throws_nor_notes_and_the_columns_are_named() {
    for heading in ["game_id", "Game no.", "matchId"] {
        let text = format!("{heading},seat,die,from\n1,0,6,y\n1,0,3,0\n#2,1,2,\n# 2,0,5,\n2,1,1,\n");
        let audit = read(&text);
        assert_throws(&audit, "63251", &text);
        assert_eq!(json!(audit.columns), json!({"read": ["seat", "die"], "not_read": [heading, "from"]}));
    }
    let tally = "face,count,percent\n".to_owned() + &by_face(|face, count| format!("{face},{count},9\n"));
    assert_eq!(json!(read(&tally).columns), json!({"read": ["face", "count"], "not_read": ["percent"]}));
}

#[test]
fn what_holds_other_throws_than_a_die_s_is_refused() {
    let shell = Shell::new();
    shell.ok("replay fast random --seed 1 --out moves.csv");
    shell.refuses("dice moves.csv --column die", &["data set"]);
    shell.write("log", "{\"seat\":0,\"die\":3}\n{\"seat\":0,\"die\":3,\"rules\":\"pachisi pieces=2\"}");
    shell.refuses("dice log", &["line 2", "separate files"]);
}

#[test]
fn a_tally_may_name_players() {
    for text in [
        "face,Anna,Bob,Total\n".to_owned()
            + &by_face(|face, count| format!("{face},{count},7,{}\n", count + 7)),
        "face,Anna,Bob,Both\n".to_owned()
            + &by_face(|face, count| format!("{face},{count},7,{}\n", count + 7)),
        "player,face,count\n".to_owned()
            + &by_face(|face, count| format!("Anna,{face},{count}\nBob,{face},7\n")),
        by_face(|face, count| format!("Anna {face} {count}\nBob {face} 7\n")),
        "player,1,2,3,4,5,6\nAnna,12,9,11,10,8,70\nBob,7,7,7,7,7,7\nTotal,19,16,18,17,15,77\n".into(),
        "      1 2 3 4 5 6\nAnna: 12 9 11 10 8 70\nBob: 7 7 7 7 7 7\n".into(),
    ] {
        let audit = read(&text);
        let players: Vec<_> = audit.players.iter().map(|one| (one.player.as_str(), one.faces)).collect();
        assert_eq!((audit.throws, players), (162, vec![("Anna", COUNTS), ("Bob", [7; 6])]), "{text}");
    }
}

#[test]
fn a_tally_shows_nothing_that_needs_an_order() {
    let shell = Shell::new();
    shell.write("log.csv", by_face(|face, count| format!("{face},{count}\n")));
    let text = shell.ok("dice log.csv");
    assert_says(&text, &["do not look fair", "120 throws", "no order"]);
    assert!(
        ["followed", "after 6", "in a row", "between"].iter().all(|phrase| !text.contains(phrase)),
        "{text}"
    );
    let audit = shell.json("dice log.csv");
    assert_eq!(audit["layout"], "tally");
    for field in ["pairs", "six_then_one", "six_then_one_expected", "six_runs", "droughts"] {
        assert_eq!(audit.get(field), Some(&json!(null)), "{field}");
    }
}

#[test]
fn what_could_be_a_tally_or_throws_is_asked_about() {
    for (text, faces) in [
        ("1,4\n2,6\n3,1\n4,4\n5,2\n6,6\n", [4, 6, 1, 4, 2, 6]),
        ("1 4\n2 6\n3 1\n4 7\n5 2\n6 6\n", [4, 6, 1, 7, 2, 6]),
        ("1 2 3 4 5 6\n4 6 1 4 2 6\n", [4, 6, 1, 4, 2, 6]),
        ("player,1,2,3,4,5,6\nAnna,4,6,1,4,2,6\n", [4, 6, 1, 4, 2, 6]),
        ("number,rolls\n1,4\n2,6\n3,1\n4,4\n5,2\n6,6\n", [4, 6, 1, 4, 2, 6]),
        ("12 15 11 13 14 16\n", [12, 15, 11, 13, 14, 16]),
        ("count\n4\n6\n1\n4\n2\n6\n", [4, 6, 1, 4, 2, 6]),
        ("face,count\n1,12\n2,9\n6,70\n", [12, 9, 0, 0, 0, 70]),
        ("roll,Anna\n1,12\n2,9\n6,70\n", [12, 9, 0, 0, 0, 70]),
        ("12 1\n9 2\n70 6\n", [12, 9, 0, 0, 0, 70]),
    ] {
        assert_refused(text, &["`layout` set to throws", "`layout` set to tally"]);
        assert_eq!(read_as(text, Some(LogLayout::Tally)).unwrap().faces, faces, "{text}");
    }
    let shell = Shell::new();
    shell.write("log", "1 2 3 4 5 6\n4 6 1 4 2 6\n");
    shell.refuses("dice log", &["--layout throws", "--layout tally"]);
    assert_eq!(shell.json("dice log --layout throws")["throws"], 12);
    assert_eq!(shell.json("dice log --layout tally")["throws"], 23);
    shell.write("log", "1,4\n2,6\n3,1\n4,4\n5,2\n6,6\n");
    assert_eq!(shell.json("dice log --column 2")["faces"], json!([1, 1, 0, 2, 0, 2]));
    shell.write("log", "player,1,2,3,4,5,6\nAnna,4,6,1,4,2,6\n");
    assert_eq!(shell.json("dice log --layout throws --column all")["faces"], json!([1, 1, 0, 2, 0, 2]));
}

#[test]
fn throws_that_resemble_a_tally_are_throws() {
    for (text, throws) in [
        ("turn,roll\n1,4\n2,6\n3,1\n4,4\n5,2\n6,6\n", "461426"),
        ("turn,face\n1,4\n2,6\n3,1\n4,3\n5,2\n6,5\n", "461325"),
        ("n,die\n1,4\n2,6\n3,1\n4,4\n5,2\n6,6\n", "461426"),
        ("roll,square\n4,14\n6,20\n1,21\n", "461"),
        ("4 6 1 3 2 5\n1 1 2 6 6 3\n", "461325112663"),
        ("1\n2\n3\n4\n5\n6\n", "123456"),
        ("1,3\n2,5\n3,4\n4,3\n5,6\n6,6\n7,5\n", "3543665"),
        ("game,seat,die,from,to\n1,2,3,4,7\n1,3,5,11,16\n1,0,6,12,18\n1,1,2,20,22\n", "3562"),
        ("1. 4\n2. 6\n3. 1\n", "461"),
    ] {
        assert_throws(&read(text), throws, text);
    }
}

#[test]
fn a_cell_may_hold_several_throws() {
    for text in [
        "number of dice,results,total\n3,\"2,5,1\",8\n1,6,6\n2,\"3,1\",4\n",
        "player,rolls\nAnna,2-5-1\nBob,6\nAnna,3+1\n",
        "turn\tthrows\n1\t[2, 5, 1]\n2\t[6]\n3\t[3, 1]\n",
        "player,rolls\nAnna,⚁⚄⚀\nBob,⚅\nAnna,⚂⚀\n",
        "2-5-1\n6\n3-1\n",
    ] {
        assert_throws(&read(text), "251631", text);
    }
    assert_refused("piece,rolls\n1,2 5 1\n4,6\n2,3 1\n", &["`piece`, `rolls`", "`column`"]);
    assert_refused("dice;outcome\n3;2 5 1\n1;6\n2;3 1\n", &["`dice`, `outcome`", "`column`"]);
    assert_refused("piece,rolls\n1,251\n4,66\n1,31\n", &["`piece`, `rolls`", "`column`"]);
    assert_refused("piece,rolls\n1,251\n4,66\n2,31\n", &["line 2", "`layout`"]);
    assert_refused("qty,outcome\n3,251\n2,66\n2,31\n", &["`qty`, `outcome`", "`column`"]);
    assert_refused("number of dice,results\n3,2 and 5 and 1\n2,6 and 6\n", &["2 and 5"]);
}

#[test]
fn totals_dates_glyphs_and_full_stops_are_read_and_what_is_left_out_is_counted() {
    for (text, left_out) in [
        ("Roll\n3\n6\n2\n5\n1\n4\nTotal,21\n", 2),
        ("Anna: 3 6 2\nTotal: 5\nBob: 5 1 4\nBob's total: 10\n", 2),
        ("player,roll\nA,3\nB,6\nA,2\nSubtotal,11\nMean Bob,5\nA,1\nB,4\nAverage,3\n", 2),
        ("player,roll\nA,3\nB,6\nA,2\nplayer,roll\nB,5\nA,1\nB,4\n", 1),
        ("2025-03-01\n3 6 2\n2025-03-08 19:30\n5 1 4\n", 2),
        ("1.3.2025\n362\nSaturday, 8th March\n514\n# the end\n", 3),
        ("March 1, 2025\n3,6,2,5,1\nDate: 3/8/25\n4\n", 2),
        ("who;die\n1/3/2025;\nJan;3\nMay;6\nJan;2\n8/3/2025;\nMay;5\nJan;1\nMay;4\n", 2),
        ("Jan 3\nMay 6\nJan 2\nMay 5\nJan 1\nMay 4\n", 0),
        ("⚂ ⚅ ⚁ ⚄ ⚀ ⚃", 0),
        ("⚂⚅\u{fe0f}⚁\n⚄⚀⚃\n", 0),
        ("36.\n25\n14.\n", 0),
        ("3, 6, 2, 5, 1, 4.", 0),
        ("362514.", 0),
        ("1 March\n3 6 2\nMarch 8\n5 1 4\n", 2),
        ("36251\n4\n", 0),
    ] {
        let audit = read(text);
        assert_throws(&audit, "362514", text);
        assert_eq!(audit.left_out.lines, left_out, "{text}");
    }
    assert_eq!(read(&"⚂⚅".repeat(20_000)).faces, [0, 0, 20_000, 0, 0, 20_000]);
    let log = "2025-03-01\n3 6 2 5 1\n".repeat(12);
    let second = &read(&log).left_out.first[1];
    assert_eq!((second.line, second.kind), (3, LineKind::Date));
    let shell = Shell::new();
    shell.write("log", log);
    assert_says(&shell.ok("dice log"), &["Left out 12 lines", "line 3 (date): 2025-03-01", "and 2 more"]);
    assert_eq!(shell.json("dice log")["left_out"]["lines"], 12);
}

#[test]
fn a_bad_throw_or_count_is_never_left_out() {
    let long = format!("player,roll\n{}Anna,6,3\n", "Anna,4\n".repeat(10_000));
    for (text, phrases) in [
        ("2025-03-01\n3 6 2\n2025-03-08\n5 7 4\n", ["line 4", "`7`"]),
        ("3\n6\n2\n11\n", ["line 4", "`11`"]),
        ("3 6 2\n4444\n", ["line 2", "`4444`"]),
        ("3\n.\n2\n", ["line 2", "`.`"]),
        ("34.\n66.\n17\n", ["line 3", "`17`"]),
        ("34\n66\n12\n3.5\n", ["line 4", "`3.5`"]),
        ("Jan 3\nMay 6\nJan 12\nMay 5\n", ["line 3", "`12`"]),
        ("player,rolls\nA,6 3\nB,2 7\nA,1\n", ["line 3", "`2 7`"]),
        ("player;roll\nA;6\nB;3,5\nA;1\n", ["line 3", "decimal"]),
        ("player,roll\nA,6\nB,-3\nA,1\n", ["line 3", "`-3`"]),
        ("face,count\n1,12\n2,9\n3,x\n4,10\n5,8\n6,70\n", ["line 4", "`x` is not a count"]),
        ("face,count\n1,\n2,\n3,\n4,\n5,\n6,\n", ["line 2", "not a count"]),
        ("1,12\n2,9\n3,11\n4,10\n5,8\n6,70\n7,1\n", ["line 7", "`7` is not a face"]),
        ("{\"seat\":0,\"die\":1}\n{\"seat\":0,\"die\":7}\n", ["line 2", "`7`"]),
        (&long, ["line 10002", "past column 2"]),
    ] {
        assert_refused(text, &phrases);
    }
}

#[test]
fn a_replay_is_read_with_seats_as_players() {
    let shell = Shell::new();
    shell.write("log", shell.ok("replay random random random --games 6 --seed 1 --json"));
    let [logged, played] = ["dice log", "dice --games 6 --players 3 --seed 1"].map(|line| shell.json(line));
    assert_eq!(logged["pairs"], played["pairs"]);
    let players = logged["players"].as_array().unwrap();
    assert_eq!(players.len(), 3);
    assert!(played["players"].as_array().unwrap().iter().all(|seat| players.contains(seat)));
    assert_eq!(shell.json("dice log --player-column none")["players"], json!([]));
}

#[test]
fn columns_are_named_as_in_a_review() {
    let shell = Shell::new();
    shell.write("log.csv", "wer,a,b\n1,1,6\n2,2,6\n1,3,6\n");
    let found = shell.json("dice log.csv --column die=b --column player=wer");
    assert_eq!(found["faces"], json!([0, 0, 0, 0, 0, 3]));
    assert_eq!(found, shell.json("dice log.csv --column b --player-column wer"));
    assert_eq!(shell.json("dice log.csv --column Die=b,player=")["players"], json!([]));
    shell.refuses("dice log.csv --column player=wer --player-column a", &["named twice"]);
}

#[test]
fn a_line_of_any_length_is_read_whole() {
    for throws in ["36", "3 6 ", "3.0,6.0,", "⚂⚅\u{fe0f}"] {
        let audit = read(&format!("Anna: {} # {}\nBob: 2\n", throws.repeat(40_000), "1 ".repeat(5000)));
        assert_eq!(audit.faces, [0, 1, 40_000, 0, 0, 40_000], "{throws}");
        assert_eq!(audit.players[0].throws, 80_000);
    }
}

#[test]
fn names_may_stand_above_their_throws() {
    let audit = read("Friday night\nAnna:\n3 6\n2\nBob:\n5 1\n");
    let players: Vec<_> = audit.players.iter().map(|one| (one.player.as_str(), one.throws)).collect();
    assert_eq!(players, [("Anna", 3), ("Bob", 2)]);
}

#[test]
fn a_row_that_never_ends_is_refused_with_the_line_where_it_begins() {
    for (rows, ending) in [(9, ""), (9, "\n"), (200_000, "\n")] {
        let text =
            format!("player,roll,note\nA,1,\"two\nlines\"\n\nB,2,\"open{}{ending}", "\nA,3,ok".repeat(rows));
        let error = read_as(&text, None).unwrap_err().to_string();
        assert_says(&error, &["line 5", "quotation mark"]);
    }
}

#[test]
fn a_log_in_windows_1252_keeps_its_counts_and_says_that_names_may_be_mixed() {
    let shell = Shell::new();
    shell.write("log", b"player;W\xfcrfel\r\nJ\xf6rg;3\r\nRen\xe9;6\r\nJ\xf6rg;3\r\n");
    let audit = shell.json("dice log");
    assert_eq!(json!([audit["faces"], audit["players"][0]["throws"]]), json!([[0, 0, 2, 0, 0, 1], 2]));
    assert_says(&shell.ok("dice log"), &["J\u{fffd}rg", "saved as UTF-8"]);
}
