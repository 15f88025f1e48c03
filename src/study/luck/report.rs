//! How much is luck.

use ludolab_core::Result;
use ludolab_core::game::Rules;

use super::{Luck, LuckSummary, Reigns};
use crate::report::caveat::{Caveat, preface};
use crate::report::page::{Heading, bars, percentages, win_rates};
use crate::report::sheet::{fields, row, to_csv_with};
use crate::report::text::{
    WORDS_THEN_NUMBERS, counted, opponents, percent, percent_interval, points, table, thousands,
};
use crate::report::{Chart, Printed, Report, summary_json};
use crate::stats::Estimate;
use crate::wording::Setting;

fn estimate(value: f64, [ci_low, ci_high]: [f64; 2]) -> Estimate {
    Estimate { value, ci_low, ci_high }
}

fn rates(title: &str, rows: impl IntoIterator<Item = (String, Estimate)>) -> String {
    let row = |(name, rate): (String, Estimate)| {
        vec![name, percent(rate.value), percent_interval(rate.ci_low, rate.ci_high)]
    };
    table(&[title, "", "95% interval"], &WORDS_THEN_NUMBERS, rows.into_iter().map(row))
}

impl LuckSummary {
    /// The answer, in a sentence.
    fn answer(&self, rules: &Rules) -> String {
        if self.unfinished > self.games / 200 {
            return format!(
                "There is no answer, since the unfinished games make the skill share too low; raise {}.",
                Setting::MaxThrows
            );
        }
        let skill = (100.0 * self.skill_share).round().max(0.0) + 0.0;
        format!(
            "In {}-player {}, luck decides about {}% of games and skill {skill}%, between {} and {} players.",
            rules.seats(self.players),
            self.rules,
            100.0 - skill,
            self.strongest,
            self.field
        )
    }

    fn headline(&self, rules: &Rules) -> String {
        let row = |field: &str, won: Estimate, share: f64, [low, high]: [f64; 2]| {
            vec![
                opponents(rules, self.players, field),
                percent(share),
                percent_interval(low, high),
                percent(won.value),
                percent_interval(won.ci_low, won.ci_high),
            ]
        };
        let rows = [
            row(&self.field, self.ladder[0].win_rate, self.skill_share, self.skill_share_ci),
            row(
                "random",
                self.against_random,
                self.skill_share_against_random,
                self.skill_share_against_random_ci,
            ),
        ];
        let header = [
            &format!("{} against", self.strongest),
            "skill share",
            "95% interval",
            "win rate",
            "95% interval",
        ];
        format!(
            "{}\nThe skill share is (p - 1/n) / (1 - 1/n), for a win rate p at a table of n: the share of games\n\
             that skill would have to decide outright, if a lottery decided the rest. {}, seed {}.\n",
            table(
                &header,
                &WORDS_THEN_NUMBERS,
                rows.into_iter().take(if self.field == "random" { 1 } else { 2 })
            ),
            counted(self.games, "game"),
            self.seed
        )
    }

    /// The shares of throws, choices and games, each with what it is a share of.
    fn shares(&self) -> Vec<(String, Estimate)> {
        let shares = [
            ("throws with no choice".into(), estimate(self.forced_share, self.forced_share_ci)),
            (
                format!("choices worth under {} points", 100.0 * self.minor_choice),
                estimate(self.minor_share, self.minor_share_ci),
            ),
            ("same dice, same winner: one plays better".into(), self.same_winner_one_changed),
            ("same dice, same winner: all play at random".into(), self.same_winner_all_changed),
        ];
        shares.into_iter().filter(|(_, share)| !share.value.is_nan()).collect()
    }

    fn dice_and_decisions(&self) -> String {
        let split = &self.split;
        let row = |name: &str, net: Estimate, swings: Estimate| {
            let cells = |Estimate { value, ci_low, ci_high }| {
                [format!("{:.2}", 100.0 * value), percent_interval(ci_low, ci_high)]
            };
            [[name.to_owned()].as_slice(), &cells(swings), &cells(net)].concat()
        };
        let rows = [
            row("dice", split.dice, split.dice_swings),
            row("decisions", split.decisions, split.decision_swings),
        ];
        let wins =
            [("as played".into(), split.win_rate), ("less dice luck".into(), split.luck_adjusted_win_rate)];
        format!(
            "What moved {}'s chance of winning, in points a game, over {}:\n{}\n{}",
            self.strongest,
            counted(split.games, "game"),
            table(&["", "up and down", "95% interval", "net", "95% interval"], &WORDS_THEN_NUMBERS, rows),
            rates("its win rate in them", wins)
        )
    }

