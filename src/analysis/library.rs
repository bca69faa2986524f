//! The study's tapes, and what all its analyses share of them: selections, words and scores.

use std::sync::Arc;

use super::inputs::Reading;
use super::{InputFile, Inputs};
use crate::corpus::LeftOut;
use crate::counts::{Fields, Selected, Shelf, Words, text_test};
use crate::diagnostic::{Diagnostic, Diagnostics, Located};
use crate::manifest::{Corpus, Derived, Filter, LexiconOptions, TextSettings, WordList, WordSettings};
use crate::measure::Scoring;
use crate::once_map::OnceMap;
use crate::strings::Strings;
use crate::tape::{self, CacheUse, Job, Limits, Progress};
use crate::text::{self, Rules, TakenOut, Tokenizing, WordSet};
use crate::wording::without_contacts;

pub struct Library<'a> {
    pub inputs: &'a Inputs<'a>,
    /// What the ids on every tape stand for.
    pub tokens: Strings,
    shelves: Vec<Arc<Shelf>>,
    /// Corpora with the same parent share the work of its filters.
    filtered: OnceMap<FilterKey, Selected>,
    words: OnceMap<WordSettings, Words>,
    used: OnceMap<(), Vec<bool>>,
}

/// All that decides what a run of filters selects.
#[derive(PartialEq)]
struct FilterKey {
    shelf: usize,
    filters: Vec<Located<Filter>>,
    fields: Vec<Derived>,
    dates: [Option<Located<String>>; 3],
}

