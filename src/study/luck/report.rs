//! How much is luck.

use ludolab_core::Result;
use ludolab_core::game::Rules;

use super::{FieldShare, Luck, LuckSummary, Reigns};
use crate::report::caveat::{Caveat, framed};
use crate::report::sheet::{Row, fields, figure, or_empty, row, to_csv_with};
use crate::report::text::{
    NO_GAMES, WORDS_THEN_NUMBERS, counted, opponents, percent, percent_interval, points, share_of_games,
    table, thousands,
};
use crate::report::{Chart, Printed, Report, summary_json};
use crate::stats::Estimate;
use crate::wording::Setting;

pub(super) fn estimate(value: f64, [ci_low, ci_high]: [f64; 2]) -> Estimate {
    Estimate { value, ci_low, ci_high }
}

fn rates(title: &str, rows: impl IntoIterator<Item = (String, Estimate)>) -> String {
    let row = |(name, rate): (String, Estimate)| {
        vec![name, percent(rate.value), percent_interval(rate.ci_low, rate.ci_high)]
    };
    table(&[title, "", "95% interval"], &WORDS_THEN_NUMBERS, rows.into_iter().map(row))
}

impl LuckSummary {
    /// The range of the skill share, and what its ends mean at a table. Each sentence has a line.
    fn answer(&self, rules: &Rules) -> String {
        if self.unfinished > self.games / 200 {
            return format!(
                "There is no answer, since the unfinished games make the skill share too low; raise {}.\n",
                Setting::MaxThrows
            );
        }
        let share =
            |field: &FieldShare| format!("{:.0}%", (100.0 * field.skill_share).round().max(0.0) + 0.0);
        let (range, ends) = match &self.by_field[..] {
            [] => return format!("{NO_GAMES}\n"),
            [easiest, .., hardest] if share(easiest) != share(hardest) => (
                format!(
                    "from {} to {} of games, depending on who else plays,",
                    share(hardest),
                    share(easiest)
                ),
                vec![easiest, hardest],
            ),
            [only, ..] => (format!("about {} of games,", share(only)), vec![only]),
        };
        let at_table = |field: &FieldShare| {
            let lead = match field.sure_lead() {
                Some(games) => {
                    format!("after {} it has won the most, 19 times in 20", counted(games, "game"))
                }
                None => "these games do not show it to be the better player".to_owned(),
            };
            format!(
                "Against {}, {} wins {}, where {:.0}% is a fair share; {lead}.\n",
                opponents(rules, self.players, &field.field),
                self.strongest,
                share_of_games(field.win_rate),
                100.0 / self.players as f64
            )
        };
        format!(
            "In {}-player {}, skill decides {range} and luck the rest.\n",
            rules.seats(self.players),
            self.rules
        ) + &ends.into_iter().map(at_table).collect::<String>()
    }

    fn fields(&self, rules: &Rules) -> String {
        let row = |field: &FieldShare| {
            vec![
                opponents(rules, self.players, &field.field),
                percent(field.skill_share),
                percent_interval(field.ci_low, field.ci_high),
                percent(field.win_rate.value),
                percent_interval(field.win_rate.ci_low, field.win_rate.ci_high),
                field.sure_lead().map_or("not shown".into(), thousands),
            ]
        };
        let header = [
            &format!("{} against", self.strongest),
            "skill share",
            "95% interval",
            "win rate",
            "95% interval",
            "games to lead",
        ];
        let [low, high] = self.elo_range_ci;
        format!(
            "{}\nThe skill share is (p - 1/n) / (1 - 1/n), for a win rate p at a table of n: the share of games\n\
             that skill would have to decide outright, if a lottery decided the rest. {} each, seed {}.\n\
             {} is rated {:.0} Elo points above random (95% interval {low:.0} to {high:.0}).\n",
            table(&header, &WORDS_THEN_NUMBERS, self.by_field.iter().map(row)),
            counted(self.games, "game"),
            self.seed,
            self.strongest,
            self.elo_range.round() + 0.0
        )
    }

