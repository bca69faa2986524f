//! A formula's value for each of many parts: by itself, against the one before, against the rest, or between lines.

use std::ops::Range;

use rayon::prelude::*;

use super::pair::PairShift;
use super::shifter::{Depth, Shifter};
use crate::counts::Counts;
use crate::diagnostic::Diagnostic;
use crate::math::{Entropy, Jsd, Scoring, TermClasses, Whole};
use crate::measures::series::{Estimate, SeriesLine, Subject, ValueSeries};
use crate::parts::{Pair, Parts, Side};
use crate::uncertainty::{Deletions, FOLDS, Folded, Interval, interval, within};

/// With more groups than this, a group's divergence from the rest has no interval, which costs the whole vocabulary.
const MOST_WITH_INTERVALS: usize = 100;

/// Fails where the formula is undefined for one of some pairs, and the manifest has a remedy.
pub type RequireDefined<'a> = &'a (dyn Fn(&[Pair]) -> Result<(), Diagnostic> + Sync);

pub struct AcrossParts<'a> {
    pub parts: &'a Parts,
    pub shifter: &'a Shifter<'a>,
    pub require_defined: RequireDefined<'a>,
    /// The shift on each of the parts' pages, which need not be computed again.
    pub on_pages: &'a [Option<PairShift>],
}

type Points = Vec<Option<Estimate>>;

