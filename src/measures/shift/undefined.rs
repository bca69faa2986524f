//! Names the terms that leave a shift undefined, for an error that only the author sees.

use crate::tables::Counted;
use crate::wording;

pub struct Culprits {
    /// `3 terms`.
    pub count: String,
    /// The commonest few, as a list.
    pub examples: String,
}

impl Culprits {
    /// Of some `terms` of a table with their counts, if there are any.
    pub fn new(counted: &Counted, mut terms: Vec<(u32, f64)>) -> Option<Self> {
        if terms.is_empty() {
            return None;
        }
        terms.sort_by(|a, b| b.1.total_cmp(&a.1));
        let name = |&(term, _): &(u32, f64)| format!("`{}`", wording::shortened(&counted.table.terms.name(term), 40));
        Some(Self {
            count: wording::counted(terms.len() as f64, "term"),
            examples: wording::listed(terms.iter().take(3).map(name)),
        })
    }
}
