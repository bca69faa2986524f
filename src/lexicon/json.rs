//! JSON that maps each term to a list of its categories: `{"abandon": ["fear", "sadness"]}`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::Labelled;
use crate::diagnostic::{Diagnostic, Place};

/// Whether `text` opens as such a map does. Rows under a key open with a list of objects or of lists instead.
pub(super) fn maps_to_lists(text: &str) -> bool {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"^\s*\{\s*"((?:[^"\\]|\\.)*)"\s*:\s*\[\s*["\]]"#).expect("it is a valid regex"));
    // A data frame may be saved with the names of its columns first, or with a list for each column.
    let is_frame = |key: &str| {
        let has_numbers = |map: BTreeMap<String, Vec<serde_json::Value>>| {
            map.values().any(|list| list.first().is_some_and(|first| !first.is_string()))
        };
        ["columns", "term", "word"].contains(&key) && serde_json::from_str(text).is_ok_and(has_numbers)
    };
    OPENING.captures(text).is_some_and(|opening| !is_frame(&opening[1]))
}

pub(super) fn read(text: &str, file: &str) -> Result<Labelled, Diagnostic> {
    let lists: BTreeMap<String, Vec<String>> = serde_json::from_str(text).map_err(|error| {
        let problem = if error.is_data() { "this is not a list of categories" } else { "this is not valid JSON" };
        Diagnostic::new(problem)
            .at(&Place::at(file, error.line() as u64, error.column().max(1) as u64))
            .hint(r#"give each term a list of names, as in `"abandon": ["fear", "sadness"]`"#)
    })?;
    let mut labelled = Labelled::default();
    for (term, names) in lists {
        let named = names.iter().filter(|name| !name.trim().is_empty());
        let categories = named.map(|name| labelled.category(name)).collect();
        labelled.entries.push((term, categories));
    }
    Ok(labelled)
}
