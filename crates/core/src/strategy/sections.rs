//! The parts of a strategy file that make a heuristic.

use super::Heuristic;
use crate::input::{Entry, Value, excerpt};
use crate::{Result, refuse};

/// A file's `[params]`, `prefer` and `[weights]`.
#[derive(Default)]
pub struct Sections {
    pub params: Option<Entry>,
    pub prefer: Option<Entry>,
    pub weights: Option<Entry>,
}

fn entries(section: Option<&Entry>) -> Result<&[Entry]> {
    section.map_or(Ok(&[]), Entry::section)
}

impl Sections {
    /// One that the file has.
    pub fn any(&self) -> Option<&Entry> {
        [&self.weights, &self.prefer, &self.params].into_iter().flatten().next()
    }

    /// What they make of the heuristic that the file starts from.
    pub fn laid_over(&self, mut heuristic: Heuristic) -> Result<Heuristic> {
        for entry in entries(self.params.as_ref())? {
            refuse_stray_list(entry)?;
            let value = entry.read(|value| Heuristic::param_value(value.number()?))?;
            heuristic = heuristic.with_param(&entry.key, value).map_err(|error| error.at(&entry.place))?;
        }
        if let Some(entry) = &self.prefer {
            let formulas: Vec<_> = entry
                .value
                .items()
                .iter()
                .map(Value::text)
                .collect::<Result<_>>()
                .map_err(|error| error.at(format!("{}: each item of `prefer`", entry.place)))?;
            heuristic = heuristic.preferring(&formulas).map_err(|error| error.at(&entry.place))?;
            heuristic.check_formulas().map_err(|error| error.at(&entry.place))?;
        }
        let mut keys = Vec::new();
        for entry in entries(self.weights.as_ref())? {
            refuse_stray_list(entry)?;
            let key = heuristic.key(&entry.key).map_err(|error| error.at(&entry.place))?;
            if keys.contains(&key) {
                refuse!("{}: `{}` is given twice; keep one", entry.place, excerpt(&entry.key));
            }
            let weight = entry.read(Value::number)?;
            heuristic = heuristic.with(&key, weight).map_err(|error| error.at(&entry.place))?;
            heuristic.check_formulas().map_err(|error| error.at(&entry.place))?;
            keys.push(key);
        }
        Ok(heuristic)
    }

    /// The line of the formula that adds most to the score, or else the first of these sections.
    pub fn place_of_largest(&self, heuristic: &Heuristic) -> &str {
        let is_largest =
            |entry: &&Entry| heuristic.key(&entry.key).is_ok_and(|key| key == heuristic.largest_term());
        let largest = entries(self.weights.as_ref()).unwrap_or_default().iter().find(is_largest);
        largest.or(self.any()).map_or("", |entry| &entry.place)
    }
}

/// In TOML, a line below a heading belongs to that section.
fn refuse_stray_list(entry: &Entry) -> Result<()> {
    if entry.key.eq_ignore_ascii_case("prefer") && entry.value.number().is_err() {
        refuse!("{}: move `prefer` above the first line that is a [section]", entry.place);
    }
    Ok(())
}
