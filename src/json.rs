//! The one way that `results.json` is put together from its parts.

use serde_json::Value;

/// The keys of `first`, and then those of `second` that have a value.
pub fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second.into_iter().filter(|(_, value)| !value.is_null()));
    }
    first
}
