use std::collections::HashSet;

use super::*;

fn rules(name: &str, settings: &[&str]) -> Rules {
    Rules::preset(name).unwrap().with_settings(settings).unwrap()
}

/// Every board of Ludo that has so many arms.
fn ludo_boards(arms: usize) -> impl Iterator<Item = Rules> {
    (7..=17).flat_map(move |length| {
        let (track, arms) = (format!("track={}", arms * length), format!("arms={arms}"));
        ["home=centre", "home=slots"].map(|home| rules("classic", &[&arms, &track, home]))
    })
}

fn full_table(rules: &Rules) -> Layout<'_> {
    Layout::new(rules, rules.board().arms.into())
}

fn steps_apart(one: Cell, other: Cell) -> usize {
    one.0.abs_diff(other.0).max(one.1.abs_diff(other.1))
}

#[test]
fn every_square_of_every_board_has_a_place_of_its_own() {
    let others = ["pachisi", "sorry", "parchis", "parcheesi"].map(|name| rules(name, &[]));
    for rules in (4..=6).flat_map(ludo_boards).chain(others) {
        let layout = full_table(&rules);
        let mut tiles = Vec::from_iter(layout.ring().map(|square| square.tile));
        assert_eq!(tiles.len(), rules.board().track as usize);
        for seat in 0..layout.seats {
            // The pieces of Pachisi come home by the column that they left by.
            let mut own = HashSet::new();
            let home =
                layout.home(seat).filter(|tile| rules.board().first_track == 0 || own.insert(tile.cell));
            tiles.extend(home.chain(layout.yard(seat)));
        }
        for (index, tile) in tiles.iter().enumerate() {
            assert!(tile.cell.0.max(tile.cell.1) < layout.size(), "{rules}: {tile:?}");
            let picture = 0.0..=layout.width() as f64;
            assert!(tile.outline.iter().flatten().all(|along| picture.contains(along)), "{rules}: {tile:?}");
            let depth = depth_in(&tile.outline);
            for centre in tile.halves.into_iter().flatten().chain([tile.centre]) {
                assert!(depth(centre) > 0.3, "{rules}: no room on {tile:?}");
            }
            for (_, other) in tiles.iter().enumerate().filter(|(other, _)| *other != index) {
                let mut points = other.outline.iter().chain([&other.centre]);
                let overlaps = points.any(|&point| depth(point) > 0.01);
                assert!(tile.cell != other.cell && !overlaps, "{rules}: {tile:?} {other:?}");
            }
        }
    }
}

#[test]
fn a_course_goes_from_neighbour_to_neighbour() {
    let touches =
        |one: &Tile, other: &Tile| one.outline.iter().any(|&at| depth_in(&other.outline)(at) > -0.01);
    let others = ["classic", "pachisi", "sorry", "parchis"].map(|name| rules(name, &[]));
    for rules in (5..=6).flat_map(ludo_boards).chain(others) {
        let layout = full_table(&rules);
        let ring = Vec::from_iter(layout.ring().chain(layout.ring().take(1)).map(|square| square.tile));
        let course =
            |seat| Vec::from_iter((0..=rules.board().end).map(|square| layout.tile(seat, square, 0)));
        // In text a star has gaps between its arms, and where its squares are stretched.
        let reach = if layout.seats == USUAL_ARMS { 1 } else { 3 };
        for way in (0..layout.seats).map(course).chain([ring]) {
            for (here, next) in way.iter().zip(&way[1..]) {
                assert!(touches(here, next) || touches(next, here), "{rules}: {here:?} {next:?}");
                assert!(
                    (1..=reach).contains(&steps_apart(here.cell, next.cell)),
                    "{rules}: {here:?} {next:?}"
                );
            }
        }
    }
}

#[test]
fn seats_see_one_square_where_the_rules_have_them_meet() {
    let lapping = ["capture_before_home=true", "adjacent=true"];
    let others = [rules("six-arms", &lapping), rules("classic", &lapping), rules("parchis", &[])];
    for rules in (4..=6).flat_map(ludo_boards).chain(others) {
        let board = rules.board();
        for seats in rules.table_sizes() {
            let layout = Layout::new(&rules, seats);
            for square in (0..=board.last_track).chain(layout.behind(0).map(|_| BEHIND)) {
                if let Some(seen) = board.seen_by(seats, seats - 1, square, 0) {
                    assert_eq!(
                        layout.tile(seats - 1, square, 0),
                        layout.tile(0, seen, 0),
                        "{rules}: {square}"
                    );
                }
            }
        }
    }
    for rules in ["pachisi", "sorry"].map(|name| rules(name, &[])) {
        let (layout, Board { first_track, track, .. }) = (full_table(&rules), rules.board());
        let square = first_track + 3;
        assert_eq!(layout.tile(0, square + track / 4, 0).cell, layout.tile(1, square, 0).cell);
    }
}

#[test]
fn a_start_square_points_the_way_that_play_goes() {
    for rules in ["classic", "six-arms", "parchis", "sorry"].map(|name| rules(name, &[])) {
        let ring = Vec::from_iter(full_table(&rules).ring());
        for (start, next) in ring.iter().zip(&ring[1..]).filter(|(square, _)| square.mark == Mark::Start) {
            let (sin, cos) = start.tile.angle.to_radians().sin_cos();
            let [x, y] = start.tile.centre;
            assert!(depth_in(&next.tile.outline)([x + cos, y + sin]) > 0.4, "{rules}: {:?}", start.tile);
        }
    }
}

#[test]
fn the_classic_board_is_the_familiar_one() {
    let rules = Rules::default();
    let cells = [0, 4, 5, 11, 13, 50, 51, 56].map(|square| full_table(&rules).tile(0, square, 0).cell);
    assert_eq!(cells, [(6, 1), (6, 5), (5, 6), (0, 7), (1, 8), (7, 0), (7, 1), (7, 6)]);
}

#[test]
fn the_board_of_parchis_is_the_familiar_one() {
    let rules = rules("parchis", &[]);
    let layout = full_table(&rules);
    let cells = [0, 3, 4, 7, 12, 17, 63, 64, 70, 71].map(|square| layout.tile(0, square, 0).cell);
    assert_eq!(
        cells,
        [(10, 4), (10, 7), (11, 8), (14, 8), (18, 9), (14, 10), (9, 0), (9, 1), (9, 7), (9, 8)]
    );
    assert!(!layout.is_clockwise());
}

#[test]
fn a_pair_is_a_barrier_only_where_it_stops_others() {
    let barriers = |rules: Rules, position: &str| {
        let position = rules.parse_position(position).unwrap();
        let pieces = Layout::new(&rules, 2).pieces(&position);
        Vec::from_iter(pieces.iter().step_by(2).map(|piece| piece.is_barrier))
    };
    let (parchis, ludo) = ("7,7,9,9/66,66,71,71", "y,y,9,9/53,53,56,56");
    assert_eq!(barriers(rules("parchis", &[]), parchis), [true, true, true, false]);
    assert_eq!(barriers(rules("parcheesi", &[]), parchis), [true, true, true, false]);
    assert_eq!(barriers(rules("parchis", &["barriers=safe"]), parchis), [true, false, false, false]);
    assert_eq!(barriers(rules("indian", &["pair=block"]), ludo), [false, true, false, false]);
    assert_eq!(barriers(rules("banked", &["pair=block"]), ludo), [false, true, false, false]);
    assert_eq!(barriers(rules("indian", &[]), ludo), [false; 4]);
}
