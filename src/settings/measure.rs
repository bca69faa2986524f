//! The settings that every measure has, whatever its type.

use super::notes::Notes;
use super::output::FigureOptions;
use super::text::TextSettings;
use crate::diagnostic::Place;
use crate::yaml::Item;

#[derive(Clone, Debug)]
pub struct MeasureSettings {
    /// It names the measure's files and its section's anchor.
    pub id: String,
    pub place: Place,
    pub notes: Option<Notes>,
    pub text: TextSettings,
    pub figure: FigureOptions,
}

/// The base of a measure's logarithms.
pub fn log_base(item: Item) -> Option<f64> {
    if item.is("e") {
        return Some(std::f64::consts::E);
    }
    item.number_if("a number above 1, or `e`", |base| base > 1.0)
}
