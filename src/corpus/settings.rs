//! Checks the keys `encoding`, `delimiter`, `sheet`, `header_row` and the like against the files that they are meant for.

use encoding_rs::Encoding;

use super::format::Format;
use super::input::Input;
use super::options::{HeaderRow, TableOptions};
use super::paths::glob;
use crate::diagnostic::{Diagnostic, Diagnostics, Located};

/// How tables are laid out, where the user has said so.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub delimiter: Option<u8>,
    pub sheet: Option<Located<String>>,
    pub header_row: Option<Located<HeaderRow>>,
    pub skip_rows: Option<Located<usize>>,
    pub rows_in: Option<Located<String>>,
}

impl Settings {
    /// Also gives each of `inputs` its encoding. A key that applies to none of them is an error.
    pub fn new(options: &TableOptions, inputs: &mut [Input]) -> Result<Self, Diagnostics> {
        let mut problems = Diagnostics::default();
        // In reverse, so that the first match is the one that stays.
        for (pattern, label) in options.encoding.iter().rev() {
            problems.keep(set_encoding(pattern, label, inputs));
        }
        let has = |format| inputs.iter().any(|input| input.format == format);
        problems.keep(applies(&options.delimiter, has(Format::Delimited), "delimiter", "CSV and TSV files"));
        problems.keep(applies(&options.sheet, has(Format::Workbook), "sheet", "workbooks"));
        let has_header = has(Format::Delimited) || has(Format::Workbook);
        problems.keep(applies(&options.header_row, has_header, "header_row", "CSV and TSV files and workbooks"));
        problems.keep(applies(&options.skip_rows, has_header, "skip_rows", "CSV and TSV files and workbooks"));
        problems.keep(applies(&options.rows_in, has(Format::Json), "rows_in", "JSON files"));
        let delimiter = options.delimiter.as_ref().and_then(|written| problems.keep(delimiter(written)));
        let (sheet, header_row) = (options.sheet.clone(), options.header_row.clone());
        problems.or(Self { delimiter, sheet, header_row, ..Self::default() }.with_rows_of(options))
    }

    /// With the keys that say where the rows are, which an export may set.
    pub fn with_rows_of(&self, options: &TableOptions) -> Self {
        Self { skip_rows: options.skip_rows.clone(), rows_in: options.rows_in.clone(), ..self.clone() }
    }

    /// The first line or row that may belong to the table.
    pub fn first_row(&self) -> u64 {
        match self.header_row.as_deref() {
            Some(&HeaderRow::At(row)) => row,
            Some(HeaderRow::Absent) | None => 1,
        }
    }

    pub fn has_header(&self) -> bool {
        self.header_row.as_deref() != Some(&HeaderRow::Absent)
    }

    /// How many of a table's first rows are not data: its header, and those of `skip_rows`.
    pub fn rows_above_data(&self) -> usize {
        usize::from(self.has_header()) + self.skip_rows.as_deref().copied().unwrap_or(0)
    }
}

/// Fails if a key is `given` although there is nothing that it `can` apply to.
pub(super) fn applies<T>(given: &Option<Located<T>>, can: bool, key: &str, files: &str) -> Result<(), Diagnostic> {
    match given {
        Some(given) if !can => {
            Err(given.error(format!("`{key}` is for {files}, and the path names none")).hint(format!("remove `{key}`")))
        }
        _ => Ok(()),
    }
}

fn delimiter(written: &Located<String>) -> Result<u8, Diagnostic> {
    match written.to_lowercase().as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        b"comma" => Ok(b','),
        b"semicolon" => Ok(b';'),
        b"pipe" => Ok(b'|'),
        b"space" => Ok(b' '),
        &[byte] if !byte.is_ascii_alphanumeric() && !b"\"\r\n".contains(&byte) => Ok(byte),
        _ => Err(written
            .error(format!("`{}` cannot be a delimiter", written.escape_debug()))
            .hint("write `comma`, `semicolon`, `tab`, `pipe`, `space` or one ASCII punctuation mark")),
    }
}

fn set_encoding(pattern: &Located<String>, label: &Located<String>, inputs: &mut [Input]) -> Result<(), Diagnostic> {
    let encoding = encoding(label)?;
    let matcher = glob(&format!("**/{}", pattern.trim_start_matches("./").trim_start_matches("**/")), pattern)?;
    let mut matched = false;
    for input in inputs.iter_mut().filter(|input| input.format.is_encoded()) {
        if pattern.value == "*" || matcher.is_match(&input.route) {
            input.encoding = encoding;
            matched = true;
        }
    }
    match matched {
        true => Ok(()),
        false if pattern.value == "*" => {
            Err(label.error("`encoding` does not apply: these files state their own").hint("remove `encoding`"))
        }
        false => {
            let names = inputs.iter().filter(|input| input.format.is_encoded()).map(Input::name);
            Err(pattern.error(format!("`{}` matches no file", pattern.value)).suggest(pattern, "files", names))
        }
    }
}

/// Takes the web's labels, and Python's and R's spellings of them.
fn encoding(label: &Located<String>) -> Result<&'static Encoding, Diagnostic> {
    let lower = label.to_lowercase();
    let plain = lower.replace(['-', '_', ' '], "");
    let alias = match plain.as_str() {
        "utf8sig" | "utf8bom" => "utf-8",
        "utf16le" | "utf16" => "utf-16le",
        "utf16be" => "utf-16be",
        "macroman" => "macintosh",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        plain => plain,
    };
    let spellings = [&lower, &lower.replace('_', "-"), alias];
    spellings.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes())).ok_or_else(|| {
        let common = ["utf-8", "utf-16", "windows-1252", "latin1", "windows-1251", "macintosh", "shift_jis", "gbk"];
        label.error(format!("no encoding is named `{}`", label.value)).suggest(label, "commonest encodings", common)
    })
}
