//! The independent sources that a corpus's documents come from, such as authors or speeches.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::division::ones_within;
use super::needs::{Meaning, meaning};
use super::{Labels, NO_BIN, Selected};
use crate::corpus::{Source, field_key};
use crate::diagnostic::{Diagnostic, Located};
use crate::settings::Corpus;
use crate::strings::{Interner, Strings};

/// The fields that are taken for the unit when none is given, in order.
pub const DEFAULT_UNIT_FIELDS: [&str; 7] =
    ["author", "user", "user_id", "username", "screen_name", "account", "speaker"];

/// With fewer units than this on a side, there is nothing to resample.
pub const FEWEST_UNITS: usize = 5;

/// The units of an analysis's corpora. One that occurs in several has the same number in each.
pub struct Units {
    /// For each corpus, the field whose values they are; `None` when each document, or file of a count table, is one.
    pub fields: Vec<Option<String>>,
    /// For each corpus, how many it has.
    pub counts: Vec<usize>,
    pub total: usize,
    /// The fields' values, in order, which are the first units. A document with a blank value is a further unit.
    pub names: Strings,
    of_document: Numbering,
}

enum Numbering {
    /// For each corpus, a unit for each document of its tape.
    Listed(Vec<Vec<u32>>),
    /// Every document is a unit, and there may be too many to list.
    Ranked(Vec<Ranks>),
}

/// Numbers a corpus's documents in order, but for those that an earlier corpus has.
struct Ranks {
    own: FixedBitSet,
    /// For each word of `own`, the number of its first.
    firsts: Vec<u32>,
    /// The earlier corpora on the same tape.
    earlier: Vec<usize>,
}

impl Ranks {
    #[inline]
    fn of(&self, document: usize) -> Option<u32> {
        let (index, bit) = (document / usize::BITS as usize, 1 << (document % usize::BITS as usize));
        let word = self.own.as_slice()[index];
        (word & bit != 0).then(|| self.firsts[index] + (word & (bit - 1)).count_ones())
    }
}

/// Whether `unit: document` or `by: document` is meant, and not a field of that name.
pub fn means_document(unit: &str, corpus: &Corpus, source: &Source) -> bool {
    matches!(meaning(unit, &corpus.fields, corpus, source), Meaning::Stored(key) if key == "document" && !source.has_field(&key))
}

impl Units {
    /// `by` is the field that makes an analysis's groups. Each has one value of it, so it is never the default unit.
    pub fn new(corpora: &[Selected], by: Option<&str>) -> Result<Units, Diagnostic> {
        let mut labelled = labelled(corpora, by)?;
        Labels::spell_alike(labelled.iter_mut().flatten().map(|(_, labels)| labels).collect());
        if labelled.iter().all(Option::is_none) && corpora.iter().all(|corpus| corpus.weights.is_none()) {
            return Ok(Self::of_documents(corpora));
        }
        // Numbered by name, units are resampled alike whatever the order of the rows, and from a text's count table.
        let mut names: Vec<&str> = labelled.iter().flatten().flat_map(|(_, labels)| labels.names.iter()).collect();
        names.par_sort_unstable();
        names.dedup();
        let mut numbers = Interner::default();
        names.into_iter().for_each(|name| _ = numbers.intern(name));
        let (mut fields, mut of_document) = (Vec::new(), Vec::new());
        for (corpus, labelled) in corpora.iter().zip(labelled) {
            let (field, labels) = labelled.unzip();
            fields.push(field);
            of_document.push(labels.map_or_else(
                || vec![NO_BIN; corpus.selection.tape.documents],
                |Labels { names: own, mut of_document }| {
                    let shared: Vec<u32> = own.iter().map(|name| numbers.intern(name)).collect();
                    let named = of_document.iter_mut().filter(|unit| **unit != NO_BIN);
                    named.for_each(|unit| *unit = shared[*unit as usize]);
                    of_document
                },
            ));
        }
        let names = numbers.into_strings();
        let mut total = names.len();
        let count = |index| number_the_rest(corpora, index, &mut of_document, names.len() as u32, &mut total);
        let counts = (0..corpora.len()).map(count).collect();
        Ok(Units { fields, counts, total, names, of_document: Numbering::Listed(of_document) })
    }

    /// The units of an analysis whose parts are the bins of `division`, on so many `lines`.
    pub fn among(corpora: &[Selected], by: Option<&str>, _: &super::Division, _: usize) -> Result<Units, Diagnostic> {
        Self::new(corpora, by)
    }

