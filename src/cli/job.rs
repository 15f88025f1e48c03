//! Seeing long work through: progress, checkpoints, interruption and the final result.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use ludolab::record::Recorded;
use ludolab::report::{Report, thousands};
use ludolab::run::{Divisible, Shard, Work};
use ludolab::{Error, Result, Runner, quoted};

use super::console::{Failure, Format, games_bar, note, note_fallbacks};
use super::destination::Destination;
use super::flags::{RunnerFlags, parse_seconds};

/// The flags of every command that does long work.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct JobFlags {
    /// The CSV to write; the record goes beside it as .json [default: a new name in results/runs/]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Save the record this often [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub checkpoint: Option<Duration>,
    #[command(flatten)]
    pub format: Format,
    #[command(flatten)]
    pub runner: RunnerFlags,
}

/// Work that is ready to go, with somewhere to put its result.
pub struct Job {
    pub runner: Runner,
    pub destination: Destination,
    engines: String,
    checkpoint: Duration,
    format: Format,
}

impl JobFlags {
    /// Checks everything that can be checked before a game is played.
    pub fn prepare<W: Work + Recorded>(&self, work: &mut W) -> Result<Job> {
        self.prepare_at(work, |stem| Destination::choose(self.out.as_deref(), stem))
    }

    pub fn prepare_at<W: Work + Recorded>(
        &self,
        work: &mut W,
        destination: impl FnOnce(&str) -> Result<Destination>,
    ) -> Result<Job> {
        let runner = self.runner.start(work.players_mut())?;
        let rules = work.setup().rules.clone();
        note_fallbacks(work.players_mut(), &rules);
        let contests = if work.is_complete() { Vec::new() } else { work.contests(&runner)? };
        let engines = contests.iter().map(|contest| Ok(contest.engine(runner.engine())?.to_string()));
        let engines = Vec::from_iter(engines.collect::<Result<BTreeSet<_>>>()?).join(" and ");
        let destination = destination(&format!("{}-{}", W::KIND, work.setup().seed))?;
        let checkpoint = self.checkpoint.unwrap_or(Duration::from_secs(1));
        Ok(Job { runner, destination, engines, checkpoint, format: self.format })
    }
}

impl Job {
    pub fn finish<W: Work + Recorded + Report>(&self, work: &mut W) -> Result<(), Failure> {
        self.finish_by(work, |work, watch| work.advance(&self.runner, watch))
    }

    /// Does the work by `advance`. However that ends, what was finished is saved and shown.
    pub fn finish_by<W: Work + Recorded + Report>(
        &self,
        work: &mut W,
        advance: impl FnOnce(&mut W, &mut dyn FnMut(&W) -> Result<()>) -> Result<()>,
    ) -> Result<(), Failure> {
        self.destination.save(work)?;
        let (before, total) = work.progress();
        let bar = games_bar(total).with_position(before);
        let (clock, mut saved) = (Instant::now(), Instant::now());
        let ended = advance(work, &mut |work| {
            bar.set_position(work.progress().0);
            if saved.elapsed() >= self.checkpoint {
                self.destination.save(work)?;
                saved = Instant::now();
            }
            Ok(())
        });
        drop(bar);
        let seconds = clock.elapsed().as_secs_f64();
        let saved = self.destination.save(work);
        let printed = self.format.print(work);

        let played = work.progress().0 - before;
        if played > 0 {
            let engines = &self.engines;
            let speed = thousands((played as f64 / seconds) as u64);
            note(&format!(
                "\n{seconds:.2} s, {speed} games a second. Engine: {engines}. Threads: {}.",
                self.runner.threads()
            ));
        }
        if saved.is_ok() {
            self.destination.announce();
        }
        if saved.is_err() || !work.is_complete() {
            note(&format!("Stopped early. To finish: {}", resume_command(work, &self.destination)));
        }
        ended.and(saved)?;
        printed
    }
}

pub fn resume_command(work: &mut impl Work, destination: &Destination) -> String {
    let has_commands = work.players_mut().iter().any(|player| player.command().is_some());
    let consent = if has_commands { " --allow-commands" } else { "" };
    format!("ludo resume {}{consent}", quoted(&destination.record.to_string_lossy()))
}

/// The flag that picks one part of the work.
#[derive(clap::Args)]
pub struct ShardFlag {
    /// Play only part I of N, counted from 0; `ludo merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl ShardFlag {
    pub fn apply(&self, work: &mut impl Divisible, seed: Option<u64>) -> Result<()> {
        match (self.shard, seed) {
            (None, _) => Ok(()),
            (Some(shard), Some(_)) => work.restrict(Some(shard)),
            (Some(_), None) => {
                Err(Error::Input("shards must share their dice; give each the same --seed".into()))
            }
        }
    }
}
