//! Entering, moving and going home. Each answer is worked out from docs/rules.md.

use crate::support::{game, rules};

#[test]
fn only_a_six_enters_and_the_yard_makes_one_move() {
    let start = game("classic", "y,y,y,y/y,y,y,y");
    assert!((1..=5).all(|die| start.moves(die).is_empty()));
    assert_eq!(start.moves(6), [(-1, 0)]);
}

#[test]
fn enter_on_lists_the_throws_that_enter() {
    let mut start = game("classic enter_on=[1,3]", "y,y,y,y/y,y,y,y");
    assert_eq!([1, 2, 3, 4, 5, 6].map(|die| start.moves(die).len()), [1, 0, 1, 0, 0, 0]);
    assert_eq!(start.play(3, -1), "0,y,y,y/y,y,y,y turn=1");
}

#[test]
fn start_out_puts_one_piece_on_the_start_square() {
    let madn = rules("madn");
    assert_eq!(madn.notation(&madn.start(3, 2)), "0,y,y,y/0,y,y,y/0,y,y,y turn=2");
}

#[test]
fn enter_on_one_needs_every_piece_in_the_yard_or_finished() {
    let rule = "classic enter_on_one=true";
    assert_eq!(game(rule, "y,y,56,56/y,y,y,y").play(1, -1), "0,y,56,56/y,y,y,y turn=1");
    assert_eq!(game(rule, "y,y,y,53/y,y,y,y").moves(1), [(53, 54)]);
    assert_eq!(game("trouble enter_on_one=true", "y,y,y,28/y,y,y,y").moves(1), [(-1, 0), (28, 29)]);
}

#[test]
fn a_capture_by_an_entering_one_counts_for_another_throw() {
    let mut game = game("classic enter_on_one=true again_on=[capture]", "y,y,y,y/26,y,y,y");
    assert_eq!(game.play(1, -1), "0,y,y,y/y,y,y,y");
}

#[test]
fn without_enter_captures_an_opponent_shuts_the_yard() {
    assert_eq!(game("home-straight", "y,y,y,y/20,y,y,y").moves(6), []);
    assert_eq!(game("home-straight", "y,y,y,y/21,y,y,y").moves(6), [(-1, 0)]);
}

#[test]
fn must_enter_clears_the_start_square_first() {
    assert_eq!(game("madn", "y,0,10,y/y,y,y,y").moves(6), [(0, 6)]);
    assert_eq!(game("madn", "y,5,10,y/y,y,y,y").moves(6), [(-1, 0)]);
}

#[test]
fn must_enter_lapses_when_the_start_piece_is_stuck_or_the_yard_is_empty() {
    assert_eq!(game("madn", "y,0,3,10/y,y,y,y").moves(3), [(3, 6), (10, 13)]);
    assert_eq!(game("madn", "0,10,20,43/y,y,y,y").moves(1), [(0, 1), (10, 11), (20, 21)]);
}

#[test]
fn must_capture_leaves_only_captures() {
    let game = game("classic must_capture=true", "5,24,y,y/1,y,y,y");
    assert_eq!(game.moves(3), [(24, 27)]);
    assert_eq!(game.moves(2), [(5, 7), (24, 26)]);
}

#[test]
fn must_enter_comes_before_must_capture() {
    assert_eq!(game("madn must_capture=true", "y,15,y,y/1,y,y,y").moves(6), [(-1, 0)]);
}

#[test]
fn every_column_position_against_every_throw() {
    const X: i8 = -9;
    let forbid = [
        [51, 52, 53, 54, 55, 56],
        [52, 53, 54, 55, 56, X],
        [53, 54, 55, 56, X, X],
        [54, 55, 56, X, X, X],
        [55, 56, X, X, X, X],
        [56, X, X, X, X, X],
        [X; 6],
    ];
    let bounce = [
        [51, 52, 53, 54, 55, 56],
        [52, 53, 54, 55, 56, 55],
        [53, 54, 55, 56, 55, 54],
        [54, 55, 56, 55, 54, 53],
        [55, 56, 55, 54, 53, 52],
        [56, 55, 54, 53, 52, 51],
        [X; 6],
    ];
    for (rule, table) in [("classic", forbid), ("danish", bounce)] {
        for (from, row) in (50..).zip(table) {
            let game = game(rule, &format!("{from},y,y,y/y,y,y,y"));
            let end = |die| game.moves(die).iter().find(|legal| legal.0 == from).map_or(X, |legal| legal.1);
            assert_eq!([1, 2, 3, 4, 5, 6].map(end), row, "{rule} from {from}");
        }
    }
}

