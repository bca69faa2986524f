//! The study's tapes, and what all its analyses share of them: selections and words.

use std::sync::Arc;

use super::opened::Inputs;
use super::phrased::{Phrased, Phraser};
use super::plan::{ReadingPlan, SourcePass};
use crate::corpus::LeftOut;
use crate::counts::{Fields, Selected, Shelf, Words, text_test, unit_candidates};
use crate::diagnostic::{Diagnostic, Diagnostics, Located};
use crate::lexicon::Lexicon;
use crate::once_map::OnceMap;
use crate::settings::{Corpus, Derived, Filter, LexiconSpec, TextSettings, WordSettings};
use crate::strings::Strings;
use crate::tape::{self, CacheUse, Limits, Progress, Tape, TapeJob};
use crate::text::{Annotation, Casing, Lemmatizer, Rules, TakenOut, Tokenizing, entry};

pub struct Tapes<'a> {
    inputs: &'a Inputs,
    /// What the ids on every tape stand for.
    pub tokens: Strings,
    /// By token id, if any tape is annotated. Ids that differ only in these have the same spelling.
    annotations: Vec<Option<Annotation>>,
    shelves: Vec<Arc<Shelf>>,
    phrased: Vec<Phrased>,
    /// Corpora with the same parent share the work of its filters.
    filtered: OnceMap<FilterKey, Selected>,
    words: OnceMap<WordSettings, Words>,
    used_tokens: OnceMap<(), Vec<bool>>,
}

/// All that decides what a run of filters selects.
#[derive(PartialEq)]
struct FilterKey {
    shelf: usize,
    filters: Vec<Located<Filter>>,
    fields: Vec<Derived>,
    dates: [Option<Located<String>>; 3],
}

impl<'a> Tapes<'a> {
    pub fn read(
        inputs: &'a Inputs,
        plan: &ReadingPlan,
        cache: Option<CacheUse>,
        limits: Limits,
        progress: Progress,
    ) -> Result<Self, Diagnostics> {
        let candidates_of = |pass: &SourcePass| match pass.seeks_units {
            true => unit_candidates(&pass.source, &pass.needs.fields),
            false => Vec::new(),
        };
        let candidates: Vec<Vec<String>> = plan.passes.iter().map(candidates_of).collect();
        let jobs: Vec<TapeJob> = plan.passes.iter().zip(&candidates).map(|(pass, own)| job(pass, own)).collect();
        let (tapes, mut tokens) = tape::record(&jobs, limits, cache, progress)?;
        let is_annotated = jobs.iter().any(|job| job.tokenizing.annotated);
        let annotations = if is_annotated { tape::take_annotations(&mut tokens) } else { Vec::new() };
        let shelf = |((tape, pass), candidates): ((_, &SourcePass), _)| {
            Arc::new(Shelf::new(tape, pass.needs.text_tests.clone(), candidates))
        };
        let mut tapes = Self {
            phrased: Vec::new(),
            inputs,
            tokens,
            annotations,
            shelves: tapes.into_iter().zip(&plan.passes).zip(candidates).map(shelf).collect(),
            filtered: OnceMap::default(),
            words: OnceMap::default(),
            used_tokens: OnceMap::default(),
        };
        if !plan.phrasings.is_empty() {
            let select =
                |corpus: &Arc<Corpus>, tokenizing: &Tokenizing| Ok(tapes.filtered(corpus, tokenizing)?.finish()?);
            let mut phraser = Phraser::new(inputs, &tapes.tokens, &tapes.annotations, &select, limits);
            plan.phrasings.iter().try_for_each(|job| phraser.run(job))?;
            let (phrased, new_tokens) = phraser.finish();
            tapes.phrased = phrased;
            new_tokens.iter().for_each(|token| _ = tapes.tokens.push(token));
        }
        Ok(tapes)
    }

