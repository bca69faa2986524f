//! The text of a note, and the way from a stretch of it back to its place in a file.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Place};
use crate::settings::{self, Notes};

pub struct Source {
    pub text: String,
    /// What its images are relative to.
    pub folder: PathBuf,
    /// Where it starts, in its own file or in the manifest.
    start: Place,
}

impl Source {
    pub fn read(notes: &Notes, root: &Path) -> Result<Self, Diagnostic> {
        match notes {
            Notes::Inline(text) => {
                Ok(Self { text: text.value.clone(), folder: root.to_owned(), start: text.place.clone() })
            }
            Notes::File(name) => {
                let path = root.join(&name.value);
                let placed =
                    |problem: Diagnostic| if problem.place.is_some() { problem } else { problem.at(&name.place) };
                let text = settings::read_text(&path).map_err(placed)?;
                let start =
                    Place { source: Some(text.as_str().into()), ..Place::at(&path.display().to_string(), 1, 1) };
                Ok(Self { text, folder: path.parent().unwrap_or(root).to_owned(), start })
            }
        }
    }

    /// YAML indents and folds the text that it holds, so the stretch is found in the file by what it says.
    pub fn place(&self, range: Range<usize>) -> Place {
        let find = || {
            let (file, written) = (self.start.source.as_deref()?, self.text.get(range.clone())?.lines().next()?);
            let skipped =
                file.split_inclusive('\n').take(self.start.line.saturating_sub(1) as usize).map(str::len).sum();
            let earlier = self.text[..range.start].matches(written).count();
            let before = &file[..skipped + file[skipped..].match_indices(written).nth(earlier)?.0];
            Some(Place { length: written.chars().count(), ..self.start.after(before) })
        };
        find().unwrap_or_else(|| self.start.clone())
    }
}
