//! Counts keys in each of many bins, by buffering each bin's keys and counting one buffer at a time.

use rayon::prelude::*;

use super::sparse::is_worth_an_array;
use super::{Counts, Division};

/// One thread's buffers, one for each bin.
pub struct KeyBuffers {
    buffers: Vec<KeyBuffer>,
    /// Every key is below this.
    keys: usize,
    is_weighted: bool,
    /// How much more may be buffered before it is counted, in units of one unweighted key.
    room: usize,
}

#[derive(Default)]
struct KeyBuffer {
    unweighted: Vec<u32>,
    /// Keys with their weights, used instead in a division that has weights.
    weighted: Vec<(u32, f64)>,
    counted: Counts,
}

impl KeyBuffer {
    /// Each key's weights are added one by one in reading order, as they would be in an array. So a sum of fractions
    /// is the same whichever way its key is counted, and however often this is called.
    fn add_weighted(&mut self) {
        if self.weighted.is_empty() {
            return;
        }
        let weighted = std::mem::take(&mut self.weighted);
        let mut entries: Vec<_> = self.counted.iter().chain(weighted).collect();
        entries.sort_by_key(|&(key, _)| key);
        self.counted = entries.into_iter().collect();
    }
}

impl KeyBuffers {
    pub fn new(division: &Division, keys: usize) -> Self {
        let buffers = (0..division.bins).map(|_| KeyBuffer::default()).collect();
        let mut new = Self { buffers, keys, is_weighted: !division.is_unweighted(), room: 0 };
        new.room = new.capacity();
        new
    }

    /// A flush costs as much as the counts that it adds to, so the buffers hold at least that many keys.
    fn capacity(&self) -> usize {
        const LEAST: usize = 8 << 20;
        const MOST_FOR_ALL_THREADS: usize = 192 << 20;
        let most = MOST_FOR_ALL_THREADS / rayon::current_num_threads().min(MOST_FOR_ALL_THREADS / LEAST);
        let wanted = (self.buffers.len() * self.keys / 2).clamp(LEAST, most);
        let counted: usize = self.buffers.iter().map(|buffer| buffer.counted.terms.len()).sum();
        wanted.max(counted)
    }

    #[inline]
    pub fn extend(&mut self, bin: u32, keys: impl ExactSizeIterator<Item = u32>, weight: f64) {
        /// A key with its weight takes this many times the memory of a key alone.
        const WEIGHTED_SIZE: usize = 4;
        let buffer = &mut self.buffers[bin as usize];
        if self.is_weighted {
            self.room = self.room.saturating_sub(keys.len() * WEIGHTED_SIZE);
            buffer.weighted.extend(keys.map(|key| (key, weight)));
        } else {
            self.room = self.room.saturating_sub(keys.len());
            buffer.unweighted.extend(keys);
        }
        if self.room == 0 {
            self.flush();
        }
    }

    /// Counts and empties every buffer.
    fn flush(&mut self) {
        let mut cells = Vec::new();
        for buffer in &mut self.buffers {
            buffer.add_weighted();
            let unweighted = std::mem::take(&mut buffer.unweighted);
            let new = count(vec![unweighted], self.keys, &mut cells);
            buffer.counted = Counts::merged([std::mem::take(&mut buffer.counted), new]);
        }
        self.room = self.capacity();
    }

    /// Each bin's counts over all the threads' buffers.
    pub fn finish(threads: Vec<Self>) -> impl IndexedParallelIterator<Item = Counts> {
        let keys = threads.first().map_or(0, |thread| thread.keys);
        let mut bins: Vec<Vec<KeyBuffer>> = Vec::new();
        for thread in threads {
            bins.resize_with(thread.buffers.len(), Vec::new);
            for (bin, buffer) in bins.iter_mut().zip(thread.buffers) {
                bin.push(buffer);
            }
        }
        bins.into_par_iter().map_init(Vec::new, move |cells, mut buffers| {
            let unweighted = buffers.iter_mut().map(|buffer| std::mem::take(&mut buffer.unweighted)).collect();
            let new = count(unweighted, keys, cells);
            buffers.iter_mut().for_each(KeyBuffer::add_weighted);
            Counts::merged(buffers.into_iter().map(|buffer| buffer.counted).chain([new]))
        })
    }
}

/// How often each key occurs in `lists`. `cells` is scratch space.
fn count(lists: Vec<Vec<u32>>, keys: usize, cells: &mut Vec<u32>) -> Counts {
    let total = lists.iter().map(Vec::len).sum();
    if !is_worth_an_array(total, keys) {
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
        let mut buffers = KeyBuffers { buffers: vec![KeyBuffer::default()], keys: 40, is_weighted, room };
        keys.iter().for_each(|&(key, weight)| buffers.extend(0, [key].into_iter(), weight));
        KeyBuffers::finish(vec![buffers]).collect::<Vec<_>>()[0].iter().collect()
    }

    #[test]
    fn counts_are_the_same_whenever_the_buffers_are_flushed() {
        for room in [1, 2, 3, 9, 99] {
            assert_eq!(counted(false, room, &[7, 2, 7, 39, 7].map(|key| (key, 1.0))), [(2, 1.0), (7, 3.0), (39, 1.0)]);
            let fractions = [(7, 0.1), (7, 1.0), (2, 0.0), (7, 0.2), (7, 0.6)];
            assert_eq!(counted(true, room, &fractions), [(7, 0.1 + 1.0 + 0.2 + 0.6)]);
        }
    }
}
