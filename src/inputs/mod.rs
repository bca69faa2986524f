//! Opens the files that a study names, plans one reading of each, and holds the tapes that all analyses share.

mod lemmas;
mod opened;
mod phrased;
mod plan;
mod tapes;
mod typed;

pub use opened::{Inputs, WordListFile};
pub use plan::ReadingPlan;
pub use tapes::Tapes;
pub use typed::has_wildcard;
