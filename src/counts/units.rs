//! The independent sources that a corpus's documents come from, such as authors or speeches.

use fixedbitset::FixedBitSet;
use rayon::prelude::*;
use serde::Serialize;

use super::division::ones_within;
use super::needs::{Meaning, meaning};
use super::nesting::nested_field;
use super::unit_names::{DEFAULT_UNIT_FIELDS, UsualName};
use super::{Division, Labels, NO_BIN, Selected};
use crate::corpus::Source;
use crate::diagnostic::{Diagnostic, Located};
use crate::settings::Corpus;
use crate::strings::{Interner, Strings};

/// With fewer units than this on a side, there is nothing to resample.
pub const FEWEST_UNITS: usize = 5;

/// How a corpus came by its unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum UnitFoundBy {
    /// The manifest has `unit`.
    Given,
    /// The field has a usual name for an author.
    Name,
    /// The field's values are nested in the analysis's sides.
    Structure,
    /// No field would do.
    Default,
}

/// The units of an analysis's corpora. One that occurs in several has the same number in each.
pub struct Units {
    /// For each corpus, the field whose values they are; `None` when each document, or file of a count table, is one.
    pub fields: Vec<Option<String>>,
    pub found_by: Vec<UnitFoundBy>,
    /// For each corpus, how many it has.
    pub counts: Vec<usize>,
    pub total: usize,
    /// The fields' values, in order, which are the first units. A document with a blank value is a further unit.
    /// There are none for a field that was found by structure, which may hold anything and is never shown.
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
    /// The units that are given or have a usual name, which are the same however the corpora are divided.
    ///
    /// `by` is the field that makes an analysis's groups. Each has one value of it, so it is never the default unit.
    pub fn new(corpora: &[Selected], by: Option<&str>) -> Result<Units, Diagnostic> {
        Ok(Self::numbered(corpora, labelled(corpora, by)?))
    }

    /// The units of an analysis whose parts are the bins of `division`, on so many `lines`. Where no corpus has a
    /// unit by [`Units::new`], they are the values of a field that is nested in the sides.
    pub fn among(
        corpora: &[Selected],
        by: Option<&str>,
        division: &Division,
        lines: usize,
    ) -> Result<Units, Diagnostic> {
        let mut named = labelled(corpora, by)?;
        if let ([only], [Some((_, labels))], Some(_)) = (corpora, &named[..], by)
            && only.corpus().unit.is_none()
            && is_one_to_a_side(labels, division, lines)
        {
            named = vec![None];
        }
        let is_open = named.iter().all(Option::is_none) && corpora.iter().all(|corpus| corpus.corpus().unit.is_none());
        let Some(field) = is_open.then(|| nested_field(corpora, by, division, lines)).flatten() else {
            return Ok(Self::numbered(corpora, named));
        };
        let nested = corpora.iter().map(|corpus| labels(corpus, &field.clone().into()).map(Some));
        let units = Self::numbered(corpora, nested.collect::<Result<_, _>>()?);
        Ok(Units { found_by: vec![UnitFoundBy::Structure; corpora.len()], names: Strings::default(), ..units })
    }

    /// A field with a usual name that has several values in every corpus, and too few in one to be the unit. It comes
    /// with that corpus and its number of values.
    pub fn scarce_authors(corpora: &[Selected]) -> Option<(String, usize, usize)> {
        let scarce = |field: String| {
            let count = |corpus| Some(labels(corpus, &field.clone().into()).ok()?.1.names.len());
            let counts: Vec<usize> = corpora.iter().map(count).collect::<Option<_>>()?;
            let (corpus, fewest) = counts.into_iter().enumerate().min_by_key(|&(_, count)| count)?;
            (2..FEWEST_UNITS).contains(&fewest).then_some((field, corpus, fewest))
        };
        usual_fields(corpora.first()?, None).into_iter().find_map(scarce)
    }

