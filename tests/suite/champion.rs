//! Networks, search and advice.

use ludolab::strategy::{Design, Recipe};
use ludolab::study::{Grading, TrainJob};
use ludolab::{Engine, Error, Player, Rules, Runner, Setup, Work};
use proptest::prelude::*;
use proptest::test_runner::Config;

use crate::invariants::any_usual_rules;
use crate::support::{Shell, advise, assert_says, contest, perfect, played, players, rules, runner, seeded};

fn training(rule_set: &str, sizes: &[usize], games: u64) -> TrainJob {
    let recipe = Recipe { rules: rules(rule_set), players: sizes.to_vec(), games, seed: 1 };
    TrainJob::new(recipe, Design::Specialist).unwrap()
}

/// The low end of the interval of the first strategy's win rate.
fn at_least(rule_set: &str, table: &[&str], games: u64) -> f64 {
    played(Setup::new(rules(rule_set), 7), players(table), games).summary().players[0].ci_low
}

#[test]
fn champion_wins_30_percent_against_three_tuned() {
    assert!(at_least("classic", &["champion", "tuned", "tuned", "tuned"], 12_000) > 0.30);
}

#[test]
fn champion_comes_close_to_perfect_play_in_two_player_madn() {
    assert!(at_least("madn", &["champion", "random"], 100_000) > 0.87);
    assert!(at_least("madn", &["champion", "capture-then-lead"], 100_000) > 0.675);
}

#[test]
fn champion_covers_every_preset_and_table_and_each_edition_says_where_it_has_no_network() {
    let [champion, second, first] =
        ["champion", "champion-2", "champion-1"].map(|name| Player::load(name).unwrap());
    for later in [
        "banked",
        "two-dice",
        "six-arms",
        "parchis",
        "parcheesi",
        "pachisi",
        "sorry",
        "classic jumps=[[4,14]]",
    ]
    .map(rules)
    {
        for edition in [&second, &first] {
            assert_says(
                &edition.notice(&later).unwrap(),
                &[edition.name(), "has no network", "falls back on `tuned"],
            );
            assert_eq!(edition.notes(&later), [""; 0]);
        }
    }
    for preset in Rules::presets().map(|preset| preset.name) {
        let rules = rules(preset);
        assert_eq!(champion.notice(&rules), None);
        let (rival, games) =
            if Design::General.suits(&rules) { ("textbook", 1200) } else { ("capture-then-lead", 120) };
        for size in rules.table_sizes().map(|seats| rules.sides(seats)) {
            let table = ["champion", rival, rival, rival, rival, rival];
            assert!(at_least(preset, &table[..size], games) > 1.0 / size as f64, "{preset}, {size}");
        }
    }
    let notice = |rule_set| first.notice(&rules(rule_set)).unwrap();
    assert_says(&notice("madn must_capture=true"), &["network for madn", "`madn must_capture=true`"]);
    let told = Shell::new().exits(0, "run champion-1 fast --rules madn --set must_capture=true --games 2").1;
    assert_says(&told, &["network for madn", "ludo train --rules madn --set"]);
    for unlike in ["classic track=60", "classic win_with=1"] {
        assert_says(&notice(unlike), &["`tuned`"]);
    }
    for preset in ["partners", "points", "pachisi", "sorry"] {
        assert_says(&notice(preset), &[&format!("`tuned-{preset}`")]);
    }
}

#[test]
fn champion_is_three_points_over_a_fair_share_against_the_weights_tuned_for_each_later_game() {
    for (rule_set, games) in [
        ("pachisi", 120),
        ("sorry", 6000),
        ("parchis", 960),
        ("parcheesi", 480),
        ("banked", 960),
        ("two-dice", 4800),
        ("six-arms", 480),
    ] {
        let rules = rules(rule_set);
        let size = rules.sides(*rules.table_sizes().end());
        let mut table = vec![rules.game().tuned(); size];
        table[0] = "champion";
        assert!(at_least(rule_set, &table, games) > 1.0 / size as f64 + 0.03, "{rule_set}");
    }
    assert!(at_least("parchis start_out=1 barriers=safe", &["champion", "random"], 2000) > 0.97);
}

