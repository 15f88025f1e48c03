//! What agents see, and judges written in Rust.

use std::num::NonZeroU32;

use ludolab::engine::Playthrough;
use ludolab::game::Position;
use ludolab::learning::{Arena, Episode, Observer, Rounded};
use ludolab::strategy::{Chances, Evaluator, Feature, Heuristic};
use ludolab::{Player, Rules, Setup, Stop};

use crate::support::{advise, played, players, rules};

/// The checksum of all that an agent sees in 200 steps of playing its first legal piece.
fn checksum(features: &[Feature]) -> u32 {
    let setup = Setup::new(rules("indian"), 1);
    let mut arena = Arena::against(&setup, &players(&["chaser", "random"]), features, 1, None).unwrap();
    let mut checksum = crc32fast::Hasher::new();
    for _ in 0..200 {
        let mut seen = vec![0.0; arena.observer().size()];
        arena.observe(&arena.episodes()[0], arena.episodes()[0].seat(), &mut seen);
        seen.iter().for_each(|value| checksum.update(&value.to_le_bytes()));
        arena.step(&[-1]).unwrap();
    }
    checksum.finalize()
}

/// Agents that have been trained on them must keep working.
#[test]
fn observations_never_change() {
    assert_eq!([checksum(&[]), checksum(Feature::STANDARD)], [3_521_105_547, 3_137_015_819]);
}

/// The effects and the boards of some steps.
fn go_on(arena: &mut Arena, steps: i64) -> Vec<String> {
    let step = |step| {
        let effects = arena.step(&[step % 4; 3]).unwrap();
        let boards: String = arena.episodes().iter().map(|episode| arena.draw(episode)).collect();
        format!("{effects:?}\n{boards}")
    };
    (0..steps).map(step).collect()
}

