//! Steps 1 and 2 of `text`: from a document's raw text to its tokens.

use std::borrow::Cow;

use serde::Serialize;

use super::{Elision, Flaw, Pattern, Replacement, address, flaw, hyphens, words};

/// The settings that decide what goes onto a tape.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tokenizing {
    pub remove: Vec<Pattern>,
    pub replace: Vec<Replacement>,
    pub tokenizer: Tokenizer,
    pub keep: Vec<Kept>,
    /// Only `words` parts anything by it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elision: Option<Elision>,
    /// Whether tokens with different lemmas or tags get different ids.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub annotated: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tokenizer {
    #[default]
    Words,
    Whitespace,
    Pattern(Pattern),
}

/// What the `words` tokenizer drops unless told to keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kept {
    Links,
    Emails,
}

/// Whether `byte` is ASCII white space, at which `words` and `whitespace` always split.
pub fn is_gap(byte: u8) -> bool {
    matches!(byte, b'\t'..=b'\r' | b' ')
}

impl Tokenizing {
    /// Whether step 1 does anything, which needs each document whole.
    pub fn rewrites(&self) -> bool {
        !self.remove.is_empty() || !self.replace.is_empty()
    }

    /// Whether [`strip`](Self::strip) may change any document in `text`.
    pub fn may_change(&self, text: &str) -> bool {
        self.rewrites() || self.tokenizer == Tokenizer::Words && hyphens::has_soft_hyphen(text)
    }

