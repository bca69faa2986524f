//! Puts a page's glyphs together into words. Many files draw no spaces, and only leave gaps.

use std::collections::BTreeMap;

use foldhash::HashMap;
use unicode_bidi::{BidiClass, bidi_class};

use super::glyphs::{Drawn, Glyph, levelling};
use super::letters::{Source, combining_accent};
use super::lines::is_right_to_left;
use super::median;

/// A gap of this much of an em parts two words. Kerning stays below it, and the tightest space above.
pub(super) const SPACE_EM: f32 = 0.13;
/// Baselines this close are on one line, as those of superscripts are.
pub(super) const SAME_LINE_EM: f32 = 0.5;

/// Glyphs that were drawn one after another, from left to right, without a gap.
pub(super) struct Word {
    /// From left to right, whatever the script.
    pub text: String,
    pub left: f32,
    pub right: f32,
    /// That of the start of its line, so that a line that is askew has only one.
    pub baseline: f32,
    pub size: f32,
    /// Whether it is known to end here, however close the next word is.
    pub is_ended: bool,
}

pub(super) struct Page {
    /// Those that run in the commonest direction.
    pub words: Vec<Word>,
    /// Those of each other direction, such as a chart's labels or a stamp in the margin.
    pub turned: Vec<Vec<Word>>,
    /// The page's edges, as `words` measure baselines.
    pub top: f32,
    pub bottom: f32,
    pub is_picture: bool,
    pub known_glyphs: usize,
    pub unknown_glyphs: usize,
}

impl Page {
    pub fn of(mut drawn: Drawn) -> Self {
        judge_guesses(&mut drawn);
        let unknown_glyphs = drawn.glyphs.iter().filter(|glyph| glyph.source == Source::Unknown).count();
        let is_known = |glyph: &&Glyph| glyph.source != Source::Unknown && &drawn.text[glyph.text.clone()] != " ";
        let known_glyphs = drawn.glyphs.iter().filter(is_known).count();

        let mut by_direction: BTreeMap<i32, Vec<Glyph>> = BTreeMap::new();
        for glyph in drawn.glyphs {
            by_direction.entry(glyph.degrees).or_default().push(glyph);
        }
        let commonest = by_direction.iter().rev().max_by_key(|(_, glyphs)| glyphs.len());
        let degrees = commonest.map_or(0, |(&degrees, _)| degrees);
        let bounds = levelling(degrees).transform_rect_bbox(drawn.bounds);
        Self {
            words: words_of(by_direction.remove(&degrees).unwrap_or_default(), &drawn.text),
            turned: by_direction.into_values().map(|glyphs| words_of(glyphs, &drawn.text)).collect(),
            top: bounds.y0 as f32,
            bottom: bounds.y1 as f32,
            is_picture: drawn.is_picture,
            known_glyphs,
            unknown_glyphs,
        }
    }
}

/// Codes are taken for ASCII only if they then read like prose. Those of symbols, or of a font's subset, do not.
fn judge_guesses(Drawn { glyphs, text, .. }: &mut Drawn) {
    let unstated = || glyphs.iter().filter(|glyph| glyph.source != Source::Stated);
    let count = |letters: &[char]| unstated().filter(|glyph| text[glyph.text.clone()].starts_with(letters)).count();
    // They are about a third of prose, with its spaces and punctuation.
    let has_enough_vowels = count(&['a', 'e', 'i', 'o', 'u']) * 6 >= unstated().count();
    if !has_enough_vowels {
        for glyph in glyphs.iter_mut().filter(|glyph| glyph.source == Source::Guessed) {
            glyph.source = Source::Unknown;
        }
    }
}

/// A glyph with its accents.
struct Letter {
    glyph: Glyph,
    text: String,
}

fn words_of(mut glyphs: Vec<Glyph>, text: &str) -> Vec<Word> {
    drop_overprints(&mut glyphs, text);
    let letters = with_accents(letters_of(&glyphs, text));
    let mut words: Vec<Word> = Vec::new();
    let mut last: Option<&Letter> = None;
    for letter in &letters {
        let Letter { glyph, text } = letter;
        let is_space = glyph.source == Source::Unknown || text.trim().is_empty();
        let relation = last.map_or(Relation::Elsewhere, |last| relation(last, letter));
        if let Some(word) = words.last_mut() {
            word.is_ended |= relation == Relation::NoteMark || (is_space && relation == Relation::Adjoining);
        }
        if is_space {
            continue;
        }
        last = Some(letter);
        let text = left_to_right(text);
        match words.last_mut() {
            Some(word) if relation == Relation::Adjoining && !word.is_ended => {
                word.text.push_str(&text);
                (word.right, word.size) = (word.right.max(glyph.right), word.size.max(glyph.size));
            }
            before => {
                let on_same_line = before.filter(|_| relation != Relation::Elsewhere);
                let baseline = on_same_line.map_or(glyph.baseline, |word| word.baseline);
                let Glyph { left, right, size, .. } = *glyph;
                words.push(Word { text: text.into(), left, right, baseline, size, is_ended: false });
            }
        }
    }
    raise_drop_capitals(&mut words);
    words
}

/// Where a letter is, from the one drawn before it.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Adjoining,
    /// Adjoining, but one of them is a footnote's raised number.
    NoteMark,
    NextWord,
    Elsewhere,
}

