//! Step 7 of `text`: n-grams of the remaining words, across stop words but never across a gap or a document's end.

use std::sync::Arc;

use super::sorter::Sorter;
use super::terms::{FIRST_REASON, STOP_WORD};
use super::{Counts, Division, Grain, Stretch, Terms, Words};
use crate::diagnostic::Diagnostic;

pub(super) const LONGEST: usize = 5;

/// The latest words since the last gap.
#[derive(Default)]
pub(super) struct Window {
    words: [u32; LONGEST],
    length: usize,
}

impl Window {
    /// Takes the code of the next token, and returns the n-gram that it completes.
    #[inline(always)]
    fn push(&mut self, code: u32, n: usize) -> Option<&[u32]> {
        if code >= FIRST_REASON {
            self.length = if code >= STOP_WORD { self.length } else { 0 };
            return None;
        }
        let [_, b, c, d, e] = self.words;
        (self.words, self.length) = ([b, c, d, e, code], self.length + 1);
        (self.length >= n).then(|| &self.words[LONGEST - n..])
    }

    /// Calls `each` with every n-gram that `ids` complete, and the offset of its last token.
    #[inline(always)]
    pub fn slide(self, ids: &[u32], words: &Words, n: usize, mut each: impl FnMut(&[u32], usize)) {
        // Bigrams are by far the commonest, and a loop that knows their length keeps the window in registers.
        if n == 2 { self.run(ids, words, 2, &mut each) } else { self.run(ids, words, n, &mut each) }
    }

    #[inline(always)]
    fn run(mut self, ids: &[u32], words: &Words, n: usize, each: &mut impl FnMut(&[u32], usize)) {
        for (offset, &id) in ids.iter().enumerate() {
            if let Some(gram) = self.push(words.of_token[id as usize], n) {
                each(gram, offset);
            }
        }
    }

    /// The window as it stands before a stretch, whose document may have begun in an earlier block.
    #[inline]
    pub fn before(stretch: &Stretch, words: &Words, n: usize) -> Result<Window, Diagnostic> {
        let is_first = n == 1 || stretch.position == stretch.extent().start;
        if is_first { Ok(Window::default()) } else { Self::from_earlier_blocks(stretch, words, n) }
    }

    #[cold]
    fn from_earlier_blocks(stretch: &Stretch, words: &Words, n: usize) -> Result<Window, Diagnostic> {
        let mut window = Window::default();
        for reach in std::iter::successors(Some(64u64), |reach| reach.checked_mul(16)) {
            let start = stretch.position.saturating_sub(reach).max(stretch.extent().start);
            let codes: Vec<u32> = stretch
                .selection
                .tape
                .read(start..stretch.position)?
                .iter()
                .map(|&id| words.of_token[id as usize])
                .collect();
            if start == stretch.extent().start || codes.iter().filter(|&&code| code < STOP_WORD).count() >= n {
                for code in codes {
                    window.push(code, n);
                }
                break;
            }
        }
        Ok(window)
    }
}

/// The n-grams of a division, and their counts in each bin.
pub(super) fn count(division: &Division, words: &Arc<Words>, n: usize) -> Result<(Terms, Vec<Counts>), Diagnostic> {
    let bits = |count: usize| usize::BITS - count.leading_zeros();
    let (word_bits, bin_bits) = (bits(words.len()), bits(division.bins));
    if n as u32 * word_bits + bin_bits <= u64::BITS {
        let pack = |gram: &[u32], bin: u32| {
            gram.iter().fold(0, |key, &word| key << word_bits | u64::from(word)) << bin_bits | u64::from(bin)
        };
        let field = |key: u64, shift: u32, bits: u32| (key.unbounded_shr(shift) & ((1 << bits) - 1)) as u32;
        let unpack = |key: u64| {
            let word = |index: usize| {
                if index < n { field(key, bin_bits + (n - 1 - index) as u32 * word_bits, word_bits) } else { 0 }
            };
            (std::array::from_fn(word), field(key, 0, bin_bits))
        };
        return count_packed(division, words, n, pack, unpack);
    }
    let pack = |gram: &[u32], bin: u32| (std::array::from_fn(|index| gram.get(index).copied().unwrap_or(0)), bin);
    count_packed(division, words, n, pack, |key| key)
}

/// Keys sort by n-gram first, and then by bin.
fn count_packed<K: Ord + Copy + Send>(
    division: &Division,
    words: &Arc<Words>,
    n: usize,
    pack: impl Fn(&[u32], u32) -> K + Sync,
    unpack: impl Fn(K) -> ([u32; LONGEST], u32),
) -> Result<(Terms, Vec<Counts>), Diagnostic> {
    let sorters = division.fold(Grain::Documents, Sorter::default, |sorter, stretch| {
        let add = |gram: &[u32], _| sorter.add(pack(gram, stretch.bin), stretch.weight);
        Window::before(stretch, words, n).map(|window| window.slide(stretch.ids, words, n, add))
    })?;
    let (mut grams, mut bins, mut last) = (Vec::new(), vec![Counts::default(); division.bins], None);
    let mut terms = 0;
    for (key, count) in Sorter::finish(sorters) {
        let (gram, bin) = unpack(key);
        if last.replace(gram) != Some(gram) {
            grams.extend_from_slice(&gram[..n]);
            terms += 1;
        }
        bins[bin as usize].add(terms - 1, count);
    }
    Ok((Terms { words: words.clone(), n, grams }, bins))
}
