//! The game loop never allocates.

use ludolab::game::PRESETS;
use ludolab::run::Tally;
use ludolab::{Engine, Setup};

use crate::support::{contest, lane_engines, players, rules};

#[test]
fn playing_and_tallying_allocate_nothing_on_any_engine() {
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(Box::new(1)))).count_total, 1);
    for preset in PRESETS {
        let table = players(&["textbook", "chaser", "random", "tuned"]);
        let contest = contest(&Setup::new(rules(preset.name), 1), &table);
        for engine in lane_engines().chain([Engine::Scalar]) {
            let mut tally = Tally::new(4);
            let counted = allocation_counter::measure(|| {
                contest.play(engine, 0..200, |outcome| tally.add(outcome)).unwrap();
            });
            assert_eq!((counted.count_total, tally.games), (0, 200), "{engine}, {}", preset.name);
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
