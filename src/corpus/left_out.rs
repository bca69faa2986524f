//! What was left out of a corpus's files before their documents were made, for the terminal and the ledger.

use serde::Serialize;

use super::export::Export;
use super::source::Source;
use crate::wording::counted;

/// The sum over the files that were read in one way.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LeftOut {
    /// The export that they were recognised as, or `None` for what the corpus's own keys left out.
    pub export: Option<&'static Export>,
    pub files: usize,
    /// Runs of characters between white space.
    pub words: u64,
    /// The files that came with the export, and were not read.
    pub other_files: usize,
}

impl LeftOut {
    /// `files` has, for each file of `source`, the name of its export and the words that were left out of it.
    pub fn of<'a>(source: &Source, files: impl Iterator<Item = (Option<&'a str>, u64)>) -> Vec<Self> {
        let mut sums: Vec<Self> = Vec::new();
        for (name, words) in files.filter(|&(name, words)| name.is_some() || words > 0) {
            let export = name.and_then(|name| source.export_named(name));
            match sums.iter_mut().find(|sum| sum.export == export) {
                Some(sum) => (sum.files, sum.words) = (sum.files + 1, sum.words + words),
                None => sums.push(Self { export, files: 1, words, other_files: 0 }),
            }
        }
        let has_companions = |sum: &&mut Self| sum.export.is_some_and(|export| !export.companions.is_empty());
        if let Some(sum) = sums.iter_mut().find(has_companions) {
            sum.other_files = source.companion_files;
        }
        sums
    }

    /// What was recognised, such as "2 files, each as a WhatsApp chat".
    pub fn recognised(&self) -> Option<String> {
        let (files, each) = (counted(self.files as f64, "file"), if self.files == 1 { "" } else { ", each" });
        Some(format!("{files}{each} as {}", self.export?.title))
    }

    /// What was left out, as the object of a sentence.
    pub fn phrase(&self) -> String {
        let words = counted(self.words as f64, "word");
        let Some(export) = self.export else {
            return format!(
                "{words} of {} that lay outside any document or were cleaned out",
                counted(self.files as f64, "file")
            );
        };
        let words = if self.words > 0 { format!(" ({words})") } else { String::new() };
        let others = match self.other_files {
            0 => String::new(),
            files => format!(", and {} that came with it", counted(files as f64, "other file")),
        };
        format!("{}{words}{others}", export.leaves_out)
    }
}
