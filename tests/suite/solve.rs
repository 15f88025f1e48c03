//! Exact values: against published figures, the scalar rules and simulated play.

use ludolab::engine::First;
use ludolab::game::{Decision, Options, PRESETS, Position};
use ludolab::solve::{Conduct, Problem, Solver};
use ludolab::strategy::Evaluator;
use ludolab::study::Grading;
use ludolab::{Engine, Error, Player, Rules, Runner, Setup, Stop, Work};
use proptest::prelude::*;

use crate::invariants::any_usual_rules;
use crate::support::{
    Shell, advise, assert_near, assert_says, contest, perfect, played, players, rules, runner, seeded,
};

fn problem(rules: &Rules, plays: [&str; 2]) -> Problem {
    Problem::new(rules.clone(), plays.map(|play| Conduct::load(play).unwrap()), Problem::RESIDUAL).unwrap()
}

fn value(rules: &Rules, plays: [&str; 2]) -> f64 {
    Solver::solve(problem(rules, plays), &runner()).unwrap().solution().first_player_wins
}

/// The `madn` value is from table 5.1 of Sabirov's thesis, and the others from a separate solver in f64.
#[test]
fn perfect_play_has_the_known_values() {
    for (rule_set, known) in
        [("classic pieces=1", 0.518_284), ("madn pieces=1", 0.530_736), ("classic pieces=2", 0.510_108)]
    {
        let found = value(&rules(rule_set), ["best", "best"]);
        assert!((found - known).abs() <= 5e-7, "{rule_set}: {found}");
    }
}

fn assert_simulation_agrees(rules: &Rules, table: Vec<Player>, exact: f64, games: u64) {
    let mut setup = Setup::new(rules.clone(), 1);
    setup.seating = "fixed".parse().unwrap();
    setup.first = First::Seat(0);
    assert_near(played(setup, table, games).tally().players[0].wins(), games, exact, &rules.to_string());
}

#[test]
fn simulated_play_agrees_with_the_exact_value_under_every_preset() {
    for preset in PRESETS
        .iter()
        .filter(|preset| preset.options.is_plain_race() && rules(preset.name).require_ludo("").is_ok())
    {
        let one = rules(&format!("{} pieces=1", preset.name));
        assert_simulation_agrees(
            &one,
            players(&["random", "random"]),
            value(&one, ["best", "best"]),
            400_000,
        );
        // The shortest board that has room for the preset's marked squares, since the work grows as its fourth power.
        let on_track =
            |track| Rules::load(preset.name, &["pieces=2".to_owned(), format!("track={track}")]).ok();
        let two = (28..=52).step_by(4).find_map(on_track).unwrap();
        let table = ["capture-then-lead", "random"];
        assert_simulation_agrees(&two, players(&table), value(&two, table), 400_000);
    }
}

#[test]
fn a_game_that_is_won_with_one_piece_is_solved_too() {
    let rules = rules("trouble pieces=2 win_with=1");
    let table = ["capture-then-lead", "random"];
    assert_simulation_agrees(&rules, players(&table), value(&rules, table), 400_000);
}

#[test]
fn the_best_reply_beats_the_perfect_table_which_beats_the_strategy_itself() {
    let rules = rules("trouble pieces=2");
    let shell = Shell::new();
    let path = shell.path("two.table");
    perfect(&rules).save(&path).unwrap();
    let table = path.to_str().unwrap();
    let [best, tabled, itself] = ["best", table, "chaser"].map(|first| value(&rules, [first, "chaser"]));
    assert!(best > tabled && tabled > itself, "{best} {tabled} {itself}");
    assert_simulation_agrees(&rules, players(&[table, "chaser"]), tabled, 100_000);
    assert!((value(&rules, [table, "best"]) - value(&rules, ["best", "best"])).abs() < 1e-5);
}

#[test]
fn the_best_reply_to_the_champion_wins_under_half_a_point_more_than_half_of_a_small_game() {
    let edge = |champion| {
        let solver =
            Solver::solve(problem(&rules("trouble pieces=2"), ["best", champion]), &runner()).unwrap();
        let solution = solver.solution();
        50.0 * (solution.first_player_wins + solution.first_player_wins_throwing_second) - 50.0
    };
    assert!(edge("champion") < 0.5 && edge("champion-2") > 0.5);
}

