//! Sorts one corpus's documents into groups, and checks that the groups are ones worth comparing.

use std::sync::Arc;

use super::document_names::DocumentNames;
use crate::counts::{Bins, NO_BIN, Selected, means_document};
use crate::diagnostic::{Diagnostic, Located, Warning, WarningKind, Warnings, require_at_most};
use crate::wording::{self, counted};

const MOST_GROUPS: usize = 200_000;

pub struct Grouping {
    /// As the corpus has them, so they may repeat and may not be fit to publish.
    pub values: Vec<String>,
    /// For each corpus, each document's group.
    pub bins: Vec<Bins>,
    /// How many documents are in none.
    pub ungrouped: u64,
}

impl Grouping {
    /// By the values of `field`, or with a group for each document, which `name_by` then names.
    pub fn new(
        corpus: &Selected,
        field: &Located<String>,
        name_by: Option<&Located<String>>,
        warnings: &mut Warnings,
    ) -> Result<Self, Diagnostic> {
        if means_document(field, corpus.corpus(), &corpus.tape().source) {
            return Self::of_documents(corpus, field, name_by);
        }
        let (values, bins, ungrouped) = corpus.grouped_by(field, usize::MAX)?;
        warnings.extend(lone_documents(corpus, field, values.len())?);
        require_few_enough(field, values.len())?;
        warnings.extend(ungrouped_documents(corpus, field, ungrouped));
        warnings.extend(blank_groups(corpus, field)?);
        Ok(Self { values, bins: vec![bins], ungrouped })
    }

    fn of_documents(
        corpus: &Selected,
        field: &Located<String>,
        name_by: Option<&Located<String>>,
    ) -> Result<Self, Diagnostic> {
        let documents = &corpus.selection.documents;
        let name = &corpus.corpus().name;
        if corpus.is_count_table() {
            let problem = field.error(format!("`{name}` is a count table, whose rows are terms and not documents"));
            return Err(problem.hint("name the column that tells its texts apart, or use `by: file`"));
        }
        if documents.count_ones(..) < 2 {
            let problem = field.error(format!("`{name}` has one document, so there are no groups to compare"));
            return Err(problem.hint("add files, or split it with `documents: paragraph` or `documents: line`"));
        }
        require_few_enough(field, documents.count_ones(..))?;
        let names = DocumentNames::new(corpus, name_by)?;
        let mut bins = vec![NO_BIN; documents.len()];
        for (document, bin) in documents.ones().zip(0..) {
            bins[document] = bin;
        }
        let values = documents.ones().map(|document| names.in_full(document)).collect();
        Ok(Self { values, bins: vec![Bins::Each(Arc::new(bins))], ungrouped: 0 })
    }
}

fn require_few_enough(field: &Located<String>, groups: usize) -> Result<(), Diagnostic> {
    let hint = "choose a coarser field, or keep some documents with `where`";
    require_at_most(MOST_GROUPS, groups, "group").map_err(|problem| problem.at(&field.place).hint(hint))
}

/// Objects to a field that tells documents apart instead of grouping them, such as an id or a time.
fn lone_documents(corpus: &Selected, field: &Located<String>, groups: usize) -> Result<Option<Warning>, Diagnostic> {
    const DOUBTFUL: usize = 20;
    const SURELY_WRONG: usize = 1000;
    if corpus.is_count_table() || field.eq_ignore_ascii_case("file") {
        return Ok(None);
    }
    let (name, documents) = (&field.value, corpus.ledger.kept as usize);
    let values = counted(groups as f64, "value");
    let all = counted(documents as f64, corpus.ledger.noun);
    let problem = field.error(format!("`{name}` has {values} for {all}, so it hardly groups them")).hint(format!(
        "choose a field that documents share; to compare single documents, write `by: document` and `name_by: {name}`"
    ));
    if groups >= SURELY_WRONG && 5 * groups > 4 * documents {
        return Err(problem);
    }
    Ok((groups >= DOUBTFUL && groups == documents).then(|| WarningKind::LoneDocuments.of(problem)))
}

fn ungrouped_documents(corpus: &Selected, field: &Located<String>, ungrouped: u64) -> Option<Warning> {
    if ungrouped == 0 {
        return None;
    }
    let left_out = counted(ungrouped as f64, corpus.ledger.noun);
    let problem = field.error(format!("`{}` is blank for {left_out}, which no group holds", field.value));
    let hint = "fill it in, or leave those out on purpose with `where` on the corpus";
    Some(WarningKind::UngroupedDocuments.of(problem.hint(hint)))
}

/// Warns of the values of `field` that only documents without text have.
fn blank_groups(corpus: &Selected, field: &Located<String>) -> Result<Option<Warning>, Diagnostic> {
    let blank = corpus.fields.only_blank(field)?;
    let Some(first) = blank.first() else { return Ok(None) };
    let count = counted(blank.len() as f64, "group");
    let problem = field.error(format!("the results leave out {count} with no text at all"));
    // Only the hint names a group: a page repeats the message, and the corpus's filters may leave that group out.
    let hint = format!(
        "`{}` is one; check the text column, or leave such groups out on purpose with `where` on the corpus",
        wording::shortened(first, 60)
    );
    Ok(Some(WarningKind::EmptyGroups.of(problem.hint(hint))))
}
