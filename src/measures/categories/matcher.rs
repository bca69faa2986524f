//! Finds the uses of categories in a document's tokens.
//!
//! Matching runs from left to right and takes the longest entry, so a token counts at most once for each category.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;

use crate::counts::Words;
use crate::lexicon::{Categories, wildcard_start};
use crate::settings::TextSettings;
use crate::text;

/// What made one use of a category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Found {
    Word(u32),
    /// By its place among the matcher's phrases.
    Phrase(u32),
}

struct Phrase {
    written: String,
    /// The words that may stand at each place. Words are numbered alphabetically, so a wildcard's are a range.
    places: Vec<Range<u32>>,
}

/// A way for a category to match from some word on.
#[derive(Clone, Copy)]
struct Rule {
    category: usize,
    found: Found,
    length: usize,
}

pub struct Matcher<'a> {
    words: &'a Words,
    pub categories: usize,
    phrases: Vec<Phrase>,
    /// For each word, the longest first.
    rules: Vec<Vec<Rule>>,
}

impl<'a> Matcher<'a> {
    pub fn new(categories: &Categories, words: &'a Words, settings: &TextSettings) -> Self {
        let names: Vec<&str> = (0..words.len() as u32).map(|word| words.name(word)).collect();
        let alone = |(word, name): (usize, &&str)| {
            // The `whitespace` tokenizer leaves apostrophes and Unicode forms as they were typed.
            let own = categories.of(&text::entry(name, settings.words.casing));
            own.into_iter().map(|category| Rule { category, found: Found::Word(word as u32), length: 1 }).collect()
        };
        let mut rules: Vec<Vec<Rule>> = names.par_iter().enumerate().map(alone).collect();
        let mut phrases = Vec::new();
        for (entry, own) in categories.entries() {
            let Some(places) = places(entry, &names, settings) else { continue };
            let (found, length) = (Found::Phrase(phrases.len() as u32), places.len());
            for first in places[0].clone() {
                rules[first as usize].extend(own.iter().map(|&category| Rule { category, found, length }));
            }
            phrases.push(Phrase { written: entry.to_owned(), places });
        }
        rules.iter_mut().for_each(|own| own.sort_by_key(|rule| Reverse(rule.length)));
        Self { words, categories: categories.names.len(), phrases, rules }
    }

    /// A phrase as its list has it, since the words that its wildcards matched may be withheld.
    pub fn phrase(&self, number: u32) -> &str {
        &self.phrases[number as usize].written
    }

    /// Calls `each` with every use in the document of these `tokens`, and returns how many of them are words.
    /// `taken_until` is scratch space.
    pub fn scan(&self, tokens: &[u32], taken_until: &mut Vec<usize>, mut each: impl FnMut(usize, Found)) -> usize {
        taken_until.clear();
        taken_until.resize(self.categories, 0);
        let mut count = 0;
        for (position, &token) in tokens.iter().enumerate() {
            let Some(word) = self.words.of(token) else { continue };
            count += 1;
            for &Rule { category, found, length } in &self.rules[word as usize] {
                if taken_until[category] <= position && self.opens(found, &tokens[position..]) {
                    taken_until[category] = position + length;
                    each(category, found);
                }
            }
        }
        count
    }

    fn opens(&self, found: Found, tokens: &[u32]) -> bool {
        let Found::Phrase(number) = found else { return true };
        let places = &self.phrases[number as usize].places;
        let fits = |(place, &token): (&Range<u32>, &u32)| self.words.of(token).is_some_and(|own| place.contains(&own));
        places.len() <= tokens.len() && places.iter().zip(tokens).all(fits)
    }
}

/// The places of an entry that the tokenizer splits or trims, as it does `well-being` and `u.s.`. `None` for any other.
fn places(entry: &str, names: &[&str], settings: &TextSettings) -> Option<Vec<Range<u32>>> {
    let mut places = Vec::new();
    for piece in entry.split(' ') {
        let start = wildcard_start(piece);
        let tokens = settings.tokenizing.tokens(start.unwrap_or(piece));
        let (last, others) = tokens.split_last()?;
        places.extend(others.iter().map(|token| matching(token, false, names)));
        places.push(matching(last, start.is_some(), names));
    }
    (places.len() > 1 || entry.ends_with('.')).then_some(places)
}

/// Those of the sorted `names` that are `token`, or that start with it if it `is_wildcard`.
fn matching(token: &str, is_wildcard: bool, names: &[&str]) -> Range<u32> {
    let first = names.partition_point(|name| *name < token);
    let fits = |name: &&str| if is_wildcard { name.starts_with(token) } else { *name == token };
    first as u32..(first + names[first..].partition_point(fits)) as u32
}
