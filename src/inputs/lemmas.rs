//! The tables of lemmas that a study names, each read once, and the check that annotations are there to be used.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::corpus::{self, LemmaFile, Source, SourceFile};
use crate::diagnostic::{Diagnostic, Located};
use crate::once_map::OnceMap;
use crate::settings::{Corpus, Lemmas, WordSettings};
use crate::text::{Casing, LemmaTable, Lemmatizer};

pub struct LemmaTables {
    root: PathBuf,
    tables: OnceMap<(String, Casing), Loaded>,
}

struct Loaded {
    table: Arc<LemmaTable>,
    file: (SourceFile, blake3::Hash),
}

impl LemmaTables {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), tables: OnceMap::default() }
    }

    pub fn lemmatizer(&self, settings: &WordSettings) -> Result<Lemmatizer, Diagnostic> {
        Ok(match &settings.lemmas {
            None => Lemmatizer::Off,
            Some(Lemmas::Annotated) => Lemmatizer::Annotations,
            Some(Lemmas::English) => Lemmatizer::Table(LemmaTable::english()),
            Some(Lemmas::File(path)) => {
                let loaded =
                    self.tables.get((path.value.clone(), settings.casing), || self.load(path, settings.casing));
                Lemmatizer::Table(loaded?.table.clone())
            }
        })
    }

    /// The files that have been read, with their digests.
    pub fn files(&self) -> Vec<(SourceFile, blake3::Hash)> {
        self.tables.values().iter().map(|loaded| loaded.file.clone()).collect()
    }

    fn load(&self, path: &Located<String>, casing: Casing) -> Result<Loaded, Diagnostic> {
        let LemmaFile { rows, file, digest } = corpus::read_lemma_table(path, &self.root)?;
        // The id goes into opaque names, where a run of digits could pass for a telephone number.
        let id = digest.as_bytes()[..8].iter().map(|byte| char::from(b'a' + byte % 26)).collect();
        let table = LemmaTable::new(id, rows.iter().map(|[form, lemma]| [form.as_str(), lemma.as_str()]), casing);
        Ok(Loaded { table: Arc::new(table), file: (file, digest) })
    }
}

/// A count table passes, since `count` has applied these keys to its terms.
pub(super) fn check_annotations(corpus: &Corpus, source: &Source, words: &WordSettings) -> Result<(), Diagnostic> {
    let Some(key) = words.key_needing_annotations().filter(|_| !source.is_count_table()) else { return Ok(()) };
    let Some(file) = source.file_without_annotations() else { return Ok(()) };
    let problem = Diagnostic::new(format!("`{key}` needs CoNLL-U, which `{}` is not", file.shown));
    let hint = "tag the text with a tool such as UDPipe or Stanza, or remove the key; `lemmas: english` or a table of \
                lemmas needs no tags";
    Err(problem.at(&corpus.place).hint(hint))
}
