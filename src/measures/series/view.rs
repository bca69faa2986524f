//! A series on one page, and how its values and lines are named there.

use super::lines::{Estimate, SeriesLine, ValueSeries};
use crate::section::prose::term;
use crate::section::{Context, Quantity};
use crate::wording::inert;

pub struct SeriesView<'a, 'c> {
    pub context: &'c Context<'a>,
    pub quantity: &'c Quantity,
    pub series: &'c ValueSeries,
    /// Whether a level moves with the amount of text.
    pub follows_size: bool,
}

impl<'c> SeriesView<'_, 'c> {
    pub(super) fn points(&self) -> impl Iterator<Item = &Estimate> + Clone {
        self.series.lines.iter().flat_map(|line| line.points.iter().flatten())
    }

    /// `value` with the decimals that tell the series' values apart.
    pub(super) fn number(&self, value: f64) -> String {
        let weighed = |line: &'c SeriesLine| line.standing.candidates.iter().filter_map(|&at| line.points[at]);
        let mut values: Vec<f64> = self.series.lines.iter().flat_map(weighed).map(|point| point.value).collect();
        if values.len() < 2 {
            values = self.points().map(|point| point.value).collect();
        }
        let values = || values.iter().copied();
        let range = values().fold(f64::NEG_INFINITY, f64::max) - values().fold(f64::INFINITY, f64::min);
        self.quantity.number_like(value, if range == 0.0 { value } else { 10.0 * range })
    }

    pub(super) fn amount(&self, value: f64) -> String {
        self.number(value) + &self.quantity.unit_suffix()
    }

    /// What a line's values are of, to stand inside a sentence: `the anger score for Democrats`.
    pub(super) fn name_of(&self, line: &SeriesLine) -> String {
        let what = match &line.term {
            Some(own) if self.series.has_categories => format!("the category {}", term(own)),
            Some(own) => format!("the use of {}", term(own)),
            None => self.quantity.mention(),
        };
        what + &self.whose(line)
    }

    /// `1960`, `the 1960s` or `Bush`.
    pub(super) fn name(&self, position: usize) -> String {
        let article = if self.context.part_noun() == "decade" { "the " } else { "" };
        format!("{article}{}", self.context.name(position))
    }

    pub(super) fn whose(&self, line: &SeriesLine) -> String {
        line.group_name(self.context.parts).map(|name| format!(" for {}", inert(name))).unwrap_or_default()
    }
}
