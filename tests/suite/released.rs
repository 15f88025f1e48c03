//! The Rust surface of release 0.1.0, used as a program of that time would use it.
//!
//! Most of this is a test that it compiles. Nothing here may be changed, only added to.

#![allow(deprecated, clippy::type_complexity)]

use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use ludolab::engine::{Contest, Finish, First, InstructionSet, Outcome, Playout, Seating, Step, THROW_LIMIT};
use ludolab::game::{
    AgainOn, Board, Home, MAX_PIECES, MAX_PLAYERS, Move, Moves, NumberSet, Options, Overshoot, OwnSquare,
    PRESETS, Pair, Played, Position, Preset, Safe, Square, YARD,
};
use ludolab::record::{RECORD_VERSION, Record, Recorded, Stored, to_json};
use ludolab::report::{Chart, Colour, Page, Printed, Report, draw_board};
use ludolab::run::{
    Coverage, Detail, Divisible, MAX_GAMES, NotableGame, OrderSummary, PlayerSummary, PlayerTally, Shard,
    Summary, Tally, ThrowsSummary,
};
use ludolab::solve::{Play, Problem, Size, Solution, Solver};
use ludolab::stats::{Estimate, Histogram};
use ludolab::strategy::{BOT_TIMEOUT, BatchStrategy, Feature, Mistakes, PROTOCOL_VERSION, Recipe, Weights};
use ludolab::study::{
    Advice, Audit, BotCheck, Comparison, ComparisonSummary, Count, DiceTest, Duel, Example, FeatureWorth,
    Gap, Generation, Grade, Grading, LogColumns, Luck, LuckSummary, MistakeKind, RankedMove, Rating, Reigns,
    Rung, Split, Standings, TableResult, Thrower, Tournament, Training, TrainingSummary, Tuning,
    TuningSummary, Verdict, Weakened, Weakening, check_bot,
};
use ludolab::{
    Decision, Engine, Error, Player, Result, Rules, Run, Runner, Setup, Stop, Strategy, Work, dice,
    parse_count,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::support::{players, runner, sample};

/// Each function must still have its type.
macro_rules! signatures {
    ($($function:expr => $signature:ty;)*) => { $(let _: $signature = $function;)* };
}

/// Each type must still have these public fields.
macro_rules! fields {
    ($($kind:ty: $($field:ident)*;)*) => { $(let _ = |value: &$kind| { $(let _ = &value.$field;)* };)* };
}

type Watch<'a, T> = &'a mut dyn FnMut(&T) -> Result<()>;

#[expect(dead_code, clippy::extra_unused_lifetimes, reason = "it has only to compile")]
fn the_game<'a>() {
    signatures! {
        Rules::new => fn(Options) -> Result<Rules>;
        Rules::from_toml => fn(&str) -> Result<Rules>;
        Rules::to_toml => fn(&Rules) -> String;
        Rules::as_preset => fn(&Rules) -> (&'static str, Vec<String>);
        Rules::describe => fn(&Rules) -> Vec<String>;
        Rules::options => fn(&Rules) -> &Options;
        Rules::board => fn(&Rules) -> Board;
        Rules::pieces => fn(&Rules) -> usize;
        Rules::is_safe => fn(&Rules, Square) -> bool;
        Rules::start => fn(&Rules, usize, usize) -> Position;
        Rules::legal_moves => fn(&Rules, &Position, u8) -> Moves;
        Rules::is_lost => fn(&Rules, &Position, u8) -> bool;
        Rules::captures => fn(&Rules, &Position, Move) -> usize;
        Rules::play => fn(&Rules, &mut Position, u8, Option<Move>) -> Played;
        Rules::has_finished => fn(&Rules, &Position, usize) -> bool;
        Rules::winner => fn(&Rules, &Position) -> Option<usize>;
        Rules::notation => fn(&Rules, &Position) -> String;
        Rules::parse_position => fn(&Rules, &str) -> Result<Position>;
        Board::arm => fn(Board) -> i8;
        Board::on_track => fn(Board, i8) -> bool;
        Board::arm_of => fn(usize, usize) -> usize;
        Board::seen_by => fn(Board, usize, usize, i8, usize) -> Option<i8>;
        Moves::named => fn(&Moves, i8) -> Option<Move>;
        NumberSet::of => fn(&[u8]) -> NumberSet;
        NumberSet::contains => fn(NumberSet, u8) -> bool;
        NumberSet::is_empty => fn(NumberSet) -> bool;
        Played::captures => fn(&Played) -> u8;
        Position::players => fn(&Position) -> usize;
        Position::mover => fn(&Position) -> usize;
        Position::pieces => fn(&Position, usize) -> &[i8];
        Position::sixes => fn(&Position) -> u8;
        Position::tries_used => fn(&Position) -> u8;
        Position::count_at => fn(&Position, usize, i8) -> usize;
        Decision::new => fn(&'a Rules, Position, u8, u64) -> Option<Decision<'a>>;
        Decision::rules => fn(&Decision<'a>) -> &'a Rules;
        Decision::position => for<'b> fn(&'b Decision<'a>) -> &'b Position;
        Decision::moves => for<'b> fn(&'b Decision<'a>) -> &'b [Move];
        Decision::die => fn(&Decision<'a>) -> u8;
        Decision::game => fn(&Decision<'a>) -> u64;
        Decision::seed => fn(&Decision<'a>) -> u64;
        Decision::after => fn(&Decision<'a>, Move) -> Position;
        Decision::feature => fn(&Decision<'a>, Feature, Move) -> i32;
        Decision::failure => fn(&Decision<'a>, &str) -> Error;
        Feature::name => fn(Feature) -> &'static str;
        Feature::meaning => fn(Feature) -> &'static str;
        Feature::spread => fn(Feature, &Rules) -> f64;
        Weights::with => fn(Weights, Feature, f64) -> Result<Weights>;
        Weights::get => fn(&Weights, Feature) -> f64;
        dice::draw_seed => fn() -> u64;
        parse_count => fn(&str) -> Result<u64>;
        draw_board => fn(&Rules, &Position, Colour) -> String;
    }
    fields! {
        Board: track last_track first_finished end;
        Move: piece from to;
        Played: captured mover_finished;
        Preset: name summary options;
        Options: track home pieces enter_on enter_on_one enter_captures must_enter must_capture tries again_on
            third_six_lost own_square pair safe_squares safe_start safe stars overshoot jump_in_home;
    }
    let _: (bool, &[Preset], &[Feature], Moves) =
        (Options::CLASSIC.start_out, PRESETS, Feature::ALL, Moves::NONE);
    let _ = AgainOn { six: true, capture: false, finish: false };
    let _ = |home, own, pair, safe, overshoot| match (home, own, pair, safe, overshoot) {
        (
            Home::Centre | Home::Slots,
            OwnSquare::Forbid | OwnSquare::Stack | OwnSquare::Shunt,
            Pair::Captured | Pair::Share | Pair::Repel | Pair::Block,
            Safe::Share | Safe::Repel,
            Overshoot::Forbid | Overshoot::Bounce,
        ) => (),
    };
}

#[expect(dead_code, reason = "it has only to compile")]
fn playing() {
    signatures! {
        Setup::new => fn(Rules, u64) -> Setup;
        Setup::check => fn(&Setup, usize) -> Result<()>;
        InstructionSet::available => fn() -> Vec<InstructionSet>;
        InstructionSet::best => fn() -> InstructionSet;
        Contest::between => fn(&Setup, &[Player], &Stop) -> Result<Contest>;
        Contest::setup => fn(&Contest) -> &Setup;
        Contest::players => fn(&Contest) -> usize;
        Contest::engine => fn(&Contest, Engine) -> Result<Engine>;
        Contest::opening => fn(&Contest, u64) -> Outcome;
        Contest::play => fn(&Contest, Engine, Range<u64>, fn(&Outcome)) -> Result<()>;
        Contest::replay => fn(&Contest, u64, fn(&Step<'_>)) -> Result<Outcome>;
        Outcome::seating => fn(&Outcome) -> &[u8];
        Outcome::winning_seat => fn(&Outcome) -> Option<usize>;
        Outcome::winner => fn(&Outcome) -> Option<usize>;
        Playout::new => fn(&Contest, u64) -> Playout;
        Playout::from_position => fn(&Contest, u64, Position, Option<u8>) -> Result<Playout>;
        Playout::position => fn(&Playout) -> &Position;
        Playout::die => fn(&Playout) -> u8;
        Playout::moves => fn(&Playout) -> &[Move];
        Playout::player => fn(&Playout) -> usize;
        Playout::is_over => fn(&Playout, &Contest) -> bool;
        Playout::decision => for<'a> fn(&Playout, &'a Contest) -> Option<Decision<'a>>;
        Playout::play => fn(&mut Playout, &Contest, Option<Move>) -> Played;
        Playout::play_until_choice => fn(&mut Playout, &Contest, fn(usize) -> bool) -> Result<bool>;
        Playout::outcome => fn(&Playout, &Contest) -> Outcome;
        Player::load => fn(&str) -> Result<Player>;
        Player::built_ins => fn() -> Result<Vec<Player>>;
        Player::weighted => fn(&str, Weights) -> Player;
        Player::custom => fn(&str, Weights) -> Player;
        Player::weakened => fn(Player, Mistakes) -> Result<Player>;
        Player::named => fn(Player, &str, &str) -> Player;
        Player::name => fn(&Player) -> &str;
        Player::description => fn(&Player) -> &str;
        Player::weights => fn(&Player) -> Option<&Weights>;
        Player::command => fn(&Player) -> Option<&str>;
        Player::is_command_allowed => fn(&Player) -> bool;
        Player::allow_command => fn(&mut Player, Duration) -> Result<()>;
        Player::notice => fn(&Player, &Rules) -> Option<String>;
        Player::save => fn(&Player, &Path) -> Result<()>;
        Player::to_toml => fn(&Player, &Path) -> Result<String>;
        Stop::request => fn(&Stop);
        Stop::check => fn(&Stop) -> Result<()>;
        Runner::new => fn(Option<usize>, Engine) -> Result<Runner>;
        Runner::stopped_by => fn(Runner, Stop) -> Runner;
        Runner::threads => fn(&Runner) -> usize;
        Runner::engine => fn(&Runner) -> Engine;
        Runner::stop => fn(&Runner) -> &Stop;
        Runner::seat => fn(&Runner, &Setup, &[Player]) -> Result<Contest>;
        Run::new => fn(Setup, Vec<Player>, u64) -> Result<Run>;
        Run::play_watched => fn(&mut Run, &Runner, Detail, fn(&Run, &[Outcome]) -> Result<()>) -> Result<()>;
        Run::players => fn(&Run) -> &[Player];
        Run::tally => fn(&Run) -> &Tally;
        Run::summary => fn(&Run) -> Summary;
        Coverage::games => fn(&Coverage) -> u64;
        Coverage::shard => fn(&Coverage) -> Option<Shard>;
        Coverage::played => fn(&Coverage) -> u64;
        Coverage::wanted => fn(&Coverage) -> Range<u64>;
        Coverage::missing => fn(&Coverage) -> Vec<Range<u64>>;
        Coverage::describe_missing => fn(&Coverage) -> String;
        Tally::new => fn(usize) -> Tally;
        Tally::add => fn(&mut Tally, &Outcome);
        Tally::merge => fn(&mut Tally, &Tally);
        PlayerTally::wins => fn(&PlayerTally) -> u64;
        Histogram::total => fn(&Histogram) -> u64;
        Histogram::quantile => fn(&Histogram, f64) -> u32;
        Histogram::standard_deviation => fn(&Histogram) -> f64;
        Estimate::rate => fn(u64, u64) -> Estimate;
        Estimate::normal => fn(f64, f64) -> Estimate;
        Estimate::covers => fn(Estimate, f64) -> bool;
        Estimate::map => fn(Estimate, fn(f64) -> f64) -> Estimate;
    }
    fields! {
        Setup: rules seed seating first finish throw_limit;
        Outcome: game first places throws captures_made captures_suffered;
        Step<'_>: before die legal chosen played after;
        Tally: games unfinished throws players shortest longest lengths;
        PlayerTally: places games_by_order wins_by_order captures_made captures_suffered;
        Summary: rules seed games unfinished complete fair_share players first_thrower_win_rate first_thrower_edge
            by_throwing_order mean_throws throws mean_captures;
        PlayerSummary: strategy wins win_rate ci_low ci_high mean_captures_made mean_captures_suffered
            by_throwing_order places;
        OrderSummary: games wins win_rate ci_low ci_high;
        ThrowsSummary: sd p05 p25 median p75 p95 shortest longest;
    }
    let _ = (Shard { index: 0, count: 1 }, NotableGame { game: 0, throws: 0 });
    let _ = (Mistakes { random: 0.0, worst: 0.0 }, Estimate { value: 0.0, ci_low: 0.0, ci_high: 0.0 });
    let _ = [Engine::Auto, Engine::Scalar, Engine::Lanes(InstructionSet::best())];
    let _ = |seating, first, finish, detail, colour| match (seating, first, finish, detail, colour) {
        (
            Seating::Mixed | Seating::Fixed,
            First::Random | First::Seat(_),
            Finish::Winner | Finish::Places,
            Detail::Tally | Detail::Outcomes,
            Colour::Never | Colour::Always,
        ) => (),
    };
}

#[expect(dead_code, reason = "it has only to compile")]
fn the_studies() {
    signatures! {
        Advice::new => fn(&Rules, Position, u8, &Player, &Stop) -> Result<Advice>;
        Audit::of_throws => fn(Vec<u8>) -> Result<Audit>;
        Audit::of_log => fn(&Path, &LogColumns, &Stop) -> Result<Audit>;
        Audit::of_games => fn(&Setup, &[Player], u64, &Runner) -> Result<Audit>;
        check_bot => fn(&Player, &Rules, &Stop) -> Result<Vec<BotCheck>>;
        Comparison::new => fn(Setup, [Player; 2], Player, usize, f64, u64) -> Result<Comparison>;
        Comparison::summary => fn(&Comparison) -> ComparisonSummary;
        Duel::estimate => fn(&Duel) -> Estimate;
        Grading::new => fn(Setup, Player, Player, usize, u64) -> Result<Grading>;
        Grading::summary => fn(&Grading) -> Grade;
        Luck::new => fn(Setup, Player, Player, usize, u64) -> Result<Luck>;
        Luck::prepare =>
            fn(&Setup, Option<Player>, &Player, usize, Option<u64>, &Runner, &dyn Fn(&str)) -> Result<Luck>;
        Luck::summary => fn(&Luck) -> LuckSummary;
        Tournament::new => fn(Setup, Vec<Player>, usize, u64) -> Result<Tournament>;
        Tournament::standings => fn(&Tournament) -> Standings;
        Training::new => fn(Recipe) -> Result<Training>;
        Training::recipe => fn(&Training) -> &Recipe;
        Training::played => fn(&Training) -> u64;
        Training::advance => fn(&mut Training, &Runner, Watch<'_, Training>) -> Result<()>;
        Training::player => fn(&Training) -> Player;
        Training::summary => fn(&Training, &Runner) -> Result<TrainingSummary>;
        Training::save => fn(&Training, &Path) -> Result<()>;
        Training::saved_recipe => fn(&Path) -> Result<Option<Recipe>>;
        Training::resume => fn(Training, &Path) -> Result<Training>;
        Tuning::new => fn(Setup, usize, Vec<Player>, Weights, Vec<Feature>, u64) -> Result<Tuning>;
        Tuning::starting_weights => fn(&Player) -> Result<Weights>;
        Tuning::weights => fn(&Tuning) -> Weights;
        Tuning::history => fn(&Tuning) -> &[Generation];
        Tuning::player => fn(&Tuning) -> Player;
        Tuning::summary => fn(&Tuning) -> TuningSummary;
        Weakening::find => fn(&Weakening, &Runner, &mut dyn FnMut(f64)) -> Result<Weakened>;
        Play::load => fn(&str) -> Result<Play>;
        Play::name => fn(&Play) -> &str;
        Problem::new => fn(Rules, [Play; 2], f64) -> Result<Problem>;
        Problem::perfect => fn(Rules) -> Problem;
        Problem::is_perfect => fn(&Problem) -> bool;
        Problem::fit => fn(&Problem, Option<u64>) -> Result<Size>;
        Solver::new => fn(Problem, &Runner) -> Result<Solver>;
        Solver::solve => fn(Problem, &Runner) -> Result<Solver>;
        Solver::advance => fn(&mut Solver, &Runner, Watch<'_, Solver>) -> Result<()>;
        Solver::progress => fn(&Solver) -> f64;
        Solver::stage => fn(&Solver) -> String;
        Solver::solution => fn(&Solver) -> Solution;
        Solver::into_player => fn(Solver) -> Result<Player>;
        Solver::save => fn(&Solver, &Path) -> Result<()>;
        Solver::saved_problem => fn(&Path) -> Result<Option<Problem>>;
        Solver::resume => fn(Solver, &Path) -> Result<Solver>;
        Record::read => fn(&Path) -> Result<Record>;
        Record::parse => fn(String, &str) -> Result<Record>;
        Record::kind => fn(&Record) -> &str;
        Record::open => fn(&Record) -> Result<Run>;
        Record::contents => fn(&Record) -> Result<Stored>;
        Stored::allow_commands => fn(&mut Stored) -> Result<()>;
        Page::add_record => fn(&mut Page, &mut Stored, &Runner) -> Result<()>;
        Page::add_game => fn(&mut Page, &Contest, &[Player], u64) -> Result<()>;
        Page::charts => fn(&Page) -> &[Chart];
        Page::html => fn(&Page) -> String;
    }
    fields! {
        Advice: position seat die rules judge rollouts moves;
        RankedMove: from to captures chance;
        Audit: fair p_value false_alarm_rate too_short detectable_bias throws faces pairs six_then_one
            six_then_one_expected six_runs droughts tests players source;
        Count: from to observed expected;
        DiceTest: test player p_value corrected_p_value;
        Thrower: player throws faces;
        BotCheck: check problem;
        ComparisonSummary: verdict difference ci_low ci_high games unfinished margin games_still_needed
            pairing_saved a b a_win_rate b_win_rate against players rules seed complete;
        Duel: strategy against games wins win_rate ci_low ci_high;
        Grade: strategy judge loss_per_game ci_low ci_high decisions_per_game games players rules seed complete
            mistakes;
        MistakeKind: kind per_game loss_per_game example;
        Example: game position die played best cost;
        LuckSummary: skill_share skill_share_ci skill_share_against_random skill_share_against_random_ci
            forced_share forced_share_ci minor_share minor_share_ci minor_choice strongest field players games
            unfinished rules seed complete games_to_lead games_to_lead_ci ladder against_random split
            same_winner_one_changed same_winner_all_changed first_thrower_edge crown_games reigns
            lottery_mean_reign lottery_longest_reign;
        Reigns: strategy reigns mean longest;
        Rung: strategy win_rate;
        Split: games win_rate luck_adjusted_win_rate dice decisions dice_swings decision_swings;
        Standings: rules seed players tables games unfinished complete ratings matrix differences cycles;
        Rating: strategy rating ci_low ci_high;
        Gap: a b difference p_value real head_to_head head_to_head_real;
        TrainingSummary: rules seed games results;
        TableResult: players duel;
        TuningSummary: rules seed players complete generations games weights win_rate ci_low ci_high
            tuned_against not_tuned_against features;
        FeatureWorth: feature weight worth ci_low ci_high;
        Generation: games games_each mean_win_rate best_win_rate step weights;
        Weakened: player target mistakes result players rules seed;
        Solution: first_player_wins first_player_wins_throwing_second first second residual positions sweeps rules;
        Size: positions bytes;
        Chart: name svg;
    }
    let _ =
        |setup, strategy, against| Weakening { setup, strategy, against, players: 2, target: 0.5, games: 1 };
    let _ = |rules| Recipe { rules, players: vec![2], games: 1, seed: 1 };
    let _ = LogColumns { throws: Vec::new(), player: None };
    let _ = |verdict, play| match (verdict, play) {
        (
            Verdict::Better | Verdict::Worse | Verdict::Equal | Verdict::Inconclusive,
            Play::Best | Play::As(_),
        ) => (),
    };
}

#[expect(dead_code, reason = "it has only to compile")]
fn the_traits() {
    fn stored<T: Serialize + DeserializeOwned + Clone + PartialEq + std::fmt::Debug + Send + Sync>() {}
    fn study<T: Work + Recorded + Report + Clone + PartialEq + Send + Sync>() {}
    fn divisible<T: Divisible>() {}
    fn printed<T: Printed + Serialize>() {}
    fn parsed<T: std::str::FromStr<Err = Error>>() {}
    let _ = [stored::<Rules>, stored::<Setup>, stored::<Player>, stored::<Weights>, stored::<Feature>];
    let _ = [stored::<Recipe>, stored::<Problem>, stored::<Solution>, stored::<Tally>, stored::<Coverage>];
    let _ = [study::<Run>, study::<Comparison>, study::<Tournament>, study::<Tuning>, study::<Grading>];
    let _ = [study::<Luck>, divisible::<Run>, divisible::<Tournament>];
    let _ = [printed::<Advice>, printed::<Audit>, printed::<TrainingSummary>, printed::<Weakened>];
    let _ = [parsed::<Feature>, parsed::<Seating>, parsed::<First>, parsed::<Shard>, parsed::<Verdict>];
    let _ = [parsed::<InstructionSet>, printed::<Solution>];
}

struct FirstMove;

impl Strategy for FirstMove {
    fn choose(&self, decision: &Decision<'_>) -> Move {
        decision.best_by(|candidate| -i32::from(candidate.piece))
    }
}

impl BatchStrategy for FirstMove {
    fn choose_all(&self, decisions: &[Decision<'_>], stop: &Stop) -> Result<Vec<Move>> {
        stop.check().map(|()| decisions.iter().map(|decision| decision.moves()[0]).collect())
    }
}

/// Someone's own kind of work, with only the methods that the release required.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Own(Run);

impl Work for Own {
    fn advance(&mut self, runner: &Runner, watch: Watch<'_, Self>) -> Result<()> {
        self.0.play(runner).and_then(|()| watch(self))
    }
    fn contests(&self, runner: &Runner) -> Result<Vec<Contest>> {
        self.0.contests(runner)
    }
    fn progress(&self) -> (u64, u64) {
        self.0.progress()
    }
    fn setup(&self) -> &Setup {
        self.0.setup()
    }
    fn players_mut(&mut self) -> &mut [Player] {
        self.0.players_mut()
    }
}

impl Recorded for Own {
    const KIND: &'static str = "own";

    fn validate(&self) -> Result<()> {
        self.0.validate()
    }
}

impl Printed for Own {
    fn text(&self) -> String {
        self.0.text()
    }
    fn json(&self) -> Result<String> {
        to_json(&self.0.summary())
    }
}

impl Report for Own {
    fn csv(&self) -> Result<String> {
        self.0.csv()
    }
}

#[test]
fn a_program_s_own_strategies_and_work_still_play_and_are_stored() {
    let table = vec![Player::custom("one", FirstMove), Player::custom_batch("many", FirstMove)];
    let rules = Rules::load(sample("rules.toml").to_str().unwrap(), &["pieces=2"]).unwrap();
    let mut own = Own(Run::new(Setup::new(rules, 1), table, 100).unwrap());
    own.play(&runner()).unwrap();
    assert!(own.is_complete() && own.strategy().is_none());
    assert_eq!(own.0.tally().players[0].wins(), 52);
    assert_eq!(Record::parse(own.to_record().unwrap(), "own").unwrap().open::<Own>().unwrap(), own);
}

#[test]
fn each_record_is_still_its_variant_of_stored_and_makes_a_page() {
    let mut page = Page::default();
    for kind in ["run", "compare", "tournament", "tune", "grade", "luck", "solve"] {
        let mut stored = Record::read(&sample(&format!("{kind}.json"))).unwrap().contents().unwrap();
        let found = match &stored {
            Stored::Run(_) => Run::KIND,
            Stored::Comparison(_) => Comparison::KIND,
            Stored::Tournament(_) => Tournament::KIND,
            Stored::Tuning(_) => Tuning::KIND,
            Stored::Grading(_) => Grading::KIND,
            Stored::Luck(_) => Luck::KIND,
            Stored::Solution(_) => Solution::KIND,
            _ => "",
        };
        assert_eq!(found, kind);
        page.add_record(&mut stored, &runner()).unwrap();
    }
    assert_eq!(page.charts().iter().filter(|chart| chart.name == "captures").count(), 6);
}

#[test]
fn bad_input_is_still_an_input_error() {
    let setup = || Setup::new(Rules::default(), 1);
    let errors = [
        Rules::load("classic", &["track=29"]).map(drop),
        Rules::default().parse_position("1/2").map(drop),
        Weights::default().with(Feature::Gain, 1e9).map(drop),
        Player::load("nobody").map(drop),
        Run::new(setup(), players(&["fast", "fast"]), 0).map(drop),
        Problem::perfect(Rules::default()).fit(Some(1)).map(drop),
        Record::parse("{".into(), "record").map(drop),
    ];
    assert!(errors.iter().all(|error| matches!(error, Err(Error::Input(_)))), "{errors:?}");
    assert_eq!(Error::Failed("no".into()).at("here").to_string(), "here: no");
    assert_eq!(Error::Strategy { game: 1, message: "no".into() }.to_string(), "no");
}

#[test]
fn the_constants_have_their_values() {
    assert_eq!((MAX_PLAYERS, MAX_PIECES, YARD, THROW_LIMIT, MAX_GAMES), (4, 4, -1, 1_000_000, 10u64.pow(12)));
    assert_eq!((dice::DICE_VERSION, PROTOCOL_VERSION, BOT_TIMEOUT.as_secs()), (1, 1, 10));
    assert_eq!((Weights::LIMIT, Problem::RESIDUAL, RECORD_VERSION.min(1)), (1000.0, 1e-7, 1));
}
