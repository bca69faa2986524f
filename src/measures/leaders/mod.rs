//! The terms that score highest in each group, by any score: as bars or as clouds, with their table.

mod compute;
mod present;

pub use compute::{Leaders, ListedRows, TermWeight};
pub use present::{Elsewhere, LeaderFigure, LeaderKind, LeaderWords, LeadersOutcome};
