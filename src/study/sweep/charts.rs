//! The charts of a sweep: lines for one key, and heat maps for more.

use super::grid::{Dimension, shown};
use super::report::MOST_IN_A_CAPTION;
use super::{CellSummary, Sweep, SweepSummary};
use crate::engine::Seating;
use crate::report::Chart;
use crate::report::page::{Heading, Line, Patch, Rank, Scale, lines, patches};
use crate::report::text::counted;
use crate::stats::Estimate;

/// With three keys or more, there is a map for each set of values of all but the last two.
const MOST_MAPS: usize = 24;

pub fn charts(sweep: &Sweep) -> Vec<Chart> {
    let found = sweep.summary();
    let fixed = if sweep.cells.setup.seating == Seating::Fixed { " The seating is fixed." } else { "" };
    let scope = format!(
        "{}, in {} for each cell.{fixed}",
        sweep.scope(&found),
        counted(found.games_per_cell, "game")
    );
    let drawing =
        Drawing { sweep, verdict: sweep.verdict(&found, MOST_IN_A_CAPTION).join(" "), found, scope };
    match &sweep.cells.dimensions[..] {
        _ if drawing.found.games == 0 => Vec::new(),
        [only] => drawing.lines(&scale(only)),
        [.., down, across] => drawing.maps(&scale(down), &scale(across)),
        [] => Vec::new(),
    }
}

fn scale(dimension: &Dimension) -> Scale {
    Scale {
        name: dimension.key.clone(),
        labels: dimension.values.iter().map(shown).collect(),
        numbers: dimension.values.iter().map(|value| value.as_f64()).collect(),
    }
}

fn win_rate(cell: &CellSummary, player: usize) -> Option<Estimate> {
    let player = cell.run.players.get(player).filter(|_| cell.run.games > 0)?;
    Some(player.estimate().map(|rate| 100.0 * rate))
}

fn length(CellSummary { run, .. }: &CellSummary) -> Option<Estimate> {
    (run.games > 1).then(|| Estimate::of_mean(run.mean_throws, run.throws.sd, run.games))
}

struct Drawing<'a> {
    sweep: &'a Sweep,
    found: SweepSummary,
    scope: String,
    verdict: String,
}

impl Drawing<'_> {
    fn lines(&self, across: &Scale) -> Vec<Chart> {
        let Self { found, scope, verdict, .. } = self;
        let line = |name: String, figure: &dyn Fn(&CellSummary) -> Option<Estimate>| Line {
            name,
            points: found.cells.iter().map(figure).collect(),
        };
        let strategies = &self.sweep.cells.strategies;
        let is_fixed = self.sweep.cells.setup.seating == Seating::Fixed;
        let seats = found.cells.iter().map(|cell| cell.run.players.len()).max().unwrap_or(0);
        let mut rates = Vec::new();
        for player in 0..seats {
            let name = strategies[player.min(strategies.len() - 1)].name();
            let earlier = strategies.iter().take(player).skip(usize::from(strategies.len() > 1));
            if is_fixed {
                rates.push(line(format!("seat {player}: {name}"), &|cell| win_rate(cell, player)));
            } else if earlier.map(|other| other.name()).all(|other| other != name) {
                rates.push(line(name.to_owned(), &|cell| win_rate(cell, player)));
            }
        }
        let fair: Vec<_> = found.cells.iter().map(|cell| 100.0 * cell.run.fair_share).collect();
        let of_rates =
            format!("{verdict} The percentage of games that one player wins, with 95% intervals: {scope}");
        let of_lengths = format!("The mean number of throws in a game, with 95% intervals: {scope}");
        vec![
            lines(Heading::new("win-rates", "Win rates", of_rates), across, &rates, &fair, "%"),
            lines(
                Heading::new("lengths", "Game length", of_lengths),
                across,
                &[line(String::new(), &length)],
                &[],
                "",
            ),
        ]
    }

    fn maps(&self, down: &Scale, across: &Scale) -> Vec<Chart> {
        let Self { found, scope, verdict, sweep } = self;
        let size = down.labels.len() * across.labels.len();
        let maps = found.cells.len() / size;
        let rank = |index| match &found.best {
            Some(best) if best.cell == index && best.is_alone() => Rank::Best,
            Some(best) if best.includes(index) => Rank::Level,
            _ => Rank::Other,
        };
        let rates: Vec<_> = (found.cells.iter().enumerate())
            .map(|(index, cell)| Patch { figure: win_rate(cell, 0), rank: rank(index) })
            .collect();
        let reach = rates.iter().flat_map(|patch| patch.figure).map(Estimate::reach).fold(0.0, f64::max);
        let mut charts = Vec::new();
        for first in (0..maps.min(MOST_MAPS)).map(|map| map * size) {
            let held = &sweep.cells.changes(first, |_| true)[..found.keys.len() - 2];
            let part = match maps {
                1 => String::new(),
                _ => format!("Map {} of {maps}, with {}. ", first / size + 1, held.join(", ")),
            };
            let caption = format!(
                "{part}{verdict} The percentage of games won by {scope} No 95% interval reaches further than {reach:.2} from its figure."
            );
            let heading = Heading::new("win-rates", "Win rates", caption);
            charts.push(patches(heading, [down, across], &rates, first, "%"));
        }
        if maps == 1 {
            let lengths: Vec<_> =
                found.cells.iter().map(|cell| Patch { figure: length(cell), rank: Rank::Other }).collect();
            let caption = format!("The mean number of throws in a game: {scope}");
            charts.push(patches(
                Heading::new("lengths", "Game length", caption),
                [down, across],
                &lengths,
                0,
                "",
            ));
        }
        charts
    }
}
