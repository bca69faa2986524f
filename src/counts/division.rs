//! Which tokens of which tapes go into which bin.

use std::ops::Range;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use crate::tape::Tape;

/// The bin of a document that goes into none.
pub const NO_BIN: u32 = u32::MAX;

/// The tokens of some documents of a tape, between two of its positions.
#[derive(Clone)]
pub struct Selection {
    pub tape: Arc<Tape>,
    pub documents: Arc<FixedBitSet>,
    pub tokens: Range<u64>,
}

impl Selection {
    /// Each selected document with its selected tape positions, which may be none.
    pub fn extents(&self) -> impl Iterator<Item = (usize, Range<u64>)> {
        self.tape.blocks.iter().flat_map(move |block| {
            let extent = move |document| overlap(&block.extent_of(document - block.first_document), &self.tokens);
            ones_within(&self.documents, block.starting_documents()).map(move |document| (document, extent(document)))
        })
    }

    /// Whether the two are of one tape and have no document in common.
    pub fn is_apart_from(&self, other: &Selection) -> bool {
        self.tape.has_documents_of(&other.tape) && self.documents.is_disjoint(&other.documents)
    }

    pub fn count_tokens(&self) -> u64 {
        self.extents().map(|(_, extent)| extent.end - extent.start).sum()
    }

    /// The selected tokens from number `from` up to number `to` in reading order, and the documents that hold any.
    pub fn span(&self, [from, to]: [u64; 2]) -> Selection {
        let (mut start, mut end, mut passed) = (0, 0, 0);
        let mut empty = Vec::new();
        self.extents().for_each(|(document, extent)| {
            let numbers = passed..passed + (extent.end - extent.start);
            if numbers.contains(&from) {
                start = extent.start + (from - passed);
            }
            if numbers.contains(&to.wrapping_sub(1)) {
                end = extent.start + (to - passed);
            }
            if numbers.is_empty() {
                empty.push(document);
            }
            passed = numbers.end;
        });
        let mut documents = FixedBitSet::with_capacity(self.documents.len());
        if from < to {
            documents.insert_range(self.tape.document_at(start)..self.tape.document_at(end - 1) + 1);
            documents.intersect_with(&self.documents);
            empty.into_iter().for_each(|document| documents.remove(document));
        }
        Selection {
            tape: self.tape.clone(),
            documents: Arc::new(documents),
            tokens: if from < to { start..end } else { 0..0 },
        }
    }
}

/// The members of `set` in `range`, found a word at a time, since which documents are selected is often chance.
pub(super) fn ones_within(set: &FixedBitSet, range: Range<usize>) -> impl Iterator<Item = usize> {
    const BITS: usize = usize::BITS as usize;
    (range.start / BITS..range.end.div_ceil(BITS)).flat_map(move |index| {
        let from = |member: usize| usize::MAX.unbounded_shl(member.saturating_sub(index * BITS).min(BITS) as u32);
        let mut rest = set.as_slice()[index] & from(range.start) & !from(range.end);
        (0..rest.count_ones()).map(move |_| {
            let lowest = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            index * BITS + lowest
        })
    })
}

pub(super) fn overlap(first: &Range<u64>, second: &Range<u64>) -> Range<u64> {
    let start = first.start.max(second.start);
    start..first.end.min(second.end).max(start)
}

#[derive(Clone)]
pub enum Bins {
    All(u32),
    /// One for each document of the tape.
    Each(Arc<Vec<u32>>),
    /// A share of one document that lies across bins.
    Only {
        document: usize,
        bin: u32,
        weight: f64,
    },
}

/// A weight for each document of a tape.
pub struct Weights {
    each: Vec<f64>,
    /// Whether every sum of them is exact, and so the same in any order.
    pub(super) add_exactly: bool,
}

impl Weights {
    /// For a count table, whose rows have one token each.
    pub(super) fn of_rows(each: Vec<f64>) -> Self {
        // There is room for the same rows on many sides.
        let is_small = each.iter().sum::<f64>() < (1u64 << 45) as f64;
        Self { add_exactly: is_small && each.iter().all(|&count| count == (count as i64) as f64), each }
    }

    pub(super) fn of_fractions(each: Vec<f64>) -> Self {
        Self { each, add_exactly: false }
    }
}

impl std::ops::Deref for Weights {
    type Target = Vec<f64>;

    fn deref(&self) -> &Vec<f64> {
        &self.each
    }
}

#[derive(Clone)]
pub struct Portion {
    /// Which of the analysis's corpora it is from.
    pub corpus: usize,
    pub selection: Selection,
    pub bins: Bins,
    /// For each document of the tape, what each of its tokens counts for, if not 1.
    pub weights: Option<Arc<Weights>>,
}

impl Portion {
    #[inline]
    pub fn bin_of(&self, document: usize) -> u32 {
        if self.selection.documents.contains(document) { self.bin_of_selected(document) } else { NO_BIN }
    }

    #[inline(always)]
    pub(super) fn bin_of_selected(&self, document: usize) -> u32 {
        match &self.bins {
            Bins::All(bin) => *bin,
            Bins::Each(bins) => bins[document],
            Bins::Only { document: only, bin, .. } => {
                if *only == document {
                    *bin
                } else {
                    NO_BIN
                }
            }
        }
    }

    #[inline]
    pub fn weight_of(&self, document: usize) -> f64 {
        match (&self.bins, &self.weights) {
            (Bins::Only { weight, .. }, _) => *weight,
            (_, weights) => weights.as_ref().map_or(1.0, |weights| weights[document]),
        }
    }

    /// Calls `each` with every document that has a bin, in reading order.
    pub fn for_each(&self, mut each: impl FnMut(Member)) {
        let mut visit = |(document, extent)| match self.bin_of_selected(document) {
            NO_BIN => {}
            bin => each(Member { corpus: self.corpus, document, bin, extent, weight: self.weight_of(document) }),
        };
        match self.bins {
            Bins::Only { document, .. } => visit((document, self.selection.tokens.clone())),
            _ => self.selection.extents().for_each(visit),
        }
    }
}

/// A document, or a share of one, in its bin.
pub struct Member {
    pub corpus: usize,
    pub document: usize,
    pub bin: u32,
    /// Its selected tape positions, which may be none.
    pub extent: Range<u64>,
    pub weight: f64,
}

impl Member {
    pub fn tokens(&self) -> u64 {
        self.extent.end - self.extent.start
    }
}

/// Portions may overlap, and may lie on different tapes.
#[derive(Clone)]
pub struct Division {
    pub portions: Vec<Portion>,
    pub bins: usize,
}

impl Division {
    /// About `most` tokens of each portion, from places spread evenly through it.
    pub fn thinned(&self, most: u64) -> Division {
        const PLACES: u64 = 16;
        let thin = |portion: &Portion| {
            let (mut tokens, mut reach) = (0, None::<Range<u64>>);
            portion.for_each(|member| {
                tokens += member.tokens();
                reach.get_or_insert(member.extent.clone()).end = member.extent.end;
            });
            let Some(reach) = reach.filter(|_| tokens > most) else { return vec![portion.clone()] };
            let step = (reach.end - reach.start) / PLACES;
            let length = (step as f64 * most as f64 / tokens as f64) as u64;
            let place = |number| {
                let start = reach.start + number * step;
                Portion {
                    selection: Selection { tokens: start..start + length, ..portion.selection.clone() },
                    ..portion.clone()
                }
            };
            (0..PLACES).map(place).collect()
        };
        Division { portions: self.portions.par_iter().flat_map(thin).collect(), bins: self.bins }
    }
}
