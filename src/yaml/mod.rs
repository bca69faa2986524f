//! Checked YAML with positions: a tree within limits, and a reader of typed values that records each problem.

mod events;
mod reader;
mod tree;

pub use reader::{Item, Keys};
pub use tree::{Node, Value, parse};
