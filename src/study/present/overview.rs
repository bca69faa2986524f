//! What a page says of an analysis as a whole: its title, its extent and its cautions.

use crate::diagnostic::Audience;
use crate::parts::{CorpusSummary, Page, Shape, TextSize};
use crate::section::{prose, titles};
use crate::study::report::AnalysisReport;
use crate::wording::{self, counted};

pub fn title(analysis: &AnalysisReport) -> String {
    const MOST_NAMED: usize = 4;
    if let Some(title) = &analysis.title {
        return title.clone();
    }
    let parts = &analysis.parts;
    let labels = wording::listed(parts.corpora.iter().map(|corpus| &corpus.label));
    match parts.shape {
        Shape::Pair => labels,
        Shape::Sequence => format!("{labels}, by {}", parts.noun),
        Shape::Set if parts.corpora.len() > MOST_NAMED => counted(parts.corpora.len() as f64, "corpus"),
        Shape::Set => labels + &titles::by_field(parts),
    }
}

/// What the analysis's own `text` counts.
pub fn noun(analysis: &AnalysisReport) -> &'static str {
    if *analysis.text.ngrams > 1 || analysis.parts.has_count_table() { "term" } else { "word" }
}

/// `Speeches: 1,000 words in 6 documents`.
fn extent(analysis: &AnalysisReport, label: &str, size: TextSize) -> String {
    let terms = counted(size.tokens.round(), noun(analysis));
    let corpora = &analysis.parts.corpora;
    let are_like_tables = corpora.iter().all(|corpus| corpus.is_count_table && corpus.unit == corpora[0].unit);
    if are_like_tables {
        format!("{label}: {terms}{}", from_units(&corpora[0], size.documents))
    } else {
        format!("{label}: {terms} in {}", counted(size.documents as f64, "document"))
    }
}

/// ` from 6 speeches`. A count table does not know its documents, only its units if it has any.
pub fn from_units(table: &CorpusSummary, units: u64) -> String {
    let from = |_| format!(" from {}", counted(units as f64, &wording::inert(table.unit_noun()).replace('_', " ")));
    table.unit.as_ref().map(from).unwrap_or_default()
}

/// `, 1960 to 1969`, or nothing for a corpus without dates.
pub fn dates(corpus: &CorpusSummary) -> String {
    match &corpus.ledger.dates {
        Some([first, last]) if first == last => format!(", {first}"),
        Some([first, last]) => format!(", {first} to {last}"),
        None => String::new(),
    }
}

/// How much text the analysis covers, in a line.
pub fn scope(analysis: &AnalysisReport) -> String {
    const MOST_NAMED: usize = 3;
    let corpora = &analysis.parts.corpora;
    if corpora.len() > MOST_NAMED {
        let size = TextSize::sum(corpora.iter().map(CorpusSummary::size));
        return extent(analysis, &counted(corpora.len() as f64, "corpus"), size);
    }
    let of_corpus =
        |corpus: &CorpusSummary| extent(analysis, &wording::opening(&corpus.label), corpus.size()) + &dates(corpus);
    corpora.iter().map(of_corpus).collect::<Vec<_>>().join(" · ")
}

pub fn page_scope(analysis: &AnalysisReport, page: &Page) -> String {
    let sized = analysis.parts.labels(page).into_iter().zip(analysis.parts.sizes_on(page));
    let extents: Vec<String> = sized.map(|(label, size)| extent(analysis, &wording::opening(&label), size)).collect();
    extents.join(" · ")
}

/// Those warnings that change how a reader should take the results, and that no finding states already.
pub fn cautions(analysis: &AnalysisReport) -> Vec<String> {
    let for_readers = analysis.warnings.iter().filter(|warning| warning.kind.audience() == Audience::Readers);
    for_readers.map(|warning| prose::from_message(&warning.problem.message)).collect()
}

/// Names each of the page's periods that the corpus only partly covers.
pub fn page_cautions(analysis: &AnalysisReport, page: &Page) -> Vec<String> {
    analysis.parts.partial_periods(page).iter().map(|message| prose::from_message(message)).collect()
}
