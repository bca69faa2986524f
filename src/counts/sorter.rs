//! Sums by key, through sorted runs that are merged as they accumulate.
//!
//! Unlike a hash table of n-grams, it reads memory in order, and its result needs no further sorting.

use rayon::prelude::*;

/// How many keys a thread gathers before it sorts them.
const BUFFER: usize = 1 << 22;

pub struct Sorter<K> {
    ones: Vec<K>,
    weighted: Vec<(K, f64)>,
    runs: Vec<Vec<(K, f64)>>,
}

impl<K> Default for Sorter<K> {
    fn default() -> Self {
        Self { ones: Vec::new(), weighted: Vec::new(), runs: Vec::new() }
    }
}

impl<K: Ord + Copy + Send> Sorter<K> {
    #[inline]
    pub fn add(&mut self, key: K, weight: f64) {
        if weight == 1.0 {
            self.ones.push(key)
        } else {
            self.weighted.push((key, weight))
        }
        if self.ones.len() + self.weighted.len() >= BUFFER {
            self.flush();
        }
    }

    fn flush(&mut self) {
        self.ones.sort_unstable();
        // A stable sort keeps fractions in reading order, so that their sum is the same on each run.
        self.weighted.sort_by_key(|&(key, _)| key);
        let ones = self.ones.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as f64)).collect();
        let weighted = self
            .weighted
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|(_, weight)| weight).sum()));
        let mut run = merge(ones, weighted.collect());
        self.ones.clear();
        self.weighted.clear();
        while let Some(earlier) = self.runs.pop_if(|earlier| earlier.len() <= 2 * run.len()) {
            run = merge(earlier, run);
        }
        self.runs.push(run);
    }

    /// Each key once, in order, with its sum over all the sorters.
    pub fn finish(sorters: Vec<Self>) -> Vec<(K, f64)> {
        sorters.into_par_iter().map(Self::whole).reduce(Vec::new, merge)
    }

    fn whole(mut self) -> Vec<(K, f64)> {
        self.flush();
        self.runs.into_iter().rev().reduce(merge).unwrap_or_default()
    }
}

fn merge<K: Ord + Copy>(first: Vec<(K, f64)>, second: Vec<(K, f64)>) -> Vec<(K, f64)> {
    if first.is_empty() || second.is_empty() {
        return if first.is_empty() { second } else { first };
    }
    let mut merged = Vec::with_capacity(first.len() + second.len());
    let (mut i, mut j) = (0, 0);
    while let (Some(&(a, x)), Some(&(b, y))) = (first.get(i), second.get(j)) {
        let (take_first, take_second) = (a <= b, b <= a);
        merged.push((if take_first { a } else { b }, x * f64::from(take_first) + y * f64::from(take_second)));
        (i, j) = (i + usize::from(take_first), j + usize::from(take_second));
    }
    merged.extend_from_slice(&first[i..]);
    merged.extend_from_slice(&second[j..]);
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sorter_sums_across_runs_and_threads() {
        let (mut first, mut second) = (Sorter::default(), Sorter::default());
        for (key, weight) in [(5u64, 1.0), (2, 0.25), (5, 1.0), (2, 1.0), (7, 1.0)] {
            first.add(key, weight);
            first.flush();
            second.add(key + 2, weight);
        }
        assert_eq!(Sorter::finish(vec![first, second]), [(2, 1.25), (4, 1.25), (5, 2.0), (7, 3.0), (9, 1.0)]);
    }
}
