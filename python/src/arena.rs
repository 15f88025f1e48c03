//! Many games at once, in each of which a learning agent has one seat.

use ludolab::engine::{Contest, Playout};
use ludolab::report::{Colour, draw_board};
use ludolab::strategy::Feature;
use ludolab::{Player, Stop};
use numpy::ndarray::{Array1, Array2};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::player::{Strategy, blame, players_of};
use crate::setup::Setup;

/// The agent's index in the list of players.
const AGENT: usize = 0;
const MAX_GAMES_AT_ONCE: usize = 1 << 20;
/// After this many games in a row without a choice, there is taken to be nothing to learn.
const MAX_IDLE_GAMES: u32 = 1000;

/// Turns a game into numbers from -1 to 1. `docs/python.md` has the layout.
pub struct Observer {
    /// Each with its scale.
    features: Vec<(Feature, f32)>,
    pub size: usize,
}

impl Observer {
    pub fn new(contest: &Contest, names: &[String]) -> PyResult<Self> {
        let (rules, seats) = (&contest.setup().rules, contest.players());
        let scaled = |name: &String| {
            let feature: Feature = name.parse().or_raise()?;
            Ok((feature, 1.0 / feature.spread(rules) as f32 / 4.0))
        };
        let features = names.iter().map(scaled).collect::<PyResult<Vec<_>>>()?;
        Ok(Self { size: rules.pieces() * (seats + features.len()) + 7 + seats, features })
    }

    /// `out` must be all 0.
    pub fn write(&self, contest: &Contest, playout: &Playout, seat: usize, out: &mut [f32]) {
        let (rules, position) = (&contest.setup().rules, playout.position());
        let (seats, each, step) =
            (position.players(), rules.pieces(), 1.0 / f32::from(rules.board().end + 1));
        let (pieces, rest) = out.split_at_mut(seats * each);
        for (out, other) in pieces.chunks_exact_mut(each).zip((seat..seats).chain(0..seat)) {
            out.iter_mut()
                .zip(position.pieces(other))
                .for_each(|(out, &square)| *out = (f32::from(square + 1) * step).min(1.0));
        }
        rest[7 + seat] = 1.0;
        if position.mover() != seat || playout.moves().is_empty() {
            return;
        }
        rest[usize::from(playout.die()) - 1] = 1.0;
        rest[6] = f32::from(position.sixes()) / 2.0;
        if let Some(decision) = (!self.features.is_empty()).then(|| playout.decision(contest)).flatten() {
            for &legal in decision.moves() {
                let own = &mut rest[7 + seats + usize::from(legal.piece) * self.features.len()..];
                for (out, &(feature, scale)) in own.iter_mut().zip(&self.features) {
                    *out = (decision.feature(feature, legal) as f32 * scale).clamp(-1.0, 1.0);
                }
            }
        }
    }
}

struct Slot {
    playout: Playout,
    seat: usize,
    game: u64,
}

/// What one step did in one game.
#[derive(Clone, Copy, Default)]
struct Effect {
    won: bool,
    terminated: bool,
    truncated: bool,
    was_illegal: bool,
}

type Seen<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray2<bool>>);
type Flags<'py> = Bound<'py, PyArray1<bool>>;

#[pyclass(module = "ludolab._native")]
pub struct Arena {
    contest: Contest,
    opponents: Vec<Strategy>,
    observer: Observer,
    slots: Vec<Slot>,
    next_game: u64,
}

impl Arena {
    /// The next game in which the agent has a choice, played up to it.
    fn begin(contest: &Contest, next_game: &mut u64) -> ludolab::Result<Slot> {
        for _ in 0..MAX_IDLE_GAMES {
            let (game, mut playout) = (*next_game, Playout::new(contest, *next_game));
            *next_game += 1;
            if playout.play_until_choice(contest, |player| player == AGENT)? {
                return Ok(Slot { seat: playout.position().mover(), playout, game });
            }
        }
        Err(ludolab::Error::Input(
            "the agent never has a choice under these rules; give it two pieces or more".into(),
        ))
    }

