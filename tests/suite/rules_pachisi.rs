//! Each rule of Pachisi. Between two players, one's position p on the ring is the other's p ± 34.

use ludolab::engine::Step;
use ludolab::{Rules, Setup};

use crate::support::{Turn, assert_near, assert_says, contest, players, rules, turn};

fn alone(position: &str, throw: &str) -> Turn {
    let pieces = position.split('/').next().unwrap().split(',').count();
    turn(&format!("pachisi teams=false pieces={pieces}"), position, throw)
}

#[test]
fn one_piece_begins_free_and_the_others_wait() {
    let rules = rules("pachisi pieces=3");
    assert_eq!(rules.notation(&rules.start(2, 1)), "0,y,y/0,y,y/0,y,y/0,y,y turn=1");
}

#[test]
fn a_throw_is_worth_what_six_cowries_show() {
    for mouth_up in [0.5f64, 0.2, 0.524] {
        let setup = Setup::new(rules(&format!("pachisi mouth_up={mouth_up}")), 1);
        let contest = contest(&setup, &players(&["random"; 2]));
        let mut counts = [0; 26];
        for game in 0..100 {
            let count = |step: &Step<'_>| {
                counts[usize::from(step.die)] += 1;
            };
            contest.follow(game, count).unwrap();
        }
        for (up, (worth, ways)) in
            (0..).zip([25, 10, 2, 3, 4, 5, 6].into_iter().zip([1, 6, 15, 20, 15, 6, 1]))
        {
            let chance = f64::from(ways) * mouth_up.powi(up) * (1.0 - mouth_up).powi(6 - up);
            assert_near(counts[worth], counts.iter().sum(), chance, &format!("{mouth_up}: {worth}"));
        }
    }
}

#[test]
fn a_waiting_piece_moves_only_on_a_grace_and_to_its_number() {
    for throw in ["2", "3", "4", "5"] {
        assert_eq!(alone("y,0/y,0", throw).choices(), [format!("0 to {throw}"), "pass".into()]);
    }
    for grace in ["6", "10", "25"] {
        assert_eq!(alone("y,y/y,0", grace).choices(), [format!("enters on {grace}"), "pass".into()]);
    }
}

#[test]
fn a_piece_passes_anything() {
    assert_eq!(alone("20,22/55,57", "5").after("20 to 25"), "25,22/55,57 turn=1");
}

#[test]
fn the_end_takes_an_exact_throw_but_any_grace_will_do_from_83() {
    assert_eq!(alone("80/0", "4").choices(), ["80 to 84", "pass"]);
    assert_eq!(alone("80/0", "5").choices(), ["pass"]);
    assert_eq!(alone("60/0", "25").choices(), ["pass"]);
    assert_eq!(alone("82/0", "6").choices(), ["pass"]);
    assert_eq!(alone("83/0", "2").choices(), ["pass"]);
    for grace in ["6", "10", "25"] {
        assert_eq!(alone("83/0", grace).choices(), ["83 to 84", "pass"]);
    }
}

#[test]
fn pieces_on_one_square_are_one_choice() {
    assert_eq!(alone("20,20,23/0,y,y", "3").choices(), ["20 to 23", "23 to 26", "pass"]);
}

#[test]
fn partners_share_any_square_and_never_capture() {
    let of_teams = |position| turn("pachisi pieces=1", position, "2");
    assert_eq!(of_teams("20/0/56/0").after("20 to 22"), "22/0/56/0 turn=1");
    assert_eq!(of_teams("19/0/55/0").after("19 to 21"), "21/0/55/0 turn=1");
}

#[test]
fn no_piece_ends_on_a_castle_that_holds_an_opponent() {
    for castle in [12, 21, 25, 29, 38] {
        assert_eq!(alone(&format!("{}/{}", castle - 2, castle + 34), "2").choices(), ["pass"]);
    }
    assert_eq!(alone("y/59", "25").choices(), ["pass"]);
}

#[test]
fn positions_8_and_76_are_one_castle() {
    for position in ["40/8", "40/76", "6/42", "74/42"] {
        assert_eq!(alone(position, "2").choices(), ["pass"], "{position}");
    }
}

#[test]
fn the_arms_are_private() {
    assert_eq!(alone("3/5", "2").after("3 to 5"), "5/5 turn=1");
    assert_eq!(alone("75/43", "2").after("75 to 77"), "77/43 turn=1");
}

#[test]
fn a_capture_takes_every_opposing_piece_on_the_square_and_earns_a_throw() {
    assert_eq!(alone("20,y/56,56", "2").after("20 to 22"), "22,y/y,y");
    assert_eq!(turn("pachisi pieces=1", "20/73/0/39", "2").after("20 to 22"), "22/y/0/y");
    assert_eq!(alone("y/44", "10").after("enters on 10"), "10/y");
}

#[test]
fn a_grace_earns_a_throw_whatever_is_done_with_it() {
    assert_eq!(alone("20/0", "6").after("20 to 26"), "26/0");
    assert_eq!(alone("20/0", "10").after("pass"), "20/0");
    assert_eq!(alone("80/0", "25").after("pass"), "80/0");
    assert_eq!(alone("20/0", "5").after("pass"), "20/0 turn=1");
}

#[test]
fn without_may_pass_a_player_who_can_move_must() {
    let must = |position| turn("pachisi teams=false pieces=1 may_pass=false", position, "5").choices();
    assert_eq!([must("20/0"), must("80/0")], [["20 to 25"], ["pass"]]);
}

#[test]
fn a_player_who_has_finished_loses_any_throw_and_is_skipped() {
    assert_eq!(turn("pachisi pieces=1", "78/0/0/0", "6").after("78 to 84"), "84/0/0/0 turn=1");
    assert_eq!(turn("pachisi pieces=1", "84/0/0/0 turn=3", "2").after("pass"), "84/0/0/0 turn=1");
}

#[test]
fn a_side_wins_when_all_its_pieces_are_finished() {
    for (position, places) in [("82/0/84/0", [1, 0, 1, 0]), ("82/0/83/84", [0; 4])] {
        let Turn { rules, mut game } = turn("pachisi pieces=1", position, "2");
        game.take_action(&rules, 0);
        assert_eq!(game.outcome().places[..4], places);
    }
}

#[test]
fn the_features_count_what_the_manual_says() {
    let found = alone("12,y/44,56", "10");
    assert_eq!(
        found.features("12 to 22"),
        "captures=1 captured_progress=57 progress=13 gain=10 targets_before=1 safe_before=1"
    );
    assert_eq!(found.features("pass"), "waits=1");
    assert_eq!(
        alone("20,y/44,52", "2").features("20 to 22"),
        "progress=21 gain=2 threats_before=2 threats_after=1 risk_before=42 risk_after=23"
    );
}

#[test]
fn a_bad_key_is_refused_with_the_reason() {
    for (setting, reason) in [
        ("mouth_up=0.1", "0.2 to 0.8"),
        ("mouth_up=0.5241", "three decimals"),
        ("track=40", "may_pass"),
        ("pieces=5", "1 to 4"),
    ] {
        assert_says(&Rules::load("pachisi", &[setting]).unwrap_err().to_string(), &[reason]);
    }
}
