//! `results.json`: every total at full precision, the resolved settings and the inputs' digests.
//!
//! It holds no absolute path and no clock time, so the same study gives the same bytes anywhere.

mod groups;

use serde_json::{Map, Value, json};

use super::{inputs, lists, present, warnings};
use crate::analysis::{
    AnalysisReport, Layout, MeasureReport, Outcome, Page, Report, SeriesReport, ShiftReport, SpreadReport,
    TimelineReport, Warning,
};
use crate::manifest::{Analysis, Study};
use crate::wording::inert_json;

/// Raised only when a file of an earlier format would be misread.
pub(super) const FORMAT: u32 = 1;

/// All but the warnings, which are known only once the pages that cite the rest are made.
pub fn of(report: &Report) -> Value {
    json!({
        "format": FORMAT,
        "generator": concat!("shiftreport ", env!("CARGO_PKG_VERSION")),
        "title": report.title,
        "uncertainty": report.uncertainty.map_or(json!(false), |resampling| json!(resampling)),
        "analyses": report.analyses.iter().map(|own| (own.id.clone(), analysis(report, own))).collect::<Map<_, _>>(),
        "inputs": inputs::listed(&report.files, |file| file.is_private),
    })
}

pub fn text(report: &Report, mut results: Value, warnings: &[(Option<String>, Warning)]) -> String {
    let warning = |(analysis, warning): &(Option<String>, Warning)| {
        let message = warnings::published(report, analysis.as_deref(), warning);
        json!({"code": warning.code, "analysis": analysis, "message": message})
    };
    results["warnings"] = warnings.iter().map(warning).collect();
    inert_json(&format!("{results:#}\n"))
}

/// The `analyses` of the results that `study` will have, as far as its manifest tells: every key that an analysis, a
/// corpus or a measure may have, each with a null.
pub fn outline(study: &Study) -> Value {
    const OF_ANALYSIS: &str = "kind title private every timezone periods by groups pages";
    const OF_CORPUS: &str = "label documents tokens types is_count_table unit pool_units ledger steps";
    const OF_MEASURE: &str = "type settings total averages reference share_that_differs interval interval_basis units \
        p_value q_value null_mean studentized reassigned finding verdict terms top series groups closest value lexicon \
        steps removed_passages withheld sensitivity phrases";
    let blank = |keys: &str| keys.split(' ').map(|key| (key, Value::Null)).collect::<Value>();
    let analysis = |analysis: &Analysis| {
        let corpora = analysis.design.corpora().into_iter();
        let corpora: Value = corpora.map(|corpus| merged(blank(OF_CORPUS), json!({"name": corpus.name}))).collect();
        let measures: Value = analysis.measures.iter().map(|measure| (&measure.id, blank(OF_MEASURE))).collect();
        merged(blank(OF_ANALYSIS), json!({"corpora": corpora, "measures": measures}))
    };
    json!({"analyses": study.analyses.iter().map(|own| (&own.id, analysis(own))).collect::<Value>()})
}

/// The keys of `first`, and then those of `second` that have a value.
fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second.into_iter().filter(|(_, value)| !value.is_null()));
    }
    first
}

fn analysis(report: &Report, analysis: &AnalysisReport) -> Value {
    let (kind, layout) = match &analysis.layout {
        Layout::Comparison => ("comparison", Value::Null),
        Layout::Timeline(timeline) => ("timeline", periods(timeline)),
        Layout::Groups(own) => ("groups", groups::layout(own)),
    };
    let findings = present::findings(report, analysis);
    let measures = analysis.measures.iter().zip(findings).map(|(own, finding)| {
        (
            own.spec.id.clone(),
            merged(measure(report, analysis, own), json!({"finding": finding.plain(), "verdict": finding.verdict})),
        )
    });
    let pages: Map<_, _> = analysis.pages.iter().map(|own| (own.key.clone(), page(analysis, own))).collect();
    let head = json!({
        "kind": kind,
        "title": present::title(analysis),
        "private": analysis.privacy.is_private,
        "corpora": analysis.corpora,
        "measures": measures.collect::<Map<_, _>>(),
    });
    merged(merged(head, layout), json!({"pages": (!pages.is_empty()).then_some(pages)}))
}

