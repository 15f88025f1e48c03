//! Tables that say, for any game, how far each square is from home and which squares it threatens.

use std::array::from_fn;

use super::probing::{PLACES, Stride, is_protected, place_of, places_in, square_at, strides};
use crate::game::{BEHIND, MAX_PLAYERS, Rules, Square, YARD};

/// The parts of the course that a piece's stake is told by.
pub const STAGES: usize = 12;
/// Stands for the index on the ring of a place that is not on it.
pub const OFF_THE_RING: u8 = u8::MAX;
/// No piece is taken to be further from home than so many throws, even if it can never get there.
const MOST_THROWS: f32 = 60.0;

/// What a hunter means to a square of the ring. Each part has 16 bits, so that a sum of several is one addition.
#[derive(Clone, Copy, Default)]
pub struct Menace(pub u64);

impl Menace {
    /// What a certainty, or one piece, counts for.
    pub const ONE: u32 = 1024;
    /// The part that each of several hunters on one square adds.
    pub const OF_EACH: u64 = 0xffff << 32;

    fn new(near: f32, far: f32, is_behind: bool) -> Self {
        let part = |share: f32| (share.min(1.0) * Self::ONE as f32).round() as u64;
        Self(part(near) | part(far) << 16 | part(is_behind.into()) << 32)
    }

    /// The chance of landing there with the next throw.
    #[inline(always)]
    pub fn near(self) -> u32 {
        (self.0 as u16).into()
    }

    /// The same for the throw after.
    #[inline(always)]
    pub fn far(self) -> u32 {
        ((self.0 >> 16) as u16).into()
    }

    /// The pieces that have still to go past.
    #[inline(always)]
    pub fn behind(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// What protects a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    Nothing,
    Square,
    Pair,
}

/// What is known of one position of a piece.
#[derive(Clone, Copy)]
pub struct Place {
    /// The throws that it is from leaving the ring for home, if nothing stops it.
    pub to_home: f32,
    /// Roughly, those to the very end.
    pub to_go: f32,
    /// What capturing it would undo, in [`STAGES`].
    pub stage: u8,
    /// Counted from its owner's first square of the ring; or [`OFF_THE_RING`].
    pub on_ring: u8,
    /// For a piece that is alone, and for one that is not.
    pub cover: [Cover; 2],
}

/// One rule set at one size of table.
#[derive(Clone)]
pub struct Terrain {
    pub rules: Rules,
    pub players: usize,
    pub places: Box<[Place; PLACES]>,
    /// By the square's index on the hunter's ring, and the hunter's place. Those of hunters who go round again follow.
    pub menaces: Vec<[Menace; PLACES]>,
    /// What to add to an index on the first seat's ring, to have it on the second's.
    pub shifts: [[u8; MAX_PLAYERS]; MAX_PLAYERS],
}

impl Terrain {
    pub fn survey(rules: &Rules, players: usize) -> Self {
        let board = rules.board();
        let probed = |goes_round| -> Vec<_> {
            let is_in_play = |square| square < board.first_finished && (square != BEHIND || board.has_laps);
            let of = |square| {
                if is_in_play(square) { strides(rules, players, square, goes_round) } else { Vec::new() }
            };
            (0..PLACES).map(square_at).map(of).collect()
        };
        let homewards = probed(false);
        let places = Box::new(places(rules, players, &homewards));
        let mut all = menaces(board.track, &places, &homewards, false);
        if board.has_laps {
            all.extend(menaces(board.track, &places, &probed(true), true));
        }
        let shift = |seat: usize, other: usize| board.shift(players, seat % players, other % players) as u8;
        Self {
            rules: rules.clone(),
            players,
            places,
            menaces: all,
            shifts: from_fn(|seat| from_fn(|other| shift(seat, other))),
        }
    }

    #[inline(always)]
    pub fn at(&self, square: Square) -> &Place {
        &self.places[place_of(square)]
    }
}

fn places(rules: &Rules, players: usize, strides: &[Vec<Stride>]) -> [Place; PLACES] {
    let board = rules.board();
    let to_home = throws_to_home(place_of(board.last_track), strides);
    let squares_a_throw = 4.0 * f32::from(rules.options().dice);
    from_fn(|place| {
        let square = square_at(place);
        let is_on_ring =
            (board.first_track..=board.last_track).contains(&square) || square == BEHIND && board.has_laps;
        let at_home =
            if square < board.first_finished { board.end - square.max(board.last_track) } else { 0 };
        let stake = 1.0 - to_home[place] / to_home[place_of(YARD)];
        let cover = |pieces| match is_on_ring && is_protected(rules, players, square, pieces) {
            true if pieces > 1 => Cover::Pair,
            true => Cover::Square,
            false => Cover::Nothing,
        };
        Place {
            to_home: to_home[place],
            to_go: to_home[place] + f32::from(at_home) / squares_a_throw,
            stage: ((stake * STAGES as f32) as u8).min(STAGES as u8 - 1),
            on_ring: if is_on_ring {
                ((board.along(square) - board.first_track) % board.track) as u8
            } else {
                OFF_THE_RING
            },
            cover: [cover(1), cover(2)],
        }
    })
}

/// From each place, the mean number of throws that best play takes to get past the `last` place on the ring.
fn throws_to_home(last: usize, strides: &[Vec<Stride>]) -> [f32; PLACES] {
    const SWEEPS: usize = 12;
    let mut throws = [0.0; PLACES];
    for place in (0..SWEEPS).flat_map(|_| (0..=last).rev()) {
        let (mut leaving, mut later) = (0.0, 0.0);
        for stride in &strides[place] {
            let others = places_in(stride.ends).filter(|&end| end != place);
            if let Some(best) = others.map(|end| throws[end]).reduce(f32::min) {
                leaving += stride.chance;
                later += stride.chance * best;
            }
        }
        throws[place] = if leaving > 0.0 { ((1.0 + later) / leaving).min(MOST_THROWS) } else { MOST_THROWS };
    }
    throws
}

fn menaces(
    track: Square,
    places: &[Place; PLACES],
    strides: &[Vec<Stride>],
    goes_round: bool,
) -> Vec<[Menace; PLACES]> {
    let mut near = vec![[0.0; PLACES]; track as usize];
    for (hunter, stride) in
        (0..PLACES).flat_map(|hunter| strides[hunter].iter().map(move |stride| (hunter, stride)))
    {
        for index in places_in(stride.touched)
            .map(|place| places[place].on_ring)
            .filter(|&index| index != OFF_THE_RING)
        {
            near[usize::from(index)][hunter] += stride.chance;
        }
    }
    // Where each hunter may be after one throw, and how likely that is.
    let moved: Vec<Vec<(usize, f32)>> = Vec::from_iter(strides.iter().map(|strides| {
        let ends = |stride: &Stride| {
            let chance = stride.chance / stride.ends.count_ones() as f32;
            places_in(stride.ends).map(move |end| (end, chance))
        };
        strides.iter().flat_map(ends).collect()
    }));
    let of_square = |(index, near): (usize, &[f32; PLACES])| {
        let square = (0..PLACES).rfind(|&place| usize::from(places[place].on_ring) == index);
        from_fn(|hunter| {
            let far = moved[hunter].iter().map(|&(end, chance)| chance * near[end]).sum();
            let is_behind =
                !moved[hunter].is_empty() && (goes_round || square.is_some_and(|square| hunter < square));
            Menace::new(near[hunter], far, is_behind)
        })
    };
    near.iter().enumerate().map(of_square).collect()
}
