//! Long work at the terminal: its flags, its progress, and what is said when it ends.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ludolab::report::thousands;
use ludolab::run::Shard;
use ludolab::work::{self, Destination, Ending, Job, Sitting};
use ludolab::{Error, Result, Runner, quoted};

use super::console::{Failure, JsonFlag, StatusBar, note, note_fallbacks};
use super::flags::{RunnerFlags, parse_seconds};

/// The flags of every command that does long work.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// The CSV to write; the record goes beside it as .json [default: a new name in results/runs/]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Save this often, as well as on Ctrl-C [default: 1 for a record, 600 for a .partial checkpoint]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    checkpoint: Option<Duration>,
    #[command(flatten)]
    format: JsonFlag,
}

/// The flags of long work that plays games between strategies.
#[derive(clap::Args)]
pub struct JobFlags {
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub runner: RunnerFlags,
}

impl JobFlags {
    pub fn finish(&self, job: &mut dyn Job) -> Result<(), Failure> {
        let runner = self.runner.start(job.participants())?;
        self.output.finish(job, &runner)
    }
}

impl OutputFlags {
    pub fn finish(&self, job: &mut dyn Job, runner: &Runner) -> Result<(), Failure> {
        self.finish_at(job, runner, Destination::choose)
    }

    /// Does the job. However that ends, what was finished is saved and shown.
    pub fn finish_at(
        &self,
        job: &mut dyn Job,
        runner: &Runner,
        choose: impl FnOnce(&dyn Job, Option<&Path>) -> Result<Destination>,
    ) -> Result<(), Failure> {
        if let Some(setup) = job.games_setup().cloned() {
            note_fallbacks(job.participants(), &setup.rules);
        }
        let engines = engines(job, runner)?;
        let destination = choose(job, self.out.as_deref())?;
        job.plan().iter().for_each(|plan| note(plan));
        if let Some(earlier) = destination.checkpoint().filter(|path| path.exists()) {
            note(&format!("Going on from {}.", earlier.display()));
        }
        let bar = StatusBar::new(&job.status());
        let sitting = Sitting::new(runner, &destination).saving_every(self.checkpoint);
        let ending = sitting.finish(job, &mut |status| bar.show(status))?;
        drop(bar);

        let findings = job.findings();
        let printed = findings.map_or(Ok(()), |findings| self.format.print(findings));
        note_speed(&ending, &engines, runner);
        if ending.saved.is_ok() && findings.is_some() {
            announce(&destination);
        }
        if ending.saved.is_err() || !job.status().is_finished {
            resume_command(job, &destination)
                .iter()
                .for_each(|line| note(&format!("Stopped early. To finish: {line}")));
        }
        ending.result()?;
        printed
    }
}

/// Checks the job, and names the engines that will play it.
fn engines(job: &dyn Job, runner: &Runner) -> Result<String> {
    let tables = if job.status().is_finished { Vec::new() } else { job.tables(runner)? };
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

pub fn announce(destination: &Destination) {
    let paths: Vec<_> = destination.products().map(|path| path.display().to_string()).collect();
    match &paths[..] {
        [first @ .., last] if !first.is_empty() => note(&format!("Wrote {} and {last}", first.join(", "))),
        _ => note(&format!("Wrote {}", paths.concat())),
    }
}

pub fn resume_command(job: &mut dyn Job, destination: &Destination) -> Option<String> {
    let has_commands = job.participants().iter().any(|player| player.command().is_some());
    let consent = if has_commands { " --allow-commands" } else { "" };
    Some(format!("ludo resume {}{consent}", quoted(&destination.resumed_from()?.to_string_lossy())))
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
