//! Checked YAML with positions: a tree within limits, and a reader of typed values that records each problem.

mod events;
mod json;
mod reader;
#[cfg(test)]
mod tests;
mod tree;

pub use json::to_json;
pub use reader::{Item, Keys};
pub use tree::{Node, Value, parse};
