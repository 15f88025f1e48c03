//! The choices of Pachisi and Sorry!, in words and as JSON.

use ludolab_core::family::{AnyDecision, AnyPosition, Choice, Decision, Leg, Offer};
use ludolab_core::game::{Rules, YARD};
use ludolab_core::play::{Outcome, RelativeStep};
use serde_json::{Value as Json, json};

use super::board::LETTERS;
use super::text::piece;

/// What an offer does, such as `yard to 0`, `9 to 16 by a slide and 30 to 33`, or `pass`.
pub fn offer_text(decision: &AnyDecision<'_>, offer: Offer) -> String {
    match decision {
        AnyDecision::Ludo(_) => format!("{} to {}", piece(offer.from), piece(offer.to)),
        AnyDecision::Relative(decision) => {
            choice_text(decision, &decision.choices()[usize::from(offer.action)])
        }
    }
}

fn choice_text(decision: &Decision<'_>, choice: &Choice) -> String {
    let mover = decision.state().mover();
    let leg_text = |leg: &Leg| match (leg.from, if leg.slides() { " by a slide" } else { "" }) {
        (YARD, how) => format!("enters on {}{how}", leg.to),
        (from, how) => format!("{from} to {}{how}", leg.to),
    };
    let mut text = match choice.legs() {
        [] => "pass".to_owned(),
        [own, other] if usize::from(other.seat) != mover => {
            format!("{}, swapping with {}'s {}", leg_text(own), LETTERS[usize::from(other.seat)], other.from)
        }
        legs => legs.iter().map(leg_text).collect::<Vec<_>>().join(" and "),
    };
    if let own @ 1.. = decision.state().bumped(choice).filter(|&(seat, _)| seat == mover).count() {
        text += &format!(", bumps {own} of its own");
    }
    text
}

/// `throws 25`, or `draws Sorry!`.
pub fn drawing(rules: &Rules, throw: u8) -> String {
    let verb = if rules.has_cards() { "draws" } else { "throws" };
    format!("{verb} {}", rules.throw_name(throw).replace("sorry", "Sorry!"))
}

/// What the mover did, without its captures.
pub(super) fn movement(step: &RelativeStep<'_>) -> String {
    match (step.choice().legs(), step.decision.choices()) {
        ([], [_]) => "no move".to_owned(),
        ([], _) => "passes".to_owned(),
        _ => choice_text(&step.decision, step.choice()),
    }
}

/// One throw or card as JSON. `throw` counts from 1.
pub(super) fn step_json(rules: &Rules, opening: &Outcome, throw: u32, step: &RelativeStep<'_>) -> Json {
    let seat = step.decision.state().mover();
    let drawn = step.decision.throw();
    let (kind, drawn) =
        if rules.has_cards() { ("card", json!(rules.throw_name(drawn))) } else { ("die", json!(drawn)) };
    let moves =
        step.choice().legs().iter().map(|leg| json!({ "seat": leg.seat, "from": leg.from, "to": leg.to }));
    json!({
        "game": opening.game,
        "throw": throw,
        "seat": seat,
        "player": opening.seating()[seat],
        kind: drawn,
        "choices": step.decision.choices().len(),
        "choice": step.chosen,
        "moves": moves.collect::<Vec<_>>(),
        "captures": step.played.captures(),
        "pieces": AnyPosition::Relative(*step.after).all_pieces(),
    })
}
