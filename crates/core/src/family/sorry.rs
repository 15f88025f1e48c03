//! The rules of Sorry!.

use super::Game;
use super::choices::{Choice, Choices, Leg, members};
use super::sorry_board::{Board, HOME, after_slide};
use super::state::State;
use crate::draws::{Draw, Draws};
use crate::game::{Course, MAX_PIECES, PieceSet, Played, Relative, SORRY_CARD, Square, Squares, YARD};

/// How many of each of [`CARDS`] are left; and then zeros, so that it can be one number.
pub type Deck = [u8; 16];

pub const FULL_DECK: Deck = [5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 0, 0, 0, 0, 0];

pub const CARDS: &[u8] = Relative::Sorry.throws();
const COURSE: Course = Course::SORRY;

/// The mover's pawns, and the choices that have been found for them.
struct Search<'a> {
    state: &'a State,
    mine: [Square; MAX_PIECES],
    board: Board,
    choices: &'a mut Choices,
}

impl Search<'_> {
    /// The pawns that are out of Start and not yet Home.
    #[inline(always)]
    fn under_way(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let all = Squares::of(self.state.squares).between(0, HOME - 1);
        members(all >> (MAX_PIECES * self.state.mover()) & 0xf).map(|pawn| pawn % MAX_PIECES)
    }

    /// The index at the table, and the square as the mover counts it, of each opposing pawn on the ring.
    #[inline(always)]
    fn opponents(&self) -> impl Iterator<Item = (usize, Square)> + Clone + use<> {
        let opposing = self.state.opposing();
        members(opposing.between(0, HOME)).map(move |index| (index, opposing.of_piece(index)))
    }

    #[inline(always)]
    fn leg(&self, pawn: usize, landing: Square) -> Leg {
        Leg { landing, ..Leg::new(self.state.mover(), pawn, self.mine[pawn], after_slide(landing)) }
    }

    #[inline(always)]
    fn step(&self, pawn: usize, squares: Square) -> Leg {
        let square = self.mine[pawn].wrapping_add(squares);
        self.leg(pawn, if square < 0 { square + COURSE.board.track } else { square })
    }

    /// Adds a move by each pawn that can make it. Only for moves that no other way could repeat.
    #[inline(always)]
    fn add_steps(&mut self, squares: Square) {
        for pawn in 0..MAX_PIECES {
            let leg = self.step(pawn, squares);
            self.choices
                .push_if(Choice::of(leg), self.board.has_pawn(leg.from) & self.board.may_land(leg.landing));
        }
    }

    #[inline(always)]
    fn add_entries(&mut self, squares: impl Iterator<Item = Square>) {
        let Some(waiting) = self.mine.iter().position(|&square| square == YARD) else { return };
        for square in squares {
            self.choices.push_if(Choice::of(self.leg(waiting, square)), self.board.may_land(square));
        }
    }

    /// Like [`add_steps`](Self::add_steps), where two ways can lead to one position.
    #[inline(always)]
    fn add_distinct_steps(&mut self, squares: Square) {
        self.board = self.board.with_opponents(self.state);
        for pawn in self.under_way() {
            let leg = self.step(pawn, squares);
            if self.board.may_land(leg.landing) {
                self.choices.push_distinct(Choice::of(leg), self.board.landed(leg.from, leg.landing).0);
            }
        }
    }

    /// Says whether it is legal.
    #[inline(always)]
    fn add_split(&mut self, first: Leg, second: Leg) -> bool {
        let between = self.board.landed(first.from, first.landing);
        let is_bumped = (first.landing..=first.to).contains(&second.from);
        let is_legal = self.board.may_land(first.landing) & !is_bumped & between.may_land(second.landing);
        if is_legal {
            self.choices
                .push_distinct(Choice::of_two(first, second), between.landed(second.from, second.landing).0);
        }
        is_legal
    }

    fn add_splits(&mut self) {
        let mut pawns = self.under_way();
        while let Some(pawn) = pawns.next() {
            for other in pawns.clone() {
                for part in 1..7 {
                    let [one, two] = [self.step(pawn, part), self.step(other, 7 - part)];
                    // The other order can differ only if this one is illegal, or slides.
                    if !self.add_split(one, two) | one.slides() | two.slides() {
                        self.add_split(two, one);
                    }
                }
            }
        }
    }

    fn add_swaps(&mut self) {
        let state = self.state;
        let opponents = self.opponents();
        for pawn in self.under_way() {
            let from = self.mine[pawn];
            for (index, square) in opponents.clone() {
                let seat = index / MAX_PIECES;
                let Some(theirs) = COURSE.seen_by(state.players(), state.mover(), from, seat) else { break };
                let other = Leg::new(seat, index % MAX_PIECES, state.squares.as_flattened()[index], theirs);
                let after = self.board.with_opponent_moved(square, from).landed(from, square);
                self.choices.push_distinct(Choice::of_two(self.leg(pawn, square), other), after.0);
            }
        }
    }
}

