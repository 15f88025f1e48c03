//! A data set with a row for each legal move of each choice.

use std::ops::Range;

use ludolab_core::game::{Decision, Move, Naming, Position, Rules};
use ludolab_core::input::decode;
use ludolab_core::{Error, Result};

use super::Replay;
use crate::engine::{Contest, Outcome};
use crate::report::caveat::{Caveat, Caveats};
use crate::report::sheet::text_cell;
use crate::run::{Pace, Runner};
use crate::strategy::Feature;

/// The small numbers that come between `game` and `strategy`. The last two are there only with a hand.
const FACTS: [&str; 12] =
    ["throw", "seat", "player", "die", "piece", "from", "to", "chosen", "won", "unfinished", "step", "value"];
const PLAYER: usize = 2;

/// More choices than this are made into rows a part at a time, since an endless game has millions.
const CHOICES_AT_ONCE: usize = 20_000;

/// Where moves are named by number, a row has the index of its choice in place of a piece.
fn facts(rules: &Rules) -> Vec<&'static str> {
    let is_numbered = matches!(rules.naming(), Naming::ByNumber { .. });
    let names = &FACTS[..FACTS.len() - if rules.has_hand() { 0 } else { 2 }];
    names.iter().map(|&name| if name == "piece" && is_numbered { "choice" } else { name }).collect()
}

/// The last columns, which say what was played: the rules, the number of seats, and where the game began.
const TABLE: [&str; 3] = ["rules", "players", "start"];

/// `die` is there already.
fn features(rules: &Rules) -> impl Iterator<Item = Feature> {
    rules.features().iter().copied().filter(|&feature| feature != Feature::Die)
}

struct Row {
    game: u64,
    facts: [i32; FACTS.len()],
    position: Position,
    /// The seat that threw first.
    first: u8,
    features: [i32; Feature::ALL.len()],
}

/// A step of a game that had two or more legal moves.
struct Choice {
    throw: u32,
    /// Which move of its throw it is, from 1.
    step: u8,
    position: Position,
    die: u8,
    chosen: Move,
}

fn choices_in(contest: &Contest, game: u64) -> Result<(Outcome, Vec<Choice>)> {
    let mut choices = Vec::new();
    let (mut throw, mut nth) = (0, 0);
    let outcome = contest.follow(game, |step| {
        (throw, nth) = if step.is_cast() { (throw + 1, 1) } else { (throw, nth + 1) };
        let choice = |chosen| Choice { throw, step: nth, position: *step.before, die: step.die, chosen };
        choices.extend(step.chosen.filter(|_| step.legal.len() > 1).map(choice));
    })?;
    Ok((outcome, choices))
}

/// The rows of some of the `choices` in the game that had this `outcome`.
fn rows_of(rules: &Rules, outcome: &Outcome, choices: &[Choice]) -> Vec<Row> {
    let mut rows = Vec::new();
    for &Choice { throw, step, position, die, chosen } in choices {
        let (seat, moves) = (position.mover(), rules.legal_moves(&position, die));
        let Some(decision) = Decision::among(rules, &position, die, &moves) else { continue };
        for &legal in decision.moves() {
            let facts = [
                throw as i32,
                seat as i32,
                outcome.seating()[seat].into(),
                die.into(),
                if rules.has_hand() { legal.piece } else { legal.action }.into(),
                legal.from.into(),
                legal.to.into(),
                (legal == chosen).into(),
                outcome.has_won(seat).into(),
                outcome.winning_seat().is_none().into(),
                step.into(),
                legal.value().into(),
            ];
            let mut row = Row { game: outcome.game, facts, position, first: outcome.first, features: [0; _] };
            for (value, feature) in row.features.iter_mut().zip(features(rules)) {
                *value = decision.feature(feature, legal);
            }
            rows.push(row);
        }
    }
    rows
}

