//! The loop that keeps every lane playing: it steps the seats, reports games, and starts new ones.

use fearless_simd::prelude::*;
use ludolab_core::Result;
use ludolab_core::draws::thresholds;
use ludolab_core::game::{MAX_PIECES, MAX_PLAYERS, Options, Pachisi, Position};
use ludolab_core::play::{Finish, Outcome, Schedule};

use crate::dice::{Dice, Throws};
use crate::features::Columns;
use crate::machine::Slots;
use crate::pachisi::Chooser;
use crate::scoring::{Column, Scoring};
use crate::step::{COUNTS, Games, MADE, OVER, SUFFERED, THROWS, Turn};
use crate::vector::{Bytes as LaneBytes, MAX_LANES};
use crate::view::Shape;

/// Rounds between looks for games that have ended. A lane idles for half of it, in 150 a game.
const ROUNDS_PER_HARVEST: usize = 6;

/// A throw captures at most 12 pieces, so byte counters last 21 rounds.
const HARVESTS_PER_FLUSH: usize = 3;

/// Games to play with one strategy to each seat.
pub struct Queue<'a> {
    pub schedule: &'a Schedule,
    pub scorings: [&'a Scoring; MAX_PLAYERS],
    pub games: &'a mut dyn Iterator<Item = u64>,
    pub sink: &'a mut dyn FnMut(&Outcome) -> Result<()>,
}

impl Queue<'_> {
    #[inline(always)]
    fn shape(&self) -> Shape {
        let setup = self.schedule.setup();
        Shape { options: *setup.rules.options(), players: self.schedule.seats(), finish: setup.finish }
    }
}

/// Plays the games of a queue that has only plain weights.
#[inline(always)]
pub fn play<S: Simd>(simd: S, queue: &mut Queue<'_>) -> Result<()> {
    play_with(simd, queue, None)
}

/// Plays the games of any queue.
#[inline(always)]
pub fn play_formulas<S: Simd>(simd: S, queue: &mut Queue<'_>) -> Result<()> {
    play_with(simd, queue, Some(&mut [[S::u8s::splat(simd, 0); MAX_PIECES]; _]))
}

/// With plain weights, the commonest shape has a copy of the loop compiled for it alone.
#[inline(always)]
fn play_with<S: Simd>(simd: S, queue: &mut Queue<'_>, mut slots: Option<&mut Slots<S>>) -> Result<()> {
    const CLASSIC_FOUR: Shape = Shape { options: Options::CLASSIC, players: 4, finish: Finish::Winner };
    let setup = queue.schedule.setup();
    let shape = queue.shape();
    let mut kernel = Kernel::new(simd);
    for harvest in 1.. {
        kernel.harvest(queue)?;
        if kernel.playing == 0 {
            break;
        }
        if slots.is_none() && shape == CLASSIC_FOUR {
            kernel.play_rounds(&CLASSIC_FOUR, queue.scorings, None);
        } else {
            kernel.play_rounds(&shape, queue.scorings, slots.as_deref_mut());
        }
        if harvest % HARVESTS_PER_FLUSH == 0 {
            kernel.flush(setup.throw_limit);
        }
    }
    Ok(())
}

/// Plays the games of a queue of Pachisi. With teams a step needs nothing else of the shape, and has its own copy.
#[inline(always)]
pub fn play_pachisi<S: Simd>(simd: S, pachisi: Pachisi, queue: &mut Queue<'_>) -> Result<()> {
    const IN_TEAMS: Shape = {
        let mut options = Options::CLASSIC;
        options.teams = true;
        Shape { options, players: 4, finish: Finish::Winner }
    };
    let shape = queue.shape();
    let thresholds = thresholds(pachisi.mouth_up);
    let mut chooser = Chooser::new(simd);
    let mut kernel = Kernel::new(simd);
    for harvest in 1.. {
        kernel.harvest(queue)?;
        if kernel.playing == 0 {
            break;
        }
        for round in &mut kernel.throws {
            for throws in &mut round[..shape.players] {
                *throws = kernel.dice.draw_cowries(&thresholds);
            }
        }
        if shape.options.teams {
            kernel.play_rounds_of_pachisi(&IN_TEAMS, pachisi, queue.scorings, &mut chooser);
        } else {
            kernel.play_rounds_of_pachisi(&shape, pachisi, queue.scorings, &mut chooser);
        }
        if harvest % HARVESTS_PER_FLUSH == 0 {
            kernel.flush(queue.schedule.setup().throw_limit);
        }
    }
    Ok(())
}

struct Kernel<S: Simd> {
    games: Games<S>,
    turn: Turn<S>,
    dice: Dice<S>,
    throws: [[Throws<S>; MAX_PLAYERS]; ROUNDS_PER_HARVEST],
    columns: Columns<S>,
    /// What has been flushed out of the byte counters.
    totals: [[u32; MAX_LANES]; COUNTS],
    /// Each lane's game as it began.
    openings: [Option<Outcome>; MAX_LANES],
    playing: usize,
    /// A bit for each lane that no game was left for.
    retired: u64,
}

