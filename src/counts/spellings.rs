//! The commonest way in which each of a table's terms is written.

use std::borrow::Cow;
use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{CountTable, Counts, Finder, Grain, Room, Stretch, Terms, TokenCounts, Use};
use crate::diagnostic::Diagnostic;
use crate::settings::TextSettings;
use crate::strings::Strings;
use crate::text::{self, Filler, Tokenizer};

/// How many of the commonest n-grams are looked for in the text. Others are shown word by word.
const MOST_GRAMS: usize = 50_000;
/// Among how many tokens of each corpus.
const SAMPLED_TOKENS: u64 = 2 << 20;

const SAME: u32 = u32::MAX;

/// Only those that differ from the terms themselves are held.
#[derive(Default)]
pub struct Spellings {
    written: Strings,
    /// For each word, its number in `written`, or [`SAME`].
    of_word: Vec<u32>,
    of_gram: HashMap<u32, u32>,
}

impl Spellings {
    /// `counted` has the tokens that `table` was made from. An n-gram is shown with the stop words that it had if it
    /// `shows_stop_words`.
    pub fn new(
        table: &CountTable,
        counted: &TokenCounts,
        tokens: &Strings,
        text: &TextSettings,
        shows_stop_words: bool,
    ) -> Result<Self, Diagnostic> {
        let words = &table.terms.words;
        let mut spellings = Self { of_word: vec![SAME; words.len()], ..Self::default() };
        for (word, token) in (0..).zip(commonest_tokens(table, counted, tokens)) {
            let Some(token) = token.map(|token| shown(tokens.get(token), words.name(word), text)) else { continue };
            if token != words.name(word) {
                spellings.of_word[word as usize] = spellings.written.push(&token);
            }
        }
        if table.terms.n > 1 {
            for (term, ids) in commonest_runs(table)? {
                let is_shown =
                    |&&id: &&u32| words.of(id).is_some() || shows_stop_words && Filler::of(tokens.get(id)).is_none();
                let written: Vec<_> = ids.iter().filter(is_shown).map(|&id| whole(tokens.get(id), text)).collect();
                spellings.of_gram.insert(term, spellings.written.push(&written.join(" ")));
            }
        }
        Ok(spellings)
    }

    /// Of one of the table's `terms`, unless it is written as it is named.
    pub fn of(&self, terms: &Terms, term: u32) -> Option<Cow<'_, str>> {
        let of_word =
            |word: u32| Some(self.of_word[word as usize]).filter(|&own| own != SAME).map(|own| self.written.get(own));
        if terms.n == 1 {
            return of_word(term).map(Into::into);
        }
        let by_word = || {
            let words = terms.gram(term).iter().map(|&word| of_word(word).unwrap_or(terms.words.name(word)));
            words.collect::<Vec<_>>().join(" ").into()
        };
        Some(self.of_gram.get(&term).map_or_else(by_word, |&own| self.written.get(own).into()))
    }
}

/// `token`, with the last full stop of any initials such as _U.S_, which the tokenizer has taken for a sentence's.
fn whole<'a>(token: &'a str, text: &TextSettings) -> Cow<'a, str> {
    if text.tokenizing.tokenizer != Tokenizer::Words || !token.contains('.') {
        return token.into();
    }
    let stop = |word: &str| if word.contains('.') && text::is_abbreviation(word) { "." } else { "" };
    token.split(' ').map(|word| format!("{word}{}", stop(word))).collect::<Vec<_>>().join(" ").into()
}

/// For each word, the token that it most often is. Ties go to small letters.
fn commonest_tokens(table: &CountTable, counted: &TokenCounts, tokens: &Strings) -> Vec<Option<u32>> {
    let words = &table.terms.words;
    let mut uses = vec![0.0; tokens.len()];
    counted.bins.iter().flat_map(Counts::iter).for_each(|(token, count)| uses[token as usize] += count);
    let mut commonest: Vec<Option<u32>> = vec![None; words.len()];
    for token in (0..tokens.len() as u32).filter(|&token| uses[token as usize] > 0.0) {
        let Some(word) = words.of(token) else {
            continue;
        };
        let standing = |token: u32| (uses[token as usize], tokens.get(token));
        let best = &mut commonest[word as usize];
        if best.is_none_or(|best| standing(token) > standing(best)) {
            *best = Some(token);
        }
    }
    commonest
}

/// How to show `word`, whose commonest token is `token`. A lemma is a word already, and takes only its capitals.
fn shown<'a>(token: &'a str, word: &'a str, text: &TextSettings) -> Cow<'a, str> {
    let words = &text.words;
    if words.lemmas.is_none() || words.stem.is_some() || text::lowercase(token, words.casing) == word {
        return whole(token, text);
    }
    let mut written = token.chars();
    let as_written = |letter: char| {
        written.next().filter(|own| words.lowercase && own.to_lowercase().eq([letter])).unwrap_or(letter)
    };
    word.chars().map(as_written).collect::<String>().into()
}

/// For each of the commonest n-grams, the run of tokens that it most often is, of equals the first.
fn commonest_runs(table: &CountTable) -> Result<Vec<(u32, Vec<u32>)>, Diagnostic> {
    let terms = &*table.terms;
    let mut wanted: Vec<(u32, f64)> = table.pooled().iter().collect();
    if wanted.len() > MOST_GRAMS {
        wanted.select_nth_unstable_by(MOST_GRAMS, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        wanted.truncate(MOST_GRAMS);
    }
    let wanted: Vec<u32> = wanted.into_iter().map(|(term, _)| term).collect();
    let finder = Finder::new(terms, &wanted);
    /// By its tokens, a run's slot, its uses and the place of the first.
    type Runs = HashMap<Box<[u32]>, (u32, u32, (usize, u64))>;
    let visit = |(runs, room): &mut (Runs, Room), stretch: &Stretch| {
        for &[slot, last] in finder.hits(stretch, room)? {
            let at = Use::ending_at(stretch, terms, last as usize).tokens;
            let ids = &stretch.ids[(at.start - stretch.position) as usize..=last as usize];
            let place = (stretch.corpus, at.start);
            match runs.get_mut(ids) {
                Some((_, uses, first)) => (*uses, *first) = (*uses + 1, place.min(*first)),
                None => _ = runs.insert(ids.into(), (slot, 1, place)),
            }
        }
        Ok(())
    };
    let mut all = Runs::default();
    for (runs, _) in table.division.thinned(SAMPLED_TOKENS).fold(Grain::Documents, Default::default, visit)? {
        for (ids, (slot, uses, place)) in runs {
            let (_, all_uses, first) = all.entry(ids).or_insert((slot, 0, place));
            (*all_uses, *first) = (*all_uses + uses, place.min(*first));
        }
    }
    // A run that began in an earlier block is not whole.
    let is_whole = |ids: &[u32]| ids.iter().filter(|&&id| terms.words.of(id).is_some()).count() == terms.n;
    let mut runs: Vec<_> = all.into_iter().filter(|(ids, _)| is_whole(ids)).collect();
    runs.par_sort_unstable_by_key(|&(_, (slot, uses, first))| (slot, Reverse(uses), first));
    runs.dedup_by_key(|(_, (slot, ..))| *slot);
    Ok(runs.into_iter().map(|(ids, (slot, ..))| (wanted[slot as usize], ids.into())).collect())
}
