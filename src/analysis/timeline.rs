//! A timeline: every measure over the periods of a corpus, with a page for each period.

use std::ops::Range;

use rayon::prelude::*;

use super::comparison::{low_coverage, require_scored};
use super::corpora::{self, measure_report, require_terms};
use super::counter::Counter;
use super::groups::Bench;
use super::library::Library;
use super::pages::{self, Planned};
use super::pair::{Depth, Pair, Shifter, Side, Sides};
use super::periods::Schedule;
use super::{
    AnalysisReport, Layout, Line, Outcome, SeriesReport, ShiftReport, Subject, TimelineReport, Value, Warning, series,
    spread,
};
use crate::counts::Counts;
use crate::diagnostic::{Diagnostic, Diagnostics, Located};
use crate::manifest::{Analysis, Lines, Measure, MeasureKind, Periods, Timeline};
use crate::measure::Formula;
use crate::wording;

pub fn run(library: &Library, analysis: &Analysis, timeline: &Timeline) -> Result<AnalysisReport, Diagnostics> {
    let specs = analysis.design.corpora();
    let selected = Diagnostics::gather(specs.iter().map(|corpus| library.select(corpus, &analysis.text.tokenizing)))?;
    let schedule = Schedule::new(analysis, timeline, &selected)?;
    let divide = |corpora: &[_]| schedule.divide(corpora);
    let mut counter = Counter::new(library, analysis, specs, &divide);
    (counter.always_groups, counter.by) = (true, analysis.design.by().map(|field| field.as_str()));
    let (periods, lines) = (schedule.periods.len(), schedule.lines());
    let bins_of = |corpus| {
        if matches!(timeline.lines, Some(Lines::Corpora(_))) {
            corpus * periods..(corpus + 1) * periods
        } else {
            0..lines * periods
        }
    };
    let mut report = corpora::begin(&counter, analysis, Layout::Comparison, bins_of)?;
    let sizes = corpora::bin_sizes(&*counter.count(&analysis.text)?)?;
    let (against, planned) = pages::of_periods(timeline, &schedule, &sizes)?;
    let events = schedule.events(timeline, &selected[0], &mut report.warnings)?;

    let mut run = Run { counter: &counter, analysis, schedule: &schedule, planned, warnings: Vec::new() };
    report.measures =
        Diagnostics::gather(analysis.measures.iter().enumerate().map(|(index, measure)| run.measure(index, measure)))?;
    report.warnings.extend(run.warnings.into_iter().chain(report.measures.iter().filter_map(low_coverage)));
    report.pages = run.planned.into_iter().map(|planned| planned.page).collect();
    let zone = matches!(*timeline.periods, Periods::Every(_))
        .then(|| timeline.corpus.timezone.as_ref().map_or("UTC".into(), |zone| zone.value.clone()));
    drop(counter);
    let Schedule { noun, periods, groups, ungrouped, .. } = schedule;
    report.corpora[0].leave_out(ungrouped);
    report.layout = Layout::Timeline(TimelineReport { noun, zone, periods, groups, events, against, sizes });
    Ok(report)
}

struct Run<'a> {
    counter: &'a Counter<'a>,
    analysis: &'a Analysis,
    schedule: &'a Schedule,
    planned: Vec<Planned>,
    warnings: Vec<Warning>,
}

