//! What a strategy gives away.

use ludolab_core::Result;

use super::{Grading, MistakeKind};
use crate::report::caveat::{Caveat, framed};
use crate::report::page::{Heading, bars, in_percent};
use crate::report::sheet::{Row, fields, to_csv_with};
use crate::report::text::{Align, NO_GAMES, counted, piece, table};
use crate::report::{Chart, Printed, Report, summary_json};
use crate::wording::Setting;

impl Printed for Grading {
    fn text(&self) -> String {
        let grade = self.summary();
        if grade.games == 0 {
            return framed(&grade.caveats, &format!("{NO_GAMES}\n"));
        }
        if grade.unfinished == grade.games {
            let text =
                format!("There is no grade, since no game was finished; raise {}.\n", Setting::MaxThrows);
            return framed(&grade.caveats, &text);
        }
        let mut text = format!(
            "Against {}, {} gives away {:.2} points of winning chance a game (95% interval {:.2} to {:.2}), in {:.1} choices.\n\
             {} of {} for {} players, seed {}\n",
            grade.judge,
            grade.strategy,
            100.0 * grade.loss_per_game,
            100.0 * grade.ci_low,
            100.0 * grade.ci_high,
            grade.decisions_per_game,
            counted(grade.games, "game"),
            grade.rules,
            grade.players,
            grade.seed
        );
        let row = |MistakeKind { kind, per_game, loss_per_game, example }: &MistakeKind| {
            let [played, best] = [example.played, example.best].map(piece);
            vec![
                kind.clone(),
                format!("{:.2}", 100.0 * loss_per_game),
                format!("{per_game:.2}"),
                format!(
                    "`{}`, throw {}: moved {played}, not {best} ({:.1} points)",
                    example.position,
                    example.die,
                    100.0 * example.cost
                ),
            ]
        };
        if !grade.mistakes.is_empty() {
            let aligns = [Align::Left, Align::Right, Align::Right, Align::Left];
            text += "\n";
            text += &table(
                &["mistake", "points a game", "times a game", "the worst"],
                &aligns,
                grade.mistakes.iter().map(row),
            );
        }
        framed(&grade.caveats, &text)
    }

    fn json(&self) -> Result<String> {
        summary_json(&self.summary())
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.summary().caveats
    }
}

impl Report for Grading {
    /// A row for each kind of mistake, or one with only the totals.
    fn csv(&self) -> Result<String> {
        let grade = self.summary();
        // New columns go at the end.
        let (later, totals): (Row, Row) =
            fields(&grade).into_iter().partition(|(column, _)| column == "unfinished");
        let row = |kind: &MistakeKind| {
            let parts = fields(kind).into_iter().chain(fields(&kind.example));
            [
                totals.clone(),
                parts.map(|(column, cell)| (format!("mistake_{column}"), cell)).collect(),
                later.clone(),
            ]
            .concat()
        };
        to_csv_with(
            &grade.caveats,
            if grade.mistakes.is_empty() {
                vec![fields(&grade)]
            } else {
                grade.mistakes.iter().map(row).collect()
            },
        )
    }

    fn title(&self) -> &str {
        "A grade"
    }

    fn subject(&self) -> String {
        let found = self.summary();
        format!("{} against {}, under {}, seed {}", found.strategy, found.judge, found.rules, found.seed)
    }

    fn charts(&self) -> Vec<Chart> {
        charts(self)
    }
}

fn charts(grading: &Grading) -> Vec<Chart> {
    let found = grading.summary();
    if found.games == found.unfinished {
        return Vec::new();
    }
    let loss = [(found.strategy, in_percent(found.loss_per_game, found.ci_low, found.ci_high))];
    let caption = format!(
        "The chance of winning that its moves give away in a game, in percentage points, beside those that {} would make. It played {} against that judge, under {}. The error bar is a 95% interval.",
        found.judge,
        counted(found.games, "game"),
        found.rules
    );
    vec![bars(Heading::new("loss", "Given away", caption), loss, None, "")]
}
