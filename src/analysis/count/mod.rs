//! One corpus as a count table, from which the study gives the totals that it gives from the text.
//!
//! A table's terms go through steps 3 to 9 of `text` when it is read, so it holds only what those steps leave alone:
//! see [`spelling`]. Only [`withholding`] depends on the rest of the corpus, so the tables of its parts, which withhold
//! nothing, add up.

mod cautions;
mod naming;
mod rows;
mod spelling;
mod terms;
mod withholding;

use std::borrow::Cow;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

pub use self::rows::DateUnit;
use self::rows::Groups;
use self::terms::WrittenTerms;
use self::withholding::Withholding;
use super::library::Library;
use super::{Inputs, Warning, privacy};
use crate::corpus::{LeftOut, Source, field_key};
use crate::counts::{
    Bins, CountTable, Counts, Division, OPAQUE_PREFIX, Selected, Selection, Steps, TokenCounts, Units, means_document,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Located};
use crate::manifest::{Analysis, Corpus, Study, TextSettings};
use crate::tape::{Limits, Progress};

pub struct CountQuery<'a> {
    pub corpus: &'a Arc<Corpus>,
    /// The corpora in which its terms are judged too; see [`Served::beside`].
    pub beside: &'a [Arc<Corpus>],
    pub by: &'a [String],
    /// What to round the corpus's dates down to. They are a column then, whether or not `by` has them.
    pub every: Option<DateUnit>,
    pub served: &'a Served,
}

impl CountQuery<'_> {
    /// How many bytes it reads.
    pub fn bytes(&self, inputs: &Inputs) -> u64 {
        let mut sources: Vec<_> =
            self.beside.iter().chain([self.corpus]).filter_map(|own| inputs.source(own)).collect();
        sources.sort_by_key(|source| Arc::as_ptr(source));
        sources.dedup_by_key(|source| Arc::as_ptr(source));
        sources.iter().flat_map(|source| &source.files).map(|file| file.bytes).sum()
    }
}

/// The `text` settings that a table is made for.
pub struct Served {
    /// It decides what a token is, and how many make a term.
    text: TextSettings,
    /// Those of each analysis and measure, by its id.
    others: Vec<(String, TextSettings)>,
    analyses: Vec<Analysis>,
}

impl Served {
    /// Those of the whole study, or of the analysis or the `analysis/measure` called `id`.
    pub fn new(study: &Study, id: Option<&str>) -> Result<Self, Diagnostic> {
        let mut others = Vec::new();
        for analysis in &study.analyses {
            others.push((analysis.id.clone(), analysis.text.clone()));
            let measures = analysis.measures.iter();
            others.extend(measures.map(|measure| (format!("{}/{}", analysis.id, measure.id), measure.text.clone())));
        }
        let mut analyses = study.analyses.clone();
        let Some(id) = id else { return Ok(Self { text: study.text.clone(), others, analyses }) };
        let Some((_, text)) = others.iter().find(|(own, _)| own == id).cloned() else {
            let problem = Diagnostic::new(format!("no analysis or measure has the id `{id}`"));
            return Err(problem.suggest(id, "ids", others.iter().map(|(own, _)| own)));
        };
        others.retain(|(own, _)| own.split('/').next() == Some(id));
        analyses.retain(|analysis| id.split('/').next() == Some(&analysis.id));
        Ok(Self { text, others, analyses })
    }

    /// The other corpora that analyses set beside the files of `corpus`, directly or through each other, if any of
    /// them all is private. A term that is rare in one has to meet its uses in the others.
    pub fn beside(&self, study: &Study, corpus: &Arc<Corpus>) -> Vec<Arc<Corpus>> {
        let (mut linked, mut visited) = (vec![corpus], 0);
        while let Some(&known) = linked.get(visited) {
            let sets = self.analyses.iter().map(|analysis| analysis.design.corpora());
            for other in sets.filter(|corpora| corpora.iter().any(|own| own.read == known.read)).flatten() {
                if linked.iter().all(|own| own.name != other.name) {
                    linked.push(other);
                }
            }
            visited += 1;
        }
        if !privacy::is_private(study, linked.iter().copied()) {
            return Vec::new();
        }
        linked.into_iter().skip(1).cloned().collect()
    }

    /// Each way of making words that the table serves, with the first analysis or measure that has it.
    fn distinct_settings(&self) -> Vec<(Option<&str>, &TextSettings)> {
        let mut distinct: Vec<(Option<&str>, &TextSettings)> = Vec::new();
        for (id, text) in self.others.iter().map(|(id, text)| (Some(id.as_str()), text)).chain([(None, &self.text)]) {
            if self.can_serve(text) && distinct.iter().all(|(_, known)| known.words != text.words) {
                distinct.push((id, text));
            }
        }
        distinct
    }

    fn can_serve(&self, other: &TextSettings) -> bool {
        let has_same_terms = *self.text.ngrams == 1 || other.words == self.text.words;
        other.tokenizing == self.text.tokenizing && other.ngrams == self.text.ngrams && has_same_terms
    }
}

