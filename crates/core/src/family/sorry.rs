//! The rules of Sorry!.

use super::Game;
use super::choices::{Choice, Choices, Leg};
use super::state::{State, Table, between};
use crate::draws::{Draw, Draws};
use crate::game::{Course, MAX_PIECES, Played, Relative, SORRY_CARD, Square, YARD};

/// How many of each of [`CARDS`] are left.
pub type Deck = [u8; CARDS.len()];

pub const FULL_DECK: Deck = [5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4];

const CARDS: &[u8] = Relative::Sorry.throws();
const COURSE: Course = Course::SORRY;
const HOME: Square = COURSE.board.end;

/// Where a pawn that lands on a position ends. The first slide and the last are of its own colour.
fn after_slide(square: Square) -> Square {
    match square {
        13 | 28 | 43 => square + 3,
        21 | 36 | 51 => square + 4,
        _ => square,
    }
}

/// A choice in the making.
#[derive(Clone, Copy)]
struct Sketch {
    mover: usize,
    /// The mover's pawns before the card.
    mine: [Square; MAX_PIECES],
    /// The mover's pawns, and the opposing ones on the ring, as the mover counts them before the card.
    table: Table,
    choice: Choice,
}

impl Sketch {
    #[inline]
    fn of(state: &State) -> Self {
        let mover = state.mover();
        let mut table = state.opposing();
        table[mover] = state.squares[mover];
        Self { mover, mine: state.squares[mover], table, choice: Choice::PASS }
    }

    /// The mover's pawns that are out of Start and not yet Home.
    #[inline]
    fn under_way(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let mut left = between(&self.table, 0, HOME - 1) >> (MAX_PIECES * self.mover) & 0xf;
        std::iter::from_fn(move || {
            let pawn = (left != 0).then_some(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(pawn)
        })
    }

    #[inline]
    fn bit(&self, pawn: u8) -> u16 {
        1 << (MAX_PIECES * self.mover + usize::from(pawn))
    }

    /// The pawns that stand from `first` to `last`, after the legs so far.
    #[inline]
    fn standing(&self, first: Square, last: Square) -> u16 {
        let mut found = between(&self.table, first, last);
        for leg in self.choice.legs() {
            let bit = self.bit(leg.piece);
            found = found & !bit | if (first..=last).contains(&leg.to) { bit } else { 0 };
        }
        found & !self.choice.bumped
    }

    /// Puts one of the mover's pawns on `square`, with any slide and bumps; if that is legal.
    #[inline]
    fn land(&self, pawn: usize, square: Square) -> Option<Self> {
        let own = 0xf << (MAX_PIECES * self.mover);
        let itself = self.bit(pawn as u8);
        let is_taken = square != HOME && self.standing(square, square) & own != 0;
        if square > HOME || is_taken || self.choice.bumped & itself != 0 {
            return None;
        }
        let to = after_slide(square);
        let bumped = if square == HOME { 0 } else { self.standing(square, to) & !itself };
        let leg = Leg { slides: to != square, ..Leg::new(self.mover, pawn, self.mine[pawn], to) };
        Some(Self { choice: self.choice.then(leg, bumped), ..*self })
    }

    #[inline]
    fn step(&self, pawn: usize, squares: Square) -> Option<Self> {
        let square = self.mine[pawn] + squares;
        self.land(pawn, if square < 0 { square + COURSE.board.track } else { square })
    }

    #[inline]
    fn enter(&self, square: Square) -> Option<Self> {
        self.land(self.mine.iter().position(|&square| square == YARD)?, square)
    }

    /// The seat, index and square of each opposing pawn on the ring.
    fn opponents(&self) -> impl Iterator<Item = (usize, usize, Square)> {
        let all = self.table.as_flattened().iter().enumerate();
        let pawns = all.map(|(index, &square)| (index / MAX_PIECES, index % MAX_PIECES, square));
        pawns.filter(|&(seat, _, square)| seat != self.mover && square != YARD)
    }

    fn swap(
        &self,
        state: &State,
        pawn: usize,
        (seat, other, square): (usize, usize, Square),
    ) -> Option<Choice> {
        let theirs = COURSE.seen_by(state.players(), self.mover, self.mine[pawn], seat)?;
        let mut swapped = *self;
        swapped.table[seat][other] = self.mine[pawn];
        let leg = Leg::new(seat, other, state.squares[seat][other], theirs);
        Some(swapped.land(pawn, square)?.choice.then(leg, 0))
    }
}

/// The choices of one card, with a number for the position that each leads to.
struct Distinct<'a> {
    state: &'a State,
    choices: &'a mut Choices,
    positions: [u64; super::MAX_CHOICES],
}

