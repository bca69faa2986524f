//! An analysis's corpora as they are counted: under one tokenizer, under one `text`, and in the jackknife's folds.

use std::ops::Range;
use std::sync::Arc;

use super::folded::FoldCounts;
use super::privacy::{PublicTerms, Screen};
use crate::counts::{CountTable, Counts, Losses, Selected, TokenCounts, Units};
use crate::diagnostic::{Diagnostic, Place};
use crate::once_map::OnceMap;
use crate::settings::TextSettings;
use crate::uncertainty::{Folds, Stratified};
use crate::wording::counted;

/// The corpora under one tokenizer, in their parts.
pub struct Divided {
    pub corpora: Vec<Selected>,
    pub tokens: TokenCounts,
    /// The field that makes the groups, if one does.
    pub(super) by: Option<String>,
    /// As in [`Split`](super::Split).
    pub(super) lines: usize,
    pub(super) units: OnceMap<(), Units>,
    pub(super) folds: OnceMap<(), Folds>,
    /// Large, so it is dropped once every table has its own counts of the folds.
    pub(super) fold_tokens: OnceMap<(), TokenCounts>,
    pub(super) screen: OnceMap<(), Screen>,
}

impl Divided {
    pub fn units(&self) -> Result<Arc<Units>, Diagnostic> {
        self.units.get((), || Units::among(&self.corpora, self.by.as_deref(), &self.tokens.division, self.lines))
    }

    /// The first of the corpora that is a count table.
    pub fn count_table(&self) -> Option<&Selected> {
        self.corpora.iter().find(|corpus| corpus.is_count_table())
    }

    /// The units, if any corpus is a count table. A table's rows are terms, so its units stand in for documents.
    pub fn units_of_tables(&self) -> Result<Option<Arc<Units>>, Diagnostic> {
        self.count_table().map(|_| self.units()).transpose()
    }

    /// Whether any corpus has `pool: units`, whose weights differ from table to table.
    pub fn is_pooled(&self) -> bool {
        self.corpora.iter().any(|corpus| corpus.corpus().pool_units)
    }
}

/// The terms of each part under one `text`.
pub struct Counted {
    pub divided: Arc<Divided>,
    pub table: CountTable,
    pub text: TextSettings,
    pub(super) folds: OnceMap<(), FoldCounts>,
    pub(super) stratified: OnceMap<(), Stratified>,
    pub(super) public_terms: OnceMap<(), PublicTerms>,
}

impl Counted {
    /// For each part, the counts of its terms.
    pub fn parts(&self) -> &[Counts] {
        &self.table.bins
    }

    pub fn corpora(&self) -> &[Selected] {
        &self.divided.corpora
    }

    /// The counts of some parts together.
    pub fn sum(&self, parts: impl IntoIterator<Item = usize>) -> Counts {
        let counts: Vec<&Counts> = parts.into_iter().map(|part| &self.table.bins[part]).collect();
        Counts::sum(&counts)
    }

    /// Fails at `place` if the steps of `text` leave nothing of `parts`, which hold what `name` names.
    pub fn require_terms(&self, parts: Range<usize>, name: &str, place: &Place) -> Result<(), Diagnostic> {
        if self.table.bins[parts.clone()].iter().any(|counts| !counts.is_empty()) {
            return Ok(());
        }
        let losses = Losses::sum(&self.table.losses[parts.clone()]);
        let last_step = losses.steps().into_iter().rfind(|&(_, lost)| lost > 0.0);
        let problem = |why: &str| Diagnostic::new(format!("{name} is empty: {why}")).at(place);
        let lower_the_sample = "lower `sample`, or make it `smallest`";
        Err(match last_step {
            Some(("sample", terms)) if parts.len() == 1 => {
                problem(&format!("it has {}, too few for the `sample`", counted(terms, "term"))).hint(lower_the_sample)
            }
            Some(("sample", _)) => problem("no period has enough terms for the `sample`").hint(lower_the_sample),
            Some((step, lost)) => problem(&format!("`{step}` takes out its last {}", counted(lost, "token")))
                .hint(format!("loosen `{step}` under `text`")),
            None if self.text.tokenizing.rewrites() => {
                problem("no token is left after `remove`").hint("narrow the regexes of `remove`")
            }
            None => {
                problem("no token is found in it").hint("check its `text_column` or its counts, and the `tokenizer`")
            }
        })
    }
}
