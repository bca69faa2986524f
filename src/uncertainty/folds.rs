//! Deals units into the random folds that the jackknife leaves out one at a time, and the sign test turns over.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::HashSet;
use rayon::prelude::*;
use serde::Serialize;

use super::replicated::Dependence;
use crate::counts::{Counts, Destination, Division, FEWEST_UNITS, Member, NO_BIN, Units};
use crate::random::Random;

/// The most folds in a bin.
pub const FOLDS: usize = 32;

/// What an interval rests on, from the weakest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// A count table with too few units, which has no order to cut into blocks either.
    Nothing,
    /// Contiguous blocks of too few units' text.
    WithinTexts,
    Units,
}

pub struct Folds {
    /// Bin b's folds are its bins from `b · FOLDS`. Some may be empty.
    pub division: Arc<Division>,
    pub bases: Vec<Basis>,
    /// How many units each bin has.
    pub units: Vec<usize>,
    /// How much text each bin has.
    tokens: Vec<f64>,
    /// Each unit's fold, which is the same in all its bins.
    pub of_unit: Vec<u8>,
    pub dependence: Dependence,
}

impl Folds {
    /// The bins of `division` are shared equally among so many `lines`.
    pub fn new(division: &Division, units: &Units, lines: usize, seed: u64) -> Self {
        let (mut first_bins, mut further) = (vec![NO_BIN; units.total], HashSet::default());
        let (mut counts, mut tokens) = (vec![0; division.bins], vec![0.0; division.bins]);
        division.for_each(|member| {
            let (unit, bin) = (units.of(member.corpus, member.document), member.bin);
            let first = &mut first_bins[unit as usize];
            let is_new = *first == NO_BIN || *first != bin && further.insert((unit, bin));
            *first = if *first == NO_BIN { bin } else { *first };
            counts[bin as usize] += usize::from(is_new);
            tokens[bin as usize] += member.tokens() as f64 * member.weight;
        });
        let is_counts = division.portions.iter().any(|portion| portion.selection.tape.source.is_count_table());
        let basis = |(&units, &tokens): (&usize, &f64)| match units {
            FEWEST_UNITS.. => Basis::Units,
            _ if is_counts || tokens < FOLDS as f64 => Basis::Nothing,
            _ => Basis::WithinTexts,
        };
        let bases: Vec<Basis> = counts.iter().zip(&tokens).map(basis).collect();

        // Units are dealt within each bin, or else each line, wherever most of the text is by units that stay in one.
        let keeps_units = |&run: &u32| {
            let strays = further.iter().filter(|&&(unit, bin)| bin / run != first_bins[unit as usize] / run);
            2.0 * text_of(strays.map(|&(unit, _)| unit), division, units) < tokens.iter().sum::<f64>()
        };
        let all = division.bins as u32;
        let run = [1, all / lines as u32].into_iter().find(keeps_units).unwrap_or(all);
        let of_unit = deal(&first_bins, run, division.bins, seed);

        let destination = |member: &Member| {
            let first = member.bin * FOLDS as u32;
            match bases[member.bin as usize] {
                Basis::WithinTexts => Destination::Blocks(first..first + FOLDS as u32),
                _ => Destination::Bin(first + u32::from(of_unit[units.of(member.corpus, member.document) as usize])),
            }
        };
        Self {
            division: Arc::new(division.rebinned(division.bins * FOLDS, destination)),
            dependence: if further.is_empty() { Dependence::Independent } else { Dependence::Joint },
            bases,
            units: counts,
            tokens,
            of_unit,
        }
    }

    /// The share of the text of `bins` that lies in those of them whose folds are of units.
    fn share_by_units(&self, bins: impl Iterator<Item = usize> + Clone) -> f64 {
        let by_units = bins.clone().filter(|&bin| self.bases[bin] == Basis::Units);
        by_units.map(|bin| self.tokens[bin]).sum::<f64>() / bins.map(|bin| self.tokens[bin]).sum::<f64>()
    }

    /// Each of some `sets` of bins without those that have too few units, unless they hold most of the text.
    pub fn testable(&self, sets: &[Vec<usize>]) -> Option<Vec<Vec<usize>>> {
        let by_units = |set: &Vec<usize>| set.iter().copied().filter(|&bin| self.bases[bin] == Basis::Units).collect();
        (self.share_by_units(sets.iter().flatten().copied()) >= 0.5).then(|| sets.iter().map(by_units).collect())
    }

