//! Cuts a text file into blocks, and a block into documents.
//!
//! A block always ends just before a run of white space. The next block then holds the whole run, and can tell by
//! itself whether it starts a new document or continues one. Documents have no white space at either end.

use std::ops::Range;

use memchr::memrchr2;

use super::batch::{Batch, Cuts};
use super::blocks::{Block, count_line_ends, lines};
use crate::diagnostic::Diagnostic;
use crate::text::SOFT_HYPHEN;

/// How much of a text file makes one document.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stretch {
    File,
    Paragraph,
    Line,
}

impl Stretch {
    pub fn noun(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Paragraph => "paragraph",
            Self::Line => "line",
        }
    }
}

/// The last place in `bytes` to end a block: between documents if possible, else as `cuts` allows.
pub(super) fn cut(bytes: &[u8], stretch: Stretch, cuts: Cuts) -> Option<usize> {
    let between = match stretch {
        Stretch::File => None,
        Stretch::Paragraph => last_run_with_line_ends(bytes, 2),
        Stretch::Line => last_run_with_line_ends(bytes, 1),
    };
    between.or_else(|| match cuts {
        Cuts::AtWhiteSpace => last_run_between_words(bytes),
        Cuts::AtLineEnds => last_run_with_line_ends(bytes, 1),
        Cuts::Never => None,
    })
}

/// White space after a soft hyphen may lie within a word, whose halves must be in one block to be joined.
fn last_run_between_words(mut bytes: &[u8]) -> Option<usize> {
    loop {
        bytes = &bytes[..run_start(bytes, bytes.iter().rposition(u8::is_ascii_whitespace)?)];
        if !bytes.ends_with(SOFT_HYPHEN.as_bytes()) {
            return Some(bytes.len());
        }
    }
}

fn last_run_with_line_ends(mut bytes: &[u8], needed: u64) -> Option<usize> {
    loop {
        let line_end = memrchr2(b'\n', b'\r', bytes)?;
        let start = run_start(bytes, line_end);
        if count_line_ends(&bytes[start..=line_end]) >= needed {
            return Some(start).filter(|&start| start > 0);
        }
        bytes = &bytes[..start];
    }
}

/// Where the white space before `end` starts, in bytes that may not be valid UTF-8.
fn run_start(bytes: &[u8], mut end: usize) -> usize {
    const LONGEST_SPACE: usize = 3;
    let is_space = |bytes| str::from_utf8(bytes).is_ok_and(|text| text.trim().is_empty());
    while let Some(length) = (1..=end.min(LONGEST_SPACE)).find(|length| is_space(&bytes[end - length..end])) {
        end -= length;
    }
    end
}

/// The block's documents, without fields.
pub(super) fn parse(mut block: Block, stretch: Stretch) -> Result<Batch, Diagnostic> {
    let text = block.take_text()?;
    let mut batch = Batch::default();
    match stretch {
        Stretch::File => {
            batch.documents.extend(trimmed(&text, 0..text.len()));
            batch.continues = !block.first && !batch.documents.is_empty();
        }
        _ => split(&text, stretch, block.first, &mut batch),
    }
    if batch.continues {
        batch.documents[0].start = 0;
    }
    if block.first && batch.documents.is_empty() {
        batch.blank = batch.blank.max(1);
    }
    batch.text = with_plain_gaps(text, &batch.documents);
    Ok(batch)
}

fn split(text: &str, stretch: Stretch, first_block: bool, batch: &mut Batch) {
    let joins_lines = stretch == Stretch::Paragraph;
    let mut is_open = !first_block;
    for (index, line) in lines(text).enumerate() {
        let Some(line) = trimmed(text, line) else {
            // In a later block, the first line is the rest of one that the block before has started.
            let is_whole_line = first_block || index > 0;
            batch.blank += u64::from(is_whole_line && !joins_lines);
            is_open &= joins_lines && !is_whole_line;
            continue;
        };
        match batch.documents.last_mut() {
            Some(document) if is_open => document.end = line.end,
            _ => {
                batch.continues |= is_open;
                batch.documents.push(line);
            }
        }
        is_open = joins_lines;
    }
}

fn trimmed(text: &str, range: Range<usize>) -> Option<Range<u32>> {
    let rest = text[range.clone()].trim_start();
    let start = range.end - rest.len();
    (!rest.is_empty()).then(|| start as u32..(start + rest.trim_end().len()) as u32)
}

/// `text` with ASCII spaces for any other white space, such as a no-break space, that lies outside its documents.
fn with_plain_gaps(mut text: String, documents: &[Range<u32>]) -> String {
    let starts = [0].into_iter().chain(documents.iter().map(|document| document.end as usize));
    let ends = documents.iter().map(|document| document.start as usize).chain([text.len()]);
    for (start, end) in starts.zip(ends) {
        if !text.as_bytes()[start..end].trim_ascii().is_empty() {
            text.replace_range(start..end, &" ".repeat(end - start));
        }
    }
    text
}
