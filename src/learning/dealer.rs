//! Dealing out the games of a run in order, and playing what no agent is asked about.

use std::num::NonZeroU32;

use ludolab_core::{Result, Stop, refuse};

use super::episode::Episode;
use crate::engine::{Contest, Setup};
use crate::player::Player;
use crate::strategy::{Policy, Weights};

/// After this many games in a row without a choice, there is taken to be nothing to learn.
const MAX_IDLE_GAMES: u32 = 1000;
/// The same after this many throws, since some games never end.
const MAX_IDLE_THROWS: u32 = 3_000_000;

/// What one step did in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// The agent that acted has won, alone or with its partner.
    pub won: bool,
    /// Someone has won.
    pub terminated: bool,
    /// The game has reached the limit on throws or on steps.
    pub truncated: bool,
    /// The action was not legal, so the first legal one was played.
    pub was_illegal: bool,
}

#[derive(Clone)]
pub(super) struct Dealer {
    /// Its players make only forced moves, so that every choice passes through an episode's record.
    pub contest: Contest,
    /// The first this many players are agents.
    pub agents: usize,
    opponents: Vec<Policy>,
    pub next_game: u64,
    pub step_limit: Option<NonZeroU32>,
    stop: Stop,
}

fn stand_ins(setup: &Setup, seats: usize) -> Result<Contest> {
    Contest::between(setup, &vec![Player::weighted("agent", Weights::default()); seats], &Stop::default())
}

impl Dealer {
    pub fn new(
        setup: &Setup,
        agents: usize,
        opponents: &[Player],
        step_limit: Option<NonZeroU32>,
    ) -> Result<Self> {
        let seats = agents + opponents.len();
        let contest = stand_ins(setup, seats)?;
        let stop = Stop::default();
        let seated = opponents.iter().map(|opponent| opponent.policy(&setup.rules, seats, &stop));
        let opponents = seated.collect::<Result<_>>()?;
        Ok(Self { contest, agents, opponents, next_game: 0, step_limit, stop })
    }

    /// Turns to the first game of the run with this seed.
    pub fn reseed(&mut self, seed: u64) -> Result<()> {
        if seed != self.contest.setup().seed {
            let mut setup = self.contest.setup().clone();
            setup.seed = seed;
            self.contest = stand_ins(&setup, self.contest.players())?;
        }
        self.next_game = 0;
        Ok(())
    }

    /// A game, played up to anyone's first choice.
    pub fn begin(&self, game: u64) -> Result<Episode> {
        let mut episode = Episode::new(&self.contest, game, self.step_limit);
        episode.play_forced(&self.contest, self.agents)?;
        Ok(episode)
    }

    /// The next game in which an agent has a choice, played up to it.
    pub fn deal(&mut self) -> Result<Episode> {
        let (mut idle_games, mut idle_throws) = (0, 0);
        while idle_games < MAX_IDLE_GAMES && idle_throws < MAX_IDLE_THROWS {
            let mut episode = self.begin(self.next_game)?;
            self.next_game += 1;
            self.play_opponents(&mut episode)?;
            if !episode.is_over() {
                return Ok(episode);
            }
            idle_games += 1;
            idle_throws += episode.game().outcome().throws;
        }
        refuse!("no agent ever has a choice under these rules; give two pieces or more")
    }

    fn play_opponents(&self, episode: &mut Episode) -> Result<()> {
        while let Some(opponent) = episode.game().player().checked_sub(self.agents)
            && let Some(decision) = episode.game().decision(&self.contest.setup().rules)
        {
            let chosen = self.opponents[opponent].choose(&decision, &self.stop)?.action;
            episode.choose(&self.contest, self.agents, chosen)?;
        }
        Ok(())
    }

    pub fn act(&mut self, episode: &mut Episode, action: i64) -> Result<Effect> {
        if episode.is_over() {
            *episode = self.deal()?;
            return Ok(Effect::default());
        }
        let legal = episode.actions().find(|&legal| i64::from(legal) == action);
        let taken = legal.or(episode.actions().next()).unwrap_or(0);
        episode.choose(&self.contest, self.agents, taken)?;
        self.play_opponents(episode)?;
        let outcome = episode.game().outcome();
        let winner = outcome.winning_seat();
        Ok(Effect {
            won: outcome.has_won(episode.seat()),
            terminated: winner.is_some(),
            // As in Gymnasium's `TimeLimit`, a win on the last step is both.
            truncated: episode.is_out_of_steps() || (episode.is_over() && winner.is_none()),
            was_illegal: legal.is_none(),
        })
    }
}
