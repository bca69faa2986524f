//! Writes the pages' lines as paragraphs, which may go on in the next column or on the next page.

use super::columns::columns;
use super::lines::{Line, reads_from_right};
use super::median;
use super::words::Page;
use crate::corpus::markup::text::Readable;
use crate::text::is_unspaced;

/// Lines this much further apart than most are in different paragraphs.
const WIDER_SPACING: f32 = 1.25;
/// Even double spacing is less.
const WIDEST_SPACING_EM: f32 = 2.6;
/// Type this much larger or smaller is a heading or a note.
const OTHER_SIZE: f32 = 1.12;
const INDENT_EM: f32 = 0.5;
/// A ragged margin leaves lines shorter by up to a long word.
const SHORT_EM: f32 = 4.0;
const NARROWEST_FULL_LINE_EM: f32 = 24.0;

pub(super) fn text_of(pages: Vec<Page>) -> String {
    let (mut body, mut turned) = (Vec::new(), Vec::new());
    for page in pages {
        body.extend(columns(page.words));
        turned.extend(page.turned.into_iter().map(columns));
    }
    let mut readable = Readable::default();
    // Turned text comes last, so that it breaks no paragraph.
    for columns in [body].iter().chain(&turned) {
        for paragraph in resumed(paragraphs(columns)) {
            write(&paragraph, &mut readable);
        }
    }
    readable.text
}

/// It has at least one line.
type Paragraph<'a> = Vec<&'a Line>;

fn write(paragraph: &Paragraph, readable: &mut Readable) {
    readable.end_paragraph();
    readable.push(&paragraph[0].text);
    for pair in paragraph.windows(2) {
        // These scripts break a line anywhere, even within a word.
        let may_be_one_word = pair[0].text.ends_with(is_unspaced) && pair[1].text.starts_with(is_unspaced);
        if !may_be_one_word {
            readable.end_line();
        }
        readable.push(&pair[1].text);
    }
}

/// Finishes each paragraph that stops within a word before the footnotes, figure or table that interrupt it.
fn resumed(paragraphs: Vec<Paragraph>) -> Vec<Paragraph> {
    const LONGEST_INTERRUPTION: usize = 30;
    let mut resumed: Vec<Paragraph> = Vec::new();
    for paragraph in paragraphs {
        let first = paragraph[0];
        let stops_within_word = |earlier: &&mut Paragraph| {
            let last = earlier[earlier.len() - 1];
            is_broken(&last.text) && !have_other_sizes(last, first) && first.text.starts_with(char::is_lowercase)
        };
        match resumed.iter_mut().rev().take(LONGEST_INTERRUPTION).find(stops_within_word) {
            Some(earlier) => earlier.extend(paragraph),
            None => resumed.push(paragraph),
        }
    }
    resumed
}

/// A line, and how it lies among those next to it.
struct Placed<'a> {
    line: &'a Line,
    starts_column: bool,
    has_gap_above: bool,
    is_indented: bool,
    is_short: bool,
}

fn paragraphs(columns: &[Vec<Line>]) -> Vec<Paragraph<'_>> {
    // The lower half, since in a text of short paragraphs most lines have a gap above them.
    let pairs = || columns.iter().flat_map(|column| column.windows(2));
    let spacings = || pairs().map(|pair| spacing_em(&pair[0], &pair[1])).filter(|&spacing| spacing >= 1.0);
    let middle = median(spacings()).unwrap_or_default();
    let usual = median(spacings().filter(|&spacing| spacing <= middle)).unwrap_or(1.0);
    let widest_spacing_em = (usual * WIDER_SPACING).min(WIDEST_SPACING_EM);

    let lines: Vec<Placed> = columns.iter().flat_map(|column| placed(column, widest_spacing_em)).collect();
    let paragraphs = lines.chunk_by(|last, next| !starts_paragraph(last, next));
    paragraphs.map(|lines| lines.iter().map(|placed| placed.line).collect()).collect()
}

fn spacing_em(above: &Line, below: &Line) -> f32 {
    (below.baseline - above.baseline) / below.size
}

fn placed(column: &[Line], widest_spacing_em: f32) -> impl Iterator<Item = Placed<'_>> {
    let from_right = reads_from_right(column.iter().map(|line| line.text.as_str()));
    let start = move |line: &Line| if from_right { -line.right } else { line.left };
    let end = move |line: &Line| if from_right { -line.left } else { line.right };
    column.iter().enumerate().map(move |(index, line)| {
        let above = column[..index].last().filter(|above| spacing_em(above, line) <= widest_spacing_em);
        let below = column.get(index + 1).filter(|below| spacing_em(line, below) <= widest_spacing_em);
        let neighbours = || above.into_iter().chain(below);
        let is_alone = above.is_none() && below.is_none();
        Placed {
            line,
            starts_column: index == 0,
            has_gap_above: index > 0 && above.is_none(),
            is_indented: neighbours().any(|other| start(line) - start(other) > INDENT_EM * line.size),
            is_short: is_alone || neighbours().any(|other| end(other) - end(line) > SHORT_EM * line.size),
        }
    })
}

fn starts_paragraph(last: &Placed, next: &Placed) -> bool {
    let is_resized = have_other_sizes(last.line, next.line);
    let is_set_apart = next.has_gap_above || is_resized;
    let goes_on = next.line.text.starts_with(char::is_lowercase);
    if ends_sentence(&last.line.text) {
        is_set_apart || last.is_short || next.is_indented
    } else if is_broken(&last.line.text) {
        (is_set_apart || next.starts_column) && !goes_on
    } else if goes_on {
        // A passage may be set with wider spacing than the rest.
        let may_be_full = last.line.right - last.line.left >= NARROWEST_FULL_LINE_EM * last.line.size;
        next.has_gap_above && (is_resized || !may_be_full)
    } else {
        is_set_apart || last.is_short
    }
}

fn have_other_sizes(a: &Line, b: &Line) -> bool {
    a.size.max(b.size) > OTHER_SIZE * a.size.min(b.size)
}

fn is_broken(text: &str) -> bool {
    text.strip_suffix('-').is_some_and(|text| text.ends_with(char::is_alphanumeric))
}

fn ends_sentence(text: &str) -> bool {
    let unquoted = text.trim_end_matches(['"', '\'', '”', '’', '»', ')', '」', '』']);
    unquoted.ends_with(['.', '!', '?', '。', '！', '？', '؟', '।'])
}
