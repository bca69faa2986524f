//! How alike two texts are as vectors of term weights, and which texts are nearest each.

use rayon::prelude::*;

use super::Entropy;
use super::angles::Angles;
use super::terms::in_common;
use crate::counts::Counts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    Cosine,
    InnerProduct,
    Euclidean,
    /// The Jensen–Shannon divergence in bits, with equal weights. The vectors are counts.
    Divergence,
}

pub struct Vectors<'a> {
    geometry: Geometry,
    texts: Vec<&'a Counts>,
    /// Each text's length, or for a divergence its size.
    norms: Vec<f64>,
}

impl<'a> Vectors<'a> {
    pub fn new(geometry: Geometry, texts: Vec<&'a Counts>) -> Self {
        let norm = |text: &&Counts| match geometry {
            Geometry::Divergence => text.total(),
            _ => text.counts.iter().fold(0.0, |sum, weight| sum + weight * weight).sqrt(),
        };
        Self { geometry, norms: texts.iter().map(norm).collect(), texts }
    }

    /// Calls `each` with what every shared term adds to the cosine or the inner product, or takes from a divergence of
    /// 1.
    #[inline]
    pub fn shared(&self, pair: [usize; 2], mut each: impl FnMut(u32, f64)) {
        let (texts, [m, n]) = (pair.map(|text| self.texts[text]), pair.map(|text| self.norms[text]));
        let h = |p: f64| Entropy::default().term(p / 2.0);
        match self.geometry {
            Geometry::Cosine => in_common(texts, |term, a, b| each(term, a * b / (m * n))),
            Geometry::InnerProduct | Geometry::Euclidean => in_common(texts, |term, a, b| each(term, a * b)),
            Geometry::Divergence => in_common(texts, |term, a, b| each(term, h(a / m) + h(b / n) - h(a / m + b / n))),
        }
    }

    pub fn between(&self, pair: [usize; 2]) -> f64 {
        if self.geometry == Geometry::Euclidean {
            // Subtracting an inner product from the lengths would lose the digits of a short distance.
            let differences = self.texts[pair[0]].join(self.texts[pair[1]]).map(|(_, [a, b])| a - b);
            return differences.fold(0.0, |sum, difference| sum + difference * difference).sqrt();
        }
        let mut sum = 0.0;
        self.shared(pair, |_, part| sum += part);
        match self.geometry {
            Geometry::Divergence => Some(1.0 - sum).filter(|&divergence| divergence > 1e-13).unwrap_or(0.0),
            Geometry::Cosine => sum.min(1.0),
            _ => sum,
        }
    }

    /// A value as a key that is lowest for the nearest, and the other way round.
    fn remoteness(&self, value: f64) -> f64 {
        if matches!(self.geometry, Geometry::Cosine | Geometry::InnerProduct) { 0.0 - value } else { value }
    }

    /// The least remoteness that a pair can have if their `cosine` is no higher. For a divergence it is the cosine of
    /// the roots of the shares, since the squared Hellinger distance never exceeds the divergence in bits.
    #[inline]
    fn bound(&self, [m, n]: [f64; 2], cosine: f64) -> f64 {
        match self.geometry {
            Geometry::Cosine => 0.0 - cosine.min(1.0),
            Geometry::InnerProduct => 0.0 - cosine * m * n,
            Geometry::Euclidean => (m * m + n * n - 2.0 * cosine * m * n).max(0.0).sqrt(),
            Geometry::Divergence => (1.0 - cosine).max(0.0),
        }
    }

    /// Each text's `most` nearest others with their exact values, nearest first and ties in order.
    ///
    /// Fast, rough cosines bound every value, and only the pairs that the bounds cannot rule out are measured.
    pub fn nearest(&self, most: usize) -> Vec<Vec<(usize, f64)>> {
        let is_divergence = self.geometry == Geometry::Divergence;
        let unit = |text: usize, weight: f64| {
            let share = weight / self.norms[text];
            if is_divergence { share.sqrt() } else { share }
        };
        let angles = Angles::new(&self.texts, unit);
        let batch = |(cosines, candidates): &mut (Vec<f32>, Vec<_>), first: usize| {
            let rows = first..(first + Angles::ROWS_AT_ONCE).min(self.texts.len());
            angles.rows(rows.clone(), cosines);
            let row = |(this, cosines): (usize, &[f32])| {
                let (slack, norm) = (angles.slack(this), self.norms[this]);
                let bounds = cosines
                    .iter()
                    .zip(&self.norms)
                    .map(|(&cosine, &other)| self.bound([norm, other], f64::from(cosine) * slack));
                candidates.clear();
                candidates.extend(bounds.zip(0..).filter(|&(_, other)| other != this));
                self.best(this, candidates, most)
            };
            rows.zip(cosines.chunks(self.texts.len())).map(row).collect::<Vec<_>>()
        };
        let firsts = (0..self.texts.len()).into_par_iter().step_by(Angles::ROWS_AT_ONCE);
        firsts.map_init(Default::default, batch).flatten_iter().collect()
    }

