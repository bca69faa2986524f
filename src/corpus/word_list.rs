//! Stop lists and other lists of words: one a line, several between commas, or a table's column.

use std::path::Path;

use super::format::{Format, Name};
use super::input::SourceFile;
use super::options::{TableOptions, field_key};
use super::table::{Record, SingleFile};
use crate::diagnostic::{Diagnostic, Located, Place};

/// Whether `written`, which could be one word such as `node.js` or `and/or`, is the path of a list.
///
/// A list's extension or folder is enough, so that a misspelt name is an error and not a word that nothing matches.
pub fn names_a_file(written: &str, root: &Path) -> bool {
    let Name { format, compression, .. } = Name::new(written);
    if format.is_table() || matches!(format, Format::Text | Format::Zip) || compression.is_some() {
        return true;
    }
    let written = written.replace('\\', "/");
    match written.rsplit_once('/') {
        Some((folder, name)) if !folder.is_empty() && !name.is_empty() => root.join(folder).is_dir(),
        _ => written.contains(['.', '/']) && root.join(written).is_file(),
    }
}

/// The entries of a stop list or other list of words, as written, and the file's digest.
pub fn read_word_list(
    path: &Located<String>,
    root: &Path,
) -> Result<(Vec<Located<String>>, SourceFile, blake3::Hash), Diagnostic> {
    let file = SingleFile::open(path, &TableOptions::default(), root).map_err(|mut problems| problems.0.remove(0))?;
    // In plain text, a line that says `word` is an entry like any other.
    let may_be_header = |row: &Record| (file.format.is_table() || row.filled() > 1) && word_column(row).is_some();
    let grid = file.grid(&may_be_header).map_err(|problem| match &problem.hint {
        Some(hint) if hint.contains("`encoding") => problem.hint("save the list as UTF-8"),
        _ => problem,
    })?;
    let rows: Vec<&Record> = grid.rows.iter().filter(|row| !row.is_comment()).collect();
    let heads = |header: &Record, body: &[&Record]| {
        let is_table = file.format.is_table() || body.iter().all(|row| row.cells.len() == header.cells.len());
        may_be_header(header) && is_table && (!body.is_empty() || header.filled() == 1)
    };
    let entries: Vec<(&Record, &str)> = match rows.split_first() {
        Some((header, body)) if grid.has_header || heads(header, body) => {
            let column = word_column(header).unwrap_or(0);
            body.iter().map(|&row| (row, row.cell(column))).collect()
        }
        _ => rows
            .iter()
            .flat_map(|&row| row.cells.iter().flat_map(|cell| between_commas(cell)).map(move |entry| (row, entry)))
            .collect(),
    };
    let locate =
        |(row, entry): (&Record, &str)| Located::new(entry.to_owned(), &Place::at(&file.source().shown, row.line, 0));
    let entries: Vec<_> = entries.into_iter().filter(|(_, entry)| !entry.is_empty()).map(locate).collect();
    if entries.is_empty() {
        return Err(path.error(format!("`{}` lists no words", path.value)).hint("write one word on each line"));
    }
    Ok((entries, file.source().clone(), grid.digest))
}

fn word_column(header: &Record) -> Option<usize> {
    header.cells.iter().position(|name| {
        let name = field_key(name).replace([' ', '_', '-'], "");
        matches!(name.strip_suffix('s').unwrap_or(&name), "word" | "term" | "token" | "stopword")
    })
}

/// Keeps `1,000` whole, and an entry of punctuation such as `,` itself.
fn between_commas(cell: &str) -> Vec<&str> {
    if cell.contains(char::is_alphabetic) { cell.split(',').map(str::trim).collect() } else { vec![cell] }
}
