//! A review in words and charts.

use ludolab_core::Result;
use ludolab_core::input::excerpt;
use ludolab_core::telling::LEAST_COST_SHOWN;

use super::lineup::Lineup;
use super::{ChartedGame, CostlyMove, IllegalGame, PersonReview, Review, SeatReview};
use crate::files::{SEAT_CHANGED_HANDS, Squares};
use crate::report::chart::{Bar, Chart, Heading, Unit};
use crate::report::page::two_moves;
use crate::report::text::{WORDS_THEN_NUMBERS, counted, table, thousands};
use crate::report::{Document, LETTERS, Printed, Table, summary_json};
use crate::stats::Estimate;
use crate::study::roster::shown;

const ILLEGAL_SHOWN: usize = 10;
const PEOPLE_SHOWN: usize = 30;
const PEOPLE_CHARTED: usize = 12;
const UNIT: &str = "A point is one hundredth of a win.";

/// `14.8 (12.0 to 17.6)`, in percent or in points.
fn with_interval(found: Estimate) -> String {
    let Estimate { value, ci_low, ci_high } = found.map(|share| (1000.0 * share).round() / 10.0 + 0.0);
    format!("{value:.1} ({ci_low:.1} to {ci_high:.1})")
}

impl Review {
    fn subject(&self) -> String {
        let who = match self.standings.lineup {
            Lineup::Changing => format!("among {} people", thousands(self.people.len() as u64)),
            _ => format!("between {} players", self.players.len()),
        };
        format!("{} of {} {who}", counted(self.games, "game"), self.rules)
    }

    /// Up to so many people, those with most games first.
    fn regulars(&self, most: usize) -> Vec<&PersonReview> {
        let mut people = Vec::from_iter(&self.people);
        people.sort_by_key(|person| std::cmp::Reverse(person.games));
        people.truncate(most);
        people
    }

    fn show_people(&self, document: &mut Document) {
        let row = |person: &PersonReview| {
            let mut row = vec![shown(&person.name), thousands(person.games), with_interval(person.win_rate)];
            row.push(format!("{:.1}", 100.0 * person.expected / person.games as f64));
            row.extend(person.dice_luck_per_game.map(with_interval));
            row.push(with_interval(person.given_away_per_game));
            row
        };
        let mut header = vec!["player", "games", "won, %", "fair, %"];
        header.extend(self.has_every_throw.then_some(self.implements).into_iter().chain(["gave away"]));
        document.table(table(&header, &WORDS_THEN_NUMBERS, self.regulars(PEOPLE_SHOWN).into_iter().map(row)));
        let mut note = format!("Luck and moves are in points a game, with 95% intervals. {UNIT}");
        note += "\nThe fair percentage is what equal players would win in those seats.";
        if self.has_every_throw {
            note += " Among several people, one's luck can be well away from 0 by chance.";
        }
        if let Some(two) = self.people.iter().find(|person| person.name.contains(SEAT_CHANGED_HANDS)) {
            note += &format!(
                "\nOne seat of a game has two names: {}. Correct one if it is mistyped.",
                shown(&two.name)
            );
        }
        if self.people.len() > PEOPLE_SHOWN {
            note += &format!("\nThese are the {PEOPLE_SHOWN} with most games. The JSON has everyone.");
        }
        document.say(&note);
    }

    fn set_aside(&self) -> Vec<String> {
        let told = |IllegalGame { place, reason, .. }: &IllegalGame| {
            format!("{place}: {}", reason.lines().next().unwrap_or_default())
        };
        let more = self.illegal_games.saturating_sub(ILLEGAL_SHOWN as u64);
        let more = (more > 0).then(|| format!("and {} more, which the JSON lists", thousands(more)));
        self.illegal.iter().take(ILLEGAL_SHOWN).map(told).chain(more).collect()
    }

