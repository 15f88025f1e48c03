//! The results of a run.

use std::collections::BTreeMap;

use ludolab_core::Result;

use super::ranking::Entry;
use super::{OrderSummary, PlayerSummary, Run, Summary};
use crate::engine::Seating;
use crate::report::caveat::{Caveat, framed};
use crate::report::page::{Heading, columns, win_rates};
use crate::report::sheet::{Row, figure, or_empty, row, text_cell, to_csv_with};
use crate::report::text::{
    Align, NO_GAMES, WORDS_THEN_NUMBERS, counted, listed, percent, percent_interval, points, share_of_games,
    table, thousands,
};
use crate::report::{Chart, Printed, Report, summary_json};
use crate::stats::{Estimate, Histogram};

const ORDINALS: [&str; 4] = ["1st", "2nd", "3rd", "4th"];

impl Printed for Run {
    fn text(&self) -> String {
        let summary = self.summary();
        let mut heading = format!(
            "{} of {}{}, seed {}\n",
            counted(summary.games, "game"),
            summary.rules,
            whereabouts(&summary),
            summary.seed
        );
        if self.setup().rules.options().teams {
            heading += "Results are by side: partners win together.\n";
        }
        let mut sections = vec![heading];
        if summary.games > 0 {
            let ranked: Vec<_> = best_first(&summary).into_iter().map(|(_, player)| player).collect();
            sections.extend([ranking(&summary), verdict(&summary) + "\n"]);
            sections.extend(places(&summary, &ranked));
            sections.extend(summary.position.is_none().then(|| throwing_order(&summary, &ranked)));
            sections.push(lengths(&summary));
        }
        framed(&summary.caveats, &sections.join("\n"))
    }

    fn json(&self) -> Result<String> {
        summary_json(&self.summary())
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.summary().caveats
    }
}

impl Report for Run {
    fn csv(&self) -> Result<String> {
        let summary = self.summary();
        to_csv_with(&summary.caveats, player_rows(&summary))
    }

    fn title(&self) -> &str {
        "A run"
    }

    fn subject(&self) -> String {
        let found = self.summary();
        let names = listed(found.players.iter().map(|player| &player.strategy));
        format!("{names}, under {}{}, seed {}", found.rules, whereabouts(&found), found.seed)
    }

    fn answer(&self) -> String {
        let found = self.summary();
        let Some((best, rest)) = found.ranking.entries.split_first().filter(|_| found.games > 0) else {
            return NO_GAMES.to_owned();
        };
        if rest.is_empty() {
            return verdict(&found);
        }
        format!(
            "{} {} won {} against {}, where {} would be a fair share.",
            verdict(&found),
            each_seat(best),
            share_of_games(best.rate),
            listed(rest.iter().map(|other| &other.label)),
            percent(found.fair_share)
        )
    }

    fn charts(&self) -> Vec<Chart> {
        charts(self)
    }
}

/// What follows the rules in a heading.
pub fn whereabouts(summary: &Summary) -> String {
    summary.position.as_ref().map_or_else(String::new, |position| format!(" from `{position}`"))
}

/// Each player with their place, the best first.
fn best_first(summary: &Summary) -> Vec<(usize, &PlayerSummary)> {
    let place =
        |(index, player): (usize, &PlayerSummary)| summary.ranking.place_of(player.side.unwrap_or(index));
    let mut ranked: Vec<_> = summary.players.iter().enumerate().map(|each| (place(each), each.1)).collect();
    ranked.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.win_rate.total_cmp(&a.1.win_rate)));
    ranked
}

/// Its name, which says so if its figures are those of each of several seats.
fn each_seat(entry: &Entry) -> String {
    match entry.seats.len() {
        1 => entry.label.clone(),
        seats => format!("{}, in each of {seats} seats,", entry.label),
    }
}

fn verdict(summary: &Summary) -> String {
    match (&summary.ahead, &summary.ranking.entries[..]) {
        (Some(leader), _) => format!("{leader} is ahead, by more than chance explains."),
        (None, [only]) => {
            format!("Every seat plays as {} does, so any gap between them is chance.", only.label)
        }
        (None, _) if summary.ranking.compares_seats => "No seat is clearly ahead.".to_owned(),
        (None, _) => "No strategy is clearly ahead.".to_owned(),
    }
}

fn ranking(summary: &Summary) -> String {
    let against_fair = format!("vs fair {}%", (1000.0 * summary.fair_share).round() / 10.0);
    let header = ["", "strategy", "wins", "win rate", "95% interval", &against_fair, "captures", "captured"];
    let rows = best_first(summary).into_iter().map(|(rank, player)| {
        vec![
            rank.to_string(),
            player.label(),
            thousands(player.wins),
            percent(player.win_rate),
            percent_interval(player.ci_low, player.ci_high),
            format!("{:+.2}", 100.0 * (player.win_rate - summary.fair_share)),
            format!("{:.2}", player.mean_captures_made),
            format!("{:.2}", player.mean_captures_suffered),
        ]
    });
    table(&header, &[Align::Right, Align::Left, Align::Right], rows)
}

fn by_ordinal(title: &str, players: usize, rows: impl IntoIterator<Item = (String, Vec<String>)>) -> String {
    let header = [&[title], &ORDINALS[..players]].concat();
    table(&header, &WORDS_THEN_NUMBERS, rows.into_iter().map(|(name, cells)| [vec![name], cells].concat()))
}

fn places(summary: &Summary, ranked: &[&PlayerSummary]) -> Option<String> {
    let share = |&count: &u64| percent(count as f64 / summary.games as f64);
    let row =
        |player: &&PlayerSummary| Some((player.label(), player.places.as_ref()?.iter().map(share).collect()));
    Some(by_ordinal("finished", ranked.len(), ranked.iter().map(row).collect::<Option<Vec<_>>>()?))
}

