//! Reads small studies as the later stages do.
//!
//! The Parquet files here were written by PyArrow and DuckDB, `rows.xlsx` by openpyxl, `typed.xlsb` by SheetJS and the other
//! workbooks by LibreOffice.

mod documents;
mod exports;
mod fields;
mod formats;
mod layouts;
mod paths;
mod prose;
mod tables;

use std::io::{Cursor, Write};
use std::path::Path;

use super::*;
use crate::diagnostic::{Diagnostics, Located, Place};

/// A value as if from line 7 of a manifest.
pub(crate) fn key(value: &str) -> Located<String> {
    Located::new(value.into(), &Place::at("study.yaml", 7, 3))
}

pub(crate) struct Study(tempfile::TempDir);

/// All that a corpus gives.
#[derive(Debug, Default, PartialEq)]
struct Read {
    /// Each document's text, then its fields, then any count, with `|` between.
    documents: Vec<String>,
    lines: Vec<u32>,
    rows: u64,
    blank: u64,
    words_left_out: u64,
    exports: Vec<&'static str>,
}

impl Study {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.root().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    /// `problems` as they are shown, with paths from the study's folder.
    pub fn shown(&self, problems: impl Into<Diagnostics>) -> String {
        let root = format!("{}/", self.root().display());
        problems
            .into()
            .to_string()
            .trim()
            .replace(std::path::MAIN_SEPARATOR, "/")
            .replace(&root.replace(std::path::MAIN_SEPARATOR, "/"), "")
    }

    fn open(&self, options: &ReadOptions) -> Result<Source, Diagnostics> {
        Source::open(options, self.root(), &|folder| folder.join(".nojekyll").exists())
    }

    /// Reads with frames of several sizes, which must all give the same documents or the same problem.
    fn try_read(&self, options: &ReadOptions, fields: &[&str]) -> Result<Read, String> {
        let source = self.open(options).map_err(|problems| self.shown(problems))?;
        fields.iter().try_for_each(|name| source.require_field(&key(name))).map_err(|problem| self.shown(problem))?;
        let read = |frame_bytes, cuts| {
            let request =
                Request { fields: fields.iter().map(|name| field_key(name)).collect(), optional: 0, cuts, frame_bytes };
            read_all(&source, &request).map_err(|problems| self.shown(problems))
        };
        let whole = read(1 << 20, Cuts::Never);
        for frame_bytes in [1, 2, 3, 5, 8, 13, 21, 50] {
            for cuts in [Cuts::AtWhiteSpace, Cuts::AtLineEnds, Cuts::Never] {
                assert_eq!(read(frame_bytes, cuts), whole, "with frames of {frame_bytes} bytes and {cuts:?}");
            }
        }
        whole
    }

    fn read(&self, options: &ReadOptions, fields: &[&str]) -> Read {
        self.try_read(options, fields).unwrap()
    }

    fn problem(&self, options: &ReadOptions) -> String {
        self.try_read(options, &[]).unwrap_err()
    }
}

fn read_all(source: &Source, request: &Request) -> Result<Read, Diagnostics> {
    let (mut read, mut documents) = (Read::default(), Vec::<(String, String)>::new());
    for (index, file) in source.files.iter().enumerate() {
        let mut stored_bytes = 0;
        for frame in source.frames(index, request) {
            let frame = frame?;
            stored_bytes += frame.stored_bytes;
            let batch = frame.parse()?;
            assert_eq!(batch.counts.is_some(), source.is_count_table());
            let mut end = 0;
            for (number, range) in batch.documents.iter().enumerate() {
                let gap = &batch.text[end..range.start as usize];
                assert!(
                    gap.trim_ascii().is_empty() && (number == 0 || !gap.is_empty()),
                    "{gap:?} lies between documents"
                );
                end = range.end as usize;
                let text = &batch.text[range.start as usize..end];
                let values =
                    batch.fields.iter().chain(&batch.counts).map(|column| column.values.get(column.code(number)));
                match documents.last_mut() {
                    Some((last, _)) if number == 0 && batch.continues => last.push_str(text),
                    _ => documents.push((text.into(), values.flat_map(|value| ["|", value]).collect())),
                }
            }
            read.lines.extend(batch.lines);
            read.words_left_out += batch.words_left_out;
            read.exports.extend(batch.export.filter(|name| !read.exports.contains(name)));
            (read.rows, read.blank) = (read.rows + batch.rows, read.blank + batch.blank);
        }
        assert_eq!(stored_bytes, file.bytes);
    }
    Ok(Read { documents: documents.into_iter().map(|(text, values)| text + &values).collect(), ..read })
}

fn path(written: &str) -> ReadOptions {
    ReadOptions { paths: vec![key(written)], ..ReadOptions::default() }
}

/// The documents of a study's only file.
fn read_file(name: &str, content: impl AsRef<[u8]>, fields: &[&str]) -> Read {
    Study::new().with(name, content).read(&path(name), fields)
}

fn file_problem(name: &str, content: impl AsRef<[u8]>) -> String {
    Study::new().with(name, content).problem(&path(name))
}

#[track_caller]
pub(crate) fn assert_says(problem: &str, start: &str, remedy: &str) {
    assert!(problem.starts_with(start) && problem.contains(remedy), "{problem}");
}

pub(crate) fn gzip(content: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(content).unwrap();
    encoder.finish().unwrap()
}

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub(crate) fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
