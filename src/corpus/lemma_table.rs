//! A user's table of lemmas: a form and its lemma on each row, or any columns under a header that names those two.

use std::path::Path;

use foldhash::HashSet;

use super::input::SourceFile;
use super::options::{TableOptions, field_key};
use super::table::{Record, SingleFile};
use crate::diagnostic::{Diagnostic, Located, Place};
use crate::wording::counted;

pub struct LemmaFile {
    /// Each form with its lemma, as written.
    pub rows: Vec<[String; 2]>,
    pub file: SourceFile,
    pub digest: blake3::Hash,
}

const LAYOUT: &str = "write a form and then its lemma on each line, with a tab or comma between, or name two columns \
                      `form` and `lemma` in a header";

pub fn read_lemma_table(path: &Located<String>, root: &Path) -> Result<LemmaFile, Diagnostic> {
    let single = SingleFile::open(path, &TableOptions::default(), root).map_err(|mut problems| problems.0.remove(0))?;
    let grid = single.grid(&|row| named_columns(row).is_some()).map_err(|problem| match &problem.hint {
        Some(hint) if hint.contains("`encoding") => problem.hint("save the table as UTF-8"),
        _ => problem,
    })?;
    let (file, mut records) = (single.source().clone(), grid.rows);
    records.retain(|row| !row.is_comment());
    let at = |row: &Record, problem: Diagnostic| problem.at(&Place::at(&file.shown, row.line, 0));
    let columns = records.first().and_then(named_columns);
    if let Some(header) = records.first().filter(|row| columns.is_none() && (grid.has_header || names_lemmas(row))) {
        return Err(at(header, Diagnostic::new("this header does not name both `form` and `lemma`").hint(LAYOUT)));
    }
    let body = &records[usize::from(columns.is_some())..];
    let rows = body.iter().map(|row| form_and_lemma(row, columns).map_err(|problem| at(row, problem)));
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    let Some(first) = body.first() else {
        return Err(path.error(format!("`{}` lists no lemmas", path.value)).hint(LAYOUT));
    };
    if columns.is_none() && seems_reversed(&rows) {
        let problem = Diagnostic::new("the first column repeats itself far more than the second, as lemmas would");
        return Err(at(first, problem.hint("add a header that names the columns `lemma` and `form`, in their order")));
    }
    Ok(LemmaFile { rows, file, digest: grid.digest })
}

fn position(header: &Record, names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| header.cells.iter().position(|cell| field_key(cell) == *name))
}

/// The positions of the form and the lemma.
fn named_columns(header: &Record) -> Option<[usize; 2]> {
    Some([position(header, &["form", "word", "token", "term"])?, position(header, &["lemma"])?])
}

/// The row `lemmas, lemma` is no header.
fn names_lemmas(row: &Record) -> bool {
    position(row, &["lemma"]).is_some() && !row.cells.iter().all(|cell| field_key(cell).starts_with("lemma"))
}

fn form_and_lemma(row: &Record, columns: Option<[usize; 2]>) -> Result<[String; 2], Diagnostic> {
    let cells = columns.unwrap_or([0, 1]).map(|column| row.cell(column));
    let problem = match cells {
        _ if columns.is_none() && row.extent() > 2 => format!("this row has {}", counted(row.extent() as f64, "cell")),
        ["", _] => "this row has no form".into(),
        [_, ""] => "this row has no lemma".into(),
        _ => return Ok(cells.map(String::from)),
    };
    Err(Diagnostic::new(problem).hint(LAYOUT))
}

/// Several well-known tables put the lemma first. Read the other way, they would silently inflect every word.
fn seems_reversed(rows: &[[String; 2]]) -> bool {
    const FEWEST_TO_JUDGE: usize = 10;
    let [first, second] = [0, 1].map(|column| rows.iter().map(|row| &row[column]).collect::<HashSet<_>>().len());
    rows.len() >= FEWEST_TO_JUDGE && 4 * first < 3 * second
}
