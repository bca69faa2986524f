//! What the targets share: a folder for each input, and a corpus read as a build reads it.

use std::path::Path;
use std::sync::Once;

use shiftreport::corpus::{Cuts, ReadOptions, Request, Source};
use shiftreport::diagnostic::{Diagnostics, Located, Place};

/// A temporary folder.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        stay_on_this_thread();
        Self(tempfile::tempdir().unwrap()).and(name, content)
    }

    pub fn and(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.root().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }
}

/// Handing each tiny input to other threads would cost more than parsing it, and blur its coverage.
pub fn stay_on_this_thread() {
    static POOL: Once = Once::new();
    POOL.call_once(|| rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap());
}

/// libFuzzer's hook would abort on a library's panic that we turn into an error. One that escapes still aborts.
pub fn allow_caught_panics() {
    drop(std::panic::take_hook());
}

/// Picks one of `count` for an input, so that slow checks run on a share of the inputs and still repeat.
pub fn pick(input: &[u8], count: usize) -> usize {
    usize::from(blake3::hash(input).as_bytes()[0]) % count
}

/// A value as if from a manifest.
pub fn key<T>(value: impl Into<T>) -> Located<T> {
    Located::new(value.into(), &Place::at("study.yaml", 1, 1))
}

pub fn path(name: &str) -> ReadOptions {
    ReadOptions { paths: vec![key(name)], ..ReadOptions::default() }
}

/// Every problem says what is wrong, and where.
pub fn assert_placed(problems: &Diagnostics) {
    for problem in &problems.0 {
        assert!(!problem.message.is_empty() && problem.place.is_some(), "{problem:?}");
    }
}

/// All that a corpus gives.
#[derive(Debug, Default, PartialEq)]
pub struct Read {
    pub texts: Vec<String>,
    /// Each document's fields, then any count.
    pub values: Vec<Vec<String>>,
    pub lines: Vec<u32>,
    pub rows: u64,
    pub blank: u64,
    pub words_left_out: u64,
    pub export: Option<&'static str>,
}

/// Reads a file with `content`, and those of `fields` that it has. Every size of frame must give the same.
pub fn read(content: &[u8], options: &ReadOptions, fields: &[&str]) -> Result<Read, Diagnostics> {
    let scratch = Scratch::with(&options.paths[0], content);
    let source = Source::open(options, scratch.root(), &|_| false).inspect_err(assert_placed)?;
    let fields = fields.iter().filter(|&&name| source.require_field(&key(name)).is_ok());
    let whole = Request {
        fields: fields.map(|&name| name.into()).collect(),
        optional: 0,
        cuts: Cuts::Never,
        frame_bytes: 1 << 16,
    };
    let expected = read_frames(&source, &whole).inspect_err(assert_placed);
    for (frame_bytes, cuts) in [(1, Cuts::AtWhiteSpace), (2 + pick(content, 60), Cuts::AtLineEnds)] {
        let found = read_frames(&source, &Request { frame_bytes, cuts, ..whole.clone() });
        // Bytes that do not decode are found a frame at a time, so perhaps before another problem and perhaps after.
        if found.is_ok() || expected.is_ok() || str::from_utf8(content).is_ok() {
            assert_eq!(found, expected, "{} in frames of {frame_bytes} bytes", options.paths[0].value);
        }
    }
    expected
}

fn read_frames(source: &Source, request: &Request) -> Result<Read, Diagnostics> {
    let mut read = Read::default();
    for frame in source.frames(0, request) {
        let batch = frame?.parse()?;
        for (number, range) in batch.documents.iter().enumerate() {
            let text = &batch.text[range.start as usize..range.end as usize];
            if number == 0 && batch.continues {
                read.texts.last_mut().unwrap().push_str(text);
                continue;
            }
            let columns = batch.fields.iter().chain(&batch.counts);
            read.values.push(columns.map(|column| column.values.get(column.code(number)).into()).collect());
            read.texts.push(text.into());
        }
        read.lines.extend(batch.lines);
        (read.words_left_out, read.export) = (read.words_left_out + batch.words_left_out, read.export.or(batch.export));
        (read.rows, read.blank) = (read.rows + batch.rows, read.blank + batch.blank);
    }
    Ok(read)
}
