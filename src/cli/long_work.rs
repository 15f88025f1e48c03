//! Long work at the terminal: from a request to its progress, its result, and what is said when it ends.

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use ludolab::report::{listed, thousands};
use ludolab::request::{CompareRequest, Request};
use ludolab::run::Status;
use ludolab::study::Comparison;
use ludolab::work::{Ending, Listener, Task};
use ludolab::{Player, Result, Runner, Work, quoted};

use super::console::{Failure, JsonFlag, StatusBar, note, note_fallbacks};
use super::flags::{ProcessorFlags, RunnerFlags, parse_seconds};
use super::program::Program;

/// A command that plays games between strategies.
#[derive(clap::Args)]
pub struct Playing<R: Request> {
    #[command(flatten)]
    request: R,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    runner: RunnerFlags,
}

impl<R: Request> Playing<R> {
    pub fn execute(self) -> Result<(), Failure> {
        let (mut task, runner) = self.prepare()?;
        self.output.finish(&mut task, &runner)
    }

    fn prepare(&self) -> Result<(Task, Runner)> {
        let mut task = self
            .request
            .prepare(&Program { processor: self.runner.processor, engine: self.runner.engine })?;
        task.options.bot_timeout = self.runner.bots.bot_timeout.or(task.options.bot_timeout);
        let runner = self.runner.start(task.work.participants())?;
        Ok((task, runner))
    }
}

/// A command that solves or trains, and so has no choice of engine and no bots.
#[derive(clap::Args)]
pub struct Computing<R: Request> {
    #[command(flatten)]
    request: R,
    #[command(flatten, next_help_heading = None)]
    processor: ProcessorFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl<R: Request> Computing<R> {
    pub fn execute(self) -> Result<(), Failure> {
        let mut task = self.request.prepare(&Program::on(self.processor))?;
        self.output.finish(&mut task, &self.processor.start()?)
    }
}

/// `ludo compare`, whose exit status can depend on its verdict.
#[derive(clap::Args)]
pub struct Compare {
    #[command(flatten)]
    command: Playing<CompareRequest>,
}

impl Compare {
    pub fn execute(self) -> Result<(), Failure> {
        let (mut task, runner) = self.command.prepare()?;
        let finished = self.command.output.finish(&mut task, &runner);
        match (&*task.work as &dyn Any).downcast_ref().map(Comparison::summary) {
            Some(found) if found.complete && !self.command.request.accepts(found.verdict) => {
                Err(Failure::Verdict(found.verdict))
            }
            _ => finished,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
struct OutputFlags {
    /// Save this often, as well as on Ctrl-C [default: 1, or less often if saving is slow]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    checkpoint: Option<Duration>,
    #[command(flatten)]
    format: JsonFlag,
}

impl OutputFlags {
    /// Does the task. However that ends, what was finished is saved and shown.
    fn finish(&self, task: &mut Task, runner: &Runner) -> Result<(), Failure> {
        // Players who need a table that is yet to be solved can be seated only afterwards.
        let solves_first = task.work.participants().iter().any(Player::is_lost_table);
        let seated =
            (!solves_first).then(|| engines(&*task.work, runner, task.work.is_complete())).transpose()?;
        task.options.save_interval = self.checkpoint;
        task.claim_files()?;
        introduce(task);
        let ending = task.finish(runner, &Progress::default())?;

        let printed = self.format.print_findings(&*task.work);
        let engines =
            seated.unwrap_or_else(|| engines(&*task.work, runner, ending.done == 0).unwrap_or_default());
        note_speed(&ending, &engines, runner);
        if ending.saved.is_ok() && task.work.findings().is_some() {
            note_files(task);
        }
        if let Some(resume) = resume_command(task).filter(|_| !(task.work.is_complete() && task.is_saved())) {
            note(&format!("Stopped early. To finish: {resume}"));
        }
        if let (Err(_), Err(unsaved)) = (&ending.stopped, &ending.saved) {
            note(&format!("error: {unsaved}"));
        }
        ending.result()?;
        printed
    }
}

/// The bar, and whether it is that of solving.
#[derive(Default)]
struct Progress(Mutex<Option<(StatusBar, bool)>>);

impl Listener for Progress {
    fn progress(&self, status: &Status) {
        let mut bar = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_solving = status.stage.is_some();
        bar.take_if(|(_, was_solving)| *was_solving != is_solving);
        bar.get_or_insert_with(|| (StatusBar::new(status), is_solving)).0.show(status);
    }

    /// The bar is wiped, and comes back below the note.
    fn tell(&self, line: &str) {
        let mut bar = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *bar = None;
        note(line);
    }
}

fn introduce(task: &mut Task) {
    if let Some(rules) = task.work.rules().cloned() {
        note_fallbacks(task.work.participants(), &rules);
    }
    task.work.plan().iter().for_each(|plan| note(plan));
    if let Some(earlier) = task.files().earlier() {
        note(&format!("Going on from {}. To begin afresh, delete it.", earlier.display()));
    }
    if let Some(edited) = task.files().edited() {
        note(&format!(
            "{} is not as this work left it, so it is kept, and the result goes beside it.",
            edited.display()
        ));
    }
}

/// Checks the work, and names the engines that will play it.
fn engines(work: &dyn Work, runner: &Runner, is_idle: bool) -> Result<String> {
    let tables = if is_idle { Vec::new() } else { work.tables(runner)? };
    let engines = tables.iter().map(|table| Ok(table.engine(runner.engine())?.to_string()));
    Ok(Vec::from_iter(engines.collect::<Result<BTreeSet<_>>>()?).join(" and "))
}

fn note_speed(ending: &Ending, engines: &str, runner: &Runner) {
    let seconds = ending.time.as_secs_f64();
    let speed = thousands((ending.done as f64 / seconds) as u64);
    let threads = runner.threads();
    match (ending.done, engines) {
        (0, _) => {}
        (_, "") => note(&format!("\n{seconds:.1} s. Threads: {threads}.")),
        _ => {
            note(&format!("\n{seconds:.2} s, {speed} games a second. Engine: {engines}. Threads: {threads}."))
        }
    }
}

pub fn note_files(task: &Task) {
    note(&format!(
        "Wrote {}",
        listed(task.files().products(&*task.work).map(|path| path.display().to_string()))
    ));
}

pub fn resume_command(task: &mut Task) -> Option<String> {
    let has_commands = task.work.participants().iter().any(|player| player.command().is_some());
    let consent = if has_commands { " --allow-commands" } else { "" };
    Some(format!(
        "ludo resume {}{consent}",
        quoted(&task.files().resumed_from().filter(|path| path.exists())?.to_string_lossy())
    ))
}