    /// See [`Inputs::settled`].
    pub fn settled(&self, text: &TextSettings) -> TextSettings {
        self.inputs.settled(text)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Tape>> {
        self.shelves.iter().map(|shelf| &shelf.tape)
    }

    pub fn lexicon(&self, spec: &LexiconSpec, casing: Casing) -> Result<Arc<Lexicon>, Diagnostics> {
        self.inputs.lexicon(spec, casing)
    }

    pub fn lemmatizer(&self, settings: &WordSettings) -> Result<Lemmatizer, Diagnostic> {
        self.inputs.lemmas.lemmatizer(settings)
    }

    /// The lemma that the token with this id is annotated with.
    pub fn annotated_lemma(&self, token: u32) -> Option<&str> {
        self.annotations.get(token as usize)?.as_ref()?.lemma.as_deref()
    }

    /// The documents of `corpus` that pass its filters, with the tokens that `text` gives them.
    pub fn select(&self, corpus: &Arc<Corpus>, text: &TextSettings) -> Result<Selected, Diagnostics> {
        let (mut selected, phrasing) = (self.filtered(corpus, &text.tokenizing)?, self.settled(text).phrasing);
        if let Some(Phrased { tape, near, away, .. }) = self.phrased.iter().find(|own| own.is_of(&selected, &phrasing))
        {
            selected = selected.on(tape);
            if let Some(near) = near {
                selected = selected.kept_by(near, *away)?;
            }
        }
        Ok(selected.finish()?)
    }

    fn filtered(&self, corpus: &Arc<Corpus>, tokenizing: &Tokenizing) -> Result<Selected, Diagnostics> {
        let source = self.inputs.source(corpus);
        let holds_corpus = |tape: &Arc<Tape>| {
            tape.tokenizing == *tokenizing && source.is_some_and(|source| Arc::ptr_eq(source, &tape.source))
        };
        let unread = || Diagnostic::new(format!("the corpus `{}` was not read", corpus.name));
        let shelf = self.iter().position(holds_corpus).ok_or_else(unread)?;
        let fields = Fields::new(&self.shelves[shelf], corpus)?;
        let mut selected = Selected::all(fields.clone())?;
        for (index, filter) in corpus.filters.iter().enumerate() {
            let key = FilterKey {
                shelf,
                filters: corpus.filters[..=index].to_vec(),
                fields: corpus.fields.clone(),
                dates: [&corpus.date_column, &corpus.date_format, &corpus.timezone].map(Clone::clone),
            };
            let known = self.filtered.get(key, || selected.filtered(filter))?;
            selected = Selected { fields: fields.clone(), ..Selected::clone(&known) };
        }
        Ok(selected)
    }

    /// The word that each token becomes under `text`.
    pub fn words(&self, text: &TextSettings) -> Result<Arc<Words>, Diagnostics> {
        self.words.get(text.words.clone(), || self.with_rules(&text.words, |rules| Words::new(&self.tokens, rules)))
    }

    /// The one to five words that `typed` comes to under `text`, if the corpora have them all. A count table's terms
    /// are not split, so nor is one that is looked for in a table.
    pub fn find_words(&self, typed: &str, text: &TextSettings, unsplit: bool) -> Result<Option<Vec<u32>>, Diagnostics> {
        let mut tokens = Vec::new();
        let emit = &mut |token: &str| tokens.push(token.to_owned());
        let _ = if unsplit { text.tokenizing.unsplit(typed, emit) } else { text.tokenizing.split(typed, emit) };

        let words = self.words(text)?;
        let used = self.used_tokens()?;
        let occurs = |&word: &u32| used.iter().zip(0..).any(|(&used, token)| used && words.of(token) == Some(word));
        let find = |name: &str| words.find(name).filter(occurs);
        // A name is typed with its capital whether or not capitalised uses are dropped.
        let settings = WordSettings { drop: Vec::new(), ..text.words.clone() };
        self.with_rules(&settings, |rules| {
            let word_of = rules.compile();
            let mut found = Vec::new();
            for token in &tokens {
                match word_of(token) {
                    Err(TakenOut::StopWord) => {}
                    // A stem copied from a table may not stem to itself.
                    word => found.push(
                        find(&word.ok()?)
                            .or_else(|| find(token))
                            .or_else(|| self.word_of_form(token, &words, &used, text))?,
                    ),
                }
            }
            (1..=5).contains(&found.len()).then_some(found)
        })
    }

    /// The word of a form whose lemma only the annotations know. Of several, it is the first in alphabetical order.
    fn word_of_form(&self, form: &str, words: &Words, used: &[bool], text: &TextSettings) -> Option<u32> {
        let folded = |spelling| entry(spelling, text.words.casing);
        let form = text.words.has_annotated_lemmas().then(|| folded(form))?;
        let ids = self.tokens.iter().zip(0..).filter(|&(token, id)| used[id as usize] && folded(token) == form);
        ids.filter_map(|(_, id)| words.of(id)).min()
    }

    pub fn cached_files(&self) -> usize {
        self.iter().map(|tape| tape.cached_files).sum()
    }

    /// What was left out of each source, once however many tapes it is on.
    pub fn left_out(&self) -> Vec<LeftOut> {
        let mut sources = foldhash::HashSet::default();
        let tapes = self.iter().filter(|tape| sources.insert(Arc::as_ptr(&tape.source)));
        tapes.flat_map(|tape| tape.left_out.clone()).collect()
    }

    pub(super) fn with_rules<T>(
        &self,
        settings: &WordSettings,
        then: impl FnOnce(&Rules) -> T,
    ) -> Result<T, Diagnostics> {
        self.inputs.with_rules(settings, &self.annotations, then)
    }

    /// For each token, whether it is on a tape. The cache also remembers those of files that have since changed.
    fn used_tokens(&self) -> Result<Arc<Vec<bool>>, Diagnostic> {
        self.used_tokens.get((), || {
            let mut used = vec![false; self.tokens.len()];
            let mut ids = Vec::new();
            for tape in self.iter().chain(self.phrased.iter().map(|phrased| &phrased.tape)) {
                for block in tape.blocks.iter() {
                    tape.play(block, &mut ids)?;
                    ids.iter().for_each(|&id| used[id as usize] = true);
                }
            }
            Ok(used)
        })
    }
}

fn job(SourcePass { source, options, tokenizing, needs, breaks, .. }: &SourcePass, candidates: &[String]) -> TapeJob {
    let mut fields = needs.fields.clone();
    fields.extend(candidates.iter().filter(|key| !needs.fields.contains(key)).cloned());
    TapeJob {
        source: source.clone(),
        options: options.clone(),
        tokenizing: tokenizing.clone(),
        optional: fields.len() - needs.fields.len(),
        fields,
        text_tests: needs.text_tests.iter().map(text_test).collect(),
        hashes: needs.hashes,
        breaks: *breaks,
    }
}
