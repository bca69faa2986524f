//! CSV, TSV and their kin: chooses the delimiter, finds the header and holds every row to its width.

use std::sync::Arc;

use super::dialect::{Cell, Dialect, NO_DELIMITER, Parser, Unclosed};
use super::header::{self, IsStart, Record, SAMPLE_ROWS, TOP_ROWS, commonest};
use super::{Chunk, Chunks, Header, Layout, Opened, Row, Sink, Table, Wanted, ragged};
use crate::corpus::blocks::{Block, Blocks, Limit, after_last_line, lines, past_line_end};
use crate::corpus::format::{Format, Name};
use crate::corpus::input::{Input, Meter};
use crate::corpus::number::Notation;
use crate::corpus::settings::Settings;
use crate::diagnostic::Diagnostic;

const SAMPLE_BYTES: usize = 128 << 10;

/// From the likeliest by accident to the least, since the last of equals wins: `good;1,5` is cut at the semicolon.
const DELIMITERS: [u8; 5] = [NO_DELIMITER, b',', b'|', b';', b'\t'];

#[derive(Clone, Copy)]
struct Delimited {
    dialect: Dialect,
    /// Where the rows start, in the decoded file.
    offset: usize,
    /// The header's cells, and those up to the last that has a name.
    cells: usize,
    named: usize,
    quoting: Quoting,
}

/// How much of its text a file puts in quotes, which decides what a bare `NA` is.
#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    Nothing,
    /// What needs them, as readr does. A lone `NA` is a missing text, but as a field it may be North America.
    Some,
    /// All of it, as R's `write.csv` does, so that a bare `NA` is never text.
    All,
}

pub(super) fn open(input: &Arc<Input>, settings: &Settings, is_header: IsStart) -> Opened {
    let (text, sample) = first_rows(input, settings, is_header)?;
    let rows = &sample.rows[sample.start..];
    if let (true, Some(quote)) = (rows.len() < settings.rows_above_data().max(1), &sample.unclosed) {
        return Err(unclosed(input, quote));
    }
    header::check_header_row(rows, settings, &input.file.shown)?;
    let header = Header::of(rows, settings, notation(sample.dialect), is_header);
    let (cells, top) = (header.names.len(), Top::of(&text, settings).offset);
    let end_of_rows =
        |count: usize| count.checked_sub(1).map_or(top, |last| sample.ends.get(last).copied().unwrap_or(text.len()));
    let layout = Delimited {
        dialect: Dialect { bare_width: sample.dialect.bare_width.map(|_| cells), ..sample.dialect },
        offset: end_of_rows(sample.start + settings.rows_above_data()),
        cells,
        named: if settings.has_header() { rows.first().map_or(0, Record::extent) } else { cells },
        quoting: Quoting::of(&text[end_of_rows(sample.start)..end_of_rows(sample.rows.len())], sample.dialect),
    };
    Ok((header, Box::new(layout)))
}

/// The start of the file, and its rows. A survey's thousands of questions may need more than the usual sample.
fn first_rows(input: &Arc<Input>, settings: &Settings, is_header: IsStart) -> Result<(String, Sample), Diagnostic> {
    const MOST_SAMPLE_BYTES: usize = 8 << 20;
    let mut bytes = SAMPLE_BYTES;
    loop {
        let first = Blocks::open(input, &Meter::default(), bytes)?.next(Limit::ROW, after_last_line)?;
        let is_all = first.as_ref().is_none_or(|block| block.last);
        let text = first.map_or(Ok(String::new()), |mut block| block.take_text())?;
        let sample = Sample::best(&text, settings, is_header, false);
        let has_enough = sample.rows.len() - sample.start >= settings.rows_above_data().max(TOP_ROWS);
        if is_all || has_enough || bytes >= MOST_SAMPLE_BYTES {
            return Ok((text, sample));
        }
        bytes *= 8;
    }
}

