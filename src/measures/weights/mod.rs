//! The measures that weigh each of a group's own terms.

mod disputes;
pub mod frequency;
mod matches;
mod rates;
pub mod tf_idf;
pub mod word_cloud;
