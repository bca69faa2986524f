//! Makes one division from another: by document, or by cutting the text into equal blocks.

use std::ops::Range;
use std::sync::Arc;

use super::{Bins, Division, Member, NO_BIN, Portion, Selection};

/// Where a member of a division goes in the new one.
pub enum Destination {
    Bin(u32),
    /// Its bin's tokens, in reading order, are shared equally among these bins.
    Blocks(Range<u32>),
}

impl Division {
    pub fn for_each(&self, mut each: impl FnMut(Member)) {
        self.portions.iter().for_each(|portion| portion.for_each(&mut each));
    }

    /// For each bin, the sum of `size` over its members.
    pub fn sum_by_bin<T: Default + Clone + std::ops::AddAssign>(&self, size: impl Fn(&Member) -> T) -> Vec<T> {
        let mut sums = vec![T::default(); self.bins];
        self.for_each(|member| sums[member.bin as usize] += size(&member));
        sums
    }

    /// The same text in `bins` other bins.
    pub fn rebinned(&self, bins: usize, mut destination: impl FnMut(&Member) -> Destination) -> Division {
        let (mut totals, mut passed) = (None, vec![0; self.bins]);
        let mut portions: Vec<Portion> = Vec::new();
        // Portions that select different documents of one tape, as two sides mostly do, share one list of bins.
        let mut lists: Vec<(Vec<usize>, Vec<u32>)> = Vec::new();
        for portion in &self.portions {
            let fits = |(owners, _): &(Vec<usize>, _)| {
                owners.len() < 8
                    && owners.iter().all(|&owner| portions[owner].selection.is_apart_from(&portion.selection))
            };
            let list = (!matches!(portion.bins, Bins::Only { .. })).then(|| {
                lists.iter().position(fits).unwrap_or_else(|| {
                    lists.push((Vec::new(), vec![NO_BIN; portion.selection.tape.documents]));
                    lists.len() - 1
                })
            });
            let mut each = list.map(|list| &mut lists[list].1);
            let mut shares = Vec::new();
            portion.for_each(|member| {
                let mut place = |bin, tokens: Range<u64>| match &mut each {
                    Some(each) if tokens == member.extent => each[member.document] = bin,
                    _ => shares.push(Portion {
                        selection: Selection { tokens, ..portion.selection.clone() },
                        bins: Bins::Only { document: member.document, bin, weight: member.weight },
                        ..portion.clone()
                    }),
                };
                match destination(&member) {
                    Destination::Bin(bin) => place(bin, member.extent.clone()),
                    Destination::Blocks(blocks) => {
                        let total = totals.get_or_insert_with(|| self.sum_by_bin(Member::tokens))[member.bin as usize];
                        let passed = &mut passed[member.bin as usize];
                        cut(&member.extent, *passed, total, blocks.len() as u64, |block, tokens| {
                            place(blocks.start + block, tokens)
                        });
                        *passed += member.tokens();
                    }
                }
            });
            if let Some(list) = list {
                lists[list].0.push(portions.len());
                portions.push(portion.clone());
            }
            portions.append(&mut shares);
        }
        for (owners, list) in lists {
            let list = Arc::new(list);
            owners.into_iter().for_each(|owner| portions[owner].bins = Bins::Each(list.clone()));
        }
        Division { portions, bins }
    }
}

/// Shares `extent`, which follows `passed` of `total` tokens, among `blocks` of which number i starts at ⌊i · total /
/// blocks⌋.
fn cut(extent: &Range<u64>, passed: u64, total: u64, blocks: u64, mut place: impl FnMut(u32, Range<u64>)) {
    let mut position = extent.start;
    loop {
        let number = passed + (position - extent.start);
        let block = (((number + 1) * blocks - 1) / total.max(1)).min(blocks - 1);
        let end = (position + ((block + 1) * total / blocks).saturating_sub(number)).min(extent.end);
        place(block as u32, position..end);
        if end == extent.end {
            return;
        }
        position = end;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_start_at_the_floor_of_equal_shares() {
        let mut placed = Vec::new();
        cut(&(100..108), 2, 10, 3, |block, tokens| placed.push((block, tokens)));
        cut(&(108..108), 10, 10, 3, |block, tokens| placed.push((block, tokens)));
        assert_eq!(placed, [(0, 100..101), (1, 101..104), (2, 104..108), (2, 108..108)]);
    }
}
