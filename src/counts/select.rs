//! Applies a corpus's filters to its tape, and accounts for every document.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use serde::Serialize;

use super::fields::{Fields, keep};
use super::{Bins, Division, Grain, Labels, NO_BIN, Portion, Selection, Weights, calendar};
use crate::corpus::LeftOut;
use crate::diagnostic::{Diagnostic, Located};
use crate::settings::{Corpus, Filter, Near, Test};
use crate::tape::Block;
use crate::tape::Tape;
use crate::wording::without_contacts;

/// A corpus after its filters.
#[derive(Clone)]
pub struct Selected {
    pub fields: Fields,
    pub selection: Selection,
    /// In a count table, each row's count.
    pub weights: Option<Arc<Weights>>,
    pub ledger: Ledger,
}

/// What became of everything that was read: `read` = `blank` + each filter's `dropped` + `without_count` +
/// `without_group` + `kept`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Ledger {
    pub files: usize,
    /// How many files are in no readable format.
    pub skipped: usize,
    /// Their names, which the report of a private analysis leaves out.
    pub skipped_files: Vec<String>,
    /// What its files had that never became a document's text.
    pub left_out: Vec<LeftOut>,
    /// Rows of tables. With several text columns, each gives several documents.
    pub rows: u64,
    /// What the counts below are of: `file`, `paragraph`, `line`, `row`, `cell`, an export's word, or `document`.
    pub noun: &'static str,
    pub read: u64,
    pub blank: u64,
    pub filters: Vec<FilterStep>,
    /// Rows of a count table whose count is empty, `-` or `NA`.
    pub without_count: u64,
    /// Documents with no value for the field that an analysis groups by.
    pub without_group: u64,
    pub kept: u64,
    /// Matches of `remove` and `replace` in the kept documents.
    pub removed_passages: u64,
    /// Links and e-mail addresses dropped from the kept documents.
    pub dropped_links: u64,
    /// The earliest and the latest date among them.
    pub dates: Option<[String; 2]>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FilterStep {
    /// As a manifest would write it.
    pub filter: String,
    pub dropped: u64,
    /// For a span or `near`, the tokens outside it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped_tokens: Option<u64>,
    /// For `last`, the days that it came to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dates: Option<String>,
}

impl Selected {
    /// The corpus as the manifest defines it.
    pub fn corpus(&self) -> &Arc<Corpus> {
        &self.fields.corpus
    }

    pub fn tape(&self) -> &Arc<Tape> {
        &self.selection.tape
    }

    pub fn is_count_table(&self) -> bool {
        self.weights.is_some()
    }

    /// Every document of the tape, before any filter.
    pub fn all(fields: Fields) -> Result<Self, Diagnostic> {
        let tape = fields.tape().clone();
        if tape.documents == 0 && !tape.source.is_stdin() {
            let problem =
                Diagnostic::new(format!("the corpus `{}` is empty: its files hold no text", fields.corpus.name));
            return Err(problem.at(&fields.corpus.place).hint("check its `path`, and for a table its `text_column`"));
        }
        let ledger = Ledger {
            files: tape.source.files.len(),
            skipped: tape.source.skipped.len(),
            skipped_files: tape.source.skipped.iter().map(|file| file.published.clone()).collect(),
            left_out: tape.left_out.clone(),
            rows: tape.rows,
            noun: tape.document_noun(),
            read: tape.documents as u64 + tape.blank,
            blank: tape.blank,
            ..Ledger::default()
        };
        let selection = Selection { documents: Arc::new(fields.all_documents()), tokens: 0..tape.tokens, tape };
        Ok(Self { fields, selection, weights: None, ledger })
    }