    fn act(contest: &Contest, slot: &mut Slot, next_game: &mut u64, action: i64) -> ludolab::Result<Effect> {
        let Some(&first) = slot.playout.moves().first() else {
            *slot = Self::begin(contest, next_game)?;
            return Ok(Effect::default());
        };
        let chosen = slot
            .playout
            .moves()
            .iter()
            .fold(first, |chosen, &legal| if i64::from(legal.piece) == action { legal } else { chosen });
        let effect = Effect { was_illegal: i64::from(chosen.piece) != action, ..Effect::default() };
        slot.playout.play(contest, Some(chosen));
        if slot.playout.play_until_choice(contest, |player| player == AGENT)? {
            return Ok(effect);
        }
        let winner = slot.playout.outcome(contest).winner();
        Ok(Effect {
            won: winner == Some(AGENT),
            terminated: winner.is_some(),
            truncated: winner.is_none(),
            ..effect
        })
    }
}

#[pymethods]
impl Arena {
    #[new]
    fn new(
        py: Python<'_>,
        setup: &Setup,
        opponents: Vec<Strategy>,
        features: Vec<String>,
        games: usize,
    ) -> PyResult<Self> {
        if !(1..=MAX_GAMES_AT_ONCE).contains(&games) {
            return Err(refusal(format!("`num_envs` must be from 1 to {MAX_GAMES_AT_ONCE}, not {games}")));
        }
        let players = [vec![Player::weighted("agent", Default::default())], players_of(&opponents)].concat();
        let (contest, mut next_game) =
            (Contest::between(&setup.0, &players, &Stop::default()).or_raise()?, 0);
        let slots =
            py.detach(|| (0..games).map(|_| Self::begin(&contest, &mut next_game)).collect::<Result<_, _>>());
        let slots = blame(&opponents, slots.or_raise())?;
        Ok(Self { observer: Observer::new(&contest, &features)?, contest, opponents, slots, next_game })
    }

    fn feature_scales(&self) -> Vec<f32> {
        self.observer.features.iter().map(|feature| feature.1).collect()
    }

    /// The observations and the action masks.
    fn observe<'py>(&self, py: Python<'py>) -> Seen<'py> {
        let (games, pieces) = (self.slots.len(), self.contest.setup().rules.pieces());
        let (mut seen, mut masks) =
            (Array2::zeros((games, self.observer.size)), Array2::from_elem((games, pieces), false));
        let rows = seen.as_slice_mut().unwrap_or_default().chunks_exact_mut(self.observer.size);
        let mask_rows = masks.as_slice_mut().unwrap_or_default().chunks_exact_mut(pieces);
        for ((slot, row), mask) in self.slots.iter().zip(rows).zip(mask_rows) {
            self.observer.write(&self.contest, &slot.playout, slot.seat, row);
            slot.playout.moves().iter().for_each(|legal| mask[usize::from(legal.piece)] = true);
        }
        (seen.into_pyarray(py), masks.into_pyarray(py))
    }

    /// Which games were won, ended, were cut short, and were given an illegal action. A game that had
    /// ended is replaced, and its action ignored.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'_, i64>,
    ) -> PyResult<[Flags<'py>; 4]> {
        let actions = actions.as_array().to_vec();
        if actions.len() != self.slots.len() {
            return Err(refusal(format!(
                "give {} actions, one for each game, not {}",
                self.slots.len(),
                actions.len()
            )));
        }
        let Self { contest, slots, next_game, .. } = self;
        let effects = py.detach(|| {
            let effects = slots
                .iter_mut()
                .zip(actions)
                .map(|(slot, action)| Self::act(contest, slot, next_game, action));
            effects.collect::<Result<Vec<_>, _>>()
        });
        let effects = blame(&self.opponents, effects.or_raise())?;
        let flags: [fn(&Effect) -> bool; 4] = [
            |effect| effect.won,
            |effect| effect.terminated,
            |effect| effect.truncated,
            |effect| effect.was_illegal,
        ];
        Ok(flags.map(|flag| Array1::from_iter(effects.iter().map(flag)).into_pyarray(py)))
    }

    /// Replaces every game, ended or not.
    fn restart(&mut self) -> PyResult<()> {
        let Self { contest, slots, next_game, .. } = self;
        let begun =
            slots.iter_mut().try_for_each(|slot| Self::begin(contest, next_game).map(|new| *slot = new));
        blame(&self.opponents, begun.or_raise())
    }

    fn boards(&self) -> Vec<String> {
        let draw = |Slot { playout, seat, game }: &Slot| {
            let board = draw_board(&self.contest.setup().rules, playout.position(), Colour::Never);
            let state = if playout.moves().is_empty() {
                "the game is over".into()
            } else {
                format!("it has thrown {}", playout.die())
            };
            format!("{board}Game {game}: the agent is {}, and {state}.\n", char::from(b'A' + *seat as u8))
        };
        self.slots.iter().map(draw).collect()
    }
}
