//! One file of a corpus: what its documents are, and where each of their fields comes from.

use std::sync::Arc;

use regex::Regex;

use super::export::Export;
use super::format::{Format, Name};
use super::input::Input;
use super::metadata::MetadataTable;
use super::options::ReadOptions;
use super::prose::Stretch;
use super::roles::Roles;
use super::settings::Settings;
use super::table::Table;
use crate::diagnostic::{Diagnostic, Place};
use crate::text::Pattern;

/// What every file of a corpus is opened with.
pub(super) struct ReadContext {
    pub options: Arc<ReadOptions>,
    pub settings: Settings,
    pub name_fields: Option<Regex>,
    pub metadata: Option<Arc<MetadataTable>>,
}

pub(super) struct CorpusFile {
    pub input: Arc<Input>,
    pub body: Body,
    pub context: Arc<ReadContext>,
    /// The corpus's keys, over those of its export.
    pub options: Arc<ReadOptions>,
    pub export: Option<&'static Export>,
    /// Fields from `name_fields`, `key=value` folders and `head_fields`, as keys and values.
    pub constants: Vec<(String, String)>,
    /// The file's row of the metadata, unless each document has its own.
    pub metadata_row: Option<usize>,
}

pub(super) enum Body {
    Prose(Prose),
    /// A table, or a text file whose documents have fields.
    Table(Box<Table>, Roles),
}

pub(super) struct Prose {
    pub stretch: Stretch,
    /// An export's pattern, where the user divides the file otherwise. Only the text that it finds is read.
    pub within: Option<Pattern>,
    /// Whether the file's content has been looked at, for its true format and for an export's signature.
    pub is_inspected: bool,
}

/// Where a field's values come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin<'a> {
    Cell,
    Constant(&'a str),
    /// The name of the document's text column.
    TextColumn,
    /// The metadata's column at this position.
    Metadata(usize),
}

impl CorpusFile {
    pub fn metadata(&self) -> Option<&MetadataTable> {
        self.context.metadata.as_deref()
    }

    pub fn match_metadata(&self) -> Result<Option<usize>, Diagnostic> {
        let Some(metadata) = self.metadata() else { return Ok(None) };
        let row = match self.origin(&metadata.field) {
            Some(Origin::Constant(value)) if *metadata.field == "file" && value == self.stem() => {
                metadata.row_for_file(&self.input, value)
            }
            Some(Origin::Constant(value)) => metadata.row_for(value),
            _ => return Ok(None),
        };
        row.map(Some).map_err(|problem| problem.at(&self.input.place(0, 0)))
    }

    pub fn table(&self) -> Option<&Table> {
        match &self.body {
            Body::Prose(_) => None,
            Body::Table(table, _) => Some(table),
        }
    }

    pub fn count_key(&self) -> Option<&str> {
        match &self.body {
            Body::Prose(_) => None,
            Body::Table(_, roles) => roles.count.as_deref(),
        }
    }

    pub fn document_noun(&self) -> &'static str {
        let of_export = self.export.and_then(|export| export.document_noun.as_deref());
        match &self.body {
            Body::Prose(prose) => prose.stretch.noun(),
            Body::Table(_, roles) if roles.texts.len() > 1 => "cell",
            Body::Table(..) if self.input.format.is_table() => of_export.unwrap_or("row"),
            Body::Table(..) => of_export.unwrap_or("document"),
        }
    }

    /// Also drops an unknown extension, but not the end of a name such as `report.2020`.
    fn stem(&self) -> &str {
        let stem = Name::new(self.input.name());
        let is_extension =
            |(_, end): &(&str, &str)| end.len() <= 4 && end.bytes().all(|byte| byte.is_ascii_alphabetic());
        let unknown = stem.stem.rsplit_once('.').filter(|_| stem.format == Format::Unknown).filter(is_extension);
        unknown.map_or(stem.stem, |(stem, _)| stem)
    }

    /// From the published path, so that it is never the name of the study's own folder or the user's.
    fn folder(&self) -> &str {
        let folder = self.input.file.published.rsplit('/').nth(1).filter(|&name| name != "..").unwrap_or_default();
        Some(Name::new(folder)).filter(|name| name.format == Format::Zip).map_or(folder, |name| name.stem)
    }

    fn has_column(&self, key: &str) -> bool {
        self.table().is_some_and(|table| self.options.alias(key).map_or(table.has(key), |alias| alias.is_in(table)))
    }

    /// Whether no column that gives the field shares its name with another.
    pub fn has_unrepeated(&self, key: &str) -> bool {
        let Some(table) = self.table() else { return true };
        super::roles::sources_of(key, table, &self.options).iter().all(|key| table.refuse_repeated(key).is_ok())
    }

    /// The file's own columns come first, then its path, then the metadata, then the fields that every file has.
    pub fn origin(&self, key: &str) -> Option<Origin<'_>> {
        if self.has_column(key) {
            return Some(Origin::Cell);
        }
        if let Some((_, value)) = self.constants.iter().find(|(other, _)| other == key) {
            return Some(Origin::Constant(value));
        }
        if let Some(position) = self.metadata().and_then(|metadata| metadata.position(key)) {
            return Some(Origin::Metadata(position));
        }
        match (key, &self.body) {
            ("file", _) => Some(Origin::Constant(self.stem())),
            ("folder", _) => Some(Origin::Constant(self.folder())),
            ("column", Body::Table(_, roles)) if roles.listed => Some(Origin::TextColumn),
            _ => None,
        }
    }

    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        let aliases = self.options.aliases.iter().map(|alias| alias.key.as_str());
        let columns = self.table().into_iter().flat_map(Table::names);
        let constants = self.constants.iter().map(|(key, _)| key.as_str());
        let from_metadata = self.metadata().into_iter().flat_map(MetadataTable::names).map(String::as_str);
        aliases.chain(columns).chain(constants).chain(from_metadata).chain(["file", "folder", "column"])
    }

    pub fn place_of(&self, line: u64, key: &str) -> Place {
        match (self.origin(key), self.metadata().zip(self.metadata_row), self.table()) {
            (Some(Origin::Metadata(position)), Some((metadata, row)), _) => metadata.place(row, position),
            (Some(Origin::Constant(_)), ..) | (.., None) => self.input.place(0, 0),
            (.., Some(table)) => {
                let columns = super::roles::sources_of(key, table, &self.options);
                table.place_of(line, columns.first().map_or(key, String::as_str))
            }
        }
    }
}
