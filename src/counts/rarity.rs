//! Finds the terms that only one document uses, and seldom.
//!
//! Counts settle most terms. The few that they leave in doubt are looked for in one replay of the tape.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::HashSet;
use rayon::prelude::*;

use super::{Bins, Counts, Division, Finder, Grain, NO_BIN, Room, Selected, Stretch, Terms, Units};
use crate::diagnostic::Diagnostic;

/// The documents in a division. One that several corpora select is one document, and so are a unit's rows in a count
/// table.
pub struct Documents {
    division: Arc<Division>,
    /// For each corpus, the first that lies on the same tape.
    tapes: Vec<usize>,
    is_count_table: Vec<bool>,
    units: Option<Arc<Units>>,
    /// The most corpora that may select the same document.
    copies: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Document {
    Text { tape: usize, number: usize },
    Unit(u32),
}

/// What the counts say of one term.
#[derive(Clone, Copy, Default)]
struct Seen {
    uses: f64,
    last_bin: u32,
    is_in_several_bins: bool,
}

/// One use of a term that is in doubt.
struct Hit {
    slot: u32,
    /// Its tape, and its position there.
    place: (usize, u64),
    document: Document,
    weight: f64,
}

impl Documents {
    /// `units` are those of `corpora`, if any of them is a count table.
    pub fn new(division: &Arc<Division>, corpora: &[Selected], units: Option<Arc<Units>>) -> Self {
        let same_tape = |a: &Selected, b: &Selected| Arc::ptr_eq(&a.selection.tape, &b.selection.tape);
        let first_on_tape = |own| corpora.iter().take_while(|other| !same_tape(own, other)).count();
        let sharers = |own: &Selected| {
            corpora
                .iter()
                .filter(|other| same_tape(own, other) && !own.selection.is_apart_from(&other.selection))
                .count()
        };
        Self {
            division: division.clone(),
            tapes: corpora.iter().map(first_on_tape).collect(),
            is_count_table: corpora.iter().map(|corpus| corpus.weights.is_some()).collect(),
            units,
            copies: corpora.iter().map(sharers).max().unwrap_or(1),
        }
    }

    fn identify(&self, corpus: usize, number: usize) -> Document {
        match &self.units {
            Some(units) if self.is_count_table[corpus] => Document::Unit(units.of(corpus, number)),
            _ => Document::Text { tape: self.tapes[corpus], number },
        }
    }

    pub fn are_at_least(&self, wanted: usize) -> bool {
        let mut seen = HashSet::default();
        for part in &self.division.parts {
            for number in part.selection.documents.ones().filter(|&number| part.bin_of(number) != NO_BIN) {
                seen.insert(self.identify(part.corpus, number));
                if seen.len() >= wanted {
                    return true;
                }
            }
        }
        false
    }

    /// Whether no document has tokens in two bins.
    fn lie_in_one_bin_each(&self) -> bool {
        let is_cut = self.division.parts.iter().any(|part| matches!(part.bins, Bins::Only { .. }));
        self.copies == 1 && self.division.is_unweighted() && !is_cut
    }

    /// Those of `terms` that only one document uses, `fewer_than` so many times.
    ///
    /// `bins` are the division's own counts, neither sampled nor pooled, of keys that `term_of` turns into terms.
    pub fn rare_terms(
        &self,
        terms: &Terms,
        bins: &[Counts],
        term_of: impl Fn(u32) -> Option<u32>,
        fewer_than: f64,
    ) -> Result<FixedBitSet, Diagnostic> {
        let (is_unweighted, bins_part_documents) = (self.division.is_unweighted(), self.lie_in_one_bin_each());
        let (mut rare, mut doubtful) = (FixedBitSet::with_capacity(terms.len()), Vec::new());
        for (seen, term) in seen_in(bins, terms.len(), term_of).into_iter().zip(0u32..) {
            let is_common = seen.uses > fewer_than * self.copies as f64;
            let has_several_documents = seen.is_in_several_bins && bins_part_documents;
            if seen.uses == 1.0 && is_unweighted {
                rare.insert(term as usize);
            } else if seen.uses > 0.0 && !is_common && !has_several_documents {
                doubtful.push(term);
            }
        }
        for hits in self.hits(terms, &doubtful)?.chunk_by(|a, b| a.slot == b.slot) {
            let has_one_document = hits.iter().all(|hit| hit.document == hits[0].document);
            if has_one_document && hits.iter().map(|hit| hit.weight).sum::<f64>() < fewer_than {
                rare.insert(doubtful[hits[0].slot as usize] as usize);
            }
        }
        Ok(rare)
    }

    /// Each use of the `wanted` terms once, by term and then in reading order.
    fn hits(&self, terms: &Terms, wanted: &[u32]) -> Result<Vec<Hit>, Diagnostic> {
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let finder = Finder::new(terms, wanted);
        let visit = |(hits, room): &mut (Vec<Hit>, Room), stretch: &Stretch| {
            for &[slot, offset] in finder.hits(stretch, room)? {
                let position = stretch.position + u64::from(offset);
                let document = self.identify(stretch.corpus, stretch.selection.tape.document_at(position));
                hits.push(Hit {
                    slot,
                    place: (self.tapes[stretch.corpus], position),
                    document,
                    weight: stretch.weight,
                });
            }
            Ok(())
        };
        // Only n-grams need to stop at each document's end.
        let grain = if terms.n == 1 { Grain::Runs } else { Grain::Documents };
        let found = self.division.fold(grain, Default::default, visit)?;
        let mut hits: Vec<Hit> = found.into_iter().flat_map(|(hits, _)| hits).filter(|hit| hit.weight > 0.0).collect();
        hits.par_sort_unstable_by_key(|hit| (hit.slot, hit.place));
        hits.dedup_by_key(|hit| (hit.slot, hit.place));
        Ok(hits)
    }
}

fn seen_in(bins: &[Counts], terms: usize, term_of: impl Fn(u32) -> Option<u32>) -> Vec<Seen> {
    let mut all = vec![Seen::default(); terms];
    for (counts, bin) in bins.iter().zip(0..) {
        for (term, count) in counts.iter().filter_map(|(key, count)| Some((term_of(key)?, count))) {
            let seen = &mut all[term as usize];
            seen.is_in_several_bins |= seen.uses > 0.0 && seen.last_bin != bin;
            seen.uses += count;
            seen.last_bin = bin;
        }
    }
    all
}
