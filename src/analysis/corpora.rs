//! The parts of an analysis's report that do not depend on its kind: its corpora, and the facts about each measure.

use std::ops::Range;

use foldhash::HashSet;
use rayon::prelude::*;

use super::counter::{Counted, Counter};
use super::{AnalysisReport, BinSize, CorpusReport, Layout, LexiconFacts, MeasureReport, Outcome, Privacy, Warning};
use crate::counts::{Counts, Losses};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::manifest::{Analysis, LexiconOptions, Measure, MeasureKind, WordList};
use crate::measure::Scoring;
use crate::wording;

/// The report of an analysis, without its results. `bins_of` gives the bins that hold each corpus.
pub fn begin(
    counter: &Counter,
    analysis: &Analysis,
    layout: Layout,
    bins_of: impl Fn(usize) -> Range<usize>,
) -> Result<AnalysisReport, Diagnostics> {
    let counted = counter.count(&analysis.text)?;
    let corpora = (0..counted.divided.corpora.len()).map(|index| corpus(counter, &counted, index, bins_of(index)));
    let corpora = corpora.collect::<Result<Vec<_>, _>>()?;
    let mut warnings = super::misread::in_analysis(counter.library, analysis, &counted.divided.corpora)?;
    for (report, selected) in corpora.iter().zip(&counted.divided.corpora) {
        for problem in selected.fields.unmatched_values() {
            if warnings.iter().all(|known| known.problem != problem) {
                warnings.push(Warning { code: "unmatched-value", problem });
            }
        }
        let skipped = &report.ledger.skipped_files;
        if !skipped.is_empty()
            && !corpora
                .iter()
                .take_while(|other| other.name != report.name)
                .any(|other| other.ledger.skipped_files == *skipped)
        {
            let message = format!(
                "`{}` has {} in no readable format, such as `{}`",
                report.name,
                wording::counted(skipped.len() as f64, "file"),
                skipped[0]
            );
            let hint = "convert any that belong in the corpus to text; a glob such as `folder/*.txt` leaves the \
                        others out on purpose";
            warnings.push(Warning {
                code: "skipped-files",
                problem: Diagnostic::new(message).at(&selected.fields.corpus.place).hint(hint),
            });
        }
    }
    warnings.extend(unmatched_entry(analysis).filter(|_| corpora.iter().all(|corpus| !corpus.is_count_table)));
    Ok(AnalysisReport {
        id: analysis.id.clone(),
        title: analysis.title.clone(),
        text: analysis.text.clone(),
        privacy: Privacy::default(),
        corpora,
        layout,
        measures: Vec::new(),
        pages: Vec::new(),
        warnings,
    })
}

/// A warning if a list in the manifest has an entry that the tokenizer would split, so that it takes nothing out.
fn unmatched_entry(analysis: &Analysis) -> Option<Warning> {
    let has_phrases = |measure: &Measure| measure.kind.as_shift().is_some_and(|shift| shift.phrases.is_some());
    let has_ngrams = analysis.texts().any(|text| *text.ngrams > 1) || analysis.measures.iter().any(has_phrases);
    let entry = analysis.texts().find_map(|text| {
        let lists = text.words.exclude.iter().chain(&text.words.stop_words);
        let mut entries =
            lists.filter_map(|list| if let WordList::Words(words) = list { Some(words) } else { None }).flatten();
        entries.find(|entry| text.tokenizing.tokens(entry).len() > 1 && !(has_ngrams && entry.contains(' ')))
    })?;
    let problem =
        Diagnostic::new(format!("`{entry}` is several tokens, so listing it takes nothing out")).at(&analysis.place);
    let hint = format!(
        "list its words one by one, or take it out of the text with `remove: ['(?i){}']`",
        regex::escape(entry)
    );
    Some(Warning { code: "unmatched-entry", problem: problem.hint(hint) })
}

fn corpus(counter: &Counter, counted: &Counted, index: usize, bins: Range<usize>) -> Result<CorpusReport, Diagnostic> {
    let selected = &counted.divided.corpora[index];
    let (corpus, is_count_table) = (&selected.fields.corpus, selected.weights.is_some());
    let has_units = is_count_table || corpus.pool_units || counter.library.inputs.study.uncertainty.is_some();
    let units = has_units.then(|| counted.divided.units()).transpose()?;
    let counts = Counts::sum(&counted.table.bins[bins.clone()].iter().collect::<Vec<_>>());
    Ok(CorpusReport {
        name: corpus.name.clone(),
        label: corpus.label.clone(),
        documents: units
            .as_ref()
            .filter(|_| is_count_table)
            .map_or(selected.ledger.kept, |units| units.counts[index] as u64),
        tokens: counts.total(),
        types: counts.terms.len(),
        is_count_table,
        unit: units.and_then(|units| units.fields[index].clone()),
        pool_units: corpus.pool_units,
        ledger: selected.ledger.clone(),
        steps: Losses::sum(&counted.table.losses[bins]),
    })
}

