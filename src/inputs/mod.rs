//! Opens the files that a study names, plans one reading of each, and holds the tapes that all analyses share.

mod lemmas;
mod opened;
mod plan;
mod tapes;

pub use opened::{Inputs, WordListFile};
pub use plan::ReadingPlan;
pub use tapes::Tapes;
