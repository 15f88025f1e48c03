//! Parchís and Parcheesi. With two players, seat 1's 0 is seat 0's 34.

use ludolab::game::HELD;

use crate::support::{Game, assert_says, game, rules};

fn parchis(position: &str) -> Game {
    game("parchis pieces=3", position)
}

fn parcheesi(position: &str) -> Game {
    game("parcheesi pieces=3", position)
}

#[test]
fn a_five_must_enter_unless_two_of_one_s_own_are_on_the_start() {
    assert_eq!(parchis("y,0,9/y,y,y").values(5), [(-1, 5)]);
    assert_eq!(parchis("y,0,0/y,y,y").values(5), [(0, 5)]);
    assert_eq!(parchis("y,y,y/y,y,y").pass(6), "y,y,y/y,y,y sixes=1");
}

#[test]
fn entering_onto_a_full_start_captures_the_opponent_that_has_come_least_far() {
    assert_eq!(parchis("y,y,y/y,y,34").spend(5, -1, 5), "0,y,y/y,y,34 turn=1");
    assert_eq!(parchis("y,y,0/y,y,34").spend(5, -1, 5), "0,y,0/y,y,y hand=20");
    assert_eq!(parchis("y,y,y/y,34,34").spend(5, -1, 5), "0,y,y/y,y,34 hand=20");
    assert_eq!(game("parchis pieces=1", "y/51/34/y").spend(5, -1, 5), "0/51/y/y hand=20");
}

#[test]
fn colours_share_a_safe_square_which_is_then_full_but_no_barrier() {
    let mut game = parchis("y,38,39/y,y,7");
    assert_eq!(game.spend(2, 39, 2), "y,38,41/y,y,7 turn=1");
    assert_eq!(
        (parchis("y,38,41/y,y,7").values(3), parchis("y,38,41/y,y,7").values(4).len()),
        (vec![(41, 3)], 2)
    );
}

#[test]
fn a_barrier_stops_everyone_and_in_the_column_too() {
    assert_eq!(parchis("y,y,36/y,4,4").values(3), []);
    assert_eq!(parchis("1,3,3/y,y,y").values(4), [(3, 4)]);
    assert_eq!(parchis("63,65,65/y,y,y").values(3), [(65, 3)]);
    assert_eq!(parchis("69,71,71/y,y,y").values(2), [(69, 2)]);
    assert_eq!(parchis("69,71,71/y,y,y").values(3), []);
}

#[test]
fn with_barriers_only_on_safe_squares_any_other_pair_is_just_full() {
    let safe = |position| game("parchis pieces=3 barriers=safe", position);
    assert_eq!((safe("y,y,36/y,4,4").values(3), safe("y,y,36/y,4,4").values(2)), (vec![(36, 3)], vec![]));
    assert_eq!(safe("y,y,39/y,7,7").values(3), []);
    assert_eq!((safe("3,3,20/y,y,y").values(6).len(), safe("7,7,20/y,y,y").values(6).len()), (2, 1));
}

#[test]
fn a_bonus_is_played_at_once_or_lost_and_may_earn_another() {
    let mut game = parchis("y,36,51/y,y,4");
    assert_eq!(game.spend(2, 36, 2), "y,38,51/y,y,y hand=20");
    assert_eq!(game.values(HELD), [(38, 20), (51, 20)]);
    assert_eq!(game.spend(HELD, 51, 20), "y,38,71/y,y,y hand=10");
    assert_eq!(game.spend(HELD, 38, 10), "y,48,71/y,y,y turn=1");
    assert_eq!(parchis("y,y,69/y,y,y").spend(2, 69, 2), "y,y,71/y,y,y turn=1");
}

#[test]
fn a_six_counts_more_with_an_empty_yard_and_must_open_a_barrier() {
    assert_eq!(parchis("y,1,20/y,y,y").values(6), [(1, 6), (20, 6)]);
    assert_eq!(parchis("1,1,20/y,y,y").values(6), [(1, 7)]);
    assert_eq!(game("parchis pieces=1 six_counts=12", "1/y").values(6), [(1, 12)]);
    assert_eq!(parchis("20,36,36/y,4,4").values(6), [(20, 7)]);
}