#[test]
fn every_slot_position_against_every_throw() {
    for (from, ends) in
        [(39, &[40, 41, 42, 43][..]), (40, &[41, 42, 43]), (41, &[42, 43]), (42, &[43]), (43, &[])]
    {
        let game = game("madn must_enter=false", &format!("{from},y,y,y/y,y,y,y"));
        let found: Vec<i8> = (1..=6)
            .flat_map(|die| game.moves(die))
            .filter(|legal| legal.0 == from)
            .map(|legal| legal.1)
            .collect();
        assert_eq!(found, ends);
    }
}

#[test]
fn there_is_one_slot_per_piece() {
    assert_eq!(game("madn pieces=2", "39,38/y,y").moves(3), [(38, 41)]);
}

#[test]
fn one_piece_left_and_no_legal_move_passes_the_turn() {
    assert_eq!(game("classic", "56,56,56,54/y,y,y,y").pass(3), "56,56,56,54/y,y,y,y turn=1");
}

#[test]
fn bouncing_back_to_the_same_square_is_a_move() {
    assert_eq!(game("classic overshoot=bounce", "54,y,y,y/y,y,y,y").moves(4), [(54, 54)]);
}

#[test]
fn a_bounce_may_not_end_on_one_s_own_piece() {
    assert_eq!(game("classic overshoot=bounce", "54,53,y,y/y,y,y,y").moves(4), [(53, 55), (54, 54)]);
    assert_eq!(game("classic overshoot=bounce", "54,53,y,y/y,y,y,y").moves(5), []);
}

#[test]
fn forbid_keeps_own_pieces_apart_except_at_the_centre() {
    assert_eq!(game("classic", "0,3,52,55/y,y,y,y").moves(3), [(3, 6)]);
    assert_eq!(game("classic", "0,y,53,56/y,y,y,y").moves(6), [(0, 6)]);
    assert_eq!(game("classic", "y,y,53,56/y,y,y,y").moves(3), [(53, 56)]);
}

#[test]
fn stacked_pieces_make_one_move_and_move_singly() {
    let mut game = game("indian", "3,3,5,y/y,y,y,y");
    assert_eq!(game.moves(2), [(3, 5), (5, 7)]);
    assert_eq!(game.play(2, 3), "5,3,5,y/y,y,y,y turn=1");
}

#[test]
fn pieces_stack_in_the_column_but_not_in_a_slot() {
    assert_eq!(game("indian", "52,55,y,y/y,y,y,y").moves(3), [(52, 55)]);
    assert_eq!(game("trouble own_square=stack", "27,30,y,y/y,y,y,y").moves(3), []);
}

#[test]
fn a_shunted_piece_takes_the_next_position() {
    assert_eq!(game("home-straight", "7,10,y,y/y,y,y,y").moves(3), [(7, 11), (10, 13)]);
    assert_eq!(game("home-straight", "34,39,y,y/y,y,y,y").moves(5), [(34, 40)]);
}

#[test]
fn a_shunted_piece_goes_to_its_yard_if_any_piece_is_next() {
    assert_eq!(game("home-straight", "7,10,11,y/y,y,y,y").play(3, 7), "y,10,11,y/y,y,y,y turn=1");
    assert_eq!(game("home-straight", "7,10,y,y/31,y,y,y").play(3, 7), "y,10,y,y/31,y,y,y turn=1");
}

#[test]
fn nothing_is_shunted_on_entering_or_at_home() {
    assert_eq!(game("home-straight", "y,0,35,41/y,y,y,y").moves(6), [(0, 6)]);
}

#[test]
fn a_star_does_nothing_to_a_piece_shunted_onto_it() {
    assert_eq!(game("classic own_square=shunt stars=[4]", "1,3,y,y/y,y,y,y").moves(2), [(1, 4), (3, 5)]);
}

#[test]
fn a_star_jumps_to_the_next_and_the_last_to_the_centre() {
    assert_eq!(game("danish", "1,8,40,47/y,y,y,y").moves(3), [(1, 11), (8, 17), (40, 50), (47, 56)]);
}

#[test]
fn a_star_off_a_player_s_course_is_not_theirs() {
    assert_eq!(game("classic stars=[12]", "36,49,y,y/y,y,y,y").moves(2), [(36, 56), (49, 51)]);
}

#[test]
fn without_jump_in_home_own_pieces_bar_the_way() {
    let rule = "madn jump_in_home=false must_enter=false";
    assert_eq!(game(rule, "38,41,y,y/y,y,y,y").moves(4), []);
    assert_eq!(game(rule, "36,38,41,y/y,y,y,y").moves(4), [(36, 40)]);
    assert_eq!(game("madn", "38,41,y,y/y,y,y,y").moves(4), [(38, 42)]);
}

#[test]
fn only_squares_passed_on_the_way_up_bar_a_move_at_home() {
    let rule = "danish jump_in_home=false";
    assert_eq!(game(rule, "55,53,56,y/y,y,y,y").moves(5), [(55, 52)]);
    assert_eq!(game(rule, "48,53,y,y/y,y,y,y").moves(2), [(48, 56), (53, 55)]);
}
