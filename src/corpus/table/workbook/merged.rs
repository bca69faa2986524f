//! Cells that are merged over several rows, whose value a workbook keeps only in the first.

use std::io::{BufReader, Cursor};
use std::sync::Arc;

use calamine::{Dimensions, Sheets};
use quick_xml::events::{BytesStart, Event};

use super::Book;
use crate::corpus::table::Record;

/// One column of a merged region. Rows count from 1, and columns from 0.
struct Span {
    first_line: u64,
    last_line: u64,
    column: usize,
}

/// Gives the rows of a sheet, as they come in order, the values of the merged cells that cover them.
pub(super) struct Merged {
    /// The last comes first.
    waiting: Vec<Span>,
    /// Those that have begun, with their values.
    open: Vec<(Span, String)>,
}

impl Merged {
    /// The regions of `sheet` that start below `header_line`. `bytes` is the whole file.
    pub fn new(book: &mut Book, bytes: &Arc<[u8]>, sheet: &str, header_line: u64) -> Result<Self, calamine::Error> {
        let span = |Dimensions { start, end }| Span {
            first_line: u64::from(start.0) + 1,
            last_line: u64::from(end.0) + 1,
            column: start.1 as usize,
        };
        let mut waiting: Vec<Span> = match book {
            Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(sheet)?.into_iter().map(span).collect(),
            Sheets::Xlsb(book) => book.merge_cells_by_sheet_name(sheet)?.into_iter().map(span).collect(),
            Sheets::Xls(book) => book.merge_cells_by_sheet_name(sheet)?.into_iter().map(span).collect(),
            Sheets::Ods(_) => open_document_spans(bytes, sheet).ok_or("its merged cells cannot be read")?,
        };
        waiting.retain(|span| span.first_line > header_line && span.last_line > span.first_line);
        waiting.sort_by_key(|span| std::cmp::Reverse(span.first_line));
        Ok(Self { waiting, open: Vec::new() })
    }

    /// Fills the covered cells of `row`, but for those in `texts`: a text was written once, and counts once.
    pub fn fill(&mut self, row: &mut Record, texts: &[usize]) {
        self.open.retain(|(span, _)| span.last_line >= row.line);
        for (span, value) in self.open.iter().filter(|(span, _)| !texts.contains(&span.column)) {
            row.cells.resize(row.cells.len().max(span.column + 1), String::new());
            row.cells[span.column].clone_from(value);
        }
        while let Some(span) = self.waiting.pop_if(|span| span.first_line <= row.line) {
            if span.first_line == row.line && !row.cell(span.column).is_empty() {
                let value = row.cell(span.column).to_owned();
                self.open.push((span, value));
            }
        }
    }
}

/// The library that reads the cells does not give these for OpenDocument.
fn open_document_spans(bytes: &Arc<[u8]>, sheet: &str) -> Option<Vec<Span>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes.clone())).ok()?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml").ok()?));
    let (mut spans, mut buffer, mut is_in_sheet) = (Vec::new(), Vec::new(), false);
    let (mut line, mut next_line, mut column) = (0, 1_u64, 0_usize);
    loop {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Some(spans),
            _ => continue,
        };
        let number = |name| attribute(&tag, name).and_then(|value| value.parse::<u32>().ok()).unwrap_or(1);
        match tag.local_name().into_inner() {
            "table" => is_in_sheet = attribute(&tag, "table:name").as_deref() == Some(sheet),
            "table-row" if is_in_sheet => {
                (line, column) = (next_line, 0);
                next_line += u64::from(number("table:number-rows-repeated"));
            }
            "table-cell" | "covered-table-cell" if is_in_sheet => {
                let rows = u64::from(number("table:number-rows-spanned"));
                if rows > 1 {
                    spans.push(Span { first_line: line, last_line: line + rows - 1, column });
                }
                column = column.saturating_add(number("table:number-columns-repeated") as usize);
            }
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    quick_xml::escape::unescape(&value).ok().map(|value| value.into_owned())
}
