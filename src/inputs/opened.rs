//! A study's corpora, lexicons and word lists, opened and checked as far as can be done without reading a corpus.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::lemmas::LemmaTables;
use crate::corpus::{self, LeftOut, ReadOptions, Source, SourceFile};
use crate::counts::FieldNeeds;
use crate::diagnostic::{Diagnostic, Diagnostics, Located};
use crate::lexicon::Lexicon;
use crate::once_map::OnceMap;
use crate::settings::{Corpus, Filter, LexiconSpec, Test, WordList};
use crate::text::{self, Casing};

pub struct Inputs {
    /// The folder that paths are relative to.
    root: PathBuf,
    /// Corpora that read the same files in the same way share a source. It is `None` if it could not be opened.
    sources: Vec<(ReadOptions, Option<Arc<Source>>)>,
    lexicons: OnceMap<(LexiconSpec, Casing), Lexicon>,
    word_lists: OnceMap<String, WordListFile>,
    pub lemmas: LemmaTables,
}

/// A file of `stop_words` or `exclude`.
pub struct WordListFile {
    /// Its path in the manifest.
    pub written: String,
    pub words: Vec<String>,
    pub file: SourceFile,
    pub digest: blake3::Hash,
}

impl Inputs {
    /// Opens as many of `corpora` as it can, and adds to `problems` for the others. `is_output` says whether a folder
    /// is a built site, which is never read as a corpus.
    pub fn open(
        root: &Path,
        corpora: &[Arc<Corpus>],
        is_output: &(dyn Fn(&Path) -> bool + Sync),
        problems: &mut Diagnostics,
    ) -> Self {
        let mut inputs = Self {
            root: root.to_owned(),
            sources: Vec::new(),
            lexicons: OnceMap::default(),
            word_lists: OnceMap::default(),
            lemmas: LemmaTables::new(root),
        };
        for corpus in corpora {
            if inputs.sources.iter().all(|(options, _)| *options != corpus.read) {
                let source = problems.keep(Source::open(&corpus.read, root, is_output));
                inputs.sources.push((corpus.read.clone(), source.map(Arc::new)));
            }
            problems.keep(check_dates(corpus));
            if let Some(source) = inputs.source(corpus) {
                problems.keep(FieldNeeds::default().add_corpus(corpus, source));
            }
        }
        inputs
    }

    pub fn source(&self, corpus: &Corpus) -> Option<&Arc<Source>> {
        self.sources.iter().find(|(options, _)| *options == corpus.read)?.1.as_ref()
    }

    pub fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.sources.iter().flat_map(|(_, source)| source)
    }

    pub fn is_count_table(&self, corpus: &Corpus) -> bool {
        self.source(corpus).is_some_and(|source| source.is_count_table())
    }

    /// How many files the corpora have.
    pub fn file_count(&self) -> usize {
        self.sources().map(|source| source.files.len()).sum()
    }

    /// The known exports among the corpora's files.
    pub fn recognised(&self) -> Vec<LeftOut> {
        self.sources().flat_map(|source| source.recognised()).collect()
    }

    pub fn lexicon(&self, spec: &LexiconSpec, casing: Casing) -> Result<Arc<Lexicon>, Diagnostics> {
        let load = || Lexicon::load(&spec.origin, &spec.scores, casing, &self.root);
        self.lexicons.get((spec.clone(), casing), load)
    }

    pub fn word_list(&self, list: &WordList) -> Result<Vec<String>, Diagnostic> {
        match list {
            WordList::Language(name) => Ok(text::stop_list(name)),
            WordList::Words(words) => Ok(words.clone()),
            WordList::File(path) => {
                let read = || {
                    let (words, file, digest) = corpus::read_word_list(path, &self.root)?;
                    Ok::<_, Diagnostic>(WordListFile { written: path.value.clone(), words, file, digest })
                };
                Ok(self.word_lists.get(path.value.clone(), read)?.words.clone())
            }
        }
    }

    /// The files of lexicons, metadata and lemmas that have been read, with their digests.
    pub fn table_files(&self) -> Vec<(SourceFile, blake3::Hash)> {
        let lexicons = self.lexicons.values().into_iter().filter_map(|lexicon| lexicon.file.clone());
        let metadata = self.sources().filter_map(|source| source.metadata_file.clone());
        lexicons.chain(metadata).chain(self.lemmas.files()).collect()
    }

    /// The files of word lists that have been read.
    pub fn word_list_files(&self) -> Vec<Arc<WordListFile>> {
        self.word_lists.values()
    }
}

/// Checks the corpus's zone and date format, and that each bound of its tests is a number or a date.
fn check_dates(corpus: &Corpus) -> Result<(), Diagnostics> {
    let dates = corpus.dates()?;
    let of_filters = corpus.filters.iter().filter_map(|filter| match &filter.value {
        Filter::Where { test, .. } => Some(&**test),
        Filter::DropDuplicates | Filter::Span(_) => None,
    });
    let of_fields = corpus.fields.iter().flat_map(|field| &field.values).map(|(_, test)| test);
    let not_numbers = of_filters.chain(of_fields).flat_map(bounds).filter(|bound| bound.parse::<f64>().is_err());
    Diagnostics::gather(not_numbers.map(|bound| dates.span(bound))).map(drop)
}

fn bounds(test: &Test) -> Vec<&Located<String>> {
    match test {
        Test::Between { min, max } => min.iter().chain(max).collect(),
        Test::Not(test) => bounds(test),
        Test::All(tests) => tests.iter().flat_map(bounds).collect(),
        Test::OneOf(_) | Test::Matches(_) | Test::Last { .. } => Vec::new(),
    }
}
