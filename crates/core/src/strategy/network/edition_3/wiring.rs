//! What each input means under some rules.

use super::inputs::{
    BLOCKED, CLOCK, FAR, GAP, HUNT, NEAR, OWN, PURSUED, RACE, RIVALS, STEPS, TURN, WIDEST_GAP,
};
use super::probing::{PLACES, square_at};
use super::terrain::{Cover, OFF_THE_RING, STAGES, Terrain};
use crate::game::{BEHIND, Barriers, Doubles, Home, MAX_PIECES, Options, OwnSquare, Pair, Square, YARD};
use crate::strategy::network::edition_2::wiring::{self as second, needed};
use crate::strategy::network::wired::{self, Block, CLOCK_SIZES, Wire};

/// The numbers of throws from home that have facts. One between two of them shares theirs.
const TO_HOME: [f32; 14] = [0., 1., 2., 3., 4.5, 6., 8., 10., 12.5, 15., 18., 22., 28., 40.];
/// Likewise the stages.
const STAKES: [f32; 4] = [0., 4., 8., STAGES as f32 - 1.];
/// The squares before the end, and before a landmark, that have facts of their own.
const LAST_SQUARES: usize = 16;
const SQUARES_SHORT: usize = 8;
const LATER_TRAITS: usize = 17;
const HUNTING_KEYS: usize = 5;

/// By whether the piece must go round again, and by its rank among those that are needed to win, from the rear, or last
/// if it is spare.
const RANKED_TO_HOME: Block<3> = Block::first([2, MAX_PIECES + 1, TO_HOME.len()]);
const RANKED_STATE: Block<2> = RANKED_TO_HOME.then([MAX_PIECES + 1, 5]);
const FROM_START: Block<1> = RANKED_STATE.then([PLACES]);
/// By whether home has slots.
const TO_END: Block<2> = FROM_START.then([2, LAST_SQUARES]);
/// By whether it is a safe square, a rival's start, a ladder or a snake.
const SHORT_OF: Block<2> = TO_END.then([4, SQUARES_SHORT]);
/// A piece's position, and its bonus.
const POINTS: Block<1> = SHORT_OF.then([2]);
const TURNS: Block<1> = POINTS.then([TURN.end()]);
const GAPS: Block<2> = TURNS.then([4, WIDEST_GAP + 1]);
/// By what landing on one's own piece does, and whether the gap is 0 or within a throw.
const OWN_CONTACT: Block<2> = GAPS.then([6, 2]);
/// By cover; by whether it is near and comes later, near and comes first, or far; and by stake.
const MENACES: Block<3> = OWN_CONTACT.then([3, 3, STAKES.len()]);
const PURSUITS: Block<1> = MENACES.then([STAKES.len()]);
const HUNTS: Block<3> = PURSUITS.then([2, 2, 3]);
/// By the [`hunting_keys`], by whether the viewer hunts, and by range as for menaces.
const KEYED_HUNTS: Block<3> = HUNTS.then([HUNTING_KEYS, 2, 3]);
const BLOCKS: Block<2> = KEYED_HUNTS.then([2, WIDEST_GAP + 1]);
const RIVAL_COUNTS: Block<1> = BLOCKS.then([2]);
const RACES: Block<2> = RIVAL_COUNTS.then([4, STEPS]);
const CLOCKS: Block<2> = RACES.then(CLOCK_SIZES);
const RULE_TRAITS: Block<1> = CLOCKS.then([second::TRAITS + LATER_TRAITS]);
pub const FACTS: usize = RULE_TRAITS.end();
pub const PLACING_FACTS: usize = RANKED_STATE.end();

type Wiring<'a> = wired::Wiring<&'a Terrain>;

pub fn wires(terrain: &Terrain) -> Vec<Wire> {
    let options = terrain.rules.options();
    let mut wiring = Wiring::new(terrain);
    wiring.each(TURN, Wiring::turn);
    wiring.each(OWN, Wiring::own_piece);
    wiring.each(GAP, Wiring::gap);
    wiring.each(NEAR, |wiring, [cover, is_first, stage]| wiring.menace(cover, is_first, stage));
    wiring.each(FAR, |wiring, [cover, stage]| wiring.menace(cover, 2, stage));
    wiring.each(PURSUED, |wiring, [stage]| {
        wiring.add_between(&STAKES, stage as f32, |knot| PURSUITS.at([knot]))
    });
    wiring.each(HUNT, Wiring::hunt);
    if options.pair == Pair::Block {
        wiring.each(BLOCKED, |wiring, place| wiring.add(BLOCKS.at(place), 1.0));
    }
    wiring.each(RIVALS, |wiring, place| wiring.add(RIVAL_COUNTS.at(place), 1.0));
    wiring.each(RACE, |wiring, place| wiring.add(RACES.at(place), 1.0));
    if options.turns > 0 {
        wiring.each(CLOCK, |wiring, place| wiring.add(CLOCKS.at(place), 1.0));
    }
    wiring.wires
}