impl AcrossParts<'_> {
    fn counts(&self) -> &[Counts] {
        self.shifter.counted.parts()
    }

    fn with_terms(&self, parts: impl Iterator<Item = usize>) -> Vec<usize> {
        parts.filter(|&part| !self.counts()[part].is_empty()).collect()
    }

    fn series(&self, subject: Subject, lines: Vec<SeriesLine>) -> ValueSeries {
        ValueSeries::new(subject, lines, self.parts, self.shifter.folds.as_deref())
    }

    fn folded(&self, part: usize) -> Option<Folded<'_>> {
        self.shifter.folds.as_ref()?.of(self.shifter.counted, part)
    }

    /// Each part's entropy, and what is expected of a draw of its size from its whole line.
    pub fn entropies(&self, entropy: Entropy) -> Result<ValueSeries, Diagnostic> {
        let lines = SeriesLine::for_each(self.parts, |line| {
            let whole = Whole::new(&self.shifter.counted.sum(line.clone()));
            Ok(self.levels(line, |counts, tokens| {
                let expected = whole.entropy(entropy, tokens);
                Some(Estimate { value: entropy.of(counts), expected, interval: None, count: tokens, tokens })
            }))
        })?;
        Ok(self.series(Subject::Level, lines))
    }

    /// Each part's average score.
    pub fn averages(&self, scoring: &Scoring) -> Result<ValueSeries, Diagnostic> {
        let lines = SeriesLine::for_each(self.parts, |line| {
            Ok(self.levels(line, |counts, tokens| {
                let (value, count) = (scoring.average(counts)?, scoring.coverage(counts).scored);
                Some(Estimate { value, expected: None, interval: None, count, tokens })
            }))
        })?;
        Ok(self.series(Subject::Level, lines))
    }

    /// The `estimate` for the counts and size of each of `parts` that has text, with its interval.
    fn levels(&self, parts: Range<usize>, estimate: impl Fn(&Counts, f64) -> Option<Estimate> + Sync) -> Points {
        let level = |part: usize| {
            let counts = &self.counts()[part];
            let tokens = Some(counts.total()).filter(|&tokens| tokens > 0.0)?;
            let found = estimate(counts, tokens)?;
            let deletions = self.folded(part).map(|folded| Deletions::new(self.shifter.formula, None, folded, false));
            Some(Estimate { interval: deletions.and_then(|deletions| deletions.headline(found.value)), ..found })
        };
        parts.into_par_iter().map(level).collect()
    }

    /// Each group's divergence from all the others.
    pub fn against_the_rest(&self) -> Result<ValueSeries, Diagnostic> {
        let pairs: Vec<Pair> = self.parts.all().map(|group| Side::rest_against(group, self.parts.all())).collect();
        (self.require_defined)(&pairs)?;
        let points = if pairs.len() > MOST_WITH_INTERVALS { self.by_classes() } else { self.computed(&pairs)? };
        Ok(self.series(Subject::Rest, vec![SeriesLine::only(points)]))
    }

    /// The same at the cost of each group's own terms.
    fn by_classes(&self) -> Points {
        let formula = self.shifter.formula;
        let classes = TermClasses::new(&self.shifter.counted.table.pooled(), |_| 0.0);
        let estimate = |own: &Counts| {
            let (entries, tokens) = (classes.against_rest(own), own.total());
            let sizes = formula.sizes(entries.iter().copied());
            let value = (tokens > 0.0 && sizes[1] > 0.0).then(|| formula.headline(&entries, sizes))?;
            Some(Estimate { value, count: tokens, tokens, ..Estimate::default() })
        };
        self.counts().par_iter().map(estimate).collect()
    }

    /// Each period against the last one before it that has text. With a `jsd`, also what chance would give.
    pub fn steps(&self, jsd: Option<Jsd>) -> Result<ValueSeries, Diagnostic> {
        let lines = SeriesLine::for_each(self.parts, |line| {
            let filled = self.with_terms(line.clone());
            let steps: Vec<[usize; 2]> = filled.windows(2).map(|two| [two[0], two[1]]).collect();
            let mut estimates = self.between(&steps)?;
            if let Some(jsd) = jsd {
                let whole = Whole::new(&self.shifter.counted.sum(line.clone()));
                estimates.par_iter_mut().zip(&steps).for_each(|(estimate, &[before, _])| {
                    if let Some(estimate) = estimate {
                        estimate.expected = whole.jsd(jsd, [self.counts()[before].total(), estimate.tokens]);
                    }
                });
            }
            let mut points = vec![None; line.len()];
            for (&[_, part], estimate) in steps.iter().zip(estimates) {
                points[part - line.start] = estimate;
            }
            Ok(points)
        })?;
        Ok(self.series(Subject::Step, lines))
    }

    /// The divergence between the lines within each period.
    pub fn gaps(&self, jsd: Jsd) -> Result<ValueSeries, Diagnostic> {
        let periods = 0..self.parts.positions();
        let filled: Vec<Vec<usize>> = periods.map(|period| self.with_terms(self.parts.at(period))).collect();
        let twos: Vec<[usize; 2]> = filled.iter().filter_map(|parts| parts[..].try_into().ok()).collect();
        let mut points = vec![None; filled.len()];
        for (&[part, _], estimate) in twos.iter().zip(self.between(&twos)?) {
            points[self.parts.position_of(part)] = estimate;
        }
        points.par_iter_mut().zip(&filled).for_each(|(point, parts)| {
            let texts: Vec<&Counts> = parts.iter().map(|&part| &self.counts()[part]).collect();
            let sizes: Vec<f64> = texts.iter().map(|counts| counts.total()).collect();
            if parts.len() > 2 {
                let value = jsd.spread(&texts, 0).total;
                *point =
                    Some(Estimate { value, interval: self.interval_among(jsd, parts, value), ..Estimate::default() });
            }
            if let Some(point) = point {
                point.tokens = sizes.iter().sum();
                point.count = point.tokens;
                point.expected = Whole::new(&Counts::sum(&texts)).split(jsd, &sizes);
            }
        });
        Ok(self.series(Subject::Gap, vec![SeriesLine::only(points)]))
    }

    /// The interval of the divergence among more than two `parts`.
    fn interval_among(&self, jsd: Jsd, parts: &[usize], estimate: f64) -> Option<Interval> {
        let folded: Vec<Folded> = parts.iter().map(|&part| self.folded(part)).collect::<Option<_>>()?;
        // Leaving a fold out of every part at once is a jackknife too, and costs one pass for each fold.
        let without = |fold: usize| {
            if folded.iter().all(|part| part.folds[fold].is_empty()) {
                return None;
            }
            let left: Vec<Counts> = folded.iter().map(|part| part.sum.without(&part.folds[fold])).collect();
            Some(jsd.spread(&left.iter().collect::<Vec<_>>(), 0).total)
        };
        let sizes: Vec<f64> = folded.iter().map(|part| part.sum.total()).collect();
        let found = interval(estimate, &[(0..FOLDS).filter_map(without).collect()])?;
        Some(within(found, jsd.range(&sizes), estimate))
    }

    /// The headline between each two parts, taken from their pages if they all have one.
    fn between(&self, twos: &[[usize; 2]]) -> Result<Points, Diagnostic> {
        let on_page = |&two: &[usize; 2]| self.on_pages[self.parts.pages.number_of_two(two)?].as_ref();
        if let Some(shifts) = twos.iter().map(on_page).collect::<Option<Vec<_>>>() {
            return Ok(shifts.into_iter().map(|shift| Some(headline(shift))).collect());
        }
        let pairs: Vec<Pair> = twos.iter().map(|two| two.map(Side::One)).collect();
        (self.require_defined)(&pairs)?;
        self.computed(&pairs)
    }

    fn computed(&self, pairs: &[Pair]) -> Result<Points, Diagnostic> {
        let shifts = self.shifter.shifts(pairs, Depth::Totals)?;
        Ok(shifts.iter().map(|shift| shift.as_ref().map(headline)).collect())
    }
}

/// A shift as the point of its second side.
fn headline(shift: &PairShift) -> Estimate {
    let tokens = shift.tokens[1];
    Estimate { value: shift.sums.headline, expected: None, interval: shift.interval(), count: tokens, tokens }
}
