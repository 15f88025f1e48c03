//! What each kind of record shows.

use std::collections::BTreeMap;

use maud::{PreEscaped, html};

use super::board::Drawing;
use super::canvas::Heading;
use super::charts::{bars, columns, curves, matrix};
use super::{Chart, Page};
use crate::error::{Error, Result};
use crate::record::Stored;
use crate::report::Printed;
use crate::report::text::{counted, opponents};
use crate::run::{Run, Runner, Work};
use crate::stats::{Estimate, Histogram};
use crate::study::{CaptureMap, Comparison, Duel, Generation, Grading, Luck, Tournament, Tuning};

/// Games played again to find where captures happen; and the same for strategies that are slow.
const SAMPLE_GAMES: u64 = 2400;
const SLOW_SAMPLE_GAMES: u64 = 24;

fn in_percent(value: f64, ci_low: f64, ci_high: f64) -> Estimate {
    Estimate { value, ci_low, ci_high }.map(|rate| 100.0 * rate)
}

fn percentages(
    heading: Heading,
    rows: impl IntoIterator<Item = (String, Estimate)>,
    mark: Option<f64>,
) -> Chart {
    let rows: Vec<_> = rows.into_iter().map(|(name, rate)| (name, rate.map(|rate| 100.0 * rate))).collect();
    bars(heading, &rows, 0.0, mark.map(|mark| 100.0 * mark), "%")
}

/// `scope` says who played whom.
fn win_rates(
    name: &'static str,
    title: &'static str,
    scope: &str,
    rows: Vec<(String, Estimate)>,
    players: usize,
) -> Chart {
    let caption = format!("{scope}. Error bars are 95% intervals, and the upright line is the fair share.");
    percentages(Heading::new(name, title, caption), rows, Some(1.0 / players as f64))
}

fn lengths(histogram: &Histogram) -> Chart {
    let (least, most) = (histogram.quantile(0.0), histogram.quantile(0.999));
    let (width, mut bins) = ((most - least) / 40 + 1, BTreeMap::<u32, f64>::new());
    for (throws, games) in histogram.bins().take_while(|bin| bin.0 <= most) {
        *bins.entry(throws / width * width).or_default() += 100.0 * games as f64 / histogram.total() as f64;
    }
    let bins: Vec<_> = bins.into_iter().map(|(start, share)| (f64::from(start), share)).collect();
    let caption = format!(
        "The share of games in each range of {}. The median is {}, and the longest 0.1% are left out.",
        counted(width.into(), "throw"),
        histogram.quantile(0.5)
    );
    columns(Heading::new("lengths", "Game length", caption), &bins, width.into(), "throws")
}

fn run_charts(run: &Run) -> Vec<Chart> {
    let mut found = run.summary();
    found.players.sort_by_key(|player| std::cmp::Reverse(player.wins));
    let rate = |wins| Estimate::rate(wins, found.games);
    let players = found.players.iter().map(|player| (player.strategy.clone(), rate(player.wins)));
    let orders = ["first", "second", "third", "fourth"].iter().zip(&found.by_throwing_order);
    let orders = orders.map(|(place, order)| (format!("throwing {place}"), rate(order.wins)));
    let (scope, size) = (
        format!("All at one table, in {} of {}", counted(found.games, "game"), found.rules),
        found.players.len(),
    );
    vec![
        win_rates("win-rates", "Win rates", &scope, players.collect(), size),
        win_rates("throwing-order", "Win rates by throwing order", &scope, orders.collect(), size),
        lengths(&run.tally().lengths),
    ]
}

fn comparison_charts(comparison: &Comparison) -> Vec<Chart> {
    let found = comparison.summary();
    let rate = |rate: f64| Estimate::rate((rate * found.games as f64).round() as u64, found.games);
    let scope = format!("Each against {}, under {}", opponents(found.players, &found.against), found.rules);
    let rates = vec![(found.a.clone(), rate(found.a_win_rate)), (found.b.clone(), rate(found.b_win_rate))];
    let gap = [(
        format!("{} less {}", found.a, found.b),
        in_percent(found.difference, found.ci_low, found.ci_high),
    )];
    let caption =
        "In points of win rate. This 95% interval allows for stopping early; those of the two rates do not.";
    vec![
        bars(Heading::new("difference", "The difference", caption), &gap, 0.0, Some(0.0), ""),
        win_rates("win-rates", "Win rates", &scope, rates, found.players),
    ]
}

fn tournament_charts(tournament: &Tournament) -> Vec<Chart> {
    let found = tournament.standings();
    let (mut ratings, mut rows) = (Vec::new(), Vec::new());
    for one in &found.ratings {
        ratings.push((
            one.strategy.clone(),
            Estimate { value: one.rating, ci_low: one.ci_low, ci_high: one.ci_high },
        ));
        rows.push((
            one.strategy.clone(),
            found.row(one).map(|duel| duel.map(|duel| 100.0 * duel.win_rate)).collect(),
        ));
    }
    let (fair, rules) = (100.0 / found.players as f64, &found.rules);
    let scale = format!(
        "On the Elo scale with random at 0, at tables of {} under {rules}, with 95% intervals.",
        found.players
    );
    let caption = format!(
        "The win % of the row alone against {}, under {rules}, each within ±{:.2}. Blue is above the fair share of \
         {fair:.1}, and orange below.",
        opponents(found.players, "of the column"),
        100.0 * found.widest_margin()
    );
    vec![
        bars(Heading::new("ratings", "Ratings", scale), &ratings, 0.0, None, ""),
        matrix(Heading::new("matrix", "Who beats whom", caption), &rows, fair),
    ]
}

