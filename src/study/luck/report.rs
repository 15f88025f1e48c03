//! How much is luck.

use ludolab_core::Result;
use ludolab_core::game::Rules;

use super::{FieldShare, Luck, LuckSummary, Reigns};
use crate::engine::Setup;
use crate::report::sheet::{Row, fields, figure, or_empty, row, to_csv_with};
use crate::report::text::{
    NO_GAMES, WORDS_THEN_NUMBERS, counted, opponents, percent, percent_interval, points, share_of_games,
    table, thousands,
};
use crate::report::{Document, Printed, Table, summary_json};
use crate::stats::Estimate;
use crate::study::duel::way_to_finish;

/// A row with a name, and then each of the `rates` and its interval.
fn rate_row(name: String, rates: &[Estimate]) -> Vec<String> {
    let cells = |rate: &Estimate| [percent(rate.value), percent_interval(rate.ci_low, rate.ci_high)];
    [name].into_iter().chain(rates.iter().flat_map(cells)).collect()
}

fn rates(title: &str, rows: impl IntoIterator<Item = (String, Estimate)>) -> Table {
    let rows = rows.into_iter().map(|(name, rate)| rate_row(name, &[rate]));
    table(&[title, "", "95% interval"], &WORDS_THEN_NUMBERS, rows)
}

