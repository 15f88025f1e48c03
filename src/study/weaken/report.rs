//! How weak a strategy has been made.

use std::f64::consts::{LN_2, LN_10};

use ludolab_core::Result;
use serde::Serialize;

use crate::player::Player;
use crate::report::caveat::{Caveat, as_two_lists};
use crate::report::text::{counted, percent, percent_interval};
use crate::report::{Document, Printed, summary_json};
use crate::strategy::Mistakes;
use crate::study::duel::Duel;

/// A weakened strategy: the JSON that `ludo weaken` prints.
#[derive(Clone, Debug, Serialize)]
pub struct Weakened {
    #[serde(skip)]
    pub player: Player,
    /// The win rate wanted.
    pub target: f64,
    /// How it goes wrong on purpose.
    pub mistakes: Mistakes,
    /// Its result on fresh dice.
    #[serde(flatten)]
    pub result: Duel,
    /// Players at the table.
    pub players: usize,
    pub rules: String,
    pub seed: u64,
    /// What could change its conclusion, and notes on who played.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
    /// Its opponents, in words.
    #[serde(skip)]
    pub rivals: String,
}

fn in_brief(Mistakes { random, worst, size }: Mistakes) -> String {
    let [random, worst_share] = [random, worst].map(|share| format!("{:.1}%", 100.0 * share));
    match (size, worst > 0.0) {
        (Some(size), false) => format!("mistakes of size {size}"),
        (Some(size), true) => {
            format!("the worst move on {worst_share} of its choices and mistakes of size {size} on the rest")
        }
        (None, false) => format!("a random move on {random} of its choices"),
        (None, true) => format!("a random move on {random} of its choices and its worst on {worst_share}"),
    }
}

/// A line that says what a size of mistakes comes to.
fn meaning_of(size: f64) -> String {
    /// The most that a move can cost in an even game.
    const EVERYTHING: f64 = 50.0;
    let [half, tenth] = [LN_2, LN_10].map(|fall| size * fall);
    let decimals = if half < 1.0 { 2 } else { 1 };
    let habit = match size {
        0.0 => "It keeps to its own choices".to_owned(),
        _ if tenth > EVERYTHING => "What a move costs hardly puts it off".to_owned(),
        _ => format!(
            "In an even game, a move that gives away {half:.decimals$} points of winning chance is half as likely as its own \
             choice, and one that gives away {tenth:.decimals$} a tenth as likely"
        ),
    };
    format!("{habit}. It always takes a win.\n")
}

impl Printed for Weakened {
    fn document(&self) -> Document {
        let Self { result, mistakes, .. } = self;
        let mut document = Document::new("Weakening", "", &self.caveats);
        document.answer(&format!(
            "With {}, {} wins {} (95% interval {}) against {}.\n{}{} of {}, seed {}",
            in_brief(*mistakes),
            result.strategy,
            percent(result.win_rate),
            percent_interval(result.ci_low, result.ci_high),
            self.rivals,
            mistakes.size.map(meaning_of).unwrap_or_default(),
            counted(result.games, "fresh game"),
            self.rules,
            self.seed
        ));
        document
    }

    fn json(&self) -> Result<String> {
        summary_json(self)
    }
}
