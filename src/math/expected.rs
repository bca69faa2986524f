//! What entropy and the JSD would be for random draws from a whole text, of which they mostly reflect the size.
//!
//! The expectation is worked out rather than simulated: a term's count in a draw is hypergeometric, and terms
//! with the same count in the whole behave alike.

use super::{Entropy, Jsd};
use crate::counts::Counts;

/// A text to draw from, without replacement.
pub struct Whole {
    size: f64,
    /// Each count with how many terms have it, for entropy.
    fine: Vec<(f64, f64)>,
    /// Likewise with near counts merged, for the JSD, whose double sum costs more and bends less.
    coarse: Vec<(f64, f64)>,
}

impl Whole {
    pub fn new(counts: &Counts) -> Self {
        let mut whole: Vec<f64> =
            counts.counts.iter().map(|count| count.round()).filter(|&count| count > 0.0).collect();
        whole.sort_unstable_by(f64::total_cmp);
        Self { size: whole.iter().sum(), fine: classes(&whole, 1.02), coarse: classes(&whole, 1.15) }
    }

    /// The expected true entropy of `size` tokens.
    pub fn entropy(&self, entropy: Entropy, size: f64) -> Option<f64> {
        let size = Some(size.round().min(self.size)).filter(|&size| size > 0.0)?;
        let class =
            |&(count, terms): &(f64, f64)| terms * expect(self.size, count, size, |drawn| entropy.term(drawn / size));
        Some(self.fine.iter().map(class).sum::<f64>() + entropy.offset())
    }

    /// The expected divergence among the parts, when all of the text is dealt at random into parts of these `sizes`.
    pub fn split(&self, jsd: Jsd, sizes: &[f64]) -> Option<f64> {
        match sizes {
            &[first, second] => self.jsd(jsd, [first, second]),
            // Weighted by size the mixture is the whole itself, so the divergence is a difference of entropies.
            _ if jsd.weighs_by_size(sizes.len()) => {
                let within = sizes.iter().map(|&size| Some(size / self.size * self.entropy(jsd.entropy, size)?));
                Some(self.entropy(jsd.entropy, self.size)? - within.sum::<Option<f64>>()?)
            }
            _ => None,
        }
    }

    /// The expected divergence between two draws that share no token.
    pub fn jsd(&self, jsd: Jsd, sizes: [f64; 2]) -> Option<f64> {
        let [n1, n2] = sizes.map(f64::round);
        let n2 = n2.min(self.size - n1);
        if n1 <= 0.0 || n2 <= 0.0 {
            return None;
        }
        let (pi, entropy) = (jsd.pair_weights([n1, n2]), jsd.entropy);
        // First how many of a term the two draws hold together, and then how those fall between them.
        let class = |&(count, terms): &(f64, f64)| {
            let split = |both: f64| {
                expect(n1 + n2, both, n1, |first| {
                    let (p1, p2) = (first / n1, (both - first) / n2);
                    entropy.term(pi[0] * p1 + pi[1] * p2) - pi[0] * entropy.term(p1) - pi[1] * entropy.term(p2)
                })
            };
            terms * expect(self.size, count, n1 + n2, split)
        };
        Some(self.coarse.iter().map(class).sum::<f64>().max(0.0))
    }
}

/// Sorted counts in classes that span at most `ratio`, each as a whole count and the number of terms that keeps its
/// sum.
fn classes(sorted: &[f64], ratio: f64) -> Vec<(f64, f64)> {
    let (mut classes, mut rest) = (Vec::new(), sorted);
    while let Some(&lowest) = rest.first() {
        let (class, later) = rest.split_at(rest.partition_point(|&count| count <= lowest * ratio));
        let sum: f64 = class.iter().sum();
        let count = (sum / class.len() as f64).round();
        classes.push((count, sum / count));
        rest = later;
    }
    classes
}

/// The mean of `value(x)`, where x is how many of `marked` among `all` tokens are in a draw of `drawn`.
fn expect(all: f64, marked: f64, drawn: f64, value: impl Fn(f64) -> f64) -> f64 {
    /// Above this, three points with the right mean, variance and skew stand for the whole distribution.
    const SMOOTH_VARIANCE: f64 = 4.0;
    let (lowest, highest) = ((marked + drawn - all).max(0.0), marked.min(drawn));
    let mean = marked * drawn / all;
    let variance = mean * (all - marked) / all * (all - drawn) / (all - 1.0).max(1.0);
    if variance > SMOOTH_VARIANCE {
        let (skew, spread) = ((all - 2.0 * marked) * (all - 2.0 * drawn) / (all * (all - 2.0)) / 2.0, 3.0 * variance);
        let reach = (skew * skew + spread).sqrt();
        let (above, below) = (reach + skew, reach - skew);
        let weights = [variance / (below * 2.0 * reach), variance / (above * 2.0 * reach)];
        let ends = weights[0] * value((mean - below).max(lowest)) + weights[1] * value((mean + above).min(highest));
        return ends + (1.0 - weights[0] - weights[1]) * value(mean);
    }
    // Probabilities are walked outward from the mode, as multiples of its own.
    let ratio = |x: f64| (marked - x) * (drawn - x) / ((x + 1.0) * (all - marked - drawn + x + 1.0));
    let mode = ((marked + 1.0) * (drawn + 1.0) / (all + 2.0)).floor().clamp(lowest, highest);
    let (mut sum, mut mass) = (value(mode), 1.0);
    for step in [1.0, -1.0] {
        let (mut x, mut chance) = (mode, 1.0);
        while (lowest..=highest).contains(&(x + step)) && chance > 1e-4 * variance.min(1.0) && x + step != x {
            chance *= if step > 0.0 { ratio(x) } else { 1.0 / ratio(x - 1.0) };
            x += step;
            (sum, mass) = (sum + chance * value(x), mass + chance);
        }
    }
    sum / mass
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Weights;
    use crate::random::Random;

    #[test]
    fn expectations_match_the_mean_of_real_draws() {
        let counts: Counts = (0..3000).map(|rank| (rank, (6000.0 / f64::from(rank + 1)).floor())).collect();
        let (whole, entropy) = (Whole::new(&counts), Entropy::default());
        let jsd = Jsd { entropy, weights: Weights::Equal };
        let (mut entropies, mut divergences) = (0.0, 0.0);
        for index in 0..100 {
            let mut random = Random::new(1, "test", index);
            let both = random.draw(&counts.counts, 9000);
            let first: Counts = (0..).zip(random.draw(&both, 2000)).collect();
            entropies += entropy.of(&first) / 100.0;
            divergences += jsd.spread(&[&first, &(0..).zip(both).collect::<Counts>().without(&first)], 0).total / 100.0;
        }
        assert!((whole.entropy(entropy, 2000.0).unwrap() - entropies).abs() < 0.02, "{entropies}");
        assert!((whole.jsd(jsd, [2000.0, 7000.0]).unwrap() / divergences - 1.0).abs() < 0.01, "{divergences}");
        assert!((whole.entropy(entropy, whole.size).unwrap() - entropy.of(&counts)).abs() < 1e-3);
    }
}
