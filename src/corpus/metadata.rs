//! The table of `metadata`, whose columns become fields of the documents that its rows match.

use std::path::Path;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::batch::composed;
use super::format::Name;
use super::input::{Input, Meter, SourceFile};
use super::number::Notation;
use super::options::{Metadata, field_key};
use super::table::{Record, SingleFile, Table};
use crate::diagnostic::{Diagnostic, Diagnostics, Located, Place, nearest};
use crate::text::value_key;
use crate::wording::{inert, shortened};

pub(super) struct MetadataTable {
    table: Table,
    header: Record,
    /// The key of each of the header's names.
    keys: Vec<String>,
    rows: Vec<Record>,
    /// The key of the document's field that the rows are matched by.
    pub field: Located<String>,
    by_key: HashMap<String, usize>,
    /// By key without its extensions.
    by_stem: Rows,
    /// Made only if some document has no exact match.
    alike: OnceLock<Alike>,
    digest: blake3::Hash,
}

/// Rows by some form of their keys; `None` where that leaves two alike.
type Rows = HashMap<String, Option<usize>>;

/// Rows by the [`value_key`] of their keys, with and without extensions.
#[derive(Default)]
struct Alike {
    by_key: Rows,
    by_stem: Rows,
}

impl Alike {
    fn new(by_key: &HashMap<String, usize>) -> Self {
        let mut alike = Self::default();
        for (key, &index) in by_key {
            add(&mut alike.by_key, value_key(key).into_owned(), index);
            add(&mut alike.by_stem, value_key(Name::new(key).stem).into_owned(), index);
        }
        alike
    }
}

fn add(rows: &mut Rows, key: String, index: usize) {
    rows.entry(key).and_modify(|row| *row = None).or_insert(Some(index));
}

impl MetadataTable {
    pub fn read(options: &Metadata, root: &Path) -> Result<Self, Diagnostics> {
        let file = SingleFile::open(&options.path, &options.table, root)?;
        let expected: Vec<String> = options.key.iter().map(|key| field_key(key)).collect();
        let (table, meter) = (Table::open(&file.input, &file.settings, &expected)?, Meter::default());
        let mut rows = table.records(&meter)?;
        if rows.len() < 2 {
            return Err(file.input.error("the metadata table has no rows").into());
        }
        let header = rows.remove(0);
        let key = options.key.clone().unwrap_or_else(|| header.cell(0).to_owned().into());
        table.refuse_repeated(&field_key(&key))?;
        let position = *header.positions_of(&key).first().ok_or_else(|| table.missing(&key, None))?;
        let field = options.field.clone().unwrap_or_else(|| Located::new("file".into(), &options.path.place));
        let mut metadata = Self {
            keys: header.cells.iter().map(|name| field_key(name)).collect(),
            table,
            header,
            rows,
            field: Located::new(field_key(&field), &field.place),
            by_key: HashMap::default(),
            by_stem: HashMap::default(),
            alike: OnceLock::new(),
            digest: meter.digest(),
        };
        metadata.index(position)?;
        Ok(metadata)
    }

    fn index(&mut self, position: usize) -> Result<(), Diagnostic> {
        for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| !row.cell(position).is_empty()) {
            let key = spelling(row.cell(position));
            add(&mut self.by_stem, Name::new(&key).stem.into(), index);
            if let Some(earlier) = self.by_key.insert(key, index) {
                let message =
                    format!("the key `{}` is in row {} too", shown(row.cell(position)), self.rows[earlier].line);
                return Err(Diagnostic::new(message)
                    .at(&self.place(index, position))
                    .hint("keep one row for each document, or choose another column with `key`"));
            }
        }
        Ok(())
    }

    pub fn file(&self) -> (SourceFile, blake3::Hash) {
        (self.table.input.file.clone(), self.digest)
    }

    pub fn names(&self) -> &[String] {
        &self.header.cells
    }

    pub fn notation(&self) -> Notation {
        self.table.notation()
    }

    /// The position of the column that gives the field `key`. The field that is matched keeps its own value.
    pub fn position(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|other| other == key && *other != *self.field)
    }

    pub fn cell(&self, row: usize, position: usize) -> &str {
        self.rows[row].cell(position)
    }

    pub fn place(&self, row: usize, position: usize) -> Place {
        self.table.place_of(self.rows[row].line, &self.keys[position])
    }

    fn find(&self, value: &str) -> Option<usize> {
        self.by_key.get(value).copied().or_else(|| {
            let value = spelling(value);
            let stem = Name::new(&value).stem;
            self.by_key.get(&value).or(self.by_key.get(stem)).copied().or_else(|| *self.by_stem.get(stem)?)
        })
    }

    /// The one row whose key is another spelling of `value`. It is looked for last, since ids may differ only in case.
    fn find_alike(&self, value: &str) -> Option<usize> {
        let Alike { by_key, by_stem } = self.alike.get_or_init(|| Alike::new(&self.by_key));
        let value = spelling(value);
        let (whole, stem) = (value_key(&value), value_key(Name::new(&value).stem));
        *by_key.get(&*whole).or(by_key.get(&*stem)).or(by_stem.get(&*stem))?
    }

    /// The row for a document whose field has `value`. The problem has no place yet.
    pub fn row_for(&self, value: &str) -> Result<usize, Diagnostic> {
        self.find(value).or_else(|| self.find_alike(value)).ok_or_else(|| self.unmatched(value))
    }

    /// The row for a file, which the table may name by its `stem` or with any number of its folders.
    pub fn row_for_file(&self, input: &Input, stem: &str) -> Result<usize, Diagnostic> {
        let route = input.route.as_str();
        let tails = [route].into_iter().chain(route.match_indices('/').map(|(at, _)| &route[at + 1..]));
        let mut names = tails.chain([stem]);
        let exact = names.clone().find_map(|name| self.find(name));
        exact.or_else(|| names.find_map(|name| self.find_alike(name))).ok_or_else(|| self.unmatched(input.name()))
    }

    fn unmatched(&self, value: &str) -> Diagnostic {
        /// Comparing with every key of a huge table, for each of many files, would take minutes.
        const MOST_COMPARED: usize = 2000;
        let problem = Diagnostic::new(format!("`{}` has no row for `{}`", self.table.input.file.shown, shown(value)));
        let mut stems: Vec<&String> = self.by_stem.keys().take_while(|_| self.rows.len() <= MOST_COMPARED).collect();
        stems.sort();
        let remedy = "add a row, or check `key` and `field` under `metadata`";
        match nearest(Name::new(value).stem, &stems) {
            Some(near) => problem.hint(format!("the nearest key is `{}`; {remedy}", shown(near))),
            None => problem.hint(remedy),
        }
    }
}

fn spelling(key: &str) -> String {
    composed(key.strip_prefix("./").unwrap_or(key)).replace('\\', "/")
}

fn shown(key: &str) -> String {
    inert(&shortened(key, 80)).into_owned()
}
