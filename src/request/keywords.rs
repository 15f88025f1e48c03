//! Filling a request in from keyword arguments, with the same parsers and defaults as on the command line.

use std::ffi::OsString;

use clap::error::ContextKind;
use clap::{Arg, ArgMatches, Command};
use ludolab_core::{Error, Result, refuse};

/// The request in which each keyword, the name of a field, has these values as they would be typed.
///
/// A field that is left out has its default, and a switch is on if its value is `true`.
///
/// ```
/// use ludolab::request::{RulesFlags, from_keywords};
///
/// let flags: RulesFlags = from_keywords(&[("set".into(), vec!["pieces=2".into()])])?;
/// assert_eq!(flags.set, ["pieces=2"]);
/// # Ok::<(), ludolab::Error>(())
/// ```
pub fn from_keywords<R: clap::Args>(keywords: &[(String, Vec<OsString>)]) -> Result<R> {
    let matches = parse(R::augment_args(Command::new("request").no_binary_name(true)), keywords)?;
    R::from_arg_matches(&matches).map_err(|error| Error::Input(error.to_string()))
}

fn parse(mut command: Command, keywords: &[(String, Vec<OsString>)]) -> Result<ArgMatches> {
    command.build();
    for (keyword, values) in keywords {
        match command.get_arguments().find(|arg| arg.get_id() == keyword.as_str()) {
            None => refuse!("there is no argument `{keyword}`; drop it"),
            Some(arg) if values.is_empty() && !arg.get_default_values().is_empty() => {
                refuse!("`{keyword}` is empty; give at least one value, or leave it out")
            }
            Some(_) => {}
        }
    }
    let (mut flags, mut operands) = (Vec::new(), vec![OsString::from("--")]);
    for arg in command.get_arguments() {
        let given = keywords.iter().find(|(keyword, _)| arg.get_id() == keyword.as_str());
        match (arg.get_long(), given) {
            (Some(long), Some((_, values))) => {
                flags.extend(values.iter().filter_map(|value| flag(arg, long, value)))
            }
            (Some(_), None) => {}
            (None, Some((_, values))) => operands.extend_from_slice(values),
            // An operand that is left out must still fill its place, or the next would take it.
            (None, None) => operands.extend(arg.get_default_values().iter().map(OsString::from)),
        }
    }
    command
        .try_get_matches_from_mut([flags, operands].concat())
        .map_err(|error| in_keywords(&error, &command))
}

fn flag(arg: &Arg, long: &str, value: &OsString) -> Option<OsString> {
    let mut flag = OsString::from(format!("--{long}"));
    if !arg.get_action().takes_values() {
        return (value == "true").then_some(flag);
    }
    flag.push("=");
    flag.push(value);
    Some(flag)
}

/// The first paragraph of the parser's message, with keywords in place of flags.
fn in_keywords(error: &clap::Error, command: &Command) -> Error {
    let whole = error.to_string();
    let cause = whole.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let mut message = cause.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    let named: String = [ContextKind::InvalidArg, ContextKind::PriorArg]
        .into_iter()
        .filter_map(|kind| error.get(kind))
        .map(ToString::to_string)
        .collect();
    for arg in command.get_arguments().filter(|arg| named.contains(&arg.to_string())) {
        let keyword = format!("`{}`", arg.get_id());
        message = message.replace(&format!("'{arg}'"), &keyword).replace(&arg.to_string(), &keyword);
    }
    Error::Input(message)
}
