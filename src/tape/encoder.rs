//! The way from text to token ids, through the memo.

use std::ops::Range;

use super::Flawed;
use super::chunks::{self, MOST_AT_ONCE};
use super::memo::{INLINE, Key, Memo, Memos, Slot};
use super::vocabulary::{Vocabulary, key_of};
use crate::strings::Strings;
use crate::text::{Tokenizer, Tokenizing};

/// Far beyond any word or link. What is longer is embedded data, which would swell every table that holds it.
pub const LONGEST_TOKEN_BYTES: usize = 64 << 10;

const MOST_DUE: usize = 1 << 13;

pub struct Encoder<'a> {
    tokenizing: &'a Tokenizing,
    vocabulary: &'a Vocabulary,
    chunks: Memos,
}

/// Where a batch's documents lie among its ids.
#[derive(Default)]
pub struct Written {
    pub ends: Vec<u32>,
    /// A document's number for each link or address dropped from it.
    pub links: Vec<u32>,
    pub flaws: Vec<Flawed>,
    /// Now and then within a long document, a number of ids and the place in the text that they reach to.
    pub landmarks: Vec<[u32; 2]>,
    /// The first token over [`LONGEST_TOKEN_BYTES`], by its document and how it starts.
    pub too_long: Option<(usize, String)>,
}

impl<'a> Encoder<'a> {
    /// The size of the input only sets that of the first memo.
    pub fn new(tokenizing: &'a Tokenizing, vocabulary: &'a Vocabulary, input_bytes: u64, memo_bytes: usize) -> Self {
        // Heaps' law, as it holds for English prose.
        let chunks = (4.0 * (input_bytes as f64).powf(0.65)) as usize;
        Self { tokenizing, vocabulary, chunks: Memos::new(chunks, memo_bytes) }
    }

    /// Tokenises `documents`, which have only white space between them, onto the start of `ids`. That is never
    /// shortened, so it is zeroed only once. Terms of a count table stay `unsplit`.
    pub fn write(&self, text: &str, documents: &[Range<u32>], unsplit: bool, ids: &mut Vec<u32>) -> Written {
        let chunks = self.chunks.current();
        let written = Written { ends: Vec::with_capacity(documents.len()), ..Written::default() };
        let mut page =
            Page { encoder: self, chunks: &chunks, ids, length: 0, written, due: Due::default(), patience: 0 };
        if unsplit || matches!(self.tokenizing.tokenizer, Tokenizer::Pattern(_)) {
            for document in documents {
                page.tokenise(&text[document.start as usize..document.end as usize], unsplit);
                page.written.ends.push(page.length as u32);
            }
        } else if let Some((first, last)) = documents.first().zip(documents.last()) {
            let text = &text[first.start as usize..last.end as usize];
            let mut limits = documents.iter().map(|document| document.end - first.start);
            let mut limit = limits.next().unwrap_or(0);
            let mut found = vec![(Key::default(), chunks.homer()(Key::default())); MOST_AT_ONCE.min(text.len())];
            chunks::scan(text.as_bytes(), |spans| {
                let found = &mut found[..spans.len()];
                find_homes(text.as_bytes(), spans, &chunks, found);
                if let (Some(&[start, _]), Some(&[_, end])) = (spans.first(), spans.last())
                    && end <= limit
                {
                    page.written.landmarks.push([page.length as u32, first.start + start]);
                }
                let mut next = 0;
                while next < spans.len() {
                    if spans[next][0] >= limit {
                        page.written.ends.push(page.length as u32);
                        limit = limits.next().unwrap_or(u32::MAX);
                        continue;
                    }
                    grow(page.ids, page.length + 4 * (spans.len() - next));
                    next += copy_known(&spans[next..], &found[next..], limit, page.ids, &mut page.length);
                    if let Some(&[start, end]) = spans.get(next).filter(|&&[start, _]| start < limit) {
                        page.write_chunk(&text[start as usize..end as usize], found[next].0);
                        next += 1;
                    }
                }
                page.settle_if_due();
            });
            page.written.ends.resize(documents.len(), page.length as u32);
        }
        page.settle();
        page.written
    }
}

/// Asks for every chunk's slot before any is read, so that the waits for memory overlap.
#[inline(never)]
fn find_homes<'m>(text: &[u8], spans: &[[u32; 2]], memo: &'m Memo, found: &mut [(Key, &'m Slot)]) {
    let home = memo.homer();
    for (&[start, end], found) in spans.iter().zip(found) {
        let key = Key::of(text, start as usize, end as usize);
        *found = (key, home(key));
    }
}

/// Writes the ids of the chunks that start before `limit`, for as long as each is in its own slot and has few.
/// Returns how many chunks that was.
#[inline(always)]
fn copy_known(spans: &[[u32; 2]], found: &[(Key, &Slot)], limit: u32, ids: &mut [u32], length: &mut usize) -> usize {
    let (mut written, mut copied) = (*length, 0);
    for (&[start, _], &(key, slot)) in spans.iter().zip(found) {
        let Some(answer) = slot.holding(key).filter(|answer| start < limit && answer.len() <= INLINE) else { break };
        ids[written..written + 4].copy_from_slice(&answer.inline());
        (written, copied) = (written + answer.len(), copied + 1);
    }
    *length = written;
    copied
}

/// A batch that is being written.
struct Page<'a> {
    encoder: &'a Encoder<'a>,
    chunks: &'a Memo,
    ids: &'a mut Vec<u32>,
    length: usize,
    written: Written,
    due: Due,
    /// How many tokens may be due.
    patience: usize,
}

