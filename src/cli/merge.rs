//! `ludo merge`

use std::path::PathBuf;

use ludolab::Run;
use ludolab::record::{Record, Recorded};
use ludolab::report::Report;
use ludolab::run::Divisible;
use ludolab::study::Tournament;

use super::console::{Failure, Format, note};
use super::destination::Destination;
use super::job::resume_command;

/// Join the shards of a run or a tournament into exactly the result of the whole
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ludo run --seed 1 --shard 0/2 --out a.csv\n  ludo run --seed 1 --shard 1/2 --out b.csv\n  \
    ludo merge a.json b.json --out whole.csv"
)]
pub struct Args {
    /// The shards' records, in any order
    #[arg(value_name = "RECORD", required = true)]
    records: Vec<PathBuf>,
    /// The CSV to write; the record goes beside it as .json [default: a new name in results/runs/]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let first = Record::read(&Destination::existing(&self.records[0]).record)?;
        match first.kind() {
            Tournament::KIND => self.merge(first.open::<Tournament>()?),
            _ => self.merge(first.open::<Run>()?),
        }
    }

    fn merge<W: Divisible + Recorded + Report>(&self, mut whole: W) -> Result<(), Failure> {
        whole.restrict(None)?;
        for path in &self.records[1..] {
            let part = Record::read(&Destination::existing(path).record)?.open()?;
            whole.merge(&part).map_err(|error| error.at(format!("cannot merge {}", path.display())))?;
        }
        let destination =
            Destination::choose(self.out.as_deref(), &format!("{}-{}", W::KIND, whole.setup().seed))?;
        destination.save(&whole)?;
        self.format.print(&whole)?;
        destination.announce();
        if !whole.is_complete() {
            let missing = whole.coverage().describe_missing();
            note(&format!(
                "Games {missing} are missing. Merge their shards too, or play them with: {}",
                resume_command(&mut whole, &destination)
            ));
        }
        Ok(())
    }
}
