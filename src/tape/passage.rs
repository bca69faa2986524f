//! Shows each token of a tape among its neighbours, and makes a tape with other ids in the same places.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::store::Store;
use super::{Block, Limits, Tape, packing};
use crate::diagnostic::Diagnostic;
use crate::text::Break;

/// How many of a document's tokens in other blocks a passage has, on each side.
const PASSAGE_REACH: usize = 256;

/// One document's tokens in one block, with their nearest neighbours.
pub struct Passage<'a> {
    pub ids: &'a [u32],
    /// The break before each of them.
    pub breaks: &'a [Break],
    /// Those that are in the block.
    pub own: Range<usize>,
    /// The tape position of the first id.
    pub position: u64,
    pub document: usize,
}

/// Where the ids of respelt tapes are kept.
pub struct RespeltStore(Arc<Store>);

impl RespeltStore {
    pub fn new(limits: Limits) -> Self {
        Self(Arc::new(Store::new(limits.tape_bytes)))
    }
}

impl Tape {
    /// Calls `each` with every passage of `block`, in order.
    pub fn passages(&self, block: &Block, mut each: impl FnMut(&Passage)) -> Result<(), Diagnostic> {
        let (own, reach) = (block.tokens(), PASSAGE_REACH as u64);
        let wide = own.start.saturating_sub(reach).max(block.extent.start)..(own.end + reach).min(block.extent.end);
        let (ids, mut breaks) = (self.read(wide.clone())?, self.breaks(wide.clone()));
        let offset = |position: u64| (position.clamp(wide.start, wide.end) - wide.start) as usize;
        for (piece, document) in block.documents().enumerate() {
            let extent = block.extent_of(piece);
            let (start, end) = (offset(extent.start), offset(extent.end));
            if start < end {
                breaks[start] = Break::FULL;
                each(&Passage {
                    ids: &ids[start..end],
                    breaks: &breaks[start..end],
                    own: offset(own.start).max(start) - start..offset(own.end).min(end) - start,
                    position: wide.start + start as u64,
                    document,
                });
            }
        }
        Ok(())
    }

    /// The break before each of `positions`. One at a block's edge is noted partly in each block.
    fn breaks(&self, positions: Range<u64>) -> Vec<Break> {
        let mut breaks = vec![Break::NONE; (positions.end - positions.start) as usize];
        let blocks = self.blocks[self.block_at(positions.start.saturating_sub(1))..].iter();
        for block in blocks.take_while(|block| block.first_token < positions.end) {
            for position in block.first_token.max(positions.start)..(block.tokens().end + 1).min(positions.end) {
                let found = block.breaks.get((position - block.first_token) as usize);
                breaks[(position - positions.start) as usize] |= found;
            }
        }
        breaks
    }

    /// This tape with other ids. `respell` appends one for each of a passage's own, and has a state from `start`.
    pub fn respelt<S>(
        &self,
        RespeltStore(store): &RespeltStore,
        start: impl Fn() -> S + Sync + Send,
        respell: impl Fn(&mut S, &Passage, &mut Vec<u32>) + Sync + Send,
    ) -> Result<Tape, Diagnostic> {
        let of_block = |(state, ids, bytes): &mut (S, Vec<u32>, Vec<u8>), block: &Block| {
            ids.clear();
            bytes.clear();
            self.passages(block, |passage| respell(state, passage, ids))?;
            packing::pack(ids, bytes);
            store.keep(bytes, None)
        };
        let packed = self.blocks.par_iter().map_init(|| (start(), Vec::new(), Vec::new()), of_block);
        let respelt = Some(packed.collect::<Result<_, _>>()?);
        store.flush()?;
        Ok(Tape { respelt, store: store.clone(), ..self.clone() })
    }
}
