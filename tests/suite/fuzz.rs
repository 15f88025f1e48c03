//! Damaged input of every kind is read or refused, and never causes a panic.
//!
//! Each test mutates good samples from a fixed seed. For a longer hunt, set `FUZZ_ROUNDS`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ludolab::record::Record;
use ludolab::report::{Page, Printed};
use ludolab::solve::Solver;
use ludolab::study::{Audit, LogColumns, LogOptions, TrainJob};
use ludolab::{Error, Player, Rules, Runner, Setup, Stop, parse_count};
use ludolab::{Work, work};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::support::{Shell, advise, rules, runner, sample};

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "5",
    "-1",
    "127",
    "255",
    "1000001",
    "4294967295",
    "9223372036854775807",
    "18446744073709551615",
    "1e308",
    "-1e308",
    "0.5",
    "null",
    "[]",
];
const SCRAPS: [&str; 20] = [
    ",", ";", "\n", "\r", "\"", "'", " ", "\t", "=", "/", "[", "]", "#", ":", "y", "é", "\u{feff}", "\0",
    "e", ".",
];

fn mutate(bytes: &mut Vec<u8>, generator: &mut Pcg64) {
    let at = generator.random_range(0..=bytes.len());
    let end = bytes.len().min(at + generator.random_range(0..12));
    let number = |bytes: &[u8]| {
        let start = at + bytes[at..].iter().position(u8::is_ascii_digit)?;
        let is_part = |byte: &&u8| byte.is_ascii_digit() || **byte == b'.';
        let before = bytes[..start].iter().rev().take_while(is_part).count();
        Some(start - before..start + bytes[start..].iter().take_while(is_part).count())
    };
    let (range, with) = match (generator.random_range(0..10), number(bytes)) {
        (0..=4, Some(number)) => (number, NUMBERS.choose(generator).unwrap().as_bytes().to_vec()),
        (5, _) => (at..end, Vec::new()),
        (6, _) => (at..at, bytes[at..end].to_vec()),
        (7, _) => (at..end.min(at + 1), vec![generator.random()]),
        _ => (at..at, SCRAPS.choose(generator).unwrap().as_bytes().to_vec()),
    };
    bytes.splice(range, with);
}

