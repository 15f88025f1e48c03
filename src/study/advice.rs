//! What each legal move of one throw is worth.

use ludolab_core::Result;
use ludolab_core::game::{Decision, Move, Position, Rules, Square};
use ludolab_core::telling::reason;
use serde::Serialize;

use super::explanation::{Explanation, explanation_table};
use super::move_names::{card_of, choice_of, value_of};
use super::playouts::{Pilot, USUAL_GAMES, checked_games, wins_after_each_move};
use crate::engine::Playthrough;
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats, as_two_lists};
use crate::report::text::{WORDS_THEN_NUMBERS, listed, percent, percent_interval, table, thousands};
use crate::report::{Document, LETTERS, Printed, summary_json, verb};
use crate::run::Runner;
use crate::stats::{Contender, Estimate, contenders};
use crate::strategy::{Feature, Policy};
use crate::wording::Setting;

/// The most moves that are named as too close to tell apart.
const MOST_NAMED: usize = 4;

/// The moves of one throw, ranked: the JSON that `ludo advise` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The position, in notation.
    pub position: String,
    /// The seat to move.
    pub seat: usize,
    /// The seat whose pieces it moves, if its own are all finished. In JSON it is otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub for_partner: Option<usize>,
    /// The throw, with two dice as in 64, and 0 if a hand is played on; or the card's number, with 0 for Sorry!.
    pub die: u8,
    /// The card's name. In JSON it is otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// The rules.
    pub rules: String,
    /// The strategy whose opinion this is.
    pub judge: String,
    /// Games played out after each move, if the judge has no chances of its own to give.
    pub rollouts: Option<u32>,
    /// The legal moves, by falling chance.
    pub moves: Vec<RankedMove>,
    /// The first of them in words, if it is clearly the best.
    pub best: Option<String>,
    /// If so, what sets it apart from the second.
    pub reason: Option<String>,
    /// If there are none, why not.
    pub no_move: Option<&'static str>,
    /// What could change its conclusion, and notes on who judged.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
    /// As in `throws a 6`.
    #[serde(skip)]
    drawn: String,
}

/// One legal move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankedMove {
    /// The position of the piece; -1 is the yard, and -2 the square behind the start.
    pub from: Square,
    /// Where it ends.
    pub to: Square,
    /// In Pachisi and Sorry!, which choice it is. There `from` and `to` are of the first piece, or -1 for a pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choice: Option<u8>,
    /// With a hand, the value that it plays. In JSON it is otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<u8>,
    /// What it does, in words.
    pub text: String,
    /// Opposing pieces that it captures.
    pub captures: usize,
    /// The mover's chance of winning after it.
    pub chance: f64,
    /// Its 95% interval, if games were played out.
    pub interval: Option<[f64; 2]>,
    /// Whether it is the first move, or cannot be told apart from that.
    pub could_be_best: bool,
    /// How the judge scores it, if the judge is made of weights or formulas.
    #[serde(flatten)]
    pub explanation: Option<Explanation>,
}

/// What a judge says of each action of a decision.
struct Opinion {
    chances: Vec<f64>,
    /// Played out after each, if any were.
    games: Option<u32>,
    caveat: Option<Caveat>,
}

impl Opinion {
    fn new(
        decision: &Decision<'_>,
        policy: Policy,
        judge: &Player,
        games: Option<u32>,
        runner: &Runner,
    ) -> Result<Self> {
        let (policy, most) = match policy {
            Policy::Judging(_) => {
                return Ok(Self {
                    chances: policy.scores(decision, runner.stop())?.into(),
                    games: None,
                    caveat: None,
                });
            }
            Policy::Rollouts { games, policy, .. } => (Policy::clone(&policy), games),
            policy => (policy, USUAL_GAMES),
        };
        let moves = decision.moves().len();
        let pilot = Pilot::play(decision.rules(), decision.position(), runner)?;
        let games = games.map_or_else(|| pilot.affordable_games(decision.rules(), judge, moves, most), Ok)?;
        let wins = wins_after_each_move(decision, &policy, games, runner)?;
        let chances = wins.iter().map(|&wins| wins as f64 / f64::from(games)).collect();
        Ok(Self { chances, games: Some(games), caveat: pilot.caveat() })
    }

    /// The moves, by falling chance.
    fn ranked(&self, decision: &Decision<'_>, judge: &Player) -> Result<Vec<(Move, RankedMove)>> {
        let chance = |offer: &Move| self.chances[usize::from(offer.action)];
        let mut offers: Vec<_> = decision.moves().to_vec();
        offers.sort_by(|a, b| chance(b).total_cmp(&chance(a)));
        let contender = |offer: &Move| {
            let trials = u64::from(self.games?);
            let successes = (chance(offer) * trials as f64).round() as u64;
            Some(Contender { successes, undecided: 0, trials, rivals: 1 })
        };
        let played: Vec<_> = offers.iter().filter_map(contender).collect();
        let rivals = contenders(&played).map(|(_, rivals)| rivals).unwrap_or_default();
        let ranked = |(rank, &offer): (usize, &Move)| {
            let explain = |heuristic| Explanation::new(&heuristic, decision, offer);
            let rate = played.get(rank).map(|played| Estimate::rate(played.successes, played.trials));
            let ranked = RankedMove {
                from: offer.from,
                to: offer.to,
                choice: choice_of(decision.rules(), offer),
                value: value_of(decision.rules(), offer),
                text: decision.move_text(offer),
                captures: decision.feature(Feature::Captures, offer) as usize,
                chance: chance(&offer),
                interval: rate.map(|rate| [rate.ci_low, rate.ci_high]),
                could_be_best: chance(&offer) == chance(&offers[0]) || rivals.contains(&rank),
                explanation: judge.heuristic().map(explain).transpose()?,
            };
            Ok((offer, ranked))
        };
        offers.iter().enumerate().map(ranked).collect()
    }
}

