//! Warns of text that was misread or skipped, and of filters and lists that match nothing.

use super::misread;
use crate::counts::Selected;
use crate::diagnostic::{Diagnostic, Diagnostics, Warning, WarningKind, Warnings};
use crate::inputs::Tapes;
use crate::settings::{TextSettings, WordList};
use crate::study::analysis::Analysis;
use crate::wording::counted;

/// `selected` are the corpora of `analysis` under its own tokenizer.
pub fn corpora(tapes: &Tapes, analysis: &Analysis, selected: &[Selected]) -> Result<Warnings, Diagnostics> {
    let mut warnings = Warnings::default();
    warnings.extend(misread::in_analysis(tapes, analysis, selected)?);
    for (index, corpus) in selected.iter().enumerate() {
        let unmatched = corpus.fields.unmatched_values().into_iter();
        warnings.extend(unmatched.map(|problem| WarningKind::UnmatchedValue.of(problem)));
        // Corpora that filter one folder skip the same files.
        if selected[..index].iter().all(|earlier| earlier.ledger.skipped_files != corpus.ledger.skipped_files) {
            warnings.extend(skipped_files(corpus));
        }
    }
    if !selected.iter().any(Selected::is_count_table) {
        warnings.extend(unmatched_entry(analysis));
    }
    Ok(warnings)
}

fn skipped_files(selected: &Selected) -> Option<Warning> {
    let (corpus, skipped) = (selected.corpus(), &selected.ledger.skipped_files);
    let (files, first) = (counted(skipped.len() as f64, "file"), skipped.first()?);
    let problem = Diagnostic::new(format!("`{}` has {files} in no readable format, such as `{first}`", corpus.name));
    let hint =
        "convert any that belong in the corpus to text; a glob such as `folder/*.txt` leaves the others out on purpose";
    Some(WarningKind::SkippedFiles.of(problem.at(&corpus.place).hint(hint)))
}

/// Warns if a list in the manifest has an entry that the tokenizer would split, so that it takes nothing out.
fn unmatched_entry(analysis: &Analysis) -> Option<Warning> {
    let has_ngrams =
        analysis.texts().any(|text| *text.ngrams > 1) || analysis.measures.iter().any(|measure| measure.needs.bigrams);
    let entry = analysis.texts().find_map(|text| {
        let can_match_ngram = |entry: &str| has_ngrams && entry.contains(' ');
        listed_entries(text).find(|entry| text.tokenizing.tokens(entry).len() > 1 && !can_match_ngram(entry))
    })?;
    let problem = Diagnostic::new(format!("`{entry}` is several tokens, so listing it takes nothing out"));
    let pattern = regex::escape(entry);
    let hint = format!("list its words one by one, or take it out of the text with `remove: ['(?i){pattern}']`");
    Some(WarningKind::UnmatchedEntry.of(problem.at(&analysis.place).hint(hint)))
}

/// The entries of `exclude` and `stop_words` that are written in the manifest itself.
fn listed_entries(text: &TextSettings) -> impl Iterator<Item = &String> {
    text.words.exclude.iter().chain(&text.words.stop_words).flat_map(|list| match list {
        WordList::Words(words) => &words[..],
        WordList::Language(_) | WordList::File(_) => &[],
    })
}
