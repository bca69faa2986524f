//! The sums over units from which a term's spread among them can be worked out for any share.

use foldhash::HashMap;
use rayon::prelude::*;

use super::Counts;

/// One term's sums over some units, each of which has x uses of it among n terms.
#[derive(Clone, Copy, Debug, Default)]
pub struct TermSums {
    /// How many have any use.
    pub users: u32,
    /// How many have more than the term's share of all the text would give them.
    pub above: u32,
    /// The most by which one of those has more.
    pub largest: f64,
    /// Σx.
    pub uses: f64,
    /// Σx².
    pub squares: f64,
    /// Σxn.
    pub products: f64,
}

impl TermSums {
    #[inline(always)]
    pub fn add(&mut self, uses: f64, tokens: f64, share: f64) {
        self.add_with_excess(uses, tokens, uses - share * tokens);
    }

    /// Adds a unit whose `uses` are so many more than expected.
    #[inline(always)]
    pub fn add_with_excess(&mut self, uses: f64, tokens: f64, excess: f64) {
        self.users += u32::from(uses > 0.0);
        self.above += u32::from(excess > 0.0);
        self.largest = if excess > self.largest { excess } else { self.largest };
        self.uses += uses;
        self.squares += uses * uses;
        self.products += uses * tokens;
    }

    pub fn merge(&mut self, other: &TermSums) {
        self.users += other.users;
        self.above += other.above;
        self.largest = self.largest.max(other.largest);
        self.uses += other.uses;
        self.squares += other.squares;
        self.products += other.products;
    }

    /// Without some of its units. `largest` stays, as a bound.
    pub fn without(&self, part: &TermSums) -> TermSums {
        if self.users == part.users {
            return TermSums::default();
        }
        TermSums {
            users: self.users - part.users,
            above: self.above.saturating_sub(part.above),
            largest: self.largest,
            uses: self.uses - part.uses,
            squares: self.squares - part.squares,
            products: self.products - part.products,
        }
    }
}

/// The sums of some units' lengths n.
#[derive(Clone, Copy, Debug, Default)]
pub struct UnitSizes {
    pub units: f64,
    /// Σn.
    pub tokens: f64,
    /// Σn².
    pub squares: f64,
}

impl UnitSizes {
    /// Adds a unit, unless it is empty.
    #[inline]
    pub fn add(&mut self, tokens: f64) {
        self.merge(UnitSizes { units: f64::from(tokens > 0.0), tokens, squares: tokens * tokens });
    }

    #[inline]
    pub fn merge(&mut self, other: UnitSizes) {
        self.units += other.units;
        self.tokens += other.tokens;
        self.squares += other.squares;
    }

    pub fn without(self, part: UnitSizes) -> UnitSizes {
        UnitSizes {
            units: self.units - part.units,
            tokens: self.tokens - part.tokens,
            squares: self.squares - part.squares,
        }
    }
}

/// The units that lie in one bin and no other.
pub struct LoneUnits {
    pub sizes: UnitSizes,
    /// Each slot that they use, in order.
    pub terms: Vec<(u32, TermSums)>,
}

/// Gathers the [`LoneUnits`] of each bin.
pub(super) struct SumsByBin {
    sizes: Vec<UnitSizes>,
    rows: Vec<Row>,
}

/// Among many bins, each has few of the terms.
#[derive(Clone)]
enum Row {
    Dense(Vec<TermSums>),
    Sparse(HashMap<u32, TermSums>),
}

impl SumsByBin {
    pub fn new(bins: usize, slots: usize) -> Self {
        const MOST_DENSE: usize = 1 << 21;
        let is_dense = bins <= 2 || bins * slots <= MOST_DENSE;
        let row = if is_dense { Row::Dense(vec![TermSums::default(); slots]) } else { Row::Sparse(HashMap::default()) };
        Self { sizes: vec![UnitSizes::default(); bins], rows: vec![row; bins] }
    }

    #[inline]
    pub fn at(&mut self, bin: usize, slot: u32) -> &mut TermSums {
        match &mut self.rows[bin] {
            Row::Dense(sums) => &mut sums[slot as usize],
            Row::Sparse(sums) => sums.entry(slot).or_default(),
        }
    }

    /// Adds one unit, given its `counts` and all slots' `shares`.
    pub fn add_unit(&mut self, bin: usize, counts: &Counts, shares: &[f64]) {
        let tokens = counts.total();
        self.sizes[bin].add(tokens);
        counts.iter().for_each(|(slot, uses)| self.at(bin, slot).add(uses, tokens, shares[slot as usize]));
    }

    /// Adds many units, given their `sizes` and their `sums` for the first slots.
    pub fn add_sums(&mut self, bin: usize, sizes: UnitSizes, sums: &[TermSums]) {
        self.sizes[bin].merge(sizes);
        (0..).zip(sums).filter(|(_, sums)| sums.users > 0).for_each(|(slot, sums)| self.at(bin, slot).merge(sums));
    }

    pub fn finish(self) -> Vec<LoneUnits> {
        let lone = |(sizes, row): (UnitSizes, Row)| {
            let mut terms: Vec<(u32, TermSums)> = match row {
                Row::Dense(sums) => (0..).zip(sums).filter(|(_, sums)| sums.users > 0).collect(),
                Row::Sparse(sums) => sums.into_iter().collect(),
            };
            terms.sort_unstable_by_key(|&(slot, _)| slot);
            LoneUnits { sizes, terms }
        };
        self.sizes.into_par_iter().zip(self.rows).map(lone).collect()
    }
}
