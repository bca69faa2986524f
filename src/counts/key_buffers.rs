//! Counts keys in each of many bins, by piling them up and working through one pile at a time.

use rayon::prelude::*;

use super::sparse::is_worth_an_array;
use super::{Counts, Division};

/// One thread's piles.
pub struct KeyBuffers {
    piles: Vec<KeyBuffer>,
    /// Every key is below this.
    keys: usize,
    is_weighted: bool,
    /// How many more keys may be piled before they are counted.
    room: usize,
}

#[derive(Default)]
struct KeyBuffer {
    ones: Vec<u32>,
    /// Instead, in a division with weights.
    weighted: Vec<(u32, f64)>,
    counted: Counts,
}

impl KeyBuffer {
    /// Each key's weights are added one by one in reading order, as they would be in an array. So a sum of fractions
    /// is the same whichever way its key is counted, and however often this is called.
    fn add_weighted(&mut self) {
        if !self.weighted.is_empty() {
            let mut entries: Vec<_> = self.counted.iter().chain(std::mem::take(&mut self.weighted)).collect();
            entries.sort_by_key(|&(key, _)| key);
            self.counted = entries.into_iter().collect();
        }
    }
}

impl KeyBuffers {
    pub fn new(division: &Division, keys: usize) -> Self {
        let piles = (0..division.bins).map(|_| KeyBuffer::default()).collect();
        let piles = Self { piles, keys, is_weighted: !division.is_unweighted(), room: 0 };
        Self { room: piles.fresh_room(), ..piles }
    }

    /// Counting a pile costs as much as the counts that it adds to, so it waits until it is of their size.
    fn fresh_room(&self) -> usize {
        let counted: usize = self.piles.iter().map(|pile| pile.counted.terms.len()).sum();
        (self.piles.len() * self.keys / 2)
            .clamp(8 << 20, (192 << 20) / rayon::current_num_threads().min(24))
            .max(counted)
    }

    #[inline]
    pub fn extend(&mut self, bin: u32, keys: impl ExactSizeIterator<Item = u32>, weight: f64) {
        let pile = &mut self.piles[bin as usize];
        self.room = self.room.saturating_sub(keys.len() * if self.is_weighted { 4 } else { 1 });
        if self.is_weighted {
            pile.weighted.extend(keys.map(|key| (key, weight)))
        } else {
            pile.ones.extend(keys)
        }
        if self.room == 0 {
            let mut cells = Vec::new();
            for pile in &mut self.piles {
                pile.add_weighted();
                let new = count(vec![std::mem::take(&mut pile.ones)], self.keys, &mut cells);
                pile.counted = Counts::merged([std::mem::take(&mut pile.counted), new]);
            }
            self.room = self.fresh_room();
        }
    }

    /// Each bin's counts over all the threads' piles.
    pub fn finish(threads: Vec<Self>) -> impl IndexedParallelIterator<Item = Counts> {
        let (mut bins, keys) = (Vec::<Vec<KeyBuffer>>::new(), threads.first().map_or(0, |own| own.keys));
        for own in threads {
            bins.resize_with(own.piles.len(), Vec::new);
            bins.iter_mut().zip(own.piles).for_each(|(bin, pile)| bin.push(pile));
        }
        bins.into_par_iter().map_init(Vec::new, move |cells, mut piles| {
            let new = count(piles.iter_mut().map(|pile| std::mem::take(&mut pile.ones)).collect(), keys, cells);
            piles.iter_mut().for_each(KeyBuffer::add_weighted);
            Counts::merged(piles.into_iter().map(|pile| pile.counted).chain([new]))
        })
    }
}

/// `cells` is scratch space.
fn count(lists: Vec<Vec<u32>>, keys: usize, cells: &mut Vec<u32>) -> Counts {
    if !is_worth_an_array(lists.iter().map(Vec::len).sum(), keys) {
        let mut all = lists.concat();
        all.sort_unstable();
        let runs = all.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as f64));
        return Counts::from_distinct(runs, all.len());
    }
    cells.clear();
    cells.resize(keys, 0);
    for step in lists.iter().flat_map(|list| list.chunks(128)) {
        step.iter().for_each(|&key| prefetch_index::prefetch_index(&*cells, key as usize));
        step.iter().for_each(|&key| cells[key as usize] += 1);
    }
    Counts::from_dense(cells, &Counts::default())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted(is_weighted: bool, room: usize, keys: &[(u32, f64)]) -> Vec<(u32, f64)> {
        let mut piles = KeyBuffers { piles: vec![KeyBuffer::default()], keys: 40, is_weighted, room };
        keys.iter().for_each(|&(key, weight)| piles.extend(0, [key].into_iter(), weight));
        KeyBuffers::finish(vec![piles]).collect::<Vec<_>>()[0].iter().collect()
    }

    #[test]
    fn counts_are_the_same_whenever_a_pile_is_worked_through() {
        for room in [1, 2, 3, 9, 99] {
            assert_eq!(counted(false, room, &[7, 2, 7, 39, 7].map(|key| (key, 1.0))), [(2, 1.0), (7, 3.0), (39, 1.0)]);
            let fractions = [(7, 0.1), (7, 1.0), (2, 0.0), (7, 0.2), (7, 0.6)];
            assert_eq!(counted(true, room, &fractions), [(7, 0.1 + 1.0 + 0.2 + 0.6)]);
        }
    }
}