/// A count table. Its rows are in the order of their fields' values and then of their terms, byte by byte.
pub struct CountedRows {
    /// The names of the columns before `term` and `count`.
    pub fields: Vec<String>,
    pub documents: u64,
    /// What one document is called.
    pub noun: &'static str,
    pub left_out: Vec<LeftOut>,
    /// How many of its terms have opaque names.
    pub withheld: usize,
    pub warnings: Vec<Warning>,
    /// What a study that reads the table must do differently.
    pub notes: Vec<String>,
    groups: Groups,
    terms: WrittenTerms,
    bins: Vec<Counts>,
    /// For each group, the row after its last.
    ends: Vec<usize>,
}

impl CountedRows {
    pub fn rows(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn total(&self) -> f64 {
        self.bins.iter().fold(0.0, |sum, counts| sum + counts.total())
    }

    /// A row's group, and its place among that group's terms.
    fn locate(&self, row: usize) -> (usize, usize) {
        let group = self.ends.partition_point(|&end| end <= row);
        (group, row + self.bins[group].terms.len() - self.ends[group])
    }

    pub fn value(&self, row: usize, field: usize) -> Option<&str> {
        self.groups.value(self.locate(row).0, field)
    }

    pub fn term(&self, row: usize) -> Cow<'_, str> {
        let (group, index) = self.locate(row);
        self.terms.name(self.bins[group].terms[index])
    }

    pub fn count(&self, row: usize) -> f64 {
        let (group, index) = self.locate(row);
        self.bins[group].counts[index]
    }

    pub fn distinct_terms(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let mut used = FixedBitSet::with_capacity(self.terms.len());
        used.extend(self.bins.iter().flat_map(|counts| &counts.terms).map(|&term| term as usize));
        used.into_ones().map(|term| self.terms.name(term as u32))
    }

    pub fn distinct_values(&self) -> impl Iterator<Item = &str> {
        self.groups.distinct_values()
    }
}

pub fn count(inputs: &Inputs, query: &CountQuery, progress: Progress) -> Result<CountedRows, Diagnostics> {
    let CountQuery { corpus, served: Served { text, .. }, .. } = *query;
    let unread = || Diagnostic::new(format!("the corpus `{}` was not read", corpus.name));
    let source = inputs.source(corpus).ok_or_else(unread)?;
    let fields = fields(query, source)?;
    let columns = column_names(&fields)?;
    let mut plan = Vec::new();
    inputs.add_reading(&mut plan, corpus, text, None)?;
    let stored = fields.iter().filter(|field| !means_document(field, corpus, source));
    Diagnostics::gather(stored.map(|field| inputs.add_reading(&mut plan, corpus, text, Some(field))))?;
    Diagnostics::gather(query.beside.iter().map(|other| inputs.add_reading(&mut plan, other, text, None)))?;
    let library = Library::read(inputs, &plan, Limits::default(), progress)?;
    let corpora = select(&library, query)?;
    let selected = &corpora[0];
    let is_private =
        !source.is_stdin() && privacy::is_private(inputs.study, corpora.iter().map(|own| &own.fields.corpus));

    let (groups, bins) = Groups::new(selected, &fields, query.every, is_private.then_some(text))?;
    let units = units_to_pool(selected, &fields)?;
    let division = Division { parts: vec![selected.part(0, bins)], bins: groups.len() };
    let (tokens, table) = count_all(&library, query.served, &corpora, division, units.as_ref())?;
    let Withholding { names, unserved } = match is_private {
        true => withholding::of(&library, query.served, &corpora, &tokens, &table)?,
        false => Withholding::default(),
    };
    drop(tokens);
    let CountTable { terms, mut bins, .. } = table;
    bins.truncate(groups.len());
    let terms = WrittenTerms::new(terms, names, &mut bins);

    let ends = bins.iter().scan(0, |rows, counts| Some(*rows + counts.terms.len()).inspect(|&end| *rows = end));
    let mut tally = CountedRows {
        ends: ends.collect(),
        documents: selected.ledger.kept,
        noun: selected.ledger.noun,
        left_out: selected.ledger.left_out.clone(),
        withheld: 0,
        warnings: Vec::new(),
        notes: cautions::notes(text, &fields, &columns),
        fields: columns,
        groups,
        terms,
        bins,
    };
    if tally.rows() == 0 && !source.is_stdin() {
        let problem = Diagnostic::new(format!("the corpus `{}` has no term to count", corpus.name)).at(&corpus.place);
        return Err(problem.hint("check its `text_column`, and what the steps of `text` take out").into());
    }
    if is_private {
        tally.withheld = tally.distinct_terms().filter(|term| term.starts_with(OPAQUE_PREFIX)).count();
        tally.notes.extend(cautions::privacy_notes(&tally));
    }
    tally.warnings = cautions::warnings(&tally, selected, &fields, query.served, units.as_ref());
    tally.warnings.extend(super::misread::in_corpus(selected));
    tally.warnings.extend(unserved.as_deref().map(cautions::unserved_list));
    Ok(tally)
}