impl Wiring<'_> {
    /// One input of the turn is always on, so it also tells what the rules are.
    fn turn(&mut self, [wait, _]: [usize; 2]) {
        let (options, players) = (self.game.rules.options(), self.players);
        if wait < players {
            self.add(TURNS.at([self.input]), 1.0);
            let traits = second::traits(options, players).into_iter().chain(later_traits(options, players));
            traits.enumerate().for_each(|(index, share)| self.add(RULE_TRAITS.at([index]), share / 2.0));
        }
    }

    fn own_piece(&mut self, [goes_round, rank, place]: [usize; 3]) {
        let Terrain { rules, places, .. } = self.game;
        let (board, options, square, here) =
            (rules.board(), rules.options(), square_at(place), places[place]);
        if rank >= rules.pieces()
            || square > board.end
            || (goes_round == 1 || square == BEHIND) && !board.has_laps
        {
            return;
        }
        let rank = rank.checked_sub(rules.pieces() - needed(options)).unwrap_or(MAX_PIECES);
        self.add_between(&TO_HOME, here.to_home, |knot| RANKED_TO_HOME.at([goes_round, rank, knot]));
        let (is_on_ring, is_finished) = (here.on_ring != OFF_THE_RING, square >= board.first_finished);
        let states = [
            square == YARD,
            is_on_ring,
            here.cover[0] == Cover::Square,
            square > board.last_track,
            is_finished,
        ];
        states
            .into_iter()
            .enumerate()
            .for_each(|(state, is_so)| self.add(RANKED_STATE.at([rank, state]), is_so));
        self.add(FROM_START.at([place]), square <= board.last_track);
        if let to_end @ ..LAST_SQUARES = (board.end - square) as usize {
            self.add(TO_END.at([(options.home == Home::Slots).into(), to_end]), goes_round == 0);
        }
        for short in (0..SQUARES_SHORT).filter(|_| is_on_ring) {
            self.landmarks(square.max(YARD) + short as Square, short);
        }
        if options.turns > 0 {
            self.add(POINTS.at([0]), f32::from(square.max(0)) / 32.0);
            self.add(
                POINTS.at([1]),
                f32::from(options.finish_bonus.min(128) * u16::from(is_finished)) / 64.0,
            );
        }
    }

    /// Tells of whatever is at `square`, which a piece is `short` of.
    fn landmarks(&mut self, square: Square, short: usize) {
        let terrain = self.game;
        let (there, jump) = (terrain.at(square), terrain.rules.options().jumps.from(square));
        // Where seats are uneven, a rival starts there for only some of them.
        let meets_rival = |&seat: &usize| {
            let mut rivals = (0..terrain.players)
                .filter(|&other| terrain.rules.side_of(other) != terrain.rules.side_of(seat));
            rivals.any(|other| terrain.shifts[other][seat] == there.on_ring)
        };
        let shares = [
            f32::from(there.cover[0] == Cover::Square),
            (0..terrain.players).filter(meets_rival).count() as f32 / terrain.players as f32,
            jump.map_or(0.0, |to| f32::from((to - square).max(0)) / 16.0),
            jump.map_or(0.0, |to| f32::from((square - to).max(0)) / 16.0),
        ];
        shares
            .into_iter()
            .enumerate()
            .for_each(|(landmark, share)| self.add(SHORT_OF.at([landmark, short]), share));
    }

    fn gap(&mut self, [part, gap]: [usize; 2]) {
        self.add(GAPS.at([part, gap]), 1.0);
        let options = self.game.rules.options();
        let contact = match (options.own_square, options.pair) {
            (OwnSquare::Forbid, _) => 0,
            (OwnSquare::Shunt, _) => 1,
            (OwnSquare::Stack, pair) => 2 + pair as usize,
        };
        self.add(OWN_CONTACT.at([contact, gap.min(1)]), gap <= 6);
    }

    fn menace(&mut self, cover: usize, range: usize, stage: usize) {
        self.add_between(&STAKES, stage as f32, |knot| MENACES.at([cover, range, knot]));
        if cover == Cover::Nothing as usize {
            self.keyed_hunt(false, range);
        }
    }

    fn hunt(&mut self, place @ [is_covered, _, range]: [usize; 3]) {
        self.add(HUNTS.at(place), 1.0);
        if is_covered == 0 {
            self.keyed_hunt(true, range);
        }
    }

    fn keyed_hunt(&mut self, hunts: bool, range: usize) {
        for (key, is_set) in hunting_keys(self.game.rules.options(), self.players).into_iter().enumerate() {
            self.add(KEYED_HUNTS.at([key, hunts.into(), range]), is_set);
        }
    }
}

/// What most changes the worth of a capture.
fn hunting_keys(options: &Options, players: usize) -> [bool; HUNTING_KEYS] {
    [
        options.capture_finishes,
        options.keeps_captures(),
        options.again_on.capture,
        players == 2 || options.teams,
        players > 4,
    ]
}

/// The keys that the second edition lacks, as numbers that are 0 for each game's first preset at a table of four.
fn later_traits(options: &Options, players: usize) -> [f32; LATER_TRAITS] {
    [
        f32::from(options.arms - 4) / 2.0,
        options.jumps.iter().count().min(6) as f32 / 3.0,
        f32::from(options.capture_bonus.min(128)) / 64.0,
        (f32::from(options.mouth_up) - 500.0) / 150.0,
        (f32::from(options.six_counts) - 7.0) / 3.0,
        (players == 5).into(),
        (players == 6).into(),
        options.adjacent.into(),
        options.capture_before_home.into(),
        options.capture_finishes.into(),
        (options.dice == 2).into(),
        (options.again_on_doubles == Doubles::Any).into(),
        options.use_both.into(),
        options.bank_sixes.into(),
        (!options.may_pass).into(),
        (options.barriers == Barriers::Safe).into(),
        f32::from(options.start_out) / 2.0,
    ]
}
