//! `ludo merge`

use std::path::PathBuf;

use ludolab::Error;
use ludolab::work::{self, Destination, Wishes, WriteError};

use super::console::{Failure, JsonFlag, note};
use super::sitting::{announce, resume_command};

/// Join the shards of a run, a sweep or a tournament into the result of the whole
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
    format: JsonFlag,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let mut whole = work::merge(&self.records[0], &self.records[1..])?;
        let mut wishes = Wishes::default();
        wishes.out = self.out;
        wishes.inputs = self.records.iter().map(|path| work::record_of(path)).collect();
        let destination = Destination::choose(&mut *whole, &wishes)?;
        if let Some(further) = destination.earlier() {
            return Err(Error::from(WriteError::Unfinished(further.into())).into());
        }
        destination.save_at_last(&mut *whole).0?;
        whole.findings().map_or(Ok(()), |findings| self.format.print(findings))?;
        announce(&*whole, &destination);
        if let Some(resume) =
            resume_command(&mut *whole, &destination).filter(|_| !whole.status().is_finished)
        {
            let missing = work::shards(&mut *whole)?.games().describe_missing();
            note(&format!(
                "Games {missing} are missing. Merge their shards too, or play them with: {resume}"
            ));
        }
        Ok(())
    }
}
