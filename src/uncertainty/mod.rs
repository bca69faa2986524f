//! Turns counts per unit and a formula into intervals and p-values, without knowing which measure it is.
//!
//! Words cluster in documents and documents in authors, so it is always units that are left out or reassigned,
//! never tokens. All chance is seeded, and no result depends on the number of threads.

mod blocks;
mod folds;
mod jackknife;
mod multiple;
mod permutation;
mod studentized;

pub use blocks::{Blocks, Reassigned};
pub use folds::{Basis, FOLDS, Folds};
pub use jackknife::{Deletions, Folded, Interval, interval, within};
pub use multiple::benjamini_hochberg;
pub use permutation::{Significance, TermSample, permutation_test};
