//! Turns documents into a compact run of token ids: the one stage that is tuned for throughput.
//!
//! A corpus is read and tokenised once, onto a [`Tape`]; filters, counts and every second look are folds over it.
//! Ids are shared by all tapes of a build. They are handed out as threads race, so they must never decide an order.

mod annotating;
mod breaks;
mod cache;
mod chunks;
mod encoder;
mod memo;
mod packing;
mod passage;
mod record;
mod recording;
mod store;
mod vocabulary;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

pub use annotating::take_annotations;
pub use cache::{CacheUse, discard_cache};
pub use passage::{Passage, RespeltStore};
pub use record::{Limits, Progress, TapeJob, TextTest, record};
pub use recording::stripped;
use serde::{Deserialize, Serialize};

use self::breaks::Breaks;
use self::store::{Packed, Store};
use crate::corpus::{Column, LeftOut, Request, Source};
use crate::diagnostic::Diagnostic;
use crate::strings::Interner;
use crate::text::{Flaw, Tokenizing};

/// One source's documents after step 2 of `text`, in reading order.
#[derive(Clone)]
pub struct Tape {
    pub source: Arc<Source>,
    pub tokenizing: Tokenizing,
    /// What was asked of the source. Each block has a column for each field, and then one for each test of the text.
    pub request: Request,
    pub blocks: Arc<[Block]>,
    pub documents: usize,
    pub tokens: u64,
    /// Rows of tables, blank ones included.
    pub rows: u64,
    pub blank: u64,
    pub left_out: Vec<LeftOut>,
    /// For each field, its values among the blank documents.
    pub blank_values: Vec<Interner>,
    /// One for each of the source's files.
    pub digests: Vec<blake3::Hash>,
    /// How many of those files were taken from the cache.
    pub cached_files: usize,
    store: Arc<Store>,
    /// Ids for each block, which stand in for its own.
    respelt: Option<Arc<[Packed]>>,
}

/// What one frame of a file held. Its *pieces* are its documents, of which a huge one is shared with other blocks.
#[derive(Default, Serialize, Deserialize)]
pub struct Block {
    pub file: usize,
    /// Which of the file's frames it came from.
    pub frame: usize,
    /// The document of its first piece.
    pub first_document: usize,
    /// The tape position of its first token.
    pub first_token: u64,
    /// From the start of its first document to the end of its last, which may lie in other blocks.
    pub extent: Range<u64>,
    /// Whether its first piece continues the previous block's last.
    pub continues: bool,
    /// For each piece, the number of the block's tokens up to its end.
    pub ends: Vec<u32>,
    pub fields: Vec<Column>,
    pub counts: Option<Column>,
    /// For each piece of a table, its line.
    pub lines: Vec<u32>,
    /// For each piece, a hash of its raw text, if the job asked for it.
    pub hashes: Vec<u128>,
    /// A piece's number for each match of `remove` in it.
    pub removed: Vec<u32>,
    /// A piece's number for each link or address dropped from it.
    pub links: Vec<u32>,
    pub flaws: Vec<Flawed>,
    /// Now and then within a long piece, a number of the block's tokens and the place in its text that they reach to.
    pub landmarks: Vec<[u32; 2]>,
    /// Empty unless the job asked for them.
    breaks: Breaks,
    #[serde(skip)]
    ids: Packed,
}

/// Text in one piece of a block that was probably misread.
#[derive(Serialize, Deserialize)]
pub struct Flawed {
    pub piece: u32,
    pub flaw: Flaw,
    /// About how many words it spoils.
    pub words: u32,
}

impl Block {
    pub fn tokens(&self) -> Range<u64> {
        self.first_token..self.first_token + u64::from(self.ends.last().copied().unwrap_or(0))
    }

    pub fn documents(&self) -> Range<usize> {
        self.first_document..self.first_document + self.ends.len()
    }

    /// The pieces that start a document.
    pub fn starting(&self) -> Range<usize> {
        usize::from(self.continues)..self.ends.len()
    }

    pub fn starting_documents(&self) -> Range<usize> {
        self.first_document + self.starting().start..self.documents().end
    }

    /// The tape positions of the whole document that `piece` belongs to.
    #[inline]
    pub fn extent_of(&self, piece: usize) -> Range<u64> {
        let start = if piece == 0 { self.extent.start } else { self.first_token + u64::from(self.ends[piece - 1]) };
        let end =
            if piece + 1 == self.ends.len() { self.extent.end } else { self.first_token + u64::from(self.ends[piece]) };
        start..end
    }
}

impl Tape {
    /// What one document is called. A text file may have turned out to hold rows only when it was read.
    pub fn document_noun(&self) -> &'static str {
        match self.source.document_noun() {
            "file" if self.rows > 0 => "document",
            noun => noun,
        }
    }

    /// Whether the two are one tape, or respellings of one.
    pub fn has_documents_of(&self, other: &Tape) -> bool {
        Arc::ptr_eq(&self.blocks, &other.blocks)
    }

    /// Replaces `ids` with those of `block`.
    pub fn play(&self, block: &Block, ids: &mut Vec<u32>) -> Result<(), Diagnostic> {
        thread_local!(static ROOM: RefCell<Vec<u8>> = RefCell::default());
        let count = block.ends.last().map_or(0, |&end| end as usize);
        let respelt = self.respelt.as_ref().filter(|_| count > 0).map(|all| &all[self.block_at(block.first_token)]);
        let packed = respelt.unwrap_or(&block.ids);
        ROOM.with_borrow_mut(|room| self.store.bytes(packed, room).map(|bytes| packing::unpack(bytes, count, ids)))
    }

    /// The ids at any positions. It unpacks whole blocks, so it is for the odd look across a block's edge.
    pub fn read(&self, positions: Range<u64>) -> Result<Vec<u32>, Diagnostic> {
        let (mut found, mut ids) = (Vec::new(), Vec::new());
        let blocks = &self.blocks[self.block_at(positions.start)..];
        for block in blocks.iter().take_while(|block| block.first_token < positions.end) {
            self.play(block, &mut ids)?;
            let offset = |position: u64| (position.saturating_sub(block.first_token) as usize).min(ids.len());
            found.extend_from_slice(&ids[offset(positions.start)..offset(positions.end)]);
        }
        Ok(found)
    }

    /// The index of the block that holds a tape position.
    pub fn block_at(&self, position: u64) -> usize {
        self.blocks.partition_point(|block| block.tokens().end <= position)
    }

    /// The document that holds a tape position.
    pub fn document_at(&self, position: u64) -> usize {
        let block = &self.blocks[self.block_at(position)];
        block.first_document + block.ends.partition_point(|&end| block.first_token + u64::from(end) <= position)
    }

    /// The block in which `document` starts, and its piece there.
    pub fn locate(&self, document: usize) -> (&Block, usize) {
        let block = &self.blocks[self.blocks.partition_point(|block| block.documents().end <= document)];
        (block, document - block.first_document)
    }

    /// A value for each document, from the block where it starts: `values` gives a block's function of a piece.
    pub fn spread<'a, T, F: FnMut(usize) -> T>(&'a self, mut values: impl FnMut(usize, &'a Block) -> F) -> Vec<T> {
        let mut spread = Vec::with_capacity(self.documents);
        for (index, block) in self.blocks.iter().enumerate() {
            spread.extend(block.starting().map(values(index, block)));
        }
        spread
    }
}
