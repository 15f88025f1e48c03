//! What a study of luck found. These types are the JSON that `ludo luck` prints.

use serde::Serialize;

use super::attribution::MINOR_CHOICE;
use super::deals::LoneResults;
use super::{AGAINST_RANDOM, FIELD, FieldShare, Luck, MATCHES, Reigns, STRONGEST};
use crate::report::caveat::{Caveat, Caveats, as_two_lists};
use crate::run::Work;
use crate::stats::{Estimate, Mean, games_to_lead, longest_streak};
use crate::study::flat::with_ci;

/// A skill share gets a warning if its interval reaches further than this to either side.
const VAGUE_SHARE: f64 = 0.05;

/// How much luck decides.
///
/// Where no network judges the positions, `minor_share` and the figures of `split` are NaN, or null in JSON.
/// So is any figure whose games have not been played yet.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LuckSummary {
    /// The share of games that skill would have to decide outright, if a lottery decided the rest.
    #[serde(flatten, serialize_with = "with_ci::skill_share")]
    pub skill_share: Estimate,
    /// The same with `random` as the field.
    #[serde(flatten, serialize_with = "with_ci::skill_share_against_random")]
    pub skill_share_against_random: Estimate,
    /// The share of all throws that leave fewer than two moves; with a hand, at every one of its moves.
    #[serde(flatten, serialize_with = "with_ci::forced_share")]
    pub forced_share: Estimate,
    /// The share of choices whose best and worst moves are within `minor_choice` of each other.
    #[serde(flatten, serialize_with = "with_ci::minor_share")]
    pub minor_share: Estimate,
    /// The difference in the chance of winning under which a choice counts as minor.
    pub minor_choice: f64,
    /// The strongest player, who also judges positions.
    pub strongest: String,
    /// The strategy in every other seat.
    pub field: String,
    /// Players at the table.
    pub players: usize,
    /// Games behind each win rate.
    pub games: u64,
    /// How many of the strongest player's games against the field reached the limit on throws.
    pub unfinished: u64,
    /// The rules.
    pub rules: String,
    /// The seed.
    pub seed: u64,
    /// False if it was interrupted.
    pub complete: bool,
    /// Games after which the strongest has the most wins 95% of the time; none if it is no better.
    pub games_to_lead: Option<u64>,
    /// Its 95% interval.
    pub games_to_lead_ci: [Option<u64>; 2],
    /// The win rates, each alone against the field, of the strongest, `tuned`, the field itself, `random` and worst play.
    pub ladder: Vec<Rung>,
    /// The strongest player's win rate against `random`.
    pub against_random: Estimate,
    /// The strongest player's results, divided between the dice and the decisions.
    pub split: Split,
    /// How often the same dice give the same winner when one of the field is replaced by the strongest.
    pub same_winner_one_changed: Estimate,
    /// The same when all of the field are replaced by `random`.
    pub same_winner_all_changed: Estimate,
    /// The first thrower's win rate less the fair share, at a table of the field.
    pub first_thrower_edge: Estimate,
    /// Games in the series in which wins in a row are counted.
    pub crown_games: u64,
    /// The reigns, or runs of wins in a row, of the strongest player and then of each opponent.
    pub reigns: Vec<Reigns>,
    /// The mean reign if a lottery decided every game.
    pub lottery_mean_reign: f64,
    /// The range that one player's longest reign would then be in, 95% of the time.
    pub lottery_longest_reign: [u64; 2],
    /// The skill share against each field that has been met, the easiest first.
    pub by_field: Vec<FieldShare>,
    /// The strongest player's rating above `random`, in Elo points.
    #[serde(flatten, serialize_with = "with_ci::elo_range")]
    pub elo_range: Estimate,
    /// What could change its conclusion, and notes on who played.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
}

/// One step of the ladder.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rung {
    /// The lone player.
    pub strategy: String,
    /// Its win rate.
    pub win_rate: Estimate,
    /// Whether the win rate is known exactly, since everyone at the table plays alike.
    pub exact: bool,
}

/// Changes in one player's chance of winning, per game. `edge` is `dice + decisions + judge_error`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Split {
    /// Games in which every throw was judged.
    pub games: u64,
    /// The player's win rate in those games.
    pub win_rate: Estimate,
    /// That win rate, with the luck of the dice subtracted.
    pub luck_adjusted_win_rate: Estimate,
    /// What everyone's throws added to the player's chance, less what they took. In the long run it is 0.
    pub dice: Estimate,
    /// What everyone's moves added to it, less what they took. Each is compared with the move that the judge would make.
    pub decisions: Estimate,
    /// The sizes of all the changes that throws made to the chance, whether up or down, added together.
    pub dice_swings: Estimate,
    /// The same sum for the changes that moves made.
    pub decision_swings: Estimate,
    /// The part of the edge that dice and decisions do not explain, because the judge's chances are not exact.
    /// It is 0 if the judge is a solved game's table.
    pub judge_error: Estimate,
    /// The win rate in these games less the fair share.
    pub edge: Estimate,
}