    pub fn filtered(&self, filter: &Located<Filter>) -> Result<Self, Diagnostic> {
        let before = &self.selection;
        let mut windows = Vec::new();
        let narrowed = |documents| Selection { documents: Arc::new(documents), ..before.clone() };
        let after = match &filter.value {
            Filter::Where { field, test } => {
                narrowed(self.fields.passing(field, test, &before.documents, &mut windows)?)
            }
            Filter::DropDuplicates => {
                let hashes = before.tape.spread(|_, block| |piece| block.hashes[piece]);
                let mut seen = foldhash::HashSet::default();
                seen.reserve(before.documents.count_ones(..));
                narrowed(keep(&before.documents, |document| seen.insert(hashes[document])))
            }
            Filter::Span(shares) => {
                let tokens = before.count_tokens() as f64;
                // A share typed as 0.29 is a hair under that in binary, which would put ⌊0.29 · 100⌋ at 28.
                let cuts = shares.map(|share| (share * tokens * (1.0 + 4.0 * f64::EPSILON)).floor().min(tokens) as u64);
                before.span(cuts)
            }
        };
        if after.documents.is_clear() && !after.tape.source.is_stdin() {
            return Err(self.emptied_by(filter, &windows));
        }
        let mut ledger = self.ledger.clone();
        ledger.filters.push(FilterStep {
            filter: filter.to_string(),
            dropped: (before.documents.count_ones(..) - after.documents.count_ones(..)) as u64,
            dropped_tokens: matches!(filter.value, Filter::Span(_))
                .then(|| before.count_tokens() - after.count_tokens()),
            dates: (!windows.is_empty()).then(|| windows.join("; ")),
        });
        Ok(Self { selection: after, ledger, fields: self.fields.clone(), weights: None })
    }

    /// The same documents on a `tape` that has respelt their own.
    pub fn on(self, tape: &Arc<Tape>) -> Self {
        Self { selection: Selection { tape: tape.clone(), ..self.selection }, ..self }
    }

    /// Without the documents that have only the token `away`, which stands for what `near` does not keep.
    pub fn kept_by(mut self, near: &Located<Near>, away: u32) -> Result<Self, Diagnostic> {
        let division = Division { portions: vec![self.portion(0, Bins::All(0))], bins: 1 };
        let start = || (FixedBitSet::with_capacity(self.selection.documents.len()), 0);
        let found = division.fold(Grain::Documents, start, |(documents, dropped), stretch| {
            let own = stretch.ids.iter().filter(|&&id| id == away).count();
            if own < stretch.ids.len() {
                documents.insert(stretch.document);
            }
            *dropped += own as u64;
            Ok(())
        })?;
        let (documents, dropped_tokens) = found.into_iter().fold(start(), |all, own| (&all.0 | &own.0, all.1 + own.1));
        if documents.is_clear() && !self.tape().source.is_stdin() {
            let problem =
                near.error(format!("the corpus `{}` is empty: `{}` keeps no word", self.corpus().name, near.written()));
            return Err(problem.hint("check how the text spells these terms, or end one with `*`"));
        }
        self.ledger.filters.push(FilterStep {
            filter: without_contacts(&near.written()),
            dropped: (self.selection.documents.count_ones(..) - documents.count_ones(..)) as u64,
            dropped_tokens: Some(dropped_tokens),
            dates: None,
        });
        self.selection.documents = Arc::new(documents);
        Ok(self)
    }

    fn emptied_by(&self, filter: &Located<Filter>, windows: &[String]) -> Diagnostic {
        let before = crate::wording::counted(self.selection.documents.count_ones(..) as f64, self.ledger.noun);
        let message =
            format!("the corpus `{}` is empty: `{}` leaves none of {before}", self.fields.corpus.name, filter.value);
        let problem = filter.error(message).hint("loosen or remove this filter");
        let Filter::Where { field, test } = &filter.value else { return problem };
        let Ok(labels) = self.fields.labels(field, &self.selection.documents) else { return problem };
        let is_date = self.fields.corpus.date_column.as_ref() == Some(field) || !windows.is_empty();
        match (&**test, self.date_range(field).ok().flatten().filter(|_| is_date)) {
            (_, Some([first, last])) => problem.hint(format!("their dates run from {first} to {last}")),
            (Test::OneOf(wanted), _) if wanted.iter().any(|value| value.starts_with(['<', '>', '!'])) => {
                problem.hint("write a range as `{min: 4}` or `{max: 3}`, and an exception as `{not: 3}`")
            }
            (Test::OneOf(wanted), _) if !wanted.is_empty() => {
                let values = labels.names.iter().map(|value| crate::wording::shortened(value, 60));
                problem.suggest(&wanted[0], &format!("values of `{}`", field.value), values)
            }
            _ => problem,
        }
    }

