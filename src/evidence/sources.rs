//! Where a use of a term stands in the corpus's files, and which uses are quick to read again.

use crate::counts::{Selected, Use};
use crate::settings::file_name_of;
use crate::wording::without_contacts;

/// A use's file, and its line if that is a table.
pub fn source_of(corpus: &Selected, at: &Use) -> String {
    let (block, piece) = corpus.tape().locate(at.document);
    let file = file_name_of(&corpus.tape().source.files[block.file].published);
    block.lines.get(piece).map_or_else(|| file.to_owned(), |line| format!("{file}, line {line}"))
}

/// Where a use is, as far as the site may say.
pub enum PublicSource {
    File(String),
    /// A private analysis names a folder, and none of its files.
    Collection(String),
}

impl PublicSource {
    pub fn of(corpus: &Selected, at: &Use, is_private: bool) -> Self {
        let (block, _) = corpus.tape().locate(at.document);
        match &corpus.tape().source.files[block.file].collection {
            Some(collection) if is_private => Self::Collection(without_contacts(collection)),
            _ => Self::File(without_contacts(&source_of(corpus, at))),
        }
    }

    pub fn into_name(self) -> String {
        let (Self::File(name) | Self::Collection(name)) = self;
        name
    }
}

/// One use of the term in a slot.
#[derive(Clone, Copy)]
pub struct SlotUse<'a> {
    pub slot: usize,
    pub at: &'a Use,
}

/// Those of `uses` that are quick to reach: in the first few blocks that have any, and not deep in a file.
pub fn cheapest<'a>(corpus: &Selected, mut uses: Vec<SlotUse<'a>>) -> Vec<SlotUse<'a>> {
    const MOST_TOKENS: u64 = 1 << 20;
    const DEEPEST_BYTES: usize = 32 << 20;
    let tape = corpus.tape();
    uses.sort_by_key(|own| own.at.tokens.start);
    let mut last_block = None;
    let mut tokens_read = 0;
    uses.retain(|own| {
        let index = tape.block_at(own.at.tokens.start);
        let block = &tape.blocks[index];
        if block.frame >= DEEPEST_BYTES / tape.request.frame_bytes {
            return false;
        }
        let length = block.tokens().end - block.first_token;
        if last_block.replace(index) != Some(index) {
            tokens_read += length;
        }
        tokens_read - length < MOST_TOKENS
    });
    uses
}
