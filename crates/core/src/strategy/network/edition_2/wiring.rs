//! What each input means under some rules.

use super::inputs::{self, CLOCK, GAP, HOME, HUNT, OTHER, OWN, REACH, TRIES, TURN, WIDEST_GAP};
use crate::game::{Home, MAX_PIECES, Options, Overshoot, OwnSquare, Pair, Rules, Safe, Square, YARD};
use crate::strategy::network::wired::{self, Block, CLOCK_SIZES, Wire};

/// The distances from the end of the course that have facts. One between two of them shares theirs.
const TO_GO: [f32; 21] =
    [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 12., 15., 19., 24., 30., 38., 46., 56., 72., 96.];
const COARSELY_TO_GO: [f32; 10] = [0., 1., 5., 8., 14., 24., 36., 48., 60., 76.];
const MEAN_THROW: f32 = 3.5;
pub const TRAITS: usize = 37;

/// By a piece's rank among those that are needed to win, from the rear, or last if it is spare.
const RANKED_TO_GO: Block<2> = Block::first([MAX_PIECES + 1, TO_GO.len()]);
const RANKED_STATE: Block<2> = RANKED_TO_GO.then([MAX_PIECES + 1, 4]);
const FROM_START: Block<1> = RANKED_STATE.then([68]);
/// By the [`Landmark`], and how far short of it a piece is.
const SHORT_OF: Block<2> = FROM_START.then([4, 7]);
/// By arm, then by size of table, and last for a partner.
const OTHERS_TO_GO: Block<2> = SHORT_OF.then([7, COARSELY_TO_GO.len()]);
/// By whose it is (own, a partner's or a rival's): its position, and its bonus.
const POINTS: Block<2> = OTHERS_TO_GO.then([3, 2]);
/// Inputs that mean the same under any rules start their own facts here.
const PLAIN: Block<1> = POINTS.then([TRIES.end()]);
const CLOCKS: Block<2> = PLAIN.then(CLOCK_SIZES);
const GAPS: Block<2> = CLOCKS.then([2, WIDEST_GAP + 1]);
/// By what landing on one's own piece does, and whether the gap is 0, within a throw, or within a throw at home.
const OWN_CONTACT: Block<2> = GAPS.then([6, 3]);
const HOMES: Block<2> = OWN_CONTACT.then([2, 32]);
/// By whether the viewer hunts, and the hunter throws first; then by distance.
const OPEN_HUNTS: Block<3> = HOMES.then([2, 2, inputs::DISTANCES]);
/// Likewise, and then by quarter of the track and [`Range`].
const STAGED_HUNTS: Block<4> = OPEN_HUNTS.then([2, 2, 4, RANGES]);
/// By [`protection`], and then as for open hunts, but by range.
const FOILED_HUNTS: Block<4> = STAGED_HUNTS.then([4, 2, 2, RANGES]);
/// By the [`hunting_keys`], whether the viewer hunts, and range.
const KEYED_HUNTS: Block<3> = FOILED_HUNTS.then([6, 2, RANGES]);
const RULE_TRAITS: Block<1> = KEYED_HUNTS.then([TRAITS]);
pub const FACTS: usize = RULE_TRAITS.end();
/// The facts of where pieces are come first.
pub const PLACING_FACTS: usize = POINTS.end();

#[derive(Clone, Copy)]
enum Landmark {
    SafeSquare,
    Star,
    RivalsStart,
    Home,
}

/// How far a hunter is from its prey, roughly.
#[derive(Clone, Copy)]
enum Range {
    Beside,
    OneThrow,
    TwoThrows,
    Further,
    OnEntering,
    AfterEntering,
}

const RANGES: usize = 6;

/// The wires of every input that can be on, in the order of the inputs.
pub fn wires(rules: &Rules, players: usize) -> Vec<Wire> {
    let mut wiring = Wiring::new(Table { rules, options: rules.options(), players });
    wiring.each(TURN, Wiring::turn);
    wiring.each(TRIES, Wiring::tries);
    wiring.each(OWN, Wiring::own_piece);
    wiring.each(OTHER, Wiring::other_piece);
    wiring.each(GAP, Wiring::gap);
    wiring.each(HOME, Wiring::home);
    wiring.each(CLOCK, Wiring::clock);
    wiring.each(HUNT, Wiring::hunt);
    wiring.wires
}

struct Table<'a> {
    rules: &'a Rules,
    options: &'a Options,
    players: usize,
}

type Wiring<'a> = wired::Wiring<Table<'a>>;