fn relation(last: &Letter, next: &Letter) -> Relation {
    const WIDEST_SPACE_EM: f32 = 0.9;
    const RAISED_EM: f32 = 0.2;
    let size = last.glyph.size.max(next.glyph.size);
    let gap = next.glyph.left - last.glyph.right - last.glyph.letter_spacing;
    let rise = last.glyph.baseline - next.glyph.baseline;
    let goes_back = next.glyph.left < last.glyph.left - SPACE_EM * size && !is_mark(&next.text);
    // A drop capital is as high as several of the other letter's lines.
    let line_size = size.min(1.5 * last.glyph.size.min(next.glyph.size));
    if rise.abs() > SAME_LINE_EM * line_size || goes_back || gap > WIDEST_SPACE_EM * size {
        return Relation::Elsewhere;
    }
    let (higher, lower) = if rise > 0.0 { (next, last) } else { (last, next) };
    let is_raised = rise.abs() > RAISED_EM * size && higher.glyph.size < lower.glyph.size;
    match gap > SPACE_EM * size {
        true => Relation::NextWord,
        false if is_raised && higher.text.starts_with(char::is_numeric) => Relation::NoteMark,
        false => Relation::Adjoining,
    }
}

fn is_mark(text: &str) -> bool {
    !text.is_ascii() && text.chars().all(|c| bidi_class(c) == BidiClass::NSM)
}

/// A ligature of a right-to-left script lists its letters from the right.
fn left_to_right(text: &str) -> std::borrow::Cow<'_, str> {
    if text.contains(is_right_to_left) { text.chars().rev().collect() } else { text.into() }
}

/// Bold type and shadows are often made by drawing each glyph again, a little to one side.
fn drop_overprints(glyphs: &mut Vec<Glyph>, text: &str) {
    const SAME_PLACE_EM: f32 = 0.1;
    // By letters and by the square em that they start in.
    let mut seen: HashMap<_, Vec<(f32, f32)>> = HashMap::default();
    glyphs.retain(|glyph| {
        let (letters, x, y) = (&text[glyph.text.clone()], glyph.left / glyph.size, glyph.baseline / glyph.size);
        let squares = |at: f32| (at - SAME_PLACE_EM) as i32..=(at + SAME_PLACE_EM) as i32;
        let keys = squares(x).flat_map(|column| squares(y).map(move |row| (letters, column, row)));
        let mut near = keys.filter_map(|key| seen.get(&key)).flatten();
        let is_new = !near.any(|other| (other.0 - x).abs() < SAME_PLACE_EM && (other.1 - y).abs() < SAME_PLACE_EM);
        if is_new {
            seen.entry((letters, x as i32, y as i32)).or_default().push((x, y));
        }
        is_new
    });
}

/// A soft hyphen that is shown is a hyphen like any other. One that is not has the next glyph in its place.
fn letters_of(glyphs: &[Glyph], text: &str) -> impl Iterator<Item = Letter> {
    glyphs.iter().enumerate().filter_map(|(index, glyph)| {
        let takes_its_place = |next: &Glyph| (next.left - glyph.left).abs() < SPACE_EM * glyph.size;
        let text = match &text[glyph.text.clone()] {
            "\u{ad}" if glyphs.get(index + 1).is_some_and(takes_its_place) => return None,
            "\u{ad}" => "-".into(),
            text => text.replace('\u{ad}', ""),
        };
        Some(Letter { glyph: glyph.clone(), text })
    })
}

fn with_accents(drawn: impl Iterator<Item = Letter>) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::new();
    for letter in drawn {
        let Some(last) = letters.last_mut() else {
            letters.push(letter);
            continue;
        };
        match accented(last, &letter).or_else(|| accented(&letter, last)) {
            Some(accented) => *last = accented,
            None => letters.push(letter),
        }
    }
    letters
}

/// `None` unless `accent` is an accent, and lies over or under `base`.
fn accented(base: &Letter, accent: &Letter) -> Option<Letter> {
    let middle = accent.glyph.left.midpoint(accent.glyph.right);
    let is_over = (base.glyph.left..=base.glyph.right).contains(&middle)
        && (base.glyph.baseline - accent.glyph.baseline).abs() < base.glyph.size;
    if !is_over || !base.text.starts_with(char::is_alphabetic) || is_mark(&base.text) {
        return None;
    }
    let text = match combining_accent(&accent.text) {
        // The accent takes the place of the dot.
        Some(mark) => format!("{}{mark}", base.text.replace('ı', "i")),
        None if is_mark(&accent.text) && base.text.contains(is_right_to_left) => {
            format!("{}{}", base.text, accent.text)
        }
        None => return None,
    };
    Some(Letter { glyph: base.glyph.clone(), text })
}

/// A paragraph's first letter may be several lines high. It belongs to the top one.
fn raise_drop_capitals(words: &mut [Word]) {
    const MOST_ON_A_PAGE: usize = 32;
    let Some(em) = median(words.iter().map(|word| word.size)) else { return };
    let is_large_capital = |word: &Word| word.size > 1.8 * em && word.text.parse().is_ok_and(char::is_uppercase);
    let capitals: Vec<usize> = (0..words.len()).filter(|&index| is_large_capital(&words[index])).collect();
    for index in capitals.into_iter().take(MOST_ON_A_PAGE) {
        let capital = &words[index];
        let is_beside = |word: &&Word| {
            let rise = capital.baseline - word.baseline;
            (word.left - capital.right).abs() < em && rise > SAME_LINE_EM * em && rise < 0.7 * capital.size
        };
        let first = words.iter().filter(is_beside).min_by(|a, b| a.baseline.total_cmp(&b.baseline));
        let Some(&Word { left, baseline, size, .. }) = first else { continue };
        let capital = &mut words[index];
        (capital.baseline, capital.size) = (baseline, size);
        // These may be words by themselves, so only the gap can tell.
        if !matches!(capital.text.as_str(), "A" | "I") {
            (capital.right, capital.is_ended) = (left, false);
        }
    }
}
