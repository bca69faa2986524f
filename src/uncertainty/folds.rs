//! Sorts the units of each bin into the random folds that the jackknife leaves out one at a time.

use std::sync::Arc;

use foldhash::HashSet;
use rayon::prelude::*;
use serde::Serialize;

use crate::counts::{Destination, Division, FEWEST_UNITS, Member, NO_BIN, Units};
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
    /// Whether any unit lies in several bins. It then has the same fold in each, and leaves them all at once.
    pub shared: bool,
}

impl Folds {
    pub fn new(division: &Division, units: &Units, seed: u64) -> Self {
        let (mut first_bins, mut further) = (vec![NO_BIN; units.total], HashSet::default());
        let (mut counts, mut tokens) = (vec![0; division.bins], vec![0; division.bins]);
        division.for_each(|member| {
            let (unit, bin) = (units.of(member.corpus, member.document), member.bin);
            let first = &mut first_bins[unit as usize];
            let is_new = *first == NO_BIN || *first != bin && further.insert((unit, bin));
            *first = if *first == NO_BIN { bin } else { *first };
            counts[bin as usize] += usize::from(is_new);
            tokens[bin as usize] += member.tokens();
        });
        let is_counts = division.portions.iter().any(|portion| portion.selection.tape.source.is_count_table());
        let basis = |(&units, &tokens): (&usize, &u64)| match units {
            FEWEST_UNITS.. => Basis::Units,
            _ if is_counts || tokens < FOLDS as u64 => Basis::Nothing,
            _ => Basis::WithinTexts,
        };
        let bases: Vec<Basis> = counts.iter().zip(&tokens).map(basis).collect();
        let shared = !further.is_empty();
        let folds = deal(&first_bins, shared, division.bins, seed);
        let destination = |member: &Member| {
            let first = member.bin * FOLDS as u32;
            match bases[member.bin as usize] {
                Basis::WithinTexts => Destination::Blocks(first..first + FOLDS as u32),
                _ => Destination::Bin(first + u32::from(folds[units.of(member.corpus, member.document) as usize])),
            }
        };
        Self { division: Arc::new(division.rebinned(division.bins * FOLDS, destination)), bases, units: counts, shared }
    }
}

/// Each unit's fold: shuffled units are dealt round the folds of their bin, or of all bins when some are `shared`.
fn deal(bins_of_units: &[u32], shared: bool, bins: usize, seed: u64) -> Vec<u8> {
    let deck_of = |bin: u32| if shared { 0 } else { bin as usize };
    let mut decks = vec![Vec::new(); bins];
    for &bin in bins_of_units.iter().filter(|&&bin| bin != NO_BIN) {
        let deck = &mut decks[deck_of(bin)];
        deck.push((deck.len() % FOLDS) as u8);
    }
    decks.par_iter_mut().enumerate().for_each(|(index, deck)| Random::new(seed, "groups", index).shuffle(deck));
    bins_of_units.iter().map(|&bin| if bin == NO_BIN { 0 } else { decks[deck_of(bin)].pop().unwrap_or(0) }).collect()
}
