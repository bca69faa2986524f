//! A measure's claim that some texts differ, and the result of testing it.

use std::sync::Arc;

use serde::Serialize;

use crate::math::{Formula, Scoring};
use crate::parts::Pair;
use crate::tables::Counted;

/// Owns what a [`Formula`] borrows.
pub trait AsFormula: Send + Sync {
    fn formula(&self) -> Formula<'_>;

    /// The list of the only terms that count, if it has one.
    fn scoring(self: Arc<Self>) -> Option<Arc<Scoring>>;
}

impl AsFormula for Formula<'static> {
    fn formula(&self) -> Formula<'_> {
        *self
    }

    fn scoring(self: Arc<Self>) -> Option<Arc<Scoring>> {
        None
    }
}

impl AsFormula for Scoring {
    fn formula(&self) -> Formula<'_> {
        Formula::Lexicon(self)
    }

    fn scoring(self: Arc<Self>) -> Option<Arc<Scoring>> {
        Some(self)
    }
}

pub enum Claim {
    Sides(SidesClaim),
    /// That the periods or the groups differ in the words of this table.
    PartsDiffer(Arc<Counted>),
    /// One that the measure has tested itself, if it had the units to.
    Tested(Option<Test>),
}

/// That the `headline` of `formula` on `pair` is more than chance.
pub struct SidesClaim {
    pub counted: Arc<Counted>,
    pub pair: Pair,
    pub formula: Arc<dyn AsFormula>,
    pub headline: f64,
    /// How many units each side has.
    pub units: [usize; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub p_value: f64,
    /// When there are many tests to allow for.
    pub q_value: Option<f64>,
    /// What gave the p-value.
    pub method: TestMethod,
    /// What reassigning the units showed, if they were reassigned.
    pub reassignment: Option<Reassignment>,
    /// Why it is not to be trusted as it stands, worded as a warning is.
    pub doubt: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TestMethod {
    Reassignment,
    Signs,
    Jackknife,
    /// The least q-value among some counts, each tested by its dispersion among units.
    Dispersion,
}

#[derive(Clone, Copy, Debug)]
pub struct Reassignment {
    /// The mean of the headline.
    pub null_mean: f64,
    /// Whether totals were compared in standard errors.
    pub studentized: bool,
}

impl Test {
    pub fn new(method: TestMethod, p_value: f64) -> Self {
        Self { p_value, q_value: None, method, reassignment: None, doubt: None }
    }

    /// Doubts a test that found a `difference` in averages of fixed scores the other way from the `headline`.
    #[must_use]
    pub fn heeding_direction(self, formula: Formula, difference: f64, headline: f64) -> Self {
        const OTHER_WAY: &str =
            "the test compares like with like, and finds a difference the other way from the total's";
        // Two lexicons differ on any text, so their total has no direction to agree with.
        let has_direction = !matches!(formula, Formula::Lexicon(scoring) if scoring.has_two());
        Self { doubt: (has_direction && difference * headline < 0.0).then_some(OTHER_WAY), ..self }
    }
}

impl Claim {
    /// Whether there is any difference to give a verdict on.
    pub fn has_difference(&self) -> bool {
        !matches!(self, Claim::Sides(claim) if claim.headline == 0.0)
    }

    /// With the p-value of a sign test, if there were folds enough for one.
    pub fn by_signs(p_value: Option<f64>) -> Self {
        Claim::Tested(p_value.map(|p_value| Test::new(TestMethod::Signs, p_value)))
    }
}
