//! Everything that can be checked before a corpus is read: files, headers, fields, lexicons, word lists and notes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{InputFile, privacy};
use crate::corpus::date::Dates;
use crate::corpus::{self, LeftOut, ReadOptions, Source, SourceFile};
use crate::counts::{DEFAULT_UNIT_FIELDS, Needs, means_document};
use crate::diagnostic::{Diagnostic, Diagnostics, Located};
use crate::lexicon::Lexicon;
use crate::manifest::{
    self, Analysis, Corpus, Design, Filter, LexiconSpec, Notes, Periods, Scores, Study, Test, TextSettings, WordList,
};
use crate::once_map::OnceMap;
use crate::text::{self, Casing, Tokenizing};

pub struct Inputs<'a> {
    pub study: &'a Study,
    /// The manifest whose cache to use, if any.
    pub cached_as: Option<PathBuf>,
    pub(super) plan: Vec<Reading>,
    sources: Vec<(ReadOptions, Option<Arc<Source>>)>,
    lexicons: OnceMap<(LexiconSpec, Casing), Lexicon>,
    word_lists: OnceMap<String, ListFile>,
}

/// A file of `stop_words` or `exclude`.
struct ListFile {
    /// Its path in the manifest.
    written: String,
    words: Vec<String>,
    file: SourceFile,
    digest: blake3::Hash,
}

/// One pass over a source, which serves every corpus and analysis that tokenises it this way.
pub(super) struct Reading {
    pub source: Arc<Source>,
    pub options: ReadOptions,
    pub tokenizing: Tokenizing,
    pub needs: Needs,
}

impl Reading {
    pub fn is_of(&self, source: &Arc<Source>, tokenizing: &Tokenizing) -> bool {
        Arc::ptr_eq(&self.source, source) && self.tokenizing == *tokenizing
    }
}

impl<'a> Inputs<'a> {
    /// `is_output` says whether a folder is a built site, which is never read as a corpus.
    pub fn open(study: &'a Study, is_output: &(dyn Fn(&Path) -> bool + Sync)) -> Result<Self, Diagnostics> {
        let (lexicons, word_lists) = Default::default();
        let mut inputs = Self { study, cached_as: None, plan: Vec::new(), sources: Vec::new(), lexicons, word_lists };
        let mut problems = Diagnostics::default();
        for corpus in &study.corpora {
            if !inputs.sources.iter().any(|(options, _)| *options == corpus.read) {
                let source = problems.keep(Source::open(&corpus.read, &study.root, is_output));
                inputs.sources.push((corpus.read.clone(), source.map(Arc::new)));
            }
            problems.keep(check_dates(corpus));
            problems.keep(inputs.source(corpus).map_or(Ok(()), |source| Needs::default().add_corpus(corpus, source)));
        }
        for lexicon in study.lexicons.iter().filter(|lexicon| matches!(lexicon.origin, crate::lexicon::Origin::File(_)))
        {
            problems.keep(inputs.lexicon(lexicon, Casing::Standard));
        }
        problems.keep(inputs.read_notes(study.intro.as_ref()));
        let mut plan = Vec::new();
        for analysis in &study.analyses {
            problems.keep(inputs.check(analysis));
            problems.keep(inputs.add_readings(&mut plan, analysis));
        }
        inputs.plan = plan;
        problems.or(inputs)
    }

    /// How many bytes a build reads.
    pub fn bytes(&self) -> u64 {
        self.plan.iter().flat_map(|reading| &reading.source.files).map(|file| file.bytes).sum()
    }

    /// How many files the corpora have.
    pub fn file_count(&self) -> usize {
        self.sources.iter().flat_map(|(_, source)| source).map(|source| source.files.len()).sum()
    }

    /// The known exports among the corpora's files.
    pub fn recognised(&self) -> Vec<LeftOut> {
        self.sources.iter().flat_map(|(_, source)| source).flat_map(|source| source.recognised()).collect()
    }

    pub(super) fn source(&self, corpus: &Corpus) -> Option<&Arc<Source>> {
        self.sources.iter().find(|(options, _)| *options == corpus.read)?.1.as_ref()
    }