#[test]
fn a_third_six_sends_back_the_last_piece_to_move_with_the_second_if_it_is_on_the_ring() {
    let mut game = parchis("y,1,32/y,y,4 sixes=1");
    assert_eq!(game.spend(6, 32, 6), "y,1,38/y,y,y sixes=2 hand=20 last=2");
    assert_eq!(game.spend(HELD, 1, 20), "y,21,38/y,y,y sixes=2 last=1");
    assert_eq!(game.pass(6), "y,y,38/y,y,y turn=1");
    assert_eq!(parchis("y,1,66/y,y,y sixes=2 last=2").pass(6), "y,1,66/y,y,y turn=1");
    let mut stuck = parchis("y,y,30/y,4,4 sixes=0");
    stuck.spend(6, 30, 6);
    assert_eq!([stuck.pass(6), stuck.pass(6)], ["y,y,36/y,4,4 sixes=2", "y,y,36/y,4,4 turn=1"]);
}

#[test]
fn parcheesi_enters_with_a_five_or_two_dice_that_make_it() {
    assert_eq!(parcheesi("y,y,y/y,y,y").spend(52, -1, 5), "0,y,y/y,y,y hand=2");
    assert_eq!(parcheesi("y,y,9/y,y,y").values(41), [(-1, 5), (9, 1), (9, 4)]);
    assert_eq!(parcheesi("y,y,9/y,y,y").spend(32, -1, 5), "0,y,9/y,y,y turn=1");
    assert_eq!(game("parcheesi pieces=2 must_enter=true", "y,9/y,y").values(41), [(-1, 5)]);
}

#[test]
fn in_parcheesi_entering_needs_room_and_captures_a_lone_opponent() {
    assert_eq!(parcheesi("y,y,y/y,34,34").values(52), []);
    assert_eq!(parcheesi("y,y,y/y,y,34").spend(52, -1, 5), "0,y,y/y,y,y hand=2,20");
}

#[test]
fn in_parcheesi_colours_never_share() {
    assert_eq!(parcheesi("y,y,38/y,y,7").values(43), [(38, 4)]);
}

#[test]
fn a_double_with_an_empty_yard_gives_tops_and_bottoms() {
    assert_eq!(parcheesi("1,9,20/y,y,y").spend(22, 20, 5), "1,9,25/y,y,y doubles=1 hand=2,2,5");
    assert_eq!(parcheesi("y,9,20/y,y,y").spend(22, 20, 2), "y,9,22/y,y,y doubles=1 hand=2");
}

#[test]
fn a_third_double_sends_back_the_leading_piece_that_is_not_finished() {
    assert_eq!(parcheesi("9,68,71/y,y,y doubles=2").pass(33), "9,y,71/y,y,y turn=1");
    assert_eq!(parcheesi("y,y,71/y,y,y doubles=2").pass(33), "y,y,71/y,y,y turn=1");
}

#[test]
fn a_barrier_may_not_move_on_together_but_a_third_piece_may_take_its_place() {
    let mut game = parcheesi("y,9,9/y,y,y");
    assert_eq!(game.spend(33, 9, 3), "y,12,9/y,y,y doubles=1 hand=3 paired=1,2");
    assert_eq!(game.values(HELD), [(12, 3)]);
    let mut swapped = parcheesi("12,9,9/y,y,y doubles=1 hand=3 paired=0,1");
    assert_eq!(swapped.spend(HELD, 9, 3), "12,9,12/y,y,y doubles=1");
    assert_eq!(parcheesi("y,68,68/y,y,y").spend(33, 68, 3), "y,71,68/y,y,y doubles=1 hand=3,10 paired=1,2");
}

#[test]
fn a_position_with_a_square_that_is_too_full_is_refused() {
    let refusal = |rule_set, position| rules(rule_set).parse_position(position).unwrap_err().to_string();
    assert_says(&refusal("parchis pieces=3", "3,3,3/y,y,y"), &["more than two"]);
    assert_says(&refusal("parchis pieces=2", "41,41/y,7"), &["more than two"]);
    assert_says(&refusal("parchis pieces=1", "38/4"), &["cannot share"]);
    assert_says(&refusal("parcheesi pieces=1", "41/7"), &["cannot share"]);
}

#[test]
fn features_know_barriers_safe_squares_and_the_reach_of_a_throw() {
    let threats = |game: Game, die| game.feature(die, 45, "threats_before");
    assert_eq!([threats(parchis("y,y,45/y,3,4"), 1), threats(parchis("y,45,45/y,3,4"), 1)], [1, 0]);
    assert_eq!(threats(parcheesi("y,y,45/y,0,4"), 11), 2);
    assert_eq!(parchis("y,y,39/y,y,7").feature(2, 39, "captures"), 0);
    assert_eq!(parchis("y,y,39/y,y,7").feature(2, 39, "safe_after"), 1);
    // A 2 captures, and so does a 2 after a six that a barrier has made useless: 1/6 + 1/36.
    assert_eq!(parchis("38,40,40/71,y,2").feature(1, 38, "hit_chance_before"), 19);
}
