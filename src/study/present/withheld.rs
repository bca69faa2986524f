//! What an analysis's methods, and the author's terminal, say of the terms that are withheld.

use crate::study::report::{AnalysisReport, Report};
use crate::tables::privacy::FEWEST_DOCUMENTS;
use crate::wording::counted;

/// The rule, for the methods of an analysis that withholds any term.
pub fn method(analysis: &AnalysisReport) -> Option<String> {
    if analysis.measures.iter().all(|measure| measure.withheld.is_none()) {
        return None;
    }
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
    let withheld = private.flat_map(|analysis| &analysis.measures).filter_map(|measure| measure.withheld);
    let most = counted(withheld.map(|withheld| withheld.terms).max()? as f64, "term");
    Some(format!(
        "up to {most} that could identify someone; for public text, set `output: {{private: false}}` in a manifest"
    ))
}
