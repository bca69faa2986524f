//! Whether a difference is real, by its own test and among all the tests of a study.

use serde::Serialize;

use super::audit::Audit;
use super::claim::{Claim, PermutationTest};
use crate::uncertainty::{Basis, benjamini_hochberg};

const LEVEL: f64 = 0.05;
/// From this many tests in a study, each gets a q-value.
const MANY_TESTS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Holds,
    /// It passes by itself, but not among all the study's tests.
    Borderline,
    Chance,
    Untested,
}

/// What is known of one measure's result on one page.
#[derive(Default)]
pub struct Evidence {
    pub test: Option<PermutationTest>,
    pub verdict: Option<Verdict>,
    /// For each term that the measure asked about.
    pub audits: Vec<Option<Audit>>,
}

impl Evidence {
    pub fn new(claim: Option<&Claim>, test: Option<PermutationTest>, audits: Vec<Option<Audit>>) -> Self {
        let verdict = claim.and_then(|claim| verdict(claim, test));
        Self { test, verdict, audits }
    }

    pub fn audit(&self, term: usize) -> Option<&Audit> {
        self.audits.get(term)?.as_ref()
    }
}

fn verdict(claim: &Claim, test: Option<PermutationTest>) -> Option<Verdict> {
    if !claim.has_difference {
        return None;
    }
    if claim.basis != Basis::Units {
        return Some(Verdict::Untested);
    }
    Some(if test?.significance.p_value > LEVEL { Verdict::Chance } else { Verdict::Holds })
}

/// If `all` of a study's evidence has many tests, gives each its Benjamini–Hochberg q, and a verdict that heeds it.
pub fn allow_for_many<'a>(all: impl Iterator<Item = &'a mut Evidence>) {
    let mut tested: Vec<(&mut PermutationTest, &mut Option<Verdict>)> =
        all.filter_map(|evidence| Some((evidence.test.as_mut()?, &mut evidence.verdict))).collect();
    if tested.len() < MANY_TESTS {
        return;
    }
    let p_values: Vec<f64> = tested.iter().map(|(test, _)| test.significance.p_value).collect();
    for ((test, verdict), q_value) in tested.iter_mut().zip(benjamini_hochberg(&p_values)) {
        test.q_value = Some(q_value);
        if q_value > LEVEL && **verdict == Some(Verdict::Holds) {
            **verdict = Some(Verdict::Borderline);
        }
    }
}