/// How much text each bin holds. In a count table, a unit's rows in a bin make one document.
pub fn bin_sizes(counted: &Counted) -> Result<Vec<BinSize>, Diagnostic> {
    let is_counts: Vec<bool> = counted.divided.corpora.iter().map(|corpus| corpus.weights.is_some()).collect();
    let units = is_counts.contains(&true).then(|| counted.divided.units()).transpose()?;
    let size = |counts: &Counts| BinSize { documents: 0, tokens: counts.total(), types: counts.terms.len() };
    let (mut sizes, mut seen) = (counted.table.bins.iter().map(size).collect::<Vec<_>>(), HashSet::default());
    counted.table.division.for_each(|member| {
        let unit =
            units.as_ref().filter(|_| is_counts[member.corpus]).map(|units| units.of(member.corpus, member.document));
        sizes[member.bin as usize].documents += u64::from(unit.is_none_or(|unit| seen.insert((member.bin, unit))));
    });
    Ok(sizes)
}

/// Fails if the steps of `text` leave nothing of `bins`, which hold what `name` names.
pub fn require_terms(counted: &Counted, measure: &Measure, bins: Range<usize>, name: &str) -> Result<(), Diagnostic> {
    if counted.table.bins[bins.clone()].iter().any(|counts| !counts.is_empty()) {
        return Ok(());
    }
    let is_one = bins.len() == 1;
    let losses = Losses::sum(&counted.table.losses[bins]);
    let problem = |why: String| Diagnostic::new(format!("{name} is empty: {why}")).at(&measure.place);
    Err(match losses.steps().into_iter().rfind(|&(_, lost)| lost > 0.0) {
        Some(("sample", terms)) => {
            let why = match is_one {
                true => format!("it has {}, too few for the `sample`", wording::counted(terms, "term")),
                false => "no period has enough terms for the `sample`".into(),
            };
            problem(why).hint("lower `sample`, or make it `smallest`")
        }
        Some((step, lost)) => problem(format!("`{step}` takes out its last {}", wording::counted(lost, "token")))
            .hint(format!("loosen `{step}` under `text`")),
        None if !measure.text.tokenizing.rewrites() => {
            problem("no token is found in it".into()).hint("check its `text_column` or its counts, and the `tokenizer`")
        }
        None => problem("no token is left after `remove`".into()).hint("narrow the regexes of `remove`"),
    })
}

/// `texts` are those whose coverage a lexicon measure should state.
pub fn measure_report(
    counter: &Counter,
    measure: &Measure,
    scoring: Option<(&LexiconOptions, &Scoring, &[&Counts])>,
    outcome: Outcome,
) -> Result<MeasureReport, Diagnostics> {
    let counted = counter.count(&measure.text)?;
    let lexicon = scoring.map(|(options, scoring, texts)| {
        let facts = lexicon_facts(counter, &counted, measure, options)?;
        Ok::<_, Diagnostics>(LexiconFacts {
            coverage: texts.iter().map(|counts| scoring.coverage(counts)).collect(),
            ..facts
        })
    });
    let mut terms = Vec::new();
    if !matches!(measure.kind, MeasureKind::Frequency { .. }) {
        terms.push(counter.public_terms(&counted)?);
    }
    if measure.kind.as_shift().is_some_and(|shift| shift.phrases.is_some()) {
        terms.push(counter.public_terms(&*counter.count_bigrams(&measure.text)?)?);
    }
    Ok(MeasureReport {
        spec: measure.clone(),
        steps: Losses::sum(&counted.table.losses),
        removed_passages: counted.divided.corpora.iter().map(|corpus| corpus.ledger.removed_passages).sum(),
        terms,
        lexicon: lexicon.transpose()?,
        outcome,
    })
}

fn lexicon_facts(
    counter: &Counter,
    counted: &Counted,
    measure: &Measure,
    options: &LexiconOptions,
) -> Result<LexiconFacts, Diagnostics> {
    const EXAMPLES: usize = 4;
    // A count table's terms are not split, so any entry may match one.
    let splits = counted.divided.corpora.iter().all(|corpus| corpus.weights.is_none());
    let never_matches = |entry: &&str| {
        let occurs = |word| counted.table.bins.iter().any(|counts| counts.get(word) > 0.0);
        let is_known = || counted.table.terms.words.find(entry).is_some_and(occurs);
        splits && !is_known() && measure.text.tokenizing.tokens(entry) != [*entry]
    };
    let (entries, unmatched, unmatched_examples, coverage) = Default::default();
    let mut facts =
        LexiconFacts { entries, unmatched, skipped_rows: 0, unmatched_examples, is_category: false, coverage };
    for spec in &options.lexicons[..1 + usize::from(options.has_two())] {
        let lexicon = counter.library.inputs.lexicon(spec, measure.text.words.casing)?;
        let entries: Vec<&str> = lexicon.entries().collect();
        let unmatched: Vec<&str> = entries.par_iter().copied().filter(never_matches).collect();
        facts.entries.push(entries.len());
        facts.unmatched.push(unmatched.len());
        let spread =
            unmatched.iter().skip(unmatched.len() / (2 * EXAMPLES)).step_by(unmatched.len().div_ceil(EXAMPLES).max(1));
        facts.unmatched_examples.extend(spread.map(|&entry| entry.to_owned()));
        facts.skipped_rows += lexicon.unscored;
        facts.is_category |= lexicon.is_category();
    }
    facts.unmatched_examples.truncate(EXAMPLES);
    Ok(facts)
}
