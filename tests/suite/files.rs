//! Rules files, strategy files and positions, as people save and type them.

use ludolab::{Player, Rules};

use crate::support::{Shell, assert_says, rules};

const NO_SETTINGS: [&str; 0] = [];

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_rules_file_reads_the_same_however_it_is_saved() {
    let clean =
        "base = \"home-straight\"\npieces = 2\nmust_enter = true\nagain_on = [\"six\", \"capture\"]\n";
    let variants: [Vec<u8>; 8] = [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        utf16(clean),
        clean.to_uppercase().into(),
        clean.replace('_', "-").replace('2', "2.0").into(),
        clean.replace('"', "").replace("true", "Yes").into(),
        "\n# Ours\nversion = 1\nPieces=2;\nmust enter = True\n\nagain_on = six; capture\nbase = “Home_Straight”".into(),
        [b"# \xc4rger\n", clean.as_bytes()].concat(),
    ];
    let shell = Shell::new();
    for variant in variants {
        let found = Rules::load(&shell.write("rules.toml", &variant), &NO_SETTINGS).unwrap();
        assert_eq!(found, rules("home-straight pieces=2 must_enter=true again_on=[six,capture]"));
    }
}

#[test]
fn a_strategy_file_reads_the_same_however_it_is_saved() {
    let clean = "description = \"x\"\n[weights]\ncaptures = 20\ntargets_after = 1\ntargets_before = -1\n";
    let shell = Shell::new();
    for variant in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        utf16(clean),
        clean.to_uppercase().into(),
        clean.replace('_', "-").replace("20", "20.000").into(),
        clean.replace("-1", "−1").replace("20", "\"20\"").into(),
    ] {
        assert_eq!(
            Player::load(&shell.write("mine.toml", variant)).unwrap(),
            Player::load("Chaser").unwrap()
        );
    }
}

#[test]
fn a_bad_rules_file_is_refused_with_its_line_and_cause() {
    let cases: [(&str, &[&str]); 8] = [
        ("pieces = 2\nmust_entre = true", &["line 2", "did you mean `must_enter`"]),
        ("own_square = \"stack\"\nOwn-Square = \"shunt\"", &["line 2", "given twice"]),
        ("pieces = 2\npieces = 3", &["line 2", "duplicate"]),
        ("pieces = 2.5", &["line 1", "whole number"]),
        ("Our house rules\npieces = 2", &["line 1", "begin a comment with #"]),
        ("base = \"mad\"", &["did you mean `madn`"]),
        ("version = 4\npieces = 2", &["upgrade"]),
        ("", &["sets no rules"]),
    ];
    let shell = Shell::new();
    for (text, phrases) in cases {
        let error = Rules::load(&shell.write("bad.toml", text), &NO_SETTINGS).unwrap_err().to_string();
        assert_says(&error, &[&["bad.toml"], phrases].concat());
    }
}

#[test]
fn a_list_over_several_lines_is_left_alone_where_another_line_lacks_quotes() {
    let list = "prefer = [\n  'progress >= 3',\n  \"gain == 1\", \"lead <= 0\", # last\n]";
    let typed = Player::from_toml("mine", &format!("description = My own\n{list}")).unwrap();
    assert_eq!((typed.description(), &typed), ("My own", &Player::from_toml("mine", list).unwrap()));
}

#[test]
fn a_strategy_with_accents_plays_the_same_in_windows_1252() {
    let shell = Shell::new();
    let text = "description = Für später\n[params]\ngröße = 20\n[weights]\n\"progress > größe\" = 1";
    shell.write("utf8.toml", text);
    shell.write("windows.toml", Vec::from_iter(text.chars().map(|letter| letter as u8)));
    let wins =
        |file| shell.json(&format!("run {file} random --games 500 --seed 1"))["players"][0]["wins"].clone();
    assert_eq!(wins("windows.toml"), wins("utf8.toml"));
    assert_ne!(wins("windows.toml"), wins("random"));
}

#[test]
fn a_file_over_the_limit_is_refused() {
    let shell = Shell::new();
    let path = shell.write("big.toml", "#".repeat(65_537));
    assert_says(&Rules::load(&path, &NO_SETTINGS).unwrap_err().to_string(), &["64 KiB"]);
    assert_says(&Player::load(&path).unwrap_err().to_string(), &["64 KiB"]);
}

#[test]
fn every_built_in_is_a_file_in_strategies_and_survives_being_written() {
    let shell = Shell::new();
    let built_ins = Player::built_ins().unwrap();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/strategies")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            let player = Player::load(path.to_str().unwrap()).unwrap();
            assert!(built_ins.iter().any(|built_in| built_in.name() == player.name() && *built_in == player));
            assert_eq!(
                Player::load(&shell.write("copy.toml", player.to_toml(&path).unwrap())).unwrap(),
                player
            );
        }
    }
}

#[test]
fn different_strategies_never_share_a_name() {
    let shell = Shell::new();
    let path = shell.write("chaser.toml", "[weights]\nprogress = 1");
    let players = Player::load_all(&["chaser", &path]).unwrap();
    assert_eq!([players[0].name(), players[1].name()], ["chaser", &path]);
}

#[test]
fn a_position_reads_the_same_however_it_is_typed() {
    let classic = Rules::default();
    for typed in [
        "y,y,0,14/y,y,y,56 turn=1",
        " Y Y 0 14 | -1 -1 yard 56; Turn = 1",
        "turn=1 y, y, 0, 14 / y, y, y, 56",
    ] {
        assert_eq!(classic.notation(&classic.parse_position(typed).unwrap()), "y,y,0,14/y,y,y,56 turn=1");
    }
}

#[test]
fn an_impossible_position_is_refused_with_the_cause() {
    for (typed, cause) in [
        ("y,y", "2 to 4 seats"),
        ("y,y/y", "seat 1 needs 2 pieces"),
        ("57,y/y,y", "0 to 56"),
        ("3,3/y,y", "two pieces at 3"),
        ("30,y/4,y", "one square"),
        ("y,y/y,y turn=2", "from 0 to 1"),
        ("y,y/y,y trun=1", "did you mean `turn`"),
    ] {
        assert_says(
            &rules("classic pieces=2").parse_position(typed).unwrap_err().to_string(),
            &[typed, cause],
        );
    }
}
