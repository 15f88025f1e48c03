//! A position as each player sees it. What the inputs mean is left to the wiring.

use std::array::from_fn;

use super::probing::{PLACES, place_of};
use super::terrain::{Cover, Menace, OFF_THE_RING, STAGES, Terrain};
use crate::game::{ABSENT, Barriers, MAX_PIECES, MAX_PLAYERS, Pair, Position, Square, YARD, partner_of};
use crate::strategy::network::edition_2::wiring::needed;
use crate::strategy::network::wired::{Block, CLOCK_SIZES, FULL, View, encode_clocks, from_the_rear};

/// The widest gap that is told, between a player's own pieces or up to a block.
pub const WIDEST_GAP: usize = 12;
/// A number of throws is shared between two of so many steps, which grow with its square root.
pub const STEPS: usize = 10;
const COVERS: usize = 3;

/// Always on, by how many throw before the viewer, and the sixes thrown.
pub const TURN: Block<2> = Block::first([MAX_PLAYERS, 3]);
/// The viewer's pieces: by whether they must go round again, by rank from the rear, and by place.
pub const OWN: Block<3> = TURN.then([2, MAX_PIECES, PLACES]);
/// From one of the viewer's pieces to the next: by the third of the ring that it is in, or else at home; and by distance.
pub const GAP: Block<2> = OWN.then([4, WIDEST_GAP + 1]);
/// The near [`Menace`] to a piece: by its cover, by whether the hunters throw before the viewer, and by its stage.
pub const NEAR: Block<3> = GAP.then([COVERS, 2, STAGES]);
/// The far one, by cover and stage.
pub const FAR: Block<2> = NEAR.then([COVERS, STAGES]);
/// The opposing pieces that have still to go past it, by stage.
pub const PURSUED: Block<1> = FAR.then([STAGES]);
/// The viewer's own menace to others, times their stake: by whether they are covered, by whether they lead, and by
/// whether it is near and comes first, near and comes later, or far.
pub const HUNT: Block<3> = PURSUED.then([2, 2, 3]);
/// The next block ahead of a piece: by whether it is the viewer's, and by distance.
pub const BLOCKED: Block<2> = HUNT.then([2, WIDEST_GAP + 1]);
/// How many opposing pieces are in the yard, and on the ring.
pub const RIVALS: Block<1> = BLOCKED.then([2]);
/// In [`STEPS`]: the viewer's lead over the best rival, or deficit; and what that rival and a partner have to go.
pub const RACE: Block<2> = RIVALS.then([4, STEPS]);
pub const CLOCK: Block<2> = RACE.then(CLOCK_SIZES);
pub const INPUTS: usize = CLOCK.end();

type Views = [View; MAX_PLAYERS];

/// What is worked out once for each seat.
#[derive(Clone, Copy)]
struct Seat {
    /// From the rear.
    pieces: [Square; MAX_PIECES],
    /// The throws that it takes to finish those that it needs to win.
    to_go: f32,
    /// How many throw before it.
    wait: usize,
    goes_round: bool,
}

struct Scene<'a> {
    terrain: &'a Terrain,
    position: &'a Position,
    seats: [Seat; MAX_PLAYERS],
    finished: [bool; MAX_PLAYERS],
}

/// Fills in each seat's view, and says which seats have finished.
#[inline(always)]
pub fn encode(terrain: &Terrain, position: &Position, views: &mut Views) -> [bool; MAX_PLAYERS] {
    let scene = Scene::new(terrain, position);
    let options = terrain.rules.options();
    for (seat, view) in views.iter_mut().enumerate().take(terrain.players) {
        scene.encode_own(seat, view);
    }
    let leader = scene.encode_race(views);
    scene.encode_menaces(leader, views);
    if options.pair == Pair::Block {
        scene.encode_blocks(views);
    }
    if options.turns > 0 {
        encode_clocks(&terrain.rules, position, CLOCK, views);
    }
    scene.finished
}

/// An input's value for a share that is counted in [`Menace::ONE`]s, and may reach 2.
#[inline(always)]
fn scaled(share: u32) -> i16 {
    (share * (FULL as u32 / Menace::ONE)).min(i16::MAX as u32) as i16
}

#[inline(always)]
fn push_throws(view: &mut View, kind: usize, throws: f32) {
    let steps = throws.sqrt().min((STEPS - 1) as f32 - 1e-3);
    let above = ((steps - (steps as u8) as f32) * f32::from(FULL)) as i16;
    view.push(RACE.at([kind, steps as usize]), FULL - above);
    view.push(RACE.at([kind, steps as usize + 1]), above);
}

