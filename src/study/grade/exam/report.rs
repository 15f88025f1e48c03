//! How a strategy did in a set of positions.

use ludolab_core::Result;
use ludolab_core::game::Rules;

use super::set::LEAST_STAKE;
use super::{Answer, Exam, ExamSummary, KindScore, Mark, NamedMove, Score};
use crate::report::chart::{Bar, Chart, Heading, Unit};
use crate::report::sheet::{Row, fields, or_empty, row, text_cell, to_csv_with};
use crate::report::text::{Align, counted, table, thousands};
use crate::report::{Document, Printed, Table, summary_json};
use crate::stats::Estimate;
use crate::study::grade::marks::moment;

const WORST_SHOWN: usize = 5;

/// The CSV's first columns, which are the same in every row.
const SET_COLUMNS: [&str; 5] = ["strategy", "judge", "rules", "players", "seed"];

impl Printed for Exam {
    fn document(&self) -> Document {
        let found = self.summary();
        let ExamSummary { strategy, judge, rules, players, seed, score, .. } = &found;
        let positions = counted(score.positions, "position");
        let subject = format!("{strategy} in {positions} of {rules}, judged by {judge}, seed {seed}");
        let mut document = Document::new("A grade", &subject, &found.caveats);
        if score.positions == 0 {
            document.answer("No position has been asked yet.");
            return document;
        }
        document
            .answer(&verdict(&found))
            .directly_above()
            .say(&format!("{positions} of {rules} for {players} players, seed {seed}"));
        document.charts(charts(&found)).table(kinds(&found)).say(&format!(
            "The means are over these positions, and not over a game's decisions: the kinds take turns, however rare \
             they are in play.\nEach position is from a game of {judge} against itself, and has at least {} points \
             between its best move and its worst.",
            points(LEAST_STAKE)
        ));
        if let Some(worst) = worst_answers(&found.answers, &self.setup.rules) {
            document.table(worst);
        }
        document
    }

    fn json(&self) -> Result<String> {
        summary_json(&self.summary())
    }

    /// A row for each position that has been asked.
    fn csv(&self) -> Result<String> {
        let found = self.summary();
        if found.answers.is_empty() {
            return Ok(SET_COLUMNS.join(",") + "\n");
        }
        let ExamSummary { strategy, judge, rules, players, seed, .. } = &found;
        let cells =
            [text_cell(strategy), text_cell(judge), text_cell(rules), players.to_string(), seed.to_string()];
        let set: Row = SET_COLUMNS.map(String::from).into_iter().zip(cells).collect();
        let row = |answer: &Answer| {
            let moves =
                [move_cells("played", answer.played.as_ref()), move_cells("best", Some(&answer.best))];
            let mut own = fields(answer);
            // Without a move, this is an empty cell and not an object.
            own.retain(|(column, _)| column != "played");
            [set.clone(), own, moves.concat()].concat()
        };
        to_csv_with(&found.caveats, found.answers.iter().map(row))
    }

    /// The strategy plays no games, whose captures could be shown.
    fn is_of_one_game(&self) -> bool {
        false
    }
}

fn move_cells(name: &str, named: Option<&NamedMove>) -> Row {
    row! {
        format!("{name}_from") => or_empty(named.map(|named| named.from)),
        format!("{name}_value") => or_empty(named.and_then(|named| named.value)),
        format!("{name}_choice") => or_empty(named.and_then(|named| named.choice)),
        format!("{name}_text") => or_empty(named.map(|named| text_cell(&named.text))),
    }
}

fn points(chance: f64) -> String {
    format!("{:.2}", 100.0 * chance)
}

fn share(rate: f64) -> String {
    format!("{:.0}%", 100.0 * rate)
}

fn verdict(ExamSummary { strategy, judge, score, answers, .. }: &ExamSummary) -> String {
    let Estimate { value: loss, ci_low, ci_high } = score.loss_per_decision;
    let mut lines = vec![
        format!(
            "As {judge} judges it, {strategy} gives away {} points of winning chance a position (95% interval {} to {}).",
            points(loss),
            points(ci_low),
            points(ci_high)
        ),
        format!(
            "It finds the best move in {} (95% interval {} to {}).",
            share(score.agreement.value),
            share(score.agreement.ci_low),
            share(score.agreement.ci_high)
        ),
        format!(
            "In the same positions random would on average give away {} points, and find the best move in {}.",
            points(score.random_loss_per_decision),
            share(score.random_agreement)
        ),
    ];
    for (mark, count, word) in [(Mark::Illegal, score.illegal, "illegal"), (Mark::Late, score.late, "late")] {
        if let Some(first) = answers.iter().find(|answer| answer.mark == mark) {
            lines.push(format!(
                "{} counted as the worst move. At number {} it {}.",
                counted(count, &format!("{word} answer")),
                first.number,
                first.problem.as_deref().unwrap_or_default()
            ));
        }
    }
    lines.join("\n")
}

fn kinds(found: &ExamSummary) -> Table {
    let row = |KindScore { kind, score }: &KindScore| {
        let Estimate { value, ci_low, ci_high } = score.loss_per_decision;
        vec![
            kind.to_string(),
            thousands(score.positions),
            share(score.agreement.value),
            points(value),
            format!("{} to {}", points(ci_low), points(ci_high)),
            points(score.random_loss_per_decision),
            kind.question().to_owned(),
        ]
    };
    let header = ["kind", "positions", "best move", "points lost", "95% interval", "random's", "the choice"];
    let aligns = [[Align::Left].as_slice(), &[Align::Right; 5], &[Align::Left]].concat();
    table(&header, &aligns, found.kinds.iter().map(row))
}

/// `None` if every answer was the best.
fn worst_answers(answers: &[Answer], rules: &Rules) -> Option<Table> {
    let mut wrong = Vec::from_iter(answers.iter().filter(|answer| answer.mark != Mark::Best));
    wrong.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    let row = |answer: &&Answer| {
        let lapse = if answer.mark == Mark::Late { "(late)" } else { "(illegal)" };
        vec![
            format!("{}, {}", answer.number, answer.kind),
            points(answer.loss),
            moment(rules, &answer.position, answer.die),
            answer.played.as_ref().map_or(lapse, |played| &played.text).to_owned(),
            answer.best.text.clone(),
        ]
    };
    let header = ["worst answers", "points lost", "position", "played", "best"];
    let aligns = [Align::Left, Align::Right, Align::Left];
    (!wrong.is_empty()).then(|| table(&header, &aligns, wrong.iter().take(WORST_SHOWN).map(row)))
}

fn charts(found: &ExamSummary) -> Vec<Chart> {
    let bar = |name: &str, score: &Score| {
        let random = points(score.random_loss_per_decision);
        let note = format!("{}, in which random gives away {random}", counted(score.positions, "position"));
        Bar::new(name, score.loss_per_decision).with_note(note)
    };
    let caption = format!(
        "The chance of winning that {} gives away in a position, in percentage points, as {} judges it under {}.",
        found.strategy, found.judge, found.rules
    );
    let by_kind = Vec::from_iter(found.kinds.iter().map(|kind| bar(&kind.kind.to_string(), &kind.score)));
    vec![
        Heading::new("loss", "Given away", format!("{caption} The upright line is what random gives away."))
            .bars(
                &[bar(&found.strategy, &found.score)],
                Unit::Points,
                Some(found.score.random_loss_per_decision),
            ),
        Heading::new("kinds", "By kind of decision", caption).bars(&by_kind, Unit::Points, None),
    ]
}