/// The counted corpus, and then those beside it that have any other text.
fn select(library: &Library, query: &CountQuery) -> Result<Vec<Selected>, Diagnostics> {
    let all = [query.corpus].into_iter().chain(query.beside);
    let mut corpora = Diagnostics::gather(all.map(|corpus| library.select(corpus, &query.served.text.tokenizing)))?;
    let own = corpora[0].selection.clone();
    let is_within = |other: &Selection| {
        let has_tokens = own.tokens.start <= other.tokens.start && other.tokens.end <= own.tokens.end;
        Arc::ptr_eq(&own.tape, &other.tape) && has_tokens && other.documents.is_subset(&own.documents)
    };
    corpora.retain(|other| other.fields.corpus.name == query.corpus.name || !is_within(&other.selection));
    Ok(corpora)
}

/// The tokens and terms in the bins of `own`, which divides the first of `corpora`, and then in a bin for each other.
fn count_all(
    library: &Library,
    served: &Served,
    corpora: &[Selected],
    own: Division,
    units: Option<&Units>,
) -> Result<(TokenCounts, CountTable), Diagnostics> {
    let text = &served.text;
    let with_others = |mut division: Division| {
        for (index, corpus) in corpora.iter().enumerate().skip(1) {
            division.parts.push(corpus.part(index, Bins::All(division.bins as u32)));
            division.bins += 1;
        }
        division
    };
    let pooled = |units| Ok::<_, Diagnostics>(own.pooled(&[true], units, &*library.words(text)?, *text.ngrams)?);
    let pooled = units.map(pooled).transpose()?.map(with_others);
    let words = if *text.ngrams > 1 { library.words(text)? } else { Arc::new(spelling::words(library, served)?) };
    let steps = Steps { ngrams: *text.ngrams, min_count: None, sample: None, seed: 0 };
    let tokens = TokenCounts::new(&Arc::new(with_others(own)), library.tokens.len())?;
    let table = CountTable::new(&tokens, pooled, &words, &steps)?;
    Ok((tokens, table))
}

/// The fields that tell rows apart, each once.
fn fields(query: &CountQuery, source: &Source) -> Result<Vec<Located<String>>, Diagnostic> {
    let corpus = query.corpus;
    let date = query.every.and(corpus.date_column.as_ref());
    if date.is_some_and(|field| corpus.has_default_dates && !corpus.has_field(field, source)) {
        let problem = Diagnostic::new(format!("`--every` needs dates, and `{}` has none", corpus.name));
        return Err(problem.at(&corpus.place).hint("name the field that holds them with `date_column`"));
    }
    let mut fields: Vec<Located<String>> = Vec::new();
    for name in query.by.iter().chain(date.map(|field| &field.value)) {
        let key = field_key(name);
        if source.holds_text(&key) {
            let problem = Diagnostic::new(format!("`{name}` is the documents' text, which a count table never holds"));
            return Err(problem.hint("give `--by` another field"));
        }
        if source.is_count_table() && means_document(name, corpus, source) {
            let problem = Diagnostic::new(format!("`{}` is a count table, which has no documents", corpus.name));
            return Err(problem.hint("give `--by` the column that tells its texts apart, or `file`"));
        }
        if fields.iter().all(|known| field_key(known) != key) {
            fields.push(name.trim().to_owned().into());
        }
    }
    Ok(fields)
}

/// The fields' own names, but for those that would not be read back as the same field.
fn column_names(fields: &[Located<String>]) -> Result<Vec<String>, Diagnostic> {
    let name = |field: &Located<String>| {
        let key = field_key(field);
        if !["term", "count", "text"].contains(&key.as_str()) && !key.starts_with(['=', '+', '-', '@']) {
            return Ok(field.value.clone());
        }
        let name = format!("field_{}", field.value);
        if fields.iter().any(|other| field_key(other) == field_key(&name)) {
            let problem = Diagnostic::new(format!("`{}` and `{name}` would be one column", field.value));
            return Err(problem.hint("leave one of them out of `--by`"));
        }
        Ok(name)
    };
    fields.iter().map(name).collect()
}

/// The units of `pool: units`, unless the table tells them apart, so that a study which reads it can do the pooling.
fn units_to_pool(selected: &Selected, fields: &[Located<String>]) -> Result<Option<Units>, Diagnostic> {
    if !selected.fields.corpus.pool_units {
        return Ok(None);
    }
    let units = Units::new(std::slice::from_ref(selected), None)?;
    let unnamed = if selected.weights.is_some() { "file" } else { "document" };
    let unit = field_key(units.fields[0].as_deref().unwrap_or(unnamed));
    // A document whose unit is blank is a unit by itself, which its blank cell cannot say.
    let has_blanks = units.fields[0].is_some() && units.total > units.names.len();
    Ok(Some(units).filter(|_| has_blanks || fields.iter().all(|field| field_key(field) != unit)))
}
