//! Which strategy of a run is ahead. The seats of one strategy count as one.

use ludolab_core::game::partner_of;

use super::PlayerSummary;
use crate::engine::{Seating, Setup};
use crate::player::Player;
use crate::report::Caveat;
use crate::report::text::listed;
use crate::stats::{Estimate, p_value};

/// All the seats, or with teams the sides, that one strategy plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub label: String,
    /// Indexes into the players of the run.
    pub seats: Vec<usize>,
    /// The win rate of each of them.
    pub rate: Estimate,
    wins: u64,
}

/// The strategies of a run, the one that won most first.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    pub entries: Vec<Entry>,
    /// Whether the seats are what differs, so that each is an entry whoever plays it.
    pub compares_seats: bool,
    games: u64,
    unfinished: u64,
    is_luck_subtracted: bool,
}

/// Whether two seats are played alike, by the same strategy and with the same partner.
fn are_alike(players: &[Player], summaries: &[PlayerSummary], a: usize, b: usize) -> bool {
    let partner =
        |seat: usize| &players[if summaries[seat].partner.is_some() { partner_of(seat) } else { seat }];
    let pair = (&players[a], partner(a));
    pair == (&players[b], partner(b)) || pair == (partner(b), &players[b])
}

impl Entry {
    fn new(seats: Vec<usize>, summaries: &[PlayerSummary], games: u64, is_luck_subtracted: bool) -> Self {
        let own = || seats.iter().map(|&seat| &summaries[seat]);
        let count = seats.len() as f64;
        let wins = own().map(|seat| seat.wins).sum();
        let mean = |of: fn(&PlayerSummary) -> f64| own().map(of).sum::<f64>() / count;
        let rate = match is_luck_subtracted {
            // A mean is at least as sure as its parts are on average.
            true => Estimate {
                value: mean(|it| it.win_rate),
                ci_low: mean(|it| it.ci_low),
                ci_high: mean(|it| it.ci_high),
            },
            false => Estimate::rate(wins, games).map(|rate| rate / count),
        };
        let mut names: Vec<_> =
            own().map(if seats.len() > 1 { PlayerSummary::team } else { PlayerSummary::label }).collect();
        names.dedup();
        Self { label: listed(names), seats, rate, wins }
    }
}

impl Ranking {
    pub fn new(
        setup: &Setup,
        players: &[Player],
        summaries: &[PlayerSummary],
        (games, unfinished): (u64, u64),
        is_luck_subtracted: bool,
    ) -> Self {
        let sides = 0..setup.rules.sides(players.len());
        let is_one_strategy = sides.clone().all(|seat| are_alike(players, summaries, 0, seat));
        let compares_seats = setup.position.is_some() || is_one_strategy && setup.seating == Seating::Fixed;
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for seat in sides {
            match groups
                .iter_mut()
                .find(|group| !compares_seats && are_alike(players, summaries, group[0], seat))
            {
                Some(group) => group.push(seat),
                None => groups.push(vec![seat]),
            }
        }
        let mut entries: Vec<_> =
            groups.into_iter().map(|seats| Entry::new(seats, summaries, games, is_luck_subtracted)).collect();
        entries.sort_by(|a, b| b.rate.value.total_cmp(&a.rate.value));
        Self { entries, compares_seats, games, unfinished, is_luck_subtracted }
    }

    /// Whether `more` leads `fewer` by more than chance explains, even with so many `doubtful` games given to `fewer`.
    fn is_above(&self, more: &Entry, fewer: &Entry, doubtful: u64) -> bool {
        if self.is_luck_subtracted {
            return more.rate.ci_low > fewer.rate.ci_high + doubtful as f64 / self.games as f64;
        }
        // If the two were equal, they would share the games that either won in proportion to their seats.
        let share = more.seats.len() as f64 / (more.seats.len() + fewer.seats.len()) as f64;
        let either = (more.wins + fewer.wins + doubtful) as f64;
        let lead = more.wins as f64 - share * either - 0.5;
        p_value(lead.max(0.0), (either * share * (1.0 - share)).sqrt()) <= 0.05
    }

    /// The one that is clearly above every other, however the unfinished games would have ended.
    pub fn leader(&self) -> Option<&Entry> {
        let (best, rest) = self.entries.split_first().filter(|(_, rest)| !rest.is_empty())?;
        rest.iter().all(|other| self.is_above(best, other, self.unfinished)).then_some(best)
    }

    /// The neighbours in the ranking who are closer than chance explains.
    pub fn doubts(&self) -> Option<Caveat> {
        let close = self.entries.array_windows().filter(|[more, fewer]| !self.is_above(more, fewer, 0));
        let pairs: Vec<_> =
            close.map(|[more, fewer]| format!("{} above {}", more.label, fewer.label)).collect();
        (self.games > 0 && !pairs.is_empty())
            .then(|| Caveat::TooFewGames { to: format!("rank {}", pairs.join(", or ")) })
    }

    /// The place of a seat, or with teams of a side, from 1. Those that won equally share one.
    pub fn place_of(&self, side: usize) -> usize {
        let own =
            self.entries.iter().find(|entry| entry.seats.contains(&side)).map_or(0.0, |own| own.rate.value);
        1 + self.entries.iter().filter(|other| other.rate.value > own).count()
    }
}
