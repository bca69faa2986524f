//! Gives two sides the same mix of strata (Cochran 1954; Kitagawa 1955), in the whole text and without each fold.

use rayon::prelude::*;
use serde::Serialize;

use super::folds::FOLDS;
use super::stratum_folds::CellKey;
use super::student::normal_tails;
use crate::counts::Counts;

/// The mix of strata that both sides are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mix {
    /// A stratum with n₁ and n₂ tokens weighs n₁n₂ / (n₁ + n₂).
    Overlap,
    /// The mean of the two sides' own mixes.
    Average,
}

/// A pair's counts in each side, stratum and fold.
pub struct Stratified {
    pub keys: Vec<CellKey>,
    pub cells: Vec<Counts>,
    pub strata: usize,
    /// How many terms the table has a number for.
    pub terms: usize,
    pub mix: Mix,
}

/// Weighs the strata by the tokens that one measure counts.
pub struct Standardizer<'a> {
    of: &'a Stratified,
    /// For each cell.
    tokens: Vec<f64>,
}

/// For each stratum, a number for each side.
type ByStratum = Vec<[f64; 2]>;

fn is_shared([first, second]: [f64; 2]) -> bool {
    first > 0.0 && second > 0.0
}

fn overlap(tokens: [f64; 2]) -> f64 {
    if is_shared(tokens) { tokens[0] * tokens[1] / (tokens[0] + tokens[1]) } else { 0.0 }
}

fn totals<'a>(tokens: impl IntoIterator<Item = &'a [f64; 2]>) -> [f64; 2] {
    tokens.into_iter().fold([0.0; 2], |sum, own| [sum[0] + own[0], sum[1] + own[1]])
}

impl<'a> Standardizer<'a> {
    pub fn new(of: &'a Stratified, admits: impl Fn(u32) -> bool + Sync) -> Self {
        let tokens = |counts: &Counts| counts.iter().filter(|&(term, _)| admits(term)).map(|(_, count)| count).sum();
        Self { of, tokens: of.cells.par_iter().map(tokens).collect() }
    }

    fn tokens_in(&self, has_fold: impl Fn(usize) -> bool) -> ByStratum {
        let mut tokens = vec![[0.0; 2]; self.of.strata];
        for (key, own) in self.of.keys.iter().zip(&self.tokens).filter(|(key, _)| has_fold(key.fold)) {
            tokens[key.stratum][key.side] += own;
        }
        tokens
    }

    /// How many strata both sides have text in.
    pub fn shared_strata(&self) -> usize {
        self.tokens_in(|_| true).into_iter().filter(|&own| is_shared(own)).count()
    }

    /// Each side's share of text in strata that the other lacks.
    pub fn unmatched(&self) -> [f64; 2] {
        let tokens = self.tokens_in(|_| true);
        let (all, unmatched) = (totals(&tokens), totals(tokens.iter().filter(|&&own| !is_shared(own))));
        [unmatched[0] / all[0], unmatched[1] / all[1]]
    }

    /// The folds that hold text of a shared stratum.
    pub fn folds(&self) -> Vec<usize> {
        let (tokens, mut is_filled) = (self.tokens_in(|_| true), [false; FOLDS]);
        for (key, &own) in self.of.keys.iter().zip(&self.tokens) {
            is_filled[key.fold] |= own > 0.0 && is_shared(tokens[key.stratum]);
        }
        (0..FOLDS).filter(|&fold| is_filled[fold]).collect()
    }

    /// What a token of each stratum counts for, so that the sides have one mix and keep their sizes.
    pub fn weights(&self, without: Option<usize>) -> ByStratum {
        let tokens = self.tokens_in(|fold| Some(fold) != without);
        let (all, shared) = (totals(&tokens), totals(tokens.iter().filter(|&&own| is_shared(own))));
        let share = |own: [f64; 2]| match self.of.mix {
            Mix::Overlap => overlap(own),
            Mix::Average => f64::from(is_shared(own)) * (own[0] / shared[0] + own[1] / shared[1]),
        };
        let whole: f64 = tokens.iter().copied().map(share).sum();
        let weights = |&own: &[f64; 2]| {
            [0, 1].map(|side| if is_shared(own) { share(own) / whole * all[side] / own[side] } else { 0.0 })
        };
        tokens.iter().map(weights).collect()
    }

