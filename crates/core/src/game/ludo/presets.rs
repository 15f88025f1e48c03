//! The rule sets that have names.

use crate::game::{AgainOn, Doubles, Home, NumberSet, Options, Overshoot, OwnSquare, Pair, Preset, Safe};

const FOUR_SLOTS: Options =
    Options { track: 40, home: Home::Slots, third_six_lost: false, ..Options::CLASSIC };

const INDIAN: Options = Options {
    again_on: AgainOn { six: true, capture: true, finish: true },
    own_square: OwnSquare::Stack,
    pair: Pair::Share,
    safe_squares: NumberSet::of(&[0, 8]),
    ..Options::CLASSIC
};

/// Ludo's presets, `classic` first.
pub const PRESETS: &[Preset] = &[
    Preset {
        name: "classic",
        summary: "English Ludo: no safe squares, one piece to a square.",
        options: Options::CLASSIC,
    },
    Preset {
        name: "home-straight",
        summary: "Ludo with a four-space home straight, where a piece is shunted past its own.",
        options: Options { enter_captures: false, own_square: OwnSquare::Shunt, ..FOUR_SLOTS },
    },
    Preset {
        name: "madn",
        summary: "Mensch ärgere Dich nicht: one piece starts out, and entering is compulsory.",
        options: Options { start_out: 1, must_enter: true, ..FOUR_SLOTS },
    },
    Preset {
        name: "trouble",
        summary: "Trouble, basic edition, on a ring of 28 squares.",
        options: Options { track: 28, ..FOUR_SLOTS },
    },
    Preset {
        name: "indian",
        summary: "The game of most phone apps: safe squares, stacking, more extra throws.",
        options: INDIAN,
    },
    Preset {
        name: "danish",
        summary: "Globes and stars, three tries to get out, and bouncing back from the centre.",
        options: Options {
            tries: 3,
            third_six_lost: false,
            own_square: OwnSquare::Stack,
            pair: Pair::Repel,
            safe_squares: NumberSet::of(&[8]),
            safe: Safe::Repel,
            safe_start: true,
            stars: NumberSet::of(&[4, 11]),
            overshoot: Overshoot::Bounce,
            ..Options::CLASSIC
        },
    },
    Preset {
        name: "partners",
        summary: "The phone apps' game, two against two.",
        options: Options { teams: true, ..INDIAN },
    },
    Preset {
        name: "points",
        summary: "The apps' short game: every piece starts out, and points are counted after 24 turns.",
        options: Options { start_out: 4, turns: 24, finish_bonus: 56, ..INDIAN },
    },
    Preset {
        name: "banked",
        summary: "As many families in South Asia play it: sixes are saved up, and played in any order.",
        options: Options { bank_sixes: true, ..INDIAN },
    },
    Preset {
        name: "two-dice",
        summary: "As played in West Africa: two dice, and a piece that captures is finished.",
        options: Options {
            dice: 2,
            use_both: true,
            again_on: AgainOn { six: false, capture: false, finish: false },
            again_on_doubles: Doubles::Sixes,
            own_square: OwnSquare::Stack,
            capture_finishes: true,
            ..Options::CLASSIC
        },
    },
    Preset {
        name: "six-arms",
        summary: "The phone apps' board for five and six players.",
        options: Options { arms: 6, track: 78, ..INDIAN },
    },
];
