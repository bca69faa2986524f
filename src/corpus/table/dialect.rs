//! The grammar of delimited text: where cells and rows end.
//!
//! It is RFC 4180, widened to what people save: any line end, spaces around a quoted cell, and quotes that are only
//! text. The framer and the parser both ask [`Dialect::quote`], so they always agree. A general CSV library would
//! read an unclosed quote on to the next one without a word, and offers no cheap way to find a row's end.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr2, memchr3};

use crate::corpus::blocks::{after_last_line, count_line_ends, line_start, past_line_end};

/// The delimiter of a file with one column.
pub(super) const NO_DELIMITER: u8 = b'\n';

#[derive(Clone, Copy, Debug)]
pub(super) struct Dialect {
    pub delimiter: u8,
    /// The cells in a row, where the file may have been written without any quoting, as many TSV files are.
    pub bare_width: Option<usize>,
}

/// What a quote at the start of a cell turns out to be.
enum Quote {
    /// It opens a cell, whose closing quote and end are here.
    Closed { close: usize, end: usize },
    /// It is part of the text, and the cell runs to the first delimiter from here.
    Text(usize),
    /// Nothing closes it in the bytes at hand.
    Open,
    /// Lines later, a quote in the middle of a cell would close it. The text that shows so starts here.
    Broken(usize),
}

impl Dialect {
    fn ends_cell(&self, byte: u8) -> bool {
        byte == self.delimiter || byte == b'\n' || byte == b'\r'
    }

    fn is_padding(&self, byte: u8) -> bool {
        byte == b' ' && self.delimiter != b' '
    }

    #[inline]
    fn skip_padding(&self, bytes: &[u8], from: usize) -> usize {
        from + bytes[from..].iter().take_while(|&&byte| self.is_padding(byte)).count()
    }

    /// `complete` says that no more bytes follow.
    #[inline]
    fn quote(&self, bytes: &[u8], open: usize, complete: bool) -> Quote {
        let close = closing_quote(bytes, open + 1);
        let inside = &bytes[open..close.unwrap_or(bytes.len())];
        if let Some(width) = self.bare_width
            && (close.is_none() || memchr3(self.delimiter, b'\n', b'\r', inside).is_some())
        {
            match self.is_bare(bytes, open, close, width, complete) {
                Some(true) => return Quote::Text(open + 1),
                Some(false) => {}
                None => return Quote::Open,
            }
        }
        let Some(close) = close else { return Quote::Open };
        let end = self.skip_padding(bytes, close + 1);
        match bytes.get(end) {
            None if !complete => Quote::Open,
            Some(&byte) if !self.ends_cell(byte) && memchr2(b'\n', b'\r', inside).is_some() => Quote::Broken(end),
            Some(&byte) if !self.ends_cell(byte) => Quote::Text(close + 1),
            _ => Quote::Closed { close, end },
        }
    }

    /// Whether the lines that a quote would join are whole rows without it. `None` if more bytes must tell.
    fn is_bare(&self, bytes: &[u8], open: usize, close: Option<usize>, width: usize, complete: bool) -> Option<bool> {
        let line_end =
            |from| memchr2(b'\n', b'\r', &bytes[from..]).map(|at| from + at).or(complete.then_some(bytes.len()));
        let is_whole = |line: Range<usize>| memchr_iter(self.delimiter, &bytes[line]).count() + 1 == width;
        let end = line_end(open)?;
        if !is_whole(line_start(&bytes[..open])..end) {
            return Some(false);
        }
        if close.is_some_and(|close| close < end) {
            return Some(true);
        }
        match bytes[end..].iter().position(|byte| !b"\r\n".contains(byte)) {
            Some(gap) => Some(is_whole(end + gap..line_end(end + gap)?)),
            None => complete.then_some(true),
        }
    }

