//! What each feature measures, worked out from docs/strategies.md.

use ludolab::engine::Playthrough;
use ludolab::strategy::Feature;

use crate::support::game;

/// Every feature that is not 0 for the move of the piece at `from`.
fn measured(rules: &str, position: &str, die: u8, from: i8) -> String {
    let game = game(rules, position);
    let thrown = Playthrough::at(&game.rules, game.position, die, 0).unwrap();
    let decision = thrown.decision(&game.rules).unwrap();
    let chosen = *decision.moves().iter().find(|legal| legal.from == from).unwrap();
    let values =
        Feature::ALL[..24].iter().map(|&feature| (feature.name(), decision.feature(feature, chosen)));
    values
        .filter(|value| value.1 != 0)
        .map(|(name, value)| format!("{name}={value}"))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn entering() {
    assert_eq!(measured("classic", "y,9,53,y/y,y,y,y", 6, -1), "enters=1 enters_when_alone=1 gain=1");
    assert_eq!(
        measured("classic", "y,9,10,y/24,28,y,y", 6, -1),
        "enters=1 gain=1 threats_after=1 risk_after=1 targets_after=1"
    );
}

#[test]
fn a_capture_among_threats_and_targets() {
    // The opponent stands on the mover's 26, 30, 34 and 38.
    assert_eq!(
        measured("classic", "28,y,y,y/0,4,8,12", 6, 28),
        "captures=1 captured_progress=9 progress=29 gain=6 threats_before=1 threats_after=1 risk_before=29 \
         risk_after=35 targets_before=2 targets_after=1 passes=1 passes_on_six=1"
    );
}

#[test]
fn a_piece_that_turns_for_home_first_is_no_threat() {
    assert_eq!(
        measured("classic", "24,y,y,y/49,0,56,56", 1, 24),
        "progress=25 gain=1 threats_before=1 risk_before=25 targets_before=1 targets_after=1"
    );
}

#[test]
fn a_piece_past_the_turn_for_home_is_no_target_and_is_not_passed() {
    assert_eq!(
        measured("classic", "48,y,y,y/23,25,26,y", 4, 48),
        "progress=49 gain=4 reaches_home=1 targets_before=1"
    );
}

#[test]
fn going_home() {
    assert_eq!(
        measured("classic", "53,y,y,y/y,y,y,y", 3, 53),
        "progress=54 gain=3 moves_in_home=1 finishes=1"
    );
    assert_eq!(measured("madn", "39,y,y,y/y,y,y,y", 1, 39), "progress=40 gain=1 reaches_home=1 finishes=1");
    assert_eq!(measured("madn", "40,y,y,y/y,y,y,y", 1, 40), "progress=41 gain=1 moves_in_home=1");
    assert_eq!(measured("danish", "55,y,y,y/y,y,y,y", 4, 55), "progress=56 gain=-2 moves_in_home=1");
}

#[test]
fn start_squares() {
    assert_eq!(
        measured("classic pieces=2", "13,y/y,y/y,y", 1, 13),
        "progress=14 gain=1 enemy_start_before=1"
    );
    assert_eq!(measured("classic pieces=2", "25,y/y,56", 1, 25), "progress=26 gain=1 enemy_start_after=1");
    assert_eq!(measured("classic pieces=2", "25,y/53,56", 1, 25), "progress=26 gain=1");
    assert_eq!(measured("classic pieces=2", "0,y/y,y", 1, 0), "progress=1 gain=1 clears_start=1");
    assert_eq!(
        measured("classic own_square=stack", "0,0,y,y/y,y,y,y", 1, 0),
        "progress=1 gain=1 breaks_pair=1"
    );
}

#[test]
fn safe_pieces_face_no_threats_and_are_no_targets() {
    assert_eq!(
        measured("indian", "34,y,y,y/6,10,10,13", 1, 34),
        "progress=35 gain=1 threats_after=1 risk_after=36 safe_before=1"
    );
}

#[test]
fn a_pair_protects_only_while_it_stands() {
    assert_eq!(
        measured("indian", "30,30,31,y/3,y,y,y", 1, 30),
        "progress=31 gain=1 safe_before=1 safe_after=1 forms_pair=1 breaks_pair=1"
    );
    assert_eq!(
        measured("classic own_square=stack", "30,31,y,y/3,y,y,y", 1, 30),
        "progress=31 gain=1 threats_before=1 threats_after=1 risk_before=31 risk_after=32 forms_pair=1"
    );
}

#[test]
fn a_repelled_piece_ends_in_the_yard() {
    assert_eq!(measured("danish", "31,y,y,y/8,6,y,y", 3, 31), "progress=32 gain=-32 targets_before=1");
}

#[test]
fn a_star_jump_counts_to_where_it_ends() {
    assert_eq!(
        measured("danish", "3,y,y,y/36,y,y,y", 1, 3),
        "progress=4 gain=8 threats_after=1 risk_after=12 passes=1"
    );
}