fn tuning_charts(tuning: &Tuning) -> Vec<Chart> {
    let found = tuning.summary();
    let line =
        |rate: fn(&Generation) -> f64| tuning.history().iter().map(|past| 100.0 * rate(past)).collect();
    let against = |note: &'static str| {
        move |duel: &Duel| (format!("{}{note}", opponents(found.players, &duel.against)), duel.estimate())
    };
    let tuned = found.tuned_against.iter().map(against(" (tuned on)"));
    let results = tuned.chain(found.not_tuned_against.iter().map(against(""))).collect();
    let worths = found
        .features
        .iter()
        .map(|one| (one.feature.name().into(), in_percent(one.worth, one.ci_low, one.ci_high)));
    let search = "The candidates' mean win rate (solid) and the best one's (dashed), which luck flatters.";
    let worth = "Points of win rate lost when its weight is set to 0, with 95% intervals.";
    let scope = format!("The weights found, on fresh dice, under {}", found.rules);
    vec![
        curves(
            Heading::new("tuning", "The search", search),
            &[line(|past| past.mean_win_rate), line(|past| past.best_win_rate)],
            "generation",
        ),
        win_rates("win-rates", "Win rates", &scope, results, found.players),
        bars(
            Heading::new("features", "What each feature is worth", worth),
            &worths.collect::<Vec<_>>(),
            0.0,
            None,
            "",
        ),
    ]
}

fn luck_charts(luck: &Luck) -> Vec<Chart> {
    let found = luck.summary();
    let ladder = found.ladder.iter().map(|rung| (rung.strategy.clone(), rung.win_rate)).collect();
    let scope =
        format!("Each alone against {}, under {}", opponents(found.players, &found.field), found.rules);
    let swings = [("dice", found.split.dice_swings), ("decisions", found.split.decision_swings)];
    let moved =
        format!("How far {}'s chance of winning goes up and down in a game, in points.", found.strongest);
    let reigns: Vec<_> = found
        .reigns
        .iter()
        .map(|king| (format!("{}, longest {}", king.strategy, king.longest), king.mean))
        .collect();
    let [least, most] = found.lottery_longest_reign;
    let crown = format!(
        "The mean run of wins. Luck alone would give the upright line, and a longest of {least} to {most}."
    );
    vec![
        win_rates("ladder", "From best play to worst", &scope, ladder, found.players),
        percentages(
            Heading::new("choices", "How much choice there is", "With 95% intervals."),
            found.shares(),
            None,
        ),
        bars(
            Heading::new("swings", "Dice and decisions", moved),
            &swings.map(|(name, swing)| (name.to_owned(), swing.map(|swing| 100.0 * swing))),
            0.0,
            None,
            "",
        ),
        bars(Heading::new("reigns", "King Ludo", crown), &reigns, 0.0, Some(found.lottery_mean_reign), ""),
    ]
}

fn grading_charts(grading: &Grading) -> Vec<Chart> {
    let found = grading.summary();
    let loss = [(found.strategy, in_percent(found.loss_per_game, found.ci_low, found.ci_high))];
    let caption = format!("Points of winning chance a game against {}, under {}.", found.judge, found.rules);
    vec![bars(Heading::new("loss", "Given away", caption), &loss, 0.0, None, "")]
}

impl Page {
    /// Adds a section for a record. Some of its games are played again, for the map of captures.
    pub fn add_record(&mut self, stored: &mut Stored, runner: &Runner) -> Result<()> {
        match stored {
            Stored::Run(work) => self.add_work("A run", run_charts(work), work, runner),
            Stored::Comparison(work) => self.add_work("A comparison", comparison_charts(work), work, runner),
            Stored::Tournament(work) => self.add_work("A tournament", tournament_charts(work), work, runner),
            Stored::Tuning(work) => self.add_work("Tuning", tuning_charts(work), work, runner),
            Stored::Grading(work) => self.add_work("A grade", grading_charts(work), work, runner),
            Stored::Luck(work) => self.add_work("How much is luck?", luck_charts(work), work, runner),
            Stored::Solution(solution) => {
                self.sections.push(html! { h2 { "A solved game" } p { (solution.text()) } });
                Ok(())
            }
        }
    }

    fn add_work(
        &mut self,
        title: &str,
        mut charts: Vec<Chart>,
        work: &mut (impl Work + Printed),
        runner: &Runner,
    ) -> Result<()> {
        let mut notes = Vec::from_iter((!work.is_complete()).then(|| "This work is unfinished.".to_owned()));
        match heat_map(work, runner) {
            Ok(chart) => charts.push(chart),
            Err(Error::Input(cause)) => notes.push(format!("There is no map of captures, since {cause}.")),
            Err(error) => return Err(error),
        }
        let text = work.text();
        self.sections.push(html! {
            h2 { (title) }
            p { (text.lines().next().unwrap_or_default()) }
            @for note in &notes { p.note { (note) } }
            div.charts { @for chart in &charts { figure { (PreEscaped(&chart.svg)) } } }
            details { summary { "All the figures" } pre { (text) } }
        });
        self.charts.extend(charts);
        Ok(())
    }
}

fn heat_map(work: &mut impl Work, runner: &Runner) -> Result<Chart> {
    let is_quick = work.players_mut().iter().all(|player| player.is_quick());
    let games = work.progress().1.min(if is_quick { SAMPLE_GAMES } else { SLOW_SAMPLE_GAMES });
    let (tables, rules) = (work.contests(runner)?, &work.setup().rules);
    let map = CaptureMap::sample(&tables, rules.board(), games, runner)?;
    Ok(Drawing::new(rules, tables[0].players()).heat_map(&map))
}