    /// Measures `candidates`, which are bounds with their texts, from the most promising until none can get in.
    fn best(&self, this: usize, mut candidates: &mut [(f64, usize)], most: usize) -> Vec<(usize, f64)> {
        let order = |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        let (mut best, mut step) = (Vec::<(f64, usize)>::new(), 4 * most);
        'search: while !candidates.is_empty() {
            step = step.min(candidates.len());
            candidates.select_nth_unstable_by(step - 1, order);
            let (next, later) = candidates.split_at_mut(step);
            next.sort_unstable_by(order);
            for candidate in &*next {
                if best.len() == most && order(candidate, &best[most - 1]).is_gt() {
                    break 'search;
                }
                let found = (self.remoteness(self.between([this, candidate.1])), candidate.1);
                best.insert(best.partition_point(|known| order(known, &found).is_lt()), found);
                best.truncate(most);
            }
            (candidates, step) = (later, 4 * step);
        }
        best.into_iter().map(|(key, other)| (other, self.remoteness(key))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Jsd, Weights};
    use crate::random::Random;

    fn vector(counts: [u8; 6]) -> Counts {
        (0..).zip(counts.map(f64::from)).collect()
    }

    #[test]
    fn doubling_a_document_doubles_its_inner_product_and_leaves_its_cosine_as_in_the_lecture() {
        let texts = [[2, 3, 3, 0, 0, 1], [2, 0, 0, 3, 2, 3], [1, 2, 1, 1, 0, 1], [4, 0, 0, 6, 4, 6]].map(vector);
        let with_first =
            |geometry| [1, 2, 3].map(|other| Vectors::new(geometry, texts.iter().collect()).between([0, other]));
        assert_eq!(with_first(Geometry::InnerProduct), [7.0, 12.0, 14.0]);
        assert_eq!(with_first(Geometry::Euclidean)[..2], [35f64.sqrt(), 7f64.sqrt()]);
        let [single, _, doubled] = with_first(Geometry::Cosine);
        assert!((single - 7.0 / (23.0 * 26f64).sqrt()).abs() < 1e-15 && (single - doubled).abs() < 1e-15);
        let whole = Jsd { entropy: Entropy::default(), weights: Weights::Equal }.spread(&[&texts[0], &texts[2]], 0);
        assert!((with_first(Geometry::Divergence)[1] - whole.total).abs() < 1e-14);
    }

    #[test]
    fn the_nearest_are_those_that_measuring_every_pair_finds() {
        let text = |index: usize| {
            let mut random = Random::new(1, "texts", index % 590);
            let mut draw = || {
                let end = random.below(400) + 1;
                random.below(end) as u32
            };
            let mut terms: Vec<u32> = (0..20 + index % 59).map(|_| draw()).collect();
            terms.sort_unstable();
            terms.into_iter().map(|term| (term, 1.0)).collect()
        };
        let texts: Vec<Counts> = (0..600).map(text).collect();
        for geometry in [Geometry::Cosine, Geometry::InnerProduct, Geometry::Euclidean, Geometry::Divergence] {
            let vectors = Vectors::new(geometry, texts.iter().collect());
            for (this, found) in vectors.nearest(10).iter().enumerate().step_by(13) {
                let mut all: Vec<_> = (0..600)
                    .filter(|&other| other != this)
                    .map(|other| (other, vectors.between([this, other])))
                    .collect();
                all.sort_by(|a, b| vectors.remoteness(a.1).total_cmp(&vectors.remoteness(b.1)));
                assert_eq!(found[..], all[..10], "{geometry:?}");
            }
        }
    }
}
