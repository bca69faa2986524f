//! What a site says of the terms that it withholds.

use super::voice::Voice;
use super::{Block, Section};
use crate::analysis::{AnalysisReport, FEWEST_DOCUMENTS, MeasureReport, Report};
use crate::site::table::Cell;
use crate::wording::{counted, percent, plain};

/// The unranked row for so many withheld `terms`, if there are any, with their `sums` by column.
pub fn row<'a>(
    terms: usize,
    sums: impl IntoIterator<Item = (&'static str, f64)>,
) -> Option<Vec<(&'static str, Cell<'a>)>> {
    // With phrases, it is the single terms that add up to the total.
    let names = [
        ("term", format!("({} withheld)", plain(terms as f64)).into()),
        ("n", Cell::Number(1.0)),
        ("shown", false.into()),
    ];
    (terms > 0).then(|| names.into_iter().chain(sums.into_iter().map(|(key, sum)| (key, sum.into()))).collect())
}

fn lists_terms(block: &Block) -> bool {
    block.table.iter().flat_map(|table| &table.columns).any(|column| column.key == Some("term"))
}

/// Adds a footnote to each figure of terms, and returns a sentence on how many are withheld if there is any such.
pub fn mark(voice: &Voice, blocks: &mut [Block]) -> Option<String> {
    let (withheld, all) = (voice.measure.withheld()?, voice.measure.terms.first()?.counted());
    let nouns = voice.nouns();
    let mut listing: Vec<&mut Block> = blocks.iter_mut().filter(|block| lists_terms(block)).collect();
    for figure in listing.iter_mut().flat_map(|block| &mut block.figure) {
        figure.chart.footnotes.push(format!("Withheld {nouns} count in the results, but have no name or rank."));
    }
    let bigrams = voice.measure.terms.get(1).map(|bigrams| bigrams.withheld.terms).filter(|&terms| terms > 0);
    let noun = if bigrams.is_some() { "word" } else { voice.noun() };
    let bigrams = bigrams.map(|terms| format!(", and {}", counted(terms as f64, "bigram"))).unwrap_or_default();
    let sentence = format!(
        "For privacy, this analysis withholds {} of its {} ({} of the text){bigrams}. Every result still counts them.",
        plain(withheld.terms as f64),
        counted(all as f64, &format!("distinct {noun}")),
        percent(withheld.uses / voice.measure.terms[0].uses),
    );
    (!listing.is_empty()).then_some(sentence)
}

/// Adds each section's sentence from [`mark`] to its details, unless the page has just said the same.
pub fn tell_once<'a>(sections: impl Iterator<Item = (Section<'a>, Option<String>)>) -> Vec<Section<'a>> {
    let mut last = None;
    let told = |(mut section, sentence): (Section<'a>, Option<String>)| {
        if sentence.is_some() && sentence != last {
            section.details.extend(sentence.clone());
            last = sentence;
        }
        section
    };
    sections.map(told).collect()
}

/// The rule, for the methods of an analysis that withholds any term.
pub fn method(analysis: &AnalysisReport) -> Option<String> {
    analysis.measures.iter().find_map(MeasureReport::withheld)?;
    let rule = if analysis.privacy.is_private {
        format!(
            "Terms that could identify someone were withheld: e-mail addresses and, in an analysis of \
             {FEWEST_DOCUMENTS} documents or more, terms that only one document uses, fewer than five times, or that \
             have a run of seven digits, unless a lexicon scores them."
        )
    } else {
        "Some terms were withheld when the text was counted.".into()
    };
    Some(format!(
        "{rule} They count in every total, interval and test, but have no name or rank, and a table sums them in its \
         last row."
    ))
}

/// For the author's terminal: what the site withholds, and how to publish it.
pub fn advice(report: &Report) -> Option<String> {
    let private = report.analyses.iter().filter(|analysis| analysis.privacy.is_private);
    let most = private.flat_map(|analysis| &analysis.measures).filter_map(MeasureReport::withheld);
    let terms = most.map(|withheld| withheld.terms).max()?;
    Some(format!(
        "up to {} that could identify someone; for public text, set `output: {{private: false}}` in a manifest",
        counted(terms as f64, "term")
    ))
}