impl<'a> Scene<'a> {
    #[inline(always)]
    fn new(terrain: &'a Terrain, position: &'a Position) -> Self {
        let (rules, players) = (&terrain.rules, terrain.players);
        let spare = rules.pieces() - needed(rules.options());
        let empty = Seat { pieces: [ABSENT; _], to_go: f32::MAX, wait: 0, goes_round: false };
        let mut scene = Self { terrain, position, seats: [empty; _], finished: [true; _] };
        for seat in (0..players).filter(|&seat| !rules.has_finished(position, seat)) {
            let pieces = from_the_rear(position.squares[seat]);
            let goes_round = rules.board().has_laps && rules.captures_kept(position, seat) == Some(0);
            let to_go = pieces[spare..].iter().map(|&piece| terrain.at(piece).to_go).sum::<f32>();
            let wait = if seat < position.mover() { seat + players } else { seat } - position.mover();
            scene.seats[seat] = Seat { pieces, to_go, wait, goes_round };
            scene.finished[seat] = false;
        }
        scene
    }

    /// The seats that are still playing against one.
    #[inline(always)]
    fn rivals(&self, seat: usize) -> impl Iterator<Item = usize> {
        let rules = &self.terrain.rules;
        (0..self.terrain.players)
            .filter(move |&other| rules.side_of(other) != rules.side_of(seat) && !self.finished[other])
    }

    #[inline(always)]
    fn encode_own(&self, seat: usize, view: &mut View) {
        let (board, Seat { pieces, wait, goes_round, .. }) = (self.terrain.rules.board(), self.seats[seat]);
        view.clear();
        view.push(TURN.at([wait, self.position.sixes().into()]), FULL);
        for (rank, square) in pieces.into_iter().enumerate() {
            view.push_if(square != ABSENT, OWN.at([goes_round.into(), rank, place_of(square)]), FULL);
        }
        for (&rear, &front) in pieces.iter().zip(&pieces[1..]) {
            let gap = (front - rear) as usize;
            let part = if front > board.last_track {
                3
            } else {
                usize::from(self.terrain.at(front).stage) * 3 / STAGES
            };
            view.push_if(
                (rear >= 0) & (front < board.end) & (gap <= WIDEST_GAP),
                GAP.at([part, gap.min(WIDEST_GAP)]),
                FULL,
            );
        }
    }

    /// Gives the side that is nearest to winning.
    #[inline(always)]
    fn encode_race(&self, views: &mut Views) -> usize {
        let (terrain, teams) = (self.terrain, self.terrain.rules.options().teams);
        let of_partner = |seat| if teams { self.seats[partner_of(seat)].to_go } else { 0.0 };
        let to_go = |seat: usize| self.seats[seat].to_go + of_partner(seat);
        let counts: [[u32; 2]; MAX_PLAYERS] = from_fn(|seat| {
            let count = |test: &dyn Fn(Square) -> bool| {
                self.seats[seat].pieces.iter().map(|&piece| u32::from(test(piece))).sum()
            };
            [count(&|piece| piece == YARD), count(&|piece| terrain.at(piece).on_ring != OFF_THE_RING)]
        });
        let mut leader = 0;
        for (seat, view) in views.iter_mut().enumerate().take(terrain.players) {
            let best = self.rivals(seat).map(to_go).fold(f32::MAX, f32::min);
            let own = to_go(seat);
            leader = if own < best { terrain.rules.side_of(seat) } else { leader };
            push_throws(view, usize::from(own > best), (own - best).abs());
            push_throws(view, 2, best);
            if teams {
                push_throws(view, 3, of_partner(seat));
            }
            let rivals = [0, 1].map(|kind| self.rivals(seat).map(|rival| counts[rival][kind]).sum::<u32>());
            for (kind, count) in rivals.into_iter().enumerate() {
                view.push(RIVALS.at([kind]), scaled(count * Menace::ONE / 10));
            }
        }
        leader
    }

