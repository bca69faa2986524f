//! Excel and OpenDocument workbooks: chooses the sheet, and gives its cells as text.
//!
//! A workbook keeps its text in one shared list, so the wanted columns are held in memory whole.

mod cells;
mod merged;

use std::io::{self, Cursor};
use std::sync::Arc;

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};

use self::cells::cell_text;
use self::merged::Merged;
use super::header::{self, IsStart, Record, SAMPLE_ROWS};
use super::{Chunk, Chunks, Header, Layout, Opened, Row, Sink, Table, Wanted};
use crate::corpus::input::{Input, Meter};
use crate::corpus::number::Notation;
use crate::corpus::options::field_key;
use crate::corpus::settings::Settings;
use crate::diagnostic::{Diagnostic, Located};
use crate::strings::Strings;
use crate::wording::listed;

const KIND: &str = "workbook";

struct Sheet {
    name: String,
    /// The last row that is not data, or 0.
    above_data: u64,
    /// The rows of data that were read with the header. They are its sample, since opening a workbook is slow.
    first_rows: Vec<Record>,
}

pub(super) fn open(input: &Input, settings: &Settings, is_header: IsStart) -> Opened {
    let (name, mut rows) = Workbook::open(input, &Meter::default())?.choose(settings, is_header)?;
    let above_data = rows.iter().take(settings.rows_above_data()).next_back().map_or(0, |row| row.line);
    let header = Header::of(&rows, settings, Notation::Point, is_header);
    rows.retain(|row| row.line > above_data);
    Ok((header, Box::new(Sheet { name, above_data, first_rows: rows })))
}

/// Every row from the table's first on.
pub(super) fn records(
    input: &Input,
    meter: &Meter,
    settings: &Settings,
    is_start: IsStart,
) -> Result<Vec<Record>, Diagnostic> {
    let mut workbook = Workbook::open(input, meter)?;
    let (name, top) = workbook.choose(settings, is_start)?;
    let first_line = top.first().map_or(1, |row| row.line);
    let mut merged = workbook.merged(&name, first_line)?;
    let mut rows = workbook.rows(&name, first_line, usize::MAX)?;
    rows.iter_mut().for_each(|row| merged.fill(row, &[]));
    Ok(rows)
}

type Book = Sheets<Cursor<Arc<[u8]>>>;

struct Workbook<'a> {
    input: &'a Input,
    bytes: Arc<[u8]>,
    sheets: Book,
}

impl<'a> Workbook<'a> {
    fn open(input: &'a Input, meter: &Meter) -> Result<Self, Diagnostic> {
        let bytes = Arc::<[u8]>::from(input.read_whole(meter)?);
        let content = || Cursor::new(bytes.clone());
        if let Some(size) = zip::ZipArchive::new(content()).ok().and_then(|zip| zip.decompressed_size())
            && size > input.most_expanded_bytes().into()
        {
            return Err(input.unreadable(&io::ErrorKind::FileTooLarge.into()));
        }
        let unknown = |_| input.damaged(KIND, "it is in no known format, or has a password");
        let sheets = input.guarded(KIND, || calamine::open_workbook_auto_from_rs(content()).map_err(unknown))?;
        Ok(Self { input, bytes, sheets })
    }

    fn merged(&mut self, sheet: &str, header_line: u64) -> Result<Merged, Diagnostic> {
        let Self { input, bytes, sheets } = self;
        input.guarded(KIND, || {
            Merged::new(sheets, bytes, sheet, header_line).map_err(|error| input.damaged(KIND, error))
        })
    }

    /// The sheet that the user names, else the one with what the caller expects, and its table's first rows.
    fn choose(&mut self, settings: &Settings, is_start: IsStart) -> Result<(String, Vec<Record>), Diagnostic> {
        let names: Vec<String> = match &settings.sheet {
            Some(written) => vec![self.named(written)?],
            None => {
                let sheets = self.sheets.sheets_metadata().iter();
                let shown =
                    sheets.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
                shown.map(|sheet| sheet.name.clone()).collect()
            }
        };
        let mut tables = Vec::new();
        for name in names {
            let mut rows = self.rows(&name, settings.first_row(), SAMPLE_ROWS)?;
            tables.push((name, rows.split_off(header::start(&rows, settings, is_start))));
        }
        let fits = |(_, rows): &(String, Vec<Record>)| rows.first().is_some_and(is_start);
        let fitting: Vec<String> =
            tables.iter().filter(|table| fits(table)).map(|(name, _)| format!("`{name}`")).collect();
        if fitting.len() > 1 {
            let message = format!("the sheets {} could each be the table", listed(fitting));
            return Err(self.input.error(message).hint("choose one with `sheet`"));
        }
        let best = tables.into_iter().rev().max_by_key(|table| (fits(table), table.1.len()));
        let (name, rows) =
            best.ok_or_else(|| self.input.error("the workbook shows no sheet").hint("name one with `sheet`"))?;
        header::check_header_row(&rows, settings, &self.input.file.shown)?;
        Ok((name, rows))
    }

