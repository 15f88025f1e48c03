//! Many games at once, each waiting for an agent's choice.

use ludolab_core::{Result, Stop, refuse};

use super::observer::Observer;
use crate::engine::{Contest, Playout, Setup};
use crate::player::Player;
use crate::report::{Colour, LETTERS, draw_board};
use crate::strategy::{Feature, Weights};

const MAX_GAMES_AT_ONCE: usize = 1 << 20;
/// After this many games in a row without a choice, there is taken to be nothing to learn.
const MAX_IDLE_GAMES: u32 = 1000;

/// One game in an arena.
#[derive(Clone, Debug)]
pub struct Episode {
    playout: Playout,
    game: u64,
    seat: usize,
}

impl Episode {
    /// The game, which is at an agent's choice or is over.
    pub fn playout(&self) -> &Playout {
        &self.playout
    }

    /// The seat of the agent that was last asked.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Whether it is won, or has reached the limit on throws.
    pub fn is_over(&self) -> bool {
        self.playout.moves().is_empty()
    }
}

/// What one step did in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// The agent that acted has won.
    pub won: bool,
    /// Someone has won.
    pub terminated: bool,
    /// The game has reached the limit on throws.
    pub truncated: bool,
    /// The action was not legal, so the first legal one was played.
    pub was_illegal: bool,
}

/// Deals out the games of a run in order, and plays what no agent is asked about.
#[derive(Clone)]
struct Dealer {
    contest: Contest,
    /// The first this many players are agents.
    agents: usize,
    next_game: u64,
}

impl Dealer {
    /// The next game in which an agent has a choice, played up to it.
    fn deal(&mut self) -> Result<Episode> {
        for _ in 0..MAX_IDLE_GAMES {
            let game = self.next_game;
            self.next_game += 1;
            let mut episode = Episode { playout: Playout::new(&self.contest, game), game, seat: 0 };
            if self.play_to_choice(&mut episode)? {
                return Ok(episode);
            }
        }
        refuse!("no agent ever has a choice under these rules; give two pieces or more")
    }

    fn play_to_choice(&self, episode: &mut Episode) -> Result<bool> {
        let is_asked = episode.playout.play_until_choice(&self.contest, |player| player < self.agents)?;
        if is_asked {
            episode.seat = episode.playout.position().mover();
        }
        Ok(is_asked)
    }

    fn act(&mut self, episode: &mut Episode, piece: i64) -> Result<Effect> {
        let Some(&first) = episode.playout.moves().first() else {
            *episode = self.deal()?;
            return Ok(Effect::default());
        };
        let chosen = episode.playout.moves().iter().copied().find(|legal| i64::from(legal.piece) == piece);
        let effect = Effect { was_illegal: chosen.is_none(), ..Effect::default() };
        episode.playout.play(&self.contest, chosen.or(Some(first)));
        if self.play_to_choice(episode)? {
            return Ok(effect);
        }
        let winner = episode.playout.outcome(&self.contest).winning_seat();
        Ok(Effect {
            won: winner == Some(episode.seat),
            terminated: winner.is_some(),
            truncated: winner.is_none(),
            ..effect
        })
    }
}

/// The games of a run, several at once, with agents in place of some players. An action is a piece's index.
#[derive(Clone)]
pub struct Arena {
    dealer: Dealer,
    observer: Observer,
    episodes: Vec<Episode>,
}

impl Arena {
    /// `games` games at once, with one agent in each against `opponents`.
    pub fn against(setup: &Setup, opponents: &[Player], features: &[Feature], games: usize) -> Result<Self> {
        Self::new(setup, 1, opponents, features, games)
    }

    /// One game at a time, with an agent in each of its `seats`.
    pub fn of_agents(setup: &Setup, seats: usize, features: &[Feature]) -> Result<Self> {
        setup.check(seats)?;
        Self::new(setup, seats, &[], features, 1)
    }

    fn new(
        setup: &Setup,
        agents: usize,
        opponents: &[Player],
        features: &[Feature],
        games: usize,
    ) -> Result<Self> {
        if !(1..=MAX_GAMES_AT_ONCE).contains(&games) {
            refuse!("the number of games at once must be from 1 to {MAX_GAMES_AT_ONCE}, not {games}");
        }
        // These make only forced moves.
        let stand_ins = vec![Player::weighted("agent", Weights::default()); agents];
        let contest = Contest::between(setup, &[&stand_ins, opponents].concat(), &Stop::default())?;
        let observer = Observer::new(&setup.rules, contest.players(), features);
        let mut dealer = Dealer { contest, agents, next_game: 0 };
        let episodes = (0..games).map(|_| dealer.deal()).collect::<Result<_>>()?;
        Ok(Self { dealer, observer, episodes })
    }

    /// What is played.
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
        let decision = episode.playout.decision(self.contest());
        self.observer.write(episode.playout.position(), decision.as_ref(), seat, out);
    }

    /// Plays an action in each game. A game that had ended is replaced, and its action ignored.
    pub fn step(&mut self, actions: &[i64]) -> Result<Vec<Effect>> {
        if actions.len() != self.episodes.len() {
            refuse!("give {} actions, one for each game, not {}", self.episodes.len(), actions.len());
        }
        self.episodes
            .iter_mut()
            .zip(actions)
            .map(|(episode, &piece)| self.dealer.act(episode, piece))
            .collect()
    }

    /// Replaces every game, ended or not.
    pub fn restart(&mut self) -> Result<()> {
        self.episodes.iter_mut().try_for_each(|episode| self.dealer.deal().map(|new| *episode = new))
    }

    /// A game's board, and how it stands for its agent.
    pub fn draw(&self, Episode { playout, game, seat }: &Episode) -> String {
        let board = draw_board(&self.contest().setup().rules, playout.position(), Colour::Never);
        let state = match playout.moves() {
            [] => "the game is over".to_owned(),
            _ => format!("it has thrown {}", playout.die()),
        };
        format!("{board}Game {game}: the agent is {}, and {state}.\n", LETTERS[*seat])
    }
}