    /// Plans to read an analysis's corpora with the fields that it uses, and those of its priors.
    fn add_readings(&self, plan: &mut Vec<Reading>, analysis: &Analysis) -> Result<(), Diagnostics> {
        let (mut problems, design) = (Diagnostics::default(), &analysis.design);
        for corpus in design.corpora() {
            let is_field = |by: &&Located<String>| {
                !matches!(design, Design::Groups(_))
                    || self.source(corpus).is_some_and(|source| !means_document(by, corpus, source))
            };
            for text in analysis.texts() {
                for field in [design.by().filter(is_field), design.name_by()] {
                    problems.keep(self.add_reading(plan, corpus, text, field));
                }
            }
        }
        // Tf-idf is compared with log-odds under its own `text`, so any of the analysis's may meet a prior.
        for corpus in analysis.measures.iter().filter_map(|measure| measure.kind.as_group()?.background()) {
            problems.keep(Diagnostics::gather(analysis.texts().map(|text| self.add_reading(plan, corpus, text, None))));
        }
        problems.or(())
    }

    pub(super) fn add_reading(
        &self,
        plan: &mut Vec<Reading>,
        corpus: &Corpus,
        text: &TextSettings,
        by: Option<&Located<String>>,
    ) -> Result<(), Diagnostics> {
        let Some(source) = self.source(corpus) else { return Ok(()) };
        let known = plan.iter().position(|reading| reading.is_of(source, &text.tokenizing));
        let index = known.unwrap_or_else(|| {
            let (options, tokenizing) = (corpus.read.clone(), text.tokenizing.clone());
            plan.push(Reading { source: source.clone(), options, tokenizing, needs: Needs::default() });
            plan.len() - 1
        });
        let needs = &mut plan[index].needs;
        if corpus.unit.is_none() && (self.study.uncertainty.is_some() || corpus.pool_units || source.is_count_table()) {
            let present = DEFAULT_UNIT_FIELDS.into_iter().filter(|field| corpus.has_field(field, source));
            present.into_iter().try_for_each(|field| needs.add_field(&field.to_owned().into(), corpus, source))?;
        }
        by.map_or(Ok(()), |field| needs.add_field(field, corpus, source))?;
        needs.add_corpus(corpus, source)
    }

    fn check(&self, analysis: &Analysis) -> Result<(), Diagnostics> {
        let mut problems = Diagnostics::default();
        problems.keep(self.read_notes(analysis.notes.as_ref()));
        for words in analysis.texts().map(|text| &text.words) {
            problems.keep(Diagnostics::gather(
                words.stop_words.iter().chain(&words.exclude).map(|list| self.word_list(list)),
            ));
            problems.keep(words.vocabulary.as_ref().map(|lexicon| self.lexicon(lexicon, words.casing)).transpose());
        }
        for measure in &analysis.measures {
            problems.keep(self.read_notes(measure.notes.as_ref()));
            if let Some(Scores::Lexicon(options)) = measure.kind.as_shift().map(|shift| &shift.scores) {
                problems.keep(Diagnostics::gather(
                    options.lexicons.iter().map(|spec| self.lexicon(spec, measure.text.words.casing)),
                ));
            }
        }
        let is_counts = |corpus: &&Arc<Corpus>| self.source(corpus).is_some_and(|source| source.is_count_table());
        if let Some(corpus) = analysis.design.corpora().into_iter().find(is_counts) {
            for (what, place) in analysis.needs_of_running_text() {
                let problem =
                    Diagnostic::new(format!("{what} needs running text, and `{}` is a count table", corpus.name));
                problems.push(problem.at(place).hint("remove it, or read the texts themselves"));
            }
        }
        if let Design::Timeline(timeline) = &analysis.design
            && let (Periods::Every(_), Ok(dates)) = (*timeline.periods, dates_of(&timeline.corpus))
        {
            let written = timeline.start.iter().chain(timeline.events.iter().map(|(date, _)| date));
            problems.keep(Diagnostics::gather(written.map(|date| dates.span(date))));
        }
        problems.or(())
    }

    pub(super) fn lexicon(&self, spec: &LexiconSpec, casing: Casing) -> Result<Arc<Lexicon>, Diagnostics> {
        self.lexicons
            .get((spec.clone(), casing), || Lexicon::load(&spec.origin, &spec.scores, casing, &self.study.root))
    }

