//! Finds where a table starts, below any title or notes.

use std::collections::BTreeMap;

use super::Header;
use crate::corpus::number::Notation;
use crate::corpus::options::HeaderRow;
use crate::corpus::settings::Settings;
use crate::diagnostic::{Diagnostic, Located};

/// How many of a file's first rows decide its layout.
pub(super) const SAMPLE_ROWS: usize = 100;

/// How many of a table's first rows the signature of an export sees.
pub(super) const TOP_ROWS: usize = 3;

/// A row that is not empty, with all its cells, each without outer spaces.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Record {
    pub fn cell(&self, position: usize) -> &str {
        self.cells.get(position).map_or("", String::as_str)
    }

    /// How many cells hold something.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// How many cells there are up to the last that holds something.
    pub fn extent(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// The space tells it from a hashtag, and from a column named `#`.
    pub fn is_comment(&self) -> bool {
        self.cell(0).starts_with("# ")
    }
}

/// Whether a row is surely part of the table, because it holds what the caller is looking for.
pub(super) type IsStart<'a> = &'a dyn Fn(&Record) -> bool;

/// The most frequent value, and of several the largest; 0 of none.
pub(crate) fn commonest(values: impl Iterator<Item = usize>) -> usize {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0_usize) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(value, _)| value)
}

/// Which of `rows` is the table's first. With `header_row`, they start there.
///
/// Only rows that are mostly empty are passed over. Searching on for the expected name instead would drop rows
/// whenever a cell further down happens to hold it.
pub(super) fn start(rows: &[Record], settings: &Settings, is_start: IsStart) -> usize {
    const MOST_TITLE_LINES: usize = 3;
    if settings.header_row.is_some() {
        return 0;
    }
    let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
    let plain = || rows.iter().enumerate().filter(|(_, row)| !row.is_comment() || (row.filled() > 1 && is_start(row)));
    let cells = commonest(plain().map(|(_, row)| row.cells.len()).filter(|&cells| cells > 1));
    let width = plain().filter(|(_, row)| row.cells.len() == cells).map(|(_, row)| row.filled()).max().unwrap_or(0);
    let found = if width > 1 {
        plain().find(|(_, row)| row.filled() > width / 2 || (row.cells.len() > 1 && is_start(row)))
    } else {
        // In a single column, only the empty row below it tells a title from an entry.
        let follows_gap = |index: usize| index > 0 && rows[index - 1].line + 1 < rows[index].line;
        let mut top = plain().take(MOST_TITLE_LINES + 1).enumerate();
        top.find(|&(rank, (index, row))| is_start(row) && (rank == 0 || follows_gap(index))).map(|(_, found)| found)
    };
    found.or(plain().next()).map_or(0, |(index, _)| index)
}

impl Header {
    /// The header of a table whose first rows are `rows`.
    pub(super) fn of(rows: &[Record], settings: &Settings, notation: Notation, is_header: IsStart) -> Self {
        let Some((first, rest)) = rows.split_first() else { return Self::default() };
        let top = top_as_text(rows);
        if !settings.has_header() {
            return Self { names: positions_as_names(rows), line: first.line, notation, top, ..Self::default() };
        }
        let rival_line = rest.iter().find(|row| !is_header(first) && is_header(row)).map(|row| row.line);
        Self { names: first.cells.clone(), line: first.line, rival_line, notation, top, ..Self::default() }
    }
}

/// `1`, `2` and so on, for a table that has no header.
pub(super) fn positions_as_names(rows: &[Record]) -> Vec<String> {
    let width = commonest(rows.iter().take(SAMPLE_ROWS).map(|row| row.cells.len()));
    (1..=width).map(|position| position.to_string()).collect()
}

/// A line for each of the first rows, with tabs between its cells.
fn top_as_text(rows: &[Record]) -> String {
    let line = |row: &Record| {
        let cells: Vec<String> = row.cells.iter().map(|cell| cell.replace(['\t', '\r', '\n'], " ")).collect();
        cells.join("\t") + "\n"
    };
    rows.iter().take(TOP_ROWS).map(line).collect()
}

/// Fails if `header_row` names a row that is empty or past the end. `rows` start at or after it.
pub(super) fn check_header_row(rows: &[Record], settings: &Settings, file: &str) -> Result<(), Diagnostic> {
    let Some(given @ Located { value: HeaderRow::At(line), .. }) = &settings.header_row else { return Ok(()) };
    let problem = given.error(format!("row {line} of `{file}` is empty"));
    match rows.first() {
        Some(row) if row.line == *line => Ok(()),
        Some(row) => Err(problem.hint(format!("the next row that holds anything is {}", row.line))),
        None => Err(problem.hint("`header_row` counts from 1, as an editor or a spreadsheet does")),
    }
}
