//! Ludo with a hand of moves: two dice, and banked sixes.

use ludolab::Setup;
use ludolab::game::HELD;

use crate::support::{Game, assert_says, contest, game, players, rules};

fn two_dice(settings: &str, position: &str) -> Game {
    game(&format!("classic pieces=2 dice=2 {settings}"), position)
}

#[test]
fn two_dice_are_played_one_at_a_time_in_either_order() {
    let mut game = two_dice("", "3,10/y,y");
    assert_eq!(game.values(52), [(3, 2), (3, 5), (10, 2), (10, 5)]);
    assert_eq!(game.spend(52, 3, 5), "8,10/y,y hand=2");
    assert_eq!((game.values(HELD), game.values(52)), (vec![(10, 2)], vec![]));
    assert_eq!(game.spend(HELD, 10, 2), "8,12/y,y turn=1");
}

#[test]
fn one_piece_that_takes_both_dice_stops_in_between() {
    let mut game = two_dice("", "y,27/4,6");
    assert_eq!(game.spend(32, 27, 3), "y,30/y,6 hand=2");
    assert_eq!(game.spend(HELD, 30, 2), "y,32/y,y turn=1");
    assert_eq!(two_dice("", "y,y/y,y").pass(42), "y,y/y,y turn=1");
}

#[test]
fn a_value_that_cannot_be_played_is_lost() {
    assert_eq!(two_dice("", "56,52/y,y").spend(32, 52, 3), "56,55/y,y turn=1");
}

#[test]
fn with_use_both_a_move_must_leave_the_other_die_playable_or_win() {
    assert_eq!(two_dice("", "50,53/y,y").values(51), [(50, 1), (50, 5), (53, 1)]);
    assert_eq!(two_dice("use_both=true", "51,54/y,y").values(51), [(51, 5), (54, 1)]);
    assert_eq!(two_dice("use_both=true", "56,53/y,y").values(32), [(53, 3)]);
    assert_eq!(two_dice("use_both=true", "56,52/y,y").values(32), [(52, 2), (52, 3)]);
}

#[test]
fn compulsion_looks_across_both_dice_and_comes_before_use_both() {
    assert_eq!(two_dice("must_enter=true", "y,27/y,4").values(63), [(-1, 6)]);
    assert_eq!(two_dice("must_enter=true must_capture=true", "y,27/y,4").values(63), [(-1, 6)]);
    assert_eq!(two_dice("must_capture=true", "y,27/y,4").values(63), [(27, 3)]);
    assert_eq!(two_dice("must_capture=true use_both=true", "56,48/y,24").values(62), [(48, 2)]);
}

#[test]
fn the_faces_that_earn_another_throw_are_those_named() {
    let earns = |events: &str, die: u8| {
        let mut game = two_dice(&format!("again_on=[{events}]"), "3,20/y,y");
        game.spend(die, 20, die / 10);
        !game.spend(HELD, 3, die % 10).contains("turn=1")
    };
    let of_throws = |events| [66, 61, 33, 52].map(|die| earns(events, die));
    assert_eq!(of_throws("six"), [true, true, false, false]);
    assert_eq!(of_throws("double"), [true, false, true, false]);
    assert_eq!(of_throws("double-six"), [true, false, false, false]);
}

#[test]
fn a_hand_earns_one_throw_at_most_and_it_comes_last() {
    let mut game = two_dice("again_on=[capture]", "y,27/4,6");
    assert_eq!(game.spend(32, 27, 3), "y,30/y,6 hand=2 again=1");
    assert_eq!(game.spend(HELD, 30, 2), "y,32/y,y");
    game.spend(21, 32, 1);
    assert_eq!(game.spend(HELD, 33, 2), "y,35/y,y turn=1");
}

#[test]
fn the_third_throw_in_a_row_that_would_earn_another_is_lost() {
    assert_eq!(two_dice("again_on=[double]", "y,3/y,y sixes=2").pass(22), "y,3/y,y turn=1");
    assert_eq!(two_dice("again_on=[double]", "y,3/y,y sixes=2").spend(62, 3, 6), "y,9/y,y hand=2");
    let mut unlimited = two_dice("again_on=[double] third_six_lost=false", "y,y/y,y");
    assert_eq!([unlimited.pass(11), unlimited.pass(11), unlimited.pass(11)], ["y,y/y,y"; 3]);
}

#[test]
fn a_win_ends_the_game_with_a_value_in_hand() {
    assert_eq!(two_dice("win_with=1", "3,54/y,y").spend(52, 54, 2), "3,56/y,y turn=1");
}

