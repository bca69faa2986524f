//! The word shift between two sides, as plain data.

use super::phrases::TermSets;
use super::rows::NamedRow;
use crate::math::{Row, Shift, Unranked};
use crate::uncertainty::{Basis, Interval};

pub struct PairShift {
    /// The sums, without the rows. With phrases, those of single terms.
    pub sums: Shift,
    /// The table, up to `max_rows`. A page below the analysis's own has only the bars.
    pub rows: Vec<NamedRow<Row>>,
    /// How many rows it would have uncut.
    pub all_rows: usize,
    pub bars: Vec<PairBar>,
    /// Whether bars are split into a part for frequency and a part for score.
    pub detailed: bool,
    /// Each side's terms, scored or not.
    pub tokens: [f64; 2],
    /// `None` if the study has switched uncertainty off.
    pub resampled: Option<Resampled>,
    pub phrases: Option<TermSets>,
}

pub struct PairBar {
    pub term: NamedRow<Row>,
    /// Of its contribution.
    pub interval: Option<Interval>,
}

/// What the jackknife gives for the headline.
#[derive(Clone, Copy, Debug)]
pub struct Resampled {
    pub basis: Basis,
    pub units: [usize; 2],
    pub interval: Option<Interval>,
}

impl PairShift {
    /// With phrases, of single terms.
    pub fn withheld(&self) -> Unranked {
        self.sums.unranked
    }

    pub fn interval(&self) -> Option<Interval> {
        self.resampled?.interval
    }

    pub fn has_bigrams(&self) -> bool {
        self.bars.iter().any(|bar| bar.term.is_bigram())
    }

    /// The terms that have bars.
    pub fn shown(&self) -> impl Iterator<Item = &NamedRow<Row>> {
        self.bars.iter().map(|bar| &bar.term)
    }
}

impl PairBar {
    pub fn new(term: NamedRow<Row>) -> Self {
        Self { term, interval: None }
    }

    pub fn row(&self) -> &Row {
        &self.term.row
    }
}
