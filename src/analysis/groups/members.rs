//! Sorts documents into groups, and checks that the groups are ones worth comparing.

use std::sync::Arc;

use super::Bench;
use super::documents::DocumentNames;
use crate::analysis::Warning;
use crate::analysis::corpora::require_terms;
use crate::analysis::library::Library;
use crate::counts::{Bins, Division, NO_BIN, Selected, means_document};
use crate::diagnostic::{Diagnostic, Diagnostics, Located, require_at_most};
use crate::manifest::{Analysis, Groups, Measure, Members};
use crate::wording::{self, counted};

const MOST_GROUPS: usize = 200_000;

/// Where each document goes. It holds for every tokenizer, since documents do not depend on one.
pub struct Membership {
    /// As the corpus has them, so they may repeat and may not be fit to publish.
    pub values: Vec<String>,
    pub ungrouped: u64,
    pub warnings: Vec<Warning>,
    /// For each corpus.
    bins: Vec<Bins>,
}

impl Membership {
    pub fn new(library: &Library, analysis: &Analysis, groups: &Groups) -> Result<Self, Diagnostics> {
        let (corpus, field) = match &groups.members {
            Members::By(corpus, field) => (library.select(corpus, &analysis.text.tokenizing)?, field),
            Members::Corpora(corpora) => {
                let values = corpora.iter().map(|corpus| corpus.label.clone()).collect();
                let bins = (0..corpora.len() as u32).map(Bins::All).collect();
                return Ok(Self { values, ungrouped: 0, warnings: Vec::new(), bins });
            }
        };
        if means_document(field, &corpus.fields.corpus, &corpus.selection.tape.source) {
            return Ok(Self::of_documents(&corpus, field, groups)?);
        }
        let (values, bins, ungrouped) = corpus.grouped_by(field, usize::MAX)?;
        let mut warnings = Vec::from_iter(lone_documents(&corpus, field, values.len())?);
        require_few_enough(field, values.len())?;
        if ungrouped > 0 {
            let left_out = counted(ungrouped as f64, corpus.ledger.noun);
            let problem = field.error(format!("`{}` is blank for {left_out}, which no group holds", field.value));
            let hint = "fill it in, or leave those out on purpose with `where` on the corpus";
            warnings.push(Warning { code: "ungrouped-documents", problem: problem.hint(hint) });
        }
        if let blank @ [first, ..] = &corpus.fields.only_blank(field)?[..] {
            let (count, first) = (counted(blank.len() as f64, "group"), wording::shortened(first, 60));
            let problem = field.error(format!("the results leave out {count} with no text at all"));
            // A page repeats the message, and such a group may be one that the corpus's filters leave out.
            let hint = format!(
                "`{first}` is one; check the text column, or leave such groups out on purpose with `where` on the corpus"
            );
            warnings.push(Warning { code: "empty-groups", problem: problem.hint(hint) });
        }
        Ok(Self { values, ungrouped, warnings, bins: vec![bins] })
    }

    fn of_documents(corpus: &Selected, field: &Located<String>, groups: &Groups) -> Result<Self, Diagnostic> {
        let (documents, name) = (&corpus.selection.documents, &corpus.fields.corpus.name);
        if corpus.weights.is_some() {
            let problem = field.error(format!("`{name}` is a count table, whose rows are terms and not documents"));
            return Err(problem.hint("name the column that tells its texts apart, or use `by: file`"));
        }
        if documents.count_ones(..) < 2 {
            let problem = field.error(format!("`{name}` has one document, so there are no groups to compare"));
            return Err(problem.hint("add files, or split it with `documents: paragraph` or `documents: line`"));
        }
        require_few_enough(field, documents.count_ones(..))?;
        let (namer, mut bins) = (DocumentNames::new(corpus, groups.name_by.as_ref())?, vec![NO_BIN; documents.len()]);
        documents.ones().zip(0..).for_each(|(document, bin)| bins[document] = bin);
        let values = documents.ones().map(|document| namer.in_full(document)).collect();
        Ok(Self { values, ungrouped: 0, warnings: Vec::new(), bins: vec![Bins::Each(Arc::new(bins))] })
    }

    pub fn divide(&self, corpora: &[Selected]) -> Division {
        let parts =
            corpora.iter().zip(&self.bins).enumerate().map(|(index, (corpus, bins))| corpus.part(index, bins.clone()));
        Division { parts: parts.collect(), bins: self.values.len() }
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
    let documents = corpus.ledger.kept as usize;
    let [values, all] =
        [(groups, "value"), (documents, corpus.ledger.noun)].map(|(count, noun)| counted(count as f64, noun));
    let problem =
        field.error(format!("`{}` has {values} for {all}, so it hardly groups them", field.value)).hint(format!(
            "choose a field that documents share; to compare single documents, write `by: document` and `name_by: {}`",
            field.value
        ));
    match groups {
        _ if corpus.weights.is_some() || field.eq_ignore_ascii_case("file") => Ok(None),
        SURELY_WRONG.. if 5 * groups > 4 * documents => Err(problem),
        DOUBTFUL.. if groups == documents => Ok(Some(Warning { code: "lone-documents", problem })),
        _ => Ok(None),
    }
}

/// Fails unless two groups have terms for `measure`, or all of them if the manifest `lists` them. Warns of the others.
pub fn require_text(
    bench: &Bench,
    measure: &Measure,
    lists: bool,
    warnings: &mut Vec<Warning>,
) -> Result<(), Diagnostics> {
    let table = bench.counter.count(&measure.text)?;
    let (bins, names) = (&table.table.bins, &bench.roster.names);
    let name = |group: usize| format!("`{}`", wording::shortened(&names[group], 60));
    let empty: Vec<usize> = (0..bins.len()).filter(|&group| bins[group].is_empty()).collect();
    let Some(&first) = empty.first() else { return Ok(()) };
    if lists || bins.len() - empty.len() < 2 {
        return Ok(require_terms(&table, measure, first..first + 1, &format!("the group {}", name(first)))?);
    }
    let (count, such) =
        (counted(empty.len() as f64, "group"), wording::listed(empty.iter().take(3).map(|&group| name(group))));
    let problem = Diagnostic::new(format!(
        "no term is left in {count}, which the results leave out: {such}{}",
        if empty.len() > 3 { ", among others" } else { "" }
    ))
    .at(&bench.analysis.place)
    .hint("loosen the steps of `text`, or leave them out on purpose with `where` on the corpus");
    warnings.retain(|known| known.problem != problem);
    warnings.push(Warning { code: "empty-groups", problem });
    Ok(())
}
