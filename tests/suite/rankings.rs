//! A best is named only where the games show it, and by a measure that can be compared.

use ludolab::{Rules, Setup};

use crate::support::{Shell, assert_says, played, players, sheet};

#[test]
fn the_seats_of_one_strategy_count_as_one() {
    let shell = Shell::new();
    for seating in ["mixed", "fixed"] {
        let line =
            format!("run random chaser chaser chaser --seating {seating} --games 2400 --seed 1 --out r.csv");
        assert_eq!(shell.json(&line)["ahead"], "chaser");
        let text = shell.ok(&line);
        let places: Vec<_> = text.lines().skip(3).take(4).map(|row| &row[..1]).collect();
        assert_eq!(places, ["1", "1", "1", "2"], "{text}");
        shell.ok("report r.json");
        for output in [text, shell.read("r.html")] {
            assert_says(&output, &["chaser is ahead"]);
            assert!(!output.contains("No strategy is clearly ahead") && !output.contains("too few games"));
        }
    }
    let alone = shell.ok("run fast --players 3 --games 600 --seed 1");
    assert_says(&alone, &["Every seat plays as fast does"]);
}

#[test]
fn among_equal_players_one_is_seldom_said_to_be_ahead() {
    // These differ only in scale, and so make the same moves.
    for table in [
        ["fast", "fast:progress=2", "fast:progress=3", "fast:progress=4"],
        ["fast", "fast", "fast", "fast:progress=2"],
    ] {
        let names_one = |&seed: &u64| {
            played(Setup::new(Rules::default(), seed), players(&table), 96).summary().ahead.is_some()
        };
        let wrong = (0..400).filter(names_one).count();
        assert!(wrong <= 20, "{wrong} of 400 for {table:?}");
    }
}

#[test]
fn a_lead_that_unfinished_games_could_reverse_is_not_named() {
    let found = Shell::new().json("run chaser random --games 2400 --max-throws 170 --seed 1");
    let figure = |player: usize, name: &str| found["players"][player][name].as_f64().unwrap();
    assert!(figure(0, "ci_low") > figure(1, "ci_high"), "{found}");
    assert!(found["ahead"].is_null());
}

#[test]
fn cells_with_different_fair_shares_are_ranked_by_rating() {
    let shell = Shell::new();
    let line = "sweep chaser random --vary players=2,4 --games 24k --seed 1 --out s.csv";
    let found = shell.json(line);
    assert_eq!(found["ranked_by"], "rating");
    for cell in found["cells"].as_array().unwrap() {
        let [won, fair] =
            [&cell["players"][0]["win_rate"], &cell["fair_share"]].map(|rate| rate.as_f64().unwrap());
        let of_each_opponent = (1.0 - won) / (1.0 / fair - 1.0);
        assert!(
            (cell["rating"]["value"].as_f64().unwrap() - 400.0 * (won / of_each_opponent).log10()).abs()
                < 1e-6
        );
    }
    assert_eq!(sheet(&shell.read("s.csv"))[0]["rating"], found["cells"][0]["rating"]["value"].to_string());

    let teams =
        shell.ok("sweep chaser random --players 4 --vary rules=classic,partners --games 2400 --seed 1");
    assert_says(&teams, &["ranked by the rating of chaser", "does best with rules=partners"]);
    assert!(!teams.contains("wins most"));
    assert_says(
        &shell.ok("sweep fast random --vary pieces=2,3 --games 240"),
        &["ranked by the win rate of fast"],
    );
}

#[test]
fn a_strategy_that_loses_everywhere_is_said_to() {
    let text = Shell::new().ok("sweep six-enters-first chaser --vary players=2..4 --games 2400 --seed 1");
    assert_says(&text, &["is below its fair share in every cell"]);
    assert!(!text.contains("above its fair share"));
}

#[test]
fn all_the_cells_that_tie_are_named() {
    let shell = Shell::new();
    let text = shell
        .ok("sweep aggressive random --vary captures=-1,1,2,3,4,5,6,7,8,9 --games 2400 --seed 1 --out s.csv");
    shell.ok("report s.json");
    let tied = (1..=9).map(|weight| format!("captures={weight}")).collect::<Vec<_>>().join("; ");
    for output in [&text, &shell.read("s.html")] {
        assert_says(output, &["9 cells tie for best", &format!(": {tied}.")]);
    }
    assert!(!text.lines().any(|line| line.ends_with(" best")));
}

#[test]
fn the_parts_of_the_strongest_player_s_edge_add_up() {
    let shell = Shell::new();
    let line = "luck --rules trouble --players 2 --games 400 --seed 1 --out l.csv";
    let split = shell.json(line)["split"].clone();
    let [dice, decisions, error, edge, won] = ["dice", "decisions", "judge_error", "edge", "win_rate"]
        .map(|part| split[part]["value"].as_f64().unwrap());
    assert!((dice + decisions + error - edge).abs() < 1e-6 && (won - 0.5 - edge).abs() < 1e-9, "{split}");
    shell.ok("report l.json");
    assert_says(&shell.read("l.html"), &[&format!("{:+.2} of the judge's error", 100.0 * error)]);

    let perfect = shell.json("luck --rules trouble --set pieces=2 --players 2 --games 400 --seed 1");
    assert!(perfect["split"]["judge_error"]["value"].as_f64().unwrap().abs() < 1e-4, "{}", perfect["split"]);
}
