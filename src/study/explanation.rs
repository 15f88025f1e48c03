//! Why a strategy of weights or formulas makes the move that it does.

use ludolab_core::game::{Decision, Move};
use ludolab_core::{Result, Stop};
use serde::Serialize;

use crate::report::text::{WORDS_THEN_NUMBERS, table};
use crate::strategy::{Heuristic, Policy};

/// A 7 of Sorry! can have forty choices, which no terminal holds side by side.
const MAX_COLUMNS: usize = 5;

/// How one move is scored.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The value of each of the strategy's preferences, in order.
    pub prefer: Vec<Preference>,
    /// Each of its weights.
    pub terms: Vec<TermPart>,
    /// The sum of their parts.
    pub score: f64,
    /// Whether the strategy plays it, or one that is tied with it.
    pub chosen: bool,
}

/// One formula of `prefer`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Preference {
    /// The formula.
    pub term: String,
    /// Its value for the move.
    pub value: i64,
}

/// One weight's part in a score.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TermPart {
    /// The feature or formula.
    pub term: String,
    /// Its weight.
    pub weight: f64,
    /// Its value for the move.
    pub value: i64,
    /// The one times the other.
    pub part: f64,
}

/// Weights have three decimals, so anything finer is an error of floating point.
fn exact(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

impl Explanation {
    pub(super) fn new(heuristic: &Heuristic, decision: &Decision<'_>, legal: Move) -> Result<Self> {
        let value = |term: &str| -> Result<i64> {
            Ok(heuristic.formula(term)?.expression.value(&|feature| decision.feature(feature, legal)))
        };
        let preference = |term: &str| Ok(Preference { term: term.into(), value: value(term)? });
        let part = |(term, weight): (&str, f64)| {
            let value = value(term)?;
            Ok(TermPart { term: term.into(), weight, value, part: exact(weight * value as f64) })
        };
        let terms: Vec<_> = heuristic.weights().map(part).collect::<Result<_>>()?;
        let standings = Policy::Formulas(heuristic.clone().into()).scores(decision, &Stop::default())?;
        Ok(Self {
            prefer: heuristic.preferences().map(preference).collect::<Result<_>>()?,
            score: exact(terms.iter().map(|term| term.part).sum()),
            terms,
            chosen: standings.iter().all(|&other| other <= standings[usize::from(legal.action)]),
        })
    }
}

/// A column for each of the first few named moves, one of which is played. Terms that are 0 for all of them are named below it.
pub(super) fn explanation_table(judge: &str, mut moves: Vec<(String, &Explanation)>) -> String {
    let chosen: Vec<_> = moves.iter().filter(|(_, each)| each.chosen).map(|(name, _)| name.clone()).collect();
    let played = moves.iter().position(|(_, each)| each.chosen).unwrap_or(0);
    if played >= MAX_COLUMNS {
        moves.swap(played, MAX_COLUMNS - 1);
    }
    moves.truncate(MAX_COLUMNS);
    let Some((_, first)) = moves.first() else { return String::new() };
    let row = |term: &str, weight: &str, cell: &dyn Fn(&Explanation) -> String| {
        let cells = moves.iter().map(|(_, each)| cell(each));
        Vec::from_iter([term.to_owned(), weight.to_owned()].into_iter().chain(cells))
    };
    let mut rows = Vec::new();
    for (index, preference) in first.prefer.iter().enumerate() {
        let order = format!("prefer {}", index + 1);
        rows.push(row(&preference.term, &order, &|each| each.prefer[index].value.to_string()));
    }
    let mut idle = Vec::new();
    for (index, term) in first.terms.iter().enumerate() {
        if moves.iter().any(|(_, each)| each.terms[index].part != 0.0) {
            rows.push(row(&term.term, &term.weight.to_string(), &|each| each.terms[index].part.to_string()));
        } else {
            idle.push(term.term.as_str());
        }
    }
    rows.push(row("score", "", &|each| each.score.to_string()));
    let header: Vec<_> =
        ["term", "weight"].into_iter().chain(moves.iter().map(|(name, _)| name.as_str())).collect();
    let tie = if chosen.len() > 1 { ", at random" } else { "" };
    let idle = match idle.is_empty() {
        true => String::new(),
        false => format!("\nThe other terms are 0 for each of these moves: {}.", idle.join("; ")),
    };
    format!(
        "\n{judge} plays {}{tie}. Each term's part in the score:\n\n{}{idle}",
        chosen.join(" or "),
        table(&header, &WORDS_THEN_NUMBERS, rows)
    )
}