    fn of_documents(corpora: &[Selected]) -> Units {
        let mut total = 0;
        let ranks = |(index, Selected { selection, .. }): (usize, &Selected)| {
            let (mut own, earlier) = (FixedBitSet::clone(&selection.documents), earlier_on_its_tape(corpora, index));
            earlier.iter().for_each(|&other| own.difference_with(&corpora[other].selection.documents));
            let first = |word: &usize| {
                total += word.count_ones();
                total - word.count_ones()
            };
            Ranks { firsts: own.as_slice().iter().map(first).collect(), own, earlier }
        };
        let of_document = Numbering::Ranked(corpora.iter().enumerate().map(ranks).collect());
        let counts = corpora.iter().map(|corpus| corpus.selection.documents.count_ones(..)).collect();
        Units {
            fields: vec![None; corpora.len()],
            counts,
            total: total as usize,
            names: Strings::default(),
            of_document,
        }
    }

    /// The unit of a selected document.
    #[inline]
    pub fn of(&self, corpus: usize, document: usize) -> u32 {
        match &self.of_document {
            Numbering::Listed(lists) => lists[corpus][document],
            Numbering::Ranked(ranks) => {
                let in_earlier = || ranks[corpus].earlier.iter().find_map(|&other| ranks[other].of(document));
                ranks[corpus].of(document).or_else(in_earlier).unwrap_or(NO_BIN)
            }
        }
    }
}

fn earlier_on_its_tape(corpora: &[Selected], index: usize) -> Vec<usize> {
    (0..index).filter(|&other| Arc::ptr_eq(&corpora[other].selection.tape, &corpora[index].selection.tape)).collect()
}

/// Gives a unit to each document of one corpus that has none of the `named` ones, and returns how many units the
/// corpus has. The rows of a count table's file get one together.
fn number_the_rest(corpora: &[Selected], index: usize, lists: &mut [Vec<u32>], named: u32, total: &mut usize) -> usize {
    let Selected { selection, weights, .. } = &corpora[index];
    let (before, own) = lists.split_at_mut(index);
    let earlier: Vec<&Vec<u32>> = earlier_on_its_tape(corpora, index).into_iter().map(|other| &before[other]).collect();
    let (mut seen, mut of_file) = (FixedBitSet::with_capacity(*total + selection.tape.documents), None);
    for block in &selection.tape.blocks {
        for document in ones_within(&selection.documents, block.starting_documents()) {
            let unit = &mut own[0][document];
            if *unit == NO_BIN {
                let in_file =
                    of_file.filter(|&(file, _)| file == block.file && weights.is_some()).map(|(_, unit)| unit);
                let in_earlier =
                    || earlier.iter().map(|units| units[document]).find(|unit| (named..NO_BIN).contains(unit));
                *unit = in_file.or_else(in_earlier).unwrap_or(*total as u32);
                *total = (*total).max(*unit as usize + 1);
                of_file = Some((block.file, *unit));
            }
            seen.insert(*unit as usize);
        }
    }
    seen.count_ones(..)
}

/// Each corpus's unit field with its values. A default field needs enough values in every corpus that names none.
fn labelled(corpora: &[Selected], by: Option<&str>) -> Result<Vec<Option<(String, Labels)>>, Diagnostic> {
    let labels = |corpus: &Selected, field: &Located<String>| {
        Ok((field.value.clone(), corpus.fields.labels(field, &corpus.selection.documents)?))
    };
    let by_default = |field: &str| {
        let undecided = corpora.iter().filter(|corpus| corpus.fields.corpus.unit.is_none());
        let found = undecided.map(|corpus| labels(corpus, &field.to_owned().into()).ok());
        found.map(|found| found.filter(|(_, labels)| labels.names.len() >= FEWEST_UNITS)).collect::<Option<Vec<_>>>()
    };
    let mut defaults = DEFAULT_UNIT_FIELDS
        .into_iter()
        .filter(|field| by.is_none_or(|by| field_key(by) != *field))
        .find_map(by_default)
        .unwrap_or_default()
        .into_iter();
    let each = corpora.iter().map(|corpus| match &corpus.fields.corpus.unit {
        Some(unit) if means_document(unit, &corpus.fields.corpus, &corpus.selection.tape.source) => Ok(None),
        Some(unit) => labels(corpus, unit).map(Some),
        None => Ok(defaults.next()),
    });
    each.collect()
}
