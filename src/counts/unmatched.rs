//! Values that a corpus's `where` lists and no document has. Each is most likely misspelt.

use foldhash::HashSet;

use super::fields::Fields;
use crate::diagnostic::{Diagnostic, Located};
use crate::settings::{Filter, Test};
use crate::text::value_key;
use crate::wording::shortened;

impl Fields {
    /// The first such value of each condition. Other filters are ignored, since they may rightly take a value out.
    pub fn unmatched_values(&self) -> Vec<Diagnostic> {
        let of_filter = |filter: &Located<Filter>| match &filter.value {
            Filter::Where { field, test } if !self.is_date_column(field) && !self.is_date_part(field) => {
                self.unmatched(field, test)
            }
            _ => None,
        };
        self.corpus.filters.iter().filter_map(of_filter).collect()
    }

    fn unmatched(&self, field: &Located<String>, test: &Test) -> Option<Diagnostic> {
        let wanted = listed(test);
        // A lone value that nothing has would have emptied the corpus, which is an error.
        if wanted.is_empty() || matches!(test, Test::OneOf(values) if values.len() == 1) {
            return None;
        }
        let names = self.labels(field, &self.all_documents()).ok()?.names;
        let present: HashSet<_> = names.iter().chain([""]).map(value_key).collect();
        let value = wanted.into_iter().find(|value| !present.contains(&value_key(value)))?;
        let problem = value.error(format!("no document has `{}` as its `{}`", shortened(value, 60), field.value));
        let values = names.iter().map(|name| shortened(name, 60));
        Some(problem.suggest(value, &format!("values of `{}`", field.value), values))
    }
}

fn listed(test: &Test) -> Vec<&Located<String>> {
    match test {
        Test::OneOf(values) => values.iter().collect(),
        Test::Not(test) => listed(test),
        Test::All(tests) => tests.iter().flat_map(listed).collect(),
        Test::Between { .. } | Test::Matches(_) | Test::Last { .. } => Vec::new(),
    }
}
