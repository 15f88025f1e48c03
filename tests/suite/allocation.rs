//! The game loop never allocates.

use ludolab::engine::Finish;
use ludolab::game::PRESETS;
use ludolab::run::Tally;
use ludolab::{Engine, Setup};

use crate::invariants::seated;
use crate::support::{contest, lane_engines, players, rules};

#[test]
fn playing_and_tallying_allocate_nothing_on_any_engine() {
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(Box::new(1)))).count_total, 1);
    let mixes = [
        "classic jumps=[[3,30],[40,2]] capture_finishes=true",
        "indian capture_before_home=true",
        "points capture_bonus=20",
    ];
    let presets = PRESETS.iter().map(|preset| preset.name).chain(["parchis", "parcheesi"]);
    for name in presets.chain(mixes) {
        let mut setup = Setup::new(rules(name), 1);
        if setup.rules.options().turns > 0 {
            setup.finish = Finish::Places;
        }
        let table =
            seated(&setup.rules, players(&["textbook", "chaser", "random", "tuned", "fast", "chaser"]));
        let contest = contest(&setup, &table);
        let games = if setup.rules.has_hand() { 20 } else { 200 };
        for engine in lane_engines().filter(|_| !setup.rules.has_hand()).chain([Engine::Scalar]) {
            let mut tally = Tally::new(table.len());
            let counted = allocation_counter::measure(|| {
                contest.play(engine, 0..games, |outcome| tally.add(outcome)).unwrap();
            });
            assert_eq!((counted.count_total, tally.games), (0, games), "{engine}, {name}");
        }
    }
}

#[test]
fn a_network_plays_without_allocating() {
    let contest = contest(&Setup::new(rules("classic"), 1), &players(&["champion", "random"]));
    for engine in [Engine::Auto, Engine::Scalar] {
        let mut tally = Tally::new(2);
        let counted = allocation_counter::measure(|| {
            contest.play(engine, 0..40, |outcome| tally.add(outcome)).unwrap();
        });
        assert_eq!((counted.count_total, tally.games), (0, 40), "{engine}");
    }
}
