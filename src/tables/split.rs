//! Which part of an analysis each document of its corpora goes into.

use std::sync::Arc;

use crate::counts::{Bins, Destination, Division, Selected};
use crate::settings::Corpus;
use crate::uncertainty::Mix;

/// It holds for every tokenizer, since documents do not depend on one.
pub struct Split {
    pub corpora: Vec<Arc<Corpus>>,
    /// For each corpus, the bins of its documents.
    pub bins: Vec<Bins>,
    pub bin_count: usize,
    /// If given, the text of each bin is cut in reading order into so many parts of equal length.
    pub segments: Option<usize>,
    /// How many lines a timeline has, among which the parts are shared equally and in order. Otherwise 1.
    pub lines: usize,
    /// The field that sorts documents into groups, which is then not their unit.
    pub by: Option<String>,
    /// Of a comparison that holds something constant.
    pub strata: Option<Strata>,
}

pub struct Strata {
    /// For each corpus, the stratum of each selected document.
    pub of_document: Vec<Vec<u32>>,
    pub count: usize,
    pub mix: Mix,
}

impl Strata {
    /// `pair` with the tokens of each stratum and side counting for so many times their own `weights`.
    pub fn weighted(&self, pair: &Division, weights: &[[f64; 2]]) -> Division {
        pair.reweighted(&[true; 2], |member| {
            member.weight * weights[self.of_document[member.corpus][member.document] as usize][member.bin as usize]
        })
    }
}

impl Split {
    /// A part for each corpus.
    pub fn by_corpus(corpora: Vec<Arc<Corpus>>) -> Self {
        let bins = (0..corpora.len() as u32).map(Bins::All).collect();
        Self { bin_count: corpora.len(), corpora, bins, segments: None, lines: 1, by: None, strata: None }
    }

    /// The division whose bins are the parts, of the corpora as they are `selected` under one tokenizer.
    pub fn divide(&self, selected: &[Selected]) -> Division {
        let portion = |(index, corpus): (usize, &Selected)| corpus.portion(index, self.bins[index].clone());
        let division = Division { portions: selected.iter().enumerate().map(portion).collect(), bins: self.bin_count };
        let Some(segments) = self.segments else { return division };
        let each = segments as u32;
        division.rebinned(self.bin_count * segments, |member| {
            Destination::Blocks(member.bin * each..(member.bin + 1) * each)
        })
    }
}