impl Distinct<'_> {
    /// Pawns of one colour are alike, so the mover's are sorted. An opponent's can only be bumped or swapped.
    #[inline]
    fn position(&self, choice: &Choice) -> u64 {
        let mover = self.state.mover();
        let mut mine = self.state.squares[mover];
        let mut swapped = 0;
        for leg in choice.legs() {
            let index = MAX_PIECES as u8 * leg.seat + leg.piece;
            match usize::from(leg.seat) == mover {
                true => mine[usize::from(leg.piece) % MAX_PIECES] = leg.to,
                false if choice.bumped >> index & 1 == 0 => {
                    swapped = u16::from_le_bytes([index + 1, leg.to as u8])
                }
                false => {}
            }
        }
        let own_bumped = choice.bumped >> (MAX_PIECES * mover) & 0xf;
        let [a, b, c, d]: [Square; MAX_PIECES] =
            std::array::from_fn(|pawn| if own_bumped >> pawn & 1 == 1 { YARD } else { mine[pawn] });
        let inner = [a.min(b).max(c.min(d)), a.max(b).min(c.max(d))];
        let sorted =
            [a.min(b).min(c.min(d)), inner[0].min(inner[1]), inner[0].max(inner[1]), a.max(b).max(c.max(d))];
        let opposing_bumped = choice.bumped ^ own_bumped << (MAX_PIECES * mover);
        u64::from(bytemuck::cast::<_, u32>(sorted))
            | u64::from(opposing_bumped) << 32
            | u64::from(swapped) << 48
    }

    #[inline]
    fn add(&mut self, choice: Option<Choice>) {
        let Some(choice) = choice else { return };
        let position = self.position(&choice);
        if !self.positions[..self.choices.len()].contains(&position) {
            self.positions[self.choices.len()] = position;
            self.choices.push(choice);
        }
    }
}

/// The cards with which two ways can lead to one position.
fn add_distinct(state: &State, board: &Sketch, card: u8, choices: &mut Choices) {
    let mut distinct = Distinct { state, choices, positions: [0; _] };
    let made = |sketch: Option<Sketch>| sketch.map(|sketch| sketch.choice);
    let squares = if card == 4 { -4 } else { card as Square };
    board.under_way().for_each(|pawn| distinct.add(made(board.step(pawn, squares))));
    match card {
        7 => {
            for first in board.under_way() {
                for (part, begun) in (1..7).filter_map(|part| Some((part, board.step(first, part)?))) {
                    let seconds = board.under_way().filter(|&second| second != first);
                    seconds.for_each(|second| distinct.add(made(begun.step(second, 7 - part))));
                }
            }
        }
        10 => board.under_way().for_each(|pawn| distinct.add(made(board.step(pawn, -1)))),
        11 => {
            let may_pass = distinct.choices.is_empty();
            for pawn in board.under_way() {
                board.opponents().for_each(|other| distinct.add(board.swap(state, pawn, other)));
            }
            distinct.add(may_pass.then_some(Choice::PASS));
        }
        _ => {}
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

    fn draw(&self, state: &State, draws: &mut Draws) -> Draw {
        let (index, tie_break) = draws.card(state.deck.iter().sum());
        let mut so_far = 0;
        let kinds_before = state.deck.iter().filter(|&&count| {
            so_far += count;
            so_far <= index
        });
        Draw { throw: CARDS[kinds_before.count()], tie_break }
    }

    fn add_choices(&self, state: &State, card: u8, choices: &mut Choices) {
        let board = Sketch::of(state);
        let mut add =
            |sketch: Option<Sketch>| sketch.into_iter().for_each(|sketch| choices.push(sketch.choice));
        match card {
            SORRY_CARD => board.opponents().for_each(|(_, _, square)| add(board.enter(square))),
            4 | 7 | 10 | 11 => add_distinct(state, &board, card, choices),
            _ => {
                if card <= 2 {
                    add(board.enter(Course::SORRY_ENTRY));
                }
                board.under_way().for_each(|pawn| add(board.step(pawn, card as Square)));
            }
        }
        if choices.is_empty() {
            choices.push(Choice::PASS);
        }
    }

    fn spend(&self, state: &mut State, card: u8, _: &Played) -> bool {
        for (count, &kind) in state.deck.iter_mut().zip(CARDS) {
            *count -= u8::from(kind == card);
        }
        if state.deck == [0; CARDS.len()] {
            state.deck = FULL_DECK;
        }
        card == 2
    }

    fn may_stack(&self, square: Square) -> bool {
        square == YARD || square == HOME
    }
}
