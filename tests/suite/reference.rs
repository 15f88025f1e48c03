//! Figures from separately written simulators, matched within four standard errors of the difference.

use ludolab::Setup;
use ludolab::run::Summary;

use crate::support::{played, players, rules};

const GAMES: u64 = 240_000;

fn summary(rule_set: &str, table: &str, seed: u64) -> Summary {
    let table: Vec<&str> = table.split(' ').collect();
    played(Setup::new(rules(rule_set), seed), players(&table), GAMES).summary()
}

/// `sd` is that of one game, and `error` the reference's standard error.
#[track_caller]
fn assert_near(found: f64, sd: f64, reference: f64, error: f64, what: &str) {
    let allowed = 4.0 * (sd * sd / GAMES as f64 + error * error).sqrt();
    assert!((found - reference).abs() < allowed, "{what}: {found} is not within {allowed} of {reference}");
}

/// Those add a quarter to the variance.
#[track_caller]
fn assert_near_with_four_times_the_games(found: f64, [reference, error]: [f64; 2], what: &str) {
    assert!(
        (found - reference).abs() < 4.0 * error * 1.25f64.sqrt(),
        "{what}: {found} is not near {reference}"
    );
}

/// A typical spread of captures per game under classic rules.
const CAPTURES_SD: f64 = 7.0;

#[test]
fn classic_tables() {
    // Two million games each: win %, first thrower's win %, throws and captures.
    let rows: [(&str, &[f64], f64, f64, f64); 9] = [
        ("random random random random", &[25.03, 25.03, 24.96, 24.98], 25.58, 405.2, 16.27),
        (
            "random chaser six-enters-first avoid-danger-zone",
            &[20.98, 33.66, 7.84, 37.53],
            25.47,
            442.7,
            22.90,
        ),
        ("chaser random random random", &[36.12, 21.31, 21.27, 21.30], 25.52, 439.6, 20.63),
        ("six-enters-first random random random", &[13.44, 28.88, 28.85, 28.83], 25.47, 424.8, 20.38),
        ("avoid-danger-zone random random random", &[36.32, 21.23, 21.22, 21.23], 25.62, 392.4, 14.49),
        ("fast random random random", &[33.72, 22.09, 22.11, 22.08], 25.64, 390.1, 13.43),
        ("aggressive random random random", &[30.68, 23.14, 23.09, 23.10], 25.55, 421.7, 18.31),
        ("chaser avoid-danger-zone", &[61.84, 38.16], 50.67, 184.3, 3.47),
        ("random chaser avoid-danger-zone", &[20.71, 43.19, 36.10], 33.96, 297.3, 9.82),
    ];
    for (seed, (table, rates, first, throws, captures)) in (0..).zip(rows) {
        let found = summary("classic", table, seed);
        let measured =
            found.players.iter().map(|player| player.win_rate).chain([found.first_thrower_win_rate]);
        for (rate, &reference) in measured.zip(rates.iter().chain([&first])) {
            assert_near(100.0 * rate, (reference * (100.0 - reference)).sqrt(), reference, 0.035, table);
        }
        assert_near(found.mean_throws, found.throws.sd, throws, 0.06, table);
        assert_near(found.mean_captures, CAPTURES_SD, captures, 0.01, table);
    }
}

#[test]
fn partners_and_points_with_four_random_players() {
    let rows =
        [("partners", 10_000f64, 395.7, 0.5, 9.57, 0.04), ("points", 20_000.0, 124.38, 0.04, 9.22, 0.02)];
    for (rule_set, games, throws, throws_error, captures, captures_error) in rows {
        let found = summary(rule_set, "random random random random", 1);
        assert_near(found.mean_throws, found.throws.sd, throws, throws_error, rule_set);
        assert_near(found.mean_captures, captures_error * games.sqrt(), captures, captures_error, rule_set);
    }
}

#[test]
fn pachisi_and_sorry_with_random_players() {
    // 10,000 games each: seats, and throws and captures with their standard errors.
    let rows = [
        ("pachisi", 4, 701.2, 0.9, 7.59, 0.03),
        ("pachisi teams=false may_pass=false", 2, 184.2, 0.3, 1.80, 0.02),
        ("sorry", 4, 392.2, 1.1, 45.61, 0.15),
        ("sorry", 2, 185.6, 0.5, 11.87, 0.05),
    ];
    for (rule_set, seats, throws, throws_error, captures, captures_error) in rows {
        let found = played(Setup::new(rules(rule_set), 1), players(&vec!["random"; seats]), 40_000).summary();
        assert_near_with_four_times_the_games(found.mean_throws, [throws, throws_error], rule_set);
        assert_near_with_four_times_the_games(found.mean_captures, [captures, captures_error], rule_set);
    }
}

#[test]
fn other_presets_with_four_random_players() {
    // 40,000 games each: throws and captures, with their standard errors.
    let rows = [
        ("home-straight", 310.5, 0.3, 11.64, 0.02),
        ("madn", 415.8, 0.5, 37.15, 0.07),
        ("trouble", 249.8, 0.3, 11.63, 0.03),
        ("indian", 376.3, 0.3, 13.43, 0.02),
        ("danish", 364.8, 0.3, 12.66, 0.02),
        ("home-straight own_square=stack pair=block", 316.4, 0.3, 12.99, 0.03),
        ("home-straight enter_on_one=true", 298.0, 0.3, 14.33, 0.03),
    ];
    for (seed, (rule_set, throws, throws_error, captures, captures_error)) in (0..).zip(rows) {
        let found = summary(rule_set, "random random random random", seed);
        assert_near(found.mean_throws, found.throws.sd, throws, throws_error, rule_set);
        assert_near(
            found.mean_captures,
            captures_error * 40_000f64.sqrt(),
            captures,
            captures_error,
            rule_set,
        );
    }
}

#[test]
fn the_apps_modes_and_the_games_with_a_hand_with_random_players() {
    // 3,000 games each: seats, and throws and captures with their standard errors.
    let rows = [
        ("six-arms", 6, [922.6, 3.0], [43.99, 0.21]),
        ("six-arms", 5, [723.4, 2.2], [29.84, 0.15]),
        ("classic adjacent=true", 2, [177.3, 0.5], [2.81, 0.03]),
        ("classic jumps=[[4,14],[20,9],[33,41]]", 4, [401.6, 1.3], [16.48, 0.11]),
        ("indian capture_before_home=true", 4, [401.4, 1.2], [15.29, 0.09]),
        ("banked", 4, [376.9, 1.1], [12.83, 0.08]),
        ("two-dice", 4, [103.3, 0.4], [6.49, 0.03]),
        ("parchis", 4, [347.6, 1.0], [16.53, 0.08]),
        ("parchis", 2, [185.0, 0.5], [2.48, 0.03]),
        ("parcheesi", 4, [162.5, 0.5], [12.65, 0.07]),
        ("parcheesi", 2, [85.2, 0.2], [2.34, 0.03]),
    ];
    for (rule_set, seats, throws, captures) in rows {
        let found = played(Setup::new(rules(rule_set), 1), players(&vec!["random"; seats]), 12_000).summary();
        assert_near_with_four_times_the_games(found.mean_throws, throws, rule_set);
        assert_near_with_four_times_the_games(found.mean_captures, captures, rule_set);
    }
}
