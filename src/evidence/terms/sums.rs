//! From the counts by unit, each term's sums on the two sides of any pair.
//!
//! The rest is the whole less one part, so it costs the terms of that part's units and not the whole vocabulary.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::counts::{Counts, TermSums, UnitCell, UnitCounts, UnitSizes};
use crate::parts::{Pair, Side};
use crate::uncertainty::{PairSizes, PairSums, WithinUnits};

pub struct UnitsByPart {
    pub counts: UnitCounts,
    /// For each part, the spanning units that have text in it.
    spanning_in: Vec<Vec<usize>>,
    wholes: Vec<Whole>,
}

/// A run of parts as if it were one.
pub struct Whole {
    among: Range<usize>,
    sizes: UnitSizes,
    /// For each slot.
    sums: Vec<TermSums>,
    /// For each spanning unit.
    of_spanning: Vec<Counts>,
    /// For each slot, the most users that it or a later one has.
    most_users: Vec<u32>,
    /// How many terms have each number of users.
    pub by_users: BTreeMap<u32, usize>,
}

/// The units of one pair.
pub struct PairUnits<'a> {
    counts: &'a UnitCounts,
    pub sizes: PairSizes,
    lone: [&'a [(u32, TermSums)]; 2],
    spanning: Vec<SpanningUnit<'a>>,
    /// If the first side is the rest, what it is the rest of. It then has all the units that are not listed.
    pub whole: Option<&'a Whole>,
}

struct SpanningUnit<'a> {
    tokens: [f64; 2],
    counts: [Cow<'a, Counts>; 2],
}

impl UnitsByPart {
    /// Ready for any of `pairs`.
    pub fn new(counts: UnitCounts, pairs: &[Pair]) -> Self {
        let mut spanning_in = vec![Vec::new(); counts.lone.len()];
        for (unit, cells) in counts.spanning.iter().enumerate() {
            cells.iter().for_each(|cell| spanning_in[cell.bin].push(unit));
        }
        let mut wholes: Vec<Whole> = Vec::new();
        for [first, _] in pairs {
            if let Side::Rest { among, .. } = first
                && wholes.iter().all(|whole| whole.among != *among)
            {
                wholes.push(Whole::new(&counts, among.clone()));
            }
        }
        Self { counts, spanning_in, wholes }
    }

    /// The second side of `pair` is one part.
    pub fn of(&self, [first, second]: &Pair) -> Option<PairUnits<'_>> {
        let (counts, second) = (&self.counts, second.single()?);
        let in_part = |unit: usize, part: usize| {
            let cell = counts.spanning[unit].iter().find(|cell| cell.bin == part);
            cell.map_or_else(Cow::default, |cell| Cow::Borrowed(&cell.counts))
        };
        let mut units = self.spanning_in[second].clone();
        let mut own = PairUnits {
            counts,
            sizes: PairSizes { sides: [UnitSizes::default(), counts.lone[second].sizes], ..PairSizes::default() },
            lone: [&[], &counts.lone[second].terms],
            spanning: Vec::new(),
            whole: None,
        };
        match first {
            Side::One(first) => {
                (own.sizes.sides[0], own.lone[0]) = (counts.lone[*first].sizes, &counts.lone[*first].terms);
                units.extend(&self.spanning_in[*first]);
                units.sort_unstable();
                units.dedup();
                units.into_iter().for_each(|unit| own.add([in_part(unit, *first), in_part(unit, second)]));
            }
            Side::Rest { among, .. } => {
                let whole = self.wholes.iter().find(|whole| whole.among == *among)?;
                let mut listed = own.sizes.sides[1];
                for unit in units {
                    let (all, in_second) = (&whole.of_spanning[unit], in_part(unit, second));
                    listed.add(all.total());
                    own.add([Cow::Owned(all.without(&in_second)), in_second]);
                }
                own.sizes.sides[0].merge(whole.sizes.without(listed));
                own.whole = Some(whole);
            }
        }
        Some(own)
    }
}

