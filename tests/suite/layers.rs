//! The shape of the code, as `docs/architecture.md` describes it.

use std::path::{Path, PathBuf};

/// The path and the text of each Rust file in a folder of the project, without comments or tests.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    fn walk(path: PathBuf, found: &mut Vec<(PathBuf, String)>) {
        if path.is_dir() {
            std::fs::read_dir(path).unwrap().for_each(|entry| walk(entry.unwrap().path(), found));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
            found.push((
                path,
                lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
            ));
        }
    }
    let mut found = Vec::new();
    walk(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut found);
    assert!(!found.is_empty(), "{folder}");
    found
}

/// The top-level modules of a crate, in the order of its `lib.rs`.
fn modules(folder: &str) -> Vec<String> {
    let root = &sources(&format!("{folder}/lib.rs"))[0].1;
    let declared = root.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    declared.filter_map(|rest| rest.strip_suffix(';')).map(str::to_owned).collect()
}

fn module_sources(folder: &str, module: &str) -> Vec<(PathBuf, String)> {
    let is_folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(module).is_dir();
    sources(&format!("{folder}/{module}{}", if is_folder { "" } else { ".rs" }))
}

#[track_caller]
fn assert_lacks(sources: &[(PathBuf, String)], phrases: &[&str]) {
    for (path, text) in sources {
        for phrase in phrases {
            assert!(!text.contains(phrase), "{} has `{phrase}`", path.display());
        }
    }
}

#[test]
fn each_module_uses_only_those_above_it() {
    for folder in ["src", "crates/core/src"] {
        let modules = modules(folder);
        assert!(modules.len() > 8);
        for (index, module) in modules.iter().enumerate() {
            for below in &modules[index + 1..] {
                assert_lacks(&module_sources(folder, module), &[&format!("crate::{below}")]);
            }
        }
    }
}

#[test]
fn the_core_has_no_threads_clock_or_terminal_and_reads_files_only_on_request() {
    let mut core = sources("crates/core/src");
    assert_lacks(
        &core,
        &["std::thread", "std::time", "std::process", "std::env", "println!", "stdin", "stdout"],
    );
    let on_request = ["input/file.rs", "input/built_in.rs", "game/load.rs"];
    core.retain(|(path, _)| !on_request.iter().any(|file| path.ends_with(file)));
    assert_lacks(&core, &["std::fs", "std::path"]);
}

#[test]
fn reports_play_no_games() {
    assert_lacks(&sources("src/report"), &["Contest", "Runner", "Playthrough"]);
}

#[test]
fn frozen_types_use_nothing_that_is_live() {
    for (path, text) in sources("src/formats/v1") {
        let text = text.replace("ludolab_core::formats::v1", "");
        assert_lacks(&[(path, text)], &["crate::", "ludolab_core", "super::super"]);
    }
}

#[test]
fn the_library_names_no_flags() {
    let library = modules("src").into_iter().flat_map(|module| module_sources("src", &module));
    for (path, text) in library.chain(sources("crates")) {
        let is_flag = |after: &str| after.starts_with(|letter: char| letter.is_ascii_lowercase());
        assert!(!text.split("--").skip(1).any(is_flag), "{}", path.display());
    }
}

/// Everything else uses `Feature::STANDARD`, so that a new feature changes nothing that was released.
#[test]
fn only_lists_and_look_ups_go_through_every_feature() {
    const LOOK_UPS: [&str; 3] = ["cli/strategies.rs", "player/formulas.rs", "replay/moves.rs"];
    let mut code = [sources("src"), sources("python/src")].concat();
    code.retain(|(path, _)| !LOOK_UPS.iter().any(|look_up| path.ends_with(look_up)));
    assert_lacks(&code, &["Feature::ALL"]);
}
