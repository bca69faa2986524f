//! Finds a page's columns by the white space between them, whatever the order in which the file draws its text.
//!
//! The tallest gutter cuts the page into what lies above it, on each side of it and below it. Each of those parts is
//! then treated as a page.

use std::ops::Range;

use super::lines::{Line, reads_from_right, rows};
use super::median;
use super::words::Word;

const NARROWEST_GUTTER_EM: f32 = 0.7;
/// Anything narrower holds labels or numbers, which belong to the lines beside them.
const NARROWEST_COLUMN_EM: f32 = 4.0;
/// Wide spaces may lie one above another by chance, so a gutter of fewer lines has to be wider than any space.
const FEWEST_LINES: usize = 4;
const WIDER_THAN_A_SPACE_EM: f32 = 1.5;
/// These two bound the work on a page that is all gaps, such as a map.
const DEEPEST_CUT: usize = 24;
const MOST_GAPS: usize = 64;

/// Runs of lines that lie one under another, in reading order.
pub(super) fn columns(words: Vec<Word>) -> Vec<Vec<Line>> {
    let from_right = reads_from_right(words.iter().map(|word| word.text.as_str()));
    let mut reader = Reader { from_right, columns: Vec::new() };
    reader.read(rows(words), 0);
    reader.columns
}

struct Reader {
    from_right: bool,
    columns: Vec<Vec<Line>>,
}

impl Reader {
    fn read(&mut self, mut above: Vec<Vec<Word>>, depth: usize) {
        if above.is_empty() {
            return;
        }
        let gutter = if depth < DEEPEST_CUT { tallest_gutter(&above) } else { None };
        let Some(gutter) = gutter else { return self.columns.push(above.iter().map(|row| Line::of(row)).collect()) };
        let below = above.split_off(gutter.rows.end);
        let beside = above.split_off(gutter.rows.start);
        let (left, right) = beside.into_iter().flatten().partition(|word| word.left < gutter.across.end);
        let (first, second) = if self.from_right { (right, left) } else { (left, right) };
        for part in [above, rows(first), rows(second), below] {
            self.read(part, depth + 1);
        }
    }
}

/// A rectangle without words.
#[derive(Clone)]
struct Gap {
    rows: Range<usize>,
    across: Range<f32>,
    left: ColumnSide,
    right: ColumnSide,
}

/// The text on one side of a gap.
#[derive(Clone, Copy, Default)]
struct ColumnSide {
    lines: usize,
    width: f32,
}

impl ColumnSide {
    /// With one more row, whose text on this side is `width` wide, or less than nothing if it has none.
    fn with(self, width: f32) -> Self {
        Self { lines: self.lines + usize::from(width > 0.0), width: self.width.max(width) }
    }
}

impl Gap {
    /// What is left of it one row further down, where `row` leaves `free` empty.
    fn continued(&self, row: &[Word], free: &Range<f32>, em: f32) -> Option<Self> {
        let across = self.across.start.max(free.start)..self.across.end.min(free.end);
        if across.end - across.start < NARROWEST_GUTTER_EM * em {
            return None;
        }
        Some(Self {
            rows: self.rows.start..self.rows.end + 1,
            across,
            left: self.left.with(free.start - row[0].left),
            right: self.right.with(row[row.len() - 1].right - free.end),
        })
    }

    /// The lines of its shorter side, then those of its longer side, then its rows.
    fn height(&self) -> (usize, usize, usize) {
        (self.left.lines.min(self.right.lines), self.left.lines.max(self.right.lines), self.rows.len())
    }

    fn is_gutter(&self, em: f32) -> bool {
        let (shorter, longer, _) = self.height();
        let is_wide = self.across.end - self.across.start >= WIDER_THAN_A_SPACE_EM * em;
        let is_tall = shorter >= FEWEST_LINES || (is_wide && (shorter >= 2 || longer >= FEWEST_LINES));
        is_tall && self.left.width.min(self.right.width) >= NARROWEST_COLUMN_EM * em
    }
}

/// Follows every gap down the page for as long as it stays wide enough.
fn tallest_gutter(rows: &[Vec<Word>]) -> Option<Gap> {
    let em = median(rows.iter().flatten().map(|word| word.size))?;
    let mut tallest: Option<Gap> = None;
    let mut open: Vec<Gap> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        open.push(Gap {
            rows: index..index,
            across: f32::MIN..f32::MAX,
            left: ColumnSide::default(),
            right: ColumnSide::default(),
        });
        let free = free_stretches(row);
        let mut continued: Vec<Gap> = Vec::new();
        for gap in open.iter().flat_map(|gap| free.iter().filter_map(|free| gap.continued(row, free, em))) {
            // The older of two gaps comes first, and is the taller.
            if continued.len() < MOST_GAPS && continued.iter().all(|older| older.across != gap.across) {
                continued.push(gap);
            }
        }
        open = continued;
        for gap in open.iter().filter(|gap| gap.is_gutter(em)) {
            if tallest.as_ref().is_none_or(|tallest| gap.height() > tallest.height()) {
                tallest = Some(gap.clone());
            }
        }
    }
    tallest
}

/// The stretches before, between and after a row's words.
fn free_stretches(row: &[Word]) -> Vec<Range<f32>> {
    let mut stretches = Vec::with_capacity(row.len() + 1);
    let mut covered = f32::MIN;
    for word in row {
        stretches.push(covered..word.left);
        covered = covered.max(word.right);
    }
    stretches.push(covered..f32::MAX);
    stretches
}
