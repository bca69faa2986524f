//! The numbers of a series.

use std::ops::Range;

use crate::parts::Parts;
use crate::tables::FoldCounts;
use crate::uncertainty::{Basis, Interval};

pub struct ValueSeries {
    pub subject: Subject,
    pub lines: Vec<SeriesLine>,
    /// The weakest that any of its intervals rests on.
    pub basis: Option<Basis>,
}

/// What a series' values are of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Each part by itself.
    Level,
    /// The uses per million of each line's term.
    Rate,
    /// Each group against all the others.
    Rest,
    /// Each period against the last one before it that has text.
    Step,
    /// The lines within each period against each other.
    Gap,
}

pub struct SeriesLine {
    /// Which of the parts' lines it is, if they have several.
    pub group: Option<usize>,
    pub term: Option<String>,
    /// For each position.
    pub points: Vec<Option<Estimate>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub value: f64,
    /// What random draws of the same size would give.
    pub expected: Option<f64>,
    pub interval: Option<Interval>,
    /// The terms that the value rests on: those scored, or the uses of one.
    pub count: f64,
    pub tokens: f64,
}

impl ValueSeries {
    /// `folds` gave its intervals.
    pub fn new(subject: Subject, lines: Vec<SeriesLine>, parts: &Parts, folds: Option<&FoldCounts>) -> Self {
        Self { subject, lines, basis: folds.and_then(|folds| folds.weakest_basis(parts.all())) }
    }
}

impl SeriesLine {
    /// The one line of a series that has no others.
    pub fn only(points: Vec<Option<Estimate>>) -> Self {
        Self { group: None, term: None, points }
    }

    /// A line for each of those of `parts`, with the `points` of its own parts.
    pub fn for_each<E>(
        parts: &Parts,
        mut points: impl FnMut(Range<usize>) -> Result<Vec<Option<Estimate>>, E>,
    ) -> Result<Vec<Self>, E> {
        let mut lines = Vec::new();
        for line in 0..parts.line_count() {
            let group = (!parts.lines.is_empty()).then_some(line);
            lines.push(Self { group, term: None, points: points(parts.on_line(line))? });
        }
        Ok(lines)
    }

    /// The name of its group.
    pub fn group_name<'a>(&self, parts: &'a Parts) -> Option<&'a str> {
        self.group.map(|line| parts.lines[line].as_str())
    }
}