fn periods(timeline: &TimelineReport) -> Value {
    let period = |(index, period): (usize, &crate::analysis::PeriodReport)| {
        let size = timeline.size_of(index);
        json!({"period": index + 1, "label": period.name.label, "start": period.name.start, "partial": period.partial, "documents": size.documents, "tokens": size.tokens})
    };
    json!({
        "every": timeline.noun,
        "timezone": timeline.zone,
        "groups": (!timeline.groups.is_empty()).then_some(&timeline.groups),
        "periods": timeline.periods.iter().enumerate().map(period).collect::<Vec<_>>(),
    })
}

fn measure(report: &Report, analysis: &AnalysisReport, measure: &MeasureReport) -> Value {
    let outcome = match &measure.outcome {
        Outcome::Shift(report) => merged(totals(report), shift_details(report)),
        Outcome::Spread(report) => spread(analysis, report),
        Outcome::Series(report) => json!({"series": series(analysis, report)}),
        Outcome::Group(outcome) => groups::outcome(outcome),
    };
    let head = merged(json!({"type": measure.spec.kind.name()}), outcome);
    let mut settings = json!(measure.spec);
    if analysis.privacy.hides_lists {
        settings["text"] = lists::counted_settings(report, &measure.spec.text);
    }
    let facts = json!({
        "lexicon": measure.lexicon,
        "steps": measure.steps,
        "removed_passages": measure.spec.text.tokenizing.rewrites().then_some(measure.removed_passages),
        "withheld": measure.withheld(),
        "settings": settings,
    });
    merged(head, facts)
}

fn totals(report: &ShiftReport) -> Value {
    let (shift, evidence) = (&report.shift, report.evidence.as_ref());
    let test = evidence.and_then(|evidence| evidence.test);
    let optional = json!({
        "share_that_differs": (shift.headline != shift.total).then_some(shift.headline),
        "interval": evidence.and_then(|evidence| evidence.interval),
        "interval_basis": evidence.filter(|evidence| evidence.interval.is_some()).map(|evidence| evidence.basis),
        "units": evidence.map(|evidence| evidence.units),
        "p_value": test.map(|test| test.significance.p_value),
        "q_value": test.and_then(|test| test.q_value),
        "null_mean": test.map(|test| test.significance.null_mean),
        "studentized": test.filter(|test| test.significance.studentized).map(|_| true),
        "reassigned": test.map(|test| test.reassigned),
    });
    merged(json!({"total": shift.total, "averages": shift.averages, "reference": shift.reference}), optional)
}

fn shift_details(report: &ShiftReport) -> Value {
    let bar = |bar: &crate::analysis::Bar| {
        let head = json!({"term": bar.term.name, "contribution": bar.term.row.contribution});
        merged(merged(head, json!({"interval": bar.interval})), json!(bar.audit))
    };
    json!({"terms": report.shift.terms, "top": report.bars.iter().map(bar).collect::<Vec<_>>(), "phrases": report.phrases, "sensitivity": report.sensitivity})
}

fn spread(analysis: &AnalysisReport, report: &SpreadReport) -> Value {
    let peak = |bin: usize| match &analysis.layout {
        Layout::Groups(groups) => json!(groups.roster.names[bin]),
        _ => json!(bin + 1),
    };
    let top = report
        .bars
        .iter()
        .map(|bar| json!({"term": bar.name, "contribution": bar.row.contribution, "peak": peak(bar.row.peak)}));
    json!({"total": report.total, "top": top.collect::<Vec<_>>(), "phrases": report.phrases, "series": report.steps.as_ref().map(|steps| series(analysis, steps))})
}

fn series(analysis: &AnalysisReport, report: &SeriesReport) -> Vec<Value> {
    let line = |line: &crate::analysis::Line| {
        let names = merged(
            json!({}),
            json!({"group": line.group.map(|group| &analysis.layout.groups()[group]), "term": line.term}),
        );
        merged(
            names,
            json!({"values": line.points.iter().map(|point| point.map(|point| point.value)).collect::<Vec<_>>()}),
        )
    };
    report.lines.iter().map(line).collect()
}

fn page(analysis: &AnalysisReport, page: &Page) -> Value {
    let outcome = |(index, outcome): &(usize, Outcome)| {
        let totals = match outcome {
            Outcome::Shift(report) => totals(report),
            Outcome::Spread(report) => json!({"total": report.total}),
            Outcome::Group(outcome) => groups::totals(outcome)?,
            Outcome::Series(_) => return None,
        };
        Some((analysis.measures[*index].spec.id.clone(), totals))
    };
    json!({"sides": page.labels, "measures": page.outcomes.iter().filter_map(outcome).collect::<Map<_, _>>()})
}
