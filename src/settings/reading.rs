//! The keys of a corpus that say how its files are read. Known exports are written in the same keys.

use crate::corpus::{Alias, Documents, HeaderRow, Metadata, ReadOptions, TEXT_COLUMN, TableOptions, field_key};
use crate::diagnostic::Located;
use crate::text::{Pattern, Replacement};
use crate::yaml::{Item, Keys};

const MOST_SKIPPED_ROWS: usize = 50;

pub fn keys(keys: &mut Keys, read: &mut ReadOptions) {
    keys.set_some("documents", &mut read.documents, |item| documents(item).map(|kind| item.locate(kind)));
    keys.set_some("name_fields", &mut read.name_fields, |item| {
        with_groups(item, r"(?<year>\d+)_(?<author>.+)\.txt").and_then(|_| item.text())
    });
    keys.set_some("head_fields", &mut read.head_fields, |item| {
        with_groups(item, r"Author: (?<author>.+)").map(|pattern| item.locate(pattern))
    });
    read.clean.extend(keys.get("clean", replacements).unwrap_or_default());
    read.blank
        .extend(keys.get("blank", |item| item.each(|item| Some(item.string()?.trim().to_owned()))).unwrap_or_default());
    if let Some(item) = keys.item("text_column") {
        text_column(item, read);
    }
    for (name, item) in keys.get("columns", Item::entries).unwrap_or_default() {
        set_alias(read, &name, item);
    }
    keys.set_some("term_column", &mut read.term_column, Item::text);
    keys.set_some("count_column", &mut read.count_column, Item::text);
    keys.set_some("metadata", &mut read.metadata, metadata);
    table_options(keys, &mut read.table);
}

fn documents(item: Item) -> Option<Documents> {
    if !item.is_map() {
        let kinds = [("file", &Documents::File), ("paragraph", &Documents::Paragraph), ("line", &Documents::Line)];
        return item.choice(&kinds).cloned();
    }
    item.keys("`documents`", |keys| match (keys.item("pattern"), keys.item("element")) {
        (Some(pattern), None) => pattern.pattern().map(Documents::Pattern),
        (None, Some(element)) => element.string().map(Documents::Element),
        (Some(_), Some(element)) => element
            .fail(element.error("`documents` cannot have both `pattern` and `element`").hint("remove one of them")),
        (None, None) => keys.missing(&["pattern", "element"], "element: sp"),
    })
}

/// A regex whose named groups are fields.
fn with_groups(item: Item, example: &str) -> Option<Pattern> {
    let pattern = item.pattern()?;
    if pattern.regex().capture_names().flatten().next().is_none() {
        let hint = format!("name a group for each field, as in `{example}`");
        return item.fail(item.error("this regex has no named group, so it gives no field").hint(hint));
    }
    Some(pattern)
}

/// With `first_of`, it makes a column named `text`, which is then the default.
fn text_column(item: Item, read: &mut ReadOptions) {
    read.aliases.retain(|alias| alias.key != TEXT_COLUMN);
    read.text_columns.clear();
    if item.is_map() {
        set_alias(read, TEXT_COLUMN, item);
    } else {
        read.text_columns.extend(item.each(Item::text).unwrap_or_default());
    }
}

fn set_alias(read: &mut ReadOptions, name: &str, item: Item) {
    let columns = |list: Item| {
        if list.members().is_empty() {
            list.expected("a list of columns")
        } else {
            list.flawless(|| list.each(Item::text))
        }
    };
    let first_of = match item.is_map() {
        true => item.keys("a column", |keys| keys.require("first_of", "first_of: [full_text, text]", columns)),
        false => item.text().map(|column| vec![column]),
    };
    let key = field_key(name);
    read.aliases.retain(|alias| alias.key != key);
    read.aliases.extend(first_of.map(|first_of| Alias { key, first_of }));
}

fn metadata(item: Item) -> Option<Metadata> {
    let mut table = TableOptions::default();
    if !item.is_map() {
        return Some(Metadata { path: item.text()?, key: None, field: None, table });
    }
    item.keys("`metadata`", |keys| {
        let (key, field) = (keys.get("key", Item::text), keys.get("field", Item::text));
        table_options(keys, &mut table);
        Some(Metadata { path: keys.require("path", "path: meta.csv", Item::text)?, key, field, table })
    })
}

pub fn table_options(keys: &mut Keys, table: &mut TableOptions) {
    keys.set("encoding", &mut table.encoding, |item| {
        if !item.is_map() {
            return Some(vec![(item.locate("*".to_owned()), item.text()?)]);
        }
        Some(item.entries()?.into_iter().filter_map(|(glob, label)| Some((glob, label.text()?))).collect())
    });
    keys.set_some("delimiter", &mut table.delimiter, Item::text);
    keys.set_some("sheet", &mut table.sheet, Item::text);
    keys.set_some("header_row", &mut table.header_row, header_row);
    keys.set_some("skip_rows", &mut table.skip_rows, |item| {
        item.whole(0..=MOST_SKIPPED_ROWS).map(|rows| item.locate(rows))
    });
    keys.set_some("rows_in", &mut table.rows_in, Item::text);
}

fn header_row(item: Item) -> Option<Located<HeaderRow>> {
    if item.is_off() {
        return Some(item.locate(HeaderRow::Absent));
    }
    let is_row = |row: f64| (1.0..=10_000.0).contains(&row) && row.fract() == 0.0;
    let row = item.number_if("a whole number from 1 to 10,000, or `none`", is_row)?;
    Some(item.locate(HeaderRow::At(row as u64)))
}

/// A map from regexes to the text that takes the place of their matches.
pub fn replacements(item: Item) -> Option<Vec<Replacement>> {
    let replacement = |(source, value): (Located<String>, Item)| {
        let pattern = value.compiled(&source)?;
        Replacement::new(pattern, value.string()?)
            .map_err(|group| {
                let hint = "write `${1}` for a group that letters or digits follow, and `$$` for a dollar sign";
                value.report(value.error(format!("the regex has no group `{group}`")).hint(hint));
            })
            .ok()
    };
    Some(item.entries()?.into_iter().filter_map(replacement).collect())
}