#[test]
fn a_restored_arena_goes_on_alike_with_games_of_two_seeds_and_a_step_limit() {
    let opponents = players(&["chaser", "random"]);
    let setup = Setup::new(rules("indian"), 1);
    let mut arena = Arena::against(&setup, &opponents, &[], 3, NonZeroU32::new(8)).unwrap();
    go_on(&mut arena, 3);
    arena.reseed(2).unwrap();
    arena.restart_where(&[false, true, false]).unwrap();
    go_on(&mut arena, 5);
    assert_eq!(arena.episodes().iter().map(Episode::is_over).collect::<Vec<_>>(), [true, false, true]);

    let snapshot = arena.snapshot().unwrap();
    assert_eq!(go_on(&mut Arena::restore(&snapshot, &opponents).unwrap(), 100), go_on(&mut arena, 100));
    for (from, to, complaint) in [
        (r#"{"version":1"#, r#"{"version":2"#, "a later release"),
        (r#""choices":["#, r#""choices":[9,"#, "game 0 has an illegal move"),
        (r#""opponents":2"#, r#""opponents":1"#, "had 1 opponents, not 2"),
    ] {
        let error = Arena::restore(&snapshot.replace(from, to), &opponents).err().unwrap();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}

#[test]
fn small_weights_keep_their_ratios_when_rounded() {
    let rounded =
        Rounded::new(Heuristic::default(), &[("captures".into(), 0.0014), ("progress".into(), 0.0007)])
            .unwrap();
    assert_eq!(
        [Feature::Captures, Feature::Progress].map(|feature| rounded.heuristic.plain().get(feature)),
        [1.0, 0.5]
    );
    assert!(rounded.notice.unwrap().contains("scaled up"));
}

/// Thinks that whoever has the piece that is furthest on will win.
struct Leader;

impl Evaluator for Leader {
    fn chances(&self, position: &Position) -> Chances {
        let lead = |seat| f64::from(position.pieces(seat).iter().max().unwrap() + 2);
        [lead(0), lead(1), 0.0, 0.0, 0.0, 0.0].map(|strength| strength / (lead(0) + lead(1)))
    }
}

#[test]
fn a_judge_written_in_rust_plays_and_advises() {
    let judge = Player::custom_judge("leader", Leader);
    let rules = Rules::default();
    let position = rules.parse_position("y,y,8,30/y,y,y,10").unwrap();
    let advice = advise(&rules, position, 2, &judge).unwrap();
    assert_eq!((advice.moves[0].from, advice.moves[0].chance, advice.rollouts), (30, 34.0 / 46.0, None));
    let table = vec![judge, Player::load("six-enters-first").unwrap()];
    assert!(played(Setup::new(rules, 1), table, 2000).summary().players[0].ci_low > 0.5);
}

#[test]
fn a_shipped_network_can_be_asked_for_its_chances() {
    let rules = Rules::default();
    let judge = Player::load("champion").unwrap().evaluator(&rules, 2, &Stop::default()).unwrap();
    let [ahead, behind, ..] = judge.chances(&rules.parse_position("56,56,56,50/y,y,y,10").unwrap());
    assert!(ahead > 0.95 && (ahead + behind - 1.0).abs() < 1e-9);
}

/// What the mover sees at a position and a throw.
fn seen(rule_set: &str, position: &str, throw: &str) -> Vec<f32> {
    let rules = rules(rule_set);
    let position = rules.parse_position(position).unwrap();
    let game = Playthrough::at(&rules, position, rules.parse_throw(throw).unwrap(), 0).unwrap();
    let observer = Observer::new(&rules, position.players(), &[]).unwrap();
    let mut seen = vec![0.0; observer.size()];
    observer.write(&position, game.decision(&rules).as_ref(), position.mover(), &mut seen);
    seen
}

#[test]
fn an_observation_shows_the_hand_and_all_else_that_a_position_holds() {
    // After the pieces and the throw come the sixes, the hand, a throw earned or the marks, and the captures.
    let two_dice = "two-dice pieces=1 capture_before_home=true third_six_lost=true";
    assert_eq!(
        seen(two_dice, "9/3 turn=1 captures=1,0", "6-6")[2 + 21..][..8],
        [0.5, 0.3, 0.3, 0.0, 0.0, 1.0, 0.0, 0.5]
    );
    let paired = seen("parcheesi", "3,9,9,3/y,y,y,y", "2-2");
    assert_eq!(paired[8 + 21..][..9], [0.5, 0.1, 0.1, 0.25, 0.25, 0.5, 1.0, 1.0, 0.5]);
    // Then the seat, and each action's start, end and value.
    assert_eq!(paired[8 + 21 + 9..][..5], [1.0, 0.0, 4.0 * (1.0 / 72.0), 6.0 * (1.0 / 72.0), 0.1]);
    let bonus = seen("parchis pieces=2", "3,9/y,y sixes=2 hand=20 last=1", "hand");
    assert_eq!(bonus[4..][..13], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.5]);
    assert_eq!(seen("classic pieces=2 capture_before_home=true", "b,y/y,y", "1")[..2], [-1.0 / 57.0, 0.0]);
}

#[test]
fn an_arena_with_a_hand_and_six_seats_is_restored() {
    let opponents = players(&["random"; 5]);
    let setup = Setup::new(rules("six-arms dice=2"), 1);
    let mut arena = Arena::against(&setup, &opponents, &[], 3, None).unwrap();
    go_on(&mut arena, 20);
    let mut restored = Arena::restore(&arena.snapshot().unwrap(), &opponents).unwrap();
    assert_eq!(go_on(&mut restored, 20), go_on(&mut arena, 20));
}

#[test]
fn an_endless_game_without_a_choice_is_refused_and_does_not_hang() {
    let endless =
        rules("classic pieces=1 capture_before_home=true safe_squares=0,1,2,3,4,5,6,7,8,9,10,11,12");
    let error = Arena::of_agents(&Setup::new(endless, 1), 2, &[]).err().unwrap();
    assert!(error.to_string().contains("no agent ever has a choice"), "{error}");
}
