//! The keys `clean` and `blank`, which take out of a file what is not its authors' words.

use std::borrow::Cow;
use std::sync::Arc;

use super::blocks::{Blocks, count_line_ends};
use super::input::{Input, Meter};
use super::markup;
use super::options::ReadOptions;
use crate::diagnostic::Diagnostic;

impl ReadOptions {
    /// `text` after each replacement of `clean`.
    pub(super) fn cleaned<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.clean.iter().fold(text.into(), |text, replacement| replacement.apply(text).0)
    }

    /// `value`, or nothing if `blank` lists it.
    #[inline]
    pub(super) fn unless_blank<'a>(&self, value: &'a str) -> &'a str {
        if self.blank.iter().any(|blank| blank == value) { "" } else { value }
    }
}

/// How many runs of characters lie between white space. It measures what is left out, which is never tokenised.
pub(super) fn count_words(text: &str) -> u64 {
    text.split_ascii_whitespace().count() as u64
}

/// How many words fewer `after` has.
pub(super) fn words_lost(before: &str, after: &str) -> u64 {
    count_words(before).saturating_sub(count_words(after))
}

/// The whole readable text of a text file, after `clean`.
pub(super) struct CleanText {
    pub text: String,
    pub words_left_out: u64,
    /// Whether a line's number in the text is its number in the file.
    pub has_its_lines: bool,
}

impl CleanText {
    pub fn read(input: &Arc<Input>, meter: &Meter, options: &ReadOptions) -> Result<Self, Diagnostic> {
        Ok(match markup::readable(input, meter)? {
            Some(readable) => Self { has_its_lines: false, ..Self::of(readable, options) },
            None => Self::of(Blocks::whole_text(input, meter)?, options),
        })
    }

    pub fn of(text: String, options: &ReadOptions) -> Self {
        let Cow::Owned(cleaned) = options.cleaned(&text) else {
            return Self { text, words_left_out: 0, has_its_lines: true };
        };
        let has_its_lines = count_line_ends(text.as_bytes()) == count_line_ends(cleaned.as_bytes());
        Self { words_left_out: words_lost(&text, &cleaned), text: cleaned, has_its_lines }
    }
}
