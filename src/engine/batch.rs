//! The scalar engine with many games open, for strategies that want their decisions in batches.

use std::ops::Range;

use super::scalar::Playout;
use super::{Contest, Outcome};
use crate::Result;
use crate::strategy::{Brain, Decision};

/// Games open at once, and so the largest batch.
const OPEN_GAMES: usize = 256;

/// A game that has stopped for a batch strategy's answer.
struct Paused<'a> {
    playout: Playout<'a>,
    decision: Decision<'a>,
}

pub fn play(contest: &Contest, mut games: Range<u64>, sink: &mut dyn FnMut(&Outcome)) -> Result<()> {
    let mut ready: Vec<Playout<'_>> = Vec::with_capacity(OPEN_GAMES);
    let mut queues: Vec<Vec<Paused<'_>>> = contest.brains.iter().map(|_| Vec::new()).collect();
    let mut decisions = Vec::with_capacity(OPEN_GAMES);
    loop {
        contest.stop.check()?;
        let room = OPEN_GAMES - ready.len();
        ready.extend(games.by_ref().take(room).map(|game| Playout::new(contest, game)));
        if ready.is_empty() {
            return Ok(());
        }
        for mut playout in ready.drain(..) {
            match play_to_pause(&mut playout)? {
                Some(decision) => queues[playout.player()].push(Paused { playout, decision }),
                None => sink(&playout.outcome()),
            }
        }
        for (brain, queue) in contest.brains.iter().zip(&mut queues) {
            let (Brain::Batch(strategy), false) = (brain, queue.is_empty()) else { continue };
            decisions.clear();
            decisions.extend(queue.iter().map(|paused| paused.decision));
            let mut answers = strategy.choose_all(&decisions, &contest.stop)?.into_iter();
            for Paused { mut playout, decision } in queue.drain(..) {
                playout.play(decision.die, Some(decision.check(answers.next())?));
                ready.push(playout);
            }
        }
    }
}

fn play_to_pause<'a>(playout: &mut Playout<'a>) -> Result<Option<Decision<'a>>> {
    while let Some(decision) = playout.cast() {
        if decision.moves().len() > 1 && matches!(playout.brain(), Brain::Batch(_)) {
            return Ok(Some(decision));
        }
        playout.play(decision.die, playout.answer(&decision)?);
    }
    Ok(None)
}