    /// Step 1: `document` after `remove` and then `replace`, and how many matches they had.
    ///
    /// For `words` it also joins words that are broken across lines, since step 2 sees one chunk at a time.
    pub fn strip<'a>(&self, document: &'a str) -> (Cow<'a, str>, usize) {
        let (mut text, mut matches) = (Cow::Borrowed(document), 0);
        for (pattern, template) in self.rewritings() {
            let (replaced, found) = pattern.replace(text, template);
            (text, matches) = (replaced, matches + found);
        }
        if self.tokenizer == Tokenizer::Words {
            text = hyphens::rejoined(text);
        }
        (text, matches)
    }

    /// Each pattern of step 1 in turn, with the text for its matches.
    pub fn rewritings(&self) -> impl Iterator<Item = (&Pattern, &str)> {
        let removals = self.remove.iter().map(|pattern| (pattern, " "));
        removals.chain(self.replace.iter().map(|each| (&each.pattern, each.text.as_str())))
    }

    /// The pieces of `text` that no token crosses, with one byte between each and the next.
    pub fn chunks<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let by_line = matches!(self.tokenizer, Tokenizer::Pattern(_));
        text.split(move |c: char| if by_line { c == '\n' } else { c.is_ascii() && is_gap(c as u8) })
    }

    /// Step 2: emits the tokens of `text`, and returns how many links and addresses were dropped.
    ///
    /// Except for a pattern, the tokens of a text are those of its chunks between [gaps](is_gap), one after another.
    pub fn split(&self, text: &str, emit: &mut dyn FnMut(&str)) -> usize {
        match &self.tokenizer {
            Tokenizer::Words => {
                return match self.elision {
                    Some(elision) => words::split(text, &self.keep, &mut |token| elision.part(token, emit)),
                    None => words::split(text, &self.keep, emit),
                };
            }
            Tokenizer::Whitespace => text.split_whitespace().for_each(emit),
            Tokenizer::Pattern(pattern) => {
                let found = text.split(['\n', '\r']).flat_map(|line| pattern.regex().find_iter(line));
                found.filter(|found| !found.is_empty()).for_each(|found| emit(found.as_str()));
            }
        }
        0
    }

    /// Like [`split`](Self::split), for a count table's term, which is spelt as tokens are but not split.
    pub fn unsplit(&self, term: &str, emit: &mut dyn FnMut(&str)) -> usize {
        let mut finish = |term: &str| {
            let term = term.trim();
            let dropped = self.tokenizer == Tokenizer::Words && self.drops(term);
            if !dropped && !term.is_empty() {
                emit(term);
            }
            usize::from(dropped)
        };
        if self.tokenizer == Tokenizer::Words { words::cleaned(term, finish) } else { finish(term) }
    }

    /// Whether `token` is a link that is kept, and so is a word as it is written.
    pub fn keeps_as_written(&self, token: &str) -> bool {
        self.keep.contains(&Kept::Links) && address::kind_of(token) == Some(Kept::Links)
    }

    /// Whether a count table's term is a link or holds an e-mail address, and is not to be kept.
    fn drops(&self, term: &str) -> bool {
        let kind = match address::find(term) {
            Some((found, kind)) if found.len() == term.len() => Some(kind),
            Some(_) => address::find_email(term).map(|_| Kept::Emails),
            None => None,
        };
        kind.is_some_and(|kind| !self.keep.contains(&kind))
    }

    /// What is wrong with `text`, if anything, and about how many words that spoils. It is a count table's term if
    /// it stays `unsplit`, and otherwise what [`split`](Self::split) is given.
    pub fn flaw_in(&self, text: &str, unsplit: bool) -> Option<(Flaw, u32)> {
        if text.is_ascii() {
            return None;
        }
        let tokens = || text.split_whitespace();
        if flaw::is_encoded_twice(text) {
            let spoilt = tokens().filter(|token| flaw::is_encoded_twice(token)).count();
            return Some((Flaw::EncodedTwice, spoilt.max(1) as u32));
        }
        if self.tokenizer != Tokenizer::Whitespace || unsplit {
            return None;
        }
        let words: u32 = tokens().filter_map(flaw::unspaced_words).sum();
        (words > 0).then_some((Flaw::Unspaced, words))
    }

    pub fn tokens(&self, text: &str) -> Vec<String> {
        let mut tokens = Vec::new();
        self.split(text, &mut |token| tokens.push(token.to_owned()));
        tokens
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whitespace_changes_nothing_and_a_pattern_stays_within_a_line() {
        let with = |tokenizer| Tokenizing { tokenizer, ..Tokenizing::default() };
        assert_eq!(with(Tokenizer::Whitespace).tokens("don’t\u{a0}&amp; U.S.,"), ["don’t", "&amp;", "U.S.,"]);
        let pattern = Tokenizer::Pattern(Pattern::new("[^;]*").unwrap());
        assert_eq!(with(pattern).tokens("new york;;oslo\r\nrome"), ["new york", "oslo", "rome"]);
    }

    #[test]
    fn a_count_tables_term_goes_if_it_is_a_link_or_holds_an_address() {
        let terms = ["to dan@example.org", "<eve@example.org>", "https://example.org/a", "about example.org/a", "@me"];
        let left = |keep| {
            let (tokenizing, mut left) = (Tokenizing { keep, ..Tokenizing::default() }, Vec::new());
            let dropped = terms.map(|term| tokenizing.unsplit(term, &mut |term| left.push(term.to_owned())));
            assert_eq!(dropped.iter().sum::<usize>() + left.len(), terms.len());
            left
        };
        assert_eq!(left(Vec::new()), terms[3..]);
        assert_eq!(left(vec![Kept::Emails]), [&terms[..2], &terms[3..]].concat());
    }

    #[test]
    fn a_replacement_follows_removal_and_may_use_the_groups_that_it_has() {
        let replacement = |source, text: &str| Replacement::new(Pattern::new(source).unwrap(), text.into());
        let replace = vec![replacement(r"(?<name>\w+)-(\d+)", "${name}_$2$$").unwrap()];
        let remove = vec![Pattern::new("G-7").unwrap()];
        let (text, matches) = Tokenizing { remove, replace, ..Tokenizing::default() }.strip("G-7 on Covid-19");
        assert_eq!((text.as_ref(), matches), ("  on Covid_19$", 2));
        assert_eq!(["$1st", "$2"].map(|text| replacement("(a)", text).unwrap_err()), ["1st", "2"]);
    }

    #[test]
    fn removal_leaves_a_space_and_ignores_empty_matches() {
        let remove = [r"\[\w+\]", r"\d*"].map(|source| Pattern::new(source).unwrap()).to_vec();
        let (text, matches) = Tokenizing { remove, ..Tokenizing::default() }.strip("so[Laughter]on 42");
        assert_eq!((text.as_ref(), matches), ("so on  ", 2));
    }
}
