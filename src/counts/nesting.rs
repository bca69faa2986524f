//! Finds the coarsest field whose values are nested in an analysis's sides.
//!
//! The sides were in effect assigned to those values, so they are the clusters (Abadie, Athey, Imbens and Wooldridge
//! 2023).

use std::borrow::Cow;

use foldhash::HashSet;
use rayon::prelude::*;

use super::label_kind::LabelKind;
use super::{Division, FEWEST_UNITS, NO_BIN, Selected};
use crate::corpus::{Column, field_key};
use crate::settings::{Corpus, Filter, Test};
use crate::strings::Interner;
use crate::text::value_key;

/// The sides are the `lines` if there are several, and otherwise the bins.
pub(super) fn nested_field(
    corpora: &[Selected],
    by: Option<&str>,
    division: &Division,
    lines: usize,
) -> Option<String> {
    let count = if lines > 1 { lines } else { division.bins };
    if count < 2 {
        return None;
    }
    let sides = Sides { corpora, division, count, bins_each: (division.bins / count).max(1) };
    let mut keys = corpora[0].fields.unit_candidates();
    keys.retain(|key| by.is_none_or(|by| field_key(by) != *key));
    keys.retain(|key| corpora.iter().all(|selected| !is_ordered(key, selected.corpus())));
    let ranked = keys.into_par_iter().enumerate().filter_map(|(place, key)| Some((sides.rank(&key)?, place, key)));
    ranked.min().map(|(.., key)| key)
}

/// Whether the manifest takes the field for a date or tests it by range, which nests its values whatever they are.
fn is_ordered(key: &str, corpus: &Corpus) -> bool {
    let of_filters = corpus.filters.iter().filter_map(|filter| match &filter.value {
        Filter::Where { field, test } => Some((field, &**test)),
        Filter::DropDuplicates | Filter::Span(_) => None,
    });
    let of_fields = corpus.fields.iter().flat_map(|field| field.values.iter().map(|(_, test)| (&field.from, test)));
    let ranged = of_filters.chain(of_fields).filter(|(_, test)| is_range(test)).map(|(field, _)| field);
    ranged.chain(&corpus.date_column).any(|field| field_key(field) == key)
}

fn is_range(test: &Test) -> bool {
    match test {
        Test::Between { .. } | Test::Last { .. } => true,
        Test::OneOf(_) | Test::Matches(_) => false,
        Test::Not(test) => is_range(test),
        Test::All(tests) => tests.iter().any(is_range),
    }
}

struct Sides<'a> {
    corpora: &'a [Selected],
    division: &'a Division,
    count: usize,
    bins_each: usize,
}

/// For each corpus, a field's column in each block of its tape.
type Columns<'a> = [Vec<Cow<'a, Column>>];

/// Where one value occurs.
#[derive(Clone, Copy)]
struct Extent {
    first_side: usize,
    is_crossed: bool,
    text: f64,
}

impl Sides<'_> {
    /// The kind and the number of a field's values, if they are nested.
    fn rank(&self, key: &str) -> Option<(LabelKind, usize)> {
        let columns: Vec<_> = self.corpora.iter().map(|corpus| corpus.fields.by_block(key)).collect::<Option<_>>()?;
        if !has_enough_values(&columns) {
            return None;
        }
        let (mut values, mut extents) = (Interner::default(), Vec::<Extent>::new());
        let (mut texts, mut documents) = (vec![0.0; self.count], 0);
        self.for_each(&columns, &mut values, |value, side, text| {
            texts[side] += text;
            let Some(value) = value else { return };
            if value == extents.len() {
                extents.push(Extent { first_side: side, is_crossed: false, text: 0.0 });
            }
            let extent = &mut extents[value];
            extent.is_crossed |= extent.first_side != side;
            extent.text += text;
            documents += 1;
        });
        let all_text: f64 = texts.iter().sum();
        let nested_text: f64 = extents.iter().filter(|extent| !extent.is_crossed).map(|extent| extent.text).sum();
        if 3 * extents.len() > 2 * documents || 10.0 * nested_text < 9.0 * all_text {
            return None;
        }
        let counts = self.values_of_each(&columns, &mut values, &extents);
        let full: Vec<usize> = (0..self.count).filter(|&side| counts[side] >= FEWEST_UNITS).collect();
        let full_text: f64 = full.iter().map(|&side| texts[side]).sum();
        if full.is_empty() || self.count == 2 && full.len() < 2 || 2.0 * full_text < all_text {
            return None;
        }
        // A text is a source even if it is named for its date, as one day's share of a table is not.
        let names_texts =
            key == "file" && self.corpora.iter().all(|corpus| corpus.tape().rows == 0 || corpus.is_count_table());
        let mut names: Vec<&str> = values.strings().iter().collect();
        names.sort_unstable();
        let kind = if names_texts { LabelKind::Text } else { LabelKind::of(key, names.into_iter())? };
        Some((kind, extents.len()))
    }

    /// How many values occur on each side.
    fn values_of_each(&self, columns: &Columns, values: &mut Interner, extents: &[Extent]) -> Vec<usize> {
        let (mut counts, mut further) = (vec![0; self.count], HashSet::default());
        extents.iter().for_each(|extent| counts[extent.first_side] += 1);
        if extents.iter().any(|extent| extent.is_crossed) {
            self.for_each(columns, values, |value, side, _| {
                let is_new = |value: usize| extents[value].first_side != side && further.insert((value, side));
                counts[side] += usize::from(value.is_some_and(is_new));
            });
        }
        counts
    }

    /// Gives `each` every document that has text: the number among `values` of its value, its side and its size. It
    /// keeps nothing for each document, since most fields that are tried are not taken.
    fn for_each(&self, columns: &Columns, values: &mut Interner, mut each: impl FnMut(Option<usize>, usize, f64)) {
        for portion in &self.division.portions {
            let blocks = &portion.selection.tape.blocks;
            let (mut index, mut known) = (0, Vec::new());
            portion.for_each(|member| {
                let text = member.tokens() as f64 * member.weight;
                if text == 0.0 {
                    return;
                }
                while blocks[index].documents().end <= member.document {
                    index += 1;
                    known.clear();
                }
                let column = &columns[member.corpus][index];
                let code = column.code(member.document - blocks[index].first_document);
                known.resize(column.values.len(), None);
                let value = *known[code as usize].get_or_insert_with(|| match column.values.get(code) {
                    "" => NO_BIN,
                    value => values.intern(&value_key(value)),
                });
                each((value != NO_BIN).then_some(value as usize), member.bin as usize / self.bins_each, text);
            });
        }
    }
}

/// Spares a pass over the documents for a field such as the `file` of a single table.
fn has_enough_values(columns: &Columns) -> bool {
    let mut seen = HashSet::default();
    let mut values = columns.iter().flatten().flat_map(|column| column.values.iter());
    values.any(|value| seen.insert(value) && seen.len() >= FEWEST_UNITS)
}
