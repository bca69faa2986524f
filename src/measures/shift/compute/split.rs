//! Splits an unadjusted total into what lies within strata, in their mix, and in those that one side lacks (Kitagawa
//! 1955; Ñopo 2008).

use super::rows::NamedRow;
use crate::evidence::Test;
use crate::math::{Row, ranked};
use crate::tables::PublicTerms;
use crate::uncertainty::Standardizer;

/// What tables and `results.json` call the parts.
pub const PARTS: [&str; 3] = ["within", "mix", "unmatched"];

/// In the order of [`PARTS`].
pub type ThreeParts = [f64; 3];

/// What a comparison with `adjust` has besides its shift.
pub struct Adjusted {
    /// The total with nothing held constant, and its headline.
    pub total: f64,
    pub headline: f64,
    /// How many strata both sides have.
    pub strata: usize,
    /// Each side's share of text in the others.
    pub unmatched: [f64; 2],
    /// Two lexicons have none.
    pub split: Option<Split>,
    pub test: Option<Test>,
}

pub struct Split {
    /// They add up to the unadjusted total.
    pub sums: ThreeParts,
    /// They add up to the unadjusted headline.
    pub of_headline: ThreeParts,
    /// For each row of the shift's table.
    pub rows: Vec<ThreeParts>,
    pub withheld: ThreeParts,
    /// The terms with the most in their parts of the headline.
    pub top: Vec<(String, ThreeParts)>,
}

/// One of the three ways to weigh the strata: with a common mix, as they are but only the shared ones, and all as they
/// are.
#[derive(Clone)]
pub struct Weighing {
    /// By term.
    pub contributions: Vec<f64>,
    pub total: f64,
    pub headline: f64,
}

impl Adjusted {
    pub fn new(standardizer: &Standardizer, plain: &Weighing, split: Option<Split>, test: Option<Test>) -> Self {
        let (strata, unmatched) = (standardizer.shared_strata(), standardizer.unmatched());
        Self { total: plain.total, headline: plain.headline, strata, unmatched, split, test }
    }
}

fn steps([adjusted, matched, plain]: [f64; 3]) -> ThreeParts {
    [adjusted, matched - adjusted, plain - matched]
}

impl Split {
    /// `rows` are those of the table. `in_headline` turns a contribution into its part of the headline.
    pub fn new(all: [&Weighing; 3], rows: &[NamedRow<Row>], terms: &PublicTerms, in_headline: fn(f64) -> f64) -> Self {
        const MOST_SHOWN: usize = 20;
        let contributions = |term: u32| all.map(|own| own.contributions[term as usize]);
        let shown = |term: u32| steps(contributions(term).map(in_headline));
        let every_term = || 0..all[0].contributions.len() as u32;

        let mut withheld = [0.0; 3];
        for term in every_term().filter(|&term| terms.is_withheld(term)) {
            withheld.iter_mut().zip(steps(contributions(term))).for_each(|(sum, part)| *sum += part);
        }
        let size =
            |term: u32| if terms.is_withheld(term) { 0.0 } else { shown(term).iter().map(|part| part.abs()).sum() };
        let largest = ranked(every_term().map(size), MOST_SHOWN).into_iter().map(|term| term as u32);
        Self {
            sums: steps(all.map(|own| own.total)),
            of_headline: steps(all.map(|own| own.headline)),
            rows: rows.iter().map(|named| steps(contributions(named.row.term))).collect(),
            withheld,
            top: largest
                .filter(|&term| size(term) > 0.0)
                .map(|term| (terms.shown_as(term).into(), shown(term)))
                .collect(),
        }
    }
}
