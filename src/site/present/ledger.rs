//! Accounts for every document and token of an analysis, in tables whose figures add up.

use super::overview;
use crate::analysis::{AnalysisReport, CorpusReport};
use crate::site::prose::code;
use crate::site::table::{Style, Table};
use crate::wording::{self, capitalized, counted, inert, plural};

/// The most corpora that get a table each.
const MOST_TABLES: usize = 12;

pub fn tables(analysis: &AnalysisReport) -> Vec<Table<'static>> {
    let table = |corpus: &CorpusReport| {
        let (steps, counts): (Vec<String>, Vec<f64>) = lines(analysis, corpus).into_iter().unzip();
        let mut table = Table::new("", &corpus.label, steps.len());
        table.page("Step", Style::Name, move |row| steps[row].clone());
        table.page("Number", Style::Count, move |row| counts[row]);
        table
    };
    analysis.corpora.iter().take(MOST_TABLES).map(table).collect()
}

fn lines(analysis: &AnalysisReport, corpus: &CorpusReport) -> Vec<(String, f64)> {
    let (ledger, steps) = (&corpus.ledger, &corpus.steps);
    let nouns = capitalized(&plural(ledger.noun));
    let source = match ledger.noun {
        "file" => String::new(),
        "cell" => format!(" from {} of {}", counted(ledger.rows as f64, "row"), counted(ledger.files as f64, "file")),
        _ => format!(" from {}", counted(ledger.files as f64, "file")),
    };
    let mut lines = vec![(format!("{nouns} read{source}"), ledger.read as f64)];
    let less = |lines: &mut Vec<_>, why: String, count: f64, always: bool| {
        lines.extend((count > 0.0 || always).then_some((why, 0.0 - count)))
    };
    less(&mut lines, "Empty".into(), ledger.blank as f64, false);
    for step in &ledger.filters {
        let dates = step.dates.as_ref().map(|dates| format!(", which keeps {dates}")).unwrap_or_default();
        let tokens = step
            .dropped_tokens
            .map(|tokens| format!(", with {} outside it", counted(tokens as f64, "token")))
            .unwrap_or_default();
        less(&mut lines, format!("Dropped by {}{dates}{tokens}", step.filter), step.dropped as f64, true);
    }
    less(&mut lines, "Without a count".into(), ledger.without_count as f64, false);
    less(&mut lines, "Without a group".into(), ledger.without_group as f64, false);
    lines.push((format!("{nouns} kept"), ledger.kept as f64));
    lines.push(("Tokens in them".into(), steps.tokens));
    for (step, lost) in steps.steps() {
        less(
            &mut lines,
            if step == "ngrams" { "Fewer as n-grams".into() } else { format!("Taken out by {step}") },
            lost,
            false,
        );
    }
    lines.push((
        format!(
            "{} counted, of {} kinds",
            capitalized(&plural(overview::noun(analysis))),
            wording::plain(corpus.types as f64)
        ),
        steps.kept,
    ));
    lines
}

/// What never became a document's text. Corpora that filter the same files share a sentence, whose figures are those files'.
fn left_out(analysis: &AnalysisReport) -> Vec<String> {
    let mut notes = Vec::new();
    let corpora = &analysis.corpora[..analysis.corpora.len().min(MOST_TABLES)];
    for alike in corpora
        .chunk_by(|one, next| (&one.ledger.left_out, one.ledger.read) == (&next.ledger.left_out, next.ledger.read))
    {
        let labels = wording::listed(alike.iter().map(|corpus| inert(&corpus.label)));
        notes.extend(alike[0].ledger.left_out.iter().map(|left_out| match left_out.recognised() {
            Some(files) => {
                format!("For {labels}, shiftreport read {files}. Before any filter, it left out {}.", left_out.phrase())
            }
            None => format!("For {labels}, before any filter, shiftreport left out {}.", left_out.phrase()),
        }));
    }
    notes
}

/// What the tables have no line for.
pub fn notes(analysis: &AnalysisReport) -> Vec<String> {
    const LISTED: usize = 10;
    let tokenizing = &analysis.text.tokenizing;
    let keys = [("remove", tokenizing.remove.len()), ("replace", tokenizing.replace.len())];
    let rewriting = wording::listed(keys.into_iter().filter(|&(_, patterns)| patterns > 0).map(|(key, _)| code(key)));
    let mut notes = left_out(analysis);
    for CorpusReport { label, ledger, .. } in analysis.corpora.iter().take(MOST_TABLES) {
        let removed = (ledger.removed_passages > 0)
            .then(|| format!("{} by {rewriting}", counted(ledger.removed_passages as f64, "passage")));
        let links = (ledger.dropped_links > 0).then(|| {
            format!(
                "{} or e-mail {}",
                counted(ledger.dropped_links as f64, "link"),
                if ledger.dropped_links == 1 { "address" } else { "addresses" }
            )
        });
        let before = wording::listed(removed.into_iter().chain(links));
        notes.extend(
            (!before.is_empty())
                .then(|| format!("Taken out of {} before tokens were counted: {before}.", inert(label))),
        );
        let names = ledger.skipped_files.iter().take(LISTED).map(|name| code(name));
        let more = ledger.skipped_files.len().checked_sub(LISTED + 1).map(|more| format!("{} more", more + 1));
        let skipped = match ledger.skipped_files.is_empty() {
            true => counted(ledger.skipped as f64, "file"),
            false => wording::listed(names.chain(more)),
        };
        notes.extend(
            (ledger.skipped > 0).then(|| format!("Skipped in {}, as in no readable format: {skipped}.", inert(label))),
        );
    }
    let own: f64 = analysis.corpora.iter().map(|corpus| corpus.steps.kept).sum();
    for measure in analysis.measures.iter().filter(|measure| (measure.steps.kept - own).abs() > 1e-9 * own) {
        let steps = measure
            .steps
            .steps()
            .into_iter()
            .filter(|&(_, lost)| lost > 0.0)
            .map(|(step, lost)| format!(", less {} by {}", wording::plain(lost), code(step)));
        let [tokens, kept] = [measure.steps.tokens, measure.steps.kept].map(wording::plain);
        notes.push(format!(
            "The measure {} has text settings of its own: {tokens} tokens in all{}, of which it counts {kept}.",
            code(&measure.spec.id),
            steps.collect::<String>()
        ));
    }
    notes.extend(
        (analysis.corpora.len() > MOST_TABLES)
            .then(|| format!("The other corpora are accounted for in {}.", code("results.json"))),
    );
    notes
}
