//! A league's results, with a row for each player in each game. They are streamed, game by game.

use std::path::Path;

use ludolab_core::input::excerpt;
use ludolab_core::{Error, Result, refuse};

use super::game_names::{GameNames, folded};
use super::games::{Fact, is_nothing, whole};
use super::sheet::{Naming, Sheet};
use super::text_file::{TextFile, location};
use super::{ColumnName, ColumnsRead, LeftOut, LineKind};
use crate::wording::{Mention, Setting};

const PLAYER: &[&str] = Fact::Player.headings();
const PLACE: &[&str] = &["place", "rank", "position", "placing", "finish", "finish position", "final rank"];
const WON: &[&str] = &["won", "win", "is winner", "winner", "has won"];

pub const MOST_AT_A_TABLE: usize = 8;

/// Who played one game.
#[derive(Default)]
pub struct LoggedResult {
    /// That of its first row.
    pub line: u64,
    /// Each name, and whether they won.
    pub players: Vec<(String, bool)>,
}

impl LoggedResult {
    pub fn has_name_twice(&self) -> bool {
        let names = Vec::from_iter(self.players.iter().map(|(name, _)| folded(name)));
        (1..names.len()).any(|nth| names[..nth].contains(&names[nth]))
    }
}

fn is_among(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

fn is_first(place: &str) -> Result<bool> {
    let number = ["st", "nd", "rd", "th", "."]
        .iter()
        .fold(place.to_lowercase(), |rest, end| rest.trim_end_matches(end).into());
    match whole(&number, 1..=i8::MAX) {
        Some(place) => Ok(place == 1),
        None if is_nothing(place) || is_among(place, &["dnf"]) => Ok(false),
        None => {
            refuse!("`{}` is not a place; write 1 for the winner, 2 for the next, and so on", excerpt(place))
        }
    }
}

fn has_won(won: &str) -> Result<bool> {
    match whole(won, 0..=1) {
        Some(number) => Ok(number == 1),
        None if is_among(won, &["true", "t", "yes", "y", "won", "win", "w"]) => Ok(true),
        None if is_nothing(won) || is_among(won, &["false", "f", "no", "n", "lost", "loss", "lose", "l"]) => {
            Ok(false)
        }
        None => refuse!(
            "`{}` does not say whether the player won; write 1 or 0, or yes or no, or say which column has the places, as \
             with {}",
            excerpt(won),
            Mention::Value(Setting::Column, "place=rank")
        ),
    }
}

/// Hands over each game in order, and then says what was read and what was not.
pub fn read_results(
    path: &Path,
    columns: &[ColumnName],
    sink: &mut dyn FnMut(&LoggedResult) -> Result<()>,
) -> Result<(ColumnsRead, LeftOut)> {
    let naming = Naming::new(columns, &[PLAYER, PLACE, WON])?;
    let mut file = TextFile::open(path)?;
    let advice = format!(
        "{} has no line that names the columns game, player, and place or won; begin the sheet with one, or say \
         which is which, as with {}",
        path.display(),
        Mention::Value(Setting::Column, "game=Round")
    );
    let lacking = || Error::Input(advice.clone());
    let needed = [naming.headings(PLAYER), [naming.headings(PLACE), naming.headings(WON)].concat()];
    let mut sheet = Sheet::with_columns(&mut file, &needed, &advice)?;
    let headings = sheet.headings.clone();
    let in_file = |error: Error| error.at(path.display());
    naming.check(&headings).map_err(in_file)?;
    let find = |column| naming.find(&headings, column).map_err(in_file);
    let (labels, player) = (naming.of_games(&headings).map_err(in_file)?, find(PLAYER)?.ok_or_else(lacking)?);
    // A `rank` or a `position` may be a standing or a seat, so it gives way to a column that says who won.
    let (outcome, name, is_win): (_, _, fn(&str) -> Result<bool>) = match (find(WON)?, find(PLACE)?) {
        (Some(won), _) if naming.is_said("won") || !headings.has("place") && !naming.is_said("place") => {
            (won, "won", has_won)
        }
        (Some(won), None) => (won, "won", has_won),
        (_, place) => (place.ok_or_else(lacking)?, "place", is_first),
    };
    if labels.is_empty() {
        return Err(lacking());
    }
    let (mut names, mut game) = (GameNames::default(), LoggedResult::default());
    while let Some(row) = sheet.next_row()? {
        let at_line = |error: Error| error.at(location(path, row.line));
        let is_whole = !row.cell(player).is_empty()
            && !row.cell(outcome).is_empty()
            && is_win(row.cell(outcome)).is_ok();
        if row.cell(0).starts_with('#') && !is_whole {
            sheet.leave_out(&row, LineKind::Comment);
            continue;
        }
        let labels = Vec::from_iter(labels.iter().map(|&column| row.cell(column)));
        if names.begun_by(&labels, row.line).map_err(at_line)?.is_some() && !game.players.is_empty() {
            sink(&std::mem::take(&mut game))?;
        }
        match (row.cell(player), row.cell(outcome)) {
            ("", "") => sheet.leave_out(&row, LineKind::Text),
            ("", _) => refuse!("{}: the `player` is missing; give a name", location(path, row.line)),
            _ if game.players.len() == MOST_AT_A_TABLE => refuse!(
                "{}: a game may have up to {MOST_AT_A_TABLE} players; give each game a name of its own",
                location(path, row.line)
            ),
            (name, outcome) => {
                game.line = if game.players.is_empty() { row.line } else { game.line };
                game.players.push((name.to_owned(), is_win(outcome).map_err(at_line)?));
            }
        }
    }
    if !game.players.is_empty() {
        sink(&game)?;
    }
    let mut read = headings.columns_read(headings.len(), |column| {
        labels.contains(&column) || [player, outcome].contains(&column)
    });
    read.take_as("player", headings.get(player));
    read.take_as(name, headings.get(outcome));
    Ok((read, file.left_out))
}
