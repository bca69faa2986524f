//! Terms with the categories that each is in, whichever layout listed them.

use super::{LexiconFile, Listed, needs_category, no_category};
use crate::corpus::field_key;
use crate::diagnostic::{Diagnostic, Located};

/// With names and terms as written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labelled {
    pub(super) names: Vec<String>,
    /// In a `.dic` file, each category's number.
    pub(super) numbers: Vec<u64>,
    /// Each term with the positions of its categories, which may be none.
    pub(super) entries: Vec<(String, Vec<usize>)>,
}

impl Labelled {
    /// From each category's name and entries.
    pub fn from_lists(lists: Vec<(String, Vec<String>)>) -> Self {
        let mut labelled = Self::default();
        for (category, (name, entries)) in lists.into_iter().enumerate() {
            labelled.names.push(name);
            labelled.entries.extend(entries.into_iter().map(|term| (term, vec![category])));
        }
        labelled
    }

    /// The position of the category called `name`, which is added if it is new.
    pub(super) fn category(&mut self, name: &str) -> usize {
        let is_same = |known: &String| field_key(known) == field_key(name);
        let known = self.names.iter().position(|known| known == name).or_else(|| self.names.iter().position(is_same));
        known.unwrap_or_else(|| {
            self.names.push(name.trim().to_owned());
            self.names.len() - 1
        })
    }

    /// The position of the category that the manifest gives by name or number.
    pub(super) fn find(&self, given: &Located<String>, options: &LexiconFile) -> Result<usize, Diagnostic> {
        let named = self.names.iter().position(|name| field_key(name) == field_key(given));
        let numbered = || self.numbers.iter().position(|&number| given.parse() == Ok(number));
        named.or_else(numbered).ok_or_else(|| no_category(options, given, self.names.iter().map(String::as_str)))
    }

    /// The one category that `options` choose, whose terms score 1.
    pub(super) fn listed(self, options: &LexiconFile) -> Result<Listed, Diagnostic> {
        let chosen = match (&options.category, self.names.len()) {
            (Some(given), _) => self.find(given, options)?,
            (None, 1) => 0,
            (None, _) => return Err(needs_category(options, self.names.iter().map(String::as_str))),
        };
        let mut listed = Listed { is_category: true, ..Listed::default() };
        for (term, categories) in self.entries {
            match categories.contains(&chosen) {
                true => listed.scores.push((term, 1.0)),
                false => listed.others.push(term),
            }
        }
        Ok(listed)
    }
}
