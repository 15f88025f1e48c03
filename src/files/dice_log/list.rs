//! A list, in which every word is a throw. A line may begin with `NAME:`, and `#` begins a comment.

use std::io::{BufRead, Read};

use ludolab_core::input::unreadable;
use ludolab_core::{Error, Result};

use super::cells::{Grouping, is_figures, mostly, read_throws, throws_in};
use super::{LogColumns, Reading, Sink, notes};
use crate::files::LineKind;
use crate::files::text_file::TextFile;

/// A whole list may be on one line, so lines are read in pieces of this size.
const PIECE_BYTES: u64 = 4096;
const SEPARATORS: [char; 9] = [' ', '\t', '\n', ',', ';', '|', '"', '[', ']'];

/// Parts `Anna: 3 6` into the name and the rest. The colon of a time, as in `at 10:30`, does not end a name.
pub fn split_name(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.split_once(':')?;
    let is_time = name.ends_with(char::is_numeric) && rest.starts_with(char::is_numeric);
    let is_name = name.trim().starts_with(char::is_alphabetic) && !name.contains([',', ';', '\t', '|', '#']);
    (is_name && !is_time).then(|| (name.trim(), rest))
}

/// The words before any comment.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split('#').next().unwrap_or_default().split(SEPARATORS).filter(|word| !word.is_empty())
}

/// The words that should be throws in a whole line.
fn words_of_line(line: &str) -> impl Iterator<Item = &str> {
    words(split_name(line).map_or(line, |(_, rest)| rest))
}

/// Whether a line is mostly figures, and is not a year, a date or a total.
pub fn is_listed(line: &str) -> bool {
    mostly(words_of_line(line), is_figures) && notes::kind_of(line).is_none() && !notes::is_year(line.trim())
}

/// Words such as `34` or `2-5` are several throws where they are the rule, and slips where they are not.
fn grouping_of(start: &str) -> Grouping {
    let words: Vec<&str> = start.lines().filter(|line| is_listed(line)).flat_map(words_of_line).collect();
    let is_usual = |&grouping: &Grouping| {
        let is_group =
            |word| throws_in(word, Grouping::Single).is_none() && throws_in(word, grouping).is_some();
        match words[..] {
            [first] | [first, _] => first.len() > 2 && is_group(first),
            _ => mostly(words.iter().copied(), is_group),
        }
    };
    [Grouping::Packed, Grouping::Joined].into_iter().find(is_usual).unwrap_or(Grouping::Single)
}

/// The number of lines above the list. If `Anna:` and `Bob:` stand on lines of their own, they belong to it.
fn titles_in(start: &str) -> usize {
    let is_name_alone = |line: &str| split_name(line).is_some_and(|(_, rest)| rest.trim().is_empty());
    let titles: Vec<&str> = start.lines().take_while(|line| !is_listed(line)).collect();
    let has_later_names = start.lines().skip(titles.len()).any(is_name_alone);
    titles.iter().rposition(|line| has_later_names && is_name_alone(line)).unwrap_or(titles.len())
}

/// Takes the next line, or as much of a long one as ends with a whole word. `pending` keeps the remainder.
fn next_piece(file: &mut TextFile<'_>, pending: &mut Vec<u8>) -> Result<Option<String>> {
    let read = file.unread.by_ref().take(PIECE_BYTES).read_until(b'\n', pending);
    let is_cut = read.map_err(|cause| unreadable(file.path, &cause))? as u64 == PIECE_BYTES;
    let mut end = pending.len();
    if is_cut {
        let last_separator = pending.iter().rposition(|&byte| SEPARATORS.contains(&char::from(byte)));
        // Packed throws have no separators, and may be cut between any two letters.
        let whole_letters = || str::from_utf8(pending).map_or_else(|cut| cut.valid_up_to(), str::len);
        end = last_separator.map_or_else(whole_letters, |index| index + 1);
    }
    let piece = String::from_utf8_lossy(&pending[..end]).into_owned();
    pending.drain(..end);
    Ok((!piece.is_empty()).then_some(piece))
}

pub fn read(file: &mut TextFile<'_>, wanted: &LogColumns, sink: Sink<'_>) -> Result<Reading> {
    let grouping = grouping_of(&file.start);
    file.leave_out(titles_in(&file.start) as u64, notes::kind_of)?;
    let source = format!("{} from line {}", file.path.display(), file.line + 1);
    let has_players = !wanted.wants_no_players();
    let mut player = None;
    let mut pending = Vec::new();
    let mut begins_line = true;
    let mut is_in_comment = false;
    while let Some(piece) = next_piece(file, &mut pending)? {
        let mut text = piece.as_str();
        if begins_line {
            file.line += 1;
            is_in_comment = false;
            let comment = text.trim_start().starts_with('#').then_some(LineKind::Comment);
            if let Some(kind) = comment.or_else(|| notes::kind_of(text)) {
                file.left_out.add(file.line, kind, text);
                is_in_comment = true;
            } else if let Some((name, rest)) = split_name(text) {
                player = has_players.then(|| name.to_owned());
                text = rest;
            }
        }
        if !is_in_comment {
            let at_line = |error: Error| error.at(file.location());
            // A full stop may follow the throws. Alone on a line it may stand for one that is missing.
            for word in words(text).filter(|&word| word != "." || text.trim() == ".") {
                for die in read_throws(word, grouping).map_err(at_line)? {
                    sink(player.as_deref(), die).map_err(at_line)?;
                }
            }
        }
        is_in_comment |= text.contains('#');
        begins_line = piece.ends_with('\n');
    }
    Ok(Reading { source, ..Reading::default() })
}
