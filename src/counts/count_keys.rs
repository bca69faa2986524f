//! Adds up keys by bin: in an array where that is small enough, and otherwise in piles.

use std::ops::AddAssign;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::key_buffers::KeyBuffers;
use super::{Counts, Division, Grain};
use crate::diagnostic::Diagnostic;

/// For each bin, the counts of `key_of(id)` over its tokens. Keys from `keys` up are left out.
///
/// As many low keys as fit go into an array, and the rest are piled. Among token ids the low ones are the common ones.
pub fn count_keys(
    division: &Division,
    keys: usize,
    key_of: impl Fn(u32) -> u32 + Sync,
) -> Result<Vec<Counts>, Diagnostic> {
    // Whole numbers take half the cache that fractions do, and add faster.
    if division.is_unweighted() && division.most_tokens() <= u32::MAX.into() {
        KeyCounter::new(division, keys, key_of, |_| 1u32).count()
    } else {
        KeyCounter::new(division, keys, key_of, |weight| weight).count()
    }
}

/// How many ids are counted at a time.
const STEP: usize = 256;

struct KeyCounter<'a, Cell, K, A> {
    division: &'a Division,
    keys: usize,
    /// How many keys have a cell. The others land in a spare one, which saves a branch that cannot be predicted.
    direct: usize,
    /// Each bin has `copies` rows, so that threads seldom wait for one. A row is made when it is first needed.
    rows: Vec<Mutex<Vec<Cell>>>,
    copies: usize,
    key_of: K,
    amount_of: A,
}

/// One thread's part of a tally.
struct ThreadCounts {
    copy: usize,
    /// For each bin, ids that wait until there are enough to be worth fetching its row into the cache.
    waiting: Vec<Waiting>,
    high: KeyBuffers,
}

#[derive(Clone, Default)]
struct Waiting {
    ids: Vec<u32>,
    /// One for each id, or none in a division without weights.
    weights: Vec<f64>,
}

impl<'a, Cell, K, A> KeyCounter<'a, Cell, K, A>
where
    Cell: Copy + Default + PartialEq + Send + AddAssign + Into<f64>,
    K: Fn(u32) -> u32 + Sync,
    A: Fn(f64) -> Cell + Sync,
{
    fn new(division: &'a Division, keys: usize, key_of: K, amount_of: A) -> Self {
        const MOST_BYTES: usize = 160 << 20;
        let copies = (4 * (division.workers() - 1)).div_ceil(division.bins.max(1)).clamp(1, division.workers());
        let cells = (MOST_BYTES / size_of::<Cell>()).min(division.most_tokens() as usize).max(4 * keys);
        let direct = keys.min(cells / (division.bins * copies).max(1));
        let rows = (0..division.bins * copies).map(|_| Mutex::default()).collect();
        Self { division, keys, direct, rows, copies, key_of, amount_of }
    }

    fn count(self) -> Result<Vec<Counts>, Diagnostic> {
        const MOST_WAITING: usize = 1 << 22;
        let bins = self.division.bins;
        let (batch, is_weighted) = ((MOST_WAITING / bins.max(1)).min(1 << 16), !self.division.is_unweighted());
        let start = || ThreadCounts {
            copy: rayon::current_thread_index().unwrap_or(0) % self.copies,
            waiting: vec![Waiting::default(); bins],
            high: KeyBuffers::new(self.division, self.keys),
        };
        let mut clerks = self.division.fold(Grain::Runs, start, |clerk, stretch| {
            let waiting = &mut clerk.waiting[stretch.bin as usize];
            let is_due = waiting.ids.len() + stretch.ids.len() >= batch;
            if is_due && !is_weighted {
                self.add_waiting(clerk, stretch.bin);
                self.add(clerk, stretch.bin, stretch.ids, &[]);
                return Ok(());
            }
            waiting.ids.extend_from_slice(stretch.ids);
            if is_weighted {
                waiting.weights.resize(waiting.ids.len(), stretch.weight);
            }
            if is_due {
                self.add_waiting(clerk, stretch.bin);
            }
            Ok(())
        })?;
        clerks.par_iter_mut().for_each(|clerk| (0..bins as u32).for_each(|bin| self.add_waiting(clerk, bin)));
        let sorted = KeyBuffers::finish(clerks.into_iter().map(|clerk| clerk.high).collect());
        Ok(sorted.enumerate().map(|(bin, high)| self.counts(bin, high)).collect())
    }

    fn row(&self, bin: usize, copy: usize) -> MutexGuard<'_, Vec<Cell>> {
        self.rows[bin * self.copies + copy].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add_waiting(&self, clerk: &mut ThreadCounts, bin: u32) {
        if !clerk.waiting[bin as usize].ids.is_empty() {
            let Waiting { mut ids, mut weights } = std::mem::take(&mut clerk.waiting[bin as usize]);
            self.add(clerk, bin, &ids, &weights);
            ids.clear();
            weights.clear();
            clerk.waiting[bin as usize] = Waiting { ids, weights };
        }
    }

    /// Each key's `weights`, if there are any, are added in their order, which a sum of fractions depends on.
    #[inline(never)]
    fn add(&self, clerk: &mut ThreadCounts, bin: u32, ids: &[u32], weights: &[f64]) {
        let (keys, direct, one) = (self.keys, self.direct, (self.amount_of)(1.0));
        let mut row = self.row(bin as usize, clerk.copy);
        if row.is_empty() {
            *row = vec![Cell::default(); direct + 1];
        }
        let (cells, mut found, mut high) = (&mut row[..direct + 1], [0; STEP], [0; STEP]);
        // A row is seldom in the cache, so the cells of many keys are asked for before any is added to.
        for (step, ids) in ids.chunks(STEP).enumerate() {
            let found = &mut found[..ids.len()];
            found.iter_mut().zip(ids).for_each(|(key, &id)| *key = (self.key_of)(id));
            if self.division.bins > 2 {
                found.iter().for_each(|&key| prefetch_index::prefetch_index(&*cells, key as usize));
            }
            let is_high = |key: u32| (key as usize).wrapping_sub(direct) < keys - direct;
            if !weights.is_empty() {
                for (&key, &weight) in found.iter().zip(&weights[step * STEP..]) {
                    cells[(key as usize).min(direct)] += (self.amount_of)(weight);
                    clerk.high.extend(bin, is_high(key).then_some(key).into_iter(), weight);
                }
                continue;
            }
            found.iter().for_each(|&key| cells[(key as usize).min(direct)] += one);
            if direct < keys {
                let mut count = 0;
                for &key in &*found {
                    high[count % STEP] = key;
                    count += usize::from(is_high(key));
                }
                clerk.high.extend(bin, high[..count].iter().copied(), 1.0);
            }
        }
    }

    /// A bin's counts: its rows, which are then freed, and the `high` keys.
    fn counts(&self, bin: usize, high: Counts) -> Counts {
        let rows = (0..self.copies).map(|copy| std::mem::take(&mut *self.row(bin, copy))).filter(|row| !row.is_empty());
        let sum = rows.reduce(|mut sum, row| {
            sum.iter_mut().zip(row).for_each(|(sum, cell)| *sum += cell);
            sum
        });
        let low = sum.as_ref().map_or(&[][..], |sum| &sum[..self.direct]);
        Counts::from_dense(low, &high)
    }
}
