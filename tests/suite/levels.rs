//! Mistakes that are chosen by what they cost, and the levels that are made of them.

use ludolab::game::{HELD, Move, Position};
use ludolab::{Engine, Player, Rules, Setup};
use serde_json::{Value, json};

use crate::support::{Shell, advise, assert_near, contest, lane_engines, outcomes, played, players, rules};

fn with_mistakes(base: &str, keys: &str) -> Player {
    Player::from_toml("weak", &format!("base = '{base}'\n[mistakes]\n{keys}")).unwrap()
}

/// Whether a move wins for the mover's side, by itself or with the rest of its hand.
fn can_win(rules: &Rules, position: &Position, die: u8, chosen: Option<Move>) -> bool {
    let mut after = *position;
    rules.play(&mut after, die, chosen);
    if let Some(winner) = rules.winner(&after) {
        return rules.side_of(winner) == rules.side_of(position.mover());
    }
    !after.hand().is_empty()
        && rules.legal_moves(&after, HELD).iter().any(|&next| can_win(rules, &after, HELD, Some(next)))
}

/// How many choices held both a win and something else, and how many of those wins were declined.
fn wins_offered_and_declined((rule_set, games): (&str, u64), player: &Player) -> (usize, usize) {
    let setup = Setup::new(rules(rule_set), 1);
    let table = contest(&setup, &[player.clone(), player.clone()]);
    let (mut offered, mut declined) = (0, 0);
    for game in 0..games {
        let watched = table.follow(game, |step| {
            let wins = |chosen: &Move| can_win(&setup.rules, step.before, step.die, Some(*chosen));
            if step.legal.iter().any(wins) && !step.legal.iter().all(wins) {
                offered += 1;
                declined += usize::from(!step.chosen.as_ref().is_some_and(wins));
            }
        });
        watched.unwrap();
    }
    (offered, declined)
}

#[test]
fn mistakes_with_a_size_never_decline_a_win_and_those_without_still_do() {
    let with_size = [
        ("champion", "size = 1000"),
        ("random", "size = 0"),
        ("fast", "size = 1\nworst = 0.3\nrandom = 0.7"),
    ];
    for table @ (rule_set, _) in [
        ("indian win_with=1", 25),
        ("indian dice=2 win_with=1", 25),
        ("points turns=8", 1000),
        ("pachisi pieces=1", 25),
    ] {
        for (base, keys) in with_size {
            let (offered, declined) = wins_offered_and_declined(table, &with_mistakes(base, keys));
            assert!(offered > 0 && declined == 0, "{base} under {rule_set}: {declined} of {offered}");
        }
        assert!(wins_offered_and_declined(table, &with_mistakes("fast", "random = 1")).1 > 0, "{rule_set}");
    }
}

#[test]
fn a_move_is_played_as_often_as_its_cost_says_and_a_mistake_is_never_a_better_move() {
    const ASKED: u64 = 4000;
    const POSITION: &str = "y,2,20,40/y,y,y,49";
    let classic = Rules::default();
    let position = classic.parse_position(POSITION).unwrap();
    let ranked = advise(&classic, position, 3, &players(&["champion"])[0]).unwrap().moves;
    let points = Vec::from_iter(ranked.iter().map(|each| 25.0 * (each.chance / (1.0 - each.chance)).ln()));
    assert_eq!(ranked.len(), 3);

    let decisions = (0..ASKED).map(|seed| json!({ "position": POSITION, "die": 3, "seed": seed }));
    let decide = json!({ "type": "decide", "decisions": Vec::from_iter(decisions) });
    let talk = format!("{}\n{decide}\n", json!({ "type": "hello", "players": 2 }));
    let second_best = format!("prefer = ['progress == {}']", ranked[1].from + 1);
    for (strategy, intended) in [("base = 'champion'", 0), (&second_best, 1)] {
        let shell = Shell::new();
        shell.write("weak.toml", format!("{strategy}\n[mistakes]\nsize = 10"));
        let replies = shell.exits_given(0, "bot weak.toml", &talk).0;
        let reply: Value = serde_json::from_str(replies.lines().last().unwrap()).unwrap();
        let weight =
            |rank: usize| f64::from(rank >= intended) * ((points[rank] - points[intended]) / 10.0).exp();
        for (rank, each) in ranked.iter().enumerate() {
            let times = reply["moves"].as_array().unwrap().iter().filter(|&from| *from == each.from).count();
            assert_near(times as u64, ASKED, weight(rank) / (0..3).map(weight).sum::<f64>(), strategy);
        }
    }
}

#[test]
fn with_a_size_of_0_a_strategy_makes_its_own_moves() {
    let setup = Setup::new(rules("classic"), 1);
    let games_of =
        |player: Player| outcomes(&contest(&setup, &[player.clone(), player]), Engine::Auto, 0..20);
    for base in ["champion", "chaser"] {
        assert_eq!(games_of(with_mistakes(base, "size = 0")), games_of(Player::built_in(base).unwrap()));
    }
}

#[test]
fn each_level_is_3_points_from_its_neighbours_against_chaser() {
    let rate = |name| {
        let run = played(Setup::new(Rules::default(), 1), players(&[name, "chaser"]), 2400);
        run.tally().players[0].wins() as f64 / 2400.0
    };
    let rates = ["random", "easy", "medium", "hard", "champion"].map(rate);
    assert!(rates.is_sorted_by(|weaker, stronger| weaker + 0.03 <= *stronger), "{rates:?}");
}

#[test]
fn levels_play_the_same_games_on_every_engine_without_allocating() {
    let table = [Player::built_in("easy").unwrap(), with_mistakes("chaser", "size = 5")];
    let contest = contest(&Setup::new(rules("classic"), 1), &table);
    for engine in lane_engines().filter_map(|engine| match engine {
        Engine::Lanes(set) => Some(Engine::Mixed(set)),
        _ => None,
    }) {
        assert_eq!(outcomes(&contest, engine, 0..40), outcomes(&contest, Engine::Scalar, 0..40), "{engine}");
    }
    let counted = allocation_counter::measure(|| contest.play(Engine::Scalar, 0..10, |_| ()).unwrap());
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_file_that_names_a_file_called_easy_keeps_that_meaning() {
    let shell = Shell::new();
    for level in ["easy", "medium", "hard"] {
        let load =
            |named: &str| Player::load(&shell.write("mine.toml", format!("base = '{named}'"))).unwrap();
        assert_eq!(load(level), Player::built_in(level).unwrap());
        shell.write(level, "base = 'fast'");
        assert_eq!(load(level), Player::built_in("fast").unwrap());
        assert_eq!(load(&format!("builtin:{level}")), Player::built_in(level).unwrap());
    }
}

#[test]
fn a_size_that_cannot_be_played_says_why() {
    let shell = Shell::new();
    for (text, phrase) in [
        ("base = 'fast'\n[mistakes]\nsize = -1", "from 0 to 1000, not -1"),
        ("base = 'fast'\n[mistakes]\nsize = 1001", "from 0 to 1000"),
        ("base = 'fast'\n[mistakes]\nsize = 'big'", "one number"),
        ("version = 2\nbase = 'fast'\n[mistakes]\nsize = 1", "write `version = 3`"),
        ("base = 'easy'\n[mistakes]\nsize = 1", "makes mistakes already"),
    ] {
        shell.write("bad.toml", text);
        shell.refuses("run bad.toml random", &["bad.toml", phrase]);
    }
}