impl<S: Simd> Kernel<S> {
    const LANES: usize = LaneBytes::<S>::LANES;

    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = LaneBytes::splat(simd, 0);
        Self {
            games: Games::empty(simd),
            turn: Turn { seat: LaneBytes::splat(simd, OVER), sixes: zero, tries_used: zero },
            dice: Dice::new(simd),
            throws: [[Throws::of(zero); MAX_PLAYERS]; ROUNDS_PER_HARVEST],
            columns: [[zero; MAX_PIECES]; Column::COUNT],
            totals: [[0; MAX_LANES]; COUNTS],
            openings: [None; MAX_LANES],
            playing: 0,
            retired: 0,
        }
    }

    #[inline(always)]
    fn play_rounds(
        &mut self,
        shape: &Shape,
        scorings: [&Scoring; MAX_PLAYERS],
        mut slots: Option<&mut Slots<S>>,
    ) {
        // Drawn ahead, since a step would otherwise begin by waiting for its dice.
        for round in &mut self.throws {
            for pair in round.chunks_exact_mut(2).take(shape.players.div_ceil(2)) {
                let slots = self.dice.draw_pair();
                pair[0] = Throws::of(slots[0]);
                pair[1] = Throws::of(slots[1]);
            }
        }
        let mut turn = self.turn;
        for round in &self.throws {
            for (seat, (&throws, scoring)) in round.iter().zip(scorings).enumerate().take(shape.players) {
                self.games.step(
                    shape,
                    seat,
                    &mut turn,
                    throws,
                    scoring,
                    &mut self.columns,
                    slots.as_deref_mut(),
                );
            }
        }
        self.turn = turn;
    }

    #[inline(always)]
    fn play_rounds_of_pachisi(
        &mut self,
        shape: &Shape,
        pachisi: Pachisi,
        scorings: [&Scoring; MAX_PLAYERS],
        chooser: &mut Chooser<S>,
    ) {
        let mut turn = self.turn;
        for round in &self.throws {
            for (seat, (&throws, scoring)) in round.iter().zip(scorings).enumerate().take(shape.players) {
                self.games.step_pachisi(shape, pachisi, seat, &mut turn, throws, scoring, chooser);
            }
        }
        self.turn = turn;
    }

    /// Empties the byte counters into the totals, and stops games that have passed the limit.
    #[inline(always)]
    fn flush(&mut self, throw_limit: u32) {
        for (totals, counts) in self.totals.iter_mut().zip(&mut self.games.counts) {
            for (total, &count) in totals.iter_mut().zip(counts.0.as_slice()) {
                *total += u32::from(count as u8);
            }
            *counts = LaneBytes::splat(counts.simd(), 0);
        }
        let throws = &self.totals[THROWS][..Self::LANES];
        if throws.iter().fold(0, |most, &throws| throws.max(most)) > throw_limit {
            for (lane, _) in throws.iter().enumerate().filter(|(_, throws)| **throws > throw_limit) {
                self.turn.seat.set_lane(lane, OVER);
            }
        }
    }

    /// Reports the games that are over, and starts the next ones in their lanes.
    #[inline(always)]
    fn harvest(&mut self, queue: &mut Queue<'_>) -> Result<()> {
        let is_over = self.turn.seat.eq(OVER);
        let mut lanes = is_over.bits() & !self.retired;
        if lanes == 0 {
            return Ok(());
        }
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % Self::LANES;
            lanes &= lanes - 1;
            if let Some(opening) = self.openings[lane].take() {
                self.playing -= 1;
                (queue.sink)(&self.outcome(queue.schedule, lane, opening))?;
            }
            match queue.games.next() {
                Some(game) => self.begin(queue.schedule, lane, game),
                None => self.retired |= 1 << lane,
            }
        }
        let start = queue.schedule.setup().start(queue.schedule.seats(), 0);
        let games = &mut self.games;
        for (pieces, &square) in
            games.pieces.as_flattened_mut().iter_mut().zip(start.placings().as_flattened())
        {
            *pieces = is_over.select(square, *pieces);
        }
        for counters in [&mut games.counts[..], &mut games.places] {
            for counter in counters {
                *counter = is_over.select(0, *counter);
            }
        }
        let start = start.ludo();
        let turns_left = start.map_or(0, Position::turns_left);
        for (byte, start) in games.turns_left.iter_mut().zip(turns_left.to_le_bytes()) {
            *byte = is_over.select(start as i8, *byte);
        }
        self.turn.sixes = is_over.select(start.map_or(0, Position::sixes) as i8, self.turn.sixes);
        self.turn.tries_used =
            is_over.select(start.map_or(0, Position::tries_used) as i8, self.turn.tries_used);
        Ok(())
    }

    #[inline(always)]
    fn begin(&mut self, schedule: &Schedule, lane: usize, game: u64) {
        let opening = schedule.opening(game);
        let game_seed = schedule.setup().game_seed(game);
        self.dice.seed(lane, game_seed);
        self.turn.seat.set_lane(lane, opening.first as i8);
        for totals in &mut self.totals {
            totals[lane] = 0;
        }
        self.openings[lane] = Some(opening);
        self.playing += 1;
    }

    #[inline(always)]
    fn outcome(&self, schedule: &Schedule, lane: usize, mut outcome: Outcome) -> Outcome {
        let count =
            |index: usize| self.totals[index][lane] + u32::from(self.games.counts[index].lane(lane) as u8);
        outcome.throws = count(THROWS);
        for seat in 0..MAX_PLAYERS {
            outcome.places[seat] = self.games.places[seat].lane(lane) as u8;
            outcome.captures_made[seat] = count(MADE + seat);
            outcome.captures_suffered[seat] = count(SUFFERED + seat);
        }
        if schedule.setup().finish == Finish::Places {
            outcome.place_the_last();
        } else if schedule.setup().rules.options().teams {
            outcome.credit_partners();
        }
        outcome
    }
}
