//! A decision as another program sends it.

use ludolab_core::game::{Field, HELD, Position, PositionError, Rules, Square};
use ludolab_core::{Result, refuse};
use serde::Deserialize;
use serde_json::Value as Json;

/// Only what cannot be worked out from the rest is read.
#[derive(Deserialize)]
pub struct Question {
    /// In notation, before the throw. It takes the place of the fields from here to `captures`.
    position: Option<String>,
    seat: Option<usize>,
    pieces: Option<Vec<Vec<Square>>>,
    deck: Option<Vec<u8>>,
    #[serde(default, alias = "doubles")]
    sixes: u8,
    turns_left: Option<u16>,
    captures: Option<Vec<u16>>,
    die: Option<u8>,
    dice: Option<Vec<u8>>,
    card: Option<String>,
    hand: Option<Vec<u8>>,
    pub seed: Option<Json>,
    pub tie_break: Option<u32>,
}

fn joined(numbers: &[impl ToString], between: &str) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(between)
}

fn check_seats(field: &str, seats: usize, greeted: usize) -> Result<()> {
    if seats != greeted {
        refuse!("`{field}` has {seats} seats, and the greeting {greeted}; greet again for another table");
    }
    Ok(())
}

impl Question {
    /// Its position at a table of `seats`, and its throw. `None` if it has only a hand, which allows no move.
    pub fn moment(&self, rules: &Rules, seats: usize) -> Result<Option<(Position, u8)>> {
        let notation = self.position.clone().map_or_else(|| self.notation(rules, seats), Ok)?;
        let position = rules.parse_position(&notation)?;
        check_seats("position", position.players(), seats)?;
        if self.seat.is_some_and(|seat| seat != position.mover())
            || self.pieces.as_ref().is_some_and(|pieces| *pieces != position.all_pieces())
        {
            refuse!("`seat` and `pieces` are not those of the `position`; send the one or the others");
        }
        let mut hand = self.hand.clone().filter(|_| rules.has_hand()).unwrap_or_default();
        hand.sort_unstable();
        let hand_of = |throw| Vec::from_iter(rules.hand_to_play(&position, throw).values());
        let throw = match self.throw(rules)? {
            Some(throw) => throw,
            None if !position.hand().is_empty() => HELD,
            None if hand.is_empty() => match rules.has_hand() {
                true => refuse!("a decision needs the `dice` just thrown, or the `hand` that is left"),
                false => refuse!("a decision needs a `die`, or a `card`"),
            },
            None => {
                let held = format!("{notation} hand={}", joined(&hand, ","));
                // In Parchís only a bonus is ever left over, and any other hand is that of a throw.
                let thrown = rules.throws().iter().copied().find(|&throw| hand_of(throw) == hand);
                match (rules.read_position(&held), thrown) {
                    (Err(PositionError::IdleHand), _) => return Ok(None),
                    (Err(PositionError::Hand(_)), Some(throw)) => throw,
                    _ => return Ok(Some((rules.parse_position(&held)?, HELD))),
                }
            }
        };
        if !hand.is_empty() && hand != hand_of(throw) && (throw == HELD || position.hand().is_empty()) {
            refuse!(
                "{} has the hand {:?}, not {hand:?}; send `dice` only before the first move of a throw, and any `sixes` before it",
                rules.moment(&position, throw),
                hand_of(throw)
            );
        }
        Ok(Some((position, throw)))
    }

    /// What was just thrown or drawn, if anything was.
    fn throw(&self, rules: &Rules) -> Result<Option<u8>> {
        let throw = match (&self.card, self.die, self.dice.as_deref()) {
            (Some(card), ..) => rules.parse_throw(card)?,
            (None, Some(die), None) => rules.throw_of(&[die])?,
            (None, Some(die), _) if !rules.has_hand() => rules.throw_of(&[die])?,
            (None, _, None | Some([])) => return Ok(None),
            (None, _, Some(dice)) => rules.throw_of(dice)?,
        };
        Ok(Some(throw).filter(|&throw| throw != HELD || !rules.has_hand()))
    }

    fn notation(&self, rules: &Rules, seats: usize) -> Result<String> {
        let (Some(seat), Some(pieces)) = (self.seat, &self.pieces) else {
            refuse!("a decision needs `seat` and `pieces`, or a `position`");
        };
        check_seats("pieces", pieces.len(), seats)?;
        if rules.options().turns > 0 && self.turns_left.is_none() {
            refuse!("points are counted under {rules}, so a decision needs `turns_left`");
        }
        let has = |field| rules.form().fields.contains(&field);
        let pieces: Vec<_> = pieces.iter().map(|pieces| joined(pieces, ",")).collect();
        let mut words = vec![pieces.join("/"), format!("turn={seat}")];
        let in_a_row = if has(Field::Doubles) { "doubles" } else { "sixes" };
        words.extend((self.sixes > 0).then(|| format!("{in_a_row}={}", self.sixes)));
        let turns_left = self.turns_left.filter(|&left| left > 0 || has(Field::Left));
        words.extend(turns_left.map(|left| format!("left={left}")));
        words.extend(self.deck.iter().map(|deck| format!("deck={}", joined(deck, ""))));
        let captures =
            self.captures.as_ref().filter(|_| rules.all_captures_kept(&rules.start(seats, 0)).is_some());
        words.extend(captures.map(|captures| format!("captures={}", joined(captures, ","))));
        Ok(words.join(" "))
    }
}
