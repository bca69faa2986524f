//! A value for each period or group, as word shifts and rates give: its data, its finding, its figure and its table.

mod finding;
mod lines;
mod present;

pub use finding::{PlacedValue, highest, leaving_partial_aside, place_in_words, sentence};
pub use lines::{Estimate, SeriesLine, Subject, ValueSeries};
pub use present::{SeriesWords, block, json};
