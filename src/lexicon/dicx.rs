//! LIWC-22's `.dicx` layout: a table headed `DicTerm`, with a column for each category and an `X` for each member.

use super::Labelled;
use crate::corpus::{Record, SingleFile, field_key, lines, ragged};
use crate::diagnostic::{Diagnostic, Place};
use crate::wording::{inert, shortened};

const TERM_COLUMN: &str = "dicterm";

/// Whether one of the first lines is its header. A spreadsheet may have put a title above that.
pub(super) fn is_dicx(text: &str) -> bool {
    const FIRST_LINES: usize = 10;
    let mut cells = lines(text).take(FIRST_LINES).flat_map(|line| text[line].split([',', ';', '\t']));
    cells.any(|cell| cell.trim().trim_matches('"').eq_ignore_ascii_case(TERM_COLUMN))
}

pub(super) fn read(file: &SingleFile) -> Result<Labelled, Diagnostic> {
    let shown = &file.source().shown;
    let is_header = |row: &Record| !row.positions_of(TERM_COLUMN).is_empty();
    let grid = file.grid(&is_header)?;
    let Some((header, rows)) = grid.rows.split_first() else { return Ok(Labelled::default()) };
    let term = header.positions_of(TERM_COLUMN).first().copied().unwrap_or(0);
    let mut labelled = Labelled::default();
    let is_category = |&position: &usize| position != term && !field_key(header.cell(position)).is_empty();
    let columns: Vec<(usize, usize)> =
        (0..header.cells.len()).filter(is_category).map(|at| (at, labelled.category(header.cell(at)))).collect();
    for row in rows {
        if row.extent() > header.cells.len() {
            return Err(ragged(shown, row.line, row.cells.len(), header.cells.len()));
        }
        let mut categories = Vec::new();
        for &(position, category) in &columns {
            if is_marked(row, position, shown)? {
                categories.push(category);
            }
        }
        labelled.entries.push((row.cell(term).to_owned(), categories));
    }
    Ok(labelled)
}

fn is_marked(row: &Record, position: usize, file: &str) -> Result<bool, Diagnostic> {
    match row.cell(position).trim() {
        "X" | "x" | "1" => Ok(true),
        "" | "0" => Ok(false),
        other => Err(Diagnostic::new(format!("`{}` is no mark of a category", inert(&shortened(other, 40))))
            .at(&Place::at(file, row.line, position as u64 + 1))
            .hint("write `X` or leave the cell empty; for weights, use a CSV file whose first column is `term`")),
    }
}