    /// How the parts make up the strongest player's edge, and why the dice can make most of the swings but none of that.
    pub(super) fn reconciliation(&self) -> String {
        let split = &self.split;
        let [dice_swings, decision_swings] =
            [split.dice_swings, split.decision_swings].map(|swings| swings.value);
        let [edge, dice, decisions, error] =
            [split.edge, split.dice, split.decisions, split.judge_error].map(|part| 100.0 * part.value);
        format!(
            "Its edge over a fair share, {edge:+.2} points, is {dice:+.2} from the dice, {decisions:+.2} from decisions \
             and {error:+.2} of the judge's error.\n\
             The dice make {:.0}% of the swings, but they push both ways, and over many games they cancel.\n\
             A worse player's mistakes are small, but all push one way.\n",
            100.0 * dice_swings / (dice_swings + decision_swings).max(f64::MIN_POSITIVE)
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
        let cells = |Estimate { value, ci_low, ci_high }| {
            [format!("{:.2}", 100.0 * value), percent_interval(ci_low, ci_high)]
        };
        let row = |name: &str, net: Estimate, swings: Option<Estimate>| {
            [[name.to_owned()].as_slice(), &swings.map(cells).unwrap_or_default(), &cells(net)].concat()
        };
        let rows = [
            row("dice", split.dice, Some(split.dice_swings)),
            row("decisions", split.decisions, Some(split.decision_swings)),
            row("the judge's error", split.judge_error, None),
            row("in all: its edge", split.edge, None),
        ];
        let wins =
            [("as played".into(), split.win_rate), ("less dice luck".into(), split.luck_adjusted_win_rate)];
        format!(
            "What moved {}'s chance of winning, in percentage points a game, over {}:\n{}{}\n{}",
            self.strongest,
            counted(split.games, "game"),
            table(&["", "up and down", "95% interval", "net", "95% interval"], &WORDS_THEN_NUMBERS, rows),
            self.reconciliation(),
            rates("its win rate in them", wins)
        )
    }

    fn series(&self) -> String {
        let lead = match (self.games_to_lead, self.games_to_lead_ci) {
            (Some(games), [Some(least), Some(most)]) => format!(
                "{} needs {} to be ahead of everyone 95% of the time (95% interval {} to {}).",
                self.strongest,
                counted(games, "game"),
                thousands(least),
                thousands(most)
            ),
            _ => format!(
                "These games do not show that any number would put {} reliably ahead.",
                self.strongest
            ),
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
        let title = format!("wins in a row, in {}", counted(self.crown_games, "game"));
        let rows = self.reigns.iter().filter(|own| own.reigns > 0).map(row).chain([lottery]);
        table(&[&title, "mean", "95% interval", "longest"], &WORDS_THEN_NUMBERS, rows)
    }
}

impl Printed for Luck {
    fn text(&self) -> String {
        let found = self.summary();
        if found.games == 0 {
            return framed(&found.caveats, &format!("{NO_GAMES}\n"));
        }
        if !found.complete {
            let so_far = format!(
                "After {}, the skill share of {} against {} is {} (95% interval {}).\n",
                counted(found.games, "game"),
                found.strongest,
                opponents(&self.setup.rules, found.players, &found.field),
                percent(found.skill_share),
                percent_interval(found.skill_share_ci[0], found.skill_share_ci[1])
            );
            return framed(&found.caveats, &so_far);
        }
        let ladder = found.ladder.iter().map(|rung| (rung.strategy.clone(), rung.win_rate));
        let sections = [
            found.answer(&self.setup.rules),
            found.fields(&self.setup.rules),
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
        ];
        framed(&found.caveats, &sections.join("\n"))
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
            intervals.extend(
                row! { format!("{name}_ci_low") => figure(low), format!("{name}_ci_high") => figure(high) },
            );
        }
        // New columns go at the end.
        let (mut later, first): (Row, Row) =
            fields(&found).into_iter().partition(|(column, _)| column == "elo_range");
        let shares = || found.by_field.iter().map(|field| field.skill_share);
        later.extend(row! {
            "elo_range_ci_low" => figure(found.elo_range_ci[0]),
            "elo_range_ci_high" => figure(found.elo_range_ci[1]),
            "least_skill_share" => or_empty(shares().next_back()),
            "most_skill_share" => or_empty(shares().next()),
        });
        to_csv_with(&found.caveats, [[first, intervals, later].concat()])
    }

    fn title(&self) -> &str {
        "How much is luck"
    }

    fn subject(&self) -> String {
        let found = self.summary();
        let rules = &self.setup.rules;
        format!(
            "{} against {}, under {rules}, seed {}",
            found.strongest,
            opponents(rules, found.players, &found.field),
            found.seed
        )
    }

    fn answer(&self) -> String {
        self.summary().answer(&self.setup.rules).trim_end().replace('\n', " ")
    }

    fn charts(&self) -> Vec<Chart> {
        super::charts::charts(self)
    }
}