#[test]
fn champion_plays_house_rules_well_without_training() {
    for against in ["textbook", "tuned"] {
        assert!(
            at_least("indian track=48", &["champion", against, against, against], 1200) > 0.4,
            "{against}"
        );
    }
}

proptest! {
    #![proptest_config(Config { max_shrink_iters: 0, ..seeded(30) })]

    /// The findings have this with more games and every weighted built-in.
    #[test]
    fn under_any_rules_champion_is_no_worse_than_the_best_weights(rules in any_usual_rules()) {
        let mut table = vec![Player::tuned_for(&rules).unwrap(); rules.sides(4)];
        table[0] = Player::load("champion").unwrap();
        let mut setup = Setup::new(rules, 1);
        setup.throw_limit = 20_000;
        let summary = played(setup, table, 480).summary();
        prop_assert!(summary.players[0].ci_high > summary.players[1].ci_low, "{summary:?}");
    }
}

#[test]
fn a_network_trained_on_a_solved_game_is_nearly_perfect_and_calibrated() {
    let rules = rules("madn pieces=2");
    let mut training = training("madn pieces=2", &[2], 20_000);
    training.train(&runner(), &mut |_| Ok(())).unwrap();
    let network = training.player();
    let table = perfect(&rules);
    let setup = Setup::new(rules.clone(), 2);
    let mut grading = Grading::new(setup.clone(), network.clone(), table.clone(), 2, 4000).unwrap();
    grading.play(&runner()).unwrap();
    assert!(0.5 - grading.summary().loss_per_game.ci_high > 0.49, "{:?}", grading.summary());

    // Within each tenth of the chances that it gives, the exact chances average the same.
    let mut tenths = [(0.0, 0.0); 10];
    let contest = contest(&setup, &[network.clone(), table.clone()]);
    for game in 0..400 {
        let outcome = contest.follow(game, |step| {
            let [said, exact] = [&network, &table].map(|judge| {
                let advice = advise(&rules, *step.before, step.die, judge).unwrap();
                advice.moves.iter().min_by_key(|legal| legal.from).map(|legal| legal.chance)
            });
            if let (Some(said), Some(exact)) = (said, exact) {
                let (count, excess) = &mut tenths[(said * 9.999) as usize];
                *count += 1.0;
                *excess = *excess + said - exact;
            }
        });
        outcome.unwrap();
    }
    assert!(tenths.iter().all(|(count, excess)| (excess / count).abs() < 0.005), "{tenths:?}");
}

#[test]
fn training_gives_the_same_network_on_any_threads_and_after_an_interruption() {
    let shell = Shell::new();
    let path = shell.path("checkpoint");
    let recipe = Recipe::new(rules("trouble pieces=2"), &[2, 4], 40, 1);
    for design in [
        Design::FirstEdition,
        Design::Specialist,
        Design::General,
        Design::ThirdSpecialist,
        Design::ThirdGeneral,
    ] {
        let start = || TrainJob::new(recipe.clone(), design).unwrap();
        let mut whole = start();
        let mut broken = start();
        whole.train(&Runner::new(Some(1), Engine::Auto).unwrap(), &mut |_| Ok(())).unwrap();
        let three = Runner::new(Some(3), Engine::Auto).unwrap();
        while broken.train(&three, &mut |_| Err(Error::Interrupted)).is_err() {
            broken.save(&path).unwrap();
            broken = TrainJob::new(recipe.clone(), Design::Specialist).unwrap().resume(&path).unwrap();
        }
        assert!(broken.player() == whole.player() && whole.player() != start().player(), "{design:?}");
    }
}

#[test]
fn a_network_file_plays_its_own_game_the_same_on_any_threads() {
    let shell = Shell::new();
    let flags = "--rules trouble --set pieces=2";
    shell.ok(&format!("train {flags} --players 2 --games 300 --seed 1 --out mine.net"));
    let run = format!("run mine.net champion {flags} --games 500 --seed 1 --out r.csv");
    assert_eq!(shell.json(&format!("{run} --threads 1")), shell.json(&format!("{run} --threads 3")));
    shell.refuses("run mine.net random", &[flags]);
    shell.refuses(&format!("run mine.net random random {flags}"), &["--players 3"]);
}

