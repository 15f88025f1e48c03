//! The result of a comparison.

use super::sheet::{fields, to_csv};
use super::text::{counted, opponents, percent, points, thousands};
use super::{Printed, Report};
use crate::Result;
use crate::record::to_json;
use crate::stats::Estimate;
use crate::study::{Comparison, Verdict};

impl Printed for Comparison {
    fn text(&self) -> String {
        let found = self.summary();
        let (a, b) = (&found.a, &found.b);
        let margin = (found.margin * 1e8).round() / 1e6;
        let verdict = match found.verdict {
            Verdict::Better => format!("{a} is better than {b}"),
            Verdict::Worse => format!("{a} is worse than {b}"),
            Verdict::Equal => format!("{a} and {b} are equal within {margin} points"),
            Verdict::Inconclusive => format!("It is inconclusive whether {a} is better than {b}"),
        };
        let difference =
            points(Estimate { value: found.difference, ci_low: found.ci_low, ci_high: found.ci_high });
        let mut text = format!("{verdict}: {difference}.\n");
        if let Some(games) = found.games_still_needed {
            let unit = 10u64.pow(games.ilog10().saturating_sub(1));
            text += &format!(
                "If the rates hold, about {} more games each would settle it.\n",
                thousands(games.next_multiple_of(unit))
            );
        }
        text += &format!(
            "\nAgainst {}, {a} won {} and {b} won {}, in {} each of {}, seed {}.\n",
            opponents(found.players, &found.against),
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
        if found.unfinished > 0 {
            text += &format!("Unfinished, and won by nobody: {}.\n", counted(found.unfinished, "game"));
        }
        text
    }

    fn json(&self) -> Result<String> {
        to_json(&self.summary())
    }
}

impl Report for Comparison {
    fn csv(&self) -> Result<String> {
        to_csv(&[fields(&self.summary())])
    }
}
