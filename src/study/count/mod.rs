//! One corpus as a count table, from which the study gives the totals that it gives from the text.
//!
//! A table's terms go through steps 3 to 9 of `text` when it is read, so it holds only what those steps leave alone:
//! see [`spelling`]. Only [`withholding`] depends on the rest of the corpus, so the tables of its parts, which withhold
//! nothing, add up.

mod cautions;
mod naming;
mod rows;
mod run;
mod served;
mod spelling;
mod table;
mod terms;
mod withholding;

pub use rows::DateUnit;
pub use run::{CountQuery, count};
pub use served::Served;
pub use table::CountedRows;