impl Run<'_> {
    fn bins_of(&self, line: usize) -> Range<usize> {
        line * self.schedule.periods.len()..(line + 1) * self.schedule.periods.len()
    }

    fn lines(&self, mut points: impl FnMut(Range<usize>) -> Vec<Option<Value>>) -> Vec<Line> {
        let group = |line| (!self.schedule.groups.is_empty()).then_some(line);
        (0..self.schedule.lines())
            .map(|line| Line { group: group(line), term: None, points: points(self.bins_of(line)) })
            .collect()
    }

    fn measure(&mut self, index: usize, measure: &Measure) -> Result<super::MeasureReport, Diagnostics> {
        let counted = self.counter.count(&measure.text)?;
        let all = 0..counted.table.bins.len();
        require_terms(&counted, measure, all.clone(), "the timeline")?;
        self.warn_of_small_periods(measure, &counted.table);
        let options = match &measure.kind {
            MeasureKind::Shift(options) => options,
            MeasureKind::Group(_) => {
                let bench =
                    Bench::of_periods(self.counter, self.analysis, self.schedule, &self.planned, &measure.place)?;
                return measure_report(
                    self.counter,
                    measure,
                    None,
                    bench.measure(index, &mut self.planned, &mut self.warnings)?,
                );
            }
            MeasureKind::Frequency { terms } => {
                return measure_report(self.counter, measure, None, self.rates(measure, terms)?);
            }
        };
        let shifter = Shifter::new(self.counter, measure, options)?;
        require_scored(&shifter, all, "the timeline")?;
        pages::fill(&mut self.planned, index, &shifter)?;
        let basis = series::basis(shifter.groups.as_deref());
        let outcome = match shifter.formula() {
            Formula::Entropy(_) | Formula::Lexicon(_) => Outcome::Series(SeriesReport {
                subject: Subject::Level,
                lines: self.lines(|bins| series::levels(&shifter, bins)),
                basis,
            }),
            Formula::Jsd(jsd) if self.schedule.groups.is_empty() => {
                let mut report = spread::of_all(&shifter, jsd, self.counter.library.inputs.study.output.max_rows)?;
                report.steps = Some(self.steps(index, &shifter)?);
                report.matrix = Some(spread::matrix(&counted.table, jsd, self.bins_of(0)));
                Outcome::Spread(Box::new(report))
            }
            Formula::Jsd(_) => Outcome::Series(self.gaps(index, &shifter)?),
            Formula::Proportion | Formula::Kld(_) => Outcome::Series(self.steps(index, &shifter)?),
        };
        let whole = shifter.lexicon().map(|_| counted.table.pooled());
        let texts: Vec<&Counts> = whole.iter().collect();
        measure_report(
            self.counter,
            measure,
            shifter.lexicon().map(|(options, scoring)| (options, scoring, &texts[..])),
            outcome,
        )
    }

    fn warn_of_small_periods(&mut self, measure: &Measure, table: &crate::counts::CountTable) {
        let small = table.losses.iter().filter(|losses| losses.sample > 0.0 && losses.kept == 0.0).count();
        if let Some(sample) = measure.text.sample.as_ref().filter(|_| small > 0) {
            let problem = sample.error(format!(
                "the sample leaves out {} with fewer terms",
                wording::counted(small as f64, &self.schedule.noun)
            ));
            let problem = problem.hint("lower `sample` to keep them, or choose a longer period");
            self.warnings.retain(|known| known.problem != problem);
            self.warnings.push(Warning { code: "small-periods", problem });
        }
    }

    /// The headline of each of `pairs`, taken from its page where it has one.
    fn values(&self, index: usize, shifter: &Shifter, pairs: &[Pair]) -> Result<Vec<Option<Value>>, Diagnostic> {
        let value = |shift: &ShiftReport| {
            let (interval, tokens) = (shift.evidence.as_ref().and_then(|evidence| evidence.interval), shift.tokens[1]);
            Value { value: shift.shift.headline, expected: None, interval, count: tokens, tokens }
        };
        let on_page = |pair: &Pair| {
            self.planned.iter().find(|planned| planned.pair.as_ref() == Some(pair))?.shift(index).map(value)
        };
        if let Some(values) = pairs.iter().map(|pair| on_page(pair).map(Some)).collect() {
            return Ok(values);
        }
        let sides = Sides::new(&shifter.counted.table.bins, 1, pairs);
        for [first, second] in pairs {
            let names = [first, second].map(|side| {
                side.bins()
                    .map(|bin| self.schedule.periods[bin % self.schedule.periods.len()].name.label.as_str())
                    .collect::<String>()
            });
            shifter.require_defined([&sides.of(first)[0], &sides.of(second)[0]], [&names[0], &names[1]])?;
        }
        Ok(shifter.shifts(pairs, Depth::Totals)?.iter().map(|shift| shift.as_ref().map(value)).collect())
    }

    /// Each period against the last one before it that has text.
    fn steps(&self, index: usize, shifter: &Shifter) -> Result<SeriesReport, Diagnostic> {
        let table = &shifter.counted.table;
        let mut lines = self.lines(|bins| vec![None; bins.len()]);
        for (line, Line { points, .. }) in lines.iter_mut().enumerate() {
            let bins = self.bins_of(line);
            let filled: Vec<usize> = bins.clone().filter(|&bin| !table.bins[bin].is_empty()).collect();
            let pairs: Vec<Pair> = filled.windows(2).map(|two| [Side::One(two[0]), Side::One(two[1])]).collect();
            let mut values = self.values(index, shifter, &pairs)?;
            if let Formula::Jsd(jsd) = shifter.formula() {
                let whole = series::whole(table, bins.clone());
                values.par_iter_mut().zip(filled.par_windows(2)).for_each(|(value, two)| {
                    value
                        .iter_mut()
                        .for_each(|value| value.expected = whole.jsd(jsd, [table.bins[two[0]].total(), value.tokens]));
                });
            }
            filled.iter().skip(1).zip(values).for_each(|(bin, value)| points[bin - bins.start] = value);
        }
        Ok(SeriesReport { subject: Subject::Step, lines, basis: series::basis(shifter.groups.as_deref()) })
    }

    /// The divergence between the groups within each period.
    fn gaps(&self, index: usize, shifter: &Shifter) -> Result<SeriesReport, Diagnostic> {
        let (table, periods) = (&shifter.counted.table, self.schedule.periods.len());
        let Formula::Jsd(jsd) = shifter.formula() else { return self.steps(index, shifter) };
        let filled = |period: usize| {
            (period..table.bins.len()).step_by(periods).filter(|&bin| !table.bins[bin].is_empty()).collect::<Vec<_>>()
        };
        let twos: Vec<(usize, Pair)> = (0..periods)
            .filter_map(|period| Some((period, <[usize; 2]>::try_from(filled(period)).ok()?.map(Side::One))))
            .collect();
        let mut points = vec![None; periods];
        let values = self.values(index, shifter, &twos.iter().map(|(_, pair)| pair.clone()).collect::<Vec<_>>())?;
        twos.iter().zip(values).for_each(|(&(period, _), value)| points[period] = value);
        points.par_iter_mut().enumerate().for_each(|(period, point)| {
            let bins = filled(period);
            let texts: Vec<&Counts> = bins.iter().map(|&bin| &table.bins[bin]).collect();
            let sizes: Vec<f64> = texts.iter().map(|counts| counts.total()).collect();
            if bins.len() > 2 {
                let value = jsd.spread(&texts, 0).total;
                let interval = shifter
                    .groups
                    .as_ref()
                    .and_then(|groups| series::spread_interval(table, groups, jsd, &bins, value));
                *point = Some(Value { value, interval, ..Value::default() });
            }
            if let Some(point) = point {
                (point.count, point.tokens) = (sizes.iter().sum(), sizes.iter().sum());
                point.expected = crate::measure::Whole::new(&Counts::sum(&texts)).split(jsd, &sizes);
            }
        });
        Ok(SeriesReport {
            subject: Subject::Gap,
            lines: vec![Line { group: None, term: None, points }],
            basis: series::basis(shifter.groups.as_deref()),
        })
    }

    fn rates(&mut self, measure: &Measure, terms: &[Located<String>]) -> Result<Outcome, Diagnostics> {
        let (library, mut lines, mut basis) = (self.counter.library, Vec::new(), None);
        let is_counts =
            self.counter.count(&measure.text)?.divided.corpora.iter().any(|corpus| corpus.weights.is_some());
        for written in terms {
            let spelt = library.spell(written, &measure.text, is_counts)?;
            // A term of several words is counted among the n-grams of its own length.
            let counted = self.counter.count(&crate::manifest::TextSettings {
                ngrams: spelt.as_ref().map_or(1, Vec::len).into(),
                ..measure.text.clone()
            })?;
            let (table, groups) = (&counted.table, self.counter.groups(&counted)?);
            let term =
                spelt.and_then(|spelt| if spelt.len() == 1 { Some(spelt[0]) } else { table.terms.find_gram(&spelt) });
            if term.is_none_or(|term| table.bins.iter().all(|counts| counts.get(term) == 0.0)) {
                let problem =
                    written.error(format!("`{}` never occurs in this timeline, so its line is at 0", written.value));
                self.warnings.push(Warning {
                    code: "absent-term",
                    problem: problem.hint("check its spelling, and that `text` does not take it out"),
                });
            }
            let own = self.lines(|bins| series::rates(table, groups.as_deref(), term, bins));
            lines.extend(own.into_iter().map(|line| Line { term: Some(written.value.clone()), ..line }));
            basis = series::basis(groups.as_deref());
        }
        Ok(Outcome::Series(SeriesReport { subject: Subject::Level, lines, basis }))
    }
}
