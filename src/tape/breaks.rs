//! Notes the punctuation between a block's tokens, for the steps that look at a token's neighbours.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::text::{Break, Tokenizing};

/// The break before each token of a block, and the one after its last.
#[derive(Default, Serialize, Deserialize)]
pub struct Breaks(Vec<u8>);

impl Breaks {
    #[inline]
    pub fn get(&self, token: usize) -> Break {
        Break(self.0.get(token / 4).map_or(0, |four| four >> (token % 4 * 2) & 3))
    }

    #[inline]
    fn add(&mut self, token: usize, found: Break) {
        if found != Break::NONE {
            self.0.resize(self.0.len().max(token / 4 + 1), 0);
            self.0[token / 4] |= found.0 << (token % 4 * 2);
        }
    }

    /// Notes the white space before a token.
    #[inline]
    pub fn note_gap(&mut self, gap: &str, token: usize) {
        if gap != " " {
            self.add(token, Break::of(gap));
        }
    }

    /// Notes the marks in a `chunk` of text without white space, which gave `tokens`.
    #[inline]
    pub fn note_chunk(&mut self, chunk: &str, tokens: Range<usize>, tokenizing: &Tokenizing) {
        let is_plain = |byte: Option<u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric());
        if tokens.len() != 1 || !is_plain(chunk.bytes().next()) || !is_plain(chunk.bytes().next_back()) {
            self.note_marks(chunk, tokens, tokenizing);
        }
    }

    fn note_marks(&mut self, chunk: &str, tokens: Range<usize>, tokenizing: &Tokenizing) {
        if tokens.is_empty() {
            // A link that was dropped, a dash or a bullet.
            let found = match chunk {
                "&" | "&amp;" | "+" | "/" => Break::NONE,
                "," | ";" => Break::PAUSE,
                _ => Break::FULL,
            };
            return self.add(tokens.start, found);
        }
        let rest = chunk.trim_start_matches(|c: char| !c.is_alphanumeric());
        let word = rest.trim_end_matches(|c: char| !c.is_alphanumeric());
        let (before, after) = (&chunk[..chunk.len() - rest.len()], &rest[word.len()..]);
        self.add(tokens.start, Break::of(before));
        if before.contains(['\'', '-']) {
            self.add(tokens.start, Break::OPENING);
        }
        // What follows a mention or a hashtag is often the start of a sentence.
        if before.contains(['@', '#']) {
            self.add(tokens.end, Break::OPENING);
        }
        self.add(tokens.end, if word.is_empty() { Break::of(before) } else { Break::after(word, after) });
        if tokens.len() > 1 && Break::of(word) != Break::NONE {
            self.note_text(chunk, tokens.start, tokenizing);
        }
    }

    /// Notes the marks around each token of any `text`, the first of which is `first`.
    pub fn note_text(&mut self, text: &str, first: usize, tokenizing: &Tokenizing) {
        let (mut last, mut number) = (0..0, first);
        tokenizing.split(text, &mut |token| {
            // A token that was respelt is not found, and the marks around it go to the next one.
            if let Some(start) = text[last.end..].find(token).map(|offset| last.end + offset) {
                self.add(number, Break::after(&text[last.clone()], &text[last.end..start]));
                last = start..start + token.len();
            }
            number += 1;
        });
        self.add(number, Break::after(&text[last.clone()], &text[last.end..]));
    }
}
