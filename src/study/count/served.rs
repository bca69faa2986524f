//! Which of a study's analyses and measures a count table is made for.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::settings::{Corpus, TextSettings};
use crate::study::analysis::Analysis;
use crate::study::manifest::Study;
use crate::tables::privacy;

/// The `text` settings that a table is made for.
pub struct Served {
    /// It decides what a token is, and how many make a term.
    pub(super) text: TextSettings,
    /// Those of each analysis and measure, by its id.
    pub(super) others: Vec<(String, TextSettings)>,
    pub(super) analyses: Vec<Analysis>,
}

impl Served {
    /// Those of the whole study, or of the analysis or the `analysis/measure` called `id`, for a table of `corpus`.
    pub fn new(study: &Study, corpus: &Arc<Corpus>, id: Option<&str>) -> Result<Self, Diagnostic> {
        let texts = study.analyses.iter().flat_map(Analysis::texts_by_id);
        let mut others: Vec<_> = texts.map(|(id, text)| (id, text.clone())).collect();
        let mut analyses = study.analyses.clone();
        let Some(id) = id else { return Ok(Self { text: study.text_of(corpus), others, analyses }) };
        let Some((_, text)) = others.iter().find(|(own, _)| own == id).cloned() else {
            let problem = Diagnostic::new(format!("no analysis or measure has the id `{id}`"));
            return Err(problem.suggest(id, "ids", others.iter().map(|(own, _)| own)));
        };
        others.retain(|(own, _)| own.split('/').next() == Some(id));
        analyses.retain(|analysis| id.split('/').next() == Some(&analysis.id));
        Ok(Self { text, others, analyses })
    }

    /// The corpora that are read to find collocations and names.
    pub fn pool(&self) -> &[Arc<Corpus>] {
        self.text.phrasing.pool()
    }

    /// For a `corpus` that is all there is to read.
    pub fn of_only(self, corpus: &Arc<Corpus>) -> Self {
        Self { text: self.text.for_corpora(std::slice::from_ref(corpus)), ..self }
    }

    /// The other corpora that analyses set beside the files of `corpus`, directly or through each other, if any of
    /// them all is private. A term that is rare in one has to meet its uses in the others.
    pub fn beside(&self, study: &Study, corpus: &Arc<Corpus>) -> Vec<Arc<Corpus>> {
        let (mut linked, mut visited) = (vec![corpus], 0);
        while let Some(&known) = linked.get(visited) {
            let sets = self.analyses.iter().map(Analysis::corpora);
            for other in sets.filter(|corpora| corpora.iter().any(|own| own.read == known.read)).flatten() {
                if linked.iter().all(|own| own.name != other.name) {
                    linked.push(other);
                }
            }
            visited += 1;
        }
        if !privacy::is_private(study.output.private, linked.iter().copied()) {
            return Vec::new();
        }
        linked.into_iter().skip(1).cloned().collect()
    }

    /// Each way of making words that the table serves, with the first analysis or measure that has it.
    pub(super) fn distinct_settings(&self) -> Vec<(Option<&str>, &TextSettings)> {
        let mut distinct: Vec<(Option<&str>, &TextSettings)> = Vec::new();
        for (id, text) in self.others.iter().map(|(id, text)| (Some(id.as_str()), text)).chain([(None, &self.text)]) {
            if self.can_serve(text) && distinct.iter().all(|(_, known)| known.words != text.words) {
                distinct.push((id, text));
            }
        }
        distinct
    }

    pub(super) fn can_serve(&self, other: &TextSettings) -> bool {
        let has_same_terms = *self.text.ngrams == 1 || other.words == self.text.words;
        let [own_phrasing, other_phrasing] = [&self.text, other]
            .map(|text| (&text.phrasing.multiwords, text.phrasing.drops_names, &text.phrasing.negation));
        // A table cannot hold annotations, so what they decide is decided when it is made.
        let (own, others) = (&self.text.words, &other.words);
        let uses_annotations_alike =
            own.pos == others.pos && own.has_annotated_lemmas() == others.has_annotated_lemmas();
        other.tokenizing == self.text.tokenizing
            && other.ngrams == self.text.ngrams
            && has_same_terms
            && own_phrasing == other_phrasing
            && uses_annotations_alike
    }
}
