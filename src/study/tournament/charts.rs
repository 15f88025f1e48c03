//! The charts of a tournament.

use ludolab_core::game::Rules;

use super::{Rating, Standings};
use crate::report::chart::{Bar, Chart, Entry, Heading, Unit};
use crate::report::text::{at_table, listed, opponents};

pub fn charts(found: &Standings, rules: &Rules) -> Vec<Chart> {
    // A shard may have played one half of every pair's games, and the other half of none.
    let has_both_halves = found.differences.iter().any(|gap| !gap.head_to_head.is_nan());
    let mut charts = Vec::new();
    charts.extend((!found.ratings.is_empty()).then(|| ratings(found, rules)));
    charts.extend(has_both_halves.then(|| head_to_head(found, rules)));
    charts.extend((!found.matrix.is_empty()).then(|| win_rates(found, rules)));
    charts
}

fn ratings(found: &Standings, rules: &Rules) -> Chart {
    let bar = |one: &Rating| {
        let bar = Bar::new(&one.strategy, one.rating);
        match &found.level_with(&one.strategy)[..] {
            [] => bar,
            level => bar.with_note(format!("Cannot be told from {}.", listed(level))),
        }
    };
    let caption = format!(
        "Strength in Elo points, with random at 0, from games against all the others {}, under {rules}. A player who is \
         120 points above another at the same table wins twice as often.",
        at_table(rules, found.players)
    );
    let bars: Vec<_> = found.ratings.iter().map(bar).collect();
    Heading::new("ratings", "Ratings", caption).bars(&bars, Unit::Plain, None)
}

/// As in `alone against three of the column`.
fn against(found: &Standings, rules: &Rules, whom: &str) -> String {
    match rules.options().teams {
        true => format!("against the {whom}"),
        false => format!("alone against {}", opponents(rules, found.players, &format!("of the {whom}"))),
    }
}

fn head_to_head(found: &Standings, rules: &Rules) -> Chart {
    let size = found.ratings.len();
    let mut rows: Vec<_> = found.ratings.iter().map(|one| (one.strategy.clone(), vec![None; size])).collect();
    let pairs = (0..size).flat_map(|higher| (higher + 1..size).map(move |lower| (higher, lower)));
    for ((higher, lower), gap) in pairs.zip(&found.differences) {
        let entry = |sign: f64| {
            let value = sign * 100.0 * gap.head_to_head + 0.0;
            (!value.is_nan()).then_some(Entry { value, is_sure: gap.head_to_head_real })
        };
        rows[higher].1[lower] = entry(1.0);
        rows[lower].1[higher] = entry(-1.0);
    }
    let caption = format!(
        "The percentage of games that the row wins {}, less what the column wins {}, under {rules}. Above 0, in blue, \
         the row is the better. A figure in brackets could be chance.",
        against(found, rules, "column"),
        against(found, rules, "row")
    );
    Heading::new("head-to-head", "Head to head", caption).matrix(&rows, 0.0)
}

fn win_rates(found: &Standings, rules: &Rules) -> Chart {
    let row = |one: &String| {
        let rates = found.row(one).map(|duel| Some(Entry { value: 100.0 * duel?.win_rate, is_sure: true }));
        (one.clone(), rates.collect())
    };
    let fair = 100.0 / found.players as f64;
    let caption = format!(
        "The percentage of games that the row wins {}, under {rules}. Blue is above the fair share of {fair:.1}, and orange \
         below. No 95% interval reaches further than {:.2} from its figure.",
        against(found, rules, "column"),
        100.0 * found.widest_reach()
    );
    Heading::new("matrix", "Who beats whom", caption).matrix(&Vec::from_iter(found.names().map(row)), fair)
}
