//! Meeting opponents. With two players on 52 squares, one's position p is the other's p ± 26.

use crate::support::game;

#[test]
fn landing_on_an_opponent_captures_and_passing_does_not() {
    assert_eq!(game("classic", "27,y,y,y/3,2,y,y").play(2, 27), "29,y,y,y/y,2,y,y turn=1");
}

#[test]
fn entering_captures() {
    assert_eq!(game("classic", "y,y,y,y/26,y,y,y").play(6, -1), "0,y,y,y/y,y,y,y sixes=1");
}

#[test]
fn three_players_take_the_first_three_arms() {
    assert_eq!(game("classic pieces=1", "y/0/38 turn=2").play(1, 38), "y/y/39");
    assert_eq!(game("classic pieces=1", "0/y/25 turn=2").play(1, 25), "y/y/26");
}

#[test]
fn nobody_is_captured_in_a_home_column_or_from_one() {
    // Seat 1's 25 is the track square that would be seat 0's 51.
    assert_eq!(game("classic", "50,y,y,y/25,y,y,y").play(1, 50), "51,y,y,y/25,y,y,y turn=1");
    assert_eq!(game("classic", "24,y,y,y/51,y,y,y").play(1, 24), "25,y,y,y/51,y,y,y turn=1");
    assert_eq!(game("classic", "51,y,y,y/52,0,y,y").play(1, 51), "52,y,y,y/52,0,y,y turn=1");
}

#[test]
fn nobody_is_captured_in_a_slot() {
    assert_eq!(game("madn pieces=2", "19,5/40,y").play(1, 19), "20,5/40,y turn=1");
}

const FACING_A_PAIR: &str = "27,y,y,y/3,3,y,y";

#[test]
fn a_captured_pair_all_goes_to_the_yard() {
    assert_eq!(game("classic own_square=stack", FACING_A_PAIR).play(2, 27), "29,y,y,y/y,y,y,y turn=1");
}

#[test]
fn a_sharing_pair_stays() {
    assert_eq!(game("indian", FACING_A_PAIR).play(2, 27), "29,y,y,y/3,3,y,y turn=1");
}

#[test]
fn a_repelling_pair_sends_the_arrival_to_its_yard() {
    assert_eq!(game("danish", FACING_A_PAIR).play(2, 27), "y,y,y,y/3,3,y,y turn=1");
}

#[test]
fn a_block_can_be_neither_passed_nor_landed_on() {
    let game = game("classic own_square=stack pair=block", FACING_A_PAIR);
    assert_eq!([1, 2, 3].map(|die| game.moves(die)), [vec![(27, 28)], vec![], vec![]]);
}

#[test]
fn a_block_stops_entering_and_going_home_but_not_its_owner() {
    let rule = "classic own_square=stack pair=block";
    assert_eq!(game(rule, "y,48,y,y/26,26,24,24").moves(6), []);
    assert_eq!(game(rule, "1,3,3,y/y,y,y,y").moves(4), [(1, 5), (3, 7)]);
    assert_eq!(game(rule, "49,y,y,y/25,25,y,y").moves(4), [(49, 53)]);
}

#[test]
fn a_block_on_a_safe_square_still_blocks() {
    assert_eq!(game("indian pair=block", "32,y,y,y/8,8,y,y").moves(2), []);
}

#[test]
fn a_safe_square_is_shared() {
    assert_eq!(game("indian", "32,y,y,y/8,y,y,y").play(2, 32), "34,y,y,y/8,y,y,y turn=1");
    assert_eq!(game("indian", "y,y,y,y/26,y,y,y").play(6, -1), "0,y,y,y/26,y,y,y sixes=1");
}

#[test]
fn a_safe_square_can_repel() {
    assert_eq!(game("danish", "32,y,y,y/8,y,y,y").play(2, 32), "y,y,y,y/8,y,y,y turn=1");
}

#[test]
fn safe_overrides_pair() {
    assert_eq!(game("danish safe=share", "32,y,y,y/8,8,y,y").play(2, 32), "34,y,y,y/8,8,y,y turn=1");
    assert_eq!(game("indian safe=repel", "32,y,y,y/8,8,y,y").play(2, 32), "y,y,y,y/8,8,y,y turn=1");
}

#[test]
fn a_start_square_is_safe_for_its_owner_alone() {
    let rule = "classic pieces=1 safe_start=true";
    assert_eq!(game(rule, "12/0/y").play(1, 12), "13/0/y turn=1");
    assert_eq!(game(rule, "12/y/39").play(1, 12), "13/y/y turn=1");
}

#[test]
fn an_entering_piece_captures_whatever_would_repel_it() {
    assert_eq!(game("danish", "y,y,y,y/26,26,y,y").play(6, -1), "0,y,y,y/y,y,y,y");
    assert_eq!(game("danish safe_squares=[0]", "y,y,y,y/26,y,y,y").play(6, -1), "0,y,y,y/y,y,y,y");
}

#[test]
fn each_colour_on_a_square_is_judged_by_itself() {
    assert_eq!(game("indian pieces=2", "27,y/16,16/3,y").play(2, 27), "29,y/16,16/y,y");
}

#[test]
fn a_repelled_piece_captures_nothing() {
    // Seat 1 is safe on its start and repels. Seat 2 stands beside it, exposed but for that.
    let mut game = game("indian pieces=2 safe_squares=[] safe_start=true safe=repel", "12,y/0,y/39,y");
    assert_eq!(game.play(1, 12), "y,y/0,y/39,y turn=1");
}

#[test]
fn only_the_end_of_a_star_jump_makes_contact() {
    assert_eq!(game("danish", "28,y,y,y/4,11,y,y").play(2, 28), "37,y,y,y/4,y,y,y turn=1");
}
