//! The text of an analysis's corpora together, without regard to its sides.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use crate::counts::Selection;
use crate::diagnostic::Diagnostic;
use crate::tape::{Block, Passage};

/// Selections, by their tape. Text that several of them have counts once.
pub struct Pool(Vec<Vec<Selection>>);

impl Pool {
    pub fn new(selections: impl IntoIterator<Item = Selection>) -> Self {
        let mut by_tape: Vec<Vec<Selection>> = Vec::new();
        for selection in selections {
            match by_tape.iter_mut().find(|known| Arc::ptr_eq(&known[0].tape, &selection.tape)) {
                Some(known) => known.push(selection),
                None => by_tape.push(vec![selection]),
            }
        }
        Self(by_tape)
    }

    /// An upper bound on its tokens.
    pub(super) fn most_tokens(&self) -> u64 {
        let of_tape =
            |same: &Vec<Selection>| same.iter().map(Selection::count_tokens).sum::<u64>().min(same[0].tape.tokens);
        self.0.iter().map(of_tape).sum()
    }

    /// Visits each passage with the range of its ids that is in the pool. Returns the states of a few runs of blocks,
    /// in reading order.
    pub(super) fn fold<S: Send>(
        &self,
        start: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &Passage, Range<usize>) + Sync,
    ) -> Result<Vec<S>, Diagnostic> {
        let mut work: Vec<(&[Selection], &Block)> = Vec::new();
        for same in &self.0 {
            let is_wanted =
                |block: &&Block| same.iter().any(|own| own.documents.contains_any_in_range(block.documents()));
            work.extend(same[0].tape.blocks.iter().filter(is_wanted).map(|block| (&same[..], block)));
        }
        let of_run = |run: &[(&[Selection], &Block)]| {
            let mut state = start();
            for (same, block) in run {
                same[0].tape.passages(block, |passage| {
                    if let Some(range) = pooled_range(same, passage) {
                        visit(&mut state, passage, range);
                    }
                })?;
            }
            Ok(state)
        };
        work.par_chunks(work.len().div_ceil(rayon::current_num_threads()).max(1)).map(of_run).collect()
    }
}

/// From the first to the last of a passage's own ids that any of `selections` has.
fn pooled_range(selections: &[Selection], passage: &Passage) -> Option<Range<usize>> {
    let offset =
        |position: u64| (position.saturating_sub(passage.position) as usize).clamp(passage.own.start, passage.own.end);
    let holders = selections.iter().filter(|selection| selection.documents.contains(passage.document));
    let ranges = holders.map(|Selection { tokens, .. }| offset(tokens.start)..offset(tokens.end));
    ranges.filter(|range| !range.is_empty()).reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))
}