/// The data set in memory, column by column.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MoveColumns {
    /// The number of each row's game.
    pub games: Vec<u64>,
    /// The columns that come between `game` and `strategy`, by name.
    pub facts: Vec<(&'static str, Vec<i32>)>,
    /// What results call each `player`.
    pub strategies: Vec<String>,
    /// Each row's position before the move, in notation.
    pub positions: Vec<String>,
    /// The features of each row's move, by name.
    pub features: Vec<(&'static str, Vec<i32>)>,
    /// The rules of every game.
    pub rules: String,
    /// The seats at every game.
    pub players: usize,
    /// The position at which each row's game began, in notation.
    pub starts: Vec<String>,
    /// What its user should know.
    pub caveats: Vec<Caveat>,
}

impl Replay {
    fn labels(&self) -> impl Iterator<Item = String> {
        self.players.iter().map(|player| player.label(&self.setup.rules))
    }

    fn seats(&self) -> usize {
        self.setup.rules.seats(self.players.len())
    }

    /// Where a game begins, by the seat that throws first.
    fn starts(&self) -> Vec<String> {
        let start = |first| self.setup.rules.notation(&self.setup.start(self.seats(), first));
        (0..self.seats()).map(start).collect()
    }

    /// Whether the start of a file is like that of a data set.
    pub(crate) fn seems_to_begin_moves(start: &[u8]) -> bool {
        start.starts_with(format!("game,{},", FACTS[..4].join(",")).as_bytes())
            && decode(start).contains(",chosen,won,")
    }

    /// Makes something of each game's rows, in parallel, and hands those to `take` in order with the games done.
    fn each_chunk<T: Send + 'static>(
        &self,
        runner: &Runner,
        make: impl Fn(Vec<Row>) -> Result<T> + Sync,
        mut take: impl FnMut(T, u64) -> Result<()>,
    ) -> Result<Vec<Caveat>> {
        let contest = self.seat(runner)?;
        let rules = &self.setup.rules;
        let play = |game| {
            let (outcome, mut choices) = choices_in(&contest, game)?;
            let later = choices.split_off(choices.len().min(CHOICES_AT_ONCE));
            Ok((outcome, make(rows_of(rules, &outcome, &choices))?, later))
        };
        let work = |games: Range<u64>| games.map(play).collect::<Result<Vec<_>>>();
        let mut unfinished = 0;
        runner.spread(self.games(), Pace::ROWS, work, |played| {
            for (outcome, made, later) in played {
                unfinished += u64::from(outcome.winning_seat().is_none());
                let done = outcome.game + 1 - self.games.start;
                take(made, done)?;
                for part in later.chunks(CHOICES_AT_ONCE) {
                    runner.stop().check()?;
                    take(make(rows_of(rules, &outcome, part))?, done)?;
                }
            }
            Ok(())
        })?;
        let games = self.games.end - self.games.start;
        let caveats = Caveats::of(&self.players, &self.setup.rules);
        Ok(caveats.unfinished(unfinished, games, self.setup.throw_limit).list())
    }

    /// The data set of its moves. `watch` is told how many games are done.
    pub fn moves(&self, runner: &Runner, watch: &mut dyn FnMut(u64)) -> Result<MoveColumns> {
        let rules = &self.setup.rules;
        let mut columns = MoveColumns {
            facts: facts(rules).into_iter().map(|name| (name, Vec::new())).collect(),
            strategies: self.labels().collect(),
            features: features(rules).map(|feature| (feature.name(), Vec::new())).collect(),
            rules: rules.to_string(),
            players: self.seats(),
            ..MoveColumns::default()
        };
        let starts = self.starts();
        columns.caveats = self.each_chunk(runner, Ok, |rows, done| {
            columns.games.extend(rows.iter().map(|row| row.game));
            columns.positions.extend(rows.iter().map(|row| rules.notation(&row.position)));
            columns.starts.extend(rows.iter().map(|row| starts[usize::from(row.first)].clone()));
            for (index, (_, column)) in columns.facts.iter_mut().enumerate() {
                column.extend(rows.iter().map(|row| row.facts[index]));
            }
            for (index, (_, column)) in columns.features.iter_mut().enumerate() {
                column.extend(rows.iter().map(|row| row.features[index]));
            }
            watch(done);
            Ok(())
        })?;
        Ok(columns)
    }

    /// The same as CSV, which is handed to `write` a game at a time, with how many are done.
    pub(crate) fn stream_moves(
        &self,
        runner: &Runner,
        mut write: impl FnMut(&[u8], u64) -> Result<()>,
    ) -> Result<Vec<Caveat>> {
        let rules = &self.setup.rules;
        let (fact_count, feature_count) = (facts(rules).len(), features(rules).count());
        let columns = ["game"].into_iter().chain(facts(rules)).chain(["strategy", "position"]);
        let header: Vec<_> = columns.chain(features(rules).map(Feature::name)).chain(TABLE).collect();
        write(format!("{}\n", header.join(",")).as_bytes(), 0)?;
        let names: Vec<_> = self.labels().map(|label| text_cell(&label)).collect();
        let (label, starts) = (rules.to_string(), self.starts());
        let as_csv = |rows: Vec<Row>| -> csv::Result<Vec<u8>> {
            let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
            for of_one_position in rows.chunk_by(|a, b| a.position == b.position) {
                let position = rules.notation(&of_one_position[0].position);
                for row in of_one_position {
                    writer.serialize((
                        row.game,
                        &row.facts[..fact_count],
                        &names[row.facts[PLAYER] as usize],
                        &position,
                        &row.features[..feature_count],
                        (&label, self.seats(), &starts[usize::from(row.first)]),
                    ))?;
                }
            }
            Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
        };
        let make = |rows| as_csv(rows).map_err(|cause| Error::Failed(format!("cannot write CSV: {cause}")));
        self.each_chunk(runner, make, |text, done| write(&text, done))
    }
}