    /// The end of the last whole row of `bytes`, which start with a row. It looks only at quotes.
    pub fn after_last_row(&self, bytes: &[u8]) -> Option<usize> {
        let (mut unquoted, mut start, mut end, mut next) = (Vec::new(), 0, bytes.len(), 0);
        while let Some(open) = memchr(b'"', &bytes[next..]).map(|at| next + at) {
            next = open + 1;
            if bytes[..open].iter().rfind(|&&byte| !self.is_padding(byte)).is_some_and(|&byte| !self.ends_cell(byte)) {
                continue;
            }
            match self.quote(bytes, open, false) {
                Quote::Closed { end: after, .. } | Quote::Text(after) => {
                    // With the quote, so that a CR just before it is not taken for half of a CRLF.
                    unquoted.push(start..open + 1);
                    (start, next) = (after, after);
                }
                // The parser reports it, and needs the same lines to come to the same verdict.
                Quote::Broken(after) => return after_last_line(&bytes[after..]).map(|end| after + end),
                Quote::Open => {
                    end = open + 1;
                    break;
                }
            }
        }
        unquoted.push(start..end);
        unquoted.into_iter().rev().find_map(|range| Some(range.start + after_last_line(&bytes[range])?))
    }
}

#[inline]
fn closing_quote(bytes: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let at = from + memchr(b'"', &bytes[from..])?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// A cell as it stands in the file, less any quotes around it.
#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    pub quoted: bool,
}

impl Cell<'_> {
    #[inline]
    pub fn write(self, out: &mut String) {
        let mut rest = self.text;
        while self.quoted
            && let Some(quote) = memchr(b'"', rest.as_bytes())
        {
            out.push_str(&rest[..=quote]);
            rest = &rest[quote + 2..];
        }
        out.push_str(rest);
    }
}

/// The size of a row that was read.
pub(super) struct RowShape {
    pub cells: usize,
    /// The cells up to the last that holds something.
    pub extent: usize,
}

/// A quote that is never closed, by line and cell, both from 1.
pub(super) struct Unclosed {
    pub line: u64,
    pub cell: usize,
}

/// Reads the rows of a text that starts with a row and ends with one.
pub(super) struct Parser<'a> {
    dialect: Dialect,
    text: &'a str,
    /// Where the next row starts.
    pub offset: usize,
    pub line: u64,
}

impl<'a> Parser<'a> {
    pub fn new(dialect: Dialect, text: &'a str, line: u64) -> Self {
        Self { dialect, text, offset: 0, line }
    }

    pub fn is_done(&self) -> bool {
        self.offset >= self.text.len()
    }

    /// Gives `take` each cell of the next row, with its position.
    #[inline]
    pub fn row(&mut self, mut take: impl FnMut(usize, Cell<'a>)) -> Result<RowShape, Unclosed> {
        let bytes = self.text.as_bytes();
        let mut shape = RowShape { cells: 0, extent: 0 };
        loop {
            let (cell, end) = self.cell().ok_or(Unclosed { line: self.line, cell: shape.cells + 1 })?;
            take(shape.cells, cell);
            shape.cells += 1;
            if !cell.text.trim_start().is_empty() {
                shape.extent = shape.cells;
            }
            if matches!(bytes.get(end), None | Some(b'\n' | b'\r')) {
                self.offset = past_line_end(bytes, end);
                self.line += 1;
                return Ok(shape);
            }
            self.offset = end + 1;
        }
    }

    /// The next cell, and where it ends.
    #[inline]
    fn cell(&mut self) -> Option<(Cell<'a>, usize)> {
        let bytes = self.text.as_bytes();
        let start = self.dialect.skip_padding(bytes, self.offset);
        let mut from = start;
        if bytes.get(start) == Some(&b'"') {
            match self.dialect.quote(bytes, start, true) {
                Quote::Closed { close, end } => {
                    self.line += count_line_ends(&bytes[start..close]);
                    return Some((Cell { text: &self.text[start + 1..close], quoted: true }, end));
                }
                Quote::Text(after) => from = after,
                Quote::Open | Quote::Broken(_) => return None,
            }
        }
        let end = memchr3(self.dialect.delimiter, b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |at| from + at);
        Some((Cell { text: &self.text[start..end], quoted: false }, end))
    }
}
