//! What a term of `frequency` with a `*` in it matched, as far as the site may say.

use serde::Serialize;

use crate::counts::{Counts, OPAQUE_PREFIX};
use crate::section::prose;
use crate::tables::privacy::{PublicTerms, Withheld};
use crate::wording::{counted, listed, plain};

#[derive(Serialize)]
pub struct Matches {
    /// As it was typed.
    term: String,
    /// The commonest first.
    matched: Vec<Matched>,
    /// The other matches, which the line counts too.
    withheld: Withheld,
    /// Whether a count table has opaque names, any of which may stand for a match.
    is_incomplete: bool,
}

#[derive(Serialize)]
struct Matched {
    term: String,
    shown_as: String,
    count: f64,
}

impl Matches {
    /// `counts` are those of the terms that `typed` stands for, over the whole timeline.
    pub fn new(typed: &str, counts: &Counts, public: &PublicTerms, is_count_table: bool) -> Self {
        let shown = counts.iter().filter(|&(term, _)| !public.is_withheld(term));
        let mut matched: Vec<Matched> = shown
            .map(|(term, count)| Matched {
                term: public.name(term).into(),
                shown_as: public.shown_as(term).into(),
                count,
            })
            .collect();
        matched.sort_by(|a, b| b.count.total_cmp(&a.count));
        let is_incomplete = is_count_table && public.withheld_words().any(|word| word.starts_with(OPAQUE_PREFIX));
        Self { term: typed.to_owned(), matched, withheld: public.withheld_in(counts), is_incomplete }
    }

    pub fn sentence(&self) -> String {
        const MOST_NAMED: usize = 20;
        let (named, rest) = self.matched.split_at(self.matched.len().min(MOST_NAMED));
        let with_count = |own: &Matched| format!("{} ({})", prose::term(&own.shown_as), plain(own.count));
        let mut items: Vec<String> = named.iter().map(with_count).collect();
        if !rest.is_empty() {
            let uses = plain(rest.iter().map(|own| own.count).sum());
            items.push(format!("{} more in {} ({uses})", plain(rest.len() as f64), prose::code("results.json")));
        }
        if self.withheld.terms > 0 {
            items.push(format!(
                "{} ({})",
                counted(self.withheld.terms as f64, "withheld term"),
                plain(self.withheld.uses)
            ));
        }
        let typed = prose::term(&self.term);
        let caveat = if self.is_incomplete { " It cannot match the terms that the count table withholds." } else { "" };
        if items.is_empty() {
            return format!("{typed} matches no term.{caveat}");
        }
        format!("The line of {typed} adds up the uses of {}.{caveat}", listed(items))
    }
}
