//! Doing long work without the GIL, while the calling thread shows progress and obeys Ctrl-C.

use std::sync::{Mutex, mpsc};
use std::time::Duration;

use ludolab::engine::InstructionSet;
use ludolab::{Engine, Runner, Stop};
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::listening::Inbox;

const GLANCE: Duration = Duration::from_millis(50);

/// Where work runs, and who is told how it goes. It never changes a result.
#[pyclass(frozen, module = "ludolab._native")]
#[derive(Default)]
pub struct Machine {
    threads: Option<usize>,
    engine: Engine,
    progress: Option<Py<PyAny>>,
    /// Called at every glance, even before there is progress. It stops the work by raising.
    check: Option<Py<PyAny>>,
    /// Called with each note for the user.
    tell: Option<Py<PyAny>>,
    inbox: Inbox,
}

#[pymethods]
impl Machine {
    #[new]
    #[pyo3(signature = (threads, engine, progress, check = None, tell = None))]
    fn new(
        threads: Option<i64>,
        engine: &str,
        progress: Option<Py<PyAny>>,
        check: Option<Py<PyAny>>,
        tell: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let engine = match engine {
            "auto" => Engine::Auto,
            "scalar" => Engine::Scalar,
            "lanes" => Engine::Lanes(InstructionSet::best()),
            other => {
                return Err(refusal(format!("unknown engine `{other}`; choose from: auto, scalar, lanes")));
            }
        };
        let threads = threads.map(|threads| threads.try_into().unwrap_or(0));
        Ok(Self { threads, engine, progress, check, tell, inbox: Inbox::default() })
    }

    /// The work that it does each second, once that is known.
    #[getter]
    fn pace(&self) -> Option<f64> {
        self.inbox.news().pace
    }
}

impl Machine {
    pub fn start_runner(&self, stop: &Stop) -> ludolab::Result<Runner> {
        Ok(Runner::new(self.threads, self.engine)?.stopped_by(stop.clone()))
    }

    /// Does `work` on this machine's threads.
    pub fn wait_for<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Runner, &Inbox) -> ludolab::Result<T> + Send,
    ) -> PyResult<T> {
        self.wait_for_thread(py, |stop, inbox| work(&self.start_runner(stop)?, inbox))
    }

    /// Does `work` on one other thread. It is asked to stop on Ctrl-C, or if a callback raises.
    pub fn wait_for_thread<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Stop, &Inbox) -> ludolab::Result<T> + Send,
    ) -> PyResult<T> {
        let stop = &Stop::default();
        let check = || self.check.as_ref().map_or(Ok(()), |check| check.call0(py).map(drop));
        std::thread::scope(|scope| {
            // Nothing is sent: the worker's end of the channel closes when it ends, however it ends.
            let (alive, ended) = mpsc::channel::<()>();
            let worker = scope.spawn(move || {
                let _alive = alive;
                work(stop, &self.inbox)
            });
            let ended = Mutex::new(ended);
            let is_working = || {
                ended
                    .lock()
                    .is_ok_and(|ended| ended.recv_timeout(GLANCE) == Err(mpsc::RecvTimeoutError::Timeout))
            };
            let mut watched = Ok(());
            while watched.is_ok() && py.detach(is_working) {
                watched = py.check_signals().and_then(|()| check()).and_then(|()| self.pass_on_news(py));
            }
            stop.request();
            let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            // A second Ctrl-C asks for nothing more, and must not keep the work from being saved.
            let signalled = py.check_signals();
            let result = watched.and(signalled).and(result.or_raise())?;
            self.pass_on_news(py).map(|()| result)
        })
    }

    /// The inbox is not locked during a callback, so that a slow one never holds up the work.
    fn pass_on_news(&self, py: Python<'_>) -> PyResult<()> {
        let notes = std::mem::take(&mut self.inbox.news().notes);
        if let Some(tell) = &self.tell {
            notes.iter().try_for_each(|note| tell.call1(py, (note,)).map(drop))?;
        }
        let (done, total) = self.inbox.news().progress;
        match &self.progress {
            Some(show) if total > 0 => show.call1(py, (done, total)).map(drop),
            _ => Ok(()),
        }
    }
}

/// `None` goes back to the fastest.
#[pyfunction]
pub fn choose_instruction_set(name: Option<&str>) -> PyResult<()> {
    name.map(str::parse).transpose().map(InstructionSet::choose).or_raise()
}
