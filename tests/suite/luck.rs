//! The study of luck, where the answer is known.

use ludolab::solve::{Conduct, Problem, Solver};
use ludolab::stats::Estimate;
use ludolab::study::{Luck, LuckSummary};
use ludolab::{Player, Setup, Work};

use crate::support::{Shell, assert_says, assert_survives_interruption, perfect, rules, runner};

fn studied(rule_set: &str, strongest: &Player, field: &Player, players: usize, games: u64) -> LuckSummary {
    let mut luck =
        Luck::new(Setup::new(rules(rule_set), 1), strongest.clone(), field.clone(), players, games).unwrap();
    luck.play(&runner()).unwrap();
    luck.summary()
}

/// Within about three standard errors.
#[track_caller]
fn assert_agrees(found: Estimate, exact: f64) {
    assert!((found.value - exact).abs() <= 0.8 * (found.ci_high - found.ci_low), "{found:?} is not {exact}");
}

#[test]
fn with_one_piece_each_there_is_no_skill_and_every_throw_is_forced() {
    let shell = Shell::new();
    for players in 2..=4 {
        let found = shell.json(&format!("luck --set pieces=1 --players {players} --games 600 --seed 1"));
        for (field, value) in
            [("skill_share", 0.0), ("skill_share_against_random", 0.0), ("forced_share", 1.0)]
        {
            assert_eq!(found[field], value, "{field}");
            assert_eq!(found[format!("{field}_ci")], serde_json::json!([value, value]));
        }
        assert!(found["games_to_lead"].is_null() && found["same_winner_all_changed"]["value"] == 1.0);
    }
}

#[test]
fn on_a_solved_game_the_figures_agree_with_the_exact_values() {
    let game = "trouble pieces=2";
    let shell = Shell::new();
    let fast = Player::load("fast").unwrap();
    let table = perfect(&rules(game));
    let path = shell.path("two.table");
    table.save(&path).unwrap();
    let exact = |plays: [&str; 2]| {
        let problem =
            Problem::new(rules(game), plays.map(|play| Conduct::load(play).unwrap()), 1e-7).unwrap();
        Solver::solve(problem, &runner()).unwrap().solution()
    };
    let [against_fast, against_random] = ["fast", "random"].map(|field| {
        let solution = exact([path.to_str().unwrap(), field]);
        (solution.first_player_wins + solution.first_player_wins_throwing_second) / 2.0
    });
    let found = studied(game, &table, &fast, 2, 40_000);
    assert_agrees(found.skill_share, 2.0 * against_fast - 1.0);
    assert_agrees(found.against_random, against_random);
    assert_agrees(found.first_thrower_edge, exact(["fast", "fast"]).first_player_wins - 0.5);

    let split = &found.split;
    assert_agrees(split.dice, 0.0);
    assert_agrees(split.luck_adjusted_win_rate, against_fast);
    assert!((split.win_rate.value - (0.5 + split.dice.value + split.decisions.value)).abs() < 1e-4);
    let width = |estimate: Estimate| estimate.ci_high - estimate.ci_low;
    assert!(3.0 * width(split.luck_adjusted_win_rate) < width(split.win_rate));
    let ladder: Vec<f64> = found.ladder.iter().map(|rung| rung.win_rate.value).collect();
    assert!(ladder[0] > ladder[2] && ladder[2] == 0.5 && ladder[3] > ladder[4], "{ladder:?}");
}

#[test]
fn reigns_are_those_of_the_run_with_the_same_seed() {
    let shell = Shell::new();
    let found = shell.json("luck --players 3 --games 600 --seed 5 --out luck.csv");
    shell.ok("run champion textbook textbook --games 300 --seed 5 --out run.csv --per-game games.csv");
    let games = shell.read("games.csv");
    let winners: Vec<&str> = games.lines().skip(1).map(|row| row.split(',').nth(2).unwrap()).collect();
    for player in 0..3 {
        let own = winners.chunk_by(|a, b| a == b).filter(|reign| reign[0] == player.to_string());
        let lengths = own.map(<[_]>::len).collect::<Vec<_>>();
        let reigns = &found["reigns"][player];
        assert_eq!(reigns["longest"], *lengths.iter().max().unwrap());
        assert_eq!(reigns["mean"]["value"], lengths.iter().sum::<usize>() as f64 / lengths.len() as f64);
    }
    assert_says(&shell.ok("resume luck.json"), &["In 3-player classic, skill decides from", "wins in a row"]);
}

#[test]
fn the_forced_share_counts_the_throws_that_a_replay_shows() {
    let shell = Shell::new();
    let found = shell.json("luck --players 2 --games 200 --seed 5 --seating fixed");
    let replay = shell.ok("replay champion textbook --games 20 --seed 5 --seating fixed --json");
    let is_forced =
        |line: &&str| serde_json::from_str::<serde_json::Value>(line).unwrap()["legal"][1].is_null();
    assert_eq!(
        found["forced_share"],
        replay.lines().filter(is_forced).count() as f64 / replay.lines().count() as f64
    );
}

#[test]
fn an_interrupted_study_ends_the_same() {
    let [champion, field] = ["champion", "fast"].map(|name| Player::load(name).unwrap());
    let luck = Luck::new(Setup::new(rules("trouble"), 1), champion, field, 3, 90).unwrap();
    assert_survives_interruption(luck.also_against(Player::load("chaser").unwrap()).unwrap());
}

#[test]
fn unfinished_games_are_reported_and_not_passed_off_as_luck() {
    let text = Shell::new().ok("luck --games 100 --max-throws 5 --seed 1");
    assert!(text.starts_with("Warning: 800 of 800 games reached the limit"), "{text}");
}

#[test]
fn the_answer_is_given_for_a_beginner_the_advice_and_weights_tuned_for_these_rules() {
    let shell = Shell::new();
    let found = shell.json(
        "luck --rules danish --set pieces=3 --players 2 --against fast --games 2400 --seed 1 --out a.csv",
    );
    let fields = found["by_field"].as_array().unwrap();
    let of = |name: &str| fields.iter().find(|field| field["field"] == name).unwrap();
    assert_eq!(fields.len(), 5);
    assert_eq!(of("fast")["skill_share"], found["skill_share"]);
    assert_eq!(of("random")["skill_share"], found["skill_share_against_random"]);
    let figure = |field: &str, name: &str| of(field)[name].as_f64().unwrap();
    for easier in ["six-enters-first", "textbook", "random"] {
        assert!(figure("tuned-for-these-rules", "ci_high") < figure(easier, "ci_low"), "{easier}");
    }
    let percent =
        |field: &serde_json::Value| format!("{}%", (100.0 * field["skill_share"].as_f64().unwrap()).round());
    let range = format!("skill decides from {} to {} of games", percent(&fields[4]), percent(&fields[0]));
    assert_says(&shell.ok("resume a.json"), &[&range]);
}

#[test]
fn the_range_in_elo_is_the_rating_that_a_tournament_gives() {
    let shell = Shell::new();
    let flags = "--rules trouble --players 3 --seed 1";
    let luck = shell.json(&format!("luck {flags} --games 3000"));
    let rating = &shell.json(&format!("tournament champion {flags} --games 3000"))["ratings"][0]["rating"];
    let [ci_low, ci_high] = [0, 1].map(|end| luck["elo_range_ci"][end].as_f64().unwrap());
    assert!(ci_high - ci_low < 40.0);
    assert_agrees(
        Estimate { value: luck["elo_range"].as_f64().unwrap(), ci_low, ci_high },
        rating.as_f64().unwrap(),
    );
}
