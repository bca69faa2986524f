//! The folds of a pair whose documents also lie in strata.

use foldhash::HashMap;

use super::folds::{FOLDS, Folds, Merged};
use crate::counts::{Destination, Division, Member, Units};
use crate::random::Random;

/// Where some of a pair's text lies. They sort by side first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellKey {
    pub side: usize,
    pub stratum: usize,
    pub fold: usize,
}

pub struct StratumFolds {
    /// Has a bin for each of `keys`.
    pub division: Division,
    /// Those that have any document, in order.
    pub keys: Vec<CellKey>,
}

impl StratumFolds {
    /// `strata` has each document's stratum for each corpus. Without `units` there is one fold.
    pub fn new(pair: &Division, strata: &[Vec<u32>], units: Option<(&Units, &Folds)>, seed: u64) -> Self {
        let stratum_of = |member: &Member| strata[member.corpus][member.document];
        let folds = units.map(|(units, plain)| {
            let places = places(pair, units, stratum_of);
            (
                units,
                places.map_or_else(|| across_strata(pair, units, plain), |places| within_strata(places, units, seed)),
            )
        });
        let key = |member: &Member| {
            let fold =
                folds.as_ref().map_or(0, |(units, folds)| folds[units.of(member.corpus, member.document) as usize]);
            CellKey { side: member.bin as usize, stratum: stratum_of(member) as usize, fold: fold.into() }
        };
        let mut bins = HashMap::default();
        pair.for_each(|member| _ = bins.insert(key(&member), 0));
        let mut keys: Vec<CellKey> = bins.keys().copied().collect();
        keys.sort_unstable();
        bins.extend(keys.iter().copied().zip(0..));
        Self { division: pair.rebinned(keys.len(), |member| Destination::Bin(bins[&key(member)])), keys }
    }
}

/// One unit, in the one stratum and side that it lies in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    stratum: u32,
    side: u32,
    unit: u32,
}

/// The place of each unit that has a document, unless some have several.
fn places(pair: &Division, units: &Units, stratum_of: impl Fn(&Member) -> u32) -> Option<Vec<Place>> {
    let (mut places, mut are_single) = (vec![None; units.total], true);
    pair.for_each(|member| {
        let unit = units.of(member.corpus, member.document);
        let place = Place { stratum: stratum_of(&member), side: member.bin, unit };
        are_single &= *places[unit as usize].get_or_insert(place) == place;
    });
    are_single.then(|| places.into_iter().flatten().collect())
}

/// Units that span strata or sides are dealt whole, as they are without strata.
fn across_strata(pair: &Division, units: &Units, plain: &Folds) -> Vec<u8> {
    let mut filled = vec![0u32; 2];
    pair.for_each(|member| {
        filled[member.bin as usize] |= 1 << plain.of_unit[units.of(member.corpus, member.document) as usize];
    });
    let (merged, _) = Merged::best(&[filled]);
    plain.of_unit.iter().map(|&fold| merged.of(fold.into()) as u8).collect()
}

/// Each stratum makes as many sets as its smaller side has units, so that a set has both sides. The sets of all strata
/// are dealt round the folds.
fn within_strata(mut places: Vec<Place>, units: &Units, seed: u64) -> Vec<u8> {
    Random::new(seed, "strata", 0).shuffle(&mut places);
    places.sort_by_key(|place| (place.stratum, place.side));
    let strata = || {
        places
            .chunk_by(|a, b| a.stratum == b.stratum)
            .map(|own| own.split_at(own.partition_point(|place| place.side == 0)))
    };
    let sets = |(first, second): (&[Place], &[Place])| first.len().min(second.len()).min(FOLDS);
    let count = strata().map(sets).sum::<usize>().clamp(1, FOLDS);

    let (mut folds, mut earlier) = (vec![0; units.total], 0);
    for sides in strata() {
        let own = Some(sets(sides)).filter(|&sets| sets > 0).unwrap_or(count);
        for (rank, place) in sides.0.iter().enumerate().chain(sides.1.iter().enumerate()) {
            folds[place.unit as usize] = ((earlier + rank % own) % count) as u8;
        }
        earlier += sets(sides);
    }
    folds
}
