//! What a report keeps from its readers, unless the author has said that the text is public.
//!
//! A [`Screen`] decides which terms are withheld. They count in every sum, and a measure names and ranks terms only
//! through its [`PublicTerms`], which leave them out. What is not a term is taken out of the finished report by [`redact`].

mod quotations;
pub mod rows;
mod screen;
mod terms;

use std::sync::Arc;

use foldhash::HashSet;

pub use self::quotations::Mask;
pub use self::screen::{FEWEST_DOCUMENTS, Screen, joins_a_long_number};
pub use self::terms::{PublicTerms, Withheld};
use super::{AnalysisReport, Warning};
use crate::counts::OpaqueName;
use crate::diagnostic::Diagnostic;
use crate::manifest::{Analysis, Corpus, Study, TextSettings, WordList};
use crate::text::{Kept, Tokenizer, find_email};
use crate::wording::{self, without_contacts};

/// How much of an analysis its site may spell out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Privacy {
    pub is_private: bool,
    /// Whether its author takes anything out by name.
    pub has_lists: bool,
    /// Whether what the author takes out is only counted: in a private analysis, or one that shares an entry with such.
    pub hides_lists: bool,
}

/// Whether what is made from `corpora` together is private.
pub fn is_private<'a>(study: &Study, corpora: impl IntoIterator<Item = &'a Arc<Corpus>>) -> bool {
    study.output.private && corpora.into_iter().any(|corpus| !corpus.excerpts)
}

pub fn private_analyses(study: &Study) -> impl Iterator<Item = &Analysis> {
    study.analyses.iter().filter(|analysis| is_private(study, analysis.design.corpora()))
}

impl Privacy {
    fn of(study: &Study, analysis: &Analysis) -> Self {
        let (is_private, own) = (is_private(study, analysis.design.corpora()), taken_out(analysis));
        let is_shared = || !own.is_empty() && private_analyses(study).any(|other| !taken_out(other).is_disjoint(&own));
        Self { is_private, has_lists: !own.is_empty(), hides_lists: is_private || is_shared() }
    }
}

/// Everything that the manifest names in order to keep it out of `analysis`.
pub fn taken_out(analysis: &Analysis) -> HashSet<String> {
    let mut entries = HashSet::default();
    for TextSettings { tokenizing, words, .. } in analysis.texts() {
        let patterns = tokenizing.remove.iter().chain(tokenizing.replace.iter().map(|each| &each.pattern));
        entries.extend(patterns.map(|pattern| pattern.as_str().to_owned()));
        for list in words.stop_words.iter().chain(&words.exclude) {
            match list {
                WordList::Words(words) => entries.extend(words.iter().cloned()),
                WordList::File(path) => entries.extend([path.value.clone()]),
                WordList::Language(_) => {}
            }
        }
    }
    for corpus in analysis.design.corpora() {
        entries.extend(corpus.filters.iter().filter(|filter| filter.is_negated()).map(|filter| filter.to_string()));
        entries.extend(corpus.read.clean.iter().map(|each| each.pattern.as_str().to_owned()));
        entries.extend(corpus.read.blank.iter().cloned());
    }
    entries
}

fn keeps_emails(text: &TextSettings) -> bool {
    text.tokenizing.keep.contains(&Kept::Emails)
}

/// `value` with its e-mail addresses cut, unless `text` keeps those.
pub fn public_name(value: &str, text: &TextSettings) -> String {
    if keeps_emails(text) { value.to_owned() } else { without_contacts(value) }
}

/// The [`public_name`] of each of a field's `values`, with no two alike.
pub fn public_names(values: &[String], text: &TextSettings) -> Vec<String> {
    wording::distinct(values.iter().map(|value| public_name(value, text)), |name, copy| format!("{name} ({copy})"))
}

/// Takes what is private out of the ledgers of `report`, and warns of what its terms show or hide.
pub fn redact(study: &Study, analysis: &Analysis, report: &mut AnalysisReport) {
    let privacy = Privacy::of(study, analysis);
    for (corpus, own) in analysis.design.corpora().into_iter().zip(&mut report.corpora) {
        for (filter, step) in corpus.filters.iter().zip(&mut own.ledger.filters) {
            if privacy.hides_lists {
                step.filter = without_contacts(&filter.with_negations_counted());
            }
        }
        let names = &mut own.ledger.skipped_files;
        *names =
            if privacy.is_private { Vec::new() } else { names.iter().map(|name| without_contacts(name)).collect() };
    }
    report.privacy = privacy;
    let warnings = [addresses_shown(report), separate_tables(analysis, report)];
    report.warnings.extend(warnings.into_iter().flatten());
}

/// Only the `words` tokenizer drops e-mail addresses, and the author of a public analysis with another may not expect that.
fn addresses_shown(report: &AnalysisReport) -> Option<Warning> {
    let measure = report.measures.iter().find(|measure| {
        let text = &measure.spec.text;
        let may_hold_any = !report.privacy.is_private && text.tokenizing.tokenizer != Tokenizer::Words;
        let mut names = measure.terms.iter().take(1).flat_map(|terms| terms.shown_names());
        may_hold_any && !keeps_emails(text) && names.any(|name| find_email(&name).is_some())
    })?;
    let problem = Diagnostic::new(format!("the site lists e-mail addresses among the terms of `{}`", report.id))
        .hint(r"take them out with `text: {remove: ['\S+@\S+']}`, or accept them with `keep: [emails]`");
    Some(Warning { code: "addresses-shown", problem: problem.at(&measure.spec.place) })
}

/// An opaque name meets only those of its own series, so its term seems absent from any other text.
fn separate_tables(analysis: &Analysis, report: &AnalysisReport) -> Option<Warning> {
    if report.corpora.iter().all(|corpus| !corpus.is_count_table) {
        return None;
    }
    let mut series = HashSet::default();
    for terms in report.measures.iter().flat_map(|measure| &measure.terms) {
        series.extend(terms.withheld_words().filter_map(OpaqueName::parse).map(|name| name.series));
    }
    let has_text = report.corpora.iter().any(|corpus| !corpus.is_count_table);
    let problem = Diagnostic::new(
        "a count table has withheld terms that the other text may spell or name otherwise, which makes them look less \
         alike",
    );
    let hint = "count each corpus from one study that compares them all, or with `output: {private: false}`";
    (series.len() + usize::from(has_text) > 1)
        .then(|| Warning { code: "separate-tables", problem: problem.at(&analysis.place).hint(hint) })
}
