//! A table from a raw chunk of text (`Whale,`) to its token ids, so that the tokenizer sees each chunk once.
//!
//! Cache misses are the cost, so a key and its answer share half a cache line, and no look-up follows a pointer
//! unless the chunk has more than three tokens. All threads share one table, without locks: a slot is written once
//! and never changes, and a table that fills up is replaced. A memo may fail to learn, which costs only time.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use bytemuck::Zeroable;

/// Up to 16 bytes of UTF-8, inverted and padded with zeros. UTF-8 has no byte 0xFF, so the length is implied, and
/// the first byte is never 0. Longer text is known by 119 bits of a hash after a first byte of 0. Either way, the
/// first half is never 0.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Key([u64; 2]);

impl Key {
    /// The key of `text[start..end]`, which is not empty.
    #[inline(always)]
    pub fn of(text: &[u8], start: usize, end: usize) -> Key {
        const MASKS: [u128; 17] = {
            let (mut masks, mut length) = ([0; 17], 1);
            while length <= 16 {
                masks[length] = u128::MAX >> (128 - 8 * length);
                length += 1;
            }
            masks
        };
        match (text.get(start..start + 16).and_then(<[u8]>::first_chunk), MASKS.get(end - start)) {
            (Some(&bytes), Some(mask)) => Key::from(!u128::from_le_bytes(bytes) & mask),
            _ => Key::from(Key::unusual(&text[start..end])),
        }
    }

    /// The bits for text that is long, or too near the end of its buffer for one wide load.
    #[inline(never)]
    fn unusual(text: &[u8]) -> u128 {
        // With a seed of each run's own, no file can be made to hold two chunks that share a key.
        static SEED: LazyLock<u64> = LazyLock::new(|| std::hash::RandomState::new().hash_one(0));
        if text.len() > 16 {
            return (xxhash_rust::xxh3::xxh3_128_with_seed(text, *SEED) | 1) << 8;
        }
        let mut padded = [0xFF; 16];
        padded[..text.len()].copy_from_slice(text);
        !u128::from_le_bytes(padded)
    }

    #[inline(always)]
    fn from(bits: u128) -> Key {
        Key([bits as u64, (bits >> 64) as u64])
    }

    /// Only its top bits are well mixed.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        let product = u128::from(self.0[0] ^ 0x243F_6A88_85A3_08D3) * u128::from(self.0[1] ^ 0x1319_8A2E_0370_7344);
        ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

/// Up to [`INLINE`] ids, or else where they start among the memo's further ids; and last, one more than their number.
#[derive(Clone, Copy)]
pub struct Answer(pub [u64; 2]);

pub const INLINE: usize = 3;

impl Answer {
    #[inline(always)]
    pub fn len(self) -> usize {
        (self.0[1] >> 32) as usize - 1
    }

    /// The first [`len`](Self::len) of them are the ids, if that is at most [`INLINE`].
    #[inline(always)]
    pub fn inline(self) -> [u32; 4] {
        [self.0[0] as u32, (self.0[0] >> 32) as u32, self.0[1] as u32, (self.0[1] >> 32) as u32]
    }
}

/// A writer claims it by the answer's second half, and shows it to readers by the key's first half.
#[repr(C, align(32))]
pub struct Slot {
    key: [AtomicU64; 2],
    answer: [AtomicU64; 2],
}

// SAFETY: it holds only integers.
unsafe impl Zeroable for Slot {}

impl Slot {
    #[inline(always)]
    fn key(&self) -> Key {
        Key([self.key[0].load(Acquire), self.key[1].load(Relaxed)])
    }

    #[inline(always)]
    fn answer(&self) -> Answer {
        Answer([self.answer[0].load(Relaxed), self.answer[1].load(Relaxed)])
    }

    /// Its answer, if it holds `key`.
    #[inline(always)]
    pub fn holding(&self, key: Key) -> Option<Answer> {
        let own = self.key();
        ((own.0[0] ^ key.0[0]) | (own.0[1] ^ key.0[1]) == 0).then(|| self.answer())
    }
}

/// How many slots from its own a key may lie.
const REACH: usize = 32;

pub struct Memo {
    slots: Vec<Slot>,
    /// A slot is chosen by a hash's top bits, so growing keeps the order: early, common keys stay first in line.
    shift: u32,
    further: Vec<AtomicU32>,
    filled: Filled,
}

/// Apart from what readers need, so that writers do not take that out of their caches.
#[derive(Default)]
#[repr(align(128))]
struct Filled {
    slots: AtomicUsize,
    further: AtomicUsize,
}

impl Memo {
    /// `homes` is a power of two.
    fn new(homes: usize) -> Self {
        let (slots, further) =
            (bytemuck::zeroed_vec(homes + REACH), (0..homes / 2).map(|_| AtomicU32::new(0)).collect());
        Self { slots, shift: 64 - homes.ilog2(), further, filled: Filled::default() }
    }

