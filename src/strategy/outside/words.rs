//! Splitting a command into a program and its arguments, without running a shell.

use std::iter::{Peekable, repeat_n};
use std::path::Path;
use std::str::Chars;

/// The words of a command on this system, or `None` if a quote is left open. One that was written on Windows is
/// known by a path with `\` that leads to a file here, and is read as it was there.
pub fn words_of(command: &str) -> Option<Vec<String>> {
    let leads_to_file = |word: &String| word.contains('\\') && Path::new(&word.replace('\\', "/")).is_file();
    match windows_words(command) {
        words if cfg!(windows) => words,
        Some(words) if words.iter().any(leads_to_file) => {
            Some(words.iter().map(|word| word.replace('\\', "/")).collect())
        }
        _ => shlex::split(command),
    }
}

/// As a Windows program reads its command line, where a backslash is special only before `"`.
/// A word may also begin with a part in single quotes, so that one command can serve both systems.
fn windows_words(command: &str) -> Option<Vec<String>> {
    let mut letters = command.chars().peekable();
    let mut words = Vec::new();
    while letters.peek().is_some() {
        if letters.next_if(char::is_ascii_whitespace).is_none() {
            words.push(windows_word(&mut letters)?);
        }
    }
    Some(words)
}

fn windows_word(letters: &mut Peekable<Chars<'_>>) -> Option<String> {
    let mut word = String::new();
    if letters.next_if_eq(&'\'').is_some() {
        while let Some(letter) = letters.next_if(|&letter| letter != '\'') {
            word.push(letter);
        }
        letters.next()?;
    }
    let mut is_quoted = false;
    while let Some(letter) = letters.next_if(|letter| is_quoted || !letter.is_ascii_whitespace()) {
        match letter {
            '"' if is_quoted && letters.next_if_eq(&'"').is_some() => word.push('"'),
            '"' => is_quoted = !is_quoted,
            '\\' => read_backslashes(letters, &mut word),
            other => word.push(other),
        }
    }
    (!is_quoted).then_some(word)
}

/// Reads on from the first of a row. Before `"` each pair is one, and one left over makes the quote a letter.
fn read_backslashes(letters: &mut Peekable<Chars<'_>>, word: &mut String) {
    let count = 1 + std::iter::from_fn(|| letters.next_if_eq(&'\\')).count();
    let is_before_quote = letters.peek() == Some(&'"');
    word.extend(repeat_n('\\', if is_before_quote { count / 2 } else { count }));
    if is_before_quote && count % 2 == 1 {
        word.extend(letters.next());
    }
}

#[cfg(test)]
mod tests {
    use super::{windows_words, words_of};

    #[test]
    fn windows_keeps_the_backslashes_of_paths() {
        let cases: [(&str, &[&str]); 8] = [
            (r"C:\bots\a.exe", &[r"C:\bots\a.exe"]),
            (r#" "C:\Program Files\a.exe"  .\b\ "" "#, &[r"C:\Program Files\a.exe", r".\b\", ""]),
            (r"\\server\share\a.exe #1", &[r"\\server\share\a.exe", "#1"]),
            (r"py C:\O'Brien\a.py", &["py", r"C:\O'Brien\a.py"]),
            (r"py 'C:\my bots\a.py'", &["py", r"C:\my bots\a.py"]),
            (r#"a\\\"b c"#, &[r#"a\"b"#, "c"]),
            (r#"a\\\\"b c" d"#, &[r"a\\b c", "d"]),
            (r#""a""b""#, &[r#"a"b"#]),
        ];
        for (command, words) in cases {
            assert_eq!(windows_words(command).unwrap(), words, "{command}");
        }
    }

    #[test]
    #[cfg(not(windows))]
    fn unix_splits_as_a_shell_does() {
        assert_eq!(words_of(r#"my\ bot 'a\b' "c d" e\f"#).unwrap(), ["my bot", r"a\b", "c d", "ef"]);
    }

    #[test]
    fn an_open_quote_is_refused() {
        for command in [r#"a "b"#, "a 'b", r#""a\""#] {
            assert_eq!([words_of(command), windows_words(command)], [None, None], "{command}");
        }
    }
}
