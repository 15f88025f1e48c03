//! What to expect of a series of independent games.

/// Series up to this long are worked out exactly. The factorial of it still fits in an `f64`.
const EXACT_GAMES: usize = 150;

/// Dunnett's one-sided 95% points, for one to five rivals.
const LEAD_QUANTILES: [f64; 5] = [1.6449, 1.9163, 2.0621, 2.1603, 2.2338];

/// The fewest games after which a player has, 95% of the time, more wins than each of one to five
/// equal rivals. `None` if the player is no better than they are.
pub fn games_to_lead(win_rate: f64, rivals: usize) -> Option<u64> {
    let rival_rate = (1.0 - win_rate) / rivals as f64;
    let edge = win_rate - rival_rate;
    if edge.is_nan() || edge < 1e-9 {
        return None;
    }
    let exact_within =
        |most| chances_of_leading(win_rate, rivals, most).iter().position(|&chance| chance >= 0.95);
    // The work grows as the cube of the games, and most series are short.
    let exact = exact_within(EXACT_GAMES / 4).or_else(|| exact_within(EXACT_GAMES));
    Some(exact.map_or_else(
        || {
            // The lead over a rival is nearly normal, and must be past one half.
            let spread = LEAD_QUANTILES[rivals - 1] * (win_rate + rival_rate - edge * edge).sqrt();
            let root = (spread + (spread * spread + 2.0 * edge).sqrt()) / (2.0 * edge);
            ((root * root).ceil() as u64).max(EXACT_GAMES as u64 + 1)
        },
        |games| games as u64,
    ))
}

/// By the number of games, up to `most`, from exponential generating functions.
fn chances_of_leading(win_rate: f64, rivals: usize, most: usize) -> Vec<f64> {
    let series = |rate: f64| -> Vec<f64> {
        let next =
            |term: &mut f64, wins: usize| Some(std::mem::replace(term, *term * rate / (wins + 1) as f64));
        (0..=most).scan(1.0, next).collect()
    };
    let own = series(win_rate);
    let rival = series((1.0 - win_rate) / rivals as f64);
    let reciprocals = series(1.0);
    let mut chances = vec![0.0; most + 1];
    for wins in 1..=most {
        let mut ways = vec![0.0; most + 1 - wins];
        ways[0] = own[wins];
        for _ in 0..rivals {
            let with_rival =
                |lost: usize| (0..wins.min(lost + 1)).map(|his| rival[his] * ways[lost - his]).sum();
            ways = (0..ways.len()).map(with_rival).collect();
        }
        chances[wins..].iter_mut().zip(ways).for_each(|(chance, ways)| *chance += ways);
    }
    chances.iter().zip(reciprocals).map(|(chance, reciprocal)| chance / reciprocal).collect()
}

/// The length that the longest winning streak in `games` stays within, with probability `share`.
/// Long streaks are rare, so their number is taken as Poisson.
pub fn longest_streak(win_rate: f64, games: u64, share: f64) -> u64 {
    let none_longer = |length: u64| {
        let starts = 1.0 + (games - length - 1) as f64 * (1.0 - win_rate);
        libm::exp(-starts * libm::pow(win_rate, (length + 1) as f64))
    };
    (0..games).find(|&length| none_longer(length) >= share).unwrap_or(games)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_series_match_the_sums_worked_by_hand() {
        // Three wins of three, or two with the third going to anyone.
        assert!((chances_of_leading(0.5, 3, 3)[3] - (0.125 + 3.0 * 0.125)).abs() < 1e-12);
        // At 90%, two games are won outright 81% of the time, and two of three 97.2%.
        assert_eq!([0.96, 0.9, 0.5].map(|rate| games_to_lead(rate, 1)), [Some(1), Some(3), None]);
    }

    #[test]
    fn the_approximation_takes_over_smoothly() {
        for rivals in 1..=5 {
            let needs: Vec<u64> =
                (200..700).filter_map(|rate| games_to_lead(f64::from(rate) / 1000.0, rivals)).collect();
            let join = needs.iter().position(|&games| games <= EXACT_GAMES as u64).unwrap();
            assert!(needs.is_sorted_by(|a, b| a >= b) && needs[join - 3] - needs[join + 2] < 35, "{needs:?}");
        }
    }

    #[test]
    fn a_thousand_coin_tosses_usually_have_nine_heads_in_a_row() {
        assert_eq!([0.025, 0.5, 0.975].map(|share| longest_streak(0.5, 1000, share)), [7, 9, 14]);
    }
}