impl Quoting {
    /// `rows` is the text of a table's first rows.
    fn of(rows: &str, dialect: Dialect) -> Self {
        let (mut has_quotes, mut has_needless_quotes, mut has_bare_text) = (false, false, false);
        let needs_quotes = |text: &str| text.bytes().any(|byte| byte == dialect.delimiter || b"\"\r\n".contains(&byte));
        let is_text = |text: &str| {
            text.starts_with(char::is_alphabetic) && !["NA", "TRUE", "FALSE", "NaN", "Inf"].contains(&text)
        };
        let mut parser = Parser::new(dialect, rows, 1);
        let mut look = |_, cell: Cell| {
            has_quotes |= cell.quoted;
            has_needless_quotes |= cell.quoted && !needs_quotes(cell.text);
            has_bare_text |= !cell.quoted && is_text(cell.text.trim());
        };
        while !parser.is_done() && parser.row(&mut look).is_ok() {}
        match (has_needless_quotes && !has_bare_text, has_quotes) {
            (true, _) => Self::All,
            (false, true) => Self::Some,
            (false, false) => Self::Nothing,
        }
    }

    /// How many of the first slots have a missing value in a bare `NA`.
    fn slots_with_missing(self, wanted: &Wanted) -> usize {
        match self {
            Self::All => wanted.keys.len(),
            Self::Some if !wanted.is_count_table => wanted.texts,
            Self::Some | Self::Nothing => 0,
        }
    }
}

/// Every row from the table's first on, whatever its width.
pub(super) fn records(
    input: &Arc<Input>,
    meter: &Meter,
    settings: &Settings,
    is_start: IsStart,
) -> Result<(Vec<Record>, Notation), Diagnostic> {
    let text = Blocks::whole_text(input, meter)?;
    let is_plain_text = Name::new(input.name()).format != Format::Delimited;
    let Sample { dialect, start, .. } = Sample::best(&text, settings, is_start, is_plain_text);
    let mut all = Sample::read(&text, Top::of(&text, settings), dialect, usize::MAX);
    if let Some(quote) = &all.unclosed {
        return Err(unclosed(input, quote));
    }
    header::check_header_row(&all.rows, settings, &input.file.shown)?;
    Ok((all.rows.split_off(start), notation(dialect)))
}

fn notation(dialect: Dialect) -> Notation {
    match dialect.delimiter {
        b',' => Notation::Point,
        b';' => Notation::Local,
        _ => Notation::Unknown,
    }
}

fn unclosed(input: &Input, quote: &Unclosed) -> Diagnostic {
    Diagnostic::new("the quote that opens this cell is never closed")
        .at(&input.place(quote.line, quote.cell as u64))
        .hint("close it, write a quote within a quoted cell as `\"\"`, or set `delimiter` if the file has another")
}

/// What the lines above the table say.
#[derive(Clone, Copy)]
struct Top {
    offset: usize,
    line: u64,
    /// From the manifest, or from the line `sep=;` that is meant for Excel.
    delimiter: Option<u8>,
}

impl Top {
    fn of(text: &str, settings: &Settings) -> Self {
        let first_line = lines(text).next().map_or("", |line| &text[line]);
        let declared = match first_line.trim_matches(['"', ' ']).as_bytes().split_at_checked(4) {
            Some((key, &[delimiter])) if key.eq_ignore_ascii_case(b"sep=") => Some(delimiter),
            _ => None,
        };
        let line = settings.first_row().max(if declared.is_some() { 2 } else { 1 });
        let above = lines(text).take(usize::try_from(line - 1).unwrap_or(usize::MAX)).last();
        let offset = above.map_or(0, |line| past_line_end(text.as_bytes(), line.end));
        Self { offset, line, delimiter: settings.delimiter.or(declared) }
    }
}

/// A file's first rows, as one dialect reads them.
struct Sample {
    dialect: Dialect,
    rows: Vec<Record>,
    /// Where each row ends.
    ends: Vec<usize>,
    /// The row at which the table starts.
    start: usize,
    /// What stopped the reading. It may only be the end of the sample.
    unclosed: Option<Unclosed>,
}

impl Sample {
    /// The reading that finds what the caller expects, and failing that the most regular one.
    /// In a `list` of plain text, an entry never spans lines.
    fn best(text: &str, settings: &Settings, is_start: IsStart, list: bool) -> Self {
        let top = Top::of(text, settings);
        let sample = |delimiter| {
            let tabs = lines(text).take(SAMPLE_ROWS).map(|line| text[line].matches('\t').count());
            let bare_width = match delimiter {
                b'\t' => Some(commonest(tabs.filter(|&tabs| tabs > 0)) + 1).filter(|&width| width > 1),
                NO_DELIMITER if list => Some(1),
                _ => None,
            };
            let sample = Self::read(text, top, Dialect { delimiter, bare_width }, SAMPLE_ROWS);
            Self { start: header::start(&sample.rows, settings, is_start), ..sample }
        };
        let merit = |sample: &Self| (sample.rows.get(sample.start).is_some_and(is_start), sample.regularity());
        let candidates = DELIMITERS.into_iter().filter(|_| top.delimiter.is_none()).map(sample);
        let best = candidates.filter(|sample| sample.regularity() > 0).max_by_key(merit);
        best.unwrap_or_else(|| sample(top.delimiter.unwrap_or(NO_DELIMITER)))
    }

