//! Which columns of a table make its documents.

use super::options::{Alias, ReadOptions, TEXT_COLUMN, field_key};
use super::table::Table;
use crate::diagnostic::{Diagnostic, Diagnostics, Located};

const TERM_COLUMNS: [&str; 2] = ["term", "word"];

#[derive(Default)]
pub(super) struct Roles {
    /// The columns of text, or the one of terms, as the manifest writes them.
    pub texts: Vec<String>,
    /// The key of the column of counts.
    pub count: Option<String>,
    /// Whether the manifest lists the text columns, which gives the field `column`.
    pub listed: bool,
}

/// The keys of the columns by which the header can be known.
pub(super) fn expected_columns(options: &ReadOptions) -> Vec<String> {
    let given = options.text_columns.iter().chain(&options.term_column).chain(&options.count_column);
    let mut keys: Vec<String> = given.map(|name| field_key(name)).collect();
    if keys.is_empty() {
        keys.push(TEXT_COLUMN.into());
    }
    if !options.names_columns() {
        keys.extend(TERM_COLUMNS.map(String::from));
    }
    keys.into_iter().flat_map(|key| options.alias(&key).map_or_else(|| vec![key.clone()], Alias::keys)).collect()
}

impl Alias {
    pub(super) fn keys(&self) -> Vec<String> {
        self.first_of.iter().map(|name| field_key(name)).collect()
    }

    /// Whether `table` has any of its columns.
    pub(super) fn is_in(&self, table: &Table) -> bool {
        self.first_of.iter().any(|name| table.has(&field_key(name)))
    }
}

/// The keys of the columns that give `key` its value, in the order in which they are tried.
pub(super) fn sources_of(key: &str, table: &Table, options: &ReadOptions) -> Vec<String> {
    let Some(alias) = options.alias(key) else { return vec![key.to_owned()] };
    let mut keys = alias.keys();
    keys.retain(|key| table.has(key) || table.is_sparse());
    keys
}

impl Roles {
    /// The roles in a table that was made from a text file.
    pub fn of_text() -> Self {
        Self { texts: vec![TEXT_COLUMN.into()], ..Self::default() }
    }

    pub fn of(table: &Table, options: &ReadOptions) -> Result<Self, Diagnostics> {
        if table.is_empty() {
            return Ok(Self::default());
        }
        let require = |given: Option<&Located<String>>, default: &str, setting| {
            let name = given.cloned().unwrap_or_else(|| default.to_owned().into());
            require_column(&name, setting, table, options).map(|()| name.trim().to_owned())
        };
        let term = TERM_COLUMNS.into_iter().find(|key| table.has(key));
        let looks_counted = !options.names_columns() && !table.has(TEXT_COLUMN) && term.is_some() && table.has("count");
        if looks_counted || options.term_column.is_some() || options.count_column.is_some() {
            let term = require(options.term_column.as_ref(), term.unwrap_or(TERM_COLUMNS[0]), "`term_column`");
            let count = require(options.count_column.as_ref(), "count", "`count_column`");
            let mut texts = Diagnostics::gather([term, count])?;
            return Ok(Self { count: texts.pop().map(|name| field_key(&name)), texts, listed: false });
        }
        let setting = if term.is_some() { "`text_column`, or the counts with `count_column`" } else { "`text_column`" };
        let is_one_unnamed_column = table.names().eq(["1"]);
        let texts = match options.text_columns.as_slice() {
            [] => vec![require(None, if is_one_unnamed_column { "1" } else { TEXT_COLUMN }, setting)?],
            names => Diagnostics::gather(names.iter().map(|name| require(Some(name), "", setting)))?,
        };
        Ok(Self { texts, count: None, listed: !options.text_columns.is_empty() })
    }
}

/// Fails unless the table has the column `name`, or one that `name` stands for. `setting` would choose another.
fn require_column(
    name: &Located<String>,
    setting: &str,
    table: &Table,
    options: &ReadOptions,
) -> Result<(), Diagnostic> {
    let alias = options.alias(&field_key(name));
    let names = alias.map_or(std::slice::from_ref(name), |alias| &alias.first_of);
    let keys: Vec<String> = names.iter().map(|name| field_key(name)).collect();
    keys.iter().try_for_each(|key| table.refuse_repeated(key))?;
    // The first rows are tried for every key before the whole file is searched for any.
    if keys.iter().any(|key| table.has(key)) || keys.iter().any(|key| table.has_anywhere(key)) {
        return Ok(());
    }
    Err(table.missing(&names[0], Some(setting)))
}
