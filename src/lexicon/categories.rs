//! All the categories of a file or of the manifest at once, and which of them any term is in.

use std::collections::BTreeMap;

use super::{Labelled, LexiconFile};
use crate::diagnostic::{Diagnostic, Located};
use crate::text::{Casing, entry};

/// Where a set of categories comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum CategorySource {
    /// With the names of the only ones that are wanted, if not all are.
    File(Box<LexiconFile>, Vec<Located<String>>),
    Inline(Labelled),
}

/// A term, which may be a phrase or end in `*`, and the positions of its categories.
type Entries = BTreeMap<String, Vec<usize>>;

#[derive(Debug, Default)]
pub struct Categories {
    pub names: Vec<String>,
    entries: Entries,
    /// Whether only the best entry for a term counts, whichever categories that is in, as in LIWC.
    has_precedence: bool,
}

/// What `word` of an entry matches the start of, if it ends in a wildcard. The `*` of `:*` is part of an emoticon.
pub fn wildcard_start(word: &str) -> Option<&str> {
    word.strip_suffix('*').filter(|start| start.contains(char::is_alphanumeric))
}

impl Categories {
    /// Each list in the manifest stands by itself, so no entry hides another's.
    pub(super) fn inline(labelled: &Labelled, casing: Casing) -> Self {
        Self::new(labelled, &Vec::from_iter(0..labelled.names.len()), casing)
    }

    pub(super) fn of_file(
        labelled: &Labelled,
        options: &LexiconFile,
        wanted: &[Located<String>],
        casing: Casing,
    ) -> Result<Self, Diagnostic> {
        const MOST: usize = 1000;
        let given = if wanted.is_empty() { options.category.as_slice() } else { wanted };
        let mut chosen = Vec::new();
        for name in given {
            let position = labelled.find(name, options)?;
            if !chosen.contains(&position) {
                chosen.push(position);
            }
        }
        if given.is_empty() {
            chosen.extend(0..labelled.names.len());
        }
        let path = &options.path;
        if chosen.len() > MOST {
            let problem = path.error(format!("`{}` has more than {MOST} categories", path.value));
            return Err(problem.hint("it should give the categories of each term, and not the terms of each category"));
        }
        let categories = Self { has_precedence: true, ..Self::new(labelled, &chosen, casing) };
        if categories.entries().next().is_none() {
            let problem = path.error(format!("`{}` puts no term in a category", path.value));
            return Err(problem.hint("each row needs a term and a category"));
        }
        Ok(categories)
    }

    /// Of the `chosen` categories alone, in that order.
    fn new(labelled: &Labelled, chosen: &[usize], casing: Casing) -> Self {
        let mut entries = Entries::new();
        for (term, categories) in &labelled.entries {
            let spelt = entry(term, casing).split_whitespace().collect::<Vec<_>>().join(" ");
            let own = entries.entry(spelt).or_default();
            own.extend(categories.iter().filter_map(|category| chosen.iter().position(|other| other == category)));
            own.sort_unstable();
            own.dedup();
        }
        entries.remove("");
        let names = chosen.iter().map(|&category| labelled.names[category].clone()).collect();
        Self { names, entries, has_precedence: false }
    }

    /// Each entry that is in any category, with the positions of those, in alphabetical order.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &[usize])> {
        self.entries.iter().filter(|(_, own)| !own.is_empty()).map(|(term, own)| (term.as_str(), own.as_slice()))
    }

    /// The categories of one term, which is already spelt by `text::entry` and may hold spaces.
    pub fn of(&self, term: &str) -> Vec<usize> {
        let mut pattern = term.to_owned();
        let shorter_wildcards = std::iter::from_fn(|| {
            (!pattern.is_empty()).then(|| {
                pattern.push('*');
                let found = self.entries.get(&pattern).filter(|_| wildcard_start(&pattern).is_some());
                pattern.pop();
                pattern.pop();
                found
            })
        });
        let best_first = self.entries.get(term).into_iter().chain(shorter_wildcards.flatten());
        let most = if self.has_precedence { 1 } else { usize::MAX };
        let mut categories: Vec<usize> = best_first.take(most).flatten().copied().collect();
        categories.sort_unstable();
        categories.dedup();
        categories
    }
}
