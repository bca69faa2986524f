//! Visits the raw text of the documents of some portions, with the tokens that it became.

use std::ops::Range;
use std::sync::Arc;

use super::excerpt::locate;
use super::reread;
use crate::corpus::Batch;
use crate::counts::{NO_BIN, Portion};
use crate::diagnostic::Diagnostic;
use crate::tape::{Block, Tape};

/// The selected text of one document, or as much of a huge one as lies in one block.
pub struct Piece<'a> {
    pub corpus: usize,
    pub document: usize,
    pub bin: usize,
    pub text: &'a str,
    pub ids: &'a [u32],
}

/// For each block that `portions` select from, in reading order, what `visit` made of its pieces.
pub fn visit_text<S: Default + Send>(
    portions: &[&Portion],
    visit: impl Fn(&mut S, &Piece) + Sync,
) -> Result<Vec<S>, Diagnostic> {
    let mut tapes: Vec<(&Arc<Tape>, Vec<&Portion>)> = Vec::new();
    for &portion in portions {
        match tapes.iter_mut().find(|(tape, _)| Arc::ptr_eq(tape, &portion.selection.tape)) {
            Some((_, portions)) => portions.push(portion),
            None => tapes.push((&portion.selection.tape, vec![portion])),
        }
    }
    let mut states = Vec::new();
    for (tape, portions) in tapes {
        let is_wanted = |&index: &usize| {
            portions
                .iter()
                .any(|portion| portion.selection.documents.contains_any_in_range(tape.blocks[index].documents()))
        };
        let of_block = |index: usize, batch: &Batch| {
            let (mut state, mut ids) = (S::default(), Vec::new());
            tape.play(&tape.blocks[index], &mut ids)?;
            for portion in &portions {
                let pieces =
                    (0..batch.documents.len()).filter_map(|at| piece(portion, &tape.blocks[index], batch, &ids, at));
                pieces.for_each(|piece| visit(&mut state, &piece));
            }
            Ok::<_, Diagnostic>(state)
        };
        for state in reread(tape, &(0..tape.blocks.len()).filter(is_wanted).collect::<Vec<_>>(), of_block)? {
            states.push(state?);
        }
    }
    Ok(states)
}

fn piece<'a>(portion: &Portion, block: &Block, batch: &'a Batch, ids: &'a [u32], at: usize) -> Option<Piece<'a>> {
    let document = block.first_document + at;
    let bin = Some(portion.bin_of(document)).filter(|&bin| bin != NO_BIN)? as usize;
    let whole = at.checked_sub(1).map_or(0, |before| block.ends[before] as usize)..block.ends[at] as usize;
    let within = |position: u64| (position.saturating_sub(block.first_token) as usize).clamp(whole.start, whole.end);
    let kept = within(portion.selection.tokens.start)..within(portion.selection.tokens.end);
    let Range { start, end } = batch.documents[at];
    let mut text = &batch.text[start as usize..end as usize];
    if kept != whole {
        let ends = [kept.start, kept.clone().last()?].map(|token| token - whole.start);
        let places = locate(text, &portion.selection.tape.tokenizing, &ends);
        text = text.get(places[0].start..places[1].end)?;
    }
    Some(Piece { corpus: portion.corpus, document, bin, text, ids: &ids[kept] })
}
