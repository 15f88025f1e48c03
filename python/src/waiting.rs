//! Doing long work without the GIL, while the calling thread shows progress and obeys Ctrl-C.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use ludolab::engine::InstructionSet;
use ludolab::{Engine, Runner, Stop};
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::listening::Inbox;

const GLANCE: Duration = Duration::from_millis(50);

/// Takes the work done, and the work in all.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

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
    pub inbox: Inbox,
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
        self.inbox.pace()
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
        work: impl FnOnce(&Runner, Progress<'_>) -> ludolab::Result<T> + Send,
    ) -> PyResult<T> {
        self.wait_for_thread(py, |stop, progress| work(&self.start_runner(stop)?, progress))
    }

    /// Does `work` on one other thread. It is asked to stop on Ctrl-C, or if a callback raises.
    pub fn wait_for_thread<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Stop, Progress<'_>) -> ludolab::Result<T> + Send,
    ) -> PyResult<T> {
        let stop = &Stop::default();
        let [done, total] = &[0, 0].map(AtomicU64::new);
        let tell = || self.inbox.deliver(py, self.tell.as_ref());
        let show = || match (&self.progress, total.load(Ordering::Relaxed)) {
            (Some(progress), total @ 1..) => {
                progress.call1(py, (done.load(Ordering::Relaxed), total)).map(drop)
            }
            _ => Ok(()),
        };
        let check = || self.check.as_ref().map_or(Ok(()), |check| check.call0(py).map(drop));
        std::thread::scope(|scope| {
            // Nothing is sent: the worker's end of the channel closes when it ends, however it ends.
            let (alive, ended) = mpsc::channel::<()>();
            let worker = scope.spawn(move || {
                let _alive = alive;
                work(stop, &|now, all| {
                    done.store(now, Ordering::Relaxed);
                    total.store(all, Ordering::Relaxed);
                })
            });
            let ended = Mutex::new(ended);
            let is_working = || {
                ended
                    .lock()
                    .is_ok_and(|ended| ended.recv_timeout(GLANCE) == Err(mpsc::RecvTimeoutError::Timeout))
            };
            let mut watched = Ok(());
            while watched.is_ok() && py.detach(is_working) {
                watched =
                    py.check_signals().and_then(|()| check()).and_then(|()| tell()).and_then(|()| show());
            }
            stop.request();
            let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            // A second Ctrl-C asks for nothing more, and must not keep the work from being saved.
            let signalled = py.check_signals();
            let result = watched.and(signalled).and(result.or_raise())?;
            tell().and_then(|()| show()).map(|()| result)
        })
    }
}

/// `None` goes back to the fastest.
#[pyfunction]
pub fn choose_instruction_set(name: Option<&str>) -> PyResult<()> {
    name.map(str::parse).transpose().map(InstructionSet::choose).or_raise()
}
