//! A review in words and charts.

use ludolab_core::Result;
use ludolab_core::input::excerpt;

use super::lineup::Lineup;
use super::{CostlyMove, Review, SeatReview};
use crate::report::chart::{Bar, Chart, Heading, Unit};
use crate::report::text::{WORDS_THEN_NUMBERS, counted, table, thousands};
use crate::report::{Document, LETTERS, Printed, Table, summary_json};
use crate::stats::Mean;
use crate::strategy::Chances;

const MISTAKES_SHOWN: usize = 5;
/// A smaller cost would be shown as 0.0 points.
const LEAST_COST_SHOWN: f64 = 0.0005;
const UNIT: &str = "A point is one hundredth of a win.";

impl Review {
    fn subject(&self) -> String {
        format!("{} of {} between {} players", counted(self.games, "game"), self.rules, self.players.len())
    }

    fn figures(&self) -> Table {
        let row = |player: &SeatReview| {
            let changes = [player.dice_luck, -player.given_away, player.from_others, player.judge_error];
            let name = &self.standings.names[player.seat];
            let name = match self.standings.lineup {
                Lineup::SamePlayers => name.clone(),
                _ => format!("{name} (seat {})", player.seat),
            };
            let mut row = vec![name, thousands(player.wins)];
            row.push(format!("{:.1}", self.points(player.expected)));
            row.extend(changes.map(|change| format!("{:+.1}", self.points(change))));
            row.extend([format!("{:.1}", self.points(player.result)), thousands(player.choices)]);
            row
        };
        let header = [
            "player",
            "wins",
            "start",
            self.implements,
            "own moves",
            "others' moves",
            "judge's error",
            "result",
            "choices",
        ];
        table(&header, &WORDS_THEN_NUMBERS, self.standings.rows.iter().map(row))
    }

    /// The costliest moves of all the seats, each in a few sentences.
    fn costliest(&self) -> Vec<String> {
        let mut all = Vec::new();
        for player in &self.players {
            let shown = player.mistakes.iter().filter(|mistake| mistake.cost >= LEAST_COST_SHOWN);
            all.extend(shown.map(|mistake| (player.seat, mistake)));
        }
        all.sort_by(|a, b| b.1.cost.total_cmp(&a.1.cost));
        let told = |&(seat, mistake): &(usize, &CostlyMove)| {
            let CostlyMove { game, throw, line, position, to_play, cost, text, .. } = mistake;
            // Where seats change hands, a letter is no longer one player.
            let who = if self.standings.lineup == Lineup::SameSeats { "" } else { "Seat " };
            let game = if self.games > 1 {
                format!(" of game {}", game.replace(char::is_control, " "))
            } else {
                String::new()
            };
            format!(
                "{who}{} lost {:.1} points on {} {throw}{game} (line {line}), with {to_play} at {position}.\n  {text}",
                LETTERS[seat],
                100.0 * cost,
                self.cast
            )
        };
        all.iter().take(MISTAKES_SHOWN).map(told).collect()
    }

    fn charts(&self) -> Vec<Chart> {
        let over_time = |(name, chances): &(String, Vec<Chances>)| {
            let game =
                if name.is_empty() { "the game".to_owned() } else { format!("game {}", excerpt(name)) };
            let caption = format!(
                "Each player's chance of winning {game}, in percent, after each {}, as {} judges it.",
                self.cast, self.judge
            );
            let curve = |side: usize| chances.iter().map(|by_seat| 100.0 * by_seat[side]).collect();
            let lines: Vec<_> = self.sides.iter().cloned().zip((0..).map(curve)).collect();
            let heading = Heading::new("chances", "The chances over time", caption);
            heading.curves(&lines, &[0.0, 100.0], &format!("{}s by all the players", self.cast))
        };
        let bars = |name, title, what: &str, mean: fn(&SeatReview) -> &Mean| {
            let caption = format!("{what}, in points a game over {}. {UNIT}", self.subject());
            let bar = |row: &SeatReview| Bar::new(&self.standings.names[row.seat], mean(row).estimate(1.0));
            let bars: Vec<_> = self.standings.rows.iter().map(bar).collect();
            Heading::new(name, title, caption).bars(&bars, Unit::Points, None)
        };
        let mut charts = Vec::new();
        if self.games > 1 {
            let added = format!("What the {} added to each player's chance", self.implements);
            let lost = "The chance that each player's moves lost, beside the judge's";
            let title = if self.implements == "dice" { "What the dice gave" } else { "What luck gave" };
            charts.push(bars("dice-luck", title, &added, |row| &row.luck_by_game));
            charts.push(bars("given-away", "What the moves gave away", lost, |row| &row.loss_by_game));
        }
        charts.extend(self.charted_games.iter().map(over_time));
        charts
    }
}

impl Printed for Review {
    fn document(&self) -> Document {
        let mut document = Document::new(&format!("A review of {}", self.subject()), "", &self.caveats);
        document.say(&format!("{}, as {} judges.", self.subject(), self.judge)).answer(&self.answer());
        document.legend("A is seat 0, B seat 1, and so on.").charts(self.charts());
        if self.games > self.charted_games.len() as u64 {
            document.legend(&format!("Only the first {} games are charted.", self.charted_games.len()));
        }
        document.table(self.figures());
        let unit = self.unit();
        document.say(&format!("The start and the four changes add up to the result, in {unit}. {UNIT}"));
        let costliest = self.costliest();
        if !costliest.is_empty() {
            document.list("The costliest moves", costliest);
            document.legend(
                "A position lists each player's pieces, counted from their own start; y is the yard.",
            );
        }
        document.say(&(self.columns.text() + &self.left_out.text()));
        document
    }

    fn json(&self) -> Result<String> {
        summary_json(self)
    }
}
