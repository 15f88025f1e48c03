//! Teams, shorter races, and games that are decided on points.

use ludolab::Rules;
use ludolab::engine::Playthrough;
use ludolab::strategy::Feature;

use crate::support::{Game, assert_says, game, rules};

const IDLE: &str = "y,y,y,y";

/// Classic with teams, and one position of each seat that matters. Seat 2's 0 is seat 0's 26.
fn teams(settings: &str, position: &str) -> Game {
    game(&format!("classic teams=true {settings}"), position)
}

#[test]
fn a_partner_is_never_captured_and_shares_any_ring_square() {
    let mut game = teams("", &format!("y,y,y,24/{IDLE}/y,y,y,1/{IDLE}"));
    assert_eq!(game.play(3, 24), format!("y,y,y,27/{IDLE}/y,y,y,1/{IDLE} turn=1"));
}

#[test]
fn a_partner_neither_blocks_nor_repels() {
    let position = format!("y,y,y,24/{IDLE}/y,y,1,1/{IDLE}");
    assert_eq!(teams("own_square=stack pair=block", &position).moves(5), [(24, 29)]);
    assert_eq!(teams("own_square=stack pair=repel", &position).moves(3), [(24, 27)]);
}

#[test]
fn a_partner_does_not_prevent_entering_or_spoil_a_shunt() {
    assert_eq!(teams("enter_captures=false", &format!("{IDLE}/{IDLE}/y,y,y,26/{IDLE}")).moves(6), [(-1, 0)]);
    let shunted = teams("own_square=shunt", &format!("y,y,24,26/{IDLE}/y,y,y,1/{IDLE}"));
    assert_eq!(shunted.moves(2), [(24, 27), (26, 28)]);
}

#[test]
fn partners_make_no_pair_and_are_captured_together() {
    let mut game = teams("own_square=stack pair=share", &format!("y,y,y,27/y,y,y,10/y,y,y,1/{IDLE} turn=1"));
    assert_eq!(game.play(4, 10), format!("{IDLE}/y,y,y,14/{IDLE}/{IDLE} turn=2"));
}

#[test]
fn a_player_who_has_finished_takes_turns_with_the_partner_s_pieces() {
    let mut game = game("partners pieces=1", "56/y/9/y turn=3");
    assert_eq!(game.pass(2), "56/y/9/y");
    assert_eq!((game.position.mover(), game.position.owner()), (0, 2));
    assert_eq!(game.play(3, 9), "56/y/12/y turn=1");
}

#[test]
fn the_throw_that_the_last_finish_earns_is_the_partner_s_and_sixes_still_count() {
    let mut game = game("partners pieces=1", "50/y/y/y");
    assert_eq!(game.play(6, 50), "56/y/y/y sixes=1");
    assert_eq!(game.play(6, -1), "56/y/0/y sixes=2");
    assert_eq!(game.pass(6), "56/y/0/y turn=1");
}

#[test]
fn a_helper_waits_by_the_partner_s_rules() {
    assert_eq!(game("partners pieces=1 tries=3", "56/y/y/y").pass(2), "56/y/y/y tries=1");
    assert_eq!(game("partners pieces=1 tries=3", "56/y/55/y").pass(2), "56/y/55/y turn=1");
}

#[test]
fn a_side_wins_when_all_its_pieces_are_finished() {
    let mut game = game("partners pieces=1", "y/55/y/56 turn=3");
    assert_eq!(game.rules.winner(&game.position), None);
    game.play(1, 55);
    assert_eq!(game.rules.winner(&game.position), Some(1));
}

#[test]
fn features_count_a_side_as_one_and_a_partner_as_no_threat() {
    let game = teams("", "y,y,y,30/y,y,y,40/y,y,1,20/y,y,y,y");
    let thrown = Playthrough::at(&game.rules, game.position, 1, 0).unwrap();
    let decision = thrown.decision(&game.rules).unwrap();
    let value = |feature| decision.feature(feature, decision.moves()[0]);
    assert_eq!([Feature::ThreatsBefore, Feature::Lead, Feature::Rank].map(value), [0, 13, 1]);
}

#[test]
fn a_finished_opponent_is_a_second_chance_of_being_hit_by_the_partner() {
    let chance = |position| {
        let game = game("classic teams=true pieces=1 again_on=[]", position);
        let thrown = Playthrough::at(&game.rules, game.position, 1, 0).unwrap();
        let decision = thrown.decision(&game.rules).unwrap();
        decision.feature(Feature::HitChanceBefore, decision.moves()[0])
    };
    assert_eq!([chance("20/5/y/y"), chance("20/5/y/56")], [17, 31]);
}

