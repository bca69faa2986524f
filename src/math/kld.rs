//! The Kullback–Leibler divergence of the second corpus from the first (Gallagher et al. 2021, section 2.3).

use serde::Serialize;

use super::entropy::log;
use crate::counts::Counts;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Kld {
    pub base: f64,
    /// Whether terms that the first corpus lacks are taken out.
    pub drop_unseen: bool,
    /// What is added to every count of the joint vocabulary.
    pub smoothing: Option<f64>,
}

impl Kld {
    /// The terms that make the divergence infinite, with their counts in the second corpus.
    pub fn infinite_terms(self, [first, second]: [&Counts; 2]) -> Vec<(u32, f64)> {
        if self.drop_unseen || self.smoothing.is_some() {
            return Vec::new();
        }
        first.join(second).filter(|(_, counts)| counts[0] == 0.0).map(|(term, counts)| (term, counts[1])).collect()
    }

    /// The counts that shares are taken from. A term that would be infinite is out: by choice in the text itself,
    /// and of necessity in a resample of it.
    #[inline]
    pub(super) fn adjusted(self, counts: [f64; 2]) -> Option<[f64; 2]> {
        match self.smoothing {
            Some(added) => Some(counts.map(|count| count + added)),
            None => (counts[0] > 0.0).then_some(counts),
        }
    }

    #[inline]
    pub(super) fn scores(self, [p1, p2]: [f64; 2]) -> [f64; 2] {
        [p2, p1].map(|p| if p > 0.0 { 0.0 - log(p, self.base) } else { 0.0 })
    }
}
