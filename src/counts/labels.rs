//! A field's values as labels, of which the spellings of [one value](value_key) share one.

use std::cmp::Reverse;

use super::NO_BIN;
use crate::strings::{Interner, Strings};
use crate::text::value_key;

/// A field's distinct values among some documents.
pub struct Labels {
    /// In the order of their first use.
    pub names: Strings,
    /// `NO_BIN` for a blank value, and for a document that was not asked about.
    pub of_document: Vec<u32>,
}

impl Labels {
    /// With one label for each value, in the spelling that most documents have. A tie goes to the first in byte
    /// order, so that the order of the documents does not matter.
    pub(super) fn joined(mut self) -> Self {
        if self.names.iter().all(|name| value_key(name) == name) {
            return self;
        }
        let mut keys = Interner::default();
        let value_of: Vec<u32> = self.names.iter().map(|name| keys.intern(&value_key(name))).collect();
        if keys.strings().len() == self.names.len() {
            return self;
        }
        let mut uses = vec![0u64; self.names.len()];
        for label in self.of_document.iter_mut().filter(|label| **label != NO_BIN) {
            uses[*label as usize] += 1;
            *label = value_of[*label as usize];
        }
        let mut commonest = vec![(0, Reverse("")); keys.strings().len()];
        for ((name, uses), value) in self.names.iter().zip(uses).zip(value_of) {
            commonest[value as usize] = commonest[value as usize].max((uses, Reverse(name)));
        }
        Self { names: commonest.into_iter().map(|(_, Reverse(name))| name).collect(), of_document: self.of_document }
    }

    /// Gives a value that several corpora have the spelling of the first.
    pub(super) fn spell_alike(mut all: Vec<&mut Labels>) {
        if all.len() < 2 {
            return;
        }
        let (mut keys, mut spellings) = (Interner::default(), Strings::default());
        for labels in &mut all {
            let mut names = Strings::default();
            for name in labels.names.iter() {
                let value = keys.intern(&value_key(name));
                if value as usize == spellings.len() {
                    spellings.push(name);
                }
                names.push(spellings.get(value));
            }
            labels.names = names;
        }
    }
}
