//! Pages and charts. `tests/pages` opens them in a browser.

use crate::support::{Shell, assert_says};

#[test]
fn a_page_has_a_section_and_charts_for_each_record() {
    let shell = Shell::new();
    for command in [
        "run fast random --games 500 --out run.csv",
        "compare fast random --out compare.csv",
        "tournament fast chaser --games 240 --out tournament.csv",
        "tune --games 70k --out tune.toml",
        "luck --players 2 --games 40 --out luck.csv",
    ] {
        shell.ok(&format!("{command} --seed 1"));
    }
    let made = shell.json("report run.json compare.csv tournament.json tune.json luck.json --svg charts");
    assert_eq!(shell.read("run.html").matches("<svg").count(), made["charts"].as_array().unwrap().len());
    for chart in ["win-rates-3", "lengths", "difference", "matrix", "tuning", "ladder", "captures-5"] {
        assert!(shell.read(&format!("charts/run-{chart}.svg")).starts_with("<svg xmlns="), "{chart}");
    }
    shell.refuses("report run.json --out run.csv", &["end it in .html"]);
    shell.refuses("report run.json --game 500", &["0 to 499"]);
}

/// The words of a page, without its tags and its charts.
fn words_of(page: &str) -> String {
    let outside_charts = page.split("<svg").map(|part| part.rsplit("</svg>").next().unwrap());
    let outside_tags =
        outside_charts.flat_map(|part| part.split('<')).filter_map(|part| part.split_once('>'));
    Vec::from_iter(outside_tags.flat_map(|(_, text)| text.split_whitespace())).join(" ")
}

#[test]
fn a_page_has_every_line_of_the_text() {
    let shell = Shell::new();
    for (name, command) in [
        ("run", "run fast random --places --games 500"),
        ("compare", "compare fast random"),
        ("tournament", "tournament fast chaser --games 240"),
        ("sweep", "sweep fast random --vary pieces=2,3 --games 240"),
        ("luck", "luck --players 2 --games 40"),
        ("grade", "grade fast --set pieces=2 --games 24"),
    ] {
        let text = shell.ok(&format!("{command} --seed 1 --out {name}.csv"));
        shell.ok(&format!("report {name}.json"));
        let page = words_of(&shell.read(&format!("{name}.html")));
        for line in text.lines() {
            let line = line.trim_start_matches("Warning: ").trim_start_matches("Note: ");
            assert_says(&page, &[&Vec::from_iter(line.split_whitespace()).join(" ")]);
        }
    }
}

#[test]
fn a_page_shows_the_terms_of_a_strategy_that_is_not_built_in() {
    let shell = Shell::new();
    shell.write("mine.toml", "prefer = ['enters']\n[params]\nfar = 30\n[weights]\n'progress > far' = 0.5\n");
    shell.ok("run mine.toml chaser --games 24 --seed 1 --out a.html");
    let page = words_of(&shell.read("a.html"));
    assert_says(
        &page,
        &["mine: It prefers, in order: enters. Its weights: progress &gt; far = 0.5. Its params: far = 30."],
    );
    assert_eq!(page.matches("Its weights").count(), 1);
}

#[test]
fn a_shard_in_which_no_pair_has_met_both_ways_has_no_head_to_head_chart() {
    let shell = Shell::new();
    let found = shell.json("tournament fast chaser --games 240 --shard 3/12 --seed 1 --out a.csv");
    let gaps = found["differences"].as_array().unwrap();
    assert!(!gaps.is_empty() && gaps.iter().all(|gap| gap["head_to_head"].is_null()), "{found}");
    shell.ok("report a.json");
    let page = shell.read("a.html");
    assert!(page.contains("<title>Ratings</title>") && !page.contains("Head to head"));
}

#[test]
fn the_map_shows_no_captures_on_safe_squares() {
    let shell = Shell::new();
    shell.ok("run aggressive aggressive aggressive --rules indian --games 2400 --seed 1 --out a.csv");
    shell.ok("report a.json --svg .");
    assert_eq!(shell.read("a-captures.svg").matches(">0.0<").count(), 8);
}

