//! The keys of `typicality`.

use serde::Serialize;

use crate::measures::measure::MeasureScope;
use crate::measures::odds::PriorOptions;
use crate::yaml::Keys;

#[derive(Clone, Debug, Serialize)]
pub struct Typicality {
    /// The z-score above which a term marks its group.
    pub threshold: f64,
    /// Shorter documents are not scored.
    pub min_tokens: usize,
    #[serde(flatten)]
    pub prior: PriorOptions,
}

impl Typicality {
    pub fn read(keys: &mut Keys, scope: &MeasureScope) -> Option<Self> {
        let options = Self {
            threshold: keys.get("threshold", |item| item.number_if("a number, 0 or more", |z| z >= 0.0)).unwrap_or(1.5),
            min_tokens: keys.get("min_tokens", |item| item.whole(0..=usize::MAX)).unwrap_or(0),
            prior: PriorOptions::read(keys, scope),
        };
        scope.refuse_sequence(keys)?;
        Some(options)
    }
}