#[test]
fn several_pieces_can_start_out() {
    let rules = rules("indian start_out=3");
    assert_eq!(rules.notation(&rules.start(2, 0)), "0,0,0,y/0,0,0,y");
    let mut options = *rules.options();
    options.start_out = 0;
    assert_eq!(Rules::new(options).unwrap(), Rules::preset("indian").unwrap());
}

#[test]
fn win_with_ends_the_game_early_and_counts_a_side_s_pieces_together() {
    for (rule_set, position, winner) in [
        ("classic win_with=2", "y,y,55,56/y,y,y,y", Some(0)),
        ("classic win_with=3", "y,y,55,56/y,y,y,y", None),
        ("partners win_with=3", "y,y,55,56/y,y,y,y/y,y,y,56/y,y,y,y", Some(0)),
        ("partners win_with=3", "y,y,55,56/y,y,y,56/y,y,y,y/y,y,y,y", None),
    ] {
        let mut game = game(rule_set, position);
        game.play(1, 55);
        assert_eq!(game.rules.winner(&game.position), winner, "{position}");
    }
}

#[test]
fn a_block_s_owner_may_join_it_and_leave_it_but_not_pass_it() {
    let blocked = |position| game("classic own_square=stack pair=block block_owner=true", position);
    let game = blocked("y,7,10,10/y,y,y,y");
    assert_eq!(game.moves(3), [(7, 10), (10, 13)]);
    assert_eq!(game.moves(4), [(10, 14)]);
    assert_eq!(blocked("y,49,52,52/y,y,y,y").moves(4), [(49, 53), (52, 56)], "at home it is no block");
}

#[test]
fn points_are_counted_when_every_seat_has_had_its_turns_and_extra_throws_are_part_of_one() {
    let mut game = game("points pieces=1 start_out=1 turns=1", "0/0");
    assert_eq!(game.play(6, 0), "6/0 sixes=1");
    assert_eq!(game.play(1, 6), "7/0 turn=1 left=1");
    assert_eq!(game.rules.winner(&game.position), None);
    assert_eq!(game.play(5, 0), "7/5 left=0");
    assert_eq!(game.rules.winner(&game.position), Some(0));
}

#[test]
fn while_the_lead_is_shared_another_whole_round_is_played() {
    let mut game = game("points pieces=1 start_out=1", "7/7/1 turn=2 left=1");
    assert_eq!(game.play(1, 1), "7/7/2 left=3");
    game.play(2, 7);
    assert_eq!(game.rules.winner(&game.position), None);
}

#[test]
fn a_piece_s_points_are_its_position_with_a_bonus_for_finishing_and_a_side_adds_them_up() {
    let game = game("points teams=true", "y,0,9,56/y,y,y,y/y,y,y,5/y,y,y,55");
    assert_eq!([0, 1, 2].map(|seat| game.rules.points(&game.position, seat)), [126, 55, 126]);
}

#[test]
fn finishing_wins_at_once_whatever_the_points() {
    let mut game = game("points win_with=1", "y,y,y,55/50,50,50,50 left=1");
    game.play(1, 55);
    assert_eq!(game.rules.winner(&game.position), Some(0));
}

#[test]
fn keys_that_do_not_fit_together_are_refused_with_the_reason() {
    for (preset, setting, reason) in [
        ("classic", "start_out=2", "own_square=\"stack\""),
        ("points", "pieces=3", "start_out=3 or fewer"),
        ("classic", "win_with=5", "more than the 4"),
        ("partners", "win_with=9", "0 to 8"),
        ("indian", "block_owner=true", "pair=\"block\""),
        ("points", "turns=10001", "0 to 10"),
        ("points", "turns=0", "finish_bonus=0"),
        ("points", "finish_bonus=1001", "0 to 1"),
    ] {
        assert_says(&Rules::load(preset, &[setting]).unwrap_err().to_string(), &[reason]);
    }
    let refusal = |rule_set, position| rules(rule_set).parse_position(position).unwrap_err().to_string();
    assert_says(&refusal("partners pieces=1", "y/y"), &["four seats"]);
    assert_says(&refusal("points", "0,0,0,0/0,0,0,0 left=49"), &["0 to 48"]);
    assert_says(&refusal("classic pieces=1", "y/y left=1"), &["0 to 0"]);
}

#[test]
fn only_rules_that_use_a_later_key_store_it_or_are_named_by_a_later_preset() {
    let old = rules("indian start_out=1");
    assert_eq!(old.to_string(), "indian start_out=1");
    assert!(!old.to_toml().contains("teams"));
    for later in ["indian start_out=2", "partners", "points turns=9"] {
        assert_eq!(rules(later).to_string(), later);
        assert_eq!(Rules::from_toml(&rules(later).to_toml()).unwrap(), rules(later));
    }
}