    pub(super) fn word_list(&self, list: &WordList) -> Result<Vec<String>, Diagnostic> {
        match list {
            WordList::Language(name) => Ok(text::stop_list(name)),
            WordList::Words(words) => Ok(words.clone()),
            WordList::File(path) => {
                let read = || {
                    let (words, file, digest) = corpus::read_word_list(path, &self.study.root)?;
                    Ok::<_, Diagnostic>(ListFile { written: path.value.clone(), words, file, digest })
                };
                Ok(self.word_lists.get(path.value.clone(), read)?.words.clone())
            }
        }
    }

    fn read_notes(&self, notes: Option<&Notes>) -> Result<(), Diagnostic> {
        let Some(Notes::File(path)) = notes else { return Ok(()) };
        let placed = |problem: Diagnostic| if problem.place.is_some() { problem } else { problem.at(&path.place) };
        manifest::read_text(&self.study.root.join(&path.value)).map(drop).map_err(placed)
    }

    /// The lexicons, metadata and word lists that were read from files.
    pub(super) fn side_files(&self) -> Vec<InputFile> {
        let private: Vec<&Analysis> = privacy::private_analyses(self.study).collect();
        let (lexicons, lists) = (self.lexicons.values(), self.word_lists.values());
        let lexicons = lexicons.iter().filter_map(|lexicon| lexicon.file.as_ref());
        let metadata = self.sources.iter().filter_map(|(_, source)| source.as_ref()?.metadata_file.as_ref());
        let tables = lexicons.chain(metadata).map(|(file, digest)| InputFile::new(file, digest, !private.is_empty()));
        let list_file = |list: &Arc<ListFile>| {
            let is_private = private.iter().any(|analysis| privacy::taken_out(analysis).contains(&list.written));
            InputFile { entries: Some(list.words.len()), ..InputFile::new(&list.file, &list.digest, is_private) }
        };
        tables.chain(lists.iter().map(list_file)).collect()
    }

    pub(super) fn list_entries(&self) -> BTreeMap<String, usize> {
        self.word_lists.values().iter().map(|list| (list.written.clone(), list.words.len())).collect()
    }

    /// Whether a private analysis reads `source`, or any analysis has it as a prior that is not public.
    pub(super) fn is_private(&self, source: &Arc<Source>) -> bool {
        self.study.analyses.iter().any(|analysis| {
            let priors = analysis.measures.iter().filter_map(|measure| measure.kind.as_group()?.background());
            let corpora: Vec<&Arc<Corpus>> = analysis.design.corpora().into_iter().chain(priors).collect();
            let is_read = corpora.iter().filter_map(|corpus| self.source(corpus)).any(|own| Arc::ptr_eq(own, source));
            is_read && privacy::is_private(self.study, corpora)
        })
    }
}

fn dates_of(corpus: &Corpus) -> Result<Dates, Diagnostics> {
    Dates::new(corpus.date_format.as_ref(), corpus.timezone.as_ref())
}

/// Checks the corpus's zone and date format, and that each bound of its tests is a number or a date.
fn check_dates(corpus: &Corpus) -> Result<(), Diagnostics> {
    fn bounds(test: &Test) -> Vec<&Located<String>> {
        match test {
            Test::Between { min, max } => min.iter().chain(max).collect(),
            Test::Not(test) => bounds(test),
            Test::All(tests) => tests.iter().flat_map(bounds).collect(),
            Test::OneOf(_) | Test::Matches(_) | Test::Last { .. } => Vec::new(),
        }
    }
    let dates = dates_of(corpus)?;
    let filters = corpus
        .filters
        .iter()
        .filter_map(|filter| if let Filter::Where { test, .. } = &filter.value { Some(&**test) } else { None });
    let tests = filters.chain(corpus.fields.iter().flat_map(|field| &field.values).map(|(_, test)| test));
    let not_numbers = tests.flat_map(bounds).filter(|bound| bound.parse::<f64>().is_err());
    Diagnostics::gather(not_numbers.map(|bound| dates.span(bound))).map(drop)
}
