//! Comparisons give honest verdicts, and stop at the same point however they are run.

use ludolab::game::Move;
use ludolab::study::{Comparison, ComparisonSummary, Verdict};
use ludolab::{Decision, Engine, Player, Runner, Setup, Strategy, Work};

use crate::support::{Shell, assert_says, players, rules, runner};

fn comparison(setup: Setup, [a, b]: [Player; 2], table: usize, most: u64) -> Comparison {
    Comparison::new(setup, [a, b], Player::load("random").unwrap(), table, 0.001, most).unwrap()
}

fn compared(setup: Setup, pair: [Player; 2], table: usize, most: u64) -> ComparisonSummary {
    let mut comparison = comparison(setup, pair, table, most);
    comparison.play(&runner()).unwrap();
    comparison.summary()
}

fn pair(a: &str, b: &str) -> [Player; 2] {
    players(&[a, b]).try_into().unwrap()
}

/// Exactly as strong as `random`, but with other choices.
struct OtherRandom;

impl Strategy for OtherRandom {
    fn choose(&self, decision: &Decision<'_>) -> Move {
        decision.moves()[decision.seed() as usize % decision.moves().len()]
    }
}

#[test]
fn equally_strong_players_are_called_different_in_at_most_5_percent_of_runs() {
    let is_false = |&seed: &u64| {
        let pair = [Player::custom("other", OtherRandom), Player::load("random").unwrap()];
        let found = compared(Setup::new(rules("trouble pieces=2 enter_on=[2,4,6]"), seed), pair, 2, 2_000);
        assert!(found.pairing_saved < 0.9, "they really play differently");
        matches!(found.verdict, Verdict::Better | Verdict::Worse)
    };
    assert!((0..200).filter(is_false).count() <= 10);
}

#[test]
fn the_interval_at_the_stop_covers_the_true_difference_in_95_percent_of_runs() {
    // Against three random players these win 36.12% and 30.68% (see reference.rs).
    let covers = |&seed: &u64| {
        let found = compared(Setup::new(rules("classic"), seed), pair("chaser", "aggressive"), 4, 1_000_000);
        assert_eq!(found.verdict, Verdict::Better);
        found.difference.covers(0.0544)
    };
    assert!((0..100).filter(covers).count() >= 95);
}

#[test]
fn it_stops_at_the_same_point_on_any_threads_and_engine() {
    let stopped = |threads, engine| {
        let mut comparison =
            comparison(Setup::new(rules("classic"), 1), pair("aggressive", "fast"), 4, 1_000_000);
        comparison.play(&Runner::new(Some(threads), engine).unwrap()).unwrap();
        comparison.summary()
    };
    let found = stopped(1, Engine::Auto);
    assert!(found.verdict == Verdict::Worse && found.games < 30_000 && found.games % 24 == 0);
    assert_eq!(stopped(5, Engine::Auto), found);
    assert_eq!(stopped(3, Engine::Scalar), found);
}

#[test]
fn a_strategy_equals_itself_and_pairing_saves_everything() {
    let found = compared(Setup::new(rules("classic"), 1), pair("fast", "fast"), 4, 1_000_000);
    assert!(found.verdict == Verdict::Equal && found.difference.value == 0.0 && found.games < 20_000);
    assert!((found.pairing_saved - 1.0).abs() < 1e-9);
}

#[test]
fn when_nobody_ever_wins_everything_is_finite() {
    let json = Shell::new().json("compare chaser fast --max-throws 5 --seed 1");
    assert_eq!((&json["verdict"], &json["pairing_saved"]), (&"inconclusive".into(), &0.0.into()));
    assert_eq!(json["unfinished"], 2 * json["games"].as_u64().unwrap());
}

#[test]
fn an_inconclusive_verdict_says_about_how_many_games_are_needed() {
    let shell = Shell::new();
    let cut_short = shell.json("compare avoid-danger-zone fast --games 2400 --seed 2");
    assert_eq!((&cut_short["verdict"], &cut_short["games"]), (&"inconclusive".into(), &2_400.into()));
    let needed = (2_400 + cut_short["games_still_needed"].as_u64().unwrap()) as f64;
    // Widths shrink with the square root of the games.
    let half_width = (cut_short["ci_high"].as_f64().unwrap() - cut_short["ci_low"].as_f64().unwrap()) / 2.0;
    let expected = 2_400.0 * (half_width / cut_short["difference"].as_f64().unwrap()).powi(2);
    assert!((0.8..1.25).contains(&(needed / expected)), "{needed} against {expected}");
    assert_says(
        &shell.ok("compare avoid-danger-zone fast --games 2400 --seed 2"),
        &["inconclusive", "more games"],
    );
}

#[test]
fn require_turns_the_verdict_into_an_exit_status() {
    let shell = Shell::new();
    assert_says(
        &shell.ok("compare chaser random --seed 1 --require better,equal"),
        &["chaser is better than random", "three random"],
    );
    assert_says(&shell.exits(3, "compare random chaser --seed 1 --require better").1, &["`worse`"]);
    shell.refuses("compare chaser random --margin -1", &["0 to 100 points"]);
    shell.refuses("compare chaser random --players 5", &["5 players need a board of 5 arms"]);
    shell.refuses("compare chaser random --games 10", &["at least 24 games"]);
}
