//! Accounts for every document and token of an analysis, in tables whose figures add up.

use super::overview;
use crate::counts::Ledger;
use crate::parts::CorpusSummary;
use crate::section::prose::code;
use crate::section::table::{Style, Table};
use crate::study::report::{AnalysisReport, MeasureReport};
use crate::wording::{capitalized, counted, inert, listed, plain, plural};

/// The most corpora that the methods describe one by one.
const MOST_CORPORA: usize = 12;

pub fn described_corpora(analysis: &AnalysisReport) -> &[CorpusSummary] {
    let corpora = &analysis.parts.corpora;
    &corpora[..corpora.len().min(MOST_CORPORA)]
}

pub fn tables(analysis: &AnalysisReport) -> Vec<Table<'static>> {
    let table = |corpus: &CorpusSummary| {
        let rows = document_rows(&corpus.ledger).into_iter().chain(token_rows(analysis, corpus));
        let (steps, counts): (Vec<String>, Vec<f64>) = rows.unzip();
        let mut table = Table::new("", &corpus.label, steps.len());
        table.page("Step", Style::Name, move |row| steps[row].clone());
        table.page("Number", Style::Count, move |row| counts[row]);
        table
    };
    described_corpora(analysis).iter().map(table).collect()
}

/// The row of a loss, unless nothing was lost.
fn loss(why: impl Into<String>, count: f64) -> Option<(String, f64)> {
    (count > 0.0).then(|| (why.into(), -count))
}

fn document_rows(ledger: &Ledger) -> Vec<(String, f64)> {
    let nouns = capitalized(&plural(ledger.noun));
    let files = counted(ledger.files as f64, "file");
    let source = match ledger.noun {
        "file" => String::new(),
        "cell" => format!(" from {} of {files}", counted(ledger.rows as f64, "row")),
        _ => format!(" from {files}"),
    };
    let mut rows = vec![(format!("{nouns} read{source}"), ledger.read as f64)];
    rows.extend(loss("Empty", ledger.blank as f64));
    for step in &ledger.filters {
        let mut why = format!("Dropped by {}", step.filter);
        if let Some(dates) = &step.dates {
            why += &format!(", which keeps {dates}");
        }
        if let Some(tokens) = step.dropped_tokens {
            why += &format!(", which leaves out {}", counted(tokens as f64, "token"));
        }
        // A filter has its row even if it drops nothing, and subtracting from 0 keeps that from being −0.
        rows.push((why, 0.0 - step.dropped as f64));
    }
    rows.extend(loss("Without a count", ledger.without_count as f64));
    rows.extend(loss("Without a group", ledger.without_group as f64));
    rows.push((format!("{nouns} kept"), ledger.kept as f64));
    rows
}

fn token_rows(analysis: &AnalysisReport, corpus: &CorpusSummary) -> Vec<(String, f64)> {
    let mut rows = vec![("Tokens in them".to_owned(), corpus.steps.tokens)];
    for (step, lost) in corpus.steps.steps() {
        let why = match step {
            "ngrams" => "Fewer as n-grams".into(),
            "multiwords" => "Fewer as multiwords".into(),
            _ => format!("Taken out by {step}"),
        };
        rows.extend(loss(why, lost));
    }
    let (nouns, kinds) = (capitalized(&plural(overview::noun(analysis))), plain(corpus.types as f64));
    rows.push((format!("{nouns} counted, of {kinds} kinds"), corpus.steps.kept));
    rows
}

/// What the tables have no row for.
pub fn notes(analysis: &AnalysisReport) -> Vec<String> {
    let mut notes = left_out(described_corpora(analysis));
    for corpus in described_corpora(analysis) {
        notes.extend(taken_out_first(analysis, corpus));
        notes.extend(skipped(corpus));
    }
    let kept: f64 = analysis.parts.corpora.iter().map(|corpus| corpus.steps.kept).sum();
    let has_other_text = |measure: &&MeasureReport| (measure.text.steps.kept - kept).abs() > 1e-9 * kept;
    notes.extend(analysis.measures.iter().filter(has_other_text).map(own_text));
    if analysis.parts.corpora.len() > MOST_CORPORA {
        notes.push(format!("The other corpora are accounted for in {}.", code("results.json")));
    }
    notes
}

/// What never became a document's text. Corpora that filter the same files share a sentence, whose figures are those
/// files'.
fn left_out(corpora: &[CorpusSummary]) -> Vec<String> {
    let read_alike = |one: &CorpusSummary, next: &CorpusSummary| {
        one.ledger.left_out == next.ledger.left_out && one.ledger.read == next.ledger.read
    };
    let mut notes = Vec::new();
    for alike in corpora.chunk_by(read_alike) {
        let labels = listed(alike.iter().map(|corpus| inert(&corpus.label)));
        for left_out in &alike[0].ledger.left_out {
            let what = left_out.phrase();
            notes.push(match left_out.recognised() {
                Some(files) => {
                    format!("For {labels}, shiftreport read {files}. Before any filter, it left out {what}.")
                }
                None => format!("For {labels}, before any filter, shiftreport left out {what}."),
            });
        }
    }
    notes
}

/// The passages, links and addresses that went before tokens were counted.
fn taken_out_first(analysis: &AnalysisReport, CorpusSummary { label, ledger, .. }: &CorpusSummary) -> Option<String> {
    let mut what = Vec::new();
    if ledger.removed_passages > 0 {
        let tokenizing = &analysis.text.tokenizing;
        let keys = [("remove", tokenizing.remove.len()), ("replace", tokenizing.replace.len())];
        let keys = listed(keys.into_iter().filter(|&(_, patterns)| patterns > 0).map(|(key, _)| code(key)));
        what.push(format!("{} by {keys}", counted(ledger.removed_passages as f64, "passage")));
    }
    if ledger.dropped_links > 0 {
        let addresses = if ledger.dropped_links == 1 { "address" } else { "addresses" };
        what.push(format!("{} or e-mail {addresses}", counted(ledger.dropped_links as f64, "link")));
    }
    (!what.is_empty()).then(|| format!("Taken out of {} before tokens were counted: {}.", inert(label), listed(what)))
}

fn skipped(CorpusSummary { label, ledger, .. }: &CorpusSummary) -> Option<String> {
    const LISTED: usize = 10;
    if ledger.skipped == 0 {
        return None;
    }
    let mut names: Vec<String> = ledger.skipped_files.iter().take(LISTED).map(|name| code(name)).collect();
    if ledger.skipped_files.len() > LISTED {
        names.push(format!("{} more", ledger.skipped_files.len() - LISTED));
    }
    // A private analysis has only their number.
    let files = if names.is_empty() { counted(ledger.skipped as f64, "file") } else { listed(names) };
    Some(format!("Skipped in {}, as in no readable format: {files}.", inert(label)))
}

fn own_text(measure: &MeasureReport) -> String {
    let steps = measure.text.steps;
    let mut losses = String::new();
    for (step, lost) in steps.steps().into_iter().filter(|&(_, lost)| lost > 0.0) {
        let why = if step == "multiwords" { "joined into phrases".into() } else { format!("by {}", code(step)) };
        losses += &format!(", less {} {why}", plain(lost));
    }
    let (id, tokens, kept) = (code(measure.id()), plain(steps.tokens), plain(steps.kept));
    format!("The measure {id} has text settings of its own: {tokens} tokens in all{losses}, of which it counts {kept}.")
}