#[test]
fn a_player_who_finishes_plays_the_rest_of_the_hand_for_the_partner() {
    let mut game = game("partners pieces=1 dice=2 again_on=[]", "54/y/9/y");
    assert_eq!(game.spend(52, 54, 2), "56/y/9/y hand=5");
    assert_eq!(game.spend(HELD, 9, 5), "56/y/14/y turn=1");
}

#[test]
fn sixes_are_banked_and_played_in_any_order() {
    let mut game = game("banked pieces=2", "y,3/y,y");
    assert_eq!([game.pass(6), game.pass(6)], ["y,3/y,y sixes=1", "y,3/y,y sixes=2"]);
    assert_eq!(game.values(4), [(-1, 6), (3, 4), (3, 6)]);
    assert_eq!(game.spend(4, 3, 4), "y,7/y,y hand=6,6");
    assert_eq!(game.spend(HELD, -1, 6), "0,7/y,y hand=6");
    assert_eq!(game.spend(HELD, 0, 6), "6,7/y,y turn=1");
}

#[test]
fn three_sixes_lose_the_whole_hand() {
    assert_eq!(game("banked pieces=2", "y,3/y,y sixes=2").pass(6), "y,3/y,y turn=1");
}

#[test]
fn a_throw_earned_by_a_capture_begins_a_fresh_count_of_sixes() {
    let mut game = game("banked pieces=2", "y,27/y,4 sixes=1");
    assert_eq!(game.spend(3, 27, 3), "y,30/y,y hand=6 again=1");
    assert_eq!(game.spend(HELD, 30, 6), "y,36/y,y");
}

#[test]
fn two_dice_threaten_twelve_squares_and_die_is_the_value_played() {
    let threats = |theirs: u8| two_dice("", &format!("y,40/y,{theirs}")).feature(11, 40, "threats_before");
    assert_eq!([threats(2), threats(1)], [1, 0]);
    assert_eq!(two_dice("", "y,40/y,y").feature(52, 40, "die"), 2);
    // From 12 behind it takes 6-6: 1 throw in 36. From 1 behind it takes a 1 on either die: 11.
    let chance = |theirs: u8| {
        two_dice("again_on=[]", &format!("y,40/56,{theirs}")).feature(11, 40, "hit_chance_before")
    };
    assert_eq!([chance(2), chance(13)], [3, 31]);
}

#[test]
fn a_result_counts_casts_and_the_last_hand_is_played_out() {
    let mut setup = Setup::new(rules("two-dice start_out=4"), 1);
    setup.throw_limit = 5;
    let (mut casts, mut moves) = (0, 0);
    let outcome = contest(&setup, &players(&["random"; 2])).follow(0, |step| {
        casts += u32::from(step.is_cast());
        moves += u32::from(step.chosen.is_some());
    });
    assert_eq!((outcome.unwrap().throws, casts, moves), (5, 5, 10));
}

#[test]
fn what_is_played_never_shifts_the_dice() {
    let throws = |strategy| {
        let mut throws = Vec::new();
        let setup = Setup::new(rules("two-dice"), 1);
        contest(&setup, &players(&[strategy; 3]))
            .follow(0, |step| throws.extend(step.faces(&setup.rules)))
            .unwrap();
        throws
    };
    let (one, other) = (throws("fast"), throws("six-enters-first"));
    assert!(one.len().min(other.len()) > 60 && one.iter().zip(&other).all(|(one, other)| one == other));
}

#[test]
fn two_dice_are_read_in_either_order() {
    let rules = rules("two-dice");
    assert_eq!(["6-4", "4-6", "46", "4, 6", "[6,4]"].map(|typed| rules.parse_throw(typed).unwrap()), [64; 5]);
    for typed in ["6", "7-1", "6-4-1"] {
        assert_says(&rules.parse_throw(typed).unwrap_err().to_string(), &["two faces", "6-4"]);
    }
}

#[test]
fn a_hand_that_play_never_leaves_is_refused() {
    for (rule_set, position, said) in [
        ("two-dice pieces=1", "3/y hand=1,2,3", "one or two values"),
        ("two-dice pieces=1", "3/y hand=7", "from 1 to 6"),
        ("two-dice pieces=1", "y/y hand=4", "allows no move"),
        ("banked pieces=1", "3/y hand=4,5", "two sixes and one lower"),
        ("parchis pieces=1", "3/y hand=4", "10 or 20"),
        ("parcheesi pieces=1", "3/y hand=x", "up to four values"),
        ("classic pieces=1", "3/y hand=4", "hand"),
        ("classic pieces=1", "3/y captures=1,0", "`capture_before_home`"),
        ("classic pieces=1", "b/y", "not on the board"),
    ] {
        assert_says(&rules(rule_set).parse_position(position).unwrap_err().to_string(), &[said]);
    }
}
