//! What a caller asks of a corpus, and the batches of documents that it gets.

use std::borrow::Cow;
use std::ops::Range;

use icu_normalizer::ComposingNormalizer;

use super::number::Notation;
use crate::strings::{Interner, Strings};
use crate::text::AnnotatedWord;

/// What the caller needs from each batch.
#[derive(Clone, Debug)]
pub struct Request {
    /// Keys of the fields to deliver, each of which `Source::has_field`.
    pub fields: Vec<String>,
    /// How many of the last `fields` the manifest does not ask for. In those, a value that cannot be read is blank,
    /// and a long one is cut short.
    pub optional: usize,
    /// Where a text file's document that outgrows a frame may be cut.
    pub cuts: Cuts,
    /// About how many bytes of decoded input a frame holds: 1 MiB, and tiny in tests.
    pub frame_bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cuts {
    AtWhiteSpace,
    AtLineEnds,
    Never,
}

/// Consecutive documents of one file.
#[derive(Debug, Default)]
pub struct Batch {
    /// The documents' raw text, in order. Between two lies ASCII white space, at least one byte, and nothing else.
    pub text: String,
    /// Where each document is in `text`. None is blank, except a piece that `continues`. In a count table, each row's term.
    pub documents: Vec<Range<u32>>,
    /// Whether the first document is the next piece of the previous batch's last.
    pub continues: bool,
    /// A column for each of `Request::fields`.
    pub fields: Vec<Column>,
    /// In a count table, each row's count as written.
    pub counts: Option<Column>,
    /// For a table, the line or row on which each document starts, from 1. Empty where that is not known.
    pub lines: Vec<u32>,
    /// Rows of a table in this batch, blank ones included. 0 for text files.
    pub rows: u64,
    /// Blank files, lines or cells that were skipped. With `documents`, they add up to all that was read.
    pub blank: u64,
    /// For a table, each field's values in its blank cells' rows, so that a group that has only those is not lost.
    pub blank_fields: Vec<Interner>,
    /// The name of the export that the file was read as.
    pub export: Option<&'static str>,
    /// The words, between white space, that `clean`, `blank` and a pattern of `documents` left out.
    pub words_left_out: u64,
    /// The annotated words in `text`, in order. Only CoNLL-U has any.
    pub words: Vec<AnnotatedWord>,
}

/// One field's values over the documents of a batch.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Column {
    /// The values, in NFC and without outer spaces. Mostly distinct, though repeats are allowed. A missing one is empty.
    pub values: Strings,
    /// For each document, the number of its value. Empty when all have value 0.
    pub codes: Vec<u32>,
    /// What the file's format says about its numbers.
    pub notation: Notation,
}

impl Column {
    /// The column in which every document has `value`.
    pub fn constant(value: &str) -> Self {
        Self { values: [value].into_iter().collect(), ..Self::default() }
    }

    #[inline]
    pub fn code(&self, document: usize) -> u32 {
        self.codes.get(document).copied().unwrap_or(0)
    }
}

/// Why one value of a column cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// Empty, `-`, `NA` and the like.
    Missing,
    Invalid,
    /// It has two readings, and no other value of the column settles which.
    Ambiguous,
}

/// A column that grows by one document at a time.
#[derive(Default)]
pub(super) struct ColumnBuilder {
    distinct: Interner,
    /// Takes over once the values prove to be nearly all different, as timestamps are, so that hashing gains nothing.
    listed: Option<Strings>,
    codes: Vec<u32>,
}

impl ColumnBuilder {
    #[inline]
    pub fn push(&mut self, value: &str) {
        const TRIAL: usize = 512;
        let value = composed(value);
        self.codes.push(match &mut self.listed {
            Some(listed) => listed.push(&value),
            None => self.distinct.intern(&value),
        });
        if self.codes.len() == TRIAL && self.distinct.strings().len() > TRIAL / 8 * 7 {
            self.listed = Some(std::mem::take(&mut self.distinct).into_strings());
        }
    }

    pub fn finish(self, notation: Notation) -> Column {
        let mut values = self.listed.unwrap_or_else(|| self.distinct.into_strings());
        values.shrink_to_fit();
        match values.len() {
            0 => Column { notation, ..Column::constant("") },
            1 => Column { values, codes: Vec::new(), notation },
            _ => Column { values, codes: self.codes, notation },
        }
    }
}

/// `text` in NFC, so that a name saved on macOS equals the same name typed in a manifest.
#[inline]
pub(super) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { ComposingNormalizer::new_nfc().normalize(text) }
}
