//! The ways in which a bot can fail.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use crate::wording::Setting;

pub enum Fault {
    Unstartable(std::io::Error),
    /// This file of its code was edited after the work began.
    Edited(String),
    Crashed(Option<ExitStatus>),
    TimedOut(Duration),
    Garbage(String),
    Illegal {
        index: usize,
        answer: String,
    },
    Interrupted,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unstartable(cause) => {
                write!(out, "cannot be started ({cause}); check the command and its path")
            }
            Self::Edited(file) => write!(
                out,
                "cannot be started again, since {file} was edited during the work; put it back as it was, and resume"
            ),
            Self::Crashed(Some(status)) => write!(out, "crashed ({status})"),
            Self::Crashed(None) => write!(out, "closed its output"),
            Self::TimedOut(limit) => write!(
                out,
                "timed out after {} s (flush its output after each line, or raise {})",
                limit.as_secs_f64(),
                Setting::BotTimeout
            ),
            Self::Garbage(how) => write!(out, "broke the protocol ({how})"),
            Self::Illegal { answer, .. } => write!(out, "chose the illegal move {answer}"),
            Self::Interrupted => write!(out, "was interrupted"),
        }
    }
}
