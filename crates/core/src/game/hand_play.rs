//! What the games share in which a throw gives a [`Hand`].
//!
//! A step is a throw with the first move of its hand, or one more move. A hand that allows no move is given up at
//! once, so a position that has a hand always has a move.

use super::ring::Moment;
use super::{
    Chance, Effects, Game, HELD, Hand, MAX_PIECES, Move, Moves, PieceSet, Position, PositionError,
    square_name,
};
use crate::dice::{Dice, Throw, is_double};

/// Room for each piece's move by each value.
pub type HandMoves = Moves<{ MAX_PIECES * Hand::ROOM + 1 }>;

/// The rules that such a game has of its own. The provided methods make [`Game`]'s of them.
pub trait PlaysHands: Game {
    /// Gives the mover the hand of a throw, and does whatever else the throw does by itself.
    fn take_up(&self, position: &mut Position, die: u8);

    /// Adds the legal moves of the position's hand, which `die` has just given unless that is [`HELD`].
    fn moves_of_hand<const ROOM: usize>(&self, position: &Position, die: u8, moves: &mut Moves<ROOM>);

    /// Makes a move, spends its value, and adds whatever it earns.
    fn make(&self, position: &mut Position, chosen: Move) -> Effects;

    /// Gives the turn to the next player.
    fn pass_turn(&self, position: &mut Position, effects: &mut Effects);

    /// Forgets what mattered only while the hand lasted.
    fn put_down(&self, _position: &mut Position) {}

    /// [`Game::throw`].
    #[inline]
    fn throw_unless_held(&self, position: &Position, dice: &mut Dice, chance: Chance) -> Throw {
        let throw = match chance {
            _ if !position.hand.is_empty() => Throw::new(HELD, 0),
            Chance::TwoDice => dice.throw_two(position.mover()),
            _ => dice.throw(position.mover()),
        };
        Throw { tie_break: dice.wide_tie_break(), ..throw }
    }

    /// [`Game::after_throw`].
    #[inline]
    fn taken_up(&self, position: &Position, die: u8) -> Position {
        let mut thrown = *position;
        if die != HELD {
            self.take_up(&mut thrown, die);
        }
        thrown
    }

    /// [`Game::find_moves`].
    #[inline]
    fn find_hand_moves(&self, position: &Position, die: u8, moves: &mut Moves) {
        self.moves_of_hand(&self.taken_up(position, die), die, moves);
    }

    /// [`Game::play`].
    #[inline]
    fn play_from_hand(&self, position: &mut Position, die: u8, chosen: Option<Move>) -> Effects {
        if die != HELD {
            self.take_up(position, die);
        }
        let mut effects = chosen.map_or_else(Effects::default, |chosen| self.make(position, chosen));
        if chosen.is_none() || effects.mover_finished || !self.can_go_on(position) {
            position.hand = Hand::EMPTY;
            self.put_down(position);
            if !std::mem::take(&mut position.has_earned_throw) || effects.mover_finished {
                self.pass_turn(position, &mut effects);
            }
        }
        effects
    }

    /// Whether the position has a hand that allows a move.
    #[inline]
    fn can_go_on(&self, position: &Position) -> bool {
        !position.hand.is_empty() && {
            let mut moves = HandMoves::NONE;
            self.moves_of_hand(position, HELD, &mut moves);
            !moves.is_empty()
        }
    }

    /// Refuses a hand that was typed if it allows no move, or if it is not `possible`: then it says what can be `held`.
    fn settle_hand(
        &self,
        position: &mut Position,
        possible: bool,
        held: &'static str,
    ) -> Result<(), PositionError> {
        if position.hand.is_empty() {
            position.has_earned_throw = false;
            self.put_down(position);
        } else if !possible {
            return Err(PositionError::Hand(held));
        } else if !self.can_go_on(position) {
            return Err(PositionError::IdleHand);
        }
        Ok(())
    }
}

/// [`Game::odds`] of one die or two.
pub fn odds_of(die: u8) -> f64 {
    if die <= 6 || is_double(die) { 1.0 } else { 2.0 }
}

/// The action of a move by the `nth` of a hand's distinct values.
#[inline]
pub fn numbered(mut legal: Move, nth: usize, position: &Position) -> Move {
    legal.action = nth as u8 * position.pieces + legal.piece;
    legal
}

/// Such as `12 to 16 with the 4`.
pub fn move_text(chosen: Move) -> String {
    format!("{} to {} with the {}", square_name(chosen.from), square_name(chosen.to), chosen.value())
}

/// The chance, in percent, that the piece of a move could be captured in the next round, by an opponent who takes up to
/// so many `steps`.
pub fn hit_chance(game: &impl Game, position: &Position, chosen: Move, moment: Moment, steps: u8) -> i32 {
    if !game.board().on_track(moment.square(chosen)) {
        return 0;
    }
    let (owner, piece) = (position.owner(), usize::from(chosen.piece));
    let mut then = *position;
    if moment == Moment::After {
        then.send_back(game.sent_back(position, chosen));
        then.squares[owner][piece] = chosen.to;
    }
    let prey = 1 << (MAX_PIECES * owner + piece);
    let missed_by = |seat| {
        let mut start = then.before_turn_of(seat);
        // One who has finished throws for a partner, or not at all.
        let throws = game.settle(&mut start).is_ok();
        if throws { 1.0 - chance_to_capture(game, &start, prey, steps) } else { 1.0 }
    };
    (100.0 - 100.0 * position.opponents().map(missed_by).product::<f64>()).round() as i32
}

fn chance_to_capture(game: &impl Game, position: &Position, prey: PieceSet, steps: u8) -> f64 {
    let mut moves = Moves::NONE;
    let mut best_with = |die| {
        moves.clear();
        game.find_moves(position, die, &mut moves);
        if moves.iter().any(|&legal| game.sent_back(position, legal) & prey != 0) {
            return 1.0;
        }
        let later = |chosen| {
            let mut after = *position;
            let has_ended = game.play(&mut after, die, chosen).finisher(position.mover()).is_some();
            let goes_on = !has_ended && after.mover() == position.mover();
            if goes_on { chance_to_capture(game, &after, prey, steps - 1) } else { 0.0 }
        };
        match (steps, moves.is_empty()) {
            (1, _) => 0.0,
            (_, true) => later(None),
            (_, false) => moves.iter().map(|&legal| later(Some(legal))).fold(0.0, f64::max),
        }
    };
    if !position.hand.is_empty() {
        return best_with(HELD);
    }
    let throws = game.form().throws.iter();
    let sums =
        throws.fold([0.0; 2], |[hits, all], &die| [hits + odds_of(die) * best_with(die), all + odds_of(die)]);
    sums[0] / sums[1]
}
