//! The rule for which terms are withheld. A site and a count table both follow it.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::names::keeps_emails;
use crate::counts::{CountTable, Documents, Finder, OPAQUE_PREFIX, Selected, Terms, TokenCounts, Units, Words};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::inputs::Tapes;
use crate::once_map::OnceMap;
use crate::settings::{Corpus, LexiconSpec, TextSettings, WordSettings};
use crate::text::{entry, find_email};

/// Among fewer documents, most terms are used by only one, and that marks none of them as private.
pub const FEWEST_DOCUMENTS: usize = 20;
/// From this many uses, a term is what its document is about.
const FEWEST_USES: f64 = 5.0;
/// As many as the shortest telephone numbers have.
const FEWEST_DIGITS: usize = 7;

/// Whether what is made from `corpora` together is private.
pub fn is_private<'a>(is_site_private: bool, corpora: impl IntoIterator<Item = &'a Arc<Corpus>>) -> bool {
    is_site_private && corpora.into_iter().any(|corpus| !corpus.excerpts)
}

/// The rule, for some corpora under one tokenizer.
pub struct Screen {
    is_private: bool,
    /// `None` where rare terms and long numbers are shown.
    documents: Option<Documents>,
    /// What these score comes from a list that its author has seen.
    lexicons: Vec<Arc<LexiconSpec>>,
    words: OnceMap<WordSettings, FixedBitSet>,
}

impl Screen {
    /// `tokens` counts `corpora`, and `units` gives their units. `lexicons` are those that will score their terms.
    pub fn new(
        is_private: bool,
        lexicons: Vec<Arc<LexiconSpec>>,
        corpora: &[Selected],
        tokens: &TokenCounts,
        units: impl FnOnce() -> Result<Arc<Units>, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let mut documents = None;
        if is_private {
            let has_tables = corpora.iter().any(Selected::is_count_table);
            let all = Documents::new(&tokens.division, corpora, has_tables.then(units).transpose()?);
            documents = all.are_at_least(FEWEST_DOCUMENTS).then_some(all);
        }
        Ok(Self { is_private, documents, lexicons, words: OnceMap::default() })
    }

    pub fn is_private(&self) -> bool {
        self.is_private
    }

    /// Which of the words of `text` are withheld. `tokens` are those that the screen was made with.
    pub fn words(
        &self,
        tapes: &Tapes,
        tokens: &TokenCounts,
        text: &TextSettings,
    ) -> Result<Arc<FixedBitSet>, Diagnostics> {
        self.words.get(text.words.clone(), || {
            let words = tapes.words(text)?;
            let revealing = self.revealing_words(tapes, tokens, &words, text)?;
            let hides_addresses = self.is_private && !keeps_emails(text);
            Ok(set_of(words.len(), |word| {
                let name = words.name(word);
                revealing[word as usize] || name.starts_with(OPAQUE_PREFIX) || hides_addresses && is_address(name)
            }))
        })
    }

    /// The rare words and long numbers that no lexicon scores.
    fn revealing_words(
        &self,
        tapes: &Tapes,
        tokens: &TokenCounts,
        words: &Arc<Words>,
        text: &TextSettings,
    ) -> Result<FixedBitSet, Diagnostics> {
        // Under `vocabulary`, a lexicon scores every word.
        let (Some(documents), None) = (&self.documents, &text.words.vocabulary) else {
            return Ok(FixedBitSet::with_capacity(words.len()));
        };
        let casing = text.words.casing;
        let lexicons = Diagnostics::gather(self.lexicons.iter().map(|spec| tapes.lexicon(spec, casing)))?;
        let is_scored = |name: &str| lexicons.iter().any(|lexicon| lexicon.score(&entry(name, casing)).is_some());
        let rare = documents.rare_terms(&Terms::single(words), &tokens.bins, |token| words.of(token), FEWEST_USES)?;
        Ok(set_of(words.len(), |word| {
            let name = words.name(word);
            (rare[word as usize] || has_long_number([name])) && !is_scored(name)
        }))
    }

