//! Looks up a term that a user typed, in which `*` stands for any letters.

use super::tapes::Tapes;
use crate::counts::{OPAQUE_PREFIX, Selected, TypedTerm, Words};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::settings::TextSettings;
use crate::text::{TakenOut, Tokenizer, lowercase, matches_wildcard, normalize};

/// Whether `typed` stands for several terms. Stars alone stand for themselves, which some tokenizers keep.
pub fn has_wildcard(typed: &str) -> bool {
    typed.contains('*') && typed.contains(|c: char| c != '*' && !c.is_whitespace())
}

impl Tapes<'_> {
    /// What `typed` stands for under `text`, unless `corpora` cannot have it.
    ///
    /// It is one word if they have such a word, even one with a space in it. A count table has no other kind.
    pub fn find_term(
        &self,
        typed: &str,
        text: &TextSettings,
        corpora: &[Selected],
    ) -> Result<Option<TypedTerm>, Diagnostics> {
        let words = self.words(text)?;
        let is_table = corpora.iter().any(Selected::is_count_table);
        let pieces = if is_table { vec![typed.to_owned()] } else { pieces(typed, text) };
        let is_starred = has_wildcard(typed);
        let choice = |piece: &str| match is_starred && piece.contains('*') {
            true => Ok(matching(piece, text, &words)),
            false => self.find_words(piece, text, true).map(Option::unwrap_or_default),
        };
        // A multiword is spelt as its list has it, or with spaces between its words.
        for whole in [pieces.join(" "), typed.to_owned()].iter().filter(|_| pieces.len() > 1) {
            let whole = choice(whole)?;
            if have_any(corpora, &words, &whole)? {
                return Ok(TypedTerm::new(&words, vec![whole]));
            }
        }
        let pieces = self.without_stop_words(pieces, text)?;
        // Without its stop word, `of *` would be every word.
        if is_starred && !has_wildcard(&pieces.concat()) {
            return Ok(None);
        }
        Ok(TypedTerm::new(&words, Diagnostics::gather(pieces.iter().map(|piece| choice(piece)))?))
    }

    /// An n-gram closes up over them.
    fn without_stop_words(&self, mut pieces: Vec<String>, text: &TextSettings) -> Result<Vec<String>, Diagnostics> {
        // A stop word that is typed with a capital is one whether or not capitalised words are dropped.
        let mut settings = text.words.clone();
        settings.drop.clear();
        self.with_rules(&settings, |rules| {
            let word_of = rules.compile();
            pieces.retain(|piece| word_of(piece) != Err(TakenOut::StopWord));
        })?;
        Ok(pieces)
    }
}

/// The tokens of `typed`. A word with a star is kept from the tokenizer, which would take the star for punctuation.
fn pieces(typed: &str, text: &TextSettings) -> Vec<String> {
    if !has_wildcard(typed) {
        return text.tokenizing.tokens(typed);
    }
    let splits_at_hyphens = text.tokenizing.tokenizer == Tokenizer::Words;
    let chunks = typed.split(|c: char| c.is_whitespace() || c == '-' && splits_at_hyphens);
    let tokens = |chunk: &str| if chunk.contains('*') { vec![chunk.to_owned()] } else { text.tokenizing.tokens(chunk) };
    chunks.flat_map(tokens).collect()
}

/// The words that `pattern` matches, in order. An opaque name is no spelling, so it matches nothing.
fn matching(pattern: &str, text: &TextSettings, words: &Words) -> Vec<u32> {
    let mut pattern = pattern.trim().to_owned();
    if text.tokenizing.tokenizer == Tokenizer::Words {
        pattern = normalize(&pattern).into_owned();
    }
    if text.words.lowercase && !text.tokenizing.keeps_as_written(&pattern) {
        pattern = lowercase(&pattern, text.words.casing).into_owned();
    }
    // Before a star, a sigma may or may not end its word.
    let patterns = [pattern.replace("ς*", "σ*"), pattern];
    let matches = |name: &str| patterns.iter().any(|pattern| matches_wildcard(pattern, name));
    let is_wanted = |name: &str| matches(name) && !name.starts_with(OPAQUE_PREFIX);
    (0..words.len() as u32).filter(|&word| is_wanted(words.name(word))).collect()
}

/// Whether the tapes of `corpora` have any of the `wanted` words, which are in order. `words` has those of the whole
/// study, where a count table may hold as one term what these corpora have as two.
fn have_any(corpora: &[Selected], words: &Words, wanted: &[u32]) -> Result<bool, Diagnostic> {
    if wanted.is_empty() {
        return Ok(false);
    }
    let is_wanted = |&token: &u32| words.of(token).is_some_and(|word| wanted.binary_search(&word).is_ok());
    let mut ids = Vec::new();
    for tape in corpora.iter().map(Selected::tape) {
        for block in tape.blocks.iter() {
            tape.play(block, &mut ids)?;
            if ids.iter().any(is_wanted) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
