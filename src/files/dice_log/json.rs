//! The JSON of a replay: an object for each throw, each on a line.

use ludolab_core::game::Rules;
use ludolab_core::input::excerpt;
use ludolab_core::{Result, refuse};

use super::cells::{Grouping, read_throws};
use super::{LogLayout, LogOptions, Reading, Sink};
use crate::files::ColumnsRead;
use crate::files::json_lines::{Object, field, next_object};
use crate::files::text_file::TextFile;
use crate::wording::Setting;

fn filled(object: &Object, name: &str) -> Result<String> {
    match field(object, name) {
        cell if cell.is_empty() => refuse!(
            "there is no `{}`; a log in JSON must be a replay, with a `seat` and a `die` on each line",
            excerpt(name)
        ),
        cell => Ok(cell),
    }
}

/// `players` is the field that says whose throw it is.
fn read_throw(object: &Object, players: Option<&str>, sink: Sink<'_>) -> Result<()> {
    if let Some(rules) =
        field(object, "rules").split_whitespace().next().and_then(|name| Rules::preset(name).ok())
    {
        rules.require_die("dice are audited")?;
    }
    let throws = read_throws(&filled(object, "die")?, Grouping::Single)?;
    let player = players.map(|name| filled(object, name).map(|who| format!("{name} {who}"))).transpose()?;
    throws.into_iter().try_for_each(|die| sink(player.as_deref(), die))
}

pub fn read(file: &mut TextFile<'_>, options: &LogOptions, sink: Sink<'_>) -> Result<Reading> {
    let (shown, wanted) = (file.path.display(), &options.columns);
    if options.layout == Some(LogLayout::Tally) {
        refuse!("{shown}: a tally cannot be read from JSON; write each face and its count on a line");
    }
    if wanted.names_throws() && !wanted.throws.iter().all(|typed| typed.eq_ignore_ascii_case("die")) {
        refuse!("{shown}: the throws of a replay are in `die`; leave out {}", Setting::Column);
    }
    let players =
        (!wanted.wants_no_players()).then(|| wanted.player.as_deref().unwrap_or("seat").to_lowercase());
    let mut columns = ColumnsRead::default();
    while let Some(object) = next_object(file)? {
        if columns.read.is_empty() {
            object.keys().for_each(|name| columns.add(name, name == "die" || Some(name) == players.as_ref()));
        }
        read_throw(&object, players.as_deref(), sink).map_err(|error| error.at(file.location()))?;
    }
    Ok(Reading { source: format!("{shown}, a replay"), columns, ..Reading::default() })
}
