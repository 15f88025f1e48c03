//! The charts of a study of luck. Each has one thing that its figures are shares of.

use super::report::estimate;
use super::{AGAINST_RANDOM, FieldShare, Luck, LuckSummary, Reigns};
use crate::report::Chart;
use crate::report::page::{Bar, Heading, bars, percentages, win_rates};
use crate::report::text::{counted, opponents, thousands};
use crate::stats::Estimate;

const INTERVALS: &str = "Error bars are 95% intervals.";

pub fn charts(luck: &Luck) -> Vec<Chart> {
    let found = luck.summary();
    let rules = &luck.setup.rules;
    let against = format!("against {}, under {rules}", opponents(rules, found.players, &found.field));
    let games = format!("games of {} {against}", found.strongest);
    let played = |index: usize| luck.matches[index].wins.clusters() > 0;
    let is_followed = luck.attribution.forced.clusters() > 0;
    let is_judged = is_followed && luck.is_judged() && luck.has_choices();

    let mut charts = Vec::new();
    charts.extend(played(0).then(|| fields(luck, &found)));
    charts.extend(played(AGAINST_RANDOM).then(|| {
        let ladder = found.ladder.iter().map(|rung| (rung.strategy.clone(), rung.win_rate)).collect();
        win_rates(
            "ladder",
            "From best play to worst",
            &format!("by each, alone {against}"),
            ladder,
            found.players,
        )
    }));
    charts.extend(is_followed.then(|| throws(&found, &games)));
    if is_judged {
        charts.extend([choices(&found, &games), swings(&found, &games), net(&found, &games)]);
    }
    charts.extend((luck.equals.games > 0).then(|| same_dice(&found)));
    charts.extend((found.crown_games > 0).then(|| streaks(&found, &games)));
    charts
}

fn fields(luck: &Luck, found: &LuckSummary) -> Chart {
    let bar = |field: &FieldShare| Bar {
        name: format!("against {}", opponents(&luck.setup.rules, found.players, &field.field)),
        found: field.estimate().map(|share| 100.0 * share),
        note: match field.sure_lead() {
            Some(games) => format!(
                "It wins {:.0}%, and leads after {}.",
                100.0 * field.win_rate.value,
                counted(games, "game")
            ),
            None => format!("It wins {:.0}%.", 100.0 * field.win_rate.value),
        },
    };
    let caption = format!(
        "The percentage of games that the skill of {} would have to decide outright, under {}, if a lottery decided the \
         rest. To lead is to have won the most, 19 times in 20. {INTERVALS}",
        found.strongest, found.rules
    );
    bars(
        Heading::new("fields", "The share of skill, by who else plays", caption),
        found.by_field.iter().map(bar),
        None,
        "%",
    )
}

/// A share, and all the rest.
fn both_parts(heading: Heading, names: [String; 2], share: Estimate) -> Chart {
    let rest =
        Estimate { value: 1.0 - share.value, ci_low: 1.0 - share.ci_high, ci_high: 1.0 - share.ci_low };
    percentages(heading, names.into_iter().zip([share, rest]), None)
}

fn throws(found: &LuckSummary, games: &str) -> Chart {
    let caption = format!("The percentage of all throws, by any player, in {games}. {INTERVALS}");
    let names = ["one legal move, or none", "two or more to choose from"].map(String::from);
    both_parts(
        Heading::new("choices", "How often there is a choice", caption),
        names,
        estimate(found.forced_share, found.forced_share_ci),
    )
}

fn choices(found: &LuckSummary, games: &str) -> Chart {
    let caption = format!(
        "The percentage of those throws that leave a choice, in {games}. One hardly matters if its best and worst moves \
         differ by under {} of a percentage point in the mover's chance of winning. {INTERVALS}",
        100.0 * found.minor_choice
    );
    let names = ["it hardly matters", "it matters"].map(String::from);
    both_parts(
        Heading::new("stakes", "How often a choice matters", caption),
        names,
        estimate(found.minor_share, found.minor_share_ci),
    )
}

/// A bar for each of the dice, the decisions, the judge's error and their sum, as far as `changes` go.
fn by_cause(heading: Heading, changes: &[Estimate], mark: Option<f64>) -> Chart {
    let causes =
        ["from throws of the dice", "from players' decisions", "the judge's error", "in all: its edge"];
    let rows = causes
        .iter()
        .zip(changes)
        .map(|(cause, change)| (cause.to_string(), change.map(|change| 100.0 * change)));
    bars(heading, rows, mark, "")
}

fn swings(found: &LuckSummary, games: &str) -> Chart {
    let caption = format!(
        "Every rise and fall in {}'s chance of winning, added up over one game, in percentage points: from 25% up to 40% \
         and back again counts as 30. It is the mean in {games}. {INTERVALS}",
        found.strongest
    );
    by_cause(
        Heading::new("swings", "What moves the chance of winning", caption),
        &[found.split.dice_swings, found.split.decision_swings],
        None,
    )
}

fn net(found: &LuckSummary, games: &str) -> Chart {
    let caption = format!(
        "The rises less the falls in {}'s chance of winning over one game, in percentage points. It is the mean in {games}. {} {INTERVALS}",
        found.strongest,
        found.reconciliation()
    );
    by_cause(
        Heading::new("net", "What is left at the end", caption),
        &[found.split.dice, found.split.decisions, found.split.judge_error, found.split.edge],
        Some(0.0),
    )
}

fn same_dice(found: &LuckSummary) -> Chart {
    let caption = format!(
        "A game among {} players, under {}, is played again with the same dice. This is the percentage of such games \
         that the same seat wins. Chance alone would give the upright line. {INTERVALS}",
        found.field, found.rules
    );
    let rows = [
        (format!("one seat goes to {}", found.strongest), found.same_winner_one_changed),
        ("all play at random".to_owned(), found.same_winner_all_changed),
    ];
    percentages(
        Heading::new("same-dice", "The same dice, other players", caption),
        rows,
        Some(1.0 / found.players as f64),
    )
}

fn streaks(found: &LuckSummary, games: &str) -> Chart {
    let bar = |reigns: &Reigns| Bar {
        name: reigns.strategy.clone(),
        found: reigns.mean,
        note: format!("Its longest was {}.", counted(reigns.longest, "win")),
    };
    let [least, most] = found.lottery_longest_reign;
    let caption = format!(
        "The mean number of games that a player wins in a row, once it has won one, in a series of {} {games}. Luck alone \
         would give the upright line, and a longest of {least} to {most}. {INTERVALS}",
        thousands(found.crown_games)
    );
    bars(
        Heading::new("reigns", "Wins in a row", caption),
        found.reigns.iter().filter(|own| own.reigns > 0).map(bar),
        Some(found.lottery_mean_reign),
        "",
    )
}
