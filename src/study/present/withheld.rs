//! What an analysis's methods, and the author's terminal, say of the terms that are withheld.

use crate::study::report::{AnalysisReport, Report};
use crate::tables::privacy::FEWEST_DOCUMENTS;
use crate::wording::counted;

/// How many terms each of the analysis's tables withholds, if any.
fn withheld_terms(analysis: &AnalysisReport) -> impl Iterator<Item = usize> {
    let of_measures = analysis.measures.iter().filter_map(|measure| measure.withheld);
    let of_list = analysis.words.as_ref().map(|words| words.terms.withheld);
    of_measures.chain(of_list).map(|withheld| withheld.terms).filter(|&terms| terms > 0)
}

/// The rule, for the methods of an analysis that withholds any term.
pub fn method(analysis: &AnalysisReport) -> Option<String> {
    withheld_terms(analysis).next()?;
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

/// What the site withholds, and how to publish it.
pub fn withholding_advice(report: &Report) -> Option<String> {
    let private = report.analyses.iter().filter(|analysis| analysis.privacy.is_private);
    let most = counted(private.flat_map(withheld_terms).max()? as f64, "term");
    Some(format!(
        "up to {most} that could identify someone; for public text, set `output: {{private: false}}` in a manifest"
    ))
}
