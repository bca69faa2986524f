//! Uses of a term as lines that are aligned on it, by their width on a terminal.

use std::fmt::Write;

use anstyle::AnsiColor;
use unicode_width::UnicodeWidthStr;

use crate::cli::terminal::DIM;
use crate::study::Occurrence;
use crate::wording::inert;

/// The least text on each side of the term, however narrow the terminal.
const LEAST_SIDE: usize = 10;

struct Line {
    source: String,
    before: String,
    term: String,
    after: String,
}

impl Line {
    fn new(Occurrence { quotation, values, .. }: &Occurrence) -> Self {
        let labels = [&quotation.source].into_iter().chain(values.iter().flatten());
        let source = labels.map(String::as_str).collect::<Vec<_>>().join(", ");
        let excerpt = &quotation.excerpt;
        let [source, before, term, after] =
            [&source, &excerpt.before, &excerpt.term, &excerpt.after].map(|text| inert(text).into_owned());
        Self { source, before, term, after }
    }
}

/// A line for each of `uses`, cut to fit in so many `columns` if that is given.
pub fn aligned(uses: &[Occurrence], columns: Option<usize>) -> String {
    let mut lines: Vec<Line> = uses.iter().map(Line::new).collect();
    if let Some(columns) = columns {
        fit(&mut lines, columns);
    }
    let (sources, befores) = (widest(&lines, |line| &line.source), widest(&lines, |line| &line.before));
    let (marked, mut text) = (AnsiColor::Yellow.on_default().bold(), String::new());
    for Line { source, before, term, after } in &lines {
        let padding = " ".repeat(sources - source.width() + befores - before.width());
        let _ = writeln!(text, "{DIM}{source}:{DIM:#} {padding}{before}{marked}{term}{marked:#}{after}");
    }
    text
}

fn widest(lines: &[Line], part: impl Fn(&Line) -> &String) -> usize {
    lines.iter().map(|line| part(line).width()).max().unwrap_or(0)
}

/// Gives the sources up to two fifths of the `columns`, and shares the rest between the two sides of the term.
fn fit(lines: &mut [Line], columns: usize) {
    let sources = widest(lines, |line| &line.source).min((columns / 5 * 2).max(LEAST_SIDE));
    let room = columns.saturating_sub(sources + ": ".len());
    let half = room.saturating_sub(widest(lines, |line| &line.term)) / 2;
    let befores = half.max(LEAST_SIDE).min(widest(lines, |line| &line.before));
    for line in lines {
        line.source = end_of(&line.source, sources);
        line.before = end_of(&line.before, befores);
        line.after = start_of(&line.after, room.saturating_sub(befores + line.term.width()).max(LEAST_SIDE));
    }
}

/// Widths are measured on whole strings, since an emoji of several characters is narrower than their sum.
fn end_of(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut ends = text.char_indices().map(|(start, _)| &text[start..]);
    format!("…{}", ends.find(|end| end.width() < width).unwrap_or_default())
}

fn start_of(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut starts = text.char_indices().rev().map(|(end, _)| &text[..end]);
    format!("{}…", starts.find(|start| start.width() < width).unwrap_or_default())
}