fn throwing_order(summary: &Summary, ranked: &[&PlayerSummary]) -> String {
    let rate = |order: &OrderSummary| if order.games == 0 { "-".to_owned() } else { percent(order.win_rate) };
    let rows = ranked.iter().map(|player| (player.label(), &player.by_throwing_order));
    let rows = rows.chain([("anyone".to_owned(), &summary.by_throwing_order)]);
    by_ordinal(
        "win rate when throwing",
        ranked.len(),
        rows.map(|(name, orders)| (name, orders.iter().map(rate).collect())),
    )
}

fn lengths(summary: &Summary) -> String {
    let throws = &summary.throws;
    let mut text = match summary.position {
        Some(_) => String::new(),
        None => format!("The first thrower's edge is {}.\n", points(summary.first_thrower_edge)),
    };
    text += &format!(
        "A game has {:.1} throws (sd {:.1}, median {}, 90% from {} to {}) and {:.2} captures.\n",
        summary.mean_throws, throws.sd, throws.median, throws.p05, throws.p95, summary.mean_captures
    );
    if let (Some(shortest), Some(longest)) = (throws.shortest, throws.longest) {
        text += &format!(
            "The shortest was game {} ({} throws), and the longest game {} ({} throws).\n",
            shortest.game, shortest.throws, longest.game, longest.throws
        );
    }
    text
}

/// A row of the CSV for each player, without the caveats.
pub fn player_rows(summary: &Summary) -> impl Iterator<Item = Row> {
    (0..summary.players.len()).map(|index| player_row(summary, index))
}

fn player_row(summary: &Summary, index: usize) -> Row {
    let player = &summary.players[index];
    let mut row = row! {
        "strategy" => text_cell(&player.strategy),
        "games" => summary.games,
        "unfinished" => summary.unfinished,
        "wins" => player.wins,
        "win_rate" => figure(player.win_rate),
        "ci_low" => figure(player.ci_low),
        "ci_high" => figure(player.ci_high),
        "fair_share" => summary.fair_share,
        "rules" => summary.rules,
        "seed" => summary.seed,
        "mean_captures_made" => figure(player.mean_captures_made),
        "mean_captures_suffered" => figure(player.mean_captures_suffered),
    };
    // Every run has the same columns, so that files can be joined.
    for (index, ordinal) in ORDINALS.iter().enumerate() {
        let order = player.by_throwing_order.get(index).filter(|order| order.games > 0);
        row.push((format!("win_rate_throwing_{ordinal}"), or_empty(order.map(|order| order.win_rate))));
    }
    for (index, ordinal) in ORDINALS.iter().enumerate().skip(1) {
        let count = player.places.as_ref().and_then(|places| places.get(index));
        row.push((format!("finished_{ordinal}"), or_empty(count)));
    }
    row.extend(row! {
        "player" => index,
        "opponents" => text_cell(&player.opponents),
        "players" => summary.players.len(),
        "seating" => summary.seating,
        "seat" => or_empty(player.seat),
        "first" => summary.first,
        "position" => or_empty(summary.position.as_ref()),
        "side" => or_empty(player.side),
        "partner" => or_empty(player.partner.as_deref().map(text_cell)),
    });
    row
}

fn length_chart(histogram: &Histogram, table: &str) -> Chart {
    let least = histogram.quantile(0.0);
    let most = histogram.quantile(0.999);
    let width = (most - least) / 40 + 1;
    let mut bins = BTreeMap::<u32, f64>::new();
    for (throws, games) in histogram.bins().take_while(|bin| bin.0 <= most) {
        *bins.entry(throws / width * width).or_default() += 100.0 * games as f64 / histogram.total() as f64;
    }
    let bins: Vec<_> = bins.into_iter().map(|(start, share)| (f64::from(start), share)).collect();
    let caption = format!(
        "The percentage of games whose length, counting every player's throws, is in each range of {}, {table}. The \
         median is {}, and the longest 0.1% are left out.",
        counted(width.into(), "throw"),
        histogram.quantile(0.5)
    );
    columns(Heading::new("lengths", "Game length", caption), &bins, width.into(), "throws in the game")
}

fn charts(run: &Run) -> Vec<Chart> {
    let found = run.summary();
    if found.games == 0 {
        return Vec::new();
    }
    let rate = |wins| Estimate::rate(wins, found.games);
    let players = match found.seating {
        Seating::Fixed => {
            best_first(&found).iter().map(|(_, player)| (player.label(), player.estimate())).collect()
        }
        _ => found
            .ranking
            .entries
            .iter()
            .map(|entry| (each_seat(entry).trim_end_matches(',').to_owned(), entry.rate))
            .collect(),
    };
    let orders = ["first", "second", "third", "fourth"].iter().zip(&found.by_throwing_order);
    let orders = orders.map(|(place, order)| (format!("throwing {place}"), rate(order.wins)));
    let table = format!(
        "in {} between {}, under {}{}",
        counted(found.games, "game"),
        listed(found.players.iter().map(|player| &player.strategy)),
        found.rules,
        whereabouts(&found)
    );
    let size = run.setup().rules.sides(found.players.len());
    let fixed = if found.seating == Seating::Fixed {
        ". The seating is fixed, so a rate includes any edge of its seat"
    } else {
        ""
    };
    let mut charts =
        vec![win_rates("win-rates", "Win rates", &format!("by each player, {table}{fixed}"), players, size)];
    if found.position.is_none() {
        charts.push(win_rates(
            "throwing-order",
            "Win rates by throwing order",
            &format!("by whoever threw first, second and so on, {table}{fixed}"),
            orders.collect(),
            size,
        ));
    }
    charts.push(length_chart(&run.tally().lengths, &table));
    charts
}