    fn homes(&self) -> usize {
        self.slots.len() - REACH
    }

    /// Gives the slot where a key most likely is, and asks for its memory ahead of need.
    #[inline(always)]
    pub fn slot_finder<'a>(&'a self) -> impl Fn(Key) -> &'a Slot {
        let (slots, shift) = (&self.slots[..], self.shift);
        move |key| {
            let index = (key.hash() >> shift) as usize;
            prefetch_index::prefetch_index(slots, index);
            &slots[index]
        }
    }

    fn line(&self, key: Key) -> &[Slot] {
        &self.slots[(key.hash() >> self.shift) as usize..][..REACH]
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Answer> {
        self.line(key).iter().take_while(|slot| slot.key().0[0] != 0).find_map(|slot| slot.holding(key))
    }

    /// Fills `ids`, which is as long as the answer.
    pub fn read(&self, answer: Answer, ids: &mut [u32]) {
        let inline = answer.inline();
        match ids.len() {
            ..=INLINE => ids.iter_mut().zip(inline).for_each(|(id, own)| *id = own),
            _ => ids.iter_mut().zip(&self.further[inline[0] as usize..]).for_each(|(id, own)| *id = own.load(Relaxed)),
        }
    }

    /// Remembers that each key stands for its run of `ids`.
    pub fn learn(&self, entries: &[(Key, Range<usize>)], ids: &[u32]) {
        let (home, mut learnt) = (self.slot_finder(), 0);
        for entries in entries.chunks(32) {
            entries.iter().for_each(|&(key, _)| _ = home(key));
            let is_new = |(key, run): &&(Key, Range<usize>)| {
                self.answer(&ids[run.clone()]).is_some_and(|answer| self.put(*key, answer))
            };
            learnt += entries.iter().filter(is_new).count();
        }
        if learnt > 0 {
            self.filled.slots.fetch_add(learnt, Relaxed);
        }
    }

    fn answer(&self, ids: &[u32]) -> Option<Answer> {
        /// Chunks with more tokens than this may take only half the room, since few of them come again.
        const SENTENCE: usize = 12;
        let mut inline = [0; INLINE];
        if ids.len() <= INLINE {
            inline.iter_mut().zip(ids).for_each(|(own, &id)| *own = u64::from(id));
        } else if ids.len() > SENTENCE && 2 * self.filled.further.load(Relaxed) > self.further.len() {
            return None;
        } else {
            let start = self.filled.further.fetch_add(ids.len(), Relaxed);
            self.further.get(start..start + ids.len())?.iter().zip(ids).for_each(|(own, &id)| own.store(id, Relaxed));
            inline[0] = start as u64;
        }
        Some(Answer([inline[0] | inline[1] << 32, inline[2] | (ids.len() as u64 + 1) << 32]))
    }

    fn put(&self, key: Key, Answer(answer): Answer) -> bool {
        let is_free = |slot: &&Slot| {
            slot.answer[1].load(Relaxed) == 0 && slot.answer[1].compare_exchange(0, answer[1], Relaxed, Relaxed).is_ok()
        };
        let Some(slot) = self.line(key).iter().take_while(|slot| slot.key() != key).find(is_free) else { return false };
        slot.answer[0].store(answer[0], Relaxed);
        slot.key[1].store(key.0[1], Relaxed);
        slot.key[0].store(key.0[0], Release);
        true
    }

    /// The same entries with `homes` slots.
    fn grown(&self, homes: usize) -> Self {
        let (larger, mut ids) = (Self::new(homes), Vec::new());
        for slot in self.slots.iter().filter(|slot| slot.key().0[0] != 0) {
            ids.resize(slot.answer().len(), 0);
            self.read(slot.answer(), &mut ids);
            larger.learn(&[(slot.key(), 0..ids.len())], &ids);
        }
        larger
    }
}

/// The memo in use, which gives way to a larger one as it fills, and at its largest to an empty one.
pub struct Memos {
    current: Mutex<Arc<Memo>>,
    most_homes: usize,
}

impl Memos {
    pub fn new(likely_keys: usize, most_bytes: usize) -> Self {
        let most_homes = 1 << (most_bytes / size_of::<Slot>()).max(16).ilog2();
        let homes = (2 * likely_keys).max(1 << 10).next_power_of_two().min(most_homes);
        Self { current: Mutex::new(Arc::new(Memo::new(homes))), most_homes }
    }

    /// A memo with room to learn.
    pub fn current(&self) -> Arc<Memo> {
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        let (homes, slots) = (current.homes(), &current.filled.slots);
        if homes < self.most_homes && 2 * slots.load(Relaxed) > homes {
            *current = Arc::new(current.grown((4 * homes).min(self.most_homes)));
        } else if 8 * slots.load(Relaxed) > 5 * homes {
            *current = Arc::new(Memo::new(homes));
        }
        current.clone()
    }
}
