//! The modes of the phone apps: more arms, ladders, and what a capture is good for.

use ludolab::engine::Finish;
use ludolab::game::BEHIND;
use ludolab::{Rules, Setup};

use crate::support::{assert_says, contest, game, players, rules};

#[test]
fn players_spread_over_the_arms_unless_they_are_adjacent() {
    let arms = |rule_set: &str, players| {
        let board = rules(rule_set).board();
        Vec::from_iter((0..players).map(|seat| board.arm_of(players, seat)))
    };
    assert_eq!(arms("six-arms", 2), [0, 3]);
    assert_eq!(arms("six-arms", 4), [0, 1, 3, 4]);
    assert_eq!(arms("six-arms", 5), [0, 1, 2, 3, 4]);
    assert_eq!(arms("classic arms=5 track=50", 3), [0, 1, 3]);
    assert_eq!(arms("six-arms adjacent=true", 3), [0, 1, 2]);
    assert_eq!(game("classic pieces=1 adjacent=true", "12/1").play(2, 12), "14/y turn=1");
}

#[test]
fn the_sixth_seat_is_met_and_has_its_turn_on_the_largest_board() {
    let mut game = game("classic pieces=1 arms=6 track=102", "98/y/y/y/y/15");
    assert_eq!(game.play(2, 98), "100/y/y/y/y/y turn=1");
    let mut last = crate::support::game("classic pieces=1 arms=6 track=102", "3/y/y/y/y/18 turn=5");
    assert_eq!(last.play(2, 18), "y/y/y/y/y/20");
    assert_eq!(game.rules.board().end, 106);
}

#[test]
fn a_jump_is_taken_once_and_touches_only_where_it_ends() {
    let ladders = "classic pieces=2 jumps=[[30,40],[40,9],[0,20]]";
    assert_eq!(game(ladders, "y,27/4,14").play(3, 27), "y,40/4,y turn=1");
    assert_eq!(game(ladders, "y,38/y,y").moves(2), [(38, 9)]);
    assert_eq!(game(ladders, "9,38/y,y").moves(2), [(9, 11)]);
    assert_eq!(game(ladders, "y,y/y,y").moves(6), [(-1, 0)]);
    assert_eq!(game(ladders, "y,27/y,y").feature(3, 27, "star"), 1);
}

#[test]
fn a_piece_that_a_snake_brings_back_is_no_pair_with_itself() {
    let game = game("indian pieces=1 jumps=[[5,3]]", "3/y");
    assert_eq!(["safe_after", "forms_pair"].map(|feature| game.feature(2, 3, feature)), [0, 0]);
}

#[test]
fn a_snake_back_to_the_start_is_not_an_entry() {
    let snake = "classic pieces=2 own_square=stack pair=repel jumps=[[5,0]]";
    assert_eq!(game(snake, "y,3/26,26").moves(2), [(3, -1)]);
    assert_eq!(game(snake, "y,3/26,26").play(6, -1), "0,3/y,y sixes=1");
}

#[test]
fn without_a_capture_a_piece_goes_round_again_by_the_square_behind_its_start() {
    let laps = "classic pieces=1 capture_before_home=true";
    let ends = [1, 2, 3, 6].map(|die| game(laps, "49/y").moves(die)[0].1);
    assert_eq!(ends, [50, BEHIND, 0, 3]);
    assert_eq!(game(laps, "49/y captures=1,0").moves(2), [(49, 51)]);
    assert_eq!(game(laps, "b/y captures=1,0").moves(3), [(BEHIND, 2)]);
    assert_eq!(game("madn pieces=1 capture_before_home=true", "38/0").moves(2), [(38, 0)]);
}

#[test]
fn a_piece_behind_its_start_captures_and_is_captured() {
    let laps = "classic pieces=1 capture_before_home=true";
    assert_eq!(game(laps, "49/25").play(2, 49), "b/y turn=1 captures=1,0");
    assert_eq!(game(laps, "b/23 turn=1").play(2, 23), "y/25 captures=0,1");
    assert_eq!(game(&format!("{laps} safe_squares=[12]"), "b/23 turn=1").play(2, 23), "b/25");
}

#[test]
fn a_block_stops_a_piece_that_is_going_round() {
    let game = game("classic pieces=2 capture_before_home=true own_square=stack pair=block", "y,49/27,27");
    assert_eq!((game.moves(3), game.moves(4), game.moves(5)), (vec![(49, 0)], vec![], vec![]));
}

#[test]
fn a_capture_opens_the_way_home_for_the_whole_side() {
    let mut game = game("classic pieces=1 teams=true capture_before_home=true", "12/1/y/y");
    assert_eq!(game.play(2, 12), "14/y/y/y turn=1 captures=1,0,1,0");
}

#[test]
fn a_piece_at_home_shows_that_its_player_has_captured() {
    let game = game("classic pieces=2 capture_before_home=true", "49,53/y,y");
    assert_eq!(game.rules.notation(&game.position), "49,53/y,y captures=1,0");
}