    /// Each side's counts under the common mix, in the whole text or `without` one fold.
    pub fn counts(&self, without: Option<usize>) -> [Counts; 2] {
        let weights = self.weights(without);
        self.weighted(|key| if Some(key.fold) == without { 0.0 } else { weights[key.stratum][key.side] })
    }

    /// Each side's plain counts in the shared strata, in one `fold` or in all.
    pub fn matched(&self, fold: Option<usize>) -> [Counts; 2] {
        let tokens = self.tokens_in(|_| true);
        self.weighted(|key| f64::from(is_shared(tokens[key.stratum]) && fold.is_none_or(|fold| fold == key.fold)))
    }

    /// Each side's counts in each fold, where a fold's two sides have the same mix of strata and the same size.
    pub fn by_fold(&self) -> [Vec<Counts>; 2] {
        let of_fold = |fold: usize| {
            let tokens = self.tokens_in(|own| own == fold);
            let weight = |key: &CellKey| overlap(tokens[key.stratum]) / tokens[key.stratum][key.side];
            self.weighted(|key| if key.fold == fold && is_shared(tokens[key.stratum]) { weight(key) } else { 0.0 })
        };
        (0..FOLDS).into_par_iter().map(|fold| of_fold(fold).into()).unzip::<_, _, Vec<_>, Vec<_>>().into()
    }

    fn weighted(&self, weight: impl Fn(&CellKey) -> f64) -> [Counts; 2] {
        let mut sums = [vec![0.0; self.of.terms], vec![0.0; self.of.terms]];
        for (key, counts) in self.of.keys.iter().zip(&self.of.cells) {
            let (weight, sums) = (weight(key), &mut sums[key.side]);
            if weight > 0.0 {
                counts.iter().for_each(|(term, count)| sums[term as usize] += weight * count);
            }
        }
        sums.map(|sums| (0..).zip(sums).collect())
    }

    /// For each term, the p-value that its rates differ within the strata if every use were independent (Cochran 1954).
    pub fn p_values_by_token(&self) -> Vec<f64> {
        let tokens = self.tokens_in(|_| true);
        let mut sums = vec![(0.0, 0.0); self.of.terms];
        for (key, counts) in self.of.keys.iter().zip(&self.of.cells).filter(|(key, _)| is_shared(tokens[key.stratum])) {
            let [first, second] = tokens[key.stratum].map(|own| own / tokens[key.stratum].iter().sum::<f64>());
            for (term, count) in counts.iter() {
                let (excess, variance) = &mut sums[term as usize];
                *excess += count * if key.side == 1 { first } else { -second };
                *variance += count * first * second;
            }
        }
        let p_value = |(excess, variance): (f64, f64)| {
            if variance > 0.0 { normal_tails(excess * excess / variance) } else { 1.0 }
        };
        sums.into_iter().map(p_value).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stratified(cells: &[(usize, usize, [f64; 2])], mix: Mix) -> Stratified {
        Stratified {
            keys: cells.iter().map(|&(side, stratum, _)| CellKey { side, stratum, fold: 0 }).collect(),
            cells: cells.iter().map(|&(.., counts)| (0..).zip(counts).collect()).collect(),
            strata: 3,
            terms: 2,
            mix,
        }
    }

    #[test]
    fn both_sides_get_one_mix_of_the_strata_that_they_share() {
        let cells =
            [(0, 0, [8.0, 2.0]), (0, 1, [6.0, 24.0]), (0, 2, [10.0, 0.0]), (1, 0, [9.0, 1.0]), (1, 1, [3.0, 7.0])];
        // The overlaps are 5 and 7.5, and the mean mix is 3/8 and 5/8.
        for (mix, first) in [(Mix::Overlap, 0.4), (Mix::Average, 0.375)] {
            let of = stratified(&cells, mix);
            let standardizer = Standardizer::new(&of, |_| true);
            let found = standardizer.counts(None).map(|counts| counts.get(0));
            let expected = [50.0 * (0.8 * first + 0.2 * (1.0 - first)), 20.0 * (0.9 * first + 0.3 * (1.0 - first))];
            assert!((found[0] - expected[0]).abs() < 1e-12 && (found[1] - expected[1]).abs() < 1e-12, "{found:?}");
            assert_eq!((standardizer.shared_strata(), standardizer.unmatched()), (2, [0.2, 0.0]));
        }
    }
}
