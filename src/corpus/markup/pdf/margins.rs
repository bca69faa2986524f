//! Drops running headers, footers, page numbers and stamps.
//!
//! A running line lies at the top or bottom of its page, apart from the body, and a page nearby has its like.

use std::collections::HashSet;

use super::lines::{Line, rows};
use super::median;
use super::words::{Page, Word};

/// The share of a page's height, at the top and at the bottom, where running lines can be.
const MARGIN: f32 = 0.2;
const MOST_RUNNING_ROWS: usize = 4;
/// The least distance from a running line's baseline to the body's.
const APART_EM: f32 = 1.6;
/// Left and right pages have different headers, so a line's like may be two pages away.
const NEARBY: [isize; 4] = [-2, -1, 1, 2];
/// Larger type than the body's is a heading.
const LARGEST_SIZE: f32 = 1.25;

pub(super) fn drop_running_text(pages: &mut [Page]) {
    drop_stamps(pages);
    let body_size = median(pages.iter().flat_map(|page| &page.words).map(|word| word.size)).unwrap_or_default();
    let mut page_rows: Vec<_> = pages.iter_mut().map(|page| rows(std::mem::take(&mut page.words))).collect();
    let counts = [Edge::Top, Edge::Bottom].map(|edge| {
        let margins: Vec<_> =
            pages.iter().zip(&page_rows).map(|(page, rows)| edge.margin(page, rows, body_size)).collect();
        (0..pages.len()).map(|index| running_rows(&margins, index)).collect::<Vec<_>>()
    });
    for (index, (page, rows)) in pages.iter_mut().zip(&mut page_rows).enumerate() {
        let body = counts[0][index]..rows.len() - counts[1][index];
        page.words = rows.drain(body).flatten().collect();
    }
}

/// Drops turned text that a page nearby has too, such as a watermark or a line about the download.
fn drop_stamps(pages: &mut [Page]) {
    let text_of = |words: &Vec<Word>| words.iter().map(|word| word.text.as_str()).collect::<String>();
    let texts: Vec<HashSet<String>> = pages.iter().map(|page| page.turned.iter().map(text_of).collect()).collect();
    for (index, page) in pages.iter_mut().enumerate() {
        page.turned.retain(|words| !nearby(&texts, index).any(|(_, other)| other.contains(&text_of(words))));
    }
}

/// What the pages near `index` have, with how many pages later each is.
fn nearby<T>(pages: &[T], index: usize) -> impl Iterator<Item = (isize, &T)> {
    NEARBY.into_iter().filter_map(move |distance| Some((distance, pages.get(index.checked_add_signed(distance)?)?)))
}

#[derive(Clone, Copy)]
enum Edge {
    Top,
    Bottom,
}

/// A row in a page's margin.
struct Candidate {
    /// How far its baseline is from the page's edge.
    inset: f32,
    size: f32,
    /// Its letters, in lower case and without those of its numbers.
    letters: String,
    numbers: Vec<i64>,
    /// The numbers that stand apart at either of its ends, as a page's number does.
    outer_numbers: Vec<i64>,
    /// Whether the rows from the edge to this one can be dropped without cutting into the body.
    ends_margin: bool,
}

impl Edge {
    /// The rows that could be running lines, from the edge inwards.
    fn margin(self, page: &Page, rows: &[Vec<Word>], body_size: f32) -> Vec<Candidate> {
        let inwards: Vec<&Vec<Word>> = match self {
            Self::Top => rows.iter().take(MOST_RUNNING_ROWS + 1).collect(),
            Self::Bottom => rows.iter().rev().take(MOST_RUNNING_ROWS + 1).collect(),
        };
        let inset = |row: &[Word]| match self {
            Self::Top => row[0].baseline - page.top,
            Self::Bottom => page.bottom - row[0].baseline,
        };
        let mut candidates = Vec::new();
        for (index, row) in inwards.iter().enumerate().take(MOST_RUNNING_ROWS) {
            let line = Line::of(row);
            if inset(row) > MARGIN * (page.bottom - page.top) || line.size > LARGEST_SIZE * body_size {
                break;
            }
            let (letters, numbers) = letters_and_numbers(&line.text);
            let ends_margin = match inwards.get(index + 1) {
                Some(next) => inset(next) - inset(row) >= APART_EM * line.size.min(body_size),
                // A page's only words are its body, unless they are stamped on a scan.
                None => page.is_picture || letters.is_empty(),
            };
            let outer_numbers = outer_numbers(row);
            candidates.push(Candidate {
                inset: inset(row),
                size: line.size,
                letters,
                numbers,
                outer_numbers,
                ends_margin,
            });
        }
        candidates
    }
}

/// How many rows, from the edge, are running lines on the page at `index`.
fn running_rows(margins: &[Vec<Candidate>], index: usize) -> usize {
    let is_running = |row: &&Candidate| {
        let has_like = |(distance, others): (isize, &Vec<Candidate>)| {
            others.iter().any(|other| row.is_like(other, distance as i64))
        };
        row.is_number_of(index as i64 + 1) || nearby(margins, index).any(has_like)
    };
    let running: Vec<&Candidate> = margins[index].iter().take_while(is_running).collect();
    running.iter().rposition(|row| row.ends_margin).map_or(0, |last| last + 1)
}

impl Candidate {
    fn is_number_of(&self, page: i64) -> bool {
        matches!(self.letters.as_str(), "" | "page" | "pageof")
            && self.numbers.len() <= 2
            && self.numbers.first() == Some(&page)
    }

    /// Whether `other`, which is `distance` pages later, is the same running line.
    fn is_like(&self, other: &Self, distance: i64) -> bool {
        let numbers_agree = self.numbers.len() == other.numbers.len()
            && self.numbers.iter().zip(&other.numbers).all(|(own, other)| [0, distance].contains(&(other - own)));
        let is_repeated = self.letters == other.letters && numbers_agree;
        // A header that names the section may differ on every page.
        let counts_pages = self.outer_numbers.iter().any(|own| other.outer_numbers.contains(&(own + distance)));
        (self.inset - other.inset).abs() < self.size && (is_repeated || counts_pages)
    }
}

fn letters_and_numbers(text: &str) -> (String, Vec<i64>) {
    let (mut letters, mut numbers) = (String::new(), Vec::new());
    for word in text.split(|c: char| !c.is_alphanumeric()) {
        match number(word) {
            Some(number) => numbers.push(number),
            None => {
                letters.extend(word.chars().filter(|c| !c.is_ascii_digit()).flat_map(char::to_lowercase));
                numbers.extend(word.split(|c: char| !c.is_ascii_digit()).filter_map(number));
            }
        }
    }
    (letters, numbers)
}

fn outer_numbers(row: &[Word]) -> Vec<i64> {
    let is_apart = |pair: &[Word]| pair[1].left - pair[0].right >= pair[0].size.max(pair[1].size);
    let first = row.windows(2).next().is_none_or(is_apart).then(|| &row[0]);
    let last = row.windows(2).next_back().is_some_and(is_apart).then(|| &row[row.len() - 1]);
    first.into_iter().chain(last).filter_map(|word| number(&word.text)).collect()
}

/// A number in digits, or in the Roman numerals of a preface's pages.
fn number(word: &str) -> Option<i64> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    if let Ok(number) = word.parse::<u32>() {
        return Some(number.into());
    }
    let units = word.trim_start_matches('x');
    let number = 10 * (word.len() - units.len()) + UNITS.iter().position(|&each| each == units)?;
    (number > 0).then_some(number as i64)
}
