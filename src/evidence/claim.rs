//! A measure's claim that two sides differ, and the result of testing it.

use std::sync::Arc;

use crate::math::{Formula, Scoring};
use crate::parts::Pair;
use crate::tables::Counted;
use crate::uncertainty::{Basis, Reassigned, Significance};

/// Owns what a [`Formula`] borrows.
pub trait AsFormula: Send + Sync {
    fn formula(&self) -> Formula<'_>;
}

impl AsFormula for Formula<'static> {
    fn formula(&self) -> Formula<'_> {
        *self
    }
}

impl AsFormula for Scoring {
    fn formula(&self) -> Formula<'_> {
        Formula::Lexicon(self)
    }
}

/// That the headline of `formula` on `pair` is more than chance.
pub struct Claim {
    pub counted: Arc<Counted>,
    pub pair: Pair,
    pub formula: Arc<dyn AsFormula>,
    /// Only [`Basis::Units`] allows a test.
    pub basis: Basis,
    /// How many units each side has.
    pub units: [usize; 2],
    /// Whether the headline is other than 0. If not, there is nothing to give a verdict on.
    pub has_difference: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct PermutationTest {
    pub significance: Significance,
    /// When the study tests many totals.
    pub q_value: Option<f64>,
    pub reassigned: Reassigned,
    /// On each side, the mean length of what was reassigned.
    pub mean_tokens: [f64; 2],
}
