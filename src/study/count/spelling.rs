//! The term that a count table gives each token.
//!
//! A token is left out if all the `text` settings that the table serves take it out, and is put in lower case if none
//! of them could tell. It is never stemmed: a stem may not stem to itself, and lexicons and word lists need the word.
//! Nor does a table of lemmas change it. Annotated lemmas do, since they are gone once the text is counted.

use std::borrow::Cow;
use std::sync::Arc;

use rayon::prelude::*;

use super::served::Served;
use crate::counts::{Words, spelling_rules};
use crate::diagnostic::Diagnostics;
use crate::inputs::Tapes;
use crate::settings::{TextSettings, WordSettings};
use crate::strings::Strings;
use crate::text::{self, Casing, Rules, TokenClass, Tokenizing};

pub fn words(tapes: &Tapes, served: &Served) -> Result<Words, Diagnostics> {
    let mut all: Vec<WordSettings> = Vec::new();
    for (_, text) in served.distinct_settings() {
        let words = WordSettings { stem: None, ..text.words.clone() };
        if !all.contains(&words) {
            all.push(words);
        }
    }
    let (sieves, case) = (sieves(tapes, &all)?, Case::common_to(&all));
    let lemma = |id| tapes.annotated_lemma(id).filter(|_| served.text.words.has_annotated_lemmas());
    let spelt = |id: u32| match lemma(id).unwrap_or(tapes.tokens.get(id)) {
        _ if !sieves.is_empty() && sieves.iter().all(|words| words.of(id).is_none()) => "".into(),
        token => case.as_ref().and_then(|case| case.lowered(token, &served.text.tokenizing)).unwrap_or(token.into()),
    };
    let spellings: Strings =
        (0..tapes.tokens.len() as u32).into_par_iter().map(spelt).collect::<Vec<Cow<str>>>().into_iter().collect();
    let is_kept = |spelling: &str| !spelling.is_empty();
    let as_spelt =
        Rules { vocabulary: (!sieves.is_empty()).then_some(&is_kept), ..spelling_rules(false, Casing::Standard, None) };
    Ok(Words::new(&spellings, &as_spelt))
}

/// What each of the settings keeps, or nothing if one of them keeps every token.
fn sieves(tapes: &Tapes, all: &[WordSettings]) -> Result<Vec<Arc<Words>>, Diagnostics> {
    let keeps_all = |words: &WordSettings| {
        let has_lists = !words.stop_words.is_empty() || !words.exclude.is_empty() || words.vocabulary.is_some();
        words.drop.is_empty() && words.pos.is_empty() && !has_lists
    };
    if all.iter().any(keeps_all) {
        return Ok(Vec::new());
    }
    all.iter().map(|words| tapes.words(&TextSettings { words: words.clone(), ..TextSettings::default() })).collect()
}

/// A way of lowercasing that all the settings share.
struct Case {
    casing: Casing,
    /// The kinds of token that any of them drops, which it does before it lowercases.
    dropped: Vec<TokenClass>,
}

impl Case {
    fn common_to(all: &[WordSettings]) -> Option<Self> {
        let casing = all.first()?.casing;
        let dropped = TokenClass::ALL.into_iter().filter(|class| all.iter().any(|words| words.drop.contains(class)));
        let is_shared = all.iter().all(|words| words.lowercase && words.casing == casing);
        is_shared.then(|| Self { casing, dropped: dropped.collect() })
    }

    /// `token` in lower case, if that differs and comes to the same word when the table is read.
    fn lowered<'a>(&self, token: &'a str, tokenizing: &Tokenizing) -> Option<Cow<'a, str>> {
        Some(text::lowercase(token, self.casing)).filter(|lower| {
            lower != token
                && !tokenizing.keeps_as_written(token)
                && self.dropped.iter().all(|class| class.holds(token) == class.holds(lower))
                && reads_back(lower, tokenizing)
        })
    }
}

/// Whether a count table's `term` is read as the token that it spells.
pub fn reads_back(term: &str, tokenizing: &Tokenizing) -> bool {
    let mut is_same = false;
    tokenizing.unsplit(term, &mut |token| is_same = token == term);
    is_same
}
