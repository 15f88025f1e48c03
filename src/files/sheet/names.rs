//! Which column is which: as the user says, or else by the headings that people give it.

use std::str::FromStr;

use ludolab_core::input::{excerpt, same_name};
use ludolab_core::{Error, Result, refuse};

use super::{Headings, names_games};
use crate::wording::{Mention, Setting};

/// Says which column of a file is which. It is written `NAME=HEADING`, and with no heading it says that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnName {
    pub(in crate::files) name: String,
    pub(in crate::files) heading: String,
}

impl FromStr for ColumnName {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let Some((name, heading)) = typed.split_once('=') else {
            refuse!("write what the column holds and then its heading, as in player=Nickname");
        };
        Ok(Self { name: name.trim().to_owned(), heading: heading.trim().to_owned() })
    }
}

/// What the user has said of a file's columns. Each column is asked for by the headings that it may have, its name first.
#[derive(Clone, Copy, Default)]
pub struct Naming<'a>(&'a [ColumnName]);

impl<'a> Naming<'a> {
    /// Refuses a name that is not `game` or one of the `columns`, and one that is given twice.
    pub fn new(said: &'a [ColumnName], columns: &[&[&str]]) -> Result<Self> {
        let names = Vec::from_iter(["game"].into_iter().chain(columns.iter().map(|headings| headings[0])));
        for (index, ColumnName { name, .. }) in said.iter().enumerate() {
            if !names.iter().any(|known| same_name(known, name)) {
                refuse!(
                    "{} has no use for `{}`; choose from: {}",
                    Setting::Column,
                    excerpt(name),
                    names.join(", ")
                );
            }
            if !same_name(name, "game") && said[..index].iter().any(|earlier| same_name(&earlier.name, name))
            {
                refuse!("{} names `{name}` twice; drop one", Setting::Column);
            }
        }
        Ok(Self(said))
    }

    fn said_of(self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |said| same_name(&said.name, name)).map(|said| said.heading.as_str())
    }

    /// Whether the user has said which column has this name.
    pub fn is_said(self, name: &str) -> bool {
        self.said_of(name).next().is_some()
    }

    fn is_taken(self, heading: &str) -> bool {
        let heading = Headings::new(vec![heading.to_owned()]);
        self.0.iter().any(|said| heading.has(&said.heading))
    }

    /// The headings that are looked for.
    pub fn headings(self, column: &[&'a str]) -> Vec<&'a str> {
        match self.said_of(column[0]).next() {
            Some(heading) => Vec::from_iter(Some(heading).filter(|heading| !heading.is_empty())),
            None => column.iter().copied().filter(|heading| !self.is_taken(heading)).collect(),
        }
    }

    /// Where a column is. Its own name wins, but between two other headings the user must choose.
    pub fn find(self, headings: &Headings, column: &[&'a str]) -> Result<Option<usize>> {
        let found = Vec::from_iter(self.headings(column).into_iter().filter(|name| headings.has(name)));
        if let [one, other, ..] = found[..]
            && one != column[0]
        {
            let [one, other] =
                [headings.find(&[one])?, headings.find(&[other])?].map(Option::unwrap_or_default);
            refuse!(
                "either of {} could be the `{}`; say which, as with {}",
                headings.listed([one, other]),
                column[0],
                Mention::Value(Setting::Column, &format!("{}={}", column[0], excerpt(headings.get(one))))
            );
        }
        headings.find(&found)
    }

    /// The columns that together name a game, as `match` and `game` may.
    pub fn of_games(self, headings: &Headings) -> Result<Vec<usize>> {
        let said = Vec::from_iter(self.said_of("game"));
        if said.is_empty() {
            return Ok(headings.matching(|heading| names_games(heading) && !self.is_taken(heading)));
        }
        said.into_iter()
            .filter(|said| !said.is_empty())
            .filter_map(|said| headings.find(&[said]).transpose())
            .collect()
    }

    /// Refuses a heading that the user gave, if the file lacks it.
    pub fn check(self, headings: &Headings) -> Result<()> {
        match self.0.iter().find(|said| !said.heading.is_empty() && !headings.has(&said.heading)) {
            Some(said) => refuse!(
                "there is no column `{}`; choose from: {}",
                excerpt(&said.heading),
                headings.listed(0..headings.len())
            ),
            None => Ok(()),
        }
    }
}
