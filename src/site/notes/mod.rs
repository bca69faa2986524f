//! Authors' notes: Markdown that can cite values, place figures and hold formulas and images.
//!
//! Notes are never run as templates. What stands in `{{ }}` is only looked up, and what it gives is only ever text.
//! The HTML made from them can neither run a script nor make a page ask another host for anything.

mod citation;
mod images;
mod markdown;
mod source;

use std::collections::BTreeMap;
use std::path::PathBuf;

use pulldown_cmark::Event;

pub use self::citation::Known;
use self::images::{Image, Images};
use self::source::Source;
use super::links::Base;
use crate::diagnostic::Diagnostics;
use crate::section::prose;
use crate::settings::Notes;
use crate::study::Study;

/// A part of a note. The page that shows it decides its heading levels, figure numbers and addresses.
#[derive(Clone)]
pub enum Piece {
    Markdown(Event<'static>),
    /// A figure shown here, as `ANALYSIS.NAME`.
    Figure(String),
    /// A figure that a sentence refers to.
    Mention(String),
    Image(Image),
}

/// The start tag of an author's link, whose `address` is resolved from `base`.
pub fn link_tag(base: &Base, address: &str, title: &str) -> String {
    let [way, rest] = base.split(address);
    let mut tag = format!("<a href=\"{}", prose::escape(way));
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_href(&mut tag, rest);
    if !title.is_empty() {
        tag += "\" title=\"";
        let _ = pulldown_cmark_escape::escape_html(&mut tag, title);
    }
    tag + "\">"
}

/// Every note of a study.
#[derive(Default)]
pub struct Notebook {
    /// By owner: no id for the study, an analysis's, or an analysis's and a measure's.
    notes: BTreeMap<Vec<String>, Vec<Piece>>,
    pub(super) images: Images,
    problems: Diagnostics,
}

impl Notebook {
    /// Without `known`, all is checked except the names that notes cite.
    pub(super) fn read(study: &Study, known: Option<&Known>) -> Self {
        let mut notebook = Self::default();
        for (owner, notes) in owners(study) {
            let Some(source) = notebook.problems.keep(Source::read(notes, &study.root)) else { continue };
            let pieces = markdown::pieces(&source, &owner, known, &mut notebook.images, &mut notebook.problems);
            notebook.notes.insert(owner.into_iter().map(str::to_owned).collect(), pieces);
        }
        notebook
    }

    /// Finds what can be found before there are results.
    pub fn check(study: &Study) -> Result<(), Diagnostics> {
        Self::read(study, None).checked().map(drop)
    }

    /// Like [`check`](Self::check), and with the names that notes cite, as far as the manifest settles them.
    pub fn check_names(study: &Study) -> Result<(), Diagnostics> {
        Self::read(study, Some(&Known::outline(study))).checked().map(drop)
    }

    /// The files of notes and the images that they name, whether or not those exist.
    pub fn files(study: &Study) -> Vec<PathBuf> {
        let own = owners(study).into_iter().filter_map(|(_, notes)| match notes {
            Notes::File(path) => Some(study.root.join(&path.value)),
            Notes::Inline(_) => None,
        });
        own.chain(Self::read(study, None).images.named).collect()
    }

    pub(super) fn checked(mut self) -> Result<Self, Diagnostics> {
        std::mem::take(&mut self.problems).or(self)
    }

    pub(super) fn of(&self, owner: &[&str]) -> &[Piece] {
        let owner: Vec<String> = owner.iter().map(|&id| id.to_owned()).collect();
        self.notes.get(&owner).map_or(&[], Vec::as_slice)
    }
}

fn owners(study: &Study) -> Vec<(Vec<&str>, &Notes)> {
    let mut owners = vec![(Vec::new(), &study.intro)];
    for analysis in &study.analyses {
        owners.push((vec![analysis.id.as_str()], &analysis.notes));
        let measures = analysis.measures.iter().map(|measure| &measure.settings);
        owners.extend(measures.map(|own| (vec![analysis.id.as_str(), &own.id], &own.notes)));
    }
    owners.into_iter().filter_map(|(owner, notes)| Some((owner, notes.as_ref()?))).collect()
}
