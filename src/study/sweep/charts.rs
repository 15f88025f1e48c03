//! The charts of a sweep: lines for one key, and heat maps for more.

use super::grid::{Dimension, shown};
use super::{CellSummary, Sweep, SweepSummary};
use crate::engine::Seating;
use crate::report::chart::{Chart, Heading, Line, Patch, Rank, Scale, Unit};
use crate::report::text::counted;
use crate::stats::Estimate;

/// With three keys or more, there is a map for each set of values of all but the last two.
const MOST_MAPS: usize = 24;
/// Of the cells that tie for best, a caption names at most this many.
const MOST_IN_A_CAPTION: usize = 6;

pub fn charts(sweep: &Sweep, found: &SweepSummary) -> Vec<Chart> {
    let fixed = if sweep.cells.setup.seating == Seating::Fixed { " The seating is fixed." } else { "" };
    let games = counted(found.games_per_cell, "game");
    let scope = format!("{}, in {games} for each cell.{fixed}", sweep.scope(found));
    let verdict = sweep.verdict(found, MOST_IN_A_CAPTION).join(" ");
    let drawing = Drawing { sweep, found, scope, verdict };
    match &sweep.cells.dimensions[..] {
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
    Some(cell.run.players.get(player).filter(|_| cell.run.games > 0)?.estimate())
}

fn length(CellSummary { run, .. }: &CellSummary) -> Option<Estimate> {
    (run.games > 1).then(|| Estimate::of_mean(run.mean_throws, run.throws.sd, run.games))
}

struct Drawing<'a> {
    sweep: &'a Sweep,
    found: &'a SweepSummary,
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
        let fair: Vec<_> = found.cells.iter().map(|cell| cell.run.fair_share).collect();
        let of_rates =
            format!("{verdict} The percentage of games that one player wins, with 95% intervals: {scope}");
        let of_lengths = format!("The mean number of throws in a game, with 95% intervals: {scope}");
        let lengths = [line(String::new(), &length)];
        vec![
            Heading::new("win-rates", "Win rates", of_rates).lines(across, &rates, &fair, Unit::Percent),
            Heading::new("lengths", "Game length", of_lengths).lines(across, &lengths, &[], Unit::Plain),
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
        let reach =
            100.0 * rates.iter().flat_map(|patch| patch.figure).map(Estimate::reach).fold(0.0, f64::max);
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
            charts.push(heading.heat_map([down, across], &rates, first, Unit::Percent));
        }
        if maps == 1 {
            let lengths: Vec<_> =
                found.cells.iter().map(|cell| Patch { figure: length(cell), rank: Rank::Other }).collect();
            let caption = format!("The mean number of throws in a game: {scope}");
            let heading = Heading::new("lengths", "Game length", caption);
            charts.push(heading.heat_map([down, across], &lengths, 0, Unit::Plain));
        }
        charts
    }
}
