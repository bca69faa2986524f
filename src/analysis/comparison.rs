//! A comparison: every measure on one pair of corpora.

use rayon::prelude::*;

use super::corpora::{self, measure_report, require_terms};
use super::counter::Counter;
use super::groups::Bench;
use super::library::Library;
use super::pair::{Depth, Pair, Shifter, Side};
use super::{
    AnalysisReport, BinSize, CorpusReport, Layout, MeasureReport, Outcome, ShiftReport, Warning, audit, overlap,
    sensitivity, significance,
};
use crate::counts::{Bins, Division, FEWEST_UNITS, Selected};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::lexicon::Origin;
use crate::manifest::{Analysis, Measure, Scores};
use crate::measure::{Coverage, Formula, Normalization};
use crate::uncertainty::Basis;
use crate::wording;

const BOTH: Pair = [Side::One(0), Side::One(1)];

/// A bin for each corpus.
pub fn by_corpus(corpora: &[Selected]) -> Division {
    let parts = corpora.iter().enumerate().map(|(index, corpus)| corpus.part(index, Bins::All(index as u32)));
    Division { parts: parts.collect(), bins: corpora.len() }
}

pub fn run(library: &Library, analysis: &Analysis) -> Result<AnalysisReport, Diagnostics> {
    let mut counter = Counter::new(library, analysis, analysis.design.corpora(), &by_corpus);
    counter.has_one_table = analysis.measures.iter().all(|measure| measure.text == analysis.measures[0].text);
    let mut report = corpora::begin(&counter, analysis, Layout::Comparison, |corpus| corpus..corpus + 1)?;
    let names = [0, 1].map(|side| format!("`{}`", report.corpora[side].name));
    let shifts = analysis.measures.iter().filter_map(|measure| Some((measure, measure.kind.as_shift()?)));
    let shifters = Diagnostics::gather(shifts.map(|(measure, options)| Shifter::new(&counter, measure, options)))?;
    let rows = library.inputs.study.output.max_rows;
    let shifts: Vec<_> = shifters.par_iter().map(|shifter| shift(shifter, [&names[0], &names[1]], rows)).collect();
    let mut shifts = Diagnostics::gather(shifts)?;
    // The tests deal their units on one thread, which leaves the others free for the audit.
    let mut bars: Vec<_> = shifts.iter_mut().map(|shift| std::mem::take(&mut shift.bars)).collect();
    let (tested, audited) = rayon::join(
        || significance::add_tests(&counter, &shifters, &BOTH, &mut shifts.iter_mut().map(Some).collect::<Vec<_>>()),
        || audit::add_audits(&counter, &shifters, &mut bars),
    );
    tested?;
    audited?;
    for ((shifter, mut shift), bars) in shifters.iter().zip(shifts).zip(bars) {
        shift.bars = bars;
        let texts: Vec<_> = shifter.counted.table.bins.iter().collect();
        shift.sensitivity = sensitivity::of(&counter, shifter, &shift)?;
        let scoring = shifter.lexicon().map(|(options, scoring)| (options, scoring, &texts[..]));
        report.measures.push(measure_report(&counter, shifter.measure, scoring, Outcome::Shift(Box::new(shift)))?);
    }
    add_other_measures(&counter, analysis, &mut report)?;
    let counted = counter.count(&analysis.text)?;
    let shared = overlap::shared_documents([&counted.divided.corpora[0], &counted.divided.corpora[1]]);
    let warnings = [shared_text(&report, shared), imbalance(&report), few_units(&report)];
    let placed = |Warning { code, problem }| Warning { code, problem: problem.at(&analysis.place) };
    report.warnings.extend(warnings.into_iter().flatten().map(placed));
    report.warnings.extend(report.measures.iter().filter_map(low_coverage));
    Ok(report)
}

/// Puts the measures that are not word shifts in their places among those that are.
fn add_other_measures(counter: &Counter, analysis: &Analysis, report: &mut AnalysisReport) -> Result<(), Diagnostics> {
    let size =
        |corpus: &CorpusReport| BinSize { documents: corpus.documents, tokens: corpus.tokens, types: corpus.types };
    let (labels, sizes) = report.corpora.iter().map(|corpus| (corpus.label.clone(), size(corpus))).unzip();
    let bench = Bench::new(counter, analysis, labels, sizes, &[]);
    for (index, measure) in
        analysis.measures.iter().enumerate().filter(|(_, measure)| measure.kind.as_group().is_some())
    {
        let counted = counter.count(&measure.text)?;
        let require =
            |side: usize| require_terms(&counted, measure, side..side + 1, &format!("`{}`", report.corpora[side].name));
        Diagnostics::gather((0..2).map(require))?;
        let outcome = bench.measure(index, &mut [], &mut report.warnings)?;
        report.measures.insert(index, measure_report(counter, measure, None, outcome)?);
    }
    Ok(())
}

