//! Converts a YAML tree to JSON in which every scalar keeps its spelling.

use serde_json::Value as Json;

use super::reader::repeated_key;
use super::tree::{Node, Value};
use crate::diagnostic::Diagnostic;

/// Aliases are written out, an empty value becomes `null`, and `<<` stays a key like any other.
pub fn to_json(node: &Node) -> Result<Json, Diagnostic> {
    match &node.value {
        Value::Empty => Ok(Json::Null),
        Value::Scalar(text) if node.is_plain => Ok(plain_scalar(text)),
        Value::Scalar(text) => Ok(Json::from(&**text)),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Map(entries) => object(entries),
    }
}

/// A number, a boolean or `null` if JSON spells one just so, and otherwise a string. So `1.10` does not become `1.1`.
fn plain_scalar(text: &str) -> Json {
    match serde_json::from_str(text) {
        Ok(Json::Number(number)) if number.to_string() == text => Json::Number(number),
        Ok(literal @ (Json::Bool(_) | Json::Null)) => literal,
        _ => Json::from(text),
    }
}

fn object(entries: &[(Node, Node)]) -> Result<Json, Diagnostic> {
    let mut object = serde_json::Map::new();
    let mut lines = foldhash::HashMap::default();
    for (key, value) in entries {
        let Value::Scalar(name) = &key.value else {
            return Err(Diagnostic::new("a key must be a name").at(&key.place).hint("put a name before each `:`"));
        };
        if let Some(first_line) = lines.insert(name, key.place.line) {
            return Err(repeated_key(name, first_line).at(&key.place));
        }
        object.insert(name.to_string(), to_json(value)?);
    }
    Ok(Json::Object(object))
}
