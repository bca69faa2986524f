//! A lexicon's total in standard errors, for sides whose blocks differ much in length.
//!
//! The average score of short documents varies more than that of long ones. Reassignment mixes them, so the observed
//! total seems extreme too often: three times in ten, with no true difference, where one side's documents were ten
//! times as long. Dividing each total by its own standard error removes that (Janssen 1997).

use std::ops::Range;

use crate::counts::Counts;
use crate::math::{Entry, Scoring};

/// From this ratio of the sides' mean block sizes, totals are studentized.
const UNEVEN: f64 = 2.0;

/// For each block, its number of scored tokens and the sum of their scores under each lexicon.
pub struct ScoreSums(Vec<(f64, [f64; 2])>);

impl ScoreSums {
    /// `None` if the sides' blocks are near enough in size for the plain total to serve. `entry` gives a slot's term.
    pub fn if_uneven(
        scoring: &Scoring,
        blocks: &[Counts],
        entry: impl Fn(u32) -> Entry,
        sides: &[Range<usize>; 2],
    ) -> Option<Self> {
        let sum = |counts: &Counts| {
            let scored = counts
                .iter()
                .filter_map(|(slot, count)| Some((scoring.get(entry(slot).term)?.values, entry(slot).weight * count)));
            scored.fold((0.0, [0.0; 2]), |(size, sums), (scores, count)| {
                (size + count, [0, 1].map(|side| sums[side] + count * scores[side]))
            })
        };
        let sums: Vec<_> = blocks.iter().map(sum).collect();
        let [first, second] = sides.each_ref().map(|side| {
            sums[side.start..side.end - 1].iter().map(|(size, _)| size).sum::<f64>() / (side.len() - 1) as f64
        });
        (first.max(second) >= UNEVEN * first.min(second)).then_some(Self(sums))
    }

    /// The total over its standard error, when the blocks that are `chosen` make up `side` and the others the other.
    pub fn statistic(&self, side: usize, chosen: impl Iterator<Item = usize>) -> f64 {
        let mut side_of = vec![1 - side; self.0.len()];
        chosen.for_each(|block| side_of[block] = side);
        let [first, second] = [0, 1].map(|side| {
            let own = || {
                self.0
                    .iter()
                    .zip(&side_of)
                    .filter(|&((size, _), &of)| of == side && *size > 0.0)
                    .map(|((size, sums), _)| (*size, sums[side]))
            };
            let (size, count) = (own().map(|(size, _)| size).sum::<f64>(), own().count() as f64);
            let mean = own().map(|(_, sum)| sum).sum::<f64>() / size;
            let squares: f64 = own().map(|(size, sum)| (sum - mean * size).powi(2)).sum();
            // Two lexicons differ on any text, and it is the distance from that which counts.
            let overall = self.0.iter().map(|(_, sums)| sums[side]).sum::<f64>()
                / self.0.iter().map(|(size, _)| size).sum::<f64>();
            (mean - overall, squares / (size * size) * count / (count - 1.0).max(1.0))
        });
        (second.0 - first.0) / (first.1 + second.1).sqrt().max(1e-9)
    }
}
