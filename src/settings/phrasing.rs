//! The settings of the steps that look at a token's neighbours: `multiwords`, names, negation and `near`.

use std::sync::Arc;

use serde::Serialize;

use super::file_name::file_name_of;
use crate::corpus::names_a_file;
use crate::diagnostic::Located;
use crate::wording::counted;
use crate::yaml::Item;

/// The most words on each side of a term that `near` keeps.
const WIDEST_WINDOW: usize = 200;
const MOST_NEAR_TERMS: usize = 500;

/// The phrases that a manifest asks for.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Multiwords {
    /// Whether to find collocations.
    pub auto: bool,
    pub listed: Vec<Located<String>>,
    #[serde(serialize_with = "file_name")]
    pub file: Option<Located<String>>,
}

impl Multiwords {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn read(item: Item) -> Option<Self> {
        let mut multiwords = Self::default();
        if item.is_off() {
            return Some(multiwords);
        }
        if item.is_map() || item.is("true") {
            return item.expected("`auto`, a list of phrases, or the path of a file of them");
        }
        for entry in item.each(Item::text)? {
            if entry.eq_ignore_ascii_case("auto") {
                multiwords.auto = true;
            } else if multiwords.file.is_none() && names_a_file(&entry, item.folder) {
                multiwords.file = Some(entry);
            } else {
                multiwords.listed.push(entry);
            }
        }
        Some(multiwords)
    }
}

fn file_name<S: serde::Serializer>(path: &Option<Located<String>>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_ref().map(|path| file_name_of(path)).serialize(serializer)
}

/// A corpus's `near`.
#[derive(Clone, Debug, PartialEq)]
pub struct Near {
    pub terms: Vec<Located<String>>,
    pub window: usize,
    /// Whether it keeps what is not near them.
    pub keeps_rest: bool,
}

impl Near {
    pub(super) fn read(item: Item) -> Option<Option<Arc<Located<Self>>>> {
        const WINDOW: usize = 5;
        if item.is_off() {
            return Some(None);
        }
        let terms = |list: Item| {
            list.at_most(MOST_NEAR_TERMS, list.members().len(), "term")?;
            if list.members().is_empty() { list.expected("at least one term") } else { list.each(Item::text) }
        };
        let near = match item.is_map() {
            false => Self { terms: terms(item)?, window: WINDOW, keeps_rest: false },
            true => item.keys("`near`", |keys| {
                let window = keys.get("window", |item| item.whole(1..=WIDEST_WINDOW)).unwrap_or(WINDOW);
                let keeps_rest = keys.get("not", Item::flag).unwrap_or(false);
                Some(Self { terms: keys.require("terms", "terms: [love, lov*]", terms)?, window, keeps_rest })
            })?,
        };
        Some(Some(Arc::new(item.locate(near))))
    }

    /// As a manifest would write it.
    pub fn written(&self) -> String {
        self.with_terms(&format!("[{}]", self.terms.iter().map(|term| term.as_str()).collect::<Vec<_>>().join(", ")))
    }

    /// As a private analysis tells of it, since the terms that it keeps away from may be names.
    pub fn with_negations_counted(&self) -> String {
        if self.keeps_rest { self.with_terms(&counted(self.terms.len() as f64, "term")) } else { self.written() }
    }

    fn with_terms(&self, terms: &str) -> String {
        let not = if self.keeps_rest { ", not: true" } else { "" };
        format!("near: {{terms: {terms}, window: {}{not}}}", self.window)
    }
}
