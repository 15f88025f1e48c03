//! `ludo review`

use std::path::PathBuf;

use ludolab::Player;
use ludolab::study::{Review, ReviewOptions};
use ludolab::work::PageFile;

use super::console::{Failure, JsonFlag, note};
use super::flags::{ProcessorFlags, RulesFlags};

/// Check real games against the rules, and say who was lucky and who played well
#[derive(clap::Args)]
#[command(after_help = "A sheet has a row for every throw, and a column `game` if it holds several:\n  \
    seat,die,from\n  0,6,y\n  0,3,0\n  1,2,\n\n\
    The logs of `ludo play` and `ludo replay --json` say their own rules.\n\n\
    Example:\n  ludo review last-night.csv --rules madn --out last-night.html")]
pub struct Args {
    /// A sheet, the log of `ludo play`, or the JSON of a replay; - is standard input
    file: PathBuf,
    /// Players at the table [default: as the log says, or as many as its first game has]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Where every game begins, if not at the start and the log does not say
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// The network, table or search that says what each throw and move was worth [default: champion]
    #[arg(long, value_name = "STRATEGY", default_value = "builtin:champion", hide_default_value = true)]
    judge: String,
    /// The page to write [default: a new name in results/runs/]
    #[arg(long, value_name = "FILE", visible_alias = "html")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    processor: ProcessorFlags,
    #[command(flatten)]
    rules: RulesFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let rules = self.rules.load()?;
        let mut options = ReviewOptions::default();
        options.rules = self.rules.rules.as_ref().map(|_| rules);
        options.settings = self.rules.set.clone();
        options.players = self.players;
        options.position = self.position;
        let judge = Player::load(&self.judge)?;
        let inputs = [vec![self.file.clone()], self.rules.files(), judge.sources()].concat();
        let page = PageFile::for_review(self.out.as_deref(), inputs)?;
        let review = Review::of_log(&self.file, &options, &judge, &self.processor.start()?)?;
        let written = page.save(&review.page(), None)?;
        self.format.print(&review)?;
        note(&format!("Wrote {}", written[0].display()));
        Ok(())
    }
}
