//! Warns of what an analysis's terms show or hide.

use foldhash::HashSet;

use crate::counts::OpaqueName;
use crate::diagnostic::{Diagnostic, Warning, WarningKind};
use crate::parts::Parts;
use crate::study::analysis::Analysis;
use crate::study::measure_list::ListedMeasure;
use crate::study::privacy::Privacy;
use crate::tables::MeasuredText;
use crate::tables::privacy::keeps_emails;
use crate::text::{Tokenizer, find_email};

/// `texts` are those of the analysis's measures.
pub fn terms<'a>(
    analysis: &Analysis,
    privacy: Privacy,
    parts: &Parts,
    texts: impl Iterator<Item = &'a MeasuredText>,
) -> Vec<Warning> {
    let (mut warnings, texts) = (Vec::new(), Vec::from_iter(texts));
    if !privacy.is_private {
        warnings.extend(addresses_shown(analysis, &texts));
    }
    if parts.has_count_table() {
        warnings.extend(separate_tables(analysis, parts, &texts));
    }
    warnings
}

/// Only the `words` tokenizer drops e-mail addresses, and the author of a public analysis with another may not expect
/// that.
fn addresses_shown(analysis: &Analysis, texts: &[&MeasuredText]) -> Option<Warning> {
    let shows_one = |(measure, measured): &(&ListedMeasure, &&MeasuredText)| {
        let text = &measure.settings.text;
        let may_surprise = text.tokenizing.tokenizer != Tokenizer::Words && !keeps_emails(text);
        let mut names = measured.terms.iter().flat_map(|terms| terms.shown_names());
        may_surprise && names.any(|name| find_email(&name).is_some())
    };
    let (measure, _) = analysis.measures.iter().zip(texts).find(shows_one)?;
    let problem = Diagnostic::new(format!("the site lists e-mail addresses among the terms of `{}`", analysis.id));
    let hint = r"take them out with `text: {remove: ['\S+@\S+']}`, or accept them with `keep: [emails]`";
    Some(WarningKind::AddressesShown.of(problem.at(&measure.settings.place).hint(hint)))
}

/// An opaque name meets only those of its own series, so its term seems absent from any other text.
fn separate_tables(analysis: &Analysis, parts: &Parts, texts: &[&MeasuredText]) -> Option<Warning> {
    let mut series = HashSet::default();
    for terms in texts.iter().flat_map(|text| text.all_terms()) {
        series.extend(terms.withheld_words().filter_map(OpaqueName::parse).map(|name| name.series));
    }
    let has_text = parts.corpora.iter().any(|corpus| !corpus.is_count_table);
    if series.len() + usize::from(has_text) <= 1 {
        return None;
    }
    let problem = Diagnostic::new(
        "a count table has withheld terms that the other text may spell or name otherwise, which makes them look less \
         alike",
    );
    let hint = "count each corpus from one study that compares them all, or with `output: {private: false}`";
    Some(WarningKind::SeparateTables.of(problem.at(&analysis.place).hint(hint)))
}
