//! `grade` in every game, and on a fixed set of positions.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use ludolab::engine::Playthrough;
use ludolab::game::{Decision, Move};
use ludolab::study::{DecisionKind, Exam, ExamSummary, Grading, Mark};
use ludolab::{Engine, Player, Rules, Runner, Setup, Work};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value as Json;

use crate::long_work::{spawn, wait_until};
use crate::support::{Shell, assert_says, assert_survives_interruption, perfect, rules, runner, sheet};

/// One of each way to throw and to name a move, and the largest table.
const GAMES: [(&str, usize); 7] = [
    ("two-dice pieces=2", 3),
    ("banked pieces=2", 2),
    ("six-arms pieces=2", 6),
    ("parchis pieces=2", 4),
    ("parcheesi pieces=2", 2),
    ("pachisi pieces=2", 4),
    ("sorry pieces=2", 3),
];

const SMALL: &str = "--rules trouble --judge champion-2";

/// It notes each start and each question in `heard.txt`, and does to a question what `plan.txt` says.
const BOT: &str = r#"
import json, os, sys, time
def note(line):
    with open(sys.argv[1], "a") as file:
        print(line, file=file)
note("start")
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print('{"protocol": 1}', flush=True)
        continue
    [decision] = message["decisions"]
    number = decision["game"] % 10000
    note(number)
    reply = json.dumps({"moves": [decision["moves"][0]["from"]]})
    deed = json.load(open("plan.txt")).get(str(number))
    if deed == "crash":
        os._exit(3)
    if deed == "late":
        time.sleep(1.1)
    if deed == "hang":
        time.sleep(600)
    if deed == "chatter":
        print("Let me think.")
    print('{"moves": [99]}' if deed == "illegal" else reply, flush=True)
"#;

const ASK_BOT: &str = "grade 'cmd:python3 bot.py heard.txt' --rules trouble --judge champion-2 --positions 8";

fn shell_with_bot(plan: &str) -> Shell {
    let shell = Shell::new();
    for (name, text) in [("bot.py", BOT), ("plan.txt", plan), ("heard.txt", "")] {
        shell.write(name, text);
    }
    shell
}

fn heard(shell: &Shell) -> String {
    shell.read("heard.txt").trim().replace('\n', " ")
}

fn load(name: &str) -> Player {
    Player::load(name).unwrap()
}

/// A judge of any game, whose opinions no training changes.
fn race() -> Player {
    Player::from_toml("race", "[expectimax]\ndepth = 0\nevaluator = \"race\"").unwrap()
}

fn exam(rules: &Rules, strategy: Player, judge: &Player, positions: u64) -> Exam {
    Exam::new(Setup::new(rules.clone(), 1), strategy, Some(judge.clone()), 2, positions).unwrap()
}

fn sat(mut exam: Exam) -> ExamSummary {
    exam.play(&runner()).unwrap();
    exam.summary()
}

