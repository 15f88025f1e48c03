//! The loop that keeps every lane playing: it steps the seats, reports games, and starts new ones.

use fearless_simd::Simd;
use ludolab_core::draws::thresholds;
use ludolab_core::game::Pachisi;
use ludolab_core::{InstructionSet, Result};

use crate::asking::Questions;
use crate::choosing::Chooser;
use crate::ledger::Ledger;
use crate::pachisi;
use crate::pack::{GAMES_AT_ONCE, PACKS, Pack, last_throw};
use crate::queue::Queue;
use crate::shape::{Facts, Shape, USUAL, WIDE};
use crate::vector::{Bytes, out_of_line, set_bits};

/// The dice are packed in little-endian order.
pub const CAN_RUN: bool = cfg!(target_endian = "little");

/// Rounds between looks for games that have ended. A lane idles for half of it, in 150 a game.
const ROUNDS_PER_HARVEST: usize = 3;

/// In 21 rounds a game has at most 126 throws, which is short of the largest byte. A seat captures at most the 20 pieces
/// that were out and the 105 that enter.
const HARVESTS_PER_FLUSH: usize = 7;
const _: () = assert!(HARVESTS_PER_FLUSH * ROUNDS_PER_HARVEST * (WIDE + 1) < i8::MAX as usize);

/// Plays the games of a queue.
pub fn play(set: InstructionSet, queue: &mut Queue<'_, '_>) -> Result<()> {
    fearless_simd::dispatch!(set.level(), simd => play_with(simd, queue))
}

#[inline(always)]
fn play_with<S: Simd>(simd: S, queue: &mut Queue<'_, '_>) -> Result<()> {
    let facts = *queue.facts;
    let mut kernel = Kernel::new(simd, queue.throw_limit);
    match queue.rules.game_as::<Pachisi>() {
        Some(_) => out_of_line!(simd => kernel.play_pachisi(simd, queue)),
        // The commonest shape has a copy of the loop compiled for it alone.
        _ if facts == Facts::CLASSIC_FOUR => {
            out_of_line!(simd => kernel.play_ludo(simd, Shape::<USUAL>(&Facts::CLASSIC_FOUR), queue))
        }
        _ if facts.is_usual() => out_of_line!(simd => kernel.play_ludo(simd, Shape::<USUAL>(&facts), queue)),
        _ => out_of_line!(simd => kernel.play_ludo(simd, Shape::<WIDE>(&facts), queue)),
    }
}

struct Kernel<S: Simd> {
    packs: [Pack<S>; PACKS],
    ledgers: [Ledger; PACKS],
    /// The games are all in so many packs, from the first.
    in_use: usize,
    harvests: usize,
    /// Whether a game may reach the limit on throws before the next flush. Only then do steps look for that.
    is_near_limit: bool,
}

impl<S: Simd> Kernel<S> {
    #[inline(always)]
    fn new(simd: S, throw_limit: u32) -> Self {
        Self {
            packs: [Pack::empty(simd); PACKS],
            ledgers: [Ledger::empty(); PACKS],
            in_use: PACKS.min(GAMES_AT_ONCE / Bytes::<S>::LANES),
            harvests: 0,
            is_near_limit: last_throw(throw_limit) < i8::MAX,
        }
    }

    /// Reports the games that are over and starts others. Says whether any is left to play.
    #[inline(always)]
    fn harvest<const ROOM: usize>(&mut self, queue: &mut Queue<'_, '_>) -> Result<bool> {
        self.harvests += 1;
        let flushes = self.harvests.is_multiple_of(HARVESTS_PER_FLUSH);
        if flushes {
            // Under some rules no game ends for a million throws.
            queue.stop.check()?;
            self.is_near_limit = false;
        }
        let mut games = 0;
        for (pack, ledger) in self.packs.iter_mut().zip(&mut self.ledgers).take(self.in_use) {
            if flushes {
                self.is_near_limit |= ledger.flush::<S, ROOM>(pack, queue.throw_limit);
            }
            ledger.harvest::<S, ROOM>(pack, queue)?;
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
    fn play_ludo<const ROOM: usize>(
        &mut self,
        simd: S,
        shape: Shape<'_, ROOM>,
        queue: &mut Queue<'_, '_>,
    ) -> Result<()> {
        let mut chooser = Chooser::new(simd);
        let mut questions = Questions::NONE;
        while self.harvest::<ROOM>(queue)? {
            let packs = &mut self.packs[..self.in_use];
            for _ in 0..ROUNDS_PER_HARVEST {
                for pack in &mut *packs {
                    pack.draw_round(shape.seats());
                }
                for seat in 0..shape.seats() {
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
                    if self.is_near_limit {
                        stop_at_limit(packs);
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
        const IN_TEAMS: Facts = {
            let mut facts = Facts::CLASSIC_FOUR;
            facts.options.teams = true;
            facts
        };
        let facts = *queue.facts;
        let shape = Shape::<USUAL>(&facts);
        let thresholds = thresholds(shape.options.mouth_up);
        let may_pass = shape.options.may_pass;
        let mut chooser = pachisi::Chooser::new(simd);
        while self.harvest::<USUAL>(queue)? {
            let packs = &mut self.packs[..self.in_use];
            for _ in 0..ROUNDS_PER_HARVEST {
                for (seat, seated) in queue.seated.into_iter().enumerate().take(shape.seats()) {
                    let Some(scoring) = &queue.strategies[seated.ilog2() as usize] else {
                        unreachable!("nobody is asked in Pachisi")
                    };
                    for pack in &mut *packs {
                        pack.throws[seat] = pack.dice.draw_cowries(&thresholds);
                    }
                    for Pack { games, throws, .. } in &mut *packs {
                        match shape.options.teams {
                            true => games.step_pachisi(
                                Shape::<USUAL>(&IN_TEAMS),
                                may_pass,
                                seat,
                                throws[seat],
                                scoring,
                                &mut chooser,
                            ),
                            false => {
                                games.step_pachisi(shape, may_pass, seat, throws[seat], scoring, &mut chooser)
                            }
                        }
                    }
                    if self.is_near_limit {
                        stop_at_limit(packs);
                    }
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn stop_at_limit<S: Simd>(packs: &mut [Pack<S>]) {
    for pack in packs {
        pack.games.stop_at_limit();
    }
}
