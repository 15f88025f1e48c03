//! Playing games, and both ends of the bot protocol.

use std::io;
use std::path::PathBuf;

use ludolab::study::{self, Person, PersonGame};
use ludolab::{Engine, Error, Runner};
use pyo3::prelude::*;

use crate::asking::printed;
use crate::error::OrRaise;
use crate::player::{Strategy, blame, players_of};
use crate::setup::Setup;
use crate::waiting::Machine;

/// Two Python functions. If either raises, the game stops, and its log is kept.
struct Callbacks<'py> {
    tell: Bound<'py, PyAny>,
    ask: Bound<'py, PyAny>,
    raised: Option<PyErr>,
}

impl Callbacks<'_> {
    fn stopping<T>(&mut self, result: PyResult<T>) -> ludolab::Result<T> {
        result.map_err(|error| {
            self.raised.get_or_insert(error);
            Error::Interrupted
        })
    }
}

impl Person for Callbacks<'_> {
    fn tell(&mut self, text: &str) -> ludolab::Result<()> {
        self.stopping(self.tell.call1((text,)).map(drop))
    }

    fn ask(&mut self, prompt: &str) -> ludolab::Result<Option<String>> {
        self.stopping(self.ask.call1((prompt,)).and_then(|typed| typed.extract()))
    }
}

/// `seating` is the size of the table and the person's seat, and `person` is how they are told and asked.
/// `manner` is whether hints are shown, whether the seed was drawn, and the threads.
#[pyfunction]
pub fn play<'py>(
    setup: &Setup,
    opponents: Vec<Strategy>,
    seating: (Option<usize>, usize),
    judge: Strategy,
    manner: (bool, bool, Option<usize>),
    out: Option<PathBuf>,
    person: (Bound<'py, PyAny>, Bound<'py, PyAny>),
) -> PyResult<Option<(String, String)>> {
    let mut play =
        PersonGame::new(setup.0.clone(), &players_of(&opponents), seating.0, seating.1, judge.player)
            .or_raise()?;
    (play.hints, play.takes_any_seed, _) = manner;
    let runner = Runner::new(manner.2, Engine::Auto).or_raise()?;
    let mut person = Callbacks { tell: person.0, ask: person.1, raised: None };
    let played = play.with(&mut person, out.as_deref(), Vec::from_iter(setup.rules_file()), &runner);
    if let Some(raised) = person.raised {
        if let Some(played) = played.ok().filter(|played| played.review.is_some()) {
            raised.add_note(
                person.tell.py(),
                format!("The game is kept in {}; give that as `out` to go on.", played.log.display()),
            )?;
        }
        return Err(raised);
    }
    let played = blame(&opponents, played.or_raise())?;
    if out.is_none() && played.is_over {
        std::fs::remove_file(&played.log)?;
    }
    played.review.map(|review| printed(&review)).transpose()
}

#[pyfunction]
pub fn serve_bot(py: Python<'_>, strategy: Strategy) -> PyResult<()> {
    // A Python function may not expect to be called from several threads.
    let runner = Runner::new(Some(1), Engine::Auto).or_raise()?;
    let serve =
        || study::serve_bot(&strategy.player, &mut io::stdin().lock(), &mut io::stdout().lock(), &runner);
    let served = py.detach(serve);
    blame(&[strategy], served.or_raise())
}

/// Each check, with any problem.
#[pyfunction]
pub fn check_bot(
    py: Python<'_>,
    machine: &Machine,
    bot: Strategy,
    setup: &Setup,
    same_as: Option<Strategy>,
    players: Option<usize>,
) -> PyResult<Vec<(String, Option<String>)>> {
    let checks = machine.wait_for(py, |runner, _| match &same_as {
        Some(strategy) => {
            study::check_same_moves(&bot.player, &strategy.player, &setup.0.rules, players, runner)
        }
        None => study::check_bot(&bot.player, &setup.0.rules, runner.stop()),
    });
    Ok(blame(same_as.as_slice(), checks)?.into_iter().map(|check| (check.check, check.problem)).collect())
}