impl LuckSummary {
    /// The range of the skill share, and the win rates against the easiest and the hardest field.
    fn answer(&self, setup: &Setup) -> String {
        let rules = &setup.rules;
        if self.unfinished > self.games / 200 {
            return format!(
                "There is no answer, since the unfinished games make the skill share too low; {}.\n",
                way_to_finish(setup)
            );
        }
        let share =
            |field: &FieldShare| format!("{:.0}%", (100.0 * field.skill_share.value).round().max(0.0) + 0.0);
        let (range, ends) = match &self.by_field[..] {
            [] => return NO_GAMES.to_owned(),
            [easiest, .., hardest] if share(easiest) != share(hardest) => {
                let (least, most) = (share(hardest), share(easiest));
                (
                    format!("from {least} to {most} of games, depending on who else plays,"),
                    vec![easiest, hardest],
                )
            }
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

    fn add_fields(&self, rules: &Rules, document: &mut Document) {
        let row = |field: &FieldShare| {
            let name = opponents(rules, self.players, &field.field);
            let mut row = rate_row(name, &[field.skill_share, field.win_rate]);
            row.push(field.sure_lead().map_or("not shown".into(), thousands));
            row
        };
        let title = format!("{} against", self.strongest);
        let header = [&title, "skill share", "95% interval", "win rate", "95% interval", "games to lead"];
        let Estimate { value: elo, ci_low, ci_high } = self.elo_range;
        document.table(table(&header, &WORDS_THEN_NUMBERS, self.by_field.iter().map(row))).say(&format!(
            "The skill share is (p - 1/n) / (1 - 1/n), for a win rate p at a table of n: the share of games \
             that skill would have to decide outright, if a lottery decided the rest. {} each, seed {}.\n\
             {} is rated {:.0} Elo points above random (95% interval {ci_low:.0} to {ci_high:.0}).",
            counted(self.games, "game"),
            self.seed,
            self.strongest,
            elo.round() + 0.0
        ));
    }

    /// How the parts make up the strongest player's edge, and why the dice can make most of the swings but none of that.
    fn edge_explained(&self) -> String {
        let split = &self.split;
        let [dice_swings, decision_swings] =
            [split.dice_swings, split.decision_swings].map(|swings| swings.value);
        let [edge, dice, decisions, error] =
            [split.edge, split.dice, split.decisions, split.judge_error].map(|part| 100.0 * part.value);
        format!(
            "Its edge over a fair share, {edge:+.2} points, is {dice:+.2} from the dice, {decisions:+.2} from decisions \
             and {error:+.2} of the judge's error.\n\
             The dice make {:.0}% of the swings, but they push both ways, and over many games they cancel.\n\
             A worse player's mistakes are small, but all push one way.",
            100.0 * dice_swings / (dice_swings + decision_swings).max(f64::MIN_POSITIVE)
        )
    }

    /// The shares of throws, choices and games, each with what it is a share of.
    fn shares(&self) -> Vec<(String, Estimate)> {
        let shares = [
            ("throws with no choice".into(), self.forced_share),
            (format!("choices worth under {} points", 100.0 * self.minor_choice), self.minor_share),
            ("same dice, same winner: one plays better".into(), self.same_winner_one_changed),
            ("same dice, same winner: all play at random".into(), self.same_winner_all_changed),
        ];
        shares.into_iter().filter(|(_, share)| !share.value.is_nan()).collect()
    }

    fn add_dice_and_decisions(&self, document: &mut Document) {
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
        let header = ["", "up and down", "95% interval", "net", "95% interval"];
        document.say(&format!(
            "What moved {}'s chance of winning, in percentage points a game, over {}:",
            self.strongest,
            counted(split.games, "game")
        ));
        document.directly_above().table(table(&header, &WORDS_THEN_NUMBERS, rows));
        document.directly_above().say(&self.edge_explained()).table(rates("its win rate in them", wins));
    }

    fn first_throw_and_lead(&self) -> String {
        let strongest = &self.strongest;
        let lead = match (self.games_to_lead, self.games_to_lead_ci.map(|end| end.map(thousands))) {
            (Some(games), [Some(least), Some(most)]) => format!(
                "{strongest} needs {} to be ahead of everyone 95% of the time (95% interval {least} to {most}).",
                counted(games, "game")
            ),
            _ => format!("These games do not show that any number would put {strongest} reliably ahead."),
        };
        format!("The first thrower's edge is {}.\n{lead}\n", points(self.first_thrower_edge))
    }

    fn wins_in_a_row(&self) -> Table {
        let row = |Reigns { strategy, mean, longest, .. }: &Reigns| {
            let interval = format!("{:.2} to {:.2}", mean.ci_low, mean.ci_high);
            vec![strategy.clone(), format!("{:.2}", mean.value), interval, longest.to_string()]
        };
        let [least, most] = self.lottery_longest_reign;
        let mean = format!("{:.2}", self.lottery_mean_reign);
        let lottery = vec!["luck alone".into(), mean, String::new(), format!("{least} to {most}")];
        let title = format!("wins in a row, in {}", counted(self.crown_games, "game"));
        let rows = self.reigns.iter().filter(|own| own.reigns > 0).map(row).chain([lottery]);
        table(&[&title, "mean", "95% interval", "longest"], &WORDS_THEN_NUMBERS, rows)
    }
}

impl Printed for Luck {
    fn document(&self) -> Document {
        let found = self.summary();
        let LuckSummary { strongest, seed, .. } = &found;
        let rules = &self.setup.rules;
        let field = opponents(rules, found.players, &found.field);
        let subject = format!("{strongest} against {field}, under {rules}, seed {seed}");
        let mut document = Document::new("How much is luck", &subject, &found.caveats);
        if found.games == 0 {
            document.answer(NO_GAMES);
            return document;
        }
        document.charts(super::charts::charts(self, &found));
        if !found.complete {
            document.answer(&format!(
                "After {}, the skill share of {strongest} against {field} is {} (95% interval {}).",
                counted(found.games, "game"),
                percent(found.skill_share.value),
                percent_interval(found.skill_share.ci_low, found.skill_share.ci_high)
            ));
            return document;
        }
        document.answer(&found.answer(&self.setup));
        found.add_fields(rules, &mut document);
        let ladder = found.ladder.iter().map(|rung| (rung.strategy.clone(), rung.win_rate));
        document
            .say("From the best play to the worst:")
            .directly_above()
            .table(rates(&format!("win rate against {field}"), ladder));
        document
            .say("How much the choices matter:")
            .directly_above()
            .table(rates("share of", found.shares()));
        if self.is_judged() {
            found.add_dice_and_decisions(&mut document);
        } else {
            document.say(
                "Swings are not split between chance and decisions: this game has no judge of positions.",
            );
        }
        document
            .say(&format!("Over many games:\n{}", found.first_throw_and_lead()))
            .table(found.wins_in_a_row());
        document
    }

    fn json(&self) -> Result<String> {
        summary_json(&self.summary())
    }

    /// One row, with the headline figures.
    fn csv(&self) -> Result<String> {
        let found = self.summary();
        let ends = |name: &str, Estimate { ci_low, ci_high, .. }| {
            row! { format!("{name}_ci_low") => figure(ci_low), format!("{name}_ci_high") => figure(ci_high) }
        };
        // New columns go at the end.
        let (later, mut row): (Row, Row) =
            fields(&found).into_iter().partition(|(column, _)| column == "elo_range");
        row.extend(ends("skill_share", found.skill_share));
        row.extend(ends("skill_share_against_random", found.skill_share_against_random));
        row.extend(ends("forced_share", found.forced_share));
        row.extend(ends("minor_share", found.minor_share));
        row.extend(later);
        row.extend(ends("elo_range", found.elo_range));
        let [least, most] = [found.by_field.last(), found.by_field.first()]
            .map(|field| or_empty(field.map(|field| field.skill_share.value)));
        row.extend(row! { "least_skill_share" => least, "most_skill_share" => most });
        to_csv_with(&found.caveats, [row])
    }
}
