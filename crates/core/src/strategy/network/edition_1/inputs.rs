//! A position as each player sees it: the few inputs of the network that are not 0.
//!
//! The numbering is part of the network format.

use crate::game::{MAX_PIECES, Position, Rules, Square, YARD};
use crate::strategy::network::common::SEATS;

/// How far behind a piece an opponent is noticed.
const REACH: Square = 18;
/// Twelve exact distances and two wider; then the same for a piece that could enter, seven and one.
const DISTANCES: usize = 22;
/// The thirds of the track that the hunted piece can be in.
const STAGES: usize = 3;
/// By distance, stage, who throws sooner, and whether the viewer hunts or is hunted.
const HUNTS: usize = DISTANCES * STAGES * 2 * 2;
/// By the mover's arm and the sixes thrown, and then by tries used.
const TURNS: usize = SEATS * 3 + 3;
/// One of the viewer's pieces is 0 to 6 behind another, on the track or at home.
const GAPS: usize = 2 * 7;
/// Where points are counted: by the viewer's turns left, those alone, a lead and a deficit.
const CLOCKS: usize = 3 * (1 + CLOCK_STEPS.len());
/// The numbers of turns that are told apart.
const CLOCK_STEPS: [usize; 11] = [1, 2, 3, 4, 5, 7, 9, 12, 16, 20, 32];

/// Enough for every piece, turn and gap, and for every hunt that one player can be part of.
const MOST_ACTIVE: usize = 128;

/// An input's value is a whole number of these.
pub const UNIT: f32 = 1.0 / FULL as f32;
const FULL: u16 = 32;

/// The inputs that are not 0 for one player, each with its value.
#[derive(Clone, Copy)]
pub struct Active {
    inputs: [(u16, u16); MOST_ACTIVE],
    count: usize,
}

impl Active {
    pub const NONE: Self = Self { inputs: [(0, 0); MOST_ACTIVE], count: 0 };

    #[inline(always)]
    fn push(&mut self, input: usize, value: u16) {
        self.inputs[self.count % MOST_ACTIVE] = (input as u16, value);
        self.count += 1;
    }

    #[inline(always)]
    pub fn all(&self) -> &[(u16, u16)] {
        &self.inputs[..self.count]
    }
}

/// The inputs that say where pieces are. They come first.
#[inline(always)]
pub fn square_inputs(rules: &Rules) -> usize {
    SEATS * (rules.board().end as usize + 2)
}

pub fn input_count(rules: &Rules) -> usize {
    first_clock(rules) + if rules.options().turns > 0 { CLOCKS } else { 0 }
}

#[inline(always)]
fn first_clock(rules: &Rules) -> usize {
    square_inputs(rules) + TURNS + GAPS + HUNTS * (1 + usize::from(rules.options().has_protection()))
}

/// Fills in each seat's view.
#[inline(always)]
pub fn encode(rules: &Rules, position: &Position, views: &mut [Active; SEATS]) {
    let board = rules.board();
    let players = position.players();
    let squares = board.end as usize + 2;
    let turns = square_inputs(rules);
    for (viewer, view) in views.iter_mut().enumerate().take(players) {
        let arm = |seat| (board.arm_of(players, seat) + 4 - board.arm_of(players, viewer)) % 4;
        view.count = 0;
        for seat in 0..players {
            // Training never sees a game go on after a win. A piece that is absent counts as finished.
            let pieces =
                if rules.has_finished(position, seat) { [YARD; MAX_PIECES] } else { position.squares[seat] };
            for square in pieces {
                view.push(arm(seat) * squares + (square.min(board.end) + 1) as usize, FULL);
            }
        }
        view.push(turns + 3 * arm(position.mover()) + usize::from(position.sixes()), FULL);
        if position.tries_used() > 0 {
            view.push(turns + TURNS - usize::from(position.tries_used().min(3)), FULL);
        }
        let mine = position.pieces(viewer);
        for (index, &a) in mine.iter().enumerate() {
            for &b in &mine[..index] {
                let rear = a.min(b);
                let front = a.max(b);
                if rear != YARD && rear < board.end && front - rear <= 6 {
                    view.push(
                        turns + TURNS + 2 * (front - rear) as usize + usize::from(board.on_track(front)),
                        FULL,
                    );
                }
            }
        }
    }
    encode_hunts(rules, position, turns + TURNS + GAPS, views);
    if rules.options().turns > 0 {
        encode_clocks(rules, position, views);
    }
}

/// Tells each player how many turns they have left, and how far ahead or behind they are on points.
fn encode_clocks(rules: &Rules, position: &Position, views: &mut [Active; SEATS]) {
    let players = position.players();
    for (viewer, view) in views.iter_mut().enumerate().take(players) {
        let wait = (viewer + players - position.mover()) % players;
        let turns = usize::from(position.turns_left()).saturating_sub(wait).div_ceil(players);
        let clock = first_clock(rules) + 3 * CLOCK_STEPS.partition_point(|&step| step <= turns);
        let rivals = (0..players).filter(|&seat| rules.side_of(seat) != rules.side_of(viewer));
        let theirs = rivals.map(|seat| rules.points(position, seat)).max().unwrap_or(0);
        let mine = rules.points(position, viewer);
        view.push(clock, FULL);
        view.push(
            clock + 1 + usize::from(mine < theirs),
            mine.abs_diff(theirs).min(4 * u32::from(FULL)) as u16,
        );
    }
}

/// Tells both sides of each piece that has an opponent behind it, in proportion to what is at stake.
#[inline(always)]
fn encode_hunts(rules: &Rules, position: &Position, first_input: usize, views: &mut [Active; SEATS]) {
    let board = rules.board();
    let players = position.players();
    let mover = position.mover();
    let wait = |seat: usize| if seat < mover { seat + players - mover } else { seat - mover };
    let mut occupied = [0u128; SEATS];
    for (seat, bits) in occupied.iter_mut().enumerate().take(players) {
        for &square in position.pieces(seat) {
            // Shifted up so that the stretch behind any square is whole.
            *bits |= u128::from(board.on_track(square)) << (square + REACH);
        }
    }
    for prey in 0..players {
        for &square in position.pieces(prey).iter().filter(|&&square| board.on_track(square)) {
            let is_protected = rules.options().has_protection()
                && rules.shelter.protects(square, position.count_at(prey, square));
            let stage = usize::from(3 * square as u8 >= board.track as u8)
                + usize::from(3 * square as u8 >= 2 * board.track as u8);
            let stake = 8 + square as u16 / 2;
            for hunter in (0..players).filter(|&hunter| rules.side_of(hunter) != rules.side_of(prey)) {
                let Some(seen) = board.seen_by(players, prey, square, hunter) else { continue };
                let kind = 2 * stage + usize::from(wait(hunter) < wait(prey));
                let base = first_input + HUNTS * usize::from(is_protected) + 2 * DISTANCES * kind;
                let mut tell = |distance: usize| {
                    views[prey].push(base + 2 * distance, stake);
                    views[hunter].push(base + 2 * distance + 1, stake);
                };
                let mut behind = (occupied[hunter] >> seen) as u32 & ((1 << REACH) - 1);
                while behind != 0 {
                    let gap = REACH as usize - behind.trailing_zeros() as usize;
                    tell(if gap <= 12 { gap - 1 } else { 12 + usize::from(gap > 15) });
                    behind &= behind - 1;
                }
                if seen <= 12 && position.count_at(hunter, YARD) > 0 {
                    tell(14 + seen.min(7) as usize);
                }
            }
        }
    }
}
