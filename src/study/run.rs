//! The one loop: divides each analysis's text, runs its measures on the parts, and gathers the evidence for them.

use rayon::prelude::*;

use super::analysis::Analysis;
use super::manifest::Study;
use super::measure_list::ListedMeasure;
use super::open::OpenStudy;
use super::privacy::Privacy;
use super::report::{AnalysisReport, MeasureReport, PageReport, Report};
use super::{checks, files};
use crate::diagnostic::{Diagnostic, Diagnostics, Warning, Warnings};
use crate::evidence::{self, Audit, Claim, Evidence, PermutationTest};
use crate::inputs::Tapes;
use crate::measures::{Job, Measure, PageResult, Results};
use crate::parts::{AnalysisText, Parts, Shape};
use crate::tables::{MeasuredText, TableSettings, Tables};
use crate::tape::{Limits, Progress};

/// With more pairs than this, their pages have intervals but no p-values.
const MOST_TESTED_PAGES: usize = 100;

/// Reads the corpora, once, and runs every analysis.
pub fn run(open: &OpenStudy, limits: Limits, progress: Progress) -> Result<Report, Diagnostics> {
    let study = open.study;
    let tapes = open.read_all(limits, progress)?;
    let each = study.analyses.iter().zip(Privacy::of_all(study));
    let mut analyses = Diagnostics::gather(each.map(|(analysis, privacy)| analyse(study, &tapes, analysis, privacy)))?;
    let measures = analyses.iter_mut().flat_map(|analysis| &mut analysis.measures);
    evidence::allow_for_many(measures.flat_map(MeasureReport::all_evidence_mut));
    let lists = open.inputs.word_list_files();
    Ok(Report {
        title: study.title.clone(),
        authors: study.authors.clone(),
        uncertainty: study.uncertainty,
        files: files::all(open, &tapes),
        list_entries: lists.iter().map(|list| (list.written.clone(), list.words.len())).collect(),
        left_out: tapes.left_out(),
        cached_files: tapes.cached_files(),
        analyses,
    })
}

fn analyse(study: &Study, tapes: &Tapes, analysis: &Analysis, privacy: Privacy) -> Result<AnalysisReport, Diagnostics> {
    let text = AnalysisText { tapes, settings: &analysis.text, tables: table_settings(study, analysis) };
    let mut of_division = Warnings::default();
    let (mut parts, tables) = analysis.design.divide(&text, &mut of_division)?;
    let counted = tables.count(&analysis.text)?;
    let mut warnings = checks::corpora(tapes, analysis, counted.corpora())?;
    warnings.extend(of_division.iter().cloned());

    let run = AnalysisRun { analysis, parts: &parts, tapes, tables: &tables, max_rows: study.output.max_rows };
    let mut measured = run.measures()?;
    warnings.extend(measured.iter_mut().flat_map(|own| own.results.warnings.drain(..)));
    if parts.shape == Shape::Pair {
        let claim = measured.iter().find_map(|own| own.results.whole.claim.as_ref());
        warnings.extend(checks::pair(&parts, counted.corpora(), claim, &analysis.place));
    }
    let mut measures = run.with_evidence(measured)?;
    drop_empty_pages(&mut parts, &mut measures);
    warnings.extend(checks::terms(analysis, privacy, &parts, &measures));

    privacy.redact(analysis, &mut parts.corpora);
    Ok(AnalysisReport {
        id: analysis.id.clone(),
        kind: analysis.kind,
        title: analysis.title.clone(),
        text: analysis.text.clone(),
        privacy,
        parts,
        measures,
        warnings,
    })
}

/// Takes out the pages on which no measure has a section, so that nothing links to them.
fn drop_empty_pages(parts: &mut Parts, measures: &mut [MeasureReport]) {
    let has_section = |page: usize| measures.iter().any(|measure| measure.pages[page].is_some());
    let keep: Vec<bool> = (0..parts.pages.len()).map(has_section).collect();
    parts.pages = std::mem::take(&mut parts.pages).keeping(&keep);
    for measure in measures {
        let mut keep = keep.iter();
        measure.pages.retain(|_| keep.next() == Some(&true));
    }
}

fn table_settings(study: &Study, analysis: &Analysis) -> TableSettings {
    let folded = analysis.measures.iter().filter(|measure| measure.needs.folds);
    TableSettings {
        resampling: study.uncertainty,
        is_site_private: study.output.private,
        lexicons: analysis.lexicons().cloned().collect(),
        folded_texts: folded.map(|measure| measure.settings.text.clone()).collect(),
    }
}

/// An analysis whose text has been divided.
struct AnalysisRun<'a> {
    analysis: &'a Analysis,
    parts: &'a Parts,
    tapes: &'a Tapes<'a>,
    tables: &'a Tables<'a>,
    max_rows: usize,
}