    fn named(&self, written: &Located<String>) -> Result<String, Diagnostic> {
        let names = self.sheets.sheet_names();
        let by_name = names.iter().find(|name| field_key(name) == field_key(written));
        let by_position = || names.get(written.parse::<usize>().ok()?.checked_sub(1)?);
        by_name.or_else(by_position).cloned().ok_or_else(|| {
            let problem = written.error(format!("`{}` has no sheet `{}`", self.input.file.shown, written.value));
            problem.suggest(written, "sheets", &names)
        })
    }

    /// Up to `most` rows from row `first` on, all of one length.
    fn rows(&mut self, sheet: &str, first: u64, most: usize) -> Result<Vec<Record>, Diagnostic> {
        let mut rows = Vec::new();
        self.each_row(sheet, first, &mut |row| {
            rows.push(row);
            rows.len() < most
        })?;
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        rows.iter_mut().for_each(|row| row.cells.resize(width, String::new()));
        Ok(rows)
    }

    /// Gives `take` each row that holds anything, for as long as it returns true.
    fn each_row(&mut self, sheet: &str, first: u64, take: &mut dyn FnMut(Record) -> bool) -> Result<(), Diagnostic> {
        const MOST_COLUMNS: u32 = 16_384;
        let (mut row, mut wants_more) = (Record::default(), true);
        let mut add = |(index, column): (u32, u32), value: &Data| {
            let (line, text) = (u64::from(index) + 1, cell_text(value));
            if line < first || text.is_empty() || column >= MOST_COLUMNS {
                return true;
            }
            if line != row.line {
                let finished = std::mem::replace(&mut row, Record { line, cells: Vec::new() });
                wants_more = finished.cells.is_empty() || take(finished);
            }
            row.cells.resize(row.cells.len().max(column as usize + 1), String::new());
            row.cells[column as usize] = text;
            wants_more
        };
        let (input, sheets) = (self.input, &mut self.sheets);
        input.guarded(KIND, || each_cell(sheets, sheet, &mut add).map_err(|error| input.damaged(KIND, error)))?;
        if wants_more && !row.cells.is_empty() {
            take(row);
        }
        Ok(())
    }
}

fn each_cell(
    sheets: &mut Book,
    sheet: &str,
    take: &mut dyn FnMut((u32, u32), &Data) -> bool,
) -> Result<(), calamine::Error> {
    if let Sheets::Xlsx(workbook) = sheets {
        let mut cells = workbook.worksheet_cells_reader(sheet)?;
        while let Some(cell) = cells.next_cell()?
            && take(cell.get_position(), &cell.get_value().clone().into())
        {}
        return Ok(());
    }
    let range = sheets.worksheet_range(sheet)?;
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().all(|(row, column, value)| take((top + row as u32, left + column as u32), value));
    Ok(())
}

/// Consecutive rows, with a cell for each slot.
#[derive(Default)]
struct Rows {
    /// The row before the first, so that the empty rows between can be counted.
    after: u64,
    lines: Vec<u64>,
    cells: Strings,
    bytes: usize,
}

impl Layout for Sheet {
    fn has_cheap_sample(&self, _: &Input) -> bool {
        true
    }

    fn chunks(&self, table: &Table, wanted: Wanted) -> Result<Chunks, Diagnostic> {
        let positions = table.positions(&wanted)?;
        let (mut chunks, mut rows) = (Vec::new(), Rows { after: self.above_data, ..Rows::default() });
        let mut add = |record: &Record| {
            rows.lines.push(record.line);
            for &position in &positions {
                rows.cells.push(record.cell(position));
                rows.bytes += record.cell(position).len() + 1;
            }
            if rows.bytes >= wanted.chunk_bytes {
                chunks.push(std::mem::replace(&mut rows, Rows { after: record.line, ..Rows::default() }));
            }
        };
        if wanted.is_sample {
            self.first_rows.iter().for_each(add);
        } else {
            let mut workbook = Workbook::open(&table.input, &wanted.meter)?;
            let mut merged = workbook.merged(&self.name, self.above_data)?;
            let texts = if wanted.is_count_table { &[] } else { &positions[..wanted.texts] };
            workbook.each_row(&self.name, self.above_data + 1, &mut |mut record| {
                merged.fill(&mut record, texts);
                add(&record);
                true
            })?;
        }
        chunks.push(rows);
        let slots = positions.len();
        Ok(Box::new(
            chunks.into_iter().map(move |rows| Ok(Box::new(move |sink: Sink| rows.parse(slots, sink)) as Chunk)),
        ))
    }
}

impl Rows {
    fn parse(&self, slots: usize, sink: Sink) -> Result<(), Diagnostic> {
        const MOST_ROWS: usize = 1 << 20;
        let (mut row, mut cells, mut previous) = (Row::new(slots), self.cells.iter(), self.after);
        for &line in &self.lines {
            for empty in (previous + 1..line).take(MOST_ROWS) {
                row.start(empty);
                sink(&row)?;
            }
            row.start(line);
            (0..slots).zip(&mut cells).for_each(|(slot, cell)| row.write(slot, |out| out.push_str(cell)));
            sink(&row)?;
            previous = line;
        }
        Ok(())
    }
}