/// `read` says whether it accepted the input. Some input must be accepted, and some refused.
fn fuzz(cases: u32, samples: &[impl AsRef<[u8]>], mut read: impl FnMut(&[u8]) -> bool) {
    let rounds: u32 = std::env::var("FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut generator = Pcg64::seed_from_u64(1);
    let mut accepted = 0;
    let mut failures = Vec::new();
    for _ in 0..cases * rounds {
        let mut bytes = samples.choose(&mut generator).unwrap().as_ref().to_vec();
        (0..generator.random_range(1..=3)).for_each(|_| mutate(&mut bytes, &mut generator));
        match catch_unwind(AssertUnwindSafe(|| read(&bytes))) {
            Ok(is_accepted) => accepted += u32::from(is_accepted),
            Err(_) => failures.push(bytes),
        }
    }
    let shortest =
        failures.iter().min_by_key(|bytes| bytes.len()).map(|bytes| String::from_utf8_lossy(bytes));
    assert!(failures.is_empty(), "{} panics, such as on {shortest:?}", failures.len());
    assert!((1..cases * rounds).contains(&accepted), "{accepted} were accepted");
}

fn samples(names: &[&str]) -> Vec<Vec<u8>> {
    names.iter().map(|name| std::fs::read(sample(name)).unwrap()).collect()
}

#[test]
fn counts() {
    fuzz(20_000, &["1,000,000", "1_000", "2.5e6", "1.5M", "10k"], |bytes| {
        parse_count(&String::from_utf8_lossy(bytes)).is_ok()
    });
}

#[test]
fn positions() {
    let judge = Player::load("champion").unwrap();
    for rules in ["classic", "danish", "madn"].map(rules) {
        let positions = [
            "y,y,0,14/y,y,y,40 turn=1 sixes=1",
            "y,y,y,y/1,2,3,4/y,40,41,42 tries=2",
            "y,3,9,9/y,y,y,1",
            "y,y,1,2/y,y,y,9",
        ];
        fuzz(2000, &positions, |bytes| {
            let position = rules.parse_position(&String::from_utf8_lossy(bytes));
            position.and_then(|position| advise(&rules, position, 6, &judge)).is_ok()
        });
    }
}

#[test]
fn rules_and_strategy_files() {
    let shell = Shell::new();
    let runner = runner();
    fuzz(3000, &samples(&["rules.toml"]), |bytes| {
        Rules::load(&shell.write("rules.toml", bytes), &[""; 0]).is_ok()
    });
    fuzz(3000, &samples(&["weights.toml", "expectimax.toml", "rollouts.toml"]), |bytes| {
        let player = Player::load(&shell.write("strategy.toml", bytes));
        player
            .and_then(|player| runner.seat(&Setup::new(Rules::default(), 1), &[player.clone(), player]))
            .is_ok()
    });
}

#[test]
fn dice_logs() {
    let shell = Shell::new();
    let logs = [
        "1 2 3\n4 5 6 # ok\n",
        "Title\n\nplayer;throw\nA;1\n\"B\";6\n",
        "A: 1,2\nB: 3",
        "163452\n123456",
        "1,3\n2,6\n",
    ];
    for throws in [vec![], vec!["all".to_owned()], vec!["2".to_owned()]] {
        let options = LogOptions::new(LogColumns { throws, player: None }, None);
        fuzz(2000, &logs, |bytes| {
            shell.write("log", bytes);
            Audit::of_log_with(&shell.path("log"), &options, &Stop::default())
                .map(|audit| audit.text())
                .is_ok()
        });
    }
}

/// Shows the job in every form, and takes it one step further.
fn exercise(job: &mut dyn Work, runner: &Runner) {
    let _ = job.findings().map(|findings| (findings.text(), findings.json(), findings.csv()));
    let _ = (job.to_record(), job.made_strategy());
    // A step of a search is as long as its record says, so only modest work is taken further.
    if job.status().total < 500_000 {
        let _ = job.advance(runner, &mut |_| Err(Error::Interrupted));
    }
}

#[test]
fn records() {
    let stopped = runner();
    let runner = runner();
    stopped.stop().request();
    for kind in ["run", "compare", "tournament", "tune", "records/tune-plain", "grade", "luck", "solve"] {
        fuzz(400, &samples(&[&format!("{kind}.json")]), |bytes| {
            let read = Record::parse(String::from_utf8_lossy(bytes).into(), "record")
                .and_then(|record| work::from_record(&record));
            let Ok(mut job) = read else { return false };
            let _ = Page::default().add_work(&mut *job, &stopped);
            exercise(&mut *job, &runner);
            true
        });
    }
}

/// The header and the first words are mutated, and the checksum is put right, so that it hides nothing.
#[test]
fn tables_networks_and_checkpoints() {
    let shell = Shell::new();
    let runner = runner();
    let play = |path: &std::path::Path| -> ludolab::Result<()> {
        if let Some(problem) = Solver::saved_problem(path)? {
            problem.fit(Some(1 << 20))?;
            return Solver::new(problem, &runner)?.resume(path)?.advance(&runner, &mut |_| Ok(()));
        }
        if let Some(training) = TrainJob::from_checkpoint(path)? {
            return training.resume(path).map(drop);
        }
        let player = Player::load(path.to_str().unwrap())?;
        let setup = Setup::new(rules("trouble pieces=1"), 1);
        let contest = runner.seat(&setup, &[player.clone(), player.clone()])?;
        let position = setup.rules.parse_position("3/9")?;
        advise(&setup.rules, position, 6, &player).and(contest.follow(0, |_| ())).map(drop)
    };
    for whole in samples(&["one.table", "one.net", "solving.table.partial", "training.net.partial"]) {
        let header: usize = whole.split_inclusive(|&byte| byte == b'\n').take(2).map(<[u8]>::len).sum();
        let (start, rest) = whole[..whole.len() - 4].split_at(header + 64);
        fuzz(600, &[start], |start| {
            let bytes = [start, rest].concat();
            shell.write("binary", [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat());
            play(&shell.path("binary")).is_ok()
        });
    }
}
