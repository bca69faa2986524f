//! `near`: finds the tokens around some terms.

use fixedbitset::FixedBitSet;

/// The tokens that one typed word stands for.
pub type TokenSet = FixedBitSet;

/// Where a token stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Distance {
    Far,
    Near,
    /// It is one of the terms.
    Term,
}

pub struct NearTerms {
    /// The terms of one word, together.
    words: TokenSet,
    phrases: Vec<Vec<TokenSet>>,
    /// The tokens that any term starts with.
    starts: TokenSet,
    window: usize,
    pub(super) kept: Distance,
}

impl NearTerms {
    pub fn new(terms: impl Iterator<Item = Vec<TokenSet>>, window: usize, keeps_rest: bool) -> Self {
        let kept = if keeps_rest { Distance::Far } else { Distance::Near };
        let mut near = Self { words: TokenSet::new(), phrases: Vec::new(), starts: TokenSet::new(), window, kept };
        for term in terms.filter(|term| !term.is_empty()) {
            near.starts.union_with(&term[0]);
            match &term[..] {
                [word] => near.words.union_with(word),
                _ => near.phrases.push(term),
            }
        }
        near
    }

    /// Replaces `distances` with one for each of `ids`, which are of one document.
    pub(super) fn measure(&self, ids: &[u32], distances: &mut Vec<Distance>) {
        distances.clear();
        distances.resize(ids.len(), Distance::Far);
        for start in (0..ids.len()).filter(|&at| self.starts.contains(ids[at] as usize)) {
            let is_here = |phrase: &&Vec<TokenSet>| {
                let here = ids.get(start..start + phrase.len());
                here.is_some_and(|here| here.iter().zip(*phrase).all(|(&id, set)| set.contains(id as usize)))
            };
            let of_word = self.words.contains(ids[start] as usize).then_some(1);
            let Some(length) = self.phrases.iter().filter(is_here).map(Vec::len).max().or(of_word) else { continue };
            let around = start.saturating_sub(self.window)..(start + length + self.window).min(ids.len());
            distances[around].iter_mut().filter(|own| **own == Distance::Far).for_each(|own| *own = Distance::Near);
            distances[start..start + length].fill(Distance::Term);
        }
    }
}
