//! The results of tuning, training and weakening, and advice on a move.

use super::sheet::{fields, row, to_csv};
use super::text::{
    WORDS_THEN_NUMBERS, counted, duel_cells, opponents, percent, percent_interval, piece, table, thousands,
};
use super::{Printed, Report};
use crate::Result;
use crate::player::Player;
use crate::record::to_json;
use crate::strategy::Feature;
use crate::study::{Advice, Duel, FeatureWorth, Generation, TrainingSummary, Tuning, Weakened};

fn results(title: &str, rows: impl Iterator<Item = (usize, Duel)>) -> String {
    let rows =
        rows.map(|(players, duel)| [vec![opponents(players, &duel.against)], duel_cells(&duel)].concat());
    table(&[title, "win rate", "95% interval", "games"], &WORDS_THEN_NUMBERS, rows)
}

impl Printed for Tuning {
    fn text(&self) -> String {
        let found = self.summary();
        let mut sections = vec![format!(
            "{} and {} of {}, seed {}\n",
            counted(found.generations as u64, "generation"),
            counted(found.games, "game"),
            found.rules,
            found.seed
        )];
        for (title, duels) in
            [("tuned on, with fresh dice", found.tuned_against), ("not tuned on", found.not_tuned_against)]
        {
            if !duels.is_empty() {
                sections.push(results(title, duels.into_iter().map(|duel| (found.players, duel))));
            }
        }
        let row = |FeatureWorth { feature, weight, worth, ci_low, ci_high }: &FeatureWorth| {
            vec![
                feature.name().into(),
                weight.to_string(),
                format!("{:.2}", 100.0 * worth),
                percent_interval(*ci_low, *ci_high),
            ]
        };
        if !found.features.is_empty() {
            let header = ["feature", "weight", "points lost without it", "95% interval"];
            sections.push(table(&header, &WORDS_THEN_NUMBERS, found.features.iter().map(row)));
        }
        sections.join("\n")
    }

    fn json(&self) -> Result<String> {
        to_json(&self.summary())
    }
}

impl Report for Tuning {
    /// The history, with a row for each generation.
    fn csv(&self) -> Result<String> {
        let row = |(number, generation): (usize, &Generation)| {
            let weights = Feature::ALL
                .iter()
                .map(|&feature| (feature.name().to_owned(), generation.weights.get(feature).to_string()));
            [row! { "generation" => number }, fields(generation), weights.collect()].concat()
        };
        to_csv(&self.history().iter().enumerate().map(row).collect::<Vec<_>>())
    }

    fn strategy(&self) -> Option<Player> {
        Some(self.player())
    }
}

impl Printed for TrainingSummary {
    fn text(&self) -> String {
        format!(
            "{} of self-play at each size of table, under {}, seed {}\n\n{}",
            counted(self.games, "game"),
            self.rules,
            self.seed,
            results("against", self.results.iter().map(|result| (result.players, result.duel.clone())))
        )
    }

    fn json(&self) -> Result<String> {
        to_json(self)
    }
}

impl Printed for Weakened {
    fn text(&self) -> String {
        let Self { result, mistakes, .. } = self;
        let worst = if mistakes.worst > 0.0 {
            format!(" and its worst on {:.1}%", 100.0 * mistakes.worst)
        } else {
            String::new()
        };
        format!(
            "With a random move on {:.1}% of its choices{worst}, {} wins {} (95% interval {}) against {}.\n{} of {}, seed {}\n",
            100.0 * mistakes.random,
            result.strategy,
            percent(result.win_rate),
            percent_interval(result.ci_low, result.ci_high),
            opponents(self.players, &result.against),
            counted(result.games, "fresh game"),
            self.rules,
            self.seed
        )
    }

    fn json(&self) -> Result<String> {
        to_json(self)
    }
}

impl Printed for Advice {
    fn text(&self) -> String {
        let heading =
            format!("Seat {} ({}) throws a {}", self.seat, super::board::LETTERS[self.seat], self.die);
        let Some(best) = self.moves.first() else { return format!("{heading}, and has no legal move.\n") };
        let method = match self.rollouts {
            Some(games) => format!("from {} games played out by {}", thousands(games.into()), self.judge),
            None => format!("as {} judges them", self.judge),
        };
        let rows = self.moves.iter().map(|legal| {
            let captures =
                if legal.captures > 0 { format!(", capturing {}", legal.captures) } else { String::new() };
            let cost = if legal.chance < best.chance {
                format!("{:.2}", 100.0 * (best.chance - legal.chance))
            } else {
                "best".into()
            };
            vec![
                format!("{} to {}{captures}", piece(legal.from), piece(legal.to)),
                percent(legal.chance),
                cost,
            ]
        });
        let moves = table(&["move", "chance of winning", "points lost"], &WORDS_THEN_NUMBERS, rows);
        format!("{heading}. The moves, {method}:\n\n{moves}")
    }

    fn json(&self) -> Result<String> {
        to_json(self)
    }
}
