//! Subtracting the luck of the dice from a run or a comparison.

use ludolab::engine::Finish;
use ludolab::game::Position;
use ludolab::record::Record;
use ludolab::report::Printed;
use ludolab::run::{Divisible, Shard};
use ludolab::strategy::{Chances, Evaluator};
use ludolab::study::Comparison;
use ludolab::{Player, Rules, Run, Setup, Work};

use crate::support::{assert_says, played, players, rules, runner};

fn champion() -> Player {
    Player::load("champion").unwrap()
}

fn judged(setup: &Setup, table: &[&str], games: u64, judge: Player) -> Run {
    Run::new(setup.clone(), players(table), games).unwrap().subtracting_luck(judge).unwrap()
}

fn finished<W: Work>(mut work: W) -> W {
    work.play(&runner()).unwrap();
    work
}

#[test]
fn with_champion_a_run_needs_under_a_quarter_of_the_games_and_says_so_everywhere() {
    let setup = Setup::new(Rules::default(), 1);
    let table = ["tuned", "textbook", "chaser", "random"];
    let run = finished(judged(&setup, &table, 240, champion()));
    let four_times = played(setup.clone(), players(&table), 960).summary();
    let truth = played(setup.with_seed(2), players(&table), 200_000).summary();
    for ((found, plain), truth) in run.summary().players.iter().zip(&four_times.players).zip(&truth.players) {
        let half_width = (found.ci_high - found.ci_low) / 2.0;
        assert!((found.win_rate - truth.win_rate).abs() < 1.6 * half_width, "{found:?}");
        assert!(found.win_rate < 0.2 || 2.0 * half_width < plain.ci_high - plain.ci_low, "{found:?}");
    }
    assert!(run.summary().luck_subtracted.unwrap().game_worth.unwrap() > 4.0);
    assert_eq!(run.tally(), played(setup, players(&table), 240).tally());
    for output in [run.text(), run.json().unwrap(), run.csv().unwrap()] {
        assert_says(&output, &["Dice luck was subtracted, as champion judged it"]);
    }
}

/// It favours seat 0, and thinks it good to stay behind.
struct Crank;

impl Evaluator for Crank {
    fn chances(&self, position: &Position) -> Chances {
        let first = 0.9 - f64::from(position.pieces(0)[0]) / 60.0;
        [first, 1.0 - first, first, 1.0 - first, 0.0, 0.0]
    }
}

#[test]
fn a_judge_who_is_wrong_leaves_the_rates_right() {
    let cases = [
        ("trouble", &["pieces=2"][..], &["fast", "random"][..], Finish::Winner),
        ("trouble", &["pieces=1"], &["fast", "random", "chaser"], Finish::Places),
        ("trouble", &["pieces=2", "teams=true"], &["chaser", "mixed"], Finish::Winner),
        ("pachisi", &["pieces=1", "teams=false"], &["fast", "random"], Finish::Winner),
    ];
    for (preset, settings, table, finish) in cases {
        let mut setup = Setup::new(rules(preset).with_settings(settings).unwrap(), 1);
        setup.finish = finish;
        let found = finished(judged(&setup, table, 12_000, Player::custom_judge("crank", Crank))).summary();
        let truth = played(setup.with_seed(2), players(table), 240_000).summary();
        for (found, truth) in found.players.iter().zip(&truth.players) {
            assert!(
                (found.win_rate - truth.win_rate).abs() < 0.8 * (found.ci_high - found.ci_low),
                "{found:?}"
            );
            assert!(found.ci_high - found.ci_low < 0.04 && found.win_rate != found.wins as f64 / 12_000.0);
        }
    }
}

#[test]
fn shards_go_through_their_records_and_merge_exactly() {
    let setup = Setup::new(rules("trouble"), 1);
    let whole = || judged(&setup, &["fast", "random"], 20, champion());
    let [mut first, second] = ["0/2", "1/2"].map(|shard| {
        let mut part = whole();
        part.coverage_mut().restrict(Some(shard.parse::<Shard>().unwrap())).unwrap();
        let record = finished(part).to_record().unwrap();
        assert_says(&record, &["\"version\": 3"]);
        Record::parse(record, "part").unwrap().open::<Run>().unwrap()
    });
    let plain = Run::new(setup.clone(), players(&["fast", "random"]), 20).unwrap();
    assert_says(&first.merge(&plain).unwrap_err().to_string(), &["who subtracts their luck"]);
    first.merge(&second).unwrap();
    assert_eq!(first.summary(), finished(whole()).summary());
    assert_says(&first.text(), &["too few games to trust"]);
}

#[test]
fn a_comparison_needs_under_a_quarter_of_the_games_for_the_same_interval() {
    let compare = |seed, games| {
        let [a, b, against] =
            ["chaser", "avoid-danger-zone", "random"].map(|name| Player::load(name).unwrap());
        Comparison::new(Setup::new(Rules::default(), seed), [a, b], against, 4, 0.0, games).unwrap()
    };
    let comparison = finished(compare(1, 480).subtracting_luck(champion()).unwrap());
    let found = comparison.summary();
    let plain = finished(compare(1, 4 * found.games)).summary();
    assert_eq!(plain.games, 4 * found.games);
    let [less_luck, plain] = [found.difference, plain.difference];
    assert!(less_luck.ci_high - less_luck.ci_low < plain.ci_high - plain.ci_low, "{found:?}");
    assert!((found.a_win_rate - found.b_win_rate - less_luck.value).abs() < 1e-6);
    let rate = |name| {
        played(Setup::new(Rules::default(), 2), players(&[name, "random", "random", "random"]), 48_000)
            .summary()
            .players[0]
            .win_rate
    };
    let truth = rate("chaser") - rate("avoid-danger-zone");
    assert!(less_luck.ci_low < truth && truth < less_luck.ci_high);
    let reopened: Comparison = Record::parse(comparison.to_record().unwrap(), "it").unwrap().open().unwrap();
    assert_eq!(reopened.summary(), found);
}

#[test]
fn only_a_judge_of_these_games_is_accepted() {
    let refusal = |preset, judge| {
        let run = Run::new(Setup::new(rules(preset), 1), players(&["random"; 4]), 10).unwrap();
        run.subtracting_luck(Player::load(judge).unwrap()).unwrap_err().to_string()
    };
    assert_says(&refusal("classic", "tuned"), &["`tuned` cannot judge positions", "ludo train"]);
    assert_says(
        &refusal("pachisi", "champion-2"),
        &["`champion-2` cannot judge positions of pachisi", "use champion"],
    );
}
