//! The scalar engine with many games open, for strategies that want their decisions in batches.

use std::ops::Range;

use super::{Contest, Outcome, Playout};
use crate::Result;
use crate::strategy::Brain;

/// Games open at once, and so the largest batch.
const OPEN_GAMES: usize = 256;

pub fn play(contest: &Contest, mut games: Range<u64>, sink: &mut dyn FnMut(&Outcome)) -> Result<()> {
    let mut ready: Vec<Playout> = Vec::with_capacity(OPEN_GAMES);
    // By player, the games that wait for an answer.
    let mut queues: Vec<Vec<Playout>> = vec![Vec::new(); contest.players()];
    let mut decisions = Vec::with_capacity(OPEN_GAMES);
    let takes_batches = |player: usize| matches!(contest.brains[player], Brain::Batch(_));
    loop {
        contest.stop.check()?;
        let room = OPEN_GAMES - ready.len();
        ready.extend(games.by_ref().take(room).map(|game| Playout::new(contest, game)));
        if ready.is_empty() {
            return Ok(());
        }
        for mut playout in ready.drain(..) {
            match playout.play_until_choice(contest, takes_batches)? {
                true => queues[playout.player()].push(playout),
                false => sink(&playout.outcome(contest)),
            }
        }
        for (brain, queue) in contest.brains.iter().zip(&mut queues) {
            let (Brain::Batch(strategy), false) = (brain, queue.is_empty()) else { continue };
            decisions.clear();
            decisions.extend(queue.iter().map(|playout| playout.question(contest)));
            let mut answers = strategy.choose_all(&decisions, &contest.stop)?.into_iter();
            for (mut playout, decision) in queue.drain(..).zip(&decisions) {
                playout.play(contest, Some(decision.check(answers.next())?));
                ready.push(playout);
            }
        }
    }
}