/// The legal move that a report names, in the position that it gives.
#[track_caller]
fn assert_names_a_move(
    rules: &Rules,
    (position, die): (&str, u8),
    is_meant: impl Fn(&Decision<'_>, Move) -> bool,
) {
    let game = Playthrough::at(rules, rules.parse_position(position).unwrap(), die, 0).unwrap();
    let decision = game.decision(rules).unwrap();
    let meant = decision.moves().iter().filter(|&&legal| is_meant(&decision, legal));
    assert_eq!(meant.count(), 1, "{decision}");
}

#[test]
fn every_game_is_graded_and_its_mistakes_name_their_moves() {
    for (name, players) in GAMES {
        let rules = rules(name);
        let graded = |strategy, games| {
            let setup = Setup::new(rules.clone(), 1);
            let mut grading = Grading::new(setup, strategy, race(), players, games).unwrap();
            grading.play(&runner()).unwrap();
            grading.summary()
        };
        assert_eq!(graded(race(), 1).loss_per_game.value, 0.0, "{name}");
        let grade = graded(load("random"), 6);
        let sorted: f64 = grade.mistakes.iter().map(|kind| kind.loss_per_game).sum();
        assert!(sorted > 0.0 && (sorted - grade.loss_per_game.value).abs() < 1e-3, "{name}");
        for example in grade.mistakes.iter().map(|kind| &kind.example) {
            assert_names_a_move(&rules, (&example.position, example.die), |decision, legal| {
                legal.from == example.played
                    && example.played_value.is_none_or(|value| value == legal.value())
                    && example.played_choice.is_none_or(|choice| choice == legal.action)
                    && example.played_text.as_ref().is_none_or(|text| *text == decision.move_text(legal))
            });
        }
    }
}

#[test]
fn a_game_that_cannot_be_solved_has_champion_as_its_judge() {
    let shell = Shell::new();
    for (flags, throw) in [
        ("--players 3", ", throw "),
        ("--rules points", ", throw "),
        ("--rules sorry", ", card "),
        ("--rules parchis --players 4", "; best is "),
    ] {
        let (text, notes) = shell.exits(0, &format!("grade random {flags} --games 2 --seed 1"));
        assert_says(&text, &["Against champion", throw]);
        assert_says(&notes, &["cannot be solved"]);
    }
    shell.refuses("grade random --players 9", &["2 to 4 players"]);
}

#[test]
fn every_game_has_a_set_that_covers_its_kinds_of_decision() {
    use DecisionKind::*;
    for (name, players) in GAMES {
        let rules = rules(name);
        let found = sat(Exam::new(Setup::new(rules.clone(), 1), race(), Some(race()), players, 13).unwrap());
        assert_eq!((found.score.agreement.value, found.score.loss_per_decision.value), (1.0, 0.0), "{name}");
        assert!(found.score.loss_per_decision.ci_high > 0.0 && found.score.random_loss_per_decision > 0.0);
        let kinds = Vec::from_iter(found.kinds.iter().map(|kind| kind.kind));
        assert!([Capturing, Escaping].iter().all(|kind| kinds.contains(kind)), "{name}: {kinds:?}");
        assert_eq!(kinds.contains(&Splitting), rules.has_cards(), "{name}");
        for answer in &found.answers {
            assert_names_a_move(&rules, (&answer.position, answer.die), |_, legal| {
                legal.from == answer.best.from
                    && answer.best.value.is_none_or(|value| value == legal.value())
                    && answer.best.choice.is_none_or(|choice| choice == legal.action)
            });
        }
    }
}

#[test]
fn a_set_is_the_same_for_any_strategy_and_threads_and_begins_every_larger_one() {
    let shell = Shell::new();
    let positions = |line: &str| {
        let found = shell.json(&format!("grade {line} {SMALL}"));
        let answers = found["answers"].as_array().unwrap().iter();
        Vec::from_iter(answers.map(|answer| format!("{} {}", answer["position"], answer["die"])))
    };
    let set = positions("random --positions 30 --seed 1 --threads 3 --out set.csv");
    assert_eq!(positions("fast --positions 12 --threads 1"), set[..12]);
    assert_ne!(positions("random --positions 12 --seed 2"), set[..12]);
    let rows = sheet(&shell.read("set.csv"));
    let kinds = BTreeSet::from_iter(rows.iter().map(|row| row["kind"].as_str()));
    assert_eq!(rows.len(), 30);
    assert!(
        ["entering", "capturing", "escaping", "finishing", "quiet"].iter().all(|kind| kinds.contains(kind))
    );
    shell.ok("report set.json");
    assert_says(&shell.read("set.html"), &["By kind of decision", "worst answers"]);
    assert_survives_interruption(exam(&rules("trouble"), load("random"), &load("champion-2"), 5));
}

#[test]
fn the_interval_of_twenty_positions_covers_the_mean_of_many() {
    let rules = rules("trouble pieces=2");
    let table = perfect(&rules);
    for strategy in ["random", "tuned"] {
        let truth = sat(exam(&rules, load(strategy), &table, 2000)).score;
        let covers = |&seed: &u64| {
            let exam = Exam::new(Setup::new(rules.clone(), seed), load(strategy), Some(table.clone()), 2, 20);
            sat(exam.unwrap()).score.loss_per_decision.covers(truth.loss_per_decision.value)
        };
        assert!((2..102).filter(covers).count() >= 94, "{strategy}");
        let is_as_random = truth.loss_per_decision.covers(truth.random_loss_per_decision);
        assert_eq!(is_as_random, strategy == "random");
    }
}

#[test]
fn a_wrong_or_late_answer_is_the_worst_move_and_spoils_no_other() {
    let sound = shell_with_bot("{}");
    let expected = sound.json(ASK_BOT);
    assert_eq!(heard(&sound), "start 0 1 2 3 4 5 6 7");

    let shell = shell_with_bot(r#"{"0": "illegal", "1": "late", "3": "crash", "5": "chatter"}"#);
    let found = shell.json(&format!("{ASK_BOT} --bot-timeout 1"));
    assert_eq!(heard(&shell), "start 0 1 start 2 3 start 4 5 start 6 7");
    assert_eq!([&found["positions"], &found["illegal"], &found["late"]], [8, 3, 1]);
    for (number, answer) in found["answers"].as_array().unwrap().iter().enumerate() {
        match number {
            0 | 1 | 3 | 5 => {
                assert_eq!((&answer["loss"], &answer["played"]), (&answer["worst_loss"], &Json::Null))
            }
            _ => assert_eq!(*answer, expected["answers"][number]),
        }
    }
}

#[test]
fn work_that_is_stopped_or_killed_asks_again_only_what_was_under_way() {
    let expected = shell_with_bot("{}").json(ASK_BOT);
    let shell = shell_with_bot("{}");
    let resume = "resume out.json --allow-commands";
    for (line, number, signal) in
        [(&*format!("{ASK_BOT} --out out.csv"), 2, Signal::KILL), (resume, 5, Signal::INT)]
    {
        shell.write("plan.txt", format!(r#"{{"{number}": "hang"}}"#));
        let mut child = spawn(&shell, line);
        wait_until(|| heard(&shell).ends_with(&format!(" {number}")));
        kill_process(Pid::from_child(&child), signal).unwrap();
        child.wait().unwrap();
        assert_eq!(sheet(&shell.read("out.csv")).len(), number);
    }
    shell.write("plan.txt", "{}");
    shell.refuses("resume out.json", &["--allow-commands"]);
    shell.write("bot.py", format!("{BOT}# Edited."));
    shell.refuses(resume, &["bot.py has other contents"]);
    shell.write("bot.py", BOT);
    assert_eq!(shell.json(&format!("{ASK_BOT} --out out.csv")), expected);
    shell.ok("report out.json --allow-commands");
    assert_eq!(heard(&shell), "start 0 1 2 start 2 3 4 5 start 5 6 7");
}

#[test]
fn code_that_fails_or_dawdles_is_marked_and_never_asked_again() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = calls.clone();
    let function = Player::batched("function", move |decisions, _| {
        match counted.fetch_add(decisions.len(), Ordering::Relaxed) {
            0 => return Err(decisions[0].failure("raised ValueError")),
            1 => return Ok(vec![99]),
            2 => std::thread::sleep(Duration::from_millis(310)),
            _ => {}
        }
        Ok(vec![decisions[0].moves()[0].action])
    });
    let mut exam = exam(&rules("trouble"), function, &load("champion-2"), 4);
    exam.limit_answers(Duration::from_millis(300));
    exam.play(&Runner::new(Some(4), Engine::Auto).unwrap()).unwrap();
    let answers = exam.summary().answers;
    assert_eq!([0, 1, 2].map(|number| answers[number].mark), [Mark::Illegal, Mark::Illegal, Mark::Late]);
    assert!(answers[3].played.is_some());
    assert_eq!(calls.load(Ordering::Relaxed), 4);
}

#[test]
fn what_cannot_be_asked_is_refused_and_leaves_no_result() {
    let shell = Shell::new();
    for (line, reason) in [
        ("fast --positions 0", "from 1 to 10,000"),
        ("fast --positions 5 --games 5", "cannot be used with"),
        ("fast --positions 5 --judge fast", "cannot judge"),
        ("textbook --positions 5 --rules sorry", "no feature"),
        ("fast --positions 5 --set pieces=1 --judge champion", "hardly a choice"),
        ("cmd:./missing --positions 5", "cannot be started"),
    ] {
        shell.refuses(&format!("grade {line} --out out.csv"), &[reason]);
    }
    assert_says(&shell.exits(1, "grade cmd:false --positions 5 --out out.csv").1, &["at the greeting"]);
    assert_eq!(shell.files(), [""; 0]);
}
