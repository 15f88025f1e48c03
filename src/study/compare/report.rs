//! The result of a comparison.

use ludolab_core::Result;

use super::{Comparison, ComparisonSummary, Question, Verdict};
use crate::report::caveat::{Caveat, framed};
use crate::report::page::{Heading, bars, in_percent, win_rates};
use crate::report::sheet::{fields, to_csv_with};
use crate::report::text::{NO_GAMES, counted, opponents, percent, points, thousands};
use crate::report::{Chart, Printed, Report, summary_json};
use crate::stats::Estimate;
use crate::wording::Setting;

fn answer(comparison: &Comparison, found: &ComparisonSummary) -> String {
    if found.games == 0 {
        return format!("{NO_GAMES}\n");
    }
    let ComparisonSummary { a, b, .. } = found;
    let margin = (found.margin * 1e8).round() / 1e6;
    let difference =
        points(Estimate { value: found.difference, ci_low: found.ci_low, ci_high: found.ci_high });
    let verdict = match (found.verdict, comparison.question) {
        (Verdict::Inconclusive, _) if comparison.is_hopeless() => {
            return format!(
                "There is no verdict on {a} and {b}, since the unfinished games could change it; raise {}.\n",
                Setting::MaxThrows
            );
        }
        (Verdict::Equal | Verdict::NoWorse, _) if found.same_moves => {
            return format!(
                "{a} and {b} made the same moves, by every sign: each game had the same length, captures and winner.\n"
            );
        }
        (Verdict::Better, _) => format!("{a} is better than {b}"),
        (Verdict::Worse, Question::IsNoWorse) => format!("{a} is worse than {b} by over {margin} points"),
        (Verdict::Worse, _) => format!("{a} is worse than {b}"),
        (Verdict::Equal, _) => format!("{a} and {b} are equal within {margin} points"),
        (Verdict::NoWorse, _) => format!("{a} is no worse than {b}, within {margin} points"),
        (_, Question::IsNoWorse) => {
            format!("It is inconclusive whether {a} is within {margin} points of {b}")
        }
        _ => format!("It is inconclusive whether {a} is better than {b}"),
    };
    format!("{verdict}: {difference}.\n")
}

impl Comparison {
    fn against(&self, found: &ComparisonSummary) -> String {
        format!(
            "against {}, under {}",
            opponents(&self.setup.rules, found.players, &found.against),
            found.rules
        )
    }
}

impl Printed for Comparison {
    fn text(&self) -> String {
        let found = self.summary();
        let a = &found.a;
        let b = &found.b;
        let mut text = answer(self, &found);
        if found.games == 0 {
            return framed(&found.caveats, &text);
        }
        if let Some(games) = found.games_still_needed {
            let unit = 10u64.pow(games.ilog10().saturating_sub(1));
            text += &format!(
                "If the rates hold, about {} more games each would settle it.\n",
                thousands(games.next_multiple_of(unit))
            );
        }
        text += &format!(
            "\nAgainst {}, {a} won {} and {b} won {}, in {} each of {}, seed {}.\n",
            opponents(&self.setup.rules, found.players, &found.against),
            percent(found.a_win_rate),
            percent(found.b_win_rate),
            counted(found.games, "game"),
            found.rules,
            found.seed
        );
        text += &format!(
            "Playing both on the same dice saved {:.0}% of the games.\n",
            (100.0 * found.pairing_saved).round() + 0.0
        );
        framed(&found.caveats, &text)
    }

    fn json(&self) -> Result<String> {
        summary_json(&self.summary())
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.summary().caveats
    }
}

impl Report for Comparison {
    fn csv(&self) -> Result<String> {
        let found = self.summary();
        to_csv_with(&found.caveats, [fields(&found)])
    }

    fn title(&self) -> &str {
        "A comparison"
    }

    fn subject(&self) -> String {
        let found = self.summary();
        format!("{} and {}, each {}, seed {}", found.a, found.b, self.against(&found), found.seed)
    }

    fn answer(&self) -> String {
        let found = self.summary();
        format!(
            "{} A point is one more win in a hundred games, {}.",
            answer(self, &found).trim_end(),
            self.against(&found)
        )
    }

    fn charts(&self) -> Vec<Chart> {
        charts(self)
    }
}

fn charts(comparison: &Comparison) -> Vec<Chart> {
    let found = comparison.summary();
    if found.games == 0 {
        return Vec::new();
    }
    let [of_a, of_b] = comparison.rates();
    let scope = format!("by each, in {} {}", counted(found.games, "game"), comparison.against(&found));
    let rates = vec![(found.a.clone(), of_a), (found.b.clone(), of_b)];
    let gap = [(
        format!("{} less {}", found.a, found.b),
        in_percent(found.difference, found.ci_low, found.ci_high),
    )];
    let caption = format!(
        "The gap in the percentage of games won {scope}. The upright line is no gap. This 95% interval allows for stopping early; those of the two rates do not."
    );
    vec![
        bars(Heading::new("difference", "The difference", caption), gap, Some(0.0), ""),
        win_rates("win-rates", "Win rates", &scope, rates, found.players),
    ]
}