/// A measure whose tables are made and found fit.
struct Prepared {
    text: MeasuredText,
    warning: Option<Warning>,
}

/// A measure that has run.
struct Measured {
    text: MeasuredText,
    results: Results,
}

impl AnalysisRun<'_> {
    fn measures(&self) -> Result<Vec<Measured>, Diagnostics> {
        let listed = &self.analysis.measures;
        let prepared: Vec<_> = listed.iter().map(|measure| self.prepare(measure)).collect();
        let run = |(measure, prepared): (_, Result<_, _>)| self.measure(measure, prepared?);
        // On many parts a measure keeps all threads busy by itself, and several at once would only take more memory.
        let measured: Vec<_> = match self.parts.shape {
            Shape::Pair => listed.par_iter().zip(prepared).map(run).collect(),
            Shape::Sequence | Shape::Set => listed.iter().zip(prepared).map(run).collect(),
        };
        Diagnostics::gather(measured)
    }

    fn prepare(&self, ListedMeasure { settings, needs, .. }: &ListedMeasure) -> Result<Prepared, Diagnostics> {
        let counted = self.tables.count(&settings.text)?;
        let warning = checks::enough_text(self.parts, &counted, settings, &self.analysis.place)?;
        Ok(Prepared { text: MeasuredText::prepare(self.tables, &settings.text, needs)?, warning })
    }

    fn measure(&self, listed: &ListedMeasure, Prepared { text, warning }: Prepared) -> Result<Measured, Diagnostics> {
        let measures: Vec<&dyn Measure> = self.analysis.measures.iter().map(|other| &*other.measure).collect();
        let mut results = listed.measure.run(&Job {
            parts: self.parts,
            tapes: self.tapes,
            tables: self.tables,
            settings: &listed.settings,
            counted: self.tables.count(&listed.settings.text)?,
            text: &text,
            max_rows: self.max_rows,
            measures: &measures,
        })?;
        results.warnings.splice(..0, warning);
        Ok(Measured { text, results })
    }

    /// Tests the measures' claims and audits their bars, page by page.
    fn with_evidence(&self, measured: Vec<Measured>) -> Result<Vec<MeasureReport>, Diagnostics> {
        let wholes: Vec<Option<&PageResult>> = measured.iter().map(|own| Some(&own.results.whole)).collect();
        let of_whole = self.evidence(&wholes, true)?;
        let is_tested = self.parts.pages.iter().filter(|page| page.pair().is_some()).count() <= MOST_TESTED_PAGES;
        let of_page = |page: usize| {
            let results: Vec<_> = measured.iter().map(|own| own.results.pages[page].as_ref()).collect();
            self.evidence(&results, is_tested).map(Vec::into_iter)
        };
        let of_pages: Vec<_> = (0..self.parts.pages.len()).into_par_iter().map(of_page).collect();
        let mut of_pages = Diagnostics::gather(of_pages)?;

        let found = |result: PageResult, evidence| PageReport { outcome: result.outcome, evidence };
        let mut reports = Vec::new();
        for ((listed, Measured { text, results }), evidence) in
            self.analysis.measures.iter().zip(measured).zip(of_whole)
        {
            // Each page's evidence is in the order of the measures, so this one's comes next.
            let on_pages = results.pages.into_iter().zip(of_pages.iter_mut().filter_map(Iterator::next));
            let withheld = text.terms.as_ref().map(|terms| terms.withheld);
            reports.push(MeasureReport {
                listed: listed.clone(),
                withheld: withheld.filter(|withheld| results.counts_withheld_terms && withheld.terms > 0),
                whole: found(results.whole, evidence),
                pages: on_pages.map(|(result, evidence)| Some(found(result?, evidence))).collect(),
                text,
            });
        }
        Ok(reports)
    }

    /// The evidence for each measure's result on one page.
    fn evidence(&self, results: &[Option<&PageResult>], is_tested: bool) -> Result<Vec<Evidence>, Diagnostics> {
        let claims: Vec<Option<&Claim>> = results.iter().map(|&result| result?.claim.as_ref()).collect();
        let audited: Vec<&[_]> = results.iter().map(|result| result.map_or(&[][..], |own| &own.audited)).collect();
        let tests = || -> Result<Vec<Option<PermutationTest>>, Diagnostic> {
            match self.tables.resampling() {
                Some(resampling) if is_tested => evidence::tests(&claims, resampling),
                Some(_) | None => Ok(vec![None; claims.len()]),
            }
        };
        // The tests deal their units on one thread, which leaves the others free for the audits.
        let (tests, audits) = rayon::join(tests, || evidence::audits(self.tables, &self.tapes.tokens, &audited));
        let evidence = |((claim, test), audits): ((_, _), Vec<Option<Audit>>)| Evidence::new(claim, test, audits);
        Ok(claims.iter().copied().zip(tests?).zip(audits?).map(evidence).collect())
    }
}