#[test]
fn a_name_stays_text_in_every_page_chart_and_csv() {
    let shell = Shell::new();
    shell.write("a.toml", "name = '<script>alert(1)</script>'\n[weights]\nprogress = 1");
    shell.write("b.toml", "name = '=1+1'\n[weights]\ncaptures = 1");
    for (name, command) in [
        ("run", "run a.toml b.toml --games 100"),
        ("compare", "compare a.toml b.toml --against b.toml --games 240"),
        ("tournament", "tournament a.toml b.toml --games 24"),
        ("luck", "luck --against b.toml --games 8"),
    ] {
        shell.ok(&format!("{command} --seed 1 --out {name}.csv"));
        assert_says(&shell.read(&format!("{name}.csv")), &["'=1+1"]);
        shell.ok(&format!("report {name}.json --svg ."));
    }
    shell.ok("replay a.toml b.toml --seed 1 --out game.html");
    for file in shell.files().iter().filter(|file| !file.ends_with(".toml") && !file.ends_with(".json")) {
        let text = shell.read(file);
        match file.ends_with(".csv") {
            true => assert!(!text.split([',', '\n']).any(|cell| cell.starts_with('=')), "{file}"),
            false => assert!(!text.contains("<script>alert"), "{file}"),
        }
    }
    assert_says(&shell.read("run-win-rates.svg"), &["&lt;script&gt;alert(1)"]);
}

#[cfg(unix)]
#[test]
fn a_report_starts_no_bot_unless_it_is_allowed_to() {
    let shell = Shell::new();
    let bot = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bots/bot.py");
    shell.write("bot.sh", format!("touch started; exec python3 '{bot}'"));
    shell.ok("run 'cmd:sh bot.sh' random --games 20 --out a.csv");
    std::fs::remove_file(shell.path("started")).unwrap();
    shell.ok("report a.json");
    assert_says(&shell.read("a.html"), &["no map of captures", "--allow-commands"]);
    assert!(!shell.path("started").exists());
    shell.ok("report a.json --allow-commands");
    assert_says(&shell.read("a.html"), &["Where pieces are captured"]);
}

#[test]
fn a_warning_is_in_every_chart_s_file_and_once_on_the_page() {
    let shell = Shell::new();
    shell.ok("compare fast random --seating fixed --max-throws 400 --games 500 --seed 1 --out cut.csv");
    shell.ok("run fast random --seating fixed --games 100 --shard 0/2 --seed 1 --out half.csv");
    shell.ok("merge half.json --out part.csv");
    for (record, phrases) in [
        ("cut", &["Warning: Unfinished: ", "Warning: The seating is fixed"][..]),
        ("part", &["Warning: The work is incomplete"]),
    ] {
        for chart in shell.json(&format!("report {record}.json --svg ."))["charts"].as_array().unwrap() {
            assert_says(&shell.read(chart.as_str().unwrap()), phrases);
        }
    }
    assert_says(&shell.read("part-win-rates.svg"), &["The seating is fixed"]);
    assert_eq!(shell.read("part.html").matches("The work is incomplete").count(), 1);
}

#[test]
fn a_review_opens_with_luck_or_play_and_has_boards_for_every_player() {
    let shell = Shell::new();
    shell.write("log", shell.ok("replay tuned random --games 12 --seed 1 --json"));
    let review = shell.json("review log --out page.html");
    let page = shell.read("page.html");
    let winner =
        review["people"].as_array().unwrap().iter().max_by_key(|person| person["wins"].as_u64()).unwrap();
    assert!(winner["name"].as_str().unwrap().starts_with("tuned"));
    assert_says(&page, &["<p class=\"answer\">Play helped tuned"]);
    assert_eq!([page.matches("<figcaption>").count(), page.matches("class=\"better\"").count()], [4, 4]);
}

#[test]
fn a_sweep_keeps_the_map_of_its_best_cell_and_says_what_it_leaves_out() {
    let shell = Shell::new();
    let vary = "--vary captures=-28..1 --vary enters=0,1 --vary finishes=0,1";
    shell.ok(&format!("sweep random random {vary} --rules trouble --games 600 --seed 1 --out page.html"));
    assert_says(&shell.read("page.html"), &["Only 24 of the 30 maps", "Map 30 of 30"]);
}

#[test]
fn replays_of_the_relatives_are_told_in_their_own_words() {
    let shell = Shell::new();
    let pachisi =
        ["A grace earns", "a castle", "up its own arm and 3 from the centre", "a waiting piece enters"];
    assert_says(&shell.ok("replay fast fast --rules pachisi --seed 1"), &pachisi);
    let sorry = [
        "splits it into",
        "sliding on to",
        " back to ",
        "Start to 1",
        "Safety Zone",
        "to Home",
        "bumps 1 of",
    ];
    assert_says(&shell.ok("replay random random --rules sorry --seed 1"), &sorry);
}
