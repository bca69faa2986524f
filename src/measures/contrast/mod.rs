//! The measures that score every term between two sides, and among many parts set each against the rest.

mod compute;
mod funnel;
pub mod keyness;
pub mod log_odds;
mod present;
pub mod rank_turbulence;
mod run;
