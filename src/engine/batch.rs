//! The scalar engine with many games open, for strategies that want their decisions in batches.

use std::ops::Range;

use ludolab_core::game::Decision;
use ludolab_core::play::{Outcome, Playthrough};
use ludolab_core::strategy::{Batched, Policy};
use ludolab_core::{Result, Stop};

use super::Contest;

/// Games open at once, and so the largest batch.
const OPEN_GAMES: usize = 256;

/// A legal action for each decision.
pub fn ask(strategy: &Batched, decisions: &[Decision<'_>], stop: &Stop) -> Result<Vec<u8>> {
    let mut answers = strategy(decisions, stop)?.into_iter();
    let legal = |decision: &Decision<'_>| {
        decision.check(answers.next().and_then(|action| decision.move_of(action.into())))
    };
    decisions.iter().map(legal).map(|chosen| Ok(chosen?.action)).collect()
}

pub fn play(contest: &Contest, mut games: Range<u64>, sink: &mut dyn FnMut(&Outcome)) -> Result<()> {
    let Contest { schedule, policies, stop, .. } = contest;
    let rules = &schedule.setup().rules;
    let mut ready: Vec<Box<Playthrough>> = Vec::with_capacity(OPEN_GAMES);
    // By player, the games that wait for an answer. They are boxed, since they often change lists.
    let mut queues: Vec<Vec<Box<Playthrough>>> = vec![Vec::new(); policies.len()];
    let takes_batches = |player: usize| matches!(policies[player], Policy::Batch(_));
    loop {
        stop.check()?;
        let room = OPEN_GAMES - ready.len();
        ready.extend(games.by_ref().take(room).map(|game| Box::new(schedule.begin(game))));
        if ready.is_empty() {
            return Ok(());
        }
        for mut game in ready.drain(..) {
            match game.play_until_choice(rules, policies, stop, takes_batches)? {
                true => queues[game.player()].push(game),
                false => sink(&game.outcome()),
            }
        }
        for (player, (policy, queue)) in policies.iter().zip(&mut queues).enumerate() {
            let (Policy::Batch(strategy), false) = (policy, queue.is_empty()) else { continue };
            let decisions: Vec<_> = queue.iter().filter_map(|game| game.decision(rules)).collect();
            let actions = contest.counting(player, decisions.len(), || ask(strategy, &decisions, stop))?;
            for (mut game, action) in queue.drain(..).zip(actions) {
                game.take_action(rules, action);
                ready.push(game);
            }
        }
    }
}
