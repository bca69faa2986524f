//! The finished rows of a count table.

use std::borrow::Cow;

use fixedbitset::FixedBitSet;

use super::rows::RowGroups;
use super::terms::WrittenTerms;
use crate::corpus::LeftOut;
use crate::counts::Counts;
use crate::diagnostic::Warning;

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
    pub(super) groups: RowGroups,
    pub(super) terms: WrittenTerms,
    pub(super) bins: Vec<Counts>,
    /// For each group, the row after its last.
    pub(super) ends: Vec<usize>,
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