    /// What the folds of `bins` together rest on. A few small bins among many do not weaken it.
    pub fn basis_of(&self, bins: impl Iterator<Item = usize> + Clone) -> Basis {
        if self.share_by_units(bins.clone()) >= 0.9 {
            return Basis::Units;
        }
        bins.map(|bin| self.bases[bin]).filter(|&basis| basis != Basis::Nothing).min().unwrap_or(Basis::Nothing)
    }
}

/// How much of the text of `division` is by the `chosen` units.
fn text_of(chosen: impl Iterator<Item = u32>, division: &Division, units: &Units) -> f64 {
    let chosen: FixedBitSet = chosen.map(|unit| unit as usize).collect();
    let mut tokens = 0.0;
    if !chosen.is_clear() {
        division.for_each(|member| {
            let is_chosen = chosen.contains(units.of(member.corpus, member.document) as usize);
            tokens += f64::from(is_chosen) * member.tokens() as f64 * member.weight;
        });
    }
    tokens
}

/// Each unit's fold: the shuffled units of each `run` of bins are dealt round the folds.
fn deal(bins_of_units: &[u32], run: u32, bins: usize, seed: u64) -> Vec<u8> {
    let deck_of = |bin: u32| (bin / run) as usize;
    let mut decks = vec![Vec::new(); bins];
    for &bin in bins_of_units.iter().filter(|&&bin| bin != NO_BIN) {
        let deck = &mut decks[deck_of(bin)];
        deck.push((deck.len() % FOLDS) as u8);
    }
    decks.par_iter_mut().enumerate().for_each(|(index, deck)| Random::new(seed, "groups", index).shuffle(deck));
    bins_of_units.iter().map(|&bin| if bin == NO_BIN { 0 } else { decks[deck_of(bin)].pop().unwrap_or(0) }).collect()
}

/// Folds merged into so many, as if the units had been dealt round no more. A fold can compare only the parts that it
/// has text in, so six units against eight make six folds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merged(usize);

impl Merged {
    #[inline]
    pub fn of(self, fold: usize) -> usize {
        fold % self.0
    }

    /// The [`best`](Self::best) for two sides, each with its counts in every fold.
    pub fn of_sides(sides: [&[Counts]; 2]) -> Self {
        Self::best(&[sides.map(|cells| Self::filled(cells.iter().map(Counts::total))).into()]).0
    }

    /// A bit for each fold of a part that has any text, given their `sizes`.
    pub fn filled(sizes: impl Iterator<Item = f64>) -> u32 {
        sizes.enumerate().fold(0, |bits, (fold, size)| bits | u32::from(size > 0.0) << fold)
    }

    /// The merger that leaves the most folds with two parts of one set to compare, and those folds. Each of `sets` has
    /// the [`filled`](Self::filled) folds of its parts.
    pub fn best(sets: &[Vec<u32>]) -> (Self, Vec<usize>) {
        let comparing = |count: usize| {
            let merge = |filled: u32| (0..FOLDS).step_by(count).fold(0, |bits, from| bits | filled >> from);
            let of_set = |set: &Vec<u32>| {
                set.iter().map(|&filled| merge(filled)).fold((0, 0), |(one, two), own| (one | own, two | one & own)).1
            };
            sets.iter().fold(0, |bits, set| bits | of_set(set)) & u32::MAX >> (FOLDS - count)
        };
        let count = (1..=FOLDS).rev().max_by_key(|&count| comparing(count).count_ones()).unwrap_or(FOLDS);
        let folds = comparing(count);
        (Self(count), (0..FOLDS).filter(|fold| folds >> fold & 1 == 1).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_as_many_folds_as_the_smaller_side_has_units() {
        assert_eq!(Merged::best(&[vec![0b11_1111, 0b1111_1111]]), (Merged(6), vec![0, 1, 2, 3, 4, 5]));
        assert_eq!(Merged::best(&[vec![u32::MAX, u32::MAX]]).0, Merged(32));
        assert_eq!(Merged::best(&[vec![1, 1, 0b11, 1]]), (Merged(1), vec![0]));
    }
}
