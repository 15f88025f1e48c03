//! `ludo sweep`

use ludolab::study::{Grid, Sweep, Variation};
use ludolab::{Error, Player, Rules, Work, parse_count};

use super::console::{Failure, note};
use super::flags::SeatsFlags;
use super::sitting::{JobFlags, ShardFlag};

/// Play a grid of runs, varying rules, the number of players, or weights and params
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ludo sweep chaser random --vary captures=0..10:2 --vary players=2..4 --out grid.csv\n  \
    ludo sweep tuned random --vary rules=classic,madn --vary enter_on=[6],[1,6]\n  \
    ludo report grid.json   # lines for one key, a heat map for two"
)]
pub struct Args {
    /// 1 to 4 strategies; the first is the one that is varied and judged
    #[arg(value_name = "STRATEGY", required = true)]
    strategies: Vec<String>,
    /// A rule key, `rules`, `players`, or a weight or param of the first strategy, with its values as A,B,C or
    /// A..B or A..B:STEP; may be repeated, and the last changes fastest
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<Variation>,
    /// Games in each cell
    #[arg(long, value_name = "N", default_value = "100k", value_parser = parse_count, allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    seats: SeatsFlags,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let flags = &self.job.setup;
        let mut grid = Grid::default();
        grid.vary = self.vary;
        grid.settings.clone_from(&flags.rules.set);
        grid.players = self.seats.players;
        grid.position = self.seats.position;
        let rules = match &flags.rules.rules {
            Some(_) if grid.varies_rules() => {
                return Err(Error::Input(
                    "the rules are varied, so --rules would be ignored; drop it".into(),
                )
                .into());
            }
            Some(rules) => Rules::load(rules, &[""; 0])?,
            None => Rules::default(),
        };
        let setup = flags.with_rules(rules, self.job.output.seed(flags.seed));
        let mut sweep = Sweep::new(setup, Player::load_all(&self.strategies)?, &grid, self.games)?;
        flags.check_against(sweep.setup())?;
        self.shard.apply(&mut sweep, flags.seed)?;
        sweep.notes().iter().for_each(|idle| note(&format!("Note: {idle}")));
        let mut wishes = self.job.wishes();
        wishes.inputs.extend(grid.files());
        self.job.finish_with(&mut sweep, &wishes)
    }
}
