//! Authors' notes, and the reading of the text files that authors write.

use std::io::Read;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Located, Place};
use crate::yaml::Item;

/// The most that a manifest or a file of notes may hold.
const MOST_BYTES: u64 = 4 << 20;

/// Markdown, written in the manifest or in a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Notes {
    Inline(Located<String>),
    File(Located<String>),
}

impl Notes {
    pub fn read(item: Item) -> Option<Notes> {
        let text = item.text()?;
        let is_path = !text.contains('\n') && text.to_lowercase().ends_with(".md");
        Some(if is_path { Notes::File(text) } else { Notes::Inline(text) })
    }
}

/// Reads a manifest or a file of notes, in UTF-8 or as its byte order mark says.
pub fn read_text(path: &Path) -> Result<String, Diagnostic> {
    let shown = path.display().to_string();
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|error| Diagnostic::new(format!("cannot read `{shown}`: {error}")).hint("check the path"))?;
    if bytes.len() as u64 > MOST_BYTES {
        let problem = Diagnostic::new(format!("this file is over the limit of {} MiB", MOST_BYTES >> 20));
        return Err(problem.at(&Place::file(&shown)).hint("move long word lists and scores to files of their own"));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let place = Place::file(&shown).after(before);
        return Err(Diagnostic::new("these bytes are not UTF-8").at(&place).hint("save the file as UTF-8"));
    }
    Ok(text.into_owned())
}
