//! Counts one corpus, by the fields that a query names.

use std::sync::Arc;

use super::rows::{DateUnit, RowGroups};
use super::served::Served;
use super::table::CountedRows;
use super::terms::WrittenTerms;
use super::withholding::{self, Withholding};
use super::{cautions, spelling};
use crate::corpus::{Source, field_key};
use crate::counts::{
    Bins, CountTable, Division, OPAQUE_PREFIX, Selected, Selection, Steps, TokenCounts, Units, means_document,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Located};
use crate::inputs::{Inputs, Tapes};
use crate::settings::Corpus;
use crate::study::checks::misread;
use crate::study::open::OpenStudy;
use crate::tables::privacy;
use crate::tape::Progress;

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
        let mut sources: Vec<_> = self
            .beside
            .iter()
            .chain(self.served.pool())
            .chain([self.corpus])
            .filter_map(|own| inputs.source(own))
            .collect();
        sources.sort_by_key(|source| Arc::as_ptr(source));
        sources.dedup_by_key(|source| Arc::as_ptr(source));
        sources.iter().flat_map(|source| &source.files).map(|file| file.bytes).sum()
    }
}

pub fn count(open: &OpenStudy, query: &CountQuery, progress: Progress) -> Result<CountedRows, Diagnostics> {
    let CountQuery { corpus, served: Served { text, .. }, .. } = *query;
    let unread = || Diagnostic::new(format!("the corpus `{}` was not read", corpus.name));
    let source = open.inputs.source(corpus).ok_or_else(unread)?;
    let fields = fields(query, source)?;
    let columns = column_names(&fields)?;
    let tapes = read(open, query, source, &fields, progress)?;
    let corpora = select(&tapes, query)?;
    let selected = &corpora[0];
    let is_private =
        !source.is_stdin() && privacy::is_private(open.study.output.private, corpora.iter().map(Selected::corpus));

    let (groups, bins) = RowGroups::new(selected, &fields, query.every, is_private.then_some(text))?;
    let units = units_to_pool(selected, &fields)?;
    let division = Division { portions: vec![selected.portion(0, bins)], bins: groups.len() };
    let (tokens, table) = count_all(&tapes, query.served, &corpora, division, units.as_ref())?;
    let Withholding { names, unserved } = if is_private {
        withholding::of(&tapes, query.served, &corpora, &tokens, &table)?
    } else {
        Withholding::default()
    };
    drop(tokens);
    let CountTable { terms, mut bins, .. } = table;
    bins.truncate(groups.len());
    let terms = WrittenTerms::new(terms, names, &mut bins);

    let ends = bins.iter().scan(0, |end, counts| {
        *end += counts.terms.len();
        Some(*end)
    });
    let mut rows = CountedRows {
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
    if rows.rows() == 0 && !source.is_stdin() {
        let problem = Diagnostic::new(format!("the corpus `{}` has no term to count", corpus.name)).at(&corpus.place);
        return Err(problem.hint("check its `text_column`, and what the steps of `text` take out").into());
    }
    if is_private {
        rows.withheld = rows.distinct_terms().filter(|term| term.starts_with(OPAQUE_PREFIX)).count();
        rows.notes.extend(cautions::privacy_notes(&rows));
    }
    rows.warnings = cautions::warnings(&rows, selected, &fields, query.served, units.as_ref());
    rows.warnings.extend(misread::in_corpus(selected));
    rows.warnings.extend(unserved.as_deref().map(cautions::unserved_list));
    Ok(rows)
}

/// The counted corpus with the stored ones of `fields`, and the corpora beside it.
fn read<'a>(
    open: &'a OpenStudy,
    query: &CountQuery,
    source: &Source,
    fields: &[Located<String>],
    progress: Progress,
) -> Result<Tapes<'a>, Diagnostics> {
    let (inputs, corpus, text) = (&open.inputs, query.corpus, &query.served.text);
    let mut plan = open.new_plan();
    plan.add(inputs, corpus, text, None)?;
    let stored = fields.iter().filter(|field| !means_document(field, corpus, source));
    Diagnostics::gather(stored.map(|field| plan.add(inputs, corpus, text, Some(field))))?;
    Diagnostics::gather(query.beside.iter().map(|other| plan.add(inputs, other, text, None)))?;
    open.read_only(plan, progress)
}

/// The counted corpus, and then those beside it that have any other text.
fn select(tapes: &Tapes, query: &CountQuery) -> Result<Vec<Selected>, Diagnostics> {
    let all = [query.corpus].into_iter().chain(query.beside);
    let mut corpora = Diagnostics::gather(all.map(|corpus| tapes.select(corpus, &query.served.text)))?;
    let own = corpora[0].selection.clone();
    let is_within = |other: &Selection| {
        let has_tokens = own.tokens.start <= other.tokens.start && other.tokens.end <= own.tokens.end;
        Arc::ptr_eq(&own.tape, &other.tape) && has_tokens && other.documents.is_subset(&own.documents)
    };
    corpora.retain(|other| other.corpus().name == query.corpus.name || !is_within(&other.selection));
    Ok(corpora)
}

/// The tokens and terms in the bins of `own`, which divides the first of `corpora`, and then in a bin for each other.
fn count_all(
    tapes: &Tapes,
    served: &Served,
    corpora: &[Selected],
    own: Division,
    units: Option<&Units>,
) -> Result<(TokenCounts, CountTable), Diagnostics> {
    let text = &served.text;
    let with_others = |mut division: Division| {
        for (index, corpus) in corpora.iter().enumerate().skip(1) {
            division.portions.push(corpus.portion(index, Bins::All(division.bins as u32)));
            division.bins += 1;
        }
        division
    };
    let pooled = |units| Ok::<_, Diagnostics>(own.pooled(&[true], units, &*tapes.words(text)?, *text.ngrams)?);
    let pooled = units.map(pooled).transpose()?.map(with_others);
    let words = if *text.ngrams > 1 { tapes.words(text)? } else { Arc::new(spelling::words(tapes, served)?) };
    let steps = Steps { ngrams: *text.ngrams, min_count: None, min_units: None, sample: None, seed: 0 };
    let tokens = TokenCounts::new(&Arc::new(with_others(own)), tapes.tokens.len())?;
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
    if !selected.corpus().pool_units {
        return Ok(None);
    }
    let units = Units::new(std::slice::from_ref(selected), None)?;
    let unnamed = if selected.is_count_table() { "file" } else { "document" };
    let unit = field_key(units.fields[0].as_deref().unwrap_or(unnamed));
    // A document whose unit is blank is a unit by itself, which its blank cell cannot say.
    let has_blanks = units.fields[0].is_some() && units.total > units.names.len();
    let is_a_column = fields.iter().any(|field| field_key(field) == unit);
    Ok((has_blanks || !is_a_column).then_some(units))
}