/// As in `throws a 6`, or `has 4 and 20 to play`.
fn what_is_played(rules: &Rules, position: &Position, die: u8) -> String {
    if !position.hand().is_empty() {
        return format!("has {} to play", listed(position.hand().values().map(|value| value.to_string())));
    }
    let title = rules.throw_title(die);
    let article = if ["8", "11"].contains(&title.as_str()) { "an" } else { "a" };
    format!("{} {article} {title}", verb(rules))
}

impl Advice {
    /// Asks `judge` about a throw of `die`, which is [`HELD`](crate::game::HELD) if the position has a hand.
    ///
    /// A judge that only picks moves plays `games` out after each instead: by
    /// default as many as take about a second, by a count of work and not by the clock.
    pub fn new(
        rules: &Rules,
        position: Position,
        die: u8,
        judge: &Player,
        games: Option<u64>,
        runner: &Runner,
    ) -> Result<Self> {
        rules.check_goes_on(&position)?;
        let games = games.map(checked_games).transpose()?;
        let game = Playthrough::at(rules, position, die, 0)?;
        let policy = judge.policy(rules, position.players(), runner.stop())?;
        let (mut moves, mut why, mut rollouts) = (Vec::new(), None, None);
        let mut caveats = Caveats::of([judge], rules);
        if let Some(decision) = game.decision(rules) {
            let opinion = Opinion::new(&decision, policy, judge, games, runner)?;
            let offers: Vec<_>;
            (offers, moves) = opinion.ranked(&decision, judge)?.into_iter().unzip();
            why = match offers[..] {
                _ if moves[1..].iter().any(|legal: &RankedMove| legal.could_be_best) => None,
                [best, next, ..] => Some(reason(&decision, best, next)),
                _ => Some("It is the only legal move.".to_owned()),
            };
            rollouts = opinion.games;
            caveats = caveats.and(opinion.caveat);
        }

        Ok(Self {
            position: rules.notation(&position),
            seat: position.mover(),
            for_partner: Some(position.owner()).filter(|&owner| owner != position.mover()),
            die,
            card: card_of(rules, die),
            drawn: what_is_played(rules, &position, die),
            rules: rules.to_string(),
            judge: judge.label(rules),
            rollouts,
            best: why.as_ref().map(|_| moves[0].text.clone()),
            reason: why,
            no_move: moves.is_empty().then(|| rules.game().why_no_move(&position, die)),
            caveats: caveats.list(),
            moves,
        })
    }

    fn verdict(&self) -> String {
        if let (Some(best), Some(reason)) = (&self.best, &self.reason) {
            return format!("Best is {best}. {reason}");
        }
        let tied: Vec<_> =
            self.moves.iter().filter(|legal| legal.could_be_best).map(|legal| legal.text.as_str()).collect();
        // A move of Sorry! can have an "and" of its own.
        let named = match tied.len() {
            count if count > MOST_NAMED => format!("the first {count} moves"),
            _ if self.card.is_some() => tied.join("; "),
            _ => listed(tied),
        };
        let more = self.rollouts.map(|_| format!(" More games might part them, with {}.", Setting::Games));
        format!("These cannot be told apart: {named}.{}", more.unwrap_or_default())
    }
}

impl Printed for Advice {
    fn document(&self) -> Document {
        let mut document = Document::new("Advice", "", &self.caveats);
        let heading = format!("Seat {} ({}) {}", self.seat, LETTERS[self.seat], self.drawn)
            + &self.for_partner.map_or_else(String::new, |partner| format!(" for {}", LETTERS[partner]));
        let Some(best) = self.moves.first() else {
            let why = self.no_move.unwrap_or_default();
            document.answer(&format!("{heading}, and has no legal move: {why}."));
            return document;
        };
        let method = match self.rollouts {
            Some(games) => format!("from {} games played out by {}", thousands(games.into()), self.judge),
            None => format!("as {} judges them", self.judge),
        };
        let rows = self.moves.iter().map(|legal| {
            let captures =
                if legal.captures > 0 { format!(", capturing {}", legal.captures) } else { String::new() };
            let cost = match (legal.could_be_best, &self.best) {
                (true, Some(_)) => "best".into(),
                (true, None) => "unclear".into(),
                (false, _) => format!("{:.2}", 100.0 * (best.chance - legal.chance)),
            };
            let interval = legal.interval.map(|[low, high]| percent_interval(low, high));
            let mut row = vec![format!("{}{captures}", legal.text), percent(legal.chance)];
            row.extend(interval.into_iter().chain([cost]));
            row
        });
        let interval = self.rollouts.map(|_| "95% interval");
        let header: Vec<_> =
            ["move", "chance of winning"].into_iter().chain(interval).chain(["points lost"]).collect();
        let moves = table(&header, &WORDS_THEN_NUMBERS, rows);
        let explained =
            self.moves.iter().filter_map(|legal| Some((legal.text.clone(), legal.explanation.as_ref()?)));
        let why = explanation_table(&self.judge, explained.collect());
        document.say(&format!("{heading}. The moves, {method}:")).table(moves);
        document.answer(&self.verdict()).say(&why);
        document
    }

    fn json(&self) -> Result<String> {
        summary_json(self)
    }
}
