//! A game split into luck and play, as `docs/real-games.md` describes it.

use ludolab_core::game::{Move, Position};
use ludolab_core::strategy::{Chances, ThrowValue, chances_in};
use ludolab_core::telling::{
    JudgedStep, LEAST_COST_SHOWN, Swings, cast_noun, implements, letters, luck_or_play,
};
use ludolab_core::{Result, refuse};
use serde_json::{Value as Json, json};

use super::analysis::ranked;
use super::board::scene;
use super::champion;
use super::saved_game::SavedGame;

/// How many mistakes are shown for each person, or for each bot if nobody else played.
const MOST_MISTAKES: usize = 3;

struct Mistake {
    position: Position,
    die: u8,
    played: Move,
    cost: f64,
    throw: usize,
}

pub fn review(saved: &SavedGame) -> Result<Json> {
    let (rules, seats) = (saved.rules()?, saved.seats.len());
    // A damaged game is refused before a judge is sought for its table.
    saved.replay(&rules, &mut |_, _| ())?;
    let judge = &*champion(&rules, seats)?;
    let is_shown = |seat| saved.is_person(seat) || !(0..seats).any(|seat| saved.is_person(seat));
    let (mut figures, mut chances, mut mistakes) =
        (vec![Swings::default(); seats], Vec::<Chances>::new(), Vec::new());
    let game = saved.replay(&rules, &mut |_, step| {
        let (position, die, mover) = (*step.before, step.die, step.before.mover());
        if chances.is_empty() {
            chances.push(chances_in(judge, &rules, &position));
        }
        let throw = ThrowValue::new(judge, &rules, &position, die);
        let judged = JudgedStep::new(judge, &rules, (&position, die, step.chosen), throw);
        judged.add_to(&mut figures, chances[chances.len() - 1]);
        if !step.is_cast() && chances.len() > 1 {
            chances.pop();
        }
        chances.push(judged.after);
        let cost = judged.cost();
        let is_listed = is_shown(mover) && cost >= LEAST_COST_SHOWN && judged.is_mistake();
        if let Some(played) = step.chosen.filter(|_| is_listed) {
            mistakes.push(Mistake { position, die, played, cost, throw: chances.len() - 1 });
        }
    })?;
    let [first, .., last] = chances[..] else { refuse!("nothing has been played yet") };
    let gain = |side: &usize| last[*side] - first[*side];
    let side = (0..rules.sides(seats)).max_by(|a, b| gain(a).total_cmp(&gain(b))).unwrap_or(0);
    let name = |side| letters((0..seats).filter(|&seat| rules.side_of(seat) == side));
    let Swings { dice_luck, given_away, from_others, judge_error } = figures[side];
    let [luck, play, error] =
        [dice_luck, from_others - given_away, judge_error].map(|sum| (1000.0 * sum).round() / 10.0 + 0.0);
    let outcome = if game.is_over() { "decided it".to_owned() } else { format!("helped {}", name(side)) };
    let answer = format!(
        "{}: the {} gave {} {luck:+.1} points, and everyone's moves {play:+.1}.",
        luck_or_play([luck, play, error], &outcome),
        implements(&rules),
        name(side)
    );
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    let worst = (0..seats).flat_map(|seat| {
        mistakes.iter().filter(move |mistake| mistake.position.mover() == seat).take(MOST_MISTAKES)
    });
    let shown = |&Mistake { position, die, played, cost, throw }: &Mistake| {
        Ok(json!({
            "scene": scene(&rules, &position),
            "number": throw,
            "throw": rules.throw_name(die),
            "title": rules.throw_title(die),
            "cost": cost,
            "played": played.action,
            "moves": ranked(&rules, &position, die)?,
        }))
    };
    let curve =
        |side| json!({ "name": name(side), "chances": Vec::from_iter(chances.iter().map(|all| all[side])) });
    Ok(json!({
        "answer": answer,
        "error": error.abs(),
        "result": game.is_over().then(|| super::saved_game::headline(&rules, &game)),
        "cast": cast_noun(&rules),
        "figures": figures,
        "curves": Json::from_iter((0..rules.sides(seats)).map(curve)),
        "mistakes": worst.map(shown).collect::<Result<Json>>()?,
    }))
}