    fn series(&self) -> String {
        let lead = match (self.games_to_lead, self.games_to_lead_ci) {
            (Some(games), [Some(least), most]) => format!(
                "{} needs {} to be ahead of everyone 95% of the time (95% interval {} to {}).",
                self.strongest,
                counted(games, "game"),
                thousands(least),
                most.map_or("never".into(), thousands)
            ),
            _ => format!("No number of games would put {} reliably ahead.", self.strongest),
        };
        format!("The first thrower's edge is {}.\n{lead}\n", points(self.first_thrower_edge))
    }

    fn crown(&self) -> String {
        let row = |Reigns { strategy, mean, longest, .. }: &Reigns| {
            let interval = format!("{:.2} to {:.2}", mean.ci_low, mean.ci_high);
            vec![strategy.clone(), format!("{:.2}", mean.value), interval, longest.to_string()]
        };
        let [least, most] = self.lottery_longest_reign;
        let lottery = vec![
            "luck alone".into(),
            format!("{:.2}", self.lottery_mean_reign),
            String::new(),
            format!("{least} to {most}"),
        ];
        let title = format!("King Ludo, {}", counted(self.crown_games, "game"));
        let rows = self.reigns.iter().map(row).chain([lottery]);
        table(&[&title, "mean reign", "95% interval", "longest"], &WORDS_THEN_NUMBERS, rows)
    }
}

impl Printed for Luck {
    fn text(&self) -> String {
        let found = self.summary();
        if !found.complete {
            let Estimate { value, ci_low, ci_high } = estimate(found.skill_share, found.skill_share_ci);
            return preface(&found.caveats)
                + &format!(
                    "After {}, the skill share of {} against {} is {} (95% interval {}).\n",
                    counted(found.games, "game"),
                    found.strongest,
                    opponents(&self.setup.rules, found.players, &found.field),
                    percent(value),
                    percent_interval(ci_low, ci_high)
                );
        }
        let ladder = found.ladder.iter().map(|rung| (rung.strategy.clone(), rung.win_rate));
        [
            preface(&found.caveats) + &found.answer(&self.setup.rules) + "\n",
            found.headline(&self.setup.rules),
            rates(
                &format!("win rate against {}", opponents(&self.setup.rules, found.players, &found.field)),
                ladder,
            ),
            rates("share of", found.shares()),
            match self.is_judged() {
                true => found.dice_and_decisions(),
                false => "Swings are not split between chance and decisions: this game has no judge of positions.\n".into(),
            },
            found.series(),
            found.crown(),
        ]
        .join("\n")
    }

    fn json(&self) -> Result<String> {
        summary_json(&self.summary())
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.summary().caveats
    }
}

impl Report for Luck {
    /// One row, with the headline figures.
    fn csv(&self) -> Result<String> {
        let found = self.summary();
        let mut intervals = Vec::new();
        for (name, [low, high]) in [
            ("skill_share", found.skill_share_ci),
            ("skill_share_against_random", found.skill_share_against_random_ci),
            ("forced_share", found.forced_share_ci),
            ("minor_share", found.minor_share_ci),
        ] {
            let [low, high] =
                [low, high].map(|end| if end.is_nan() { String::new() } else { end.to_string() });
            intervals.extend(row! { format!("{name}_ci_low") => low, format!("{name}_ci_high") => high });
        }
        to_csv_with(&found.caveats, [[fields(&found), intervals].concat()])
    }

    fn title(&self) -> &str {
        "How much is luck?"
    }

    fn charts(&self) -> Vec<Chart> {
        charts(self)
    }
}

fn charts(luck: &Luck) -> Vec<Chart> {
    let found = luck.summary();
    let ladder = found.ladder.iter().map(|rung| (rung.strategy.clone(), rung.win_rate)).collect();
    let scope = format!(
        "Each alone against {}, under {}",
        opponents(&luck.setup.rules, found.players, &found.field),
        found.rules
    );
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
    let mut charts = vec![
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
    ];
    charts.retain(|chart| luck.is_judged() || chart.name != "swings");
    charts
}