fn shift(shifter: &Shifter, names: [&str; 2], rows: usize) -> Result<ShiftReport, Diagnostics> {
    let (measure, table) = (shifter.measure, &shifter.counted.table);
    Diagnostics::gather((0..2).map(|side| require_terms(&shifter.counted, measure, side..side + 1, names[side])))?;
    shifter.require_defined([&table.bins[0], &table.bins[1]], names)?;
    let Some(mut report) = shifter.shifts(&[BOTH], Depth::Table(rows))?.remove(0) else {
        Diagnostics::gather((0..2).map(|side| require_scored(shifter, side..side + 1, names[side])))?;
        let problem =
            Diagnostic::new(format!("the KLD has nothing to compare: {} and {} share no term", names[0], names[1]));
        return Err(problem
            .at(&measure.place)
            .hint("use `smoothing: 0.5` instead of `unseen: drop`, or use `jsd`")
            .into());
    };
    if measure.figure.normalization == Normalization::Trajectory
        && !report.shift.is_trajectory
        && report.shift.scale > 0.0
    {
        let problem = Diagnostic::new("a `trajectory` divides by the total, and this total is 0").at(&measure.place);
        return Err(problem.hint("use `normalization: variation`").into());
    }
    if let Some(bigrams) = &shifter.bigrams {
        let shown: Vec<_> = report.bars.iter().map(|bar| (bar.term.n, bar.term.row.term)).collect();
        report.phrases = Some(bigrams.together(table, &shown)?);
    }
    Ok(report)
}

/// Fails if a lexicon measure scores nothing in `bins`, which hold what `name` names.
pub fn require_scored(shifter: &Shifter, bins: std::ops::Range<usize>, name: &str) -> Result<(), Diagnostic> {
    let (Formula::Lexicon(scoring), Some((options, _))) = (shifter.formula(), shifter.lexicon()) else { return Ok(()) };
    let coverages: Vec<_> = shifter.counted.table.bins[bins].iter().map(|counts| scoring.coverage(counts)).collect();
    if coverages.iter().any(|coverage| coverage.scored > 0.0) {
        return Ok(());
    }
    let problem = Diagnostic::new(format!("the lexicon `{}` scores no word of {name}", options.lexicons[0].name));
    Err(problem.at(&shifter.measure.place).hint(if coverages.iter().any(|coverage| coverage.known > 0.0) {
        "all the words that it knows lie in a stop window: narrow it, or lift it with `stop_windows: []`"
    } else {
        "check that the lexicon is in the corpus's language, and that its first column holds single words"
    }))
}

fn shared_text(report: &AnalysisReport, shared: usize) -> Option<Warning> {
    let [first, second] = [&report.corpora[0], &report.corpora[1]];
    let what = wording::counted(shared as f64, if second.is_count_table { "row" } else { "document" });
    let problem = Diagnostic::new(format!(
        "`{}` and `{}` share {what}, which makes them look more alike",
        first.name, second.name
    ));
    let hint = "make their paths or filters exclusive, for example with `where: {FIELD: {not: VALUE}}` on one side";
    (shared > 0).then(|| Warning { code: "shared-documents", problem: problem.hint(hint) })
}

fn imbalance(report: &AnalysisReport) -> Option<Warning> {
    const MOST_TIMES: f64 = 100.0;
    let mut sides = [&report.corpora[0], &report.corpora[1]];
    sides.sort_by(|a, b| a.tokens.total_cmp(&b.tokens));
    let times = sides[1].tokens / sides[0].tokens;
    let message =
        format!("`{}` has {} times as much text as `{}`", sides[1].name, wording::fixed(times, 0), sides[0].name);
    let hint = "check the smaller side's path and filters; if they are right, `text: {sample: smallest}` compares \
                equal amounts";
    (times > MOST_TIMES && times.is_finite())
        .then(|| Warning { code: "unequal-sizes", problem: Diagnostic::new(message).hint(hint) })
}

fn few_units(report: &AnalysisReport) -> Option<Warning> {
    let evidence = report.measures.iter().find_map(|measure| measure.outcome.as_shift()?.evidence.as_ref())?;
    let side = usize::from(evidence.units[1] < evidence.units[0]);
    let corpus = &report.corpora[side];
    let units = wording::counted(evidence.units[side] as f64, corpus.unit_noun());
    let message =
        format!("`{}` has {units}, and a test of the difference needs {FEWEST_UNITS} on each side", corpus.name);
    let hint = if corpus.is_count_table {
        "give the table a `unit` column, such as the speech or author; or set `uncertainty: false`"
    } else {
        "if its lines or paragraphs are independent texts, say so with `documents`; or set `uncertainty: false`"
    };
    (evidence.basis != Basis::Units)
        .then(|| Warning { code: "few-documents", problem: Diagnostic::new(message).hint(hint) })
}

pub fn low_coverage(measure: &MeasureReport) -> Option<Warning> {
    const LEAST_SCORED: f64 = 0.01;
    /// labMT lists the commonest English words, and knows about nine in ten of those in any English text.
    const LEAST_KNOWN_TO_LABMT: f64 = 0.6;
    let least = |part: fn(&Coverage) -> f64| {
        measure.lexicon.as_ref()?.coverage.iter().map(|own| part(own) / own.tokens).reduce(f64::min)
    };
    let (scored, known) = (least(|own| own.scored)?, least(|own| own.known)?);
    let Measure { id, place, kind, text, .. } = &measure.spec;
    let is_labmt = matches!(&kind.as_shift()?.scores, Scores::Lexicon(options) if matches!(options.lexicons[0].origin, Origin::BuiltIn(lexicon) if lexicon.name == "labmt"));
    let message = match () {
        () if scored < LEAST_SCORED => format!("`{id}` rests on only {} of the words", wording::percent(scored)),
        () if is_labmt
            && known < LEAST_KNOWN_TO_LABMT
            && text.words.stop_words.is_empty()
            && measure.steps.kept >= 1000.0 =>
        {
            format!(
                "`{id}` knows only {} of the words, where of English it would know about 90%",
                wording::percent(known)
            )
        }
        () => return None,
    };
    let hint = "check that the lexicon suits the corpus's language and subject";
    Some(Warning { code: "low-coverage", problem: Diagnostic::new(message).at(place).hint(hint) })
}