impl Luck {
    /// The figures from the games played so far.
    pub fn summary(&self) -> LuckSummary {
        let players = self.table_size;
        let seats = self.seats() as u64;
        let equals = &self.equals;
        let fair = 1.0 / players as f64;
        let name = |index: usize| self.players[index].label(&self.setup.rules);
        let of_equals = |count: u64| Estimate::rate(count, equals.games).given(equals.games);
        let won = self.rate(0);
        let rung = |index: usize| Rung {
            strategy: name(MATCHES[index].0),
            win_rate: self.rate(index),
            exact: self.is_even(index),
        };
        let reigns = |player: usize| self.streaks.reigns(player, &name(player.min(FIELD)));
        LuckSummary {
            skill_share: self.skill_share(0),
            skill_share_against_random: self.skill_share(AGAINST_RANDOM),
            forced_share: self.exact_without_choices(self.attribution.forced.estimate()),
            minor_share: self.attribution.minor.estimate(),
            minor_choice: MINOR_CHOICE,
            strongest: name(STRONGEST),
            field: name(FIELD),
            players,
            games: seats * self.matches[0].wins.clusters(),
            unfinished: self.matches[0].unfinished,
            rules: self.setup.rules.to_string(),
            seed: self.setup.seed,
            complete: self.is_complete(),
            games_to_lead: games_to_lead(won.value, players - 1),
            games_to_lead_ci: [won.ci_high, won.ci_low].map(|rate| games_to_lead(rate, players - 1)),
            ladder: (0..MATCHES.len()).filter(|&index| self.is_on_ladder(index)).map(rung).collect(),
            against_random: self.rate(AGAINST_RANDOM),
            split: self.split(),
            same_winner_one_changed: self.exact_without_choices(self.matches[0].same_winner.estimate()),
            same_winner_all_changed: self.exact_without_choices(of_equals(equals.same_winner)),
            first_thrower_edge: of_equals(equals.first_thrower_wins).map(|rate| rate - fair),
            crown_games: self.streaks.games,
            reigns: (0..players).map(reigns).collect(),
            lottery_mean_reign: 1.0 / (1.0 - fair),
            lottery_longest_reign: [0.025, 0.975]
                .map(|share| longest_streak(fair, self.streaks.games, share)),
            by_field: self.by_field(),
            elo_range: self.elo_range(),
            caveats: self.caveats(),
        }
    }

    /// If the rules never offer a choice, decisions change nothing. A figure about them is then exact, and needs no interval.
    fn exact_without_choices(&self, measured: Estimate) -> Estimate {
        if self.has_choices() { measured } else { Estimate::exact(measured.value) }
    }

    fn split(&self) -> Split {
        let attribution = &self.attribution;
        let deals = attribution.dice.count();
        let fair = 1.0 / self.table_size as f64;
        let per_game = |mean: Mean| mean.estimate(1.0).given(deals);
        let win_rate = attribution.wins.estimate();
        let less_dice = per_game(attribution.adjusted);
        let decisions = self.exact_without_choices(per_game(attribution.decisions));
        // However two figures vary together, their difference is off by no more than the sum of their errors.
        let judge_error = Estimate {
            value: less_dice.value - decisions.value,
            ci_low: less_dice.ci_low - decisions.ci_high,
            ci_high: less_dice.ci_high - decisions.ci_low,
        };
        Split {
            games: self.seats() as u64 * deals,
            win_rate,
            luck_adjusted_win_rate: less_dice.within(0.0, 1.0),
            dice: per_game(attribution.dice),
            decisions,
            dice_swings: per_game(attribution.dice_travel),
            decision_swings: self.exact_without_choices(per_game(attribution.decision_travel)),
            judge_error: judge_error.map(|rest| rest - fair),
            edge: win_rate.map(|rate| rate - fair),
        }
    }

    /// Whether a match is on the ladder: it is against the field, and its lone player is not on an earlier rung.
    fn is_on_ladder(&self, index: usize) -> bool {
        let (one, rest) = MATCHES[index];
        let is_repeated =
            [STRONGEST, FIELD].iter().any(|&other| other < one && self.players[other] == self.players[one]);
        rest == FIELD && !is_repeated
    }

    fn caveats(&self) -> Vec<Caveat> {
        let skill = self.skill_share(0);
        let total =
            |count: fn(&LoneResults) -> u64| self.matches.iter().map(count).fold(0, u64::saturating_add);
        let games = total(|results| results.wins.clusters()).saturating_mul(self.seats() as u64);
        let is_vague = skill.ci_high - skill.ci_low > 2.0 * VAGUE_SHARE;
        let few_judged = self.is_judged() && self.attribution.dice.count() < Mean::ENOUGH;
        let too_few = |to: &str| Caveat::TooFewGames { to: to.into() };
        Caveats::of(&self.players, &self.setup.rules)
            .seating(&self.setup, "the player who is measured")
            .incomplete(self.is_complete(), self.progress())
            .unfinished(total(|results| results.unfinished), games, self.setup.throw_limit)
            .and(is_vague.then(|| too_few("know the skill share to five points")))
            .and(few_judged.then(|| too_few("trust the split between dice and decisions")))
            .list()
    }
}