impl<'a> Library<'a> {
    pub(super) fn read<'p>(
        inputs: &'a Inputs,
        plan: &'p [Reading],
        limits: Limits,
        progress: Progress,
    ) -> Result<Self, Diagnostics>
    where
        'a: 'p,
    {
        // Where the whole study's reading would serve, the cache may have it from the last build.
        let cached = |own: &'p Reading| {
            let serves =
                |whole: &&Reading| whole.is_of(&own.source, &own.tokenizing) && whole.needs.include(&own.needs);
            inputs.plan.iter().find(serves).unwrap_or(own)
        };
        let may_write = std::ptr::eq(plan, &inputs.plan[..]);
        let cache = inputs.cached_as.as_deref().map(|manifest| CacheUse { manifest, may_write });
        let plan: Vec<&Reading> = plan.iter().map(cached).collect();
        let job = |Reading { source, options, tokenizing, needs }: &Reading| Job {
            source: source.clone(),
            options: options.clone(),
            tokenizing: tokenizing.clone(),
            fields: needs.fields.clone(),
            text_tests: needs.text_tests.iter().map(text_test).collect(),
            hashes: needs.hashes,
        };
        let (tapes, tokens) =
            tape::record(&plan.iter().copied().map(job).collect::<Vec<_>>(), limits, cache, progress)?;
        let shelves = tapes
            .into_iter()
            .zip(plan)
            .map(|(tape, reading)| Arc::new(Shelf::new(tape, reading.needs.text_tests.clone())));
        Ok(Self {
            inputs,
            tokens,
            shelves: shelves.collect(),
            filtered: OnceMap::default(),
            words: OnceMap::default(),
            used: OnceMap::default(),
        })
    }

    pub fn seed(&self) -> u64 {
        self.inputs.study.uncertainty.unwrap_or_default().seed
    }

    pub fn select(&self, corpus: &Arc<Corpus>, tokenizing: &Tokenizing) -> Result<Selected, Diagnostics> {
        let holds = |shelf: &Arc<Shelf>| {
            shelf.tape.tokenizing == *tokenizing
                && self.inputs.source(corpus).is_some_and(|source| Arc::ptr_eq(source, &shelf.tape.source))
        };
        let unread = || Diagnostic::new(format!("the corpus `{}` was not read", corpus.name));
        let shelf = self.shelves.iter().position(holds).ok_or_else(unread)?;
        let fields = Fields::new(&self.shelves[shelf], corpus)?;
        let mut selected = Selected::all(fields.clone())?;
        for (index, filter) in corpus.filters.iter().enumerate() {
            let dates = [&corpus.date_column, &corpus.date_format, &corpus.timezone].map(Clone::clone);
            let key =
                FilterKey { shelf, filters: corpus.filters[..=index].to_vec(), fields: corpus.fields.clone(), dates };
            let known = self.filtered.get(key, || selected.filtered(filter))?;
            selected = Selected { fields: fields.clone(), ..Selected::clone(&known) };
        }
        Ok(selected.finish()?)
    }

    fn with_rules<T>(&self, settings: &WordSettings, then: impl FnOnce(&Rules) -> T) -> Result<T, Diagnostics> {
        let set = |lists: &[WordList], by_case| {
            let lists = Diagnostics::gather(lists.iter().map(|list| self.inputs.word_list(list)))?;
            Ok::<_, Diagnostics>(WordSet::new(lists.iter().flatten().map(String::as_str), settings.casing, by_case))
        };
        let lexicon =
            settings.vocabulary.as_ref().map(|spec| self.inputs.lexicon(spec, settings.casing)).transpose()?;
        let knows = |token: &str| lexicon.as_ref().is_some_and(|lexicon| lexicon.score(token).is_some());
        Ok(then(&Rules {
            drop: &settings.drop,
            lowercase: settings.lowercase,
            casing: settings.casing,
            stop_words: set(&settings.stop_words, false)?,
            exclude: set(&settings.exclude, !settings.lowercase)?,
            vocabulary: lexicon.is_some().then_some(&knows),
            stem: settings.stem,
            kept: &settings.kept,
        }))
    }

    pub fn words(&self, text: &TextSettings) -> Result<Arc<Words>, Diagnostics> {
        self.words.get(text.words.clone(), || self.with_rules(&text.words, |rules| Words::new(&self.tokens, rules)))
    }

    /// For each token, whether it is on a tape. The cache also remembers those of files that have since changed.
    fn used_tokens(&self) -> Result<Arc<Vec<bool>>, Diagnostic> {
        self.used.get((), || {
            let (mut used, mut ids) = (vec![false; self.tokens.len()], Vec::new());
            for tape in self.shelves.iter().map(|shelf| &shelf.tape) {
                for block in &tape.blocks {
                    tape.play(block, &mut ids)?;
                    ids.iter().for_each(|&id| used[id as usize] = true);
                }
            }
            Ok(used)
        })
    }

    /// The one to five words that a term typed by the user comes to under `text`, if the corpora have them all.
    pub fn spell(&self, written: &str, text: &TextSettings, unsplit: bool) -> Result<Option<Vec<u32>>, Diagnostics> {
        let (words, mut tokens) = (self.words(text)?, Vec::new());
        let emit = &mut |token: &str| tokens.push(token.to_owned());
        let _ = if unsplit { text.tokenizing.unsplit(written, emit) } else { text.tokenizing.split(written, emit) };
        let used = self.used_tokens()?;
        let occurs = |&word: &u32| used.iter().zip(0..).any(|(&used, token)| used && words.of(token) == Some(word));
        let find = |name: &str| words.find(name).filter(occurs);
        // A name is typed with its capital whether or not capitalised uses are dropped.
        self.with_rules(&WordSettings { drop: Vec::new(), ..text.words.clone() }, |rules| {
            let word_of = rules.compile();
            let kept =
                tokens.iter().map(|token| (token, word_of(token))).filter(|(_, word)| *word != Err(TakenOut::StopWord));
            // A stem copied from a table may not stem to itself.
            let found = kept.map(|(token, word)| find(&word.ok()?).or_else(|| find(token)));
            found.collect::<Option<Vec<_>>>().filter(|found| (1..=5).contains(&found.len()))
        })
    }

    pub fn scoring(&self, options: &LexiconOptions, text: &TextSettings) -> Result<Scoring, Diagnostics> {
        let (words, casing) = (self.words(text)?, text.words.casing);
        let [first, second] = options.lexicons.each_ref().map(|spec| self.inputs.lexicon(spec, casing));
        let lexicons = [first?, second?];
        let lookup = |word| {
            // The `whitespace` tokenizer leaves apostrophes and Unicode forms as they were typed.
            let spelt = text::entry(words.name(word), casing);
            let score = |side: usize| lexicons[side].score(&spelt).or(lexicons[side].is_category().then_some(0.0));
            if options.has_two() { [score(0), score(1)] } else { [score(0); 2] }
        };
        Ok(Scoring::new(words.len(), lookup, &options.stop_windows, options.missing))
    }

    pub fn cached_files(&self) -> usize {
        self.shelves.iter().map(|shelf| shelf.tape.cached_files).sum()
    }

    /// What was left out of each source, once however many tapes it is on.
    pub fn left_out(&self) -> Vec<LeftOut> {
        let mut sources = foldhash::HashSet::default();
        let tapes =
            self.shelves.iter().map(|shelf| &shelf.tape).filter(|tape| sources.insert(Arc::as_ptr(&tape.source)));
        tapes.flat_map(|tape| tape.left_out.clone()).collect()
    }

    /// Every file that was read, by its path.
    pub fn files(&self) -> Vec<InputFile> {
        let mut files = self.inputs.side_files();
        for tape in self.shelves.iter().map(|shelf| &shelf.tape) {
            let is_private = self.inputs.is_private(&tape.source);
            let own = tape.source.files.iter().zip(&tape.digests);
            files.extend(own.map(|(file, digest)| InputFile::new(file, digest, is_private)));
        }
        files.sort();
        files.dedup();
        for path in files.iter_mut().flat_map(|file| file.collection.iter_mut().chain([&mut file.path])) {
            *path = without_contacts(path);
        }
        files
    }
}
