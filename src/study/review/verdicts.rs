//! What a review says of luck and of play.

use ludolab_core::game::Rules;

use super::books::Books;
use super::ranking::{Extremes, FEWEST_GAMES};
use super::roster::Company;
use super::{PlayerReview, Review, SeatReview};
use crate::report::text::{listed, thousands};
use crate::report::{LETTERS, side_name};
use crate::stats::Mean;

/// The rows of a review and how they rank. There is a row for each seat, or for each player if players change seats.
#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    pub company: Company,
    pub rows: Vec<SeatReview>,
    pub names: Vec<String>,
    /// The name of each side. Partners share their luck and their wins, so a side is told by the first of its rows.
    sides: Vec<String>,
    pub luck: Extremes,
    pub loss: Extremes,
}

impl Standings {
    fn new(books: Books, names: Vec<String>, sides: Vec<String>, company: Company) -> Self {
        let (mut luck, mut loss) = Default::default();
        if company != Company::Changing {
            (luck, loss) = (books.luck.extremes(sides.len()), books.loss.extremes(names.len()));
            // Whoever had no choice gave nothing away, but did not play well.
            loss.lowest = loss.lowest.filter(|&row| books.rows[row].choices > 0);
        }
        Self { company, rows: books.rows, names, sides, luck, loss }
    }

    pub fn of_seats(books: Books, rules: &Rules, company: Company) -> Self {
        let seats = books.rows.len();
        let sides = (0..rules.sides(seats)).map(|side| side_name(rules, side)).collect();
        Self::new(books, LETTERS[..seats].iter().map(char::to_string).collect(), sides, company)
    }

    pub fn of_players(books: Books, names: Vec<String>) -> Self {
        Self::new(books, names.clone(), names, Company::Moving)
    }

    pub fn by_player(&self) -> Vec<PlayerReview> {
        let review = |(row, name): (&SeatReview, &String)| PlayerReview {
            name: name.clone(),
            wins: row.wins,
            dice_luck: row.dice_luck,
            given_away: row.given_away,
            judge_error: row.judge_error,
            played_best: self.loss.lowest == Some(row.seat),
        };
        self.rows.iter().zip(&self.names).filter(|_| self.company == Company::Moving).map(review).collect()
    }

    fn sides(&self) -> impl Iterator<Item = (&SeatReview, &String)> {
        self.rows.iter().zip(&self.sides)
    }
}

/// `14.8 points a game (95% interval 12.0 to 17.6)`.
fn each_game(mean: &Mean) -> String {
    let points = mean.estimate(1.0).map(|mean| 100.0 * mean);
    format!("{:.1} points a game (95% interval {:.1} to {:.1})", points.value, points.ci_low, points.ci_high)
}

impl Review {
    /// Turns a sum of chances over all the games into percentage points a game, to one decimal.
    pub(super) fn points(&self, sum: f64) -> f64 {
        (1000.0 * sum / self.games as f64).round() / 10.0 + 0.0
    }

    pub(super) fn unit(&self) -> &'static str {
        if self.games > 1 { "points a game" } else { "points" }
    }

    fn outcome(&self) -> String {
        let sides = self.standings.sides();
        let words = match (self.games, self.unfinished) {
            (1, 0) => listed(sides.filter(|(side, _)| side.wins > 0).map(|(_, name)| name)) + " won",
            (1, _) => {
                let chances = sides.map(|(side, name)| format!("{name} {:.1}%", 100.0 * side.result));
                format!("When it stops, the judge gives {}", listed(chances))
            }
            _ => listed(sides.map(|(side, name)| format!("{name} won {}", thousands(side.wins)))),
        };
        words + "."
    }

    /// The sentence that says why a ranking names nobody, if it does not.
    fn why_unranked(&self, extremes: Extremes) -> &'static str {
        match extremes {
            _ if self.games < FEWEST_GAMES || self.standings.company == Company::Changing => "",
            Extremes { highest: None, lowest: None, is_hidden_by_judge_error: true } => {
                " Nobody stands out by more than the judge's own error."
            }
            Extremes { highest: None, lowest: None, .. } => " Nobody stands out by more than chance.",
            _ => "",
        }
    }

    fn luck(&self) -> String {
        let Standings { rows, sides, luck, .. } = &self.standings;
        let figures =
            self.standings.sides().map(|(side, name)| format!("{name} {:+.1}", self.points(side.dice_luck)));
        let mut text =
            format!("In {}, the dice gave {}.{}", self.unit(), listed(figures), self.why_unranked(*luck));
        for (row, how) in [(luck.highest, "luckiest"), (luck.lowest, "unluckiest")] {
            text.extend(row.map(|row| {
                format!(" They were {how} for {}, at {}.", sides[row], each_game(&rows[row].luck_by_game))
            }));
        }
        text
    }

    fn skill(&self) -> String {
        let Standings { rows, names, loss, .. } = &self.standings;
        if rows.iter().all(|row| row.choices == 0) {
            return "Nobody had a choice to make.".to_owned();
        }
        let figures = rows
            .iter()
            .zip(names)
            .map(|(row, name)| format!("{name} gave away {:.1}", self.points(row.given_away)));
        let mut text = format!("In their moves, {}.{}", listed(figures), self.why_unranked(*loss));
        for (row, how) in [(loss.lowest, "best"), (loss.highest, "worst")] {
            text.extend(row.map(|row| match rows[row].given_away > 0.0 {
                true => format!(
                    " {} played {how}, giving away {}.",
                    names[row],
                    each_game(&rows[row].loss_by_game)
                ),
                false => format!(" {} played {how}, always making the judge's move.", names[row]),
            }));
        }
        text
    }

    /// How far the figures can be trusted.
    fn limits(&self) -> String {
        let errors = self.standings.rows.iter().map(|row| self.points(row.judge_error).abs());
        let error =
            format!("The judge's own error is up to {:.1} {}.", errors.fold(0.0, f64::max), self.unit());
        match self.standings.company {
            Company::Changing => {
                format!("{error} The seats are not held by the same players throughout, so nobody is ranked.")
            }
            _ if self.games < FEWEST_GAMES => {
                format!("{error} It takes at least {FEWEST_GAMES} games to rank the players.")
            }
            _ => error,
        }
    }

    pub(super) fn answer(&self) -> String {
        [self.outcome(), self.luck(), self.skill(), self.limits()].join("\n")
    }
}