    fn how_read(&self) -> String {
        let mut text = self.columns.text();
        if self.seats_go_by_first_throws {
            text += "Seats go by the order of first throws.\n";
        }
        if self.squares != Squares::Own {
            text += &format!(
                "The log's squares are counted {}. Positions here are counted from 0.\n",
                self.squares.in_words()
            );
        }
        text + &self.left_out.text()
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

    /// Each player's worst moves, each in a few sentences and on a board.
    fn costliest(&self) -> Vec<(String, Chart)> {
        let told = |mistake: &CostlyMove| {
            let CostlyMove { game, player, throw, line, position, to_play, cost, text, before, .. } = mistake;
            let seat = before.mover();
            let who = match (player, self.standings.lineup) {
                (Some(name), _) => format!("{}, in seat {seat} ({}),", shown(name), LETTERS[seat]),
                (None, Lineup::SameSeats) => LETTERS[seat].to_string(),
                // Where seats change hands, a letter is no longer one player.
                (None, _) => format!("Seat {}", LETTERS[seat]),
            };
            let game = if self.games > 1 { format!(" of game {}", excerpt(game)) } else { String::new() };
            format!(
                "{who} lost {:.1} points on {} {throw}{game} (line {line}), with {to_play} at {position}.\n  {text}",
                100.0 * cost,
                self.cast
            )
        };
        let pictured = |mistake: &CostlyMove| {
            (told(mistake), two_moves(&self.played_by, &mistake.before, mistake.moves))
        };
        self.worst_moves.iter().filter(|mistake| mistake.cost >= LEAST_COST_SHOWN).map(pictured).collect()
    }

    fn charts(&self) -> Vec<Chart> {
        let over_time = |ChartedGame { name, sides, chances, .. }: &ChartedGame| {
            let game =
                if name.is_empty() { "the game".to_owned() } else { format!("game {}", excerpt(name)) };
            let caption = format!(
                "Each player's chance of winning {game}, in percent, after each {}, as {} judges it.",
                self.cast, self.judge
            );
            let curve = |side: usize| chances.iter().map(|by_seat| 100.0 * by_seat[side]).collect();
            let lines: Vec<_> = sides.iter().cloned().zip((0..).map(curve)).collect();
            let heading = Heading::new("chances", "The chances over time", caption);
            heading.curves(&lines, &[0.0, 100.0], &format!("{}s by all the players", self.cast))
        };
        let bars = |name, title, what: &str, mean: fn(&PersonReview) -> Option<Estimate>| {
            let mut caption = format!("{what}, in points a game over {}. {UNIT}", self.subject());
            if self.people.len() > PEOPLE_CHARTED {
                caption += &format!(" These are the {PEOPLE_CHARTED} with most games.");
            }
            let bar = |person: &PersonReview| Some(Bar::new(&shown(&person.name), mean(person)?));
            let bars = self.regulars(PEOPLE_CHARTED).into_iter().map(bar).collect::<Option<Vec<_>>>()?;
            Some(Heading::new(name, title, caption).bars(&bars, Unit::Points, None))
        };
        let mut charts = Vec::new();
        if self.games > 1 {
            let added = format!("What the {} added to each player's chance", self.implements);
            let lost = "The chance that each player's moves lost, beside the judge's";
            let title = if self.implements == "dice" { "What the dice gave" } else { "What luck gave" };
            charts.extend(bars("dice-luck", title, &added, |person| person.dice_luck_per_game));
            charts.extend(bars("given-away", "What the moves gave away", lost, |person| {
                Some(person.given_away_per_game)
            }));
        }
        charts.extend(self.charted_games.iter().map(over_time));
        charts
    }
}

impl Printed for Review {
    fn document(&self) -> Document {
        let mut document = Document::new(&format!("A review of {}", self.subject()), "", &self.caveats);
        document.say(&format!("{}, as {} judges.", self.subject(), self.judge)).answer(&self.answer());
        self.show_evidence(&mut document);
        if self.games > 1 {
            self.show_people(&mut document);
        }
        if self.charted_games[0].names[0] == LETTERS[0].to_string() {
            document.legend("A is seat 0, B seat 1, and so on.");
        }
        document.charts(self.charts());
        if self.games > self.charted_games.len() as u64 {
            document.legend(&format!("Only the first {} games are charted.", self.charted_games.len()));
        }
        if self.has_every_throw && self.standings.lineup != Lineup::Changing {
            let point = if self.games > 1 { String::new() } else { format!(" {UNIT}") };
            document.table(self.figures());
            document.say(&format!(
                "The start and the four changes add up to the result, in {}.{point}",
                self.unit()
            ));
        } else if self.games == 1 {
            document.say(UNIT);
        }
        let costliest = self.costliest();
        if !costliest.is_empty() {
            document.pictured("The costliest moves", costliest);
            document.legend(
                "A position lists each player's pieces, counted from their own start; y is the yard.",
            );
        }
        document.list("Set aside", self.set_aside()).say(&self.how_read());
        document
    }

    fn json(&self) -> Result<String> {
        summary_json(self)
    }
}
