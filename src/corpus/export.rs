//! Known exports: files whose service can be told from their content, and the settings that read them.
//!
//! Each is data, in `settings/exports/`. Nothing here knows of any one service.

use std::fmt;
use std::sync::LazyLock;

use super::format::Format;
use super::options::{Documents, ReadOptions, TEXT_COLUMN};
use super::table::Table;

/// A value that is made when it is first needed. Most builds meet no export, and should not compile its regexes.
pub type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// How much of a plain text file a signature sees. The longest header of a Project Gutenberg book is half of it.
pub(super) const START_BYTES: usize = 32 << 10;

pub struct Export {
    /// As `export` names it.
    pub name: &'static str,
    /// Such as "a WhatsApp chat".
    pub title: String,
    /// What its settings leave out, as a phrase.
    pub leaves_out: String,
    /// What it calls a document, if it decides what one is.
    pub document_noun: Option<String>,
    /// A regex for its files' names, where their extension alone would have them skipped in a folder.
    pub files: Option<Lazy<regex::bytes::Regex>>,
    /// Globs for the files that come with it and hold no documents, relative to its file's folder.
    pub companions: Vec<String>,
    /// From the strictest signature to the loosest.
    pub forms: Vec<Form>,
}

impl Export {
    /// What stands for a file in the places of its keys.
    pub fn file_name(name: &str) -> String {
        format!("<export {name}>")
    }
}

/// One layout of an export.
pub struct Form {
    pub signature: Signature,
    /// Or, if this layout cannot be read, the remedy.
    pub settings: Result<Lazy<ReadOptions>, String>,
}

/// All of these hold for a file of one layout.
#[derive(Default)]
pub struct Signature {
    pub formats: Vec<Format>,
    /// Regexes on the start of the readable text, or on a table's first rows with tabs between their cells.
    pub start: Vec<Lazy<regex::bytes::Regex>>,
    /// Regexes on the start of the file as it is stored, with its markup.
    pub markup: Vec<Lazy<regex::bytes::Regex>>,
    /// The table has at least one column of each list, by its key.
    pub columns: Vec<Vec<String>>,
}

/// What a signature is held against.
pub(super) struct Sample<'a> {
    pub format: Format,
    pub start: &'a [u8],
    pub markup: &'a [u8],
    pub table: Option<&'a Table>,
}

/// The exports that a corpus's files may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Exports {
    pub known: &'static [Export],
    /// Whether the user has named the one that is known, so that it applies without its signature.
    pub is_forced: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Recognised {
    pub export: &'static Export,
    pub form: &'static Form,
}

impl Exports {
    fn forms_for(self, format: Format) -> impl Iterator<Item = Recognised> {
        let all = self.known.iter().flat_map(|export| export.forms.iter().map(move |form| Recognised { export, form }));
        all.filter(move |each| each.form.signature.formats.contains(&format))
    }

    pub(super) fn may_be(self, format: Format) -> bool {
        self.forms_for(format).next().is_some()
    }

    /// Whether a file of this name may be an export, whatever its extension.
    pub(super) fn names(self, name: &str) -> bool {
        self.known.iter().flat_map(|export| &export.files).any(|regex| regex.is_match(name.as_bytes()))
    }

    pub(super) fn recognise(self, sample: &Sample) -> Option<Recognised> {
        match self.forms_for(sample.format).find(|each| each.form.signature.matches(sample)) {
            None if self.is_forced => self.forms_for(sample.format).filter(|each| each.form.settings.is_ok()).last(),
            found => found,
        }
    }
}

impl Signature {
    fn matches(&self, sample: &Sample) -> bool {
        let has_column = |key: &String| sample.table.is_some_and(|table| table.has_at_any_depth(key));
        self.columns.iter().all(|keys| keys.iter().any(has_column))
            && self.markup.iter().all(|regex| regex.is_match(sample.markup))
            && self.start.iter().all(|regex| regex.is_match(sample.start))
    }
}

impl ReadOptions {
    /// Whether the user's own keys do an export's whole work, by saying how to find the documents in the raw file.
    pub(super) fn displaces(&self, export: &ReadOptions) -> bool {
        let has_pattern = |options: &Self| matches!(options.documents.as_deref(), Some(Documents::Pattern(_)));
        has_pattern(self) && has_pattern(export)
    }

    /// These keys, with those of an export beneath them. `has_field` says which fields the file has already.
    pub(super) fn over(&self, export: &ReadOptions, has_field: impl Fn(&str) -> bool) -> Self {
        let mut merged = self.clone();
        merged.clean = [&export.clean[..], &self.clean[..]].concat();
        merged.blank.extend_from_slice(&export.blank);
        merged.documents = merged.documents.or_else(|| export.documents.clone());
        merged.head_fields = merged.head_fields.or_else(|| export.head_fields.clone());
        merged.table.skip_rows = merged.table.skip_rows.or_else(|| export.table.skip_rows.clone());
        merged.table.rows_in = merged.table.rows_in.or_else(|| export.table.rows_in.clone());
        if !self.names_columns() {
            merged.text_columns.clone_from(&export.text_columns);
        }
        for alias in &export.aliases {
            let is_taken = if alias.key == TEXT_COLUMN { self.names_columns() } else { has_field(&alias.key) };
            if !is_taken && self.alias(&alias.key).is_none() {
                merged.aliases.push(alias.clone());
            }
        }
        merged
    }
}

impl PartialEq for Export {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl serde::Serialize for Export {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}
