//! The charts of a study of luck. The figures in any one chart are shares of the same whole.

use super::{AGAINST_RANDOM, FieldShare, Luck, LuckSummary, Reigns};
use crate::report::chart::{Bar, Chart, Heading, Unit};
use crate::report::text::{counted, opponents, thousands};
use crate::stats::Estimate;

/// A chart for each part of the study that has begun. The first part must have.
pub fn charts(luck: &Luck, found: &LuckSummary) -> Vec<Chart> {
    let rules = &luck.setup.rules;
    let against = format!("against {}, under {rules}", opponents(rules, found.players, &found.field));
    let games = format!("games of {} {against}", found.strongest);
    let has_counted_throws = luck.attribution.forced.clusters() > 0;

    let mut charts = vec![fields(luck, found)];
    charts.extend((luck.matches[AGAINST_RANDOM].wins.clusters() > 0).then(|| ladder(found, &against)));
    charts.extend(has_counted_throws.then(|| throws(found, &games)));
    if has_counted_throws && luck.is_judged() && luck.has_choices() {
        charts.extend([choices(found, &games), swings(found, &games), net(found, &games)]);
    }
    charts.extend((luck.equals.games > 0).then(|| same_dice(found)));
    charts.extend((found.crown_games > 0).then(|| streaks(found, &games)));
    charts
}

fn fields(luck: &Luck, found: &LuckSummary) -> Chart {
    let bar = |field: &FieldShare| {
        let name = format!("against {}", opponents(&luck.setup.rules, found.players, &field.field));
        let lead = field.sure_lead().map(|games| format!(", and leads after {}", counted(games, "game")));
        let note = format!("It wins {:.0}%{}.", 100.0 * field.win_rate.value, lead.unwrap_or_default());
        Bar::new(&name, field.skill_share).with_note(note)
    };
    let caption = format!(
        "The percentage of games that the skill of {} would have to decide outright, under {}, if a lottery decided the \
         rest. To lead is to have won the most, 19 times in 20.",
        found.strongest, found.rules
    );
    let bars: Vec<_> = found.by_field.iter().map(bar).collect();
    Heading::new("fields", "The share of skill, by who else plays", caption).bars(&bars, Unit::Percent, None)
}

fn ladder(found: &LuckSummary, against: &str) -> Chart {
    let bars: Vec<_> = found.ladder.iter().map(|rung| Bar::new(&rung.strategy, rung.win_rate)).collect();
    let caption = format!("The percentage of games won by each, alone {against}.");
    Heading::new("ladder", "From best play to worst", caption).win_rates(&bars, found.players)
}

/// Bars for a share, and for all the rest.
fn both_parts(name: &str, share: Estimate, name_of_rest: &str) -> [Bar; 2] {
    let rest =
        Estimate { value: 1.0 - share.value, ci_low: 1.0 - share.ci_high, ci_high: 1.0 - share.ci_low };
    [Bar::new(name, share), Bar::new(name_of_rest, rest)]
}

fn throws(found: &LuckSummary, games: &str) -> Chart {
    let caption = format!("The percentage of all throws, by any player, in {games}.");
    let bars = both_parts("one legal move, or none", found.forced_share, "two or more to choose from");
    Heading::new("choices", "How often there is a choice", caption).bars(&bars, Unit::Percent, None)
}

fn choices(found: &LuckSummary, games: &str) -> Chart {
    let caption = format!(
        "The percentage of those throws that leave a choice, in {games}. One hardly matters if its best and worst moves \
         differ by under {} of a percentage point in the mover's chance of winning.",
        100.0 * found.minor_choice
    );
    let bars = both_parts("it hardly matters", found.minor_share, "it matters");
    Heading::new("stakes", "How often a choice matters", caption).bars(&bars, Unit::Percent, None)
}

const DICE: &str = "from throws of the dice";
const DECISIONS: &str = "from players' decisions";

fn swings(LuckSummary { strongest, split, .. }: &LuckSummary, games: &str) -> Chart {
    let caption = format!(
        "Every rise and fall in {strongest}'s chance of winning, added up over one game, in percentage points: from 25% \
         up to 40% and back again counts as 30. It is the mean in {games}."
    );
    let bars = [Bar::new(DICE, split.dice_swings), Bar::new(DECISIONS, split.decision_swings)];
    Heading::new("swings", "What moves the chance of winning", caption).bars(&bars, Unit::Points, None)
}

fn net(found: &LuckSummary, games: &str) -> Chart {
    let caption = format!(
        "The rises less the falls in {}'s chance of winning over one game, in percentage points. It is the mean in {games}.",
        found.strongest
    );
    let bars = [
        Bar::new(DICE, found.split.dice),
        Bar::new(DECISIONS, found.split.decisions),
        Bar::new("the judge's error", found.split.judge_error),
        Bar::new("in all: its edge", found.split.edge),
    ];
    Heading::new("net", "What is left at the end", caption).bars(&bars, Unit::Points, Some(0.0))
}

fn same_dice(found: &LuckSummary) -> Chart {
    let caption = format!(
        "A game among {} players, under {}, is played again with the same dice. This is the percentage of such games \
         that the same seat wins. Chance alone would give the upright line.",
        found.field, found.rules
    );
    let bars = [
        Bar::new(&format!("one seat goes to {}", found.strongest), found.same_winner_one_changed),
        Bar::new("all play at random", found.same_winner_all_changed),
    ];
    let chance = Some(1.0 / found.players as f64);
    Heading::new("same-dice", "The same dice, other players", caption).bars(&bars, Unit::Percent, chance)
}

fn streaks(found: &LuckSummary, games: &str) -> Chart {
    let bar = |Reigns { strategy, mean, longest, .. }: &Reigns| {
        Bar::new(strategy, *mean).with_note(format!("Its longest was {}.", counted(*longest, "win")))
    };
    let [least, most] = found.lottery_longest_reign;
    let caption = format!(
        "The mean number of games that a player wins in a row, once it has won one, in a series of {} {games}. Luck alone \
         would give the upright line, and a longest of {least} to {most}.",
        thousands(found.crown_games)
    );
    let bars: Vec<_> = found.reigns.iter().filter(|own| own.reigns > 0).map(bar).collect();
    Heading::new("reigns", "Wins in a row", caption).bars(&bars, Unit::Plain, Some(found.lottery_mean_reign))
}