#[test]
fn searching_further_plays_better() {
    let shell = Shell::new();
    let rules = rules("trouble pieces=2");
    let table = perfect(&rules);
    let loss = |text: &str| {
        let strategy = Player::load(&shell.write("search.toml", text)).unwrap();
        let mut grading =
            Grading::new(Setup::new(rules.clone(), 1), strategy, table.clone(), 2, 600).unwrap();
        grading.play(&runner()).unwrap();
        grading.summary().loss_per_game
    };
    for (deep, shallow) in [
        ("[expectimax]\ndepth = 2", "[expectimax]\ndepth = 0"),
        ("[rollouts]\ngames = 100", "[rollouts]\ngames = 4"),
    ] {
        assert!(loss(deep).ci_high < loss(shallow).ci_low, "{deep}");
    }
}

#[test]
fn a_search_file_that_cannot_work_says_why() {
    let shell = Shell::new();
    for (text, phrase) in [
        ("[expectimax]\ndepth = 9", "from 0 to 4"),
        ("[expectimax]\nevaluator = \"chaser\"", "must be race, champion"),
        ("[rollouts]\nstrategy = \"cmd:true\"", "may not start a command"),
        ("base = \"bad.toml\"", "circle"),
        ("base = \"fast\"\n[mistakes]\nrandom = 0.7\nworst = 0.7", "at most 1"),
    ] {
        shell.write("bad.toml", text);
        shell.refuses("run bad.toml random", &["bad.toml", phrase]);
    }
}

#[test]
fn advice_draws_the_board_and_ranks_a_winning_capture_first() {
    let shell = Shell::new();
    for judge in ["champion", "fast"] {
        let advice = shell.json(&format!("advise 20,45,56,56/49,56,56,56 3 --judge {judge}"));
        let moves = advice["moves"].as_array().unwrap();
        assert_eq!((moves.len(), &moves[0]["from"], &moves[0]["captures"]), (2, &20.into(), &1.into()));
        assert!(moves[0]["chance"].as_f64().unwrap() > moves[1]["chance"].as_f64().unwrap() + 0.3);
    }
    assert_says(
        &shell.ok("advise 20,45,56,56/49,56,56,56 3"),
        &["Best is 20 to 23. It captures 1 piece that had come 50 squares"],
    );
    assert_says(&shell.ok("advise y,y,y,y/y,y,y,3 2"), &["_", "no legal move"]);
    shell.refuses("advise y,y,y,y/y,y,y,3 7", &["1 to 6"]);
}

#[test]
fn advice_without_a_throw_says_who_is_winning() {
    let shell = Shell::new();
    for (flags, words) in [("", "as champion judges"), ("--judge fast", "95% interval")] {
        let line = format!("advise y,y,y,3/40,56,56,56 {flags}");
        let outlook = shell.json(&line);
        assert!(outlook["leader"] == 1 && outlook["chances"][1].as_f64().unwrap() > 0.95, "{outlook}");
        assert_says(&shell.ok(&line), &["B is winning", words]);
    }
    assert_says(
        &shell.ok("advise y,y,y,y/50,56,56,56/y,y,y,y/50,56,56,56 --rules partners"),
        &["B+D is winning"],
    );
    shell.refuses("advise 56,56,56,56/y,y,y,y", &["already won"]);
}

#[test]
fn a_reason_claims_nothing_that_both_moves_do() {
    for (question, shared) in [
        ("'56,32,56,1/56,56,33,11 turn=1' 6", "out of an opponent's reach"),
        ("27,y,4,y/34,14,2,3 5", "end within"),
    ] {
        let reason = Shell::new().json(&format!("advise {question}"))["reason"].to_string();
        assert!(!reason.contains(shared), "{reason}");
    }
}

#[test]
fn training_is_held_against_the_network_that_it_began_with() {
    let shell = Shell::new();
    let found = shell.json("train --rules trouble --players 2 --games 100 --seed 1 --out mine.net");
    let change = &found["change"];
    let [before, after, gain] =
        ["before", "after", "gain"].map(|part| change[part]["value"].as_f64().unwrap());
    assert!(before > 0.5 && (after - before - gain).abs() < 1e-9, "{change}");
    let is_worse = change["gain"]["ci_high"].as_f64().unwrap() < 0.0;
    assert_eq!(change["start_kept"], is_worse);
    assert_eq!(found["results"][0]["win_rate"], if is_worse { before } else { after });
}
