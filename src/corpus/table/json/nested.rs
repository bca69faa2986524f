//! Rows that lie inside each of a JSON file's own rows, as the messages of a chat do.
//!
//! The path to them has a *level* for the outer row and one for each step. Every column is read at one level, and a
//! row has the values of all the levels that it lies in.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::outline::below;
use super::row::Picker;
use crate::corpus::options::field_key;
use crate::corpus::table::{Row, Table, Wanted};
use crate::diagnostic::Diagnostic;

pub(super) struct Levels {
    steps: Vec<String>,
    /// What is read at each level, with every column in its usual slot. Those of other levels have no key.
    wanted: Vec<Wanted>,
    /// For each slot, its level and the slot that holds its value there. A column may be wanted by two names.
    sources: Vec<(usize, usize)>,
}

/// Takes a row's JSON, its cells, and any slot that should hold text and does not.
type Take<'a> = &'a mut dyn FnMut(&str, &mut Row, Option<usize>) -> Result<(), Diagnostic>;

impl Levels {
    pub fn new(path: &str, table: &Table, wanted: &Wanted) -> Self {
        let steps: Vec<String> = path.split('.').map(String::from).collect();
        let place = |key: &String| {
            let in_full =
                (1..=steps.len()).rev().find_map(|level| Some((level, below(key, &steps[..level].join("."))?)));
            let is_outer = table.has(key) && !table.has(&format!("{path}.{key}"));
            let (level, rest) = in_full.unwrap_or((if is_outer { 0 } else { steps.len() }, key));
            (level, rest.to_owned())
        };
        let places: Vec<(usize, String)> = wanted.keys.iter().map(place).collect();
        let at_level = |level| {
            let keys = places.iter().map(|(own, key)| if *own == level { key.clone() } else { String::new() });
            Wanted { texts: wanted.texts, required: wanted.required, ..Wanted::new(keys.collect()) }
        };
        Self {
            wanted: (0..=steps.len()).map(at_level).collect(),
            sources: places
                .iter()
                .map(|place| (place.0, places.iter().take_while(|other| *other != place).count()))
                .collect(),
            steps,
        }
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader {
            levels: self,
            pickers: self.wanted.iter().map(Picker::new).collect(),
            row: Row::new(self.sources.len()),
        }
    }
}

pub(super) struct Reader<'a> {
    levels: &'a Levels,
    pickers: Vec<Picker<'a>>,
    row: Row,
}

impl Reader<'_> {
    /// Gives `take` each row in `value`, which is valid JSON and lies at `level`.
    pub fn read(&mut self, value: &str, level: usize, take: Take) -> serde_json::Result<Result<(), Diagnostic>> {
        let members =
            if value.starts_with('[') { serde_json::from_str(value)? } else { vec![serde_json::from_str(value)?] };
        for member in members.into_iter().map(RawValue::get) {
            let is_innermost = level == self.levels.steps.len();
            let is_row = member.starts_with('{') || is_innermost && member.starts_with('"');
            if !is_row {
                continue;
            }
            self.pickers[level].row.start(0);
            self.pickers[level].read(member)?;
            let taken = if is_innermost { self.finish(member, take) } else { self.descend(member, level, take)? };
            if taken.is_err() {
                return Ok(taken);
            }
        }
        Ok(Ok(()))
    }

    fn descend(&mut self, object: &str, level: usize, take: Take) -> serde_json::Result<Result<(), Diagnostic>> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(object)?;
        match members.iter().find(|(key, _)| field_key(key) == self.levels.steps[level]) {
            Some((_, inner)) => self.read(inner.get(), level + 1, take),
            None => Ok(Ok(())),
        }
    }

    fn finish(&mut self, member: &str, take: Take) -> Result<(), Diagnostic> {
        self.row.start(0);
        for (slot, &(level, source)) in self.levels.sources.iter().enumerate() {
            self.row.write(slot, |out| out.push_str(self.pickers[level].row.get(source)));
        }
        take(member, &mut self.row, self.pickers.iter().find_map(|picker| picker.nested_text))
    }
}