#[test]
fn threats_and_targets_reach_round_the_start_only_for_a_piece_that_goes_round() {
    let laps = "classic pieces=1 capture_before_home=true";
    let measure = |position, from, feature| game(laps, position).feature(1, from, feature);
    assert_eq!(
        [measure("49/27", 49, "targets_before"), measure("49/27 captures=1,0", 49, "targets_before")],
        [1, 0]
    );
    assert_eq!(
        [measure("27/49", 27, "threats_before"), measure("27/49 captures=0,1", 27, "threats_before")],
        [1, 0]
    );
    assert_eq!(game(laps, "49/27").feature(6, 49, "passes"), 1);
    assert_eq!([measure("b/y", BEHIND, "progress"), measure("b/y", BEHIND, "gain")], [0, 1]);
}

#[test]
fn a_piece_that_captures_is_finished() {
    let finishing = "classic pieces=2 capture_finishes=true";
    assert_eq!(game(finishing, "y,27/y,4").play(3, 27), "y,56/y,y turn=1");
    assert_eq!(game(finishing, "y,y/y,26").play(6, -1), "56,y/y,y sixes=1");
    assert_eq!(game(&format!("{finishing} again_on=[finish]"), "y,27/y,4").play(3, 27), "y,56/y,y");
}

#[test]
fn each_piece_captured_earns_points() {
    let mut game = game("points pieces=2 start_out=2 pair=captured capture_bonus=20", "0,27/4,4");
    assert_eq!(game.play(3, 27), "0,30/y,y captures=2,0");
    assert_eq!(game.rules.points(&game.position, 0), 70);
}

#[test]
fn places_go_by_points_and_equal_points_share_one() {
    let places = |rule_set: &str, position: &str| {
        let mut setup = Setup::new(rules(rule_set), 1).starting_at(position).unwrap();
        setup.finish = Finish::Places;
        contest(&setup, &players(&["random"; 4])).follow(0, |_| ()).unwrap().places
    };
    let scored = "points pieces=1 start_out=1 again_on=[]";
    assert_eq!(places(scored, "40/20/20/3 left=1"), [1, 2, 2, 4, 0, 0]);
    assert_eq!(places(&format!("{scored} teams=true"), "1/20/2/30 left=1"), [2, 1, 2, 1, 0, 0]);
}

#[test]
fn a_mix_that_cannot_be_played_is_refused_by_the_names_of_its_keys() {
    for (rule_set, named) in [
        ("classic arms=6", ["`track`", "42 to 102"]),
        ("classic arms=7", ["`arms`", "4 to 6"]),
        ("classic track=72", ["`track`", "`arms` is 4"]),
        ("six-arms teams=true", ["`teams`", "`arms`"]),
        ("danish jumps=[[1,2]]", ["`jumps`", "`stars`"]),
        ("indian pair=block jumps=[[1,2]]", ["`jumps`", "block"]),
        ("classic jumps=[[1,51]]", ["`jumps`", "0 to 50"]),
        ("classic jumps=[[4,4]]", ["`jumps`", "two different"]),
        ("classic jumps=[[4,9],[4,10]]", ["`jumps`", "two jumps from 4"]),
        ("classic jumps=[4,9,12]", ["`jumps`", "pairs"]),
        ("danish capture_before_home=true", ["`capture_before_home`", "`stars`"]),
        ("classic capture_before_home=true jumps=[[1,2]]", ["`capture_before_home`", "`jumps`"]),
        ("home-straight capture_before_home=true", ["`capture_before_home`", "shunt"]),
        ("points capture_before_home=true", ["`capture_before_home`", "`turns`"]),
        ("madn capture_finishes=true", ["`capture_finishes`", "centre"]),
        ("classic capture_bonus=5", ["`capture_bonus`", "`turns`"]),
        ("classic use_both=true", ["`use_both`", "dice=2"]),
        ("banked dice=2", ["`bank_sixes`", "dice=1"]),
        ("banked again_on=[capture]", ["`bank_sixes`", "`again_on`"]),
        ("banked third_six_lost=false", ["`bank_sixes`", "third_six_lost"]),
        ("banked tries=3", ["`tries`", "bank_sixes"]),
        ("two-dice tries=3", ["`tries`", "dice=1"]),
        ("parchis start_out=3", ["start_out=3", "start_out=2"]),
        ("parchis six_counts=13", ["`six_counts`", "6 to 12"]),
        ("parcheesi barriers=safe", ["barriers", "must_enter"]),
    ] {
        let words = Vec::from_iter(rule_set.split(' '));
        assert_says(&Rules::load(words[0], &words[1..]).unwrap_err().to_string(), &named);
    }
}

#[test]
fn jumps_are_read_however_they_are_typed() {
    let wanted = Rules::from_toml("jumps = [[4, 14], [20, 9]]").unwrap();
    for typed in ["[[20,9],[4,14]]", "[4, 14], [20, 9]", " [ [4;14] ; [20;9], ] "] {
        assert_eq!(Rules::default().with_settings(&[format!("jumps={typed}")]).unwrap(), wanted, "{typed}");
    }
    assert_eq!(rules("classic jumps=[4,14]"), rules("classic jumps=[[4,14]]"));
    assert_eq!(wanted.to_string(), "classic jumps=[[4,14],[20,9]]");
}
