//! A child process that answers a line with a line, and that never outlives its handle.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use ludolab_core::Stop;

use super::fault::Fault;

/// The longest reply. A full batch needs about 1 KiB.
const MAX_REPLY_BYTES: u64 = 1 << 20;

const POLL: Duration = Duration::from_millis(5);

/// How long a process has to leave by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(500);

pub struct Process {
    child: Child,
    /// See [`guard`].
    guard: Option<Child>,
    /// The id of the process that started it.
    owner: u32,
    /// Dropping it closes the child's input.
    requests: Option<Sender<String>>,
    replies: Receiver<Vec<u8>>,
}

impl Process {
    pub fn spawn(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        // A group of its own keeps Ctrl-C from reaching it first, and lets its children be ended too.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (requests, inbox) = mpsc::channel();
        let (outbox, replies) = mpsc::channel();
        let process = Self {
            guard: guard(&child),
            child,
            owner: std::process::id(),
            requests: Some(requests),
            replies,
        };
        // Pipes can block for ever, so another thread works them while this one keeps the time.
        let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        std::thread::Builder::new().spawn(move || relay(input, output, &inbox, &outbox))?;
        Ok(process)
    }

    /// Whether this handle was copied by a fork. The child is then another's, and the relay is not here.
    pub fn is_inherited(&self) -> bool {
        self.owner != std::process::id()
    }

    pub fn ask(&mut self, request: String, timeout: Duration, stop: &Stop) -> Result<String, Fault> {
        let clock = Instant::now();
        if let Some(requests) = &self.requests {
            // If the relay has gone, the wait below finds out.
            let _ = requests.send(request + "\n");
        }
        loop {
            match self.replies.recv_timeout(POLL) {
                Ok(reply) if reply.len() as u64 > MAX_REPLY_BYTES => {
                    return Err(Fault::Garbage("it wrote a line of over 1 MiB".into()));
                }
                Ok(reply) => return Ok(String::from_utf8_lossy(&reply).into_owned()),
                Err(_) if stop.check().is_err() => return Err(Fault::Interrupted),
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Crashed(self.close())),
                Err(RecvTimeoutError::Timeout) if clock.elapsed() > timeout => {
                    return Err(Fault::TimedOut(timeout));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Closes the child's input, and gives its status if it then ends by itself.
    pub fn close(&mut self) -> Option<ExitStatus> {
        self.requests = None;
        let clock = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if clock.elapsed() < GRACE => std::thread::sleep(POLL),
                ended => return ended.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.is_inherited() {
            // Closing a channel takes a lock, which the relay may have held at the fork.
            std::mem::forget(self.requests.take());
            std::mem::forget(std::mem::replace(&mut self.replies, mpsc::channel().1));
            return;
        }
        if self.requests.is_some() {
            self.close();
        }
        // These fail only when there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        for child in self.guard.iter_mut().chain([&mut self.child]) {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

/// A process in the child's group, which ends the group when its input closes. That happens when this program
/// ends in any way, even one that runs no more of its code.
#[cfg(unix)]
fn guard(child: &Child) -> Option<Child> {
    use std::os::unix::process::CommandExt;

    let mut guard = Command::new("/bin/sh");
    guard.args(["-c", "read line; kill -s KILL 0"]).process_group(child.id().try_into().ok()?);
    guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

#[cfg(not(unix))]
fn guard(_: &Child) -> Option<Child> {
    None
}

fn relay(mut input: ChildStdin, output: ChildStdout, requests: &Receiver<String>, replies: &Sender<Vec<u8>>) {
    let mut output = BufReader::new(output);
    for request in requests {
        // A child that has died shows it by the end of its output, after any last words.
        let _ = input.write_all(request.as_bytes());
        let mut reply = Vec::new();
        let read = output.by_ref().take(MAX_REPLY_BYTES + 1).read_until(b'\n', &mut reply);
        if !matches!(read, Ok(1..)) || replies.send(reply).is_err() {
            return;
        }
    }
}
