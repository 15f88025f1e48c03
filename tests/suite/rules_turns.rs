//! Who throws next, who wins, and which rule sets are refused.

use ludolab::Rules;

use crate::support::{assert_says, game};

#[test]
fn a_six_earns_another_throw_even_without_a_move() {
    assert_eq!(game("classic", "56,56,56,54/y,y,y,y").pass(6), "56,56,56,54/y,y,y,y sixes=1");
}

#[test]
fn the_third_six_is_lost_and_the_count_starts_afresh_next_turn() {
    let mut game = game("classic pieces=1", "y/y");
    assert_eq!(game.play(6, -1), "0/y sixes=1");
    assert_eq!(game.play(6, 0), "6/y sixes=2");
    assert_eq!(game.pass(6), "6/y turn=1");
    assert_eq!(game.pass(1), "6/y");
    assert_eq!(game.play(6, 6), "12/y sixes=1");
    assert_eq!(game.play(6, 12), "18/y sixes=2");
}

#[test]
fn sixes_must_be_in_a_row_to_be_lost() {
    let mut game = game("indian pieces=1", "27/3 sixes=2");
    assert_eq!(game.play(2, 27), "29/y");
    assert_eq!(game.play(6, 29), "35/y sixes=1");
}

#[test]
fn without_third_six_lost_sixes_go_on() {
    let mut game = game("madn pieces=1", "0/y");
    assert_eq!([0, 6, 12, 18].map(|from| game.play(6, from)), ["6/y", "12/y", "18/y", "24/y"]);
}

#[test]
fn a_capture_or_a_finish_earns_a_throw_only_where_the_rules_say() {
    assert_eq!(game("indian pieces=2", "54,y/y,y").play(2, 54), "56,y/y,y");
    assert_eq!(game("classic pieces=2", "54,y/y,y").play(2, 54), "56,y/y,y turn=1");
    assert_eq!(game("classic pieces=1 again_on=[]", "0/y").play(6, 0), "6/y turn=1");
}

#[test]
fn moving_up_a_slot_is_not_finishing_again() {
    let mut game = game("trouble again_on=[finish]", "27,y,y,y/y,y,y,y");
    assert_eq!(game.play(1, 27), "28,y,y,y/y,y,y,y");
    assert_eq!(game.play(1, 28), "29,y,y,y/y,y,y,y turn=1");
}

#[test]
fn a_six_that_finishes_a_piece_earns_one_throw_and_not_two() {
    let mut game = game("indian pieces=2", "50,1/y,y");
    assert_eq!(game.play(6, 50), "56,1/y,y sixes=1");
    assert_eq!(game.play(1, 1), "56,2/y,y turn=1");
}

#[test]
fn a_waiting_player_gets_exactly_three_tries_every_turn() {
    let mut game = game("danish pieces=2", "y,56/y,y");
    for _ in 0..2 {
        assert_eq!(
            [1, 2, 3].map(|die| game.pass(die)),
            ["y,56/y,y tries=1", "y,56/y,y tries=2", "y,56/y,y turn=1"]
        );
        assert_eq!([4, 5, 1].map(|die| game.pass(die))[2], "y,56/y,y");
    }
}

#[test]
fn only_a_waiting_player_gets_tries() {
    assert_eq!(game("classic pieces=2 tries=3", "y,55/y,y").pass(2), "y,55/y,y turn=1");
    assert_eq!(game("madn tries=3", "y,y,41,43/y,y,y,y").pass(3), "y,y,41,43/y,y,y,y turn=1");
    assert_eq!(game("madn tries=3", "y,y,42,43/y,y,y,y").pass(3), "y,y,42,43/y,y,y,y tries=1");
}

#[test]
fn a_throw_that_earns_another_uses_no_try() {
    assert_eq!(game("home-straight pieces=1 tries=3", "y/20 tries=2").pass(6), "y/20 tries=2");
}

#[test]
fn a_move_starts_the_tries_afresh() {
    assert_eq!(game("danish pieces=1", "y/y tries=2").play(6, -1), "0/y");
}

#[test]
fn the_first_with_every_piece_finished_wins() {
    let mut game = game("madn", "y,y,y,y/39,41,42,43 turn=1");
    assert_eq!(game.rules.winner(&game.position), None);
    game.play(1, 39);
    assert_eq!(game.rules.winner(&game.position), Some(1));
}

#[test]
fn a_player_who_has_finished_gets_no_further_throw_and_is_skipped() {
    let mut game = game("classic pieces=1", "50/y/y");
    assert_eq!(game.play(6, 50), "56/y/y turn=1");
    assert_eq!(game.pass(1), "56/y/y turn=2");
    assert_eq!(game.pass(1), "56/y/y turn=1");
}

#[test]
fn unused_arms_never_move_or_win() {
    for (start, next) in [("y/y turn=1", "y/y"), ("y/y/y turn=2", "y/y/y")] {
        let mut game = game("classic pieces=1", start);
        assert_eq!(game.rules.winner(&game.position), None);
        assert_eq!(game.pass(1), next);
    }
}

#[test]
fn contradictions_and_values_out_of_range_are_refused_with_the_reason() {
    let cases: [(&str, &[&str], &str); 14] = [
        ("madn", &["stars=[4]"], "need a centre"),
        ("madn", &["overshoot=bounce"], "needs a centre"),
        ("danish", &["pair=block"], "jump over a block"),
        ("classic", &["pair=share"], "own_square=\"stack\""),
        ("classic", &["enter_on=[]"], "no piece could ever enter"),
        ("classic", &["enter_on=[7]"], "from 1 to 6"),
        ("classic", &["track=50"], "multiple of 4"),
        ("classic", &["track=72"], "28 to 68"),
        ("classic", &["pieces=0"], "1 to 4"),
        ("classic", &["start_out=5"], "0 to 4"),
        ("classic", &["tries=0"], "1 to 10"),
        ("classic", &["stars=[0]"], "from 1 to 12"),
        ("indian", &["track=28"], "`safe_squares` holds 8"),
        ("classic", &["again_on=[seven]"], "six, capture, finish"),
    ];
    for (preset, settings, reason) in cases {
        assert_says(&Rules::load(preset, settings).unwrap_err().to_string(), &[reason]);
    }
}