/// Seat 0's chance in a position, as the mean over the next throw of the table's chances after its best move.
fn one_throw_on(rules: &Rules, table: &dyn Evaluator, position: &Position) -> Option<f64> {
    let best_after = |die| {
        let moves = rules.legal_moves(position, die);
        let decision = Decision::among(rules, position, die, &moves)?;
        moves.iter().map(|&legal| decision.chance(table, legal)).reduce(f64::max)
    };
    let mover_wins = (1..=6).map(best_after).sum::<Option<f64>>()? / 6.0;
    Some(if position.mover() == 0 { mover_wins } else { 1.0 - mover_wins })
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn under_any_rules_each_value_is_the_mean_of_the_best_moves_that_follow(
        rules in any_usual_rules().prop_filter_map("a short track", |rules| {
            let mut options: Options = *rules.options();
            options.pieces = 2;
            options.teams = false;
            options.turns = 0;
            options.finish_bonus = 0;
            Rules::new(options).ok().filter(|_| options.track <= 28)
        })
    ) {
        let table = perfect(&rules).evaluator(&rules, 2, &Stop::default()).unwrap();
        let mut checked = 0;
        let contest = contest(&Setup::new(rules.clone(), 1), &players(&["random", "random"]));
        for game in 0..100 {
            contest.follow(game, |step| {
                let (Some(_), None) = (step.chosen, rules.winner(step.after)) else { return };
                let Some(expected) = one_throw_on(&rules, &*table, step.after) else { return };
                let stored = table.chances(step.after)[0];
                assert!((stored - expected).abs() < 2e-6, "{rules}: {}", rules.notation(step.after));
                checked += 1;
            }).unwrap();
        }
        prop_assert!(checked > 200);
    }
}

#[test]
fn neither_threads_nor_interruptions_change_a_value() {
    let shell = Shell::new();
    let problem = problem(&rules("trouble pieces=2"), ["best", "fast"]);
    let whole = Solver::solve(problem.clone(), &Runner::new(Some(1), Engine::Auto).unwrap()).unwrap();
    let runner = Runner::new(Some(3), Engine::Auto).unwrap();
    let path = shell.path("checkpoint");
    let mut solver = Solver::new(problem.clone(), &runner).unwrap();
    let mut stops = 0;
    loop {
        let mut steps = 0;
        let mut stop_soon = |_: &Solver| {
            steps += 1;
            if steps < 401 { Ok(()) } else { Err(Error::Interrupted) }
        };
        if solver.advance(&runner, &mut stop_soon).is_ok() {
            break;
        }
        solver.save(&path).unwrap();
        solver = Solver::new(problem.clone(), &runner).unwrap().resume(&path).unwrap();
        stops += 1;
    }
    assert!(stops > 1);
    assert_eq!(solver.solution(), whole.solution());
}

#[test]
fn a_table_is_a_strategy_unless_it_is_damaged_or_for_another_game() {
    let shell = Shell::new();
    let flags = "--rules trouble --set pieces=2";
    shell.ok(&format!("solve {flags} --out two.table"));
    let won = &shell.json(&format!("run two.table random {flags} --games 2k --seed 1 --out r.csv"));
    assert!(won["players"][0]["ci_low"].as_f64().unwrap() > 0.5);
    shell.refuses("run two.table random", &["made for trouble pieces=2", flags]);
    shell.refuses(&format!("run two.table random random {flags}"), &["2 players"]);

    let mut bytes = std::fs::read(shell.path("two.table")).unwrap();
    shell.write("short.table", &bytes[..bytes.len() - 9]);
    shell.refuses(&format!("run short.table random {flags}"), &["short.table", "cut short"]);
    bytes[5000] ^= 1;
    shell.write("flipped.table", &bytes);
    shell.refuses(&format!("run flipped.table random {flags}"), &["flipped.table", "checksum"]);
}

#[test]
fn a_game_too_large_is_refused_with_one_that_fits() {
    let shell = Shell::new();
    shell.refuses("solve --memory 16", &["182,822,946,084 positions", "--set pieces=3 would fit"]);
    shell.refuses("solve chaser --set pieces=1 --out a.table", &["only `best` against `best`"]);
    assert_eq!(shell.files(), [""; 0]);
    assert_says(&shell.exits(0, "solve --set pieces=1 --out a.csv").1, &["3,249 positions"]);
    assert_eq!(shell.files(), ["a.csv", "a.json"]);
}

#[test]
fn what_a_strategy_gives_away_is_what_it_loses_against_perfect_play() {
    let rules = rules("trouble pieces=2");
    let table = perfect(&rules);
    let plays = [Conduct::load("fast").unwrap(), Conduct::As(table.clone().into())];
    let exact = Solver::solve(Problem::new(rules.clone(), plays, 1e-7).unwrap(), &runner()).unwrap();
    let grade = |strategy: Player| {
        let mut grading =
            Grading::new(Setup::new(rules.clone(), 1), strategy, table.clone(), 2, 20_000).unwrap();
        grading.play(&runner()).unwrap();
        grading.summary()
    };
    let fast = grade(Player::load("fast").unwrap());
    let exact = exact.solution();
    let shortfall = 0.5 - (exact.first_player_wins + exact.first_player_wins_throwing_second) / 2.0;
    let loss = fast.loss_per_game;
    assert!((loss.value - shortfall).abs() < loss.ci_high - loss.ci_low, "{fast:?}, {shortfall}");
    let by_kind: f64 = fast.mistakes.iter().map(|kind| kind.loss_per_game).sum();
    assert!((by_kind - loss.value).abs() < 1e-4);

    let worst = &fast.mistakes[0].example;
    let position = rules.parse_position(&worst.position).unwrap();
    let advice = advise(&rules, position, worst.die, &table).unwrap();
    assert_eq!([advice.moves[0].from, advice.moves[1].from], [worst.best, worst.played]);
    assert_eq!(grade(table.clone()).loss_per_game.value, 0.0);
}