    /// Which terms of `table`, which was counted under `text`, are withheld. An n-gram is withheld as a word would be,
    /// and also if one of its words is.
    pub fn terms(
        &self,
        tapes: &Tapes,
        tokens: &TokenCounts,
        table: &CountTable,
        text: &TextSettings,
    ) -> Result<Arc<FixedBitSet>, Diagnostics> {
        let (terms, words) = (&*table.terms, self.words(tapes, tokens, text)?);
        if terms.n == 1 {
            return Ok(words);
        }
        let holds_word = |term: u32| terms.gram(term).iter().any(|&word| words[word as usize]);
        let Some(documents) = &self.documents else { return Ok(Arc::new(set_of(terms.len(), holds_word))) };
        let is_rescaled = table.sample.is_some() || table.is_pooled;
        let recount = || Finder::of_all(terms, &table.bins).recount(&tokens.division);
        let recounted = is_rescaled.then(recount).transpose()?;
        let bins = recounted.as_ref().unwrap_or(&table.bins);
        let rare = documents.rare_terms(terms, bins, Some, FEWEST_USES)?;
        Ok(Arc::new(set_of(terms.len(), |term| {
            let names = terms.gram(term).iter().map(|&word| terms.words.name(word));
            rare[term as usize] || holds_word(term) || has_long_number(names)
        })))
    }

    /// Whether long numbers are withheld.
    pub fn hides_numbers(&self) -> bool {
        self.documents.is_some()
    }
}

fn set_of(length: usize, holds: impl Fn(u32) -> bool + Sync) -> FixedBitSet {
    const BITS: usize = usize::BITS as usize;
    let block = |index: usize| {
        let members = (index * BITS..length.min((index + 1) * BITS)).filter(|&member| holds(member as u32));
        members.fold(0, |bits, member| bits | 1 << (member % BITS))
    };
    let blocks: Vec<usize> = (0..length.div_ceil(BITS)).into_par_iter().with_min_len(64).map(block).collect();
    FixedBitSet::with_capacity_and_blocks(length, blocks)
}

/// Also true of the `name@host` that a tokenizer leaves when it splits at full stops.
fn is_address(term: &str) -> bool {
    let Some((before, after)) = term.rsplit_once('@') else { return false };
    before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric) || find_email(term).is_some()
}

/// Whether `words`, one after another, have a run of seven digits. The marks that telephone and card numbers are
/// written with do not end a run, and nor does the gap between two words. A comma does, so `1,000,000` has none.
fn has_long_number<'a>(words: impl IntoIterator<Item = &'a str>) -> bool {
    let mut digits = 0;
    for c in words.into_iter().flat_map(str::chars) {
        if c.is_numeric() {
            digits += 1;
        } else if !matches!(c, ' ' | '-' | '.' | '(' | ')' | '\u{2010}'..='\u{2013}') {
            digits = 0;
        }
        if digits >= FEWEST_DIGITS {
            return true;
        }
    }
    false
}

/// Whether `terms` in some order might be a long number that the tokenizer has split.
pub fn joins_a_long_number(terms: &[String]) -> bool {
    terms.iter().flat_map(|term| term.chars()).filter(|c| c.is_numeric()).count() >= FEWEST_DIGITS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seven_digits_make_a_run_however_a_number_is_laid_out() {
        for term in ["5558675", "de89370400440532013000", "555-867-5309", "(555) 867.5", "٠١٢٣٤٥٦", "id1234567x"]
        {
            assert!(has_long_number([term]), "{term}");
        }
        for term in ["555867", "1,000,000", "123abc4567", "12:30:45:10", "1990s"] {
            assert!(!has_long_number([term]), "{term}");
        }
        assert!(has_long_number(["867", "5309"]) && !has_long_number(["1914", "to", "1918"]));
    }

    #[test]
    fn an_address_is_known_whole_or_cut_short_and_a_mention_is_none() {
        let terms = ["<ann_@a.org>,", "ann@host", "@ann", ".@ann", "ann@"];
        assert_eq!(terms.map(is_address), [true, true, false, false, false]);
    }
}
