//! The features beyond the standard ones: by hand, and the chance of a hit against playing the throws out.

use ludolab::engine::Playthrough;
use ludolab::engine::Step;
use ludolab::game::{PRESETS, Position, Square};
use ludolab::strategy::Feature;
use ludolab::{Decision, Rules, Setup};

use crate::support::{contest, game, players, rules};

fn values<const N: usize>(
    rules: &str,
    position: &str,
    die: u8,
    from: Square,
    features: [Feature; N],
) -> [i32; N] {
    let game = game(rules, position);
    let thrown = Playthrough::at(&game.rules, game.position, die, 0).unwrap();
    let decision = thrown.decision(&game.rules).unwrap();
    let chosen = *decision.moves().iter().find(|legal| legal.from == from).unwrap();
    features.map(|feature| decision.feature(feature, chosen))
}

#[test]
fn the_standing_is_counted_as_the_manual_says() {
    use Feature::{Die, Finished, GapAfter, InYard, Lead, OnTrack, Rank, Star, VictimRank};
    // The totals are 89, 3, 114 and 0.
    let position = "y,10,20,56/y,y,y,2/y,y,56,56/y,y,y,y";
    assert_eq!(values("classic", position, 5, 10, [Die, InYard, OnTrack, Finished]), [5, 1, 2, 1]);
    assert_eq!(values("classic", position, 5, 10, [Lead, Rank, VictimRank, GapAfter]), [-25, 2, 3, 5]);
    assert_eq!(values("classic", position, 5, 20, [VictimRank, GapAfter]), [0, 15]);
    assert_eq!(values("classic", "y,y,3,49/y,y,y,y", 4, 49, [GapAfter]), [0]);
    assert_eq!([1, 2].map(|die| values("danish", "y,y,y,3/y,y,y,y", die, 3, [Star])), [[1], [0]]);
}

#[test]
fn the_chance_of_a_hit_counts_entering_a_second_throw_and_what_is_forbidden() {
    let before = |rules, position, from| values(rules, position, 1, from, [Feature::HitChanceBefore])[0];
    // On their start, and three past it.
    assert_eq!(before("classic", "y,y,y,26/y,y,y,y", 26), 17);
    assert_eq!(before("classic", "y,y,y,29/y,y,y,y", 29), 3);
    assert_eq!(before("classic enter_captures=false", "y,y,y,26/y,y,y,y", 26), 0);
    // Two pieces could each do it, with a 2 or a 4, at once or after a six.
    assert_eq!(before("classic", "y,y,y,40/y,y,10,12", 40), 39);
    assert_eq!(before("indian", "y,y,y,34/y,y,y,5", 34), 0);
    assert_eq!(before("classic own_square=stack pair=block", "y,38,38,40/56,56,56,10", 40), 0);
}

/// Of the 36 pairs of throws, those with which the mover can send `victim`'s piece on `square` to its yard.
fn ways_by_playing(rules: &Rules, start: &Position, victim: usize, square: Square) -> u32 {
    let outcomes = |position: &Position, die| {
        let moves = rules.legal_moves(position, die);
        let choices = moves.iter().copied().map(Some).chain(moves.is_empty().then_some(None));
        let after = |chosen| {
            let mut after = *position;
            rules.play(&mut after, die, chosen);
            after
        };
        choices.map(after).collect::<Vec<_>>()
    };
    let is_hit = |position: &Position| !position.pieces(victim).contains(&square);
    let hits = |first, second| {
        let goes_on = |next: &Position| first == 6 && next.mover() == start.mover();
        outcomes(start, first)
            .iter()
            .any(|next| is_hit(next) || goes_on(next) && outcomes(next, second).iter().any(is_hit))
    };
    (0..36).filter(|pair| hits(1 + pair / 6, 1 + pair % 6)).count() as u32
}

#[test]
fn the_chance_of_a_hit_agrees_with_playing_out_every_pair_of_throws() {
    for preset in PRESETS.iter().filter(|preset| !rules(preset.name).has_hand()) {
        let rules = rules(preset.name);
        let contest = contest(&Setup::new(rules.clone(), 1), &players(&["random"; 4]));
        let mut gaps = Vec::new();
        let mut compare = |position: &Position, square, found: i32| {
            let placings = rules.notation(position).split(' ').next().unwrap().to_owned();
            let escape = |seat| {
                let turn = rules.parse_position(&format!("{placings} turn={seat}")).unwrap();
                1.0 - f64::from(ways_by_playing(&rules, &turn, position.owner(), square)) / 36.0
            };
            let exact = 100.0 * (1.0 - position.opponents().map(escape).product::<f64>());
            gaps.extend((exact > 0.0 || found > 0).then_some((exact - f64::from(found)).abs()));
        };
        for game in 0..3 {
            let watch = |step: &Step<'_>| {
                let Some(decision) = Decision::among(&rules, step.before, step.die, step.legal) else {
                    return;
                };
                for &legal in decision.moves().iter().filter(|legal| legal.from >= 0) {
                    compare(step.before, legal.from, decision.feature(Feature::HitChanceBefore, legal));
                }
            };
            contest.follow(game, watch).unwrap();
        }
        // Rounding gives up to 1.5 points. The rest is a six that first clears the way by a capture.
        let off = gaps.iter().filter(|&&gap| gap > 1.5).count();
        assert!(gaps.len() > 300 && 200 * off <= gaps.len(), "{}: {off} of {}", preset.name, gaps.len());
        assert!(gaps.iter().all(|&gap| gap < 4.5), "{}", preset.name);
    }
}
