//! The one loop that visits the tokens of a division.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::division::{ones_within, overlap};
use super::{Division, NO_BIN, Portion, Selection};
use crate::diagnostic::Diagnostic;
use crate::tape::{Block, Tape};

/// How finely a fold sees the tape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    /// Neighbouring documents of one bin come together.
    Runs,
    Documents,
}

/// Consecutive tokens of one block that go into one bin.
pub struct Stretch<'a> {
    pub ids: &'a [u32],
    pub bin: u32,
    pub weight: f64,
    pub corpus: usize,
    /// The tape position of the first id.
    pub position: u64,
    /// With `Grain::Documents`, its document.
    pub document: usize,
    pub selection: &'a Selection,
    block: &'a Block,
}

impl Stretch<'_> {
    /// With `Grain::Documents`, all the selected positions of its document.
    #[inline(always)]
    pub fn extent(&self) -> Range<u64> {
        overlap(&self.block.extent_of(self.document - self.block.first_document), &self.selection.tokens)
    }
}

impl Division {
    /// Whether every token counts for 1.
    pub fn is_unweighted(&self) -> bool {
        self.portions.iter().all(|portion| portion.weights.is_none())
    }

    /// Whether counts come to the same sum in any order, as whole numbers do.
    pub fn adds_exactly(&self) -> bool {
        self.portions.iter().all(|portion| portion.weights.as_ref().is_none_or(|weights| weights.add_exactly))
    }

    /// How many threads a fold uses. Fractions are summed by one, since their sum depends on the order.
    pub fn workers(&self) -> usize {
        const TOKENS_WORTH_A_THREAD: u64 = 1 << 18;
        if !self.adds_exactly() {
            return 1;
        }
        rayon::current_num_threads().min((self.most_tokens() / TOKENS_WORTH_A_THREAD) as usize + 1)
    }

    /// An upper bound on the tokens that a fold visits.
    pub fn most_tokens(&self) -> u64 {
        self.portions.iter().map(|portion| portion.selection.tokens.end - portion.selection.tokens.start).sum()
    }

    /// Visits every stretch once. Each thread has its own state, and which thread gets which block is chance.
    /// With `Grain::Documents`, each thread meets its stretches of a portion in reading order.
    pub fn fold<S: Send>(
        &self,
        grain: Grain,
        start: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &Stretch) -> Result<(), Diagnostic> + Sync,
    ) -> Result<Vec<S>, Diagnostic> {
        let (work, workers) = (self.blocks(), self.workers());
        // Threads that start far apart on the tape seldom want the same bin at once.
        let shares = work.chunks(work.len().div_ceil(if grain == Grain::Runs { workers } else { 1 }).max(1));
        let shares: Vec<_> = shares.map(|share| (share, AtomicUsize::new(0))).collect();
        let worker = |worker| {
            let (mut state, mut ids, mut runs) = (start(), Vec::new(), Vec::new());
            for (share, next) in shares.iter().cycle().skip(worker).take(shares.len()) {
                while let Some((tape, block, portions)) = share.get(next.fetch_add(1, Ordering::Relaxed)) {
                    tape.play(block, &mut ids)?;
                    for portion in portions.iter().map(|&portion| &self.portions[portion]) {
                        for run in portion.runs(block, grain, &mut runs) {
                            visit(&mut state, &portion.stretch(block, &ids, run))?;
                        }
                    }
                }
            }
            Ok(state)
        };
        (0..workers).into_par_iter().map(worker).collect()
    }

    /// Each block that holds selected tokens, with the portions that select them, so that it is unpacked once.
    fn blocks(&self) -> Vec<(&Tape, &Block, Vec<usize>)> {
        let mut tapes: Vec<(&Arc<Tape>, Vec<Vec<usize>>)> = Vec::new();
        for (index, Portion { selection, .. }) in self.portions.iter().enumerate() {
            let Selection { tape, documents, tokens } = selection;
            let at = tapes.iter().position(|(known, _)| Arc::ptr_eq(known, tape)).unwrap_or_else(|| {
                tapes.push((tape, vec![Vec::new(); tape.blocks.len()]));
                tapes.len() - 1
            });
            let blocks = tape.blocks.iter().zip(&mut tapes[at].1).skip(tape.block_at(tokens.start));
            for (block, portions) in blocks.take_while(|(block, _)| block.first_token < tokens.end) {
                if documents.contains_any_in_range(block.documents()) {
                    portions.push(index);
                }
            }
        }
        let blocks = tapes.into_iter().flat_map(|(tape, portions)| {
            tape.blocks.iter().zip(portions).map(move |(block, portions)| (&**tape, block, portions))
        });
        blocks.filter(|(.., portions)| !portions.is_empty()).collect()
    }
}

/// A stretch within its block.
#[derive(Clone, Copy, Default)]
struct Run {
    start: u32,
    end: u32,
    bin: u32,
    /// Its last.
    piece: u32,
}

impl Portion {
    /// This portion's stretches of `block`. `room` is scratch space.
    fn runs<'r>(&self, block: &Block, grain: Grain, room: &'r mut Vec<Run>) -> &'r [Run] {
        let selected = overlap(&self.selection.tokens, &block.tokens());
        let [from, to] = [selected.start, selected.end].map(|position| (position - block.first_token) as u32);
        let piece_at = |offset: u32| block.ends.partition_point(|&end| end <= offset);
        let pieces = piece_at(from)..(piece_at(to.saturating_sub(1)) + 1).min(block.ends.len());
        let merges = grain == Grain::Runs && self.weights.is_none();
        room.resize(room.len().max(pieces.len() + 2), Run::default());
        // Which documents are selected, and their bins, are often chance, so this loop has no branch on either.
        let (mut last, mut found) = (Run { bin: NO_BIN, ..Run::default() }, 0);
        let documents = block.first_document + pieces.start..block.first_document + pieces.end;
        ones_within(&self.selection.documents, documents).for_each(|document| {
            let (bin, piece) = (self.bin_of_selected(document), document - block.first_document);
            let start = block.ends.get(piece.wrapping_sub(1)).map_or(0, |&end| end).max(from);
            let end = block.ends[piece].min(to);
            let is_kept = (bin != NO_BIN) & (start < end);
            let goes_on = merges & is_kept & (bin == last.bin) & (start == last.end);
            let start = std::hint::select_unpredictable(goes_on, last.start, start);
            last = Run { start, end, bin: if is_kept { bin } else { NO_BIN }, piece: piece as u32 };
            found -= usize::from(goes_on);
            room[found] = last;
            found += usize::from(is_kept);
        });
        &room[..found]
    }

    #[inline(always)]
    fn stretch<'a>(&'a self, block: &'a Block, ids: &'a [u32], run: &Run) -> Stretch<'a> {
        let document = block.first_document + run.piece as usize;
        Stretch {
            ids: &ids[run.start as usize..run.end as usize],
            bin: run.bin,
            weight: self.weight_of(document),
            corpus: self.corpus,
            position: block.first_token + u64::from(run.start),
            document,
            selection: &self.selection,
            block,
        }
    }
}
