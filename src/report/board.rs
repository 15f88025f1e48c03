//! The board, drawn in the terminal.

pub use ludolab_core::game::LETTERS;
use ludolab_core::game::layout::{Layout, Mark};
use ludolab_core::game::{Board, MAX_PLAYERS, Position, Rules, YARD, partner_of};

/// `A`, or with teams `A+C`.
pub fn side_name(rules: &Rules, side: usize) -> String {
    match rules.options().teams {
        true => format!("{}+{}", LETTERS[side], LETTERS[partner_of(side)]),
        false => LETTERS[side].to_string(),
    }
}

/// Red, green, yellow and blue, as terminal codes.
const COLOURS: [u8; MAX_PLAYERS] = [31, 32, 33, 34];

/// Whether to use terminal colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Plain text.
    Never,
    /// A colour for each seat.
    Always,
}

#[derive(Clone, Copy, Default)]
struct Spot {
    mark: Option<char>,
    owner: Option<usize>,
    pieces: [u8; MAX_PLAYERS],
}

impl Spot {
    /// Up to three columns: `A`, `A2` for a pair, `AB` where colours share.
    fn draw(&self, colour: Colour) -> String {
        let seats: Vec<usize> = (0..MAX_PLAYERS).filter(|&seat| self.pieces[seat] > 0).collect();
        let (text, owner) = match seats[..] {
            [] => (self.mark.unwrap_or(' ').to_string(), self.owner),
            [seat] if self.pieces[seat] > 1 => {
                (format!("{}{}", LETTERS[seat], self.pieces[seat]), Some(seat))
            }
            [seat] => (LETTERS[seat].to_string(), Some(seat)),
            [_, _, _, _] => ("ALL".to_owned(), None),
            _ => (seats.iter().map(|&seat| LETTERS[seat]).collect(), None),
        };
        let text = if text.chars().count() < 3 { format!(" {text:<2}") } else { text };
        match (owner, colour) {
            (Some(seat), Colour::Always) => format!("\x1b[1;{}m{text}\x1b[0m", COLOURS[seat]),
            _ => text,
        }
    }
}

/// The board. Seats 0 to 3 are `A` to `D`; arrows are start squares, `+` is safe, `*` a star or the head of a slide,
/// `=` the rest of a slide, `o` home and `_` the yard.
pub fn draw_board(rules: &Rules, position: &Position, colour: Colour) -> String {
    let layout = Layout::new(rules);
    let mut grid = vec![vec![Spot::default(); layout.size()]; layout.size()];
    for arm in 0..4 {
        let owner = (0..position.players()).find(|&seat| Board::arm_of(position.players(), seat) == arm);
        let mut mark = |(row, column): (usize, usize), mark, owner| {
            grid[row][column] = Spot { mark: Some(mark), owner, ..Spot::default() };
        };
        for offset in 0..rules.board().arm() {
            let cell = layout.ring_cell(arm, offset);
            match layout.mark(offset, owner.is_some()) {
                Mark::Start => mark(cell, ['>', 'v', '<', '^'][arm], owner),
                Mark::Star | Mark::SlideHead => mark(cell, '*', None),
                Mark::Slide => mark(cell, '=', None),
                Mark::Safe => mark(cell, '+', None),
                Mark::Plain => mark(cell, '.', None),
            }
        }
        if owner.is_some() {
            layout.private_squares().for_each(|square| mark(layout.cell(arm, square, 0), 'o', owner));
            (0..rules.pieces()).for_each(|piece| mark(layout.cell(arm, YARD, piece), '_', owner));
        }
    }
    for seat in 0..position.players() {
        for (piece, &square) in position.pieces(seat).iter().enumerate() {
            let (row, column) = layout.cell(Board::arm_of(position.players(), seat), square, piece);
            grid[row][column].pieces[seat] += 1;
        }
    }
    let line = |row: &Vec<Spot>| {
        row.iter().map(|spot| spot.draw(colour)).collect::<String>().trim_end().to_owned() + "\n"
    };
    grid.iter().map(line).collect()
}
