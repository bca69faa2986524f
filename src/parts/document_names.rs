//! Names for documents that never quote them: a field that the author chose, or else where they stand in their files.

use crate::corpus::SourceFile;
use crate::counts::{Labels, NO_BIN, Selected};
use crate::diagnostic::{Diagnostic, Located};
use crate::settings::file_name_of;
use crate::wording::without_contacts;

pub struct DocumentNames<'a> {
    corpus: &'a Selected,
    labels: Option<Labels>,
    /// For each file, its name without extensions, or its path if another has that name too.
    files: Vec<&'a str>,
    /// For each file, its first document.
    firsts: Vec<usize>,
}

impl<'a> DocumentNames<'a> {
    pub fn new(corpus: &'a Selected, field: Option<&Located<String>>) -> Result<Self, Diagnostic> {
        let tape = corpus.tape();
        let labels = field.map(|field| corpus.fields.spellings(field, &corpus.selection.documents)).transpose()?;
        let paths = || tape.source.files.iter().map(|file| file.published.as_str());
        let mut copies = foldhash::HashMap::<&str, usize>::default();
        for path in paths() {
            *copies.entry(stem(path)).or_default() += 1;
        }
        let files: Vec<&str> = paths().map(|path| if copies[stem(path)] > 1 { path } else { stem(path) }).collect();
        let mut firsts = vec![0; files.len()];
        for block in tape.blocks.iter().rev() {
            firsts[block.file] = block.first_document;
        }
        Ok(Self { corpus, labels, files, firsts })
    }

    /// As the site may show it.
    pub fn of(&self, document: usize) -> String {
        without_contacts(&self.in_full(document))
    }

    pub fn in_full(&self, document: usize) -> String {
        if let Some(labels) = self.labels.as_ref().filter(|labels| labels.of_document[document] != NO_BIN) {
            return labels.names.get(labels.of_document[document]).to_owned();
        }
        let (block, piece) = self.corpus.tape().locate(document);
        let file = self.files[block.file];
        let number = document - self.firsts[block.file] + 1;
        match (self.corpus.ledger.noun, block.lines.get(piece)) {
            _ if self.corpus.is_count_table() => file.to_owned(),
            ("file", _) => file.to_owned(),
            ("row", Some(line)) => format!("{file}, line {line}"),
            // Blank lines are not documents, so this number is not the file's own line number.
            ("line", None) => format!("{file}, document {number}"),
            (noun, _) => format!("{file}, {noun} {number}"),
        }
    }
}

fn stem(path: &str) -> &str {
    SourceFile::stem(file_name_of(path))
}
