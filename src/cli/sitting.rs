//! Long work at the terminal: its flags, its progress, and what is said when it ends.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use ludolab::report::{listed, thousands};
use ludolab::run::Shard;
use ludolab::work::{self, Destination, Ending, Job, Listener, Sitting, Status, Wishes};
use ludolab::{Error, Player, Result, Runner, Setup, dice, quoted};

use super::console::{Failure, JsonFlag, StatusBar, note, note_fallbacks};
use super::flags::{RunnerFlags, SetupFlags, parse_seconds};

/// The flags of every command that does long work.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// The CSV to write; the record goes beside it as .json [default: a new name in results/runs/]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Save this often, as well as on Ctrl-C [default: 1, or less often if saving is slow]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    checkpoint: Option<Duration>,
    #[command(flatten)]
    format: JsonFlag,
    /// Whether a bot whose files were edited may go on.
    #[arg(skip)]
    pub allows_edits: bool,
}

/// The flags of long work that plays games between strategies.
#[derive(clap::Args)]
pub struct JobFlags {
    #[command(flatten)]
    pub setup: SetupFlags,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub runner: RunnerFlags,
}

impl JobFlags {
    pub fn setup(&self) -> Result<Setup> {
        self.setup.with_seed(self.output.seed(self.setup.seed))
    }

    pub fn wishes(&self) -> Wishes {
        let mut wishes = self.output.wishes(self.setup.rules.files());
        wishes.bot_timeout = self.runner.bots.bot_timeout;
        wishes
    }

    pub fn finish(&self, job: &mut dyn Job) -> Result<(), Failure> {
        self.finish_with(job, &self.wishes())
    }

    pub fn finish_with(&self, job: &mut dyn Job, wishes: &Wishes) -> Result<(), Failure> {
        let runner = self.runner.start(job.participants())?;
        self.output.finish(job, &runner, |job| Destination::choose(job, wishes))
    }
}

impl OutputFlags {
    /// The seed that was `given`; else that of the work that this command left unfinished; else a new one.
    pub fn seed(&self, given: Option<u64>) -> u64 {
        given.or_else(|| work::unfinished_seed(self.out.as_deref()?)).unwrap_or_else(dice::draw_seed)
    }

    /// `inputs` are the files that the command has read, besides the strategies of its job.
    pub fn wishes(&self, inputs: Vec<PathBuf>) -> Wishes {
        let mut wishes = Wishes::default();
        wishes.out.clone_from(&self.out);
        wishes.inputs = inputs;
        wishes
    }

    /// Does the job. However that ends, what was finished is saved and shown.
    pub fn finish(
        &self,
        job: &mut dyn Job,
        runner: &Runner,
        choose: impl FnOnce(&mut dyn Job) -> Result<Destination>,
    ) -> Result<(), Failure> {
        // Players who need a table that is yet to be solved can be seated only afterwards.
        let solves_first = job.participants().iter().any(Player::is_lost_table);
        let seated = (!solves_first).then(|| engines(job, runner, job.status().is_finished)).transpose()?;
        let destination = choose(job)?;
        introduce(job, &destination);
        let progress = Progress::default();
        let mut ending = Sitting::new(runner, &destination)
            .saving_every(self.checkpoint)
            .allowing_edits(self.allows_edits)
            .telling(&progress)
            .finish(job, &mut |status| progress.show(status))?;
        drop(progress);

        let printed = job.findings().map_or(Ok(()), |findings| self.format.print(findings));
        let engines = seated.unwrap_or_else(|| engines(job, runner, ending.done == 0).unwrap_or_default());
        note_speed(&ending, &engines, runner);
        if ending.saved.is_ok() && job.findings().is_some() {
            announce(job, &destination);
        }
        let is_cut_short = !job.status().is_finished || ending.saved.is_err() && ending.elsewhere.is_none();
        let destination = ending.elsewhere.take().unwrap_or(destination);
        if let Some(resume) = resume_command(job, &destination).filter(|_| is_cut_short) {
            note(&format!("Stopped early. To finish: {resume}"));
        }
        if let (Err(_), Err(unsaved)) = (&ending.stopped, &ending.saved) {
            note(&format!("error: {unsaved}"));
        }
        ending.result()?;
        printed
    }
}

/// The bar, and the notes that come while it is drawn.
#[derive(Default)]
struct Progress(Mutex<Option<(StatusBar, bool)>>);

impl Progress {
    fn show(&self, status: &Status) {
        let mut bar = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_solving = status.stage.is_some();
        bar.take_if(|(_, was_solving)| *was_solving != is_solving);
        bar.get_or_insert_with(|| (StatusBar::new(status), is_solving)).0.show(status);
    }
}

impl Listener for Progress {
    /// The bar is wiped, and comes back below the note.
    fn tell(&self, line: &str) {
        let mut bar = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *bar = None;
        note(line);
    }
}

fn introduce(job: &mut dyn Job, destination: &Destination) {
    if let Some(rules) = job.rules().cloned() {
        note_fallbacks(job.participants(), &rules);
    }
    job.plan().iter().for_each(|plan| note(plan));
    if let Some(earlier) = destination.earlier() {
        note(&format!("Going on from {}. To begin afresh, delete it.", earlier.display()));
    }
    if let Some(edited) = destination.edited() {
        note(&format!(
            "{} is not as this work left it, so it is kept, and the result goes beside it.",
            edited.display()
        ));
    }
}

/// Checks the job, and names the engines that will play it.
fn engines(job: &dyn Job, runner: &Runner, is_idle: bool) -> Result<String> {
    let tables = if is_idle { Vec::new() } else { job.tables(runner)? };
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

pub fn announce(job: &dyn Job, destination: &Destination) {
    note(&format!("Wrote {}", listed(destination.products(job).map(|path| path.display().to_string()))));
}

pub fn resume_command(job: &mut dyn Job, destination: &Destination) -> Option<String> {
    let has_commands = job.participants().iter().any(|player| player.command().is_some());
    let consent = if has_commands { " --allow-commands" } else { "" };
    Some(format!(
        "ludo resume {}{consent}",
        quoted(&destination.resumed_from().filter(|path| path.exists())?.to_string_lossy())
    ))
}

/// The flag that picks one part of the work.
#[derive(clap::Args)]
pub struct ShardFlag {
    /// Play only part I of N, counted from 0; `ludo merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl ShardFlag {
    pub fn apply(&self, job: &mut dyn Job, seed: Option<u64>) -> Result<()> {
        match (self.shard, seed) {
            (None, _) => Ok(()),
            (Some(shard), Some(_)) => work::shards(job)?.want(Some(shard)),
            (Some(_), None) => {
                Err(Error::Input("shards must share their dice; give each the same --seed".into()))
            }
        }
    }
}
