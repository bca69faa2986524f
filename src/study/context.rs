//! A term's uses in one corpus, for reading.

use std::sync::Arc;

use super::manifest::Study;
use super::open::OpenStudy;
use crate::counts::{Finder, Grain, Selected, Terms, Use};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::evidence::{Quotation, source_of};
use crate::inputs::Tapes;
use crate::passages;
use crate::settings::{Corpus, TextSettings, WordSettings};
use crate::tables::Split;

pub struct ContextQuery<'a> {
    pub corpus: &'a str,
    pub term: &'a str,
    /// The analysis whose `text` settings apply, instead of the study's.
    pub analysis: Option<&'a str>,
    pub most: usize,
}

impl ContextQuery<'_> {
    /// The corpus and the settings that it names.
    fn resolve<'s>(&self, study: &'s Study) -> Result<(&'s Arc<Corpus>, &'s TextSettings), Diagnostic> {
        let Some(corpus) = study.corpora.iter().find(|corpus| corpus.name == self.corpus) else {
            let problem = Diagnostic::new(format!("no corpus is named `{}`", self.corpus));
            return Err(problem.suggest(self.corpus, "corpora", study.corpora.iter().map(|corpus| &corpus.name)));
        };
        let Some(id) = self.analysis else { return Ok((corpus, &study.text)) };
        let Some(analysis) = study.analyses.iter().find(|analysis| analysis.id == id) else {
            let problem = Diagnostic::new(format!("no analysis has the id `{id}`"));
            return Err(problem.suggest(id, "ids", study.analyses.iter().map(|analysis| &analysis.id)));
        };
        Ok((corpus, &analysis.text))
    }
}

#[derive(Default)]
pub struct Occurrences {
    pub uses: usize,
    pub documents: usize,
    /// Evenly spread through the corpus, in reading order.
    pub quotations: Vec<Quotation>,
}

/// `start_progress` is told how many bytes will be read, and gives what to call as they are.
pub fn context(
    open: &OpenStudy,
    query: &ContextQuery,
    start_progress: impl FnOnce(u64) -> Box<dyn Fn(u64) + Sync>,
) -> Result<Occurrences, Diagnostics> {
    let (corpus, text) = query.resolve(open.study)?;
    if open.inputs.is_count_table(corpus) {
        let problem = Diagnostic::new(format!("`{}` is a count table, which has no text to show", corpus.name));
        return Err(problem.at(&corpus.place).hint("name a corpus of texts").into());
    }
    let mut plan = open.new_plan();
    plan.add(&open.inputs, corpus, text, None)?;
    let progress = start_progress(plan.bytes());
    let tapes = open.read_only(plan, &*progress)?;
    let selected = tapes.select(corpus, &text.tokenizing)?;
    let Some((terms, term)) = look_up(&tapes, query.term, text)? else { return Ok(Occurrences::default()) };

    let uses = all_uses(&selected, &terms, term)?;
    let count = query.most.min(uses.len());
    let chosen: Vec<&Use> = (0..count).map(|index| &uses[index * uses.len() / count]).collect();
    let positions: Vec<_> = chosen.iter().map(|at| at.tokens.clone()).collect();
    let excerpts = passages::excerpts(selected.tape(), &positions)?;
    let quotation = |(at, excerpt): (&Use, _)| Quotation { excerpt, source: source_of(&selected, at) };
    Ok(Occurrences {
        uses: uses.len(),
        documents: uses.chunk_by(|a, b| a.document == b.document).count(),
        quotations: chosen.into_iter().zip(excerpts).map(quotation).collect(),
    })
}

/// In reading order.
fn all_uses(selected: &Selected, terms: &Terms, term: u32) -> Result<Vec<Use>, Diagnostic> {
    let finder = Finder::new(terms, &[term]);
    let division = Split::by_corpus(vec![selected.corpus().clone()]).divide(std::slice::from_ref(selected));
    let found = division.fold(Grain::Documents, <(Vec<Use>, _)>::default, |(uses, room), stretch| {
        let hits = finder.hits(stretch, room)?;
        uses.extend(hits.iter().map(|&[_, offset]| Use::ending_at(stretch, terms, offset as usize)));
        Ok(())
    })?;
    let mut uses: Vec<Use> = found.into_iter().flat_map(|(uses, _)| uses).collect();
    uses.sort_unstable_by_key(|at| at.tokens.start);
    Ok(uses)
}

/// `term` as `text` counts it, or else as it stands before any word is taken out: such a word is still worth looking
/// up, not least to decide whether it should be.
fn look_up(tapes: &Tapes, term: &str, text: &TextSettings) -> Result<Option<(Terms, u32)>, Diagnostics> {
    let WordSettings { casing, lowercase, lemmas, .. } = text.words.clone();
    let unfiltered = WordSettings { casing, lowercase, lemmas, ..TextSettings::default().words };
    for text in [text, &TextSettings { words: unfiltered, ..text.clone() }] {
        if let Some(gram) = tapes.find_words(term, text, false)? {
            let words = tapes.words(text)?;
            return Ok(Some(Terms::only(&words, gram)));
        }
    }
    Ok(None)
}
