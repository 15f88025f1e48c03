//! Each rule of Sorry!. Between two players, one's position p on the ring is the other's p ± 30.

use ludolab::Setup;
use ludolab::engine::Step;

use crate::support::{Turn, assert_near, contest, players, rules, turn};

fn card(position: &str, card: &str) -> Turn {
    let pawns = position.split('/').next().unwrap().split(',').count();
    turn(&format!("sorry pieces={pawns}"), position, card)
}

#[test]
fn only_a_1_or_a_2_enters_and_on_position_1() {
    assert_eq!(card("y,y,8/y,y,y", "1").choices(), ["enters on 1", "8 to 9"]);
    assert_eq!(card("y,y,8/y,y,y", "2").choices(), ["enters on 1", "8 to 10"]);
    for other in ["3", "4", "5", "7", "8", "10", "11", "12", "sorry"] {
        assert_eq!(card("y/y", other).choices(), ["pass"]);
    }
}

#[test]
fn a_2_earns_another_card_whether_or_not_anything_moves() {
    assert_eq!(card("8/y", "2").after("8 to 10"), "10/y");
    assert_eq!(card("64/y", "2").after("pass"), "64/y");
    assert_eq!(card("8/y", "1").after("8 to 9"), "9/y turn=1");
}

#[test]
fn the_plain_cards_move_forward_and_must_be_played() {
    for squares in [3, 5, 8, 12] {
        assert_eq!(card("0/y", &squares.to_string()).choices(), [format!("0 to {squares}")]);
    }
}

#[test]
fn backwards_leads_out_of_the_safety_zone_and_round_from_0() {
    assert_eq!(card("1/y", "4").choices(), ["1 to 57"]);
    assert_eq!(card("62/y", "4").choices(), ["62 to 58"]);
    assert_eq!(card("0/y", "10").choices(), ["0 to 10", "0 to 59"]);
    assert_eq!(card("60/y", "10").choices(), ["60 to 59"]);
}

#[test]
fn home_takes_an_exact_count_holds_any_number_and_is_never_left() {
    assert_eq!(card("62,65/y,y", "3").choices(), ["62 to 65"]);
    assert_eq!(card("62,65/y,y", "5").choices(), ["pass"]);
    assert_eq!(card("y,65/y,y", "4").choices(), ["pass"]);
}

#[test]
fn a_pawn_passes_anything_but_may_not_land_on_its_own() {
    assert_eq!(card("2,5/33,y", "3").choices(), ["5 to 8"]);
    assert_eq!(card("2,5/33,y", "5").after("2 to 7"), "7,5/33,y turn=1");
    assert_eq!(card("y,1/y,y", "1").choices(), ["1 to 2"]);
    assert_eq!(card("61,64/y,y", "3").choices(), ["pass"]);
}

#[test]
fn landing_on_an_opponent_bumps_it_but_not_in_its_safety_zone() {
    assert_eq!(card("2/35", "3").after("2 to 5"), "5/y turn=1");
    assert_eq!(card("y/31", "1").after("enters on 1"), "1/y turn=1");
    assert_eq!(card("27/60", "3").after("27 to 30"), "30/60 turn=1");
}

#[test]
fn the_six_slides_of_other_colours_carry_a_pawn_on() {
    for (first, last) in [(13, 16), (21, 25), (28, 31), (36, 40), (43, 46), (51, 55)] {
        let from = first - 3;
        assert_eq!(card(&format!("{from}/y"), "3").choices(), [format!("{from} to {last} by a slide")]);
    }
    assert_eq!(card("3,55/y,y", "3").choices(), ["3 to 6", "55 to 58"]);
}

#[test]
fn a_slide_bumps_every_other_pawn_on_it_whatever_its_colour() {
    let slide = card("10,15,18/43,46,47", "3");
    assert_eq!(slide.after("10 to 16 by a slide, bumps 1 of its own"), "16,y,18/y,y,47 turn=1");
    assert_eq!(card("10,13/y,y", "3").choices(), ["13 to 16"]);
}

#[test]
fn a_pawn_slides_however_it_came_and_even_back_to_where_it_was() {
    assert_eq!(card("17/y", "4").choices(), ["17 to 16 by a slide"]);
    assert_eq!(card("25/53", "4").after("25 to 25 by a slide"), "25/y turn=1");
    assert_eq!(card("y/43", "sorry").after("enters on 16 by a slide"), "16/y turn=1");
    assert_eq!(card("2/43", "11").after("2 to 16 by a slide, swapping with B's 43"), "16/32 turn=1");
}

#[test]
fn two_ways_to_one_position_are_one_choice() {
    assert_eq!(card("25,40/y,y", "4").choices().len(), 1);
    // One pawn goes 7, or each of six splits is made in either order.
    assert_eq!(card("0,52/y,y", "7").choices().len(), 8);
    // The pawns end on 0 and 9, 1 and 8, 2 and 7, 3 and 6, or 4 and 5.
    assert_eq!(card("0,2/y,y", "7").choices().len(), 5);
}

