//! A shift of two tables, with its terms by name.

use super::{Error, Measure, Table};
use crate::math::{self, Formula, Normalization, ShiftSettings};

/// The difference between two tables, split among their terms. Each pair of numbers is `[first, second]`, and each
/// difference is second minus first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shift {
    /// What the contributions add up to.
    pub total: f64,
    /// Each table's average score. For Tsallis's entropy, add `1 / (alpha − 1)` to get the entropy itself.
    pub averages: [f64; 2],
    /// The reference score, as a number.
    pub reference: f64,
    /// Every term that counts, by the size of its contribution, with ties in order of term.
    pub rows: Vec<Row>,
}

/// One term's part in a [`Shift`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// As its [`Table`] spells it.
    pub term: String,
    /// Its counts.
    pub counts: [f64; 2],
    /// Its shares of each table, among the terms that count.
    pub p: [f64; 2],
    /// Its scores.
    pub scores: [f64; 2],
    /// What the change in its share contributes.
    pub frequency_part: f64,
    /// What the change in its score contributes.
    pub score_part: f64,
    /// The sum of the two parts.
    pub contribution: f64,
    /// The contribution, divided by the sum of all contributions' absolute values.
    pub share: f64,
    /// Whether only one of two lexicons scores it.
    pub borrowed: bool,
}

impl Shift {
    /// The shift from `first` to `second`. It runs on Rayon's current pool, with the same result for any number of
    /// threads.
    ///
    /// # Errors
    ///
    /// [`Error::Option`], [`Error::Empty`], [`Error::Unseen`] or [`Error::Overflow`].
    pub fn new(first: &Table, second: &Table, measure: Measure) -> Result<Self, Error> {
        let (terms, counts) = Table::numbered([first, second]);
        let name = |term: u32| terms[term as usize].to_owned();
        let scoring = measure.scoring(&terms)?;
        let (formula, settings) = (measure.formula(&scoring)?, every_row(measure.reference()?));
        require_terms(counts.each_ref().map(|counts| counts.total()))?;
        if let Formula::Kld(kld) = formula {
            let unseen = kld.infinite_terms(counts.each_ref());
            if !unseen.is_empty() {
                return Err(Error::Unseen(unseen.into_iter().map(|(term, _)| name(term)).collect()));
            }
        }
        let shift = math::Shift::new(formula, counts.each_ref(), &settings);
        require_terms(shift.sizes)?;
        if ![shift.total, shift.scale].iter().chain(&shift.sizes).chain(&shift.kind_sums).all(|sum| sum.is_finite()) {
            return Err(Error::Overflow);
        }
        let rows = shift.rows.iter().map(|row| Row::named(name(row.term), row)).collect();
        Ok(Self { total: shift.total, averages: shift.averages, reference: shift.reference, rows })
    }
}

impl Row {
    fn named(term: String, row: &math::Row) -> Self {
        let math::Row { counts, p, scores, frequency_part, score_part, contribution, share, borrowed, .. } = *row;
        Self { term, counts, p, scores, frequency_part, score_part, contribution, share, borrowed }
    }
}

fn every_row(reference: math::Reference) -> ShiftSettings {
    ShiftSettings {
        reference,
        normalization: Normalization::Variation,
        point_to_corpus: true,
        rows: usize::MAX,
        rows_per_side: 0,
        curve: false,
    }
}

fn require_terms(sizes: [f64; 2]) -> Result<(), Error> {
    sizes.iter().position(|&size| size == 0.0).map_or(Ok(()), |side| Err(Error::Empty(side)))
}
