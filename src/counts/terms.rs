//! Numbers for words and n-grams, in alphabetical order, so that no result depends on how tokens got their ids.

use std::borrow::Cow;
use std::sync::Arc;

use rayon::prelude::*;

use super::OpaqueName;
use crate::strings::Strings;
use crate::text::{Casing, Lemmatizer, Rules, TakenOut, WordSet};

/// Rules that take no token out.
pub fn spelling_rules(lowercase: bool, casing: Casing, stem: Option<&'static str>) -> Rules<'static> {
    let (stop_words, exclude) = (WordSet::default(), WordSet::default());
    Rules {
        drop: &[],
        lowercase,
        casing,
        stop_words,
        exclude,
        vocabulary: None,
        stem,
        kept: &[],
        lemmas: Lemmatizer::Off,
        pos: &[],
        annotations: &[],
    }
}

/// What steps 3 to 6 of `text` make of each token, worked out once per type.
pub struct Words {
    /// For each token id, its word, or the code of why it is taken out.
    pub(super) of_token: Vec<u32>,
    names: Strings,
    /// Entries of `exclude` that are several words.
    pub(super) excluded_phrases: Vec<String>,
}

/// Codes from here up are reasons, in the order of [`TakenOut`].
pub(super) const FIRST_REASON: u32 = 0u32.wrapping_sub(REASONS as u32);
pub(super) const REASONS: usize = TakenOut::Negator as usize + 1;
/// N-grams close up over this code and those above it.
pub(super) const STOP_WORD: u32 = FIRST_REASON + TakenOut::StopWord as u32;

impl Words {
    pub fn new(tokens: &Strings, rules: &Rules) -> Self {
        let (word_of, mut of_token) = (rules.compile_annotated(), vec![0; tokens.len()]);
        let spell = |(id, code): (usize, &mut u32)| {
            let token = tokens.get(id as u32);
            let word = match OpaqueName::parse(token) {
                Some(name) => name.word(rules).map(Cow::Owned),
                None => word_of(token, rules.annotation(id)),
            };
            let word = word.inspect_err(|&reason| *code = FIRST_REASON + reason as u32);
            word.map_or_else(|_| Spelling::TAKEN_OUT, |word| Spelling::new(&word, id as u32))
        };
        let mut order: Vec<Spelling> = of_token.par_iter_mut().enumerate().map(spell).collect();
        order.retain(|spelling| spelling.token != Spelling::TAKEN_OUT.token);
        order.par_sort_unstable_by(|a, b| a.order().cmp(&b.order()));
        let mut names = Strings::default();
        let name = || {
            let distinct = order.chunk_by(|a, b| a.order() == b.order());
            distinct.for_each(|same| _ = same[0].with_word(|word| names.push(word)));
        };
        let number = || {
            for (same, word) in order.chunk_by(|a, b| a.order() == b.order()).zip(0..) {
                same.iter().for_each(|spelling| of_token[spelling.token as usize] = word);
            }
        };
        rayon::join(name, number);
        Self { of_token, names, excluded_phrases: rules.exclude.phrases().map(str::to_owned).collect() }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn name(&self, word: u32) -> &str {
        self.names.get(word)
    }

    /// The word that a token counts as, unless it is taken out.
    #[inline]
    pub fn of(&self, token: u32) -> Option<u32> {
        Some(self.of_token[token as usize]).filter(|&word| word < FIRST_REASON)
    }

    pub fn is_taken_out(&self, token: u32, why: TakenOut) -> bool {
        self.of_token[token as usize] == FIRST_REASON + why as u32
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        search(self.len(), |word| self.name(word).cmp(name))
    }
}

/// A token's word, held so that sorting seldom has to follow a pointer.
struct Spelling {
    /// Its first 16 bytes, padded with zeros.
    start: [u64; 2],
    /// The whole of a longer one.
    long: Option<Box<Long>>,
    bytes: u32,
    token: u32,
}

/// Boxed again, so that a spelling needs only a thin pointer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Long(Box<str>);

impl Spelling {
    const TAKEN_OUT: Self = Self { start: [0; 2], long: None, bytes: 0, token: u32::MAX };

    fn new(word: &str, token: u32) -> Self {
        let mut start = [0; 16];
        start.iter_mut().zip(word.bytes()).for_each(|(own, byte)| *own = byte);
        let (start, long) = (u128::from_be_bytes(start), (word.len() > 16).then(|| Box::new(Long(word.into()))));
        Self { start: [(start >> 64) as u64, start as u64], long, bytes: word.len() as u32, token }
    }

    /// Sorts as the words' bytes do.
    #[inline]
    fn order(&self) -> (u64, u64, &Option<Box<Long>>, u32) {
        (self.start[0], self.start[1], &self.long, self.bytes)
    }

    fn with_word<T>(&self, then: impl FnOnce(&str) -> T) -> T {
        let start = self.start.map(u64::to_be_bytes);
        let short = || str::from_utf8(&start.as_flattened()[..self.bytes as usize]).unwrap_or_default();
        then(self.long.as_ref().map_or_else(short, |long| &long.0))
    }
}

fn search(length: usize, compare: impl Fn(u32) -> std::cmp::Ordering) -> Option<u32> {
    let (mut low, mut high) = (0, length as u32);
    while low < high {
        let middle = low + (high - low) / 2;
        match compare(middle) {
            std::cmp::Ordering::Less => low = middle + 1,
            std::cmp::Ordering::Equal => return Some(middle),
            std::cmp::Ordering::Greater => high = middle,
        }
    }
    None
}

/// What a count table's numbers stand for: words, or n-grams of them.
pub struct Terms {
    pub words: Arc<Words>,
    pub n: usize,
    /// For `n` above 1, each term's words, end to end.
    pub(super) grams: Vec<u32>,
}

impl Terms {
    pub fn single(words: &Arc<Words>) -> Self {
        Self { words: words.clone(), n: 1, grams: Vec::new() }
    }

    /// A list that has the term of these `words`.
    pub fn only(words: &Arc<Words>, gram: Vec<u32>) -> Self {
        if gram.len() == 1 { Self::single(words) } else { Self { words: words.clone(), n: gram.len(), grams: gram } }
    }

    pub fn len(&self) -> usize {
        if self.n == 1 { self.words.len() } else { self.grams.len() / self.n }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The words of an n-gram. Empty for single words, whose terms are the words' own numbers.
    pub fn gram(&self, term: u32) -> &[u32] {
        self.grams.get(term as usize * self.n..(term as usize + 1) * self.n).unwrap_or_default()
    }

    pub fn name(&self, term: u32) -> Cow<'_, str> {
        if self.n == 1 {
            return self.words.name(term).into();
        }
        self.gram(term).iter().map(|&word| self.words.name(word)).collect::<Vec<_>>().join(" ").into()
    }

    pub fn find_gram(&self, words: &[u32]) -> Option<u32> {
        search(self.len(), |term| self.gram(term).cmp(words))
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        if self.n == 1 {
            return self.words.find(name);
        }
        self.find_gram(&name.split(' ').map(|word| self.words.find(word)).collect::<Option<Vec<_>>>()?)
    }
}
