//! Ludo, with all its house rules. The lanes have a twin of each file that plays or measures.

mod bounds;
mod contact;
mod danger;
mod describe;
mod idle;
mod measure;
mod moves;
mod narration;
mod placings;
mod presets;
mod sight;
mod standing;
mod strides;
mod turn;
mod validity;

use std::sync::Arc;

pub use bounds::largest_under_any_rules;
pub use danger::chance_of_escape;
use measure::Situation;
pub use moves::LudoMoves;
pub use placings::Placings;
pub use presets::PRESETS;
pub use sight::NOWHERE;
use sight::Shifts;
use strides::Strides;
pub use validity::RulesError;

use super::goal::Goal;
use super::layout::{Mark, Shape};
use super::shelter::Shelter;
use super::{
    Board, Chance, Effects, Field, Game, Kind, MAX_PLAYERS, Move, Moves, Naming, Options, OwnSquare, Pair,
    PieceSet, Position, PositionError, Square, square_name,
};
use crate::choice::Feature;
use crate::dice::{Dice, Throw};

pub const LUDO: Kind = Kind {
    name: "Ludo",
    presets: PRESETS,
    keys: &[
        "track",
        "home",
        "pieces",
        "start_out",
        "enter_on",
        "enter_on_one",
        "enter_captures",
        "must_enter",
        "must_capture",
        "tries",
        "again_on",
        "third_six_lost",
        "own_square",
        "pair",
        "safe_squares",
        "safe_start",
        "safe",
        "stars",
        "overshoot",
        "jump_in_home",
        "teams",
        "win_with",
        "block_owner",
        "turns",
        "finish_bonus",
    ],
    make: |options| Ok(Arc::new(Ludo::new(options)?)),
    chance: Chance::Die,
    throws: &[1, 2, 3, 4, 5, 6],
    naming: Naming::BySquare,
    fields: &[Field::Turn, Field::Sixes, Field::Tries, Field::Left],
    features: Feature::ALL.split_at(Feature::Waits as usize).0,
    standard_features: Feature::STANDARD,
    shape: Shape::Cross,
    effort: 500,
};

/// A rule set of Ludo, with the tables that make it quick to play.
#[derive(Clone)]
pub struct Ludo {
    options: Options,
    board: Board,
    goal: Goal,
    strides: Box<[[Strides; 2]; 6]>,
    /// Whether other pieces can do more to a move than stand where it ends.
    has_refinements: bool,
    shelter: Shelter,
    shifts: [[Shifts; MAX_PLAYERS]; MAX_PLAYERS],
}

impl Ludo {
    pub(super) fn new(options: Options) -> Result<Self, RulesError> {
        validity::check(&options).map(|()| Self::tabulate(options))
    }

    pub(super) fn tabulate(options: Options) -> Self {
        let board = options.board();
        Self {
            options,
            goal: Goal::new(&options, board),
            board,
            strides: strides::tabulate(&options),
            has_refinements: options.own_square == OwnSquare::Shunt
                || options.pair == Pair::Block
                || !options.jump_in_home
                || options.can_repel()
                || options.must_enter
                || options.must_capture,
            shelter: Shelter::new(&options, board),
            shifts: Shifts::tabulate(board, options.teams),
        }
    }

    fn is_star(&self, square: Square) -> bool {
        self.board.on_track(square) && self.options.stars.contains((square % self.board.arm()) as u8)
    }
}

impl Game for Ludo {
    fn board(&self) -> Board {
        self.board
    }

    fn arrange(&self, position: &mut Position) {
        for seat in 0..position.players() {
            position.squares[seat][..self.options.start_out.into()].fill(0);
        }
    }

    #[inline(always)]
    fn throw(&self, position: &Position, dice: &mut Dice) -> Throw {
        dice.throw(position.mover())
    }

    #[inline(always)]
    fn find_moves(&self, position: &Position, die: u8, moves: &mut Moves) {
        self.find::<true, _>(position, die, moves);
    }

    #[inline(always)]
    fn play(&self, position: &mut Position, die: u8, chosen: Option<Move>) -> Effects {
        self.play_throw(position, die, chosen)
    }

    fn sent_back(&self, position: &Position, chosen: Move) -> PieceSet {
        self.captured_pieces(position, chosen)
    }

    #[inline(always)]
    fn feature(&self, position: &Position, die: u8, feature: Feature, chosen: Move) -> i32 {
        Situation { rules: self, position, die }.feature(feature, chosen)
    }

    fn largest(&self, feature: Feature, players: usize) -> i64 {
        bounds::largest(feature, &self.options, players)
    }

    fn settle(&self, position: &mut Position) -> Result<(), PositionError> {
        self.check_sharing(position)?;
        position.owner = self.moved_by(position, position.mover()) as u8;
        if self.goal.is_out_of_turns(position) {
            self.goal.count_points(position);
        }
        Ok(())
    }

    fn describe(&self) -> Vec<String> {
        self.sentences()
    }

    fn mark(&self, offset: Square, has_player: bool) -> Mark {
        match offset as u8 {
            0 if has_player => Mark::Start,
            offset if self.options.stars.contains(offset) => Mark::Star,
            offset if self.options.safe_squares.contains(offset) => Mark::Safe,
            _ => Mark::Plain,
        }
    }

    fn tuned(&self) -> &'static str {
        match self.options {
            Options { turns: 1.., .. } => "tuned-points",
            Options { teams: true, .. } => "tuned-partners",
            _ => "tuned",
        }
    }

    fn move_text(&self, _: &Position, Move { from, to, .. }: Move) -> String {
        format!("{} to {}", square_name(from), square_name(to))
    }

    fn narrate(&self, position: &Position, die: u8, _: &[Move], chosen: Option<Move>) -> String {
        self.narration(position, die, chosen)
    }

    fn why_no_move(&self, position: &Position, die: u8) -> &'static str {
        self.what_stops(position, die)
    }

    fn why_idle(&self, key: &str) -> Option<&'static str> {
        idle::why_idle(key, &self.options)
    }
}
