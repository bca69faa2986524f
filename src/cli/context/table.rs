//! Uses of a term as CSV, written as a site's downloads are.

use std::io;

use crate::corpus::field_key;
use crate::section::table::Table;
use crate::study::Occurrences;

const OWN_COLUMNS: [&str; 6] = ["file", "line", "document", "before", "term", "after"];

pub fn csv(Occurrences { shown, fields, .. }: &Occurrences) -> io::Result<String> {
    let names: Vec<String> = fields.iter().map(|field| column_name(field)).collect();
    let mut table = Table::new("context", "", shown.len());
    table.data("file", |row| shown[row].file.as_str());
    table.data("line", |row| shown[row].line.map(u64::from));
    table.data("document", |row| shown[row].document + 1);
    for (index, name) in names.iter().enumerate() {
        table.data(name, move |row| shown[row].values[index].as_deref());
    }
    table.data("before", |row| shown[row].quotation.excerpt.before.as_str());
    table.data("term", |row| shown[row].quotation.excerpt.term.as_str());
    table.data("after", |row| shown[row].quotation.excerpt.after.as_str());
    let mut bytes = Vec::new();
    table.write_csv(&mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

fn column_name(field: &str) -> String {
    let is_taken = OWN_COLUMNS.contains(&field_key(field).as_str());
    if is_taken { format!("field_{field}") } else { field.to_owned() }
}
