//! Words each result, and lays out its charts and tables. All of it is plain data, in the marked sentences of `prose`.

mod audit;
mod citation;
mod evidence;
mod finding;
mod formula;
mod groups;
mod ledger;
mod methods;
mod overview;
mod periods;
mod sensitivity;
mod series;
mod shift;
mod spread;
mod voice;
mod withheld;

pub use audit::{term_uses, uses_file};
pub use evidence::{Verdict, verdict_key};
pub use formula::mathml;
pub use groups::page_parts;
pub use methods::{Methods, methods};
pub use overview::{cautions, page_cautions, page_scope, parts, scope, title};
pub use withheld::advice as withholding_advice;

use self::formula::Method;
use self::voice::Voice;
use super::prose;
use super::table::Table;
use crate::analysis::{AnalysisReport, Bar, Outcome, Page, Report};
use crate::figure::{Chart, Tip};
use crate::wording::shortened;

/// What one measure found, in a sentence.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The measure's id.
    pub id: String,
    pub title: String,
    pub(super) sentence: String,
    pub verdict: Option<Verdict>,
}

impl Finding {
    pub fn plain(&self) -> String {
        prose::plain(&self.sentence)
    }
}

/// One measure on one page.
pub struct Section<'a> {
    pub finding: Finding,
    /// What qualifies the finding.
    pub details: Vec<String>,
    pub blocks: Vec<Block<'a>>,
    pub method: Method,
    /// The bars that have excerpts, and the labels of their sides.
    pub uses: Vec<&'a Bar>,
    pub labels: Vec<String>,
}

#[derive(Default)]
pub struct Block<'a> {
    pub heading: Option<String>,
    pub paragraphs: Vec<String>,
    pub items: Vec<String>,
    pub figure: Option<Figure>,
    pub table: Option<Table<'a>>,
}

pub struct Figure {
    /// Its files' name, without an extension.
    pub name: String,
    pub chart: Chart,
    pub width_px: f64,
    /// How to read it.
    pub caption: String,
}

fn tip<'a>(heading: &str, values: impl IntoIterator<Item = (&'a str, String)>) -> Tip {
    let values = values.into_iter().map(|(label, value)| (label.into(), value)).collect();
    Tip { heading: shortened(heading, 300).into_owned(), values }
}

/// How many times the smallest of `sizes` the largest is, if that is enough to sway a measure.
fn imbalance(sizes: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let times = sizes.clone().fold(0.0, f64::max) / sizes.fold(f64::INFINITY, f64::min);
    (times >= 2.0).then_some(times)
}

fn finding(voice: &Voice, outcome: &Outcome) -> Finding {
    let (sentence, verdict) = match outcome {
        Outcome::Shift(report) => (finding::sentence(voice, report), evidence::verdict(voice, report)),
        Outcome::Spread(report) => (spread::sentence(voice, report), None),
        Outcome::Series(report) => (series::sentence(voice, report), None),
        Outcome::Group(outcome) => (groups::sentence(voice, outcome), None),
    };
    // A name may end in a full stop of its own.
    let sentence =
        sentence.strip_suffix('.').filter(|rest| rest.ends_with('.')).map_or(sentence.clone(), str::to_owned);
    Finding { id: voice.measure.spec.id.clone(), title: voice.title(), sentence, verdict }
}

/// With a sentence on the terms that it withholds, if it lists any.
fn section<'a>(voice: &Voice<'a>, outcome: &'a Outcome) -> (Section<'a>, Option<String>) {
    let (mut details, mut blocks) = match outcome {
        Outcome::Shift(report) => (finding::details(voice, report), shift::blocks(voice, report)),
        Outcome::Spread(report) => (spread::details(voice, report), spread::blocks(voice, report)),
        Outcome::Series(report) => (series::details(voice, report), vec![series::block(voice, report, "")]),
        Outcome::Group(outcome) => groups::body(voice, outcome),
    };
    details.extend(groups::levels_note(voice));
    groups::fit(voice, &mut blocks);
    let bars = outcome.as_shift().into_iter().flat_map(|report| &report.bars);
    let withheld = withheld::mark(voice, &mut blocks);
    let section = Section {
        finding: finding(voice, outcome),
        details,
        blocks,
        method: formula::method(voice, outcome),
        uses: bars.filter(|bar| audit::has_excerpts(bar)).collect(),
        labels: voice.labels.clone(),
    };
    (section, withheld)
}

pub fn findings(report: &Report, analysis: &AnalysisReport) -> Vec<Finding> {
    analysis
        .measures
        .iter()
        .map(|measure| finding(&Voice::new(report, analysis, measure, None), &measure.outcome))
        .collect()
}

pub fn sections<'a>(report: &'a Report, analysis: &'a AnalysisReport) -> Vec<Section<'a>> {
    let measures = analysis.measures.iter();
    withheld::tell_once(measures.map(|measure| section(&Voice::new(report, analysis, measure, None), &measure.outcome)))
}

pub fn page_sections<'a>(report: &'a Report, analysis: &'a AnalysisReport, page: &'a Page) -> Vec<Section<'a>> {
    let voice = |index: usize| Voice::new(report, analysis, &analysis.measures[index], Some(page));
    withheld::tell_once(page.outcomes.iter().map(|(index, outcome)| section(&voice(*index), outcome)))
}

/// The graph of a comparison's measure, if that is a word shift.
pub fn shift_chart(report: &Report, analysis: &AnalysisReport, measure: usize) -> Option<Chart> {
    let measure = &analysis.measures[measure];
    Some(shift::chart(&Voice::new(report, analysis, measure, None), measure.outcome.as_shift()?))
}