#[test]
fn each_part_of_a_7_must_be_legal_as_the_board_then_stands() {
    assert_eq!(card("62,61/y,y", "7").after("62 to 65 and 61 to 65"), "65,65/y,y turn=1");
    assert_eq!(card("63,62/y,y", "7").choices(), ["pass"]);
    assert_eq!(card("64,y/y,y", "7").choices(), ["pass"]);
    let both_orders = card("12,14/y,y", "7");
    assert_eq!(both_orders.after("14 to 20 and 12 to 16 by a slide"), "16,20/y,y turn=1");
    assert!(both_orders.choices().iter().all(|choice| !choice.starts_with("12 to 16 by a slide")));
    let second_bumps_first = card("7,14/y,y", "7");
    assert_eq!(
        second_bumps_first.after("14 to 15 and 7 to 16 by a slide, bumps 1 of its own"),
        "16,y/y,y turn=1"
    );
}

#[test]
fn an_11_swaps_only_on_the_ring_and_only_the_mover_slides() {
    assert_eq!(card("5,61/40,62", "11").choices(), ["5 to 16", "5 to 10, swapping with B's 40"]);
    assert_eq!(card("43/40", "11").after("43 to 10, swapping with B's 40"), "10/13 turn=1");
    assert_eq!(card("14/43", "11").after("14 to 16 by a slide, swapping with B's 43"), "16/y turn=1");
}

#[test]
fn an_11_may_be_passed_only_without_a_move_forward() {
    assert_eq!(card("57/40", "11").choices(), ["57 to 10, swapping with B's 40", "pass"]);
    assert_eq!(card("54/40", "11").choices(), ["54 to 65", "54 to 10, swapping with B's 40"]);
}

#[test]
fn the_sorry_card_needs_a_pawn_in_start_and_an_opponent_on_the_ring() {
    assert_eq!(card("y,y/40,61", "sorry").choices(), ["enters on 10"]);
    assert_eq!(card("y,y/40,61", "sorry").after("enters on 10"), "10,y/y,61 turn=1");
    assert_eq!(card("5,65/40,y", "sorry").choices(), ["pass"]);
}

#[test]
fn the_first_with_every_pawn_home_wins() {
    let Turn { rules, mut game } = card("63,65/y,y", "2");
    game.take_action(&rules, 0);
    assert_eq!(game.outcome().places, [1, 0, 0, 0, 0, 0]);
}

fn cards_of(table: &[&str], games: u64) -> Vec<Vec<u8>> {
    let contest = contest(&Setup::new(rules("sorry"), 1), &players(table));
    let of_game = |game| {
        let mut cards = Vec::new();
        let note = |step: &Step<'_>| {
            cards.push(step.die);
        };
        contest.follow(game, note).unwrap();
        cards
    };
    (0..games).map(of_game).collect()
}

#[test]
fn every_45_cards_are_a_whole_deck_in_a_fair_order() {
    let whole: Vec<u8> = [[0, 1, 2, 3, 4, 5, 7, 8, 10, 11, 12]; 4].concat().into_iter().chain([1]).collect();
    let games = cards_of(&["random"; 4], 400);
    let decks: Vec<_> = games.iter().flat_map(|cards| cards.chunks_exact(45)).collect();
    let sorted = |cards: &[u8]| {
        let mut cards = cards.to_vec();
        cards.sort_unstable();
        cards
    };
    assert!(decks.iter().all(|deck| sorted(deck) == sorted(&whole)));
    for (place, card, chance) in [(0, 1, 5.0 / 45.0), (22, 7, 4.0 / 45.0), (44, 0, 4.0 / 45.0)] {
        let count = decks.iter().filter(|deck| deck[place] == card).count();
        assert_near(count as u64, decks.len() as u64, chance, "a card's place");
    }
}

#[test]
fn no_strategy_changes_the_order_of_the_cards() {
    for (one, other) in cards_of(&["random"; 2], 5).iter().zip(cards_of(&["chaser"; 3], 5)) {
        assert!(one.iter().zip(&other).all(|(a, b)| a == b) && one.len().min(other.len()) > 45);
    }
}

#[test]
fn the_features_count_what_the_manual_says() {
    assert_eq!(
        card("10,15/43,y", "3").features("10 to 16 by a slide, bumps 1 of its own"),
        "captures=1 captured_progress=44 progress=11 gain=-10 targets_before=1 victim_rank=1 slides=1 own_bumped=1"
    );
    assert_eq!(
        card("1,57,y/y,y,y", "7").features("1 to 4 and 57 to 61"),
        "progress=58 gain=7 reaches_home=1 clears_start=1 splits=1"
    );
    assert_eq!(
        card("30,y/1,y", "11").features("30 to 31, swapping with B's 1"),
        "progress=31 gain=1 threats_after=1 risk_after=32 targets_before=1 enemy_start_after=1 swaps=1"
    );
}
