//! Finds the uses of all terms, and weighs those that mark a group.

use crate::counts::{Counts, Finder};

pub struct Markers<'a> {
    pub finder: Finder<'a>,
    /// The term in each of the finder's slots.
    pub terms: &'a [u32],
    /// For each group, the z-scores that pass the threshold.
    pub z_scores: Vec<Counts>,
}

impl Markers<'_> {
    /// 0 for a term that does not mark the group.
    #[inline]
    pub fn z(&self, group: usize, slot: usize) -> f64 {
        self.z_scores[group].get(self.terms[slot])
    }
}