impl Wiring<'_> {
    /// One input of the turn is always on, so it also tells what the rules are.
    fn turn(&mut self, _: [usize; 2]) {
        self.add(PLAIN.at([self.input]), 1.0);
        for (index, share) in traits(self.options, self.players).into_iter().enumerate() {
            self.add(RULE_TRAITS.at([index]), share / 2.0);
        }
    }

    fn tries(&mut self, [used, is_viewer]: [usize; 2]) {
        if let Some(left @ 1..) = usize::from(self.options.tries).checked_sub(used).filter(|_| used > 0) {
            self.add(PLAIN.at([TRIES.at([left, is_viewer])]), 1.0);
        }
    }

    fn square(&self, from_yard: usize) -> Option<Square> {
        Some(from_yard as Square + YARD).filter(|&square| square <= self.rules.board().end)
    }

    fn own_piece(&mut self, [rank, from_yard]: [usize; 2]) {
        let board = self.rules.board();
        let Some(square) = self.square(from_yard).filter(|_| rank < self.rules.pieces()) else { return };
        let spare = self.rules.pieces() - needed(self.options);
        let rank = rank.checked_sub(spare).unwrap_or(MAX_PIECES);
        let waiting = if square == YARD { MEAN_THROW / entering_chance(self.options) } else { 0.0 };
        let to_go = f32::from(board.end - square.max(0)) + waiting;
        self.add_between(&TO_GO, to_go, |knot| RANKED_TO_GO.at([rank, knot]));
        let is_finished = square >= board.first_finished;
        let states =
            [square == YARD, board.on_track(square), self.rules.shelter.is_safe(square), is_finished];
        for (state, is_so) in states.into_iter().enumerate() {
            self.add(RANKED_STATE.at([rank, state]), is_so);
        }
        if board.on_track(square) {
            self.add(FROM_START.at([square as usize]), 1.0);
            (0..=6).for_each(|short| self.landmarks(square + short as Square, short));
        }
        self.points(0, square);
    }

    /// Tells of whatever is at `square`, which a piece is `short` of.
    fn landmarks(&mut self, square: Square, short: usize) {
        let board = self.rules.board();
        let (arm, offset) = (square / board.arm(), square % board.arm());
        let is_rivals = match (self.options.teams, self.players) {
            (true, _) => arm % 2 == 1,
            (_, 2) => arm == 2,
            _ => arm > 0,
        };
        for (landmark, is_there) in [
            (Landmark::SafeSquare, self.rules.shelter.is_safe(square)),
            (Landmark::Star, board.on_track(square) && self.options.stars.contains(offset as u8)),
            (Landmark::RivalsStart, board.on_track(square) && offset == 0 && is_rivals),
            (Landmark::Home, square == board.last_track + 1),
        ] {
            self.add(SHORT_OF.at([landmark as usize, short]), is_there);
        }
    }

    fn other_piece(&mut self, [arm, from_yard]: [usize; 2]) {
        let is_opposite = arm == 1;
        let Some(square @ 0..) = self.square(from_yard).filter(|_| self.players > 2 || is_opposite) else {
            return;
        };
        let is_partners = self.options.teams && is_opposite;
        let to_go = f32::from(self.rules.board().end - square);
        let kinds: &[usize] = if is_partners { &[6] } else { &[arm, self.players + 1] };
        for &kind in kinds {
            self.add_between(&COARSELY_TO_GO, to_go, |knot| OTHERS_TO_GO.at([kind, knot]));
        }
        self.points(if is_partners { 1 } else { 2 }, square);
    }

    fn points(&mut self, whose: usize, square: Square) {
        if self.options.turns > 0 {
            let bonus = self.options.finish_bonus * u16::from(square >= self.rules.board().first_finished);
            self.add(POINTS.at([whose, 0]), f32::from(square.max(0)) / 32.0);
            self.add(POINTS.at([whose, 1]), f32::from(bonus.min(128)) / 64.0);
        }
    }

    fn gap(&mut self, [is_on_track, gap]: [usize; 2]) {
        self.add(GAPS.at([is_on_track, gap]), 1.0);
        let contact = match (self.options.own_square, self.options.pair) {
            (OwnSquare::Forbid, _) => 0,
            (OwnSquare::Shunt, _) => 1,
            (OwnSquare::Stack, Pair::Captured) => 2,
            (OwnSquare::Stack, Pair::Share) => 3,
            (OwnSquare::Stack, Pair::Repel) => 4,
            (OwnSquare::Stack, Pair::Block) => 5,
        };
        self.add(OWN_CONTACT.at([contact, if gap == 0 { 0 } else { 2 - is_on_track }]), gap <= 6);
    }

    fn home(&mut self, [taken]: [usize; 1]) {
        let pieces = self.rules.pieces();
        match self.options.home {
            Home::Centre => self.add(HOMES.at([0, taken]), 1.0),
            // Fewer slots are like four of which the last are filled.
            Home::Slots if taken < 1 << pieces => {
                let may_jump = usize::from(self.options.jump_in_home);
                self.add(HOMES.at([1, may_jump << MAX_PIECES | taken | 15 << pieces & 15]), 1.0);
            }
            Home::Slots => {}
        }
    }

    fn clock(&mut self, place: [usize; 2]) {
        self.add(CLOCKS.at(place), self.options.turns > 0);
    }

    fn hunt(&mut self, [is_protected, hunts, is_first, quarter, distance]: [usize; 5]) {
        let options = self.options;
        let entering = 6.0 * entering_chance(options);
        let (range, share) = match distance.checked_sub(REACH + 1) {
            Some(0) => (Range::OnEntering, entering.sqrt() * f32::from(options.enter_captures)),
            Some(_) => (Range::AfterEntering, entering.sqrt()),
            None if distance == 0 => (Range::Beside, 1.0),
            None if distance <= 6 => (Range::OneThrow, 1.0),
            None if distance <= 12 => (Range::TwoThrows, 1.0),
            None => (Range::Further, 1.0),
        };
        let range = range as usize;
        if is_protected == 1 {
            self.add(
                FOILED_HUNTS.at([protection(options), hunts, is_first, range]),
                options.has_protection(),
            );
            return;
        }
        self.add(OPEN_HUNTS.at([hunts, is_first, distance]), share);
        self.add(STAGED_HUNTS.at([hunts, is_first, quarter, range]), share);
        for (key, is_set) in hunting_keys(options, self.players).into_iter().enumerate() {
            self.add(KEYED_HUNTS.at([key, hunts, range]), share * f32::from(is_set));
        }
    }
}

