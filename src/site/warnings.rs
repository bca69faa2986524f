//! Every warning of a build: those of its analyses, and those that show only once the site is laid out.

use std::collections::BTreeMap;

use super::chapter::{Chapter, highlights};
use crate::analysis::{Report, Warning};
use crate::diagnostic::Located;
use crate::figure::Renderer;
use crate::wording::without_contacts;

/// Each with the id of the analysis that it is about.
pub fn of(renderer: &Renderer, chapters: &[Chapter]) -> Vec<(Option<String>, Warning)> {
    let of_analyses = chapters.iter().flat_map(|chapter| {
        chapter.analysis.warnings.iter().cloned().map(|warning| (Some(chapter.analysis.id.clone()), warning))
    });
    let of_fonts = renderer.missing_fonts().into_iter().map(|problem| Warning { code: "missing-font", problem });
    let of_site = of_fonts.chain(unseen_marks(chapters)).map(|warning| (None, warning));
    let mut warnings: Vec<(Option<String>, Warning)> = Vec::new();
    // A warning about a corpus is the same for every analysis that uses it.
    for (analysis, warning) in of_analyses.chain(of_site) {
        if warnings.iter().all(|(_, known)| known.problem != warning.problem) {
            warnings.push((analysis, warning));
        }
    }
    warnings
}

/// The codes whose messages name only what a site shows anyway. A new code is taken to name more until it is listed.
const FIT_TO_PUBLISH: [&str; 17] = [
    "absent-term",
    "addresses-shown",
    "empty-groups",
    "encoded-twice",
    "event-outside",
    "few-documents",
    "lone-documents",
    "low-coverage",
    "missing-font",
    "no-flesch",
    "separate-tables",
    "shared-documents",
    "small-periods",
    "two-groups",
    "unequal-sizes",
    "ungrouped-documents",
    "unspaced-script",
];

/// What is published of a warning about `analysis`, or about the whole site. Its hint is for the author alone.
pub fn published(report: &Report, analysis: Option<&str>, warning: &Warning) -> String {
    let mut about = report.analyses.iter().filter(|own| analysis.is_none_or(|id| own.id == id));
    if FIT_TO_PUBLISH.contains(&warning.code) || !about.any(|own| own.privacy.hides_lists) {
        return without_contacts(&warning.problem.message);
    }
    let message = match warning.code {
        "skipped-files" => "a corpus has files in no readable format",
        "unmatched-entry" => "an entry of a word list is several tokens, so listing it takes nothing out",
        "unmatched-value" => "no document has one of the values that `where` lists",
        "unseen-mark" => "no figure shows one of the terms that were to be marked",
        _ => "the message may name what is private, and was shown only to the author",
    };
    message.to_owned()
}

/// A warning for each term that the manifest points out and that no figure it applies to shows.
fn unseen_marks(chapters: &[Chapter]) -> Vec<Warning> {
    let mut terms: BTreeMap<_, (&Located<String>, bool)> = BTreeMap::new();
    for chapter in chapters {
        for (section, figure) in chapter.figures() {
            let marked = &chapter.drawings[&figure.name].marked;
            for one @ (term, _) in chapter.marked(section) {
                let (_, is_seen) = terms.entry((term.place.line, term.place.column)).or_insert((term, false));
                *is_seen |= highlights([one]).highlighted.iter().any(|spelling| marked.contains(spelling));
            }
        }
    }
    let warning = |(term, _): (&Located<String>, bool)| {
        let problem = term.error(format!("no figure shows `{}`, so it is not marked", term.value));
        Warning { code: "unseen-mark", problem: problem.hint("spell it as the table does, raise `top`, or remove it") }
    };
    terms.into_values().filter(|&(_, is_seen)| !is_seen).map(warning).collect()
}
