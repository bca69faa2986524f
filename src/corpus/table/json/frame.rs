//! A table saved as one JSON object, as pandas and R do: by column, by row label, or as names and rows apart.

use serde_json::{Map, Value};

use crate::corpus::options::field_key;

type Object = Map<String, Value>;

/// The table in `text` as JSON Lines, if it is in one of those layouts. `expected` has the keys of likely columns.
pub(super) fn as_lines(text: &str, expected: &[String]) -> Option<String> {
    // A large export with a name or a date at its top is ruled out without building its values.
    let members: std::collections::BTreeMap<String, &serde_json::value::RawValue> = serde_json::from_str(text).ok()?;
    let all_start_with = |bracket| members.values().all(|value| value.get().starts_with(bracket));
    if members.is_empty() || !all_start_with('{') && !all_start_with('[') {
        return None;
    }
    let table: Object = serde_json::from_str(text).ok()?;
    let is_expected = |name: &String| expected.contains(&field_key(name));
    let rows = split(&table).or_else(|| of_lists(&table, &is_expected)).or_else(|| of_objects(&table, &is_expected))?;
    Some(rows.into_iter().map(|row| format!("{}\n", Value::Object(row))).collect())
}

fn row<'a>(cells: impl Iterator<Item = (&'a String, Option<&'a Value>)>) -> Object {
    cells.map(|(name, value)| (name.clone(), value.cloned().unwrap_or_default())).collect()
}

/// `{"columns": ["id", "text"], "data": [[1, "a"], [2, "b"]]}`
fn split(table: &Object) -> Option<Vec<Object>> {
    let name = |name: &Value| name.as_str().map_or_else(|| name.to_string(), String::from);
    let names: Vec<String> = table.get("columns")?.as_array()?.iter().map(name).collect();
    let rows = table.get("data")?.as_array()?.iter();
    rows.map(|cells| Some(row(names.iter().zip(cells.as_array()?.iter().map(Some))))).collect()
}

/// `{"id": [1, 2], "text": ["a", "b"]}`
fn of_lists(table: &Object, is_expected: &dyn Fn(&String) -> bool) -> Option<Vec<Object>> {
    let columns: Vec<&Vec<Value>> = table.values().map(Value::as_array).collect::<Option<_>>()?;
    let length = columns[0].len();
    let has_objects = table.iter().any(|(name, column)| {
        is_expected(name) && column.as_array().is_some_and(|cells| cells.iter().any(Value::is_object))
    });
    let is_table = columns.iter().all(|column| column.len() == length) && table.keys().any(is_expected) && !has_objects;
    is_table
        .then(|| (0..length).map(|index| row(table.iter().map(|(name, column)| (name, column.get(index))))).collect())
}

/// `{"id": {"0": 1, "1": 2}, "text": {"0": "a", "1": "b"}}`, or `{"0": {"id": 1, "text": "a"}, "1": …}`
fn of_objects(table: &Object, is_expected: &dyn Fn(&String) -> bool) -> Option<Vec<Object>> {
    let members: Vec<&Object> = table.values().map(Value::as_object).collect::<Option<_>>()?;
    let is_number = |label: &String| label.parse::<i64>().is_ok();
    let first = members[0];
    let has_same_labels = members.iter().all(|member| member.keys().eq(first.keys()));
    let is_by_column = table.keys().any(is_expected) || first.keys().all(is_number) && !table.keys().all(is_number);
    if has_same_labels && is_by_column {
        let of_label = |label| row(table.keys().zip(members.iter().map(|column| column.get(label))));
        return Some(first.keys().map(of_label).collect());
    }
    let is_by_row = table.keys().all(is_number) || members.iter().all(|member| member.keys().any(is_expected));
    is_by_row.then(|| members.into_iter().cloned().collect())
}