/// Tokens that have a place among the ids, and wait to be looked up together.
#[derive(Default)]
struct Due {
    tokens: Strings,
    keys: Vec<Key>,
    places: Vec<usize>,
    /// The chunks to remember, with the places of their tokens.
    chunks: Vec<(Key, Range<usize>)>,
}

impl Page<'_> {
    #[inline(never)]
    fn write_chunk(&mut self, chunk: &str, key: Key) {
        /// Without spaces a chunk is a whole post, which comes again with every repost. A longer one seldom does.
        const LONGEST_REMEMBERED: usize = 1024;
        let start = self.length;
        if let Some(answer) = self.chunks.get(key) {
            self.length += answer.len();
            grow(self.ids, self.length);
            self.chunks.read(answer, &mut self.ids[start..self.length]);
        } else if self.tokenise(chunk, false) && chunk.len() <= LONGEST_REMEMBERED {
            self.due.chunks.push((key, start..self.length));
        }
    }

    /// Returns whether its tokens are all that `text` gave. The memo holds nothing else, such as a dropped link.
    fn tokenise(&mut self, text: &str, unsplit: bool) -> bool {
        let (tokenizing, document) = (self.encoder.tokenizing, self.written.ends.len());
        let emit = &mut |token: &str| {
            if token.len() > LONGEST_TOKEN_BYTES {
                self.written.too_long.get_or_insert_with(|| (document, token.chars().take(30).collect()));
                return;
            }
            if self.due.keys.len() == MOST_DUE {
                self.settle();
            }
            self.due.tokens.push(token);
            self.due.keys.push(key_of(token));
            self.due.places.push(self.length);
            self.length += 1;
        };
        let dropped = if unsplit { tokenizing.unsplit(text, emit) } else { tokenizing.split(text, emit) };
        self.written.links.extend(std::iter::repeat_n(document as u32, dropped));
        let Some((flaw, words)) = tokenizing.flaw_in(text, unsplit) else { return dropped == 0 };
        match self.written.flaws.last_mut() {
            Some(last) if last.piece == document as u32 && last.flaw == flaw => last.words += words,
            _ => self.written.flaws.push(Flawed { piece: document as u32, flaw, words }),
        }
        false
    }

    /// A chunk that comes again while it waits is tokenised again, so only a large vocabulary makes many wait.
    fn settle_if_due(&mut self) {
        if self.due.keys.len() >= self.patience {
            self.settle();
        }
    }

    /// Gives the tokens that are due their ids, and teaches the memo.
    fn settle(&mut self) {
        let Due { tokens, keys, places, chunks } = &mut self.due;
        grow(self.ids, self.length);
        if !keys.is_empty() {
            self.encoder.vocabulary.look_up(tokens, keys, |number, id| self.ids[places[number]] = id);
        }
        self.chunks.learn(chunks, self.ids);
        self.patience = self.encoder.vocabulary.len() / 64;
        tokens.clear();
        keys.clear();
        places.clear();
        chunks.clear();
    }
}

#[inline]
fn grow(ids: &mut Vec<u32>, length: usize) {
    if ids.len() < length {
        ids.resize(length, 0);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn document() -> impl Strategy<Value = String> {
        let pieces = [
            " ",
            " ",
            " ",
            "\n",
            "\u{b}",
            "\u{a0}",
            "\0",
            "a",
            "Whale",
            "’s",
            ",",
            "-",
            ".",
            "#",
            "@",
            "_",
            "1",
            "&amp;",
            "&#32;",
            "\u{301}",
            "\u{200d}",
            "🎉",
            "🇺",
            "東京",
            "ภาษา",
            "достопримечательность",
            "https://t.co/x",
            "a@b.org",
            "ﬁ",
            "\u{fe0f}",
        ];
        prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..60).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

        #[test]
        fn the_memo_gives_the_tokens_of_the_plain_path(
            texts in prop::collection::vec(document(), 1..40),
            tokenizer in prop::sample::select(vec![Tokenizer::Words, Tokenizer::Whitespace]),
            memo_bytes in prop::sample::select(vec![0, 1 << 20]),
        ) {
            let (tokenizing, vocabulary) = (Tokenizing { tokenizer, ..Tokenizing::default() }, Vocabulary::new(Strings::default()));
            let (mut text, mut documents) = (String::new(), Vec::new());
            for document in texts.iter().chain(&texts) {
                documents.push(text.len() as u32..(text.len() + document.len()) as u32);
                text.extend([document, "\n"]);
            }
            let (encoder, mut ids) = (Encoder::new(&tokenizing, &vocabulary, 0, memo_bytes), Vec::new());
            // The second time, the memo knows the chunks, and has been replaced if it was full.
            encoder.write(&text, &documents, false, &mut ids);
            let Written { ends, links, .. } = encoder.write(&text, &documents, false, &mut ids);
            let tokens = vocabulary.finish();
            for (number, document) in texts.iter().chain(&texts).enumerate() {
                let start = if number == 0 { 0 } else { ends[number - 1] };
                let found: Vec<&str> = ids[start as usize..ends[number] as usize].iter().map(|&id| tokens.get(id)).collect();
                prop_assert_eq!(found, tokenizing.tokens(document));
                let dropped = links.iter().filter(|&&piece| piece as usize == number).count();
                prop_assert_eq!(dropped, tokenizing.split(document, &mut |_| ()));
            }
        }
    }
}
