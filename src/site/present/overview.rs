//! What a page says of an analysis as a whole: its title, its extent, its cautions and its list of periods.

use std::sync::Arc;

use super::{groups, periods};
use crate::analysis::{
    AnalysisReport, BinSize, CorpusReport, GroupsReport, Layout, MOST_PAGES_BY_DEFAULT, Page, TimelineReport,
};
use crate::site::prose::{self, code};
use crate::site::table::{Cell, Style, Table};
use crate::wording::{self, capitalized, counted, plural};

pub fn title(analysis: &AnalysisReport) -> String {
    let labels = wording::listed(analysis.corpora.iter().map(|corpus| &corpus.label));
    analysis.title.clone().unwrap_or_else(|| match &analysis.layout {
        Layout::Comparison => labels,
        Layout::Timeline(timeline) => format!("{labels}, by {}", timeline.noun),
        Layout::Groups(_) if analysis.corpora.len() > 4 => counted(analysis.corpora.len() as f64, "corpus"),
        Layout::Groups(groups) => labels + &by(groups),
    })
}

/// `, by author`, or nothing for a list of corpora.
pub fn by(groups: &GroupsReport) -> String {
    groups.by.as_ref().map(|field| format!(", by {}", wording::inert(field).replace('_', " "))).unwrap_or_default()
}

/// What the analysis's own `text` counts.
pub fn noun(analysis: &AnalysisReport) -> &'static str {
    if *analysis.text.ngrams > 1 || analysis.corpora.iter().any(|corpus| corpus.is_count_table) {
        "term"
    } else {
        "word"
    }
}

fn extent(analysis: &AnalysisReport, label: &str, documents: u64, tokens: f64) -> String {
    let terms = counted(tokens.round(), noun(analysis));
    let is_alike = |first: &CorpusReport, other: &CorpusReport| other.is_count_table && other.unit == first.unit;
    match analysis.corpora.first().filter(|first| analysis.corpora.iter().all(|other| is_alike(first, other))) {
        Some(table) => format!("{label}: {terms}{}", origin(table, documents)),
        None => format!("{label}: {terms} in {}", counted(documents as f64, "document")),
    }
}

/// ` from 6 speeches`. A count table does not know its documents, only its units if it has any.
pub fn origin(table: &CorpusReport, units: u64) -> String {
    let from = |unit: &String| format!(" from {}", counted(units as f64, &wording::inert(unit).replace('_', " ")));
    table.unit.as_ref().map(from).unwrap_or_default()
}

pub fn dates(corpus: &CorpusReport) -> String {
    corpus
        .ledger
        .dates
        .as_ref()
        .map(|[first, last]| if first == last { format!(", {first}") } else { format!(", {first} to {last}") })
        .unwrap_or_default()
}

/// How much text the analysis covers, in a line.
pub fn scope(analysis: &AnalysisReport) -> String {
    const LISTED: usize = 3;
    if analysis.corpora.len() > LISTED {
        let (documents, tokens) =
            analysis.corpora.iter().fold((0, 0.0), |sum, corpus| (sum.0 + corpus.documents, sum.1 + corpus.tokens));
        return extent(analysis, &counted(analysis.corpora.len() as f64, "corpus"), documents, tokens);
    }
    let each = analysis.corpora.iter().map(|corpus| {
        extent(analysis, &wording::opening(&corpus.label), corpus.documents, corpus.tokens) + &dates(corpus)
    });
    each.collect::<Vec<_>>().join(" · ")
}

pub fn page_scope(analysis: &AnalysisReport, page: &Page) -> String {
    let each = page
        .labels
        .iter()
        .zip(&page.sizes)
        .map(|(label, size)| extent(analysis, &wording::opening(label), size.documents, size.tokens));
    each.collect::<Vec<_>>().join(" · ")
}

/// Those warnings that change how a reader should take the results, and that no finding states already.
pub fn cautions(analysis: &AnalysisReport) -> Vec<String> {
    let for_readers = analysis.warnings.iter().filter(|warning| {
        [
            "shared-documents",
            "unequal-sizes",
            "low-coverage",
            "small-periods",
            "empty-groups",
            "two-groups",
            "no-flesch",
            "separate-tables",
        ]
        .contains(&warning.code)
    });
    for_readers.map(|warning| prose::from_message(&warning.problem.message)).collect()
}

pub fn page_cautions(analysis: &AnalysisReport, page: &Page) -> Vec<String> {
    let Layout::Timeline(timeline) = &analysis.layout else { return Vec::new() };
    let partial = page.periods.iter().map(|&period| &timeline.periods[period]).filter(|period| period.partial);
    let partial =
        partial.map(|period| format!("The corpus covers only part of the {} {}.", timeline.noun, period.name.label));
    let empty =
        page.outcomes.is_empty().then(|| "No measure of this analysis has a word shift for this pair.".to_owned());
    partial.chain(empty).collect()
}

/// The list of an analysis's periods or groups, with its heading.
pub fn parts(analysis: &AnalysisReport) -> Option<(String, Table<'_>)> {
    match &analysis.layout {
        Layout::Comparison => None,
        Layout::Groups(own) => Some(("The groups".into(), groups::group_table(analysis, own))),
        Layout::Timeline(timeline) => {
            Some((format!("The {}", plural(&timeline.noun)), period_table(analysis, timeline)))
        }
    }
}

fn period_table<'a>(analysis: &'a AnalysisReport, timeline: &'a TimelineReport) -> Table<'a> {
    let (count, lines) = (timeline.periods.len(), timeline.groups.len().max(1));
    let unlinked = analysis.pages.is_empty() && count * lines > MOST_PAGES_BY_DEFAULT;
    let hint = if unlinked {
        format!(
            " (with so many, they have no pages of their own unless {} asks for them)",
            prose::plain(&code("against"))
        )
    } else {
        String::new()
    };
    let mut table = Table::new("periods", &format!("How much text each {} holds{hint}", timeline.noun), count * lines);
    table.page_rows = if analysis.pages.is_empty() { table.page_rows } else { usize::MAX };
    let links: Arc<Vec<_>> = Arc::new((0..lines).map(|line| periods::links(analysis, line, count, "")).collect());
    let (period, size) = (
        move |row: usize| &timeline.periods[row / lines],
        move |row: usize| -> BinSize { timeline.sizes[row % lines * count + row / lines] },
    );
    table.both("period", "Number", Style::Count, move |row| row / lines + 1);
    table.both("label", &capitalized(&timeline.noun), Style::Name, move |row| {
        let label = period(row).name.label.as_str();
        links[row % lines][row / lines].clone().map_or(label.into(), |link| Cell::Link(label.into(), link))
    });
    table.data("start", move |row| period(row).name.start.as_str());
    if !timeline.groups.is_empty() {
        table.both("group", "Group", Style::Text, move |row| timeline.groups[row % lines].as_str());
    }
    table.both("documents", "Documents", Style::Count, move |row| size(row).documents);
    table.both("tokens", &capitalized(&plural(noun(analysis))), Style::Count, move |row| size(row).tokens);
    table.data("types", move |row| size(row).types);
    table.data("partial", move |row| period(row).partial);
    table.page("Note", Style::Text, move |row| {
        if size(row).documents == 0 {
            "gap"
        } else if period(row).partial {
            "partial"
        } else {
            ""
        }
    });
    table
}
