//! An analysis of groups: every measure across them, with a page for each.
//!
//! The measures that are not word shifts live here too. A [`Bench`] runs them on any bins, be they groups, the two
//! sides of a comparison or the periods of a timeline.

mod bench;
mod complexity;
mod contrast;
mod documents;
mod leaders;
mod likeness;
mod members;
mod passage;
mod plan;
pub(super) mod report;
mod shifts;
mod typicality;

pub use bench::Bench;
pub use passage::SHORTEST_PARAGRAPH;

use self::members::Membership;
use self::report::GroupsReport;
use super::comparison::low_coverage;
use super::corpora::{self, measure_report};
use super::counter::Counter;
use super::library::Library;
use super::{AnalysisReport, Layout, privacy};
use crate::diagnostic::Diagnostics;
use crate::manifest::{Analysis, Groups, MeasureKind, Members};

pub fn run(library: &Library, analysis: &Analysis, groups: &Groups) -> Result<AnalysisReport, Diagnostics> {
    let membership = Membership::new(library, analysis, groups)?;
    let names = privacy::public_names(&membership.values, &analysis.text);
    let divide = |corpora: &[_]| membership.divide(corpora);
    let mut counter = Counter::new(library, analysis, analysis.design.corpora(), &divide);
    counter.by = analysis.design.by().map(|field| field.as_str());
    let by = if let Members::By(_, field) = &groups.members { Some(field.value.clone()) } else { None };
    let bins_of = |corpus| if by.is_some() { 0..names.len() } else { corpus..corpus + 1 };
    let mut report = corpora::begin(&counter, analysis, Layout::Comparison, bins_of)?;
    report.corpora[0].leave_out(membership.ungrouped);
    report.warnings.extend(membership.warnings.iter().cloned());

    let sizes = corpora::bin_sizes(&*counter.count(&analysis.text)?)?;
    let (against, mut planned) = plan::pages(groups, &membership.values, &names, &sizes)?;
    let bench = Bench::new(&counter, analysis, names, sizes, &planned);
    let mut shifters = Vec::new();
    let measures = analysis.measures.iter().enumerate().map(|(index, measure)| {
        members::require_text(&bench, measure, by.is_none(), &mut report.warnings)?;
        let MeasureKind::Shift(options) = &measure.kind else {
            return measure_report(&counter, measure, None, bench.measure(index, &mut planned, &mut report.warnings)?);
        };
        let (shifter, found) = shifts::measure(&bench, index, options, &mut planned)?;
        shifters.push((index, shifter));
        Ok(found)
    });
    report.measures = Diagnostics::gather(measures)?;
    shifts::test_pages(&counter, shifters, &mut planned)?;
    report.warnings.extend(report.measures.iter().filter_map(low_coverage));
    report.pages = planned.into_iter().map(|planned| planned.page).collect();
    report.layout = Layout::Groups(GroupsReport { roster: bench.roster, by, against });
    Ok(report)
}
