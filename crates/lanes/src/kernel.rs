//! The loop that keeps every lane playing: it steps the seats, reports games, and starts new ones.

use fearless_simd::Simd;
use ludolab_core::draws::thresholds;
use ludolab_core::game::{Pachisi, USUAL_ARMS as MAX_PLAYERS};
use ludolab_core::{InstructionSet, Result};

use crate::asking::Questions;
use crate::choosing::Chooser;
use crate::ledger::Ledger;
use crate::pachisi;
use crate::pack::{GAMES_AT_ONCE, PACKS, Pack};
use crate::queue::Queue;
use crate::vector::{Bytes, out_of_line, set_bits};
use crate::view::Shape;

/// The dice are packed in little-endian order.
pub const CAN_RUN: bool = cfg!(target_endian = "little");

/// Rounds between looks for games that have ended. A lane idles for half of it, in 150 a game.
const ROUNDS_PER_HARVEST: usize = 3;

/// A throw captures at most 12 pieces, so byte counters last 21 rounds.
const HARVESTS_PER_FLUSH: usize = 7;

/// Plays the games of a queue.
pub fn play(set: InstructionSet, queue: &mut Queue<'_, '_>) -> Result<()> {
    fearless_simd::dispatch!(set.level(), simd => play_with(simd, queue))
}

#[inline(always)]
fn play_with<S: Simd>(simd: S, queue: &mut Queue<'_, '_>) -> Result<()> {
    let shape = queue.shape;
    let mut kernel = Kernel::new(simd);
    match queue.rules.game_as::<Pachisi>() {
        Some(_) => out_of_line!(simd => kernel.play_pachisi(simd, queue)),
        // The commonest shape has a copy of the loop compiled for it alone.
        _ if shape == Shape::CLASSIC_FOUR => {
            out_of_line!(simd => kernel.play_ludo(simd, &Shape::CLASSIC_FOUR, queue))
        }
        _ => out_of_line!(simd => kernel.play_ludo(simd, &shape, queue)),
    }
}

struct Kernel<S: Simd> {
    packs: [Pack<S>; PACKS],
    ledgers: [Ledger; PACKS],
    /// The games are all in so many packs, from the first.
    in_use: usize,
    harvests: usize,
}

impl<S: Simd> Kernel<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self {
            packs: [Pack::empty(simd); PACKS],
            ledgers: [Ledger::empty(); PACKS],
            in_use: PACKS.min(GAMES_AT_ONCE / Bytes::<S>::LANES),
            harvests: 0,
        }
    }

    /// Reports the games that are over and starts others. Says whether any is left to play.
    #[inline(always)]
    fn harvest(&mut self, queue: &mut Queue<'_, '_>) -> Result<bool> {
        self.harvests += 1;
        let mut games = 0;
        for (pack, ledger) in self.packs.iter_mut().zip(&mut self.ledgers).take(self.in_use) {
            if self.harvests.is_multiple_of(HARVESTS_PER_FLUSH) {
                ledger.flush(pack, queue.throw_limit);
            }
            ledger.harvest(pack, queue)?;
            games += ledger.games();
        }
        // Once the queue is empty, the games that are left move up, so that few lanes idle.
        while self.in_use > games.div_ceil(Bytes::<S>::LANES) {
            let mut packs = self.packs.iter_mut().zip(&mut self.ledgers).take(self.in_use);
            if let Some((last_pack, last_ledger)) = packs.next_back() {
                for (pack, ledger) in packs {
                    ledger.take(pack, last_ledger, last_pack);
                }
            }
            self.in_use -= 1;
        }
        Ok(games > 0)
    }

    #[inline(always)]
    fn play_ludo(&mut self, simd: S, shape: &Shape, queue: &mut Queue<'_, '_>) -> Result<()> {
        let mut chooser = Chooser::new(simd);
        let mut questions = Questions::NONE;
        while self.harvest(queue)? {
            let packs = &mut self.packs[..self.in_use];
            for _ in 0..ROUNDS_PER_HARVEST {
                for pack in &mut *packs {
                    pack.draw_round(shape.players);
                }
                for seat in 0..shape.players.min(MAX_PLAYERS) {
                    for pack in &mut *packs {
                        pack.games.offer(shape, seat, pack.throws[seat].die, &mut pack.offer);
                    }
                    for strategy in set_bits(queue.seated[seat].into()) {
                        match &queue.strategies[strategy] {
                            Some(scoring) if scoring.is_empty() => {}
                            Some(scoring) => chooser.keep_best(shape, seat, strategy, scoring, packs),
                            None => questions.narrow(simd, shape.players, seat, strategy, packs),
                        }
                    }
                    for pack in &mut *packs {
                        pack.games.play(shape, seat, &pack.throws[seat], &pack.offer);
                    }
                }
            }
            if !questions.is_empty() {
                questions.ask(packs, &self.ledgers, queue)?;
            }
        }
        Ok(())
    }

    /// With teams a step needs nothing else of the shape, and has its own copy.
    #[inline(always)]
    fn play_pachisi(&mut self, simd: S, queue: &mut Queue<'_, '_>) -> Result<()> {
        const IN_TEAMS: Shape = {
            let mut shape = Shape::CLASSIC_FOUR;
            shape.options.teams = true;
            shape
        };
        let shape = queue.shape;
        let thresholds = thresholds(shape.options.mouth_up);
        let may_pass = shape.options.may_pass;
        let mut chooser = pachisi::Chooser::new(simd);
        while self.harvest(queue)? {
            let packs = &mut self.packs[..self.in_use];
            for _ in 0..ROUNDS_PER_HARVEST {
                for (seat, seated) in queue.seated.into_iter().enumerate().take(shape.players) {
                    let Some(scoring) = &queue.strategies[seated.ilog2() as usize] else {
                        unreachable!("nobody is asked in Pachisi")
                    };
                    for pack in &mut *packs {
                        pack.throws[seat] = pack.dice.draw_cowries(&thresholds);
                    }
                    for Pack { games, throws, .. } in &mut *packs {
                        match shape.options.teams {
                            true => games.step_pachisi(
                                &IN_TEAMS,
                                may_pass,
                                seat,
                                throws[seat],
                                scoring,
                                &mut chooser,
                            ),
                            false => games.step_pachisi(
                                &shape,
                                may_pass,
                                seat,
                                throws[seat],
                                scoring,
                                &mut chooser,
                            ),
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
