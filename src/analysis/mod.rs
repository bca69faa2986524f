//! Turns a `Study` into a [`Report`] of plain data: plans the reading and runs the measures. Knows nothing of drawing.

mod audit;
mod comparison;
mod context;
mod corpora;
mod count;
mod counter;
mod groups;
mod inputs;
mod library;
mod misread;
mod overlap;
mod pages;
mod pair;
mod periods;
mod phrases;
mod privacy;
mod report;
mod sensitivity;
mod series;
mod significance;
mod spread;
mod timeline;

pub use context::{Context, ContextQuery, context};
pub use count::{CountQuery, CountedRows, DateUnit, Served, count};
pub use groups::SHORTEST_PARAGRAPH;
pub use groups::report::*;
pub use inputs::Inputs;
pub use pages::MOST_PAGES_BY_DEFAULT;
pub use privacy::{FEWEST_DOCUMENTS, Privacy, PublicTerms, Withheld};
pub use report::*;
pub use significance::MANY_TESTS;

use self::library::Library;
use crate::diagnostic::Diagnostics;
use crate::manifest::{Analysis, Design};
use crate::tape::{Limits, Progress};

/// Reads the corpora, once, and runs every analysis.
pub fn run(inputs: &Inputs, limits: Limits, progress: Progress) -> Result<Report, Diagnostics> {
    let study = inputs.study;
    let library = Library::read(inputs, &inputs.plan, limits, progress)?;
    let mut analyses = Diagnostics::gather(study.analyses.iter().map(|analysis| analyse(&library, analysis)))?;
    significance::allow_for_many(&mut analyses);
    Ok(Report {
        title: study.title.clone(),
        authors: study.authors.clone(),
        uncertainty: study.uncertainty,
        files: library.files(),
        list_entries: inputs.list_entries(),
        left_out: library.left_out(),
        cached_files: library.cached_files(),
        analyses,
    })
}

fn analyse(library: &Library, analysis: &Analysis) -> Result<AnalysisReport, Diagnostics> {
    let mut report = match &analysis.design {
        Design::Comparison(_) => comparison::run(library, analysis),
        Design::Timeline(timeline) => timeline::run(library, analysis, timeline),
        Design::Groups(groups) => groups::run(library, analysis, groups),
    }?;
    privacy::redact(library.inputs.study, analysis, &mut report);
    Ok(report)
}
