//! Spearman's correlation between groups' log-odds z-scores, over every term of the analysis.
//!
//! A group's ranks are one value for each class of terms, which holds for those that it never uses, plus a correction
//! for each term that it does. So a pair costs its own terms and the classes, and not the whole vocabulary.

use super::terms::in_common;
use super::{Prior, TermClasses, mid_ranks};
use crate::counts::Counts;

/// One group's ranks, less their mean and scaled to length 1.
pub struct Ranking {
    /// For each class: the rank of an unused term, the sum of the corrections, and the sum of all its terms' ranks.
    classes: Vec<[f64; 3]>,
    corrections: Counts,
}

impl Ranking {
    pub fn new(own: &Counts, term_classes: &TermClasses, prior: &Prior) -> Self {
        let (entries, sizes) = (term_classes.against_rest(own), term_classes.sizes(own));
        let mut ranks =
            mid_ranks(entries.iter().map(|entry| (prior.log_odds(entry.term, entry.counts, sizes).z, entry.weight)));
        let mean = (entries.iter().map(|entry| entry.weight).sum::<f64>() + 1.0) / 2.0;
        let length =
            ranks.iter().zip(&entries).map(|(rank, entry)| entry.weight * (rank - mean).powi(2)).sum::<f64>().sqrt();
        ranks.iter_mut().for_each(|rank| *rank = if length > 0.0 { (*rank - mean) / length } else { 0.0 });
        let (used, unused) = ranks.split_at(own.terms.len());
        let mut classes: Vec<[f64; 3]> = unused
            .iter()
            .zip(&term_classes.classes)
            .map(|(&rank, terms)| [rank, 0.0, rank * terms.len() as f64])
            .collect();
        let correct = |(&term, rank): (&u32, &f64)| {
            let [unused, corrections, all] = &mut classes[term_classes.class_of(term)];
            let correction = rank - *unused;
            (*corrections, *all) = (*corrections + correction, *all + correction);
            correction
        };
        let counts = own.terms.iter().zip(used).map(correct).collect();
        Self { classes, corrections: Counts { terms: own.terms.clone(), counts } }
    }

    /// 0 when either group's scores all tie.
    pub fn correlation(&self, other: &Ranking) -> f64 {
        let by_class =
            self.classes.iter().zip(&other.classes).map(|(ours, theirs)| ours[0] * theirs[2] + ours[1] * theirs[0]);
        let mut sum = by_class.fold(0.0, |sum, part| sum + part);
        in_common([&self.corrections, &other.corrections], |_, a, b| sum += a * b);
        sum.clamp(-1.0, 1.0)
    }
}