    /// What a seat's pieces mean to the square with this `index` on the ring of `owner`.
    #[inline(always)]
    fn menace(&self, hunter: usize, owner: usize, index: u8) -> Menace {
        let (terrain, Seat { pieces, goes_round, .. }) = (self.terrain, self.seats[hunter]);
        let track = terrain.rules.board().track as u8;
        let ahead = index + terrain.shifts[owner][hunter];
        let row = &terrain.menaces
            [usize::from(ahead.min(ahead.wrapping_sub(track)) + track * u8::from(goes_round))];
        let of_piece = |rank: usize| {
            let is_twin = rank > 0 && pieces[rank] == pieces[rank - 1];
            row[place_of(pieces[rank])].0 & if is_twin { Menace::OF_EACH } else { u64::MAX }
        };
        Menace(of_piece(0) + of_piece(1) + of_piece(2) + of_piece(3))
    }

    #[inline(always)]
    fn encode_menaces(&self, leader: usize, views: &mut Views) {
        let terrain = self.terrain;
        let mut hunts = [[[[0; 3]; 2]; 2]; MAX_PLAYERS];
        for (prey, view) in views.iter_mut().enumerate().take(terrain.players) {
            let Seat { pieces, wait, .. } = self.seats[prey];
            let leads = usize::from(terrain.rules.side_of(prey) == leader);
            for square in pieces.into_iter().filter(|&square| terrain.at(square).on_ring != OFF_THE_RING) {
                let place = terrain.at(square);
                let cover = place.cover[usize::from(self.position.count_at(prey, square) > 1)];
                let (stage, stake) = (usize::from(place.stage), u32::from(place.stage) + 2);
                let mut by_order = [0; 2];
                for hunter in self.rivals(prey) {
                    let menace = self.menace(hunter, prey, place.on_ring);
                    let is_first = self.seats[hunter].wait < wait;
                    by_order[usize::from(is_first)] += menace.0;
                    let hunt = &mut hunts[hunter][usize::from(cover != Cover::Nothing)][leads];
                    hunt[usize::from(!is_first)] += menace.near() * stake;
                    hunt[2] += menace.far() * stake;
                }
                for (is_first, near) in by_order.map(|sum| Menace(sum).near()).into_iter().enumerate() {
                    view.push_if(near > 0, NEAR.at([cover as usize, is_first, stage]), scaled(2 * near));
                }
                let all = Menace(by_order[0] + by_order[1]);
                view.push_if(all.far() > 0, FAR.at([cover as usize, stage]), scaled(2 * all.far()));
                view.push(PURSUED.at([stage]), scaled(all.behind() / 10));
            }
        }
        for (view, hunts) in views.iter_mut().zip(&hunts).take(terrain.players) {
            for (index, &hunt) in hunts.as_flattened().as_flattened().iter().enumerate() {
                view.push_if(hunt > 0, HUNT.at([0; 3]) + index, scaled(hunt / 6));
            }
        }
    }

    #[inline(always)]
    fn encode_blocks(&self, views: &mut Views) {
        let (terrain, options) = (self.terrain, self.terrain.rules.options());
        let track = terrain.rules.board().track as u8;
        let on_first_ring = |seat: usize, square| {
            let index = Some(terrain.at(square).on_ring).filter(|&index| index != OFF_THE_RING)?;
            Some((index + terrain.shifts[seat][0]) % track)
        };
        // By seat. The ring's first squares come again after its last.
        let mut blocks = [0u128; MAX_PLAYERS];
        for (seat, blocks) in blocks.iter_mut().enumerate().take(terrain.players) {
            for pair in self.seats[seat].pieces.windows(2).filter(|pair| pair[0] == pair[1]) {
                let stops =
                    options.barriers == Barriers::Anywhere || terrain.at(pair[0]).cover[0] == Cover::Square;
                let bit = on_first_ring(seat, pair[0]).filter(|_| stops).map_or(0, |index| 1 << index);
                *blocks |= bit | bit << track;
            }
        }
        if blocks == [0; _] {
            return;
        }
        for (seat, view) in views.iter_mut().enumerate().take(terrain.players) {
            let opposing = self.rivals(seat).fold(0, |all, rival| all | blocks[rival]);
            for square in self.seats[seat].pieces {
                let Some(index) = on_first_ring(seat, square) else { continue };
                let room = (terrain.rules.board().last_track - square) as usize;
                for (is_own, blocks) in [opposing, blocks[seat]].into_iter().enumerate() {
                    let gap = (blocks >> (index + 1)).trailing_zeros() as usize + 1;
                    view.push_if(
                        gap <= WIDEST_GAP.min(room),
                        BLOCKED.at([is_own, gap.min(WIDEST_GAP)]),
                        FULL,
                    );
                }
            }
        }
    }
}
