//! Many games at once, each waiting for an agent's choice.

use std::num::NonZeroU32;

use ludolab_core::{Result, refuse};

use super::dealer::{Dealer, Effect};
use super::episode::Episode;
use super::observer::Observer;
use super::picture::Picture;
use crate::engine::{Contest, Setup};
use crate::player::Player;
use crate::report::{Colour, LETTERS, draw_board};
use crate::strategy::Feature;

const MAX_GAMES_AT_ONCE: usize = 1 << 20;

/// The games of a run, several at once, with agents in place of some players. An action is a move's
/// [`action`](ludolab_core::game::Move::action), which in Ludo without a hand is the index of a piece.
#[derive(Clone)]
pub struct Arena {
    pub(super) dealer: Dealer,
    pub(super) opponents: Vec<Player>,
    pub(super) observer: Observer,
    pub(super) episodes: Vec<Episode>,
}

impl Arena {
    /// `games` games at once, with one agent in each against `opponents`. A game is cut short once its agent has
    /// made `step_limit` choices.
    pub fn against(
        setup: &Setup,
        opponents: &[Player],
        features: &[Feature],
        games: usize,
        step_limit: Option<NonZeroU32>,
    ) -> Result<Self> {
        if !(1..=MAX_GAMES_AT_ONCE).contains(&games) {
            refuse!("the number of games at once must be from 1 to {MAX_GAMES_AT_ONCE}, not {games}");
        }
        Self::empty(setup, 1, opponents, features, step_limit)?.with_games(games)
    }

    /// One game at a time, with an agent in each of its `seats`.
    pub fn of_agents(setup: &Setup, seats: usize, features: &[Feature]) -> Result<Self> {
        if setup.rules.seats(seats) != seats {
            refuse!("teams have four seats, so they need four agents, not {seats}");
        }
        Self::empty(setup, seats, &[], features, None)?.with_games(1)
    }

    pub(super) fn empty(
        setup: &Setup,
        agents: usize,
        opponents: &[Player],
        features: &[Feature],
        step_limit: Option<NonZeroU32>,
    ) -> Result<Self> {
        let seats = agents.saturating_add(opponents.len());
        setup.check(seats)?;
        Ok(Self {
            dealer: Dealer::new(setup, agents, opponents, step_limit)?,
            opponents: opponents.to_vec(),
            observer: Observer::new(&setup.rules, seats, features)?,
            episodes: Vec::new(),
        })
    }

    fn with_games(mut self, games: usize) -> Result<Self> {
        self.episodes = (0..games).map(|_| self.dealer.deal()).collect::<Result<_>>()?;
        Ok(self)
    }

    /// What is played. Its players are stand-ins, for the agents and the opponents alike.
    pub fn contest(&self) -> &Contest {
        &self.dealer.contest
    }

    /// How games are shown.
    pub fn observer(&self) -> &Observer {
        &self.observer
    }

    /// The games under way.
    pub fn episodes(&self) -> &[Episode] {
        &self.episodes
    }

    /// Writes what `seat` sees of a game into `out`, which must be all 0.
    pub fn observe(&self, episode: &Episode, seat: usize, out: &mut [f32]) {
        let decision = episode.game().decision(&self.contest().setup().rules);
        self.observer.write(episode.game().position(), decision.as_ref(), seat, out);
    }

    /// Plays an action in each game. A game that had ended is replaced, and its action ignored.
    pub fn step(&mut self, actions: &[i64]) -> Result<Vec<Effect>> {
        if actions.len() != self.episodes.len() {
            refuse!("give {} actions, one for each game, not {}", self.episodes.len(), actions.len());
        }
        let games = self.episodes.iter_mut().zip(actions);
        games.map(|(episode, &action)| self.dealer.act(episode, action)).collect()
    }

    /// Takes new games from the start of the run with this seed. Those under way go on as they were.
    pub fn reseed(&mut self, seed: u64) -> Result<()> {
        self.dealer.reseed(seed)
    }

    /// Replaces every game, ended or not.
    pub fn restart(&mut self) -> Result<()> {
        self.restart_where(&vec![true; self.episodes.len()])
    }

    /// Replaces the games that `mask` marks, ended or not.
    pub fn restart_where(&mut self, mask: &[bool]) -> Result<()> {
        if mask.len() != self.episodes.len() {
            refuse!("give a mask of {} flags, one for each game, not {}", self.episodes.len(), mask.len());
        }
        for (episode, _) in self.episodes.iter_mut().zip(mask).filter(|&(_, &is_marked)| is_marked) {
            *episode = self.dealer.deal()?;
        }
        Ok(())
    }

    /// Ends the processes of outside bots. They start again if they are asked for a move.
    pub fn dismiss_bots(&self) {
        self.opponents.iter().filter_map(Player::bot).for_each(|bot| bot.dismiss());
    }

    /// A game's board in pixels, with a dot on each piece of its agent.
    pub fn picture(&self, episode: &Episode) -> Picture {
        Picture::of(&self.contest().setup().rules, episode.game().position(), episode.seat())
    }

    /// A game's board, and how it stands for its agent.
    pub fn draw(&self, episode: &Episode) -> String {
        let rules = &self.contest().setup().rules;
        let board = draw_board(rules, episode.game().position(), Colour::Never);
        let drawn = if rules.has_cards() { "drawn" } else { "thrown" };
        let hand = Vec::from_iter(episode.game().position().hand().values());
        let state = match episode.is_over() {
            true => "the game is over".to_owned(),
            false if !hand.is_empty() => format!("it has {hand:?} left to play"),
            false => format!("it has {drawn} {}", rules.throw_name(episode.game().die())),
        };
        format!("{board}Game {}: the agent is {}, and {state}.\n", episode.number, LETTERS[episode.seat()])
    }
}