    fn read(text: &str, top: Top, dialect: Dialect, most_rows: usize) -> Self {
        let mut sample = Self { dialect, rows: Vec::new(), ends: Vec::new(), start: 0, unclosed: None };
        let mut parser = Parser::new(dialect, &text[top.offset..], top.line);
        while !parser.is_done() && sample.rows.len() < most_rows && sample.unclosed.is_none() {
            let mut record = Record { line: parser.line, cells: Vec::new() };
            let shape = parser.row(|_, cell| {
                let mut text = String::new();
                cell.write(&mut text);
                record.cells.push(text.trim().into());
            });
            match shape {
                Ok(shape) if shape.extent == 0 => {}
                Ok(_) => {
                    sample.rows.push(record);
                    sample.ends.push(top.offset + parser.offset);
                }
                Err(quote) => sample.unclosed = Some(quote),
            }
        }
        sample
    }

    /// The rows in a thousand that have the usual number of cells; 0 if the delimiter does not divide the first.
    fn regularity(&self) -> usize {
        /// What a delimiter has to beat, so that commas in a third of the lines do not make a table.
        const OF_ONE_COLUMN: usize = 400;
        if self.dialect.delimiter == NO_DELIMITER {
            return OF_ONE_COLUMN;
        }
        if self.rows.get(self.start).is_none_or(|first| first.cells.len() < 2) {
            return 0;
        }
        let widths = || self.rows.iter().filter(|row| !row.is_comment()).map(|row| row.cells.len());
        let usual = commonest(widths().filter(|&cells| cells > 1));
        1000 * widths().filter(|&cells| cells == usual).count() / widths().count().max(1)
    }
}

impl Layout for Delimited {
    fn has_cheap_sample(&self, _: &Input) -> bool {
        true
    }

    fn chunks(&self, table: &Table, wanted: Wanted) -> Result<Chunks, Diagnostic> {
        let (layout, with_missing) = (*self, self.quoting.slots_with_missing(&wanted));
        let positions = table.positions(&wanted)?;
        let slots: Arc<[_]> = (0..self.cells).map(|cell| positions.iter().position(|&at| at == cell)).collect();
        let mut blocks = Blocks::open(&table.input, &wanted.meter, wanted.chunk_bytes)?;
        blocks.skip(self.offset)?;
        Ok(Box::new(std::iter::from_fn(move || {
            let block = blocks.next(Limit::ROW, |bytes| layout.dialect.after_last_row(bytes)).transpose()?;
            let slots = slots.clone();
            Some(
                block.map(|block| Box::new(move |sink: Sink| layout.parse(block, &slots, with_missing, sink)) as Chunk),
            )
        })))
    }
}

impl Delimited {
    /// `slots` has the slot of each of the header's cells, if it is wanted. In the first `with_missing`, a bare `NA` is empty.
    fn parse(
        &self,
        mut block: Block,
        slots: &[Option<usize>],
        with_missing: usize,
        sink: Sink,
    ) -> Result<(), Diagnostic> {
        let text = block.take_text()?;
        let mut parser = Parser::new(self.dialect, &text, block.line);
        let mut row = Row::new(slots.iter().flatten().count());
        while !parser.is_done() {
            row.start(parser.line);
            let shape = parser.row(|position, cell| {
                if let Some(&Some(slot)) = slots.get(position)
                    && !(slot < with_missing && !cell.quoted && cell.text.len() < 5 && cell.text.trim() == "NA")
                {
                    row.write(slot, |out| cell.write(out));
                }
            });
            let shape = shape.map_err(|quote| unclosed(&block.input, &quote))?;
            let differs_in_padding = shape.cells >= self.named && shape.extent <= self.named;
            if shape.cells != self.cells && shape.extent > 0 && !differs_in_padding {
                return Err(ragged(&block.input.file.shown, row.line, shape.cells, self.cells));
            }
            sink(&row)?;
        }
        Ok(())
    }
}
