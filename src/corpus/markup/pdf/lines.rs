//! Puts words together into lines, in the order in which each script is read.

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

use super::median;
use super::words::{SAME_LINE_EM, SPACE_EM, Word};
use crate::text::is_unspaced;

pub(super) struct Line {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    /// That of most of its words.
    pub size: f32,
}

pub(super) fn is_right_to_left(c: char) -> bool {
    c >= '\u{590}' && matches!(bidi_class(c), BidiClass::R | BidiClass::AL)
}

/// Whether most of the letters are of a right-to-left script.
pub(super) fn reads_from_right<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    let letters = texts.flat_map(str::chars).filter(|c| c.is_alphabetic());
    letters.map(|c| if is_right_to_left(c) { 1_i64 } else { -1 }).sum::<i64>() > 0
}

/// The words of each line from the left, and the lines from the top.
pub(super) fn rows(mut words: Vec<Word>) -> Vec<Vec<Word>> {
    words.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut rows: Vec<Vec<Word>> = Vec::new();
    for word in words {
        let is_beside = |first: &Word| word.baseline - first.baseline <= SAME_LINE_EM * word.size.min(1.5 * first.size);
        match rows.last_mut() {
            Some(row) if is_beside(&row[0]) => row.push(word),
            _ => rows.push(vec![word]),
        }
    }
    for row in &mut rows {
        row.sort_by(|a, b| a.left.total_cmp(&b.left));
    }
    rows
}

impl Line {
    /// `row` is not empty.
    pub fn of(row: &[Word]) -> Self {
        let mut text = row[0].text.clone();
        for pair in row.windows(2) {
            if !is_copy(&pair[0], &pair[1]) {
                text.push_str(if are_apart(&pair[0], &pair[1]) { " " } else { "" });
                text.push_str(&pair[1].text);
            }
        }
        Self {
            text: in_reading_order(text),
            left: row[0].left,
            right: row.iter().map(|word| word.right).fold(f32::MIN, f32::max),
            baseline: median(row.iter().map(|word| word.baseline)).unwrap_or_default(),
            size: median(row.iter().map(|word| word.size)).unwrap_or_default(),
        }
    }
}

/// OCR of a page that already had text lays each word over itself.
fn is_copy(last: &Word, next: &Word) -> bool {
    next.text == last.text && next.left < last.left.midpoint(last.right)
}

/// A word's parts may be drawn out of order, as those of a right-to-left script often are.
fn are_apart(last: &Word, next: &Word) -> bool {
    /// Justified Chinese and Japanese spread their characters this far.
    const WIDEST_SPREAD_EM: f32 = 0.6;
    /// Words that overlap by more belong to different texts.
    const WIDEST_OVERLAP_EM: f32 = 0.3;
    let is_unspaced = last.text.ends_with(is_unspaced) && next.text.starts_with(is_unspaced);
    let widest_gap = if is_unspaced { WIDEST_SPREAD_EM } else { SPACE_EM };
    let gap = (next.left - last.right) / last.size.max(next.size);
    last.is_ended || !(-WIDEST_OVERLAP_EM..=widest_gap).contains(&gap)
}

/// Unicode's algorithm for laying text out also undoes that, since it only reverses runs.
fn in_reading_order(text: String) -> String {
    if !text.contains(is_right_to_left) {
        return text;
    }
    let level = if reads_from_right([text.as_str()].into_iter()) { Level::rtl() } else { Level::ltr() };
    ParagraphBidiInfo::new(&text, Some(level)).reorder_line(0..text.len()).into_owned()
}
