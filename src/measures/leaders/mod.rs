//! The terms that score highest in each group, by any score: as bars or as clouds, with their table.

mod compute;
mod present;

pub use compute::{Leaders, Listing, Weight};
pub use present::{Drawing, Elsewhere, LeaderKind, LeaderWords, LeadersOutcome};
