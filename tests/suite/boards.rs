//! Boards in the terminal, and in pixels.

use ludolab::learning::Arena;
use ludolab::report::{Colour, draw_board};
use ludolab::{Rules, Setup};

fn rules(name: &str, settings: &[&str]) -> Rules {
    Rules::preset(name).unwrap().with_settings(settings).unwrap()
}

/// The cells that are not blank, and the sentences below them.
fn drawn(rules: &Rules, position: &str) -> (Vec<String>, Vec<String>) {
    let text = draw_board(rules, &rules.parse_position(position).unwrap(), Colour::Never);
    let (notes, board): (Vec<_>, Vec<_>) = text.lines().partition(|line| line.contains(['a', 'e']));
    let cells = board.iter().flat_map(|line| line.as_bytes().chunks(3));
    let cells = cells.map(|cell| String::from_utf8_lossy(cell).trim().to_owned());
    (cells.filter(|cell| !cell.is_empty()).collect(), notes.into_iter().map(str::to_owned).collect())
}

fn count(cells: &[String], signs: &[&str]) -> usize {
    cells.iter().filter(|cell| signs.contains(&cell.as_str())).count()
}

#[test]
fn a_star_shows_every_square_at_every_length() {
    for (arms, length) in (5..=6).flat_map(|arms| (7..=17).map(move |length| (arms, length))) {
        for (home, column) in [("home=centre", 6), ("home=slots", 4)] {
            let rules =
                rules("classic", &[&format!("arms={arms}"), &format!("track={}", arms * length), home]);
            let (cells, notes) = drawn(&rules, &vec!["y,y,y,y"; arms].join("/"));
            let signs = [&["."][..], &[">", "v", "<", "^"], &["o"], &["A", "B", "C", "D", "E", "F"]];
            assert_eq!(
                signs.map(|signs| count(&cells, signs)),
                [length - 1, 1, column, 4].map(|each| arms * each)
            );
            assert!(notes.is_empty(), "{rules}: {notes:?}");
        }
    }
}

#[test]
fn parchis_shows_its_barriers_and_the_hand() {
    let position = "y,7,7,30/y,9,9,71 hand=20";
    let (cells, notes) = drawn(&rules("parchis", &[]), position);
    assert_eq!([count(&cells, &["A2#", "B2#"]), count(&cells, &[".", "+", ">", "<"])], [2, 68 - 3]);
    assert_eq!(notes, ["# marks a barrier or block, which others cannot pass.", "A's hand is 20."]);
    let (cells, _) = drawn(&rules("parchis", &["barriers=safe"]), position);
    assert_eq!(count(&cells, &["A2#", "B2"]), 2);
}

#[test]
fn what_the_pieces_do_not_show_is_said_below_the_board() {
    let banked = rules("banked", &[]);
    assert_eq!(drawn(&banked, "y,y,y,3/y,y,y,y sixes=2").1, ["A has banked two sixes."]);
    assert_eq!(drawn(&rules("indian", &[]), "y,y,y,3/y,y,y,y sixes=2").1, [""; 0]);
    let held = drawn(&banked, "y,y,y,y/y,y,y,3 turn=1 hand=4,6 again=1").1;
    assert_eq!(held, ["B's hand is 4 and 6, and another throw follows."]);

    let (cells, notes) =
        drawn(&rules("classic", &["capture_before_home=true"]), "y,y,y,b/y,y,y,y captures=0,1");
    assert_eq!((count(&cells, &["b"]), &*notes[1]), (1, "After a capture, the way home is open to B."));

    let (cells, notes) = drawn(&rules("six-arms", &[]), "y,y,y,39/y,y,y,26/y,y,y,13/y,y,y,0/y,y,y,y/y,y,y,y");
    assert_eq!((count(&cells, &["AB&"]), &*notes[0]), (1, "AB& has pieces of A, B, C and D."));
}

#[test]
fn the_jumps_that_are_marked_are_the_mover_s() {
    let rules = rules("classic", &["jumps=[[4,14],[30,4]]"]);
    let (cells, notes) = drawn(&rules, "y,y,y,y/y,y,y,14 turn=1");
    assert_eq!([["L1"], ["S2"], [":1"]].map(|sign| count(&cells, &sign)), [1, 1, 0]);
    assert_eq!(
        notes,
        [
            "L1 is B's ladder from 4 to 14, which is marked :1.",
            "S2 is B's snake from 30 to 4, which is marked L1."
        ]
    );
    assert_eq!(count(&drawn(&rules, "y,y,y,y/y,y,y,14").0, &[":1"]), 1);
}

#[test]
fn a_picture_of_a_star_has_six_colours_and_a_side_that_suits_video() {
    let arena = Arena::of_agents(&Setup::new(rules("six-arms", &[]), 1), 6, &[]).unwrap();
    let picture = arena.picture(&arena.episodes()[0]);
    assert_eq!((picture.side % 16, picture.pixels.len()), (0, picture.side.pow(2)));
    for colour in
        [[213, 94, 0], [0, 158, 115], [240, 228, 66], [0, 114, 178], [204, 121, 167], [86, 180, 233]]
    {
        assert!(picture.pixels.contains(&colour), "{colour:?}");
    }
}
