//! Asking one copy of a bot about one decision at a time, where a wrong answer ends nothing.

use std::time::Duration;

use ludolab_core::game::Decision;
use ludolab_core::{Error, Result, Stop, refuse};

use super::fault::Fault;
use super::{Instance, SeatedBot, protocol};

/// However little time it has for an answer, it has this long to start and return the greeting.
const LEAST_START_UP: Duration = Duration::from_secs(30);

/// Why a question got no move.
pub enum Lapse {
    Late,
    /// What it did instead.
    Illegal(String),
}

impl SeatedBot {
    /// The copy that is waiting, or else a new one.
    fn only_copy(&self, limit: Duration, stop: &Stop) -> Result<Instance, Fault> {
        self.take_waiting().map_or_else(|| self.start_within(limit.max(LEAST_START_UP), stop), Ok)
    }

    /// A bot that cannot be greeted has been asked nothing, so that is an error and no lapse.
    fn failure_to_start(&self, fault: &Fault) -> Error {
        match fault {
            Fault::Interrupted | Fault::Edited(_) | Fault::Unstartable(_) => self.failure(fault),
            _ => Error::Failed(format!("{} at the greeting", self.failure(fault))),
        }
    }

    /// Starts its copy now, so that a broken bot is found before any work.
    pub fn greet(&self, limit: Duration, stop: &Stop) -> Result<()> {
        match self.only_copy(limit, stop) {
            Err(fault @ Fault::Unstartable(_)) => refuse!("{}", self.failure(&fault)),
            copy => copy.map(|copy| self.put_back(copy)).map_err(|fault| self.failure_to_start(&fault)),
        }
    }

    /// The action of its move, if it gives a legal one within `limit`. It is never asked again.
    pub fn ask_once(
        &self,
        decision: &Decision<'_>,
        limit: Duration,
        stop: &Stop,
    ) -> Result<Result<u8, Lapse>> {
        let mut copy = self.only_copy(limit, stop).map_err(|fault| self.failure_to_start(&fault))?;
        let reply = copy.process.ask(protocol::decide(&[*decision], &copy.wanted), limit, stop);
        let actions = reply.and_then(|reply| protocol::read_moves(&reply, &[*decision]));
        // After any other fault it may still write a line, which would pass for its next answer. So it is ended.
        if matches!(actions, Ok(_) | Err(Fault::Illegal { .. })) {
            self.put_back(copy);
        }
        match actions {
            Ok(actions) => Ok(Ok(actions[0])),
            Err(Fault::Interrupted) => Err(Error::Interrupted),
            Err(Fault::TimedOut(_)) => Ok(Err(Lapse::Late)),
            Err(fault) => Ok(Err(Lapse::Illegal(fault.to_string()))),
        }
    }
}
