//! The terms that an author points out with `highlight` and `annotate`, and whether any figure shows them.

use std::collections::{BTreeMap, BTreeSet};

use super::layouts::Layouts;
use crate::diagnostic::{Warning, WarningKind};
use crate::figure::Highlights;
use crate::settings::MarkedTerm;
use crate::study::Report;
use crate::text::normalize;

/// Marks by their line and column in the manifest. One that several measures inherit need only show in one of them.
pub type SeenMarks = BTreeSet<[u64; 2]>;

fn position(mark: &MarkedTerm) -> [u64; 2] {
    [mark.term.place.line, mark.term.place.column]
}

/// A term is typed with its capital whether or not the study keeps capitals, so it is marked in both spellings.
fn spellings(mark: &MarkedTerm) -> [String; 2] {
    let term = normalize(&mark.term);
    [term.to_string(), term.to_lowercase()]
}

pub fn highlights(marks: &[MarkedTerm]) -> Highlights {
    let mut highlights = Highlights::default();
    for mark in marks {
        for spelling in spellings(mark) {
            highlights.notes.extend(mark.note.clone().map(|note| (spelling.clone(), note)));
            highlights.highlighted.push(spelling);
        }
    }
    highlights
}

/// Those of `marks` that a figure shows.
pub fn seen(marks: &[MarkedTerm], figure: &Layouts) -> SeenMarks {
    let is_shown = |mark: &&MarkedTerm| spellings(mark).iter().any(|spelling| figure.marked.contains(spelling));
    marks.iter().filter(is_shown).map(position).collect()
}

/// A warning for each of the study's marks that was not `seen` on any page.
pub fn unseen(report: &Report, seen: &SeenMarks) -> Vec<Warning> {
    let measures = report.analyses.iter().flat_map(|analysis| &analysis.measures);
    let marks = measures.flat_map(|measure| &measure.settings().figure.marked);
    let mut unseen: BTreeMap<_, &MarkedTerm> = marks.map(|mark| (position(mark), mark)).collect();
    unseen.retain(|position, _| !seen.contains(position));
    let warning = |MarkedTerm { term, .. }: &MarkedTerm| {
        let problem = term.error(format!("no figure shows `{}`, so it is not marked", term.value));
        WarningKind::UnseenMark.of(problem.hint("spell it as the table does, raise `top`, or remove it"))
    };
    unseen.into_values().map(warning).collect()
}
