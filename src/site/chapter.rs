//! An analysis, or one of its periods or groups, worded and drawn once for all the pages that show it.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Sources;
use super::layouts::Layouts;
use super::present::{self, Figure, Methods, Section};
use super::table::Table;
use crate::analysis::{AnalysisReport, Page};
use crate::diagnostic::Located;
use crate::figure::{Highlights, Renderer};
use crate::wording;

pub struct Chapter<'a> {
    pub analysis: &'a AnalysisReport,
    /// The period or group, if it is not the analysis as a whole.
    pub part: Option<&'a Page>,
    pub title: String,
    pub scope: String,
    pub cautions: Vec<String>,
    pub sections: Vec<Section<'a>>,
    /// The list of periods or groups, with its heading.
    pub parts: Option<(String, Table<'a>)>,
    pub methods: Option<Methods>,
    /// By figure's name.
    pub drawings: BTreeMap<String, Layouts>,
}

impl<'a> Chapter<'a> {
    pub fn new(Sources { report, theme, .. }: Sources<'a>, analysis: &'a AnalysisReport) -> Self {
        let sections = present::sections(report, analysis);
        let chapter = Self {
            analysis,
            part: None,
            title: present::title(analysis),
            scope: present::scope(analysis),
            cautions: present::cautions(analysis),
            parts: present::parts(analysis),
            methods: Some(present::methods(report, analysis, &sections)),
            sections,
            drawings: BTreeMap::new(),
        };
        chapter.drawn(&theme.renderer)
    }

    pub fn of_part(Sources { report, theme, .. }: Sources<'a>, analysis: &'a AnalysisReport, part: &'a Page) -> Self {
        let chapter = Self {
            analysis,
            part: Some(part),
            title: wording::opening(&part.title),
            scope: present::page_scope(analysis, part),
            cautions: present::page_cautions(analysis, part),
            sections: present::page_sections(report, analysis, part),
            parts: present::page_parts(analysis, part),
            methods: None,
            drawings: BTreeMap::new(),
        };
        chapter.drawn(&theme.renderer)
    }

    fn drawn(mut self, renderer: &Renderer) -> Self {
        let draw = |(section, figure): (&Section, &Figure)| {
            (figure.name.clone(), Layouts::new(renderer, &figure.chart, figure.width_px, &self.highlights(section)))
        };
        self.drawings = self.figures().collect::<Vec<_>>().into_par_iter().map(draw).collect();
        self
    }

    /// From the site's folder, ending in `/`.
    pub fn folder(&self) -> String {
        format!("{}/{}", self.analysis.id, self.part.map(|part| format!("{}/", part.key)).unwrap_or_default())
    }

    /// Its first finding.
    pub fn lead(&self) -> &str {
        self.sections.first().map_or(&self.scope, |section| &section.finding.sentence)
    }

    pub fn figures(&self) -> impl Iterator<Item = (&Section<'a>, &Figure)> {
        self.sections.iter().flat_map(|section| figures_of(section).map(move |figure| (section, figure)))
    }

    pub fn figure_id(&self, figure: &Figure) -> String {
        format!("{}.{}", self.analysis.id, figure.name)
    }

    pub fn figure_ids(&self) -> impl Iterator<Item = String> {
        self.figures().map(|(_, figure)| self.figure_id(figure))
    }

    /// The terms that the author points out in a section, each with its note if it has one.
    pub fn marked(&self, section: &Section) -> impl Iterator<Item = &'a (Located<String>, Option<String>)> + use<'a> {
        let measure = self.analysis.measures.iter().find(|measure| measure.spec.id == section.finding.id);
        measure.into_iter().flat_map(|measure| &measure.spec.figure.marked)
    }

    pub fn highlights(&self, section: &Section) -> Highlights {
        highlights(self.marked(section))
    }
}

pub fn figures_of<'a>(section: &'a Section) -> impl Iterator<Item = &'a Figure> {
    section.blocks.iter().filter_map(|block| block.figure.as_ref())
}

/// A term is typed with its capital whether or not the study keeps capitals, so it is marked in both spellings.
pub fn highlights<'a>(marked: impl IntoIterator<Item = &'a (Located<String>, Option<String>)>) -> Highlights {
    let mut highlights = Highlights::default();
    for (term, note) in marked {
        let term = crate::text::normalize(term);
        for spelling in [term.to_string(), term.to_lowercase()] {
            highlights.notes.extend(note.clone().map(|note| (spelling.clone(), note)));
            highlights.highlighted.push(spelling);
        }
    }
    highlights
}