impl Whole {
    fn new(counts: &UnitCounts, among: Range<usize>) -> Self {
        let (mut sizes, mut sums) = (UnitSizes::default(), vec![TermSums::default(); counts.terms.len()]);
        for lone in &counts.lone[among.clone()] {
            sizes.merge(lone.sizes);
            lone.terms.iter().for_each(|(slot, own)| sums[*slot as usize].merge(own));
        }
        let together = |cells: &Vec<UnitCell>| {
            let within = cells.iter().filter(|cell| among.contains(&cell.bin));
            Counts::sum(&within.map(|cell| &cell.counts).collect::<Vec<_>>())
        };
        let of_spanning: Vec<Counts> = counts.spanning.par_iter().map(together).collect();
        for unit in &of_spanning {
            let tokens = unit.total();
            sizes.add(tokens);
            unit.iter().for_each(|(slot, uses)| sums[slot as usize].add(uses, tokens, counts.shares[slot as usize]));
        }
        let (mut by_users, mut most_users, mut most) = (BTreeMap::new(), vec![0; sums.len()], 0);
        for (own, later) in sums.iter().zip(&mut most_users).rev() {
            most = own.users.max(most);
            *later = most;
            *by_users.entry(own.users).or_default() += 1;
        }
        by_users.remove(&0);
        Self { among, sizes, sums, of_spanning, most_users, by_users }
    }
}

impl<'a> PairUnits<'a> {
    fn add(&mut self, counts: [Cow<'a, Counts>; 2]) {
        let tokens = [counts[0].total(), counts[1].total()];
        self.sizes.add(tokens);
        self.spanning.push(SpanningUnit { tokens, counts });
    }

    /// By term, its sums within the units that are on both sides.
    pub fn within_units(&self) -> HashMap<u32, WithinUnits> {
        let mut sums = HashMap::<u32, WithinUnits>::default();
        for SpanningUnit { tokens, counts: [first, second] } in &self.spanning {
            for (slot, uses) in first.join(second) {
                sums.entry(self.counts.terms[slot as usize]).or_default().add(uses, *tokens);
            }
        }
        sums
    }

    /// What `each` makes of every term with its sums, in no order that means anything. Of the terms that only the rest
    /// uses, only those are sure to be given whose number of users is `wanted`, as all higher numbers must be.
    pub fn map<T: Send>(&self, wanted: impl Fn(u32) -> bool, each: impl Fn(u32, &PairSums) -> T + Sync) -> Vec<T> {
        const RANGE: u32 = 1 << 14;
        let slots = self.counts.terms.len() as u32;
        let needed =
            self.whole.map_or(0, |whole| whole.most_users.partition_point(|&users| users > 0 && wanted(users)));
        let of_range = |index: u32| {
            let found = self.sums(index * RANGE..slots.min((index + 1) * RANGE), needed as u32);
            found.iter().map(|own| each(self.counts.terms[own.slot as usize], &own.sums)).collect::<Vec<T>>()
        };
        (0..slots.div_ceil(RANGE)).into_par_iter().flat_map_iter(of_range).collect()
    }

    /// Those of `slots` that a listed unit uses, or that lie below `needed`.
    fn sums(&self, slots: Range<u32>, needed: u32) -> Vec<SlotSums> {
        let mut found = Gathered { first: slots.start, places: vec![0; slots.len()], all: Vec::new() };
        for (side, lone) in self.lone.iter().enumerate() {
            let from = lone.partition_point(|&(slot, _)| slot < slots.start);
            for (slot, sums) in lone[from..].iter().take_while(|&&(slot, _)| slot < slots.end) {
                let own = found.at(*slot);
                (own.sums.sides[side], own.listed) = (*sums, *sums);
            }
        }
        for SpanningUnit { tokens, counts } in &self.spanning {
            let [first, second] = counts.each_ref().map(|counts| counts.within(&slots));
            for (slot, uses) in first.join(&second) {
                let (own, share) = (found.at(slot), self.counts.shares[slot as usize]);
                own.sums.add(uses, *tokens, share);
                own.listed.add(uses[0] + uses[1], tokens[0] + tokens[1], share);
            }
        }
        if let Some(whole) = self.whole {
            let is_used = |&slot: &u32| whole.sums[slot as usize].users > 0;
            (slots.start..slots.end.min(needed)).filter(is_used).for_each(|slot| _ = found.at(slot));
            found
                .all
                .iter_mut()
                .for_each(|own| own.sums.sides[0].merge(&whole.sums[own.slot as usize].without(&own.listed)));
        }
        found.all
    }
}

#[derive(Default)]
struct SlotSums {
    slot: u32,
    sums: PairSums,
    /// What the listed units are in the whole's sums.
    listed: TermSums,
}

/// The sums of those slots of a range that have any.
struct Gathered {
    first: u32,
    /// For each slot, its place in `all` counted from 1, or 0.
    places: Vec<u32>,
    all: Vec<SlotSums>,
}

impl Gathered {
    #[inline]
    fn at(&mut self, slot: u32) -> &mut SlotSums {
        let place = &mut self.places[(slot - self.first) as usize];
        if *place == 0 {
            self.all.push(SlotSums { slot, ..SlotSums::default() });
            *place = self.all.len() as u32;
        }
        &mut self.all[*place as usize - 1]
    }
}
