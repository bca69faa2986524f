//! The keys of `complexity`.

use serde::Serialize;

use crate::measures::measure::MeasureScope;
use crate::yaml::{Item, Keys};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Complexity {
    /// How many terms the moving ratio is taken over.
    pub window: usize,
    /// `None` gives the score where it means something, and warns where it does not.
    pub flesch: Option<bool>,
}

impl Complexity {
    pub fn read(keys: &mut Keys, scope: &MeasureScope) -> Option<Self> {
        let window = keys.get("window", |item| item.whole(2..=1_000_000)).unwrap_or(100);
        let flesch = keys.get("flesch", Item::flag);
        scope.refuse_sequence(keys)?;
        Some(Self { window, flesch })
    }

    pub fn wants_ease(self) -> bool {
        self.flesch != Some(false)
    }
}