/// How many of a player's own pieces it takes to win.
pub fn needed(options: &Options) -> usize {
    options.pieces_to_win().div_ceil(options.side_size()).into()
}

fn entering_chance(options: &Options) -> f32 {
    options.enter_on.iter().count() as f32 / 6.0
}

/// The worst that a protected piece does to a hunter: nothing, or repel it as a safe piece or a pair, or block it.
fn protection(options: &Options) -> usize {
    match options.pair {
        Pair::Block => 3,
        Pair::Repel => 2,
        _ => usize::from(options.safe == Safe::Repel && options.has_safety()),
    }
}

/// What most changes the odds or the worth of a capture.
fn hunting_keys(options: &Options, players: usize) -> [bool; 6] {
    let Options { again_on, must_capture, must_enter, teams, .. } = *options;
    [!again_on.six, again_on.capture, must_capture, must_enter, players == 2 || teams, players == 3]
}

/// The rules as numbers, which are 0 for classic Ludo at a table of four.
pub fn traits(options: &Options, players: usize) -> [f32; TRAITS] {
    let amounts = [
        (f32::from(options.track) - 52.0) / 12.0,
        3.0 * entering_chance(options) - 0.5,
        f32::from(options.tries - 1).sqrt() / 2.0,
        options.safe_squares.iter().count().min(4) as f32 / 2.0,
        options.stars.iter().count().min(4) as f32 / 2.0,
        f32::from(options.finish_bonus.min(128)) / 64.0,
    ];
    let switches = [
        players == 2,
        players == 3,
        options.pieces == 1,
        options.pieces == 2,
        options.pieces == 3,
        needed(options) == 1,
        needed(options) == 2,
        needed(options) == 3,
        options.home == Home::Slots,
        !options.enter_on.contains(6),
        options.enter_on_one,
        !options.enter_captures,
        options.must_enter,
        options.must_capture,
        !options.again_on.six,
        options.again_on.capture,
        options.again_on.finish,
        !options.third_six_lost,
        options.own_square == OwnSquare::Stack,
        options.own_square == OwnSquare::Shunt,
        options.pair == Pair::Share,
        options.pair == Pair::Repel,
        options.pair == Pair::Block,
        options.block_owner,
        options.safe_squares.contains(0),
        options.safe_start,
        options.can_repel(),
        options.overshoot == Overshoot::Bounce,
        !options.jump_in_home,
        options.teams,
        options.turns > 0,
    ];
    let mut all = amounts.into_iter().chain(switches.map(f32::from));
    std::array::from_fn(|_| all.next().unwrap_or(0.0))
}
