//! The word shift measures across groups and on their pages.

use rayon::prelude::*;

use super::Bench;
use crate::analysis::comparison::require_scored;
use crate::analysis::corpora::measure_report;
use crate::analysis::counter::Counter;
use crate::analysis::pages::{self, Planned};
use crate::analysis::pair::{Depth, Pair, Shifter, Side, Sides};
use crate::analysis::{
    Line, MeasureReport, Outcome, SeriesReport, ShiftReport, Subject, Value, series, significance, spread,
};
use crate::counts::Counts;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::manifest::ShiftOptions;
use crate::measure::{Formula, TermClasses};

/// With more pairs than this, their pages have intervals but no p-values.
const MOST_TESTED: usize = 100;

pub fn measure<'a>(
    bench: &Bench<'a>,
    index: usize,
    options: &'a ShiftOptions,
    planned: &mut [Planned],
) -> Result<(Shifter<'a>, MeasureReport), Diagnostics> {
    let shifter = Shifter::new(bench.counter, &bench.analysis.measures[index], options)?;
    let all = 0..bench.roster.names.len();
    require_scored(&shifter, all.clone(), "the groups")?;
    let first_pair = planned.partition_point(|planned| planned.pair.is_none());
    pages::fill(&mut planned[first_pair..], index, &shifter)?;
    let series = |points| {
        let (lines, basis) = (vec![Line { group: None, term: None, points }], series::basis(shifter.groups.as_deref()));
        Outcome::Series(SeriesReport { subject: Subject::Level, lines, basis })
    };
    let outcome = match shifter.formula() {
        Formula::Entropy(_) | Formula::Lexicon(_) => series(series::levels(&shifter, all)),
        Formula::Jsd(jsd) => Outcome::Spread(Box::new(spread::of_all(&shifter, jsd, bench.max_rows())?)),
        Formula::Proportion | Formula::Kld(_) => series(from_the_rest(&shifter, &bench.roster.names)?),
    };
    let whole = shifter.lexicon().map(|_| shifter.counted.table.pooled());
    let texts: Vec<&Counts> = whole.iter().collect();
    let scoring = shifter.lexicon().map(|(options, scoring)| (options, scoring, &texts[..]));
    let report = measure_report(bench.counter, shifter.measure, scoring, outcome)?;
    Ok((shifter, report))
}

/// Each group's divergence from all the others. Among many it has no interval, which costs the whole vocabulary for each.
fn from_the_rest(shifter: &Shifter, names: &[String]) -> Result<Vec<Option<Value>>, Diagnostic> {
    let pair = |group| [Side::Rest { among: 0..names.len(), except: group }, Side::One(group)];
    let pairs: Vec<Pair> = (0..names.len()).map(pair).collect();
    if let Formula::Kld(_) = shifter.formula() {
        let sides = Sides::new(&shifter.counted.table.bins, 1, &pairs);
        for ([rest, own], name) in pairs.iter().zip(names) {
            shifter.require_defined([&sides.of(rest)[0], &sides.of(own)[0]], ["the rest", name])?;
        }
    }
    if names.len() > MOST_TESTED {
        let (table, formula) = (&shifter.counted.table, shifter.formula());
        let term_classes = TermClasses::new(&table.pooled(), |_| 0.0);
        let value = |own: &Counts| {
            let (entries, tokens) = (term_classes.against_rest(own), own.total());
            let sizes = formula.sizes(entries.iter().copied());
            let value = (tokens > 0.0 && sizes[1] > 0.0).then(|| formula.headline(&entries, sizes))?;
            Some(Value { value, count: tokens, tokens, ..Value::default() })
        };
        return Ok(table.bins.par_iter().map(value).collect());
    }
    let value = |shift: ShiftReport| {
        let (interval, tokens) = (shift.evidence.and_then(|evidence| evidence.interval), shift.tokens[1]);
        Value { value: shift.shift.headline, expected: None, interval, count: tokens, tokens }
    };
    Ok(shifter.shifts(&pairs, Depth::Totals)?.into_iter().map(|shift| shift.map(value)).collect())
}

/// Tests the shifts on every page, if those are few enough. Each shifter comes with the index of its measure.
pub fn test_pages(
    counter: &Counter,
    shifters: Vec<(usize, Shifter)>,
    planned: &mut [Planned],
) -> Result<(), Diagnostic> {
    let (indices, shifters): (Vec<usize>, Vec<Shifter>) = shifters.into_iter().unzip();
    if planned.iter().filter(|page| page.pair.is_some()).count() > MOST_TESTED {
        return Ok(());
    }
    planned.par_iter_mut().try_for_each(|Planned { page, pair, .. }| {
        let mut reports: Vec<Option<&mut ShiftReport>> = indices.iter().map(|_| None).collect();
        for (index, outcome) in &mut page.outcomes {
            if let (Ok(slot), Outcome::Shift(shift)) = (indices.binary_search(index), outcome) {
                reports[slot] = Some(shift);
            }
        }
        pair.iter().try_for_each(|pair| significance::add_tests(counter, &shifters, pair, &mut reports))
    })
}
