//! How the positions of a two-player game are laid out in rows and columns.

use std::ops::Range;

use ludolab_core::Result;
use ludolab_core::game::{Game, Ludo, Move, Placings, Position, Rules};

/// How far a turn has got.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TurnState {
    pub sixes: u8,
    pub tries_used: u8,
}

/// The row that holds the value of a throw, once it is played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Won,
    /// The turn has passed, leaving this placing.
    Ended(u32),
    /// The mover throws again, from this row of [`Space::turns`].
    Going(u32),
}

/// A column is a placing of the opponent. A row is a placing of the mover, or that with a `TurnState`.
pub struct Space {
    pub rules: Rules,
    pub ludo: Ludo,
    pub placings: Placings,
    /// Runs of placings that have got equally far, so that no forward move joins two of them.
    pub levels: Vec<Range<usize>>,
    /// Runs of levels with the same number of pieces at home.
    pub layers: Vec<Range<usize>>,
    /// Each placing with each state in which its turn can go on.
    pub turns: Vec<(usize, TurnState)>,
    /// Where each placing's rows begin in `turns`, and last where they all end.
    pub first_turn: Vec<usize>,
}

fn runs<T>(items: &[T], alike: impl Fn(&T, &T) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let run = |run: &[T]| {
        end += run.len();
        end - run.len()..end
    };
    items.chunk_by(alike).map(run).collect()
}

impl Space {
    pub fn new(rules: &Rules) -> Result<Self> {
        let ludo = rules.require_ludo("games are solved")?;
        let placings = Placings::new(ludo);
        let options = rules.options();
        let stages: Vec<_> = placings.all().iter().map(|&placing| ludo.stage(placing)).collect();
        let levels = runs(&stages, |a, b| a == b);
        let layers = runs(&levels, |a, b| stages[a.start].0 == stages[b.start].0);

        let most_sixes = if options.third_six_lost { 2 } else { 0 };
        let goes_on_afresh = most_sixes == 0 || options.again_on.capture || options.again_on.finish;
        let mut turns = Vec::new();
        let mut first_turn = vec![0];
        for (number, &placing) in placings.all().iter().enumerate() {
            let tries = if ludo.is_waiting(&ludo.facing(placing, placing)) { options.tries } else { 1 };
            let all = (0..tries)
                .flat_map(|tries_used| (0..=most_sixes).map(move |sixes| TurnState { sixes, tries_used }));
            turns.extend(all.skip(usize::from(!goes_on_afresh)).map(|turn| (number, turn)));
            first_turn.push(turns.len());
        }
        Ok(Self { rules: rules.clone(), ludo: ludo.clone(), placings, levels, layers, turns, first_turn })
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.placings.all().len()
    }

    /// The placings in a run of levels.
    #[inline]
    pub fn span(&self, levels: &Range<usize>) -> Range<usize> {
        self.levels[levels.start].start..self.levels[levels.end - 1].end
    }

    /// The rows of `turns` that belong to a placing.
    pub fn turns_of(&self, placing: usize) -> Range<usize> {
        self.first_turn[placing]..self.first_turn[placing + 1]
    }

    #[inline]
    pub fn position(&self, placing: usize, column: usize, turn: TurnState) -> Position {
        let all = self.placings.all();
        self.ludo.facing(all[placing], all[column]).within_turn(turn.sixes, turn.tries_used)
    }

    /// Plays a throw by the scalar rules, and gives the row and the column that it leads to.
    pub fn follow(&self, position: &Position, die: u8, chosen: Option<Move>) -> (Next, usize) {
        let mut after = *position;
        let effects = self.ludo.play(&mut after, die, chosen);
        let column = self.placings.number(&after, 1);
        if effects.mover_finished {
            return (Next::Won, column);
        }
        let placing = self.placings.number(&after, 0);
        if after.mover() == 1 {
            return (Next::Ended(placing as u32), column);
        }
        let turn = TurnState { sixes: after.sixes(), tries_used: after.tries_used() };
        let row = self.turns_of(placing).find(|&row| self.turns[row].1 == turn);
        (Next::Going(row.expect("every state that a turn can reach has a row") as u32), column)
    }
}
