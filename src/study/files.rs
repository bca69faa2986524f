//! The record of every file that a build read.

use std::sync::Arc;

use super::open::OpenStudy;
use super::privacy;
use crate::corpus::{Source, SourceFile};
use crate::inputs::Tapes;
use crate::tables::privacy::is_private;
use crate::wording::without_contacts;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InputFile {
    pub path: String,
    pub bytes: u64,
    pub blake3: String,
    /// The folder, glob or archive that it was found in.
    pub collection: Option<String>,
    /// If it is a list of words, how many it has.
    pub entries: Option<usize>,
    /// Whether a private analysis reads it.
    pub is_private: bool,
}

impl InputFile {
    fn new(file: &SourceFile, digest: &blake3::Hash, is_private: bool) -> Self {
        Self {
            path: file.published.clone(),
            bytes: file.bytes,
            blake3: digest.to_hex().to_string(),
            collection: file.collection.clone(),
            entries: None,
            is_private,
        }
    }

    /// What the manifest calls it.
    pub fn private_name(&self) -> &str {
        self.collection.as_ref().unwrap_or(&self.path)
    }
}

/// The corpora's files, lexicons, metadata and word lists, by their paths.
pub fn all(open: &OpenStudy, tapes: &Tapes) -> Vec<InputFile> {
    let private: Vec<_> = privacy::private_analyses(open.study).collect();
    let mut files = Vec::new();
    for (file, digest) in open.inputs.table_files() {
        files.push(InputFile::new(&file, &digest, !private.is_empty()));
    }
    for list in open.inputs.word_list_files() {
        let is_private = private.iter().any(|analysis| privacy::taken_out(analysis).contains(&list.written));
        files.push(InputFile {
            entries: Some(list.words.len()),
            ..InputFile::new(&list.file, &list.digest, is_private)
        });
    }
    for tape in tapes.iter() {
        let is_private = is_source_private(open, &tape.source);
        let digested = tape.source.files.iter().zip(&tape.digests);
        files.extend(digested.map(|(file, digest)| InputFile::new(file, digest, is_private)));
    }
    files.sort();
    files.dedup();
    for file in &mut files {
        file.path = without_contacts(&file.path);
        file.collection = file.collection.as_deref().map(without_contacts);
    }
    files
}

/// Whether any analysis reads `source` together with a corpus that is not public, counting its measures' corpora.
fn is_source_private(open: &OpenStudy, source: &Arc<Source>) -> bool {
    open.study.analyses.iter().any(|analysis| {
        let corpora = || analysis.corpora().iter().chain(analysis.background_corpora());
        let reads_it = corpora().filter_map(|corpus| open.inputs.source(corpus)).any(|own| Arc::ptr_eq(own, source));
        reads_it && is_private(open.study.output.private, corpora())
    })
}
