//! `negation`: finds the words that a negator reaches.

use foldhash::HashSet;

use crate::counts::Words;
use crate::text::{self, Break, Casing};

/// How many words after a negator it reaches.
pub const NEGATION_REACH: usize = 3;

const ENGLISH: [&str; 28] = [
    "not", "no", "never", "neither", "nor", "none", "nobody", "nothing", "nowhere", "cannot", "without", "hardly",
    "scarcely", "barely", "aint", "arent", "cant", "couldnt", "didnt", "doesnt", "dont", "hasnt", "havent", "isnt",
    "shouldnt", "wasnt", "werent", "wouldnt",
];

/// An English negator reaches no further than one of these, as in _not only good_ and _not long but dull_.
const ENGLISH_ENDS: [&str; 7] = ["but", "only", "just", "though", "although", "yet", "because"];

/// What a word does to those after it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Other,
    Negator,
    End,
}

/// Those that a manifest lists, or else the English ones.
pub struct Negators(Option<HashSet<String>>);

impl Negators {
    pub const ENGLISH: Self = Self(None);

    pub fn listed(words: &[String], casing: Casing) -> Self {
        Self(Some(words.iter().map(|word| text::entry(word, casing)).collect()))
    }

    /// Of a word in lower case.
    pub(super) fn role(&self, word: &str) -> Role {
        match &self.0 {
            Some(listed) if listed.contains(word) || listed.contains(&*text::normalize(word)) => Role::Negator,
            None if ENGLISH.contains(&word) || word.ends_with("n't") || word.ends_with("n’t") => Role::Negator,
            None if ENGLISH_ENDS.contains(&word) => Role::End,
            Some(_) | None => Role::Other,
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.role(word) == Role::Negator
    }

    /// Whether a negator in the text `before` a word reaches it.
    pub fn reach_end_of(&self, before: &str, casing: Casing) -> bool {
        for chunk in before.split_whitespace().rev().take(NEGATION_REACH) {
            let rest = chunk.trim_end_matches(|c: char| !c.is_alphanumeric());
            let word = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
            let role = self.role(&text::lowercase(word, casing));
            if Break::after(word, &chunk[rest.len()..]).pauses() || role == Role::End {
                return false;
            }
            if role == Role::Negator {
                return true;
            }
        }
        false
    }
}

/// Negation as one measure has it.
pub struct NegationRule {
    /// For each form.
    pub(super) roles: Vec<Role>,
    /// What is written before a negated word.
    pub(super) prefix: String,
    /// What the measure makes of each token.
    pub(super) words: Words,
    /// Whether a word or phrase counts towards the measure.
    pub(super) is_scored: Box<dyn Fn(&str) -> bool + Sync>,
}

impl NegationRule {
    pub fn new(
        negators: &Negators,
        prefix: String,
        forms: &Words,
        words: Words,
        is_scored: Box<dyn Fn(&str) -> bool + Sync>,
    ) -> Self {
        let roles = (0..forms.len() as u32).map(|form| negators.role(forms.name(form))).collect();
        Self { roles, prefix, words, is_scored }
    }

    /// Calls `each` with the place of every negator among `keys`, and that of each token that it reaches.
    pub(super) fn reached(&self, keys: &[u32], breaks: &[Break], mut each: impl FnMut(usize, usize)) {
        let role = |at: usize| self.roles.get(keys[at] as usize).copied().unwrap_or(Role::Other);
        for negator in (0..keys.len()).filter(|&at| role(at) == Role::Negator) {
            let after = (negator + 1..keys.len()).take(NEGATION_REACH);
            after.take_while(|&at| !breaks[at].pauses() && role(at) == Role::Other).for_each(|at| each(negator, at));
        }
    }
}