    fn numbered(corpora: &[Selected], mut labelled: Vec<Labelled>) -> Units {
        let found_by = |(corpus, labelled): (&Selected, &Labelled)| match (&corpus.corpus().unit, labelled) {
            (Some(_), _) => UnitFoundBy::Given,
            (None, Some(_)) => UnitFoundBy::Name,
            (None, None) => UnitFoundBy::Default,
        };
        let found_by = corpora.iter().zip(&labelled).map(found_by).collect();
        Labels::spell_alike(labelled.iter_mut().flatten().map(|(_, labels)| labels).collect());
        if labelled.iter().all(Option::is_none) && corpora.iter().all(|corpus| corpus.weights.is_none()) {
            return Self::of_documents(corpora, found_by);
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
        Units { fields, found_by, counts, total, names, of_document: Numbering::Listed(of_document) }
    }

    fn of_documents(corpora: &[Selected], found_by: Vec<UnitFoundBy>) -> Units {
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
            found_by,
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

/// Whether no group, or line, has two of `labels`. They are then the groups themselves under another name.
fn is_one_to_a_side(labels: &Labels, division: &Division, lines: usize) -> bool {
    let run = if lines > 1 { division.bins / lines } else { 1 };
    let (mut of_side, mut is_one) = (vec![None; division.bins], true);
    division.for_each(|member| {
        let label = labels.of_document[member.document];
        is_one &= *of_side[member.bin as usize / run].get_or_insert(label) == label;
    });
    is_one
}

fn earlier_on_its_tape(corpora: &[Selected], index: usize) -> Vec<usize> {
    (0..index).filter(|&other| corpora[other].tape().has_documents_of(corpora[index].tape())).collect()
}

/// Gives a unit to each document of one corpus that has none of the `named` ones, and returns how many units the
/// corpus has. The rows of a count table's file get one together.
fn number_the_rest(corpora: &[Selected], index: usize, lists: &mut [Vec<u32>], named: u32, total: &mut usize) -> usize {
    let Selected { selection, weights, .. } = &corpora[index];
    let (before, own) = lists.split_at_mut(index);
    let earlier: Vec<&Vec<u32>> = earlier_on_its_tape(corpora, index).into_iter().map(|other| &before[other]).collect();
    let (mut seen, mut of_file) = (FixedBitSet::with_capacity(*total + selection.tape.documents), None);
    for block in selection.tape.blocks.iter() {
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

/// A corpus's unit field with its values, if it has one.
type Labelled = Option<(String, Labels)>;

fn labels(corpus: &Selected, field: &Located<String>) -> Result<(String, Labels), Diagnostic> {
    Ok((field.value.clone(), corpus.fields.labels(field, &corpus.selection.documents)?))
}

/// Each corpus's given field, or else one with a usual name and enough values in every corpus that is given none.
fn labelled(corpora: &[Selected], by: Option<&str>) -> Result<Vec<Labelled>, Diagnostic> {
    let undecided: Vec<&Selected> = corpora.iter().filter(|corpus| corpus.corpus().unit.is_none()).collect();
    let by_default = |field: String| {
        let found = undecided.iter().map(|corpus| labels(corpus, &field.clone().into()).ok());
        found.map(|found| found.filter(|(_, labels)| labels.names.len() >= FEWEST_UNITS)).collect::<Option<Vec<_>>>()
    };
    let names = undecided.first().map(|corpus| usual_fields(corpus, by)).unwrap_or_default();
    let mut defaults = names.into_iter().find_map(by_default).unwrap_or_default().into_iter();
    let each = corpora.iter().map(|corpus| match &corpus.fields.corpus.unit {
        Some(unit) if means_document(unit, &corpus.fields.corpus, &corpus.selection.tape.source) => Ok(None),
        Some(unit) => labels(corpus, unit).map(Some),
        None => Ok(defaults.next()),
    });
    each.collect()
}

/// The keys to try, in order. Where the groups are `by` a person, no name or id of that person is among them.
fn usual_fields(corpus: &Selected, by: Option<&str>) -> Vec<String> {
    let mut keys = corpus.fields.unit_candidates();
    keys.extend(corpus.corpus().fields.iter().map(|field| field.key.clone()));
    keys.retain(|key| UsualName::of(key).is_some() && !DEFAULT_UNIT_FIELDS.contains(&key.as_str()));
    keys.sort_by_cached_key(|key| UsualName::of(key));
    keys.splice(..0, DEFAULT_UNIT_FIELDS.map(String::from));
    let person = |field: &str| UsualName::of(field).map(UsualName::person);
    keys.retain(|key| person(key) != by.and_then(person));
    keys
}
