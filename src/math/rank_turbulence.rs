//! Rank-turbulence divergence (Dodds et al. 2023): how far terms move between the two sides' rankings.

use serde::{Serialize, Serializer};

use super::{Entry, mid_ranks};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RankTurbulence {
    /// From 0, where all ranks matter alike, to infinity, where only the top ones do.
    #[serde(serialize_with = "as_written")]
    pub alpha: f64,
}

/// JSON has no infinity.
fn as_written<S: Serializer>(alpha: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if alpha.is_finite() { serializer.serialize_f64(*alpha) } else { serializer.serialize_str(".inf") }
}

pub struct Turbulence {
    pub total: f64,
    /// For each entry, as are the contributions. A term that a side lacks ties for its last place.
    pub ranks: Vec<[f64; 2]>,
    pub contributions: Vec<f64>,
}

impl RankTurbulence {
    fn distance(self, r: f64, s: f64) -> f64 {
        match self.alpha {
            _ if r == s => 0.0,
            0.0 => (r / s).ln().abs(),
            f64::INFINITY => 1.0 / r.min(s),
            alpha => (alpha + 1.0) / alpha * (r.powf(-alpha) - s.powf(-alpha)).abs().powf(1.0 / (alpha + 1.0)),
        }
    }

    /// The divergence over the joint vocabulary `entries`, relative to that of two sides with no term in common.
    pub fn of(self, entries: &[Entry]) -> Turbulence {
        let ranks = [0, 1].map(|side| mid_ranks(entries.iter().map(|entry| (entry.counts[side], entry.weight))));
        let present = |side: usize| entries.iter().zip(&ranks[side]).filter(move |(entry, _)| entry.counts[side] > 0.0);
        let types = [0, 1].map(|side| present(side).map(|(entry, _)| entry.weight).sum::<f64>());
        let apart = |side: usize| {
            let last = types[side] + types[1 - side] / 2.0;
            present(side).map(|(entry, &rank)| entry.weight * self.distance(rank, last)).sum::<f64>()
        };
        let scale = (apart(0) + apart(1)).max(f64::MIN_POSITIVE);
        let ranks: Vec<[f64; 2]> = ranks[0].iter().zip(&ranks[1]).map(|(&r, &s)| [r, s]).collect();
        let contributions: Vec<f64> = ranks.iter().map(|&[r, s]| self.distance(r, s) / scale).collect();
        let total = contributions.iter().zip(entries).map(|(contribution, entry)| contribution * entry.weight).sum();
        Turbulence { total, ranks, contributions }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_swapped_terms_have_the_divergence_worked_by_hand() {
        let entries = [[2.0, 1.0], [1.0, 2.0]].map(|counts| Entry { term: 0, counts, weight: 1.0 });
        let total = |alpha| RankTurbulence { alpha }.of(&entries).total;
        // Each side's ranks 1 and 2 are set against rank 3.
        assert!((total(0.0) - 2f64.ln() / 4.5f64.ln()).abs() < 1e-15);
        assert_eq!(total(f64::INFINITY), 2.0 / 3.0);
        assert!((total(1.0) - 0.5f64.sqrt() / ((2f64 / 3.0).sqrt() + (1f64 / 6.0).sqrt())).abs() < 1e-15);
    }
}
