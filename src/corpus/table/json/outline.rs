//! The names of the values in a JSON file's first rows, and from them the list that holds its real rows.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::row::BARE;
use crate::corpus::options::field_key;
use crate::diagnostic::{Diagnostic, Located};
use crate::strings::Interner;

#[derive(Default)]
pub(super) struct Outline {
    keys: Interner,
    /// For each key, such as `messages.from`.
    values: Vec<Value>,
}

struct Value {
    name: String,
    /// The length of the key of the innermost list that it lies in, or 0.
    list_bytes: usize,
}

impl Outline {
    /// Adds a row that is valid JSON.
    pub fn add_row(&mut self, row: &str) {
        if row.starts_with('{') { self.add_object(row, "", 0) } else { self.add(BARE.into(), 0) }
    }

    fn add_object(&mut self, object: &str, prefix: &str, list_bytes: usize) {
        const LONGEST_PREFIX: usize = 200;
        const MOST_MEMBERS_OF_A_LIST: usize = 1000;
        for (key, value) in serde_json::from_str::<BTreeMap<String, &RawValue>>(object).unwrap_or_default() {
            let (name, value) = (format!("{prefix}{}", key.trim()), value.get());
            if value.starts_with('{') && name.len() < LONGEST_PREFIX {
                self.add_object(value, &format!("{name}."), list_bytes);
                continue;
            }
            if value.starts_with('[') && name.len() < LONGEST_PREFIX {
                let members = serde_json::from_str::<Vec<&RawValue>>(value).unwrap_or_default();
                for member in members.iter().take(MOST_MEMBERS_OF_A_LIST).filter(|member| member.get().starts_with('{'))
                {
                    self.add_object(member.get(), &format!("{name}."), field_key(&name).len());
                }
            }
            self.add(name, list_bytes);
        }
    }

    fn add(&mut self, name: String, list_bytes: usize) {
        if self.keys.intern(&field_key(&name)) as usize == self.values.len() {
            self.values.push(Value { name, list_bytes });
        }
    }

    /// Each value's key, its name as written, and the key of the list that it lies in, which is empty for none.
    fn iter(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        let values = self.keys.strings().iter().zip(&self.values);
        values.map(|(key, value)| (key, value.name.as_str(), key.get(..value.list_bytes).unwrap_or_default()))
    }

    /// The keys of the values that lie in a list.
    pub fn listed_keys(&self) -> Vec<String> {
        self.iter().filter(|(.., list)| !list.is_empty()).map(|(key, ..)| key.to_owned()).collect()
    }

    /// The key of the list or object that holds the rows, which is empty if the file's own rows are meant.
    ///
    /// One of `expected` may lead into a list, as `messages.text` does. Failing that and `given`, a list is taken
    /// only if there is no doubt: nothing outside it looks like text, and no other list has an expected key.
    pub fn rows_in(&self, expected: &[String], given: Option<&Located<String>>) -> Result<String, Diagnostic> {
        let list_of = |wanted: &String| self.iter().find(|(key, ..)| key == wanted).map(|(.., list)| list);
        if let Some(list) = expected.iter().filter_map(list_of).find(|list| !list.is_empty()) {
            return Ok(list.to_owned());
        }
        if let Some(given) = given {
            return self.require(given);
        }
        // A tweet has `full_text`, and a list of hashtags that each have `text`.
        let looks_like_text = |key: &str| ["text", "body", "content"].iter().any(|end| key.ends_with(end));
        let outer = || self.iter().filter(|(.., list)| list.is_empty());
        let is_a_list = |key: &str| self.iter().any(|(.., list)| list == key);
        if outer().any(|(key, ..)| expected.iter().any(|own| own == key) || looks_like_text(key) && !is_a_list(key)) {
            return Ok(String::new());
        }
        Ok(match self.in_lists(expected)[..] {
            [(only, _)] => only.to_owned(),
            _ => String::new(),
        })
    }

    /// Each of `keys` as it lies in a list, but not in one within another that has it.
    pub fn keys_in_lists(&self, keys: &[String]) -> Vec<String> {
        self.in_lists(keys).into_iter().map(|(_, key)| key.to_owned()).collect()
    }

    /// Lists, each with the key in full of the first of `keys` that it has.
    fn in_lists(&self, keys: &[String]) -> Vec<(&str, &str)> {
        let is_wanted = |key, list| below(key, list).is_some_and(|rest| keys.iter().any(|own| own == rest));
        let found = self.iter().filter(|&(key, _, list)| !list.is_empty() && is_wanted(key, list));
        let mut found: Vec<(&str, &str)> = found.map(|(key, _, list)| (list, key)).collect();
        found.sort_unstable();
        found.dedup_by(|(later, _), (earlier, _)| later == earlier || below(later, earlier).is_some());
        found
    }

    fn require(&self, given: &Located<String>) -> Result<String, Diagnostic> {
        let wanted = field_key(given);
        if self.values.is_empty() || self.iter().any(|(key, ..)| key == wanted || below(key, &wanted).is_some()) {
            return Ok(wanted);
        }
        let mut lists: Vec<&str> = self.iter().map(|(.., list)| list).filter(|list| !list.is_empty()).collect();
        lists.sort_unstable();
        lists.dedup();
        Err(given.error(format!("a JSON file has no list `{}`", given.value)).suggest(given, "lists", lists))
    }

    /// The columns of the rows in `path`: their own values by short and by full name, and those that lie around them.
    pub fn columns(&self, path: &str) -> Vec<String> {
        let is_around = |list: &str| list.is_empty() || list == path || below(path, list).is_some();
        let values: Vec<(&str, &str, &str)> =
            self.iter().filter(|&(key, _, list)| is_around(list) && key != path).collect();
        let steps = path.split('.').count();
        let short = values.iter().filter(|(key, ..)| below(key, path).is_some());
        let short = short.filter_map(|(_, name, _)| name.splitn(steps + 1, '.').nth(steps));
        let mut seen = Interner::default();
        let mut columns = Vec::new();
        for name in short.chain(values.iter().map(|&(_, name, _)| name)) {
            if seen.intern(&field_key(name)) as usize == columns.len() {
                columns.push(name.to_owned());
            }
        }
        columns
    }
}

/// The rest of `key`, if it lies inside `path`.
pub(super) fn below<'a>(key: &'a str, path: &str) -> Option<&'a str> {
    key.strip_prefix(path)?.strip_prefix('.')
}
