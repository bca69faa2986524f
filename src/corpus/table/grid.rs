//! Small tables that may have no header, held whole: lexicons and word lists.

use std::path::Path;
use std::sync::Arc;

use super::header::{Record, positions_as_names};
use super::{Table, Wanted, delimited, suggest_name, workbook};
use crate::corpus::blocks::Blocks;
use crate::corpus::format::{Format, Name};
use crate::corpus::input::{Input, Meter, SourceFile};
use crate::corpus::number::Notation;
use crate::corpus::options::{TableOptions, field_key};
use crate::corpus::paths;
use crate::corpus::settings::Settings;
use crate::diagnostic::{Diagnostic, Diagnostics, Located, Place};

/// The one file that a key names. Any text file counts as a delimited one.
pub(crate) struct SingleFile {
    pub(in crate::corpus) input: Arc<Input>,
    pub(in crate::corpus) settings: Settings,
    /// The format that its name gives.
    pub format: Format,
}

pub(crate) struct Grid {
    /// The rows that hold anything, from the table's first on. They may differ in length.
    pub rows: Vec<Record>,
    /// Whether the format or the manifest makes it certain that the first row is a header.
    pub has_header: bool,
    pub notation: Notation,
    pub digest: blake3::Hash,
}

impl SingleFile {
    pub fn open(path: &Located<String>, options: &TableOptions, root: &Path) -> Result<Self, Diagnostics> {
        let mut inputs = [paths::single(path, root)?];
        let format = inputs[0].format;
        match format {
            Format::Html
            | Format::Xml
            | Format::Subtitles
            | Format::Conllu
            | Format::Docx
            | Format::Odt
            | Format::Pdf => {
                return Err(path
                    .error(format!("`{}` is no table", path.value))
                    .hint("save it as CSV or plain text")
                    .into());
            }
            Format::Text | Format::Markdown | Format::Unknown => inputs[0].format = Format::Delimited,
            Format::Delimited | Format::Workbook | Format::Json | Format::Parquet | Format::Zip => {}
        }
        let settings = Settings::new(options, &mut inputs)?;
        let [input] = inputs;
        Ok(Self { input: Arc::new(input), settings, format })
    }

    pub fn source(&self) -> &SourceFile {
        &self.input.file
    }

    /// Whether its name ends in `extension`, which is no format's, before that of any compression.
    pub fn has_extension(&self, extension: &str) -> bool {
        let own = Name::new(self.input.name()).stem.rsplit_once('.').filter(|_| self.format == Format::Unknown);
        own.is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
    }

    /// The decoded text and the digest, for a layout that is no table; `None` for a binary format.
    pub fn text(&self) -> Result<Option<(String, blake3::Hash)>, Diagnostic> {
        let meter = Meter::default();
        let text = self.format.is_encoded().then(|| Blocks::whole_text(&self.input, &meter)).transpose()?;
        Ok(text.map(|text| (text, meter.digest())))
    }

    /// `is_start` says whether a row is surely part of the table, and not a title above it.
    pub fn grid(&self, is_start: &dyn Fn(&Record) -> bool) -> Result<Grid, Diagnostic> {
        let (input, settings, meter) = (&self.input, &self.settings, Meter::default());
        let (mut rows, notation) = match input.format {
            Format::Delimited => delimited::records(input, &meter, settings, is_start)?,
            Format::Workbook => (workbook::records(input, &meter, settings, is_start)?, Notation::Point),
            _ => (Table::open(input, settings, &[])?.records(&meter)?, Notation::Point),
        };
        if !settings.has_header() {
            rows.insert(0, Record { line: 0, cells: positions_as_names(&rows) });
        }
        let skipped = settings.skip_rows.as_deref().copied().unwrap_or(0);
        rows.drain(rows.len().min(1)..rows.len().min(1 + skipped));
        let has_header =
            settings.header_row.is_some() || skipped > 0 || matches!(input.format, Format::Json | Format::Parquet);
        Ok(Grid { rows, has_header, notation, digest: meter.digest() })
    }
}

impl Table {
    /// The header and every row that holds anything, in the columns that have a name of their own.
    pub fn records(&self, meter: &Meter) -> Result<Vec<Record>, Diagnostic> {
        let names = self.names().filter(|name| self.refuse_repeated(&field_key(name)).is_ok());
        let header = Record { line: self.header.line, cells: names.map(String::from).collect() };
        let keys: Vec<String> = header.cells.iter().map(|name| field_key(name)).collect();
        let (slots, mut records) = (keys.len(), vec![header]);
        self.each_row(Wanted { meter: meter.clone(), ..Wanted::new(keys) }, &mut |row| {
            records.push(Record { line: row.line, cells: (0..slots).map(|slot| row.get(slot).into()).collect() });
            Ok(())
        })?;
        records.retain(|record| record.filled() > 0);
        Ok(records)
    }
}

impl Record {
    /// The positions at which this header has `name`.
    pub fn positions_of(&self, name: &str) -> Vec<usize> {
        let key = field_key(name);
        (0..self.cells.len()).filter(|&position| field_key(self.cell(position)) == key).collect()
    }

    /// Adds the nearest of this header's names to `problem`.
    pub fn suggest(&self, problem: Diagnostic, given: &str) -> Diagnostic {
        suggest_name(problem, given, "columns", &self.cells)
    }
}

pub(in crate::corpus) fn is_total_label(term: &str) -> bool {
    matches!(term.trim_end_matches(':'), "Total" | "TOTAL" | "Totals" | "Grand Total" | "Grand total" | "Sum" | "SUM")
}

/// Fails if a table's last row, whose term is `last_term`, is a spreadsheet's sum of the other `values`.
pub(crate) fn refuse_total(last_term: &str, values: &[f64], place: &Place) -> Result<(), Diagnostic> {
    let is_sum = |(last, others): (&f64, &[f64])| {
        others.len() > 1 && (others.iter().sum::<f64>() - last).abs() <= 1e-6 * last.abs().max(1.0)
    };
    if is_total_label(last_term) && values.split_last().is_some_and(is_sum) {
        return Err(Diagnostic::new("this row is the total of the rows above it, not a term")
            .at(place)
            .hint("delete it"));
    }
    Ok(())
}
