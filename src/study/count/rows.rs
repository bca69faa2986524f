//! Sorts a corpus's documents into the groups that have the same value of every field.

use std::sync::Arc;

use foldhash::HashMap;
use jiff::Timestamp;
use rayon::prelude::*;

use crate::corpus::date::{Moment, Precision};
use crate::corpus::field_key;
use crate::counts::{Bins, Labels, NO_BIN, Selected, means_document, written_date};
use crate::diagnostic::{Diagnostic, Located};
use crate::settings::TextSettings;
use crate::strings::{Interner, Strings};
use crate::tables::privacy;

/// What dates are rounded down to. Every period of a timeline is made of one of these.
#[derive(Clone, Copy, PartialEq)]
pub enum DateUnit {
    Hour,
    Day,
    Month,
    Year,
}

/// In the order of their values, with blank ones first.
pub struct RowGroups {
    fields: Vec<Labels>,
    /// A document of each.
    examples: Vec<usize>,
}

impl RowGroups {
    /// The groups, and each document's. A private table gives its `text`, which says whether to keep addresses.
    pub fn new(
        selected: &Selected,
        fields: &[Located<String>],
        every: Option<DateUnit>,
        private_text: Option<&TextSettings>,
    ) -> Result<(Self, Bins), Diagnostic> {
        let mut fields = fields.iter().map(|field| labels(selected, field, every)).collect::<Result<Vec<_>, _>>()?;
        if let Some(text) = private_text {
            fields.iter_mut().for_each(|labels| cut_contacts(labels, text));
        }
        let documents = &selected.selection.documents;
        if fields.is_empty() || documents.is_clear() {
            return Ok((Self { fields, examples: vec![0] }, Bins::All(0)));
        }
        let (mut of_document, mut examples) = (vec![0; documents.len()], Vec::new());
        for labels in &fields {
            let mut known = HashMap::default();
            examples.clear();
            for document in documents.ones() {
                let key = (of_document[document], labels.of_document[document]);
                of_document[document] = *known.entry(key).or_insert_with(|| {
                    examples.push(document);
                    examples.len() as u32 - 1
                });
            }
        }
        let values = |document: usize| fields.iter().map(move |labels| value_of(labels, document));
        examples.par_sort_unstable_by(|&a, &b| values(a).cmp(values(b)));
        let mut ranks = vec![0; examples.len()];
        examples.iter().zip(0..).for_each(|(&document, rank)| ranks[of_document[document] as usize] = rank);
        of_document.iter_mut().for_each(|group| *group = ranks[*group as usize]);
        Ok((Self { fields, examples }, Bins::Each(Arc::new(of_document))))
    }

    pub fn len(&self) -> usize {
        self.examples.len()
    }

    pub fn value(&self, group: usize, field: usize) -> Option<&str> {
        value_of(&self.fields[field], self.examples[group])
    }

    pub fn distinct_values(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().flat_map(|labels| labels.names.iter())
    }
}

/// Values that are then alike are numbered in their alphabetical order, so that the order of documents is of no
/// account.
fn cut_contacts(labels: &mut Labels, text: &TextSettings) {
    if !labels.names.iter().any(|name| name.contains(['@', '+'])) {
        return;
    }
    let mut sorted: Vec<String> = labels.names.iter().map(str::to_owned).collect();
    sorted.sort_unstable();
    let public = privacy::public_names(&sorted, text);
    labels.names =
        labels.names.iter().map(|name| &public[sorted.partition_point(|other| other.as_str() < name)]).collect();
}

fn value_of(labels: &Labels, document: usize) -> Option<&str> {
    Some(labels.of_document[document]).filter(|&label| label != NO_BIN).map(|label| labels.names.get(label))
}

fn labels(selected: &Selected, field: &Located<String>, every: Option<DateUnit>) -> Result<Labels, Diagnostic> {
    let (corpus, documents) = (selected.corpus(), &selected.selection.documents);
    let is_date = corpus.date_column.as_ref().is_some_and(|date| field_key(date) == field_key(field));
    match every {
        Some(unit) if is_date => dates(selected, field, unit),
        _ if means_document(field, corpus, &selected.tape().source) => Ok(numbers(selected)),
        _ => selected.fields.labels(field, documents),
    }
}

/// Each document's number from 1, with the zeros before it that make it sort in reading order.
fn numbers(selected: &Selected) -> Labels {
    let documents = &selected.selection.documents;
    let (mut names, mut of_document) = (Strings::default(), vec![NO_BIN; documents.len()]);
    let width = documents.len().to_string().len();
    documents.ones().for_each(|document| of_document[document] = names.push(&format!("{:0width$}", document + 1)));
    Labels { names, of_document }
}

/// Each document's date in ISO form and in the corpus's zone, as far as `unit`.
fn dates(selected: &Selected, field: &Located<String>, unit: DateUnit) -> Result<Labels, Diagnostic> {
    let (documents, zone) = (&selected.selection.documents, &selected.fields.dates.zone);
    let finest = match unit {
        DateUnit::Hour => Precision::Time,
        DateUnit::Day => Precision::Day,
        DateUnit::Month => Precision::Month,
        DateUnit::Year => Precision::Year,
    };
    let moments = selected.fields.moments(field, documents)?;
    let (mut names, mut of_document) = (Interner::default(), vec![NO_BIN; documents.len()]);
    // Writing a date out is slow, and all of one local hour are written alike.
    let mut known = HashMap::default();
    for document in documents.ones() {
        let Ok(Moment { second, precision }) = moments[document] else { continue };
        let Ok(time) = Timestamp::from_second(second) else { continue };
        let (offset, precision) = (zone.to_offset(time).seconds(), precision.min(finest));
        let written = || match precision {
            Precision::Time => time.to_zoned_datetime(zone.clone()).strftime("%Y-%m-%dT%H:00:00%:z").to_string(),
            _ => written_date(Moment { second, precision }, zone),
        };
        let hour = ((second + i64::from(offset)).div_euclid(3600), offset, precision as u8);
        of_document[document] = *known.entry(hour).or_insert_with(|| names.intern(&written()));
    }
    Ok(Labels { names: names.into_strings(), of_document })
}
