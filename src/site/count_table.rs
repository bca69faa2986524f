//! Writes a corpus as a count table, in the forms that a study reads.

use std::borrow::Cow;
use std::io::{self, Write};

use super::parquet;
use crate::diagnostic::{Diagnostic, Warning, WarningKind};
use crate::section::table::{Cell, Style, Table};
use crate::study::CountedRows;
use crate::wording::{inert, plain};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Csv,
    Parquet,
    JsonLines,
}

pub fn write(counts: &CountedRows, format: Format, out: &mut (dyn Write + Send)) -> io::Result<()> {
    let text = move |text| if format == Format::Csv { guarded(text) } else { Cell::Text(text) };
    let mut table = Table::new("counts", "", counts.rows());
    for (field, name) in counts.fields.iter().enumerate() {
        table.both(name, name, Style::Text, move |row| counts.value(row, field).map(|value| text(value.into())));
    }
    table.data("term", |row| text(counts.term(row)));
    table.data("count", |row| counts.count(row));
    match format {
        Format::Csv => table.write_csv(out),
        Format::Parquet => parquet::write_to(&table, out).map_err(io::Error::other),
        Format::JsonLines => json_lines(&table, out),
    }
}

/// A warning if `format` cannot hold all of the table as it is.
pub fn warning(counts: &CountedRows, format: Format) -> Option<Warning> {
    if format != Format::Csv {
        return None;
    }
    let texts = counts.distinct_terms().chain(counts.distinct_values().map(Cow::from));
    let altered = texts.filter(|text| inert(text) != *text).count();
    let message = format!("CSV replaces control characters in {} of the terms and values", plain(altered as f64));
    let problem = Diagnostic::new(message).hint("write a .parquet file, which holds them exactly");
    (altered > 0).then_some(WarningKind::AlteredTerms.of(problem))
}

/// Text that seems to have the guard against formulas already gets one more, since reading takes one off.
fn guarded(text: Cow<'_, str>) -> Cell<'_> {
    let seems_guarded = text.starts_with('\'') && text.trim_start_matches('\'').starts_with(['=', '+', '-', '@']);
    Cell::Text(if seems_guarded { format!("'{text}").into() } else { text })
}

fn json_lines(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let keys: Vec<String> = table.columns.iter().map(|column| serde_json::json!(column.key).to_string()).collect();
    table.write_rows(out, |rows| {
        let mut lines = Vec::new();
        for row in rows {
            for (index, (key, column)) in keys.iter().zip(&table.columns).enumerate() {
                lines.push(if index == 0 { b'{' } else { b',' });
                lines.extend_from_slice(key.as_bytes());
                lines.push(b':');
                // Writing to memory cannot fail.
                let _ = match (column.cell)(row) {
                    Cell::Text(text) => serde_json::to_writer(&mut lines, &text),
                    Cell::Number(count) if count == (count as u64) as f64 => {
                        serde_json::to_writer(&mut lines, &(count as u64))
                    }
                    Cell::Number(count) => serde_json::to_writer(&mut lines, &count),
                    _ => serde_json::to_writer(&mut lines, &()),
                };
            }
            lines.extend_from_slice(b"}\n");
        }
        lines
    })
}
