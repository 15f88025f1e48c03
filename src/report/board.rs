//! The board, drawn in the terminal.

pub use ludolab_core::game::LETTERS;
use ludolab_core::game::layout::{Layout, Mark, RingSquare};
use ludolab_core::game::{MAX_PLAYERS, Position, Rules, partner_of};

/// `A`, `B` and so on, or with teams `A+C` and `B+D`.
pub fn side_names(rules: &Rules, seats: usize) -> Vec<String> {
    let name = |side: usize| match rules.options().teams {
        true => format!("{}+{}", LETTERS[side], LETTERS[partner_of(side)]),
        false => LETTERS[side].to_string(),
    };
    (0..rules.sides(seats)).map(name).collect()
}

/// Red, green, yellow and blue, as terminal codes.
const COLOURS: [u8; MAX_PLAYERS] = [31, 32, 33, 34, 35, 36];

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
    let layout = Layout::new(rules, position.players());
    let mut grid = vec![vec![Spot::default(); layout.size()]; layout.size()];
    let mut put = |(row, column): (usize, usize), mark, owner| {
        grid[row][column] = Spot { mark: Some(mark), owner, ..Spot::default() };
    };
    for RingSquare { cell, mark, arm, owner } in layout.ring() {
        let sign = match mark {
            Mark::Start => ['>', 'v', '<', '^'][arm],
            Mark::Star | Mark::SlideHead => '*',
            Mark::Slide => '=',
            Mark::Safe => '+',
            Mark::Plain => '.',
        };
        put(cell, sign, owner);
    }
    for seat in 0..layout.seats {
        layout.home(seat).for_each(|cell| put(cell, 'o', Some(seat)));
        layout.yard(seat).for_each(|cell| put(cell, '_', Some(seat)));
    }
    for ((row, column), seat) in layout.pieces(position) {
        grid[row][column].pieces[seat] += 1;
    }
    let line = |row: &Vec<Spot>| {
        row.iter().map(|spot| spot.draw(colour)).collect::<String>().trim_end().to_owned() + "\n"
    };
    grid.iter().map(line).collect()
}
