//! The word shifts (Gallagher et al. 2021), which differ only in their formula and their words.
//!
//! Each gives its [`Formula`](crate::math::Formula) to [`compute`], and implements [`ShiftKind`](kind::ShiftKind) for
//! [`present`]. Its figures, tables, intervals and tests then follow, for parts of any shape.

mod compute;
pub mod distinguishability;
pub mod entropy;
pub mod jsd;
mod kind;
pub mod kld;
pub mod lexicon;
mod present;
pub mod proportion;
mod undefined;
