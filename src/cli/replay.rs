//! `ludo replay`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use ludolab::engine::{Contest, Step};
use ludolab::report::{Commentary, Page, draw_board, step_json};
use ludolab::run::MAX_GAMES;
use ludolab::work::PageFile;
use ludolab::{Error, Player, parse_count};

use super::console::{Failure, note, note_fallbacks, stdout_colour};
use super::flags::{RunnerFlags, SetupFlags, TableFlags};

/// Show games of a run throw by throw, without playing the games before them
#[derive(clap::Args)]
#[command(after_help = "Give the strategies, seed and rules that the run had.\n\n\
    Example:\n  ludo replay chaser random --seed 1 --game 4711 --board")]
pub struct Args {
    #[command(flatten)]
    table: TableFlags,
    /// The game to show, counted from 0 [default: 0]
    #[arg(long, value_name = "I", value_parser = parse_count)]
    game: Option<u64>,
    /// Show the first N games; with --game, this is the size of the run
    #[arg(long, value_name = "N", value_parser = parse_count)]
    games: Option<u64>,
    /// Draw the board after every move
    #[arg(long, conflicts_with = "json")]
    board: bool,
    /// Write the game as an HTML page to step through, in place of printing it
    #[arg(long, value_name = "FILE", visible_alias = "html", conflicts_with_all = ["json", "board"])]
    out: Option<PathBuf>,
    /// Print one JSON object per throw
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    runner: RunnerFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let games = self.games_to_show()?;
        let mut players = self.table.load()?;
        let contest = self.runner.start(&mut players)?.seat(&self.setup.load()?, &players)?;
        note_fallbacks(&players, &contest.setup().rules);
        if let Some(path) = &self.out {
            if games.end - games.start > 1 {
                return Err(Error::Input("a page shows one game; choose it with --game".into()).into());
            }
            let inputs = players.iter().flat_map(Player::sources).chain(self.setup.rules.files());
            let file = PageFile::named(path, inputs.collect())?;
            let mut page = Page::default();
            page.add_game(&contest, &players, games.start)?;
            file.save(&page, None)?;
            note(&format!("Wrote {}", path.display()));
            return Ok(());
        }
        let mut out = BufWriter::new(io::stdout().lock());
        for game in games {
            self.show(&contest, &players, game, &mut out)?;
        }
        Ok(out.flush()?)
    }

    fn games_to_show(&self) -> ludolab::Result<std::ops::Range<u64>> {
        let size = self.games.unwrap_or(MAX_GAMES);
        let problem = match self.game {
            _ if self.setup.seed.is_none() => {
                "a replay needs the run's seed; add --seed N, as the run printed it".to_owned()
            }
            _ if !(1..=MAX_GAMES).contains(&size) => format!("--games must be from 1 to 1e12, not {size}"),
            Some(game) if game >= size => {
                format!("there is no game {game}: games count from 0 to {}", size - 1)
            }
            Some(game) => return Ok(game..game + 1),
            None => return Ok(0..self.games.unwrap_or(1)),
        };
        Err(Error::Input(problem))
    }

    fn show(
        &self,
        contest: &Contest,
        players: &[Player],
        game: u64,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let rules = &contest.setup().rules;
        let opening = contest.opening(game);
        let colour = stdout_colour();
        let commentary = Commentary::new(rules, players, &opening);
        let mut throw = 0;
        let mut tell = |step: &Step<'_>, out: &mut dyn Write| {
            throw += 1;
            if self.json {
                return writeln!(out, "{}", step_json(&opening, throw, step));
            }
            writeln!(out, "{throw:>4}  {:<42}  {}", commentary.step(step), rules.notation(step.after))?;
            if self.board && step.chosen.is_some() {
                writeln!(out, "\n{}", draw_board(rules, step.after, colour))?;
            }
            Ok(())
        };
        if !self.json {
            writeln!(out, "{}\n", commentary.introduction())?;
        }
        let mut written = Ok(());
        let outcome = contest.replay(game, |step| {
            if written.is_ok() {
                written = tell(step, out);
            }
        })?;
        written?;
        if !self.json {
            writeln!(out, "\n{}\n", commentary.conclusion(&outcome))?;
        }
        Ok(())
    }
}
