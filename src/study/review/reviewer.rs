//! Taking the games of a log, one by one, through the steps of a review.

use std::array::from_fn;
use std::path::Path;
use std::sync::Arc;

use ludolab_core::{Result, refuse};
use rayon::prelude::*;

use super::checker::{Checker, LegalGame};
use super::judging::{JudgedGame, judge_game};
use super::lineup::{Lineup, PlayerTracker, Players};
use super::setup::LogSetup;
use super::totals::{Standings, Totals};
use super::{Review, ReviewOptions};
use crate::files::{LoggedGame, read_games};
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats};
use crate::report::{LETTERS, cast_noun, implements, side_names};
use crate::run::Runner;
use crate::strategy::Evaluator;

/// The mistakes that are kept for each seat.
const MOST_MISTAKES: usize = 10;
const MOST_GAMES_CHARTED: usize = 6;
/// Games are judged together once they have this many throws, so memory stays flat.
const THROWS_AT_ONCE: usize = 20_000;

impl Review {
    /// Reads a log, which may be `-` for standard input.
    pub fn of_log(path: &Path, options: &ReviewOptions, judge: &Player, runner: &Runner) -> Result<Self> {
        let source = path.display().to_string();
        // The first game shows the rules and the seats, so the review cannot begin before that is read.
        let mut begun = None;
        let reading = read_games(path, options.assumed_rules(), &mut |game| {
            let reviewer = match &mut begun {
                Some(reviewer) => reviewer,
                None => begun.insert(Reviewer::new(&game, options, &source, judge, runner)?),
            };
            reviewer.take(&game)
        });
        let Some(reviewer) = begun else {
            return reading.and_then(|_| refuse!("{source} holds no games"));
        };
        runner.stop().check()?;
        // An illegal throw is reported in place of a later line that cannot be read.
        reviewer.checker.refuse_illegal_throw(reading.is_ok())?;
        let (columns, left_out) = reading?;
        Ok(Self { columns, left_out, ..reviewer.finish()? })
    }

    /// Of one game that has just been played.
    pub(crate) fn of_game(game: &LoggedGame, judge: &Player, runner: &Runner) -> Result<Self> {
        let mut reviewer = Reviewer::new(game, &ReviewOptions::default(), "the game", judge, runner)?;
        reviewer.take(game)?;
        reviewer.checker.refuse_illegal_throw(true)?;
        reviewer.finish()
    }
}

struct Reviewer<'a> {
    /// As far as it is known. The players' figures and the verdicts are filled in last.
    review: Review,
    checker: Checker,
    tracker: PlayerTracker,
    judge: Arc<dyn Evaluator>,
    runner: &'a Runner,
    unjudged: Vec<(LegalGame, Players)>,
    unjudged_throws: usize,
    by_seat: Totals,
    by_player: Totals,
}

impl<'a> Reviewer<'a> {
    fn new(
        first: &LoggedGame,
        options: &ReviewOptions,
        source: &str,
        judge: &Player,
        runner: &'a Runner,
    ) -> Result<Self> {
        let setup = LogSetup::new(first, options).map_err(|error| error.at(source))?;
        let rules = &setup.rules;
        Ok(Self {
            judge: judge.evaluator(rules, setup.seats, runner.stop())?,
            review: Review {
                rules: rules.to_string(),
                judge: judge.label(rules),
                caveats: Caveats::of([judge], rules).list(),
                implements: implements(rules),
                cast: cast_noun(rules),
                sides: side_names(rules, setup.seats),
                ..Review::default()
            },
            checker: Checker::new(setup, source),
            tracker: PlayerTracker::default(),
            runner,
            unjudged: Vec::new(),
            unjudged_throws: 0,
            by_seat: Totals::default(),
            by_player: Totals::default(),
        })
    }

    fn take(&mut self, game: &LoggedGame) -> Result<()> {
        self.runner.stop().check()?;
        let Some(legal) = self.checker.check(game)? else { return Ok(()) };
        self.unjudged_throws += legal.turns.len();
        self.unjudged.push((legal, self.tracker.players_of(game, &self.checker.setup)));
        if self.unjudged_throws >= THROWS_AT_ONCE { self.judge_games() } else { Ok(()) }
    }

    fn judge_games(&mut self) -> Result<()> {
        let games = std::mem::take(&mut self.unjudged);
        self.unjudged_throws = 0;
        let (setup, judge) = (&self.checker.setup, &*self.judge);
        let judged: Vec<_> = self
            .runner
            .install(|| games.par_iter().map(|(game, _)| judge_game(game, setup, judge)).collect());
        self.runner.stop().check()?;
        games.into_iter().zip(judged).for_each(|((game, players), judged)| self.add(game, players, judged));
        Ok(())
    }

    fn add(&mut self, game: LegalGame, players: Players, judged: JudgedGame) {
        self.review.games += 1;
        self.review.unfinished += u64::from(!game.is_won);
        self.review.throws += game.turns.iter().filter(|turn| turn.is_cast()).count() as u64;
        self.by_seat.add(&judged.seats, from_fn(Some));
        self.by_player.add(&judged.seats, players);
        for mistake in judged.mistakes {
            let kept = &mut self.by_seat.rows[mistake.turn.before.mover()].mistakes;
            let rank = kept.partition_point(|worse| worse.cost >= mistake.cost);
            if rank < MOST_MISTAKES
                && let Some(explained) = mistake.explained(&self.checker.setup.rules, &game.name)
            {
                kept.insert(rank, explained);
                kept.truncate(MOST_MISTAKES);
            }
        }
        if self.review.charted_games.len() < MOST_GAMES_CHARTED {
            self.review.charted_games.push((game.name, judged.chances));
        }
    }

    fn finish(mut self) -> Result<Review> {
        self.judge_games()?;
        let Self { mut review, tracker, by_seat, by_player, .. } = self;
        let (lineup, players) = (tracker.lineup(), by_seat.rows.clone());
        let letters = LETTERS[..players.len()].iter().map(char::to_string).collect();
        let standings = match lineup {
            Lineup::SamePlayers => Standings::new(by_player, tracker.names.clone(), tracker.names, lineup),
            _ => Standings::new(by_seat, letters, review.sides.clone(), lineup),
        };
        let seat = |row: Option<usize>| row.filter(|_| lineup == Lineup::SameSeats);
        if review.unfinished > 0 {
            review.caveats.push(Caveat::StoppedEarly { stopped: review.unfinished, games: review.games });
        }
        Ok(Review {
            players,
            played_best: seat(standings.loss.lowest),
            played_worst: seat(standings.loss.highest),
            luckiest: seat(standings.luck.highest),
            unluckiest: seat(standings.luck.lowest),
            by_player: standings.by_player(),
            standings,
            ..review
        })
    }
}