pub struct Sorry;

impl Game for Sorry {
    fn first_square(&self) -> Square {
        YARD
    }

    fn draws(&self, game_seed: u64, seats: usize) -> Draws {
        Draws::new(game_seed, seats, Default::default())
    }

    #[inline(always)]
    fn draw(&self, state: &State, draws: &mut Draws) -> Draw {
        // Byte k of the product counts the cards of the first k + 1 kinds.
        let running = (u128::from_le_bytes(state.deck).wrapping_mul(u128::MAX / 0xff)).to_le_bytes();
        let (index, tie_break) = draws.card(running[CARDS.len()]);
        let kind = Squares::of(bytemuck::cast(running)).between(0, index as Square).trailing_ones();
        Draw { throw: CARDS[kind as usize], tie_break }
    }

    fn add_choices(&self, state: &State, card: u8, choices: &mut Choices) {
        let mine = state.squares[state.mover()];
        let mut search = Search { state, mine, board: Board::of_own(mine), choices };
        match card {
            1 | 2 => {
                search.add_entries([Course::SORRY_ENTRY].into_iter());
                search.add_steps(card as Square);
            }
            4 => search.add_distinct_steps(-4),
            7 => {
                search.add_distinct_steps(7);
                search.add_splits();
            }
            10 => {
                search.add_steps(10);
                search.add_steps(-1);
            }
            11 => {
                search.add_distinct_steps(11);
                let may_pass = search.choices.is_empty();
                search.add_swaps();
                search.choices.push_if(Choice::PASS, may_pass);
            }
            SORRY_CARD => search.add_entries(search.opponents().map(|(_, square)| square)),
            _ => search.add_steps(card as Square),
        }
        choices.push_if(Choice::PASS, choices.is_empty());
    }

    #[inline(always)]
    fn bumped(&self, state: &State, choice: &Choice) -> PieceSet {
        let all = state.seen_with_own();
        let sweeps = |leg: &Leg, square| (leg.landing..=leg.to).contains(&square) & (square != HOME);
        let swept = |leg: &Leg| if leg.to == HOME { 0 } else { all.between(leg.landing, leg.to) };
        let itself = |leg: &Leg| 1 << leg.index();
        match choice.legs() {
            [] => 0,
            [only] => swept(only) & !itself(only),
            // In a swap, the opponent is where the mover's pawn was.
            [own, other, ..] if own.seat != other.seat => {
                swept(own) & !(itself(own) | itself(other))
                    | PieceSet::from(sweeps(own, own.from)) << other.index()
            }
            [first, second, ..] => {
                let others = (swept(first) | swept(second)) & !(itself(first) | itself(second));
                others | PieceSet::from(sweeps(second, first.to)) << first.index()
            }
        }
    }

    #[inline(always)]
    fn spend(&self, state: &mut State, card: u8, _: &Played) -> bool {
        // Sorry! comes last, and there is no 6 or 9.
        let kind =
            (card.wrapping_sub(1) - u8::from(card > 6) - u8::from(card > 9)).min(CARDS.len() as u8 - 1);
        let left = u128::from_le_bytes(state.deck) - (1 << (8 * kind));
        state.deck = if left == 0 { FULL_DECK } else { left.to_le_bytes() };
        card == 2
    }

    fn may_stack(&self, square: Square) -> bool {
        square == YARD || square == HOME
    }
}