    fn date_range(&self, field: &Located<String>) -> Result<Option<[String; 2]>, Diagnostic> {
        let moments = self.fields.moments(field, &self.selection.documents)?;
        let dated = || self.selection.documents.ones().filter_map(|document| moments[document].as_ref().ok());
        let ends = dated().min_by_key(|moment| moment.second).zip(dated().max_by_key(|moment| moment.second));
        Ok(ends.map(|(first, last)| [first, last].map(|moment| calendar::written(*moment, &self.fields.dates.zone))))
    }

    /// Reads the counts and dates of what the filters left, and closes the ledger.
    pub fn finish(mut self) -> Result<Self, Diagnostic> {
        let tape = self.selection.tape.clone();
        if tape.source.is_count_table() {
            let counts = self.fields.counts(&self.selection.documents)?;
            let counted = keep(&self.selection.documents, |row| counts[row].is_some());
            self.ledger.without_count = (self.selection.documents.count_ones(..) - counted.count_ones(..)) as u64;
            self.selection.documents = Arc::new(counted);
            self.weights =
                Some(Arc::new(Weights::of_rows(counts.into_iter().map(|count| count.unwrap_or(0.0)).collect())));
        }
        let documents = &self.selection.documents;
        let among_kept = |pieces: fn(&Block) -> &Vec<u32>| {
            let kept =
                |block| pieces(block).iter().filter(|&&piece| documents[block.first_document + piece as usize]).count();
            tape.blocks.iter().map(kept).sum::<usize>() as u64
        };
        (self.ledger.removed_passages, self.ledger.dropped_links) =
            (among_kept(|block| &block.removed), among_kept(|block| &block.links));
        self.ledger.kept = documents.count_ones(..) as u64;
        if let Some(field) = &self.fields.corpus.date_column {
            self.ledger.dates = self.date_range(field)?;
        }
        Ok(self)
    }

    /// The values of `field` in their natural order, each document's index among them, and how many have no value.
    pub fn grouped_by(&self, field: &Located<String>, most: usize) -> Result<(Vec<String>, Bins, u64), Diagnostic> {
        let Labels { names, mut of_document } = self.fields.labels(field, &self.selection.documents)?;
        let values = crate::wording::counted(names.len() as f64, "value");
        if names.len() < 2 {
            let only =
                names.iter().map(|name| format!(", `{}`", crate::wording::shortened(name, 60))).collect::<String>();
            let problem =
                field.error(format!("`{}` has {values}{only}, so there are no groups to compare", field.value));
            return Err(problem.hint("choose another field, or loosen the corpus's filters"));
        }
        if names.len() > most {
            let problem = field.error(format!("`{}` has {values}, over the limit of {most} groups", field.value));
            return Err(
                problem.hint("choose a coarser field, make one with `fields`, or keep some values with `where`")
            );
        }
        let mut order: Vec<u32> = (0..names.len() as u32).collect();
        let number = |name: &str| name.parse::<f64>().ok().filter(|number| number.is_finite()).unwrap_or(f64::INFINITY);
        order.sort_by_cached_key(|&index| {
            (self.fields.rank_of(field, names.get(index)), names.get(index).to_lowercase(), names.get(index))
        });
        order.sort_by(|&a, &b| number(names.get(a)).total_cmp(&number(names.get(b))));
        let mut ranks = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&index, rank)| ranks[index as usize] = rank);
        of_document.iter_mut().filter(|label| **label != NO_BIN).for_each(|label| *label = ranks[*label as usize]);
        let blank = self.selection.documents.ones().filter(|&document| of_document[document] == NO_BIN).count();
        Ok((
            order.iter().map(|&index| names.get(index).to_owned()).collect(),
            Bins::Each(Arc::new(of_document)),
            blank as u64,
        ))
    }

    pub fn portion(&self, corpus: usize, bins: Bins) -> Portion {
        Portion { corpus, selection: self.selection.clone(), bins, weights: self.weights.clone() }
    }
}
